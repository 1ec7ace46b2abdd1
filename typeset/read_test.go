package typeset_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

// saved writes files below a new folder, and returns it.
func saved(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	}
	return folder
}

// printed returns the text of a job's pages, with a space for each line end.
func printed(t *testing.T, layout string, job typeset.Job) (string, error) {
	t.Helper()
	template, err := builtinStyles()
	if layout != "" {
		template, err = typeset.CompileString("layout.klt", layout, bundledFonts)
	}
	require.NoError(t, err)
	job.Strict = true
	pages, _, err := template.Pages(t.Context(), job)
	if err != nil {
		return "", err
	}
	var all []string
	for page := range pages.Pages {
		for _, l := range (result{Document: pages}).lines(page) {
			all = append(all, strings.Fields(l.text)...)
		}
	}
	return strings.Join(all, " "), nil
}

func pictureFile(t *testing.T) string {
	t.Helper()
	data, err := os.ReadFile("../examples/book/whale.png")
	require.NoError(t, err)
	return string(data)
}

func TestEPUBIsOneBookPackedOrNot(t *testing.T) {
	files := map[string]string{
		"META-INF/container.xml": `<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>`,
		"OPS/book.opf": `<package xmlns="http://www.idpf.org/2007/opf"><manifest><item id="a" href="a.xhtml"/><item id="b" href="t/b.xhtml"/></manifest>
			<spine><itemref idref="a"/><itemref idref="b"/></spine></package>`,
		"OPS/a.xhtml":   `<html><p id="p">See <a href="t/b.xhtml#p"/></p></html>`,
		"OPS/t/b.xhtml": `<html><p id="p">Whale <img src="../../art/w.png"/></p></html>`,
		"art/w.png":     pictureFile(t),
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	require.NoError(t, archive.AddFS(os.DirFS(saved(t, files))))
	require.NoError(t, archive.Close())
	const layout = `rule("html") { => [pageBreak(), apply()] }; rule("p") { &(n) => paragraph({ id: n.attr("id") }, apply()) };
		rule("a") { &(n) => pageRef(n.attr("href").subString(1)) }; rule("img") { &(n) => image({ src: n.attr("src"), width: 9 }) };`
	for _, path := range []string{saved(t, files) + "/OPS/book.opf", saved(t, map[string]string{"b.EPUB": packed.String()}) + "/b.EPUB"} {
		text, err := printed(t, layout, typeset.Job{Path: path})
		require.NoError(t, err)
		assert.Equal(t, "See 2 Whale", text)
	}
	text, err := printed(t, layout, typeset.Job{Path: "in-memory.epub", XML: packed.Bytes()})
	require.NoError(t, err)
	assert.Equal(t, "See 2 Whale", text)
}

func TestEPUBsOfOneNameInMemoryShareNoPictureOrSheet(t *testing.T) {
	template, err := builtinStyles()
	require.NoError(t, err)
	pageWith := func(pictureColor, textColor string) (page string) {
		files := map[string]string{
			"META-INF/container.xml": `<container><rootfiles><rootfile full-path="b.opf"/></rootfiles></container>`,
			"b.opf": `<package xmlns="http://www.idpf.org/2007/opf"><manifest><item id="a" href="a.xhtml"/></manifest>
				<spine><itemref idref="a"/></spine></package>`,
			"a.xhtml": `<html xmlns="http://www.w3.org/1999/xhtml"><head><link rel="stylesheet" href="a.css"/></head>
				<body><p><span>Whale</span> <img src="a.svg" alt="A dot"/></p></body></html>`,
			"a.css": "span { color: " + textColor + " }",
			"a.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">
				<circle r="40" fill="` + pictureColor + `"/></svg>`,
		}
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		require.NoError(t, archive.AddFS(os.DirFS(saved(t, files))))
		require.NoError(t, archive.Close())
		job := typeset.Job{Path: "book.epub", XML: packed.Bytes()}
		_, err := template.RenderPNG(t.Context(), job, 36, func(_ int, png []byte) error {
			page += string(png)
			return nil
		})
		require.NoError(t, err)
		return page
	}
	first := pageWith("#a00", "#a00")
	assert.NotEqual(t, first, pageWith("#00a", "#a00"))
	assert.NotEqual(t, first, pageWith("#a00", "#00a"))
	assert.Equal(t, first, pageWith("#a00", "#a00"))
}

func TestDefaultRootOfAChapter(t *testing.T) {
	folder := saved(t, map[string]string{"a/content.opf": "", "b/css/x.css": "", "c/text/1.xhtml": ""})
	for path, want := range map[string]string{"a/t/1.xhtml": "a", "a/t/1.xml": "a/t", "b/text/1.xhtml": "b", "b/t/1.xhtml": "b/t", "c/text/1.xhtml": "c/text"} {
		assert.Equal(t, filepath.Join(folder, want), typeset.DefaultRoot(filepath.Join(folder, path)), path)
	}
}

func TestInclusionsStayBelowTheRoot(t *testing.T) {
	folder := saved(t, map[string]string{
		"in/a.xml": `<document><include xmlns="http://www.w3.org/2001/XInclude" href="../other.md" parse="text"/></document>`,
		"in/a.md":  `<include file="../other.md"/>`,
		"other.md": "text",
	})
	for _, name := range []string{"in/a.xml", "in/a.md"} {
		_, err := printed(t, "", typeset.Job{Path: filepath.Join(folder, name)})
		assert.ErrorContains(t, err, "outside the folders that may be read")
	}
}

func TestJoinedMarkdown(t *testing.T) {
	folder := saved(t, map[string]string{"1.md": "# One\n\n[On](b/2.md#two)", "b/2.md": "# Two\n\n[Back](../1.md) ![](w.png)", "b/w.png": pictureFile(t)})
	text, err := printed(t, "", typeset.Job{Path: folder + "/1.md", Join: []string{folder + "/b/2.md"}})
	require.NoError(t, err)
	assert.Equal(t, "One On Two Back 1", text)
}

func TestMarkdownKeepsAShortListingWholeAndWithItsIntroduction(t *testing.T) {
	template, err := builtinStyles()
	require.NoError(t, err)
	for lines := 25; lines < 40; lines++ {
		text := strings.Repeat("Text.\n\n", lines) + "Type *this*:\n\n```\na\nb\nc\nd\ne\n```\n\n" + strings.Repeat("Text.\n\n", 5)
		pages, _, err := template.Pages(t.Context(), typeset.Job{Path: "a.md", XML: []byte(text), Params: map[string]string{"style": "book"}})
		require.NoError(t, err)
		assert.Contains(t, strings.Join(result{Document: pages}.texts(), "\n"), "Type this: | a | b | c | d | e", lines)
	}
}

func TestKiTTysBook(t *testing.T) {
	const book = "% Whales\n% Ishmael\n\nA study\n\n<param style=\"BookA4\"/>\n<style-info name=\"table.label\" value=\"Tab.\"/>\n" +
		"<style-info name=\"chapter.style\" value=\"DESIGN\"/>\n<toc/>\n\n# Sea\n\n> In short.\n\n" +
		"\\\\nameref{Sizes}, \\\\nameref{Deep} on \\\\pageref{Deep}, \\\\nameref{T}, \\\\ref{M}.\n\n" +
		"<set-column value=\"2\"/>\n\n## Deep\n\n\\\\hspace{1em}Down\\\\vspace{1em}\n\n<set-column value=\"1\"/>\n\n## Wide\n\n```math:label=M\n1\n```\n\n<appendix/>\n\n# Sizes\n\n" +
		"<context label=\"T\"/>\n<context caption=\"Tons\"/>\n<context hline-header=\"double\"/>\n| a |\n|---|\n| 1 |\n"
	for design, opening := range map[string]string{"StandardBook": "Chapter 1 Sea", "BigChapter1": "Chapter 1 Sea", "BigChapter2": "Chapter 1 Sea", "BigChapter3": "1 Sea"} {
		text, err := printed(t, "", typeset.Job{Path: "a.md", XML: []byte(strings.Replace(book, "DESIGN", design, 1))})
		require.NoError(t, err)
		assert.Contains(t, text, "A study Whales Ishmael Contents")
		assert.Contains(t, text, "iii "+opening+" In short. Appendix A Sizes, 1.1 Deep on 1, Tab. A.1 Tons, 1.1. 1.1 Deep Down 1.2 Wide")
	}
	_, err := printed(t, "", typeset.Job{Path: "a.md", XML: []byte(book)})
	assert.ErrorContains(t, err, `a.md:8:1: chapter.style: there is no design "DESIGN"`)
}

func TestMarkdownExampleInEachStyle(t *testing.T) {
	for _, style := range []string{"article", "book", "letter"} {
		text, err := printed(t, "", typeset.Job{Path: "../examples/markdown/tides.md", Params: map[string]string{"style": style}})
		require.NoError(t, err, style)
		assert.Contains(t, text, `C:\Tides\level.py`)
	}
}

func TestManualsMarkdownPlugIns(t *testing.T) {
	manual, err := os.ReadFile("../docs/markdown.md")
	require.NoError(t, err)
	example := regexp.MustCompile("(?s)```javascript\n(.*?)```\\s*```markdown\n(.*?)```").FindSubmatch(manual)
	job := typeset.Job{Path: "a.md", XML: example[2]}
	text, err := printed(t, string(example[1]), job)
	require.NoError(t, err)
	assert.Equal(t, "1. Departure The Pequod (240 tons) sailed at noon. 1", text)

	_, err = printed(t, "", job)
	require.ErrorContains(t, err, `there is no style "Logbook"`)
	assert.ErrorContains(t, err, `a.md:6:5: unknown command \ship`)
}
