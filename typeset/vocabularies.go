package typeset

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// vocabulary is a kind of document that has a built-in layout.
type vocabulary struct {
	style string
	// namespace is how the namespace begins, and roots are the names that are enough where there is none.
	namespace string
	roots     []string
	// doctype and children, if there are any, are the signs of which such a root needs one.
	doctype  string
	children []string
	// isInvoice lets the document come in Peppol's envelope.
	isInvoice bool
}

// vocabularies are tried in order.
var vocabularies = [...]vocabulary{
	{
		style:     "jats",
		namespace: "http://jats.nlm.nih.gov",
		roots:     []string{"article", "book", "book-part-wrapper"},
		doctype:   "//NLM//",
		children: []string{
			"front", "body", "back", "processing-meta", "book-meta", "book-body", "collection-meta", "front-matter",
		},
	},
	{
		style:     "docbook",
		namespace: "http://docbook.org/ns/docbook",
		roots: []string{
			"set", "book", "part", "article", "chapter", "appendix", "preface", "reference", "refentry", "section",
			"sect1", "glossary", "bibliography", "qandaset",
		},
	},
	{style: "xhtml", namespace: "http://www.w3.org/1999/xhtml", roots: []string{"html"}},
	{style: "tei", namespace: "http://www.tei-c.org/ns/1.0", roots: []string{"TEI", "TEI.2", "teiCorpus"}},
	{style: "ubl", namespace: "urn:oasis:names:specification:ubl:schema:xsd:Invoice-2", isInvoice: true},
	{style: "ubl", namespace: "urn:oasis:names:specification:ubl:schema:xsd:CreditNote-2", isInvoice: true},
	{style: "cii", namespace: "urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:", isInvoice: true},
}

const envelopeNamespace = "http://www.unece.org/cefact/namespaces/StandardBusinessDocumentHeader"

func isBuiltin(style string) bool {
	_, err := fs.Stat(styles, "styles/"+style+".klt")
	return err == nil
}

// vocabularyOf returns the layout for a file's outermost element, or "".
func vocabularyOf(top *xmlsrc.Node) string {
	content := envelopeContent(top)
	for _, v := range vocabularies {
		if v.fits(top) || v.isInvoice && content != nil && v.fits(content) {
			return v.style
		}
	}
	return ""
}

func (v *vocabulary) fits(top *xmlsrc.Node) bool {
	if top.NamespaceURI() != "" {
		return strings.HasPrefix(top.NamespaceURI(), v.namespace)
	}
	if !slices.Contains(v.roots, top.LocalName()) {
		return false
	}
	_, doctype, _ := top.Document().Doctype()
	hasChild := func(name string) bool { return top.FirstChild().SeekElement(name, false) != nil }
	return v.doctype == "" || strings.Contains(doctype, v.doctype) || slices.ContainsFunc(v.children, hasChild)
}

// envelopeContent returns the document that follows the header in Peppol's envelope, or nil if an element is none.
func envelopeContent(top *xmlsrc.Node) *xmlsrc.Node {
	if top.NamespaceURI() != envelopeNamespace || top.LocalName() != "StandardBusinessDocument" {
		return nil
	}
	for n := range top.Children() {
		if n.Kind() == xmlsrc.ElementNode && n.LocalName() != "StandardBusinessDocumentHeader" {
			return n
		}
	}
	return nil
}
