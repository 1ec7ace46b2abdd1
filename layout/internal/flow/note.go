package flow

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Note is a flow that starts on the page of its mark, at the foot or in the margin.
type Note struct {
	Flow     *Flow
	InMargin bool
	Pos      diag.Pos
}

// Position returns the note's place in the source.
func (n *Note) Position() diag.Pos { return n.Pos }

type noteArea int

const (
	footArea noteArea = iota
	marginArea
	noteAreas
)

// note is a Note, or the rest of one, that is due on a page.
type note struct {
	*Note
	block Block
	// whole is all of block, or nil if that is more than a page.
	whole *frame.Frame
	// begun is true if the note is not due to start on this page.
	begun bool
}

func (s *scan) areaOf(n *Note) noteArea {
	if n.InMargin && s.page.MarginNoteWidth > 0 {
		return marginArea
	}
	return footArea
}

func (s *scan) roomIn(area noteArea) frame.Room {
	if area == marginArea {
		return frame.Room{Width: s.page.MarginNoteWidth, Full: s.Full}
	}
	return footRoom(s.Room)
}

// footRoom is what footnotes are laid out for, on a page that also has to hold their marks.
func footRoom(page frame.Room) frame.Room {
	return frame.Room{Width: page.Width, Full: page.Full * bestNoteShare}
}

func (s *scan) carryNotes() {
	for area, notes := range s.from.notes {
		for _, n := range notes {
			whole, rest := n.block.Next(Region{Room: s.roomIn(noteArea(area)), Height: s.Height})
			if n.whole = whole; rest != nil {
				n.whole = nil
			}
			n.begun = true
			s.notes[area] = append(s.notes[area], n)
		}
	}
}

func (s *scan) callNotes(events []frame.Event) { s.notes = s.withNotes(s.notes, events) }

func (s *scan) withNotes(notes [noteAreas][]note, events []frame.Event) [noteAreas][]note {
	if s.page == nil {
		return notes
	}
	for _, e := range events {
		if n := s.takesNote(e); n != nil {
			area := s.areaOf(n)
			notes[area] = append(notes[area], note{Note: n, block: n.Flow, whole: n.Flow.Whole(s.roomIn(area))})
		}
	}
	return notes
}

// trial returns the notes that the page would have with some more events.
func (s *scan) trial(events []frame.Event) [noteAreas][]note {
	return s.withNotes([noteAreas][]note{slices.Clip(s.notes[footArea]), slices.Clip(s.notes[marginArea])}, events)
}

// wholeNotesHeight is what the footnotes so far, and those among events, need to be printed in full.
func (s *scan) wholeNotesHeight(events []frame.Event) Pt {
	return s.wholeHeight(footArea, s.trial(events)[footArea])
}

func (s *scan) overhead(area noteArea) Pt {
	if area != footArea || s.holder == noteHolds {
		return 0
	}
	if !s.separator.IsSet {
		s.separator = content.Set(s.page.separatorHeight(s.Room))
	}
	return s.separator.Value
}

func (s *scan) wholeHeight(area noteArea, notes []note) Pt {
	if len(notes) == 0 {
		return 0
	}
	height := s.overhead(area) - s.page.NoteGap
	for _, n := range notes {
		if n.whole == nil {
			return frame.Unlimited
		}
		height += n.whole.Height + s.page.NoteGap
	}
	return height
}

