package typeset_test

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

// plainPage has no margins, so that a position is a number of pixels times 0.75.
const plainPage = `<!DOCTYPE html><style>@page { size: 400px 400px; margin: 0 } body, p { margin: 0 }</style>`

// setPage sets HTML that has no name, with the built-in layouts.
func setPage(t *testing.T, page string) (result, typeset.Diagnostics) {
	t.Helper()
	template, err := builtinStyles()
	require.NoError(t, err)
	pages, report, err := template.Pages(t.Context(), typeset.Job{XML: []byte(page)})
	require.NoError(t, err)
	return result{pages, report.Warnings}, report.Warnings
}

func packedFontURL(t *testing.T) string {
	t.Helper()
	data, err := os.ReadFile("../fonts/testdata/packed.woff2")
	require.NoError(t, err)
	return "data:font/woff2;base64," + base64.StdEncoding.EncodeToString(data)
}

func TestHTMLWithoutCSSHasKittysDesign(t *testing.T) {
	r, _ := setPage(t, "<!doctype html><meta charset=utf-8><p>One<p>Two &amp three")
	assert.Equal(t, "One | Two & three | 1", r.page(0))
	assert.Equal(t, "STIXTwoText-Regular", r.run(t, "One").Face.Name)
}

func TestJoinedHTML(t *testing.T) {
	folder := folderOf(t, map[string]string{
		"a.html": "<title>A</title><h1>First</h1><p>See <a href=b.htm#x>this</a><o:p></o:p>",
		"b.htm":  "<h1 id=x>Second</h1><p>End",
	})
	template, err := builtinStyles()
	require.NoError(t, err)
	job := typeset.Job{Path: filepath.Join(folder, "a.html"), Join: []string{filepath.Join(folder, "b.htm")}}
	pages, _, err := template.Pages(t.Context(), job)
	require.NoError(t, err)
	r := result{Document: pages}
	r.find(t, "See this")
	r.find(t, "End")
}

func TestWhatAStyledPageSaysOfItself(t *testing.T) {
	r, warnings := setPage(t, plainPage+`<html lang=de><title> Die  Flut </title><meta name=Author content=Ahab>
		<base href="https://example.org/a/b"><h1>One</h1><h2><a name=two>Two</a></h2>
		<p><a href=c>c</a> <a href=/d>d</a> <a href=#two>e</a> <a href=#>f</a> <a href="javascript:go()">g</a>`)
	assert.Empty(t, warnings)
	assert.Equal(t, "Die Flut", r.Metadata.Title)
	assert.Equal(t, []string{"Ahab"}, r.Metadata.Authors)
	assert.Equal(t, "de", r.Metadata.Language)
	assert.Equal(t, "One(Two)", bookmarkTree(r.Outline))
	var targets []string
	for _, link := range r.list(0).Links {
		targets = append(targets, link.URL+link.Destination)
	}
	assert.Equal(t, []string{"https://example.org/a/c", "https://example.org/d", "two"}, targets)
}

func TestAStyledPagesControls(t *testing.T) {
	r, _ := setPage(t, plainPage+`<p><input value=a><p><input type=password value=secret><p><input type=hidden value=b>
		<p><select><option>c<option selected>d</select></p><details><summary style="display: block">e</summary>f</details>`)
	assert.Equal(t, "a | •••••••• | d | e", r.page(0))
}

func TestPresentationalAttributes(t *testing.T) {
	r, _ := setPage(t, plainPage+`<table width=200 align=center cellpadding=10 cellspacing=0><tr><td>
		<font face="Nothing, Courier" size=5 color=ff0000>red</font></table>
		<div style="float: left; width: 20px; height: 100px"></div>beside<br clear=all>below`)
	assert.InDelta(t, 110*0.75, r.find(t, "red").left, 0.1)
	red := r.run(t, "red")
	assert.Equal(t, "LiberationMono", red.Face.Name)
	assert.InDelta(t, 18, float64(red.Size), 0.01)
	assert.InDelta(t, 75, r.find(t, "below").base-r.find(t, "beside").base, 0.1)
}

