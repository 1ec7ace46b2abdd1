// Package workbook reads a sheet of an Excel workbook (.xlsx) as rows of the text that its cells show.
// The rows go through the same reader as those of CSV. It evaluates no formula, and knows nothing of what rows become.
//
// archive.go opens the file and walks the XML of its parts. book.go, styles.go and strings.go read what all sheets
// share. outline.go makes a first pass over the sheet, rows.go a second, and cell.go says what one cell shows.
package workbook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/csvscan"
	"github.com/kitty-typeset/kitty/internal/diag"
)

// Options are the choices for one file.
type Options struct {
	// Sheet is a name, or a number from 1. If it is empty, the first sheet that is visible and not empty is read.
	Sheet string
	// Skip is how many rows to pass over first. Header and EmptyRows are as for CSV.
	Skip              int
	Header, EmptyRows bool
	// Context, unless it is nil, ends the reading when it is done.
	Context context.Context
	// MemoryLimit is the most bytes that may be held, or 0 for any amount.
	MemoryLimit int64
}

// Sheet gives the rows of a sheet. A position's line is the number of its row.
type Sheet struct {
	*csvscan.Reader
	// Warnings say what is left out: other sheets, if none was chosen, and hidden rows.
	Warnings diag.List
	// Close must be called when no more rows are wanted.
	Close func()
}

// Open reads up to the first record. The name is for messages.
func Open(name string, from io.Reader, options Options) (*Sheet, error) {
	if options.Context == nil {
		options.Context = context.Background()
	}
	a := &archive{name: name, ctx: options.Context}
	if options.MemoryLimit > 0 {
		a.memory = budget.New(options.MemoryLimit)
	}
	rows, warnings, err := prepare(a, from, options)
	if err != nil {
		return nil, a.fault(err)
	}
	next, stop := iter.Pull2(rows.all)
	source := func() ([]csvscan.Cell, error) {
		cells, err, ok := next()
		if !ok {
			return nil, io.EOF
		}
		return cells, err
	}
	reader, err := csvscan.NewGridReader(source, csvscan.Options{Header: options.Header, EmptyRows: options.EmptyRows})
	if err != nil {
		stop()
		return nil, err
	}
	return &Sheet{Reader: reader, Warnings: warnings, Close: stop}, nil
}

// prepare reads all that must be known before the first row.
func prepare(a *archive, from io.Reader, options Options) (*rowReader, diag.List, error) {
	if err := a.open(from); err != nil {
		return nil, nil, err
	}
	b, err := readBook(a)
	if err != nil {
		return nil, nil, err
	}
	sheet, others, err := b.choose(options.Sheet)
	if err != nil {
		return nil, nil, err
	}
	outline, err := readOutline(a, sheet.part, options.Skip)
	if err != nil {
		return nil, nil, err
	}
	var warnings diag.List
	if len(others) > 0 {
		const format = "%s: only the sheet %q is read, and not %s"
		warning := diag.Warningf(diag.Pos{}, format, a.name, sheet.name, namesOf(others))
		warnings = append(warnings, warning.WithHint("say which sheet is meant, with --sheet"))
	}
	if outline.hiddenRows > 0 {
		const format = "rows that are hidden or filtered out are not read: %d in all, from this one on"
		warning := diag.Warningf(a.rowStart(outline.firstHidden, ""), format, outline.hiddenRows)
		warnings = append(warnings, warning.WithHint("to have them read, show them and save the workbook"))
	}
	rows := &rowReader{book: b, part: sheet.part, options: options, merges: outline.merges}
	return rows, warnings, nil
}

// choose returns the sheet to read. If none is named, others has the rest of those that might be meant.
func (b *book) choose(wanted string) (chosen sheet, others []sheet, err error) {
	if wanted != "" {
		chosen, err = b.find(wanted)
		return chosen, nil, err
	}
	var candidates []sheet
	for _, s := range b.sheets {
		if s.isHidden || s.part == "" {
			continue
		}
		hasValues, err := b.hasValues(s.part)
		if err != nil {
			return sheet{}, nil, err
		}
		if hasValues {
			candidates = append(candidates, s)
		}
	}
	if len(candidates) == 0 {
		return sheet{}, nil, errors.New("no visible sheet has any data")
	}
	return candidates[0], candidates[1:], nil
}

func (b *book) find(wanted string) (sheet, error) {
	index := -1
	if number, err := strconv.Atoi(wanted); err == nil {
		index = number - 1
	}
	for i, s := range b.sheets {
		if strings.EqualFold(s.name, wanted) {
			index = i
		}
	}
	switch {
	case index < 0 || index >= len(b.sheets):
		return sheet{}, fmt.Errorf("there is no sheet %.60q; the workbook has %s", wanted, namesOf(b.sheets))
	case b.sheets[index].part == "":
		return sheet{}, fmt.Errorf("the sheet %.60q has no cells: it may be a chart", wanted)
	}
	return b.sheets[index], nil
}

func namesOf(sheets []sheet) string {
	const most = 20
	var names []string
	for _, s := range sheets[:min(len(sheets), most)] {
		names = append(names, fmt.Sprintf("%.40q", s.name))
	}
	if len(sheets) > most {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}
