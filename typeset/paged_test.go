package typeset_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

// pagedDocument has pages of 300pt by 240pt with margins of 30pt, on which each section starts a page.
func pagedDocument(sheet, body string) string {
	const base = `@page { size: 300pt 240pt; margin: 30pt } body, p, h2 { margin: 0 } section { break-before: page }`
	return `<html xmlns="http://www.w3.org/1999/xhtml" lang="en"><head><style>` + base + sheet +
		`</style></head><body>` + body + `</body></html>`
}

func sections(texts ...string) string {
	return "<section>" + strings.Join(texts, "</section><section>") + "</section>"
}

// inHead returns a rule that prints some content in the top margin of the pages of a selector.
func inHead(selector, content string) string {
	return "@page " + selector + " { @top-left { content: " + content + " } }"
}

func TestPagedMediaPrintTheRightTexts(t *testing.T) {
	words := sections("<b>a</b> <b>b</b>", "none", "<p>x</p><b>c</b>", "<b>d</b>")
	const setsWord = `b { string-set: word content() }`
	for name, c := range map[string]struct {
		sheet, body string
		want        []string
	}{
		"page counters": {
			inHead("", `counter(page, lower-roman) "/" counter(pages)`), sections("a", "b"),
			[]string{"a | i/2", "b | ii/2"},
		},
		"selectors by their specificity": {
			inHead(":first", `"F"`) + inHead(":blank", `"B"`) + inHead(":left", `"L"`) + inHead("", `"any"`) +
				inHead(":nth(5)", `"five"`) + `.r { break-before: right }`,
			sections("a") + `<p class="r">b</p>` + sections("c", "d"),
			[]string{"a | F", "B", "b | any", "c | L", "d | five"},
		},
		"a page ends where the name changes": {
			inHead("x", `"X"`) + `.x { page: x }`,
			`<p>a</p><p class="x">b</p><div> <p class="x">c</p>d</div>`,
			[]string{"a", "b | c | X", "d"},
		},
		"the first page of each series": {
			inHead("x:first", `"F"`) + inHead(":nth(2 of x)", `"second"`) +
				`section { page: x } p { break-before: page }`,
			sections("a<p>b</p>", "c"),
			[]string{"a | F", "b | second", "c | F"},
		},
		"a heading names only its own page": {
			inHead("", `"head"`) + inHead("clean", "none") + `h2 { page: clean }`,
			`a<h2>b</h2><p>c</p>` + sections("d"),
			[]string{"a | head", "b | c", "d | head"},
		},
		"no page follows the last break": {`p { break-after: right }`, `<p>a</p>`, []string{"a"}},
		"right-to-left pages start on the left": {
			`html { direction: rtl } .l { break-before: left }` + inHead(":left", `"L"`), `a<p class="l">b</p>`,
			[]string{"a | L", "", "b | L"},
		},
		"an element restarts the numbering": {
			inHead("", "counter(page)") + `i { counter-reset: page 7 }`, sections("a", "b <i>c</i>", "d"),
			[]string{"a | 1", "b c | 7", "d | 8"},
		},
		"a cover is not counted": {
			inHead("", "counter(page)") + `@page :first { counter-increment: page 0 }`, sections("a", "b"),
			[]string{"a | 0", "b | 1"},
		},
		"a page that counts its own sheets": {
			`body { counter-reset: page } p::after { counter-increment: page; content: counter(page) }`,
			`<p>a</p><p>b</p>`, []string{"a1 | b2"},
		},
		"the first string": {
			setsWord + inHead("", "string(word)"), words, []string{"a b | a", "none | b", "x | c | c", "d | d"},
		},
		"the last string": {
			setsWord + inHead("", "string(word, last)"), words, []string{"a b | b", "none | b", "x | c | c", "d | d"},
		},
		"the string at the start": {
			setsWord + inHead("", "string(word, start)"), words, []string{"a b | a", "none | b", "x | c | b", "d | d"},
		},
		"a string except where it is set": {
			setsWord + inHead("", "string(word, first-except)"), words, []string{"a b", "none | b", "x | c", "d"},
		},
		"a string of several pieces": {
			`h2 { string-set: s content(before) content() attr(title) } h2::before { content: "1. " }` +
				`i { display: none }` + inHead("", "string(s)"),
			`<h2 title="!">a<i>hidden</i></h2>`, []string{"1. a | 1. a!"},
		},
		"a counter of the text in the margin": {
			`body { counter-reset: n } b { counter-increment: n }` + inHead("", "counter(n)"),
			sections("a", "<b>b</b>", "c"), []string{"a | 0", "b | 1", "c | 1"},
		},
		"a running element": {
			`p { position: running(top) } p::after { content: counter(page) }` + inHead("", "element(top)"),
			sections("<p>one</p>a", "b", "<p>two</p>c"), []string{"a | one1", "b | one2", "c | two3"},
		},
		"an absolute box in a running element": {
			`p { position: running(top) } i { position: absolute; right: 0 }` + inHead("", "element(top)"),
			"<p>one<i>two</i></p>a", []string{"a | one two"},
		},
		"a fixed box on pages of any name": {
			`p { position: fixed; bottom: 0 } p::after { content: counter(page) "/" counter(pages) }` +
				`.x { page: x }`,
			`a<div class="x">b</div>c<p/>`, []string{"a | 1/3", "b | 2/3", "c | 3/3"},
		},
		"references ahead": {
			`body { counter-reset: n } h2 { counter-increment: n }` +
				`a::after { content: target-counter(attr(href), n) " "` +
				` target-text(attr(href)) " " target-counter(attr(href), page, upper-roman) }`,
			`<a href="#%C3%A9"/> <a href="https://example.org">out</a>` +
				sections(`<h2>a</h2><h2 id="é">b <i>c</i></h2>`),
			[]string{"2 b c II out", "a | b c"},
		},
		"footnotes": {
			`i { float: footnote }`, sections("a<i>one</i>", "<table><tr><td>b<i>two</i></td></tr></table>"),
			[]string{"a1 | 1. one", "b2 | 2. two"},
		},
		"a footnote of several paragraphs": {
			`div { float: footnote }`, "a<div> <p>one</p><p>two</p></div>", []string{"a1 | 1. one | two"},
		},
		"footnotes numbered by the page": {
			`@page { counter-reset: footnote } i { float: footnote }` +
				`::footnote-marker { content: counter(footnote) ") " }` +
				`::footnote-call { content: "[" counter(footnote, lower-alpha) "]" }`,
			sections("a<i>one</i> b<i>two</i>", "c<i>three</i>"),
			[]string{"a[a] b[b] | 1) one | 2) two", "c[a] | 1) three"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want, set(t, pagedDocument(c.sheet, c.body)).texts())
		})
	}
}

