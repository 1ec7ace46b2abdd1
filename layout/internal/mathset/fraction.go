package mathset

import (
	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content/formula"
)

func (s *Setter) fraction(n *formula.Fraction, c context) *box {
	inner := c.in(c.style + 1)
	top, bottom := s.node(n.Numerator, inner), s.node(n.Denominator, inner.cramp())
	bar, axis := c.get(fonts.FractionRuleThickness), c.get(fonts.AxisHeight)
	if n.Bar != nil {
		bar = c.length(*n.Bar)
	}
	var up, down Pt
	if bar > 0 {
		up = max(c.either(fonts.FractionNumeratorShiftUp, fonts.FractionNumeratorDisplayStyleShiftUp),
			axis+bar/2+c.either(fonts.FractionNumeratorGapMin, fonts.FractionNumDisplayStyleGapMin)+top.depth)
		down = max(c.either(fonts.FractionDenominatorShiftDown, fonts.FractionDenominatorDisplayStyleShiftDown),
			bar/2-axis+c.either(fonts.FractionDenominatorGapMin, fonts.FractionDenomDisplayStyleGapMin)+bottom.height)
	} else {
		up = c.either(fonts.StackTopShiftUp, fonts.StackTopDisplayStyleShiftUp)
		down = c.either(fonts.StackBottomShiftDown, fonts.StackBottomDisplayStyleShiftDown)
		lack := max(c.either(fonts.StackGapMin, fonts.StackDisplayStyleGapMin)-(up-top.depth+down-bottom.height), 0)
		up += lack / 2
		down += lack / 2
	}
	// TeX's sizes for the delimiters of a fraction, in ems.
	size := formula.Length{Em: 1.01}
	if c.isDisplay() {
		size.Em = 2.35
	}
	left := s.delimiterFor(&formula.Delimiter{Text: n.Left, Size: size}, extent{}, c)
	right := s.delimiterFor(&formula.Delimiter{Text: n.Right, Size: size}, extent{}, c)
	width, side := max(top.width, bottom.width), left.width
	b := s.newBox()
	b.add(left, 0, 0)
	b.add(top, side+(width-top.width)/2, up)
	b.add(bottom, side+(width-bottom.width)/2, -down)
	b.add(s.rule(width, bar, c.color), side, axis-bar/2)
	b.add(right, side+width, 0)
	return b
}

func (s *Setter) radical(n *formula.Radical, c context) *box {
	body := s.node(n.Body, c.cramp())
	bar, gap := c.get(fonts.RadicalRuleThickness), c.either(fonts.RadicalVerticalGap,
		fonts.RadicalDisplayStyleVerticalGap)
	needed := body.height + body.depth + gap + bar
	sign := s.taller("√", needed, c)
	tall := sign.height + sign.depth
	top := body.height + gap + bar + max(tall-needed, 0)/2

	b, x := s.newBox(), Pt(0)
	if n.Degree != nil {
		degree, before := s.node(n.Degree, c.in(formula.ScriptScriptStyle)), c.get(fonts.RadicalKernBeforeDegree)
		x = before + degree.width + c.get(fonts.RadicalKernAfterDegree)
		b.add(degree, before-min(x, 0), top-tall+Pt(s.font.RadicalDegreeRaise)*tall+degree.depth)
		x = max(x, 0)
	}
	b.add(sign, x, top-sign.height)
	x += sign.width - sign.italic
	b.add(body, x, 0)
	b.add(s.rule(body.width, bar, c.color), x, top-bar)
	b.height = max(b.height, top+c.get(fonts.RadicalExtraAscender))
	return b
}
