package pagebreak

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Movable is the Draw of an item that stays in its place if it fits there. If it does not, it becomes a waiting float,
// and the text after it fills the hole. The item's Gap leaves its margins out, since they count only in its place.
type Movable struct {
	*frame.Frame
	Float                    *Float
	MarginAbove, MarginBelow Pt
	// FirstEvent says where the frame's events start among the item's. The others stay in the text.
	FirstEvent int
}

// mostWaitingFloats is the longest queue that a movable item joins, so that figures stay near their text.
const mostWaitingFloats = 3

// eventsLeftBehind returns those of the item's events that are not the frame's own.
func (m *Movable) eventsLeftBehind(item *Item) []frame.Event {
	return slices.Concat(item.Events[:m.FirstEvent], item.Events[m.FirstEvent+len(m.Events):])
}

// mustMove reports whether a movable item cannot stand at a depth.
func (s *scan) mustMove(item *Item, m *Movable, top Pt) bool {
	switch {
	case !s.isPageOrColumn() || s.IsUnlimited():
		return false
	case len(s.waiting) > 0:
		return true // Figures keep their order.
	case len(s.taken) == 0:
		// Margins vanish at the top. It moves from there only if the region is shorter than a page, or has floats.
		box := item.Box
		return m.Height > s.Height-s.placedHeight-box.PaddingAfterBreak-box.PaddingBeforeBreak+frame.Slack
	case item.Penalty >= KeepPenalty && s.hasAcceptable:
		return false // It takes what introduces it to the next page.
	}
	return !s.notesFit(m.Frame, s.Height-s.placedHeight-top-item.Box.PaddingBeforeBreak, true)
}

// move takes a movable item as one of no height, and leaves its float waiting.
// It reports false if the region had better end before the item.
func (s *scan) move(item *Item, m *Movable, gap Pt) bool {
	if len(s.waiting) >= mostWaitingFloats && s.hasAcceptable {
		return false
	}
	s.taken = append(s.taken, takenItem{top: s.y, hasMoved: true})
	s.leastGap = gap
	s.hasMoved = true
	s.waiting = append(s.waiting, waitingFloat{m.Float, m.Float.Flow})
	events := m.eventsLeftBehind(item)
	s.callNotes(events)
	s.callFloats(events, item.Box.PaddingBeforeBreak)
	return true
}
