package inline_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

var (
	library = fonts.NewLibrary(fonts.Options{NoSystemFonts: true})
	caches  inline.Caches
)

// unlimitedJob is never cancelled and has all the memory it wants.
type unlimitedJob struct{}

func (unlimitedJob) Check()               {}
func (unlimitedJob) Spend(int, diag.Pos)  {}
func (unlimitedJob) Borrow(int, diag.Pos) {}

func styleOf(t *testing.T, own content.Style) *style.Computed {
	computed, err := style.NewCache(library).NewSheet().Derive(nil, &own, diag.Pos{})
	require.NoError(t, err)
	return computed
}

func inLanguage(t *testing.T, tag string) *style.Computed {
	return styleOf(t, content.Style{Lang: content.Set(tag)})
}

func textSpan(s *style.Computed, text string) inline.Span {
	return inline.Span{Kind: inline.Text, Style: s, Text: text, Node: &content.Text{Text: text}}
}

// paragraphOf makes a span of each text.
func paragraphOf(s *style.Computed, texts ...string) *inline.Paragraph {
	var spans []inline.Span
	for _, text := range texts {
		spans = append(spans, textSpan(s, text))
	}
	return caches.For(unlimitedJob{}).NewParagraph(s, spans)
}

func measureOf(width inline.Pt) inline.Measure {
	return inline.Measure{Room: frame.Room{Width: width, Full: frame.Unlimited}}
}

func widthOf(s *style.Computed, text string) inline.Pt { return paragraphOf(s, text).Widths(0, 0).Max }

func paint(line *inline.Line) *display.List {
	list := new(display.List)
	line.Draw(list, 0, 0)
	return list
}

func textsOf(setting *inline.Setting) (lines []string) {
	for i := range setting.Lines {
		lines = append(lines, string(paint(&setting.Lines[i]).Text))
	}
	return lines
}

func glyphsOf(p *inline.Paragraph) (ids []uint16) {
	for _, glyph := range paint(&p.Break(measureOf(frame.Unlimited)).Lines[0]).Glyphs {
		ids = append(ids, glyph.ID)
	}
	return ids
}

// brokenAt returns the lines of a text in a measure that just holds some other text.
func brokenAt(s *style.Computed, text, fits string) string {
	return strings.Join(textsOf(paragraphOf(s, text).Break(measureOf(widthOf(s, fits)+0.5))), "|")
}

func randomText(random *rand.Rand) string {
	words := []string{
		"a", "of", "whale", "office", "well-known", "(see", "it)", "1,250.00", "%", "鯨は", "大きい。", "🎉", "ສະບາຍດີ",
		"https://example.org/a/b", strings.Repeat("long", 80),
	}
	var text []string
	for range 1 + random.IntN(40) {
		text = append(text, words[random.IntN(len(words))])
	}
	return strings.Join(text, " ")
}

func TestLinesHoldAllTheTextWithinTheirMeasure(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	withoutSpaces := strings.NewReplacer(" ", "")
	for range 200 {
		align := []content.Align{content.Left, content.Center, content.Justify}[random.IntN(3)]
		text, width := randomText(random), inline.Pt(70+random.IntN(300))
		setting := paragraphOf(styleOf(t, content.Style{Align: content.Set(align)}), text).Break(measureOf(width))

		require.Equal(t, withoutSpaces.Replace(text), withoutSpaces.Replace(strings.Join(textsOf(setting), "")))
		for i := range setting.Lines {
			require.Empty(t, setting.Lines[i].Events, "%q in %v", text, width)
			list := paint(&setting.Lines[i])
			last := &list.Runs[len(list.Runs)-1]
			require.Less(t, last.Origin.X+inline.Pt(list.Glyphs[len(list.Glyphs)-1].X), width+0.1, "%q", text)
		}
	}
}

func TestWidthsBoundTheMeasuresThatMatter(t *testing.T) {
	s := inLanguage(t, "en")
	p := paragraphOf(s, "a harpooner sleeps")
	widths := p.Widths(0, 0)
	assert.InDelta(t, float64(widthOf(s, "harpooner")), float64(widths.Min), 1e-6)
	assert.Len(t, p.Break(measureOf(widths.Max)).Lines, 1)
	assert.Len(t, p.Break(measureOf(widths.Max-1)).Lines, 2)
	assert.Equal(t, []string{"a", "harpooner", "sleeps"}, textsOf(p.Break(measureOf(widths.Min))))
}

func TestAParagraphGoesOnFromTheStartOfAnyLine(t *testing.T) {
	s := inLanguage(t, "pt")
	p := paragraphOf(s, "um guarda-chuva e um guarda-sol")
	measure := measureOf(widthOf(s, "-chuva e um"))
	whole := p.Break(measure)
	require.Greater(t, len(whole.Lines), 2)
	for i, line := range whole.Lines {
		assert.Equal(t, textsOf(whole)[i:], textsOf(p.BreakInto(measure, nil, line.Start)))
	}
}

