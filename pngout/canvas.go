package pngout

import (
	"bytes"
	"image"
	"math"

	"github.com/kitty-typeset/kitty/layout/display"
)

// canvas is the state within one group.
type canvas struct {
	*workspace
	sheet *sheet
	clip  clip
	// transform leads from the list's coordinates to pixels.
	transform display.Matrix
	// tile is for paints that are tiled.
	tile shader
	// held is the bytes of the sheets and masks of the enclosing groups.
	held int
}

// clip is where paint may go: within the bounds, and as far as the mask, if there is one, lets it.
type clip struct {
	bounds image.Rectangle
	mask   *image.Alpha
}

// paint draws operations up to the end of the current group, and returns those after it.
func (c *canvas) paint(ops []display.Op) []display.Op {
	for len(ops) > 0 && !c.isStopped() {
		op := ops[0]
		ops = ops[1:]
		switch op.Kind {
		case display.OpRun:
			c.showRun(&c.list.Runs[op.Index])
		case display.OpFill:
			fill := &c.list.Fills[op.Index]
			c.fillRect(fill.Rect, ink{color: opaque(fill.Color), opacity: fill.Color.Opacity()})
		case display.OpPicture:
			c.err = c.showPicture(&c.list.Pictures[op.Index], c.list.TagAt(op.Tag))
		case display.OpShape:
			c.shape(c.list.Shapes[op.Index])
		case display.OpBegin:
			ops = c.group(&c.list.Groups[op.Index], ops)
		case display.OpEnd:
			return ops
		}
	}
	return nil
}

func (c *canvas) shape(s *display.Shape) {
	if s.Fill.Opacity > 0 {
		c.fill(c.outline.reset(s.EvenOdd).addPath(s.Path, c.transform), c.inkOf(s.Fill))
	}
	if s.Stroke.Opacity > 0 && s.Pen.Width > 0 {
		with := c.inkOf(s.Stroke)
		c.outline.reset(false)
		with.opacity *= c.outline.addStroke(s.Path, &s.Pen, c.transform)
		c.fill(&c.outline, with)
	}
}

func (c *canvas) fill(p *polygon, with ink) {
	c.sheet.reach(p.bounds(c.clip.bounds))
	for strip := range c.scanner.strips(p, c.clip.bounds) {
		c.cover(strip, with)
		if c.isStopped() {
			return
		}
	}
}

// fillRect keeps to whole pixels where it can, so that rules are sharp and neighbours meet without a seam.
func (c *canvas) fillRect(r display.Rect, with ink) {
	if !keepsAxes(c.transform) {
		var path display.Path
		path.Rect(r)
		c.fill(c.outline.reset(false).addPath(path, c.transform), with)
		return
	}
	bounds, share := snap(c.transform.Cover(r))
	with.opacity *= share
	bounds = bounds.Intersect(c.clip.bounds)
	// With no stride, one row stands for all.
	c.cover(&image.Alpha{Pix: bytes.Repeat([]byte{0xff}, bounds.Dx()), Rect: bounds}, with)
}

// keepsAxes reports whether upright rectangles stay so.
func keepsAxes(m display.Matrix) bool {
	isZero := func(a, b float64) bool { return math.Abs(a)+math.Abs(b) < 1e-9*m.Magnification() }
	return isZero(m[1], m[2]) || isZero(m[0], m[3])
}

// snap returns the pixels nearest to a rectangle. What is thinner than a pixel gets one, and a share of the ink.
func snap(r display.Rect) (bounds image.Rectangle, share float64) {
	share = 1
	ends := func(start, size display.Pt) (from, to float64) {
		const twoPixels = 1.5 // Once it is rounded.
		if size >= twoPixels {
			return math.Round(float64(start)), math.Round(float64(start + size))
		}
		share *= min(float64(size), 1)
		from = math.Floor(float64(start + size/2))
		return from, from + 1
	}
	left, right := ends(r.X, r.Width)
	top, bottom := ends(r.Y, r.Height)
	return touched(left, top, right, bottom), share
}

// cover lays ink on the sheet as far as the coverage and the clip allow.
func (c *canvas) cover(coverage *image.Alpha, with ink) {
	r := coverage.Rect.Intersect(c.clip.bounds)
	if r.Empty() {
		return
	}
	c.sheet.reach(r)
	opacity, color := level(with.opacity), with.color
	for y := r.Min.Y; y < r.Max.Y; y++ {
		var mask []uint8
		if c.clip.mask != nil {
			mask = rowOf(c.clip.mask, r, y)
		}
		row := c.sheet.row(r, y)
		for i, amount := range rowOf(coverage, r, y) {
			if amount == 0 {
				continue
			}
			amount = times(amount, opacity)
			if mask != nil {
				amount = times(amount, mask[i])
			}
			if with.shade != nil {
				color = with.shade(complex(float64(r.Min.X+i)+0.5, float64(y)+0.5))
			}
			(*pixel)(row[4*i:]).lay(color, amount)
		}
	}
}
