package typeset

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// vocabularies are the kinds of document that have a built-in layout. The first that fits counts.
var vocabularies = [...]struct {
	style string
	// namespace is how the namespace begins, and roots are the names that are enough where there is none.
	namespace, roots string
	// doctype and children, if there are any, are the signs of which such a root needs one.
	doctype, children string
}{
	{style: "jats", roots: "article book book-part-wrapper", namespace: "http://jats.nlm.nih.gov",
		doctype: "//NLM//", children: "front body back processing-meta book-meta book-body collection-meta front-matter"},
	{style: "docbook", namespace: "http://docbook.org/ns/docbook",
		roots: "set book part article chapter appendix preface reference refentry section sect1 glossary bibliography qandaset"},
	{style: "xhtml", namespace: "http://www.w3.org/1999/xhtml", roots: "html"},
	{style: "tei", namespace: "http://www.tei-c.org/ns/1.0", roots: "TEI TEI.2 teiCorpus"},
	{style: "ubl", namespace: "urn:oasis:names:specification:ubl:schema:xsd:Invoice-2"},
	{style: "ubl", namespace: "urn:oasis:names:specification:ubl:schema:xsd:CreditNote-2"},
	{style: "cii", namespace: "urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:"},
}

func isBuiltin(style string) bool {
	_, err := fs.Stat(styles, "styles/"+style+".klt")
	return err == nil
}

// vocabularyOf returns the layout for a file's outermost element, or "".
func vocabularyOf(top *xmlsrc.Node) string {
	_, doctype, _ := top.Document().Doctype()
	hasChild := func(name string) bool { return top.FirstChild().SeekElement(name, false) != nil }
	for _, v := range vocabularies {
		fits := strings.HasPrefix(top.NamespaceURI(), v.namespace)
		if top.NamespaceURI() == "" && slices.Contains(strings.Fields(v.roots), top.LocalName()) {
			fits = v.doctype == "" || strings.Contains(doctype, v.doctype) || slices.ContainsFunc(strings.Fields(v.children), hasChild)
		}
		if fits {
			return v.style
		}
	}
	return ""
}
