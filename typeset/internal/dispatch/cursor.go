package dispatch

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Cursor says where in the document the rules are at work.
type Cursor struct {
	script *script.Context
	at     frame
	// inherited are the styles of the elements being processed, outermost first.
	inherited []*content.Style
	// isCopying is set while rules make content that stands elsewhere too, and so must not take its elements' ids.
	isCopying bool
}

// frame is one node that is being processed.
type frame struct {
	Place
	// style goes on the node's content once: in next or styled if the rule calls them, and otherwise after it.
	style    elementStyle
	isStyled bool
	// depth counts the rules that are waiting for this one.
	depth int
}

// Place is a node in a mode. The node is nil at the top level of the layout.
type Place struct {
	node *xmlsrc.Node
	mode string
}

// Node returns the one that is being processed, or nil.
func (c *Cursor) Node() *xmlsrc.Node { return c.at.node }

// Mode returns the mode in which it is.
func (c *Cursor) Mode() string { return c.at.mode }

// Place returns both, for a later Revisit.
func (c *Cursor) Place() Place { return c.at.Place }

// Inherited returns the styles of the elements being processed, outermost first. They must not be changed.
func (c *Cursor) Inherited() []*content.Style { return c.inherited }

// Revisit does some work as if the rules were again at a place, within some styles.
func (c *Cursor) Revisit(place Place, inherited []*content.Style, work func()) {
	outer := c.at
	outerStyles := c.inherited
	defer func() {
		c.at = outer
		c.inherited = outerStyles
	}()
	c.at = frame{Place: place}
	c.inherited = inherited
	work()
}

// Pos is where diagnostics about new content point: at the element being processed, or else into the script.
func (c *Cursor) Pos() diag.Pos {
	if n := c.at.node; n != nil && n.Pos().IsValid() {
		return n.Pos()
	}
	return c.script.Caller()
}

// Meta returns that of a node that is made here.
func (c *Cursor) Meta(role display.Role) content.Meta { return content.Meta{Pos: c.Pos(), Role: role} }

// LayoutLine returns the line of the user's layout that is calling. It is nowhere within a built-in style, whose
// user has only the document to change.
func (c *Cursor) LayoutLine() diag.Pos {
	caller := c.script.Caller()
	if report.IsBuiltin(caller) {
		return diag.Pos{}
	}
	return caller
}

// AttributeWith finds the attribute that a property's value came from: one with that very text on
// the element being processed, on a child or on an ancestor.
func (c *Cursor) AttributeWith(text string) *xmlsrc.Node {
	find := func(n *xmlsrc.Node) *xmlsrc.Node {
		for attribute := range n.Attributes() {
			if attribute.Text() == text {
				return attribute
			}
		}
		return nil
	}
	n := c.at.node
	if n == nil {
		return nil
	}
	found := find(n)
	if text == "" {
		return found
	}
	for child := n.FirstChild(); child != nil && found == nil; child = child.NextSibling() {
		found = find(child)
	}
	for above := n.Parent(); above != nil && found == nil; above = above.Parent() {
		found = find(above)
	}
	return found
}

// Language is that of the element being processed.
func (c *Cursor) Language() string {
	for _, style := range slices.Backward(c.inherited) {
		if style.Lang.IsSet {
			return style.Lang.Value
		}
	}
	for _, style := range slices.Backward(c.inherited) {
		if style.AssumedLang.IsSet {
			return style.AssumedLang.Value
		}
	}
	return "en"
}
