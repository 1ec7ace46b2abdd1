//go:build external && unix

package preview_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/typeset"
)

// longDocument has full A4 pages, each with its number and a word in its heading. The second is landscape.
func longDocument(pages int, word string) string {
	words := strings.Fields("the of and a whale sea ship harpoon captain voyage weather perpetual circumnavigation in upon with that old deck")
	random := rand.New(rand.NewPCG(1, 2))
	var xml strings.Builder
	xml.WriteString(`<document><p><a href="#s5">Onward</a></p>`)
	for page := 1; page <= pages; page++ {
		if page == 2 {
			xml.WriteString(`<pages orientation="landscape">Wide</pages>`)
			continue
		}
		fmt.Fprintf(&xml, `<section id="s%d" numbered="no"><title>Page %[1]d is %s</title>`, page, word)
		for range 5 {
			xml.WriteString("<p>")
			for range 80 {
				xml.WriteString(words[random.IntN(len(words))] + " ")
			}
			xml.WriteString("<em>and so on.</em></p>")
		}
		xml.WriteString("</section><pagebreak/>")
	}
	return strings.TrimSuffix(xml.String(), "<pagebreak/>") + "</document>"
}

func previewOf(t testing.TB, document string) (b *browser, address string) {
	t.Helper()
	t.Chdir(t.TempDir())
	save(t, "doc.xml", document)
	viewer, address := serve(t)
	watch(t, typeset.Options{}, viewer.Show)
	b = openBrowser(t, address)
	b.await(upToDate)
	return b, address
}

func shows(text string) string { return fmt.Sprintf("pages.textContent.includes(%q)", text) }

const (
	upToDate = `state.textContent == "Up to date"`
	// canvas30 is the drawing of page 30.
	canvas30 = `pages.children[29].querySelector("canvas")`
	// place is where page 30 is in the window.
	place = "pages.children[29].getBoundingClientRect().top"
	// ink counts the dark pixels of page 30. It reads a copy, since the browser complains of a canvas read twice.
	ink = `(canvas => {
		const { width, height } = canvas, copy = new OffscreenCanvas(width, height).getContext("2d");
		copy.drawImage(canvas, 0, 0);
		return copy.getImageData(0, 0, width, height).data.filter(v => v < 100).length;
	})(` + canvas30 + ")"
)

func TestThePreviewKeepsItsPlaceAndItsLastGoodPages(t *testing.T) {
	b, address := previewOf(t, longDocument(50, "first"))
	b.await(shows("Page 1 is first") + ` && count.textContent == "of 50"`)
	b.photograph("start")
	b.clickOn("#pages a")
	b.await(shows("Page 5 is first") + " && number.value == 5")

	b.enter("number", "30")
	b.evaluate("column.scrollTop += 123")
	b.await(shows("Page 30 is first"))
	before, oldInk := b.evaluate(place), b.evaluate(ink)
	assert.Equal(t, "true", b.evaluate(ink+` > 10000 && document.querySelectorAll("canvas").length <= 10`))
	save(t, "doc.xml", longDocument(52, "second"))
	b.await(upToDate + " && " + shows("Page 30 is second") + ` && count.textContent == "of 52"`)
	b.await(place + " == " + before)
	goodInk := b.evaluate(ink)
	assert.NotEqual(t, oldInk, goodInk)

	save(t, "doc.xml", "<document>\n  <p colour='<b>red'>Stop</p>\n</document>")
	b.await(`!errors.hidden && errors.textContent.includes("<p colour='<b>red'>")`)
	assert.Equal(t, []string{before, goodInk}, []string{b.evaluate(place), b.evaluate(ink)})
	b.photograph("error")
	b.load("Page.reload", object{})
	b.await(shows("Page 30 is second") + " && !errors.hidden && " + place + " == " + before)

	// While a mistake makes the document short, the place is not forgotten.
	save(t, "doc.xml", "<document><whale>Brief</whale></document>")
	b.await(shows("Brief") + ` && errors.hidden && warned.textContent == "1 warning"`)
	b.evaluate("warned.click(); smaller.click(); smaller.click()")
	b.await(`!warnings.hidden && warnings.textContent.includes("unknown element <whale>")`)
	b.photograph("warning")
	b.evaluate("fit.click()")
	save(t, "doc.xml", longDocument(50, "third"))
	b.await(shows("Page 30 is third") + " && warnings.hidden && " + place + " == " + before)

	assert.Empty(t, b.faults)
	assert.Empty(t, slices.DeleteFunc(b.requests, func(url string) bool { return strings.HasPrefix(url, address) || strings.HasPrefix(url, "data:") }))
}

