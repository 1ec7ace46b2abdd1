package typeset_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

// withSheet returns a page with a style sheet and no margins.
func withSheet(sheet, body string) string {
	return "<!doctype html><style>@page { margin: 0 } body, p { margin: 0 } " + sheet + "</style>" + body
}

// trySheets sets the first of some files, which come as pairs of a name and a text. Paths in the options start at
// their folder.
func trySheets(t *testing.T, options typeset.Options, job typeset.Job, pairs ...string) (result, *typeset.Report, error) {
	t.Helper()
	files := map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = pairs[i+1]
	}
	folder := folderOf(t, files)
	options.NoSystemFonts = true
	for i, sheet := range options.CSS {
		options.CSS[i] = filepath.Join(folder, sheet)
	}
	template, err := typeset.ByDocument(options)
	if _, hasLayout := files["layout.klt"]; hasLayout {
		template, err = typeset.Compile(filepath.Join(folder, "layout.klt"), options)
	}
	if err != nil {
		return result{}, nil, err
	}
	job.Path = filepath.Join(folder, pairs[0])
	pages, report, err := template.Pages(t.Context(), job)
	return result{pages, report.Warnings}, report, err
}

func setSheets(t *testing.T, pairs ...string) result {
	t.Helper()
	r, _, err := trySheets(t, typeset.Options{}, typeset.Job{Strict: true}, pairs...)
	require.NoError(t, err)
	return r
}

var cssGreen = display.Color{G: 128}

func TestTheStrongestDeclarationWins(t *testing.T) {
	const body = `<div><p id=a class=b style="--own: green">Ebb</p></div>`
	for _, sheet := range []string{
		"#a { color: green } .b.b { color: red }",
		"p { color: green !important } #a { color: red }",
		"p { color: green; color: odd; color: rgb(1, 2%, 3) } .b { color: green }",
		"p { color: green } @layer { #a { color: red } }",
		"@layer a, b; @layer b { p { color: green } } @layer a { #a { color: red } }",
		"@layer a { p { color: green !important } } #a { color: red !important }",
		"@layer a { p { color: green } @layer b { #a { color: red } } }",
		"@layer a { p { color: green } } p { color: red } #a { color: revert-layer }",
		"div { color: green } p { color: red } #a { color: revert }",
		"div { color: green } p { color: red } #a { all: unset }",
		"div { color: green } p { color: red; color: var(--missing) }",
		"div { --own: red } p { color: var(--own) }",
		"@property --c { syntax: '*'; inherits: false; initial-value: green } div { --c: red } p { color: var(--c) }",
		"div { color: green; & > p { color: currentcolor } }",
		"p { color: red } @media print { @supports (display: grid) { p { color: green } } }",
	} {
		assert.Equal(t, cssGreen, setSheets(t, "a.html", withSheet(sheet, body)).run(t, "Ebb").Color, sheet)
	}
}

func TestLengthsComeToTheSamePlace(t *testing.T) {
	const body = `<div><p data-n=40>Ebb</p></div>`
	for _, sheet := range []string{
		"p { margin: 0 0 0 40px }",
		"p { margin-left: 1px; margin-inline: 40px 0 }",
		"p { padding-inline-start: 1px; padding-left: 2.5rem }",
		"html { font-size: 10px } div { font-size: 200% } p { font: 0.5em/2 serif; margin-left: 4em }",
		"div { margin: 1em; font-size: 20px } p { font-size: 9px; margin-left: inherit }",
		"p { border: 40.9px solid; border-right: 0 }",
		"div { border-left: 9px none } p { border-left: 37px solid } body { border-style: solid }",
		"div { width: 100px } p { margin-left: calc(50% - 10px); padding-left: calc(1px - 2px) }",
		"div { width: 100px } p { width: min(100%, 20px); margin: auto }",
		"p { direction: rtl; text-align: left; padding-inline-end: 40px }",
		"@page { size: 400px 300px } p { margin-left: 10vw }",
		"p { --a: 20px; --b: calc(var(--a) * 2); margin: 0 var(--b) }",
		"p { margin-left: attr(data-n px) }",
	} {
		assert.InDelta(t, 30, setSheets(t, "a.html", withSheet(sheet, body)).find(t, "Ebb").left, 0.01, sheet)
	}
	quirky := setSheets(t, "a.html", `<style>@page { margin: 0 } body { margin: 40; color: 008000 }</style>Ebb`)
	assert.InDelta(t, 30, quirky.find(t, "Ebb").left, 0.01)
	assert.Equal(t, cssGreen, quirky.run(t, "Ebb").Color)
}

