package table

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// panelLayout is a panel made ready to be cut into fragments for one room.
type panelLayout struct {
	*rowLayout
	room frame.Room

	// What is shown again at a break. Each is nil or false if there is none or no room for it.
	header, footer *rowRun
	caption        *frame.Frame
	carries        bool
	// omitted names what a page has no room to repeat.
	omitted string

	// totalsHeight is what a carried total is expected to take, and closing the most that the
	// gap below the last row of a fragment can.
	totalsHeight, closing Pt
	// keeps says of each row whether it should be on the same page as the one above. It is made
	// when the table first has to break.
	keeps []bool
}

func (p *panel) layoutFor(room frame.Room) *panelLayout {
	for _, l := range p.latest {
		if l != nil && l.room == room {
			return l
		}
	}
	l := &panelLayout{rowLayout: p.geometryFor(room.Width).newRowLayout(p.grid), room: room}
	edges := p.rules.between(nil, &p.rows[0]).height() + p.rules.between(&p.rows[len(p.rows)-1], nil).height()
	full := max(room.Full-edges, room.Full/2)
	l.layRows(0, p.head, full)
	l.layRows(p.foot, len(p.rows), full)
	l.layRows(p.head, p.foot, max(full-l.chooseRepeats(), full/4))
	if p.css != nil {
		l.growRows()
	}
	p.latest[0], p.latest[1] = l, p.latest[0]
	return l
}

// mostRepeated is the share of a page that may go to what is shown again.
const mostRepeated = 0.6

// mostRepeatedByCSS is the share that a browser lets a header or a footer take. A taller one is shown once.
const mostRepeatedByCSS = 0.25

// chooseRepeats returns the height that they take from each page.
func (l *panelLayout) chooseRepeats() (used Pt) {
	fits := func(what string, height Pt) bool {
		if l.css != nil && height > mostRepeatedByCSS*l.room.Full {
			return false
		}
		if used+height > mostRepeated*l.room.Full {
			l.omitted = what
			return false
		}
		used += height
		return true
	}
	if l.head == l.foot {
		return 0
	}
	// Any row of the body may come before a break.
	var thickest row
	thickest.rowStyle = l.rows[l.head].rowStyle
	for i := range l.rows {
		r := &l.rows[i]
		thickest.bottomBorder = max(thickest.bottomBorder, r.bottomBorder, float32(r.bottom.width))
	}
	closeAbove := func(lower *row) { l.closing = max(l.closing, l.rules.between(&thickest, lower).height()) }
	closeAbove(nil)

	if l.head > 0 && l.repeats[content.TableHeader].Or(!l.node.HeaderOnce) {
		header := l.whole(0, l.head)
		if fits("header", header.height()+l.rules.between(header.lastRow(), &l.rows[l.head]).height()) {
			l.header = header
		}
	}
	if slices.ContainsFunc(l.ledgers(), l.shows) {
		l.carries = fits("carried totals", l.measureTotals(closeAbove))
	}
	if l.foot < len(l.rows) && l.repeats[content.TableFooter].Or(!l.node.FooterOnce) {
		footer := l.whole(l.foot, len(l.rows))
		closeAbove(footer.firstRow())
		if fits("footer", footer.height()+l.closing) {
			l.footer = footer
		}
	}
	if l.continued != nil {
		caption := *l.continued.Whole(l.room).Repeat()
		_, below := l.continued.Margins(l.room)
		caption.Height += below
		if fits("caption", caption.Height) {
			l.caption = &caption
		}
	}
	return used
}

// measureTotals sets totalsHeight, and returns the most that the totals take of a page at its top and foot together.
// It calls closeAbove with the first row of each.
func (l *panelLayout) measureTotals(closeAbove func(*row)) (most Pt) {
	// need is the height of the totals at one end of a page, and at both.
	type need struct{ oneEnd, bothEnds Pt }
	plus := func(outer need, of *ledger) need {
		var tallest Pt
		for _, g := range l.samplesOf(of) {
			if p := l.layTotals(g); p != nil {
				closeAbove(p.firstRow())
				tallest = max(tallest, p.height()+l.rules.between(p.lastRow(), nil).height())
				outer.bothEnds += p.height() + l.closing
			}
		}
		outer.oneEnd += tallest
		l.totalsHeight = max(l.totalsHeight, outer.oneEnd)
		most = max(most, outer.bothEnds)
		return outer
	}
	// A group's totals come with those of the groups round it, and with the table's.
	needs := map[*stretch]need{nil: plus(need{}, l.ledger)}
	for _, s := range l.stretches {
		needs[s] = plus(needs[s.outer], s.ledger)
	}
	return most
}

// whole returns some rows unbroken, to be shown again.
func (s *rowLayout) whole(from, to int) *rowRun {
	w := s.depthsFrom(position{row: from}, to, frame.Unlimited, frame.Unlimited, false)
	p := w.cut(to-1, keepRules)
	p.isRepeat = true
	return p
}

// mostKept is the share of a page that is left empty rather than split a row or a span.
const mostKept = 1.0 / 3

// keepsAbove reports whether a break above a row is to be avoided.
func (l *panelLayout) keepsAbove(r int) bool {
	if l.keeps == nil {
		l.findKeeps()
	}
	return l.keeps[r]
}

func (l *panelLayout) findKeeps() {
	count := len(l.rows)
	w := l.depthsFrom(position{}, count, frame.Unlimited, frame.Unlimited, false)
	l.keeps = make([]bool, count)
	keep := func(first, last int, most Pt) {
		if w.bottoms[last]-w.tops[first] <= most {
			for r := first + 1; r <= last; r++ {
				l.keeps[r] = true
			}
		}
	}
	keepStretches := func(continues func(*row) bool, most Pt) {
		for first, last := 0, 0; first < count; first = last + 1 {
			for last = first; last+1 < count && continues(&l.rows[last+1]); {
				last++
			}
			keep(first, last, most)
		}
	}
	full := l.fullOfBody()
	keepStretches(func(r *row) bool { return r.joined && l.css == nil }, mostKept*full)
	keepStretches(func(r *row) bool { return r.kept }, full)
	// One short row alone on a page looks lost, as a line of a paragraph does. A browser does not care.
	if l.foot-l.head >= 2 && l.css == nil {
		keep(l.head, l.head+1, mostKept*full/2)
		keep(l.foot-2, l.foot-1, mostKept*full/2)
	}
	for r := 1; r < count; r++ {
		l.keeps[r] = l.keeps[r] || r <= l.head || r >= l.foot || l.rows[r-1].keepWithNext || l.rows[r].keepWithPrevious
	}
}

func (l *panelLayout) fullOfBody() Pt {
	if l.head == l.foot {
		return l.room.Full
	}
	return l.full[l.rows[l.head].part]
}
