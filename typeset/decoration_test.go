package typeset_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/typeset"
)

// decorated has a little of everything that is painted, and text with tags in a box that is faded.
const decorated = `<document><title>Decorated</title>
	<div border="2pt dashed red" border-radius="6pt" padding="9pt" box-shadow="0 2pt 6pt #0006, inset 0 0 4pt blue"
		background="url(a.png) 0 0 / 3pt, linear-gradient(red, transparent), conic-gradient(gold, white)">
		<p color="#0008">Translucent</p>
	</div>
	<div opacity="0.5" rotate="3deg" fill="yellow" overflow="hidden">
		<p>One <a href="https://example.org">link</a></p><div opacity="0.5"><p>Two</p></div>
	</div></document>`

// backdrops are the files that the boxes in these tests may name.
var backdrops = map[string]string{
	// This is 20pt by 10pt, red on the left and blue on the right.
	"flag.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="20pt" height="10pt" viewBox="0 0 2 1">
		<rect width="1" height="1" fill="red"/><rect x="1" width="1" height="1" fill="blue"/></svg>`,
	"sizeless.svg": `<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%" height="50%" fill="red"/></svg>`,
}

// drawnPages returns the pages of a script's expression, on paper of 60pt by 40pt, with a pixel to the point.
func drawnPages(t *testing.T, expression string) []image.Image {
	t.Helper()
	folder := folderOf(t, backdrops)
	layout := `page({ paper: "60pt 40pt", margin: 0 }); rule("a") { => ` + expression + ` };`
	template, err := typeset.CompileString("layout.klt", layout, typeset.Options{NoSystemFonts: true, Root: folder})
	require.NoError(t, err)
	return pagesDrawnBy(t, template, typeset.Job{Path: filepath.Join(folder, "doc.xml"), XML: []byte("<a/>")})
}

// drawnHTML is drawnPages for a styled page.
func drawnHTML(t *testing.T, sheet, body string) []image.Image {
	t.Helper()
	folder := folderOf(t, backdrops)
	template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true, Root: folder})
	require.NoError(t, err)
	page := `<!DOCTYPE html><style>@page { size: 60pt 40pt; margin: 0 } body { margin: 0 }` + sheet + `</style>` + body
	return pagesDrawnBy(t, template, typeset.Job{Path: filepath.Join(folder, "a.html"), XML: []byte(page), Strict: true})
}

func pagesDrawnBy(t *testing.T, template *typeset.Template, job typeset.Job) (pages []image.Image) {
	t.Helper()
	_, err := template.RenderPNG(t.Context(), job, 72, func(_ int, file []byte) error {
		page, err := png.Decode(bytes.NewReader(file))
		pages = append(pages, page)
		return err
	})
	require.NoError(t, err)
	return pages
}

// mosaicOf names the colour near the middle of each square of 10pt, row by row. White is a dot, and a mixture "?".
func mosaicOf(page image.Image) string {
	names := map[color.RGBA]string{
		{255, 255, 255, 255}: ".", {255, 0, 0, 255}: "r", {0, 0, 255, 255}: "b", {0, 0, 0, 255}: "k",
		{255, 127, 127, 255}: "p", {255, 128, 128, 255}: "p",
	}
	var rows []string
	for _, y := range []int{4, 14, 25, 35} {
		var row strings.Builder
		for _, x := range []int{4, 14, 24, 35, 45, 55} {
			name, isKnown := names[color.RGBAModel.Convert(page.At(x, y)).(color.RGBA)]
			if !isKnown {
				name = "?"
			}
			row.WriteString(name)
		}
		rows = append(rows, row.String())
	}
	return strings.Join(rows, " ")
}

