package typeset_test

import (
	"cmp"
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

func examples(t testing.TB) []string {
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

func manualPage(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// manualPages returns the paths of the README and of the pages in docs.
func manualPages(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob("../docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return append([]string{"../README.md"}, paths...)
}

// assertExample builds a document strictly, with a layout unless that is empty, and compares its lines with any that are wanted.
func assertExample(t *testing.T, folder, layout, xml, want string) {
	t.Helper()
	options := typeset.Options{Root: folder, NoSystemFonts: true}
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
}

// TestManualExamples builds each example in the manual. XML directly after a script is that script's document,
// and a text block after either has the lines of the pages. HTML before them is the template page.html.
func TestManualExamples(t *testing.T) {
	example := regexp.MustCompile("(?ms)^(?:```html\n([^`]*)^```\n\\s*)?" +
		"^(?:```javascript\n([^`]*)^```\n\\s*)?^```xml\n([^`]*)^```\n(?:\\s*^```text\n([^`]*)^```$)?")
	folder := folderOf(t, map[string]string{"fluke.png": picture(t), "logo.png": picture(t), "refs.bib": manualsWorks(t)})
	// The examples on these pages have tests of their own, but for a sketch of a tree in xml.md.
	testedElsewhere := regexp.MustCompile(`^(functions|language|library.*|markdown|tutorial|xml)\.md$`)
	for _, path := range manualPages(t) {
		name, text := filepath.Base(path), manualPage(t, path)
		if testedElsewhere.MatchString(name) {
			continue
		}
		found := example.FindAllStringSubmatch(text, -1)
		require.Len(t, found, strings.Count(text, "```xml"))
		scripts := 0
		for _, parts := range found {
			page, layout, xml, want := parts[1], parts[2], parts[3], parts[4]
			if layout != "" {
				scripts++
			} else if page != "" {
				layout = `using kitty.template; template("page.html");`
			}
			require.NoError(t, os.WriteFile(filepath.Join(folder, "page.html"), []byte(page), 0o666))
			before, _, _ := strings.Cut(text, parts[0])
			t.Run(fmt.Sprintf("%s:%d", name, strings.Count(before, "\n")+1), func(t *testing.T) {
				assertExample(t, folder, layout, xml, want)
			})
		}
		assert.Equal(t, strings.Count(text, "```javascript"), scripts, "each script in %s needs a document to run on", name)
	}
}

// TestTheExamplesOfTheFunctions runs each on the document at the top of their page.
func TestTheExamplesOfTheFunctions(t *testing.T) {
	template, err := typeset.ByDocument(typeset.Options{})
	require.NoError(t, err)
	folder := folderOf(t, map[string]string{
		"logo.png":  picture(t),
		"refs.bib":  "@book{beale, author = {Thomas Beale}, title = {The Sperm Whale}, year = 1839}",
		"house.css": "dish { color: navy }",
		"page.html": "<p>{@day} at {$host}</p>",
		"terms.pdf": string(render(t, template, typeset.Job{XML: []byte("<document><p>Terms</p></document>")})),
	})
	sections := strings.Split(manualPage(t, "../docs/functions.md"), "\n### ")
	block := func(language, text string) string {
		_, rest, _ := strings.Cut(text, "```"+language+"\n")
		inside, _, _ := strings.Cut(rest, "```")
		return inside
	}
	xml := block("xml", sections[0])
	for _, section := range sections[1:] {
		name, _, _ := strings.Cut(section, "\n")
		t.Run(name, func(t *testing.T) {
			layout := block("javascript", section)
			require.Contains(t, layout, name)
			assertExample(t, folder, layout, xml, block("text", section))
		})
	}
}

func TestTheRecipesSlipIsAtTheFootHoweverFullThePage(t *testing.T) {
	_, recipe, _ := strings.Cut(manualPage(t, "../docs/recipes.md"), "## A slip")
	_, recipe, _ = strings.Cut(recipe, "```javascript\n")
	layout, _, _ := strings.Cut(recipe, "```")
	template, err := typeset.CompileString("slip.klt", layout, typeset.Options{NoSystemFonts: true})
	require.NoError(t, err)
	lastLine := func(items int) line {
		xml := `<bill due="1">` + strings.Repeat("<item>Oil</item>", items) + "</bill>"
		pages, _, err := template.Pages(t.Context(), typeset.Job{XML: []byte(xml)})
		require.NoError(t, err)
		lines := result{Document: pages}.lines(len(pages.Pages) - 1)
		return lines[len(lines)-1]
	}
	for _, items := range []int{50, 58, 61} {
		assert.Equal(t, lastLine(1), lastLine(items), items)
	}
}

func TestTheGalleryShowsEveryExample(t *testing.T) {
	folders, err := os.ReadDir("../examples")
	require.NoError(t, err)
	gallery := manualPage(t, "../docs/gallery.md")
	for _, folder := range folders {
		picture := "gallery/" + folder.Name() + ".png"
		assert.Contains(t, gallery, picture)
		assert.FileExists(t, "../docs/"+picture, "add the example to tools/gallery, and run that")
	}
	assert.Contains(t, manualPage(t, "../README.md"), manualPage(t, "../examples/menu/menu.klt"))
}

// TestTutorialsPages builds the tutorial's first document with its script so far, wherever a text block shows the page.
func TestTutorialsPages(t *testing.T) {
	var layout, xml string
	shown := 0
	for _, block := range regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$").FindAllStringSubmatch(manualPage(t, "../docs/tutorial.md"), -1) {
		switch block[1] {
		case "javascript":
			layout += block[2]
		case "xml":
			xml = cmp.Or(xml, block[2])
		case "text":
			assertExample(t, t.TempDir(), layout, xml, block[2])
			shown++
		}
	}
	assert.Positive(t, shown)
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
