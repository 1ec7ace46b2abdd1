package table_test

import (
	"fmt"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

// Table returns one with two characters between its columns, and no rules.
func Table(t content.Table, rows ...any) *content.Table {
	t.CellPadding.Left = Columns(1)
	t.CellPadding.Right = Columns(1)
	t.Children = Nodes(rows...)
	return &t
}

func Plain(rows ...any) *content.Table { return Table(content.Table{}, rows...) }

// R returns a row, and makes a cell of each item that is not one.
func R(items ...any) *content.Row {
	row := &content.Row{}
	for _, n := range Nodes(items...) {
		if _, isCell := n.(*content.Cell); !isCell {
			n = Span(1, 1, n)
		}
		row.Children = append(row.Children, n)
	}
	return row
}

func Span(columns, rows int32, items ...any) *content.Cell {
	return &content.Cell{ColumnSpan: columns, RowSpan: rows, Children: Nodes(items...)}
}

func Boxed(box content.Box, row *content.Row) *content.Row {
	row.Box = &box
	return row
}

func Header(rows ...any) *content.RowGroup {
	return &content.RowGroup{Part: content.TableHeader, Children: Nodes(rows...)}
}

func Footer(rows ...any) *content.RowGroup {
	return &content.RowGroup{Part: content.TableFooter, Children: Nodes(rows...)}
}

// Numbered returns the rows "a1 b1" to "aN bN".
func Numbered(n int) (rows []content.Node) {
	for i := 1; i <= n; i++ {
		rows = append(rows, R(fmt.Sprint("a", i), fmt.Sprint("b", i)))
	}
	return rows
}

var source = diag.NewSource("doc.xml", strings.Repeat("\n", 100))

// At places a node on a line of doc.xml.
func At[N content.Node](line int, n N) N {
	n.Info().Pos = source.At(line - 1)
	return n
}

func label(text string) content.CarryRow {
	return func([]content.Total) (content.Node, error) { return Group(text), nil }
}

func carry(columns ...int) *content.Carry {
	return &content.Carry{Columns: columns, Forward: label("c/f"), Brought: label("b/f")}
}

// wordsLike returns the words that start with a prefix, in the order of painting.
func wordsLike(r *Result, prefix string) (words []string) {
	for _, w := range r.Words {
		if strings.HasPrefix(w.Text, prefix) {
			words = append(words, w.Text)
		}
	}
	return words
}

func series(prefix string, n int) (words []string) {
	for i := 1; i <= n; i++ {
		words = append(words, fmt.Sprint(prefix, i))
	}
	return words
}
