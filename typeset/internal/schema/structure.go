package schema

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

// roots are the elements that a file may have outermost, as a document or as a part that one includes.
const roots = "document part section appendix bibliography"

var readByParent = [...]struct{ element, attributes string }{
	{"label", ""}, {"value", "label"}, {"point", "x y r label"},
	{"series", "name type color fill axis dashed smooth markers line-width"},
}

var foreign = [...]struct{ element, namespace string }{
	{"include", "http://www.w3.org/2001/XInclude"}, {"math", "http://www.w3.org/1998/Math/MathML"}, {"svg", "http://www.w3.org/2000/svg"},
}

const furniture = "header footer background foreground "

// contents has the children of each element that does not simply hold any.flow. An element that is named here
// may stand nowhere else, but for table and pagebreak.
var contents = [...]struct{ elements, children string }{
	{"document", "any.flow " + furniture + "title subtitle author abstract keywords cover imprint dedication " +
		"from to opening closing signature enclosures postscript"},
	{"pages", "any.flow " + furniture},
	{"part section appendix aside", "any.flow title"},
	{"abstract", "any.flow title keywords"},
	{"toc index endnotes", "title"},
	{"author", "any.flow affiliation"},
	{"from to", "any.flow name"},
	{"ul ol", "li"},
	{"dl", "dt dd"},
	{"figure", "any.flow caption"},
	{"table", "caption colgroup col thead tbody tfoot tr pagebreak"},
	{"colgroup", "col"},
	{"thead tbody tfoot", "tr pagebreak"},
	{"tr", "td th"},
	{"bibliography", "any.flow title entry"},
	{"entry", "any.flow author year title in publisher details url"},
	{"ruby", "any.flow rb rt rtc rp"},
	{"rtc", "any.flow rt rp"},
	{"chart", "text() title label series table thead tbody tr"},
	{"series", "text() value point"},
	{"math svg", "text() any.element"},
	{"macros barcode label value", "text()"},
	{"br hr img space fill pagebreak pagenumber running col point", ""},
}

func childrenOf(element string) string {
	for _, c := range contents {
		if slices.Contains(strings.Fields(c.elements), element) {
			return c.children
		}
	}
	return "any.flow"
}

func hasPlace(element string) bool {
	for _, c := range contents {
		if slices.Contains(strings.Fields(c.children), element) {
			return element != "table" && element != "pagebreak"
		}
	}
	return element == "document"
}

const (
	yesOrNo = "no yes false true"
	paged   = "document pages pagebreak"
	// orOther ends a list that is not all that may be written.
	orOther = " …"
)

// choices are held to the styles by a test, which has each attribute refuse a wrong word and compares the message.
var choices = [...]struct{ elements, attributes, words string }{
	{"document", "style", "article book letter"},
	{"document", "notes", "foot end"},
	{"document", "open", "recto any"},
	{"document part section appendix math", "numbered", "yes no"},
	{paged, "orientation", "portrait landscape"},
	{paged, "writing", "horizontal vertical"},
	{paged, "mirror flush-bottom crop-marks", yesOrNo},
	{paged, "numerals", "1 i I a A" + orOther},
	{"document", "note-numerals", "1 i I a A *" + orOther},
	{"ol", "type", "1 i I a A" + orOther},
	{"pages pagebreak", "to", "page recto verso column"},
	{"pagebreak", "opens", yesOrNo},
	{"columns", "balance", yesOrNo},
	{"fixed", "behind", yesOrNo},
	{furniture, "pages", "all first opening blank recto verso"},
	{"pagenumber", "of", "page total"},
	{"running", "level", "1 2"},
	{"running", "pick", "first last"},
	{"toc", "of", "contents figures tables"},
	{"ref", "show", "name number title page mark"},
	{"cite", "form", "parenthetical text"},
	{"bibliography", "style", "numbered author-year"},
	{"bibliography", "sort", "listed author cited"},
	{"figure table", "float", "none auto top bottom left right"},
	{"figure table", "span", "column page"},
	{"img barcode chart", "valign", "baseline top middle bottom"},
	{"math", "display", "inline block"},
	{"date", "calendar", "gregorian japanese"},
	{"pre", "numbers", yesOrNo},
	{"barcode", "type", "qr code128"},
	{"barcode", "level", "L M Q H"},
	{"barcode", "caption", yesOrNo},
	{"table", "align", "left center right justify decimal" + orOther},
	{"table", "rules", "none book all frame top bottom sides header footer groups rows columns" + orOther},
	{"chart series", "horizontal grid smooth show-values zero dashed markers", "yes no"},
	{"chart", "type", "bar line area scatter pie doughnut radar polar"},
	{"chart", "legend", "auto top bottom left right none"},
	{"chart", "stacked", "no yes percent" + orOther},
	{"chart", "scale", "linear log"},
	{"chart", "format", "number percent plain"},
	{"series", "type", "bar line area scatter" + orOther},
	{"series", "axis", "left right"},
}

func valuesOf(element, attribute string) Values {
	has := func(list, name string) bool { return slices.Contains(strings.Fields(list), name) }
	if attribute == "paper" && has(paged, element) {
		return Values{Words: props.PaperNames(), IsOpen: true}
	}
	for _, c := range choices {
		if has(c.elements, element) && has(c.attributes, attribute) {
			words, isOpen := strings.CutSuffix(c.words, orOther)
			return Values{Words: strings.Fields(words), IsOpen: isOpen}
		}
	}
	return Values{}
}
