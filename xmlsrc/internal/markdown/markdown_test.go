package markdown_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/markdown"
)

var beside = map[string]string{
	"sub/part.md": "## Part\n\n\\\\bold{b} ![x](own.png) ![y](top.png)\n",
	"sub/own.png": "", "top.png": "", "C#.png": "",
	"loop.md": `<include file="a.md"/>`,
}

func read(text, encoding string) (*xmlsrc.Document, error) {
	return markdown.Parse("a.md", []byte(text), markdown.Options{Encoding: encoding, ReadFile: func(path string) ([]byte, error) {
		if text, ok := beside[filepath.ToSlash(path)]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}})
}

func written(t *testing.T, n *xmlsrc.Node) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, n.Write(&out, xmlsrc.WriteOptions{}))
	return out.String()
}

// body returns what a text becomes inside <document>, and requires its dialect.
func body(t *testing.T, text, dialect string) string {
	t.Helper()
	doc, err := read(text, "")
	require.NoError(t, err, text)
	found, _ := doc.Element().Attr(markdown.DialectAttribute)
	assert.Equal(t, dialect, found, text)
	_, inside, _ := strings.Cut(written(t, doc.Element()), ">")
	return strings.TrimSuffix(inside, "</document>")
}

var ordinary = map[string]string{
	"# T\n\n## A b\n\nx\n\n### C\n\n## A b": `<title id="t">T</title><section id="a-b"><title>A b</title><p>x</p><section id="c"><title>C</title></section></section>` +
		`<section id="a-b-1"><title>A b</title></section>`,
	"*a* **b** ~~c~~ `d` \\*e &copy; &#65; &no;  \nf":           "<p><em>a</em> <strong>b</strong> <s>c</s> <code>d</code> *e © A &amp;no;<br/>f</p>",
	"これは**「太字」**です":                                             "<p>これは<strong>「太字」</strong>です</p>",
	"3. a\n4. b\n   - [x] c":                                    `<ol start="3"><li>a</li><li>b<ul><li data-task="done">c</li></ul></li></ol>`,
	"```go other=x\na\n```":                                     "<pre lang=\"go\">a\n</pre>",
	"[a][r] (https://e.org/a_b_(c)). <m@e.org>\n\n[r]: #%C3%A9": `<p><a href="#é">a</a> (<a href="https://e.org/a_b_(c)"/>). <a href="mailto:m@e.org">m@e.org</a></p>`,
	"![d](a%20b.png \"C\")":                                     `<figure><img src="a b.png" alt="d"/><caption>C</caption></figure>`,
	"a[^1] b[^1] c[^2]\n\n[^1]: https://e.org":                  `<p>a<footnote id="note"><a href="https://e.org"/></footnote> b<ref to="note" show="mark"/> c[^2]</p>`,
	"x\na | b\n:-:|--:\n`\\|` | 2\n1": `<p>x</p><table align="center right"><thead><tr><th>a</th><th>b</th></tr></thead>` +
		`<tbody><tr><td><code>|</code></td><td>2</td></tr><tr><td>1</td><td colspan="1"/></tr></tbody></table>`,
	"$a_1 * b_2 * c$\n\n$$\nx\n=\n- y\n$$": "<p><math>a_1 * b_2 * c</math></p><math display=\"block\">x\n=\n- y\n</math>",
	"> [!TIP]\n> x":                        "<aside kind=\"tip\"><p>\nx</p></aside>",

	"$5 or $6; $HOME/$USER ${A}/${B}; 5$, 6$": "<p>$5 or $6; $HOME/$USER ${A}/${B}; 5$, 6$</p>",
	`C:\ref\bold{x} D:\\TeX\\use ''q'' {}`:    `<p>C:\ref\bold{x} D:\TeX\use ''q'' {}</p>`,
	"List<String> <your name> <!-- c -->":     "<p>List&lt;String&gt; &lt;your name&gt; </p>",
	"`<param style=\"x\"/>` `\\\\bold{x}`":    `<p><code>&lt;param style="x"/&gt;</code> <code>\\bold{x}</code></p>`,
	"<center>\n\n*a*\n\n</center>\n\n<ul><li>1<li><img src=a.png width=96 height=5 onclick=x></ul><script>x</script>": "<div align=\"center\">\n<p><em>a</em></p></div>\n" +
		`<ul><li>1</li><li><img src="a.png" width="96px"/></li></ul>`,
	`<ship tons="4">P</ship>`: `<p><ship tons="4">P</ship></p>`,

	"---\ntitle: 'It''s'\nauthor: [A, \"B, C\"]\nabstract: >\n  x\n  y\n---\nz": "<title>It’s</title><author>A</author><author>B, C</author><abstract>x y</abstract><p>z</p>",
	"---\nplain words\n\n---": "<hr/><p>plain words</p><hr/>",
}

