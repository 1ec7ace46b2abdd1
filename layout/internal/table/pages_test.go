package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

// slide sets content on small pages, a line further down each time.
func slide(t *testing.T, check func(*Result), items ...any) {
	t.Helper()
	const rows = 9
	for lines := range rows + 2 {
		r := Set(t, Document(Paper(24, rows), Filler(lines), Group(items...)))
		require.Empty(t, r.Collisions(), "%s", r)
		check(r)
	}
}

func TestHeaderFooterAndCaptionRepeat(t *testing.T) {
	table := content.Table{Caption: Group("Table"), Continued: Group("(cont.)")}
	Set(t, Document(Paper(8, 6), Table(table, Footer(R("F", "f")), Header(R("H", "h")), Numbered(8)))).Expect(t, `
		|Table   |(cont.) |(cont.) |
		|H   h   |H   h   |H   h   |
		|a1  b1  |a4  b4  |a7  b7  |
		|a2  b2  |a5  b5  |a8  b8  |
		|a3  b3  |a6  b6  |F   f   |
		|F   f   |F   f   |        |
	`)
}

func TestHeaderAndFooterCanBeShownOnce(t *testing.T) {
	table := content.Table{HeaderOnce: true, FooterOnce: true}
	Set(t, Document(Paper(8, 5), Table(table, Header(R("H", "h")), Numbered(9), Footer(R("F", "f"))))).Expect(t, `
		|H   h   |a5  b5  |a9  b9  |
		|a1  b1  |a6  b6  |F   f   |
		|a2  b2  |a7  b7  |        |
		|a3  b3  |a8  b8  |        |
		|a4  b4  |        |        |
	`)
}

func TestAHeadingStaysWithTheHeaderAndTheFirstRow(t *testing.T) {
	slide(t, func(r *Result) {
		page := r.Find(t, "a1").Page
		assert.Equal(t, page, r.Find(t, "Heading").Page, "%s", r)
		assert.Equal(t, page, r.Find(t, "Caption").Page, "%s", r)
		assert.Len(t, wordsLike(r, "top"), len(r.Pages)-page, "%s", r)
	}, Box(content.Box{KeepWithNext: true}, "Heading"),
		Table(content.Table{Caption: Group("Caption")}, Header(R("top", "h")), Numbered(9)))
}

func TestARowTallerThanAPage(t *testing.T) {
	table := Plain(Header(R("H", "h")), R(Lines("a", 9), Lines("b", 4)), R("c", "d"))
	Set(t, Document(Paper(8, 5), table)).Expect(t, `
		|H   h   |H   h   |H   h   |
		|a1  b1  |a5      |a8      |
		|a2  b2  |a6      |a9      |
		|a3  b3  |a7      |c   d   |
		|a4  b4  |        |        |
	`)
	slide(t, func(r *Result) {
		assert.Equal(t, series("a", 30), wordsLike(r, "a"), "%s", r)
		assert.Equal(t, series("b", 13), wordsLike(r, "b"), "%s", r)
	}, Plain(Header(R("H", "h")), R(Lines("a", 30), Lines("b", 13)), R("c", "d")))
}

func TestShortRowsAndSpansStayWhole(t *testing.T) {
	slide(t, func(r *Result) {
		assert.Equal(t, r.Find(t, "s1").Page, r.Find(t, "s3").Page, "%s", r)
		assert.Equal(t, r.Find(t, "u").Page, r.Find(t, "w").Page, "%s", r)
		assert.Equal(t, r.Find(t, "k1").Page, r.Find(t, "k8").Page, "%s", r)
		assert.Equal(t, r.Find(t, "sub").Page, r.Find(t, "next").Page, "%s", r)
	}, Plain(
		R("a", Lines("s", 3)), R(Span(1, 3, "span"), "u"), R("v"), R("w"),
		Boxed(content.Box{KeepWithNext: true}, R("sub", "")), R("next", ""),
		Boxed(content.Box{KeepTogether: true}, R("b", Lines("k", 8))),
	))
}

