package layout_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

// japanese sets justified text at 10pt in a measure of so many characters.
func japanese(t *testing.T, characters float64, own content.Style, items ...any) *Result {
	return Set(t, &content.Document{
		Style: &content.Style{
			Lang: content.Set("ja"), Leading: content.Set(content.Pt(20)), Align: content.Set(content.Justify),
		},
		Master: &content.Master{Width: content.Pt(10 * characters), Height: content.Pt(2000)},
		Body:   Styled(own, items...),
	})
}

type placed struct {
	text string
	x, y float64
}

// glyphsOf returns those of full size on the first page, with positions in ems.
func glyphsOf(r *Result, size display.Pt) (all []placed) {
	list := &r.Lists[0]
	for _, run := range list.Runs {
		text := list.TextOf(&run)
		for _, g := range list.GlyphsOf(&run) {
			if run.Size == size {
				all = append(all, placed{
					string(text[:g.TextLen]), (float64(run.Origin.X) + float64(g.X)) / 10, float64(run.Origin.Y) / 10,
				})
			}
			text = text[g.TextLen:]
		}
	}
	return all
}

func linesOf(r *Result) (lines []string) {
	glyphs := glyphsOf(r, 10)
	for i, g := range glyphs {
		if i == 0 || g.y-glyphs[i-1].y > 0.01 {
			lines = append(lines, "")
		}
		lines[len(lines)-1] += g.text
	}
	return lines
}

func positions(r *Result, size display.Pt) string {
	var out []string
	for _, g := range glyphsOf(r, size) {
		out = append(out, fmt.Sprintf("%s%.3g", g.text, g.x+1e-9))
	}
	return strings.ReplaceAll(strings.Join(out, " "), "1e-09", "0")
}

func pair(base, reading string) content.RubyPair {
	return content.RubyPair{Base: Group(base), Reading: Group(reading)}
}

func ruby(pairs ...content.RubyPair) *content.Ruby { return &content.Ruby{Pairs: pairs} }

func TestJapanesePunctuationSharesItsBlanks(t *testing.T) {
	// An opening bracket is drawn half a square before its ink.
	for text, want := range map[string]string{
		"あ「い」う":  "あ0 「1 い2 」3 う4",
		"「あ。」い":  "「-0.5 あ0.5 。1.5 」2 い3",
		"あ」「い":   "あ0 」1 「1.5 い2.5",
		"あ、「『い":  "あ0 、1 「1.5 『2 い3",
		"あ」・い":   "あ0 」1 ・1.5 い2.5",
		"あ\n い":  "あ0 い1",
		"あ――い……": "あ0 ―1 ―2 い3 …4 …5",
	} {
		assert.Equal(t, want, positions(japanese(t, 20, content.Style{}, text), 10), text)
	}
}

func TestWesternWordsStandAQuarterApartFromJapanese(t *testing.T) {
	glyphs := glyphsOf(japanese(t, 20, content.Style{Font: content.Set("monospace")}, "あab", Group("い"), "、c\nd"), 10)
	var gaps []string
	for i := 1; i < len(glyphs); i++ {
		gaps = append(gaps, fmt.Sprintf("%s%.2f", glyphs[i].text, glyphs[i].x-glyphs[i-1].x))
	}
	assert.Equal(t, "a1.25 b0.60 い0.85 、1.00 c1.00  0.60 d0.60", strings.Join(gaps, " "))
}

func TestNoLineStartsOrEndsWithAProhibitedCharacter(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	parts := strings.Fields("山路 を 登り ながら、 こう 考えた。 「智」 （情） ちょっと コーヒー 人々 なぜ？ 三・五 ――と 東 京")
	for range 200 {
		var text strings.Builder
		for range 40 {
			text.WriteString(parts[random.IntN(len(parts))])
		}
		measure := float64(8 + random.IntN(25))
		r := japanese(t, measure, content.Style{}, text.String())
		lines := linesOf(r)
		require.Equal(t, text.String(), strings.Join(lines, ""))
		for _, line := range lines {
			runes := []rune(line)
			require.NotContains(t, "、。」）ょっー々？・", string(runes[0]), "%q", lines)
			require.NotContains(t, "「（", string(runes[len(runes)-1]), "%q", lines)
			require.Zero(t, strings.Count(line, "―")%2, "%q", lines)
		}
		for _, g := range glyphsOf(r, 10) {
			require.LessOrEqual(t, g.x, measure-0.499, "%q", lines)
		}
	}
}

