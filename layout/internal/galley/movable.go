package galley

import (
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// MovableFloat is a float that stays where it is written, unless that would leave a hole at the foot of a page.
type MovableFloat struct {
	Float *pagebreak.Float
	// IsHeld is true where no float leaves its place, as in a cell or a note.
	IsHeld bool
}

func (m MovableFloat) widths() frame.Widths { return m.Float.Flow.Widths() }

func (m MovableFloat) stack(s *stacker) {
	s.clear()
	room := s.innerRoom()
	whole := m.Float.Flow.Whole(room)
	above, below := m.Float.Flow.Margins(room)
	if !m.IsHeld && s.isInRunningText() && pagebreak.FitsWhole(whole, room) {
		item := itemOf(whole, s.box.Left)
		item.Draw = &pagebreak.Movable{
			Frame: whole, Float: m.Float, MarginAbove: above, MarginBelow: below, FirstEvent: len(s.events),
		}
		s.add(item)
		return
	}
	s.addMargin(above)
	inPlace := Nested{Content: m.Float.Flow, Pos: m.Float.Node.Pos}
	inPlace.stack(s)
	s.addMargin(below)
}

// isInRunningText reports whether the next item could leave its place without leaving a box that shows, or whose
// height matters.
func (s *stacker) isInRunningText() bool {
	box := s.box
	isPlain := box.Painted == nil && !box.KeepTogether && !box.isMeasured
	hasFloats := len(s.floats.all)+len(s.unstarted)+len(s.unfinished) > 0
	return isPlain && !hasFloats && len(s.markers) == 0 && box.Measure() >= s.Room.Width-frame.Slack
}
