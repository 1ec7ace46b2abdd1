package inline

import "github.com/kitty-typeset/kitty/layout/display"

// drawWrapMark uses a shape, since a character would be copied with the text.
func (l *Line) drawWrapMark(list *display.List, x, y Pt) {
	s, at := l.setting, l.Start
	em := s.Style.Size
	isWrapped := at.offset > 0 || at.token > 0 && s.tokens[at.token-1].kind != newlineToken
	if !isWrapped || s.measure.Hang < em || l.slot.X < em {
		return
	}
	point := func(left, up Pt) display.Point {
		return display.Point{X: x + l.slot.X - left*em, Y: y + l.Above - up*em}
	}
	arrow := &display.Shape{
		Stroke: display.Solid(display.Color{R: 128, G: 128, B: 128}),
		Pen:    display.Pen{Width: 0.06 * em, MiterLimit: 4},
	}
	arrow.Path.MoveTo(point(0.97, 0.68))
	arrow.Path.CurveTo(point(0.97, 0.3), point(0.95, 0.26), point(0.38, 0.26))
	arrow.Path.MoveTo(point(0.56, 0.45))
	arrow.Path.LineTo(point(0.36, 0.26))
	arrow.Path.LineTo(point(0.56, 0.07))
	list.AddShape(arrow)
}