func TestPunctuationHangsOnlyIfAsked(t *testing.T) {
	const text = "あいうえおかきくけこ、さしすせそたちつてと。なにぬ"
	r := japanese(t, 10, content.Style{HangPunctuation: content.Set(true)}, text)
	assert.Equal(t, []string{"あいうえおかきくけこ、", "さしすせそたちつてと。", "なにぬ"}, linesOf(r))
	assert.InDelta(t, 10, glyphsOf(r, 10)[10].x, 1e-3)
	assert.Equal(t, "あいうえおかきくけ", linesOf(japanese(t, 10, content.Style{}, text))[0])
}

func TestRubyIsCentredSpreadOrOverhangs(t *testing.T) {
	for _, c := range []struct {
		items         []any
		base, reading string
	}{
		{[]any{"の", ruby(pair("山", "やま"), pair("路", "ぢ")), "を"}, "の0 山1 路2 を3", "や1 ま1.5 ぢ2.25"},
		{[]any{"の", ruby(pair("甲斐", "かい")), "を"}, "の0 甲1 斐2 を3", "か1.25 い2.25"},
		{[]any{"の", ruby(pair("情", "じょう")), "を"}, "の0 情1 を2", "じ0.75 ょ1.25 う1.75"},
		{[]any{"人", ruby(pair("情", "じょう")), "を"}, "人0 情1 を2", "じ1 ょ1.5 う2"},
		{[]any{"人", ruby(pair("情", "じょう")), "話"}, "人0 情1.25 話2.5", "じ1 ょ1.5 う2"},
		{[]any{ruby(pair("情", "じょう")), "を"}, "情0 を1", "じ0 ょ0.5 う1"},
		{[]any{"人", ruby(pair("表", "ひょう"), pair("裏", "り")), "話"}, "人0 表1 裏2 話3", "ひ1 ょ1.5 う2 り2.5"},
	} {
		r := japanese(t, 20, content.Style{}, c.items...)
		assert.Equal(t, c.base, positions(r, 10))
		assert.Equal(t, c.reading, positions(r, 5))
	}
}

func TestRubyAndEmphasisLeaveTheBaselinesAlone(t *testing.T) {
	stressed := &content.Group{Style: &content.Style{Emphasis: content.Set(content.Sesame)}, Children: Nodes("働けば")}
	for slide := range 12 {
		before := strings.Repeat("あ", slide)
		plain := japanese(t, 10, content.Style{}, before, "智に働けば角が立つ。情に棹させば流される。")
		marked := japanese(t, 10, content.Style{}, before, ruby(pair("智", "ち")), "に", stressed, ruby(pair("角", "かど")),
			"が立つ。",
			ruby(pair("情", "なさ")), "に棹させば流される。")
		assert.Equal(t, linesOf(plain), linesOf(marked))
		last := func(r *Result) float64 {
			return slices.MaxFunc(glyphsOf(r, 10), func(a, b placed) int { return int(a.y - b.y) }).y
		}
		assert.InDelta(t, last(plain), last(marked), 1e-6)
		assert.NotEmpty(t, marked.Lists[0].Shapes)
	}
}

func TestRubyThatIsLongerThanALineLosesNothing(t *testing.T) {
	r := japanese(t, 4, content.Style{}, ruby(pair("東京特許許可局", "とうきょうとっきょきょかきょく")))
	assert.Equal(t, "東京特許許可局", strings.Join(linesOf(r), ""))
	assert.Len(t, glyphsOf(r, 5), 15)
}

