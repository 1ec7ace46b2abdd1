package layout_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

// styledDocument is typewritten content that is laid out by the rules of CSS.
func styledDocument(master *content.Master, body ...any) *content.Document {
	doc := Document(master, body...)
	doc.Style.CSSModel = content.Set(true)
	doc.Style.Leading = content.Set(Rows(1))
	return doc
}

func sized(width, height content.Length) *content.Sizing {
	sizing := &content.Sizing{}
	if !width.IsZero() {
		sizing.Width = content.Exactly(width)
	}
	if !height.IsZero() {
		sizing.Height = content.Exactly(height)
	}
	return sizing
}

func floated(flank content.Flank, columns float64, items ...any) *content.Block {
	return Box(content.Box{Position: &content.Position{Float: flank}, Sizing: sized(Columns(columns), auto)}, items...)
}

func positioned(scheme content.Scheme, inset content.Sides[content.Opt[content.Length]], items ...any) *content.Block {
	return Box(content.Box{Position: &content.Position{Scheme: scheme, Inset: inset}}, items...)
}

func spaced(above, below float64, items ...any) *content.Block {
	return Box(content.Box{Margin: content.Sides[content.Length]{Top: Rows(above), Bottom: Rows(below)}}, items...)
}

type insets = content.Sides[content.Opt[content.Length]]

var (
	auto    content.Length
	flush   = content.Set(content.Length{})
	shading = content.Set(display.Color{R: 200})
	cleared = content.Box{Position: &content.Position{Clear: content.BothFlanks}}
)

func TestMarginsCollapseAsInCSS(t *testing.T) {
	shaded := Box(content.Box{Fill: shading}, spaced(2, 1, "b"))
	root := Box(content.Box{Fill: shading, IsFlowRoot: true}, spaced(1, 1, "d"))
	Set(t, styledDocument(Paper(3, 11), spaced(1, 1, "a"), shaded, spaced(2, 0), spaced(-1, 0, "c"), root)).Expect(t, `
		|   |
		|a  |
		|   |
		|   |
		|b..|
		|   |
		|c  |
		|...|
		|d..|
		|...|
		|   |`)
}

func TestAMarginSurvivesOnlyAForcedBreak(t *testing.T) {
	forced := spaced(1, 0, "c")
	forced.Box.BreakBefore = content.Set(content.NextPage)
	around := Box(content.Box{Fill: shading}, forced)
	Set(t, styledDocument(Paper(2, 3), Lines("a", 3), spaced(1, 0, "b"), around)).Expect(t, `
		|a1|b |  |
		|a2|  |c.|
		|a3|  |  |`)
}

func TestSizesFollowTheirBoundsAndMargins(t *testing.T) {
	centred := &content.Sizing{MaxWidth: content.Exactly(Columns(4))}
	centred.AutoMargin.Left, centred.AutoMargin.Right = true, true
	ratio := sized(Columns(4), auto)
	ratio.Ratio = float64(4*Column) / float64(2*Row)
	half := Box(content.Box{Fill: shading, Sizing: sized(content.Percent(25), content.Percent(50))})
	Set(t, styledDocument(Paper(8, 8),
		Box(content.Box{Fill: shading, Sizing: centred}, "a"),
		Box(content.Box{Fill: shading, Sizing: ratio}),
		Box(content.Box{Sizing: sized(auto, Rows(2))}, half),
		Box(content.Box{Fill: shading, Sizing: sized(auto, Rows(1))}, Lines("b", 2)),
		Box(content.Box{Margin: content.Sides[content.Length]{Left: Columns(4)}}, "c"),
	)).Expect(t, `
		|  a...  |
		|....    |
		|....    |
		|..      |
		|        |
		|b1......|
		|b2  c   |
		|        |`)
}

