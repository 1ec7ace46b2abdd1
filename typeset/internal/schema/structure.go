package schema

import (
	"slices"

	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

// names is a list of elements, attributes or words.
type names = []string

// roots are the elements that a file may have outermost, as a document or as a part that one includes.
var roots = names{"document", "part", "section", "appendix", "bibliography"}

var addressAttributes = names{"name", "street", "number", "postcode", "town", "country"}

// readByParent are the elements that have no rule of their own.
var readByParent = [...]struct {
	element    string
	attributes names
}{
	{"label", nil},
	{"alternative", nil},
	{"creditor", addressAttributes},
	{"debtor", addressAttributes},
	{"value", names{"label"}},
	{"option", names{"value", "selected"}},
	{"point", names{"x", "y", "r", "label"}},
	{"series", names{"name", "type", "color", "fill", "axis", "dashed", "smooth", "markers", "line-width"}},
}

// foreign are the elements of other vocabularies, whose content is not checked.
var foreign = [...]struct{ element, namespace string }{
	{"include", "http://www.w3.org/2001/XInclude"},
	{"math", "http://www.w3.org/1998/Math/MathML"},
	{"svg", "http://www.w3.org/2000/svg"},
}

// contents has the children of each element that does not simply hold any.flow. An element that is named here
// may stand nowhere else, but for table, pagebreak and cite.
var contents = [...]struct{ elements, children names }{
	{
		names{"document"},
		names{
			"any.flow", "header", "footer", "background", "foreground", "title", "subtitle", "author",
			"abstract", "keywords", "cover", "imprint", "dedication", "from", "to", "opening", "closing",
			"signature", "enclosures", "postscript", "institution", "department", "degree", "supervisor",
		},
	},
	{names{"pages"}, names{"any.flow", "header", "footer", "background", "foreground"}},
	{names{"part", "section", "appendix", "aside"}, names{"any.flow", "title"}},
	{statements, names{"any.flow", "title"}},
	{names{"proof", "acknowledgements"}, names{"any.flow", "title"}},
	{names{"declaration"}, names{"any.flow", "title", "signature"}},
	{names{"glossary", "acronyms"}, names{"any.flow", "title", "dt", "dd"}},
	{names{"algorithm"}, names{"any.flow", "caption", "input", "output", "step"}},
	{names{"step"}, names{"any.flow", "step"}},
	{names{"abstract"}, names{"any.flow", "title", "keywords"}},
	{names{"toc", "index", "endnotes"}, names{"title"}},
	{names{"author"}, names{"any.flow", "affiliation"}},
	{names{"from", "to"}, names{"any.flow", "name"}},
	{names{"ul", "ol"}, names{"li"}},
	{names{"dl"}, names{"dt", "dd"}},
	{names{"figure", "listing"}, names{"any.flow", "caption"}},
	{names{"table"}, names{"caption", "colgroup", "col", "thead", "tbody", "tfoot", "tr", "pagebreak"}},
	{names{"colgroup"}, names{"col"}},
	{names{"thead", "tbody", "tfoot"}, names{"tr", "pagebreak"}},
	{names{"tr"}, names{"td", "th"}},
	{names{"bibliography"}, names{"any.flow", "title", "entry"}},
	{names{"cites"}, names{"cite"}},
	{names{"cite"}, names{"any.flow", "prefix"}},
	{names{"entry"}, names{"any.flow", "author", "year", "title", "in", "publisher", "details", "url"}},
	{names{"ruby"}, names{"any.flow", "rb", "rt", "rtc", "rp"}},
	{names{"rtc"}, names{"any.flow", "rt", "rp"}},
	{names{"chart"}, names{"text()", "title", "label", "series", "table", "thead", "tbody", "tr"}},
	{names{"series"}, names{"text()", "value", "point"}},
	{names{"field"}, names{"text()", "option"}},
	{names{"option"}, names{"text()"}},
	{names{"math", "svg"}, names{"text()", "any.element"}},
	{names{"swiss-bill"}, names{"creditor", "debtor", "alternative"}},
	{names{"macros", "barcode", "label", "value", "alternative"}, names{"text()"}},
	{
		names{
			"br", "hr", "img", "space", "fill", "pagebreak", "pagenumber", "running", "col", "point",
			"sepa-code", "creditor", "debtor",
		},
		nil,
	},
}

func childrenOf(element string) names {
	for _, c := range contents {
		if slices.Contains(c.elements, element) {
			return c.children
		}
	}
	return names{"any.flow"}
}

// hasPlace reports whether an element may stand only in certain others.
func hasPlace(element string) bool {
	for _, c := range contents {
		if slices.Contains(c.children, element) {
			return element != "table" && element != "pagebreak" && element != "cite"
		}
	}
	return element == "document"
}

var (
	yesOrNo    = names{"no", "yes", "false", "true"}
	paged      = names{"document", "pages", "pagebreak"}
	floating   = names{"figure", "table", "listing", "algorithm"}
	statements = names{"theorem", "lemma", "corollary", "proposition", "conjecture", "definition", "example", "remark"}
	glossaries = names{"glossary", "acronyms"}
)

// choice has the words that some attributes of some elements take.
type choice struct{ elements, attributes, words names }

// closedChoices are held to the styles by a test, which has each attribute refuse a wrong word and compares
// the message.
var closedChoices = [...]choice{
	{names{"aside"}, names{"kind"}, names{"note", "tip", "important", "caution", "warning", "danger"}},
	{names{"document"}, names{"chapters"}, names{"no", "yes"}},
	{names{"document"}, names{"style"}, names{"article", "book", "letter", "report", "thesis"}},
	{names{"document"}, names{"notes"}, names{"foot", "end"}},
	{names{"document"}, names{"open"}, names{"recto", "any"}},
	{names{"document", "part", "section", "appendix", "math"}, names{"numbered"}, names{"yes", "no"}},
	{paged, names{"orientation"}, names{"portrait", "landscape"}},
	{paged, names{"writing"}, names{"horizontal", "vertical"}},
	{paged, names{"mirror", "flush-bottom", "crop-marks"}, yesOrNo},
	{names{"pages", "pagebreak"}, names{"to"}, names{"page", "recto", "verso", "column"}},
	{names{"pagebreak"}, names{"opens"}, yesOrNo},
	{names{"flex"}, names{"direction"}, names{"row", "row-reverse", "column", "column-reverse"}},
	{names{"flex"}, names{"wrap"}, names{"nowrap", "wrap", "wrap-reverse"}},
	{names{"columns"}, names{"balance"}, yesOrNo},
	{names{"fixed"}, names{"behind"}, yesOrNo},
	{
		names{"header", "footer", "background", "foreground"},
		names{"pages"},
		names{"all", "first", "opening", "blank", "recto", "verso"},
	},
	{names{"pagenumber"}, names{"of"}, names{"page", "total"}},
	{names{"running"}, names{"level"}, names{"1", "2"}},
	{names{"running"}, names{"pick"}, names{"first", "last"}},
	{names{"toc"}, names{"of"}, names{"contents", "figures", "tables", "listings", "algorithms", "theorems"}},
	{names{"document"}, names{"line-numbers"}, names{"none", "continuous", "page"}},
	{names{"document"}, names{"theorem-counters"}, names{"shared", "separate"}},
	{names{"document"}, names{"theorem-numbers"}, names{"usual", "section"}},
	{names{"document"}, names{"title-page"}, names{"yes", "no"}},
	{names{"document"}, names{"sides"}, names{"1", "2"}},
	{statements, names{"numbered"}, names{"yes", "no"}},
	{names{"algorithm"}, names{"numbers", "keywords"}, names{"yes", "no"}},
	{glossaries, names{"sort"}, names{"alphabetical", "listed"}},
	{glossaries, names{"show"}, names{"all", "used"}},
	{glossaries, names{"pages", "list"}, names{"yes", "no"}},
	{names{"term"}, names{"form"}, names{"auto", "short", "long", "full"}},
	{names{"term"}, names{"plural", "capital"}, names{"yes", "no"}},
	{names{"ref"}, names{"show"}, names{"name", "number", "title", "page", "mark"}},
	{names{"cite"}, names{"form"}, names{"parenthetical", "text", "year", "author"}},
	{names{"bibliography"}, names{"list"}, names{"yes", "no"}},
	{names{"bibliography"}, names{"sort"}, names{"listed", "author", "cited"}},
	{floating, names{"float"}, names{"none", "here", "auto", "top", "bottom", "left", "right"}},
	{floating, names{"span"}, names{"column", "page"}},
	{names{"img", "barcode", "chart"}, names{"valign"}, names{"baseline", "top", "middle", "bottom"}},
	{names{"math"}, names{"display"}, names{"inline", "block"}},
	{names{"date"}, names{"calendar"}, names{"gregorian", "japanese"}},
	{names{"pre"}, names{"numbers"}, yesOrNo},
	{names{"field"}, names{"type"}, names{"text", "checkbox", "radio", "choice", "signature"}},
	{names{"field"}, names{"required", "read-only", "multiline", "comb", "checked", "multiple", "sign"}, yesOrNo},
	{names{"option"}, names{"selected"}, names{"yes", "no"}},
	{
		names{"barcode"},
		names{"type"},
		names{"qr", "code128", "ean13", "ean8", "upca", "gs1-128", "code39", "itf", "datamatrix", "pdf417", "aztec"},
	},
	{names{"swiss-bill"}, names{"place"}, names{"page", "foot"}},
	{names{"swiss-bill"}, names{"perforated"}, yesOrNo},
	{names{"barcode"}, names{"level"}, names{"L", "M", "Q", "H"}},
	{names{"barcode"}, names{"caption", "check", "gs1", "eci"}, yesOrNo},
	{
		names{"chart", "series"},
		names{"horizontal", "grid", "smooth", "show-values", "zero", "dashed", "markers"},
		names{"yes", "no"},
	},
	{names{"img"}, names{"object-fit"}, names{"fill", "contain", "cover", "none", "scale-down"}},
	{names{"chart"}, names{"type"}, names{"bar", "line", "area", "scatter", "pie", "doughnut", "radar", "polar"}},
	{names{"chart"}, names{"legend"}, names{"auto", "top", "bottom", "left", "right", "none"}},
	{names{"chart"}, names{"scale"}, names{"linear", "log"}},
	{names{"chart"}, names{"format"}, names{"number", "percent", "plain"}},
	{names{"series"}, names{"axis"}, names{"left", "right"}},
}

// openChoices have words that are not all that may be written.
var openChoices = [...]choice{
	{paged, names{"numerals"}, names{"1", "i", "I", "a", "A"}},
	{names{"document"}, names{"note-numerals"}, names{"1", "i", "I", "a", "A", "*"}},
	{names{"ol"}, names{"type"}, names{"1", "i", "I", "a", "A"}},
	{names{"table"}, names{"align"}, names{"left", "center", "right", "justify", "decimal"}},
	{
		names{"table"},
		names{"rules"},
		names{
			"none", "book", "all", "frame", "top", "bottom", "sides", "header", "footer", "groups", "rows",
			"columns",
		},
	},
	{names{"chart"}, names{"stacked"}, names{"no", "yes", "percent"}},
	{names{"series"}, names{"type"}, names{"bar", "line", "area", "scatter"}},
}

func (c choice) isFor(element, attribute string) bool {
	return slices.Contains(c.elements, element) && slices.Contains(c.attributes, attribute)
}

func valuesOf(element, attribute string) Values {
	if attribute == "paper" && slices.Contains(paged, element) {
		return Values{Words: props.PaperNames(), IsOpen: true}
	}
	for _, c := range closedChoices {
		if c.isFor(element, attribute) {
			return Values{Words: slices.Clone(c.words)}
		}
	}
	for _, c := range openChoices {
		if c.isFor(element, attribute) {
			return Values{Words: slices.Clone(c.words), IsOpen: true}
		}
	}
	return Values{}
}
