package svg_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/svg"
)

var options = svg.Options{
	Fonts:   fonts.NewLibrary(fonts.Options{NoSystemFonts: true}),
	MayLink: func(address string) bool { return strings.HasPrefix(address, "https:") },
	ReadFile: func(path string) ([]byte, error) {
		if text, ok := map[string]string{
			"parts.svg": `<svg><style>rect { fill: teal }</style><rect id="r" width="2" height="2"/></svg>`,
			"loop.svg":  `<svg width="9" height="9"><rect width="9" height="9"/><image href="loop.svg"/></svg>`,
		}[path]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	},
}

func read(body string) (*svg.Picture, error) {
	return svg.Read("a.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">`+body+`</svg>`), options)
}

// describe gives each mark its place in pixels, and its colour or text.
func describe(marks []content.Mark, m display.Matrix) (lines []string) {
	box := func(r display.Rect) string {
		return fmt.Sprintf("%.0f,%.0f %.0fx%.0f", r.X+0.01, r.Y+0.01, r.Width, r.Height)
	}
	for _, mark := range marks {
		switch mark := mark.(type) {
		case *content.Layer:
			lines = append(lines, describe(mark.Marks, mark.Transform.Then(m))...)
		case *content.Shape:
			if mark.Fill.Opacity > 0 {
				c := mark.Fill.Color
				lines = append(lines, fmt.Sprintf("%s #%02x%02x%02x", box(mark.Path.Transformed(m).Bounds()), c.R, c.G, c.B))
			}
		case *content.Lettering:
			at := m.Apply(mark.At)
			run := mark.Word.Runs[0]
			lines = append(lines, fmt.Sprintf("%.0f,%.0f %q", at.X, at.Y, mark.Word.Text[run.Start:run.End]))
		case *content.Hotspot:
			lines = append(lines, box(m.Cover(mark.Area))+" "+mark.Link.URL)
		}
	}
	return lines
}

func TestWhatIsDrawnWhere(t *testing.T) {
	const square = `<rect class="a b" id="r" width="9" height="9"/>`
	const mono = `<text font-family="Courier" font-size="10" `
	for _, c := range [][2]string{
		{`<rect x="1in" y="10%" width="3pt" height="2em" font-size="5"/>`, "96,10 4x10 #000000"},
		{`<svg x="10" width="40" height="20" viewBox="5 5 10 10"><rect x="5" y="5" width="100%" height="5"/></svg>`, "20,0 20x10 #000000"},
		{`<symbol id="s" viewBox="0 0 9 9">` + square + `</symbol><use href="#s" x="5" width="18" height="18" fill="red"/>`, "5,0 18x18 #ff0000"},
		{`<use href="parts.svg#r" y="3"/>`, "0,3 2x2 #008080"},
		{`<image href="loop.svg" width="18"/>`, "0,0 18x18 #000000"},
		{`<image href="data:image/svg+xml,%3Csvg viewBox='0 0 1 1'%3E%3Crect width='1' height='1'/%3E%3C/svg%3E" width="8" height="4"/>`, "2,0 4x4 #000000"},
		{`<switch><g requiredExtensions="x"/><g systemLanguage="de, en-GB">` + square + `</g><circle r="1"/></switch>`, "0,0 9x9 #000000"},
		{`<g display="none">` + square + `</g><g visibility="hidden">` + square + `</g>`, ""},
		{`<g style="transform: rotate(0.5turn); transform-origin: center">` + square + `</g>`, "91,91 9x9 #000000"},
		{`<g color="red" fill="currentColor"><g color="blue">` + square + `</g></g>`, "0,0 9x9 #0000ff"},
		{`<style>#r { fill: blue } svg .a.b { fill: red }</style>` + square, "0,0 9x9 #0000ff"},
		{`<style>/* } */ rect { fill: blue !important } #r { fill: red }</style>` + square, "0,0 9x9 #0000ff"},
		{`<style>@media print { style ~ :not(g):nth-child(2n) { fill: blue } } @media screen { * { fill: red } }</style>` + square, "0,0 9x9 #0000ff"},
		{`<style>:root { --ink: blue } rect { fill: light-dark(var(--no, var(--ink)), red) }</style>` + square, "0,0 9x9 #0000ff"},
		{`<marker id="m" orient="auto" markerWidth="4"><rect width="4" height="1" fill="context-stroke"/></marker>
			<path d="M9 0V20" fill="none" stroke="red" stroke-width="2" marker-end="url(#m)"/>`, "7,20 2x8 #ff0000"},
		{`<a href="https://example.org">` + square + `</a>`, "0,0 9x9 #000000; 0,0 9x9 https://example.org"},
		{mono + `x="50" y="9" text-anchor="middle">` + "\n a\n <tspan dy='3'> b </tspan> </text>", `41,9 "a "; 53,12 "b"`},
		{mono + `x="1 20" dx="0 0 5" xml:space="preserve">abc  d</text>`, `1,0 "a"; 20,0 "b"; 31,0 "c  d"`},
		{mono + `y="20" dominant-baseline="central">a<tspan baseline-shift="5">b</tspan></text>`, `0,23 "a"; 6,18 "b"`},
		{mono + `>a אב 12 גד b</text>`, `0,0 "a "; 42,0 "אב "; 30,0 "12"; 12,0 " גד"; 60,0 " b"`},
		{mono + `x="90" direction="rtl">אב ab</text>`, `72,0 "אב "; 60,0 "ab"`},
		{mono + `>a <tspan direction="rtl">b!</tspan></text>`, `0,0 "a "; 12,0 "b!"`},
		{mono + `>a <tspan direction="rtl" unicode-bidi="embed">b!</tspan></text>`, `0,0 "a "; 18,0 "b"; 12,0 "!"`},
		{mono + `><tspan style="unicode-bidi: isolate">אב</tspan> 1</text>`, `0,0 "אב"; 12,0 " 1"`},
		{mono + `x="5" unicode-bidi="bidi-override">א<tspan fill="red">ב</tspan></text>`, `5,0 "א"; 11,0 "ב"`},
		{mono + `unicode-bidi="plaintext">אב!</text>`, `0,0 "אב!"`},
		{mono + `x="20" direction="rtl" unicode-bidi="bidi-override">a<tspan fill="red">b</tspan></text>`, `8,0 "b"; 14,0 "a"`},
		{mono + `x="50" y="9" writing-mode="tb">a<tspan fill="red">b</tspan></text>`, `46,9 "a"; 46,15 "b"`},
		{mono + `x="90" text-anchor="end" textLength="50">abc</text>`, `40,0 "abc"`},
		{`<path id="p" d="M5 0V90" fill="none"/>` + mono + `><textPath href="#p" startOffset="50%">ab</textPath></text>`, `5,45 "a"; 5,51 "b"`},
	} {
		picture, err := read(c[0])
		require.NoError(t, err, c[0])
		assert.Empty(t, picture.Faults, c[0])
		assert.Equal(t, c[1], strings.Join(describe(picture.Drawing.Marks, display.Scale(4.0/3, 4.0/3)), "; "), c[0])
	}
}

