package display

import (
	"iter"
	"math"
)

// Verb is one step of a path.
type Verb uint8

const (
	// Move and Line take a point, Curve two control points and an end, and Close none.
	Move Verb = iota
	Line
	Curve
	Close
)

// Path is an outline that starts with a Move. Once it is in a shape it never changes, so lists can share it.
type Path struct {
	Verbs  []Verb
	Points []Point
}

func (p *Path) add(verb Verb, points ...Point) {
	p.Verbs = append(p.Verbs, verb)
	p.Points = append(p.Points, points...)
}

// MoveTo starts a new part.
func (p *Path) MoveTo(to Point) { p.add(Move, to) }

// LineTo adds a straight line, or starts an empty path.
func (p *Path) LineTo(to Point) {
	if len(p.Verbs) == 0 {
		p.MoveTo(to)
		return
	}
	p.add(Line, to)
}

// CurveTo adds a cubic Bézier curve.
func (p *Path) CurveTo(first, second, to Point) { p.add(Curve, first, second, to) }

// Close joins the current part to its start.
func (p *Path) Close() { p.add(Close) }

// Rect adds a rectangle as a part of its own.
func (p *Path) Rect(r Rect) {
	p.MoveTo(Point{r.X, r.Y})
	p.LineTo(Point{r.X + r.Width, r.Y})
	p.LineTo(Point{r.X + r.Width, r.Y + r.Height})
	p.LineTo(Point{r.X, r.Y + r.Height})
	p.Close()
}

// RoundedRect adds a rectangle whose corners are quarters of an ellipse. An ellipse is one with the largest radii.
func (p *Path) RoundedRect(r Rect, rx, ry Pt) {
	rx = min(rx, r.Width/2)
	ry = min(ry, r.Height/2)
	if rx <= 0 || ry <= 0 {
		p.Rect(r)
		return
	}
	left, right := r.X+rx, r.X+r.Width-rx
	top, bottom := r.Y+ry, r.Y+r.Height-ry
	at := Point{r.X + r.Width, bottom}
	p.MoveTo(at)
	for i, centre := range [...]Point{{right, bottom}, {left, bottom}, {left, top}, {right, top}} {
		ellipse := Rect{centre.X, centre.Y, rx, ry}.Matrix()
		angle := float64(i) * math.Pi / 2
		if start := ellipse.Apply(OnCircle(angle)); math.Hypot(float64(start.X-at.X), float64(start.Y-at.Y)) > 1e-9 {
			p.LineTo(start)
		}
		p.Arc(ellipse, angle, math.Pi/2)
		at = p.Points[len(p.Points)-1]
	}
	p.Close()
}

// OnCircle returns the point of the unit circle at an angle in radians.
func OnCircle(angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{Pt(cos), Pt(sin)}
}

// Arc continues the path along the unit circle as ellipse transforms it, for at most a whole turn. Angles are in
// radians.
func (p *Path) Arc(ellipse Matrix, start, sweep float64) {
	sweep = max(min(sweep, 2*math.Pi), -2*math.Pi)
	count := math.Ceil(math.Abs(sweep)/(math.Pi/2) - 1e-9)
	step := sweep / count
	// Each step, of a quarter turn at most, is a curve whose control points lie this far along the tangents.
	reach := Pt(4 * math.Tan(step/4) / 3)
	for i := 0.0; i < count; i++ {
		a, b := OnCircle(start+i*step), OnCircle(start+(i+1)*step)
		p.CurveTo(ellipse.Apply(Point{a.X - reach*a.Y, a.Y + reach*a.X}),
			ellipse.Apply(Point{b.X + reach*b.Y, b.Y - reach*b.X}), ellipse.Apply(b))
	}
}

// Append adds the parts of another path.
func (p *Path) Append(other Path) {
	p.Verbs = append(p.Verbs, other.Verbs...)
	p.Points = append(p.Points, other.Points...)
}

// Steps yields each verb with its points.
func (p Path) Steps() iter.Seq2[Verb, []Point] {
	return func(yield func(Verb, []Point) bool) {
		points := p.Points
		for _, verb := range p.Verbs {
			n := [...]int{Move: 1, Line: 1, Curve: 3, Close: 0}[verb]
			if !yield(verb, points[:n]) {
				return
			}
			points = points[n:]
		}
	}
}

// Transformed returns a copy with every point moved.
func (p Path) Transformed(m Matrix) Path {
	moved := Path{Verbs: p.Verbs[:len(p.Verbs):len(p.Verbs)], Points: make([]Point, len(p.Points))}
	for i, point := range p.Points {
		moved.Points[i] = m.Apply(point)
	}
	return moved
}

// Flattened yields the path as moves and straight lines. Curves are sampled, which is true to a thousandth of
// their size.
func (p Path) Flattened() iter.Seq2[Verb, Point] {
	const samples = 32
	return func(yield func(Verb, Point) bool) {
		var start, at Point
		for verb, points := range p.Steps() {
			for i := 1; verb == Curve && i < samples; i++ {
				t := Pt(i) / samples
				// These are the weights of the four points of a cubic Bézier curve.
				a := (1 - t) * (1 - t) * (1 - t)
				b := 3 * (1 - t) * (1 - t) * t
				c := 3 * (1 - t) * t * t
				d := t * t * t
				x := a*at.X + b*points[0].X + c*points[1].X + d*points[2].X
				y := a*at.Y + b*points[0].Y + c*points[1].Y + d*points[2].Y
				if !yield(Line, Point{x, y}) {
					return
				}
			}
			at = start
			if verb != Close {
				at = points[len(points)-1]
			}
			if verb == Move {
				start = at
			}
			// A curve ends, and a part closes, with a line.
			if !yield(min(verb, Line), at) {
				return
			}
		}
	}
}

// Bounds returns the rectangle that holds the outline.
func (p Path) Bounds() Rect {
	if len(p.Points) == 0 {
		return Rect{}
	}
	low, high := p.Points[0], p.Points[0]
	for _, q := range p.Flattened() {
		low = Point{min(low.X, q.X), min(low.Y, q.Y)}
		high = Point{max(high.X, q.X), max(high.Y, q.Y)}
	}
	return Rect{low.X, low.Y, high.X - low.X, high.Y - low.Y}
}
