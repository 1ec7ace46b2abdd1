package tex_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/layout/content/formula/formulatest"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/tex"
)

var readings = [][2]string{
	{`a+b-1`, `𝑎 + 𝑏 − 1`},
	{"x % a comment\n y", `𝑥 𝑦`},
	{`x^2_i y_{ab}`, `scripts(𝑥 _𝑖 ^2) scripts(𝑦 _{𝑎 𝑏})`},
	{`f''^2`, `scripts(𝑓 ^{′ ′ 2})`},
	{`x²⁺³₁`, `scripts(𝑥 _1 ^{2 + 3})`},
	{`_u`, `scripts({} _𝑢)`},
	{`\sum_i \int_a \int\limits_a \lim\nolimits_x`, `movable(∑ _𝑖) scripts(∫ _𝑎) stacked(∫ _𝑎) scripts(lim _𝑥)`},
	{`\hat\lim_x`, "scripts(accent(lim \u0302) _𝑥)"},
	{`\frac12 \frac\alpha{b}`, `frac(1 2) frac(𝛼 𝑏)`},
	{`{a+b \over c} {n \choose k}`, `frac({𝑎 + 𝑏} 𝑐) frac(( 𝑛 𝑘 ))`},
	{`\sqrt[3]{x} \sqrt x`, `root(𝑥 3) root(𝑥)`},
	{`\left< a \middle| b \right.`, `fenced(<⟨> 𝑎 <|> 𝑏 <>)`},
	{`\bigl\{ \Bigr\Vert`, `open(<{>) close(<‖>)`},
	{`\mathbb{R} \mathcal L \mathbf{v1} \boldsymbol\alpha \mathrm{max\mu} \Gamma \varGamma`, `ℝ ℒ ord(𝐯 𝟏) ord(𝜶) ord(max 𝜇) Γ 𝛤`},
	{`{\rm ab} c`, `ab 𝑐`},
	{`\operatorname*{a-b}_x`, `movable(op(a - b) _𝑥)`},
	{`\text{a \% b~\'\i}`, `"a % b í"`},
	{`\text{if $x$ or \(y\)}`, `ord("if " ord(𝑥) " or " ord(𝑦))`},
	{`\verb|a^%| \char"3B1 \char98`, `"a^%" α b`},
	{`é \not= \not\in \not\ll`, "accent(𝑒 \u0301) ≠ ∉ ≪\u0338"},
	{`1,\dots,n + \dots + 2`, `1 , … , 𝑛 + ⋯ + 2`},
	{`\overset!= \xrightarrow[a]b`, `rel(stacked(= ^!)) stacked(→ _𝑎 ^𝑏)`},
	{`\underbrace{a}_b`, `stacked(inner(accent(𝑎 ⏟)) _𝑏)`},
	{`a\kern-1em b\hspace*{ 2pt plus 1pt}\,`, `𝑎 space(-1em) 𝑏 space(2pt) space(0.17em)`},
	{`a {\color{red} b} \textcolor[rgb]{0,0,1}c \textcolor{00ff00}d`, `𝑎 ord(#ff0000(𝑏)) #0000ff(𝑐) #00ff00(𝑑)`},
	{`\begin{pmatrix} a & b \\ [c] & \\ \end{pmatrix}`, `fenced(<(> space(0.083em) table(𝑎 & 𝑏 // {[ 𝑐 ]} & {}) space(0.083em) <)>)`},
	{`\begin{array}{l|*2r} \multicolumn{2}{c}{a} & b \end{array}`, `table(𝑎 & 𝑏)`},
	{`\begin{aligned} [a] &= b \end{aligned}`, `table({[ 𝑎 ]} & {ord() = 𝑏})`},
	{`\Set{x | {|y|}}`, `fenced(<{> space(0.22em) 𝑥 space(0.28em) <|> space(0.28em) ord(| 𝑦 |) space(0.22em) <}>)`},
	{`a \\ b`, `𝑎 break 𝑏`},
	{` $$a$$ `, `𝑎`},
	{`\documentclass{minimal}\usepackage{amsmath}\def\a{1}\begin{document}\[\a\]\end{document}`, `1`},

	{`\def\f#1#2{#2^#1} \f a{bc}`, `𝑏 scripts(𝑐 ^𝑎)`},
	{`\def\p(#1,#2){#2#1} \p(a,{b,c})`, `𝑏 , 𝑐 𝑎`},
	{`\newcommand{\f}[2][x]{#1_#2} \f1 \f[y]2`, `scripts(𝑥 _1) scripts(𝑦 _2)`},
	{`\def\a{12} \frac\a3 x^\a`, `frac({1 2} 3) scripts(𝑥 ^1) 2`},
	{`\def\a{1} {\def\a{2}\a} \a {\gdef\a{3}} \a`, `2 1 ord() 3`},
	{`\let\old=\phi \let\phi\varphi \old\phi`, `𝜙 𝜑`},
	{`\def\a{1} \edef\b{\a\noexpand\a} \def\a{2} \b`, `1 2`},
	{`\def\a#1{\def\b##1{#1##1}} \a1 \b2`, `1 2`},
	{`\def\r#1{\textcolor{#1a2b3c}{#1}} \def\c{\textcolor{#f00}x} \c`, `#ff0000(𝑥)`},
	{`\providecommand\alpha{1} \providecommand\new{2} \alpha\new`, `𝛼 2`},
	{`\def\s{\@ifstar12} \s* \s \TextOrMath34`, `1 2 4`},
	{`\def\a{12} \def\f#1#2{#2#1} \expandafter\f\a`, `2 1`},
	{`\DeclareMathOperator*{\ex}{ex} \ex_i`, `movable(op(ex) _𝑖)`},
	{`\newenvironment{v}{\begin{matrix}}{\end{matrix}} \begin{v}1\\2\end{v}`, `table(1 // 2)`},
	{`\renewcommand\left{1} \Bra x`, `fenced(<⟨> 𝑥 <|>)`},
}

