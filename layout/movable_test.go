package layout_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/layout/content"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

// movable returns a figure of some lines, with an empty line on each side.
func movable(name string, lines int) *content.Float {
	margin := content.Sides[content.Length]{Top: Rows(1), Bottom: Rows(1)}
	figure := Box(content.Box{Margin: margin}, Lines(name, lines))
	return &content.Float{Side: content.Here, Gap: Rows(1), Children: Nodes(figure)}
}

func TestAMovableFloatStaysWhereItFits(t *testing.T) {
	Set(t, Document(Paper(5, 6), P("text"), movable("f", 2), P("more"))).Expect(t, `
		|text |
		|     |
		|f1   |
		|f2   |
		|     |
		|more |`)
}

func TestTextFillsTheHoleThatAMovableFloatLeaves(t *testing.T) {
	r := Set(t, Document(Paper(5, 20), Lines("a", 8), movable("f", 14), Filler(15)))
	a7, a8, x1 := r.Find(t, "a7"), r.Find(t, "a8"), r.Find(t, "x1")
	assert.InDelta(t, float64(a8.Baseline-a7.Baseline), float64(x1.Baseline-a8.Baseline), 0.01, "the figure's margins go with it")
	assertOnOnePage(t, r, "a1", "x1", "x12")
	assertOnOnePage(t, r, "f1", "f14", "x13")
}

func TestAMovableFloatLeavesASmallHole(t *testing.T) {
	r := Set(t, Document(Paper(5, 20), Lines("a", 17), movable("f", 4), Filler(9)))
	assertOnOnePage(t, r, "f1", "x1")
}

func TestMovableFloatsKeepTheirOrder(t *testing.T) {
	r := Set(t, Document(Paper(5, 20), Lines("a", 8), movable("f", 14), movable("g", 1), Filler(20)))
	assertOnOnePage(t, r, "a1", "x1")
	assertOnOnePage(t, r, "f1", "g1")
	assert.Less(t, r.Find(t, "f1").Baseline, r.Find(t, "g1").Baseline)
}

func TestAMovableFloatTakesItsHeadingAlong(t *testing.T) {
	heading := Box(content.Box{KeepWithNext: true}, "head")
	r := Set(t, Document(Paper(5, 20), Lines("a", 8), heading, movable("f", 14), Filler(20)))
	assertOnOnePage(t, r, "head", "f1")
}

func TestAMovableFloatDoesNotPassAPageBreak(t *testing.T) {
	r := Set(t, Document(Paper(5, 20), Lines("a", 8), movable("f", 14), &content.PageBreak{}, P("next")))
	assert.Equal(t, r.Find(t, "f1").Page+1, r.Find(t, "next").Page)
}
