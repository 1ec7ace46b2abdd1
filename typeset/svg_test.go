package typeset_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

const tinySVG = `<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"><title>A bar</title><rect width="80" height="9"/><text y="30">word</text></svg>`

var withTestdata = typeset.Options{Root: "testdata", NoSystemFonts: true}

func setIn(t *testing.T, folder, body string) (result, error) {
	t.Helper()
	template, err := typeset.ByDocument(typeset.Options{Root: folder, NoSystemFonts: true})
	require.NoError(t, err)
	pages, report, err := template.Pages(t.Context(), typeset.Job{Path: filepath.Join(folder, "doc.xml"), XML: []byte("<document>" + body + "</document>")})
	return result{pages, report.Warnings}, err
}

func TestSVGIsTheSameFromAFileCompressedOrInline(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(tinySVG))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	folder := folderOf(t, map[string]string{"a.svg": "\ufeff\n" + tinySVG, "a.svgz": packed.String()})
	var first [][]display.Point
	for _, body := range []string{`<img src="a.svg"/>`, `<img src="a.svgz"/>`, tinySVG} {
		r, err := setIn(t, folder, body)
		require.NoError(t, err)
		assert.Empty(t, r.warnings)
		list := r.list(0)
		assert.Equal(t, "word", string(list.TextOf(&list.Runs[0])))
		assert.Equal(t, "A bar", list.Tags[0].Element.Alt)
		corners := onPaper(list)
		assert.InDelta(t, 60, float64(corners[0][1].X-corners[0][0].X), 1e-9)
		if first == nil {
			first = corners
		}
		assert.Equal(t, first, corners)
	}
}

func TestInlineSVGBelongsToItsDocument(t *testing.T) {
	r := set(t, `<document><p><svg width="0" height="0" style="display: none"><symbol id="dot"><rect width="9" height="9" fill="currentColor"/></symbol></svg></p>
		<p id="here" color="red">A <svg id="icon" width="1em" height="1em"><a href="#here"><use href="#dot"/></a></svg> <a href="#icon">B</a></p></document>`)
	list := r.list(0)
	require.Len(t, list.Shapes, 1)
	assert.Equal(t, display.Color{R: 255}, list.Shapes[0].Fill.Color)
	assert.Equal(t, "here", list.Links[0].Destination)
	assert.InDelta(t, 6.75, float64(list.Links[0].Rect.Width), 1e-9)
	assert.Len(t, r.Pages, 1)
}

func TestTheLabelsOfDiagramEditorsWrapInTheirBoxes(t *testing.T) {
	r := set(t, `<document><svg width="200" height="100"><switch><foreignObject width="100%" height="100%"><div xmlns="http://www.w3.org/1999/xhtml"
		style="display: flex; align-items: unsafe center; justify-content: unsafe center; width: 70px; height: 1px; padding-top: 50px; margin-left: 10px">
		<div style="font-size: 0"><div style="font-size: 12px; font-family: Helvetica">Too <b>long</b> for one line<p>Next</p></div></div></div></foreignObject>
		<text>Too lo...</text></switch></svg></document>`)
	assert.Equal(t, "Too long for | one line | Next | 1", r.page(0))
	next := r.find(t, "Next")
	assert.InDelta(t, 45, (next.left+next.right)/2, 0.01)
}

func TestInkscapesFlowedTextWraps(t *testing.T) {
	r := set(t, `<document><svg width="200" height="100"><flowRoot style="font: 12px Arial; fill: red"><flowRegion><rect x="10" width="70" height="90"/></flowRegion>
		<flowPara>Too long for one line</flowPara><flowPara>Next</flowPara></flowRoot></svg></document>`)
	assert.Equal(t, "Too long for | one line | Next | 1", r.page(0))
	assert.Equal(t, display.Color{R: 255}, r.run(t, "Next").Color)
}