func TestAMarkFallsOnTheLineOfItsWord(t *testing.T) {
	s := inLanguage(t, "en")
	mark := inline.Span{Kind: inline.Mark, Node: &content.Text{}}
	spans := []inline.Span{textSpan(s, "first"), mark, textSpan(s, " second "), mark, textSpan(s, "third")}
	var counts []int32
	for _, line := range caches.For(unlimitedJob{}).NewParagraph(s, spans).Break(measureOf(widthOf(s, "second"))).Lines {
		counts = append(counts, line.Marks)
	}
	assert.Equal(t, []int32{1, 1, 2}, counts)
}

func TestALongRunIsShapedWhole(t *testing.T) {
	s := styleOf(t, content.Style{Font: content.Set("DejaVu Sans")})
	for _, unit := range []string{"AV", "ffi", "q\u0301", "👍🏽", "ເກົ້າ", "لا"} {
		for shift := range 4 {
			text := strings.Repeat("x", shift) + strings.Repeat(unit, 200)
			whole, err := s.ShaperFor(fonts.Natural, fonts.Sideways).Shape(text)
			require.NoError(t, err)
			assert.InDelta(t, float64(s.Scale(whole.Advance)), float64(widthOf(s, text)), 0.05, "%s after %d", unit, shift)
		}
	}
	const beh = "ب"
	forms := slices.Compact(glyphsOf(paragraphOf(s, strings.Repeat(beh, 400))))
	assert.Len(t, forms, 3, "only the first and the last letter are not joined on both sides")
}

func TestNothingIsLostFromAnOddRun(t *testing.T) {
	s := styleOf(t, content.Style{Font: content.Set("DejaVu Sans")})
	for _, text := range []string{"q" + strings.Repeat("\u20d7", 500), strings.Repeat("ab\u00ad", 200) + "\u00ad", "ດີ\u00adດີ"} {
		lines := textsOf(paragraphOf(s, text).Break(measureOf(frame.Unlimited)))
		assert.Equal(t, []string{strings.ReplaceAll(text, "\u00ad", "")}, lines)
	}
}

func TestAClusterIsShapedWholeAcrossSpans(t *testing.T) {
	s := inLanguage(t, "en")
	assert.Equal(t, glyphsOf(paragraphOf(s, "a 👍🏽!")), glyphsOf(paragraphOf(s, "a 👍", "🏽!")))
	assert.Equal(t, glyphsOf(paragraphOf(s, "é")), glyphsOf(paragraphOf(s, "e", "\u0301")))
}

func TestLaoBreaksBetweenSyllables(t *testing.T) {
	assert.Equal(t, "ໂຮງຮຽນ|ເມືອງ", brokenAt(inLanguage(t, "lo"), "ໂຮງຮຽນເມືອງ", "ໂຮງຮຽນເ"))
}

func TestSomeLanguagesRepeatTheHyphenOfACompound(t *testing.T) {
	for _, c := range []struct{ lang, text, want string }{
		{"pt-BR", "segunda-feira", "segunda-|-feira"},
		{"pl", "czerwono-biały", "czerwono-|-biały"},
		{"cs", "anglicko-český", "anglicko-|-český"},
		{"es", "teórico-real", "teórico-|-real"},
		{"es", "Jiménez-Ruiz", "Jiménez-|Ruiz"},
		{"en", "mother-lode", "mother-|lode"},
	} {
		first, _, _ := strings.Cut(c.want, "|")
		assert.Equal(t, c.want, brokenAt(inLanguage(t, c.lang), c.text, first))
	}
	code := styleOf(t, content.Style{Lang: content.Set("pt"), Font: content.Set("monospace")})
	assert.Equal(t, "margin-|top", brokenAt(code, "margin-top", "margin-"))
}

func TestANumberStaysWithItsSign(t *testing.T) {
	s := inLanguage(t, "fr")
	for _, number := range []string{"20 %", "20 %,", "3,5 ‰", "12 €", "20 °C", "§ 12", "$ 5", "20\u2009%"} {
		text := "abondamment " + number
		_, lastSize := utf8.DecodeLastRuneInString(text)
		assert.Equal(t, "abondamment|"+number, brokenAt(s, text, text[:len(text)-lastSize]))
	}
}

func TestAParagraphOfALongDocumentPaintsAsInAShortOne(t *testing.T) {
	s := styleOf(t, content.Style{Align: content.Set(content.Justify), Hyphenate: content.Set(true)})
	texts := []string{strings.Repeat("An extraordinarily well-known sentence, 1 250 € long. ", 9), "Another\u00a0span."}
	long := caches.For(unlimitedJob{})
	long.NewParagraph(s, []inline.Span{textSpan(s, strings.Repeat("x", 5<<20))})

	want := paragraphOf(s, texts...).Break(measureOf(120)).Lines
	got := long.NewParagraph(s, []inline.Span{textSpan(s, texts[0]), textSpan(s, texts[1])}).Break(measureOf(120)).Lines
	other := long.NewParagraph(s, []inline.Span{textSpan(s, "Painted in between.")}).Break(measureOf(120)).Lines
	require.Len(t, got, len(want))
	for i := range want {
		assert.Equal(t, paint(&want[i]), paint(&got[i]))
		if i%3 == 0 {
			paint(&other[0])
		}
	}
	assert.Equal(t, want[0].Overflows(), got[0].Overflows())
}
