package preview_test

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/preview"
)

// patience only keeps a test that has failed from hanging.
const patience = time.Minute

// save writes as many editors do, to another file that then takes the name.
func save(t testing.TB, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path+"~", []byte(text), 0o666))
	require.NoError(t, os.Rename(path+"~", path))
}

// watch watches doc.xml in the working directory until the test ends.
func watch(t testing.TB, options typeset.Options, show func(preview.Build)) {
	t.Helper()
	document := preview.Document{Paths: []string{"doc.xml"}, Output: "doc.pdf"}
	document.Options = options
	document.Options.NoSystemFonts = true
	watchDocument(t, &document, show)
}

func watchDocument(t testing.TB, document *preview.Document, show func(preview.Build)) {
	t.Helper()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		document.Watch(t.Context(), show)
	}()
	t.Cleanup(func() { <-ended })
}

type builds chan preview.Build

// await passes over builds until one has a text in its errors or, if the text is empty, some number of pages.
func (b builds) await(t *testing.T, fault string, pages int) preview.Build {
	t.Helper()
	for last := (preview.Build{}); ; {
		select {
		case last = <-b:
			if last.Pages == pages && strings.Contains(last.Errors.Error(), fault) {
				return last
			}
		case <-time.After(patience):
			require.FailNow(t, "no such build", "wanted %q and %d pages; the last had %q and %d", fault, pages, last.Errors, last.Pages)
		}
	}
}

func TestEveryKindOfFileIsWatchedEvenWhileItIsMissing(t *testing.T) {
	t.Chdir(t.TempDir())
	b := make(builds, 100)
	watch(t, typeset.Options{FontDirs: []string{"fonts"}}, func(build preview.Build) { b <- build })
	b.await(t, "there is no folder fonts", 0)
	require.NoError(t, os.Mkdir("fonts", 0o777))
	for _, step := range []struct {
		fault, path, text string
	}{
		{"doc.xml", "doc.xml", `<?kitty-layout href="look.klt"?><document xmlns:xi="http://www.w3.org/2001/XInclude"><xi:include href="text/one.xml"/></document>`},
		{"one.xml", "text/one.xml", `<p font="Go"><img src="art/deep/a.svg"/></p>`},
		{"look.klt", "look.klt", "using kitty.article; using lib.more;"},
		{"more.klt", "lib/more.klt", "// nothing yet"},
		{`"Go"`, "fonts/go/regular.ttf", string(goregular.TTF)},
		{"a.svg", "text/art/deep/a.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`},
	} {
		b.await(t, step.fault, 0)
		assert.NoFileExists(t, "doc.pdf")
		save(t, step.path, step.text)
	}
	b.await(t, "", 1)

	require.NoError(t, os.WriteFile("lib/more.klt", []byte(`rule("p") { &(n, next) => [next(), pageBreak(), "more"] };`), 0o666))
	b.await(t, "", 2)
	save(t, "text/one.xml", "<div><p>a</p><p>b</p></div>")
	good := b.await(t, "", 3)
	require.NoError(t, os.Remove("look.klt"))
	b.await(t, "look.klt", 0)
	written, err := os.ReadFile("doc.pdf")
	require.NoError(t, err)
	assert.Equal(t, good.PDF, written)
}

func TestATemplateAndItsSheetAreWatched(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "doc.xml", `<?kitty-layout href="card.html"?><card>Ebb</card>`)
	save(t, "card.html", "<p>{.}")
	save(t, "card.css", "p + p { break-before: page }")
	b := make(builds, 100)
	watch(t, typeset.Options{}, func(build preview.Build) { b <- build })
	b.await(t, "", 1)
	save(t, "card.html", "<link rel=stylesheet href=card.css><p>{.}<p>{.}")
	b.await(t, "", 2)
	save(t, "card.css", "")
	b.await(t, "", 1)
}

func TestASaveEndsABuildThatWouldNot(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "doc.xml", `<?kitty-layout href="look.klt"?><a>text</a>`)
	save(t, "look.klt", `System.println("begun"); while (true) {}`)
	begun, log := io.Pipe()
	b := make(builds, 100)
	document := preview.Document{Paths: []string{"doc.xml"}, Output: "doc.pdf"}
	document.Log, document.Options.Limits.Time = log, time.Hour
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		defer close(b)
		document.Watch(ctx, func(build preview.Build) { b <- build })
	}()
	_, err := bufio.NewReader(begun).ReadString('\n')
	require.NoError(t, err)
	save(t, "look.klt", "")
	assert.Equal(t, 1, (<-b).Pages)
	stop()
	assert.Zero(t, <-b)
}

func TestTheViewerAnswersOnlyItsOwnNames(t *testing.T) {
	viewer := preview.NewViewer("doc.xml")
	answer := func(method, host, path string) *httptest.ResponseRecorder {
		request, response := httptest.NewRequest(method, path, nil), httptest.NewRecorder()
		request.Host = host
		viewer.ServeHTTP(response, request)
		return response
	}
	assert.Equal(t, http.StatusNotFound, answer("GET", "localhost", "/document.pdf").Code)
	viewer.Show(preview.Build{PDF: []byte("%PDF-good")})
	viewer.Show(preview.Build{Errors: typeset.Diagnostics{{Message: "broken"}}})
	for _, host := range []string{"localhost:8040", "LOCALHOST", "127.0.0.1:8040", "[::1]:8040"} {
		assert.Equal(t, "%PDF-good", answer("GET", host, "/document.pdf").Body.String(), host)
	}
	for _, host := range []string{"example.org", "localhost.example.org:8040", "127.0.0.1.example.org", ""} {
		assert.Equal(t, http.StatusForbidden, answer("GET", host, "/document.pdf").Code, host)
	}
	for path, want := range map[string]int{"/": 200, "/pdf.worker.min.mjs": 200, "/LICENSE": 200, "/viewer.go": 404, "/page/index.html": 404} {
		assert.Equal(t, want, answer("GET", "localhost", path).Code, path)
	}
	assert.Equal(t, http.StatusMethodNotAllowed, answer("POST", "localhost", "/").Code)
}

func TestEventsTellOfEachBuild(t *testing.T) {
	viewer, address := serve(t)
	assert.True(t, strings.HasPrefix(address, "http://127.0.0.1:"), address)
	response, err := http.Get(address + "events")
	require.NoError(t, err)
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	next := func() string {
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "data: ") {
		}
		return strings.TrimPrefix(lines.Text(), "data: ")
	}
	assert.JSONEq(t, `{"name": "doc.xml", "version": "", "isBuilding": true}`, next())
	viewer.Show(preview.Build{Errors: typeset.Diagnostics{{Message: "broken", Hint: "mend it"}}})
	assert.JSONEq(t, `{"name": "doc.xml", "version": "", "errors": {
		"count": 1, "list": [{"message": "broken", "fix": "mend it", "count": 1, "places": [{}]}]
	}}`, next())
	viewer.Begin()
	assert.Contains(t, next(), `"isBuilding":true`)
}

func serve(t testing.TB) (viewer *preview.Viewer, address string) {
	t.Helper()
	viewer = preview.NewViewer("doc.xml")
	return viewer, serveUntil(t.Context(), t, viewer)
}

func serveUntil(ctx context.Context, t testing.TB, viewer *preview.Viewer) (address string) {
	t.Helper()
	listener, err := preview.Listen(0)
	require.NoError(t, err)
	served := make(chan error)
	go func() { served <- viewer.Serve(ctx, listener) }()
	t.Cleanup(func() { assert.NoError(t, <-served) })
	return "http://" + listener.Addr().String() + "/"
}
