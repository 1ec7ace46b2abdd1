package table

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// givenHeight returns the least height of a cell under the CSS model, with its padding and borders.
func (c *cellStyle) givenHeight() Pt {
	if c.height.IsZero() || c.height.Percent != 0 {
		return 0
	}
	if c.isHeightOfContent {
		return c.height.Pt + c.padding.Top + c.padding.Bottom
	}
	return c.height.Pt
}

// growRows makes the rows as tall as the cells that span them and the table itself ask for.
func (l *panelLayout) growRows() {
	for i := range l.cells {
		if c := &l.cells[i]; c.rows > 1 {
			lack := l.heightOf(i) - l.heightOfRows(int(c.row), c.lastRow()+1)
			l.shareHeight(lack, int(c.row), c.lastRow()+1, true)
		}
	}
	spaces := l.rules.spaces
	wanted := min(l.room.Around.Least, l.room.Full) - spaces.top - spaces.bottom
	lack := wanted - l.heightOfRows(0, len(l.rows))
	for r := 0; r < len(l.rows) && lack > 0; r++ {
		more := min(max(wanted*l.percentOfRow(r)/100-l.sizes[r].height, 0), lack)
		l.sizes[r].height += more
		lack -= more
	}
	if l.head < l.foot {
		l.shareHeight(lack, l.head, l.foot, false)
	} else {
		l.shareHeight(lack, 0, len(l.rows), false)
	}
	for i := range l.cells {
		c := &l.cells[i]
		if l.frames[i] != nil && !c.isPhrase() && l.hasDefiniteHeight(c) {
			l.frames[i] = c.flow.Whole(l.finalRoomOf(c))
		}
	}
	if l.header != nil {
		l.header = l.whole(0, l.head)
	}
	if l.footer != nil {
		l.footer = l.whole(l.foot, len(l.rows))
	}
}

// hasDefiniteHeight reports whether the heights within a cell may be percentages of its own.
func (l *panelLayout) hasDefiniteHeight(c *cell) bool {
	return c.givenHeight() > 0 || l.room.Around.Least > 0
}

func (s *rowLayout) finalRoomOf(c *cell) frame.Room {
	room := s.roomOf(c)
	room.Around = frame.Definite(max(s.heightOfRows(int(c.row), c.lastRow()+1)-c.padding.Top-c.padding.Bottom, 0))
	return room
}

func (s *rowLayout) heightOfRows(from, to int) Pt {
	height := Pt(to-from-1) * s.css.spacing.down
	for _, size := range s.sizes[from:to] {
		height += size.height
	}
	return height
}

// percentOfRow returns the largest share of the table's height that a row or a cell in it asks for.
func (s *rowLayout) percentOfRow(r int) Pt {
	percent := s.rows[r].height.Percent
	for i, to := s.cellsOf(r); i < to; i++ {
		percent = max(percent, s.cells[i].height.Percent)
	}
	return Pt(percent)
}

// hasGivenHeight reports whether a row, or a cell that is in it alone, has a height.
func (s *rowLayout) hasGivenHeight(r int) bool {
	for i, to := s.cellsOf(r); i < to; i++ {
		if c := &s.cells[i]; c.rows == 1 && !c.height.IsZero() {
			return true
		}
	}
	return !s.rows[r].height.IsZero()
}

// shareHeight adds to some rows in proportion to their heights, and if it can only to those that have not been given
// one. Among rows that are all empty, a span goes to the last.
func (s *rowLayout) shareHeight(amount Pt, from, to int, isSpan bool) {
	if amount <= 0 {
		return
	}
	var takers []int
	for r := from; r < to; r++ {
		if !s.hasGivenHeight(r) {
			takers = append(takers, r)
		}
	}
	for r, areAllGiven := from, len(takers) == 0; r < to && areAllGiven; r++ {
		takers = append(takers, r)
	}
	var sum Pt
	for _, r := range takers {
		sum += s.sizes[r].height
	}
	if sum == 0 && isSpan {
		takers = takers[len(takers)-1:]
	}
	for _, r := range takers {
		size := &s.sizes[r]
		more := amount / Pt(len(takers))
		if sum > 0 {
			more = amount * size.height / sum
		}
		// Empty room is no reason to split a row, which would only lose it.
		size.height = max(size.height, min(size.height+more, s.full[s.rows[r].part]))
	}
}

// baselineOfRow returns the depth of a row's baseline, which is the foot of its content if no cell is aligned on one.
func (s *rowLayout) baselineOfRow(r int) Pt {
	size := s.sizes[r]
	if size.baseline > 0 {
		return size.baseline
	}
	from, to := s.cellsOf(r)
	if from == to {
		return 0
	}
	padding := frame.Unlimited
	for i := from; i < to; i++ {
		padding = min(padding, s.cells[i].padding.Bottom)
	}
	return size.height - padding
}

// hasSeveralLines reports whether a row could be split between the lines of a cell.
func (s *rowLayout) hasSeveralLines(r int) bool {
	for i, to := s.cellsOf(r); i < to; i++ {
		if c := &s.cells[i]; c.box.KeepTogether {
			return false
		}
	}
	for i, to := s.cellsOf(r); i < to; i++ {
		if f := s.frames[i]; f != nil && f.Lines > 1 {
			return true
		}
	}
	return false
}

// heightOfRowBox returns what a row's box asks for.
func heightOfRowBox(box *content.Box) content.Length {
	if height := box.Sizes().Height; height.Kind == content.Exact {
		return height.Length
	}
	return box.Height
}
