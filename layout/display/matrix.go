package display

import "math"

// Matrix takes x, y to m[0]x + m[2]y + m[4], m[1]x + m[3]y + m[5].
type Matrix [6]float64

// Identity returns the matrix that changes nothing.
func Identity() Matrix { return Scale(1, 1) }

// Translate returns a shift.
func Translate(x, y Pt) Matrix { return Matrix{1, 0, 0, 1, float64(x), float64(y)} }

// Scale returns an enlargement about the origin.
func Scale(x, y float64) Matrix { return Matrix{x, 0, 0, y, 0, 0} }

// Rotate returns a turn about the origin, which is clockwise on the page.
func Rotate(degrees float64) Matrix {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Matrix{cos, sin, -sin, cos, 0, 0}
}

// Then returns the effect of m followed by n.
func (m Matrix) Then(n Matrix) Matrix {
	return Matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3],
		m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

// Inverse returns the matrix that undoes m, unless m flattens the plane or is not finite.
func (m Matrix) Inverse() (Matrix, bool) {
	d := m[0]*m[3] - m[1]*m[2]
	inverse := Matrix{
		m[3] / d, -m[1] / d, -m[2] / d, m[0] / d, (m[2]*m[5] - m[3]*m[4]) / d, (m[1]*m[4] - m[0]*m[5]) / d,
	}
	for _, entry := range inverse {
		if math.IsNaN(entry) || math.IsInf(entry, 0) {
			return Identity(), false
		}
	}
	return inverse, true
}

// Magnification returns the most that m lengthens either axis.
func (m Matrix) Magnification() float64 { return max(math.Hypot(m[0], m[1]), math.Hypot(m[2], m[3])) }

// Apply returns where a point goes.
func (m Matrix) Apply(p Point) Point {
	x, y := float64(p.X), float64(p.Y)
	return Point{Pt(m[0]*x + m[2]*y + m[4]), Pt(m[1]*x + m[3]*y + m[5])}
}

// Cover returns the upright rectangle that holds where r goes.
func (m Matrix) Cover(r Rect) Rect {
	var outline Path
	outline.Rect(r)
	return outline.Transformed(m).Bounds()
}

// Union returns the rectangle that holds both.
func (r Rect) Union(other Rect) Rect {
	x, y := min(r.X, other.X), min(r.Y, other.Y)
	return Rect{x, y, max(r.X+r.Width, other.X+other.Width) - x, max(r.Y+r.Height, other.Y+other.Height) - y}
}

// Overlap returns what two rectangles share, which may have no area.
func (r Rect) Overlap(other Rect) Rect {
	x, y := max(r.X, other.X), max(r.Y, other.Y)
	right, bottom := min(r.X+r.Width, other.X+other.Width), min(r.Y+r.Height, other.Y+other.Height)
	return Rect{x, y, max(right-x, 0), max(bottom-y, 0)}
}

// Matrix returns the matrix that takes the unit square to r.
func (r Rect) Matrix() Matrix {
	return Matrix{float64(r.Width), 0, 0, float64(r.Height), float64(r.X), float64(r.Y)}
}