func TestLettersKernAndJoinAcrossSpans(t *testing.T) {
	glyphs := func(text string) (ids []fonts.GlyphID, end display.Pt) {
		picture, err := read(`<text font-family="DejaVu Sans">` + text + `</text>`)
		require.NoError(t, err)
		for _, mark := range picture.Drawing.Marks[0].(*content.Layer).Marks {
			l := mark.(*content.Lettering)
			for _, glyph := range l.Word.Runs[0].Glyphs {
				ids = append(ids, glyph.ID)
			}
			end = l.At.X + display.Pt(l.Word.Advance)*l.Size
		}
		return ids, end
	}
	for whole, divided := range map[string]string{"AVA": `A<tspan fill="red">V</tspan>A`, "كتب": `ك<tspan fill="red">ت</tspan>ب`} {
		wantIDs, wantEnd := glyphs(whole)
		ids, end := glyphs(divided)
		assert.Equal(t, wantIDs, ids)
		assert.InDelta(t, float64(wantEnd), float64(end), 1e-4)
	}
}

func TestOverlappingPartsOfAClipDoNotCancel(t *testing.T) {
	purposeWith := func(second string) display.Purpose {
		picture, err := read(`<clipPath id="c"><path d="M0 0h9v9H0z"/><path d="` + second + `"/></clipPath><rect width="50" height="50" clip-path="url(#c)"/>`)
		require.NoError(t, err)
		if first, isLayer := picture.Drawing.Marks[0].(*content.Layer).Marks[0].(*content.Layer).Marks[0].(*content.Layer); isLayer {
			return first.Serves
		}
		return display.Painting
	}
	assert.Equal(t, display.LightMask, purposeWith("M5 5v9h9V5z"))
	assert.Equal(t, display.Painting, purposeWith("M20 5v9h9V5z"))
}

func TestAMissingFamilyHasAStandIn(t *testing.T) {
	for family, want := range map[string]string{
		"'Arial-BoldMT'": "LiberationSans-Bold", "Nonesuch, monospace": "LiberationMono", "Times,serif": "LiberationSerif",
		"'trebuchet ms', verdana": "LiberationSans", "MyriadPro-It": "LiberationSans-Italic",
	} {
		picture, err := read(`<text font-family="` + family + `">a</text>`)
		require.NoError(t, err)
		assert.Empty(t, picture.Faults)
		assert.Equal(t, want, picture.Drawing.Marks[0].(*content.Layer).Marks[0].(*content.Lettering).Word.Runs[0].Face.Name)
	}
}

