package pagebreak

import (
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// blockGuide is the part of a box that falls in one fragment.
type blockGuide struct{ display.Rect }

func (g *blockGuide) Draw(list *display.List, x, y Pt) {
	list.AddGuide(display.BlockGuide, display.Rect{X: x + g.X, Y: y + g.Y, Width: g.Width, Height: g.Height})
}

// addGuides outlines every box that the items lie in, of which a frame otherwise keeps no trace.
func (c *candidate) addGuides(f *frame.Frame, tops []Pt) {
	guides := map[*Box]*blockGuide{}
	for i, item := range c.items() {
		bottom := tops[i] + item.Height
		if fragment := c.taken[i].fragment; fragment != nil {
			bottom += fragment.Height
		}
		for box := item.Box; box.Style != nil && bottom > tops[i]; box = box.Parent {
			if guides[box] == nil {
				guides[box] = &blockGuide{display.Rect{X: box.X, Y: tops[i], Width: box.Width}}
				f.Add(0, 0, guides[box])
			}
			guides[box].Height = max(guides[box].Height, bottom-guides[box].Y)
		}
	}
}
