package flow

import (
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Liner is content that makes its own lines, as a displayed formula does.
type Liner interface {
	// Lines returns at least one frame.
	Lines(frame.Room) []*frame.Frame
	Widths() frame.Widths
}

// Slab is lines that stay on one page, and with what comes before, unless that leaves the page much too short.
type Slab struct {
	Content Liner
	Tag     display.Tag
}

// A break before a slab is as bad as a page that is five lines short, and one within it as nine.
const (
	beforeSlabCost = 5 * 5 * shortPageCost
	withinSlabCost = 9 * 9 * shortPageCost
)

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
		next := stripOf(line.Sealed(s.Tag), x)
		if next.cost = beforeSlabCost; i > 0 {
			// Another measure would give other lines, so layout cannot restart here.
			k.resume, next.cost = -1, withinSlabCost
		}
		k.addContent(next)
	}
}
