// Package htmlhints says in CSS what HTML's presentational attributes mean, such as bgcolor and cellpadding,
// after the HTML standard's section on rendering. It knows nothing of the cascade, in which they rank below all of
// a page's own rules.
package htmlhints

import (
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Of returns the declarations that an element of HTML has by its attributes or, for a part of a table, by the table's.
// Most elements have none. No attribute's text is copied into them unchecked.
func Of(element *xmlsrc.Node) string {
	h := hints{element: element}
	switch element.LocalName() {
	case "td", "th":
		h.cell()
	case "tr", "thead", "tbody", "tfoot":
		h.rows()
	case "col", "colgroup":
		h.columns()
	case "input", "textarea":
		h.field()
	default:
		if !element.HasAttributes() {
			return ""
		}
		h.other()
	}
	h.direction()
	h.language()
	return h.css.String()
}

// hints collects one element's declarations.
type hints struct {
	element *xmlsrc.Node
	css     strings.Builder
}

func (h *hints) other() {
	switch h.element.LocalName() {
	case "table":
		h.table()
	case "caption":
		h.caption()
	case "div":
		h.alignContent()
	case "p", "h1", "h2", "h3", "h4", "h5", "h6":
		h.oneOf("align", "text-align", "left", "right", "center", "justify")
	case "body":
		h.body()
	case "a":
		h.link()
	case "font":
		h.font()
	case "img", "object", "embed", "iframe", "video":
		h.picture()
	case "svg":
		h.set("width", svgLength(h.text("width")))
		h.set("height", svgLength(h.text("height")))
	case "hr":
		h.rule()
	case "ol", "ul", "li":
		h.list()
	case "br":
		h.oneOf("clear", "clear", "left", "right", "both")
		if h.word("clear") == "all" {
			h.set("clear", "both")
		}
	case "pre":
		if h.has("wrap") {
			h.set("white-space", "pre-wrap")
		}
	}
}

// set adds a declaration, unless its value is empty.
func (h *hints) set(property, value string) {
	if value != "" {
		h.css.WriteString(property + ":" + value + ";")
	}
}

func (h *hints) has(attribute string) bool { return h.element.Attribute(attribute) != nil }

func (h *hints) text(attribute string) string { return textOf(h.element, attribute) }

func (h *hints) word(attribute string) string { return strings.ToLower(h.text(attribute)) }

// textOf returns "" for an attribute that is missing, and for a nil element.
func textOf(element *xmlsrc.Node, attribute string) string {
	if element == nil {
		return ""
	}
	text, _ := element.Attr(attribute)
	return strings.TrimSpace(text)
}

// oneOf gives a property an attribute's value, if that is among some words.
func (h *hints) oneOf(attribute, property string, words ...string) {
	given := h.word(attribute)
	for _, word := range words {
		if given == word {
			h.set(property, word)
		}
	}
}

// alignContent aligns the blocks in an element as well as its lines, which only the prefixed values do.
func (h *hints) alignContent() {
	switch align := h.word("align"); align {
	case "left", "right", "center":
		h.set("text-align", "-webkit-"+align)
	case "middle":
		h.set("text-align", "-webkit-center")
	case "justify":
		h.set("text-align", align)
	}
}

func (h *hints) direction() {
	switch h.word("dir") {
	case "ltr", "rtl":
		h.set("direction", h.word("dir"))
		if h.element.LocalName() != "bdo" {
			h.set("unicode-bidi", "isolate")
		}
	case "auto":
		h.set("unicode-bidi", "plaintext")
	}
}

// language is no matter of presentation, but is inherited in the same way. A tag that is not one is passed over.
func (h *hints) language() {
	tag := h.word("lang")
	if tag != "" && strings.Trim(tag, "abcdefghijklmnopqrstuvwxyz-_"+digits) == "" && isLetter(rune(tag[0])) {
		h.set("-kitty-lang", h.text("lang"))
	}
}

func (h *hints) background() {
	h.set("background-color", color(h.text("bgcolor")))
	if address := h.text("background"); address != "" {
		h.set("background-image", "url("+quoted(address)+")")
	}
}

func (h *hints) body() {
	h.background()
	h.set("color", color(h.text("text")))
	for _, side := range [...]struct{ name, ofBoth string }{
		{"top", "marginheight"}, {"bottom", "marginheight"}, {"left", "marginwidth"}, {"right", "marginwidth"},
	} {
		h.set("margin-"+side.name, pixels(h.text(side.name+"margin")))
		h.set("margin-"+side.name, pixels(h.text(side.ofBoth)))
	}
}

// link takes its colour from <body link>.
func (h *hints) link() {
	if !h.has("href") {
		return
	}
	body := h.element.Parent()
	for body != nil && body.LocalName() != "body" {
		body = body.Parent()
	}
	h.set("color", color(textOf(body, "link")))
}

func (h *hints) font() {
	h.set("color", color(h.text("color")))
	h.set("font-size", fontSize(h.text("size")))
	var families []string
	for family := range strings.SplitSeq(h.text("face"), ",") {
		switch family = strings.Trim(family, " \t\n'\""); strings.ToLower(family) {
		case "":
		case "serif", "sans-serif", "monospace":
			families = append(families, family)
		default:
			families = append(families, quoted(family))
		}
	}
	h.set("font-family", strings.Join(families, ","))
}

func (h *hints) picture() {
	h.set("width", dimension(h.text("width")))
	h.set("height", dimension(h.text("height")))
	h.set("margin-left", dimension(h.text("hspace")))
	h.set("margin-right", dimension(h.text("hspace")))
	h.set("margin-top", dimension(h.text("vspace")))
	h.set("margin-bottom", dimension(h.text("vspace")))
	if width, ok := wholeNumber(h.text("border")); ok && width > 0 {
		h.set("border", strconv.Itoa(width)+"px solid")
	}
	if h.word("frameborder") == "0" || h.word("frameborder") == "no" {
		h.set("border", "none")
	}
	switch align := h.word("align"); align {
	case "left", "right":
		h.set("float", align)
	case "top", "baseline":
		h.set("vertical-align", align)
	case "texttop":
		h.set("vertical-align", "text-top")
	case "middle", "center", "absmiddle", "abscenter":
		h.set("vertical-align", "middle")
	case "absbottom":
		h.set("vertical-align", "bottom")
	}
}

func (h *hints) rule() {
	h.set("width", dimension(h.text("width")))
	switch h.word("align") {
	case "left":
		h.set("margin-left", "0")
	case "right":
		h.set("margin-right", "0")
	}
	h.set("color", color(h.text("color")))
	if h.has("color") || h.has("noshade") {
		h.set("border-style", "solid")
		h.set("background-color", "currentcolor")
	}
	// The size includes the two borders.
	switch size, ok := wholeNumber(h.text("size")); {
	case ok && size <= 1:
		h.set("border-bottom-width", "0")
	case ok:
		h.set("height", strconv.Itoa(size-2)+"px")
	}
}

func (h *hints) list() {
	switch kind := h.text("type"); kind {
	case "1":
		h.set("list-style-type", "decimal")
	case "a":
		h.set("list-style-type", "lower-alpha")
	case "A":
		h.set("list-style-type", "upper-alpha")
	case "i":
		h.set("list-style-type", "lower-roman")
	case "I":
		h.set("list-style-type", "upper-roman")
	default:
		h.oneOf("type", "list-style-type", "none", "disc", "circle", "square")
	}
	switch h.element.LocalName() {
	case "li":
		if value, ok := integer(h.text("value")); ok {
			h.set("counter-set", "list-item "+strconv.Itoa(value))
		}
	case "ol":
		h.numbering()
	}
}

// numbering sets the counter to one step before the number of a list's first item.
func (h *hints) numbering() {
	start, hasStart := integer(h.text("start"))
	switch {
	case h.has("reversed") && hasStart:
		h.set("counter-reset", "reversed(list-item) "+strconv.Itoa(start+1))
	case h.has("reversed"):
		items := 0
		for child := range h.element.Children() {
			if child.LocalName() == "li" {
				items++
			}
		}
		h.set("counter-reset", "reversed(list-item) "+strconv.Itoa(items+1))
	case hasStart:
		h.set("counter-reset", "list-item "+strconv.Itoa(start-1))
	}
}

// field gives a place for text the size that browsers do. It may grow, since paper cannot be scrolled.
func (h *hints) field() {
	count := func(attribute string, usual int) int {
		if number, ok := wholeNumber(h.text(attribute)); ok && number > 0 {
			return number
		}
		return usual
	}
	const usualLetters, usualRows = 20, 2
	if h.element.LocalName() == "textarea" {
		h.set("width", strconv.Itoa(count("cols", usualLetters))+"ch")
		h.set("min-height", "calc("+strconv.Itoa(count("rows", usualRows))+" * 1.15em)")
		return
	}
	switch h.word("type") {
	case "image":
		h.picture()
	case "button", "reset", "submit", "checkbox", "radio", "hidden":
	default:
		const spareLetters = 3
		h.set("width", strconv.Itoa(count("size", usualLetters)+spareLetters)+"ch")
	}
}
