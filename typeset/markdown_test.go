package typeset_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

const tidePicture = `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="40" viewBox="0 0 100 20">
<style>* > .red { fill: #c00 } *.none { fill: none }</style>

    <text class="red" x="5" y="15" font-size="10">*Tide*</text>
</svg>`

// setMarkdown sets a file that has tide.svg beside it.
func setMarkdown(t *testing.T, text string) result {
	t.Helper()
	folder := folderOf(t, map[string]string{"a.md": text, "tide.svg": tidePicture})
	template, err := builtinStyles()
	require.NoError(t, err)
	pages, report, err := template.Pages(t.Context(), typeset.Job{Path: filepath.Join(folder, "a.md")})
	require.NoError(t, err)
	return result{pages, report.Warnings}
}

func TestSVGInMarkdownIsDrawnAsFromAFile(t *testing.T) {
	fromFile := setMarkdown(t, "![Tide](tide.svg)").run(t, "*Tide*")
	inline := setMarkdown(t, tidePicture).run(t, "*Tide*")
	assert.Equal(t, fromFile.Color, inline.Color)
	assert.InDelta(t, float64(fromFile.Size), float64(inline.Size), 0.01)
	assert.NotEqual(t, setMarkdown(t, "Black").run(t, "Black").Color, inline.Color)
}

func TestTheHeadOfAReadme(t *testing.T) {
	r := setMarkdown(t, `<a id="start"></a>

First.

![](https://example.org/tests%20pass?flat) ![Cover](https://example.org/c.svg)

<div align="center">

### Middle

</div>

[Up](#start) and [to the top](#).`)
	require.Len(t, r.warnings, 1)
	assert.Contains(t, r.warnings[0].Message, "never fetched")
	margin := r.find(t, "First.").left
	assert.InDelta(t, margin, r.find(t, "tests pass").left, 5, "a row of badges is not indented")
	assert.Greater(t, r.find(t, "Middle").left, margin+100)
}

func TestQuotesAreThoseOfTheLanguage(t *testing.T) {
	for language, want := range map[string]string{"en": "“Ebb”", "de": "„Ebb“", "ru": "«Ebb»"} {
		r := setMarkdown(t, "---\nlang: "+language+"\n---\n\"Ebb\"")
		assert.Empty(t, r.warnings)
		r.run(t, want)
	}
	setMarkdown(t, `["Ebb"]{lang=de}`).run(t, "„Ebb“")
}

func TestPandocsBlocksAreInTheVocabulary(t *testing.T) {
	r := setMarkdown(t, "::: {.lemma #lem:a}\nTides turn.\n:::\n\n::: proof\nSee @lem:a.\n:::\n\n"+
		"!!! tip\n    Wait.\n\n```{.go caption=Loop startFrom=3 hl_lines=1}\nfor {}\n```\n\n> ## Aside {-}")
	assert.Empty(t, r.warnings)
	r.run(t, "Tip")
}

func TestTheStyleInFrontMatter(t *testing.T) {
	const body = "\ntitle: Tides\n---\n# One\nText\n\n# Two\nText\n"
	assert.Contains(t, setMarkdown(t, "---\nstyle: Thesis"+body).allText(), "Chapter 2")
	assert.NotContains(t, setMarkdown(t, "---\nstyle: thesis\nnumbered: no"+body).allText(), "Chapter 2")

	template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true})
	require.NoError(t, err)
	_, _, err = template.Pages(t.Context(), typeset.Job{Path: "a.md", XML: []byte("---\nstyle: reprot" + body), Strict: true})
	assert.ErrorContains(t, err, `did you mean "report"`)
}
