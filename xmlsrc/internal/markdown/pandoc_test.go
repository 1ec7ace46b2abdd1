package markdown_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func lines(all ...string) string { return strings.Join(all, "\n") }

// forPandoc begins a document that shows itself to be pandoc's.
const forPandoc = "---\ndocumentclass: article\n---\n"

var punctuation = []conversion{
	{`"a 'b' *c*" it's the dogs' '90s, 'tis 'test'`, `“a ‘b’ c” it’s the dogs’ ’90s, ’tis ‘test’`},
	{"\"`a--\"b\"`\" and `c`'s", `“a--"b"” and c’s`},
	{`1--2, a -- b, c---d, e... ---- <-- --> --flag (--flag)`, `1–2, a – b, c—d, e… ---- <-- --> --flag (--flag)`},
	{`\"a\" &quot;b&quot; c\-\-d 5'10" tall`, `"a" "b" c--d 5'10" tall`},
	{`[http://a.b/c--d](x) www.a--b.c ./... a--b@c.d`, `http://a.b/c--d www.a--b.c ./... a--b@c.d`},
	{`<kbd>"</kbd> <ship>a--b</ship> <b>a--b</b>`, `" a--b a–b`},
	{`他说"你好"。`, `他说“你好”。`},
	{`"a^[b "c"]" ("d")`, `“ab “c”” (“d”)`},
	{"---\nsmart: no\n---\n\"a\"--b", `"a"--b`},
	{"% T\n\"a\"--b", `T"a"--b`},
}

func TestQuotesAndDashes(t *testing.T) {
	for _, c := range punctuation {
		doc, err := read(c.text, "")
		require.NoError(t, err)
		assert.Equal(t, c.want, doc.Element().Text(), c.text)
	}
}

var withAttributes = []conversion{
	{"## A {#b .c k=v}", `<section id="b" class="c" data-k="v"><title>A</title></section>`},
	{"## A ## {-}", `<section class="unnumbered" id="a" numbered="no"><title>A</title></section>`},
	{"## A\n## B {#a}", `<section id="a-1"><title>A</title></section><section id="a"><title>B</title></section>`},
	{"<figure markdown>\n![](a.png){ width=9 }\n</figure>", `<figure> <img src="a.png" width="9px"/> </figure>`},
	{"## A {{ .B }}", `<section id="a--b-"><title>A {{ .B }}</title></section>`},
	{"[a *b*]{.smallcaps} [c]{lang=fr} [d]{e} f{.g}",
		`<p><sc class="smallcaps">a <em>b</em></sc> <span lang="fr">c</span> [d]{e} f{.g}</p>`},
	{"`a`{.go} [b](#c){: #d }", `<p><code class="go" lang="go">a</code> <a href="#c" id="d">b</a></p>`},
	{"> a\n> {: .b }", `<blockquote><p class="b">a</p></blockquote>`},
	{"a\n{ .b }", `<p class="b">a</p>`},
	{"![*C*](a.png){#f width=20%}",
		`<figure id="f"><img src="a.png" alt="C" width="20%"/><caption><em>C</em></caption></figure>`},
	{`![C](a.png){ width="300" }`, `<figure><img src="a.png" alt="C" width="300px"/></figure>`},
	{"```{#a .numberLines .go startFrom=5}\nx\n```",
		"<pre lang=\"go\" start=\"5\" numbers=\"yes\" id=\"a\" class=\"numberLines go\">x\n</pre>"},
	{"``` py title=\"a: b.py\" linenums=\"3\" hl_lines=\"1 2-3\"\nx\n```",
		"<div class=\"filename\">a: b.py</div><pre lang=\"py\" start=\"3\" mark=\"3-3, 4-5\">x\n</pre>"},
	{"```{=html}\n<b>a</b>\n```\n\n\\newpage", "<b>a</b>\n<pagebreak/>"},
	{"a^[b [c](d) `]`\ne] ^[a-z]+", "<p>a<footnote>b <a href=\"d\">c</a> <code>]</code>\ne</footnote> ^[a-z]+</p>"},
	{"H~2~O 2^10^ ~a~ ~/a:~/b", "<p>H<sub>2</sub>O 2<sup>10</sup> ~a~ ~/a:~/b</p>"},
	{"==a== ++ctrl+c++ a==b==c C++/C++ :material-check:",
		"<p><mark>a</mark> <kbd>Ctrl</kbd>+<kbd>C</kbd> a==b==c C++/C++ ✓</p>"},
	{"[B c]\n\n## B c", `<p>[B c]</p><section id="b-c"><title>B c</title></section>`},
	{forPandoc + "[B c] [d](#b.c)\n\n## B c",
		`<p><a href="#b-c">B c</a> <a href="#b-c">d</a></p><section id="b-c"><title>B c</title></section>`},
}

func TestAttributesAndMarks(t *testing.T) { assertConversions(t, withAttributes) }