func TestPagesHaveTheirOwnSizesAndMargins(t *testing.T) {
	r := set(t, pagedDocument(`:root { --inner: 60pt } @page :left { margin-right: var(--inner) }
		@page :right { margin-left: var(--inner) } @page :first { margin-left: 90pt } .r { break-before: right }
		@page wide { size: A5 landscape; padding: 6pt; border: 3pt solid; bleed: 9pt }
		table { page: wide; border-spacing: 0 } td { padding: 0 }`,
		sections("first", "left")+`<p class="r">right</p><table><tr><td>wide</td></tr></table>`))
	require.Len(t, r.Pages, 4)
	for text, left := range map[string]float64{"first": 90, "left": 30, "right": 60, "wide": 39} {
		assert.InDelta(t, left, r.find(t, text).left, 0.01, text)
	}
	assert.InDelta(t, 595.3, float64(r.Pages[3].Width), 0.1)
	assert.InDelta(t, 9, float64(r.Pages[3].Bleed), 0.01)
	assert.True(t, r.IsTwoSided)
}

func TestMarginBoxesShareTheirSide(t *testing.T) {
	r := set(t, pagedDocument(`@page { font-size: 8pt;
		@top-left { content: "start" } @top-center { content: "middle" } @top-right { content: "end" }
		@bottom-left { content: "fixed"; width: 60pt; text-align: right }
		@bottom-right { content: "rest"; text-align: left }
		@bottom-right-corner { content: "corner" } @left-bottom { content: "side" } }`, "x"))
	assert.InDelta(t, 30, r.find(t, "start").left, 0.01)
	assert.InDelta(t, 270, r.find(t, "end").right, 0.01)
	assert.InDelta(t, 140, float64(r.run(t, "middle").Origin.X), 2)
	assert.InDelta(t, 90, float64(r.run(t, "rest").Origin.X), 0.01)
	assert.InDelta(t, 270, float64(r.run(t, "corner").Origin.X), 0.01)
	side := r.find(t, "side")
	assert.InDelta(t, 15, (side.left+side.right)/2, 0.01)
	assert.InDelta(t, 208, side.base, 1)
}

