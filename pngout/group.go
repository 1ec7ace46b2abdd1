package pngout

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
)

// mostHeld is the bytes that groups within groups may take.
const mostHeld = 1 << 30

// group draws the operations up to a group's end, and returns those after it.
func (c *canvas) group(g *display.Group, ops []display.Op) (rest []display.Op) {
	if c.held > mostHeld {
		c.err = fmt.Errorf("its clips, masks and fades are nested so deeply that they "+
			"need over %d MB at this resolution", mostHeld>>20)
		return nil
	}
	inner := *c
	inner.transform = g.Transform.Then(c.transform)
	if g.Serves == display.Tile {
		c.tile, rest = inner.makeTile(g.Clip.Bounds(), ops)
		return rest
	}
	isSheet := g.Serves != display.Painting || g.Transparency > 0 || g.IsIsolated || g.Blend != ""
	if isSheet {
		inner.takeSheet(c.clip.bounds)
	}
	inner.clipTo(g.Clip, g.ClipEvenOdd)
	rest = inner.paint(ops)
	if g.Serves != display.Painting {
		c.narrow(maskOf(inner.sheet, g.Serves))
	} else if isSheet {
		c.merge(inner.sheet, level(1-g.Transparency), blendNamed(g.Blend))
	}
	return rest
}

// takeSheet goes on with a clear sheet. The clip's mask is left for when that is merged.
func (c *canvas) takeSheet(limit image.Rectangle) {
	c.held += len(c.sheet.Pix)
	c.sheet = &sheet{limit: limit}
	c.clip = clip{bounds: limit}
}

func (c *canvas) clipTo(path display.Path, evenOdd bool) {
	if len(path.Verbs) == 0 {
		return
	}
	p := c.outline.reset(evenOdd).addPath(path, c.transform)
	// A polygon keeps no level sides, so an upright rectangle has two. It needs no mask.
	isPlumb := func(side [2]vector) bool { return math.Abs(real(side[0]-side[1])) < 1e-6 }
	if len(p.sides) == 2 && isPlumb(p.sides[0]) && isPlumb(p.sides[1]) {
		c.clip.bounds = p.bounds(c.clip.bounds)
		return
	}
	c.narrow(c.scanner.whole(p, c.clip.bounds))
}

// narrow makes a mask, which lies within the clip's bounds, part of the clip.
func (c *canvas) narrow(mask *image.Alpha) {
	if c.clip.mask != nil {
		for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
			row := rowOf(mask, mask.Rect, y)
			for i, outer := range rowOf(c.clip.mask, mask.Rect, y) {
				row[i] = times(row[i], outer)
			}
		}
	}
	c.clip = clip{mask.Rect, mask}
	c.held += len(mask.Pix)
}

func maskOf(s *sheet, purpose display.Purpose) *image.Alpha {
	mask := image.NewAlpha(s.Rect)
	for i := range mask.Pix {
		p := s.Pix[4*i:]
		if purpose == display.LightMask {
			mask.Pix[i] = uint8(rgb{float64(p[0]), float64(p[1]), float64(p[2])}.luminosity() + 0.5)
		} else {
			mask.Pix[i] = p[3]
		}
	}
	return mask
}

// merge lays a sheet that lies within the clip's bounds on the current one. The blend may be nil.
func (c *canvas) merge(s *sheet, opacity uint8, mix blend) {
	r := s.Rect
	c.sheet.reach(r)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		from, to := s.row(r, y), c.sheet.row(r, y)
		for i := range r.Dx() {
			color, below := pixel(from[4*i:]), (*pixel)(to[4*i:])
			if color[3] == 0 {
				continue
			}
			amount := opacity
			if c.clip.mask != nil {
				amount = times(amount, c.clip.mask.AlphaAt(r.Min.X+i, y).A)
			}
			if mix != nil && below[3] > 0 {
				color = mix.apply(*below, color)
			}
			below.lay(color, amount)
		}
	}
}

// makeTile draws one cell of a pattern about as finely as it will be shown.
func (c *canvas) makeTile(cell display.Rect, ops []display.Op) (tile shader, rest []display.Op) {
	const mostPixels = 1 << 24
	shown := cell.Matrix().Then(c.transform)
	size := sidesOf(shown)
	reduction := max(math.Sqrt(size[0]*size[1]/mostPixels), slices.Max(size[:])/mostPixels, 1)
	bounds := touched(0, 0, max(size[0]/reduction, 1), max(size[1]/reduction, 1))
	toUnit, isVisible := cell.Matrix().Inverse()
	if !isVisible {
		bounds = image.Rectangle{}
	}
	c.takeSheet(bounds)
	c.sheet.reach(bounds)
	c.transform = toUnit.Then(display.Scale(float64(bounds.Dx()), float64(bounds.Dy())))
	c.tile = nil
	rest = c.paint(ops)
	return texture{pixels: &c.sheet.RGBA, repeats: true}.shader(shown), rest
}

// sidesOf returns the width and height that a matrix gives the unit square.
func sidesOf(m display.Matrix) [2]float64 {
	return [2]float64{math.Hypot(m[0], m[1]), math.Hypot(m[2], m[3])}
}
