package typeset_test

import (
	"bytes"
	"fmt"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

const (
	hebrewSentence  = "הרכבת מאחרת היום בשעה."
	englishSentence = "The train is late, and that is all there is to say of it."
)

func TestADocumentWithoutALanguageTakesThatOfItsText(t *testing.T) {
	const german = "Der Zug ist nicht pünktlich, und wir warten auf dem Bahnsteig."
	for xml, want := range map[string]string{
		"<document><p>" + hebrewSentence + "</p></document>":                                   "he",
		"<document><p>電車が遅れています。</p><pre>" + englishSentence + "</pre></document>":             "ja",
		"<document><p>" + german + "</p></document>":                                           "de",
		`<document lang="en"><p>` + german + "</p></document>":                                 "en",
		`<document><p lang="he">` + hebrewSentence + "</p></document>":                         "en",
		`<html xmlns="http://www.w3.org/1999/xhtml"><body><p>` + german + "</p></body></html>": "de",
	} {
		r := set(t, xml)
		assert.Equal(t, want, r.Metadata.Language, xml)
		assert.Equal(t, want == "he", r.RightToLeft, xml)
	}
	r := set(t, "<document><toc/><section><title>Zug</title><p>"+german+"</p></section></document>")
	assert.Contains(t, r.page(0), "Inhalt")
}

func TestAParagraphStartsOnTheSideOfItsScript(t *testing.T) {
	const middle = 300
	for _, c := range []struct {
		attributes, body, find string
		isOnRight              bool
	}{
		{"", "<p>%[1]s</p><p>%[1]s</p><p>%[2]s</p>", "תבכרה", true},
		{`lang="en"`, "<p>%[1]s</p><p>%[1]s</p><p>%[2]s</p>", "תבכרה", false},
		{`dir="ltr"`, "<p>%.0[1]s%[2]s</p>", "תבכרה", false},
		{"", "<p>%[2]s %[2]s %[2]s</p><p>%[1]s</p>", "The train", false},
		{"", "<p>%.0[1]s%[2]s</p><p>Widget</p>", "Widget", true},
		{"", "<p>%[1]s</p><ul><li>%[1]s</li><li>%[2]s</li></ul>", "תבכרה", false},
	} {
		xml := "<document " + c.attributes + ">" + fmt.Sprintf(c.body, englishSentence, hebrewSentence) + "</document>"
		assert.Equal(t, c.isOnRight, set(t, xml).find(t, c.find).left > middle, xml)
	}
}

func TestACellKeepsItsPlaceAndStillReadsRightward(t *testing.T) {
	r := set(t, "<document><p>"+englishSentence+"</p><table><tr><td>שלום!</td><td>Hello!</td></tr></table></document>")
	assert.Contains(t, r.page(0), "!םולש Hello!")
}

func TestAGuessedDirectionLeavesNumbersAsTheyAre(t *testing.T) {
	for _, number := range []string{"-1,250.00", "03 555 0100"} {
		r := set(t, "<document><p>"+hebrewSentence+"</p><table><tr><td>"+number+"</td></tr></table></document>")
		assert.Contains(t, r.page(0), number)
	}
}

func TestChineseInEnglishTextAsksForAChineseFont(t *testing.T) {
	// The built-in font is Japanese, and lacks the last of these.
	const xml = "<document><p>" + englishSentence + "</p><table><tr><td>火车</td></tr></table></document>"
	r, err := trySetting(t, "", xml, typeset.Job{Draft: true})
	require.NoError(t, err)
	assert.Contains(t, r.warnings.Error(), "no simplified Chinese font was found")
}

func TestPageNumbersOfVerticalContentsHaveOneStance(t *testing.T) {
	r := set(t, `<document lang="ja" writing="vertical"><toc/>
		<pagebreak restart="99"/><section><title>海</title><p>あ</p></section>
		<pagebreak/><section><title>Sea</title><p>い</p></section></document>`)
	assert.True(t, r.run(t, "99").Upright)
	assert.True(t, r.run(t, "100").Upright)
}

// redPixels counts those of a one-page document.
func redPixels(t *testing.T, xml string) (count int) {
	template, err := builtinStyles()
	require.NoError(t, err)
	job := typeset.Job{Path: "doc.xml", XML: []byte(xml), Strict: true}
	_, err = template.RenderPNG(t.Context(), job, 72, func(_ int, file []byte) error {
		picture, err := png.Decode(bytes.NewReader(file))
		require.NoError(t, err)
		for y := range picture.Bounds().Dy() {
			for x := range picture.Bounds().Dx() {
				if r, g, _, _ := picture.At(x, y).RGBA(); r > 0xc000 && g < 0x4000 {
					count++
				}
			}
		}
		return nil
	})
	require.NoError(t, err)
	return count
}

func TestEmojiArePrintedInColourWhereverTextIs(t *testing.T) {
	const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="99" height="60">
		<linearGradient id="g"><stop stop-color="blue"/></linearGradient><text y="45" font-size="40" fill="%s">a🟥</text></svg>`
	for _, body := range []string{
		`<p size="30pt">🟥</p>`,
		`<p size="30pt" writing="vertical" height="50pt">🟥</p>`,
		`<table size="30pt"><tr><td>🟥</td></tr></table>`,
		fmt.Sprintf(drawing, "black"),
		fmt.Sprintf(drawing, "url(#g)"),
	} {
		assert.InDelta(t, 30*30, redPixels(t, `<document paper="A7">`+body+`</document>`), 100, body)
	}
}

func TestEmojiAreTextAndNoDecoration(t *testing.T) {
	const text = "Go 🇯🇵 👍🏽"
	r := set(t, "<document><p>"+text+"</p></document>")
	assert.Equal(t, "document(p("+text+"))", r.reading())

	list := r.list(0)
	require.NotEmpty(t, list.Shapes)
	paragraph := list.Ops[0].Tag
	for _, op := range list.Ops[:len(list.Ops)-1] { // The last is the page's number.
		assert.Equal(t, paragraph, op.Tag)
	}
}
