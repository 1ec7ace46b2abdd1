package decor

import (
	"math"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

func (s side) isBroken() bool { return s.style == content.DashedLine || s.style == content.DottedLine }

// thickLine is the least width at which dots are round and dashes are stubby, as they are in browsers.
const thickLine = 3 * pixel

func (s side) hasRoundDots() bool { return s.style == content.DottedLine && s.width >= thickLine }

// brokenSide paints a side of dashes or dots. They are spaced so that one lies in each corner, where it joins that of
// the next side.
func (p *painter) brokenSide(b *band, index int, isUniform bool) {
	s := b.sides[index]
	line := b.centreLine(index)
	pen := s.pen(lengthOf(line), !b.outside.isSquare())
	shape := &display.Shape{Path: line, Stroke: display.Solid(s.color), Pen: pen}
	if p.list.SnapsBoxes && b.outside.isSquare() && !s.hasRoundDots() {
		shape = asRectangles(shape)
	}
	isAlone := b.sides[previous(index)].width <= 0 && b.sides[next(index)].width <= 0
	switch {
	case b.outside.isSquare() && (isAlone || isUniform && s.color.Opacity() == 1):
		p.list.AddShape(shape)
	case b.outside.isSquare():
		clipped(p.list, b.sector(index), func() { p.list.AddShape(shape) })
	default:
		// The band narrows toward a thinner side, which a stroke cannot.
		clipped(p.list, ring(b.outside, b.curve(1)), func() {
			if isUniform && s.color.Opacity() == 1 {
				p.list.AddShape(shape)
				return
			}
			clipped(p.list, b.sector(index), func() { p.list.AddShape(shape) })
		})
	}
}

// asRectangles returns the dashes of a level or upright line as an area to fill. That is how browsers print them, and
// viewers show a thin stroke fainter than the same area. Very many dashes stay a stroke, which takes fewer bytes.
func asRectangles(stroke *display.Shape) *display.Shape {
	const mostRectangles = 500
	var ends []display.Point
	for _, point := range stroke.Path.Flattened() {
		ends = append(ends, point)
	}
	pen, from, to := stroke.Pen, ends[0], ends[len(ends)-1]
	length := distance(from, to)
	if len(pen.Dash) != 2 || length > mostRectangles*(pen.Dash[0]+pen.Dash[1]) {
		return stroke
	}
	area := &display.Shape{Fill: stroke.Stroke}
	for start := Pt(0); start < length; start += pen.Dash[0] + pen.Dash[1] {
		dash := min(pen.Dash[0], length-start)
		r := display.Rect{X: min(from.X, to.X) + start, Y: from.Y - pen.Width/2, Width: dash, Height: pen.Width}
		if from.X == to.X {
			r = display.Rect{X: from.X - pen.Width/2, Y: min(from.Y, to.Y) + start, Width: pen.Width, Height: dash}
		}
		area.Path.Rect(r)
	}
	return area
}

// centreLine returns the path along the middle of a side, from corner to corner.
func (b *band) centreLine(index int) (line display.Path) {
	s, end := b.sides[index], next(index)
	if !b.outside.isSquare() {
		middle := b.curve(0.5)
		middle.addCorner(&line, index, 0.5, 1)
		middle.addCorner(&line, end, 0, 0.5)
		return line
	}
	// A dash starts at the very edge, but a round dot is centred on the end of its line.
	in := display.Point{Y: s.width / 2}
	if s.hasRoundDots() {
		in.X = s.width / 2
	}
	if index == left || index == right {
		in.X, in.Y = in.Y, in.X
	}
	line.MoveTo(b.outside.within(index, in))
	line.LineTo(b.outside.within(end, in))
	return line
}

// pen returns the stroke for a line of some length. If it shares its ends with other lines, it starts and ends in
// the middle of a dash.
func (s side) pen(length Pt, sharesEnds bool) display.Pen {
	const (
		// Viewers disagree about a dash of no length, and about one that starts just where its line ends.
		speck = 0.01
		// mostDashes keeps a very thin or long line from taking a viewer forever. It is drawn solid instead.
		mostDashes = 20000
	)
	pen := display.Pen{Width: s.width, MiterLimit: 2}
	dash, gap := s.width, s.width
	switch {
	case s.hasRoundDots():
		pen.Cap = display.RoundCap
		dash, gap = speck, 2*s.width
	case s.style == content.DashedLine && s.width >= thickLine:
		dash = 2 * s.width
	case s.style == content.DashedLine:
		dash, gap = 3*s.width, 2*s.width
	}
	if sharesEnds {
		pen.DashOffset = dash / 2
	} else {
		length -= dash
	}
	count := max(Pt(math.Round(float64(length/(dash+gap)))), 1)
	gap = length/count - dash
	if gap > speck && count <= mostDashes {
		pen.Dash = []Pt{dash, gap}
	}
	return pen
}

func lengthOf(path display.Path) (length Pt) {
	var at display.Point
	for verb, point := range path.Flattened() {
		if verb != display.Move {
			length += distance(at, point)
		}
		at = point
	}
	return length
}
