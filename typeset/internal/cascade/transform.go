package cascade

import (
	"math"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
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
		steps = append(steps, readAll(arguments, func(t *terms) content.TransformStep { return transformStep(name, t) }))
	}
	return steps
}

// transformStep reads the arguments of a function. One in three dimensions is flattened onto the paper by itself.
func transformStep(name string, t *terms) content.TransformStep {
	step := content.TransformStep{Matrix: display.Identity()}
	switch {
	case strings.HasPrefix(name, "translate"):
		step.Shift = translation(name, t)
	case strings.HasPrefix(name, "scale"):
		step.Matrix = scaling(name, t)
	case name == "rotate", name == "rotatez":
		step.Matrix = display.Rotate(t.angle())
	case name == "rotatex":
		step.Matrix = rotation(1, 0, 0, t.angle())
	case name == "rotatey":
		step.Matrix = rotation(0, 1, 0, t.angle())
	case name == "rotate3d":
		step.Matrix = rotation(t.factor(), t.factor(), t.factor(), t.angle())
	case name == "skewx":
		step.Matrix[2] = slope(t.angle())
	case name == "skewy":
		step.Matrix[1] = slope(t.angle())
	case name == "skew":
		step.Matrix[2] = slope(t.angle())
		if !t.isDone() {
			step.Matrix[1] = slope(t.angle())
		}
	case name == "matrix":
		step.Matrix = matrixOf(t, 6, [6]int{0, 1, 2, 3, 4, 5})
	case name == "matrix3d":
		step.Matrix = matrixOf(t, 16, [6]int{0, 1, 4, 5, 12, 13})
	default:
		refuseTransform(name, t)
	}
	return step
}

func refuseTransform(name string, t *terms) {
	t.whole.Fail("", "%.60s() is not a transform that can be printed", name)
}

func slope(degrees float64) float64 { return math.Tan(degrees * math.Pi / 180) }

func translation(name string, t *terms) (shift content.Offset) {
	switch name {
	case "translatex":
		shift.X = t.offset()
	case "translatey":
		shift.Y = t.offset()
	case "translatez":
		t.offset()
	case "translate3d":
		shift = content.Offset{X: t.offset(), Y: t.offset()}
		t.offset()
	case "translate":
		shift.X = t.offset()
		if !t.isDone() {
			shift.Y = t.offset()
		}
	default:
		refuseTransform(name, t)
	}
	return shift
}

func scaling(name string, t *terms) display.Matrix {
	first := t.factor()
	switch name {
	case "scalex":
		return display.Scale(first, 1)
	case "scaley":
		return display.Scale(1, first)
	case "scalez":
	case "scale3d":
		second := t.factor()
		t.factor()
		return display.Scale(first, second)
	case "scale":
		if t.isDone() {
			return display.Scale(first, first)
		}
		return display.Scale(first, t.factor())
	default:
		refuseTransform(name, t)
	}
	return display.Identity()
}

// rotation returns what a turn about an axis in space does to the plane of the paper, seen from straight above.
func rotation(x, y, z, degrees float64) display.Matrix {
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return display.Identity()
	}
	x, y, z = x/length, y/length, z/length
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return display.Matrix{cos + x*x*(1-cos), x*y*(1-cos) + z*sin, x*y*(1-cos) - z*sin, cos + y*y*(1-cos), 0, 0}
}

// matrixOf reads some numbers, and makes a matrix of those at six indexes. Its shifts are in pixels.
func matrixOf(t *terms, count int, indexes [6]int) (m display.Matrix) {
	const pixel = 0.75
	numbers := make([]float64, count)
	for i := range numbers {
		numbers[i] = t.factor()
	}
	for i, index := range indexes {
		m[i] = numbers[index]
	}
	m[4] *= pixel
	m[5] *= pixel
	return m
}