func TestReadings(t *testing.T) {
	for _, c := range readings {
		read, err := tex.Parse(c[0], false, new(tex.Macros))
		if assert.NoError(t, err, c[0]) {
			assert.Equal(t, c[1], formulatest.Describe(read.Root), c[0])
		}
	}
}

func TestTextHasTeXsLigatures(t *testing.T) {
	read, err := tex.Parse("\\text{``a''--b---it's}", false, new(tex.Macros))
	require.NoError(t, err)
	assert.Equal(t, `"“a”–b—it’s"`, formulatest.Describe(read.Root))
}

func TestLinesOfADisplay(t *testing.T) {
	for source, want := range map[string]string{
		`a`:                                 `plain`,
		`a \\ b \tag{1}`:                    `tag "1"`,
		`\begin{equation}a\end{equation}`:   `numbered`,
		`\begin{equation*}a\end{equation*}`: `plain`,
		`\begin{multline}a\label{m}\\b\end{multline}`:                         `numbered #m`,
		`\begin{align}a\label{x}\\b\notag\\c\tag*{$*$}\\\end{align}`:          `numbered #x; numbered notag; numbered bare tag ord(ord(∗))`,
		`\begin{gather*}a\\\begin{aligned}b\\c\end{aligned}\end{gather*}`:     `plain; plain`,
		`\begin{equation}\begin{split}a\\b\end{split}\label{s}\end{equation}`: `numbered #s`,
		`\label{s}\begin{gather}a\\b\end{gather}`:                             `numbered #s; numbered`,
	} {
		read, err := tex.Parse(source, true, new(tex.Macros))
		require.NoError(t, err, source)
		var lines []string
		for _, line := range read.Lines {
			lines = append(lines, describeLine(line))
		}
		assert.Equal(t, want, strings.Join(lines, "; "), source)
	}
}

func describeLine(line formula.Line) string {
	var words []string
	for _, part := range []struct {
		has  bool
		word string
	}{
		{line.IsNumbered, "numbered"}, {line.IsUnnumbered, "notag"}, {line.IsBare, "bare"},
		{line.Label != "", "#" + line.Label}, {line.Tag != nil, "tag " + formulatest.Describe(line.Tag)}, {line == formula.Line{}, "plain"},
	} {
		if part.has {
			words = append(words, part.word)
		}
	}
	return strings.Join(words, " ")
}

