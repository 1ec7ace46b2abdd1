package inline

// This file answers what package galley asks of a line in order to place floats.

// Overflows reports whether the line is wider than its slot, however its spaces shrink.
func (l *Line) Overflows() bool {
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
	s := l.setting
	at := s.marks[mark]
	return at.offset == 0 && at.token > l.Start.token && s.tokens[at.token-1].kind == newlineToken
}