func TestAPictureKeepsItsProportionsWithinItsBounds(t *testing.T) {
	sizing := &content.Sizing{IsPicture: true, MaxWidth: content.Exactly(content.Percent(50))}
	picture := Box(content.Box{Sizing: sizing}, &content.Image{Source: Picture{Columns: 8, Rows: 4}})
	Set(t, styledDocument(Paper(8, 3), picture, P("a"))).Expect(t, `
		|####    |
		|####    |
		|a       |`)
}

func TestFloatsStandSideBySideAndLinesWrapRoundThem(t *testing.T) {
	Set(t, styledDocument(Paper(12, 6),
		floated(content.LeftFlank, 3, Lines("a", 2)), floated(content.LeftFlank, 3, "b"),
		P("one ", floated(content.RightFlank, 2, Lines("c", 4)), "two six unbreakable"),
		Box(cleared, "end"),
	)).Expect(t, `
		|a1 b  one c1|
		|a2 two sixc2|
		|          c3|
		|          c4|
		|unbreakable |
		|end         |`)
}

func TestARootStandsBesideAFloatOrBelowIt(t *testing.T) {
	narrow := content.Box{IsFlowRoot: true, Fill: shading}
	wide := content.Box{IsFlowRoot: true, Fill: shading, Sizing: sized(Columns(7), auto)}
	float := floated(content.LeftFlank, 3, Lines("a", 3))
	Set(t, styledDocument(Paper(8, 4), float, Box(narrow, "b"), Box(wide, "c"))).Expect(t, `
		|a1 b....|
		|a2      |
		|a3      |
		|c...... |`)
}

func TestTallFloatsGoOnBesideEachOther(t *testing.T) {
	row := Box(content.Box{Fill: shading, IsFlowRoot: true},
		floated(content.LeftFlank, 3, Lines("a", 8)), floated(content.RightFlank, 2, Lines("b", 5)), Lines("c", 2))
	Set(t, styledDocument(Paper(8, 3), row, P("end"))).Expect(t, `
		|a1.c1.b1|a4....b4|a7......|
		|a2.c2.b2|a5....b5|a8......|
		|a3....b3|a6......|end     |`)
}

func TestAForcedBreakWorksWithinAFloat(t *testing.T) {
	second := Box(content.Box{BreakBefore: content.Set(content.NextPage)}, "b")
	Set(t, styledDocument(Paper(2, 2), floated(content.LeftFlank, 2, P("a"), second), P("c"))).Expect(t, `
		|a |b |
		|  |c |`)
}

func TestAPositionedGroupContainsAbsoluteBoxesAndMovesBlocks(t *testing.T) {
	group := Group(positioned(content.Absolute, insets{Left: content.Set(content.Percent(200))}, "x"), "bb", P("c"))
	group.Box = &content.Box{Position: &content.Position{Scheme: content.Relative}}
	group.Box.Position.Inset.Left = content.Set(Columns(1))
	Set(t, styledDocument(Paper(8, 3), P("a ", group))).Expect(t, `
		|a  bb   |
		| c     x|
		|        |`)
}

func TestStyledPagesAreFilledInTurnAndATallKeptBoxStartsOne(t *testing.T) {
	kept := func(name string, lines int) content.Node {
		return Box(content.Box{KeepTogether: true}, Lines(name, lines))
	}
	Set(t, styledDocument(Paper(2, 4), Filler(5), kept("a", 4), P("b"), kept("c", 6))).Expect(t, `
		|x1|x5|a1|b |c1|c5|
		|x2|  |a2|  |c2|c6|
		|x3|  |a3|  |c3|  |
		|x4|  |a4|  |c4|  |`)
}

func TestAHeightIsSplitAcrossPages(t *testing.T) {
	tall := Box(content.Box{Fill: shading, Sizing: sized(auto, Rows(6))}, "b")
	Set(t, styledDocument(Paper(2, 3), P("a"), tall, P("c"))).Expect(t, `
		|a |..|..|
		|b.|..|c |
		|..|..|  |`)
}

