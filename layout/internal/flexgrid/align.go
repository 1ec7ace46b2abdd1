package flexgrid

import "github.com/kitty-typeset/kitty/layout/content"

// direction is an axis, and the end of it from which positions are measured.
type direction struct {
	axis        axis
	rightToLeft bool
	// isReversed is true where a flex container starts from the bottom, or from the end of the text's lines.
	isReversed bool
}

// offset returns how far an alignment moves something that leaves spare room, which may be negative.
func (d direction) offset(a content.Alignment, spare Pt) Pt {
	toStart, toEnd := Pt(0), spare
	if d.isReversed {
		toStart, toEnd = toEnd, toStart
	}
	if a.IsSafe && spare < 0 {
		return toStart
	}
	switch a.Mode {
	case content.AlignCenter:
		return spare / 2
	case content.AlignFlexEnd:
		return spare
	case content.AlignStart, content.AlignSelfStart, content.AlignBaseline:
		return toStart
	case content.AlignEnd, content.AlignSelfEnd, content.AlignLastBaseline:
		return toEnd
	case content.AlignLeft, content.AlignRight:
		if d.axis == horizontal && (a.Mode == content.AlignLeft) == d.rightToLeft {
			return toEnd
		}
		return toStart
	default:
		return 0
	}
}

// spread returns where the first of some things goes, and what is added between each two of them.
func (d direction) spread(a content.Alignment, spare Pt, count int) (first, between Pt) {
	switch a.Mode {
	case content.AlignSpaceBetween:
		if spare > 0 && count > 1 {
			between = spare / Pt(count-1)
		}
		return 0, between
	case content.AlignSpaceAround, content.AlignSpaceEvenly:
		if spare <= 0 || count == 0 {
			return d.offset(content.Alignment{Mode: content.AlignCenter, IsSafe: true}, spare), 0
		}
		if a.Mode == content.AlignSpaceAround {
			between = spare / Pt(count)
			return between / 2, between
		}
		between = spare / Pt(count+1)
		return between, between
	default:
		return d.offset(a, spare), 0
	}
}

// selfAlignment returns how an item is aligned along an axis. In a flex container only AlignSelf counts, whichever
// axis that is across.
func (c *Container) selfAlignment(item *Item, along axis) content.Alignment {
	own, shared := item.AlignSelf, c.AlignItems
	if c.Layout == content.Grid && along == horizontal {
		own, shared = item.JustifySelf, c.JustifyItems
	}
	if own.Mode == content.AlignAuto {
		own = shared
	}
	runsAgainst := along == horizontal && item.RightToLeft != c.RightToLeft
	switch {
	case own.Mode == content.AlignAuto:
		own.Mode = content.AlignNormal
	case own.Mode == content.AlignSelfStart && runsAgainst:
		own.Mode = content.AlignEnd
	case own.Mode == content.AlignSelfEnd && runsAgainst:
		own.Mode = content.AlignStart
	}
	return own
}

// isStretching reports whether an alignment fills the room.
func isStretching(a content.Alignment) bool { return a.Mode <= content.AlignStretch }

func isByBaseline(a content.Alignment) bool {
	return a.Mode == content.AlignBaseline || a.Mode == content.AlignLastBaseline
}

// place returns how far an item's outer edge is from the start of its room. Automatic margins come before alignment.
func (d direction) place(b *box, a content.Alignment, spare Pt) Pt {
	auto := b.autoMargin[d.axis]
	switch {
	case auto.start && auto.end:
		a = content.Alignment{Mode: content.AlignCenter, IsSafe: true}
	case auto.start:
		a = content.Alignment{Mode: content.AlignEnd, IsSafe: true}
	case auto.end:
		a = content.Alignment{Mode: content.AlignStart}
	}
	return d.offset(a, spare)
}
