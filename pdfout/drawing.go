package pdfout

import (
	"math"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// upward returns the matrix from the list's coordinates to PDF's, in which y grows upward.
func (c *content) upward() display.Matrix { return display.Matrix{1, 0, 0, -1, 0, float64(c.height)} }

func (c *content) concat(m display.Matrix) {
	if m != display.Identity() {
		c.out.Precise(m[:]...).Raw("cm\n")
		c.transform = m.Then(c.transform)
		c.magnification *= m.Magnification()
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

// byRule returns the form of an operator for a rule of filling.
func byRule(operator string, evenOdd bool) string {
	if evenOdd {
		return operator + "*"
	}
	return operator
}

var pathOperators = [...]string{display.Move: "m", display.Line: "l", display.Curve: "c", display.Close: "h"}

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
		c.out.Raw(pathOperators[verb])
	}
}

func isPlain(paint display.Paint) bool {
	return paint.Opacity == 1 && paint.Gradient == nil && !paint.IsTiled
}

func (c *content) shape(s *display.Shape) {
	if len(s.Path.Verbs) == 0 {
		return
	}
	isStroked := s.Stroke.Opacity > 0 && s.Pen.Width > 0
	// With two plain colours, one operator fills and strokes, and the path is written once.
	isPaintedAtOnce := isStroked && isPlain(s.Fill) && isPlain(s.Stroke)
	fill := func() {
		c.path(s.Path)
		c.out.Raw(byRule("f", s.EvenOdd)).Raw("\n")
	}
	switch {
	case isPlain(s.Fill):
		c.endText()
		c.setColor(s.Fill.Color)
		if !isPaintedAtOnce {
			fill()
		}
	case s.Fill.Opacity > 0:
		c.saved(func() {
			c.setPaint(s.Fill, false)
			fill()
		})
	}
	if !isStroked {
		return
	}
	operator := "S"
	if isPaintedAtOnce {
		operator = byRule("B", s.EvenOdd)
	}
	c.saved(func() {
		c.setPaint(s.Stroke, true)
		c.setPen(&s.Pen)
		c.path(s.Path)
		c.out.Raw(operator)
	})
}

func (c *content) setPen(pen *display.Pen) {
	c.out.Precise(float64(pen.Width)).Raw("w")
	c.out.Int(int(pen.Cap)).Raw("J")
	c.out.Int(int(pen.Join)).Raw("j")
	c.out.Numbers(max(pen.MiterLimit, 1)).Raw("M")
	if len(pen.Dash) == 0 {
		return
	}
	c.out.Raw("[")
	var period float64
	for _, length := range pen.Dash {
		c.out.Precise(float64(length))
		period += 2 * float64(length) // An odd number of lengths comes round after two turns.
	}
	// Viewers disagree about a negative offset, so it is brought within the first period.
	offset := math.Mod(math.Mod(float64(pen.DashOffset), period)+period, period)
	c.out.Raw("]").Precise(offset).Raw("d")
}

func (c *content) setPaint(paint display.Paint, stroking bool) {
	c.setOpacity(paint.Opacity)
	var pattern *part
	switch {
	case paint.Gradient != nil:
		pattern = c.gradient(paint.Gradient)
	case paint.IsTiled && c.tile != nil:
		pattern = c.tile
	default:
		c.writeColor(paint.Color, stroking)
		return
	}
	operators := operatorsFor(stroking)
	c.out.Raw("/Pattern").Raw(operators.space)
	c.invoke(pattern, operators.inSpace)
}

func (c *content) setOpacity(opacity float64) {
	if opacity < 1 {
		var state pdf.Buffer
		state.Raw("/ca").Numbers(opacity).Raw("/CA").Numbers(opacity)
		c.invoke(newPart(statePart, state.Bytes, nil, nil), "gs\n")
	}
}

// invoke writes an operator whose operand is the name of a part.
func (c *content) invoke(p *part, operator string) {
	c.uses.add(p)
	c.out.Raw(p.name).Raw(operator)
}
