package table

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// rest is what is left of a table. It is never changed.
type rest struct {
	// panels begins with the one that position is in.
	panels []*panel
	position
	// isContinued is true after the first fragment, and isOwed if that ended with carried totals.
	isContinued, isOwed bool
}

// Next returns as many panels as fit, the last of them perhaps in part.
func (t *rest) Next(r flow.Region) (*frame.Frame, flow.Block) {
	f, next := t.nextOfPanel(r, t.isContinued)
	if f == nil {
		return nil, t
	}
	for len(next.panels) > 0 && next.row == 0 && !next.isBegun {
		const panelGap = 1.5
		y := f.Height + panelGap*t.panels[0].style.Size
		below := r
		if r.Height < frame.Unlimited/2 {
			below.Height, below.Force = r.Height-y, false
		}
		more, after := next.nextOfPanel(below, false)
		if more == nil {
			break
		}
		f.Place(0, y, more)
		f.Height, next = y+more.Height, after
	}
	if len(next.panels) == 0 {
		return f, nil
	}
	return f, &next
}

// fragment is what one region shows of a panel, from top to bottom.
type fragment struct {
	*layout
	caption *frame.Frame
	pieces  []*piece
}

func (f *fragment) add(p *piece) {
	if p != nil {
		f.pieces = append(f.pieces, p)
	}
}

// depthOf returns where a row would start below all the pieces, or with nil where the fragment ends.
func (f *fragment) depthOf(next *row) (y Pt) {
	if f.caption != nil {
		y = f.caption.Height
	}
	var upper *row
	for _, p := range f.pieces {
		y += f.rules.between(upper, p.firstRow()).height() + p.height()
		upper = p.lastRow()
	}
	return y + f.rules.between(upper, next).height()
}

func (t *rest) nextOfPanel(r flow.Region, withCaption bool) (*frame.Frame, rest) {
	l := t.panels[0].layoutFor(r.Room)
	l.job.Check()
	top := fragment{layout: l}
	if withCaption {
		top.caption = l.caption
	}
	if t.row >= l.head {
		top.add(l.header)
	}
	if t.isOwed && l.carries {
		top.add(l.brought(t.position))
	}
	f, body, isOwed := top.fill(t.position, r)
	if body == nil {
		return nil, *t
	}
	next := rest{panels: t.panels, position: body.next, isContinued: true, isOwed: isOwed}
	omitted := l.omitted
	if f.depthOf(nil) > r.Height+frame.Slack {
		if !r.Force {
			return nil, *t
		}
		if len(f.pieces) > 1 && (l.carries || t.isOwed) {
			omitted = "carried totals"
		}
		f, next.isOwed = fragment{layout: l, pieces: []*piece{body}}, false
	}
	if body.next.row == len(l.rows) {
		next, omitted = rest{panels: t.panels[1:], isContinued: true}, ""
	}
	painted := f.paint(r.Width)
	l.report(painted, body, r, omitted)
	if next.isOwed {
		for _, doubt := range l.ledger.doubtsAbove(body.next) {
			painted.Report(doubt)
		}
	}
	return painted, next
}

// fill adds rows from a position on, and what follows them at a break. Body is nil if none fit.
func (f fragment) fill(from position, r flow.Region) (filled fragment, body *piece, isOwed bool) {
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
		if body = f.choose(from, room, room-reserved, r.Force); body == nil {
			break
		}
		filled = f
		filled.pieces = append(slices.Clip(f.pieces), body)
		if body.last() < f.head || body.last() >= f.foot || body.next.row == len(f.rows) {
			return filled, body, false
		}
		var totals *piece
		if isOwed = f.carries; isOwed {
			totals = f.forward(body.next)
			filled.add(totals)
		}
		if body.next.row < f.foot {
			filled.add(f.footer)
		}
		excess := filled.depthOf(nil) - r.Height
		if excess <= frame.Slack || totals == nil || totals.height() <= totalsHeight {
			break
		}
		totalsHeight = totals.height() + f.closing
	}
	return filled, body, isOwed
}

// choose returns all the rows that are left if they fit a height, or else those above the best break.
func (l *layout) choose(from position, height, limit Pt, force bool) *piece {
	end := len(l.rows)
	w := l.walk(from, end, height, limit, force)
	if opener := w.pageOpener(); opener > 0 && height < frame.Unlimited/2 {
		if w.bottoms[opener-1-from.row] <= limit+frame.Slack {
			return w.cut(opener-1, bendRules)
		}
	} else if depth := w.bottoms[len(w.bottoms)-1]; from.row+len(w.bottoms) == end && depth+l.rules.between(&l.rows[end-1], nil).height() <= height+frame.Slack {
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

// pageOpener returns the first row of a walk that a page break parts from the body's rows above it, or 0.
func (w *walk) pageOpener() int {
	for r := max(w.from.row, w.head) + 1; r < min(w.from.row+len(w.bottoms), w.foot); r++ {
		if w.rows[r].opensPage {
			return r
		}
	}
	return 0
}

func (l *layout) maySplit(r int, height Pt) bool {
	row, full := &l.rows[r], l.fullOfBody()
	if row.keepTogether || !row.height.IsZero() || r < l.head || r >= l.foot {
		return height > max(full, l.full[row.part])+frame.Slack
	}
	return height > mostKept*full
}

// report adds the faults of a fragment.
func (l *layout) report(f *frame.Frame, body *piece, r flow.Region, omitted string) {
	isTooTall := func(e frame.Event) bool {
		fault, ok := e.Insert.(frame.Fault)
		return ok && fault.TooTall
	}
	switch {
	case f.Height <= r.Height+frame.Slack:
		// What was too tall for its cell has been given the room of the repeated rows.
		f.Events = slices.DeleteFunc(f.Events, isTooTall)
	case !slices.ContainsFunc(f.Events, isTooTall):
		f.ReportTooTall(diag.Errorf(body.lastRow().meta.Pos, "this row is %.1fpt tall and cannot be split, but a page has room for %.1fpt", f.Height, max(r.Height, 0)).
			WithHint("make it smaller, or the page larger"))
	}
	if omitted != "" {
		f.Report(diag.Warningf(l.node.Pos, "a page has too little room to repeat this table's %s", omitted))
	}
	if l.isNarrowed && body.first == 0 {
		f.Report(diag.Warningf(l.node.Pos, "the columns' widths add up to more than the %.1fpt that there is room for, so they are narrowed", r.Width))
	}
}