func TestOrdinaryMarkdown(t *testing.T) {
	for text, want := range ordinary {
		assert.Equal(t, want, body(t, text, "commonmark"), text)
	}
}

var dialect = map[string]string{
	"% T\n%\n% D\n\nSub\n\n> A\n\n# H": `<title>T</title><date>D</date><subtitle>Sub</subtitle><abstract><p>A</p></abstract><section id="h"><title>H</title></section>`,
	`\\bold{a \\color\[R=0,G=64,B=255\]{*b*} {c}} ''d'' f{}i \\arrow{up}\\unicode{0x41} \\$ C:\Users\ref`: `<p><strong>a <span color="rgb(0, 64, 255)"><em>b</em></span> {c}</strong> “d” ` +
		"f\u200Ci ↑A $ C:\\Users\\ref</p>",
	`\\noindent\\color[green]{a}\\lower[height=1ex]{b}`:        `<p indent="0"><span color="#008000">a</span><span raise="-0.460em">b</span></p>`,
	`\\TeX $\\int\_a^b$ $n$th $\frac12$ $5 and $6`:             `<p><command name="TeX">TeX</command> <math>\int_a^b</math> <math>n</math>th <math>\frac12</math> $5 and $6</p>`,
	`\\ruby\[す|てき\]{素敵}\\ruby[ほん]{本棚}`:                         `<p><ruby>素<rt>す</rt>敵<rt>てき</rt></ruby><ruby>本棚<rt>ほん</rt></ruby></p>`,
	`<backq2/> \\mine\[a=1\]{*x*}`:                             `<p><code>` + "``" + `</code> <command name="mine" options="a=1" data-a="1"><em>x</em></command></p>`,
	"\\\\pageref{B c}\\\\nameref{L}\n\n# \\\\label[L]{B c}":    `<p><ref show="page" to="L"/><nameref to="L"/></p><section id="L"><title><span>B c</span></title></section>`,
	"![float=left,scale=0.9,caption=A, b,label=F](p.png)":      `<div clear="yes"/><figure float="left" width="70%" id="F"><img src="p.png" alt="A, b"/><caption>A, b</caption></figure>`,
	"<appendix/>\n# A\n```:lineNumber=false,color=red\nx\n```": "<appendix id=\"a\"><title>A</title><pre numbers=\"no\" color=\"#ff0000\">x\n</pre></appendix>",
	"<include file=\"sub/part.md\"/>":                          `<section id="part"><title>Part</title><p><strong>b</strong> <img src="own.png" alt="x"/> <img src="../top.png" alt="y"/></p></section>`,

	"% T\n```math:label=A(0.1)/B(0.9)\n\\begin{aligned}a\\\\b\\\\c\\end{aligned}\n```": `<title>T</title>` +
		`<math display="block">\begin{align}a\label{A}\\b\notag\\c\label{B}\end{align}</math>`,
	"\\\\def[d]{*x*}\n<context caption=\"C\"/>\n<context cell-0-0=\"r.t. $\\pi$\" bgcolor-1-1=\"red\"/>\n|a|\\<.|\n|-|-|\n|-|\\\\use{d}|\n|^.|y|": `<table align="left left">` +
		`<caption>C</caption><thead><tr><th colspan="2">a</th></tr></thead><tbody><tr><td align="right" valign="top" rowspan="2"><math>\pi</math></td>` +
		`<td><em>x</em></td></tr><tr><td fill="#ff0000">y</td></tr></tbody></table>`,
	"# A\n<set-column value=\"2\"/>\nx\n## B\n<set-column value=\"1\"/>\n# C": `<section id="a"><title>A</title></section><columns count="2">` +
		`<section><title data-continued="yes"/><p>x</p><section id="b"><title>B</title></section></section></columns><section id="c"><title>C</title></section>`,
}

func TestKiTTysDialect(t *testing.T) {
	for text, want := range dialect {
		assert.Equal(t, want, strings.ReplaceAll(body(t, text, "kitty"), ">\n<", "><"), text)
	}
}

func TestFaults(t *testing.T) {
	doubling := `\\def[0]{text}`
	for i := range 40 {
		doubling += fmt.Sprintf(`\\def[%d]{\\use{%d}\\use{%[2]d}}`, i+1, i)
	}
	for text, want := range map[string]string{
		"x\n\n<include file=\"gone.md\"/>": "a.md:3:1: <include>: file does not exist",
		`<include file="loop.md"/>`:        "loop.md:1:1: <include>: a.md includes itself",
		"caf\xE9":                          "a.md:1:4: the text is not UTF-8",
		strings.Repeat(">", 3000) + "x":    "nested deeper than the limit",
		strings.Repeat("- ", 9000) + "x":   "nested deeper than the limit",
		doubling:                           "repeated past the limit",
	} {
		_, err := read(text, "")
		require.ErrorContains(t, err, want)
	}
	for text, want := range map[string]string{
		"x \\\\bold{a":        `a.md:1:3: warning: \bold has no closing brace`,
		"\\\\arrow{sideways}": `\arrow means nothing`,
		"[^a]: lonely":        "nothing refers to the note [^a]",
	} {
		doc, err := read(text, "")
		require.NoError(t, err)
		assert.ErrorContains(t, doc.Warnings(), want)
	}
}

