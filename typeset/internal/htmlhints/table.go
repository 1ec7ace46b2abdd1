package htmlhints

import (
	"strconv"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

func (h *hints) table() {
	h.background()
	h.set("width", nonZeroDimension(h.text("width")))
	h.set("height", dimension(h.text("height")))
	h.set("border-spacing", pixels(h.text("cellspacing")))
	switch align := h.word("align"); align {
	case "left", "right":
		h.set("float", align)
	case "center":
		h.set("margin-left", "auto")
		h.set("margin-right", "auto")
	}

	width := borderWidth(h.element)
	if h.has("border") {
		h.set("border-width", strconv.Itoa(width)+"px")
	}
	if rulesOf(h.element) != "" {
		h.set("border-collapse", "collapse")
		h.set("border-style", "hidden")
	}
	ownColor := color(h.text("bordercolor"))
	switch {
	case width > 0 && ownColor != "":
		h.set("border-style", "solid")
	case width > 0:
		h.set("border-style", "outset")
		h.set("border-color", "gray")
	}
	h.set("border-color", ownColor)
	if sides := framedSides(h.word("frame")); sides != "" {
		h.set("border-width", strconv.Itoa(max(width, 1))+"px")
		h.set("border-style", sides)
	}
}

// borderWidth returns a table's in pixels. An attribute that is no number, as in <table border>, means one.
func borderWidth(table *xmlsrc.Node) int {
	if table == nil || table.Attribute("border") == nil {
		return 0
	}
	if width, ok := wholeNumber(textOf(table, "border")); ok {
		return width
	}
	return 1
}

// rulesOf returns which lines a table asks for between its cells, or "" if it leaves that to its border.
func rulesOf(table *xmlsrc.Node) string {
	switch rules := (&hints{element: table}).word("rules"); rules {
	case "none", "groups", "rows", "cols", "all":
		return rules
	}
	return ""
}

// framedSides returns the border-style for a value of the attribute frame.
func framedSides(frame string) string {
	switch frame {
	case "void":
		return "hidden"
	case "above":
		return "solid hidden hidden"
	case "below":
		return "hidden hidden solid"
	case "hsides":
		return "solid hidden"
	case "vsides":
		return "hidden solid"
	case "lhs":
		return "hidden hidden hidden solid"
	case "rhs":
		return "hidden solid hidden hidden"
	case "box", "border":
		return "solid"
	}
	return ""
}

// tableAround returns the table that an element is a part of, or nil.
func tableAround(part *xmlsrc.Node) *xmlsrc.Node {
	for n := part.Parent(); n != nil; n = n.Parent() {
		switch n.LocalName() {
		case "table":
			return n
		case "tr", "thead", "tbody", "tfoot", "colgroup":
		default:
			return nil
		}
	}
	return nil
}

func (h *hints) caption() {
	h.oneOf("align", "caption-side", "top", "bottom")
}

func (h *hints) alignCells() {
	h.alignContent()
	h.oneOf("valign", "vertical-align", "top", "middle", "bottom", "baseline")
}

func (h *hints) rows() {
	h.background()
	h.alignCells()
	h.set("height", dimension(h.text("height")))
	if h.element.LocalName() != "tr" && rulesOf(tableAround(h.element)) == "groups" {
		h.set("border-width", "1px 0")
		h.set("border-style", "solid")
	}
}

func (h *hints) columns() {
	h.set("width", dimension(h.text("width")))
	if h.element.LocalName() == "colgroup" && rulesOf(tableAround(h.element)) == "groups" {
		h.set("border-width", "0 1px")
		h.set("border-style", "solid")
	}
}

func (h *hints) cell() {
	if table := tableAround(h.element); table != nil && table.HasAttributes() {
		h.set("padding", pixels(textOf(table, "cellpadding")))
		h.cellBorder(table)
	}
	if !h.element.HasAttributes() {
		return
	}
	h.background()
	h.alignCells()
	h.set("width", nonZeroDimension(h.text("width")))
	h.set("height", nonZeroDimension(h.text("height")))
	if h.has("nowrap") {
		h.set("white-space", "nowrap")
	}
}

func (h *hints) cellBorder(table *xmlsrc.Node) {
	var style string
	switch rules := rulesOf(table); {
	case rules == "all":
		style = "solid"
	case rules == "rows":
		style = "solid none"
	case rules == "cols":
		style = "none solid"
	case rules != "" || borderWidth(table) == 0:
		return
	case table.Attribute("bordercolor") != nil:
		style = "solid"
	default:
		style = "inset"
	}
	h.set("border-width", "1px")
	h.set("border-style", style)
	h.set("border-color", "inherit")
}
