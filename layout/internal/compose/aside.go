package compose

import (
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

// aside adds a node that takes no room where it stands, and reports whether it is one.
func (k *stack) aside(s *style.Computed, node content.Node) bool {
	var add func()
	switch n := node.(type) {
	case *content.Step:
		add = func() { k.anchor(&n.Meta); k.counters.step(n) }
	case *content.Label:
		add = func() { k.label(n) }
	case *content.Bookmark:
		add = func() { k.anchor(&n.Meta); k.bookmark(n) }
	case *content.Note:
		add = func() { k.note(n) }
	case *content.Float:
		add = func() { k.float(s, n) }
	case *content.Fixed:
		add = func() { k.fixed(k.sheet.Turn(s, false), n) }
	default:
		return false
	}
	if k.in.quote == nil {
		add()
	}
	return true
}

func (k *stack) note(n *content.Note) {
	outer := k.in
	k.enterLine(display.RoleNote, &n.Meta, k.root)
	k.in.link, k.in.paged, k.in.floating = nil, false, false
	note := &pagebreak.Note{Flow: k.noteText(n), InMargin: n.InMargin, Pos: n.Pos}
	k.in = outer
	k.noteCount++
	if outer.notes != nil {
		*outer.notes = append(*outer.notes, note)
	} else {
		k.markAs(inline.Trail, note, n)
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
	k := c.newStack(s)
	for _, owner := range owners {
		k.anchor(owner)
	}
	k.children(s, children)
	k.endParagraph()
	c.in.notes = outer
	for _, note := range notes {
		k.Add(&galley.Nested{Content: note.Flow, Pos: note.Pos})
	}
	return k.finish()
}

func (k *stack) float(s *style.Computed, n *content.Float) {
	defer k.enclose(n.Pos)()
	inner := k.Composer.Flow(s, n.Children, &n.Meta)
	var part galley.Part
	switch {
	case n.Side == content.LeftSide || n.Side == content.RightSide:
		part = &galley.SideFloat{Node: n, Flow: inner, Em: s.Size, OnLeft: n.Side == content.LeftSide != s.RightToLeft}
	case !k.in.floating:
		k.endParagraph()
		part = &galley.Nested{Content: inner, Pos: n.Pos}
	case k.open.shows:
		k.mark(&pagebreak.Float{Node: n, Flow: inner, Em: s.Size}, n)
		return
	default:
		part = galley.FloatAnchor{Float: &pagebreak.Float{Node: n, Flow: inner, Em: s.Size}}
	}
	if !k.open.shows {
		k.endParagraph()
	}
	k.Add(part)
}

// fixed calls the notes of fixed content from its place in the text, which is on the same page.
func (k *stack) fixed(s *style.Computed, n *content.Fixed) {
	var notes []*pagebreak.Note
	outer := k.in
	if k.in.fixed = true; outer.notes == nil {
		k.in.notes = &notes
	}
	fixed := &Fixed{Node: n, Flow: k.Composer.Flow(s, n.Children, &n.Meta), Em: s.Size}
	k.in = outer
	for _, note := range notes {
		k.mark(note, n)
	}
	if k.open.shows {
		k.mark(fixed, n)
		return
	}
	k.endParagraph()
	k.Add(galley.Overlay{Mark: galley.Mark{Insert: fixed}})
}
