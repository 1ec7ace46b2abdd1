package formfield

import (
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// setButton makes a square, unless the box has a height of its own.
func (s *setting) setButton() {
	if s.area.Around.Least > 0 {
		s.takeHeight(s.area.Around.Least)
	} else {
		s.takeHeight(s.area.Width)
	}
	// It stands a little below the baseline, so that its middle is level with that of the capitals beside it.
	const dropShare = 0.12
	s.whole.Baseline = s.whole.Height * (1 - dropShare)

	side := min(s.widget.Width, s.widget.Height)
	square := display.Rect{X: (s.widget.Width - side) / 2, Y: (s.widget.Height - side) / 2, Width: side, Height: side}
	if s.Node.Kind == display.RadioButton {
		s.widget.Tick = dot(square, s.Style.Color)
	} else {
		s.widget.Tick = tick(square, s.Style.Color)
	}
}

func dot(square display.Rect, color display.Color) *display.Shape {
	shape := &display.Shape{Fill: display.Solid(color)}
	shape.Path.RoundedRect(display.Rect{X: 0.22, Y: 0.22, Width: 0.56, Height: 0.56}, 0.28, 0.28)
	shape.Path = shape.Path.Transformed(square.Matrix())
	return shape
}

func tick(square display.Rect, color display.Color) *display.Shape {
	pen := display.Pen{Width: 0.14 * square.Width, Cap: display.RoundCap, Join: display.RoundJoin, MiterLimit: 1}
	shape := &display.Shape{Stroke: display.Solid(color), Pen: pen}
	shape.Path.MoveTo(display.Point{X: 0.2, Y: 0.54})
	shape.Path.LineTo(display.Point{X: 0.42, Y: 0.75})
	shape.Path.LineTo(display.Point{X: 0.8, Y: 0.26})
	shape.Path = shape.Path.Transformed(square.Matrix())
	return shape
}

// shownWidget paints a widget's group, whose top left corner is at some distance from the origin of its value.
type shownWidget struct {
	widget *display.Widget
	corner display.Point
	value  *frame.Frame
}

func (w shownWidget) Draw(list *display.List, x, y Pt) {
	group := display.Group{Transform: display.Translate(x+w.corner.X, y+w.corner.Y), Widget: w.widget}
	group.Clip.Rect(display.Rect{Width: w.widget.Width, Height: w.widget.Height})
	list.AddGroup(group, func() {
		w.value.Draw(list, -w.corner.X, -w.corner.Y)
		if w.widget.IsChecked {
			list.AddShape(w.widget.Tick)
		}
	})
}
