package typeset_test

import (
	"flag"
	"fmt"
	"html"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/typeset"
)

func displayOf(attributes, tex string) string {
	return `<math display="block" ` + attributes + `>` + html.EscapeString(tex) + `</math>`
}

// inked is a glyph with the rectangle of its outline. Its y grows downward.
type inked struct {
	text                                 string
	page                                 int
	size, base, left, right, top, bottom float64
}

// inks are in the order of painting. The parts of a built glyph are one.
func (r result) inks(t *testing.T) (all []inked) {
	t.Helper()
	for page := range r.Pages {
		list := r.list(page)
		for i := range list.Runs {
			run := &list.Runs[i]
			text, size := list.TextOf(run), float64(run.Size)
			for _, glyph := range list.GlyphsOf(run) {
				ink, err := run.Face.Ink(fonts.GlyphID(glyph.ID))
				require.NoError(t, err)
				x, y := float64(run.Origin.X)+float64(glyph.X), float64(run.Origin.Y)+float64(glyph.Y)
				g := inked{
					string(text[:glyph.TextLen]), page, size, y,
					x + size*float64(ink.Left), x + size*float64(ink.Right), y - size*float64(ink.Top), y - size*float64(ink.Bottom),
				}
				if text = text[glyph.TextLen:]; g.text != "" {
					all = append(all, g)
				} else if last := len(all) - 1; last >= 0 {
					whole := &all[last]
					whole.right, whole.top, whole.bottom = max(whole.right, g.right), min(whole.top, g.top), max(whole.bottom, g.bottom)
				}
			}
		}
	}
	return all
}

// inksOf sets a display, and returns the first glyph for each text.
func inksOf(t *testing.T, tex string) map[string]inked {
	t.Helper()
	byText := map[string]inked{}
	for _, g := range slices.Backward(set(t, "<document>"+displayOf("", tex)+"</document>").inks(t)) {
		byText[g.text] = g
	}
	return byText
}

func (g inked) centre() float64 { return (g.left + g.right) / 2 }

func spelling(inks []inked) string {
	var text strings.Builder
	for _, g := range inks {
		text.WriteString(strings.TrimSpace(g.text))
	}
	return text.String()
}

func TestPartsOfAFormulaStandWhereTeXPutsThem(t *testing.T) {
	g := inksOf(t, `x^{2^3}_i + \frac{a}{b} = \sum_{k}^{n} \int_c^d`)
	assert.Less(t, g["3"].base, g["2"].base)
	assert.Less(t, g["2"].bottom, g["i"].top)
	assert.Less(t, g["3"].size, g["2"].size)
	axis := (g["+"].top + g["+"].bottom) / 2
	assert.True(t, g["a"].bottom < axis && axis < g["b"].top, "a fraction lies about the axis")
	assert.InDelta(t, axis, (g["∑"].top+g["∑"].bottom)/2, 0.1)
	assert.True(t, g["n"].bottom < g["∑"].top && g["∑"].bottom < g["k"].top, "a sum's limits are over and under it")
	assert.InDelta(t, g["∑"].centre(), g["n"].centre(), 0.5)
	assert.True(t, g["∫"].centre() < g["c"].left && g["c"].left < g["d"].left, "an integral's follow its slant")

	gap := func(tex string) float64 { g := inksOf(t, tex); return g["2"].left - g["1"].right }
	assert.InDelta(t, 11*2*4.0/18, gap(`1-2`)-gap(`1{-}2`), 0.01)
	assert.InDelta(t, 11*2*5.0/18, gap(`1=2`)-gap(`1{=}2`), 0.01)
	assert.InDelta(t, gap(`1({-}2`), gap(`1(-2`), 0.01, "a sign without a left operand has no space")
}

