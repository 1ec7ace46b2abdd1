package table

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// panel is the columns that are set side by side. A table too wide for its measure has several.
type panel struct {
	*Table
	*grid
	columns []*column
	// window is nil if the panel is the whole table.
	window *window

	needs []columnNeeds
	// latest holds the last two layouts, since an opening page may differ from the others.
	latest [2]*panelLayout
}

// window is the columns of a table that a panel shows: those before stub, and those from start up to end.
type window struct{ stub, start, end int32 }

// local returns where the left edge of one of the table's columns lies among the panel's.
func (w *window) local(edge int32) int32 {
	return min(edge, w.stub) + min(max(edge, w.start), w.end) - w.start
}

// isFollowed reports whether more of the table's columns go on below. Such panels fill the measure, so that their
// edges line up.
func (p *panel) isFollowed() bool { return p.window != nil && int(p.window.end) < len(p.Table.columns) }

// isCrowded reports whether ordinary words and numbers would have to be cut to fit some room.
func (p *panel) isCrowded(room Pt) bool {
	// A few columns are still easier to read side by side.
	const fewColumns = 3
	var least Pt
	for i, n := range p.measure() {
		width := min(n.Min-n.padding, ordinaryWord*p.style.Size) + n.padding*tightestPadding
		if p.columns[i].flexibility() == fixedWidth {
			width = min(width, p.comfortableWidth(i, room))
		}
		least += max(width, n.Number-n.padding*(1-tightestPadding))
	}
	return least > room+frame.Slack && len(p.columns) > fewColumns
}

// splitIntoPanels returns the panels that the whole table makes in some room.
func (p *panel) splitIntoPanels(room Pt) []*panel {
	if p.css != nil || !p.isCrowded(room) {
		return []*panel{p}
	}
	stub := min(max(p.node.Stub.Or(p.rowHeadings()), 0), len(p.columns)-1)
	var stubWidth Pt
	for i := range stub {
		if stubWidth+p.comfortableWidth(i, room) > room/2 {
			stub = i
			break
		}
		stubWidth += p.comfortableWidth(i, room)
	}
	var windows []window
	for start := stub; start < len(p.columns); {
		end, used := start+1, stubWidth+p.comfortableWidth(start, room)
		for ; end < len(p.columns) && used+p.comfortableWidth(end, room) <= room; end++ {
			used += p.comfortableWidth(end, room)
		}
		windows = append(windows, window{int32(stub), int32(start), int32(end)})
		start = end
	}
	panels := make([]*panel, len(windows))
	for i, g := range p.throughWindows(windows) {
		w := &windows[i]
		panels[i] = &panel{
			Table: p.Table, grid: g, window: w, columns: slices.Concat(p.columns[:w.stub], p.columns[w.start:w.end]),
		}
	}
	return panels
}

// rowHeadings counts the header cells that the body's last row begins with.
func (g *grid) rowHeadings() (columns int) {
	if g.foot > g.head {
		from, to := g.cellsOf(g.foot - 1)
		for i := from; i < to && g.isHeading(&g.cells[i]); i++ {
			columns = g.cells[i].endColumn()
		}
	}
	return columns
}

func (g *grid) isHeading(c *cell) bool {
	return int(c.row) < g.head || c.declared.Role == display.RoleTableHeader
}

// throughWindows returns what each window shows of a grid. A cell that several of them show is repeated.
func (g *grid) throughWindows(windows []window) []*grid {
	parts := make([]*grid, len(windows))
	for i := range parts {
		parts[i] = &grid{rows: slices.Clone(g.rows), head: g.head, foot: g.foot}
	}
	for r := range g.rows {
		for _, part := range parts {
			part.rows[r].firstCell = int32(len(part.cells))
		}
		from, to := g.cellsOf(r)
		for _, c := range g.cells[from:to] {
			left, right := c.column, c.column+c.columns
			first, _ := slices.BinarySearchFunc(windows, left, func(w window, column int32) int {
				return int(w.end - 1 - column)
			})
			for i := first; i < len(windows) && windows[i].local(right) > windows[i].local(left); i++ {
				c.column = windows[i].local(left)
				c.columns = windows[i].local(right) - c.column
				c.isCopy = i > first
				parts[i].cells = append(parts[i].cells, c)
			}
		}
	}
	return parts
}