func TestTextThatOverflowsAPageTallBoxIsNotOverprinted(t *testing.T) {
	body := Box(content.Box{Sizing: sized(auto, content.Percent(100))}, Lines("a", 5))
	Set(t, styledDocument(Paper(2, 3), body, P("b"))).Expect(t, `
		|a1|a4|
		|a2|a5|
		|a3|b |`)
}

func TestAbsoluteBoxesFindTheirContainingBlock(t *testing.T) {
	static := positioned(content.Absolute, insets{}, "s")
	static.Box.Position.IsInline = true
	Set(t, styledDocument(Paper(8, 3),
		positioned(content.OnEveryPage, insets{Right: flush, Top: content.Set(Rows(1))}, "F"),
		positioned(content.Relative, insets{Left: content.Set(Columns(-1))},
			Box(content.Box{Margin: content.Sides[content.Length]{Left: Columns(1)}},
				positioned(content.Absolute, insets{Right: flush, Bottom: flush}, "B"),
				Lines("a", 5),
				positioned(content.Absolute, insets{Right: flush, Top: flush}, "T"))),
		P("end", static),
		positioned(content.Absolute, insets{Left: content.Set(Columns(4)), Bottom: flush}, "P"),
	)).Expect(t, `
		|a1    T |a4      |
		|a2     F|a5    BF|
		|a3  P   |ends    |`)
}

func TestATallAbsoluteBoxGetsThePagesThatItNeeds(t *testing.T) {
	tall := positioned(content.Absolute, insets{Top: content.Set(Rows(1))}, Lines("b", 7))
	Set(t, styledDocument(Paper(2, 3), positioned(content.Relative, insets{}, P("a"), tall))).Expect(t, `
		|a |b3|b6|
		|b1|b4|b7|
		|b2|b5|  |`)
}

func TestAnAbsoluteBoxIsAsTallAsAContainingBlockThatIsSplit(t *testing.T) {
	side := positioned(content.Absolute, insets{Top: flush, Right: flush, Bottom: flush})
	side.Box.Fill = shading
	side.Box.Sizing = sized(Columns(1), auto)
	Set(t, styledDocument(Paper(3, 3), positioned(content.Relative, insets{}, side, Lines("a", 5)))).Expect(t, `
		|a1.|a4.|
		|a2.|a5.|
		|a3.|   |`)
}

func TestAnAbsoluteBoxFadesWithABoxThatDoesNotContainIt(t *testing.T) {
	faded := Box(content.Box{Effects: &content.Effects{Transparency: 0.75}}, positioned(content.Absolute, insets{}, "a"))
	list := Set(t, styledDocument(Paper(3, 3), faded)).Lists[0]
	text := slices.IndexFunc(list.Ops, func(op display.Op) bool { return op.Kind == display.OpRun })
	require.Positive(t, text)
	require.Equal(t, display.OpBegin, list.Ops[text-1].Kind)
	assert.InDelta(t, 0.75, list.Groups[list.Ops[text-1].Index].Transparency, 1e-9)
}

func TestBoxesArePaintedInTheOrderOfTheirLevels(t *testing.T) {
	at := func(level int, items ...any) *content.Block {
		box := positioned(content.Relative, insets{}, items...)
		box.Box.Position.ZIndex = content.Set(level)
		return box
	}
	clipped := content.Box{Effects: &content.Effects{OverflowX: content.OverflowHidden}}
	r := Set(t, styledDocument(Paper(8, 8),
		Box(clipped, at(2, "f")), at(1, at(9, "e"), "d"), positioned(content.Relative, insets{}, "c", at(-1, "a")), P("b")))
	var order string
	for _, op := range r.Lists[0].Ops {
		if op.Kind == display.OpRun {
			order += string(r.Lists[0].TextOf(&r.Lists[0].Runs[op.Index]))
		}
	}
	assert.Equal(t, "abcdef", order)
}

