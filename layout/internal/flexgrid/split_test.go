package flexgrid_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

// grid returns one with two columns, each four characters wide.
func grid(items ...any) *content.Block {
	width := content.Breadth{Dimension: content.Exactly(Columns(4))}
	c := &content.Container{Layout: content.Grid}
	c.Columns.Tracks = []content.Track{{Min: width, Max: width}, {Min: width, Max: width}}
	return Box(content.Box{Container: c}, items...)
}

func flex(c content.Container, items ...any) *content.Block {
	c.Layout = content.Flex
	return Box(content.Box{Container: &c}, items...)
}

func shaded(items ...any) *content.Block {
	return Box(content.Box{Fill: content.Set(display.Color{R: 200})}, items...)
}

func TestShortRowsStayWhole(t *testing.T) {
	Set(t, Document(Paper(8, 7), Filler(4), grid(Lines("a", 2), "b", Lines("c", 2), "d"))).Expect(t, `
		|x1      |c1  d   |
		|x2      |c2      |
		|x3      |        |
		|x4      |        |
		|a1  b   |        |
		|a2      |        |
		|        |        |`)
}

func TestATallRowSplitsAndItsItemsEndLevel(t *testing.T) {
	// The page break must not leave one line alone, which makes the row a line taller than it was arranged.
	Set(t, Document(Paper(8, 4), grid(shaded("a"), Lines("b", 5), "c", "d"))).Expect(t, `
		|a...b1  |....b4  |
		|....b2  |....b5  |
		|....b3  |c   d   |
		|....    |        |`)
}

func TestAnItemThatSpansRowsGoesOnBesideThem(t *testing.T) {
	spanning := &content.Item{Row: content.GridRange{End: content.GridLine{IsSpan: true, Number: 6}}}
	side := Box(content.Box{Item: spanning}, Lines("s", 6))
	Set(t, Document(Paper(8, 4), grid(side, "a", "b", "c", "d", "e", "f", "g"))).Expect(t, `
		|s1  a   |s5  e   |
		|s2  b   |s6  f   |
		|s3  c   |g       |
		|s4  d   |        |`)
}

func TestRowsObeyBreaksAndKeeps(t *testing.T) {
	kept := Box(content.Box{KeepWithNext: true}, "c")
	column := flex(content.Container{Direction: content.FlexColumn}, "a", "b", kept, "d", &content.PageBreak{}, "e")
	Set(t, Document(Paper(2, 3), column)).Expect(t, `
		|a |c |e |
		|b |d |  |
		|  |  |  |`)
}

func TestRightToLeftStartsAtTheRight(t *testing.T) {
	row := flex(content.Container{ColumnGap: content.Set(Columns(1))}, "1", P("2"), P("3"))
	row.Style = &content.Style{RightToLeft: content.Set(true)}
	Set(t, Document(Paper(8, 1), row)).Expect(t, `|   3 2 1|`)
}

func TestNotesStartOnThePageOfTheirMarks(t *testing.T) {
	for filler := range 8 {
		r := Set(t, Document(Paper(8, 8), Filler(filler), grid(Lines("a", 5), Group("m", Footnote("n")), "b")))
		assert.Equal(t, r.Find(t, "m^1").Page, r.Find(t, "n").Page, filler)
	}
}

func TestItemsThatCannotShrinkAreAFault(t *testing.T) {
	rigid := content.Box{Width: Columns(6), Item: &content.Item{Shrink: content.Set(0.0)}}
	r := SetWithFaults(t, Document(Paper(8, 2), flex(content.Container{}, Box(rigid, "a"), Box(rigid, "b"))))
	assert.ErrorContains(t, r.Faults, "these items are 24.0pt too wide for their measure of 48.0pt")
}

func TestAnItemTallerThanAPageIsAFault(t *testing.T) {
	padded := Box(content.Box{Padding: content.Sides[content.Length]{Top: Rows(9)}}, "a")
	r := SetWithFaults(t, Document(Paper(8, 4), grid(padded)))
	assert.ErrorContains(t, r.Faults, "cannot be split")
}