var boxes = []conversion{
	{"::: warning\na\n:::", `<aside class="warning" kind="warning"><p>a</p></aside>`},
	{lines("::: {.callout-tip}", "## T", "::: x :::", "```", ":::", "```", ":::", "b", ":::", "c"),
		"<aside class=\"callout-tip\" kind=\"tip\"><title><span id=\"t\"/>T</title>" +
			"<div class=\"x\"><pre>:::\n</pre></div><p>b</p></aside><p>c</p>"},
	{":::info[*T*]\na\n:::", `<aside class="info" kind="note"><title><em>T</em></title><p>a</p></aside>`},
	{"/// hint\na\n///", `<aside class="hint" kind="tip"><title>Hint</title><p>a</p></aside>`},
	{"::: {.lemma #l title=T}\na\n:::", `<lemma id="l" class="lemma" data-title="T"><title>T</title><p>a</p></lemma>`},
	{"::: x\n## A\nb\n:::\nc", `<div class="x"><section id="a"><title>A</title><p>b</p></section></div><p>c</p>`},
	{"::: {.algorithm caption=C}\n1. a\n:::",
		`<algorithm class="algorithm" data-caption="C"><caption>C</caption><ol><li>a</li></ol></algorithm>`},
	{"::: a.module", "<p>::: a.module</p>"},
	{"!!! note \"*T*\"\n\n    a\n\n        b\nc",
		"<aside class=\"note\" kind=\"note\"><title><em>T</em></title><p>a</p><pre>b\n</pre></aside><p>c</p>"},
	{"???+ tip \"\"\n\ta", `<aside class="tip" kind="tip"><title/><p>a</p></aside>`},
	{"- !!! example\n      a", `<ul><li><aside class="example" kind="note"><title>Example</title><p>a</p></aside></li></ul>`},
	{"=== \"C\"\n\n    a", `<div class="tab"><div class="summary">C</div><p>a</p></div>`},
	{"!!! read this first", "<p>!!! read this first</p>"},
}

func TestDivsAndAdmonitions(t *testing.T) { assertConversions(t, boxes) }

var definitions = []conversion{
	{"*a*\n: b\n: c\n\nd\n\n:   e\n\n    f",
		"<dl><dt><em>a</em></dt><dd>b</dd><dd>c</dd><dt>d</dt><dd><p>e</p><p>f</p></dd></dl>"},
	{"a\n  ~ b\n\nc\n~ 5 minutes", "<dl><dt>a</dt><dd>b</dd></dl><p>c\n~ 5 minutes</p>"},
	{"*[A]: b", "<dl><dt>A</dt><dd>b</dd></dl>"},
	{"a. x\nb. y", "<p>a. x\nb. y</p>"},
	{forPandoc + "(c) x\n    i. z\n(d) y\n\nB. Russell",
		`<ol type="a" start="3"><li>x<ol type="i"><li>z</li></ol></li><li>y</li></ol><p>B. Russell</p>`},
}

func TestDefinitionsAndLetteredLists(t *testing.T) { assertConversions(t, definitions) }

var drawnTables = []conversion{
	{lines(
		"+-----------+------+",
		"| 日本      | b    |",
		"+:====+====:+:====:+",
		"| - x | [l] | c[^n]|",
		"| - y +-----+ d    |",
		"|     | e   |      |",
		"+=====+=====+======+",
		"| f                |",
		"+==================+",
		"", ": Cap {#t}", "", "[l]: u", "[^n]: N"),
		`<table align="left right center" id="t"><caption>Cap</caption>` +
			`<thead><tr><th colspan="2">日本</th><th>b</th></tr></thead>` +
			`<tbody><tr><td rowspan="2"><ul><li>x</li><li>y</li></ul></td><td><a href="u">l</a></td>` +
			"<td rowspan=\"2\">c<footnote>N</footnote>\nd</td></tr><tr><td>e</td></tr></tbody>" +
			`<tfoot><tr><td colspan="3">f</td></tr></tfoot></table>`},
	{"+--+\n| abc |\n+--+", "<pre>+--+\n| abc |\n+--+\n</pre>"},
	{lines("Table: C", "", "  a b    c", "--- --- ---", "  1 2    3", "", "x"),
		`<table align="right left center"><caption>C</caption><thead><tr><th>a</th><th>b</th><th>c</th></tr></thead>` +
			`<tbody><tr><td>1</td><td>2</td><td>3</td></tr></tbody></table><p>x</p>`},
	{lines("-------", "a   b", "--- ---", "1   2", "    3", "", "4   5", "-------"),
		`<table align="left left"><thead><tr><th>a</th><th>b</th></tr></thead>` +
			"<tbody><tr><td>1</td><td>2\n3</td></tr><tr><td>4</td><td>5</td></tr></tbody></table>"},
	{lines("x", "", ": C", "", "|a|", "|--|"),
		`<p>x</p><table align="left"><caption>C</caption><thead><tr><th>a</th></tr></thead></table>`},
	{lines("    a b", "----- ---", "    1 2"),
		`<table align="right left"><thead><tr><th>a</th><th>b</th></tr></thead>` +
			`<tbody><tr><td>1</td><td>2</td></tr></tbody></table>`},
	{"    a   b\n    --- ---\n    1   2", "<pre>a   b\n--- ---\n1   2\n</pre>"},
	{"a\n- - -\nb\n\n--- ---\n\nc", "<p>a</p><hr/><p>b</p><hr/><p>c</p>"},
}