func TestVerticalPagesFillFromTheRight(t *testing.T) {
	master := &content.Master{Width: content.Pt(100), Height: content.Pt(100), Vertical: true, Characters: 5, Lines: 2}
	target := &content.Text{Meta: content.Meta{ID: "second"}, Text: "かきくけこさしすせそ"}
	r := Set(t, &content.Document{
		Style: &content.Style{
			Lang:    content.Set("ja"),
			Leading: content.Set(content.Pt(20)),
			Orphans: content.Set(1),
			Widows:  content.Set(1),
		},
		Master: master, Body: Group(P("あいうえお"), P(target)),
	})
	assert.Len(t, r.Pages, 2)
	assert.True(t, r.RightToLeft)
	assert.Equal(t, display.Destination{At: display.Point{X: 50, Y: 25}}, r.Destinations["second"])
	assert.Equal(t, []string{"あいうえお", "かきくけこ"}, linesOf(r))
	assert.True(t, r.Lists[0].Runs[0].Upright)
}

var hebrew = content.Style{Lang: content.Set("he")}

func TestTextOfBothDirectionsIsPutInOrder(t *testing.T) {
	english := content.Style{Lang: content.Set("en")}
	Set(t, Document(Paper(16, 4),
		Styled(english, "a אב 12 גד, b"), Styled(english, "אב 12 b"),
		Styled(hebrew, "אב (cd ef) גד."),
		Styled(hebrew, "אב ", &content.Group{
			Style: &content.Style{Lang: content.Set("en")}, Children: Nodes("C++"),
		}, " ג"),
	)).Expect(t, `
		|a דג 12 בא, b   |
		|12 בא b         |
		|  .דג )cd ef( בא|
		|        ג C++ בא|`)
}

func TestRightToLeftLayoutIsMirrored(t *testing.T) {
	item := &content.Block{
		Box:      &content.Box{MarkerWidth: Columns(2), Margin: content.Sides[content.Length]{Left: Columns(1)}},
		Marker:   Group("*"),
		Children: Nodes("a"),
	}
	cell := func(text string) *content.Cell { return &content.Cell{Children: Nodes(text)} }
	table := &content.Table{
		Columns: []content.Column{{Width: Columns(3)}, {Width: Columns(5), Decimal: true}},
		Children: Nodes(&content.Row{Children: Nodes(cell("b"), cell("1.5"))},
			&content.Row{Children: Nodes(cell("c"), cell("10.25"))}),
	}
	columns := &content.Columns{Count: 2, Children: Nodes(P("d"), P("e"))}
	Set(t, Document(Paper(16, 4), Styled(hebrew, item, table, columns))).Expect(t, `
		|            a * |
		|         1.5   b|
		|        10.25  c|
		|       e       d|`)
}

func TestHyphenationFollowsTheLanguageAndItsExceptions(t *testing.T) {
	broken := func(own content.Style, text string) string {
		own.Hyphenate = content.Set(true)
		return strings.Join(textOf(Set(t, Document(Paper(8, 5), Styled(own, text))), 0), " ")
	}
	assert.Equal(t, "Brüder- lichkeit", broken(content.Style{Lang: content.Set("de")}, "Bru\u0308derlichkeit"))
	assert.Equal(t, "Hyph- enation,", broken(content.Style{
		Hyphenation: content.Set("kitty hyph-enation"),
	}, "Hyphenation,"))
	assert.Equal(t, "a table", broken(content.Style{Hyphenation: content.Set("table")}, "a table"))

	unknown := content.Style{Lang: content.Set("xx")}
	faults := SetWithFaults(t, Document(Paper(8, 5), Styled(unknown, "one"), Styled(unknown, "two"))).Faults
	require.Len(t, faults, 1)
	assert.Contains(t, faults[0].Message, `the language "xx" is unknown`)
}

func TestProtrusionAndExpansion(t *testing.T) {
	justified := func(own content.Style) *Result {
		own.Align = content.Set(content.Justify)
		return Set(t, Document(Paper(12, 3), Styled(own, "aaaa bbbbb, cccccc")))
	}
	box := justified(content.Style{Protrude: content.Set(true)}).Find(t, "bbbbb,").Box
	assert.InDelta(t, float64(12.55*Column), float64(box.X+box.Width), 0.01)
	runs := justified(content.Style{Expand: content.Set[float32](0.02)}).Lists[0].Runs
	assert.InDelta(t, 0.02, runs[0].Widening, 1e-6)
	assert.Zero(t, runs[len(runs)-1].Widening)
}
