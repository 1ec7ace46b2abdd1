package typeset_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

func xhtml(body string) string {
	return `<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"><head><style>p{}</style></head><body>` + body + `</body></html>`
}

// bookmarkTree writes an outline as "A(B C) D".
func bookmarkTree(bookmarks []display.Bookmark) (text string) {
	for i, b := range bookmarks {
		if i > 0 {
			text += " "
		}
		text += b.Title
		if len(b.Children) > 0 {
			text += "(" + bookmarkTree(b.Children) + ")"
		}
	}
	return text
}

func TestXHTMLElements(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"hidden":   {`<p>a<span hidden="">b</span><script>c</script></p><dialog>d</dialog><template>e</template>`, "a | 1"},
		"list":     {`<ol reversed="" type="I"><li>a</li><li value="10">b</li><li>c</li></ol>`, "III. a | X. b | IX. c | 1"},
		"form":     {`<p><input type="checkbox" checked=""/> <input value="Ahab"/> <select><option>x</option></select></p>`, "☑ Ahab ○ x | 1"},
		"fallback": {`<p><video src="a.mp4"/> <audio src="b.ogg">song</audio></p>`, "[a.mp4] song | 1"},
		"verse":    {`<blockquote epub:type="z3998:verse"><p><span>a</span><br/><span class="i1">b</span></p></blockquote>`, "a | b | 1"},
		"footnote": {
			`<p>a<a epub:type="noteref" href="#n">†</a></p><aside epub:type="footnote" id="n" hidden="">note</aside><p>b</p>`,
			"a† | b | † note | 1",
		},
		"footnote without a mark": {`<aside epub:type="footnote" id="n">note</aside><p>b</p>`, "note | b | 1"},
		"footnote that cites itself": {
			`<aside epub:type="footnote" id="n">note<a epub:type="noteref" href="#n">1</a></aside>`, "note1 | 1",
		},
		"own contents": {`<nav role="doc-toc"><ol><li><a href="#a">Sea</a></li></ol></nav><h2 id="a">A</h2>`, "Sea 1 | A | 1"},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, set(t, xhtml(c.body)).allText()) })
	}
}

func TestXHTMLOutline(t *testing.T) {
	flat := set(t, xhtml(`<h1>Title</h1><h2>A</h2><h4>B</h4><h3>C</h3><aside><h2>x</h2></aside><h2>D</h2><p>.</p>`))
	assert.Equal(t, "A(B C) D", bookmarkTree(flat.Outline))
	assert.Equal(t, "Title", flat.Metadata.Title)

	nested := set(t, xhtml(`<section><h1>A</h1><section><h1>B</h1></section><section><h1>C</h1></section></section><section><h1>D</h1><p>.</p></section>`))
	assert.Equal(t, "A(B C) D", bookmarkTree(nested.Outline))
}

func TestUnknownElementsOfXHTMLAndTEIWarnOnce(t *testing.T) {
	const text = `<p><blink>a</blink> <blink>b</blink></p>`
	for _, xml := range []string{xhtml(text), tei(text)} {
		r, err := trySetting(t, "", xml, typeset.Job{})
		require.NoError(t, err)
		require.Len(t, r.warnings, 1)
		assert.Contains(t, r.warnings[0].Message, "unknown element <blink>")
		assert.Equal(t, "a b | 1", r.allText())
	}
}

func setPackage(t *testing.T, language, direction string, files map[string]string) result {
	t.Helper()
	files["content.opf"] = `<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">
		<metadata><dc:title>Whales</dc:title><dc:creator>Ishmael</dc:creator><dc:language>` + language + `</dc:language></metadata>
		<manifest><item id="a" href="a.xhtml"/><item id="b" href="b.xhtml"/></manifest>
		<spine page-progression-direction="` + direction + `"><itemref idref="a"/><itemref idref="b"/></spine></package>`
	template, err := builtinStyles()
	require.NoError(t, err)
	pages, _, err := template.Pages(t.Context(), typeset.Job{Path: filepath.Join(folderOf(t, files), "content.opf"), Strict: true})
	require.NoError(t, err)
	return result{Document: pages}
}

func TestEPUBIsOneBook(t *testing.T) {
	r := setPackage(t, "en-GB", "ltr", map[string]string{
		"a.xhtml": xhtml(`<section epub:type="preface"><h2>Preface</h2><p>See <a href="b.xhtml">it</a>.</p></section>`),
		"b.xhtml": xhtml(`<section epub:type="chapter"><hgroup><h2 epub:type="z3998:ordinal">IV</h2><p epub:type="title">Calm</p></hgroup><p>No wind.</p></section>`),
	})
	assert.Equal(t, []string{
		"Whales | Ishmael", "", "Contents | Preface iv | IV Calm 1 | iii", "Preface | See it. | iv", "Chapter IV | Calm | No wind. | 1",
	}, r.texts())
	assert.Equal(t, "Contents Preface IV Calm", bookmarkTree(r.Outline))
	assert.Equal(t, 4, r.Destinations[r.list(3).Links[0].Destination].Page)
	assert.Equal(t, []string{"Ishmael"}, r.Metadata.Authors)
	assert.Equal(t, "en-GB", r.Metadata.Language)
}

func TestJapaneseEPUBThatTurnsRightIsVertical(t *testing.T) {
	for direction, want := range map[string]bool{"rtl": true, "ltr": false} {
		r := setPackage(t, "ja", direction, map[string]string{"a.xhtml": xhtml(`<p>山路</p>`), "b.xhtml": xhtml(`<p>草枕</p>`)})
		assert.Equal(t, want, r.RightToLeft, direction)
	}
}

func TestPicturesInAnEPUBsSpineHaveAPageEach(t *testing.T) {
	drawing := func(text string) string {
		return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 200"><text y="20">` + text + `</text></svg>`
	}
	files := map[string]string{"p/1 a.svg": drawing("One"), "2.svg": drawing("Two"), "b.xhtml": xhtml(`<p>See <a href="2.svg">it</a>.</p>`)}
	template, err := builtinStyles()
	require.NoError(t, err)
	for spine, want := range map[string][]string{"a b c": {"One", "2 | See it.", "Two"}, "a c": {"One", "Two"}} {
		files["content.opf"] = `<package xmlns="http://www.idpf.org/2007/opf"><manifest><item id="a" href="p/1%20a.svg" media-type="image/svg+xml"/>
			<item id="b" href="b.xhtml"/><item id="c" href="2.svg" media-type="image/svg+xml"/></manifest>
			<spine><itemref idref="` + strings.ReplaceAll(spine, " ", `"/><itemref idref="`) + `"/></spine></package>`
		pages, _, err := template.Pages(t.Context(), typeset.Job{Path: filepath.Join(folderOf(t, files), "content.opf"), Strict: true})
		require.NoError(t, err)
		assert.Equal(t, want, result{Document: pages}.texts())
	}
}
