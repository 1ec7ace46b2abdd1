package galley

import (
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// squeezed is the flow of a float. If that is taller than a page, its pictures shrink so that it need not be split,
// and so stay with all of their caption. A picture is never taller than its room, so it is given a lower room.
type squeezed struct {
	*Flow
	// rooms has the room that the flow is set in, for each in which it was too tall.
	rooms map[frame.Room]frame.Room
	// margins is the last result of Margins, or nil.
	margins *marginsInRoom
}

type marginsInRoom struct {
	room         frame.Room
	above, below Pt
}

// Squeezed returns a flow whose pictures shrink if it then fits on a page.
func Squeezed(f *Flow) pagebreak.Flow { return &squeezed{Flow: f} }

func (s *squeezed) Whole(room frame.Room) *frame.Frame { return s.Flow.Whole(s.roomFor(room)) }

func (s *squeezed) Next(r flow.Region) (*frame.Frame, flow.Block) {
	r.Room = s.roomFor(r.Room)
	return s.Flow.Next(r)
}

// Margins keeps no galley, as a Flow's would. Few floats are split, and a document may have thousands.
func (s *squeezed) Margins(room frame.Room) (above, below Pt) {
	if s.margins == nil || s.margins.room != room {
		g := s.newGalley(room, 0, startOfParagraph)
		s.margins = &marginsInRoom{room, g.marginAbove, g.marginBelow}
	}
	return s.margins.above, s.margins.below
}

func (s *squeezed) roomFor(room frame.Room) frame.Room {
	if known, ok := s.rooms[room]; ok {
		return known
	}
	fits := func(lower frame.Room) bool { return pagebreak.FitsWhole(s.Flow.Whole(lower), room) }
	if fits(room) {
		return room
	}
	const leastShare, steps = 0.5, 5
	best := room
	trial := room
	trial.Full = room.Full * leastShare
	if fits(trial) {
		best = trial
		tooHigh := room.Full
		for range steps {
			trial.Full = (best.Full + tooHigh) / 2
			if fits(trial) {
				best = trial
			} else {
				tooHigh = trial.Full
			}
		}
	}
	if s.rooms == nil {
		s.rooms = map[frame.Room]frame.Room{}
	}
	s.rooms[room] = best
	return best
}