func TestTheOldPagesStayInSightUntilTheNewAreDrawn(t *testing.T) {
	b, _ := previewOf(t, longDocument(6, "first"))
	b.evaluate(`window.blankFrames = 0;
		(function look() {
			if (!document.querySelector(".curtain canvas, .page:first-child canvas")) blankFrames++;
			requestAnimationFrame(look);
		})()`)
	save(t, "doc.xml", longDocument(6, "second"))
	b.await(shows("Page 1 is second") + ` && !document.querySelector(".curtain")`)
	assert.Equal(t, "0", b.evaluate("blankFrames"))
}

func TestThePreviewDrawsNothingForAPlaceThatWasLeft(t *testing.T) {
	b, _ := previewOf(t, longDocument(50, "first"))
	b.evaluate(`for (const page of [10, 30]) { number.value = page; turn.requestSubmit() }`)
	b.await(shows("Page 30 is first") + " && (" + shows("Page 29 is first") + " || " + shows("Page 31 is first") + ")")
	assert.Equal(t, "false", b.evaluate(shows("Page 10 is first")+" || "+shows("Page 11 is first")))
}

func TestThePreviewAsksOnceForAPassword(t *testing.T) {
	t.Chdir(t.TempDir())
	viewer, address := serve(t)
	watch(t, typeset.Options{PDF: typeset.PDF{Password: "ahab"}}, viewer.Show)
	b := openBrowser(t, address)
	b.await(`state.textContent == "Failed" && errors.textContent.includes("doc.xml")`)
	b.evaluate(`window.asked = 0; window.prompt = () => ++asked == 1 ? "wrong" : "ahab"; 0`)
	for _, word := range []string{"Secret", "Hidden"} {
		save(t, "doc.xml", "<document>"+word+"</document>")
		b.await(shows(word))
	}
	assert.Equal(t, "2", b.evaluate("asked"))
}

// BenchmarkSaveToPage times from a save to the frame after the one that has the new page.
func BenchmarkSaveToPage(t *testing.B) {
	b, _ := previewOf(t, longDocument(50, "new"))
	b.await(shows("Page 1 is new"))
	b.enter("number", "30")
	b.await(shows("Page 30 is new"))
	b.call("Network.disable", object{}, nil)
	var times []float64
	for t.Loop() {
		t.StopTimer()
		word := fmt.Sprint("edit ", len(times))
		document := longDocument(50, word)
		b.evaluate(`window.old = ` + canvas30 + ", 0")
		time.Sleep(time.Second)
		t.StartTimer()
		saved := time.Now()
		save(t, "doc.xml", document)
		b.evaluate(`new Promise(done => {
			const isNew = () => !old.isConnected && !document.querySelector(".curtain");
			const check = () => isNew() && requestAnimationFrame(() => setTimeout(done));
			new MutationObserver((_, self) => check() && self.disconnect()).observe(desk, { childList: true });
			check();
		})`)
		times = append(times, time.Since(saved).Seconds()*1000)
	}
	slices.Sort(times)
	t.ReportMetric(times[len(times)/2], "median-ms")
	t.ReportMetric(times[len(times)-1], "worst-ms")
}