func TestNaturalSize(t *testing.T) {
	for attributes, want := range map[string][2]float64{
		`width="1in" height="36pt"`:                      {72, 36},
		`width="100%" viewBox="0 0 40 20"`:               {30, 15},
		`height="2in" viewBox="0 0 40 20"`:               {288, 144},
		`width="0" height="0"`:                           {0, 0},
		`width="100%" height="100%" data-else="drawing"`: {6, 9},
	} {
		picture, err := svg.Read("a.svg", []byte(`<svg `+attributes+`><rect width="8" height="12"/></svg>`), options)
		require.NoError(t, err)
		size := []float64{float64(picture.Drawing.Width), float64(picture.Drawing.Height)}
		assert.InDeltaSlice(t, want[:], size, 1e-9, attributes)
	}
}

func TestWhatIsNotDrawnIsNamedAtItsPlace(t *testing.T) {
	for body, want := range map[string]string{
		`<g style="filter: url(#f)"/>`:                        "2:4: .*the filter is not drawn",
		`<video/>`:                                            "2:1: .*<video> is not drawn",
		`<rect><animate/></rect>`:                             "2:7: .*the animation <animate> is not drawn",
		`<style>@import "a.css";</style>`:                     "2:8: .*@import is not applied",
		`<style>g:nonsense { fill: red }</style>`:             `2:8: .*"g:nonsense" is not applied`,
		`<style>g { fill: rde }</style><g/>`:                  `2:12: .*fill cannot be "rde"`,
		`<path d="M0 0H9V9X"/>`:                               "2:7: .*drawn only in part",
		`<use href="#no"/>`:                                   `2:6: .*nothing has the id of "#no"`,
		`<g id="g"><use href="#g"/></g>`:                      "2:1: .*<g> refers to itself",
		`<a href="javascript:go()"/>`:                         "2:4: .*no link is made",
		`<text font-family="Zapfino">a</text>`:                `2:29: .*no font family is named "Zapfino"`,
		`<text>a&#x10FFFD;</text>`:                            "2:8: no font has the character",
		`<image href="data:image/png;base64,AAAA"/>`:          "2:8: .*not a JPEG",
		`<foreignObject><table>a</table></foreignObject>`:     "2:16: .*only the text of <table>",
		`<circle id="c" r="1" clip-path="url(#c)"></circle> `: "2:22: .*where a <clipPath> is needed",
	} {
		picture, err := read("\n" + body)
		require.NoError(t, err, body)
		require.Len(t, picture.Faults, 1, body)
		assert.Regexp(t, "^a.svg:"+want, picture.Faults[0].Error())
	}
}

func TestExpansionAndNestingAreBounded(t *testing.T) {
	var doubling, chain strings.Builder
	for i := range 300 {
		fmt.Fprintf(&chain, `<use id="a%d" href="#a%d"/>`, i, i+1)
		if i < 40 {
			fmt.Fprintf(&doubling, `<g id="a%d"><use href="#a%d"/><use href="#a%[2]d"/></g>`, i, i+1)
		}
	}
	_, err := read(doubling.String() + `<path id="a40" d="M0 0` + strings.Repeat("h1", 1000) + `"/>`)
	require.ErrorContains(t, err, "repeats its parts beyond the limit")
	_, err = read(chain.String())
	require.ErrorContains(t, err, "nested more deeply than the limit of 256")
}

func samples(tb testing.TB) (all [][]byte) {
	tb.Helper()
	paths, err := filepath.Glob("../../../testdata/svg/*.svg")
	require.NoError(tb, err)
	require.NotEmpty(tb, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(tb, err)
		all = append(all, data)
	}
	return all
}

func FuzzRead(f *testing.F) {
	for _, data := range samples(f) {
		if len(data) < 4000 {
			f.Add(data)
		}
	}
	f.Add([]byte(`<svg><path id="p" d="M0 0h9"/><text x="1 2" textLength="9" style="font: bold 9px/2 a; --a: var(--a)"><textPath href="#p">ab</textPath></text></svg>`))
	f.Add([]byte(`<svg><style>@media print{a>b:not([c~="d"]):nth-child(2n+1){e:f}}</style><foreignObject><div style="display:flex"><h1>a</h1><br/></div></foreignObject></svg>`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if picture, err := svg.Read("a.svg", data, options); err == nil {
			assert.NotContains(t, fmt.Sprint(picture.Drawing.Size()), "NaN")
		}
	})
}

func BenchmarkRead(b *testing.B) {
	all := samples(b)
	for b.Loop() {
		for _, data := range all {
			_, err := svg.Read("a.svg", data, options)
			require.NoError(b, err)
		}
	}
}

func TestSelectorsOfSiblingsInALongRow(t *testing.T) {
	squares := strings.Repeat(`<rect width="1" height="1"/>`, 10_000)
	picture, err := read(`<style>circle ~ rect { fill: blue } circle ~ :nth-child(2n) { fill: red }</style>` + squares + `<circle/>` + squares)
	require.NoError(t, err)
	lines := describe(picture.Drawing.Marks, display.Scale(1/0.75, 1/0.75))
	assert.Equal(t, []string{"0,0 1x1 #000000", "0,0 1x1 #0000ff", "0,0 1x1 #ff0000"}, lines[9_999:10_002])
}
