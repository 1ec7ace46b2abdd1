package flexgrid

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// rest is what is left of an arrangement. It is a flow.Block, and chooses where each fragment ends.
//
// Depths here are those of the endless page. Splitting makes an item taller than it was arranged, since the foot of a
// page stays empty, and so the rows below it move down: see cut.depthOf.
type rest struct {
	*arrangement
	// depth is where the next fragment starts.
	depth Pt
	// open are the items that an earlier fragment has reached but not finished, and rows are those after them.
	open    []openItem
	rows    []row
	isFirst bool
	// resumed has, by their indexes, the items of rows that had been open before a change of width.
	resumed map[int]openItem

	// answers has the last answer to an unforced and to a forced region. Each container around this one asks for
	// both, which would otherwise take exponential time.
	answers map[bool]answer
}

type answer struct {
	region   flow.Region
	fragment *frame.Frame
	rest     flow.Block
}

// row is the items whose lines or areas start at one depth.
type row struct {
	// end is as far as they reach, apart from those that go on beside the next row.
	top, end Pt
	// items are indexes of arrangement.placed.
	items                                           []int
	keepsTogether, keepsAbove, opensPage, hasBreaks bool
}

// openItem is an item that is to be cut.
type openItem struct {
	index int
	// content is what has not been shown of it. It is nil if only an empty part of its box is left.
	content  flow.Block
	hasBegun bool
	// shown is the height of its box on earlier pages.
	shown Pt
}

func (a *arrangement) newStart() *rest {
	all := make([]int, len(a.placed))
	for i := range all {
		all[i] = i
	}
	start := &rest{arrangement: a, rows: a.rowsOf(all), isFirst: true}
	for i := range a.placed {
		// Long text that is centred in a box as tall as the page would start above the paper.
		if p := &a.placed[i]; p.reach() > a.room.Full && p.position[vertical] < p.top {
			start.depth = min(start.depth, p.position[vertical])
		}
	}
	return start
}

// rowsOf sorts some items into rows.
func (a *arrangement) rowsOf(items []int) (rows []row) {
	slices.SortStableFunc(items, func(i, j int) int { return cmp.Compare(a.placed[i].top, a.placed[j].top) })
	keepsWithNext := false
	for len(items) > 0 {
		r := row{top: a.placed[items[0]].top, keepsAbove: keepsWithNext}
		count := 1
		for count < len(items) && a.placed[items[count]].top <= r.top+frame.Slack {
			count++
		}
		r.items, items = items[:count], items[count:]
		r.end = r.top
		keepsWithNext = false
		for _, i := range r.items {
			p := &a.placed[i]
			r.keepsAbove = r.keepsAbove || p.KeepWithPrevious
			r.hasBreaks = r.hasBreaks || p.HasBreaks
			r.opensPage = r.opensPage || p.OpensPage
			if len(items) == 0 || p.bottom <= a.placed[items[0]].top+frame.Slack {
				r.end = max(r.end, p.position[vertical]+p.reach())
				r.keepsTogether = r.keepsTogether || p.KeepTogether
				keepsWithNext = keepsWithNext || p.KeepWithNext
			}
		}
		rows = append(rows, r)
	}
	return rows
}

// reach is the height of an item together with the content that overflows it, none of which may be lost.
func (p *placement) reach() Pt {
	if p.Clips || p.content().Lines == 0 {
		return p.size[vertical]
	}
	return max(p.size[vertical], p.Border.Top+p.padding.Top+p.content().Depth())
}

// fitsWhole reports whether the start of an arrangement needs no break within some height.
func (t *rest) fitsWhole(height Pt) bool {
	limit := max(height, 0) + frame.Slack
	if t.height > limit || t.depth < 0 {
		return false
	}
	for i := range t.placed {
		if p := &t.placed[i]; p.HasBreaks || p.position[vertical]+p.reach() > limit {
			return false
		}
	}
	return len(t.rows) == 0 || !slices.ContainsFunc(t.rows[1:], func(r row) bool { return r.opensPage })
}

// Next returns as much as fits.
func (t *rest) Next(r flow.Region) (*frame.Frame, flow.Block) {
	if known, ok := t.answers[r.Force]; ok && known.region == r {
		return known.fragment, known.rest
	}
	found := answer{region: r}
	if c := t.inWidth(r.Width).choose(r); c != nil {
		found.fragment, found.rest = c.assemble()
	}
	if t.answers == nil {
		t.answers = map[bool]answer{}
	}
	t.answers[r.Force] = found
	return found.fragment, found.rest
}

// leftOf returns what there is to show of an item in one of the rows.
func (t *rest) leftOf(index int) openItem {
	if o, ok := t.resumed[index]; ok {
		return o
	}
	return openItem{index: index, content: t.placed[index].Body}
}

// mostKept is the share of a page that is left empty rather than split a row, as in a table.
const mostKept = 1.0 / 3

func (t *rest) maySplit(r *row, full Pt) bool {
	if r.hasBreaks {
		return true
	}
	if r.keepsTogether {
		return r.end-r.top > full+frame.Slack
	}
	return t.CSSModel || r.end-r.top > mostKept*full
}

// choose returns the best cut for a region, or nil if there is none that is acceptable.
func (t *rest) choose(r flow.Region) *cut {
	t.Job.Check()
	mildest := keepRules
	if r.Force {
		mildest = bendRules
	}
	start := t.newCut(r, mildest)
	if start == nil {
		return nil
	}
	fitting, reachesNext := start.fittingRows()
	if reachesNext && t.maySplit(&t.rows[fitting], r.Full) {
		if c := start.with(fitting+1, keepRules); c != nil {
			return c
		}
	}
	for count := fitting; count >= 0; count-- {
		// A row that is out of reach has no say in where the open items break.
		isFree := count == len(t.rows) || !t.rows[count].keepsAbove || t.rows[count].opensPage || start.goesOn(count)
		if isFree {
			if c := start.with(count, keepRules); c != nil {
				return c
			}
		}
	}
	if !r.Force {
		return nil
	}
	if c := start.with(fitting, bendRules); c != nil {
		return c
	}
	if reachesNext {
		if c := start.with(fitting+1, bendRules); c != nil {
			return c
		}
	}
	start = t.newCut(r, overflow)
	if slices.ContainsFunc(t.open, func(o openItem) bool { return o.content != nil }) {
		return start.with(0, overflow)
	}
	return start.with(min(len(t.rows), 1), overflow)
}
