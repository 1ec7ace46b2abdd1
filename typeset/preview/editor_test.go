//go:build unix

package preview_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/preview"
)

// viewerWithEditor has an editor that writes its arguments to the file "opened", one to a line.
func viewerWithEditor(t *testing.T) *preview.Viewer {
	t.Helper()
	editor, err := preview.ParseEditor(`sh -c 'printf "%s\n" "$@" > opened~ && mv opened~ opened' editor +{line}:{column}`)
	require.NoError(t, err)
	viewer := preview.NewViewer("doc.xml")
	viewer.Editor = editor
	return viewer
}

// awaitEditor returns the arguments of that editor.
func awaitEditor(t *testing.T) []string {
	t.Helper()
	var text []byte
	require.Eventually(t, func() bool {
		text, _ = os.ReadFile("opened")
		return text != nil
	}, patience, patience/10_000)
	require.NoError(t, os.Remove("opened"))
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

func absolute(t *testing.T, path string) string {
	t.Helper()
	path, err := filepath.Abs(path)
	require.NoError(t, err)
	return path
}

func TestTheEditorOpensOnlyTheDocumentsFilesAndOnlyForThePreview(t *testing.T) {
	t.Chdir(t.TempDir())
	const odd = "-a b;$(c) {line}.xml"
	save(t, "doc.xml", `<document xmlns:xi="http://www.w3.org/2001/XInclude"><xi:include href="`+odd+`"/></document>`)
	save(t, odd, "<p>Ebb</p>")
	save(t, "other.xml", "<p/>")
	viewer := viewerWithEditor(t)
	b := make(builds, 100)
	watch(t, typeset.Options{}, func(build preview.Build) { b <- build })
	build := b.await(t, "", 1)
	viewer.Show(build)
	ask := func(method, site, file, line string) int {
		query := url.Values{"file": {file}, "line": {line}}
		request := httptest.NewRequest(method, "http://localhost/edit?"+query.Encode(), nil)
		request.Header.Set("Sec-Fetch-Site", site)
		response := httptest.NewRecorder()
		viewer.ServeHTTP(response, request)
		return response.Code
	}
	assert.Equal(t, http.StatusForbidden, ask("POST", "cross-site", odd, "1"))
	assert.Equal(t, http.StatusForbidden, ask("POST", "same-site", odd, "1"))
	assert.Equal(t, http.StatusForbidden, ask("POST", "same-origin", "other.xml", "1"))
	assert.Equal(t, http.StatusNotFound, ask("GET", "same-origin", odd, "1"))
	assert.NoFileExists(t, "opened")

	require.Equal(t, http.StatusNoContent, ask("POST", "same-origin", odd, "7 --flag"))
	assert.Equal(t, []string{"+1:1", absolute(t, odd)}, awaitEditor(t))

	viewer.Editor = nil
	assert.Equal(t, http.StatusNotFound, ask("POST", "same-origin", odd, "1"))
}

func TestAnEditorThatCannotRunIsRefused(t *testing.T) {
	for command, want := range map[string]string{
		" ": "names no program", "sh 'open": "left open", "no-such-editor {file}": "not found", "{file}": "not found",
	} {
		_, err := preview.ParseEditor(command)
		assert.ErrorContains(t, err, want, command)
	}
}
