package layout_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/layout/content"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

// slide sets content below 0 to rows lines of filler, so that it meets the foot of a page in every way.
func slide(t *testing.T, master *content.Master, rows int, body []content.Node, check func(*testing.T, *Result)) {
	t.Helper()
	for n := range rows + 1 {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			r := Set(t, Document(master, Filler(n), body))
			assert.Empty(t, r.Collisions())
			check(t, r)
		})
	}
}

func heading(items ...any) *content.Block { return Box(content.Box{KeepWithNext: true}, items...) }

func assertOnOnePage(t *testing.T, r *Result, words ...string) {
	t.Helper()
	for _, word := range words[1:] {
		assert.Equal(t, r.Find(t, words[0]).Page, r.Find(t, word).Page, "%q and %q in\n%s", words[0], word, r)
	}
}

func textOf(r *Result, page int) (text []string) {
	for _, w := range r.Words {
		if w.Page == page {
			text = append(text, w.Text)
		}
	}
	return text
}

func TestNoWidowsOrphansOrStrandedHeadings(t *testing.T) {
	slide(t, Paper(8, 6), 8, Nodes(heading("title"), heading("sub"), P(Lines("a", 5))), func(t *testing.T, r *Result) {
		assertOnOnePage(t, r, "title", "sub", "a1", "a2")
		assertOnOnePage(t, r, "a4", "a5")
	})
}

func TestAPageIsLeftShortToSaveALargerHoleInTheNext(t *testing.T) {
	block := Box(content.Box{KeepTogether: true}, Lines("b", 5))
	Set(t, Document(Paper(4, 8), Filler(12), block)).Expect(t, `
		|x1  |x7  |b1  |
		|x2  |x8  |b2  |
		|x3  |x9  |b3  |
		|x4  |x10 |b4  |
		|x5  |x11 |b5  |
		|x6  |x12 |    |
		|    |    |    |
		|    |    |    |`)
}

func TestFlushBottomsEndLevel(t *testing.T) {
	var blocks []content.Node
	for i := range 14 {
		blocks = append(blocks, Box(content.Box{
			Margin: content.Sides[content.Length]{Top: Rows(0.7)},
		}, fmt.Sprint("a", i)))
	}
	master := Paper(12, 7)
	master.FlushBottom = true
	lastBaseline := Set(t, Document(master, Filler(7))).Find(t, "x7").Baseline
	for name, body := range map[string]content.Node{
		"pages": Group(blocks), "columns": &content.Columns{Count: 2, Children: blocks},
	} {
		r := Set(t, Document(master, body))
		for _, last := range []string{"a3", "a7"} {
			assert.InDelta(t, float64(lastBaseline), float64(r.Find(t, last).Baseline), 0.01, "%s\n%s", name, r)
		}
		assert.Less(t, r.Find(t, "a13").Baseline, lastBaseline, "the last of the %s keeps its natural height", name)
	}
}

func TestLinesReturnToTheGrid(t *testing.T) {
	master := Paper(8, 10)
	master.Grid = Rows(1)
	r := Set(t, Document(master, P("above"), Styled(content.Style{Size: content.Set(content.Pt(13))}, "big"),
		P("below")))
	assert.InDelta(t, float64(3*Row), float64(r.Find(t, "below").Baseline-r.Find(t, "above").Baseline), 0.01)
}

