package pngout

import (
	"image"
	"math"
	"sort"

	"github.com/kitty-typeset/kitty/layout/display"
)

// ink is one colour, unless it has a shader.
type ink struct {
	color   pixel
	shade   shader
	opacity float64
}

// shader gives the colour at a point of the sheet.
type shader func(at vector) pixel

func transparent(vector) pixel { return pixel{} }

func (c *canvas) inkOf(paint display.Paint) ink {
	with := ink{color: opaque(paint.Color), opacity: paint.Opacity}
	if paint.Gradient != nil {
		with.shade = gradientShader(paint.Gradient, c.transform)
	} else if paint.IsTiled {
		with.shade = c.tile
	}
	return with
}

func gradientShader(g *display.Gradient, transform display.Matrix) shader {
	back, isVisible := g.Transform.Then(transform).Inverse()
	if !isVisible {
		return transparent
	}
	from, axis := vectorOf(g.From), vectorOf(g.To)-vectorOf(g.From)
	if g.Radius <= 0 {
		return func(at vector) pixel {
			along := dot(apply(&back, at)-from, axis)
			return colorAt(g.Stops, along/dot(axis, axis))
		}
	}
	// A point takes the offset t of the last circle through it, where a·t² - 2b·t + c = 0.
	radius, growth := float64(g.FocusRadius), float64(g.Radius-g.FocusRadius)
	a := dot(axis, axis) - growth*growth
	return func(at vector) pixel {
		p := apply(&back, at) - from
		b, c := dot(p, axis)+radius*growth, dot(p, p)-radius*radius
		// Where a is nearly 0, the equation is linear and has one root. A NaN fails the test below.
		offsets := [2]float64{c / (2 * b), math.NaN()}
		if math.Abs(a) > 1e-9*growth*growth {
			root := math.Copysign(math.Sqrt(b*b-a*c), a)
			offsets = [2]float64{(b + root) / a, (b - root) / a}
		}
		for _, t := range offsets {
			if radius+t*growth >= 0 {
				return colorAt(g.Stops, t)
			}
		}
		return pixel{}
	}
}

func colorAt(stops []display.Stop, offset float64) pixel {
	next := sort.Search(len(stops), func(i int) bool { return stops[i].Offset > offset })
	before, after := &stops[max(next-1, 0)], &stops[min(next, len(stops)-1)]
	var share float64
	if before != after {
		share = (offset - before.Offset) / (after.Offset - before.Offset)
	}
	color := opaque(before.Color).rgb().toward(opaque(after.Color).rgb(), share)
	return color.pixel(before.Opacity + (after.Opacity-before.Opacity)*share)
}

// texture is pixels that cover the unit square. Beyond it they repeat, or else their edges go on.
type texture struct {
	pixels  *image.RGBA
	repeats bool
	// isBlocky shows each pixel as a square, where others are interpolated.
	isBlocky bool
}

// shader shows the texture where a matrix puts the unit square.
func (t texture) shader(shown display.Matrix) shader {
	size := t.pixels.Rect.Size()
	back, isVisible := shown.Inverse()
	if !isVisible || t.pixels.Rect.Empty() {
		return transparent
	}
	// The centre of a pixel lies half a pixel from its corner.
	back = back.Then(display.Scale(float64(size.X), float64(size.Y))).Then(display.Translate(-0.5, -0.5))
	return func(at vector) (mixed pixel) {
		at = apply(&back, at)
		left, right, across := t.neighbours(real(at), size.X)
		top, bottom, down := t.neighbours(imag(at), size.Y)
		upper, lower := t.pixels.Pix[top*t.pixels.Stride:], t.pixels.Pix[bottom*t.pixels.Stride:]
		for i := range mixed {
			along := func(row []uint8) int { return int(row[4*left+i])*(256-across) + int(row[4*right+i])*across }
			// Both weights are in 256ths, so the sum is rounded from 65,536ths.
			mixed[i] = uint8((along(upper)*(256-down) + along(lower)*down + 1<<15) >> 16)
		}
		return mixed
	}
}

// neighbours returns the pixels on either side of a place, and the weight of the second in 256ths.
func (t texture) neighbours(at float64, count int) (first, second, weight int) {
	if t.isBlocky {
		at = math.Floor(at + 0.5)
	}
	whole := math.Floor(at)
	first = int(whole)
	weight = int((at-whole)*256 + 0.5)
	if t.repeats {
		first = (first%count + count) % count
		return first, (first + 1) % count, weight
	}
	return min(max(first, 0), count-1), min(max(first+1, 0), count-1), weight
}