func TestBoxesArePaintedAsCSSSays(t *testing.T) {
	for properties, want := range map[string]string{
		`fill: "red", borderRadius: "20pt 0 0"`:                         ".rrrrr rrrrrr rrrrrr rrrrrr",
		`fill: "red", borderRadius: 999`:                                ".rrrr. rrrrrr rrrrrr .rrrr.",
		`fill: "rgb(255 0 0 / 50%)", width: 10`:                         "p..... p..... p..... p.....",
		`border: "10pt #ff000080"`:                                      "pppppp p....p p....p pppppp",
		`borderLeft: "30pt double red"`:                                 "r.r... r.r... r.r... r.r...",
		`borderTop: "10pt dashed red", width: 50`:                       "rr.rr. ...... ...... ......",
		`borderTop: "10pt dotted red", width: 50`:                       "r.r.r. ...... ...... ......",
		`borderTop: "20pt red", borderLeft: "60pt blue"`:                "rrrrrr rrrrrr bbbbbb bbbbbb",
		`outline: "10pt blue", outlineOffset: -20`:                      "...... .bbbb. .bbbb. ......",
		`width: 20, boxShadow: "10pt 10pt red, 30pt 0 blue"`:            "...bb. ..rbb. ..rbb. ..rbb.",
		`boxShadow: "inset 10pt 10pt red"`:                              "rrrrrr r..... r..... r.....",
		`background: "linear-gradient(red 25%, blue 0 50%, #0000 0)"`:   "rrrrrr bbbbbb ...... ......",
		`background: "linear-gradient(to right top, red 50%, blue 0)"`:  "rbbbbb rrbbbb rrrrbb rrrrrb",
		`background: "conic-gradient(red 25%, blue 0 180deg, white 0)"`: "...rrr ...rrr ...bbb ...bbb",
		`background: "radial-gradient(circle 10pt, red 100%, blue 0)"`:  "bbbbbb bbrrbb bbrrbb bbbbbb",

		`background: "repeating-linear-gradient(90deg, red 0 10pt, blue 0 30pt)"`: "rbbrbb rbbrbb rbbrbb rbbrbb",
		`background: "url(flag.svg) repeat-x 10pt 100%, black"`:                   "kkkkkk kkkkkk kkkkkk brbrbr",
		`background: "url(flag.svg) no-repeat right 10pt top 10pt"`:               "...... ...rb. ...... ......",
		`background: "url(flag.svg) left / cover"`:                                "rrrrbb rrrrbb rrrrbb rrrrbb",
		`background: "url(flag.svg) space no-repeat", width: 50`:                  "rb.rb. ...... ...... ......",
		`background: "url(flag.svg) 0 0 / 50pt auto round no-repeat"`:             "rrrbbb rrrbbb rrrbbb ......",
		`background: "url(flag.svg) content-box", padding: 10`:                    "...... .rbrb. .rbrb. ......",
		`background: "url(sizeless.svg) 0 0 / 20pt no-repeat"`:                    "rr.... rr.... ...... ......",
		`background: "linear-gradient(red, red) 0 0 / 1pt 1pt"`:                   "rrrrrr rrrrrr rrrrrr rrrrrr",
		`border: 10, borderImage: "url(flag.svg) 50%"`:                            "r....b ...... ...... r....b",

		`fill: "red", border: "10pt red", opacity: 0.5`:                      "pppppp pppppp pppppp pppppp",
		`fill: "red", visibility: "hidden"`:                                  "...... ...... ...... ......",
		`fill: "red", clip: "rect(10pt, auto, 20pt, 30pt)"`:                  "...... ...rrr ...... ......",
		`fill: "red", clipPath: "polygon(0 0, 50% 0, 50% 50%, 0 50%)"`:       "rrr... rrr... ...... ......",
		`fill: "red", clipPath: "circle(10pt at 100% 0)"`:                    ".....r ...... ...... ......",
		`fill: "red", width: 10, translate: "200% 25%"`:                      "...... ..r... ..r... ..r...",
		`fill: "red", width: 20, rotate: 90, transformOrigin: "left bottom"`: "...... ...... ...... ......",
		`fill: "red", width: 20, rotate: "-0.25turn", translate: 10`:         "...... rrrr.. rrrr.. ......",
		`fill: "red", width: 10, transform: "scaleX(2) translateX(17.5pt)"`:  "...rr. ...rr. ...rr. ...rr.",
		`fill: "red", transform: "rotateX(90deg)"`:                           "...... ...... ...... ......",
	} {
		pages := drawnPages(t, "box({ height: 40, "+properties+" })")
		assert.Equal(t, want, mosaicOf(pages[0]), properties)
	}
}

