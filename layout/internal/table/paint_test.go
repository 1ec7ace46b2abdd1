package table_test

import (
	"testing"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

// Rules show in a drawing if they are a character thick.
var (
	across = content.Stroke{Width: Rows(1)}
	down   = content.Stroke{Width: Columns(1.01)}
	grey   = content.Set(display.Color{R: 200, G: 200, B: 200})
)

func TestRulesCloseEachPage(t *testing.T) {
	table := content.Table{
		Rules: content.TableRules{
			Outer: content.Sides[content.Stroke]{Top: across, Bottom: across}, Header: across, Footer: across,
		},
		FooterOnce: true,
	}
	Set(t, Document(Paper(8, 8), Table(table, Header(R("H", "h")), Numbered(6), Footer(R("F", "f"))))).Expect(t, `
		|......  |......  |
		|H   h   |H   h   |
		|......  |......  |
		|a1  b1  |a5  b5  |
		|a2  b2  |a6  b6  |
		|a3  b3  |......  |
		|a4  b4  |F   f   |
		|......  |......  |
	`)
}

func TestRulesStopAtSpans(t *testing.T) {
	table := Table(content.Table{
		Rules: content.TableRules{
			Outer: content.Sides[content.Stroke]{Left: down, Right: down}, Rows: across, Columns: down,
		},
	},
		R(Span(1, 2, "a"), Span(2, 1, "b")), R("c", "d"), R(Span(2, 1, "e"), "f"))
	table.CellPadding.Left = Columns(2)
	table.CellPadding.Right = Columns(2)
	Set(t, Document(Paper(16, 5), table)).Expect(t, `
		|. a .. b      . |
		|.   ........... |
		|.   .. c .. d . |
		|............... |
		|. e      .. f . |
	`)
}

func TestBordersOfGroupsRowsAndCells(t *testing.T) {
	under := content.Box{Border: content.Sides[content.Stroke]{Bottom: across}}
	cell := &content.Cell{Box: &under, Children: Nodes("c")}
	group := &content.RowGroup{Box: &under, Children: Nodes(R("g", "g"), R("g", "g"))}
	Set(t, Document(Paper(6, 8), Plain(R("a", cell), Boxed(under, R("r", "r")), group, R("z", "z")))).Expect(t, `
		|a  c  |
		|  ..  |
		|r  r  |
		|....  |
		|g  g  |
		|g  g  |
		|....  |
		|z  z  |
	`)
}

func TestStripesCountSpannedRowsAsOne(t *testing.T) {
	table := content.Table{Stripes: []content.Opt[display.Color]{{}, grey}}
	Set(t, Document(Paper(8, 5),
		Table(table, Header(R("H", "h")), R("a", "a"), R(Span(1, 2, "b"), "b"), R("b"), Numbered(4)))).Expect(t, `
		| H   h  | H   h  |
		| a   a  |.a2..b2.|
		|.b...b..| a3  b3 |
		|.....b..|.a4..b4.|
		| a1  b1 |        |
	`)
}

func TestFillsOfColumnsRowsAndCells(t *testing.T) {
	filled := content.Box{Fill: grey}
	table := content.Table{Columns: []content.Column{{}, {}, {Fill: grey}}}
	Set(t, Document(Paper(9, 4), Table(table,
		R(Span(1, 2, "a"), "b", "c"), Boxed(filled, R("d", "e")), R("f", "g", "h"),
		R(&content.Cell{Box: &filled}, "i", "j"),
	))).Expect(t, `
		| a  b .c.|
		|   .d..e.|
		| f  g .h.|
		|... i .j.|
	`)
}
