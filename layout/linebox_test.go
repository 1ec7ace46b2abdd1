package layout_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

const pixel = 0.75

func span(box content.Box, items ...any) *content.Group {
	return &content.Group{Box: &box, Children: Nodes(items...)}
}

func styledSpan(own content.Style, items ...any) *content.Group {
	return &content.Group{Style: &own, Children: Nodes(items...)}
}

func besideText(columns float64) content.Sides[content.Length] {
	return content.Sides[content.Length]{Left: Columns(columns), Right: Columns(columns)}
}

func inlineBlock(box content.Box, items ...any) *content.InlineBox {
	return &content.InlineBox{Box: &box, VAlign: box.VAlign, Children: Nodes(items...)}
}

func TestWhereStyledLinesBreak(t *testing.T) {
	cut := content.Style{LongWords: content.Set(content.Cut)}
	breakAll := content.Style{WordBreak: content.Set(content.BreakAll)}
	pretty := content.Style{Wrapping: content.Set(content.PrettyWrapping)}
	nowrap := content.Style{WhiteSpace: content.Set(content.NoWrap)}
	pre := content.Style{WhiteSpace: content.Set(content.Unwrapped)}
	capitalized := content.Style{Case: content.Set(content.Capitalized)}
	for name, c := range map[string]struct {
		own        content.Style
		text, want string
	}{
		"a long word overflows":      {content.Style{}, "a bcdefghij k", "a|bcdefghij|k"},
		"or is cut":                  {cut, "a bcdefghij", "a|bcdefg|hij"},
		"or breaks anywhere":         {breakAll, "a bcdefghij", "a bcde|fghij"},
		"after a hyphen":             {content.Style{}, "2027-01-15", "2027-|01-15"},
		"but not after a minus":      {content.Style{}, "abc -1234", "abc|-1234"},
		"nor after a slash":          {content.Style{}, "abcd/efgh", "abcd/efgh"},
		"each line is filled":        {content.Style{}, "aaa bb cc ddddd", "aaa bb|cc|ddddd"},
		"unless it is to be pretty":  {pretty, "aaa bb cc ddddd", "aaa|bb cc|ddddd"},
		"nowrap never wraps":         {nowrap, "aaa bbb ccc", "aaa bbb ccc"},
		"nor does preformatted text": {pre, "aaa bbb\nc", "aaa bbb|c"},
		"capitals":                   {content.Style{Case: content.Set(content.UpperCase)}, "maße", "MASSE"},
		"initials":                   {capitalized, "(it's a-b)", "(It's|A-B)"},
	} {
		t.Run(name, func(t *testing.T) {
			narrow := Box(content.Box{Sizing: sized(Columns(6), auto)}, Styled(c.own, c.text))
			r := Set(t, styledDocument(Paper(20, 5), narrow))
			var got strings.Builder
			for i, word := range r.Words {
				if i > 0 && word.Baseline != r.Words[i-1].Baseline {
					got.WriteString("|")
				} else if i > 0 {
					got.WriteString(" ")
				}
				got.WriteString(word.Text)
			}
			assert.Equal(t, c.want, got.String())
		})
	}
}

func TestTheEdgesOfASpanStayWithItsText(t *testing.T) {
	padded := content.Box{Padding: besideText(1), Margin: besideText(1)}
	Set(t, styledDocument(Paper(8, 4), "aaaa ", span(padded, "bb cccccc dd "), "e")).Expect(t, `
		|aaaa    |
		|  bb    |
		|cccccc  |
		|dd   e  |`)
}

func TestASplitSpanIsPaintedOnEachLine(t *testing.T) {
	shaded := content.Box{Padding: besideText(1), Fill: shading}
	r := Set(t, styledDocument(Paper(6, 3), "a ", span(shaded, "bb cc"), " d"))
	fills := r.Lists[0].Fills
	require.Len(t, fills, 2)
	assert.InDelta(t, 2*float64(Column), float64(fills[0].Rect.X), pixel)
	assert.InDelta(t, 3*float64(Column), float64(fills[0].Rect.Width), pixel)
	assert.InDelta(t, 0, float64(fills[1].Rect.X), pixel)
	assert.InDelta(t, 3*float64(Column), float64(fills[1].Rect.Width), pixel)
}

