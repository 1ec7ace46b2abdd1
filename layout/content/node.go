// Package content is what a document is made of before it has any position: an immutable tree of
// text, blocks, notes and so on. It offers mechanisms only. What a heading, a list or a contents
// entry looks like is composed from them by whoever builds the tree.
//
// Nodes are never changed once they are handed to layout, so one node may be used many times and
// by many documents at once. A nil Node among children is ignored.
package content

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
)

// Node is a pointer to one of this package's node types.
//
// Inline and block nodes may be mixed as siblings. Each stretch of inline nodes between blocks is
// set as a paragraph, unless it holds nothing but collapsible white space.
type Node interface{ Info() *Meta }

// Meta is what every node has.
type Meta struct {
	// Pos is where diagnostics about the node point.
	Pos diag.Pos
	// ID, if set, makes the start of the node a target for Link and PageRef.
	ID   string
	Role display.Role
}

// Info returns m, which makes a Node of any type that embeds it.
func (m *Meta) Info() *Meta { return m }

// Document is a tree with what it needs to become pages.
type Document struct {
	Metadata display.Metadata
	// Style is inherited by everything, including notes, headers and footers.
	Style *Style
	// Master is the design of the pages until a PageBreak or Pages changes it. Nil is plain A4.
	Master *Master
	// NamedMaster returns that of the pages that boxes ask for by Position.Page, and Master for "". It must return the
	// same one each time. It is nil if no box asks.
	NamedMaster func(name string) *Master
	Body        Node
}

// Group gives its children a style and otherwise leaves no trace. They may be inline or blocks.
type Group struct {
	Meta
	Style *Style
	// Box may be nil. It is wrapped round the inline children, and splits between lines as they do.
	Box      *Box
	Children []Node
}

// Restyled makes a Block of a group that is given a box.
func (g *Group) Restyled(s Styling) Node {
	isTurned := s.AsInline && s.Box != nil && s.Box.Vertical.Value
	switch {
	case s.AsInlineBox || isTurned:
		return (&InlineBox{Children: g.Children}).Restyled(s)
	case s.AsInline:
		return &Group{Meta: s.Meta, Style: s.Style, Box: s.Box, Children: g.Children}
	case s.AsBlock || s.Box != nil:
		return &Block{Meta: s.Meta, Style: s.Style, Box: s.Box, Children: g.Children}
	default:
		return &Group{Meta: s.Meta, Style: s.Style, Children: g.Children}
	}
}

// Stylable is a kind of node that takes a style and a box of its own. Each says beside its type how it does.
type Stylable interface {
	Node
	// Restyled returns a new node with the same content, and with s in the place of its own styling.
	Restyled(s Styling) Node
}

// Styling is all that styles decide about a node.
type Styling struct {
	Meta
	Style *Style
	Box   *Box
	// Padded has the sides whose padding was given, even as nothing.
	Padded Sides[bool]
	// AsBlock and AsInlineBox ask the node to become one of those, if its kind can. The second comes first.
	AsBlock, AsInlineBox bool
	// AsInline keeps a Group one, even with a box.
	AsInline bool
}
