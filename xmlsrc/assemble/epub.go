package assemble

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Container is the file in an EPUB that names its package.
const Container = "META-INF/container.xml"

// PackagePath returns where an EPUB's package is, from the top of the EPUB. The container gives it as a URL.
func PackagePath(container File) (string, error) {
	doc, err := xmlsrc.Parse(container.Path, container.Data, xmlsrc.Options{})
	if err != nil {
		return "", err
	}
	for _, rootfile := range named(doc, "rootfile") {
		// A container may list other renditions too, such as a PDF.
		mediaType := attr(rootfile, "media-type")
		isPackage := mediaType == "" || strings.Contains(mediaType, "oebps")
		if path := attr(rootfile, "full-path"); path != "" && isPackage {
			return strings.ReplaceAll(confine.Unescape(path), `\`, "/"), nil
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
	a.isInEPUB = true
	defer func() { a.isInEPUB = false }()
	items := map[string]*xmlsrc.Node{}
	for _, item := range named(opf, "item") {
		items[attr(item, "id")] = item
	}
	isRead := map[*xmlsrc.Node]bool{}
	for _, entry := range named(opf, "itemref") {
		item := items[attr(entry, "idref")]
		if item == nil {
			return nil, diag.Errorf(entry.Pos(), "the manifest has no item %.80q", attr(entry, "idref"))
		}
		// A file that the spine names again is printed at its first place only.
		if isRead[item] {
			continue
		}
		isRead[item] = true
		fallback := items[attr(item, "fallback")]
		if fallback != nil && attr(item, "media-type") != "application/xhtml+xml" {
			item = fallback
		}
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

// picturePage stands for a picture in the spine.
// An SVG is not copied in, since its style sheet could not follow a change of its ids.
func picturePage(path string, item diag.Pos) (*xmlsrc.Document, error) {
	source, err := filepath.Rel(filepath.Dir(item.File()), path)
	if err != nil {
		return nil, err
	}
	out := xmlsrc.NewBuilder(diag.NewSource(path, ""))
	out.Open("html", item)
	out.Open("body", item)
	out.Open("img", item,
		xmlsrc.Attribute{Name: "src", Value: filepath.ToSlash(source), Pos: item},
		xmlsrc.Attribute{Name: "data-spine", Pos: item})
	out.Close()
	out.Close()
	out.Close()
	return out.Document()
}

// packageAttributes are those that say something of the whole book: its language, and which way its pages turn.
func packageAttributes(opf *xmlsrc.Document) (attributes []xmlsrc.Attribute) {
	if language, ok := bookLanguage(opf); ok {
		attributes = append(attributes, language)
	}
	for _, spine := range named(opf, "spine") {
		for _, a := range spine.AttributeList() {
			if a.Name == "page-progression-direction" {
				attributes = append(attributes, a)
			}
		}
	}
	return attributes
}

// bookLanguage returns the language of the text as an xml:lang. The package's own xml:lang is that of its metadata,
// which may well differ, so it serves only where no <dc:language> names one.
func bookLanguage(opf *xmlsrc.Document) (xmlsrc.Attribute, bool) {
	for _, n := range named(opf, "language") {
		tag := strings.TrimSpace(n.Text())
		if tag != "" && !strings.EqualFold(tag, "und") {
			return xmlsrc.Attribute{Name: "xml:lang", Value: tag, Pos: n.Pos()}, true
		}
	}
	for _, a := range opf.Element().AttributeList() {
		if a.Name == "xml:lang" {
			return a, true
		}
	}
	return xmlsrc.Attribute{}, false
}
