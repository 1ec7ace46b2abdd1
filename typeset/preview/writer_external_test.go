//go:build external && unix

package preview_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/preview"
)

// book has a cover and contents in roman numerals, and then chapters of one page, each with a blank after it.
// The text of chapter n is on line 2n+3 of the file, and on the page with the number 2n-1.
func book(chapters int, textOf func(chapter int) string) string {
	var xml strings.Builder
	xml.WriteString("<document style='book' paper='A5'>\n<title>Tides</title>\n<toc/>\n")
	for n := 1; n <= chapters; n++ {
		fmt.Fprintf(&xml, "<section><title>Watch%02d</title>\n<p>%s</p></section>\n", n, textOf(n))
	}
	return xml.String() + "</document>"
}

func logEntry(chapter int) string { return fmt.Sprintf("The log of day%02d ends here.", chapter) }

func onPage(label string) string {
	return fmt.Sprintf("number.value == %q && document.activeElement != number", label)
}

func says(id, text string) string { return fmt.Sprintf("%s.textContent == %q", id, text) }

func TestAWordLeadsToItsSourceAndALineToItsPage(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "doc.xml", book(12, logEntry))
	viewer := viewerWithEditor(t)
	address := serveUntil(t.Context(), t, viewer)
	watch(t, typeset.Options{}, viewer.Show)
	b := openBrowser(t, address)
	b.await(upToDate)

	b.enter("line", "doc.xml:13")
	b.await(onPage("9") + " && " + says("source", "doc.xml:13:4"))
	b.clickWord("day05", 0)
	b.await(says("source", "doc.xml:13:15"))
	b.clickOn("#edit")
	assert.Equal(t, []string{"+13:15", absolute(t, "doc.xml")}, awaitEditor(t))
	b.clickWord("day05", withControl)
	assert.Equal(t, []string{"+13:15", absolute(t, "doc.xml")}, awaitEditor(t))

	// A heading is in the contents too.
	b.enter("line", "6")
	b.await(onPage("3"))
	response, err := http.PostForm(address+"show", url.Values{"file": {absolute(t, "doc.xml")}, "line": {"21"}})
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	b.await(onPage("17"))

	b.clickOn("#follow")
	save(t, "doc.xml", strings.Replace(book(12, logEntry), "day11", "a storm", 1))
	b.await(onPage("21") + " && " + says("source", "doc.xml:25:15"))
	assert.Empty(t, b.faults)

	b.enter("line", "99")
	b.await(`source.textContent.includes("doc.xml has no line 99")`)
}

func TestEachWarningLeadsToItsPage(t *testing.T) {
	b, _ := previewOf(t, book(9, func(chapter int) string {
		if chapter%3 == 0 {
			return "A <whale>spout</whale>."
		}
		return "Calm."
	}))
	b.await(says("warned", "3 warnings"))
	b.clickOn("#warned")
	assert.JSONEq(t, `["page 5, doc.xml:9:6", "page 11, doc.xml:15:6", "page 17, doc.xml:21:6"]`,
		b.evaluate(`[...warnings.querySelectorAll("a")].map(link => link.textContent)`))
	assert.Contains(t, b.evaluate("warnings.textContent"), "(3 times)")
	b.clickOn("#warnings a:nth-child(2)")
	b.await(onPage("11") + ` && document.querySelector(".marker")`)
}

