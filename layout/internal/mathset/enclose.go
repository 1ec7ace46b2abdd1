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
	b.extent = extent{resolve(n.Width, body.width), max(resolve(n.Height, body.height+raise), 0), max(resolve(n.Depth, body.depth-raise), 0)}
	return b
}

func (s *Setter) enclosed(n *formula.Enclosed, c context) *box {
	const padding, overshoot = 0.3, 0.08
	body, b := s.node(n.Body, c), s.newBox()
	line, pad := c.em(hairline), Pt(0)
	if n.Lines&formula.Frame != 0 || n.Fill != nil {
		pad = c.em(padding) + line
	}
	width, top, bottom := body.width+2*pad, body.height+pad, -body.depth-pad
	if n.Fill != nil {
		b.add(s.rule(width, top-bottom, *n.Fill), 0, bottom)
	}
	b.add(body, pad, 0)
	rule := func(which formula.Lines, x, y, width, height Pt) {
		if n.Lines&which != 0 {
			b.add(s.rule(width, height, c.color), x, y)
		}
	}
	rule(formula.LeftLine, 0, bottom, line, top-bottom)
	rule(formula.RightLine, width-line, bottom, line, top-bottom)
	rule(formula.TopLine, 0, top-line, width, line)
	rule(formula.BottomLine, 0, bottom, width, line)
	rule(formula.LevelStrike, 0, c.get(fonts.AxisHeight)-line/2, width, line)
	strike := func(which formula.Lines, from, to Pt) {
		if n.Lines&which != 0 {
			stroke := s.newBox()
			stroke.mark = mark{kind: strikeMark, size: float32(line), across: float32(width), up: float32(to - from), color: c.color}
			b.add(stroke, 0, from)
		}
	}
	strike(formula.RisingStrike, bottom-c.em(overshoot), top+c.em(overshoot))
	strike(formula.FallingStrike, top+c.em(overshoot), bottom-c.em(overshoot))
	b.width = width
	return b
}
