package pdfout

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// upward returns the matrix from the list's coordinates to PDF's, in which y grows upward.
func (c *content) upward() display.Matrix { return display.Matrix{1, 0, 0, -1, 0, float64(c.height)} }

func (c *content) concat(m display.Matrix) {
	if m != display.Identity() {
		c.out.Precise(m[:]...).Raw("cm\n")
		c.transform, c.magnification = m.Then(c.transform), c.magnification*m.Magnification()
	}
}

// saved writes operators that leave the reader's state as it was.
func (c *content) saved(write func()) {
	c.endText()
	before := *c
	c.out.Raw("q\n")
	c.depth++
	c.use.deepest = max(c.use.deepest, c.depth+1) // An image saves one more.
	write()
	c.endText()
	c.out.Raw("Q\n")
	*c = before
}

func byRule(operator string, evenOdd bool) string {
	if evenOdd {
		return operator + "*"
	}
	return operator
}

func (c *content) path(path display.Path) {
	const coarsest = 4 // Magnified by more, thousandths would show.
	for verb, points := range path.Steps() {
		for _, p := range points {
			if c.magnification > coarsest {
				c.out.Precise(float64(p.X), float64(c.height-p.Y))
			} else {
				c.out.Numbers(float64(p.X), float64(c.height-p.Y))
			}
		}
		c.out.Raw([...]string{display.Move: "m", display.Line: "l", display.Curve: "c", display.Close: "h"}[verb])
	}
}

func isPlain(paint display.Paint) bool {
	return paint.Opacity == 1 && paint.Gradient == nil && !paint.IsTiled
}

func (c *content) shape(s *display.Shape) {
	if len(s.Path.Verbs) == 0 {
		return
	}
	isStroked, operator := s.Stroke.Opacity > 0 && s.Pen.Width > 0, "S"
	fill := func() {
		c.path(s.Path)
		c.out.Raw(byRule("f", s.EvenOdd)).Raw("\n")
	}
	switch {
	case isPlain(s.Fill):
		c.endText()
		if c.setColor(s.Fill.Color); isStroked && isPlain(s.Stroke) {
			operator = byRule("B", s.EvenOdd)
		} else {
			fill()
		}
	case s.Fill.Opacity > 0:
		c.saved(func() {
			c.setPaint(s.Fill, false)
			fill()
		})
	}
	if isStroked {
		c.saved(func() {
			c.setPaint(s.Stroke, true)
			c.setPen(&s.Pen)
			c.path(s.Path)
			c.out.Raw(operator)
		})
	}
}

func (c *content) setPen(pen *display.Pen) {
	c.out.Precise(float64(pen.Width)).Raw("w").Int(int(pen.Cap)).Raw("J").Int(int(pen.Join)).Raw("j").Numbers(max(pen.MiterLimit, 1)).Raw("M")
	if len(pen.Dash) > 0 {
		c.out.Raw("[")
		var period float64
		for _, length := range pen.Dash {
			c.out.Precise(float64(length))
			period += 2 * float64(length) // An odd number of lengths comes round after two turns.
		}
		c.out.Raw("]").Precise(math.Mod(math.Mod(float64(pen.DashOffset), period)+period, period)).Raw("d")
	}
}

func (c *content) setPaint(paint display.Paint, stroking bool) {
	c.setOpacity(paint.Opacity)
	pattern := c.tile
	if paint.Gradient != nil {
		pattern = c.gradient(paint.Gradient)
	} else if !paint.IsTiled || pattern == nil {
		c.writeColor(paint.Color, stroking)
		return
	}
	space, operator := "/Pattern cs", "scn\n"
	if stroking {
		space, operator = "/Pattern CS", "SCN\n"
	}
	c.out.Raw(space)
	c.invoke(pattern, operator)
}

// gradient returns a pattern for the colours, and sets a mask for the opacities.
func (c *content) gradient(g *display.Gradient) *part {
	placed := g.Transform.Then(c.upward())
	if slices.ContainsFunc(g.Stops, func(s display.Stop) bool { return s.Opacity < 1 }) {
		c.setMask("/Luminosity", c.form(true, func(inner *content) {
			inner.concat(placed)
			inner.invoke(newPart(shadingPart, appendShading(new(pdf.Buffer), g, opacities).Bytes, nil, nil), "sh\n")
		}))
	}
	// A pattern is placed in the coordinates that its page or form starts with.
	var pattern pdf.Buffer
	placed = placed.Then(c.transform)
	pattern.Raw("/PatternType 2/Matrix[").Precise(placed[:]...).Raw("]/Shading<<")
	appendShading(&pattern, g, colorsOf(g)).Raw(">>")
	return newPart(patternPart, pattern.Bytes, nil, nil)
}

func (c *content) setOpacity(opacity float64) {
	if opacity < 1 {
		var state pdf.Buffer
		state.Raw("/ca").Numbers(opacity).Raw("/CA").Numbers(opacity)
		c.invoke(newPart(statePart, state.Bytes, nil, nil), "gs\n")
	}
}

func (c *content) invoke(p *part, operator string) {
	c.uses.add(p)
	c.out.Raw(p.name).Raw(operator)
}
