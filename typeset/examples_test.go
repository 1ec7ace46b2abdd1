package typeset_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset"
)

func examples(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob("../examples/*/*.xml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return paths
}

func TestExamplesBuildWithoutWarningsAndAlikeInEachEngine(t *testing.T) {
	engines := []script.Engine{script.Interpreter, script.Auto}
	if script.NativeUnavailable() == nil {
		engines = append(engines, script.Native)
	}
	for _, path := range examples(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var first []byte
			for _, engine := range engines {
				template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true, Engine: engine})
				require.NoError(t, err)
				pdf := render(t, template, typeset.Job{Path: path, Strict: true})
				if first == nil {
					first = pdf
				}
				assert.Equal(t, first, pdf, engine)
			}
		})
	}
}

// TestManualExamples builds each example in the manual. XML directly after a script is that script's document,
// and a text block after either has the lines of the pages.
func TestManualExamples(t *testing.T) {
	example := regexp.MustCompile("(?ms)^(?:```javascript\n([^`]*)^```\n\\s*)?^```xml\n([^`]*)^```\n(?:\\s*^```text\n([^`]*)^```$)?")
	folder := folderOf(t, map[string]string{"fluke.png": picture(t), "logo.png": picture(t)})
	options := typeset.Options{Root: folder, NoSystemFonts: true}
	for _, name := range []string{"tables.md", "vocabulary.md", "layouts.md", "drawing.md", "languages.md", "invoices.md", "xhtml.md", "tei.md", "code.md", "charts.md", "math.md", "pdf.md"} {
		data, err := os.ReadFile(filepath.Join("..", "docs", name))
		require.NoError(t, err)
		text := strings.ReplaceAll(string(data), "\r\n", "\n")
		found := example.FindAllStringSubmatch(text, -1)
		require.Len(t, found, strings.Count(text, "```xml"))
		scripts := 0
		for _, parts := range found {
			layout, xml, want := parts[1], parts[2], parts[3]
			if layout != "" {
				scripts++
			}
			before, _, _ := strings.Cut(text, parts[0])
			t.Run(fmt.Sprintf("%s:%d", name, strings.Count(before, "\n")+1), func(t *testing.T) {
				template, err := typeset.ByDocument(options)
				if layout != "" {
					template, err = typeset.CompileString(filepath.Join(folder, "layout.klt"), layout, options)
				} else if !strings.HasPrefix(xml, "<document") {
					xml = "<document>" + xml + "</document>"
				}
				require.NoError(t, err)
				pages, _, err := template.Pages(t.Context(), typeset.Job{Path: filepath.Join(folder, "doc.xml"), XML: []byte(xml), Strict: true})
				require.NoError(t, err)
				if want != "" {
					lines := strings.ReplaceAll(strings.Join(result{Document: pages}.texts(), " | "), " | ", "\n")
					assert.Equal(t, strings.TrimSpace(want), withoutLeaders(lines))
				}
			})
		}
		assert.Equal(t, strings.Count(text, "```javascript"), scripts, "each script in %s needs a document to run on", name)
	}
}

func TestTheManualsGoCodeIsThatOfTheExamples(t *testing.T) {
	read := func(path string) string {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		return strings.Join(strings.Fields(string(data)), " ")
	}
	blocks := regexp.MustCompile("```go (.*?) ```").FindAllStringSubmatch(read("../docs/go-api.md"), -1)
	require.NotEmpty(t, blocks)
	paths, err := filepath.Glob("*/example_test.go")
	require.NoError(t, err)
	programs := read("example_test.go")
	for _, path := range paths {
		programs += read(path)
	}
	for _, block := range blocks {
		assert.Contains(t, programs, block[1])
	}
}
