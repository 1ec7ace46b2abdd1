package layout_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

func cellOf(box content.Box, items ...any) *content.Cell {
	return &content.Cell{Box: &box, Children: Nodes(items...)}
}

// rowOf makes a cell of each string.
func rowOf(cells ...any) *content.Row {
	row := &content.Row{}
	for _, c := range cells {
		if text, ok := c.(string); ok {
			c = cellOf(content.Box{}, text)
		}
		row.Children = append(row.Children, Nodes(c)...)
	}
	return row
}

func tableOf(box content.Box, children ...any) *content.Table {
	spacing := content.Offset{X: Columns(1)}
	return &content.Table{
		Style: &content.Style{BorderSpacing: content.Set(spacing)}, Box: &box, Children: Nodes(children...),
	}
}

func wide(width content.Length) content.Box { return content.Box{Sizing: sized(width, auto)} }

func TestAutomaticColumns(t *testing.T) {
	full := wide(content.Percent(100))
	spanning := &content.Cell{ColumnSpan: 2, Children: Nodes("spanning_it")}
	Set(t, styledDocument(Paper(23, 8),
		tableOf(content.Box{}, rowOf("a", "bb")),
		tableOf(full, rowOf("a", "bbb")),
		tableOf(full, rowOf(cellOf(wide(content.Percent(75)), "a"), "b")),
		tableOf(full, rowOf(cellOf(wide(Columns(3)), "a a a"), "b")),
		tableOf(content.Box{}, rowOf("a", "bbbb", "c"), rowOf(spanning)),
		tableOf(wide(Columns(2)), rowOf("never", "narrower")),
	)).Expect(t, `
		| a bb                  |
		| a     bbb             |
		| a               b     |
		| a a b                 |
		| a                     |
		| a  bbbb     c         |
		| spanning_it           |
		| never narrower        |`)
}

func TestFixedColumnsComeFromTheFirstRow(t *testing.T) {
	fixed := wide(Columns(16))
	fixed.FixedColumns = true
	column := &content.ColumnBox{Box: new(wide(Columns(2)))}
	Set(t, styledDocument(Paper(16, 3), tableOf(fixed,
		column, rowOf("a", "b", "c"), rowOf("d", cellOf(wide(Columns(9)), "e e e e"), "f"),
	))).Expect(t, `
		| a  b     c     |
		| d  e e e f     |
		|    e           |`)
}

func TestMissingPartsOfATableAreSupplied(t *testing.T) {
	cell := func(text string) *content.Cell { return cellOf(content.Box{}, text) }
	Set(t, styledDocument(Paper(9, 5),
		cell("a"), " ", cell("b"),
		tableOf(content.Box{}, "c", cell("d"), rowOf(P("e"), P("f"), "g")),
		P("h ", span(content.Box{}, cell("i"), cell("j")), " k"),
	)).Expect(t, `
		|ab       |
		| c d     |
		| e g     |
		| f       |
		|h ij k   |`)
}

func TestCaptionsWrapAtTheWidthOfTheirTable(t *testing.T) {
	below := &content.Caption{Style: &content.Style{CaptionBelow: content.Set(true)}, Children: Nodes("end")}
	Set(t, styledDocument(Paper(12, 4),
		tableOf(content.Box{}, below, rowOf("a", "b"), &content.Caption{Children: Nodes("one two")}),
	)).Expect(t, `
		|one         |
		|two         |
		| a b        |
		|end         |`)
}

func TestRowsShareTheHeightOfATable(t *testing.T) {
	tall := content.Box{Sizing: sized(auto, Rows(6))}
	at := func(align content.VAlign, text string) *content.Cell { return cellOf(content.Box{VAlign: align}, text) }
	Set(t, styledDocument(Paper(7, 7),
		tableOf(tall, rowOf(at(content.Top, "a"), at(content.Middle, "b"), at(content.Bottom, "c")), rowOf("d")), "e",
	)).Expect(t, `
		| a     |
		|   b   |
		|     c |
		| d     |
		|       |
		|       |
		|e      |`)
}

