package typeset_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

// These tests are of what a proofreader would mark on a page.

// numberedLines returns a format once for each number from 1 on.
func numberedLines(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

// setSaved sets a file with the built-in styles. Its name says what format it has.
func setSaved(t *testing.T, name, text string, params map[string]string) result {
	t.Helper()
	template, err := builtinStyles()
	require.NoError(t, err)
	job := typeset.Job{Path: folderOf(t, map[string]string{name: text}) + "/" + name, Params: params, Strict: true}
	pages, _, err := template.Pages(t.Context(), job)
	require.NoError(t, err)
	return result{Document: pages}
}

// blankPicture is an SVG with a size in points.
func blankPicture(width, height int) string {
	return fmt.Sprintf(`<svg width="%dpt" height="%dpt" viewBox="0 0 1 1"><rect width="1" height="1"/></svg>`,
		width, height)
}

func TestAFlushPageOpensNoGulfRoundAHeading(t *testing.T) {
	const leading = 13.3
	for lines := 1; lines <= 4; lines++ {
		// What is kept together does not fit, and leaves the page more or less short.
		r := set(t, `<document style="book"><section><title>One</title><pagebreak/>`+
			numberedLines("<p>before%d.</p>", 10)+"<section><title>Heading</title>"+
			numberedLines("<p>after%d.</p>", 22-lines)+
			`<div keep-together="yes">`+numberedLines("<p>kept%d.</p>", 8)+"</div></section></section></document>")
		above, below := r.find(t, "before10.").base, r.find(t, "after1.").base
		assert.Less(t, below-above, 5*leading, "the heading takes three lines, and may gain less than one")
	}
}

func TestTextFillsTheHoleAboveAFigure(t *testing.T) {
	document := func(lead, attributes string) string {
		return "<document>" + numberedLines("<p>before%d.</p>", 25) + "<p>" + lead + "</p>" +
			"<figure " + attributes + ">" + blankPicture(100, 350) + "<caption>Tall</caption></figure>" +
			numberedLines("<p>after%d.</p>", 30) + "</document>"
	}
	r := set(t, document("Lead.", ""))
	assert.Equal(t, 0, r.pageWith(t, "after10."))
	assert.Equal(t, 1, r.pageWith(t, "Tall"))

	r = set(t, document("Lead.", `float="none"`))
	assert.Equal(t, 1, r.pageWith(t, "after1."))

	r = set(t, document("Lead:", ""))
	assert.Equal(t, r.pageWith(t, "Tall"), r.pageWith(t, "Lead:"))
}

func TestAFigureKeepsThePlaceThatItsPropertiesGiveIt(t *testing.T) {
	document := func(attributes string) string {
		return "<document><p>Before.</p><figure " + attributes + ">" + blankPicture(100, 100) +
			"<caption>Small</caption></figure><p>After.</p></document>"
	}
	r := set(t, document(`float-to="right"`))
	assert.Less(t, r.find(t, "After.").base, r.find(t, "Small").base)

	r = set(t, document(`break-before="page"`))
	assert.Equal(t, 1, r.pageWith(t, "Small"))
}

func TestAFigureOfXHTMLLetsTextFillItsHole(t *testing.T) {
	r := setFile(t, "page.xhtml", map[string]string{
		"tall.svg": blankPicture(100, 350),
		"page.xhtml": `<html xmlns="http://www.w3.org/1999/xhtml"><body>` + numberedLines("<p>before%d.</p>", 25) +
			`<figure><img src="tall.svg" alt="a"/><figcaption>Tall</figcaption></figure>` +
			numberedLines("<p>after%d.</p>", 30) + "</body></html>",
	})
	assert.Equal(t, 0, r.pageWith(t, "after10."))
	assert.Equal(t, 1, r.pageWith(t, "Tall"))
}

func TestAPictureShrinksToStayWithItsCaption(t *testing.T) {
	for _, attributes := range []string{"", `float="top"`} {
		r := set(t, "<document><p>Text.</p><figure "+attributes+">"+blankPicture(300, 900)+
			"<caption>"+strings.Repeat(sentence, 15)+"End.</caption></figure></document>")
		assert.Equal(t, r.pageWith(t, "Figure"), r.pageWith(t, "End."), attributes)
		assert.Len(t, r.Pages, 2, attributes)
	}
}

func TestACaptionIsNearerItsOwnPictureThanTheNext(t *testing.T) {
	for _, attributes := range []string{"", `float="top"`} {
		figure := "<figure " + attributes + "><div>picture%[1]d</div><caption>caption%[1]d</caption></figure>"
		r := set(t, "<document><p>Text.</p>"+numberedLines(figure, 2)+"</document>")
		const leading = 14.3
		caption := r.find(t, "caption1").base
		own := caption - r.find(t, "picture1").base - leading
		next := r.find(t, "picture2").base - caption - leading
		assert.Greater(t, next, 2.5*own, attributes)
	}
}

func TestASimpleFigureOfAJournalStaysInItsColumn(t *testing.T) {
	captionWidth := func(pictureWidth int) float64 {
		folder := folderOf(t, map[string]string{
			"plot.svg": blankPicture(pictureWidth, 100),
			"paper.xml": `<article xmlns:xlink="http://www.w3.org/1999/xlink"><front/><body><p>Text.</p>` +
				`<fig><label>Fig 1</label><caption><p>` + strings.Repeat(sentence, 3) + `</p></caption>` +
				`<graphic xlink:href="plot.svg"/></fig></body></article>`,
		})
		template, err := builtinStyles()
		require.NoError(t, err)
		job := typeset.Job{Path: folder + "/paper.xml", Params: map[string]string{"columns": "2"}}
		pages, _, err := template.Pages(t.Context(), job)
		require.NoError(t, err)
		caption := result{Document: pages}.find(t, "It is a way")
		return caption.right - caption.left
	}
	assert.Less(t, captionWidth(260), 250.0)
	assert.Greater(t, captionWidth(480), 400.0)
}

// A hyphen stays only if its paragraph can be set no other way in as many lines.
func TestAWordIsHardlyEverDividedOverAPageTurn(t *testing.T) {
	words := strings.Fields("the harbour master had a list of all ships and of their cargoes which was to be " +
		"compared in the morning with another that an inspector of customs kept at his lodging near the waterfront")
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for range 3000 {
		text.WriteString(words[random.IntN(len(words))] + " ")
	}
	body := text.String()
	pages, divided := 0, 0
	for width := 128; width < 144; width++ {
		r := set(t, fmt.Sprintf(`<document lang="en" paper="%dmm 90mm" margin="10mm" flush-bottom="yes">`, width)+
			"<footer/><p>"+body+"</p></document>")
		for _, page := range r.texts() {
			pages++
			if strings.HasSuffix(page, "-") {
				divided++
			}
		}
		printed := strings.ReplaceAll(strings.Join(r.texts(), " | "), "- | ", "")
		assert.Equal(t, strings.Fields(body), strings.Fields(strings.ReplaceAll(printed, "|", "")))
	}
	assert.Less(t, divided*200, pages)
}

func TestAListingLeavesFourLinesOnEachSideOfABreak(t *testing.T) {
	splits := 0
	for before := 30; before < 46; before++ {
		r := set(t, "<document>"+numberedLines("<p>text%d</p>", before)+
			"<pre>"+numberedLines("code%d\n", 10)+"</pre></document>")
		for _, page := range r.texts() {
			lines := strings.Count(page, "code")
			assert.True(t, lines == 0 || lines >= 4, page)
			if lines > 0 && lines < 10 {
				splits++
			}
		}
	}
	assert.Positive(t, splits)
}

func TestARunningHeadIsOnePlainLine(t *testing.T) {
	for title, want := range map[string]string{
		"The <ruby>Whale<rp>(</rp><rt>kujira</rt><rp>)</rp></ruby>": "The Whale",
		`The <span display="block">Whale</span>`:                    "The Whale",
		`The<div>White <em>Whale</em></div>`:                        "The White Whale",
	} {
		r := set(t, `<document style="book"><section><title>`+title+"</title><p>a</p><pagebreak/><p>b</p>"+
			"<pagebreak/><p>c</p></section></document>")
		assert.Contains(t, r.page(2), want+" 3", title)
		assert.NotContains(t, r.page(2), "kujira")
	}
}

func TestAnEntryOfBlocksHasItsPageBesideTheFirst(t *testing.T) {
	r := setFile(t, "book.xhtml", map[string]string{"book.xhtml": `<html xmlns="http://www.w3.org/1999/xhtml"><body>
		<nav role="doc-toc"><ol><li><a href="#a"><div>Label</div><div>About it</div></a></li></ol></nav>
		<h2 id="a">Chapter</h2><p>Text.</p></body></html>`})
	list := r.lines(0)
	label := r.find(t, "Label")
	for _, l := range list {
		if l.text == "1" && l.right > label.right+300 {
			assert.InDelta(t, label.base, l.base, 0.01)
			return
		}
	}
	assert.Fail(t, "the entry has no page number", r.page(0))
}

func TestEachKindOfAsideHasItsOwnWordAndColour(t *testing.T) {
	for _, style := range []string{"article", "report"} {
		xml := `<document lang="en" style="` + style + `">`
		words := []string{"Note", "Tip", "Important", "Caution", "Warning"}
		for _, word := range words {
			xml += `<aside kind="` + strings.ToLower(word) + `"><p>Text.</p></aside>`
		}
		r := set(t, xml+"</document>")
		colours := map[string]bool{}
		for _, word := range words {
			colours[fmt.Sprint(r.run(t, word).Color)] = true
		}
		assert.Len(t, colours, len(words))
	}
	r := set(t, `<document lang="de"><aside kind="warning">a</aside><aside kind="tip"><title>Mine</title>b</aside>`+
		`<aside kind="note"><title/>c</aside></document>`)
	assert.Equal(t, "Warnung | a | Mine | b | c | 1", r.page(0))
}

func TestTechnicalMarkdownIsAReport(t *testing.T) {
	const prose = "First.\n\nSecond.\n\n"
	const listings = "```\na\n```\n\n```\nb\n```\n"
	for _, c := range []struct {
		name, text, style string
		isReport          bool
	}{
		{"README.md", prose, "", true},
		{"readme.de.md", prose, "", true},
		{"README.md", prose, "article", false},
		{"essay.md", prose, "", false},
		{"essay.md", prose, "report", true},
		{"essay.md", "---\nstyle: report\n---\n" + prose, "", true},
		{"essay.md", prose, "book", false},
		{"guide.md", prose + listings, "", true},
		{"guide.md", prose + listings, "book", true},
		{"guide.md", prose + strings.Repeat("`code` ", 10), "", true},
		{"paper.md", "---\nabstract: Short.\n---\n" + prose + listings, "", false},
		{"README.md", "% In KiTTy's dialect\n\n" + prose + listings, "", false},
	} {
		params := map[string]string{}
		if c.style != "" {
			params["style"] = c.style
		}
		r := setSaved(t, c.name, c.text, params)
		isIndented := r.find(t, "Second.").left > r.find(t, "First.").left+5
		assert.Equal(t, c.isReport, !isIndented, "%+v", c)
	}
}

func TestAReportHoldsEightyColumnsOfCode(t *testing.T) {
	code := strings.Repeat("abcdefghi ", 7) + "abcdefghij"
	r := set(t, `<document style="report"><pre>`+code+"</pre></document>")
	assert.Equal(t, code+" | 1", r.page(0))
}

func TestTheBoxesOfAReportLeaveInlineElementsInTheirLine(t *testing.T) {
	r := set(t, `<document style="report"><abstract>a <em>b</em> c</abstract><aside>d <em>e</em> f</aside></document>`)
	assert.Equal(t, "Abstract | a b c | d e f | 1", r.page(0))
}

func TestAReportWithChaptersHasACover(t *testing.T) {
	r := set(t, `<document style="report" chapters="yes"><title>Gauges</title><author>Ann</author>`+
		`<section><title>One</title><p>a</p></section><section><title>Two</title><p>b</p></section></document>`)
	assert.Equal(t, []string{"Gauges | Ann", "Chapter 1 | One | a | 2", "Chapter 2 | Two | b | 3"}, r.texts())
}