func TestSidesOfTwoColoursMeetInAMitre(t *testing.T) {
	page := drawnPages(t, `box({ height: 40, border: 20, borderStyle: "solid", borderColor: "red blue" })`)[0]
	assert.Equal(t, "?rrrr? b?rr?b b?rr?b ?rrrr?", mosaicOf(page))
}

func TestABlurredShadowFollowsTheBellCurve(t *testing.T) {
	page := drawnPages(t, `box({ width: 10, height: 40, translate: "-200pt", boxShadow: "0 0 10pt 220pt black" })`)[0]
	// The edge is at 30pt, and a deviation is 5pt.
	for x, want := range map[int]float64{10: 0, 24: 0.136, 29: 0.46, 35: 0.864, 50: 1} {
		level, _, _, _ := page.At(x, 20).RGBA()
		assert.InDelta(t, want, float64(level)/0xffff, 0.04, "at %d", x)
	}
}

func TestASplitBoxHasNoBorderOrCornerAtTheCut(t *testing.T) {
	pages := drawnPages(t, `box({ border: "10pt blue", borderRadius: 20, fill: "red" },
		[1, 2, 3].map { => box({ height: _1 == 2 ? 40 : 30 }) })`)
	require.Len(t, pages, 3)
	assert.Equal(t, ".bbbb. brrrrb brrrrb brrrrb", mosaicOf(pages[0]))
	assert.Equal(t, "brrrrb brrrrb brrrrb brrrrb", mosaicOf(pages[1]))
	assert.Equal(t, "brrrrb brrrrb brrrrb .bbbb.", mosaicOf(pages[2]))
}

func TestABackgroundGoesOnAcrossPages(t *testing.T) {
	pages := drawnPages(t, `box({ background: "linear-gradient(red 25%, blue 0 75%, black 0)" },
		[1, 2, 3].map { => box({ height: 40 }) })`)
	require.Len(t, pages, 3)
	assert.Equal(t, "rrrrrr rrrrrr rrrrrr bbbbbb", mosaicOf(pages[0]))
	assert.Equal(t, "bbbbbb bbbbbb bbbbbb bbbbbb", mosaicOf(pages[1]))
	assert.Equal(t, "bbbbbb kkkkkk kkkkkk kkkkkk", mosaicOf(pages[2]))
}

func TestPicturesAreFittedToTheirRectangles(t *testing.T) {
	for properties, want := range map[string]string{
		`objectFit: "fill"`:                           "rb.... rb.... ...... ......",
		`objectFit: "cover", objectPosition: "left"`:  "rr.... rr.... ...... ......",
		`objectFit: "contain", objectPosition: "top"`: "rb.... ...... ...... ......",
	} {
		pages := drawnPages(t, `image({ src: "flag.svg", width: 20, height: 20, valign: "top", `+properties+` })`)
		assert.Equal(t, want, mosaicOf(pages[0]), properties)
	}
}

func TestLinksMoveAndAreClippedWithTheirBox(t *testing.T) {
	linkIn := func(attributes string) []display.Link {
		const page = `<document><div %s><p><a href="https://example.org">Harbour</a></p></div></document>`
		return set(t, fmt.Sprintf(page, attributes)).list(0).Links
	}
	plain, moved := linkIn("")[0].Rect, linkIn(`translate="10pt 20pt"`)[0].Rect
	assert.InDelta(t, float64(plain.X+10), float64(moved.X), 1e-6)
	assert.InDelta(t, float64(plain.Y+20), float64(moved.Y), 1e-6)
	assert.InDelta(t, 15, float64(linkIn(`clip="rect(auto 15pt auto auto)"`)[0].Rect.Width), 1e-6)
	assert.Empty(t, linkIn(`visibility="hidden"`))
}

func TestTextThatIsClippedAwayIsReported(t *testing.T) {
	for attributes, isReported := range map[string]bool{
		`clip="rect(0, auto, 14pt, 0)"`: true,
		`clip-path="inset(0 0 0 80%)"`:  true,
		`overflow="hidden"`:             false,
		`clip="rect(0, 0, 0, 0)"`:       false,
		`clip-path="inset(50%)"`:        false,

		`clip="rect(0, auto, 14pt, 0)" visibility="hidden"`: false,
	} {
		xml := `<document><div ` + attributes + `>First<br/>Second</div></document>`
		_, err := trySetting(t, "", xml, typeset.Job{Strict: true})
		if isReported {
			require.ErrorContains(t, err, `is clipped away by its box on page 1`, attributes)
		} else {
			require.NoError(t, err, attributes)
		}
	}
}

