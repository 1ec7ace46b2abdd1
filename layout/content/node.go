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
	Body   Node
}

// Group gives its children a style and otherwise leaves no trace. They may be inline or blocks.
type Group struct {
	Meta
	Style    *Style
	Children []Node
}
