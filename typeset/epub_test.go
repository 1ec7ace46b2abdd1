package typeset_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

// setFile sets one of some files strictly, with the built-in styles.
func setFile(t *testing.T, name string, files map[string]string) result {
	t.Helper()
	template, err := builtinStyles()
	require.NoError(t, err)
	job := typeset.Job{Path: filepath.Join(folderOf(t, files), name), Strict: true}
	pages, _, err := template.Pages(t.Context(), job)
	require.NoError(t, err)
	return result{Document: pages}
}

// epubOf gives the files of an unpacked EPUB, whose spine is 0.xhtml, 1.xhtml and so on.
func epubOf(packageAttributes, metadata, spineAttributes string, bodies ...string) map[string]string {
	files := map[string]string{}
	var items, spine strings.Builder
	for i, body := range bodies {
		files[fmt.Sprintf("%d.xhtml", i)] = xhtml(body)
		fmt.Fprintf(&items, `<item id="f%d" href="%[1]d.xhtml"/>`, i)
		fmt.Fprintf(&spine, `<itemref idref="f%d"/>`, i)
	}
	files["content.opf"] = fmt.Sprintf(`<package xmlns="http://www.idpf.org/2007/opf" %s>
		<metadata><title>Tides</title>%s</metadata><manifest>%s</manifest><spine %s>%s</spine></package>`,
		packageAttributes, metadata, &items, spineAttributes, &spine)
	return files
}

func setEPUB(t *testing.T, bodies ...string) result {
	t.Helper()
	return setFile(t, "content.opf", epubOf("", "", "", bodies...))
}

func zipOf(t *testing.T, files map[string]string) string {
	t.Helper()
	var archive bytes.Buffer
	out := zip.NewWriter(&archive)
	for name, text := range files {
		member, err := out.Create(name)
		require.NoError(t, err)
		_, err = member.Write([]byte(text))
		require.NoError(t, err)
	}
	require.NoError(t, out.Close())
	return archive.String()
}

func TestAnEPUBsFilesAreFoundAsTheyAreReallyNamed(t *testing.T) {
	const container = `<container><rootfiles>
		<rootfile full-path="book.pdf" media-type="application/pdf"/>
		<rootfile full-path="la%20mar%C3%A9e/content.opf" media-type="application/oebps-package+xml"/>
		</rootfiles></container>`
	for _, folder := range []string{"la marée/", "La Mare\u0301e/", "la%20mar%C3%A9e/"} {
		files := map[string]string{"META-INF/container.xml": container}
		for name, text := range epubOf("", "", "", `<p>Ebb</p>`) {
			// The spine names its file twice.
			files[folder+name] = strings.Replace(text, "</spine>", `<itemref idref="f0"/></spine>`, 1)
		}
		r := setFile(t, "a.epub", map[string]string{"a.epub": zipOf(t, files)})
		assert.Equal(t, []string{"Tides", "", "Ebb | 1"}, r.texts(), folder)
	}
}

func TestAnEPUBRunsTheWayOfItsText(t *testing.T) {
	for name, c := range map[string]struct {
		attributes, metadata, spine string
		leftward                    bool
	}{
		"described in French":    {`xml:lang="fr"`, `<language>he</language>`, "", true},
		"described in Hebrew":    {`xml:lang="he"`, `<language>en</language>`, "", false},
		"only its pages say so":  {"", `<language>und</language>`, `page-progression-direction="rtl"`, true},
		"only its package knows": {`xml:lang="he"`, "", "", true},
	} {
		t.Run(name, func(t *testing.T) {
			files := epubOf(c.attributes, c.metadata, c.spine, `<h2>שלום</h2><p>a</p>`, `<h2>ים</h2><p>b</p>`)
			r := setFile(t, "content.opf", files)
			assert.Equal(t, c.leftward, r.RightToLeft)
			contents := r.list(2)
			i := slices.IndexFunc(contents.Runs, func(run display.Run) bool {
				return bytes.HasSuffix(contents.TextOf(&run), []byte("2"))
			})
			require.GreaterOrEqual(t, i, 0)
			number := &contents.Runs[i]
			glyphs := contents.GlyphsOf(number)
			left := number.Origin.X + display.Pt(glyphs[len(glyphs)-1].X)
			assert.Equal(t, c.leftward, left < r.Pages[2].Width/2, "the side of the page numbers in the contents")
		})
	}
}

