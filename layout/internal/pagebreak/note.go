package pagebreak

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Note is a flow that starts on the page of its mark, at the foot or in the margin.
type Note struct {
	Flow     Flow
	InMargin bool
	Pos      diag.Pos
}

// Position returns the note's place in the source.
func (n *Note) Position() diag.Pos { return n.Pos }

// noteArea is where on the page a note goes.
type noteArea int

const (
	footArea noteArea = iota
	marginArea
	noteAreas // how many there are
)

// dueNote is a Note, or the rest of one, that is due on a page.
type dueNote struct {
	*Note
	// block is what has yet to be printed.
	block flow.Block
	// whole is all of block, or nil if that is more than a page.
	whole *frame.Frame
	// hasBegun is true if the note was due to start on an earlier page.
	hasBegun bool
}

func (s *scan) areaOf(n *Note) noteArea {
	if n.InMargin && s.rules.MarginNoteWidth > 0 {
		return marginArea
	}
	return footArea
}

func (s *scan) roomIn(area noteArea) frame.Room {
	if area == marginArea {
		return frame.Room{Width: s.rules.MarginNoteWidth, Full: s.Full}
	}
	return FootnoteRoom(s.Room)
}

// FootnoteRoom is what footnotes are laid out for, on a page that also has to hold their marks.
func FootnoteRoom(page frame.Room) frame.Room {
	return frame.Room{Width: page.Width, Full: page.Full * bestNoteShare}
}

// takeHeldOverNotes starts a region with the notes that the last one could not finish.
func (s *scan) takeHeldOverNotes() {
	for area, notes := range s.from.notes {
		for _, n := range notes {
			whole, rest := n.block.Next(flow.Region{Room: s.roomIn(noteArea(area)), Height: s.Height})
			n.whole = whole
			if rest != nil {
				n.whole = nil
			}
			n.hasBegun = true
			s.notes[area] = append(s.notes[area], n)
		}
	}
}

// callNotes makes the notes among some events due in this region.
func (s *scan) callNotes(events []frame.Event) { s.notes = s.withNotes(s.notes, events) }

func (s *scan) withNotes(notes [noteAreas][]dueNote, events []frame.Event) [noteAreas][]dueNote {
	if !s.takesNotes() {
		return notes
	}
	for _, e := range events {
		if n := s.noteFor(e); n != nil {
			area := s.areaOf(n)
			notes[area] = append(notes[area], dueNote{Note: n, block: n.Flow, whole: n.Flow.Whole(s.roomIn(area))})
		}
	}
	return notes
}

// notesWith returns the notes that the page would have with some more events, and leaves the scan as it is.
func (s *scan) notesWith(events []frame.Event) [noteAreas][]dueNote {
	clipped := [noteAreas][]dueNote{slices.Clip(s.notes[footArea]), slices.Clip(s.notes[marginArea])}
	return s.withNotes(clipped, events)
}

// wholeFootnotesHeight is what the footnotes so far, and those among events, need to be printed in full.
func (s *scan) wholeFootnotesHeight(events []frame.Event) Pt {
	return s.wholeHeight(footArea, s.notesWith(events)[footArea])
}

func (p *PageRules) separatorHeight(room frame.Room) Pt {
	if p.NoteSeparator == nil {
		return p.Leading
	}
	above, below := p.NoteSeparator.Margins(room)
	return above + p.NoteSeparator.Whole(room).Height + below
}

// spaceAboveNotes is what an area needs before its first note.
func (s *scan) spaceAboveNotes(area noteArea) Pt {
	if area != footArea || s.kind == noteRegion {
		return 0
	}
	if !s.separatorHeight.IsSet {
		s.separatorHeight = content.Set(s.rules.separatorHeight(s.Room))
	}
	return s.separatorHeight.Value
}

// wholeHeight is what notes need to be printed in full.
func (s *scan) wholeHeight(area noteArea, notes []dueNote) Pt {
	if len(notes) == 0 {
		return 0
	}
	height := s.spaceAboveNotes(area) - s.rules.NoteGap
	for _, n := range notes {
		if n.whole == nil {
			return frame.Unlimited
		}
		height += n.whole.Height + s.rules.NoteGap
	}
	return height
}