func TestSignsGrowToCoverTheirContent(t *testing.T) {
	for rows := 1; rows < 12; rows++ {
		g := inksOf(t, `\left\{ \sqrt{\begin{matrix} A`+strings.Repeat(`\\ b`, rows-1)+` Z\end{matrix}} \right)`)
		assert.Less(t, g["√"].top, g["A"].top)
		for _, sign := range []string{"{", ")", "√"} {
			assert.Less(t, g[sign].top, g["A"].top+2, sign)
			below := g[sign].bottom - g["Z"].bottom
			assert.True(t, -2 < below && below < g["Z"].size, "%s ends %.1fpt below the last row", sign, below)
		}
	}
	for command, sign := range map[string]string{`\overbrace`: "⏞", `\xrightarrow`: "→", `\xrightleftharpoons`: "⇌", `\xlongequal`: "=", `\underleftrightarrow`: "↔"} {
		g := inksOf(t, command+`{Abcdefghijklm Z}`)
		assert.True(t, g[sign].left < g["A"].left+1 && g["Z"].right-1 < g[sign].right, command)
	}
}

func TestTeXAndMathMLGiveTheSamePage(t *testing.T) {
	markup := `<m:math xmlns:m="http://www.w3.org/1998/Math/MathML" display="block">` + strings.NewReplacer("</", "</m:", "<", "<m:").Replace(
		`<msup><mrow><mo>(</mo><mi>a</mi><mo>-</mo><mn>1</mn><mo>)</mo></mrow><mn>2</mn></msup><mo>≤</mo><mi>sin</mi>`+
			`<munder><mo>∑</mo><mi>k</mi></munder><mfrac><mover><mi>x</mi><mo>^</mo></mover><msqrt><mi>π</mi></msqrt></mfrac>`) + `</m:math>`
	want := set(t, "<document>"+displayOf("", `(a-1)^2 \le \sin \sum_k \frac{\hat x}{\sqrt\pi}`)+"</document>").inks(t)
	got := set(t, "<document>"+markup+"</document>").inks(t)
	require.Equal(t, "(a−1)2≤sin∑kx\u0302√π1", spelling(got))
	for i := range want {
		assert.InDelta(t, want[i].left, got[i].left, 0.01, want[i].text)
		assert.InDelta(t, want[i].top, got[i].top, 0.01, want[i].text)
	}
}

func TestEquationsAreNumberedAndReferredTo(t *testing.T) {
	r := set(t, `<document><p><ref to="c"/> <ref to="a" show="number"/> <ref to="t"/> <ref to="d"/> <math>\eqref{b}</math></p>`+
		displayOf(`id="a"`, `a`)+displayOf(``, `u`)+
		displayOf(`id="b"`, `\begin{gather} v \notag \\ b \\ t \tag{\ref{a}x} \label{t} \\ c \label{c} \end{gather}`)+
		displayOf(`id="d"`, `\begin{gather*} w \\ d \end{gather*}`)+
		displayOf(`numbered="yes"`, `e`)+displayOf(`tag="N"`, `f`)+displayOf(`numbered="no" id="g"`, `\begin{equation}g\end{equation}`)+`</document>`)
	assert.Equal(t, "(3) 1 (1x) (4) (2) | a (1) | u | v | b (2) | t (1x) | c (3) | w | d (4) | e (5) | f (N) | g | 1", r.page(0))
}

func TestABookNumbersEquationsWithinChapters(t *testing.T) {
	chapter := func(id string) string {
		return `<section><title>T</title>` + displayOf(`numbered="yes"`, `x`) + displayOf(`id="`+id+`"`, id) + `</section>`
	}
	text := strings.Join(set(t, `<document style="book">`+chapter("a")+chapter("b")+`<p>See <ref to="a"/>.</p></document>`).texts(), " | ")
	for _, want := range []string{"x (1.1) | a (1.2)", "x (2.1) | b (2.2)", "See (1.2)."} {
		assert.Contains(t, text, want)
	}
}