func TestTheContentsComeBeforeTheText(t *testing.T) {
	const sections = `<section><h2>Ebb</h2><p>a</p></section><section><h2>Flood</h2><p>b</p></section>`
	book := func(body string) result {
		r, err := trySetting(t, "", xhtml(body), typeset.Job{Strict: true, Params: map[string]string{"style": "book"}})
		require.NoError(t, err)
		return r
	}
	for _, body := range []string{
		`<section><h1>Tides</h1><p>It turns.</p>` + sections + `</section>`,
		`<h1>Tides</h1><div><p>It turns.</p></div>` + sections,
	} {
		r := book(body)
		assert.Equal(t, []string{
			"Tides", "", "Contents | Ebb 2 | Flood 3 | iii", "", "Tides | It turns. | 1", "Ebb | a | 2", "Flood | b | 3",
		}, r.texts())
		assert.Equal(t, "Contents Ebb Flood", bookmarkTree(r.Outline))
	}
	long := book(`<h1>Tides</h1><p>` + strings.Repeat(sentence, 80) + `</p>` + sections)
	assert.Contains(t, long.page(6), "Tides 3", "the running head is not that of the contents")
	assert.Equal(t, "Tides | by Ada | iii", book(`<h1>Tides</h1><p>by Ada</p>`+sections).page(2), "a title page is no text")
}

func TestAFootnoteShowsItsMarkOnce(t *testing.T) {
	for _, c := range []struct{ mark, note, want string }{
		{"1", "<p>1 Mud.</p>", "1 Mud."},
		{"1", "1. Mud.", "1 Mud."},
		{"[1]", "<p>\n[1] mud</p>", "[1] mud"},
		{"1", "<p><sup>1</sup>1926 was wet.</p>", "1 1926 was wet."},
		{"1", `<p>[<a href="#m">1</a>] <em>Mud</em></p>`, "1 Mud"},
		{"1", `<p><a epub:type="backlink" href="#m">1</a>. Mud.</p>`, "1 Mud."},
		{"*", "<p>*Mud.</p>", "* Mud."},
		{"1", "<p>1926 was wet.</p>", "1 1926 was wet."},
		{"1", "<p>1.5 metres.</p>", "1 1.5 metres."},
		{"2", "<p>2 boats sank.</p>", "2 2 boats sank."},
		{"1", "<p>1</p>", "1 1"},
	} {
		body := `<p>a<a id="m" epub:type="noteref" href="#n">` + c.mark + `</a></p><aside id="n">` + c.note + `</aside>`
		assert.Equal(t, "a"+c.mark+" | "+c.want+" | 1", set(t, xhtml(body)).page(0), c.note)
	}

	const two = `<p>a<a epub:type="noteref" href="#m">1</a> b<a epub:type="noteref" href="#n">2</a></p>`
	r := set(t, xhtml(two+`<aside id="m">Mud.</aside><aside id="n">2 Kings 5.</aside>`))
	assert.Equal(t, "a1 b2 | 1 Mud. | 2 2 Kings 5. | 1", r.page(0))

	r = set(t, xhtml(`<section epub:type="endnotes"><ol><li><p>1. Mud.</p></li><li><p>2 Kings 5.</p></li></ol></section>`))
	assert.Equal(t, "1. Mud. | 2. 2 Kings 5. | 1", r.page(0))

	r = set(t, `<TEI><text><body><p>a<note n="*)" place="foot">*) Mud.</note></p></body></text></TEI>`)
	assert.Equal(t, "a*) | *) Mud. | 1", r.page(0))

	r = set(t, jatsArticle(`<body><p>a<xref ref-type="fn" rid="n">b</xref></p></body>
		<back><fn-group><fn id="n"><p><sup>b</sup>Mud.</p></fn></fn-group></back>`))
	assert.Equal(t, "ab | b Mud. | 1", r.page(0))
}

