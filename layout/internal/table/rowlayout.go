package table

import (
	"cmp"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// geometry is where a panel's columns lie in some room.
type geometry struct {
	*panel
	// edges has the left edge of each column, and the right edge of the last.
	edges []Pt
	// padding is the share of their padding at the sides that cells keep.
	padding Pt
	// isNarrowed is true if columns of fixed width had to give way.
	isNarrowed bool
	// width is that of the whole table, under the CSS model.
	width Pt
}

func (p *panel) geometryFor(room Pt) *geometry {
	if p.css != nil {
		return p.cssGeometry(room)
	}
	g := &geometry{panel: p, edges: make([]Pt, len(p.columns)+1)}
	var widths []Pt
	widths, g.padding, g.isNarrowed = p.columnWidths(max(room, 0))
	for i, width := range widths {
		g.edges[i+1] = g.edges[i] + width
	}
	var indent Pt
	spare := room - g.edges[len(widths)]
	place := boxOf(p.node.Box).Place
	switch {
	case p.window != nil:
	case place == content.Center:
		indent = spare / 2
	case place == content.Right:
		indent = spare
	}
	for i := range g.edges {
		g.edges[i] += indent
	}
	return g
}

// inside returns the place of a cell's content.
func (g *geometry) inside(c *cell) (x, width Pt) {
	if g.css != nil {
		x, width = g.across(int(c.column), c.endColumn())
		return x + c.padding.Left, max(width-c.padding.Left-c.padding.Right, 0)
	}
	x, width = g.insidePadding(c)
	return x, width - g.afterNumber(c)
}

// afterNumber is the room that a number leaves at its right, to line its decimal sign up.
func (g *geometry) afterNumber(c *cell) Pt {
	if !c.isNumber {
		return 0
	}
	_, width := g.insidePadding(c)
	return max(min(g.needs[c.column].tail-Pt(c.tail), width-c.widths.Max), 0)
}

func (g *geometry) insidePadding(c *cell) (x, width Pt) {
	left, right := g.sidePadding(c)
	left *= g.padding
	right *= g.padding
	width = g.edges[c.endColumn()] - g.edges[c.column]
	// In a very narrow cell the padding gives way to the text.
	if spare := max(width-max(min(c.widths.Min, 2*c.em), c.widths.Number), 0); left+right > spare+frame.Slack {
		left, right = left*spare/(left+right), right*spare/(left+right)
	}
	return g.edges[c.column] + left, width - left - right
}

// rowLayout is rows laid out as if on an endless page.
type rowLayout struct {
	*geometry
	*grid
	// frames has each cell's content unbroken, or nil if that is nothing or a phrase on one line.
	frames []*frame.Frame
	// sizes has one for each row. Cells that span rows may still make the last of them taller.
	sizes []rowSize
	// full is the height that a row can have on a page of its own, set anew for each part of the table.
	full [3]Pt
}

type rowSize struct{ height, baseline Pt }

func (g *geometry) newRowLayout(rows *grid) *rowLayout {
	return &rowLayout{
		geometry: g, grid: rows, frames: make([]*frame.Frame, len(rows.cells)), sizes: make([]rowSize, len(rows.rows)),
	}
}

func (s *rowLayout) roomOf(c *cell) frame.Room {
	_, width := s.inside(c)
	// Something has to be left for a picture to be scaled to, however deeply tables nest.
	full := s.full[s.rows[c.row].part]
	return frame.Room{Width: width, Full: max(full-c.padding.Top-c.padding.Bottom, full/2)}
}

// layRows lays out some rows, which are all of one part.
func (s *rowLayout) layRows(from, to int, full Pt) {
	if from == to {
		return
	}
	s.full[s.rows[from].part] = full
	s.job.Each(to-from, func(i int) { s.layRow(from+i, full) })
}

func (s *rowLayout) layRow(r int, full Pt) {
	size := &s.sizes[r]
	from, to := s.cellsOf(r)
	for i := from; i < to; i++ {
		c := &s.cells[i]
		if room := s.roomOf(c); (!c.isPhrase() || c.widths.Max > room.Width+frame.Slack) && s.flowOf(c) != nil {
			s.frames[i] = c.flow.Whole(room)
			if c.isPhrase() {
				c.flow = nil // It is made again for the few cells that are cut.
			}
		}
		if baseline, ok := s.baselineOf(i); ok {
			size.baseline = max(size.baseline, c.padding.Top+baseline)
		}
	}
	percentBase := full
	if s.css != nil {
		percentBase = 0 // It is the table's height, which is shared out later.
	}
	size.height = min(s.rows[r].height.Resolve(0, percentBase), full)
	for i := from; i < to; i++ {
		if s.cells[i].rows == 1 {
			size.height = max(size.height, s.heightOf(i))
		}
	}
}

// extentOf returns the height of a cell's content and the depth of its first baseline.
func (s *rowLayout) extentOf(index int) (height, baseline Pt) {
	if f := s.frames[index]; f != nil {
		return f.Height, f.Baseline
	}
	if c := &s.cells[index]; c.isPhrase() {
		return c.leading, c.baseline
	}
	return 0, 0
}

// baselineOf reports whether a cell shares its row's baseline. One that starts with a picture does
// not, lest the text beside it sink to the picture's foot.
func (s *rowLayout) baselineOf(index int) (baseline Pt, isShared bool) {
	const deepestBaseline = 2
	c := &s.cells[index]
	height, baseline := s.extentOf(index)
	if s.css != nil {
		return cmp.Or(baseline, height), c.valign == content.Baseline && (height > 0 || baseline > 0)
	}
	return baseline, c.valign == content.Baseline && baseline > 0 && baseline < deepestBaseline*c.leading
}

// contentTop is how far below the top of its row a cell's content starts, unless it is centred or at the bottom.
func (s *rowLayout) contentTop(index int) Pt {
	c := &s.cells[index]
	if baseline, ok := s.baselineOf(index); ok {
		// Content whose height is a percentage has grown since the row's baseline was found.
		return max(s.sizes[c.row].baseline-baseline, c.padding.Top)
	}
	return c.padding.Top
}

// heightOf returns what a cell needs unbroken. An empty one is a line tall, unless it is told otherwise.
func (s *rowLayout) heightOf(index int) Pt {
	c := &s.cells[index]
	full := s.full[s.rows[c.row].part]
	if s.css != nil {
		height, _ := s.extentOf(index)
		return max(min(c.givenHeight(), full), s.contentTop(index)+height+c.padding.Bottom)
	}
	least := min(c.height.Resolve(0, full), full)
	switch height, _ := s.extentOf(index); {
	case height > 0:
		return max(least, s.contentTop(index)+height+c.padding.Bottom)
	case c.height.IsZero() && s.rows[c.row].height.IsZero():
		return c.padding.Top + c.leading + c.padding.Bottom
	default:
		return least
	}
}
