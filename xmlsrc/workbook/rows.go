package workbook

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/internal/csvscan"
	"github.com/kitty-typeset/kitty/internal/diag"
)

// longestRow is the most bytes that the cells of a row may show. Many can refer to one long text.
const longestRow = 16 << 20

var errLongRow = errors.New("a row has more than 16 MB of text")

// rowReader makes the second pass over a sheet.
type rowReader struct {
	*book
	part    string
	options Options
	yield   func([]csvscan.Cell, error) bool

	// merges have not begun yet, and openMerges reach down to the present row.
	merges     []merge
	openMerges []*merge

	row      int
	isHidden bool
	// cells end with the last that shows something, and length counts their text.
	cells  []cell
	length int
	stored storedCell
	given  []csvscan.Cell
}

// all yields each row that is not hidden, or the fault that spoils it.
func (r *rowReader) all(yield func([]csvscan.Cell, error) bool) {
	r.yield = yield
	if err := r.walk(r.part, visitor{start: r.start, text: r.text, end: r.end}); err != nil {
		yield(nil, r.fault(err))
	}
}

func (r *rowReader) start(e element) error {
	switch {
	case e.name == "row" && e.parent == "sheetData":
		return r.startRow(e)
	case e.name == "c" && e.parent == "row":
		return r.startCell(e)
	case e.name == "f" && e.parent == "c":
		r.stored.hasFormula = true
	case isValue(e):
		r.stored.hasValue = true
		r.stored.content = r.stored.content[:0] // Some programs write an inline string after a value.
	}
	return nil
}

func (r *rowReader) text(within element, text string) error {
	if within.name == "v" && within.parent == "c" || isShownText(within) {
		r.stored.content = append(r.stored.content, text...)
	}
	if len(r.stored.content) > longestText {
		return errLongText
	}
	return nil
}

func (r *rowReader) end(e element) error {
	switch {
	case e.name == "c" && e.parent == "row":
		return r.put(r.stored.column, r.show(&r.stored))
	case e.name == "row" && e.parent == "sheetData":
		return r.endRow()
	}
	return nil
}

func (r *rowReader) startRow(e element) error {
	number, err := rowNumber(e, r.row)
	if err != nil {
		return err
	}
	// The file leaves out rows that have nothing.
	for gap := max(r.row, r.options.Skip) + 1; r.options.EmptyRows && gap < min(number, mostRows); gap++ {
		if !r.yield([]csvscan.Cell{{Pos: r.rowStart(gap, "")}}, nil) {
			return errEnough
		}
	}
	r.row = number
	r.isHidden = e.isSet("hidden")
	r.cells = r.cells[:0]
	r.length = 0
	r.stored.column = 0
	return context.Cause(r.ctx)
}

func (r *rowReader) startCell(e element) error {
	column := r.stored.column + 1
	if written := e.attribute("r"); written != "" {
		place, err := parseAddress(written)
		if err != nil {
			return err
		}
		column = place.column
	}
	if column > mostColumns {
		return fmt.Errorf("the workbook is damaged: row %d has too many cells", r.row)
	}
	style, _ := strconv.Atoi(e.attribute("s")) // Without one it is the first.
	r.stored = storedCell{
		address: address{r.row, column}, style: style, kind: e.attribute("t"), content: r.stored.content[:0],
	}
	return nil
}

func (c cell) isEmpty() bool { return c.text == "" && c.value == "" && c.fault == nil }

func (r *rowReader) put(column int, c cell) error {
	if c.isEmpty() {
		return nil
	}
	for len(r.cells) < column {
		r.cells = append(r.cells, cell{})
	}
	r.cells[column-1] = c
	r.length += len(c.text)
	if r.length > longestRow {
		return errLongRow
	}
	return nil
}

func (r *rowReader) endRow() error {
	if err := r.applyMerges(); err != nil {
		return err
	}
	if r.isHidden || r.row <= r.options.Skip {
		return nil
	}
	if !r.yield(r.placed()) {
		return errEnough
	}
	return nil
}

// applyMerges gives each row of a merged range its value, in the first column. What the range covers is dropped.
func (r *rowReader) applyMerges() error {
	for len(r.merges) > 0 && r.merges[0].first.row <= r.row {
		m := &r.merges[0]
		if m.first.row == r.row && m.first.column <= len(r.cells) {
			m.shown = r.cells[m.first.column-1]
		}
		r.openMerges = append(r.openMerges, m)
		r.merges = r.merges[1:]
	}
	r.openMerges = slices.DeleteFunc(r.openMerges, func(m *merge) bool { return m.last.row < r.row })
	covered := 0
	for _, m := range r.openMerges {
		covered += max(m.last.column-m.first.column+1, 1)
		if covered > mostColumns {
			return fmt.Errorf("the workbook is damaged: merged cells overlap in row %d", r.row)
		}
		for column := m.first.column; column <= min(m.last.column, len(r.cells)); column++ {
			if (address{r.row, column}) != m.first {
				r.cells[column-1] = cell{}
			}
		}
	}
	// A row with nothing of its own only makes the one above taller, and is no second record.
	if !slices.ContainsFunc(r.cells, func(c cell) bool { return !c.isEmpty() }) {
		return nil
	}
	for _, m := range r.openMerges {
		if err := r.put(m.first.column, m.shown); err != nil {
			return err
		}
	}
	return nil
}

// placed gives the cells positions in a line of their texts, which messages quote.
func (r *rowReader) placed() ([]csvscan.Cell, error) {
	var line strings.Builder
	var fault error
	faultOffset := 0
	r.given = r.given[:0]
	for _, c := range r.cells {
		if !c.isEmpty() && line.Len() > 0 {
			line.WriteString(" | ")
		}
		if c.fault != nil && fault == nil {
			fault = c.fault
			faultOffset = line.Len()
		}
		r.given = append(r.given, csvscan.Cell{Text: c.text, Value: c.value, Pos: diag.Pos{Offset: line.Len()}})
		line.WriteString(strings.ReplaceAll(c.text, "\n", " "))
	}
	start := r.rowStart(r.row, line.String())
	if fault != nil {
		return nil, &diag.Diagnostic{Pos: start.Source.At(faultOffset), Message: fault.Error(), Cause: csvscan.ErrCell}
	}
	if len(r.given) == 0 {
		r.given = append(r.given, csvscan.Cell{})
	}
	for i := range r.given {
		r.given[i].Pos.Source = start.Source
	}
	return r.given, nil
}
