package content

import "github.com/kitty-typeset/kitty/layout/display"

// Length is the sum of an absolute part, a multiple of the font size and a share of the room.
type Length struct {
	Pt      display.Pt
	Em      float32
	Percent float32
}

// Pt returns a length in points.
func Pt(points float64) Length { return Length{Pt: display.Pt(points)} }

// Mm returns a length in millimetres.
func Mm(millimetres float64) Length { return Pt(millimetres * 72 / 25.4) }

// Em returns a multiple of the font size.
func Em(times float64) Length { return Length{Em: float32(times)} }

// Percent returns a share of the available width, unless the property says otherwise.
func Percent(share float64) Length { return Length{Percent: float32(share)} }

// IsZero reports whether the length is nothing, which for a width or height means automatic.
func (l Length) IsZero() bool { return l == Length{} }

// Plus returns the sum of two lengths.
func (l Length) Plus(m Length) Length { return Length{l.Pt + m.Pt, l.Em + m.Em, l.Percent + m.Percent} }

// Resolve returns the length in points, given the font size and what 100% is.
func (l Length) Resolve(em, whole display.Pt) display.Pt {
	return l.Pt + display.Pt(l.Em)*em + display.Pt(l.Percent)*whole/100
}

// Sides holds a value for each side of a box.
type Sides[T any] struct{ Top, Right, Bottom, Left T }

// All returns the same value on four sides.
func All[T any](v T) Sides[T] { return Sides[T]{v, v, v, v} }

// ResolveSides returns four lengths in points, given the font size and what 100% is.
func ResolveSides(sides Sides[Length], em, whole display.Pt) Sides[display.Pt] {
	return Sides[display.Pt]{
		Top: sides.Top.Resolve(em, whole), Right: sides.Right.Resolve(em, whole),
		Bottom: sides.Bottom.Resolve(em, whole), Left: sides.Left.Resolve(em, whole),
	}
}

// Opt is a value that may be left unset.
type Opt[T any] struct {
	Value T
	IsSet bool
}

// Set returns a value that is set.
func Set[T any](v T) Opt[T] { return Opt[T]{v, true} }

// Or returns the value if it is set, and otherwise fallback.
func (o Opt[T]) Or(fallback T) T {
	if o.IsSet {
		return o.Value
	}
	return fallback
}