func TestPrintedNumbersTheOutlineBackAndTheKeys(t *testing.T) {
	b, _ := previewOf(t, book(12, logEntry))
	b.enter("number", "7")
	b.await(onPage("7") + " && " + shows("day04") + " && " + says("count", "(11 of 27)"))
	b.enter("number", "99")
	b.await(`number.matches(".fault") && ` + says("count", "(11 of 27)"))
	b.enter("number", "III")
	b.await(onPage("iii"))

	// pdf.js asks its worker where a link leads, so the jump comes some time after the click.
	followLink := func() {
		b.clickOn(`.page[data-page-number="3"] a`)
		b.await(onPage("1"))
	}
	followLink()
	b.evaluate("history.back()")
	b.await(onPage("iii"))
	b.evaluate("history.forward()")
	b.await(onPage("1"))

	b.clickOn("#outlined")
	b.clickOn("#outline li:last-child a")
	b.await(onPage("23"))

	zoom := func() { b.clickOn("#larger") }
	for _, before := range []func(){followLink, zoom} {
		b.enter("number", "iii")
		b.await(onPage("iii"))
		before()
		top := b.evaluate("new Promise(requestAnimationFrame).then(() => column.scrollTop)")
		b.press("PageDown", 0)
		b.await("column.scrollTop > 400 + " + top)
	}
	assert.Empty(t, b.faults)
}

func TestSearchFindsWordsOnAnyPage(t *testing.T) {
	const narrow = `</p><p width="24mm">A circumnavigation of the Café by a sea-going man-of-war`
	text := func(chapter int) string {
		if chapter == 20 {
			return narrow
		}
		return logEntry(chapter)
	}
	b, _ := previewOf(t, book(20, text))
	b.press("f", withControl)
	b.await("document.activeElement == query")
	b.fill("query", "log of")
	b.await(says("matches", "1 of 19") + " && " + onPage("1"))
	b.press("Enter", 0)
	b.await(says("matches", "2 of 19") + " && " + onPage("3"))
	b.fill("query", "a circumnavigation of the cafe by a sea-going man-of-war")
	b.await(says("matches", "1 of 1") + " && " + onPage("39") + ` && document.querySelector(".highlight.selected")`)
	assert.Equal(t, "false", b.evaluate(shows("circumnavigation")), "the word is hyphenated")

	// A build finds the matches anew, and leaves the reader where they are.
	b.enter("number", "5")
	save(t, "doc.xml", strings.Replace(book(20, text), logEntry(10), narrow, 1))
	b.await(`matches.textContent.endsWith("of 2")`)
	assert.Equal(t, "true", b.evaluate(onPage("5")))

	b.fill("query", "thelog")
	b.await(says("matches", "Not found"))
	assert.Empty(t, b.faults)
}

func TestASelectionOverManyPagesIsCopiedWhole(t *testing.T) {
	b, _ := previewOf(t, book(20, logEntry))
	b.enter("number", "1")
	b.clickWord("day01", 0)
	// These are more pages than the viewer keeps, and the rest are never drawn.
	for chapter := 2; chapter <= 8; chapter++ {
		b.evaluate(fmt.Sprintf("pages.children[%d].scrollIntoView()", 2*chapter+2))
		b.await(shows(logEntry(chapter)) + fmt.Sprintf(` && pages.children[%d].querySelector("canvas")`, 2*chapter+3))
	}
	b.evaluate("pages.lastChild.scrollIntoView()")
	b.clickWord("day20", withShift)
	b.evaluate(`navigator.clipboard.writeText("")`)
	b.press("c", withControl)
	copied := b.evaluate(`(async function read() { return await navigator.clipboard.readText() || read() })()`)
	assert.Regexp(t, `^"a?y?01 ends here`, copied)
	for chapter := 2; chapter < 20; chapter++ {
		assert.Equal(t, 1, strings.Count(copied, logEntry(chapter)), chapter)
	}
	assert.Regexp(t, `The log of day?"$`, copied)
}