func TestUnclosedLinksAreText(t *testing.T) {
	text := strings.Repeat("[a](", 40_000)
	assert.Equal(t, "<p>"+text+"</p>", body(t, text, "commonmark"))
}

func TestPlaces(t *testing.T) {
	doc, err := read("---\na: b\n---\n> x | y\n> --|--\n> 1 | é *z*\n", "")
	require.NoError(t, err)
	found, _ := doc.ElementsNamed("em")
	assert.Equal(t, "a.md:6:9", found[0].Pos().String())
	assert.Equal(t, "a.md:6:10", found[0].FirstChild().Pos().String())
}

func TestHowAFileIsSavedDoesNotMatter(t *testing.T) {
	const text = "% 題\n\n# 見出し\n\nこれは  \nです。\n\n```\na\n```\n"
	clean, err := read(text, "")
	require.NoError(t, err)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	legacy, _ := japanese.ShiftJIS.NewEncoder().String(text)
	for saved, encoding := range map[string]string{"\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"): "", wide: "", legacy: "shift_jis"} {
		doc, err := read(saved, encoding)
		require.NoError(t, err)
		assert.Equal(t, written(t, clean.Root()), written(t, doc.Root()))
	}
}

func TestNoWordIsLostAmongAnyMarkup(t *testing.T) {
	marks := []string{
		"\n", "\n\n", "\n# ", "\n- ", "\n> ", "\n    ", "\n```\n", "\n-|-\n", "|", "*", "**", "~~", "`", "$", "\n$$\n", "{", "}", "''", "[", "]", "[^n]", "\n[^n]: ",
		`\\bold{`, `\\TeX`, `\\mine{`, "<b>", "</b>", "<div>", "</div>", "<li>", "<pagebreak/>", "\n<set-column value=\"2\"/>\n", "\n<appendix/>\n",
	}
	assertNoWordIsLost(t, marks)
	assertNoWordIsLost(t, []string{
		"\n", "\n\n", "\n# ", "\n- ", "\n> ", "\n    ", "\n  ", "\n: ", "\n  ~ ", "\n::: note\n", "\n:::\n", "\n!!! tip\n",
		"\n\n=== \"T\"\n", "\n+---+\n|", "|\n+---+\n", "\n--- ---\n", "\n-----\n", "\n\nTable: ", "\na. ", "\n| ", "^[", "[",
		"]", "]{.c}", "![d](a.png){#i}", `\(`, `\)`, "\n\\[\n", "\n\\]", `"`, "'", "--", "==", "*", "[^n]", "\n[^n]: ",
	})
}

func assertNoWordIsLost(t *testing.T, marks []string) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text, words := "", random.IntN(20)
		for i := range words {
			text += fmt.Sprintf("%s w%dw ", marks[random.IntN(len(marks))], i)
		}
		doc, err := read(text, "")
		require.NoError(t, err, text)
		for i := range words {
			require.Equal(t, 1, strings.Count(doc.Element().Text(), fmt.Sprintf("w%dw", i)), "w%dw in %q", i, text)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, cases := range []map[string]string{ordinary, dialect} {
		for text := range cases {
			f.Add(text)
		}
	}
	for _, c := range slices.Concat(punctuation, withAttributes, boxes, definitions, drawnTables, citations, formulas) {
		f.Add(c.text)
	}
	f.Add(">\t#")
	f.Add(yamlFile("a: &a {name: x}", "author: [*a]", "abstract: |", "  *b*"))
	f.Add(tomlFile("title = 'a'", "[[authors]]", "name = 'b'"))
	f.Add("> a <svg><style>*{}</style><![CDATA[x]]></svg>\n>\t<svg a:b=c>\n\n<g/></svg>")
	f.Add("- a | b\n\t-|-\n\t1 | 2 | 3 \\|\n\n\t[^a]:\tb")
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := read(text, "")
		if err != nil {
			require.True(t, diag.AsList(err)[0].Pos.IsValid(), err)
			return
		}
		for n := range doc.Root().Descendants() {
			require.LessOrEqual(t, n.Pos().Offset, len(n.Pos().Source.Text))
		}
	})
}

func BenchmarkParse(b *testing.B) {
	text := strings.Repeat("## Title\n\nSome *text* with [a link](x) and `code`, $x$ too.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n", 500)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		_, err := read(text, "")
		require.NoError(b, err)
	}
}
