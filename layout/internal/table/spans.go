package table

import (
	"cmp"
	"fmt"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
)

// occupancy tracks which slots of the grid are taken, as rows are added.
type occupancy struct {
	// above holds, for each column, the last cell to be placed in it.
	above []occupant
	// next is the column after the current row's last cell.
	next int32
	// filled is how many slots of each row are taken, or content.SpanToEnd if all are.
	filled []int32
	// groupStart is the first cell whose span has not been checked against the end of its group.
	groupStart int
	// reach is the row below all spans so far.
	reach int32
}

type occupant struct {
	node *content.Cell
	// until is the row below the cell.
	until int32
}

const lastRowOfAll = 1<<31 - 1

func (k *collector) startRow(r row) {
	index := int32(len(k.rows))
	r.joined = k.reach > index
	if index > 0 {
		r.stripe = k.rows[index-1].stripe
		if !r.joined && k.rows[index-1].part == r.part {
			r.stripe++
		}
	}
	k.rows = append(k.rows, r)
	k.next = 0
}

// assignSlots gives a cell the next free slots of the current row.
func (k *collector) assignSlots(n *content.Cell) cell {
	c := cell{
		declared: n, row: int32(len(k.rows) - 1), column: k.next, rows: max(n.RowSpan, 1), columns: max(n.ColumnSpan, 1),
	}
	isTaken := func(column int32) bool { return int(column) < len(k.above) && k.above[column].until > c.row }
	for isTaken(c.column) {
		c.column++
	}
	if k.css != nil {
		// Pages give a huge span to mean the whole row.
		c.columns = max(min(c.columns, content.MaxTableColumns-c.column), 1)
	}
	if int(c.column)+int(c.columns) > content.MaxTableColumns {
		k.job.Abort(diag.Errorf(n.Pos, "this cell reaches column %d, but a table can have at most %d",
			int(c.column)+int(c.columns), content.MaxTableColumns))
	}
	for i := int32(1); i < c.columns; i++ {
		if isTaken(c.column + i) {
			k.warn(diag.Warningf(n.Pos,
				"this cell's span of %d columns overlaps a cell from a row above, so it is cut to %d", c.columns, i).
				WithNote(k.above[c.column+i].node.Pos, "the cell that spans down"))
			c.columns = i
		}
	}
	if n.RowSpan == content.SpanToEnd || c.rows > lastRowOfAll-c.row {
		c.rows = lastRowOfAll - c.row
	}
	k.next = c.column + c.columns
	k.reach = max(k.reach, c.row+c.rows)
	for len(k.above) < int(k.next) {
		k.above = append(k.above, occupant{})
	}
	for i := c.column; i < k.next; i++ {
		k.above[i] = occupant{n, c.row + c.rows}
	}
	return c
}

func (k *collector) endRow() {
	index := len(k.rows) - 1
	if len(k.rows)*len(k.above) > content.MaxTableSlots {
		k.job.Abort(diag.Errorf(k.rows[index].pos,
			"with this row the table has %d rows of %d columns, but it can have at most %d cells",
			len(k.rows), len(k.above), content.MaxTableSlots).WithHint("divide it into several tables"))
	}
	filled := k.next
	for i := int(k.next); i < len(k.above) && k.rows[index].joined; i++ {
		if int(k.above[i].until) > index {
			filled++
		}
	}
	if from, to := k.cellsOf(index); to > from && k.cells[to-1].declared.ColumnSpan == content.SpanToEnd {
		filled = content.SpanToEnd
	}
	k.filled = append(k.filled, filled)
}

// endGroup cuts the spans that reach below the last row.
func (k *collector) endGroup() {
	end := int32(len(k.rows))
	for i := k.groupStart; i < len(k.cells) && k.reach > end; i++ {
		if c := &k.cells[i]; c.row+c.rows > end {
			c.rows = end - c.row
			if c.declared.RowSpan != content.SpanToEnd {
				k.warn(diag.Warningf(c.pos(), "this cell spans %d rows, but its group has only %s from here on",
					c.declared.RowSpan, count(int(c.rows), "row")))
			}
		}
	}
	if k.reach > end {
		clear(k.above)
	}
	k.groupStart = len(k.cells)
	k.reach = end
}

// finish settles what had to wait for the number of columns and the ends of the spans.
func (k *collector) finish(columns int) {
	// until is the row below the last cell so far in each column.
	var until []int32
	for i := range k.cells {
		c := &k.cells[i]
		first, last := &k.rows[c.row], &k.rows[c.lastRow()]
		first.topBorder = max(first.topBorder, float32(c.border.Top.width))
		last.bottomBorder = max(last.bottomBorder, float32(c.border.Bottom.width))
		if _, to := k.cellsOf(int(c.row)); c.declared.ColumnSpan == content.SpanToEnd && i == to-1 {
			for c.endColumn() < columns && (until == nil || until[c.endColumn()] <= c.row) && c.rows == 1 {
				c.columns++
			}
		}
		if c.rows > 1 {
			if until == nil {
				until = make([]int32, columns)
			}
			for column := int(c.column); column < c.endColumn(); column++ {
				until[column] = c.row + c.rows
			}
		}
	}
}

// checkRows warns of rows that differ from the declared columns, or else from most of the others.
func (k *collector) checkRows() {
	expected, source := int32(len(k.node.Columns)), "the table has"
	if expected == 0 {
		votes := make([]int, len(k.above)+1)
		for _, filled := range k.filled {
			if filled > 0 {
				votes[filled]++
				if votes[filled] > votes[expected] {
					expected = filled
				}
			}
		}
		source = "other rows have"
	}
	for i, filled := range k.filled {
		if filled != expected && filled != content.SpanToEnd && expected > 0 {
			hint := "add an empty cell or a column span"
			if filled > expected {
				hint = "a cell that spans down from a row above takes a column too"
				if !k.rows[i].joined {
					hint = ""
				}
			}
			pos := cmp.Or(k.rows[i].pos, k.node.Pos)
			k.warn(diag.Warningf(pos, "this row fills %s, but %s %d", count(int(filled), "column"), source, expected).
				WithHint(hint))
		}
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
