package typeset_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

func locate(t *testing.T, name, text string, how typeset.Locating) *typeset.Report {
	t.Helper()
	template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true})
	require.NoError(t, err)
	report, err := template.Render(t.Context(), io.Discard, typeset.Job{Path: name, XML: []byte(text), Locate: how})
	require.NoError(t, err)
	return report
}

// mapped returns the map of a text, and a way to find where a part of that begins.
func mapped(t *testing.T, name, text string) (*typeset.SourceMap, func(part string) diag.Pos) {
	t.Helper()
	sources := locate(t, name, text, typeset.LocateAll).SourceMap
	return sources, func(part string) diag.Pos {
		require.Contains(t, text, part)
		line, column := diag.NewSource(name, text).At(strings.Index(text, part)).LineColumn()
		pos, exists := sources.Pos(name, line, column)
		require.True(t, exists, part)
		return pos
	}
}

func TestEachWordLeadsToItsPlaceAndBack(t *testing.T) {
	const words = 9
	for name, text := range map[string]string{
		"a.xml": `<document><p>w1 don&#x2019;t &amp; "w2" <em case="upper">w3</em>` + "\r\n" + `w4<footnote>w5</footnote></p>
			<table><tr><td>w6</td><td>so w7</td></tr></table><pre>a` + "\n" + `  w8</pre>
			<pages orientation="landscape"><p>w9</p></pages></document>`,
		"a.md": "# w1\n\n> It's -- \"w2\" \\* and\n> *w3* [w4](http://a.example)\n\n| a | w5 |\n|---|---|\n| w6 | w7 |\n\n" +
			"- a\n\n  ```go\n  var w8 int\n  w9()\n  ```\n",
		"a.html": `<style>p { transform: rotate(90deg); width: 9em; margin: 9em }</style>
			<p>w1 &eacute;t&eacute; w2<br>w3 <span style="display: inline-block">w4 w5</span></p>
			<div style="position: relative; z-index: -1">w6 w7</div><ul><li>w8<li>w9</ul>`,
	} {
		sources, posOf := mapped(t, name, text)
		for n := 1; n <= words; n++ {
			pos := posOf(fmt.Sprint("w", n))
			spot, _ := sources.Find(pos)
			assert.Equal(t, pos.String(), spot.Source.String())
			middle := display.Point{X: spot.Bounds.X + spot.Bounds.Width/2, Y: spot.Bounds.Y + spot.Bounds.Height/2}
			back, _ := sources.At(spot.Page.Number, middle)
			assert.Equal(t, pos.String(), back.Source.String())
		}
	}
}

func TestALongParagraphIsFollowedOverItsPages(t *testing.T) {
	var text strings.Builder
	for n := range 900 {
		fmt.Fprintf(&text, "the incomprehensible n%dx\n", n)
	}
	sources, posOf := mapped(t, "a.xml", `<document paper="A6"><p>`+text.String()+"</p></document>")
	page := 1
	for n := range 900 {
		pos := posOf(fmt.Sprintf("n%dx", n))
		spot, _ := sources.Find(pos)
		require.Equal(t, pos.String(), spot.Source.String())
		require.Contains(t, []int{page, page + 1}, spot.Page.Number)
		page = spot.Page.Number
	}
	assert.Greater(t, page, 10)
}

func TestAHeadingLeadsToItselfAndAPictureToItsPage(t *testing.T) {
	sources, posOf := mapped(t, "a.xml", `<document style="book"><title>Tides</title><toc/>
		<section><title>Ebb</title>
		<p>Out</p><pagebreak/><p>Further</p><pagebreak/><p>Furthest</p></section>
		<section><title>Flood</title><p>In</p><pagebreak/>
		<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><rect width="90" height="90"/></svg>
		<pagebreak/><p>End</p></section></document>`)
	for part, want := range map[string]string{"<toc": "iii", "Ebb": "1", "Furthest": "3", "Flood": "5", "<svg": "6"} {
		spot, _ := sources.Find(posOf(part))
		assert.Equal(t, want, spot.Page.Label, part)
	}
}

func TestWarningsHaveTheirPagesAndRepeats(t *testing.T) {
	const text = `<document><p>a</p><pagebreak/>
		<p><whale>b</whale> <whale>c</whale></p><pagebreak/>
		<p width="4mm"><math>\frac{aaaaaaa}{b}</math></p><p><whale>d</whale></p></document>`
	pagesOf := func(how typeset.Locating) (pages [][]int) {
		report := locate(t, "a.xml", text, how)
		assert.Nil(t, report.SourceMap)
		require.Len(t, report.Warnings, 2)
		for _, warning := range report.Warnings {
			var ofOne []int
			for _, place := range warning.Places() {
				ofOne = append(ofOne, place.Page)
			}
			pages = append(pages, ofOne)
		}
		assert.Contains(t, report.Warnings[0].Render(), "repeated in 2 more places\n")
		assert.Equal(t, 2, report.Warnings[0].Record().Repeats)
		assert.Contains(t, report.Warnings[1].Render(), "\n  on page 3\n")
		return pages
	}
	assert.Equal(t, [][]int{{2, 2, 3}, {3}}, pagesOf(typeset.LocateFaults))
	assert.Equal(t, [][]int{{0, 0, 0}, {3}}, pagesOf(typeset.LocateNothing))
}

func TestAnEPUBsTitlePageIsNumberedWithItsFrontMatter(t *testing.T) {
	const section = `<section xmlns:epub="http://www.idpf.org/2007/ops" epub:type="%s"><h2>%[1]s</h2><p>a</p></section>`
	var bodies []string
	for _, kind := range []string{"titlepage", "bodymatter chapter", "chapter", "colophon"} {
		bodies = append(bodies, fmt.Sprintf(section, kind))
	}
	var labels []string
	for _, page := range setFile(t, "content.opf", epubOf("", "", "", bodies...)).Pages {
		labels = append(labels, page.Label.String())
	}
	assert.Equal(t, []string{"i", "ii", "iii", "iv", "v", "vi", "1", "2", "3"}, labels)
}

func TestMarkdownWithinHTMLIsFoundLikeTheRest(t *testing.T) {
	const text = "Ebb\n\n<details><summary>More</summary>\n\nSlack\n\n</details>\n\n" +
		"<div markdown=\"1\">\nNeap *tide*\n</div>\n\n!!! note\n    Spring\n\nFlood\n"
	sources, posOf := mapped(t, "a.md", text)
	template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true})
	require.NoError(t, err)
	for word, line := range map[string]int{"Ebb": 1, "Slack": 5, "Neap": 10, "Spring": 14, "Flood": 16} {
		want := fmt.Sprintf("a.md:%d:", line)
		spot, _ := sources.Find(posOf(word))
		assert.Contains(t, spot.Source.String(), want)

		edited, _ := mapped(t, "a.md", strings.Replace(text, word, word+"s", 1))
		spot, _ = edited.FirstChange(sources)
		assert.Contains(t, spot.Source.String(), want)

		job := typeset.Job{Path: "a.md", XML: []byte(text)}
		explanation, _, err := template.Explain(t.Context(), job, typeset.Place{File: "a.md", Line: line})
		require.NoError(t, err)
		assert.Equal(t, 1, explanation.Page, word)
	}
}
