package table_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout"
	"github.com/kitty-typeset/kitty/layout/content"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

func TestRaggedRowsArePrintedWithAWarning(t *testing.T) {
	r := SetWithFaults(t, Document(Paper(12, 4),
		Plain(At(2, R("a")), R("b", "c"), R("d", "e"), At(5, R("f", "g", "h")))))
	require.EqualError(t, r.Faults, "doc.xml:2:1: warning: this row fills 1 column, but other rows have 2\n"+
		"doc.xml:5:1: warning: this row fills 3 columns, but other rows have 2")
	r.Expect(t, `
		|a           |
		|b  c        |
		|d  e        |
		|f  g  h     |
	`)
}

func TestOneMistakeInEveryRowGivesFewWarnings(t *testing.T) {
	rows := Numbered(50)
	for i, row := range rows {
		At(i+1, row)
	}
	r := SetWithFaults(t, Document(Paper(12, 50), Table(content.Table{Columns: make([]content.Column, 3)}, rows)))
	require.Len(t, r.Faults, 11)
	require.EqualError(t, r.Faults[0], "doc.xml:1:1: warning: this row fills 2 columns, but the table has 3")
	require.ErrorContains(t, r.Faults[10], "more such faults")
}

func TestOverlappingSpansAreCut(t *testing.T) {
	r := SetWithFaults(t, Document(Paper(12, 2),
		Plain(R("a", At(2, Span(1, 2, "b")), "c"), R(At(3, Span(3, 1, "d")), "e"))))
	require.EqualError(t, r.Faults,
		"doc.xml:3:1: warning: this cell's span of 3 columns overlaps a cell from a row above, so it is cut to 1")
	assert.Equal(t, "doc.xml:2:1", r.Faults[0].Notes[0].Pos.String())
	r.Expect(t, `
		|a  b  c     |
		|d     e     |
	`)
}

func TestASpanEndsWithItsGroup(t *testing.T) {
	r := SetWithFaults(t, Document(Paper(8, 4), Plain(
		Header(R(At(2, Span(1, 1<<31-1, "H")), "h")), R(Span(1, content.SpanToEnd, "a"), "b"), R("c"),
		Footer(R("F", "f")))))
	require.EqualError(t, r.Faults,
		"doc.xml:2:1: warning: this cell spans 2147483647 rows, but its group has only 1 row from here on")
	r.Expect(t, `
		|H  h    |
		|a  b    |
		|   c    |
		|F  f    |
	`)
}

func TestWhatFitsOnNoPageIsAnError(t *testing.T) {
	padded := &content.Cell{
		Box: &content.Box{Padding: content.All(Rows(4))}, Padded: content.Sides[bool]{Top: true, Bottom: true},
	}
	huge := Styled(content.Style{Leading: content.Set(Rows(9))}, At(3, &content.Text{Text: "huge"}))
	r := SetWithFaults(t, Document(Paper(12, 5), Plain(R("a", "b"), At(2, R(huge, "c")), R("d", "e"))))
	require.EqualError(t, r.Faults,
		"doc.xml:3:1: this is 108.0pt tall and cannot be split, but a page has room for 60.0pt")
	assert.Len(t, r.Words, 6)

	padded.Children = Nodes(At(4, &content.Text{Text: "deep"}))
	r = SetWithFaults(t, Document(Paper(12, 5), Plain(R(padded))))
	require.ErrorContains(t, r.Faults, "doc.xml:4:1: this is 12.0pt tall and cannot be split")
}

func TestLimits(t *testing.T) {
	rows := make([]content.Node, 20_000)
	for i := range rows {
		rows[i] = At(3, R(Span(content.MaxTableColumns, 1)))
	}
	for message, table := range map[string]*content.Table{
		"doc.xml:2:1: this cell reaches column 2147483648, but a table can have at most 1000": Plain(R("a",
			At(2, Span(1<<31-1, 1)))),
		"doc.xml:3:1: with this row the table has 10001 rows of 1000 columns": Plain(rows),
		"this table has 1001 columns":                                         {Columns: make([]content.Column, 1001)},
	} {
		_, _, err := Engine().Layout(t.Context(), Document(nil, table), layout.Options{})
		assert.ErrorContains(t, err, message)
	}
}

func TestStrayContentIsKept(t *testing.T) {
	loose := &content.Row{Children: Nodes(" ", "loose", Span(1, 1, "b"), "\n")}
	mark := func(id string) content.Node { return &content.Label{Meta: content.Meta{ID: id}} }
	r := Set(t, Document(Paper(12, 4),
		Plain("\n", mark("first"), loose, "right across", R("c", "d"), Span(1, 1, "e"), Span(1, 1, "f"), mark("last"))))
	r.Expect(t, `
		|loose     b |
		|right across|
		|c         d |
		|e         f |
	`)
	assert.Contains(t, r.Destinations, "first")
	assert.Contains(t, r.Destinations, "last")
}

func TestARowOutsideATableIsPrinted(t *testing.T) {
	r := SetWithFaults(t, Document(Paper(8, 1), At(2, R("a", "b"))))
	require.ErrorContains(t, r.Faults, "doc.xml:2:1: warning: this row or cell is not directly in a table")
	assert.Len(t, r.Words, 2)
}

func TestEmptyTablesRowsAndCells(t *testing.T) {
	Set(t, Document(Paper(8, 5), Plain(), Plain(R()), Table(content.Table{Caption: Group("alone")}),
		Plain(Header(R("H"))), Plain(R(""), R("a")))).Expect(t, `
		|alone   |
		|H       |
		|        |
		|a       |
		|        |
	`)
}

func TestGroupsStyleTheirRowsAndCells(t *testing.T) {
	right := func(items ...any) *content.Group {
		return &content.Group{Style: flushRight, Children: Nodes(items...)}
	}
	full := strings.Repeat("x", 4)
	Set(t, Document(Paper(10, 3), Plain(R(full, full), right(R("a", "b")), &content.Row{
		Children: Nodes(Span(1, 1, "c"), right(Span(1, 1, "d"))),
	}))).Expect(t, `
		|xxxx  xxxx|
		|   a     b|
		|c        d|
	`)
}
