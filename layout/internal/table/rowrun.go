package table

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// position is a place between the fragments of a table. It is never changed.
type position struct {
	row int
	// isBegun is true if the row itself was split, and so all its cells are open.
	isBegun bool
	open    []openCell
}

// rowsBegun counts the rows of which anything lies above the position.
func (p position) rowsBegun() int {
	if p.isBegun {
		return p.row + 1
	}
	return p.row
}

// openCell is a cell whose area goes on from an earlier fragment.
type openCell struct {
	index int
	// rest is nil if all its content has been shown.
	rest flow.Block
}

// rowRun is consecutive rows, at their depths from the top of the first.
type rowRun struct {
	*rowLayout
	first         int
	tops, bottoms []Pt
	shown         []shownCell
	// next is where the table goes on after the run.
	next position
	// isRepeat is true if the rows are shown elsewhere too, where their notes and anchors count.
	isRepeat bool
}

// shownCell is what a run shows of a cell, at a depth.
type shownCell struct {
	*cell
	// frame is nil if the cell shows nothing here, or else its phrase on one line.
	frame *frame.Frame
	y     Pt
	// index is that of the cell in the grid, if it is whole.
	index   int32
	isWhole bool
	// isRepeat is true if an earlier fragment has shown the same.
	isRepeat bool
}

func (p *rowRun) height() Pt     { return p.bottoms[len(p.bottoms)-1] }
func (p *rowRun) last() int      { return p.first + len(p.tops) - 1 }
func (p *rowRun) firstRow() *row { return &p.rows[p.first] }
func (p *rowRun) lastRow() *row  { return &p.rows[p.last()] }

// rowDepths is the depths that rows would have from some position on, if nothing more were split.
type rowDepths struct {
	*rowLayout
	from position
	// The last row may be too deep to fit.
	tops, bottoms []Pt
	// limit is the depth at which cells are cut.
	limit Pt
	// cuts keeps each cell from being cut twice, which would take exponential time in nested tables.
	cuts map[cutKey]cellCut
	// repeated has, by their indexes, the open cells that show their content again.
	repeated map[int]repeatedCell
}

type repeatedCell struct {
	shownCell
	bottom Pt
}

type cutKey struct {
	index    int
	isForced bool
}

// cellCut is the part of a cell that lies above the limit. Its frame is nil if nothing fits.
type cellCut struct {
	frame     *frame.Frame
	y, bottom Pt
	rest      flow.Block
}

// depthsFrom goes down the rows before end, until one is deeper than most.
func (s *rowLayout) depthsFrom(from position, end int, most, limit Pt, force bool) *rowDepths {
	const usualRows = 64
	size := end - from.row
	if most < frame.Unlimited {
		size = min(size, usualRows)
	}
	w := &rowDepths{rowLayout: s, from: from, limit: limit, tops: make([]Pt, 0, size), bottoms: make([]Pt, 0, size)}
	// A span is a cell that holds the bottom of its last row down.
	type span struct {
		lastRow int
		bottom  Pt
	}
	var spans []span
	for _, open := range from.open {
		if open.rest == nil {
			if again, isRepeated := w.repeat(open.index); isRepeated {
				spans = append(spans, span{again.lastRow(), again.bottom})
			}
			continue
		}
		cut := w.cutCell(open, 0, false)
		if cut.frame == nil && force {
			cut = w.cutCell(open, 0, true)
		}
		if cut.frame == nil || cut.rest != nil || cut.bottom > limit+frame.Slack {
			cut.bottom = 2 * frame.Unlimited // The cell goes on beyond this fragment, however tall that is.
		}
		spans = append(spans, span{s.cells[open.index].lastRow(), cut.bottom})
	}
	var y Pt
	for r := from.row; r < end && (r == from.row || y <= most+frame.Slack); r++ {
		if r > from.row {
			y += s.rules.between(&s.rows[r-1], &s.rows[r]).height()
		}
		w.tops = append(w.tops, y)
		if r > from.row || !from.isBegun {
			if r+1 < len(s.rows) && s.rows[r+1].joined {
				for i, to := s.cellsOf(r); i < to; i++ {
					if c := &s.cells[i]; c.rows > 1 {
						spans = append(spans, span{c.lastRow(), y + s.heightOf(i)})
					}
				}
			}
			y += s.sizes[r].height
		}
		for _, sp := range spans {
			if sp.lastRow == r {
				y = max(y, sp.bottom)
			}
		}
		spans = slices.DeleteFunc(spans, func(sp span) bool { return sp.lastRow == r })
		w.bottoms = append(w.bottoms, y)
	}
	return w
}

// cutCell lays out as much of a cell as fits between a depth and the limit.
func (w *rowDepths) cutCell(open openCell, top Pt, force bool) cellCut {
	key := cutKey{open.index, force}
	if cut, ok := w.cuts[key]; ok {
		return cut
	}
	c := &w.cells[open.index]
	cut := cellCut{y: top + c.padding.Top}
	if int(c.row) >= w.from.row && (int(c.row) > w.from.row || !w.from.isBegun) {
		cut.y = top + w.contentTop(open.index)
	}
	r := flow.Region{Room: w.roomOf(c), Height: w.limit - cut.y - c.padding.Bottom, Force: force}
	if w.limit > frame.Unlimited/2 {
		r.Height = frame.Unlimited
	}
	cut.frame, cut.rest = open.rest.Next(r)
	if cut.frame != nil {
		cut.bottom = cut.y + cut.frame.Height + c.padding.Bottom
	}
	if w.cuts == nil {
		w.cuts = map[cutKey]cellCut{}
	}
	w.cuts[key] = cut
	return cut
}

