package typeset_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

var bundledFonts = typeset.Options{NoSystemFonts: true}

var builtinStyles = sync.OnceValues(func() (*typeset.Template, error) { return typeset.ByDocument(bundledFonts) })

// result is a document as far as its finished pages.
type result struct {
	*display.Document
	warnings typeset.Diagnostics
}

// trySetting sets XML with a layout script or, if that is empty, with the built-in styles.
func trySetting(t *testing.T, layout, xml string, job typeset.Job) (result, error) {
	t.Helper()
	template, err := builtinStyles()
	if layout != "" {
		template, err = typeset.CompileString("layout.klt", layout, bundledFonts)
	}
	if err != nil {
		return result{}, err
	}
	job.Path, job.XML = "doc.xml", []byte(xml)
	pages, report, err := template.Pages(t.Context(), job)
	return result{pages, report.Warnings}, err
}

// setWith requires that there be nothing to warn of.
func setWith(t *testing.T, layout, xml string) result {
	t.Helper()
	r, err := trySetting(t, layout, xml, typeset.Job{Strict: true})
	require.NoError(t, err)
	return r
}

func set(t *testing.T, xml string) result {
	t.Helper()
	return setWith(t, "", xml)
}

func (r result) list(page int) *display.List {
	list := new(display.List)
	r.Pages[page].Content.Paint(list)
	return list
}

// line is the text that is painted in one go along a baseline, with what is raised or lowered from it.
type line struct {
	text              string
	left, right, base float64
}

// lines are in the order of painting. A gap wider than a space counts as one.
func (r result) lines(page int) (lines []line) {
	list := r.list(page)
	for i := range list.Runs {
		run := &list.Runs[i]
		glyphs, size := list.GlyphsOf(run), float64(run.Size)
		if len(glyphs) == 0 {
			continue
		}
		last := glyphs[len(glyphs)-1]
		left, base := float64(run.Origin.X)+float64(glyphs[0].X), float64(run.Origin.Y)
		right := float64(run.Origin.X) + float64(last.X) + advance(run, last)
		if n := len(lines) - 1; n < 0 || math.Abs(base-lines[n].base) > 0.7*size || left < lines[n].right-size {
			lines = append(lines, line{left: left, right: left, base: base})
		}
		current := &lines[len(lines)-1]
		text := list.TextOf(run)
		for _, glyph := range glyphs {
			x := float64(run.Origin.X) + float64(glyph.X)
			if x-current.right > 0.25*size {
				current.text += " "
			}
			current.text += string(text[:glyph.TextLen])
			text, current.right = text[glyph.TextLen:], x+advance(run, glyph)
		}
		current.right = right
	}
	for i := range lines {
		lines[i].text = strings.Join(strings.Fields(lines[i].text), " ")
	}
	return slices.DeleteFunc(lines, func(l line) bool { return l.text == "" })
}

func advance(run *display.Run, glyph display.Glyph) float64 {
	return float64(run.Size) * float64(run.Face.Advance(fonts.GlyphID(glyph.ID)))
}

// page has " | " between the lines of a page.
func (r result) page(page int) string {
	var texts []string
	for _, l := range r.lines(page) {
		texts = append(texts, l.text)
	}
	return strings.Join(texts, " | ")
}

func (r result) texts() (pages []string) {
	for i := range r.Pages {
		pages = append(pages, r.page(i))
	}
	return pages
}

// find returns the first line that holds some text.
func (r result) find(t *testing.T, text string) line {
	t.Helper()
	for page := range r.Pages {
		for _, l := range r.lines(page) {
			if strings.Contains(l.text, text) {
				return l
			}
		}
	}
	require.Failf(t, "text is missing", "%q is not in %q", text, r.texts())
	return line{}
}

// run returns the first run on the first page that holds some text.
func (r result) run(t *testing.T, text string) display.Run {
	t.Helper()
	list := r.list(0)
	i := slices.IndexFunc(list.Runs, func(run display.Run) bool { return strings.Contains(string(list.TextOf(&run)), text) })
	require.GreaterOrEqual(t, i, 0, "%q is not in %q", text, r.page(0))
	return list.Runs[i]
}

// folderOf makes a temporary folder from names and contents, and returns its real path.
func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	folder, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for name, text := range files {
		path := filepath.Join(folder, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	}
	return folder
}

// picture is a PNG of 40 by 20 points.
func picture(t *testing.T) string {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 40, 20))))
	return file.String()
}

const sentence = "It is a way I have of driving off the spleen and regulating the circulation. "
