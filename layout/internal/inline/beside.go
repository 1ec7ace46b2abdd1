package inline

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// This file answers what package galley asks of a line in order to place floats and absolute boxes.

// BreakStart is BreakInto for a paragraph that may have to be broken again after any line. Of a long one it sets only
// the next few hundred words, so that the time stays linear. It also returns how many of the lines to use: those
// that follow them only end the setting, and are not where they would be in the whole.
//
// The earlier setting is nil, or else the last result. Its lines from the position on are of no use afterwards.
func (p *Paragraph) BreakStart(m Measure, slots []Slot, from Position, earlier *Setting) (*Setting, int) {
	const fewestTokens, fewestLines = 600, 8
	b := p.factory.takeBuffers()
	defer p.factory.releaseBuffers(b)
	p.shape(b)
	all := p.tokens
	for count := fewestTokens; int(from.token)+2*count < len(all); count *= 2 {
		p.tokens = all[:int(from.token)+count]
		p.isCutShort = true
		setting := p.breakTokens(b, m, slots, from, earlier)
		p.tokens = all
		p.isCutShort = false
		if earlier == nil {
			p.spend(bytesPerObject * len(setting.objects))
		}
		if len(setting.Lines) >= fewestLines {
			return setting, len(setting.Lines) / 2
		}
		earlier = setting
	}
	setting := p.breakTokens(b, m, slots, from, earlier)
	return setting, len(setting.Lines)
}

// takeObjects shares the objects of an earlier setting, and returns the spans among which they must be set anew: those
// from a position to the last token in view. The objects before that stay as the earlier lines have placed them.
func (s *Setting) takeObjects(earlier *Setting, from Position) spanRange {
	if earlier == nil || !s.hasObjects {
		return spanRange{0, len(s.spans)}
	}
	s.objects = earlier.objects
	rest := s.tokens[from.token:]
	if len(rest) == 0 {
		return spanRange{}
	}
	return spanRange{int(rest[0].span), int(rest[len(rest)-1].span) + 1}
}

// spanRange is the spans of a paragraph from first up to end.
type spanRange struct{ first, end int }

// Overflows reports whether the line is wider than its slot, however its spaces shrink.
func (l *Line) Overflows() bool {
	l.needTokens()
	var width Pt
	for _, it := range l.items(nil) {
		width += it.Width - it.Shrink
	}
	return width > l.slot.Width+Pt(l.protrusion)+overfullTolerance+browserSlack
}

// itemsBefore counts the line's items that come before one of the paragraph's marks.
func (l *Line) itemsBefore(mark, items int) int {
	at := l.setting.marks[mark]
	count := int(at.token - l.Start.token)
	if at.offset > 0 {
		count++
	}
	return max(min(count, items), 0)
}

// WidthBefore returns the natural width of what the line holds before a mark, without the spaces that end that.
func (l *Line) WidthBefore(mark int) (width Pt) {
	l.needTokens()
	items := l.items(nil)
	items = items[:l.itemsBefore(mark, len(items))]
	for len(items) > 0 && items[len(items)-1].kind == spaceToken {
		items = items[:len(items)-1]
	}
	for _, it := range items {
		width += it.Width
	}
	return width
}

// StartsAt reports whether nothing of the line comes before a mark.
func (l *Line) StartsAt(mark int) bool { return l.setting.marks[mark].compare(l.Start) <= 0 }

// EndsBefore reports whether a mark follows the forced break that ends the line, with no further line to lie on.
func (l *Line) EndsBefore(mark int) bool {
	l.needTokens()
	s := l.setting
	at := s.marks[mark]
	return at.offset == 0 && at.token > l.Start.token && s.tokens[at.token-1].kind == newlineToken
}

// AreaOf returns the inside of the border of a group's fragment on the line, from the line's top left corner, and how
// far the group is shifted from there. A group with nothing on the line has no width, and lies at the mark.
func (l *Line) AreaOf(group *content.Group, mark int) (area display.Rect, shift display.Point, found bool) {
	l.needTokens()
	s := l.setting
	if s.tree == nil {
		return area, shift, false
	}
	index := int32(slices.IndexFunc(s.tree.boxes[1:], func(box inlineBox) bool {
		return s.spans[box.span].Node == content.Node(group)
	}) + 1)
	if index == 0 {
		return area, shift, false
	}
	for at := index; at != 0; at = s.tree.boxes[at].parent {
		if box := &s.tree.boxes[at]; box.Positioning().Scheme == content.Relative {
			shift.X += s.shiftOf(box).X
			shift.Y += s.shiftOf(box).Y
		}
	}
	empty := item{token: &token{}, x: l.MarkOffset(mark)}
	b := s.factory.takeBuffers()
	defer s.factory.releaseBuffers(b)
	items := slices.DeleteFunc(l.arrange(b, 0), func(it item) bool { return !s.tree.holds(index, it.span) })
	if len(items) == 0 {
		items = append(items, empty)
	}
	surface := linePainter{Line: l, baseline: l.Above}.surfaceOf(index, items)
	return surface.PaddingArea(), shift, true
}
