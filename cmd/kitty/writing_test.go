package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/starter"
)

func TestEachStarterBuildsStrictly(t *testing.T) {
	workIn(t, nil)
	for _, s := range starter.Projects() {
		started := kitty(t, "init "+s.Kind+" new/"+s.Kind, "")
		require.Empty(t, started.stderr)
		line := "build " + filepath.Join("new", s.Kind, s.Document)
		assert.Contains(t, started.stdout, line)
		assert.Equal(t, outcome{}, kitty(t, line+" --strict --no-system-fonts", ""), s.Kind)
	}
	assert.Equal(t, kitty(t, "schema", "").stdout, contentOf(t, "new/book/kitty.rng"))
	assert.Equal(t, outcome{}, kitty(t, "batch new/invoice/invoices.xml --each /invoices/invoice -o out/{@number}.pdf --strict -q", ""))
	assert.FileExists(t, "out/0002.pdf")
}

func TestInitNeverOverwrites(t *testing.T) {
	workIn(t, map[string]string{"invoices.xml": "mine", "kitty.rng": "mine"})
	refused := kitty(t, "init invoice", "")
	assert.Equal(t, 1, refused.code)
	assert.Contains(t, refused.stderr, "invoices.xml is there already, so nothing was written")
	left, _ := os.ReadDir(".")
	assert.Len(t, left, 2)
	assert.Zero(t, kitty(t, "init Letter", "").code)
	assert.Equal(t, "minemine", contentOf(t, "invoices.xml")+contentOf(t, "kitty.rng"))
}

func TestWritingCommandsRefuseABadCommandLine(t *testing.T) {
	workIn(t, nil)
	for line, want := range map[string]string{
		"init":                 "choose a kind (article, report, book, thesis, letter, invoice, markdown, html, template)",
		"init bok":             `did you mean "book"?`,
		"watch a.xml b.xml":    "--join",
		"watch -":              "not stdin",
		"watch a.xml -o a.xml": "would overwrite the document",
		"watch a.xml -o a.png": "writes a PDF",
	} {
		got := kitty(t, line, "")
		assert.Equal(t, 2, got.code, line)
		assert.Contains(t, got.stderr, want, line)
	}
}

func TestCompletion(t *testing.T) {
	// Each answer ends in cobra's directive: 0 for files, 4 for none, 6 for no space either, 8 for extensions, 16 for folders.
	for line, want := range map[string]string{
		"init ":                        "book\tA book",
		"init book ":                   ":16",
		"build ":                       "xml md",
		"run ":                         "klt kx :8",
		"run a.klt ":                   ":0",
		"batch ":                       "csv tsv",
		"version ":                     ":4",
		"watch --layout ":              "klt kx :8",
		"build --font-path ":           ":16",
		"build -o ":                    ":0",
		"build --time-limit ":          ":4",
		"build --engine ":              "auto native interp :4",
		"build --pdf ":                 "a-2b a-3b ua-1",
		"build --format ":              "pdf png :4",
		"batch --format ":              "csv",
		"build --set ":                 "overlap= paper=",
		"build --set paper=":           "paper=A4 paper=A5",
		"compile a.klt --set style=bo": "style=book",
	} {
		var stdout, stderr strings.Builder
		execute(t.Context(), strings.Split("__complete "+line, " "), nil, &stdout, &stderr)
		assert.Contains(t, strings.ReplaceAll(stdout.String(), "\n", " "), want, line)
	}
}
