package picture

import (
	"math"
	"slices"

	"github.com/go-text/typesetting/font/opentype/tables"
)

// Matrix takes x, y to m[0]x + m[2]y + m[4], m[1]x + m[3]y + m[5].
type Matrix [6]float64

func (m Matrix) apply(p Point) Point {
	return Point{m[0]*p.X + m[2]*p.Y + m[4], m[1]*p.X + m[3]*p.Y + m[5]}
}

// undo returns the point that m takes to p.
func (m Matrix) undo(p Point) Point {
	x, y := p.X-m[4], p.Y-m[5]
	return Point{(m[3]*x - m[2]*y) / m.determinant(), (m[0]*y - m[1]*x) / m.determinant()}
}

func (m Matrix) determinant() float64 { return m[0]*m[3] - m[1]*m[2] }

// then returns the effect of m followed by n.
func (m Matrix) then(n Matrix) Matrix {
	origin := n.apply(Point{m[4], m[5]})
	return Matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3],
		m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		origin.X, origin.Y,
	}
}

// around returns m as it acts about a centre other than the origin.
func (m Matrix) around(x, y int16) Matrix {
	return translation(-float64(x), -float64(y)).then(m).then(translation(float64(x), float64(y)))
}

func (m Matrix) applyToOutline(outline Outline) Outline {
	move := func(p [2]float32) [2]float32 {
		to := m.apply(Point{float64(p[0]), float64(p[1])})
		return [2]float32{float32(to.X), float32(to.Y)}
	}
	moved := slices.Clone(outline)
	for i := range moved {
		segment := &moved[i]
		segment.To = move(segment.To)
		segment.Controls = [2][2]float32{move(segment.Controls[0]), move(segment.Controls[1])}
	}
	return moved
}

// fraction reads a number with fourteen binary places.
func fraction(value tables.Fixed214) float64 { return float64(value) / (1 << 14) }

// radians reads an angle, which the table counts in half turns.
func radians(angle tables.Fixed214) float64 { return fraction(angle) * math.Pi }

func translation(x, y float64) Matrix { return Matrix{1, 0, 0, 1, x, y} }

func scaling(x, y tables.Fixed214) Matrix { return Matrix{fraction(x), 0, 0, fraction(y), 0, 0} }

func rotation(angle tables.Fixed214) Matrix {
	sin, cos := math.Sincos(radians(angle))
	return Matrix{cos, sin, -sin, cos, 0, 0}
}

func skewing(x, y tables.Fixed214) Matrix {
	return Matrix{1, math.Tan(radians(y)), -math.Tan(radians(x)), 1, 0, 0}
}

// transformOf returns the matrix of a paint that only moves another, and that other. For any other paint, inner is nil.
// The paints that can vary are taken at their defaults.
func transformOf(paint tables.PaintTable) (m Matrix, inner tables.PaintTable) {
	switch p := paint.(type) {
	case tables.PaintTransform:
		t := p.Transform
		return Matrix{float64(t.Xx), float64(t.Yx), float64(t.Xy), float64(t.Yy), float64(t.Dx), float64(t.Dy)}, p.Paint
	case tables.PaintVarTransform:
		t := p.Transform
		return Matrix{float64(t.Xx), float64(t.Yx), float64(t.Xy), float64(t.Yy), float64(t.Dx), float64(t.Dy)}, p.Paint
	case tables.PaintTranslate:
		return translation(float64(p.Dx), float64(p.Dy)), p.Paint
	case tables.PaintVarTranslate:
		return translation(float64(p.Dx), float64(p.Dy)), p.Paint
	case tables.PaintScale:
		return scaling(p.ScaleX, p.ScaleY), p.Paint
	case tables.PaintVarScale:
		return scaling(p.ScaleX, p.ScaleY), p.Paint
	case tables.PaintScaleAroundCenter:
		return scaling(p.ScaleX, p.ScaleY).around(p.CenterX, p.CenterY), p.Paint
	case tables.PaintVarScaleAroundCenter:
		return scaling(p.ScaleX, p.ScaleY).around(p.CenterX, p.CenterY), p.Paint
	case tables.PaintScaleUniform:
		return scaling(p.Scale, p.Scale), p.Paint
	case tables.PaintVarScaleUniform:
		return scaling(p.Scale, p.Scale), p.Paint
	case tables.PaintScaleUniformAroundCenter:
		return scaling(p.Scale, p.Scale).around(p.CenterX, p.CenterY), p.Paint
	case tables.PaintVarScaleUniformAroundCenter:
		return scaling(p.Scale, p.Scale).around(p.CenterX, p.CenterY), p.Paint
	case tables.PaintRotate:
		return rotation(p.Angle), p.Paint
	case tables.PaintVarRotate:
		return rotation(p.Angle), p.Paint
	case tables.PaintRotateAroundCenter:
		return rotation(p.Angle).around(p.CenterX, p.CenterY), p.Paint
	case tables.PaintVarRotateAroundCenter:
		return rotation(p.Angle).around(p.CenterX, p.CenterY), p.Paint
	case tables.PaintSkew:
		return skewing(p.XSkewAngle, p.YSkewAngle), p.Paint
	case tables.PaintVarSkew:
		return skewing(p.XSkewAngle, p.YSkewAngle), p.Paint
	case tables.PaintSkewAroundCenter:
		return skewing(p.XSkewAngle, p.YSkewAngle).around(p.CenterX, p.CenterY), p.Paint
	case tables.PaintVarSkewAroundCenter:
		return skewing(p.XSkewAngle, p.YSkewAngle).around(p.CenterX, p.CenterY), p.Paint
	}
	return Matrix{}, nil
}
