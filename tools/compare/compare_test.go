package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

// generate writes a short version of a workload, and returns its folder.
func generate(t *testing.T, w workload) string {
	t.Helper()
	folder := t.TempDir()
	short := options{repository: filepath.Join("..", ".."), seed: 1, scale: 0.01}
	require.NoError(t, short.writeSources(w, folder))
	return folder
}

func TestEveryProgramGetsTheSameWords(t *testing.T) {
	clause := regexp.MustCompile(`[A-Z][a-z]*(?: [a-z]+){2,}|[\p{Han}\p{Hiragana}]+`)
	for _, w := range documentWorkloads {
		folder := generate(t, w)
		clausesOf := func(extension string) []string {
			text, _ := os.ReadFile(filepath.Join(folder, w.name+extension))
			return clause.FindAllString(string(text), -1)
		}
		want := clausesOf(".xml")
		require.NotEmpty(t, want, w.name)
		assert.Equal(t, want, clausesOf(".typ"), w.name)
		if slices.ContainsFunc(w.contenders, func(c contender) bool { return c.name == "pdfLaTeX" }) {
			assert.Equal(t, want, clausesOf(".tex"), w.name)
		}
	}
}

func TestKittySetsEachDocumentWithNoWarning(t *testing.T) {
	template, err := typeset.ByDocument(typeset.Options{})
	require.NoError(t, err)
	for _, w := range slices.Concat(documentWorkloads, pageWorkloads) {
		if w.name == "batch" {
			continue // It is no single document.
		}
		file := w.name + ".xml"
		if w.kind == "html" {
			file = w.name + ".html"
		}
		job := typeset.Job{Path: filepath.Join(generate(t, w), file), Strict: true}
		_, err := template.Render(t.Context(), new(bytes.Buffer), job)
		assert.NoError(t, err, w.name)
	}
}