func TestTheStrongestBorderWinsWhereTheyCollapse(t *testing.T) {
	stroke := func(width float64, blue uint8, style content.LineStyle) content.Stroke {
		return content.Stroke{Width: content.Pt(width), Color: display.Color{B: blue}, Style: style}
	}
	between := func(left, right, ofTable content.Stroke) []display.Fill {
		table := tableOf(content.Box{Border: content.Sides[content.Stroke]{Left: ofTable}}, rowOf(
			cellOf(content.Box{Border: content.Sides[content.Stroke]{Right: left}}, "a"),
			cellOf(content.Box{Border: content.Sides[content.Stroke]{Left: right}}, "b"),
		))
		table.Style.CollapsesBorders = content.Set(true)
		return Set(t, styledDocument(Paper(9, 2), table)).Lists[0].Fills
	}
	var none content.Stroke
	thin, thick := stroke(1.5, 1, content.SolidLine), stroke(3, 2, content.SolidLine)

	fills := between(thin, thick, none)
	require.Len(t, fills, 1)
	assert.Equal(t, thick.Color, fills[0].Color)
	assert.InDelta(t, 3, float64(fills[0].Rect.Width), 0.01)
	assert.InDelta(t, float64(Column), float64(fills[0].Rect.X), pixel)

	assert.Equal(t, thin.Color, between(thin, stroke(1.5, 3, content.SolidLine), none)[0].Color, "the first of equals")
	assert.Equal(t, thin.Color, between(stroke(1.5, 3, content.DashedLine), thin, none)[0].Color, "solid beats dashed")
	assert.Empty(t, between(thick, stroke(0, 0, content.HiddenLine), none))
	assert.Zero(t, between(none, none, thick)[0].Rect.X, "half of the table's border is in its first cell")
}

func TestAnEmptyCellMayBeHidden(t *testing.T) {
	shaded := content.Box{Fill: shading, Padding: content.All(content.Pt(3))}
	table := tableOf(content.Box{}, rowOf(cellOf(shaded, "a"), cellOf(shaded, " ")))
	assert.Len(t, Set(t, styledDocument(Paper(9, 2), table)).Lists[0].Fills, 2)
	table.Style.HidesEmptyCells = content.Set(true)
	assert.Len(t, Set(t, styledDocument(Paper(9, 2), table)).Lists[0].Fills, 1)
}

func TestTheFirstHeaderAndFooterAreRepeated(t *testing.T) {
	part := func(part content.TablePart, text string) *content.RowGroup {
		return &content.RowGroup{Part: part, Children: Nodes(rowOf(text))}
	}
	table := tableOf(content.Box{}, part(content.TableFooter, "foot"), part(content.TableHeader, "head"))
	for i := range 3 {
		table.Children = append(table.Children, rowOf(fmt.Sprint(i)))
	}
	table.Children = append(table.Children, part(content.TableHeader, "more"))
	r := Set(t, styledDocument(Paper(6, 5), table))
	assert.Equal(t, []string{"head", "0", "1", "2", "foot"}, textOf(r, 0))
	assert.Equal(t, []string{"head", "more", "foot"}, textOf(r, 1))
}

// styledTable makes a table of either model, with spans and missing parts.
func (g *generator) styledTable(at place) content.Node {
	border := content.All(content.Stroke{Width: g.points(1), Style: content.SolidLine})
	table := tableOf(content.Box{Sizing: sized(content.Percent(100), auto), FixedColumns: true, Border: border})
	table.Box.Sizing.BorderBox = true
	table.Style.CollapsesBorders = content.Set(g.chance(50))
	table.Style.BorderSpacing = content.Set(content.Offset{Y: g.points(4)})
	if g.chance(20) {
		table.Children = append(table.Children, &content.Caption{Children: Nodes(g.words(at, 9))})
	}
	if g.chance(40) {
		repeated := at
		repeated.repeats = true
		header := rowOf(cellOf(content.Box{}, g.words(repeated, 1)), cellOf(content.Box{}, g.words(repeated, 1)))
		table.Children = append(table.Children, &content.RowGroup{Part: content.TableHeader, Children: Nodes(header)})
	}
	isSpanned := false
	for range g.between(1, 12) {
		g.budget--
		box := content.Box{VAlign: content.VAlign(g.IntN(4)), Border: border}
		first := cellOf(box, g.words(at, []int{2, 8, 60}[g.IntN(3)]))
		row := rowOf(first)
		switch n := g.IntN(100); {
		case isSpanned:
			isSpanned = false
		case n < 15:
			first.ColumnSpan = 2
		case n < 30:
			first.RowSpan = 2
			isSpanned = true
			row.Children = append(row.Children, g.words(at, 5))
		default:
			row.Children = append(row.Children, cellOf(box, g.styledBlocks(at.deeper())))
		}
		table.Children = append(table.Children, row)
	}
	return table
}