func TestABlockSplitsTheSpanAroundIt(t *testing.T) {
	padded := content.Box{Padding: besideText(2)}
	Set(t, styledDocument(Paper(6, 3), span(padded, span(padded, "a", P("b"), "c")), "d")).Expect(t, `
		|    a |
		|b     |
		|c    d|`)
}

func TestVerticalAlignment(t *testing.T) {
	tall := func(align content.VAlign) *content.InlineBox {
		return inlineBlock(content.Box{VAlign: align}, Lines("x", 3))
	}
	raised := span(content.Box{Shift: content.Percent(100)}, "up")
	Set(t, styledDocument(Paper(7, 11),
		P("a ", tall(content.Baseline)), P("b ", tall(content.Top)), P("c ", tall(content.Middle)), P("d ", raised),
	)).Expect(t, `
		|  x1   |
		|  x2   |
		|a x3   |
		|b x1   |
		|  x2   |
		|  x3   |
		|  x1   |
		|c x2   |
		|  x3   |
		|  up   |
		|d      |`)
}

func TestEveryBoxInALineHasAStrut(t *testing.T) {
	depthOfNext := func(own content.Style, items ...any) display.Pt {
		r := Set(t, styledDocument(Paper(9, 9), P("first"), Styled(own, items...), P("next")))
		return r.Find(t, "next").Baseline - r.Find(t, "first").Baseline - Row
	}
	spacious := content.Style{Leading: content.Set(Rows(3))}
	assert.InDelta(t, 36, float64(depthOfNext(content.Style{}, "a", styledSpan(spacious))), 0.01)

	picture := &content.Image{Source: Picture{Columns: 1, Rows: 2}}
	assert.Greater(t, depthOfNext(content.Style{}, picture), 2*Row, "the strut reaches below the baseline")
	quirky := content.Style{Quirks: content.Set(content.LimitedQuirks)}
	assert.InDelta(t, 24, float64(depthOfNext(quirky, picture)), 0.01)

	small := content.Style{Size: content.Set(content.Pt(5))}
	assert.InDelta(t, 12, float64(depthOfNext(small, "a")), 0.01, "a leading in points is inherited as it is")
}

func TestAnEllipsisEndsALineThatIsCutOff(t *testing.T) {
	clipped := content.Box{
		Sizing: sized(Columns(6), auto), Ellipsis: true,
		Effects: &content.Effects{OverflowX: content.OverflowHidden, OverflowY: content.OverflowHidden},
	}
	r := Set(t, styledDocument(Paper(20, 2), Box(clipped, "abcdefghij klm")))
	assert.Equal(t, "abcde…klm", strings.ReplaceAll(string(r.Lists[0].Text), " ", ""))
}

func TestARuleRunsThroughAllButInlineBlocks(t *testing.T) {
	ruled := content.Style{Rule: content.TextRule{Under: true, Color: shading}}
	raised := span(content.Box{VAlign: content.Raised}, "b")
	r := Set(t, styledDocument(Paper(9, 3), Styled(ruled, "a", raised, inlineBlock(content.Box{}, "c"))))
	fills := r.Lists[0].Fills
	require.Len(t, fills, 2)
	assert.Equal(t, shading.Value, fills[1].Color)
	assert.InDelta(t, float64(fills[0].Rect.Y), float64(fills[1].Rect.Y), 0.01)
}

func TestAShadowIsNoText(t *testing.T) {
	shadows := &content.TextShadows{List: []content.TextShadow{{Offset: content.Offset{X: content.Pt(1)}}}}
	r := Set(t, styledDocument(Paper(9, 3), Styled(content.Style{Shadows: content.Set(shadows)}, "once")))
	assert.Equal(t, "once", string(r.Lists[0].Text))
	assert.Len(t, r.Lists[0].Shapes, 1)
}