func TestVerticalJapanese(t *testing.T) {
	const line = `<p><ruby>山路<rt>やまみち</rt></ruby>を<ruby>登<rt>のぼ</rt></ruby>りながら、こう` +
		`<ruby>承<rt>うけたまわ</rt></ruby>った。<傍点>智</傍点>に働けば角が立つ。</p>`
	t.Chdir(t.TempDir())
	save(t, "doc.xml", `<document lang="ja" writing="vertical" paper="A6">`+"\n"+line+"</document>")
	viewer, address := serve(t)
	document := preview.Document{Paths: []string{"doc.xml"}, Output: "doc.pdf"}
	watchDocument(t, &document, viewer.Show) // It needs the system's fonts.
	b := openBrowser(t, address)
	b.call("Emulation.setDeviceMetricsOverride",
		object{"width": 640, "height": 500, "deviceScaleFactor": 1, "mobile": false}, nil)
	b.await(upToDate + " && pages.firstChild.offsetHeight <= column.clientHeight")

	b.clickWord("働", 0)
	before, _, _ := strings.Cut(line, "働")
	b.await(says("source", fmt.Sprint("doc.xml:2:", utf8.RuneCountInString(before)+1)))
	b.fill("query", "山路を登りながら、こう承った。智に働けば角が立つ")
	b.await(says("matches", "1 of 1"))

	b.clickOn("#warned")
	b.photograph("vertical")
	assert.JSONEq(t, `["<", true]`, b.evaluate(`(caret => [
		caret.textContent, caret.previousSibling.data.endsWith("った。")
	])(warnings.querySelector(".caret"))`))
	assert.Equal(t, "[]", b.evaluate(`[...document.querySelectorAll("html, header, footer, #warnings, #warnings *")]
		.filter(part => part.scrollWidth > part.clientWidth).map(part => part.tagName)`), "nothing is too wide")
}

func TestUpToDateIsSaidOnlyWhenItIsSo(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "doc.xml", "<document>Ebb</document>")
	viewer := preview.NewViewer("doc.xml")
	serving, stop := context.WithCancel(t.Context())
	defer stop()
	address := serveUntil(serving, t, viewer)
	var held sync.Mutex
	document := preview.Document{Paths: []string{"doc.xml"}, Output: "out/doc.pdf", Begin: viewer.Begin}
	document.Options.NoSystemFonts = true
	watchDocument(t, &document, func(build preview.Build) {
		held.Lock()
		defer held.Unlock()
		viewer.Show(build)
	})
	var tabs []*browser
	for range 7 {
		tabs = append(tabs, openBrowser(t, address))
	}
	awaitAll := func(condition string) {
		for _, tab := range tabs {
			tab.await(condition)
		}
	}
	awaitAll(upToDate)

	func() {
		held.Lock()
		defer held.Unlock()
		save(t, "doc.xml", "<document><whale>Flood</whale></document>")
		awaitAll(says("state", "Building"))
	}()
	awaitAll(upToDate + " && " + says("warned", "1 warning"))
	last := tabs[len(tabs)-1]
	last.await(shows("Flood"))

	require.NoError(t, os.RemoveAll("out"))
	save(t, "out", "a file in the place of the folder")
	save(t, "doc.xml", "<document><whale>Neap</whale></document>")
	last.await(shows("Neap") + ` && state.textContent.includes("could not be written")`)
	assert.Contains(t, last.evaluate("errors.textContent"), "out/doc.pdf")

	stop()
	awaitAll(says("state", "kitty watch has stopped"))
	last.clickOn("#warned")
	assert.Equal(t, "true", last.evaluate(says("state", "kitty watch has stopped")))
}

// silenced is a connection that stays open but sends no beats, as when kitty is suspended.
type silenced struct{ http.ResponseWriter }

func (s silenced) Write(data []byte) (int, error) {
	if strings.HasPrefix(string(data), "event: beat") {
		return len(data), nil
	}
	return s.ResponseWriter.Write(data)
}

func (s silenced) Unwrap() http.ResponseWriter { return s.ResponseWriter }

func TestASilentKittyIsNotUpToDate(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "doc.xml", "<document>Ebb</document>")
	viewer := preview.NewViewer("doc.xml")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		viewer.ServeHTTP(silenced{w}, r)
	}))
	t.Cleanup(func() { assert.NoError(t, server.Config.Close()) })
	watch(t, typeset.Options{}, viewer.Show)
	b := openBrowser(t, server.URL)
	b.await(says("state", "kitty watch does not answer"))
	save(t, "doc.xml", "<document>Flood</document>")
	b.await(shows("Flood"))
}
