package flow

import "github.com/kitty-typeset/kitty/layout/internal/frame"

// Liner is content that makes its own lines, as a displayed formula and a line of code do.
type Liner interface {
	// Lines returns at least one frame.
	Lines(frame.Room) []*frame.Frame
	Widths() frame.Widths
}

// Slab is lines that stay on one page if they can.
type Slab struct {
	Content Liner
	// Clings keeps it with what comes before, as if it were a widow.
	Clings bool
}

func (s *Slab) widths() frame.Widths { return s.Content.Widths() }

func (s *Slab) stack(k *stacker) {
	room, x := k.inner(), k.at.left
	if left, right := k.freeAt(k.y + k.gap()); right-left < room.Width {
		if s.widths().Max <= right-left {
			room.Width, x = right-left, left
		} else {
			k.clear()
		}
	}
	for i, line := range s.Content.Lines(room) {
		next := stripOf(line, x)
		if i > 0 {
			// Another measure would give other lines, so layout cannot restart here.
			k.resume = -1
		}
		if i > 0 || s.Clings {
			next.cost = widowCost
		}
		k.addContent(next)
	}
}
