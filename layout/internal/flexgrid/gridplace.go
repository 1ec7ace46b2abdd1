package flexgrid

import "github.com/kitty-typeset/kitty/internal/diag"

// placer finds the cells of a grid's items, as section 8.5 of the specification says. It is written for a grid that
// fills its rows. In one that fills its columns, the two change places.
type placer struct {
	*Container
	// rows is the axis along which rows are counted, and columns the other.
	rows, columns axis
	columnCount   int
	// taken marks the cells that hold an item, by row. A row may stop short.
	taken [][]bool
	// bytes is what that and the tracks take.
	bytes int
	// steps counts the cells that have been looked at or marked.
	steps int
}

// cell is a row and a column.
type cell struct{ row, column int }

// shape is all that decides where an item fits. A hole that was too small for one stays so, and so a dense grid
// need not search from the start for the next of the same shape.
type shape struct {
	cells    [2]cells
	isPlaced [2]bool
}

// placeItems gives each item its cells, counted from the first track of the whole grid. It returns how many tracks
// there are along each axis, and how many of those come before the explicit grid.
func (c *Container) placeItems(items []gridItem, explicit [2]*explicitGrid) (count, leading [2]int) {
	for i := range items {
		it := &items[i]
		it.cells[horizontal], it.isPlaced[horizontal] = explicit[horizontal].resolve(it.Column)
		it.cells[vertical], it.isPlaced[vertical] = explicit[vertical].resolve(it.Row)
		for along := range leading {
			leading[along] = max(leading[along], -it.cells[along].from)
		}
	}
	for i := range items {
		for along, isPlaced := range items[i].isPlaced {
			if isPlaced {
				items[i].moveTo(axis(along), items[i].cells[along].from+leading[along])
			}
		}
	}

	p := placer{Container: c, rows: vertical, columns: horizontal}
	if c.FillsColumns {
		p.rows, p.columns = p.columns, p.rows
	}
	p.placeInGivenRows(items)
	p.columnCount = leading[p.columns] + explicit[p.columns].count
	for i := range items {
		p.columnCount = max(p.columnCount, items[i].cells[p.columns].to)
	}
	p.placeOthers(items)
	count[p.columns] = p.columnCount
	count[p.rows] = max(leading[p.rows]+explicit[p.rows].count, len(p.taken))
	return count, leading
}

func (it *gridItem) moveTo(along axis, from int) {
	it.cells[along] = cells{from, from + it.cells[along].count()}
}

// placeInGivenRows places the items that name both a row and a column, and then those that name only a row.
func (p *placer) placeInGivenRows(items []gridItem) {
	for i := range items {
		if it := &items[i]; it.isPlaced[p.rows] && it.isPlaced[p.columns] {
			p.take(it)
		}
	}
	// nextColumn has the column after the last item that was put in a row or, in a dense grid, the last of its shape.
	nextColumn := map[shape]int{}
	for i := range items {
		it := &items[i]
		if !it.isPlaced[p.rows] || it.isPlaced[p.columns] {
			continue
		}
		kind := shape{it.cells, it.isPlaced}
		if !p.IsDense {
			kind = shape{cells: [2]cells{{from: it.cells[p.rows].from}}}
		}
		it.moveTo(p.columns, nextColumn[kind])
		for column := p.obstacle(it); column >= 0; column = p.obstacle(it) {
			it.moveTo(p.columns, column+1)
		}
		nextColumn[kind] = it.cells[p.columns].to
		p.take(it)
	}
}

// placeOthers places the items that name no row.
func (p *placer) placeOthers(items []gridItem) {
	lastOfShape := map[shape]cell{}
	var cursor cell
	for i := range items {
		it := &items[i]
		if it.isPlaced[p.rows] {
			continue
		}
		own := shape{it.cells, it.isPlaced}
		if p.IsDense {
			cursor = lastOfShape[own]
		}
		cursor = p.findHole(it, cursor)
		lastOfShape[own] = cursor
		p.take(it)
	}
}

// findHole moves an item to the first free cells from a cursor on, and returns the first of those.
func (p *placer) findHole(it *gridItem, cursor cell) cell {
	hasColumn := it.isPlaced[p.columns]
	if hasColumn {
		column := it.cells[p.columns].from
		if column < cursor.column {
			cursor.row++
		}
		cursor.column = column
	}
	p.Job.Check()
	for {
		if cursor.column+it.cells[p.columns].count() > p.columnCount {
			cursor = cell{row: cursor.row + 1}
		}
		it.moveTo(p.rows, cursor.row)
		it.moveTo(p.columns, cursor.column)
		column := p.obstacle(it)
		switch {
		case column < 0:
			return cursor
		case hasColumn:
			cursor.row++
		default:
			cursor.column = column + 1
		}
	}
}

// obstacle returns a column in which one of the item's cells is taken, or -1 if all are free.
func (p *placer) obstacle(it *gridItem) int {
	rows, columns := it.cells[p.rows], it.cells[p.columns]
	for row := rows.from; row < min(rows.to, len(p.taken)); row++ {
		p.step(columns.count())
		for column := min(columns.to, len(p.taken[row])) - 1; column >= columns.from; column-- {
			if p.taken[row][column] {
				return column
			}
		}
	}
	return -1
}

// take marks the item's cells.
func (p *placer) take(it *gridItem) {
	rows, columns := it.cells[p.rows], it.cells[p.columns]
	if lack := rows.to - len(p.taken); lack > 0 {
		p.borrow(lack*bytesPerTrack, it)
		p.taken = append(p.taken, make([][]bool, lack)...)
	}
	for row := rows.from; row < rows.to; row++ {
		p.step(columns.count())
		if lack := columns.to - len(p.taken[row]); lack > 0 {
			p.borrow(lack, it)
			p.taken[row] = append(p.taken[row], make([]bool, lack)...)
		}
		for column := columns.from; column < columns.to; column++ {
			p.taken[row][column] = true
		}
	}
}

func (p *placer) borrow(bytes int, it *gridItem) {
	p.bytes += bytes
	p.Job.Borrow(p.bytes, it.Pos)
}

// mostSteps is under a second's work, and hundreds of times what a grid of a thousand pages takes.
const mostSteps = 100_000_000

func (p *placer) step(cellCount int) {
	p.steps += cellCount
	if p.steps > mostSteps {
		fault := diag.Errorf(p.Pos, "placing this grid's items passes the limit of %d million cells", mostSteps/1_000_000)
		p.Job.Abort(fault.WithHint("let them span fewer tracks"))
	}
}
