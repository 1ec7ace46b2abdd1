package assets

import (
	"fmt"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// A page that is filled from a template has three authors. What the template spells out is the operator's, a path with
// data in it is the input's, and HTML that the data holds reads nothing.

var noFiles = confine.Refusing("HTML in a field reads no file")

// NoteTemplate records that a file is the operator's, and so are the addresses that it has.
func (l *Loader) NoteTemplate(path string, addresses []string) {
	l.noteOperators(path)
	for _, address := range addresses {
		l.noteOperators(PagePath(address))
		l.noteOperators(confine.Unescape(PagePath(address)))
		_, _ = l.SheetAddress(path, address, ByLayout) // A fault shows again if the address is used.
	}
}

// DataPath returns the absolute path of a reference that starts at the input. One that is no path stays as it is.
func (l *Loader) DataPath(reference string) string {
	path, err := confine.Resolve(l.config.Provenance.Document.Name(), reference)
	if err != nil {
		return reference
	}
	path = confine.Absolute(path)
	if l.isOperators(reference) {
		l.noteOperators(path)
	}
	if l.dataPaths == nil {
		l.dataPaths = map[string]bool{}
	}
	l.dataPaths[path] = true
	return path
}

// Confine lets the elements that come from a source read no file.
func (l *Loader) Confine(source *diag.Source) {
	if l.confined == nil {
		l.confined = map[*diag.Source]bool{}
	}
	l.confined[source] = true
}

func (l *Loader) isConfined() bool {
	n := l.config.Place.Node()
	return n != nil && l.confined[n.Pos().Source]
}

// AuthorOfSheet returns that of the sheet which a style or link element brings.
func (l *Loader) AuthorOfSheet(element *xmlsrc.Node) Author {
	if !l.isInOperatorsFile(element) {
		return ByInput
	}
	address := element.Attribute("href")
	if address == nil || l.isInOperatorsFile(address) || l.operatorPaths[confine.Unescape(address.Text())] {
		return ByLayout
	}
	return ByInput
}

// showsOnlyOwnFiles reports whether no address within an svg element of the operator's has come from the data.
func (l *Loader) showsOnlyOwnFiles(root *xmlsrc.Node) bool {
	for n := range root.Descendants() {
		for a := range n.Attributes() {
			isPicture := a.LocalName() == "href" && n.LocalName() != "a"
			if isPicture && !l.isInOperatorsFile(a) && !l.operatorPaths[confine.Unescape(a.Text())] {
				return false
			}
		}
	}
	return true
}

// holdsConfined reports whether some of an element's content may read no file.
func (l *Loader) holdsConfined(root *xmlsrc.Node) bool {
	if l.confined == nil {
		return false
	}
	for n := range root.Descendants() {
		if l.confined[n.Pos().Source] {
			return true
		}
	}
	return false
}

// ReadOwn reads a file whose path must be the operator's.
func (l *Loader) ReadOwn(path string) ([]byte, error) {
	if !l.operatorPaths[path] {
		return nil, fmt.Errorf("%s is not read, because its computed path leads out of the layout's folder", path)
	}
	return l.ReadSheet(nil, path, ByLayout)
}
