package pngout

import (
	"image"
	"math"

	"github.com/kitty-typeset/kitty/layout/display"
)

// tolerance is how far, in pixels, a straight line may stray from the curve that it stands for.
const tolerance = 0.02

// vector is a point or a direction. Complex numbers have the arithmetic: multiplying by 1i is a quarter turn.
type vector = complex128

func vectorOf(p display.Point) vector { return complex(float64(p.X), float64(p.Y)) }

func apply(m *display.Matrix, v vector) vector {
	return complex(m[0]*real(v)+m[2]*imag(v)+m[4], m[1]*real(v)+m[3]*imag(v)+m[5])
}

func scaled(v vector, by float64) vector { return complex(real(v)*by, imag(v)*by) }

func length(v vector) float64 { return math.Sqrt(real(v)*real(v) + imag(v)*imag(v)) }

func dot(a, b vector) float64 { return real(a)*real(b) + imag(a)*imag(b) }

func cross(a, b vector) float64 { return real(a)*imag(b) - imag(a)*real(b) }

// vertex is a point of a flattened path. It isSmooth if it lies within a curve.
type vertex struct {
	at       vector
	isSmooth bool
}

// flatten gives each part of a path as straight lines, fine enough for some magnification.
func flatten(path display.Path, magnification float64, part func(line []vertex, isClosed bool)) {
	var line []vertex
	for verb, points := range path.Steps() {
		switch verb {
		case display.Move:
			if len(line) > 1 {
				part(line, false)
			}
			line = append(line[:0], vertex{at: vectorOf(points[0])})
		case display.Line:
			line = append(line, vertex{at: vectorOf(points[0])})
		case display.Curve:
			line = appendCurve(line, vectorOf(points[0]), vectorOf(points[1]), vectorOf(points[2]), magnification)
		case display.Close:
			part(line, true)
			line = line[:1]
		}
	}
	if len(line) > 1 {
		part(line, false)
	}
}

// appendCurve takes the rest of a Bézier curve that starts where the line ends. Its steps are even, and are as many
// as its sharpest bend needs.
func appendCurve(line []vertex, b, c, d vector, magnification float64) []vertex {
	const mostSteps = 1000
	a := line[len(line)-1].at
	bend := max(length(a-2*b+c), length(b-2*c+d)) * magnification
	steps := min(math.Ceil(math.Sqrt(0.75*bend/tolerance)), mostSteps)
	for i := 1.0; i < steps; i++ {
		t, u := i/steps, 1-i/steps
		at := scaled(a, u*u*u) + scaled(b, 3*u*u*t) + scaled(c, 3*u*t*t) + scaled(d, t*t*t)
		line = append(line, vertex{at: at, isSmooth: true})
	}
	return append(line, vertex{at: d})
}

// polygon is closed outlines in pixels, as sides in no order.
type polygon struct {
	sides [][2]vector
	// evenOdd is as for a shape.
	evenOdd bool
}

func (p *polygon) reset(evenOdd bool) *polygon {
	p.sides = p.sides[:0]
	p.evenOdd = evenOdd
	return p
}

// addSide leaves out a level side, which no row of pixels crosses.
func (p *polygon) addSide(from, to vector) {
	if imag(from) != imag(to) {
		p.sides = append(p.sides, [2]vector{withinReach(from), withinReach(to)})
	}
}

// withinReach keeps what is absurdly far off, or not a number, within what arithmetic can bear.
func withinReach(v vector) vector {
	const farthest = 1e12
	limited := func(x float64) float64 {
		if x < farthest {
			return max(x, -farthest)
		}
		return farthest
	}
	return complex(limited(real(v)), limited(imag(v)))
}

func (p *polygon) addPath(path display.Path, m display.Matrix) *polygon {
	flatten(path, m.Magnification(), func(line []vertex, _ bool) {
		from := apply(&m, line[len(line)-1].at)
		for _, v := range line {
			to := apply(&m, v.at)
			p.addSide(from, to)
			from = to
		}
	})
	return p
}

// addPatch adds a convex outline so that it winds the same way as all others, and so makes no hole in them.
func (p *polygon) addPatch(m *display.Matrix, corners ...vector) {
	var turning float64
	for i := 2; i < len(corners); i++ {
		turning += cross(corners[i-1]-corners[0], corners[i]-corners[0])
	}
	from := apply(m, corners[len(corners)-1])
	for _, corner := range corners {
		to := apply(m, corner)
		if turning > 0 {
			p.addSide(from, to)
		} else if turning < 0 {
			p.addSide(to, from)
		}
		from = to
	}
}

// bounds returns the pixels that the polygon touches within a limit.
func (p *polygon) bounds(limit image.Rectangle) image.Rectangle {
	left := math.Inf(1)
	top := math.Inf(1)
	right := math.Inf(-1)
	bottom := math.Inf(-1)
	for _, side := range p.sides {
		left = min(left, real(side[0]), real(side[1]))
		right = max(right, real(side[0]), real(side[1]))
		top = min(top, imag(side[0]), imag(side[1]))
		bottom = max(bottom, imag(side[0]), imag(side[1]))
	}
	return touched(left, top, right, bottom).Intersect(limit)
}

// touched returns the pixels that a rectangle reaches into.
func touched(left, top, right, bottom float64) image.Rectangle {
	const roundingError, farthest = 1e-6, 1 << 29
	hasArea := left < right && top < bottom
	if !hasArea {
		return image.Rectangle{}
	}
	down := func(x float64) int { return int(math.Floor(min(max(x+roundingError, -farthest), farthest))) }
	return image.Rect(down(left), down(top), -down(-right), -down(-bottom))
}
