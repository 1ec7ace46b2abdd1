package table

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// resume adds what leads back into the body after a break: the totals that are brought forward, if any were carried,
// and the headings of the groups that go on, as far as they leave a page enough room.
func (f *fragment) resume(at position, withTotals, withHeadings bool) (hasHeadings bool) {
	withTotals = withTotals && f.carries
	if withTotals && f.shows(f.ledger) {
		f.add(f.totalsAt(f.ledger, content.TableBody, at))
	}
	for _, s := range f.stretchesAt(at) {
		switch {
		case s.ledger != nil:
			if withTotals && f.shows(s.ledger) {
				f.add(f.totalsAt(s.ledger, content.TableBody, at))
			}
		case withHeadings:
			heading := f.whole(s.first, s.headingEnd)
			if f.depthOf(heading.firstRow())+heading.height() <= mostRepeated*f.room.Full {
				f.add(heading)
				hasHeadings = true
			}
		}
	}
	return hasHeadings
}

// ledgersAt returns those whose totals the panel carries over a break, from the innermost group's to the table's.
func (p *panel) ledgersAt(at position) (ledgers []*ledger) {
	for _, s := range slices.Backward(p.stretchesAt(at)) {
		if p.shows(s.ledger) {
			ledgers = append(ledgers, s.ledger)
		}
	}
	if p.shows(p.ledger) {
		ledgers = append(ledgers, p.ledger)
	}
	return ledgers
}

// repeat has a cell that spans a break show its content again, all of which stood above the break.
// A long text is not repeated, nor an amount that counts toward a total, since a reader would add it twice.
func (w *rowDepths) repeat(index int) (again repeatedCell, isRepeated bool) {
	c := &w.cells[index]
	if c.rows == 1 || c.isCarried || !c.repeat.Or(w.css == nil) {
		return repeatedCell{}, false
	}
	again.shownCell = shownCell{cell: c, frame: w.frames[index], y: c.padding.Top, isWhole: true, isRepeat: true}
	if baseline, isShared := w.baselineOf(index); isShared && !w.from.isBegun {
		again.y = max(w.sizes[w.from.row].baseline-baseline, again.y)
	}
	height, _ := w.extentOf(index)
	again.bottom = again.y + height + c.padding.Bottom
	most := min(mostKept*w.full[w.rows[c.row].part], w.limit)
	if height == 0 || again.bottom > most+frame.Slack {
		return repeatedCell{}, false
	}
	if w.repeated == nil {
		w.repeated = map[int]repeatedCell{}
	}
	w.repeated[index] = again
	return again, true
}
