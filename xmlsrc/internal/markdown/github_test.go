package markdown_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// conversion is some ordinary Markdown, and what it becomes inside <document>.
type conversion struct{ text, want string }

func assertConversions(t *testing.T, all []conversion) {
	t.Helper()
	for _, c := range all {
		assert.Equal(t, c.want, body(t, c.text, "commonmark"), c.text)
	}
}

func TestTables(t *testing.T) {
	const header = "a | b\n-|-\n"
	table := func(cells string) string {
		return `<table align="left left"><thead><tr><th>a</th><th>b</th></tr></thead>` +
			"<tbody><tr>" + cells + "</tr></tbody></table>"
	}
	assertConversions(t, []conversion{
		{header + "| | 2 |", table("<td/><td>2</td>")},
		{header + "1 | `x|y` |", table("<td>1</td><td><code>x|y</code></td>")},
		{header + "1 | 2 | 3 | 4", table("<td>1</td><td>2 | 3 | 4</td>")},
		{header + "1 | 2 | | |", table("<td>1</td><td>2</td>")},
		{header + `1 | 2\|`, table("<td>1</td><td>2|</td>")},
		{"- [x] do\n  a | b\n  -|-\n  1 | 2", `<ul><li data-task="done">do` + table("<td>1</td><td>2</td>") + "</li></ul>"},
		{"| |\n|-|\n|1|", `<table align="left"><tbody><tr><td>1</td></tr></tbody></table>`},
		{"- x\n\n  a | b\n  -|-\n  1 | 2", "<ul><li><p>x</p>" + table("<td>1</td><td>2</td>") + "</li></ul>"},
		{"a\n:-", "<p>a\n:-</p>"},
	})

	doc, err := read(header+"1 | 2 | 3", "")
	require.NoError(t, err)
	require.ErrorContains(t, doc.Warnings(), "a.md:3:6: warning: this row has more cells than the header")

	_, err = read(strings.Repeat("|a", 5000)+"\n"+strings.Repeat("|-", 5000)+strings.Repeat("\nx", 5000), "")
	assert.ErrorContains(t, err, "a.md:1:1: the rows of this table lack more cells than the limit")
}

func TestFootnotes(t *testing.T) {
	assertConversions(t, []conversion{
		{"[a][^1]\n\n[^1]: x\n\n[a]: u", `<p><a href="u">a</a><footnote>x</footnote></p>`},
		{"a[^Note]\n\n[^note]:      lined up", "<p>a<footnote>lined up</footnote></p>"},
		{"a[^1]\n\n[^1]: x\n\n    y", "<p>a<footnote><p>x</p><p>y</p></footnote></p>"},
		{"a[^1]\n\n[^1]:\n    x", "<p>a<footnote>x</footnote></p>"},
		{"a[^1]\n\n[^1]: x\n\nb[^1]\n\n[^1]: y", "<p>a<footnote>x</footnote></p><p>b<footnote>y</footnote></p>"},
		{"a\n\n[^1]: x\n\nb", "<p>a</p><div><p>x</p></div><p>b</p>"},
	})
}

func TestPictureAddresses(t *testing.T) {
	const light = `<figure><img src="l.png" alt="L"/></figure>`
	assertConversions(t, []conversion{
		{"![L](l.png#gh-light-mode-only)\n![D](d.png#gh-dark-mode-only)", light},
		{"![D](https://example.org/d.png#only-dark)\n\n![L](l.png?raw=true#only-light)", light},
		{"[![D](d.png#gh-dark-mode-only)](https://example.org)\n\n![L](l.png#center)", light},
		{"[![D](d.png)](https://example.org#gh-dark-mode-only)\n\n![L](l.png)", light},
		{`<p><img src="d.png#gh-dark-mode-only"><img src="l.png#gh-light-mode-only"></p>`, `<p><img src="l.png"/></p>`},
		{"![](C#.png) ![](a%23b.png)", `<p><img src="C#.png"/> <img src="a#b.png"/></p>`},
		{"![](//a.b/c%20d?e=/f)", `<figure><img src="//a.b/c%20d?e=/f" data-file-name="c d"/></figure>`},
		{"![](a.pdf#page=2)", `<figure><img src="a.pdf" page="2"/></figure>`},
	})
}

