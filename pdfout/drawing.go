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
		c.transform, c.magnification = m.Then(c.transform), c.magnification*max(math.Hypot(m[0], m[1]), math.Hypot(m[2], m[3]))
	}
}

// saved writes operators that leave the reader's state as it was.
func (c *content) saved(write func()) {
	c.endText()
	before := *c
	c.out.Raw("q\n")
	write()
	c.endText()
	c.out.Raw("Q\n")
	*c = before
}

// group writes the operations up to a group's end, and returns those after it.
func (c *content) group(g *display.Group, ops []display.Op) (rest []display.Op) {
	c.saved(func() {
		c.concat(display.Scale(1, -1).Then(g.Transform).Then(c.upward()))
		c.height = 0
		if len(g.Clip.Verbs) > 0 {
			c.path(g.Clip)
			c.out.Raw(byRule("W", g.ClipEvenOdd)).Raw("n\n")
		}
		if g.Transparency == 0 && !g.Reused {
			rest = c.paint(ops)
			return
		}
		form := c.form(g.Transparency > 0, func(inner *content) { rest = inner.paint(ops) })
		c.setOpacity(1 - g.Transparency)
		c.invoke(form, "Do\n")
	})
	return rest
}

// form returns an XObject with what write paints, in the current coordinates.
func (c *content) form(isGroup bool, write func(*content)) *part {
	inner := content{out: new(pdf.Buffer), list: c.list, use: c.use, uses: new(partUses), transform: display.Identity(), magnification: c.magnification}
	inner.out.Raw("0 g\n") // A form starts with the colour of whatever invokes it.
	write(&inner)
	inner.endText()
	// The box is there to clip, which is not wanted: so it is as large as the largest page.
	const largestPage = 14400
	reach := math.Exp2(math.Ceil(math.Log2(min(largestPage/c.magnification, 1e9))))
	var entries pdf.Buffer
	entries.Raw("/Subtype/Form/BBox[").Precise(-reach, -reach, reach, reach).Raw("]")
	if isGroup {
		entries.Raw("/Group<</S/Transparency/CS/DeviceRGB/I true>>")
	}
	return newPart(formPart, entries.Bytes, inner.out.Bytes, inner.uses)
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

func (c *content) shape(s *display.Shape) {
	if len(s.Path.Verbs) == 0 {
		return
	}
	if s.Fill.Opacity == 1 && s.Fill.Gradient == nil {
		c.endText()
		c.setColor(s.Fill.Color)
		c.path(s.Path)
		c.out.Raw(byRule("f", s.EvenOdd)).Raw("\n")
	} else if s.Fill.Opacity > 0 {
		c.saved(func() {
			c.setPaint(s.Fill, false)
			c.path(s.Path)
			c.out.Raw(byRule("f", s.EvenOdd))
		})
	}
	if s.Stroke.Opacity > 0 && s.Pen.Width > 0 {
		c.saved(func() {
			c.setPaint(s.Stroke, true)
			c.setPen(&s.Pen)
			c.path(s.Path)
			c.out.Raw("S")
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
	if paint.Gradient == nil {
		writeColor(c.out, paint.Color, stroking)
		return
	}
	g := paint.Gradient
	placed := g.Transform.Then(c.upward())
	if slices.ContainsFunc(g.Stops, func(s display.Stop) bool { return s.Opacity < 1 }) {
		mask := c.form(true, func(inner *content) {
			inner.concat(placed)
			inner.invoke(newPart(shadingPart, appendShading(new(pdf.Buffer), g, opacities).Bytes, nil, nil), "sh\n")
		})
		state := newPart(statePart, []byte("/SMask<</S/Luminosity/G"), []byte(mask.name), nil)
		state.mask = mask
		c.invoke(state, "gs\n")
	}
	// A pattern is placed in the coordinates that its page or form starts with.
	var pattern pdf.Buffer
	placed = placed.Then(c.transform)
	pattern.Raw("/PatternType 2/Matrix[").Precise(placed[:]...).Raw("]/Shading<<")
	appendShading(&pattern, g, colorsOf(g)).Raw(">>")
	space, operator := "/Pattern cs", "scn\n"
	if stroking {
		space, operator = "/Pattern CS", "SCN\n"
	}
	c.out.Raw(space)
	c.invoke(newPart(patternPart, pattern.Bytes, nil, nil), operator)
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