// faults have ‸ at their place.
var faults = [][2]string{
	{`a + ‸\alhpa`, `unknown TeX command \alhpa; did you mean "\alpha"?`},
	{`\def\f#1{#1\oops} x ‸\f y`, `unknown TeX command \oops, in what \f stands for`},
	{`\def\f#1{#1} \f{a ‸\zzzzzz}`, `unknown TeX command \zzzzzz`},
	{`‸\begin{pmatrx}a\end{pmatrx}`, `unknown TeX environment pmatrx; did you mean "pmatrix"?`},
	{`‸\begin{matrix}a\end{cases}`, `no \end{matrix} closes this environment before \end{cases}`},
	{`a ‸\end{cases}`, `this \end{cases} has no \begin`},
	{`a ‸{b`, `no } closes this {`},
	{`a‸}`, `this } closes nothing`},
	{`‸\frac{a}`, `\frac lacks an argument`},
	{`x^1‸^2`, `a second superscript follows the first`},
	{`{‸\left( a} \right)`, `this \left has no \right before }`},
	{`‸\left x`, `\left needs a delimiter, not x`},
	{`a ‸& b`, `& is outside any environment with columns`},
	{`a \over b ‸\over c`, `\over follows \over in the same group`},
	{`‸\kern 1e99em`, `\kern needs a length`},
	{`‸\color{bleu}`, `"bleu" is not a colour`},
	{`\def\a#1{‸#2}`, `the macro has no parameter #2`},
	{`a \tag1 ‸\tag2`, `\tag belongs in a display, once to a line`},
	{`‸x \begin{align}a\\b\end{align}`, `an environment whose lines are numbered must be all of its display`},
	{`\def\a{\a} ‸\a`, `macros expand to more than the limit`},
	{`\def\a#1{\a{#1#1}} ‸\a x`, `macros expand to more than the limit`},
	{`\def\a{\a\a} \edef\b{‸\a}`, `macros expand to more than the limit`},
	{`\def\a{{\a}} ‸\a`, `nested more deeply than the limit of 400`},
	{strings.Repeat("{", 400) + "‸{", `nested more deeply than the limit of 400`},
	{"x" + strings.Repeat("\u0302", 400) + "‸\u0302", `nested more deeply than the limit of 400`},
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	for _, c := range faults {
		before, after, _ := strings.Cut(c[0], "‸")
		_, err := tex.Parse(before+after, true, new(tex.Macros))
		var fault *tex.Error
		if assert.ErrorAs(t, err, &fault, c[0]) {
			assert.Contains(t, fault.Message+"; "+fault.Hint, c[1])
			assert.Equal(t, len(before), fault.Offset, c[0])
		}
	}
}

func TestOnlyGlobalDefinitionsLast(t *testing.T) {
	var macros tex.Macros
	require.NoError(t, macros.Define(`$\newcommand\a{1}$ % a comment`+"\n"+`\definecolor{sea}{RGB}{0,0,255}`))
	_, err := tex.Parse(`\def\a{2} \def\b{3} \global\def\b{4} \def\c{5} \oops`, false, &macros)
	require.Error(t, err)
	read, err := tex.Parse(`\a \color{sea} \b`, false, &macros)
	require.NoError(t, err)
	assert.Equal(t, "1 #0000ff(4)", formulatest.Describe(read.Root))
	_, err = tex.Parse(`\c`, false, &macros)
	require.ErrorContains(t, err, `\c lacks an argument`, "it is the cedilla again")
	assert.ErrorContains(t, macros.Define(`\def\a{1} x`), "x defines nothing")
}

func FuzzParse(f *testing.F) {
	for _, c := range append(readings, faults...) {
		// Reaching a limit is too slow to do a thousand times a second.
		if !strings.Contains(c[1], "limit") {
			f.Add(strings.ReplaceAll(c[0], "‸", ""), len(c[0])%2 == 0)
		}
	}
	f.Add(`\begin{CD} A @>a>> B \\ @VbVV @| \end{CD} \genfrac(]{1pt}0ab \href{a%b}c \sideset{_a}{'}\sum`, true)
	f.Fuzz(func(t *testing.T, source string, isDisplay bool) {
		var macros tex.Macros
		_ = macros.Define(source)
		read, err := tex.Parse(source, isDisplay, &macros)
		if err != nil {
			var fault *tex.Error
			require.ErrorAs(t, err, &fault)
			require.LessOrEqual(t, fault.Offset, len(source))
		} else if len(read.Lines) > 1 {
			table, ok := read.Root.(*formula.Table)
			require.True(t, ok)
			require.Len(t, table.Rows, len(read.Lines))
		}
	})
}

func BenchmarkParse(b *testing.B) {
	var macros tex.Macros
	const source = `\frac{\sum_{i=1}^{n} \alpha_{93} \cdot \sqrt{x_{87} + y}}{\left(a_{54}\right)^{2} - c_{81}}`
	for b.Loop() {
		_, _ = tex.Parse(source, true, &macros)
	}
}