// This would never end if a level laid out, or cut, those within it twice.
func TestDeepNestingAcrossPages(t *testing.T) {
	for _, kind := range []content.Container{
		{Layout: content.Flex},
		{Layout: content.Flex, Direction: content.FlexColumn, Wrap: content.WrapLines},
		{Layout: content.Grid, AlignItems: content.Alignment{Mode: content.AlignBaseline}},
	} {
		var node content.Node = Lines("core", 30)
		for level := range 60 {
			node = Box(content.Box{Container: &kind}, node, Box(content.Box{Height: Rows(float64(level % 7))}))
		}
		r := Set(t, Document(Paper(8, 8), node))
		assert.Len(t, r.Words, 30)
	}
}

func TestAutomaticRowsHaveNoLimit(t *testing.T) {
	const count = 3 * content.MostTracks
	var items []any
	for i := range count {
		items = append(items, fmt.Sprint(i%1000))
	}
	r := Set(t, Document(Paper(8, 50), grid(items...)))
	assert.Len(t, r.Words, count)
	assert.Len(t, r.Pages, count/2/50)
}

// narrowAtFirst returns paper whose first page has a right margin of some columns.
func narrowAtFirst(columns, rows, margin float64) *content.Master {
	master := Paper(columns, rows)
	master.FirstMargin = content.Set(content.Sides[content.Length]{Right: Columns(margin)})
	return master
}

func TestAnItemThatGoesOnOnWiderPagesIsFollowedAtOnce(t *testing.T) {
	long := P(strings.Repeat("aa ", 24))
	column := flex(content.Container{Direction: content.FlexColumn}, long, Lines("b", 2), Lines("c", 2))
	Set(t, Document(narrowAtFirst(11, 4, 9), column)).Expect(t, `
		|aa         |aa aa aa aa|aa aa aa aa|c1         |
		|aa         |aa aa aa aa|aa aa aa aa|c2         |
		|aa         |aa aa aa aa|b1         |           |
		|aa         |           |b2         |           |`)
}

// Text that is centred in too short a row starts above the grid, and must not draw the later rows up beside it.
func TestRowsWaitBelowAnItemThatOverflowsUpwards(t *testing.T) {
	height := content.Breadth{Dimension: content.Exactly(Rows(2))}
	c := &content.Container{Layout: content.Grid, AlignItems: content.Alignment{Mode: content.AlignCenter}}
	c.Rows.Tracks = []content.Track{{Min: height, Max: height}}
	overflowing := Box(content.Box{Container: c}, P(Lines("a", 40)), P(Lines("b", 2)), P(Lines("c", 2)), P("d"))
	r := Set(t, Document(Paper(4, 4), overflowing))
	assert.Len(t, r.Words, 45)
	assert.Empty(t, r.Collisions())
	assert.Equal(t, r.Find(t, "a40").Page+1, r.Find(t, "b1").Page, "%s", r)
}

// On the first page the two items are squeezed into one line. On the others the long word has a line to itself.
func TestSplitItemsThatWrapOnWiderPagesFollowEachOther(t *testing.T) {
	half := content.Box{Item: &content.Item{Basis: content.Exactly(content.Percent(50))}}
	row := flex(content.Container{Wrap: content.WrapLines},
		Box(half, Lines("a", 6), P("unbreakable")), Box(half, Lines("b", 6)))
	Set(t, Document(narrowAtFirst(12, 4, 4), row)).Expect(t, `
		|a1  b1      |a5          |b5          |
		|a2  b2      |a6          |b6          |
		|a3  b3      |unbreakable |            |
		|a4  b4      |            |            |`)
}

func TestSplitItemsThatWrapOnNarrowerPagesFollowEachOther(t *testing.T) {
	master := Paper(8, 4)
	master.Margin.Right = Columns(3)
	master.FirstMargin = content.Set(content.Sides[content.Length]{})
	item := content.Box{Width: Columns(4)}
	row := flex(content.Container{Wrap: content.WrapLines},
		Box(item, Lines("a", 6)), Box(item, Lines("b", 6)), Box(item, "c"))
	Set(t, Document(master, row)).Expect(t, `
		|a1  b1  |a5      |c       |
		|a2  b2  |a6      |        |
		|a3  b3  |b5      |        |
		|a4  b4  |b6      |        |`)
}
