package server_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/server"
)

// site is a folder of layouts that a test changes under a server.
type site struct {
	*testing.T
	folder string
}

func (s site) write(name, text string) {
	path := filepath.Join(s.folder, name)
	require.NoError(s, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(s, os.WriteFile(path, []byte(text), 0o666))
}

func (s site) serve(more ...string) *server.Server {
	served, err := server.New(append(more, s.folder), server.Options{})
	require.NoError(s, err)
	return served
}

func (s site) pdfFrom(served *server.Server) string {
	response := post(served, card)
	require.Equal(s, http.StatusOK, response.Code, response.Body)
	return response.Body.String()
}

func square(t *testing.T, side int) string {
	t.Helper()
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, side, side))))
	return picture.String()
}

func layoutShowing(picture string) string {
	return fmt.Sprintf(`using house; rule("record") { &(n) => [greeting, image(asset(%q))] };`, picture)
}

func newSite(t *testing.T) site {
	t.Helper()
	s := site{t, t.TempDir()}
	s.write("card.klt", layoutShowing("logo.png"))
	s.write("house.klt", `var greeting = "Hello";`)
	s.write("logo.png", square(t, 4))
	return s
}

func TestALayoutAndItsFilesAreReloadedTogether(t *testing.T) {
	s := newSite(t)
	old := s.pdfFrom(s.serve())
	served := s.serve() // It has had no request, and so has had no need of the picture.
	s.write("logo.png", square(t, 9))
	s.write("house.klt", `var greeting = "Good day";`)
	assert.Equal(t, old, s.pdfFrom(served))

	require.NoError(t, served.Reload(t.Context()))
	assert.NotEqual(t, old, s.pdfFrom(served))
	assert.Equal(t, s.pdfFrom(s.serve()), s.pdfFrom(served))
}

func TestABrokenLayoutLeavesTheOldInServiceWithItsFiles(t *testing.T) {
	for fault, layout := range map[string]string{
		"card.klt:1:":               `rule("record") { &(n) => `,
		"new.png, which is missing": layoutShowing("new.png"),
		"colr":                      `style("record", { colr: "red" });` + layoutShowing("logo.png"),
	} {
		s := newSite(t)
		served := s.serve()
		old := s.pdfFrom(served)
		s.write("card.klt", layout)
		s.write("logo.png", square(t, 9))
		s.write("slip.klt", `rule("record") { &(n) => "A slip" };`)
		require.ErrorContains(t, served.Reload(t.Context()), fault)
		assert.Equal(t, old, s.pdfFrom(served), fault)
		assert.Equal(t, []string{"card", "slip"}, served.Names(), fault)
		assert.Contains(t, ask(served, "GET /metrics", nil).Body.String(), "\nkitty_layouts_broken 1\n")
	}
}

func TestAFolderThatGoesMissingLeavesAllInService(t *testing.T) {
	s := newSite(t)
	served := s.serve()
	old := s.pdfFrom(served)
	require.NoError(t, os.RemoveAll(s.folder))
	require.Error(t, served.Reload(t.Context()))
	assert.Equal(t, old, s.pdfFrom(served))
}

func TestWatchingLoadsWhatChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t)
		served := s.serve()
		go served.Watch(t.Context())
		const settled = time.Minute // The clock is the test's own.
		old := s.pdfFrom(served)

		s.write("card.klt", layoutShowing("art/new.png"))
		time.Sleep(settled)
		assert.Equal(t, old, s.pdfFrom(served))

		s.write("art/new.png", square(t, 9))
		s.write("slip.klt", `rule("record") { &(n) => "A slip" };`)
		time.Sleep(settled)
		assert.Equal(t, s.pdfFrom(s.serve()), s.pdfFrom(served))
		assert.Equal(t, []string{"card", "slip"}, served.Names())

		require.NoError(t, os.Remove(filepath.Join(s.folder, "slip.klt")))
		time.Sleep(settled)
		assert.Equal(t, []string{"card"}, served.Names())
	})
}

func TestAFileThatALayoutImportsIsServedOnlyIfItIsNamed(t *testing.T) {
	s := newSite(t)
	s.write("letter.klt", `using kitty.template; template("page.html");`)
	s.write("page.html", `<p>{name}</p>`)
	served := s.serve()
	assert.Equal(t, []string{"card", "letter"}, served.Names())
	assert.Equal(t, http.StatusNotFound, ask(served, "POST /house", strings.NewReader(card)).Code)
	assert.Equal(t, []string{"card", "letter", "page"}, s.serve(filepath.Join(s.folder, "page.html")).Names())
}