func TestBoxesOutOfTheFlowAreTaggedWhereTheyAreWritten(t *testing.T) {
	r := Set(t, styledDocument(Paper(20, 3),
		P("a ", positioned(content.Absolute, insets{Right: flush}, "b"), "c ", floated(content.LeftFlank, 2, "d"), "e")))
	list := &r.Lists[0]
	texts := map[display.Tag]string{}
	for _, op := range list.Ops {
		if op.Kind == display.OpRun {
			texts[list.TagAt(op.Tag)] += string(list.TextOf(&list.Runs[op.Index]))
		}
	}
	var read func(e *display.Element) string
	read = func(e *display.Element) string {
		text := texts[display.Tag{Element: e}]
		for i, child := range e.Children {
			text += read(child) + texts[display.Tag{Element: e, Slot: int32(i + 1)}]
		}
		return text
	}
	assert.Equal(t, "a bc de", read(r.Structure))
}

func TestColumnsComeFromTheirWidthAndKeepToAHeight(t *testing.T) {
	gap := &content.Container{ColumnGap: content.Set(Columns(1))}
	byWidth := content.Box{Columns: &content.Columns{Width: content.Set(Columns(2))}, Container: gap}
	inTurn := content.Box{Columns: &content.Columns{Count: 3, Unbalanced: true}, Container: gap}
	inTurn.Sizing = sized(auto, Rows(3))
	Set(t, styledDocument(Paper(8, 5), Box(byWidth, Lines("a", 6)), Box(inTurn, Lines("b", 5)))).Expect(t, `
		|a1 a3 a5|
		|a2 a4 a6|
		|b1 b4   |
		|b2 b5   |
		|b3      |`)
}

func TestRandomStyledDocuments(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
			g.budget = g.between(5, 60)
			var body []content.Node
			for g.budget > 0 {
				body = append(body, g.styledBlock(place{}))
			}
			r := SetWithFaults(t, styledDocument(Paper(100, float64(g.between(10, 30))), body))
			problems := g.check(r)
			if len(problems) > 0 && *seedCount == 1 {
				t.Logf("\n%s", r)
			}
			assert.Empty(t, problems)
		})
	}
}

// styledBlock makes a box of CSS's that leaves each word room enough, and lays none over another.
// The depth of its place counts the times that the measure has been halved.
func (g *generator) styledBlock(at place) content.Node {
	g.budget--
	box := content.Box{Sizing: &content.Sizing{}, Position: &content.Position{}, KeepTogether: g.chance(8)}
	box.Margin.Top, box.Margin.Bottom = g.points(20), g.points(20)
	if g.chance(30) {
		box.Padding.Top, box.Padding.Bottom = g.points(10), g.points(10)
		box.Fill = shading
	}
	if g.chance(15) {
		box.Position.Clear = content.Flank(g.IntN(4))
	}
	if g.chance(10) {
		box.Sizing.MinHeight = content.Exactly(g.points(500))
	}
	if g.chance(15) {
		box.Position.Scheme = content.Relative
	}
	if g.chance(3) {
		box.BreakBefore = content.Set(content.NextPage)
	}
	switch n := g.IntN(100); {
	case n < 40 || g.budget <= 0:
		if at.depth < 2 && g.chance(25) {
			return Box(box, g.words(at, 30), " ", g.styledFloat(at, box), g.words(at, 30))
		}
		return Box(box, g.words(at, []int{3, 20, 150}[g.IntN(3)]))
	case n < 47:
		return Box(box, g.spans(at, 3))
	case n < 53 && at.depth < 2:
		return g.styledTable(at)
	case n < 65 && at.depth < 2:
		return g.styledFloat(at, box)
	case n < 72 && at.depth < 2:
		box.Columns = &content.Columns{Count: 2}
		box.Sizing.MinWidth = content.Exactly(content.Percent(100))
		at = at.deeper()
	case n < 85:
		box.IsFlowRoot = true
		box.Sizing.MinWidth = content.Exactly(content.Percent(100))
		if at.depth < 2 {
			box.Sizing.MinWidth = content.Exactly(content.Percent(50))
			at = at.deeper()
		}
	}
	return Box(box, g.styledBlocks(at))
}