// urgency says how far cells are pressed to give a fragment.
type urgency uint8

const (
	// keepRules fails unless every cell that is cut has an acceptable break.
	keepRules urgency = iota
	// bendRules takes any break that fits, and leaves a cell that has none for the next page.
	bendRules
	// overflow takes the least that each cell can give, however tall.
	overflow
)

// cut returns the run that ends with a row, which is split if it is deeper than the limit. It is nil
// if the cells that reach below the limit cannot be cut as the urgency asks.
func (w *rowDepths) cut(last int, u urgency) *rowRun {
	count := last - w.from.row + 1
	p := &rowRun{
		rowLayout: w.rowLayout, first: w.from.row, tops: w.tops[:count], bottoms: slices.Clone(w.bottoms[:count]),
	}
	bottom := &p.bottoms[count-1]
	splits := *bottom > w.limit+frame.Slack
	if splits {
		*bottom = p.tops[count-1]
	}
	from, _ := w.cellsOf(w.from.row)
	if w.from.isBegun {
		_, from = w.cellsOf(w.from.row)
	}
	_, to := w.cellsOf(last)
	p.shown = make([]shownCell, 0, len(w.from.open)+to-from)

	// These say whether some cell that reaches the last row has content left, and whether any of that is shown.
	var hasContent, hasProgress bool
	var open []openCell
	add := func(o openCell) bool {
		c := &w.cells[o.index]
		shown := shownCell{cell: c}
		if again, isRepeated := w.repeated[o.index]; isRepeated {
			shown = again.shownCell
			*bottom = max(*bottom, again.bottom)
		}
		if o.rest != nil {
			cut, ok := w.cutCellWithUrgency(o, p.tops[max(int(c.row)-p.first, 0)], u)
			if !ok {
				return false
			}
			reachesLast := c.lastRow() >= last
			hasContent = hasContent || reachesLast
			if cut.frame != nil {
				shown.frame = cut.frame
				shown.y = cut.y
				o.rest = cut.rest
				*bottom = max(*bottom, cut.bottom)
				hasProgress = hasProgress || reachesLast
			}
		}
		p.shown = append(p.shown, shown)
		if c.lastRow() >= last {
			open = append(open, o)
			p.next.isBegun = p.next.isBegun || c.lastRow() == last && o.rest != nil
		}
		return true
	}
	for _, o := range w.from.open {
		if !add(o) {
			return nil
		}
	}
	// The cells that are not cut are aligned once the last row's depth is known.
	var uncut []int
	for i := from; i < to; i++ {
		c := &w.cells[i]
		if end := c.lastRow(); end < last || end == last && !splits {
			if c.valign >= content.Middle {
				uncut = append(uncut, len(p.shown))
			}
			y := p.tops[int(c.row)-p.first] + w.contentTop(i)
			p.shown = append(p.shown, shownCell{cell: c, frame: w.frames[i], y: y, index: int32(i), isWhole: true})
			continue
		}
		o := openCell{index: i}
		if whole := w.flowOf(c); whole != nil {
			o.rest = whole
		}
		if !add(o) {
			return nil
		}
	}
	isStuck := !hasProgress && (hasContent || u == keepRules)
	if splits && u != overflow && (isStuck || *bottom > w.limit+frame.Slack) {
		return nil
	}
	if splits && w.css != nil && w.limit < frame.Unlimited/2 && p.next.isBegun {
		*bottom = max(*bottom, w.limit) // A row that goes on reaches the foot of its page.
	}
	for _, i := range uncut {
		p.align(&p.shown[i])
	}
	p.next.row, p.next.open = last, open
	if !p.next.isBegun {
		p.next.row++
		p.next.open = slices.DeleteFunc(open, func(o openCell) bool { return w.cells[o.index].lastRow() == last })
	}
	return p
}

// cutCellWithUrgency cuts a cell. The frame is nil if the cell has to wait.
func (w *rowDepths) cutCellWithUrgency(open openCell, top Pt, u urgency) (cut cellCut, ok bool) {
	fits := func() bool { return cut.frame != nil && cut.bottom <= w.limit+frame.Slack }
	cut = w.cutCell(open, top, false)
	if fits() || u == keepRules {
		return cut, fits()
	}
	cut = w.cutCell(open, top, true)
	if fits() || u == overflow {
		return cut, true
	}
	return cellCut{}, true
}

// align moves a cell's content to the middle or the bottom of its rows.
func (p *rowRun) align(c *shownCell) {
	height := c.leading
	if c.frame != nil {
		height = c.frame.Height
	}
	spare := p.bottoms[c.lastRow()-p.first] - c.padding.Bottom - height - c.y
	if c.valign == content.Middle {
		spare /= 2
	}
	c.y += spare
}
