package galley

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Pt is a length in points.
type Pt = frame.Pt

// Part is what a flow can hold.
type Part interface {
	// stack adds the part's items to a galley.
	stack(*stacker)
	widths() frame.Widths
}

// entry is a part in its box, which is nil outside all boxes. Nested boxes are flattened into a boxStart, their
// content and a boxEnd, so that a page break sees through them and layout can restart at any entry.
type entry struct {
	box  *declaredBox
	part Part
}

// Builder collects the entries of a flow. Its zero value is ready to use.
type Builder struct {
	entries []entry
	// box is the innermost open box, and starts has the index of each open box's start, outermost first.
	box    *declaredBox
	starts []int
	// columnDepth counts the calls of Columns that are under way.
	columnDepth int
}

// Add appends a part to the innermost open box.
func (b *Builder) Add(p Part) {
	if len(b.entries) == cap(b.entries) {
		// Append grows a long list by a quarter at a time, which leaves four times its size in garbage.
		b.entries = slices.Grow(b.entries, len(b.entries))
	}
	b.entries = append(b.entries, entry{b.box, p})
}

// Open starts a box. Its marker, such as a bullet, may be nil.
func (b *Builder) Open(box *content.Box, s *style.Computed, marker *Flow, pos diag.Pos) {
	// The sides that CSS names are those of the page.
	if s.RightToLeft && !s.CSSModel {
		box = box.Mirrored()
	}
	if s.Invisible {
		box = box.Unpainted()
	}
	b.box = &declaredBox{
		Box: box, parent: b.box, em: s.Size, marker: marker, markerOnRight: s.RightToLeft, pos: pos,
		followsCSS: s.CSSModel, outerStyle: s,
	}
	b.starts = append(b.starts, len(b.entries))
	b.Add(boxStart{})
}

// Relate tells the box that has just been opened the style of the block around it, and its place among all boxes.
func (b *Builder) Relate(outer *style.Computed, order int32) {
	b.box.outerStyle = outer
	b.box.order = order
}

// AddBreak is Add, except that the break goes before the CSS boxes that have only just started.
func (b *Builder) AddBreak(pageBreak *Break) {
	at := len(b.entries)
	box := b.box
	passed := 0
	for i, e := range slices.Backward(b.entries) {
		if _, isMark := e.part.(Mark); isMark {
			continue
		}
		if _, isStart := e.part.(boxStart); !isStart || !e.box.followsCSS {
			break
		}
		at = i
		box = e.box.parent
		passed++
	}
	b.entries = slices.Insert(b.entries, at, entry{box, pageBreak})
	for i := len(b.starts) - passed; i < len(b.starts); i++ {
		b.starts[i]++
	}
}

// Close ends the innermost open box. A break to a new chapter at its very end goes after it, since the box would
// otherwise go on in that chapter with nothing but its padding.
func (b *Builder) Close() {
	last := len(b.starts) - 1
	end := len(b.entries) - countClosingBreaks(b.entries[b.starts[last]+1:])
	after := slices.Clone(b.entries[end:])
	b.entries = b.entries[:end]
	b.box.entries = slices.Clip(b.entries[b.starts[last]+1:])
	b.Add(boxEnd{})
	b.box = b.box.parent
	b.starts = b.starts[:last]
	for _, e := range after {
		b.Add(e.part)
	}
}

// countClosingBreaks counts the entries from the first break that opens a chapter and has only breaks and marks
// after it. It is 0 if there is no such break, or nothing else.
func countClosingBreaks(entries []entry) int {
	count := 0
	for i, e := range slices.Backward(entries) {
		switch part := e.part.(type) {
		case Mark:
		case *Break:
			if part.opensChapter() {
				count = len(entries) - i
			}
		default:
			return count
		}
	}
	return 0
}

// IsEmpty reports whether nothing has been added.
func (b *Builder) IsEmpty() bool { return len(b.entries) == 0 }

// Flow returns what was built.
func (b *Builder) Flow(job *flow.Job) *Flow { return &Flow{job: job, entries: b.entries} }

// Annotated returns a flow that is followed by the notes that it calls. See pagebreak.WithOwnNotes.
func Annotated(f *Flow) *Flow {
	var b Builder
	b.Add(&Nested{Content: pagebreak.WithOwnNotes(f)})
	return b.Flow(f.job)
}

// endOfVisible returns how many entries come before the marks and box starts at the end, which belong with whatever
// follows them. It is 0 if none of the entries shows.
func endOfVisible(entries []entry) int {
	end, shows := 0, false
	for i, e := range entries {
		if _, isEnd := e.part.(boxEnd); isEnd {
			end = i + 1
			// A box that started before these entries has shown there already.
			shows = shows || e.mayShow() && slices.Contains(entries[:i], entry{e.box, boxStart{}})
		} else if e.mayShow() {
			end = i + 1
			shows = true
		}
	}
	if !shows {
		return 0
	}
	return end
}

// mayShow is true of content, and of the end of a box that is seen even when empty.
func (e entry) mayShow() bool {
	switch e.part.(type) {
	case Mark, boxStart, *Break:
		return false
	case boxEnd:
		return e.box.showsWhenEmpty()
	}
	return true
}
