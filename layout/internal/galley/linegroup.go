package galley

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// LineMaker is content that makes its own lines, as a displayed formula does.
type LineMaker interface {
	// Lines returns at least one frame.
	Lines(frame.Room) []*frame.Frame
	Widths() frame.Widths
}

// LineGroup is lines that stay on one page, and with what comes before, unless that leaves the page much too short.
type LineGroup struct {
	Content LineMaker
	Tag     display.Tag
	// IsNumbered is true if its lines get numbers in the margin.
	IsNumbered bool

	assignment
	// lines is nil, or those that have been prepared for a room.
	lines []*frame.Frame
	room  frame.Room
}

// A break before a group is as bad as a page that is five lines short, and one within it as nine.
const (
	beforeGroupPenalty = 5 * 5 * pagebreak.ShortPageCost
	withinGroupPenalty = 9 * 9 * pagebreak.ShortPageCost
)

func (g *LineGroup) widths() frame.Widths {
	g.await()
	return g.Content.Widths()
}

func (g *LineGroup) prepare(room, _ frame.Room) (pages Pt) {
	g.lines = g.Content.Lines(room)
	g.room = room
	return 0
}

func (g *LineGroup) stack(s *stacker) {
	g.await()
	room, x := s.innerRoom(), s.box.Left
	// It goes beside a float only if it needs no more lines there.
	if left, right := s.freeAt(s.y + s.gap()); right-left < room.Width {
		if g.widths().Max <= right-left {
			room.Width = right - left
			x = left
		} else {
			s.clear()
		}
	}
	lines := g.lines
	if lines == nil || g.room != room {
		lines = g.Content.Lines(room)
	}
	for i, line := range lines {
		item := itemOf(line.Sealed(g.Tag), x)
		if g.IsNumbered {
			numbered := frame.Event{Y: line.Baseline, Insert: pagebreak.NumberedLine{}}
			item.Events = append(slices.Clip(item.Events), numbered)
		}
		item.Penalty = beforeGroupPenalty
		if i > 0 {
			item.Penalty = withinGroupPenalty
			// Another measure would give other lines, so layout cannot restart here.
			s.restart = noRestart
		}
		s.addContent(item)
	}
}