func TestAnOverrideReversesItsText(t *testing.T) {
	padding := content.Sides[content.Length]{Left: Columns(2)}
	reversed := span(content.Box{Bidi: content.Overridden, Padding: padding}, "b c")
	reversed.Style = &content.Style{RightToLeft: content.Set(true)}
	Set(t, styledDocument(Paper(9, 1), "a ", reversed, " d")).Expect(t, `
		|a   c b d|`)
}

func TestAPaddingStaysOnItsSideInEitherDirection(t *testing.T) {
	leftward := span(content.Box{Padding: content.Sides[content.Length]{Left: Columns(2)}}, "b")
	leftward.Style = &content.Style{RightToLeft: content.Set(true)}
	Set(t, styledDocument(Paper(5, 1), "a", leftward, "c")).Expect(t, `
		|a  bc|`)
}

func TestMarkersHangOutsideOrStartTheLine(t *testing.T) {
	item := func(isInside bool) *content.Block {
		own := &content.Style{MarkerInside: content.Set(isInside)}
		marker := styledSpan(content.Style{WhiteSpace: content.Set(content.Unwrapped)}, "1. ")
		return &content.Block{Style: own, Marker: marker, Children: Nodes("aa bbb")}
	}
	list := Box(content.Box{Padding: content.Sides[content.Length]{Left: Columns(4)}}, item(false), item(true))
	Set(t, styledDocument(Paper(9, 4), list)).Expect(t, `
		| 1. aa   |
		|    bbb  |
		|    1. aa|
		|    bbb  |`)
}

func TestInlineBlocksTallerThanAPageSplitSideBySide(t *testing.T) {
	column := func(name string, lines int) *content.InlineBox {
		return inlineBlock(content.Box{VAlign: content.Top}, Lines(name, lines))
	}
	r := Set(t, styledDocument(Paper(9, 4), P("t ", column("a", 6), " ", column("b", 2)), P("end")))
	assert.Equal(t, []string{"t", "a1", "a2", "a3", "a4", "b1", "b2"}, textOf(r, 0))
	assert.Equal(t, []string{"a5", "a6", "end"}, textOf(r, 1))
}

func TestASpanHasItsBoxOutsideTheCSSModelToo(t *testing.T) {
	r := Set(t, Document(Paper(6, 2), "a ", span(content.Box{Padding: besideText(1), Fill: shading}, "bb cc"), " d"))
	r.Expect(t, `
		|a .bb |
		|cc. d |`)
	assert.Len(t, r.Lists[0].Fills, 2)
}

func TestTabsReachTheirStopsInAnyFont(t *testing.T) {
	own := content.Style{Font: content.Set("serif"), WhiteSpace: content.Set(content.Unwrapped)}
	r := Set(t, styledDocument(Paper(20, 2), Styled(own, "i\ta\nm\tb")))
	assert.InDelta(t, float64(r.Find(t, "a").Box.X), float64(r.Find(t, "b").Box.X), 0.01)
}

// spans makes words in boxes that nest, split between lines and stand at several heights.
func (g *generator) spans(at place, depth int) *content.Group {
	g.budget--
	box := content.Box{VAlign: content.VAlign(g.IntN(int(content.Lowered) + 1))}
	if g.chance(50) {
		box.Padding.Left, box.Margin.Right = g.points(1), g.points(1)
		box.Fill = shading
	}
	group := span(box)
	for range g.between(1, 3) {
		switch n := g.IntN(100); {
		case depth > 0 && n < 40:
			group.Children = append(group.Children, g.spans(at, depth-1))
		case n < 50:
			group.Children = append(group.Children, inlineBlock(content.Box{VAlign: box.VAlign}, g.words(at, 2)))
		case n < 52:
			column := content.Box{VAlign: content.Top, Sizing: sized(content.Percent(90), auto)}
			group.Children = append(group.Children, inlineBlock(column, g.words(at, 300)))
		case n < 55:
			group.Children = append(group.Children, P(g.words(at, 5)))
		case n < 60:
			group.Children = append(group.Children, &content.LineBreak{})
		default:
			group.Children = append(group.Children, g.words(at, 12))
		}
		group.Children = append(group.Children, Nodes(" ")...)
	}
	return group
}
