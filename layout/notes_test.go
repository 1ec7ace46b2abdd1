package layout_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/layout/content"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

func TestANoteIsPrintedOnceAndStartsOnThePageOfItsMark(t *testing.T) {
	marked := func() *content.Group { return Group("mark", Footnote("note")) }
	table := &content.Table{Children: Nodes(&content.Row{Children: Nodes(&content.Cell{Children: Nodes(marked())})})}
	spanning := Box(content.Box{SpanColumns: true, KeepWithNext: true}, marked())
	for name, body := range map[string]content.Node{
		"the first line below a heading": Group(heading("title"), P(marked(), &content.LineBreak{}, Lines("a", 3))),
		"a heading that spans columns": &content.Columns{
			Count: 2, Children: Nodes(Lines("a", 4), spanning, Lines("b", 4)),
		},
		"the second column": &content.Columns{Count: 2, Children: Nodes(P(Lines("a", 5)), P(marked()))},
		"a top float": Group(&content.Float{
			Side: content.PageTop, Children: Nodes(P(Lines("f", 2)), marked()),
		}, Lines("a", 4)),
		"a bottom float": Group(&content.Float{
			Side: content.PageBottom, Children: Nodes(marked()),
		}, Lines("a", 4)),
		"a side float": Group(&content.Float{
			Side: content.LeftSide, Children: Nodes(marked()),
		}, Lines("a", 4)),
		"a cell":        table,
		"an inline box": P(&content.InlineBox{Children: Nodes(marked())}),
	} {
		t.Run(name, func(t *testing.T) {
			slide(t, Paper(20, 8), 9, Nodes(body), func(t *testing.T, r *Result) {
				assertOnOnePage(t, r, "mark^1", "1:", "note")
			})
		})
	}
}

func TestALongNoteContinuesOnTheNextPage(t *testing.T) {
	slide(t, Paper(10, 8), 8, Nodes(P("mark", Footnote(Lines("n", 9))), P("more", Footnote("second"))),
		func(t *testing.T, r *Result) {
			assertOnOnePage(t, r, "mark^1", "n1")
			assertOnOnePage(t, r, "more^2", "second")
			assert.Greater(t, r.Find(t, "n9").Page, r.Find(t, "n1").Page)
			for i := 1; i < 9; i++ {
				assert.LessOrEqual(t, r.Find(t, fmt.Sprint("n", i)).Page, r.Find(t, fmt.Sprint("n", i+1)).Page)
			}
		})
}

func TestNotesStandAtTheFootOfAShortPage(t *testing.T) {
	Set(t, Document(Paper(10, 5), P("a", Footnote("one"), " b", Footnote("two")))).Expect(t, `
		|a^1 b^2   |
		|          |
		|--        |
		|1: one    |
		|2: two    |`)
}

func TestSideNotesStandByTheirMarksInTheOuterMargin(t *testing.T) {
	master := Paper(14, 4)
	master.Mirror = true
	master.Margin.Right = Columns(8)
	master.MarginNoteGap = Columns(1)
	side := func(item any) *content.Note { return &content.Note{InMargin: true, Children: Nodes(item)} }
	body := Nodes(P("a", side(Lines("m", 2))), P("b", side("next")), &content.PageBreak{}, Filler(3),
		P("c", side(Lines("n", 2))))
	Set(t, Document(master, body)).Expect(t, `
		|a      m1     |        x1    |
		|b      m2     |        x2    |
		|       next   | n1     x3    |
		|              | n2     c     |`)
}
