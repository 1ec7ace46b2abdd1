//go:build external

package typeset_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/tiff"

	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/typeset"
)

// A validator can pass a file that no viewer draws. These tests have three viewers draw each kind of file.

// viewers has the commands that draw each page of in.pdf, at 36 pixels to the inch, into files named after the viewer.
var viewers = map[string][]string{
	"poppler": {"pdftoppm", "-png", "-r", "36", "in.pdf", "poppler"},
	"mupdf":   {"mutool", "draw", "-q", "-r", "36", "-o", "mupdf-%04d.png", "flat.pdf"},
	// Ghostscript smooths nothing by itself, and says what is wrong with a file only if it is not asked to be quiet.
	// It inks every pixel that a shape touches, so its pixels must be well below the width of a barcode's bars.
	"ghostscript": {
		"gs", "-dPDFSTOPONWARNING", "-sDEVICE=png16m", "-r216", "-dDownScaleFactor=6", "-o", "ghostscript-%04d.png", "in.pdf",
	},
}

// chatter is what the viewers say of any file. Debian builds MuPDF without colour management.
var chatter = regexp.MustCompile(`(?m)^(GPL Ghostscript \d|Copyright \(C\)|This software is supplied|see the file COPYING|` +
	`Processing pages \d|Page \d+$|warning: ICC support is not available).*\n`)

// flatten copies a PDF, and makes the appearances of its fields part of its pages. MuPDF would otherwise put a flag
// of its own on a signature field that is still empty.
func flatten(t *testing.T, from, to string) {
	t.Helper()
	if strings.Contains(outputOf(t, "pdfinfo", from), "AcroForm") {
		outputOf(t, "qpdf", "--flatten-annotations=all", from, to)
	} else {
		require.NoError(t, os.Link(from, to))
	}
}

// drawnBy returns the pages of a PDF as each viewer draws them, and fails if one complains.
func drawnBy(t *testing.T, pdf []byte) map[string][]image.Image {
	t.Helper()
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "in.pdf"), pdf, 0o600))
	flatten(t, filepath.Join(folder, "in.pdf"), filepath.Join(folder, "flat.pdf"))
	pages := map[string][]image.Image{}
	for viewer, words := range viewers {
		command := exec.CommandContext(t.Context(), words[0], words[1:]...)
		command.Dir = folder
		said, err := command.CombinedOutput()
		require.NoError(t, err, "%s: %s", words[0], said)
		assert.Empty(t, chatter.ReplaceAllString(string(said), ""), "%s complains", viewer)
		paths, err := filepath.Glob(filepath.Join(folder, viewer+"-*.png"))
		require.NoError(t, err)
		for _, path := range paths {
			file, err := os.Open(path)
			require.NoError(t, err)
			page, err := png.Decode(file)
			require.NoError(t, err)
			require.NoError(t, file.Close())
			pages[viewer] = append(pages[viewer], page)
		}
	}
	return pages
}

// squareSide is in pixels: about a line of text.
const squareSide = 6

// inkIn returns how far the mean red, green and blue of a part of a page fall short of white.
func inkIn(page image.Image, part image.Rectangle) (ink [3]int) {
	part = part.Intersect(page.Bounds())
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			r, g, b, _ := page.At(x, y).RGBA()
			for i, level := range [...]uint32{r, g, b} {
				ink[i] += 255 - int(level>>8)
			}
		}
	}
	for i := range ink {
		ink[i] /= squareSide * squareSide
	}
	return ink
}

// firstUnlikeSquare describes a square of a page that has another colour on its twin, or that has ink where the twin
// is blank. The second finds missing text, which is too pale at this size for the first.
func firstUnlikeSquare(page, twin image.Image, tolerance int) string {
	const clearInk, noInk = 24, 2
	most := func(ink [3]int) int { return max(ink[0], ink[1], ink[2]) }
	// Viewers round the size of a page differently, so its last pixels and slight shifts are not compared.
	shared := page.Bounds().Intersect(twin.Bounds()).Size()
	for y := 0; y+squareSide < shared.Y; y += squareSide {
		for x := 0; x+squareSide < shared.X; x += squareSide {
			square := image.Rect(x, y, x+squareSide, y+squareSide)
			a, b := inkIn(page, square), inkIn(twin, square)
			isLost := most(a) > clearInk && most(inkIn(twin, square.Inset(-2))) < noInk
			isAdded := most(b) > clearInk && most(inkIn(page, square.Inset(-2))) < noInk
			if isLost || isAdded || !isMatchedNearby(a, twin, square, tolerance) {
				return fmt.Sprintf("at %v the ink is %v, not %v", square.Min, b, a)
			}
		}
	}
	return ""
}

