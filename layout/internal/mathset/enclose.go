package mathset

import (
	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// hairline, in ems, is the width of frames, strikes and the rules of tables.
const hairline = 0.045

func (s *Setter) padded(n *formula.Padded, c context) *box {
	// Multiples of multiples must stay finite.
	const largest = 1e5
	resolve := func(e *formula.Extent, natural Pt) Pt {
		if e == nil {
			return natural
		}
		return min(max(Pt(e.Times)*natural+c.length(e.Plus), -largest), largest)
	}
	body, b := s.node(n.Body, c), s.newBox()
	raise := c.length(n.Raise)
	if !n.Hidden {
		b.add(body, resolve(&n.Shift, body.width), raise)
	}
	b.extent = extent{
		resolve(n.Width, body.width),
		max(resolve(n.Height, body.height+raise), 0),
		max(resolve(n.Depth, body.depth-raise), 0),
	}
	return b
}

func (s *Setter) enclosed(n *formula.Enclosed, c context) *box {
	const padding, closePadding, overshoot = 0.3, 0.12, 0.08 // ems
	body, b := s.node(n.Body, c), s.newBox()
	if n.Stroke != nil {
		c.color = *n.Stroke
	}
	line, pad := c.em(hairline), Pt(0)
	switch {
	case n.Lines&formula.Frame == formula.Frame, n.Fill != nil:
		pad = c.em(padding) + line
	case n.Lines&(formula.Frame|formula.Circle|formula.Phasor) != 0:
		pad = c.em(closePadding) + line
	}
	left := pad
	width := body.width + 2*pad
	top := body.height + pad
	bottom := -body.depth - pad
	if n.Lines&formula.Circle != 0 {
		// An oval passes outside the corners, and is round unless the body is wide.
		grow := (top - bottom) / 8
		width = max(width+body.width/5, top-bottom+2*grow)
		top += grow
		bottom -= grow
		left = (width - body.width) / 2
		b.add(s.stroke(ovalMark, width, top-bottom, c), 0, bottom)
	}
	slant := (top - bottom) / 2
	if n.Lines&formula.Phasor != 0 {
		left += slant
		width += slant
		b.add(s.stroke(strokeMark, slant, top-bottom, c), 0, bottom)
		b.add(s.stroke(strokeMark, width, 0, c), 0, bottom)
	}
	if n.Fill != nil {
		b.add(s.rule(width, top-bottom, *n.Fill), 0, bottom)
	}
	b.add(body, left, 0)
	rule := func(which formula.Lines, x, y, width, height Pt) {
		if n.Lines&which != 0 {
			b.add(s.rule(width, height, c.color), x, y)
		}
	}
	rule(formula.LeftLine, 0, bottom, line, top-bottom)
	rule(formula.RightLine, width-line, bottom, line, top-bottom)
	rule(formula.UprightStrike, (width-line)/2, bottom, line, top-bottom)
	rule(formula.TopLine, 0, top-line, width, line)
	rule(formula.BottomLine, 0, bottom, width, line)
	rule(formula.LevelStrike, 0, c.get(fonts.AxisHeight)-line/2, width, line)
	strike := func(which formula.Lines, from, to Pt) {
		if n.Lines&which != 0 {
			b.add(s.stroke(strokeMark, width, to-from, c), 0, from)
		}
	}
	strike(formula.RisingStrike, bottom-c.em(overshoot), top+c.em(overshoot))
	strike(formula.FallingStrike, top+c.em(overshoot), bottom-c.em(overshoot))
	b.extent = extent{width, max(b.height, top), max(b.depth, -bottom)}
	return b
}