func staggered(count, lines int) *content.Table {
	rows := Nodes(R(Span(1, 2, Lines("l0.", lines)), "first"))
	for i := 1; i < count; i++ {
		rows = append(rows, R(Span(1, 2, Lines(fmt.Sprint("lr"[i%2:][:1], i, "."), lines))))
	}
	return Plain(rows, R("last"))
}

// withoutRepeats is wordsLike, but leaves out a word that an earlier page has shown.
func withoutRepeats(r *Result, prefix string) (words []string) {
	firstPage := map[string]int{}
	for _, w := range r.Words {
		if page, isKnown := firstPage[w.Text]; strings.HasPrefix(w.Text, prefix) && (!isKnown || page == w.Page) {
			firstPage[w.Text] = w.Page
			words = append(words, w.Text)
		}
	}
	return words
}

func TestStaggeredSpans(t *testing.T) {
	Set(t, Document(Paper(12, 5), staggered(5, 4))).Expect(t, `
		|l0.1  first |l2.1  r3.1  |l4.1  last  |
		|l0.2  r1.1  |l2.2  r3.2  |l4.2        |
		|l0.3  r1.2  |l2.3  r3.3  |l4.3        |
		|l0.4  r1.3  |l2.4  r3.4  |l4.4        |
		|      r1.4  |            |            |
	`)
	for _, lines := range []int{1, 3, 7, 20} {
		var left, right []string
		for i := 0; i < 10; i += 2 {
			left = append(left, series(fmt.Sprint("l", i, "."), lines)...)
			right = append(right, series(fmt.Sprint("r", i+1, "."), lines)...)
		}
		slide(t, func(r *Result) {
			assert.Equal(t, append(left, "last"), withoutRepeats(r, "l"), "%s", r)
			assert.Equal(t, right, withoutRepeats(r, "r"), "%s", r)
		}, staggered(10, lines))
	}
}

func TestAFootnoteInACellIsOnThePageOfItsMark(t *testing.T) {
	slide(t, func(r *Result) {
		assert.Equal(t, r.Find(t, "one^1").Page, r.Find(t, "first").Page, "%s", r)
		assert.Equal(t, r.Find(t, "two^2").Page, r.Find(t, "second").Page, "%s", r)
	}, Plain(Numbered(3), R("a", Group("one", Footnote("first"))),
		R("b", Group(Lines("t", 12), " two", Footnote("second"))), Numbered(3)))
}

func TestAFootnoteInARepeatedHeaderIsCalledOnce(t *testing.T) {
	items := Nodes(Plain(Header(R(Group("H", Footnote("head")), "h")), Numbered(8)), P("after", Footnote("next")))
	Set(t, Document(Paper(8, 6), items)).Expect(t, `
		|H^1  h  |H^1  h  |after^2 |
		|a1   b1 |a4   b4 |        |
		|a2   b2 |a5   b5 |        |
		|a3   b3 |a6   b6 |        |
		|--      |a7   b7 |--      |
		|1: head |a8   b8 |2: next |
	`)
	slide(t, func(r *Result) {
		assert.Equal(t, r.Find(t, "a1").Page, r.Find(t, "head").Page, "%s", r)
		assert.Equal(t, r.Find(t, "after^2").Page, r.Find(t, "next").Page, "%s", r)
	}, items)
}

func TestReferencesLeadIntoAndOutOfCells(t *testing.T) {
	row, cell, header := R("row", "x"), Span(1, 1), Header(R("H", "h"))
	row.ID = "row"
	cell.ID = "cell"
	header.ID = "header"
	page := func(id string) content.Node { return Group(id, "@", &content.PageRef{To: id}) }
	r := Set(t, Document(Paper(20, 5),
		Plain(header, R(page("row"), page("cell")), Numbered(4), row, Numbered(4), R(page("header"), cell))))
	assert.Equal(t, []string{"row@2", "row"}, wordsLike(r, "row"))
	r.Find(t, "cell@3")
	r.Find(t, "header@1")
}