// isMatchedNearby reports whether some ink is that of a square, or of one that lies a pixel away.
func isMatchedNearby(ink [3]int, page image.Image, square image.Rectangle, tolerance int) bool {
	for _, shift := range [...]image.Point{{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}} {
		other := inkIn(page, square.Add(shift))
		difference := 0
		for i := range ink {
			difference = max(difference, ink[i]-other[i], other[i]-ink[i])
		}
		if difference <= tolerance {
			return true
		}
	}
	return false
}

// How far the levels of a square may differ. Each viewer has its own idea of what inks look like.
const (
	screenTolerance = 48
	inkTolerance    = 120
)

// refusal matches the error for a document that cannot conform.
var refusal = regexp.MustCompile(`PDF/(A-[23]b|UA-1|X-4) (needs|does not allow|cannot be promised)`)

// assertViewersAgree writes a document in each kind of PDF that it can be, and compares every page of each, in each
// viewer, with the plain one in poppler. It returns the kinds that the document cannot be.
func assertViewersAgree(t *testing.T, tolerance int, write func(typeset.PDF) ([]byte, error)) (refused []string) {
	t.Helper()
	var want []image.Image
	for _, kind := range []typeset.PDF{
		{}, conforming(pdfout.A2b), conforming(pdfout.A3b), conforming(pdfout.UA1), forPress(t, pdfout.X4),
	} {
		name := kind.Standards.String()
		pdf, err := write(kind)
		if err != nil && refusal.MatchString(err.Error()) {
			refused = append(refused, name)
			continue
		}
		require.NoError(t, err, name)
		drawn := drawnBy(t, pdf)
		if want == nil {
			want = drawn["poppler"]
			require.NotEmpty(t, want)
		}
		allowed := tolerance
		if kind.Profile != nil {
			allowed = inkTolerance // Viewers may show what the press would make of the colours.
		}
		for viewer, pages := range drawn {
			require.Len(t, pages, len(want), "%s in %s", name, viewer)
			for i, page := range pages {
				assert.Empty(t, firstUnlikeSquare(want[i], page, allowed), "%q in %s, page %d", name, viewer, i+1)
			}
		}
	}
	return refused
}

// writerOf returns what writes a job with a layout, or with the document's own if that is "".
func writerOf(t *testing.T, layout string, job typeset.Job) func(typeset.PDF) ([]byte, error) {
	return func(kind typeset.PDF) ([]byte, error) {
		options := typeset.Options{NoSystemFonts: true, PDF: kind}
		template, err := typeset.ByDocument(options)
		if layout != "" {
			template, err = typeset.Compile(layout, options)
		}
		require.NoError(t, err)
		var pdf bytes.Buffer
		_, err = template.Render(t.Context(), &pdf, job)
		return pdf.Bytes(), err
	}
}

func TestViewersAgreeOnTheExamples(t *testing.T) {
	t.Parallel()
	check := func(name, layout string, job typeset.Job) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			refused := assertViewersAgree(t, screenTolerance, writerOf(t, layout, job))
			t.Logf("refused: %v", refused)
			if layout == "" {
				assert.Empty(t, refused, "only a batch's layout may stand in the way of a standard")
			}
		})
	}
	for _, path := range documentsIn(t, "../examples/*") {
		check(filepath.Base(path), "", typeset.Job{Path: path})
	}
	for name, example := range batchExamples {
		folder := filepath.Join("../examples", name)
		record := recordsOf(t, filepath.Join(folder, example.records))[0]
		check(example.records, filepath.Join(folder, example.layout), typeset.Job{Node: record})
	}
}

// jobWith returns a job for a document in a folder with some files.
func jobWith(t *testing.T, files map[string]string, body string) typeset.Job {
	t.Helper()
	files["doc.xml"] = `<document paper="A5"><title>T</title>` + body + `</document>`
	return typeset.Job{Path: filepath.Join(folderOf(t, files), "doc.xml")}
}

