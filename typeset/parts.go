package typeset

import (
	"slices"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// optionalParts are the files of kitty.base that matter only to documents with certain elements.
// Compiling them all would take longer than setting a page.
var optionalParts = [...]struct {
	name     string
	elements []string
}{
	{"base.lists", []string{"ul", "ol", "li", "dl", "dt", "dd"}},
	{"base.asides", []string{"aside"}},
	{"base.sections", []string{"part", "section", "appendix", "toc", "h1", "h2", "h3", "h4", "h5", "h6"}},
	{"base.figures", []string{"img", "svg", "figure", "caption"}},
	{"base.barcodes", []string{"barcode"}},
	{"base.fields", []string{"field"}},
	{"base.payments", []string{"sepa-code", "swiss-bill"}},
	{"base.math", []string{"math", "macros"}},
	{"base.code", []string{"pre", "code"}},
	{"base.charts", []string{"chart"}},
	{"base.tables", []string{"table", "caption", "colgroup", "col", "thead", "tbody", "tfoot", "tr", "td", "th"}},
	{"base.containers", []string{"flex", "grid"}},
	{"base.notes", []string{"footnote", "endnote", "endnotes", "sidenote"}},
	{"base.references", []string{"ref", "indexterm", "index"}},
	{"base.citations", []string{
		"cite", "cites", "prefix", "bibliography", "entry", "year", "in", "publisher", "details", "url",
	}},
	{"base.paging", []string{
		"header", "footer", "background", "foreground", "pagenumber", "running", "pages", "pagebreak", "columns",
		"fixed", "space", "fill",
	}},
	{"base.theorems", []string{
		"theorem", "lemma", "corollary", "proposition", "conjecture", "definition", "example", "remark", "proof",
	}},
	{"base.numbered", []string{"listing"}},
	{"base.algorithms", []string{"algorithm", "step", "input", "output", "kw", "comment"}},
	{"base.glossaries", []string{"glossary", "acronyms", "term"}},
	{"base.preliminaries", []string{"declaration", "acknowledgements"}},
}

// partSet has a bit for each of optionalParts.
type partSet uint32

func unusedParts(doc *xmlsrc.Document) (unused partSet) {
	for i, part := range optionalParts {
		if !slices.ContainsFunc(part.elements, doc.MayHaveElement) {
			unused |= 1 << i
		}
	}
	return unused
}

func (s partSet) has(name string) bool {
	for i, part := range optionalParts {
		if part.name == name {
			return s&(1<<i) != 0
		}
	}
	return false
}
