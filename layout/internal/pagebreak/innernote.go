package pagebreak

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Footnotes usually pass up to the page. Two kinds of region within it keep those that they call: a column, and a
// note. Each is filled by the same scan as a page, so that a note always starts in the region of its mark.

// noteFor returns the note that an event calls, if it belongs to this region. Margin notes go beside the page.
func (s *scan) noteFor(e frame.Event) *Note {
	if n, ok := e.Insert.(*Note); ok && s.takesNotes() && (s.isPage() || s.areaOf(n) == footArea) {
		return n
	}
	return nil
}

// leavesNotesToColumns reports whether the footnotes of a fragment of columns go under those and not across the page.
// They do if the columns reach down to the page's foot.
func (s *scan) leavesNotesToColumns(fragment *frame.Frame, rest flow.Block, r flow.Region) bool {
	callsFootnote := func(e frame.Event) bool {
		n := s.noteFor(e)
		return n != nil && s.areaOf(n) == footArea
	}
	if !s.isPage() || fragment == nil || !slices.ContainsFunc(fragment.Events, callsFootnote) {
		return false
	}
	return rest != nil || s.isAtEndOfText() || !s.notesFit(fragment, r.Height, true)
}

// handNotesTo returns a block that is about to be taken. If that is columns that will keep their footnotes, the page's
// notes so far, such as a title's, move under the first of them, so that all stay in order.
func (s *scan) handNotesTo(block flow.Block, r flow.Region) flow.Block {
	c, isColumns := block.(*Columns)
	if !isColumns || len(s.notes[footArea]) == 0 {
		return block
	}
	if fragment, rest := c.Next(r); !s.leavesNotesToColumns(fragment, rest, r) {
		return block
	}
	keeping := c.withNotes(s.rules)
	keeping.handed = s.notes[footArea]
	if kept, _ := keeping.Next(r); hasLateNote(kept) {
		return block
	}
	// The candidates above the columns still have those notes at the page's foot.
	before := *s
	before.taken = slices.Clone(s.taken) // The memory of the scan may be used again while those candidates last.
	for i := range s.candidates {
		s.candidates[i].scan = &before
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

// isAtEndOfText reports whether nothing on the page will follow the item that is being taken.
func (s *scan) isAtEndOfText() bool {
	following := s.from.galley.Items[s.from.index+len(s.taken)+1:]
	for i := range following {
		if following[i].Penalty == ForcedPenalty {
			break
		}
		if following[i].Draw != nil || following[i].Block != nil {
			return false
		}
	}
	return true
}

// annotated is a note, or the rest of one, whose text calls notes of its own.
type annotated struct {
	text Flow
	// from is nil at the start.
	from *cursor
}

// WithOwnNotes returns a flow that is followed by the notes that it calls. Where it is split, each of them starts in
// the fragment that has its mark.
func WithOwnNotes(f Flow) flow.Content { return &annotated{text: f} }

// withinNote are the rules for notes within a note, which have no gap between them and no margin.
var withinNote = PageRules{Leading: UsualLeading}

func (a *annotated) Widths() frame.Widths { return a.text.Widths() }

func (a *annotated) Next(r flow.Region) (*frame.Frame, flow.Block) {
	from := a.from
	if from == nil {
		from = &cursor{galley: a.text.Galley(r.Room)}
	}
	fragment, rest := from.fill(&scan{Region: r, kind: noteRegion, rules: &withinNote})
	if fragment == nil || rest.done() {
		return fragment, nil
	}
	return fragment, &annotated{text: a.text, from: &rest}
}
