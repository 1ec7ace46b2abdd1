package mathset

import (
	"unicode"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content/formula"
)

func (s *Setter) accent(n *formula.Accent, c context) *box {
	inner := c
	if isBrace := n.Char != formula.Overline && !unicode.IsMark(n.Char); !n.Under && !isBrace {
		inner.cramped = true
		inner.dotless = n.Char != formula.Overline && isLetter(n.Base)
	}
	base := s.node(n.Base, inner)
	if n.Char == formula.Overline {
		return s.bar(base, n.Under, c)
	}
	g := s.lookUp(fonts.MathForm{
		Char: n.Char, Flattened: !n.Under && base.height > c.get(fonts.FlattenedAccentBaseHeight),
	})
	if g == nil {
		return s.limits(n.Base, nil, s.words(string(n.Char), formula.Look{}, c), c)
	}
	var width Pt
	if n.Wide {
		g, width = s.widened(n.Char, g, base, c)
	}
	sign, ink := s.wider(g, string(n.Char), width, c)

	centre := base.width / 2
	if base.core != nil && !n.Under {
		centre = Pt(base.core.Accent) * base.coreSize
	}
	x, y := centre-sign.width/2, max(base.height-c.get(fonts.AccentBaseHeight), 0)
	switch {
	case n.Under:
		y = -base.depth - c.get(fonts.UnderbarVerticalGap) - c.em(ink.Top)
	case !unicode.IsMark(n.Char):
		y = base.height + c.get(fonts.OverbarVerticalGap) - c.em(ink.Bottom)
	case !n.Wide:
		x = centre - c.em(g.Accent-g.Ink.Left)
	}
	sign.height = c.em(ink.Top)
	sign.depth = -c.em(ink.Bottom)
	b := s.raised(base, 0)
	b.add(sign, x, y)
	b.width = base.width
	b.left = formula.Ordinary
	b.right = formula.Ordinary
	b.core, b.coreSize = base.core, base.coreSize
	return b
}

// isLetter reports whether a node is one symbol, which loses its dot under an accent.
func isLetter(node formula.Node) bool {
	switch n := node.(type) {
	case *formula.Symbol:
		return len(n.Text) == 1
	case *formula.Atom:
		return isLetter(n.Body)
	}
	return false
}

// widened chooses the glyph of a wide accent, and the width to stretch it to. A hat, which cannot be
// built to measure, is the largest that does not overhang.
func (s *Setter) widened(char rune, narrow *fonts.MathGlyph, base *box, c context) (*fonts.MathGlyph, Pt) {
	const overhang = 1.1
	plain := s.lookUp(fonts.MathForm{Char: char})
	if plain == nil {
		return narrow, 0
	}
	if len(plain.Wider.Parts) > 0 {
		return plain, base.width
	}
	for i, size := range plain.Wider.Sizes {
		if i > 0 && c.em(size.Length) <= base.width*overhang {
			narrow = s.sized(size)
		}
	}
	return narrow, 0
}

func (s *Setter) bar(base *box, under bool, c context) *box {
	b := s.raised(base, 0)
	b.italic = 0
	b.left = formula.Ordinary
	b.right = formula.Ordinary
	if under {
		line := s.rule(base.width, c.get(fonts.UnderbarRuleThickness), c.color)
		b.add(line, 0, -base.depth-c.get(fonts.UnderbarVerticalGap)-line.height)
		b.depth += c.get(fonts.UnderbarExtraDescender)
	} else {
		b.add(s.rule(base.width, c.get(fonts.OverbarRuleThickness), c.color), 0,
			base.height+c.get(fonts.OverbarVerticalGap))
		b.height += c.get(fonts.OverbarExtraAscender)
	}
	return b
}
