//go:build external

package typeset_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

// assertLooksLikeItsPDF compares the first pages with what a program of poppler draws.
func assertLooksLikeItsPDF(t *testing.T, program string, template *typeset.Template, job typeset.Job) {
	const dpi = 150
	pdf := filepath.Join(t.TempDir(), "out.pdf")
	job.Pages = typeset.PageRanges{{First: 1, Last: *comparedPages}}
	require.NoError(t, os.WriteFile(pdf, render(t, template, job), 0o600))
	_, err := template.RenderPNG(t.Context(), job, dpi, func(page int, file []byte) error {
		got, err := png.Decode(bytes.NewReader(file))
		require.NoError(t, err)
		args := []string{"-png", "-singlefile", "-r", strconv.Itoa(dpi), "-f", strconv.Itoa(page), pdf}
		if program == "pdftocairo" {
			args = append(args, "-")
		}
		want := pixelsFrom(t, program, args...)
		require.True(t, want.Bounds().Max.Sub(got.Bounds().Max).In(image.Rect(0, 0, 2, 2)), "poppler rounds the size up, and no more")
		share := unlikeShare(got, want)
		t.Logf("page %d: %.3f%% differs", page, 100*share)
		assert.Less(t, share, 0.0002, "page %d", page)
		return nil
	})
	require.NoError(t, err)
}

var comparedPages = flag.Int("compared-pages", 2, "how many pages of each example to compare with poppler's, or 0 for all")

func TestPNGsOfTheExamplesLookAsPdftoppmDrawsThem(t *testing.T) {
	template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true})
	require.NoError(t, err)
	for _, path := range append(examples(t), "../examples/markdown/tides.md") {
		t.Run(filepath.Base(path), func(t *testing.T) { assertLooksLikeItsPDF(t, "pdftoppm", template, typeset.Job{Path: path}) })
	}
}

func TestPNGsOfSVGLookAsCairoDrawsThem(t *testing.T) {
	template, err := typeset.ByDocument(withTestdata)
	require.NoError(t, err)
	paths, err := filepath.Glob("testdata/svg/*.svg")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		xml := strings.ReplaceAll(`<document margin="5mm"><img src="PATH" width="100%"/></document>`, "PATH", path)
		t.Run(filepath.Base(path), func(t *testing.T) {
			assertLooksLikeItsPDF(t, "pdftocairo", template, typeset.Job{Path: "doc.xml", XML: []byte(xml)})
		})
	}
}

func TestPNGsBlendAsCairoDoes(t *testing.T) {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><linearGradient id="across"><stop stop-color="#fe1"/><stop offset="1" stop-color="#108"/></linearGradient>
		<linearGradient id="down" x2="0" y2="1"><stop stop-color="#0d4"/><stop offset="1" stop-color="#e3f" stop-opacity="0.7"/></linearGradient>`
	for i, mode := range strings.Fields("multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion hue saturation color luminosity") {
		svg += fmt.Sprintf(`<g transform="translate(%d %d)"><rect width="8" height="8" fill="url(#across)"/>
			<rect x="1" y="1" width="8" height="8" fill="url(#down)" style="mix-blend-mode: %s"/></g>`, i%4*10, i/4*10, mode)
	}
	template, err := typeset.ByDocument(bundledFonts)
	require.NoError(t, err)
	assertLooksLikeItsPDF(t, "pdftocairo", template, typeset.Job{XML: []byte("<document>" + svg + "</svg></document>"), Strict: true})
}

func TestPickedPagesMakeASoundPDF(t *testing.T) {
	template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true})
	require.NoError(t, err)
	pdf := filepath.Join(t.TempDir(), "out.pdf")
	_, err = template.RenderFile(t.Context(), pdf, typeset.Job{Path: "../examples/book/book.xml", Pages: typeset.PageRanges{{First: 2, Last: 5}, {First: 8, Last: 8}}})
	require.NoError(t, err)
	assert.Contains(t, outputOf(t, "qpdf", "--check", pdf), "No syntax or stream encoding errors")
	assert.Regexp(t, `Pages: +5\n`, outputOf(t, "pdfinfo", pdf))
	assert.Contains(t, outputOf(t, "pdfinfo", "-struct", pdf), "Document")
}

func TestPNGsShowEachFormOfGlyph(t *testing.T) {
	template, err := builtinStyles()
	require.NoError(t, err)
	const forms = `<p>鯨の海<strong>鯨の海</strong><em slant="italic">鯨の海</em><span weight="bold" slant="italic" color="red">鯨の海</span><span stance="together">123</span></p>`
	// The large glyphs are thickened, since poppler moves plain ones of that size to whole pixels.
	const large = `<p size="140pt" weight="bold">鯨<span slant="italic">海</span></p>`
	for _, rest := range []string{`size="40pt">` + forms, `size="40pt" writing="vertical">` + forms, `writing="vertical" bleed="5mm" crop-marks="yes">` + large} {
		xml := `<document lang="ja" ` + rest + `</document>`
		assertLooksLikeItsPDF(t, "pdftoppm", template, typeset.Job{XML: []byte(xml)})
	}
}

func TestPNGsOfDecorationLookAsCairoDrawsThem(t *testing.T) {
	template, err := typeset.ByDocument(withTestdata)
	require.NoError(t, err)
	assertLooksLikeItsPDF(t, "pdftocairo", template, typeset.Job{Path: "testdata/specimens/decoration.xml"})
}
