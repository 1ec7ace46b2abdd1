package csvscan

import (
	"errors"
	"io"
	"slices"
	"strings"
)

// ErrCell is for a cell of a grid that has no usable value. Reading can go on with the next row.
var ErrCell = errors.New("a cell cannot be read")

// Grid gives the next row of a spreadsheet, or io.EOF. A row has at least one cell, and may lack its last empty ones.
type Grid func() ([]Cell, error)

// NewGridReader treats rows that are already cut into cells as those of CSV. Only Header and EmptyRows apply.
func NewGridReader(grid Grid, options Options) (*Reader, error) {
	r := &Reader{grid: grid, options: options}
	if options.Header {
		if err := r.readHeader(); err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
	}
	return r, nil
}

func (r *Reader) readGridRow() error {
	cells, err := r.grid()
	if err != nil {
		return err
	}
	hasText := slices.ContainsFunc(cells, func(cell Cell) bool { return strings.TrimSpace(cell.Text) != "" })
	r.row = Row{Pos: cells[0].Pos, Cells: append(r.row.Cells[:0], cells...), blank: !hasText}
	for len(r.row.Cells) < len(r.columns) {
		r.row.Cells = append(r.row.Cells, Cell{Pos: r.row.Pos})
	}
	return nil
}
