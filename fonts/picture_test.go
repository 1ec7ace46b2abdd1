package fonts_test

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"

	"github.com/go-fonts/dejavu/dejavuserif"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// These are of DejaVu Serif.
const (
	unitsPerEm = 2048
	glyphOfA   = 36
	glyphOfO   = 50
)

// one is 1 as a COLR table writes fractions.
const one = 1 << 14

func u16(values ...int) []byte { return sfnt.AppendU16(nil, values...) }

func u24(value int) []byte { return append([]byte{0}, u16(value)...) }

func u32(values ...int) (data []byte) {
	for _, value := range values {
		data = sfnt.AppendU16(data, value>>16, value)
	}
	return data
}

// withTables returns DejaVu Serif with more tables, and without those that are given as nil.
func withTables(t testing.TB, changes map[string]sfnt.Table) []byte {
	font, err := sfnt.Open(dejavuserif.TTF, 0)
	require.NoError(t, err)
	tables := map[string]sfnt.Table{}
	for _, tag := range []string{"OS/2", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name", "post"} {
		tables[tag] = font.Table(tag)
	}
	for tag, table := range changes {
		tables[tag] = table
		if table == nil {
			delete(tables, tag)
		}
	}
	return sfnt.Write(tables)
}

// shapeA shapes the letter A in a version of DejaVu Serif.
func shapeA(t testing.TB, changes map[string]sfnt.Table) (*fonts.Word, error) {
	library := libraryOf(t, files{"color.ttf": withTables(t, changes)})
	font, err := library.Select(fonts.Query{Family: "DejaVu Serif"})
	if err != nil {
		return nil, err
	}
	return shaperOf(t, font, fonts.Shaping{}).Shape("A")
}

func pictureOfA(t *testing.T, changes map[string]sfnt.Table) *fonts.Picture {
	word, err := shapeA(t, changes)
	require.NoError(t, err)
	require.Len(t, picturesOf(word), 1)

	face := word.Runs[0].Face
	outlines, err := face.Outlines([]fonts.GlyphID{glyphOfA})
	require.NoError(t, err)
	assert.Empty(t, outlines[0], "the glyph itself would show through its picture")
	_, err = face.Subset([]fonts.GlyphID{0, glyphOfA})
	require.NoError(t, err)
	return picturesOf(word)[0]
}

// painted returns the tables in which A is a paint of COLR version 1. The palette is red and blue.
func painted(paint []byte) map[string]sfnt.Table {
	const headerSize, firstPaint = 34, 10
	header := slices.Concat(u16(1, 0), u32(0, 0), u16(0), u32(headerSize, 0, 0, 0, 0))
	return map[string]sfnt.Table{
		"COLR": slices.Concat(header, u32(1), u16(glyphOfA), u32(firstPaint), paint),
		"CPAL": slices.Concat(u16(0, 2, 1, 2), u32(14), u16(0), []byte{0, 0, 255, 255, 255, 0, 0, 255}),
	}
}

var (
	red  = fonts.PictureColor{R: 255, Opacity: 1}
	blue = fonts.PictureColor{B: 255, Opacity: 1}
)

// paint returns a paint table that has some numbers, and the offset of one other table.
func paint(format byte, inner []byte, numbers ...int) []byte {
	return slices.Concat([]byte{format}, u24(4+2*len(numbers)), u16(numbers...), inner)
}

func solid(index int) []byte { return append([]byte{2}, u16(index, one)...) }

func withinO(inner []byte) []byte { return paint(10, inner, glyphOfO) }

func composite(mode byte, source, backdrop []byte) []byte {
	return slices.Concat([]byte{32}, u24(8), []byte{mode}, u24(8+len(source)), source, backdrop)
}

func redToBlue(extend byte) []byte { return append([]byte{extend}, u16(2, 0, 0, one, one, 1, one)...) }

func shapeOf(t *testing.T, layers []fonts.PictureLayer) *fonts.PictureShape {
	require.Len(t, layers, 1)
	shape, ok := layers[0].(*fonts.PictureShape)
	require.True(t, ok, "%T", layers[0])
	return shape
}

func groupOf(t *testing.T, layer fonts.PictureLayer) *fonts.PictureGroup {
	group, ok := layer.(*fonts.PictureGroup)
	require.True(t, ok, "%T", layer)
	return group
}

func TestALayerTakesItsColourFromThePaletteOrTheText(t *testing.T) {
	assert.Equal(t, blue, shapeOf(t, pictureOfA(t, painted(withinO(solid(1)))).Layers).Color)

	picture := pictureOfA(t, painted(withinO(solid(0xffff))))
	assert.True(t, picture.UsesTextColor)
	assert.True(t, shapeOf(t, picture.Layers).Color.IsTextColor)
}

func TestTransformsMoveTheOutlinesWithinThem(t *testing.T) {
	const translate, scale, rotateAround = 14, 20, 26
	plain := withinO(solid(0))
	box := pictureOfA(t, painted(plain)).Box

	moved := pictureOfA(t, painted(paint(translate, paint(scale, plain, one/2), unitsPerEm, 0))).Box
	assert.InDelta(t, 1+box.Left/2, moved.Left, 1e-6)
	assert.InDelta(t, box.Top/2, moved.Top, 1e-6)

	turned := pictureOfA(t, painted(paint(rotateAround, plain, one/2, unitsPerEm, 0))).Box
	assert.InDelta(t, 1-box.Top, turned.Left, 1e-6)
	assert.InDelta(t, box.Right-1, turned.Top, 1e-6)
}