func TestANestedTableSplitsWithItsOwnHeader(t *testing.T) {
	Set(t, Document(Paper(12, 6),
		Plain(Header(R("O", "outer")), R("x", Plain(Header(R("I", "i")), Numbered(7)))))).Expect(t, `
		|O  outer    |O  outer    |
		|x  I   i    |   I   i    |
		|   a1  b1   |   a5  b5   |
		|   a2  b2   |   a6  b6   |
		|   a3  b3   |   a7  b7   |
		|   a4  b4   |            |
	`)
}

// With even two layouts of each cell for each level, this would not end.
func TestDeepNestingTakesNoExponentialTime(t *testing.T) {
	for _, innermost := range []content.Node{
		Lines("w", 200), Styled(content.Style{Leading: content.Set(Rows(500))}, Lines("w", 3)),
	} {
		nest := innermost
		for range 60 {
			table := Plain(Header(R("h")), R(nest), R("z"))
			table.CellPadding = content.Sides[content.Length]{Top: content.Pt(0.1)}
			nest = table
		}
		r := SetWithFaults(t, Document(Paper(20, 80), nest))
		words := wordsLike(r, "w")
		assert.Equal(t, series("w", max(len(words), 3)), words)
		assert.Len(t, wordsLike(r, "z"), 60)
	}
}

func TestAPictureIsScaledToFitBelowTheHeader(t *testing.T) {
	Set(t, Document(Paper(8, 5),
		Plain(Header(R("H")), R("a"), R(&content.Image{Source: Picture{Columns: 8, Rows: 8}})))).Expect(t, `
		|H       |H       |
		|a       |###     |
		|        |###     |
		|        |###     |
		|        |        |
	`)
}

func TestAHeaderGivesWayToARowThatNeedsThePage(t *testing.T) {
	tall := Styled(content.Style{Leading: content.Set(Rows(5))}, "tall")
	r := SetWithFaults(t, Document(Paper(8, 5), Plain(Header(R("H")), R("a"), R(tall), R("b"))))
	assert.Empty(t, r.Faults)
	r.Expect(t, `
		|H       |        |H       |
		|a       |        |b       |
		|        |tall    |        |
		|        |        |        |
		|        |        |        |
	`)
}

func TestAHeaderThatFillsThePageIsNotRepeated(t *testing.T) {
	r := SetWithFaults(t, Document(Paper(8, 5), At(2, Plain(Header(R(Lines("h", 7), "")), Numbered(6)))))
	require.EqualError(t, r.Faults, "doc.xml:2:1: warning: a page has too little room to repeat this table's header")
	r.Expect(t, `
		|h1      |h6      |a4  b4  |
		|h2      |h7      |a5  b5  |
		|h3      |a1  b1  |a6  b6  |
		|h4      |a2  b2  |        |
		|h5      |a3  b3  |        |
	`)
}

func TestTablesFlowThroughColumns(t *testing.T) {
	Set(t, Document(Paper(16, 6), &content.Columns{
		Count: 2, Children: Nodes(Plain(Header(R("H", "h")), Numbered(6))),
	})).Expect(t, `
		|H   h   H   h   |
		|a1  b1  a4  b4  |
		|a2  b2  a5  b5  |
		|a3  b3  a6  b6  |
		|                |
		|                |
	`)
}

func TestAPageBreakBetweenRows(t *testing.T) {
	rows := Numbered(8)
	table := Plain(Header(R("H", "h")), rows[:1], &content.PageBreak{}, rows[1:7], &content.PageBreak{}, rows[7:],
		&content.PageBreak{})
	Set(t, Document(Paper(8, 5), table, P("end"))).Expect(t, `
		|H   h   |H   h   |H   h   |H   h   |
		|a1  b1  |a2  b2  |a6  b6  |a8  b8  |
		|        |a3  b3  |a7  b7  |end     |
		|        |a4  b4  |        |        |
		|        |a5  b5  |        |        |
	`)
	slide(t, func(r *Result) {
		assert.Equal(t, series("a", 8), wordsLike(r, "a"), "%s", r)
		assert.Equal(t, r.Find(t, "a4").Page+1, r.Find(t, "a5").Page, "%s", r)
	}, Plain(Header(R("H", "h")), rows[:4], &content.PageBreak{}, rows[4:]))
}