func TestMirroredMarginsBlankPagesAndRunningHeads(t *testing.T) {
	master := Paper(8, 4)
	master.Mirror = true
	master.Margin = content.Sides[content.Length]{Top: Rows(1), Bottom: Rows(1), Left: Columns(2)}
	master.Header = func(p content.Page) (content.Node, error) {
		before, _ := p.Marks("chapter")
		if !p.Opening && !p.Blank {
			return &content.Ref{To: before.ID, Field: "title"}, nil
		}
		return Group(), nil
	}
	master.Footer = func(content.Page) (content.Node, error) { return &content.PageNumber{}, nil }
	chapter := func(title string, lines int) *content.Group {
		label := &content.Label{Kind: "chapter", Fields: map[string]content.Node{"title": Group(title)}}
		return Group(&content.PageBreak{To: content.NextRecto}, label, Filler(lines))
	}
	Set(t, Document(master, chapter("Sea", 6), chapter("Land", 4))).Expect(t, `
		|        |Sea     |  Sea   |        |        |Land    |
		|  x1    |x3      |  x5    |        |  x1    |x3      |
		|  x2    |x4      |  x6    |        |  x2    |x4      |
		|  1     |2       |  3     |4       |  5     |6       |`)
}

func TestEachRestartHasItsOwnTotal(t *testing.T) {
	master := Paper(4, 2)
	master.Margin.Bottom = Rows(1)
	master.Footer = func(content.Page) (content.Node, error) {
		return Group(&content.PageNumber{}, "/", &content.PageNumber{Total: true}), nil
	}
	restart := &content.PageBreak{Restart: content.Set(1)}
	Set(t, Document(master, Filler(1), restart, Filler(3), restart, Filler(2))).Expect(t, `
		|x1  |x1  |x2  |x3  |x1  |x2  |
		|1/1 |1/3 |2/3 |3/3 |1/2 |2/2 |`)
}

func TestPagesOfAnotherSizeGiveWayToTheMasterBefore(t *testing.T) {
	wide := &content.Pages{Master: Paper(12, 1), Children: Nodes("one two six")}
	Set(t, Document(Paper(4, 2), "one two", wide, "one two")).Expect(t, `
		|one |one two six |one |
		|two |~~~~~~~~~~~~|two |`)
}

func TestABoxThatEndsWithPagesEndsOnThem(t *testing.T) {
	padded := content.Box{Padding: content.Sides[content.Length]{Top: Rows(1)}}
	own := &content.Pages{Children: Nodes("own")}
	Set(t, Document(Paper(4, 3), "one", Box(padded, Box(padded, own)), "two")).Expect(t, `
		|one |    |two |
		|    |    |    |
		|    |own |    |`)
}

func TestAParagraphBreaksAgainAfterANarrowOpeningPage(t *testing.T) {
	master := Paper(8, 2)
	master.FirstMargin = content.Set(content.Sides[content.Length]{Left: Columns(4)})
	Set(t, Document(master, "aaa bbb ccc ddd eee fff")).Expect(t, `
		|    aaa |ccc ddd |
		|    bbb |eee fff |`)
}

func TestAFilledBoxSplitsWithItsPadding(t *testing.T) {
	box := content.Box{Padding: content.Sides[content.Length]{Top: Rows(1), Bottom: Rows(1), Left: Columns(1)}}
	box.Fill.IsSet = true
	Set(t, Document(Paper(5, 5), P("x"), Box(box, Lines("a", 4)))).Expect(t, `
		|x    |.....|
		|.....|.a3..|
		|.a1..|.a4..|
		|.a2..|.....|
		|.....|     |`)
}

func TestColumnsBalanceAboveABlockThatSpansThem(t *testing.T) {
	columns := &content.Columns{
		Count: 2, Children: Nodes(Lines("a", 4), Box(content.Box{SpanColumns: true}, "across them"), Lines("b", 10)),
	}
	Set(t, Document(Paper(14, 6), columns)).Expect(t, `
		|a1     a3     |b7     b9     |
		|a2     a4     |b8     b10    |
		|across them   |              |
		|b1     b4     |              |
		|b2     b5     |              |
		|b3     b6     |              |`)
}

func TestFixedContentIsOnThePageOfItsPlaceInTheText(t *testing.T) {
	fixed := &content.Fixed{X: Columns(4), Y: Rows(1), Children: Nodes("at")}
	Set(t, Document(Paper(7, 2), Filler(2), P("here", fixed))).Expect(t, `
		|x1     |here   |
		|x2     |    at |`)
}
