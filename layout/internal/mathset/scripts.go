package mathset

import (
	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// optional returns nil for a script that is absent.
func (s *Setter) optional(node formula.Node, c context) *box {
	if node == nil {
		return nil
	}
	return s.node(node, c)
}

func (s *Setter) scripts(n *formula.Scripts, c context) *box {
	small := c.script()
	small.dotless = false
	sub, sup := s.optional(n.Sub, small.cramp()), s.optional(n.Sup, small)
	preSub, preSup := s.optional(n.PreSub, small.cramp()), s.optional(n.PreSup, small)
	var base *box
	if n.Limits == formula.Stacked || n.Limits == formula.StackedInDisplay && c.isDisplay() {
		base = s.limits(n.Base, sub, sup, c)
		sub = nil
		sup = nil
	} else {
		base = s.node(n.Base, c)
	}
	if sub == nil && sup == nil && preSub == nil && preSup == nil {
		return base
	}
	// MathML gives the scripts of (x) to all of it, and TeX to its last bracket.
	if base.right == formula.Closing && base.last != nil {
		base.core, base.coreSize = base.last.core, base.last.coreSize
	}
	down, up := shifts(base, cover(sub, preSub), cover(sup, preSup), c)

	b, x := s.newBox(), Pt(0)
	if before := cover(preSub, preSup); before != nil {
		x = before.width + c.get(fonts.SpaceAfterScript)
		if preSub != nil {
			b.add(preSub, x-preSub.width, -down)
		}
		if preSup != nil {
			b.add(preSup, x-preSup.width, up)
		}
	}
	b.add(base, x, 0)
	x += base.width
	if sub != nil {
		kern := scriptKern(base, fonts.BottomRight, sub, fonts.TopLeft, -down, sub.height-down, -base.depth)
		b.add(sub, x-base.italic+kern, -down)
	}
	if sup != nil {
		b.add(sup, x+scriptKern(base, fonts.TopRight, sup, fonts.BottomLeft, up, up-sup.depth, base.height), up)
	}
	if sub != nil || sup != nil {
		b.width += c.get(fonts.SpaceAfterScript)
	}
	b.left, b.right = base.left, base.right
	return b
}

// cover returns an extent that holds two boxes, or nil if there is neither.
func cover(a, b *box) *extent {
	switch {
	case a != nil && b != nil:
		return &extent{max(a.width, b.width), max(a.height, b.height), max(a.depth, b.depth)}
	case a != nil:
		return &a.extent
	case b != nil:
		return &b.extent
	}
	return nil
}

// shifts returns how far the baselines of scripts are from that of their base.
func shifts(base *box, sub, sup *extent, c context) (down, up Pt) {
	down = c.get(fonts.SubscriptShiftDown)
	up = c.get(fonts.SuperscriptShiftUp)
	if c.cramped {
		up = c.get(fonts.SuperscriptShiftUpCramped)
	}
	if base.core == nil {
		down = max(down, base.depth+c.get(fonts.SubscriptBaselineDropMin))
		up = max(up, base.height-c.get(fonts.SuperscriptBaselineDropMax))
	}
	if sub != nil {
		down = max(down, sub.height-c.get(fonts.SubscriptTopMax))
	}
	if sup != nil {
		up = max(up, sup.depth+c.get(fonts.SuperscriptBottomMin))
	}
	if sub != nil && sup != nil {
		if lack := c.get(fonts.SubSuperscriptGapMin) - (up - sup.depth + down - sub.height); lack > 0 {
			rise := min(lack, max(c.get(fonts.SuperscriptBottomMaxWithSubscript)-(up-sup.depth), 0))
			down = down + lack - rise
			up += rise
		}
	}
	return down, up
}

// scriptKern returns the kern between the corners of a base and a script whose baseline is raised by shift:
// from those at two heights. OpenType takes the lesser, with which the i of r_i all but touches its r.
func scriptKern(
	base *box, baseCorner fonts.Corner, script *box, scriptCorner fonts.Corner, shift, first, second Pt,
) Pt {
	kern := func(b *box, corner fonts.Corner, height Pt) Pt {
		if b.core == nil {
			return 0
		}
		return Pt(b.core.Kern(corner, fonts.Em(height/b.coreSize))) * b.coreSize
	}
	at := func(height Pt) Pt { return kern(base, baseCorner, height) + kern(script, scriptCorner, height-shift) }
	a, b := at(first), at(second)
	return (2*min(a, b) + max(a, b)) / 3
}

// limits centres scripts, which may be nil, under and over a base.
func (s *Setter) limits(node formula.Node, under, over *box, c context) *box {
	var width Pt
	if both := cover(under, over); both != nil {
		width = both.width
	}
	drop, rise := c.get(fonts.LowerLimitBaselineDropMin), c.get(fonts.UpperLimitBaselineRiseMin)
	base := s.arrow(node, width, c)
	if base == nil {
		base = s.node(node, c)
	}
	if base.left != formula.Operator {
		drop, rise = 0, 0
	}
	width = max(width, base.width)
	b := s.newBox()
	b.add(base, (width-base.width)/2, 0)
	if under != nil {
		b.add(under, (width-under.width-base.italic)/2,
			-base.depth-max(drop, c.get(fonts.LowerLimitGapMin)+under.height))
	}
	if over != nil {
		b.add(over, (width-over.width+base.italic)/2, base.height+max(rise, c.get(fonts.UpperLimitGapMin)+over.depth))
	}
	b.left, b.right = base.left, base.right
	return b
}
