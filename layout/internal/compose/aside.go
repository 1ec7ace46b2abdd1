package compose

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Fixed is a flow for a position on the page where its event falls.
type Fixed struct {
	Node *content.Fixed
	Flow *galley.Flow
	Em   Pt
}

// Position returns the content's place in the source.
func (f *Fixed) Position() diag.Pos { return f.Node.Pos }

// outOfLine adds a node that takes no room where it stands, and reports whether it is one.
func (fm *flowMaker) outOfLine(s *style.Computed, node content.Node) bool {
	var add func()
	switch n := node.(type) {
	case *content.Step:
		add = func() {
			fm.anchor(&n.Meta)
			fm.counters.step(n)
		}
	case *content.Label:
		add = func() { fm.label(n) }
	case *content.Bookmark:
		add = func() {
			fm.anchor(&n.Meta)
			fm.bookmark(n)
		}
	case *content.Note:
		add = func() { fm.note(n) }
	case *content.Float:
		if n.Side == content.Here && placesItself(n.Children) {
			fm.children(s, n.Children)
			return true
		}
		add = func() { fm.float(s, n) }
	case *content.Fixed:
		add = func() { fm.fixed(fm.sheet.Turn(s, false), n) }
	default:
		return false
	}
	// A title that a reference repeats must not step its counter or call its note again.
	if fm.in.quote == nil {
		add()
	}
	return true
}

func (fm *flowMaker) note(n *content.Note) {
	outer := fm.in
	fm.enterLine(display.RoleNote, &n.Meta, fm.root)
	fm.in.link = nil
	fm.in.paged = false
	fm.in.floating = false
	note := &pagebreak.Note{Flow: fm.noteText(n), InMargin: n.InMargin, Pos: n.Pos}
	fm.in = outer
	fm.noteCount++
	if outer.notes != nil {
		*outer.notes = append(*outer.notes, note)
	} else {
		fm.markAs(inline.Trail, note, n)
	}
}

// deepestNote is how far notes within notes start on the page of their marks. Each level multiplies the ways of
// splitting the outermost, so deeper ones simply follow the note that calls them.
const deepestNote = 3

// noteText composes a note together with the notes that it calls.
func (c *Composer) noteText(n *content.Note) *galley.Flow {
	s := c.sheet.Turn(c.root, Master(c.master).Vertical)
	c.in.noteDepth++
	if c.in.noteDepth >= deepestNote {
		return c.withOwnNotes(s, n.Children, &n.Meta)
	}
	c.in.notes = nil
	before := c.noteCount
	text := c.compose(s, n.Children, &n.Meta)
	if c.noteCount == before {
		return text
	}
	return galley.Annotated(text)
}

// withOwnNotes composes content that is followed by all its notes, as a header is.
func (c *Composer) withOwnNotes(s *style.Computed, children []content.Node, owners ...*content.Meta) *galley.Flow {
	var notes []*pagebreak.Note
	outer := c.in.notes
	c.in.notes = &notes
	fm := c.newFlowMaker(s)
	for _, owner := range owners {
		fm.anchor(owner)
	}
	fm.children(s, children)
	fm.endParagraph()
	c.in.notes = outer
	for _, note := range notes {
		fm.Add(&galley.Nested{Content: note.Flow, Pos: note.Pos})
	}
	return fm.finish()
}

// float adds a float. Where there is no page top or bottom to go to, as in a cell, it stays in the text.
// placesItself reports whether some content has a say in where it goes, which it would lose within a float.
func placesItself(nodes []content.Node) bool {
	return slices.ContainsFunc(nodes, func(node content.Node) bool {
		switch n := node.(type) {
		case *content.Group:
			return placesItself(n.Children)
		case *content.Float, *content.PageBreak, *content.Pages:
			return true
		}
		box := boxOf(node)
		if box == nil {
			return false
		}
		breaks := box.BreakBefore.IsSet || box.BreakAfter.IsSet
		return breaks || box.IsOutOfFlow() || box.SpanColumns || box.KeepWithNext || box.KeepWithPrevious
	})
}

func (fm *flowMaker) float(s *style.Computed, n *content.Float) {
	defer fm.enclose(n.Pos)()
	inner := fm.Composer.Flow(s, n.Children, &n.Meta)
	float := &pagebreak.Float{Node: n, Flow: galley.Squeezed(inner), Em: s.Size}
	var part galley.Part
	switch {
	case n.Side == content.LeftSide || n.Side == content.RightSide:
		// The sides change places in text that runs to the left.
		onLeft := (n.Side == content.LeftSide) != s.RightToLeft
		part = &galley.SideFloat{Node: n, Flow: inner, Em: s.Size, OnLeft: onLeft}
	case n.Side == content.Here && (!n.SpanColumns || !fm.in.floating):
		fm.endParagraph()
		part = galley.MovableFloat{Float: float, IsHeld: !fm.in.floating}
	case !fm.in.floating:
		fm.endParagraph()
		part = &galley.Nested{Content: inner, Pos: n.Pos}
	case fm.open.shows:
		fm.mark(float, n)
		return
	default:
		part = galley.FloatAnchor{Float: float}
	}
	if !fm.open.shows {
		fm.endParagraph()
	}
	fm.Add(part)
}

// fixed calls the notes of fixed content from its place in the text, which is on the same page.
func (fm *flowMaker) fixed(s *style.Computed, n *content.Fixed) {
	var notes []*pagebreak.Note
	outer := fm.in
	fm.in.fixed = true
	if outer.notes == nil {
		fm.in.notes = &notes
	}
	fixed := &Fixed{Node: n, Flow: fm.Composer.Flow(s, n.Children, &n.Meta), Em: s.Size}
	fm.in = outer
	for _, note := range notes {
		fm.mark(note, n)
	}
	if fm.open.shows {
		fm.mark(fixed, n)
		return
	}
	fm.endParagraph()
	fm.Add(galley.Overlay{Mark: galley.Mark{Insert: fixed}})
}