func TestARemotePictureIsOnlyAWarning(t *testing.T) {
	r, warnings := setPage(t, plainPage+`<img src="https://example.org/a.png" alt=Logo><br>
		<img src="//example.org/b.png" alt=unseen width=100 height=10>after`)
	assert.Len(t, warnings, 2)
	assert.Equal(t, "Logo | after", r.page(0))
	assert.InDelta(t, 75, r.find(t, "after").left, 0.1)
}

func TestAPagesCSSReachesItsSVG(t *testing.T) {
	r, warnings := setPage(t, plainPage+`<style>p { --ink: #00f; fill: #f00 } .own { fill: var(--ink) }</style>
		<p><svg width=20 height=10><circle r=5 /><circle class=own cx=15 r=5 /></svg>`)
	assert.Empty(t, warnings)
	var colors []display.Color
	for _, shape := range r.list(0).Shapes {
		colors = append(colors, shape.Fill.Color)
	}
	assert.Equal(t, []display.Color{{R: 255}, {B: 255}}, colors)
}

func TestAWidePageIsScaledDown(t *testing.T) {
	r, warnings := setPage(t, plainPage+`<p style="width: 480px; padding: 10px; text-align: right"><a href=#end id=end>end</a>`)
	assert.Empty(t, warnings)
	assert.InDelta(t, 300, float64(r.Pages[0].Width), 0.01)
	link := r.list(0).Links[0].Rect
	assert.InDelta(t, 300*490.0/500, float64(link.X+link.Width), 0.1)
	assert.Less(t, float64(r.Destinations["end"].At.X), 300.0)
}

func TestADocumentsFacesAreItsOwn(t *testing.T) {
	const text = `<style>p { font-family: Brand, sans-serif }</style><p>sag`
	declaring := plainPage + `<style>@font-face { font-family: Brand; src: url(a.eot) format("eot"), url(` +
		packedFontURL(t) + `) }</style>` + text
	first, warnings := setPage(t, declaring)
	assert.Empty(t, warnings)
	assert.Equal(t, "Packed", first.run(t, "ag").Face.Name)

	other, _ := setPage(t, plainPage+text)
	assert.Equal(t, "LiberationSans", other.run(t, "sag").Face.Name)

	again, _ := setPage(t, declaring)
	assert.Same(t, first.run(t, "ag").Face, again.run(t, "ag").Face)
}

func TestARemoteFaceIsAWarningWhereItIsUsed(t *testing.T) {
	const sheet = plainPage + `<style>@font-face { font-family: Icons; src: url(https://example.org/a.woff2) }
		i { font-family: Icons } i::before { content: "\f101" }</style>`
	_, warnings := setPage(t, sheet+`<p>text`)
	assert.Empty(t, warnings)
	_, warnings = setPage(t, sheet+`<p>text <i></i>`)
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0].Message, `"Icons" cannot be used`)
}

func TestALayoutDeclaresAFace(t *testing.T) {
	r := setWith(t, `fontFace("Brand", { src: "`+packedFontURL(t)+`", weight: "600 900", range: "U+61-7A" });
		style("/", { font: "Brand, sans-serif", weight: "bold" });
		rule("a") { => paragraph(measure("go").width > 0 && "go", " S") };`, `<a/>`)
	assert.Equal(t, "Packed", r.run(t, "go").Face.Name)
	assert.Equal(t, "LiberationSans-Bold", r.run(t, "S").Face.Name)

	_, err := trySetting(t, `fontFace("Brand", { src: "data:,junk" });`, `<a/>`, typeset.Job{})
	require.ErrorContains(t, err, "cut short")
}

func TestALayoutOnXHTMLKeepsItsRuleOnAStyledPage(t *testing.T) {
	r := setWith(t, `using kitty.xhtml; rule("abbr") { &(n) => [apply(), " (", n.attr("title"), ")"] };`,
		`<html><body style="font-family: Arial"><p>At <abbr title="low water">LW</abbr></p></body></html>`)
	assert.Equal(t, "At LW (low water)", r.page(0))
	assert.Equal(t, "LiberationSans", r.run(t, "At").Face.Name)
}