func TestLongFormulasBreakInsideTheMeasure(t *testing.T) {
	sum := "y=" + strings.Repeat("(a+b)c+", 30) + "z"
	for name, xml := range map[string]string{
		"text":      `<p>Let <math>` + sum + `</math></p>`,
		"display":   displayOf(`id="e"`, sum),
		"alignment": displayOf(``, `\begin{align} x &= 1 \\ & `+sum+`\end{align}`),
	} {
		inks := set(t, `<document paper="200pt 400pt" margin="20pt">`+xml+`</document>`).inks(t)
		assert.Contains(t, spelling(inks), sum, name)
		for i, g := range inks {
			require.True(t, g.left > 19 && g.right < 181, "%s: %+v", name, g)
			if g.text == "b" {
				assert.InDelta(t, 11, g.size, 0.01, name)
				assert.InDelta(t, inks[i-2].base, g.base, 0.01, "%s breaks inside brackets", name)
			}
		}
	}
}

func TestWhatCannotBreakIsScaledAndReported(t *testing.T) {
	wide := `\frac{` + strings.Repeat("a+", 30) + `z}{2}`
	r, err := trySetting(t, "", `<document paper="200pt 400pt" margin="20pt">`+displayOf(`id="e"`, wide)+`</document>`, typeset.Job{})
	require.NoError(t, err)
	assert.Regexp(t, `^doc.xml:1:45: warning: this formula is \d+pt too wide`, r.warnings.Error())
	assert.Contains(t, spelling(r.inks(t)), "a+z2(1)")
	for _, g := range r.inks(t) {
		assert.Less(t, g.right, 181.0)
	}
}

func TestATallAlignmentKeepsEveryLineWhereverItStarts(t *testing.T) {
	var rows, want []string
	for i := range 30 {
		rows, want = append(rows, fmt.Sprintf("x &= %d", i)), append(want, fmt.Sprintf("x = %d (%d)", i, i+1))
	}
	for filler := range 12 {
		r := set(t, `<document paper="200pt 200pt" margin="20pt"><footer/>`+strings.Repeat("<p>text</p>", filler)+
			displayOf("", `\begin{align}`+strings.Join(rows, `\\`)+`\end{align}`)+`</document>`)
		assert.Equal(t, strings.Repeat("text | ", filler)+strings.Join(want, " | "), strings.Join(r.texts(), " | "))
	}
}

func TestMacrosHoldForTheWholeDocument(t *testing.T) {
	r := set(t, `<document><title><math>\a</math></title><p><math>\gdef\b{2}\b</math> <math>\a\b</math></p><macros>\def\a{1}</macros></document>`)
	assert.Equal(t, "1 | 2 12 | 1", r.page(0))
}

func TestFaultsInFormulasPointIntoTheFile(t *testing.T) {
	nested := "x"
	for range 30 {
		nested = `\begin{array}{c@{` + nested + `}c}a&b\end{array}`
	}
	for xml, want := range map[string]string{
		"<math>a &lt; b +\r\n <!-- c --><![CDATA[α & ]]></math>": `doc.xml:2:23: & is outside`,
		"<math>\n a &amp;&lt; </math>":                           `doc.xml:2:4: & is outside`,
		"<math>\n &#x3b1; &lt; \\betta</math>":                   `doc.xml:2:15: unknown TeX command \betta`,
		"<macros>\n\\def\\a{1} \\nwecommand</macros>":            `doc.xml:2:11: unknown TeX command \nwecommand`,
		"<math>\n\\eqref{none}</math>":                           `doc.xml:2:1: `,
		"\n<math>\U0010fffd</math>":                              `doc.xml:2:1: no font has`,
		"\n<math math-font='serif'>x</math>":                     `it has no OpenType MATH table`,
		"\n<math>" + html.EscapeString(nested) + "</math>":       `doc.xml:2:1: the formula has more than the limit of 500000 parts`,
	} {
		_, err := trySetting(t, "", "<document>"+xml+"</document>", typeset.Job{Strict: true})
		assert.ErrorContains(t, err, want, xml)
	}
}

var formulaCount = flag.Int("formulas", 150, "how many random formulas to set")

