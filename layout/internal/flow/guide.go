package flow

import (
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// blockGuide is the part of a box that falls in one fragment.
type blockGuide struct{ display.Rect }

func (g *blockGuide) Draw(list *display.List, x, y Pt) {
	list.AddGuide(display.BlockGuide, display.Rect{X: x + g.X, Y: y + g.Y, Width: g.Width, Height: g.Height})
}

// addGuides outlines every box that the strips lie in, of which a frame otherwise keeps no trace.
func (e *ending) addGuides(f *frame.Frame, tops []Pt) {
	guides := map[*placement]*blockGuide{}
	for i, s := range e.strips() {
		bottom := tops[i] + s.height
		if fragment := e.slices[i].fragment; fragment != nil {
			bottom += fragment.Height
		}
		for p := s.box; p.scope != nil && bottom > tops[i]; p = p.parent {
			if guides[p] == nil {
				guides[p] = &blockGuide{display.Rect{X: p.x, Y: tops[i], Width: p.width}}
				f.Add(0, 0, guides[p])
			}
			guides[p].Height = max(guides[p].Height, bottom-guides[p].Y)
		}
	}
}