func TestPagesDesignedForPaperMayFillTheirMargins(t *testing.T) {
	r := set(t, pagedDocument(inHead("", `"head"`)+`p { position: absolute; top: 0; right: -21pt }`,
		sections("a", "b<p>aside</p>")))
	assert.NotContains(t, r.page(0), "aside")
	assert.InDelta(t, 291, r.find(t, "aside").right, 0.5)
}

func TestACoveringPictureLeavesNoSliverOfItsNextCopy(t *testing.T) {
	sheet := `html { height: 178pt; background: url(sea.svg) 0 0 / cover }`
	picture := `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="178"><text y="20">sea</text></svg>`
	r := setSheets(t, "page.xhtml", pagedDocument(sheet, "a"), "sea.svg", picture)
	assert.Equal(t, 1, strings.Count(r.page(0), "sea"))
}

func TestLeadersAndPageFloats(t *testing.T) {
	r := set(t, pagedDocument(`p::after { content: leader(dotted) "9" } .top { float: top } .foot { float: bottom }`,
		`<p>entry</p><div class="top">top</div><div class="foot">foot</div>`))
	entry := r.find(t, "entry")
	assert.Contains(t, entry.text, "..........")
	assert.InDelta(t, 270, entry.right, 0.01)
	assert.Less(t, r.find(t, "top").base, entry.base)
	assert.Greater(t, r.find(t, "foot").base, 200.0)
}

func TestBookmarksAndLabelsOfStyledPages(t *testing.T) {
	r := set(t, pagedDocument(`h2 { bookmark-level: none } p { bookmark-level: 2; bookmark-label: "On " content() }`+
		inHead("", "counter(page, lower-roman)"), `<h1>a</h1><h2>b</h2><p>c</p>`))
	assert.Equal(t, "a(On c)", bookmarkTree(r.Outline))
	assert.Equal(t, display.LowerRoman, r.Pages[0].Label.Numerals)
}

func TestVerticalPagesKeepTheSidesOfCSS(t *testing.T) {
	withMargins := func(declarations string) result {
		return set(t, pagedDocument(`html { writing-mode: vertical-rl } p { `+declarations+` }`, `<p>a</p>`))
	}
	physical := withMargins("margin-right: 60pt; margin-top: 15pt")
	assert.True(t, physical.RightToLeft, "the book is bound on the right")
	assert.Equal(t, withMargins("margin-block-start: 60pt; margin-inline-start: 15pt").lines(0), physical.lines(0))
	assert.NotEqual(t, withMargins("").lines(0), physical.lines(0))
}

func TestPagedMediaWarnOfWhatTheyCannotDo(t *testing.T) {
	for sheet, want := range map[string]string{
		`@page :middle { margin: 0 }`:                            "@page :middle is not applied",
		`@page { @top-middle { content: "a" } }`:                 "a page has no margin box @top-middle",
		`@page { size: huge }`:                                   `"size: huge" is not applied`,
		`@page :first { size: A3 }`:                              "only a page with a name can have a size of its own",
		`@page { counter-increment: sheet }`:                     "and not sheet",
		`@page { @top-left { content: "a"; font-size: 40pt } }`:  "its margin is only 30.0pt",
		`p::after { content: target-text("#nowhere") }`:          `nothing in the document has the id "nowhere"`,
		`p::after { content: target-counter("#nowhere", page) }`: `nothing in the document has the id "nowhere"`,
		`p { string-set: a string(a) string(a) }`:                "is not applied",
		`p::after { content: string() }`:                         "is not applied",
	} {
		r, err := trySetting(t, "", pagedDocument(sheet, "<p>x</p>"), typeset.Job{})
		require.NoError(t, err, sheet)
		require.NotEmpty(t, r.warnings, sheet)
		assert.Contains(t, r.warnings[0].Message, want, sheet)
	}
}

func TestScriptsHaveMarginBoxesAndNumbersByThePage(t *testing.T) {
	r := setWith(t, `page({ paper: "A6", marginBoxes: { topRight: &(p) => ["p", p.number], leftMiddle: "tab" } });
		rule("a") { => [apply(), pageBreak()] };
		rule("n") { &(n) => [label({ id: n.text, kind: "note" }), numberOnPage(n.text)] };`,
		`<r><a><n>x</n><n>y</n></a><a><n>z</n></a></r>`)
	assert.Equal(t, []string{"12 | p1 | tab", "1 | p2 | tab"}, r.texts())

	_, err := trySetting(t, `page({ marginBoxes: { topRihgt: "x" } });`, `<r/>`, typeset.Job{})
	require.ErrorContains(t, err, "topRihgt")
}
