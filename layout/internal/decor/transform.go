package decor

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// vector is a way across, down and toward the reader.
type vector [3]float64

// through returns where the linear part of a step takes the vector.
func (v vector) through(step *content.TransformStep) (result vector) {
	for axis, amount := range v {
		for i := range result {
			result[i] += amount * step.Axes[axis][i]
		}
	}
	return result
}

// Transform returns the matrix that the box's effects move it by. Each fragment turns about an origin of its own.
func (s *Surface) Transform() display.Matrix {
	e := s.Box.Effects
	if !e.Transforms() {
		return display.Identity()
	}
	axes := [3]vector{{0: 1}, {1: 1}, {2: 1}}
	var place vector
	apply := func(step content.TransformStep) {
		for i, axis := range axes {
			axes[i] = axis.through(&step)
		}
		shift := pointIn(display.Rect{Width: s.Rect.Width, Height: s.Rect.Height}, step.Shift, s.Em)
		place = place.through(&step)
		place[0] += float64(shift.X)
		place[1] += float64(shift.Y)
		place[2] += float64(step.Lift.Resolve(s.Em, 0))
	}
	for _, step := range slices.Backward(e.Transform) {
		apply(step)
	}
	for _, step := range [...]content.Opt[content.TransformStep]{e.Scale, e.Rotate, e.Translate} {
		if step.IsSet {
			apply(step.Value)
		}
	}

	origin := pointIn(s.Rect, e.Origin.Or(content.Centre), s.Em)
	flat := display.Matrix{axes[0][0], axes[0][1], axes[1][0], axes[1][1], place[0], place[1]}
	if !isSeen(flat, axes, e.HidesBack) {
		return display.Matrix{4: float64(origin.X), 5: float64(origin.Y)} // A group that shrinks to a point is dropped.
	}
	return display.Translate(-origin.X, -origin.Y).Then(flat).Then(display.Translate(origin.X, origin.Y))
}

// isSeen reports whether anything shows of a box whose axes lead some way in space, and so some way on the paper.
func isSeen(flat display.Matrix, axes [3]vector, hidesBack bool) bool {
	// Viewers give up on a page at a matrix that they cannot invert, or whose numbers are too large.
	const flattest, largest = 1e-8, 1e9
	a, b, c := axes[0], axes[1], axes[2]
	area := a[0]*b[1] - a[1]*b[0]
	volume := c[0]*(a[1]*b[2]-a[2]*b[1]) + c[1]*(a[2]*b[0]-a[0]*b[2]) + c[2]*area
	// A box that is only mirrored reverses both, and still shows its face.
	isTurnedOver := area*volume < 0
	extent := flat.Magnification() + math.Abs(flat[4]) + math.Abs(flat[5])
	return math.Abs(area) > flattest && volume != 0 && extent < largest && (!isTurnedOver || !hidesBack)
}
