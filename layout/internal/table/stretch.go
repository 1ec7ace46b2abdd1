package table

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// stretch is rows of the body among which a break has something to show. That is either the heading that they start
// with, or the totals of their group.
type stretch struct {
	first, end int
	// headingEnd is the row below the heading, and counts only if ledger is nil.
	headingEnd int
	ledger     *ledger
	// outer is the nearest stretch that holds this one, or nil.
	outer *stretch
}

// scope is the group whose rows are being collected, or the body itself.
type scope struct {
	first   int
	isGroup bool
	// repeat is what the group says of its headings.
	repeat content.Opt[bool]
	// heading is the stretch that the next row would belong to, or nil.
	heading *stretch
}

// mostHeadingRows keeps a group that is all header cells from being taken for a heading.
const mostHeadingRows = 4

// noteHeading starts, lengthens or ends a heading's stretch at the row that has just been added.
func (k *collector) noteHeading() {
	if k.scope == nil {
		return
	}
	r, open := len(k.rows)-1, k.scope.heading
	followsHeading := open != nil && open.headingEnd == r
	startsGroup := k.scope.isGroup && r == k.scope.first
	isHeading, isDivider := k.judgeHeading(r, startsGroup || followsHeading)
	switch {
	case isHeading && followsHeading:
		open.headingEnd++
	case isHeading:
		k.endHeading(r)
		k.scope.heading = &stretch{first: r, headingEnd: r + 1}
	case isDivider:
		k.endHeading(r)
	}
}

// judgeHeading reports whether a row is a heading to repeat, and whether it at least looks like one, so that the
// heading above it no longer holds.
func (k *collector) judgeHeading(r int, isAtStart bool) (isHeading, isDivider bool) {
	from, to := k.cellsOf(r)
	cells := k.cells[from:to]
	if isSpanned := k.rows[r].joined || int(k.reach) > r+1; isSpanned || len(cells) == 0 {
		return false, false
	}
	areHeaders := true
	askToRepeat := true
	mayRepeat := k.scope.repeat.Or(true)
	for i := range cells {
		c := &cells[i]
		areHeaders = areHeaders && c.declared.Role == display.RoleTableHeader
		askToRepeat = askToRepeat && c.repeat.Value
		mayRepeat = mayRepeat && c.repeat.Or(true)
	}
	isAcross := len(cells) == 1 && (cells[0].columns > 1 || cells[0].declared.ColumnSpan == content.SpanToEnd)
	// A browser repeats no heading, so under CSS one has to ask.
	isUsual := areHeaders && (isAcross || isAtStart) && k.scope.repeat.Or(k.css == nil)
	own := k.rows[r].repeat
	return own.Or(k.isInHeading || mayRepeat && (askToRepeat || isUsual)), areHeaders
}

// endHeading ends the scope's open stretch above a row, and keeps it if any row lies under the heading.
func (k *collector) endHeading(end int) {
	s := k.scope.heading
	k.scope.heading = nil
	if s == nil || s.headingEnd >= end || s.headingEnd-s.first > mostHeadingRows {
		return
	}
	s.end = end
	for r := s.first; r < s.headingEnd; r++ {
		k.rows[r].ownStyle().keepWithNext = true
	}
	k.stretches = append(k.stretches, s)
}

// addBodyGroup adds a group's rows and its subtotal, and returns the index of its first row.
func (k *collector) addBodyGroup(n *content.RowGroup) int {
	outer, first := k.scope, len(k.rows)
	k.scope = &scope{first: first, isGroup: true, repeat: boxOf(n.Box).Repeat}
	k.addRowGroup(n)
	k.endGroup()
	own := k.scope
	var totals *stretch
	if n.Carry != nil && len(k.rows) > first {
		totals = &stretch{first: first, ledger: k.groupLedger(n, first)}
		k.scope = nil // The subtotal is no heading.
		k.addSubtotal(n, totals.ledger)
		k.scope = own
	}
	k.endHeading(len(k.rows))
	if totals != nil {
		totals.end = len(k.rows)
		totals.ledger.end = len(k.rows)
		k.stretches = append(k.stretches, totals)
	}
	k.scope = outer
	return first
}

// nameOfGroup returns the text of the first cell of a group's heading, or else of its subtotal's label.
func (k *collector) nameOfGroup(n *content.RowGroup) string {
	label := []content.Node{n.Carry.Subtotal}
	if heading := k.scope.heading; heading != nil && heading.first == k.scope.first {
		label = k.cells[k.rows[heading.first].firstCell].children()
	}
	return strings.Join(strings.Fields(plainText(label)), " ")
}

// nestStretches sorts them by their first rows, and tells each which one holds it.
func (t *Table) nestStretches() {
	// A group's heading stands above what it has brought forward.
	headingsFirst := func(s *stretch) int {
		if s.ledger == nil {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(t.stretches, func(a, b *stretch) int {
		return cmp.Or(a.first-b.first, b.end-a.end, headingsFirst(a)-headingsFirst(b))
	})
	var last *stretch
	for _, s := range t.stretches {
		s.outer = last.holding(s.first)
		last = s
	}
}

// holding returns the stretch itself or the nearest round it that reaches down to a row. It takes and may give nil.
func (s *stretch) holding(row int) *stretch {
	for s != nil && s.end <= row {
		s = s.outer
	}
	return s
}

// stretchesAt returns those that a break at some position interrupts, from the outermost in.
func (t *Table) stretchesAt(at position) (broken []*stretch) {
	begun := sort.Search(len(t.stretches), func(i int) bool { return t.stretches[i].first >= at.rowsBegun() })
	if begun == 0 {
		return nil
	}
	for s := t.stretches[begun-1].holding(at.row); s != nil; s = s.outer {
		if s.ledger != nil || s.headingEnd <= at.row {
			broken = append(broken, s)
		}
	}
	slices.Reverse(broken)
	return broken
}