func TestFaultsInAnSVGFilePointIntoIt(t *testing.T) {
	outside := folderOf(t, map[string]string{"secret.png": picture(t)})
	folder := folderOf(t, map[string]string{
		"blur.svg":   "<svg>\n<rect width='9' height='9' filter='url(#b)'/></svg>",
		"broken.svg": "<svg>\n<g></svg>",
		"page.svg":   "<html/>",
		"remote.svg": "<svg>\n<image href='https://example.org/a.png'/></svg>",
		"nosy.svg":   "<svg>\n<image href='" + filepath.ToSlash(outside) + "/secret.png'/></svg>",
	})
	r, err := setIn(t, folder, `<img src="blur.svg"/><img src="blur.svg"/>`)
	require.NoError(t, err)
	require.Len(t, r.warnings, 1)
	assert.Contains(t, r.warnings[0].Error(), "blur.svg:2:28: ")
	assert.Contains(t, r.warnings[0].Render(), "the picture is shown here")
	for name, want := range map[string]string{
		"broken.svg": `broken.svg:2:`, "page.svg": `page.svg:1:1: .*found <html>`, "remote.svg": `remote.svg:2:8: .*never fetched`, "nosy.svg": `nosy.svg:2:8: .*outside`,
	} {
		_, err := setIn(t, folder, `<img src="`+name+`"/>`)
		require.Error(t, err)
		assert.Regexp(t, want, err.Error())
	}
}

func TestATemplateNoticesANewNeighbourOfAnSVG(t *testing.T) {
	folder := folderOf(t, map[string]string{"art/a.svg": `<svg><image href="b%20c.png"/></svg>`})
	template, err := typeset.ByDocument(typeset.Options{Root: folder, NoSystemFonts: true})
	require.NoError(t, err)
	job := typeset.Job{Path: filepath.Join(folder, "doc.xml"), XML: []byte(`<document><img src="art/a.svg"/></document>`)}
	_, _, err = template.Pages(t.Context(), job)
	require.ErrorContains(t, err, "b c.png")

	neighbour := filepath.Join(folder, "art", "b c.png")
	require.NoError(t, os.WriteFile(neighbour, []byte(picture(t)), 0o600))
	pages, report, err := template.Pages(t.Context(), job)
	require.NoError(t, err)
	assert.Len(t, result{Document: pages}.list(0).Pictures, 1)
	assert.Contains(t, report.Inputs, neighbour)
}

func TestAnSVGIsStoredOnceWhateverItsSize(t *testing.T) {
	template, err := typeset.ByDocument(withTestdata)
	require.NoError(t, err)
	for _, name := range []string{"structure", "paint", "graph"} {
		forms := func(widths ...string) int {
			var body strings.Builder
			for _, width := range widths {
				body.WriteString(`<img src="testdata/svg/` + name + `.svg" width="` + width + `"/><pagebreak/>`)
			}
			job := typeset.Job{Path: "doc.xml", XML: []byte("<document>" + body.String() + "</document>"), Strict: true}
			pdf := render(t, template, job)
			assert.Equal(t, pdf, render(t, template, job))
			return bytes.Count(pdf, []byte("/Subtype/Form"))
		}
		once := forms("9cm")
		assert.Positive(t, once)
		assert.Equal(t, once, forms("1cm", "4cm", "12cm"), name)
	}
}

// FuzzSVGToPDF follows odd sizes and styles through layout and into the file.
func FuzzSVGToPDF(f *testing.F) {
	f.Add(`<pattern id="p" width="1e-9" height="1e9"><text font-size="1e9" stroke="url(#g)">a</text></pattern><rect width="9" height="9" fill="url(#p)"/>`)
	f.Add(`<radialGradient id="g" r="1e-9" spreadMethod="repeat"><stop/><stop offset="1" stop-opacity="0"/></radialGradient><text fill="url(#g)" rotate="9">ab</text>`)
	f.Add(`<mask id="m"><circle r="9" fill="red"/></mask><foreignObject width="9" mask="url(#m)"><p style="font: 9px/0 a">a<sup>b</sup></p></foreignObject>`)
	template, err := builtinStyles()
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, body string) {
		job := typeset.Job{XML: []byte(`<document><svg viewBox="0 0 20 20">` + body + `</svg></document>`), Draft: true}
		if _, err := template.Render(t.Context(), io.Discard, job); err != nil {
			assert.NotContains(t, err.Error(), "internal error")
		}
	})
}
