package cascade

import (
	"math"

	"github.com/kitty-typeset/kitty/layout/content"
)

// singleTransform reads rotate, scale or translate, which have the arguments of the function of the same name between
// spaces. The unit is that of a script's number.
func singleTransform(v *Value, unit, function string) content.Opt[content.TransformStep] {
	if v.isKeyword("none") {
		return content.Opt[content.TransformStep]{}
	}
	return content.Set(readAll(v.termsOf(v.withUnit(unit)), func(t *terms) content.TransformStep {
		return transformStep(function, t)
	}))
}

func transformList(t *terms) (steps []content.TransformStep) {
	if t.skip("none") {
		return nil
	}
	for !t.isDone() {
		name, text := t.function()
		t.take()
		arguments := &terms{whole: t.whole}
		if name == "" {
			t.whole.Expected(`functions such as "rotate(45deg)", or none`, "")
		}
		arguments.rest = commaList(t.whole, text, (*terms).take)
		read := func(t *terms) content.TransformStep { return transformStep(name, t) }
		steps = append(steps, readAll(arguments, read))
	}
	return steps
}

// axes is the linear part of a step.
type axes = [3][3]float64

func scaling(x, y, z float64) axes { return axes{{0: x}, {1: y}, {2: z}} }

// transformStep reads the arguments of a function.
func transformStep(name string, t *terms) content.TransformStep {
	step := content.TransformStep{Axes: scaling(1, 1, 1)}
	switch name {
	case "translate", "translate3d":
		step.Shift.X = t.offset()
		if name == "translate3d" || !t.isDone() {
			step.Shift.Y = t.offset()
		}
		if name == "translate3d" {
			step.Lift = t.offset()
		}
	case "translatex":
		step.Shift.X = t.offset()
	case "translatey":
		step.Shift.Y = t.offset()
	case "translatez":
		step.Lift = t.offset()
	case "matrix":
		step = matrixStep(t, 3, 2)
	case "matrix3d":
		step = matrixStep(t, 4, 4)
	default:
		step.Axes = transformAxes(name, t)
	}
	return step
}

// transformAxes reads the arguments of a function that leaves the origin in place.
func transformAxes(name string, t *terms) axes {
	skew := func(across, down float64) axes {
		return axes{{1, math.Tan(down * math.Pi / 180)}, {math.Tan(across * math.Pi / 180), 1}, {2: 1}}
	}
	isAlone := len(t.rest) == 1
	switch {
	case name == "scale" && isAlone:
		factor := t.factor()
		return scaling(factor, factor, 1)
	case name == "scale":
		return scaling(t.factor(), t.factor(), 1)
	case name == "scale3d":
		return scaling(t.factor(), t.factor(), t.factor())
	case name == "scalex":
		return scaling(t.factor(), 1, 1)
	case name == "scaley":
		return scaling(1, t.factor(), 1)
	case name == "scalez":
		return scaling(1, 1, t.factor())
	case name == "rotate", name == "rotatez":
		return rotation(0, 0, 1, t.angle())
	case name == "rotatex":
		return rotation(1, 0, 0, t.angle())
	case name == "rotatey":
		return rotation(0, 1, 0, t.angle())
	case name == "rotate3d":
		return rotation(t.factor(), t.factor(), t.factor(), t.angle())
	case name == "skewx", name == "skew" && isAlone:
		return skew(t.angle(), 0)
	case name == "skewy":
		return skew(0, t.angle())
	case name == "skew":
		return skew(t.angle(), t.angle())
	default:
		t.whole.Fail("", "%.60s() is not a transform that can be printed", name)
		return axes{}
	}
}

// rotation returns a turn about the line through a point.
func rotation(x, y, z, degrees float64) axes {
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return scaling(1, 1, 1)
	}
	x /= length
	y /= length
	z /= length
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	rest := 1 - cos
	return axes{
		{cos + x*x*rest, x*y*rest + z*sin, x*z*rest - y*sin},
		{x*y*rest - z*sin, cos + y*y*rest, y*z*rest + x*sin},
		{x*z*rest + y*sin, y*z*rest - x*sin, cos + z*z*rest},
	}
}

// matrixStep reads a matrix by its columns, of which the last is the shift in pixels.
func matrixStep(t *terms, columns, rows int) (step content.TransformStep) {
	const pixel = 0.75
	m := [4][4]float64{{0: 1}, {1: 1}, {2: 1}, {3: 1}}
	for column := range columns {
		into := &m[column]
		if column == columns-1 {
			into = &m[3]
		}
		for row := range rows {
			into[row] = t.factor()
		}
	}
	weight := m[3][3]
	if weight <= 0 || m[0][3] != 0 || m[1][3] != 0 {
		t.whole.Fail("", "perspective cannot be printed")
		return step
	}
	for column := range 3 {
		for row := range 3 {
			step.Axes[column][row] = m[column][row] / weight
		}
	}
	shift := func(row int) content.Length { return content.Pt(m[3][row] * pixel / weight) }
	step.Shift = content.Offset{X: shift(0), Y: shift(1)}
	step.Lift = shift(2)
	return step
}
