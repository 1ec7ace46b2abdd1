package table

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// remainder is what is left of a table. It is never changed.
type remainder struct {
	// panels begins with the one that position is in.
	panels []*panel
	position
	// isContinued is true after the first fragment, and hasCarriedTotals if that ended with carried totals.
	isContinued, hasCarriedTotals bool
}

// Next returns as many panels as fit, the last of them perhaps in part.
func (t *remainder) Next(r flow.Region) (*frame.Frame, flow.Block) {
	f, next := t.nextOfPanel(r, t.isContinued)
	if f == nil {
		return nil, t
	}
	for len(next.panels) > 0 && next.row == 0 && !next.isBegun {
		const panelGap = 1.5 // ems
		y := f.Height + panelGap*t.panels[0].style.Size
		below := r
		if r.Height < frame.Unlimited/2 {
			below.Height = r.Height - y
			below.Force = false
		}
		more, after := next.nextOfPanel(below, false)
		if more == nil {
			break
		}
		f.Place(0, y, more)
		f.Height = y + more.Height
		next = after
	}
	if len(next.panels) == 0 {
		return f, nil
	}
	return f, &next
}

// fragment is what one region shows of a panel, from top to bottom.
type fragment struct {
	*panelLayout
	caption *frame.Frame
	runs    []*rowRun
}

func (f *fragment) add(p *rowRun) {
	if p != nil {
		f.runs = append(f.runs, p)
	}
}

// depthOf returns where a row would start below all the runs, or with nil where the fragment ends.
func (f *fragment) depthOf(next *row) (y Pt) {
	if f.caption != nil {
		y = f.caption.Height
	}
	var upper *row
	for _, p := range f.runs {
		y += f.rules.between(upper, p.firstRow()).height() + p.height()
		upper = p.lastRow()
	}
	return y + f.rules.between(upper, next).height()
}

// top returns a fragment with all that stands above its rows.
func (t *remainder) top(l *panelLayout, withCaption, withHeadings bool) (top fragment, hasHeadings bool) {
	top.panelLayout = l
	if withCaption {
		top.caption = l.caption
	}
	if t.row >= l.head {
		top.add(l.header)
	}
	hasHeadings = top.resume(t.position, t.hasCarriedTotals, withHeadings)
	return top, hasHeadings
}

// nextOfPanel returns a fragment of the first panel, which is nil if nothing fits, and what is left after it.
func (t *remainder) nextOfPanel(r flow.Region, withCaption bool) (*frame.Frame, remainder) {
	l := t.panels[0].layoutFor(r.Room)
	l.job.Check()
	top, hasHeadings := t.top(l, withCaption, true)
	f, body, hasTotals := top.fill(t.position, r)
	fits := func(f fragment) bool { return f.depthOf(nil) <= r.Height+frame.Slack }
	if hasHeadings && r.Force && (!fits(f) || body.next.row == t.row) {
		// The headings give way to a row that would fit without them.
		top, _ = t.top(l, withCaption, false)
		roomier, longer, withTotals := top.fill(t.position, r)
		if !fits(f) || fits(roomier) && longer.next.row > t.row && !t.isBegun {
			f = roomier
			body = longer
			hasTotals = withTotals
		}
	}
	if body == nil {
		return nil, *t
	}
	next := remainder{panels: t.panels, position: body.next, isContinued: true, hasCarriedTotals: hasTotals}
	omitted := l.omitted
	if !fits(f) {
		if !r.Force {
			return nil, *t
		}
		if len(f.runs) > 1 && (l.carries || t.hasCarriedTotals) {
			omitted = "carried totals"
		}
		// The rows must fit, even at the price of all that would be repeated.
		f = fragment{panelLayout: l, runs: []*rowRun{body}}
		next.hasCarriedTotals = false
	}
	if body.next.row == len(l.rows) {
		next = remainder{panels: t.panels[1:], isContinued: true}
		omitted = ""
	}
	painted := f.paint(r.Width)
	l.report(painted, body, r, omitted)
	if next.hasCarriedTotals {
		for _, carried := range l.ledgersAt(body.next) {
			for _, doubt := range carried.suspectedSubtotalsAbove(body.next) {
				painted.Report(doubt)
			}
		}
	}
	return painted, next
}