// notesFit reports whether a frame fits a height together with its notes and the earlier ones,
// either whole or at least begun.
func (s *scan) notesFit(f *frame.Frame, height Pt, whole bool) bool {
	if f.Height > height+frame.Slack {
		return false
	}
	for area, notes := range s.notesWith(f.Events) {
		room := s.Height
		if noteArea(area) == footArea {
			room = height - f.Height
		}
		if s.wholeHeight(noteArea(area), notes) > room+frame.Slack {
			if whole {
				return false
			}
			if _, ok := s.split(noteArea(area), notes, room); !ok {
				return false
			}
		}
	}
	return true
}

// nextWithNotes asks a block for as much as leaves room for the notes that it calls.
func (s *scan) nextWithNotes(block flow.Block, r flow.Region) (*frame.Frame, flow.Block) {
	fragment, rest := block.Next(r)
	if c, ok := block.(*Columns); ok && len(s.notes[footArea]) == 0 && s.leavesNotesToColumns(fragment, rest, r) {
		keeping := c.withNotes(s.rules)
		if kept, more := keeping.Next(r); !hasLateNote(kept) {
			block = keeping
			fragment, rest = kept, more
		}
	}
	if !s.takesNotes() || fragment == nil || s.notesFit(fragment, r.Height, true) {
		return fragment, rest
	}
	// search bisects the height for the longest fragment that fits with its notes.
	search := func(force, wholeNotes bool) (best *frame.Frame, bestRest flow.Block) {
		if (force || !r.Force) && s.notesFit(fragment, r.Height, wholeNotes) {
			return fragment, rest
		}
		const closeEnough = 1 // point
		trial := r
		trial.Force = force
		for low, high := Pt(0), r.Height; high-low > closeEnough; {
			trial.Height = (low + high) / 2
			switch f, more := block.Next(trial); {
			case f == nil || f.Height > trial.Height+frame.Slack:
				low = trial.Height
			case s.notesFit(f, r.Height, wholeNotes):
				best, bestRest = f, more
				low = trial.Height
			default:
				high = min(f.Height, trial.Height)
			}
		}
		return best, bestRest
	}
	best, bestRest := search(false, true)
	// A note is split only to save a noticeable gap: an eighth of the region.
	if best == nil || r.Height-best.Height-s.wholeFootnotesHeight(best.Events) > s.Height/8 {
		if longer, more := search(false, false); longer != nil {
			best, bestRest = longer, more
		}
	}
	if best == nil && r.Force {
		best, bestRest = search(true, false)
	}
	if best == nil && r.Force {
		// One column calls fewer notes than several. If that does not help either, the notes start late.
		if r.FirstColumnOnly {
			return fragment, rest
		}
		r.FirstColumnOnly = true
		return s.nextWithNotes(block, r)
	}
	return best, bestRest
}

// noteFit is the part of some notes that goes on one page.
type noteFit struct {
	// frames has one for each note that is printed, in order.
	frames []*frame.Frame
	// heldOver is what is left for the next page.
	heldOver []dueNote
	// height includes the separator, and cost is that of any splitting.
	height Pt
	cost   float64
}

// fitPurpose says why notes are fitted.
type fitPurpose uint8

const (
	// toPrice is for the many candidates that need only a height and a cost.
	toPrice fitPurpose = iota
	// toPrint is for a candidate that was chosen, and needs the frames too.
	toPrint
)

