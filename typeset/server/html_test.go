package server_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/server"
)

const squareSVG = `<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>`

func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	return folder
}

func TestWithoutLayoutsAPostedPageIsSet(t *testing.T) {
	folder := folderWith(t, map[string]string{"logo.svg": squareSVG, "own.klt": `error("ran");`})
	t.Chdir(folder)
	const start = `<?kitty-layout href="own.klt"?><!doctype html><p style="color: navy">Ebb`
	for root, statusOfFile := range map[string]int{"": http.StatusUnprocessableEntity, folder: http.StatusOK} {
		var options server.Options
		options.Setup.Options.Root = root
		s, err := server.New(nil, options)
		require.NoError(t, err)
		for address, want := range map[string]int{
			"data:image/svg+xml," + squareSVG: http.StatusOK,
			"logo.svg":                        statusOfFile,
			"../logo.svg":                     http.StatusUnprocessableEntity,
		} {
			response := ask(s, "POST /", strings.NewReader(start+`<img src="`+address+`">`), "Content-Type: text/html")
			assert.Equal(t, want, response.Code, "%s: %.200s", address, response.Body)
			assert.NotContains(t, response.Body.String(), folder)
		}
	}
}

func TestAFoldersTemplatesAreServed(t *testing.T) {
	folder := folderWith(t, map[string]string{
		"card.html": `<img src=logo.svg>{name}<img data-if=photo src="{photo}">`, "logo.svg": squareSVG,
		"slip.html": `{$word}`, "slip.klt": `using kitty.template; template("slip.html", { word: "Ebb" });`,
		"readme.html": "<p>No template", "private.svg": squareSVG,
	})
	s, err := server.New([]string{folder}, server.Options{})
	require.NoError(t, err)
	assert.Equal(t, []string{"card", "slip"}, s.Names())
	const json = "Content-Type: application/json"
	assert.Equal(t, http.StatusOK, post(s, `{"name": "Quay"}`, json).Code)
	assert.Equal(t, http.StatusOK, ask(s, "POST /slip", strings.NewReader("{}"), json).Code)
	refused := post(s, `{"name": "Quay", "photo": "private.svg"}`, json)
	assert.Contains(t, refused.Body.String(), "brings only data")
	assert.NotContains(t, refused.Body.String(), folder)
	assert.Equal(t, http.StatusNotFound, ask(s, "POST /", strings.NewReader("<p>"), "Content-Type: text/html").Code)
}