// notesFit reports whether a frame fits a height together with its notes and the earlier ones,
// either whole or at least begun.
func (s *scan) notesFit(f *frame.Frame, height Pt, whole bool) bool {
	if f.Height > height+frame.Slack {
		return false
	}
	for area, notes := range s.trial(f.Events) {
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

// fragment asks a block for as much as leaves room for the notes that it calls.
func (s *scan) fragment(block Block, r Region) (*frame.Frame, Block) {
	fragment, rest := block.Next(r)
	if c, ok := block.(*columns); ok && len(s.notes[footArea]) == 0 && s.leavesNotesToColumns(fragment, rest, r) {
		keeping := c.withNotes(s.page)
		if kept, more := keeping.Next(r); !hasLateNote(kept) {
			block, fragment, rest = keeping, kept, more
		}
	}
	if s.page == nil || fragment == nil || s.notesFit(fragment, r.Height, true) {
		return fragment, rest
	}
	search := func(force, wholeNotes bool) (best *frame.Frame, bestRest Block) {
		if (force || !r.Force) && s.notesFit(fragment, r.Height, wholeNotes) {
			return fragment, rest
		}
		const closeEnough = 1
		trial := r
		trial.Force = force
		for low, high := Pt(0), r.Height; high-low > closeEnough; {
			trial.Height = (low + high) / 2
			switch f, more := block.Next(trial); {
			case f == nil || f.Height > trial.Height+frame.Slack:
				low = trial.Height
			case s.notesFit(f, r.Height, wholeNotes):
				best, bestRest, low = f, more, trial.Height
			default:
				high = min(f.Height, trial.Height)
			}
		}
		return best, bestRest
	}
	best, bestRest := search(false, true)
	// A note is split only to save a noticeable gap.
	if best == nil || r.Height-best.Height-s.wholeNotesHeight(best.Events) > s.Height/8 {
		if longer, more := search(false, false); longer != nil {
			best, bestRest = longer, more
		}
	}
	if best == nil && r.Force {
		best, bestRest = search(true, false)
	}
	if best == nil && r.Force {
		if r.Sparing {
			return fragment, rest
		}
		r.Sparing = true
		return s.fragment(block, r)
	}
	return best, bestRest
}

// share is the part of some notes that goes on one page.
type share struct {
	// frames has one for each note that is printed, in order.
	frames  []*frame.Frame
	carried []note
	height  Pt
	cost    float64
}

// shareOut decides how much of each note in an area goes on the page. The frames are listed only on request.
func (e *ending) shareOut(area noteArea, list bool) (share, bool) {
	notes, room := e.notes[area][:e.noteCount[area]], e.Height
	if len(notes) == 0 {
		return share{}, true
	}
	if area == footArea {
		room -= e.floatsHeight + e.textHeight
	}
	if sh := (share{height: e.wholeHeight(area, notes)}); sh.height <= room+frame.Slack {
		for i := 0; list && i < len(notes); i++ {
			sh.frames = append(sh.frames, notes[i].whole)
		}
		return sh, true
	}
	const fewestLinesToSplit = 4
	if last := notes[len(notes)-1].whole; !list && e.acceptable && last != nil && last.Lines < fewestLinesToSplit {
		return share{}, false
	}
	sh, ok := e.split(area, notes, room)
	if !ok && e.desperate {
		return e.cram(area, notes, room), true
	}
	return sh, ok
}

const (
	splitNoteCost = 900
	// bestNoteShare is how much of a page a long note should take before it continues on the next.
	bestNoteShare = 0.6
)

// split fits notes that are too long for the room, so that each at least begins.
func (s *scan) split(area noteArea, notes []note, room Pt) (sh share, ok bool) {
	r := Region{Room: s.roomIn(area)}
	// reserved[i] is what the notes after i need in order to begin.
	reserved := make([]Pt, len(notes))
	for i := len(notes) - 1; i > 0; i-- {
		if reserved[i-1] = reserved[i] + s.page.NoteGap + leastHeight(notes[i].block, r.Room); reserved[i-1] > room {
			return sh, false
		}
	}
	sh.height = s.overhead(area) - s.page.NoteGap
	for i, n := range notes {
		sh.height += s.page.NoteGap
		r.Height, r.Force = room-sh.height-reserved[i], false
		part, rest := n.block.Next(r)
		if part == nil {
			r.Force = true
			part, rest = n.block.Next(r)
			sh.cost += avoidCost
		}
		if part.Height > r.Height+frame.Slack {
			return sh, false
		}
		sh.frames, sh.height = append(sh.frames, part), sh.height+part.Height
		if rest != nil {
			sh.carried = append(sh.carried, note{Note: n.Note, block: rest})
			if i < len(notes)-1 {
				sh.cost += avoidCost
			}
		}
	}
	excess := float64(sh.height/s.Height) - bestNoteShare
	sh.cost += splitNoteCost * (1 + excess*excess)
	return sh, true
}

// leastHeight is that of a block's first fragment with anything in it.
func leastHeight(block Block, room frame.Room) Pt {
	var height Pt
	for r := (Region{Room: room, Force: true}); block != nil && height == 0; {
		var first *frame.Frame
		first, block = block.Next(r)
		height = first.Height
	}
	return height
}

// cram prints notes in order for as long as they fit. On a page with nothing else, the first is
// printed even if it does not.
func (e *ending) cram(area noteArea, notes []note, room Pt) (sh share) {
	used := e.overhead(area)
	for i, n := range notes {
		r := Region{Room: e.roomIn(area), Height: room - used, Force: true}
		part, rest := n.block.Next(r)
		if alone := i == 0 && e.sliceCount+e.floatCount == 0; part.Height > r.Height+frame.Slack && !alone {
			sh.carried = append(sh.carried, notes[i:]...)
			break
		}
		sh.frames, sh.height = append(sh.frames, part), used+part.Height
		used = sh.height + e.page.NoteGap
		if rest != nil {
			sh.carried = append(append(sh.carried, note{Note: n.Note, block: rest}), notes[i+1:]...)
			break
		}
	}
	return sh
}

// fitsWhole reports whether a frame can go on a page in one piece, and leave its notes room to begin.
func fitsWhole(f *frame.Frame, room frame.Room) bool {
	const linesOfSeparator = 2
	left := room.Full - f.Height
	notes := 0
	for _, e := range f.Events {
		if _, ok := e.Insert.(*Note); ok {
			notes++
		}
	}
	return left >= -frame.Slack && (notes == 0 || left >= Pt(2*notes+linesOfSeparator)*usualLeading)
}