// swatches shows a solid colour, a faded one, and a gradient from one to white.
func swatches(color string) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="300" height="40"><title>Swatches</title>
		<linearGradient id="g%[2]x"><stop stop-color="%[1]s"/><stop offset="1" stop-color="white"/></linearGradient>
		<rect width="60" height="40" fill="%[1]s"/><rect x="70" width="60" height="40" fill="%[1]s" fill-opacity=".6"/>
		<g opacity=".6"><rect x="140" width="60" height="20" fill="%[1]s"/><rect x="140" y="20" width="60" height="20" fill="%[1]s"/></g>
		<rect x="210" width="90" height="40" fill="url(#g%[2]x)"/></svg>`, color, color)
}

const (
	processRed = "cmyk(0%, 100%, 80%, 20%)"
	spotBlue   = "spot(Reflex Blue, 100%, 80%, 0%, 0%)"
)

// The examples are all in the colours of a screen.
func TestViewersAgreeOnInksAndPictures(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	body := swatches(processRed) + swatches(spotBlue) + swatches("black") + "<p>"
	for _, name := range []string{
		"cmyk.jpg", "faded-cmyk.tif", "profile.jpg", "profile-palette.png", "grey-profile.jpg", "progressive-restarts.jpg",
	} {
		data, err := os.ReadFile("../internal/images/testdata/" + name)
		require.NoError(t, err)
		files[name] = string(data)
		body += `<img src="` + name + `" alt="Quarters" width="90pt"/> `
	}
	job := jobWith(t, files, body+"</p>")
	assert.Empty(t, assertViewersAgree(t, inkTolerance, writerOf(t, "", job)))
}

func TestBlackAndSpotColoursKeepToTheirOwnPlates(t *testing.T) {
	for color, plates := range map[string][]string{
		"black":                  {"Black"},
		"cmyk(0%, 100%, 0%, 0%)": {"Black", "Magenta"},
		spotBlue:                 {"Black", "Reflex Blue"},
	} {
		pdf, err := writerOf(t, "", jobWith(t, map[string]string{}, swatches(color)))(forPress(t, pdfout.X4))
		require.NoError(t, err)
		folder := folderOf(t, map[string]string{"in.pdf": string(pdf)})
		outputOf(t, "gs", "-q", "-sDEVICE=tiffsep", "-r36", "-o", filepath.Join(folder, "plate.tif"), filepath.Join(folder, "in.pdf"))
		paths, err := filepath.Glob(filepath.Join(folder, "plate(*).tif"))
		require.NoError(t, err)
		var inked []string
		for _, path := range paths {
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			plate, err := tiff.Decode(bytes.NewReader(data))
			require.NoError(t, err)
			if inkIn(plate, plate.Bounds()) != [3]int{} {
				inked = append(inked, strings.TrimSuffix(strings.TrimPrefix(filepath.Base(path), "plate("), ").tif"))
			}
		}
		assert.Equal(t, plates, inked, color)
	}
}

func TestAPageMadeForAnotherDeviceStillConforms(t *testing.T) {
	t.Parallel()
	folder, kinds := t.TempDir(), []typeset.PDF{conforming(pdfout.A2b), forPress(t, pdfout.A2b)}
	for i, inner := range kinds {
		head, err := writerOf(t, "", jobWith(t, map[string]string{}, swatches(processRed)+swatches(spotBlue)+swatches("#369")))(inner)
		require.NoError(t, err)
		job := jobWith(t, map[string]string{"head.pdf": string(head)}, `<img src="head.pdf" alt="Head" width="70%"/>`)
		assertViewersAgree(t, inkTolerance, writerOf(t, "", job))
		for k, outer := range kinds {
			pdf, err := writerOf(t, "", job)(outer)
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(filepath.Join(folder, fmt.Sprintf("%d-in-%d.pdf", i, k)), pdf, 0o600))
		}
	}
	files := map[string]string{}
	var pictures string
	for _, name := range []string{"profile.jpg", "profile-palette.png", "grey-profile.jpg", "faded-cmyk.tif"} {
		data, err := os.ReadFile("../internal/images/testdata/" + name)
		require.NoError(t, err)
		files[name] = string(data)
		pictures += `<img src="` + name + `" alt="Quarters"/>`
	}
	for i, kind := range kinds {
		pdf, err := writerOf(t, "", jobWith(t, files, pictures))(kind)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(folder, fmt.Sprintf("pictures-%d.pdf", i)), pdf, 0o600))
	}
	requireValid(t, folder, map[string]int{"2b": 6})
}