func (g *generator) styledFloat(at place, box content.Box) content.Node {
	box.Sizing = sized(content.Percent(float64(g.between(42, 58))), auto)
	box.Position = &content.Position{Float: content.Flank(g.between(1, 2)), Clear: box.Position.Clear}
	return Box(box, g.styledBlocks(at.deeper()))
}

func (g *generator) styledBlocks(at place) (nodes []content.Node) {
	for range g.IntN(4) {
		nodes = append(nodes, g.styledBlock(at))
	}
	return nodes
}

// TestRandomOverlappingBoxes lets boxes overflow and overlap as they like, and asks only that each word is printed once.
func TestRandomOverlappingBoxes(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := &generator{Rand: rand.New(rand.NewPCG(seed, 2))}
			g.budget = g.between(5, 50)
			var body []content.Node
			for g.budget > 0 {
				body = append(body, g.unrulyBlock(place{}))
			}
			doc := styledDocument(g.master(), body)
			doc.Style.CSSModel = content.Set(g.chance(70))
			assert.Empty(t, g.misprints(g.printedIn(SetWithFaults(t, doc))))
		})
	}
}

func (g *generator) unrulyBlock(at place) content.Node {
	g.budget--
	length := func() content.Length {
		if g.chance(30) {
			return content.Percent(float64(g.IntN(120)))
		}
		return g.points(300)
	}
	offset := func() content.Length { return g.points(90).Plus(content.Pt(-30)) }
	sizes, position := &content.Sizing{}, &content.Position{Clear: content.Flank(g.IntN(16) / 4 * g.IntN(2))}
	box := content.Box{Sizing: sizes, Position: position, IsFlowRoot: g.chance(15), KeepTogether: g.chance(10)}
	for _, size := range []*content.Dimension{&sizes.Width, &sizes.Height, &sizes.MinHeight, &sizes.MaxHeight} {
		if g.chance(15) {
			*size = content.Exactly(length())
		}
	}
	for _, inset := range []*content.Opt[content.Length]{&position.Inset.Top, &position.Inset.Bottom} {
		if g.chance(40) {
			*inset = content.Set(offset())
		}
	}
	if g.chance(40) {
		box.Margin = content.Sides[content.Length]{Top: offset(), Bottom: offset(), Left: offset()}
	}
	if g.chance(30) {
		box.Padding = content.All(g.points(20))
		box.Fill = shading
	}
	if g.chance(4) {
		box.BreakAfter = content.Set(content.BreakTo(g.IntN(4)))
	}
	switch n := g.IntN(100); {
	case n < 20:
		position.Float = content.Flank(g.between(1, 2))
	case n < 32:
		position.Scheme = content.Absolute
	case n < 47:
		position.Scheme = content.Relative
		position.ZIndex = content.Opt[int]{Value: g.between(-1, 1), IsSet: g.chance(30)}
	case n < 54 && at.depth < 3:
		box.Columns = &content.Columns{Count: g.between(1, 3), Unbalanced: g.chance(30)}
	case n < 58:
		box.SpanColumns = true
	}
	block := Box(box)
	for range g.IntN(5) {
		switch n := g.IntN(100); {
		case n < 45 || g.budget <= 0 || at.depth > 4:
			block.Children = append(block.Children, g.words(at, []int{3, 20, 100}[g.IntN(3)]))
		case n < 55:
			block.Children = append(block.Children, g.block(at.deeper().deeper()))
		default:
			block.Children = append(block.Children, g.unrulyBlock(at.deeper()))
		}
	}
	return block
}
