package dispatch

import (
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// A layout's style makes a block of whatever it gives a box property. CSS does not: `code { background: #eee }` is
// meant to leave the code in its line. A layout does not say which of its elements are inline, so that is told from
// where an element stands and what it has made.

// staysInLine reports whether an element that has a box only from CSS is to be an inline one.
func staysInLine(style elementStyle, made *fragment.Fragment) bool {
	look := style.look
	hasOnlyBox := look != nil && look.Box != nil && look.Display == cascade.Auto
	return hasOnlyBox && !style.hasLayoutBox && isAmongText(style.element) && areInline(made.Nodes)
}

// asInline leaves a look alone if a rule has given it a display.
func asInline(look *cascade.Look) *cascade.Look {
	if look.Display != cascade.Auto {
		return look
	}
	inline := *look
	inline.Display = cascade.Inline
	return &inline
}

// isAmongText reports whether an element has words or a mere space beside it, or is all that its parent holds.
func isAmongText(n *xmlsrc.Node) bool {
	isWords := func(sibling *xmlsrc.Node) bool {
		return sibling != nil && sibling.Kind() == xmlsrc.TextNode &&
			(sibling.Text() == " " || strings.TrimSpace(sibling.Text()) != "")
	}
	before, after := n.PreviousSibling(), n.NextSibling()
	isAlone := before == nil && after == nil && n.Parent().Kind() == xmlsrc.ElementNode
	return isAlone || isWords(before) || isWords(after)
}

func areInline(nodes []content.Node) bool {
	for _, node := range nodes {
		var children []content.Node
		switch node := node.(type) {
		case *content.Text, *content.LineBreak, *content.Glue, *content.Penalty, *content.InlineBox:
		case *content.Group:
			children = node.Children
		case *content.Link:
			children = node.Children
		default:
			return false
		}
		if !areInline(children) {
			return false
		}
	}
	return true
}