func TestInlineSVGIsTakenWhole(t *testing.T) {
	assertConversions(t, []conversion{
		{
			`a <svg viewBox="0 0 1 1"><style>*{fill:red}*{}</style><clipPath id="c"/><text>_b_ $1$</text></svg> *c*`,
			`<p>a <svg viewBox="0 0 1 1"><style>*{fill:red}*{}</style><clipPath id="c"/><text>_b_ $1$</text></svg>` +
				` <em>c</em></p>`,
		},
		{"<svg\n  width=9><g>\n\n    <a/>\n</g></svg>\n*b*", "<svg width=\"9\"><g>\n\n    <a/>\n</g></svg>\n<p><em>b</em></p>"},
		{"<div>\n<svg>\n\n    <g/></svg></div>\n\n*b*", "<div>\n<svg>\n\n    <g/></svg></div>\n<p><em>b</em></p>"},
		{"> <svg>\n>\n> <g/></svg>", "<blockquote><svg>\n\n<g/></svg></blockquote>"},
		{
			`<svg VIEWBOX="1"><lineargradient/><use xlink:href="#a"/><!-- c --><![CDATA[<]]>&nbsp;</svg>`,
			`<svg viewBox="1"><linearGradient/><use xlink:href="#a" xmlns:xlink="http://www.w3.org/1999/xlink"/>` +
				"&lt;\u00a0</svg>",
		},
		{"<svg><svg><p>a<br>b</p></svg></svg>", "<svg><svg><p>a<br/>b</p></svg></svg>"},
		{"An <svg> element.\n\n`</svg>`", "<p>An &lt;svg&gt; element.</p><p><code>&lt;/svg&gt;</code></p>"},
	})

	_, err := read("a <svg width=9>\n\n<g/></svg>", "")
	assert.ErrorContains(t, err, "a.md:1:3: the paragraph ends before this <svg> does")
}

func TestEmojiShortcodes(t *testing.T) {
	assertConversions(t, []conversion{
		{":tada::+1: (:white_check_mark:)", "<p>🎉👍 (✅)</p>"},
		{"10:100:1 a::x::b :nothing_such: `:tada:`", "<p>10:100:1 a::x::b :nothing_such: <code>:tada:</code></p>"},
		{"## Go :tada:", `<section id="go-tada"><title>Go 🎉</title></section>`},
	})
}

func TestLinksLeadWhereTheyDoOnGitHub(t *testing.T) {
	assertConversions(t, []conversion{
		{"[a](#myOption)\n\n## myOption", `<p><a href="#myoption">a</a></p><section id="myoption"><title>myOption</title></section>`},
		{"[a](#user-content-b)\n\n<h2>B</h2>", `<p><a href="#b">a</a></p><h2 id="b">B</h2>`},
		{`<a id="here"></a>[a](#here)`, `<p><span id="here"/><a href="#here">a</a></p>`},
		{"<a name=\"here\"></a>\n\nb", `<span><span id="here"/></span><p>b</p>`},
		{`<h3 name="here">B</h3>`, `<h3><span id="here"/>B</h3>`},
		{"[a](#) [b](#readme)", `<p><a href="#top">a</a> <a href="#top">b</a></p>`},
	})
}

func TestAlerts(t *testing.T) {
	assertConversions(t, []conversion{
		{"> [!note]\n>\n> x", `<aside kind="note"><p>x</p></aside>`},
		{"> [!TIP]  \n> x", `<aside kind="tip"><p>x</p></aside>`},
		{"> [!BUG]\n>\n> x", `<aside kind="danger"><title>Bug</title><p>x</p></aside>`},
	})
}