// randomFormula fills each # of a form with another formula, or with the next number.
func randomFormula(random *rand.Rand, depth int, count *int) string {
	forms := strings.Split(`#+#;#=#;{#}^{#}_{#};{#}';\frac{#}{#};{#\choose#};\sqrt[{#}]{#};\left(#\middle|#\right.;\widehat{#};\underbrace{#}_{#};`+
		`\sum_{#}#;\int^{#}#;\xrightarrow[{#}]{#};\boxed{#};\cancel{#};\color{red}#;\text{a $#$};\mathrm{#};\scriptstyle#;\overset{#}{#};\mathop{#};`+
		`\begin{cases}#&#\\#\end{cases};\begin{array}{l|c}\hline#\\&#\end{array};\begin{aligned}#&#\\&#\end{aligned};{\def\m{#}\m};\Bigl[#;#\quad#`, ";")
	if depth == 0 {
		*count++
		return fmt.Sprintf("%d!", *count)
	}
	parts := strings.Split(forms[random.IntN(len(forms))], "#")
	for i := range len(parts) - 1 {
		parts[i] += " " + randomFormula(random, random.IntN(depth), count)
	}
	return strings.Join(parts, "")
}

func TestRandomFormulasPrintEveryPartOnceInsideThePage(t *testing.T) {
	for seed := range *formulaCount {
		count := 0
		tex := randomFormula(rand.New(rand.NewPCG(uint64(seed), 0)), 6, &count)
		element := displayOf(`id="e"`, tex)
		if seed%2 == 0 {
			element = "<math>" + html.EscapeString(tex) + "</math>"
		}
		r, err := trySetting(t, "", `<document paper="240pt 400pt" margin="20pt"><footer/>`+element+`</document>`, typeset.Job{})
		require.NoError(t, err, tex)
		inks := r.inks(t)
		require.Equal(t, count, strings.Count(spelling(inks), "!"), tex)
		for _, g := range inks {
			require.True(t, g.left > 15 && g.right < 225 && g.top > 15 && g.bottom < 385, "%s: %+v", tex, g)
		}
	}
}

// FuzzFormula takes whatever the parsers accept through the setter.
func FuzzFormula(f *testing.F) {
	f.Add(`\left(\sqrt[3]{\hat x'_i}\middle|\frac{\text{a $b$}}{\binom nk}\right. \xrightarrow{\cancel a} \overbrace{}^\ref{e}`)
	f.Add(`\begin{align}a&=\begin{array}{l|@{x}c}\hline\multicolumn{3}{c}1\\[-9em]\end{array}\tag{}\\\end{align}`)
	f.Add(`\begin{multline}\Huge\\\rule{-1em}{9em}\smash{}\end{multline}`)
	f.Add(`<mtable frame="dashed"><mlabeledtr><mtd/><mtd columnspan="2"><mover><mo>→</mo><mo>⏞</mo></mover></mtd></mlabeledtr><mtr/></mtable>`)
	f.Add(`<mtable/><mfenced open=""/><mmultiscripts><mo/><none/></mmultiscripts><menclose/>`)
	f.Add(``)
	f.Fuzz(func(t *testing.T, source string) {
		if !strings.HasPrefix(source, "<") {
			source = html.EscapeString(source)
		}
		r, err := trySetting(t, "", `<document><math>`+source+`</math><math display="block" id="e">`+source+`</math></document>`, typeset.Job{})
		if err != nil {
			require.NotContains(t, err.Error(), "internal error")
			return
		}
		for _, g := range r.inks(t) {
			require.Less(t, g.left+g.top, 1e9)
		}
	})
}

func BenchmarkFormulas(b *testing.B) {
	template, err := builtinStyles()
	require.NoError(b, err)
	const tex = `\frac{\sum_{i=1}^{n} \alpha_{93} \cdot \sqrt{x_{87} + y}}{\left(a_{54}\right)^{2} - c_{81}}`
	xml := "<document>" + strings.Repeat(`<p>Let <math>`+tex+`</math>.</p>`+displayOf(`numbered="yes"`, tex), 500) + "</document>"
	for b.Loop() {
		_, _, err := template.Pages(b.Context(), typeset.Job{Path: "doc.xml", XML: []byte(xml)})
		require.NoError(b, err)
	}
}
