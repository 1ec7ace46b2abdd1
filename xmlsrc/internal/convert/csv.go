package convert

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/csvscan"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
	"github.com/kitty-typeset/kitty/xmlsrc/workbook"
)

// CSV makes a record of each row below the header, with an element for each column.
func (f From) CSV(separator string, skip int, emit func(*scan.Token) error) error {
	return f.list(emit, func(in *textstream.Stream, out *tagger) error {
		rows, err := csvscan.NewReader(in, csvscan.Options{Separator: separator, Skip: skip, Header: true})
		if err != nil {
			return err
		}
		const widthHint = "give the row a cell for each column, and put quotes around one that holds the separator"
		const oneColumnHint = "put quotes around a cell that holds the separator, " +
			"or say how many lines stand above the header, as in --skip 2"
		return out.rows(rows, in.At(0), widthHints{widthHint, oneColumnHint})
	})
}

// Workbook makes records of the rows of a sheet, as CSV does, and returns the warnings.
func (f From) Workbook(options workbook.Options, emit func(*scan.Token) error) (diag.List, error) {
	options.Header = true
	sheet, err := workbook.Open(f.Name, f.Reader, options)
	if err != nil {
		return nil, err
	}
	defer sheet.Close()
	out := &tagger{emit: emit}
	start := diag.NewSource(f.Name, "").At(0)
	out.open(field{name: List}, start)
	const hint = "give the column a name in the header, or say how many rows stand above the header, as in --skip 2"
	err = out.rows(sheet.Reader, start, widthHints{hint, hint})
	if errors.Is(err, io.EOF) {
		err = nil
		out.close()
	}
	return sheet.Warnings, cmp.Or(out.err, err)
}

// widthHints say how to mend a row that does not match the header.
type widthHints struct{ usual, oneColumn string }

// rows emits a record for each row, and returns io.EOF after the last.
func (t *tagger) rows(rows *csvscan.Reader, start diag.Pos, hints widthHints) error {
	if len(rows.Columns()) == 0 {
		return diag.Errorf(start, "the file has no header and no rows")
	}
	var fields []field
	for _, column := range rows.Columns() {
		fields = append(fields, fieldFor(column))
	}
	for isFirst := true; t.err == nil; isFirst = false {
		row, err := rows.Next()
		fault, _ := errors.AsType[*diag.Diagnostic](err)
		switch {
		case err == nil:
			t.row(fields, row)
		case errors.Is(err, csvscan.ErrQuote), errors.Is(err, csvscan.ErrCell):
			t.send(scan.Token{Kind: scan.Lost, Fault: fault})
		case !errors.Is(err, csvscan.ErrWidth):
			return err
		case isFirst && isTitle(rows.Columns(), row):
			const format = "%.60q was taken for the header, but has fewer names than this row has cells: " +
				"it looks like a title"
			line, _ := row.Pos.LineColumn()
			hint := fmt.Sprintf("say how many lines stand above the header, as in --skip %d", line-1)
			return diag.Errorf(row.Pos, format, cmp.Or(rows.Columns()...)).WithHint(hint)
		case len(fields) == 1:
			// Several lines above the header make rows of one cell, so the first row has shown nothing wrong.
			t.send(scan.Token{Kind: scan.Lost, Fault: fault.WithHint(hints.oneColumn)})
		default:
			t.send(scan.Token{Kind: scan.Lost, Fault: fault.WithHint(hints.usual)})
		}
	}
	return nil
}

// isTitle tells a title above the header from a first row that has a separator too many.
func isTitle(header []string, row *csvscan.Row) bool {
	names := len(slices.DeleteFunc(slices.Clone(header), func(name string) bool { return name == "" }))
	return len(row.Cells) > names && (names <= 2 || 2*names <= len(row.Cells))
}

func (t *tagger) row(fields []field, row *csvscan.Row) {
	t.send(scan.Token{Kind: scan.StartTag, Name: Record, Pos: row.Pos, IsRow: true})
	for i, cell := range row.Cells {
		f := fields[i]
		isUnnamed := f.isRenamed && f.written == ""
		if isUnnamed {
			continue
		}
		tag := f.startTag(cell.Pos)
		if cell.Value != "" {
			tag.Attributes = append(tag.Attributes, scan.Attribute{Name: "value", Value: cell.Value, Pos: cell.Pos})
		}
		t.leaf(tag, strings.Trim(cell.Text, " \t"))
	}
	t.close()
}