// fitNotes decides how much of each note in an area goes on the page.
// It reports false if some note cannot even begin there.
func (c *candidate) fitNotes(area noteArea, purpose fitPurpose) (noteFit, bool) {
	notes, room := c.notes[area][:c.noteCount[area]], c.Height
	if len(notes) == 0 {
		return noteFit{}, true
	}
	if area == footArea {
		room -= c.floatsHeight + c.textHeight
	}
	if fit := (noteFit{height: c.wholeHeight(area, notes)}); fit.height <= room+frame.Slack {
		for i := 0; purpose == toPrint && i < len(notes); i++ {
			fit.frames = append(fit.frames, notes[i].whole)
		}
		return fit, true
	}
	// A shorter note would leave a widow or an orphan, so an earlier break is better.
	const fewestLinesToSplit = 4
	last := notes[len(notes)-1].whole
	if purpose == toPrice && c.hasAcceptable && last != nil && last.Lines < fewestLinesToSplit {
		return noteFit{}, false
	}
	fit, ok := c.split(area, notes, room)
	if !ok && c.isOverfull {
		return c.fitOverfull(area, notes, room), true
	}
	return fit, ok
}

// bestNoteShare is how much of a page a long note should take before it continues on the next.
const bestNoteShare = 0.6

// split fits notes that are too long for the room, so that each at least begins.
func (s *scan) split(area noteArea, notes []dueNote, room Pt) (fit noteFit, ok bool) {
	r := flow.Region{Room: s.roomIn(area)}
	// reserved[i] is what the notes after i need in order to begin.
	reserved := make([]Pt, len(notes))
	for i := len(notes) - 1; i > 0; i-- {
		reserved[i-1] = reserved[i] + s.rules.NoteGap + leastHeight(notes[i].block, r.Room)
		if reserved[i-1] > room {
			return fit, false
		}
	}
	fit.height = s.spaceAboveNotes(area) - s.rules.NoteGap
	for i, n := range notes {
		fit.height += s.rules.NoteGap
		r.Height = room - fit.height - reserved[i]
		r.Force = false
		part, rest := n.block.Next(r)
		if part == nil {
			r.Force = true
			part, rest = n.block.Next(r)
			fit.cost += avoidCost
		}
		if part.Height > r.Height+frame.Slack {
			return fit, false
		}
		fit.frames = append(fit.frames, part)
		fit.height += part.Height
		if rest != nil {
			fit.heldOver = append(fit.heldOver, dueNote{Note: n.Note, block: rest})
			// A reader expects only the last note on a page to go on.
			if i < len(notes)-1 {
				fit.cost += avoidCost
			}
		}
	}
	excess := float64(fit.height/s.Height) - bestNoteShare
	fit.cost += splitNoteCost * (1 + excess*excess)
	return fit, true
}

// leastHeight is that of a block's first fragment with anything in it.
func leastHeight(block flow.Block, room frame.Room) Pt {
	var height Pt
	for r := (flow.Region{Room: room, Force: true}); block != nil && height == 0; {
		var first *frame.Frame
		first, block = block.Next(r)
		height = first.Height
	}
	return height
}

// fitOverfull prints notes in order for as long as they fit. On a page with nothing else, the first is
// printed even if it does not.
func (c *candidate) fitOverfull(area noteArea, notes []dueNote, room Pt) (fit noteFit) {
	used := c.spaceAboveNotes(area)
	for i, n := range notes {
		r := flow.Region{Room: c.roomIn(area), Height: room - used, Force: true}
		part, rest := n.block.Next(r)
		if alone := i == 0 && c.itemCount+c.floatCount == 0; part.Height > r.Height+frame.Slack && !alone {
			fit.heldOver = append(fit.heldOver, notes[i:]...)
			break
		}
		fit.frames = append(fit.frames, part)
		fit.height = used + part.Height
		used = fit.height + c.rules.NoteGap
		if rest != nil {
			fit.heldOver = append(fit.heldOver, dueNote{Note: n.Note, block: rest})
			fit.heldOver = append(fit.heldOver, notes[i+1:]...)
			break
		}
	}
	return fit
}

// FitsWhole reports whether a frame can go on a page unbroken, and leave its notes room to begin.
func FitsWhole(f *frame.Frame, room frame.Room) bool {
	const linesOfSeparator, linesToBeginNote = 2, 2
	left := room.Full - f.Height
	notes := 0
	for _, e := range f.Events {
		if _, ok := e.Insert.(*Note); ok {
			notes++
		}
	}
	return left >= -frame.Slack && (notes == 0 || left >= Pt(linesToBeginNote*notes+linesOfSeparator)*UsualLeading)
}