// fill adds rows from a position on, and what follows them at a break. Body is nil if none fit.
func (f fragment) fill(from position, r flow.Region) (filled fragment, body *rowRun, hasTotals bool) {
	room := r.Height - f.depthOf(&f.rows[from.row])
	totalsHeight := f.totalsHeight
	// A script may make a total taller than the sample was.
	const tries = 3
	for range tries {
		reserved := max(f.closing, f.rules.between(&f.rows[len(f.rows)-1], nil).height())
		if f.carries && from.row < f.foot {
			reserved += totalsHeight
		}
		if f.footer != nil && from.row < f.foot {
			reserved += f.footer.height() + f.closing
		}
		body = f.chooseBreak(from, room, room-reserved, r.Force)
		if body == nil {
			break
		}
		filled = f
		filled.runs = append(slices.Clip(f.runs), body)
		if body.last() < f.head || body.last() >= f.foot || body.next.row == len(f.rows) {
			return filled, body, false
		}
		var ledgers []*ledger
		if f.carries {
			ledgers = f.ledgersAt(body.next)
		}
		hasTotals = len(ledgers) > 0
		var actualHeight Pt
		for _, carried := range ledgers {
			if totals := f.totalsAt(carried, content.TableFooter, body.next); totals != nil {
				filled.add(totals)
				actualHeight += totals.height() + f.closing
			}
		}
		if body.next.row < f.foot {
			filled.add(f.footer)
		}
		excess := filled.depthOf(nil) - r.Height
		if excess <= frame.Slack || actualHeight <= totalsHeight {
			break
		}
		totalsHeight = actualHeight
	}
	return filled, body, hasTotals
}

// chooseBreak returns all the rows that are left if they fit a height, or else those above the best break.
// Limit is the height less what has to follow the rows at a break.
func (l *panelLayout) chooseBreak(from position, height, limit Pt, force bool) *rowRun {
	end := len(l.rows)
	w := l.depthsFrom(from, end, height, limit, force)
	reachesEnd := from.row+len(w.bottoms) == end
	bottomRule := l.rules.between(&l.rows[end-1], nil).height()
	if opener := w.pageOpener(); opener > 0 && height < frame.Unlimited/2 {
		if w.bottoms[opener-1-from.row] <= limit+frame.Slack {
			return w.cut(opener-1, bendRules)
		}
	} else if depth := w.bottoms[len(w.bottoms)-1]; reachesEnd && depth+bottomRule <= height+frame.Slack {
		w.limit = max(limit, depth)
		return w.cut(end-1, bendRules)
	}
	// stop is the first row that does not fit above a break.
	index := max(slices.IndexFunc(w.bottoms, func(depth Pt) bool { return depth > limit+frame.Slack }), 0)
	stop := from.row + index
	if l.maySplit(stop, w.bottoms[index]-w.tops[index]) || from.isBegun && index == 0 {
		if p := w.cut(stop, keepRules); p != nil {
			return p
		}
	}
	for r := stop; r > from.row; r-- {
		if !l.keepsAbove(r) {
			if p := w.cut(r-1, keepRules); p != nil {
				return p
			}
		}
	}
	if !force {
		return nil
	}
	// There is no good break, so the preferences are given up one by one.
	if stop == from.row || stop == l.head {
		if p := w.cut(stop, bendRules); p != nil {
			return p
		}
	}
	if stop > from.row {
		return w.cut(stop-1, bendRules)
	}
	return w.cut(stop, overflow)
}

// pageOpener returns the first row among the depths that a page break parts from the body's rows above it, or 0.
func (w *rowDepths) pageOpener() int {
	for r := max(w.from.row, w.head) + 1; r < min(w.from.row+len(w.bottoms), w.foot); r++ {
		if w.rows[r].opensPage {
			return r
		}
	}
	return 0
}

// maySplit reports whether a row of some height may be broken across pages.
func (l *panelLayout) maySplit(r int, height Pt) bool {
	row, full := &l.rows[r], l.fullOfBody()
	if l.css != nil && !row.keepTogether && r >= l.head && r < l.foot && l.hasSeveralLines(r) {
		return true
	}
	if row.keepTogether || !row.height.IsZero() || r < l.head || r >= l.foot {
		return height > max(full, l.full[row.part])+frame.Slack
	}
	return height > mostKept*full
}

// report adds the faults of a fragment.
func (l *panelLayout) report(f *frame.Frame, body *rowRun, r flow.Region, omitted string) {
	isTooTall := func(e frame.Event) bool {
		fault, ok := e.Insert.(frame.Fault)
		return ok && fault.TooTall
	}
	switch {
	case f.Height <= r.Height+frame.Slack:
		// What was too tall for its cell has been given the room of the repeated rows.
		f.Events = slices.DeleteFunc(f.Events, isTooTall)
	case !slices.ContainsFunc(f.Events, isTooTall):
		f.ReportTooTall(diag.Errorf(body.lastRow().pos,
			"this row is %.1fpt tall and cannot be split, but a page has room for %.1fpt", f.Height, max(r.Height, 0)).
			WithHint("make it smaller, or the page larger"))
	}
	if omitted != "" {
		f.Report(diag.Warningf(l.node.Pos, "a page has too little room to repeat this table's %s", omitted))
	}
	if l.isNarrowed && body.first == 0 {
		f.Report(diag.Warningf(l.node.Pos,
			"the columns' widths add up to more than the %.1fpt that there is room for, so they are narrowed", r.Width))
	}
}
