package svg

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
)

// ParsePath reads path data. With an error it returns the steps before the fault, which SVG says to draw.
func ParsePath(data string) (display.Path, error) {
	p := pathReader{scanner: scanner{text: data}}
	const usualPoint = 10 // In characters.
	p.path.Points = slices.Grow(p.path.Points, len(data)/usualPoint)
	var command byte
	for p.more() {
		switch {
		case p.takeAny("MmLlHhVvCcSsQqTtAaZz"):
			command = data[p.at-1]
		case command&^lowerCase == 'M':
			command -= 'M' - 'L'
		case command&^lowerCase == 'Z':
			command = 0
		}
		if command == 0 || p.last == 0 && command&^lowerCase != 'M' {
			p.failed = true
			break
		}
		before := p.path
		p.step(command)
		if p.failed {
			p.path = before
		}
	}
	return p.path, p.err()
}

const lowerCase = 'a' - 'A'

type pathReader struct {
	scanner
	path display.Path
	// control is the last control point, which a smooth curve mirrors.
	pen, start, control display.Point
	last                byte
}

func (p *pathReader) step(command byte) {
	var origin display.Point
	if command&lowerCase != 0 {
		origin = p.pen
	}
	command &^= lowerCase
	if p.last == 'Z' && command != 'M' && command != 'Z' {
		p.path.MoveTo(p.start)
	}
	to := p.pen
	switch command {
	case 'M':
		to = p.point(origin)
		p.start = to
		p.path.MoveTo(to)
	case 'L':
		to = p.point(origin)
		p.path.LineTo(to)
	case 'H':
		to.X = origin.X + display.Pt(p.number())
		p.path.LineTo(to)
	case 'V':
		to.Y = origin.Y + display.Pt(p.number())
		p.path.LineTo(to)
	case 'C', 'S':
		first := p.firstControl(origin, command == 'S', p.last == 'C' || p.last == 'S')
		p.control = p.point(origin)
		to = p.point(origin)
		p.path.CurveTo(first, p.control, to)
	case 'Q', 'T':
		p.control = p.firstControl(origin, command == 'T', p.last == 'Q' || p.last == 'T')
		to = p.point(origin)
		p.path.CurveTo(between(p.pen, p.control, 2.0/3), between(to, p.control, 2.0/3), to)
	case 'A':
		ellipse := p.ellipse()
		large := p.flag()
		clockwise := p.flag()
		to = p.point(origin)
		p.arc(ellipse, large, clockwise, to)
	case 'Z':
		to = p.start
		p.path.Close()
	}
	p.pen, p.last = to, command
}

// firstControl reads a curve's first control point. A smooth curve has none written, and mirrors the last one of
// the curve before if that is of its own kind.
func (p *pathReader) firstControl(origin display.Point, smooth, followsItsKind bool) display.Point {
	switch {
	case !smooth:
		return p.point(origin)
	case followsItsKind:
		return between(p.control, p.pen, 2)
	}
	return p.pen
}

func between(a, b display.Point, share display.Pt) display.Point {
	return display.Point{X: a.X + (b.X-a.X)*share, Y: a.Y + (b.Y-a.Y)*share}
}

func angle(from, to display.Point) float64 {
	return math.Atan2(float64(to.Y-from.Y), float64(to.X-from.X))
}

// ellipse reads the radii and the turn of an arc, and returns what makes its ellipse of the unit circle.
// Programs that draw a straight line as an arc give it a radius as large as their numbers allow.
func (p *pathReader) ellipse() display.Matrix {
	rx := math.Abs(p.numberUpTo(math.MaxFloat64))
	ry := math.Abs(p.numberUpTo(math.MaxFloat64))
	degrees := p.number()
	reduction := max(rx/farthest, ry/farthest, 1)
	return display.Scale(rx/reduction, ry/reduction).Then(display.Rotate(degrees))
}

// arc finds the centre in the coordinates where the ellipse is the unit circle.
func (p *pathReader) arc(ellipse display.Matrix, large, clockwise bool, to display.Point) {
	toCircle, ok := ellipse.Inverse()
	a, b := toCircle.Apply(p.pen), toCircle.Apply(to)
	halfChord := math.Hypot(float64(b.X-a.X), float64(b.Y-a.Y)) / 2
	// So short a part of its ellipse strays from a line by less than a millionth of its length.
	isStraight := !large && halfChord < 1e-6
	if !ok || isStraight || !(halfChord > 1e-12 && halfChord < farthest) {
		p.path.LineTo(to)
		return
	}
	radius := max(1, halfChord) // An ellipse that is too small grows.
	aside := display.Pt(math.Sqrt(radius*radius-halfChord*halfChord) / (2 * halfChord))
	if large == clockwise {
		aside = -aside
	}
	centre := between(a, b, 0.5)
	centre.X, centre.Y = centre.X-aside*(b.Y-a.Y), centre.Y+aside*(b.X-a.X)
	start := angle(centre, a)
	sweep := math.Mod(angle(centre, b)-start+4*math.Pi, 2*math.Pi)
	if !clockwise {
		sweep -= 2 * math.Pi
	}
	placed := display.Scale(radius, radius).Then(display.Translate(centre.X, centre.Y)).Then(ellipse)
	p.path.Arc(placed, start, sweep)
}
