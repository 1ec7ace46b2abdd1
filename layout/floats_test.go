package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/layout/content"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

func TestFloatsGoToTheEdgesInOrder(t *testing.T) {
	float := func(side content.Side, name string, lines int) *content.Float {
		return &content.Float{Side: side, Children: Nodes(Lines(name, lines))}
	}
	body := Nodes(P("text"), float(content.PageTop, "A", 1), float(content.PageBottom, "B", 1),
		float(content.PageTop, "C", 3), float(content.TopOrBottom, "D", 1), Filler(3))
	Set(t, Document(Paper(5, 5), body)).Expect(t, `
		|A1   |C1   |
		|text |C2   |
		|x1   |C3   |
		|x2   |D1   |
		|B1   |x3   |`)
}

func TestReferencesGiveThePageWhereADeferredFloatIsPrinted(t *testing.T) {
	label := &content.Label{Meta: content.Meta{ID: "figure"}, Kind: "figure"}
	list := &content.Contextual{Build: func(c content.Context) (content.Node, error) {
		list := P()
		for _, entry := range c.Entries("figure") {
			list.Children = append(list.Children, Group("listed:", &content.PageRef{To: entry.ID}))
		}
		return list, nil
	}}
	float := &content.Float{Children: Nodes(label, Lines("f", 5))}
	deferred := 0
	slide(t, Paper(12, 8), 9, Nodes(list, P("see:", &content.PageRef{To: "figure"}), float, Lines("a", 9)),
		func(t *testing.T, r *Result) {
			page := r.Find(t, "f1").Page
			assert.Equal(t, fmt.Sprint("see:", page+1), r.Find(t, "see:").Text)
			assert.Equal(t, fmt.Sprint("listed:", page+1), r.Find(t, "listed:").Text)
			deferred += page - r.Find(t, "see:").Page
		})
	assert.Positive(t, deferred)
}

func TestAFloatIsPrintedBeforeTheNextChapter(t *testing.T) {
	body := Nodes(P("text"), &content.Float{Children: Nodes(Lines("f", 3))}, &content.PageBreak{Opens: true}, "next")
	Set(t, Document(Paper(5, 3), body)).Expect(t, `
		|text |f1   |next |
		|     |f2   |     |
		|     |f3   |     |`)
}

func TestColumnsLeaveNoRoomForAFloatThatThenWaits(t *testing.T) {
	float := &content.Float{
		Side: content.PageTop, SpanColumns: true, Children: Nodes(P(Lines("f", 2)), P("mark", Footnote("note"))),
	}
	r := Set(t, Document(Paper(20, 10), &content.Columns{Count: 2, Children: Nodes(P("text"), float, Filler(40))}))
	assertOnOnePage(t, r, "text", "f1", "note", "x9")
}

func sidePicture(side content.Side, rows int) *content.Float {
	picture := Box(content.Box{}, &content.Image{
		Source: Picture{Columns: 4, Rows: 1}, Width: Columns(4), Height: Rows(float64(rows)), VAlign: content.Bottom,
	})
	return &content.Float{Side: side, Children: Nodes(picture)}
}

func TestTextWrapsRoundAFloatOverSeveralParagraphs(t *testing.T) {
	Set(t, Document(Paper(14, 5), sidePicture(content.LeftSide, 3), P("first"),
		P("aaaa bbbb cccc dddd eeee ffff gggg"))).Expect(t, `
		|####first     |
		|####aaaa bbbb |
		|####cccc dddd |
		|eeee ffff gggg|
		|              |`)
}

func TestTextFillsThePageAheadOfASideFloatThatDoesNotFit(t *testing.T) {
	body := Nodes(heading("title"), sidePicture(content.RightSide, 7))
	for i := range 30 {
		body = append(body, P(fmt.Sprint("<", i, ">")))
	}
	slide(t, Paper(14, 12), 12, body, func(t *testing.T, r *Result) {
		assert.GreaterOrEqual(t, len(textOf(r, 0)), 9, "%s", r)
		pictures, text := 0, ""
		for page, list := range r.Lists {
			pictures += len(list.Pictures)
			text += strings.Join(textOf(r, page), "")
		}
		assert.Equal(t, 1, pictures)
		_, text, _ = strings.Cut(text, "title")
		want := ""
		for i := range 30 {
			want += fmt.Sprint("<", i, ">")
		}
		assert.Equal(t, want, text)
	})
}

func TestADropCapitalStaysWithItsLines(t *testing.T) {
	slide(t, Paper(20, 6), 6, Nodes(P(&content.DropCap{Text: "T", Lines: 3, Gap: Columns(1)}, Lines("a", 6))),
		func(t *testing.T, r *Result) {
			assertOnOnePage(t, r, "T", "a1", "a3")
			initial := r.Find(t, "T")
			assert.InDelta(t, float64(r.Find(t, "a1").Box.Y), float64(initial.Box.Y), 0.01)
			assert.InDelta(t, float64(r.Find(t, "a3").Baseline), float64(initial.Baseline), 0.01)
			assert.Zero(t, r.Find(t, "a4").Box.X)
		})
}
