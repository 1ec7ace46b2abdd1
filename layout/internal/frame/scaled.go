package frame

import "github.com/kitty-typeset/kitty/layout/display"

// Scaled paints a frame at a share of its size, with its top left corner in place.
type Scaled struct {
	Inner *Frame
	Scale float64
}

// Draw paints it.
func (s Scaled) Draw(list *display.List, x, y Pt) {
	if s.Scale == 1 {
		s.Inner.Draw(list, x, y)
		return
	}
	transform := display.Scale(s.Scale, s.Scale).Then(display.Translate(x, y))
	list.AddGroup(display.Group{Transform: transform}, func() { s.Inner.Paint(list) })
}