func TestGridAndDashedTables(t *testing.T) {
	assertConversions(t, drawnTables)

	doc, err := read("x\n\n+--+\n| abc |\n+--+", "")
	require.NoError(t, err)
	assert.ErrorContains(t, doc.Warnings(), "a.md:3:1: warning: the borders of this table do not line up")
}

const (
	withWorks = "---\nbibliography: r.bib\n---\n"
	works     = `<bibliography src="r.bib"/>`
)

var citations = []conversion{
	{"@a [@b]", "<p>@a [@b]</p>"},
	{withWorks + "[see *also* @a, p. 3; -@b:c.]",
		`<p><cites><cite to="a"><prefix>see <em>also</em></prefix>, p. 3</cite><cite to="b:c" form="year">.</cite>` +
			"</cites></p>" + works},
	{withWorks + "@a [p. 3; @b], @{c.}.",
		`<p><cites><cite to="a" form="text">p. 3</cite><cite to="b"/></cites>, <cite to="c." form="text"/>.</p>` + works},
	{withWorks + "m@e.org \\@a `@a` [m@e.org] [@a](u)",
		`<p>m@e.org @a <code>@a</code> [m@e.org] <a href="u">@a</a></p>` + works},
	{withWorks + "::: {#refs}\n:::\n\nx", `<div id="refs"><bibliography src="r.bib"><title/></bibliography></div><p>x</p>`},
	{withWorks + "## Works",
		`<section id="works" numbered="no"><title>Works</title><bibliography src="r.bib"><title/></bibliography></section>`},
	{"---\nbibliography: [a.bib, b.json]\ncsl: https://e.org/styles/apa\nnocite: |\n  @a, @*\n---\n",
		`<bibliography src="a.bib, b.json" style="apa" nocite="a *"/>`},
	{"$$x$$ {#eq:a}\n\n@Eq:a [eq. @eq:a] @eq:b",
		"<math display=\"block\" id=\"eq:a\">x</math><p><ref to=\"eq:a\"/> eq.\u00a0<ref to=\"eq:a\" show=\"number\"/> @eq:b</p>"},
}

func TestCitations(t *testing.T) { assertConversions(t, citations) }

var formulas = []conversion{
	{`\(a_1+b\) \(0\) \[x^2\] file\(s\)`,
		`<p><math>a_1+b</math> <math>0</math> <math display="block">x^2</math> file(s)</p>`},
	{`\[1\] \(see above\) \(1\) \[file_name\] \[--a=value\] \(x\)`,
		"<p>[1] (see above) (1) [file_name] [--a=value] <math>x</math></p>"},
	{"a\n\\[\nx\n=\n- y\n\\]\nb", "<p>a</p><math display=\"block\">x\n=\n- y\n</math><p>b</p>"},
	{"> \\begin{align*}\n> a \\\\\n> + b\n> \\end{align*}",
		"<blockquote><math display=\"block\">\\begin{align*}\na \\\\\n+ b\n\\end{align*}</math></blockquote>"},
	{`\\( a\_1 \\) \eqref{e}`, `<p><math> a_1 </math> <math>\eqref{e}</math></p>`},
	{"\\[\n\na\n\n\\]", "<p>[</p><p>a</p><p>]</p>"},
	{`\newcommand{\R}{x}`, `<macros>\newcommand{\R}{x}</macros>`},
}

func TestTeXsDelimiters(t *testing.T) { assertConversions(t, formulas) }

func TestAThesisHasKeysOfItsOwn(t *testing.T) {
	const keys = "supervisor: [A, B]\ndedication: To *C*\n---\n"
	assertConversions(t, []conversion{
		{"---\nstyle: thesis\n" + keys,
			"<supervisor>A</supervisor><supervisor>B</supervisor><dedication>To <em>C</em></dedication>"},
		{"---\n" + keys + "x", "<p>x</p>"},
	})
}

func TestTheDialectHasNoneOfThese(t *testing.T) {
	const text = "a^[b] @c [d]{.e} \\(x\\) H~2~O\n: f\n\n::: note\ng\n:::"
	want := "<title>T</title><p>a^[b] @c [d]{.e} (x) H~2~O\n: f</p><p>::: note\ng\n:::</p>"
	assert.Equal(t, want, body(t, withWorks+"% T\n"+text, "kitty"))
}
