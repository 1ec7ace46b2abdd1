package compose

import (
	"cmp"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
)

// naming is how far a walk has come with the pages that boxes ask for by name.
type naming struct {
	// masterOf is nil if no box does.
	masterOf func(name string) *content.Master
	// current is the name of the pages that the walk has reached.
	current string
	// opening is the break before a heading that names only its own page, until anything follows that heading.
	opening     *galley.Break
	openingName string
}

// usesNames reports whether the content in hand may turn to other pages.
func (c *Composer) usesNames() bool {
	return c.naming.masterOf != nil && c.in.paged && c.in.quote == nil
}

// enterNamedPages turns to the pages that a block starts on. Its own name holds within it, until leave is called.
func (fm *flowMaker) enterNamedPages(node content.Node) (leave func()) {
	outer := fm.in.pageName
	box := boxOf(node)
	pos := node.Info().Pos
	own := box.Positioning().Page
	if own != "" && own != outer && fm.namesOnlyItsPage(node) {
		opening := fm.breakToPages(outer, pos)
		opening.Opener = fm.naming.masterOf(own)
		return func() {
			fm.naming.opening = opening
			fm.naming.openingName = own
		}
	}
	first := cmp.Or(firstPageName(node), outer)
	if own != "" && box.BreakBefore.IsSet && box.BreakBefore.Value != content.NextColumn {
		fm.breakToPages(first, pos) // Each such box starts a series of its own, even after one of the same name.
	} else {
		fm.turnToPages(first, pos)
	}
	fm.in.pageName = cmp.Or(own, outer)
	return func() { fm.in.pageName = outer }
}

// namesOnlyItsPage reports whether a node is a heading whose text can follow it on its page. Books name the page of
// a chapter's heading to clear it of running heads, and do not mean to leave the heading alone there.
func (fm *flowMaker) namesOnlyItsPage(node content.Node) bool {
	box := boxOf(node)
	if node.Info().Role != display.RoleHeading && !box.KeepWithNext || box.BreakAfter.IsSet {
		return false
	}
	own, rest := fm.naming.masterOf(box.Position.Page), fm.naming.masterOf(fm.in.pageName)
	return own.Width == rest.Width && own.Height == rest.Height && own.Margin == rest.Margin &&
		own.Padding == rest.Padding && own.FirstMargin == rest.FirstMargin
}

// turnToPages breaks to the pages of a name, unless the walk is on them.
func (fm *flowMaker) turnToPages(name string, pos diag.Pos) {
	n := &fm.naming
	if n.opening != nil && name == n.openingName {
		// What follows the heading has the same name, so the name is that of all these pages after all.
		n.opening.Master = n.opening.Opener
		fm.master = n.opening.Master
		n.current = name
	}
	n.opening = nil
	if name != n.current {
		fm.breakToPages(name, pos)
	}
}

func (fm *flowMaker) breakToPages(name string, pos diag.Pos) *galley.Break {
	fm.naming.current = name
	fm.naming.opening = nil
	turn := &galley.Break{PageBreak: content.PageBreak{Meta: content.Meta{Pos: pos}, Master: fm.naming.masterOf(name)}}
	fm.pageBreak(turn)
	return turn
}

// firstPageName returns the innermost name among a block and the blocks that it starts with, or "".
func firstPageName(node content.Node) (name string) {
	for depth := 0; node != nil && depth < deepestContent; depth++ {
		name = cmp.Or(boxOf(node).Positioning().Page, name)
		block, isBlock := node.(*content.Block)
		if !isBlock {
			break
		}
		node = firstInFlow(block.Children)
	}
	return name
}

// firstInFlow returns the first node that takes room, or nil. It looks through groups.
func firstInFlow(nodes []content.Node) content.Node {
	for _, node := range nodes {
		switch n := node.(type) {
		case nil, *content.Label, *content.Bookmark, *content.Step:
		case *content.Group:
			if first := firstInFlow(n.Children); first != nil {
				return first
			}
		case *content.Text:
			if strings.TrimLeft(n.Text, " \t\r\n\f") != "" {
				return n
			}
		default:
			if !boxOf(n).IsOutOfFlow() {
				return n
			}
		}
	}
	return nil
}
