package galley

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
)

// wrapper stacks a paragraph beside floating boxes, which may stand in the paragraph itself. Where a line goes depends
// on how tall it and those before it prove to be, so the rest of the paragraph is broken again whenever a guess fails.
type wrapper struct {
	*stacker
	*Paragraph
	measure      inline.Measure
	hasOwnFloats bool
	// latest is the last setting of a paragraph that has its own floats.
	latest *inline.Setting
	// start is that of the next line, and height is the most that the line has proved to need, or 0.
	start  inline.Position
	height Pt
	// lineCount counts the lines that are stacked, and unplaced is the first insert that may be a float with no place.
	lineCount, unplaced int
}

func (p *Paragraph) holdsFloats() bool {
	return slices.ContainsFunc(p.Inserts, func(insert frame.Insert) bool {
		_, isFloat := insert.(*FloatBox)
		return isFloat
	})
}

// stackBesideFloats adds the paragraph's lines from a position on.
func (p *Paragraph) stackBesideFloats(s *stacker, m inline.Measure, from inline.Position) {
	w := &wrapper{stacker: s, Paragraph: p, measure: m, start: from, hasOwnFloats: p.holdsFloats()}
	first := len(s.Items)
	for !w.stackRest() {
		s.Job.Check()
	}
	if w.hasOwnFloats {
		// A float may have been placed beside an earlier line than the one that its mark ends up on.
		s.displaced = append(s.displaced, itemRange{first, len(s.Items) - 1})
	}
}

// stackRest breaks the rest of the paragraph, and adds its lines. It reports false at one that must be broken again.
func (w *wrapper) stackRest() bool {
	slots := w.guessSlots()
	setting, usable := w.breakRest(slots)
	marks := setting.MarksBefore(w.start)
	w.unplaced = max(w.unplaced, marks)
	for i := range setting.Lines {
		line := &setting.Lines[i]
		w.start = line.Start
		if i == usable {
			return false
		}
		top, height := w.next(), line.Above+line.Below
		free := w.bandAt(top, max(height, w.height))
		if w.slotOf(free) != slots[min(i, len(slots)-1)] && (i > 0 || height > w.height) {
			w.height = height
			return false
		}
		if free.isNarrowed && line.Overflows() {
			w.moveTo(free.widensAt)
			w.height = 0
			return false
		}
		if w.floatBeside(line, free) {
			return false
		}
		w.addLine(w.stacker, setting, i, w.lineCount, int32(marks))
		w.lineCount++
		w.height = 0
		marks = int(line.Marks)
		// The floats that had no room beside the line go under it.
		for f := w.nextFloat(line); f != nil; f = w.nextFloat(line) {
			w.placeFloat(f, w.y)
			w.unplaced++
		}
	}
	return true
}

// breakRest also returns how many of the lines may be stacked before the rest must be broken again.
func (w *wrapper) breakRest(slots []inline.Slot) (setting *inline.Setting, usable int) {
	if w.hasOwnFloats {
		w.latest, usable = w.Text.BreakStart(w.measure, slots, w.start, w.latest)
		return w.latest, usable
	}
	setting = w.Text.BreakInto(w.measure, slots, w.start)
	return setting, len(setting.Lines)
}

// nextFloat returns the first float of a line that has no place yet, or nil.
func (w *wrapper) nextFloat(line *inline.Line) *FloatBox {
	for ; w.unplaced < int(line.Marks); w.unplaced++ {
		if f, ok := w.Inserts[w.unplaced].(*FloatBox); ok {
			return f
		}
	}
	return nil
}

// floatBeside places the next float of a line at the line's top, if it fits beside the text that comes before it.
func (w *wrapper) floatBeside(line *inline.Line, free band) bool {
	f := w.nextFloat(line)
	if f == nil || line.EndsBefore(w.unplaced) {
		return false
	}
	box := f.Flow.shrunk(w.innerRoom())
	width, _ := box.outerSize()
	if !line.StartsAt(w.unplaced) && line.WidthBefore(w.unplaced)+width > free.width()+frame.Slack {
		return false
	}
	w.placeFloat(f, w.next())
	w.unplaced++
	return true
}

// guessSlots returns the places of the next lines, if they are as tall as their leading.
func (w *wrapper) guessSlots() []inline.Slot {
	// Further lines are guessed when their turn comes.
	const mostGuesses = 256
	leading := w.Text.Style.Leading()
	top := w.next()
	slots := []inline.Slot{w.slotOf(w.bandAt(top, max(leading, w.height)))}
	if w.height > 0 {
		slots[0] = w.slotOf(w.bandAt(top, w.height))
		top += w.height - leading
	}
	for len(slots) < mostGuesses && (w.floats.reachBelow(top) || len(w.exclusions) > 0) {
		top += max(leading, 1)
		slots = append(slots, w.slotOf(w.bandAt(top, leading)))
	}
	return slots
}

func (w *wrapper) slotOf(free band) inline.Slot {
	return inline.Slot{X: free.left - w.box.Left, Width: max(free.width(), 0)}
}

// bandAt returns what is free of the present box for something of a height.
func (s *stacker) bandAt(top, height Pt) band {
	var free band
	free.left, free.right = s.freeOfExclusions(top)
	return free.narrowed(s.floats.all, top, top+height)
}
