package convert

import (
	"errors"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/csvscan"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// CSV makes a record of each row below the header, with an element for each column.
func (f From) CSV(separator string, skip int, emit func(*scan.Token) error) error {
	return f.list(emit, func(in *textstream.Stream, out *tagger) error {
		rows, err := csvscan.NewReader(in, csvscan.Options{Separator: separator, Skip: skip, Header: true})
		if err != nil {
			return err
		}
		if len(rows.Columns()) == 0 {
			return diag.Errorf(in.At(0), "the file has no header and no rows")
		}
		var fields []field
		for _, column := range rows.Columns() {
			fields = append(fields, fieldFor(column))
		}
		for isFirst := true; out.err == nil; isFirst = false {
			row, err := rows.Next()
			fault, _ := errors.AsType[*diag.Diagnostic](err)
			switch {
			case err == nil:
				out.row(fields, row)
			case errors.Is(err, csvscan.ErrQuote):
				out.send(scan.Token{Kind: scan.Lost, Fault: fault})
			case !errors.Is(err, csvscan.ErrWidth):
				return err
			case isFirst && isTitle(rows.Columns(), row):
				const format = "%.60q was taken for the header, but has fewer names than this row has cells: " +
					"it looks like a title"
				return diag.Errorf(row.Pos, format, rows.Columns()[0]).
					WithHint("say how many lines stand above the header, as in --skip 1")
			case len(fields) == 1:
				// Several lines above the header make rows of one cell, so the first row has shown nothing wrong.
				fault.Hint = "put quotes around a cell that holds the separator, " +
					"or say how many lines stand above the header, as in --skip 2"
				out.send(scan.Token{Kind: scan.Lost, Fault: fault})
			default:
				const hint = "give the row a cell for each column, and put quotes around one that holds the separator"
				out.send(scan.Token{Kind: scan.Lost, Fault: fault.WithHint(hint)})
			}
		}
		return nil
	})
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
		if !isUnnamed {
			t.leaf(f.startTag(cell.Pos), strings.Trim(cell.Text, " \t"))
		}
	}
	t.close()
}