func TestAnIndexOfAnotherEditionGetsOurPages(t *testing.T) {
	mark := func(page string) string {
		return `<span epub:type="pagebreak" id="p` + page + `" title="` + page + `"/>`
	}
	chapters := []string{
		`<h2>Ebb</h2><p id="a">` + mark("160") + `a</p><p id="b">b` + mark("161") + `</p>`,
		`<h2>Flood</h2><p id="c">c` + mark("162") + `</p>`,
		`<h2>Slack</h2><p>d</p>`,
		`<h2>Neap</h2><p id="e">e, see <a href="1.xhtml#p162">162</a> and <a href="1.xhtml#c">7</a></p>`,
	}
	const a, b, c, e = `<a href="0.xhtml#a">`, `<a href="0.xhtml#b">`, `<a href="1.xhtml#c">`, `<a href="3.xhtml#e">`
	for entry, want := range map[string]string{
		c + `162</a>`: "2",
		`<ul epub:type="index-locator-list"><li>` + a + `160</a></li><li>` + e + `170</a></li></ul>`:  "1, 4",
		`<ul epub:type="index-locator-list"><li>` + a + `160t</a></li><li>` + e + `170</a></li></ul>`: "1t, 4",
		a + `160</a>, ` + b + `161</a>, ` + e + `170</a>`:                                             "1, 4",
		`<span epub:type="index-locator-list">` + b + `161–2</a></span>`:                              "1–2",
		`<span epub:type="index-locator-range">` + c + `162</a>–` + e + `170</a></span>`:              "2–4",
		a + `160</a>–` + b + `161</a>`:                                                                "1",
		c + `162n</a>; ` + e + `<b>170</b></a>`:                                                       "2n; 4",
		`<a href="0.xhtml#p160">160</a>`:                                                              "1",
		c + `§ 2.1</a>`:                                                                               "§ 2.1",
		`see <a href="#x">1984</a>`:                                                                   "see 1984",
	} {
		index := `<section epub:type="index"><h2>Index</h2><ul><li id="x">mud, ` + entry + `</li></ul></section>`
		pages := setEPUB(t, append(chapters, index)...).texts()
		assert.Equal(t, "Index | mud, "+want+" | 5", pages[len(pages)-1], entry)
		assert.Equal(t, "Neap | e, see 2 and 7 | 4", pages[len(pages)-2])
	}
}

func TestAnUnmarkedCoverAndContentsAreNotDoubled(t *testing.T) {
	r := setEPUB(t, `<div><img alt="Cover" src="`+pictureOfSize(20, 30)+`"/></div>`,
		`<h2>Inhalt</h2><p><a href="2.xhtml">Ebb tide</a></p><p><a href="3.xhtml">Flood tide</a></p>
		<p><a href="3.xhtml#s">Slack water</a></p>`,
		`<h2>Ebb</h2>`, `<h2>Flood</h2><h3 id="s">Slack</h3>`)
	assert.Equal(t, []string{
		"", "Inhalt | Ebb tide 1 | Flood tide 2 | Slack water 2 | ii", "Ebb | 1", "Flood | Slack | 2",
	}, r.texts())
	assert.Greater(t, r.list(0).Groups[0].Transform[0], 10.0, "the cover fills its page")
}

func TestANumberInAHeadingOfItsOwnJoinsTheTitle(t *testing.T) {
	r := setEPUB(t, `<h5 id="one">One</h5><h3>Ebb</h3><p>a</p><h4>Empty</h4><h3>Slack</h3>`,
		`<section><header><h4>Two</h4><h3>Flood</h3></header><p><a href="0.xhtml#one">b</a></p></section>`)
	assert.Equal(t, "Contents One Ebb(Empty) Slack Two Flood", bookmarkTree(r.Outline))
	assert.Subset(t, r.texts(), []string{"One | Ebb | a | Empty | 1", "Two | Flood | b | 3"})
}

