package typeset_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

var keywordColor = display.Color{R: 0x1a, G: 0x3f, B: 0x7a}

func TestTheLanguageOfCodeIsNamedInManyWays(t *testing.T) {
	for _, xml := range []string{
		`<pre lang="python">return x</pre>`, `<pre lang=" PY ">return x</pre>`, `<pre><code lang="Go">return x</code></pre>`,
		`<pre><code class="wide language-c++">return x</code></pre>`, `<p>a <code lang="kinx">return x</code></p>`,
	} {
		r := set(t, "<document>"+xml+"</document>")
		assert.Equal(t, keywordColor, r.run(t, "return").Color, xml)
		assert.Equal(t, display.Color{}, r.run(t, "x").Color, xml)
	}
}

func TestAnUnknownLanguageWarnsOnceAndIsPlain(t *testing.T) {
	r, err := trySetting(t, "", `<document><pre lang="pyton">return x</pre><pre lang="Pyton">y</pre><pre lang="text">z</pre></document>`, typeset.Job{})
	require.NoError(t, err)
	require.Len(t, r.warnings, 1)
	assert.Contains(t, r.warnings[0].Error(), `doc.xml:1:16: warning: unknown language "pyton"`)
	assert.Equal(t, display.Color{}, r.run(t, "return x").Color)
}

func TestAListingKeepsItsLinesAndIndentation(t *testing.T) {
	r := set(t, "<document><pre lang='python' numbers='yes' start='99'>  \nif a:\n\tb\n\n  c\n\n  </pre></document>")
	assert.Equal(t, "if a: | b | c | 1", r.page(0), "line numbers are not text")
	list, columns := r.list(0), map[string]float64{}
	for i := range list.Runs {
		run := &list.Runs[i]
		for j, glyph := range list.GlyphsOf(run) {
			columns[string(list.TextOf(run)[j])] = (float64(run.Origin.X) + float64(glyph.X)) / (0.6 * 8.8)
		}
	}
	assert.InDelta(t, 4, columns["b"]-columns["i"], 0.01)
	assert.InDelta(t, 2, columns["c"]-columns["i"], 0.01)
	lines := r.lines(0)
	assert.InDelta(t, 2*(lines[1].base-lines[0].base), lines[2].base-lines[1].base, 0.01)
	assert.Len(t, list.Shapes, len("99"+"100"+"101"+"102"))
}

func TestMarkupInAListingSurvives(t *testing.T) {
	r := set(t, `<document><pre lang="go">ret<u>urn "one
two"</u> <a href="https://example.org">f<br/>g</a><footnote>for</footnote> <span id="end"/>
</pre><p><ref to="end" show="page"/></p></document>`)
	assert.Equal(t, `return "one | two" f | g1 | 1 | 1. for | 1`, r.page(0))
	assert.Equal(t, keywordColor, r.run(t, "urn").Color, "a token is found across markup")
	assert.Equal(t, r.run(t, "one").Color, r.run(t, "two").Color)
	assert.Equal(t, display.Color{}, r.run(t, "for").Color, "a note is not code")
	assert.Len(t, r.list(0).Links, 3, "one on each line of the link, and the reference")
}

func TestAListingSplitsWithNoLineLostOrAlone(t *testing.T) {
	var code []string
	for i := range 30 {
		code = append(code, fmt.Sprintf("line%d", i))
	}
	for gap := 0; gap < 330; gap += 11 {
		r := set(t, fmt.Sprintf(`<document paper="A6"><footer/><p>top</p><space height="%dpt"/><pre lang="c" numbers="yes">%s</pre></document>`, gap, strings.Join(code, "\n")))
		assert.Equal(t, "top | "+strings.Join(code, " | "), strings.Join(r.texts(), " | "))
		for _, page := range r.texts() {
			assert.NotEqual(t, 1, strings.Count(page, "line"), "%d: %q", gap, r.texts())
		}
	}
}

func TestALongLineWrapsBelowItsIndentation(t *testing.T) {
	word := strings.Repeat("x", 200)
	r := set(t, "<document><footer/><pre>    "+word+"</pre></document>")
	lines := r.lines(0)
	require.Greater(t, len(lines), 2)
	assert.Equal(t, word, strings.ReplaceAll(r.page(0), " | ", ""))
	assert.InDelta(t, (4+3)*0.6*8.8, lines[1].left-lines[0].left, 0.01)
	marks := r.list(0).Shapes
	require.Len(t, marks, len(lines)-1)
	bounds := marks[0].Path.Bounds()
	assert.Less(t, float64(bounds.X+bounds.Width), lines[1].left)
	assert.InDelta(t, lines[1].base, float64(bounds.Y+bounds.Height), 2)
	assert.Empty(t, set(t, `<document><pre wrap-mark="no">`+word+"</pre></document>").list(0).Shapes)
}

func TestThemes(t *testing.T) {
	r := set(t, `<document code-theme="Monokai"><pre lang="c" mark="2">return
x</pre></document>`)
	assert.Equal(t, display.Color{R: 0x66, G: 0xd9, B: 0xef}, r.run(t, "return").Color)
	fills := r.list(0).Fills
	require.Len(t, fills, 2)
	assert.Equal(t, display.Color{R: 0x27, G: 0x28, B: 0x22}, fills[0].Color)
	assert.Greater(t, float64(fills[1].Rect.Y), r.find(t, "return").base, "only the second line is marked")

	r = setWith(t, `rule("a") { => listing({ lang: "c", theme: { keyword: { color: "red" } } }, apply()) };`, "<a>int x = 1;</a>")
	assert.Equal(t, display.Color{R: 255}, r.run(t, "int").Color, "a change to a kind reaches those that refine it")
	assert.NotEqual(t, display.Color{}, r.run(t, "1").Color)
}

func TestBadListingProperties(t *testing.T) {
	for attributes, want := range map[string]string{
		`theme="monokay"`: `doc.xml:1:16: theme: unknown theme "monokay"`,
		`mark="3-1"`:      `doc.xml:1:16: mark: expected line numbers`,
		`start="x"`:       `doc.xml:1:16: start: expected a number`,
	} {
		_, err := trySetting(t, "", "<document><pre "+attributes+">a</pre></document>", typeset.Job{})
		require.ErrorContains(t, err, want)
	}
	_, err := trySetting(t, `rule("a") { => listing({ theme: { keywrod: {} } }, "x") };`, "<a/>", typeset.Job{})
	assert.ErrorContains(t, err, `unknown kind of token "keywrod"`)
}