func TestGradients(t *testing.T) {
	const linear, radial, sweep = 4, 6, 8
	const pad, repeat, reflect = 0, 1, 2
	gradientOf := func(fill []byte) *fonts.PictureGradient {
		return shapeOf(t, pictureOfA(t, painted(withinO(fill))).Layers).Gradient
	}
	colorsOf := func(gradient *fonts.PictureGradient) (colors []fonts.PictureColor) {
		for _, stop := range gradient.Stops {
			colors = append(colors, stop.Color)
		}
		return colors
	}
	// The O is less than an em wide, so half an em comes twice across it.
	across := []int{0, 0, unitsPerEm / 2, 0, 0, unitsPerEm}
	padded := gradientOf(paint(linear, redToBlue(pad), across...))
	assert.Equal(t, []fonts.PictureColor{red, blue}, colorsOf(padded))
	assert.InDelta(t, 0.5, padded.Transform[0]*padded.To.X, 1e-6)
	assert.Equal(t, []fonts.PictureColor{red, blue, red, blue}, colorsOf(gradientOf(paint(linear, redToBlue(repeat), across...))))
	assert.Equal(t, []fonts.PictureColor{red, blue, blue, red}, colorsOf(gradientOf(paint(linear, redToBlue(reflect), across...))))

	shrinking := gradientOf(paint(radial, redToBlue(pad), 0, 0, 900, 0, 0, 100))
	assert.Equal(t, []fonts.PictureColor{blue, red}, colorsOf(shrinking))
	assert.InDelta(t, 900, shrinking.ToRadius, 1e-6)

	fan := groupOf(t, pictureOfA(t, painted(withinO(paint(sweep, redToBlue(pad), 800, 800, -one, one)))).Layers[0])
	assert.NotEmpty(t, fan.Clip)
	assert.Greater(t, shapeOf(t, fan.Layers[:1]).Color.R, uint8(250))
	assert.Greater(t, shapeOf(t, fan.Layers[len(fan.Layers)-1:]).Color.B, uint8(250))
}

func TestCompositesBecomeMasksAndBlends(t *testing.T) {
	const sourceIn, multiply = 5, 23
	masked := groupOf(t, pictureOfA(t, painted(composite(sourceIn, solid(0), withinO(solid(1))))).Layers[0])
	assert.Equal(t, fonts.CoverMask, groupOf(t, masked.Layers[0]).Mask)
	assert.Equal(t, red, shapeOf(t, groupOf(t, masked.Layers[1]).Layers).Color)

	blended := groupOf(t, pictureOfA(t, painted(composite(multiply, solid(0), withinO(solid(1))))).Layers[0])
	assert.True(t, blended.IsIsolated)
	assert.Equal(t, "Multiply", groupOf(t, blended.Layers[1]).Blend)
}

func squarePNG(t testing.TB, side int) []byte {
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))))
	return file.Bytes()
}

// sbixOf returns a table in which A is a bitmap, at 20 pixels to the em and 2 below the baseline.
func sbixOf(t testing.TB, file []byte) sfnt.Table {
	font, err := sfnt.Open(dejavuserif.TTF, 0)
	require.NoError(t, err)
	record := slices.Concat(u16(0, -2), []byte("png "), file)
	strike := u16(20, 72)
	offset := len(strike) + 4*(font.GlyphCount()+1)
	for glyph := range font.GlyphCount() + 1 {
		strike = append(strike, u32(offset)...)
		if glyph == glyphOfA {
			offset += len(record)
		}
	}
	return slices.Concat(u16(1, 1), u32(1, 12), strike, record)
}

func TestABitmapIsPlacedByItsMetrics(t *testing.T) {
	file := squarePNG(t, 10)
	picture := pictureOfA(t, map[string]sfnt.Table{"sbix": sbixOf(t, file), "glyf": nil, "loca": nil})
	assert.Equal(t, []fonts.PictureLayer{&fonts.PictureBitmap{File: file}}, picture.Layers)
	box := picture.Box
	assert.InDeltaSlice(t, []float64{0, -0.1, 0.5, 0.4}, []float64{box.Left, box.Bottom, box.Right, box.Top}, 1e-6)
}

func TestAPictureThatCannotBeDrawnIsAnError(t *testing.T) {
	const drawing = `<svg><path id="glyph36"/></svg>`
	for want, changes := range map[string]map[string]sfnt.Table{
		"its layers have no end":      painted(append([]byte{11}, u16(glyphOfA)...)),
		"its palette has no colour 7": painted(withinO(solid(7))),
		`its "COLR" table is damaged`: painted([]byte{99}),
		"its bitmap is damaged":       {"sbix": sbixOf(t, squarePNG(t, 10)[:50])},
		"table of bitmaps is damaged": {"CBDT": u32(0)},
		"only in the font's SVG table": {
			//nolint:gocritic // A tag has four bytes.
			"SVG ": slices.Concat(u16(0), u32(10, 0), u16(1, glyphOfA, glyphOfA), u32(14, len(drawing)), []byte(drawing)),
			"loca": make([]byte, 1<<15),
		},
	} {
		_, err := shapeA(t, changes)
		require.ErrorContains(t, err, want)
		require.ErrorContains(t, err, "color.ttf")
	}
}

func FuzzPaints(f *testing.F) {
	f.Add(withinO(paint(6, redToBlue(1), 0, 0, 900, 5, 5, 100)))
	f.Add(composite(11, withinO(paint(8, redToBlue(2), 8, 8, 0, 9)), paint(28, withinO(solid(1)), 99, 99)))
	f.Fuzz(func(t *testing.T, paint []byte) {
		if _, err := shapeA(t, painted(paint)); err != nil {
			require.ErrorContains(t, err, "color.ttf")
		}
	})
}
