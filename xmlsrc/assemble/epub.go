package assemble

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Container is the file in an EPUB that names its package.
const Container = "META-INF/container.xml"

// PackagePath returns where an EPUB's package is, from the top of the EPUB.
func PackagePath(container File) (string, error) {
	doc, err := xmlsrc.Parse(container.Path, container.Data, xmlsrc.Options{})
	if err != nil {
		return "", err
	}
	for _, rootfile := range named(doc, "rootfile") {
		if path := attr(rootfile, "full-path"); path != "" {
			return path, nil
		}
	}
	return "", diag.Errorf(doc.Element().Pos(), "no <rootfile> names the EPUB's package")
}

func isPackage(doc *xmlsrc.Document) bool {
	return isNamed(doc.Element(), "package") && doc.Element().NamespaceURI() == "http://www.idpf.org/2007/opf"
}

func named(doc *xmlsrc.Document, local string) []*xmlsrc.Node {
	elements, _ := doc.ElementsNamed(local)
	return elements
}

// spine returns the documents of a package in their reading order.
func (a *assembly) spine(opf *xmlsrc.Document) (chapters []*xmlsrc.Document, err error) {
	items := map[string]*xmlsrc.Node{}
	for _, item := range named(opf, "item") {
		items[attr(item, "id")] = item
	}
	for _, entry := range named(opf, "itemref") {
		item := items[attr(entry, "idref")]
		if item == nil {
			return nil, diag.Errorf(entry.Pos(), "the manifest has no item %.80q", attr(entry, "idref"))
		}
		if fallback := items[attr(item, "fallback")]; fallback != nil && attr(item, "media-type") != "application/xhtml+xml" {
			item = fallback
		}
		delete(items, attr(entry, "idref"))
		path, err := resolve(item, attr(item, "href"))
		var chapter *xmlsrc.Document
		switch {
		case err != nil:
		case strings.HasPrefix(attr(item, "media-type"), "image/"):
			chapter, err = picturePage(path, item.Pos())
		default:
			chapter, err = a.load(path)
		}
		if err != nil {
			return nil, located(err, item.Pos(), "a file of the spine")
		}
		chapters = append(chapters, chapter)
	}
	if len(chapters) == 0 {
		return nil, located(errors.New("its spine names no file"), opf.Element().Pos(), "the package")
	}
	return chapters, nil
}

// picturePage stands for a picture in the spine. An SVG is not copied in, since its style sheet could not follow a change of its ids.
func picturePage(path string, item diag.Pos) (*xmlsrc.Document, error) {
	source, err := filepath.Rel(filepath.Dir(item.File()), path)
	if err != nil {
		return nil, err
	}
	out := xmlsrc.NewBuilder(diag.NewSource(path, ""))
	out.Open("html", item)
	out.Open("body", item)
	out.Open("img", item, xmlsrc.Attribute{Name: "src", Value: filepath.ToSlash(source), Pos: item}, xmlsrc.Attribute{Name: "data-spine", Pos: item})
	out.Close()
	out.Close()
	out.Close()
	return out.Document()
}

// packageAttributes are those that say something of the whole book.
func packageAttributes(opf *xmlsrc.Document) (attributes []xmlsrc.Attribute) {
	for _, n := range append([]*xmlsrc.Node{opf.Element()}, named(opf, "spine")...) {
		for _, a := range n.AttributeList() {
			if a.Name == "xml:lang" && n == opf.Element() || a.Name == "page-progression-direction" {
				attributes = append(attributes, a)
			}
		}
	}
	return attributes
}