func TestCustomsOfEbooks(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"a bridgehead that runs in": {`<p><span epub:type="bridgehead">Mud.</span> It is soft.</p>`, "Mud. It is soft."},
		"a number of a line":        {`<div>The tide<span class="lnum">10</span></div>`, "The tide 10"},
		"a page of the source": {
			`<p>a <span class="pagenum"><a id="Page_7"/>[Pg 7]</span>b, p. <a href="#Page_7">7</a></p>`, "a b, p. 1 [7]",
		},
	} {
		assert.Equal(t, c.want+" | 1", set(t, xhtml(c.body)).page(0), name)
	}

	r := set(t, xhtml(`<h2>Ebb</h2><div class="tip"><h3>Tip</h3><p>Wait.</p></div><h3>Mud</h3>`))
	assert.Equal(t, "Ebb(Mud)", bookmarkTree(r.Outline))

	r = set(t, xhtml(strings.Repeat(`<p>Open <img alt="daily" src="`+pictureOfSize(300, 300)+`"/></p>`, 3)))
	assert.Len(t, r.Pages, 1, "a picture that recurs among words is a sign")
}

func TestGaijiArePrintedAsCharacters(t *testing.T) {
	for attributes, want := range map[string]string{
		`src="../../gaiji/1-85/1-85-25.png" alt="※(「日＋向」、第3水準1-85-25)"`: "晌",
		`src="../../gaiji/1-09/1-09-63.png" alt="※(アクセント付きE)"`:          "é",
		`src="none.png" alt="※(「くさかんむり」、U+8349、12-3)"`:                  "草",
		`src="none.png" alt="※(「木＋山」、12-3)"`:                            "※(「木＋山」、12-3)",
	} {
		r := set(t, `<html xml:lang="ja"><body><p>あ<img class="gaiji" `+attributes+`/>い</p></body></html>`)
		assert.Equal(t, "あ"+want+"い|1", strings.ReplaceAll(r.page(0), " ", ""))
	}
	_, err := trySetting(t, "", xhtml(`<p><img class="gaiji" src="none.png" alt="a glyph"/></p>`), typeset.Job{})
	assert.ErrorContains(t, err, "none.png")
}

func TestThePartsOfOnePoemAreItsSections(t *testing.T) {
	part := func(number string) string {
		return `<section epub:type="part"><h3 epub:type="z3998:ordinal">` + number + `</h3><p>a</p></section>`
	}
	r := setEPUB(t, `<article epub:type="z3998:poem"><h2>Ebb</h2>`+part("1")+part("2")+`</article>`,
		`<article epub:type="z3998:poem"><h2>Flood</h2></article>`)
	assert.Equal(t, "Contents Ebb(1 2) Flood", bookmarkTree(r.Outline))
}

func TestTheHeadingOfTheContentsIsNeitherTitleNorParent(t *testing.T) {
	r := setEPUB(t, `<nav epub:type="toc"><h1>Inhalt</h1><ol><li><a href="1.xhtml">Ebb</a> In short</li></ol></nav>`,
		`<h3/><h2>Ebb</h2>`, `<h2>Flood</h2>`)
	assert.Equal(t, "Inhalt Ebb Flood", bookmarkTree(r.Outline))
	assert.Contains(t, r.texts(), "Inhalt | Ebb 1 | In short | iii")
}

func TestXHTMLReadsControlCharactersAsBrowsersDo(t *testing.T) {
	r := set(t, xhtml("<p>&#147;5&#150;6 &#128;&#148;</p><pre>ebb\u0097flood</pre>"))
	assert.Equal(t, "“5–6 €” | ebb—flood | 1", r.page(0))

	_, err := trySetting(t, "", xhtml("<p>&#129;</p>"), typeset.Job{})
	assert.ErrorContains(t, err, "U+0081")
}