func TestDisplayAndGeneratedContent(t *testing.T) {
	const list = `<ol><li>a<li>b<ol><li>c</ol><li>d</ol>`
	for _, c := range []struct{ sheet, body, want string }{
		{"p { display: inline } b { display: block } i { display: none }", "<p>a <p>b <b>c</b> d <i>e</i>", "a b | c | d"},
		{"div { display: flex; gap: 1em } p { display: contents }", "<div><p><i>a</i><i>b</i></p></div>", "a b"},
		{"p { display: table-cell; padding: 1em }", "<p>a<p>b", "a b"},
		{`p::before { content: attr(title) ": " } p:after { content: "\21" }`, "<p title=T>a", "T: a!"},
		{"", `<q>a <q>b</q></q> <q lang=de>c</q>`, "“a ‘b’” „c“"},
		{"ol { list-style: inside upper-roman } ol ol { list-style-type: '- ' }", list, "I. a | II. b | - c | III. d"},
		{"li { list-style: inside } ::marker { content: counters(list-item, '.') ' ' }", list, "1 a | 2 b | 2.1 c | 3 d"},
		{"li { list-style-position: inside }", "<ol reversed><li>a<li>b</ol><ol start=-1><li>c<li value=7>d</ol>",
			"2. a | 1. b | -1. c | 7. d"},
		{"h1 { counter-increment: a; counter-reset: b } body { counter-reset: a } .no { display: none }" +
			"p::before { counter-increment: b 2; content: counter(a, lower-alpha) counter(b, decimal-leading-zero) }",
			"<h1></h1><p><p class=no><p><h1></h1><p>", "a02 | a04 | b02"},
		{"@counter-style two { system: fixed; symbols: X Y; suffix: ') '; fallback: lower-greek }" +
			"li { list-style: two inside }", list, "X) a | Y) b | X) c | γ) d"},
	} {
		assert.Equal(t, c.want, setSheets(t, "a.html", withSheet(c.sheet, c.body)).page(0), c.sheet)
	}
	r := setSheets(t, "a.html", withSheet("p::first-letter { color: green }", "<p> <b>“Ebb”</b> tide"))
	assert.Equal(t, cssGreen, r.run(t, "“E").Color)
	assert.Equal(t, display.Color{}, r.run(t, "bb").Color)
}

func TestSheetsAreFoundFromTheirOwnFiles(t *testing.T) {
	const page = `<link rel=stylesheet href="/css/a%20b.css?v=2"><link rel=stylesheet href=gone.css media=screen>
		<link rel="alternate stylesheet" href=gone.css><p>Ebb`
	r, report, err := trySheets(t, typeset.Options{CSS: []string{"own/last.css"}}, typeset.Job{Strict: true},
		"site/a.html", page,
		"site/css/a b.css", `@import "more/c.css" layer(c); p::before { content: "1" } p::after { content: "no" }`,
		"site/css/more/c.css", "@import '../a b.css'; body p::before { content: 'no' } body::after { content: '\xe9' }",
		"own/last.css", `@import url(d.css); p { background: url(p.png) }`,
		"own/d.css", `p::after { content: "2" }`,
		"own/p.png", picture(t))
	require.NoError(t, err)
	assert.Equal(t, "1Ebb2 | é", r.page(0))
	var names []string
	for _, path := range report.Inputs {
		names = append(names, filepath.Base(path))
	}
	assert.Subset(t, names, []string{"a b.css", "c.css", "last.css", "d.css", "p.png"})
}

func TestAPageReadsOnlyItsOwnSheets(t *testing.T) {
	options := func() typeset.Options { return typeset.Options{CSS: []string{"own/a.css"}} }
	for _, page := range []string{
		`<link rel=stylesheet href=../own/secret.css>`,
		`<style>@import "../own/secret.css";</style>`,
		`<p style="background: url(../own/p.png)">a`,
	} {
		_, _, err := trySheets(t, options(), typeset.Job{},
			"site/a.html", page, "own/a.css", "", "own/secret.css", "", "own/p.png", picture(t))
		require.ErrorContains(t, err, "outside", page)
	}
	_, _, err := trySheets(t, options(), typeset.Job{IsData: true},
		"a.html", `<link rel=stylesheet href=b.css>`, "b.css", "", "own/a.css", "")
	require.ErrorContains(t, err, "brings only data")
	_, _, err = trySheets(t, options(), typeset.Job{}, "a.html", "<p>a")
	assert.ErrorContains(t, err, "a.css")
}

func TestOnlyWhatWouldShowIsReported(t *testing.T) {
	const sheet = `@import "https://example.com/a.css";
		p { mask-image: url(a.png); cursor: pointer; -moz-odd: 1; display: -ms-flexbox; width: 1; --a: ; top: var(--a) }
		b, i { mask-image: url(b.png); float: odd } b { display: none }
		.a { height: odd } .a.a { height: auto } @container (width > 0) { p, i { color: red } }`
	r, _, err := trySheets(t, typeset.Options{}, typeset.Job{},
		"a.html", "<!doctype html><style>"+sheet+"</style><p class=a>a<b>b</b><p>c")
	require.NoError(t, err)
	var messages []string
	for _, warning := range r.warnings {
		line, _ := warning.Pos.LineColumn()
		messages = append(messages, fmt.Sprint(line, " ", warning.Message))
	}
	assert.Equal(t, []string{
		"1 the style sheet https://example.com/a.css is not fetched",
		"2 the CSS property mask-image is not supported",
		`2 the CSS declaration "width: 1" is not applied`,
		"4 the rules in @container are not applied",
	}, messages)
}

