package flow

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Footnotes usually pass up to the page. Two kinds of region within it keep those that they call: a column, and a
// note. Each is filled by the same scan as a page, so that a note always starts in the region of its mark.

// holder is what kind of region a scan fills, if it takes footnotes.
type holder uint8

const (
	pageHolds holder = iota
	// columnHolds has its notes at its foot, under a separator.
	columnHolds
	// noteHolds has its notes directly after its text.
	noteHolds
)

func (s *scan) isPage() bool { return s.page != nil && s.holder == pageHolds }

// takesNote returns the note that an event calls, if it belongs to this region. Margin notes go beside the page.
func (s *scan) takesNote(e frame.Event) *Note {
	if n, ok := e.Insert.(*Note); ok && s.page != nil && (s.holder == pageHolds || s.areaOf(n) == footArea) {
		return n
	}
	return nil
}

// leavesNotesToColumns reports whether the footnotes of a fragment of columns go under those and not across the page.
// They do if the columns reach down to the page's foot.
func (s *scan) leavesNotesToColumns(fragment *frame.Frame, rest Block, r Region) bool {
	callsFootnote := func(e frame.Event) bool {
		n := s.takesNote(e)
		return n != nil && s.areaOf(n) == footArea
	}
	if !s.isPage() || fragment == nil || !slices.ContainsFunc(fragment.Events, callsFootnote) {
		return false
	}
	return rest != nil || s.isAtEndOfText() || !s.notesFit(fragment, r.Height, true)
}

// handNotesTo returns a block that is about to be taken. If that is columns that will keep their footnotes, the page's
// notes so far, such as a title's, move under the first of them, so that all stay in order.
func (s *scan) handNotesTo(block Block, r Region) Block {
	c, isColumns := block.(*columns)
	if !isColumns || len(s.notes[footArea]) == 0 {
		return block
	}
	if fragment, rest := c.Next(r); !s.leavesNotesToColumns(fragment, rest, r) {
		return block
	}
	keeping := c.withNotes(s.page)
	keeping.handed = s.notes[footArea]
	if kept, _ := keeping.Next(r); hasLateNote(kept) {
		return block
	}
	// The endings above the columns still have those notes at the page's foot.
	before := *s
	for i := range s.endings {
		s.endings[i].scan = &before
	}
	s.notes[footArea] = nil
	return keeping
}

// hasLateNote reports whether a fragment, which may be nil, had no room to start one of its notes.
// Columns that are so short do better to leave their notes to the page.
func hasLateNote(fragment *frame.Frame) bool {
	return fragment != nil && slices.ContainsFunc(fragment.Events, func(e frame.Event) bool {
		fault, ok := e.Insert.(frame.Fault)
		return ok && fault.LateNote
	})
}

// isAtEndOfText reports whether nothing on the page will follow the strip that is being taken.
func (s *scan) isAtEndOfText() bool {
	following := s.from.galley.strips[s.from.index+len(s.slices)+1:]
	for i := range following {
		if following[i].cost == forcedCost {
			break
		}
		if following[i].draw != nil || following[i].block != nil {
			return false
		}
	}
	return true
}

// annotated is a note, or the rest of one, whose text calls notes of its own.
type annotated struct {
	flow *Flow
	// from is nil at the start.
	from *cursor
}

// Annotated returns a flow that is followed by the notes that it calls. Where it is split, each of them starts in the
// part that has its mark.
func Annotated(f *Flow) *Flow {
	var b Builder
	b.Add(&Nested{Content: &annotated{flow: f}})
	return b.Flow(f.job)
}

var withinNote = PageRules{Leading: usualLeading}

func (a *annotated) Widths() frame.Widths { return a.flow.Widths() }

func (a *annotated) Next(r Region) (*frame.Frame, Block) {
	from := a.from
	if from == nil {
		from = new(a.flow.start(r.Room))
	}
	fragment, rest := from.fill(&scan{Region: r, page: &withinNote, holder: noteHolds})
	if fragment == nil || rest.done() {
		return fragment, nil
	}
	return fragment, &annotated{flow: a.flow, from: &rest}
}
