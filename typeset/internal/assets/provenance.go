package assets

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Files is what a run may read. A path reaches the API as a plain string, whether the layout's author wrote it or
// the input's, so a path is taken for the input's unless it is known to be the operator's.
type Files struct {
	// Operator is for the paths that the layout spells out, those that asset gives, and those in parameters.
	Operator *confine.Files
	// Input is for all others.
	Input *confine.Files
	// Named is for the style sheets that the job itself names, and BesideNamed for the paths in those.
	// Both are nil if there are none.
	Named, BesideNamed *confine.Files
	// Root is the folder that an address such as /css/page.css starts from in the input, or "".
	Root string
	// Masks has what the start of each of an EPUB's obfuscated fonts is XORed with, by its absolute path.
	Masks map[string][]byte
}

// Provenance is what is known of who wrote a job's references.
type Provenance struct {
	Files Files
	// Document is the input.
	Document *xmlsrc.Document
	// Literals gives the strings that the layout's author wrote.
	Literals func() map[string]bool
	// Params are the operator's, but for those that InputParams names.
	Params      map[string]string
	InputParams []string
}

// filesFor returns what may be read on behalf of whoever wrote a reference.
func (l *Loader) filesFor(reference string) *confine.Files { return l.filesOf(l.AuthorOf(reference)) }

// Author is who wrote a reference.
type Author uint8

// The authors. The last two are both the operator.
const (
	ByInput Author = iota
	ByLayout
	// ByNamedSheet is one of the job's own style sheets, or what that imports.
	ByNamedSheet
)

// AuthorOf returns that of a reference.
func (l *Loader) AuthorOf(reference string) Author {
	switch {
	case l.namedSheetPaths[reference]:
		return ByNamedSheet
	case l.isOperators(reference):
		return ByLayout
	default:
		return ByInput
	}
}

func (l *Loader) filesOf(author Author) *confine.Files {
	files := &l.config.Provenance.Files
	switch {
	case l.isConfined():
		return noFiles
	case author == ByNamedSheet:
		return files.BesideNamed
	case author == ByLayout:
		return files.Operator
	default:
		return files.Input
	}
}

func (l *Loader) isOperators(reference string) bool {
	known := &l.config.Provenance
	if l.operatorPaths[reference] || known.Literals()[reference] {
		return true
	}
	for name, value := range known.Params {
		if value == reference && !slices.Contains(known.InputParams, name) {
			return true
		}
	}
	// A file that the layout has loaded, such as its terms of business, can show pictures of its own.
	if !l.isInOperatorsFile(l.config.Place.Node()) {
		return false
	}
	return l.isInOperatorsFile(l.config.Place.AttributeWith(reference))
}

func (l *Loader) isInOperatorsFile(n *xmlsrc.Node) bool {
	return n != nil && n.Document() != l.config.Provenance.Document && l.operatorPaths[n.Pos().File()]
}

// noteOperators records that a path is the operator's.
func (l *Loader) noteOperators(path string) {
	if l.operatorPaths[path] {
		return
	}
	if l.operatorPaths == nil {
		l.operatorPaths = map[string]bool{}
	}
	l.operatorPaths[path] = true
	l.config.Memory.Count(len(path))
}

// Beside returns the absolute path of a reference that starts at one of the layout's scripts.
func (l *Loader) Beside(scriptPath, reference string) (string, error) {
	path, err := confine.Resolve(scriptPath, reference)
	if err != nil {
		return "", err
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return "", err
	}
	// In asset("flags/" + country), a field must not be able to lead out of the folder that the layout meant.
	if staysBelow(reference) || l.isOperators(reference) {
		l.noteOperators(path)
	}
	return path, nil
}

// staysBelow reports whether a reference only ever goes down from where it starts.
func staysBelow(reference string) bool {
	steps := strings.Split(strings.ReplaceAll(reference, `\`, "/"), "/")
	return filepath.IsLocal(reference) && !slices.Contains(steps, "..")
}

// filesForSVG returns what an svg element may refer to.
func (l *Loader) filesForSVG(root *xmlsrc.Node) *confine.Files {
	switch {
	case l.holdsConfined(root):
		return noFiles
	case l.isInOperatorsFile(root) && l.showsOnlyOwnFiles(root):
		return l.filesOf(ByLayout)
	}
	return l.filesOf(ByInput)
}