func TestAMissingBackgroundIsAnError(t *testing.T) {
	_, err := renderAs(t, typeset.PDF{}, "", `<document><div background="url(gone.png)">Text</div></document>`)
	require.ErrorContains(t, err, "doc.xml:1:11")
	require.ErrorContains(t, err, "gone.png")
}

func TestFadedTextKeepsItsTags(t *testing.T) {
	file, err := renderAs(t, conforming(pdfout.UA1), "", decorated)
	require.NoError(t, err)
	// Each of the two faded boxes is a form that leads to the elements of its own marked content.
	assert.Equal(t, 2, bytes.Count(file, []byte("/I true>>/StructParents")))
}

func TestStyleSheetsPaintBoxesAndTheCanvas(t *testing.T) {
	const square = `div { width: 20pt; height: 20pt } `
	for sheet, want := range map[string]string{
		`body { background: red; margin: 10pt }`:                     "rrrrrr rrrrrr rrrrrr rrrrrr",
		`html { background: blue } body { background: red }`:         "rrrrrr rrrrrr bbbbbb bbbbbb",
		`body { background: url(flag.svg) no-repeat; margin: 10pt }`: "rb.... ...... ...... ......",
		`@page { margin: 10pt } body { background: red }`:            "...... .rrrr. .rrrr. ......",

		`body { overflow: hidden; height: 10pt } div { background: red }`:                "rr.... rr.... ...... ......",
		`div { margin-left: 10pt; background: url(flag.svg) fixed }`:                     ".br... .br... ...... ......",
		`div { color: red; border-left: 10pt solid; box-shadow: 30pt 0 }`:                "r..rrr r..rrr ...... ......",
		`div { border-width: 10pt; outline-width: 10pt }`:                                "...... ...... ...... ......",
		`div { background: red; clip: rect(0, 10pt, 10pt, 0) }`:                          "rr.... rr.... ...... ......",
		`div { background: red; clip: rect(0 10pt 10pt 0); position: fixed }`:            "r..... ...... ...... ......",
		`div { background: red; scale: -1 1; backface-visibility: hidden }`:              "rr.... rr.... ...... ......",
		`div { background: red; transform: rotateY(60deg) rotateY(120deg) }`:             "rr.... rr.... ...... ......",
		`div { background: red; transform: rotateY(3rad); backface-visibility: hidden }`: "...... ...... ...... ......",
	} {
		assert.Equal(t, want, mosaicOf(drawnHTML(t, square+sheet, "<div></div>")[0]), sheet)
	}
}

func TestAStyledPictureIsFittedToItsBox(t *testing.T) {
	const sheet = `img { display: block; width: 20pt; height: 20pt; object-fit: cover; object-position: right }`
	assert.Equal(t, "bb.... bb.... ...... ......", mosaicOf(drawnHTML(t, sheet, `<img src="flag.svg" alt="">`)[0]))
}

func TestAStyledPageMayOverlapButNotLoseText(t *testing.T) {
	const forReaders = "position: absolute; width: 1px; height: 1px; overflow: hidden; "
	for declarations, want := range map[string]string{
		"position: absolute; top: 0":            "",
		"position: absolute; left: -200pt":      "runs off the paper",
		"height: 0; overflow: hidden":           "is clipped away",
		"translate: -200pt; visibility: hidden": "",
		forReaders + "clip: rect(0, 0, 0, 0)":   "",
		forReaders + "left: -9999px":            "",
	} {
		page := `<html xmlns="http://www.w3.org/1999/xhtml"><body><div>Harbour</div>
			<div style="` + declarations + `">Lighthouse</div></body></html>`
		_, err := trySetting(t, "", page, typeset.Job{})
		require.NoError(t, err, declarations)
		_, err = trySetting(t, "", page, typeset.Job{Strict: true})
		if want == "" {
			require.NoError(t, err, declarations)
		} else {
			require.ErrorContains(t, err, want, declarations)
		}
	}
}