func TestImportsHaveALimit(t *testing.T) {
	files := []string{"a.html", `<link rel=stylesheet href=0.css>`, "15.css", ""}
	for i := range 15 {
		files = append(files, fmt.Sprint(i, ".css"), strings.Repeat(fmt.Sprintf("@import '%d.css';", i+1), 9))
	}
	_, _, err := trySheets(t, typeset.Options{}, typeset.Job{}, files...)
	assert.ErrorContains(t, err, "1000 in all")
}

func TestALayoutAndSheetsMakeOneCascade(t *testing.T) {
	const layout = `using kitty.xhtml;
		stylesheet("own.css");
		rule("b") { => ["[", apply(), "]"] };
		style("p", { size: "20pt", color: "red" });`
	r := setSheets(t, "a.html", withSheet("p { font-size: 5pt; margin-left: 1em; color: green !important }", "<p>a <b>b</b>"),
		"layout.klt", layout, "own.css", "b::after { content: '!' }")
	assert.Equal(t, "a [b!]", r.page(0))
	assert.InDelta(t, 20, r.find(t, "a").left, 0.01)
	assert.Equal(t, cssGreen, r.run(t, "a").Color)
}

func TestSheetsOverOtherDocuments(t *testing.T) {
	plain := setSheets(t, "a.xml", `<?xml-stylesheet href="a.css"?><memo><to>Ann</to><p>Ebb</p><p>Flood</p></memo>`,
		"a.css", "to { display: block } to::before { content: 'To: ' }")
	assert.Equal(t, "To: Ann | EbbFlood", plain.page(0))

	const article = `<document><p>Ebb</p><p>Flood</p></document>`
	r, _, err := trySheets(t, typeset.Options{CSS: []string{"a.css"}}, typeset.Job{Strict: true},
		"a.xml", article, "a.css", "@page { size: A5 } p + p { color: green; font-size: 2em }")
	require.NoError(t, err)
	assert.Equal(t, cssGreen, r.run(t, "Flood").Color)
	assert.InDelta(t, 2*float64(set(t, article).run(t, "Flood").Size), float64(r.run(t, "Flood").Size), 0.01)
	assert.InDelta(t, 419.5, float64(r.Pages[0].Width), 0.1)

	old, _, err := trySheets(t, typeset.Options{}, typeset.Job{Strict: true, Params: map[string]string{"css": "no"}},
		"a.html", withSheet("p { display: none }", "<p>Ebb"))
	require.NoError(t, err)
	assert.Equal(t, setSheets(t, "a.html", "<p>Ebb").find(t, "Ebb"), old.find(t, "Ebb"))
}

func TestAPagesSheetReachesIntoItsDrawings(t *testing.T) {
	r := setSheets(t, "a.html", withSheet(":root { --ink: green } .icon .a { fill: var(--ink) }",
		`<svg class=icon width=90 height=40><text class=a y=20 fill=red>Ebb</text></svg>`))
	assert.Equal(t, cssGreen, r.run(t, "Ebb").Color)
}

func TestASheetThatChangesIsReadAgain(t *testing.T) {
	sheet := filepath.Join(folderOf(t, map[string]string{"a.css": ""}), "a.css")
	template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true, CSS: []string{sheet}})
	require.NoError(t, err)
	for _, word := range []string{"one", "two"} {
		require.NoError(t, os.WriteFile(sheet, []byte("p::after { content: '"+word+"' }"), 0o666))
		pages, _, err := template.Pages(t.Context(), typeset.Job{Path: "a.html", XML: []byte("<p>")})
		require.NoError(t, err)
		assert.Equal(t, word, result{Document: pages}.page(0))
	}
}

func TestDeclarationsAreExplainedWithTheirPlaces(t *testing.T) {
	template, err := builtinStyles()
	require.NoError(t, err)
	const page = "<style>p { color: red;\n margin: 0 }\n.a { color: green; odd: 1 }</style><body>\n<p class=a>Ebb"
	job := typeset.Job{Path: "a.html", XML: []byte(page)}
	explanation, _, err := template.Explain(t.Context(), job, typeset.Place{File: "a.html", Line: 4})
	require.NoError(t, err)
	var found []string
	for _, origin := range explanation.Treatments[0].Styles {
		for _, p := range origin.Properties {
			if p.Pos.File() == "a.html" {
				found = append(found, fmt.Sprint(origin.Name, " ", p.Name, " ", p.Pos, " ", p.IsOverridden, p.IsRefused))
			}
		}
	}
	assert.Equal(t, []string{
		".a color a.html:3:6 false false", ".a odd a.html:3:20 false true",
		"p color a.html:1:12 true false", "p margin a.html:2:2 false false",
	}, found)
}
