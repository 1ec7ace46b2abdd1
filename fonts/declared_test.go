package fonts_test

import (
	"encoding/binary"
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/go-fonts/dejavu/dejavusansmono"
	"github.com/go-fonts/dejavu/dejavuserif"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/fonts/internal/woff"
)

// packedFont returns a few letters of DejaVu Sans, as the family Packed. The WOFF2 has all three transforms.
func packedFont(t testing.TB, extension string) []byte {
	data, err := os.ReadFile("testdata/packed." + extension)
	require.NoError(t, err)
	return data
}

func shapedWith(t *testing.T, font *fonts.Font, text string) *fonts.Word {
	shaper, err := font.Shaper(fonts.Shaping{})
	require.NoError(t, err)
	word, err := shaper.Shape(text)
	require.NoError(t, err)
	return word
}

func faceNames(word *fonts.Word) (names []string) {
	for _, run := range word.Runs {
		names = append(names, run.Face.Name)
	}
	return names
}

func TestPackedFontsHaveTheirOutlinesAndWidths(t *testing.T) {
	draw := func(font *fonts.Font) ([][]fonts.Segment, fonts.Em) {
		word := shapedWith(t, font, "Sé&@gio")
		require.Len(t, word.Runs, 1)
		var glyphs []fonts.GlyphID
		for _, glyph := range word.Runs[0].Glyphs {
			glyphs = append(glyphs, glyph.ID)
		}
		outlines, err := word.Runs[0].Face.Outlines(glyphs)
		require.NoError(t, err)
		return outlines, word.Advance
	}
	for _, extension := range []string{"woff", "woff2"} {
		library := libraryOf(t, files{"a." + extension: packedFont(t, extension)})
		wantOutlines, wantWidth := draw(selectFont(t, library, fonts.Query{Family: "DejaVu Sans"}))
		outlines, width := draw(selectFont(t, library, fonts.Query{Family: "Packed"}))
		assert.Equal(t, wantOutlines, outlines, extension)
		assert.InDelta(t, float64(wantWidth), float64(width), 1e-6, extension)
	}
}

func TestPackedFontsCannotGrowWithoutBound(t *testing.T) {
	const firstLengthAt = 44 + 12
	bomb := packedFont(t, "woff")
	binary.BigEndian.PutUint32(bomb[firstLengthAt:], 1<<30)
	_, err := woff.Unpack(bomb)
	require.ErrorContains(t, err, "far more")

	const directoryAt = 48
	bomb = slices.Insert(packedFont(t, "woff2"), directoryAt, 0, 0x84, 0x80, 0x80, 0x80, 0)
	_, err = woff.Unpack(bomb)
	require.ErrorContains(t, err, "far more")
}

func FuzzUnpack(f *testing.F) {
	f.Add(packedFont(f, "woff"))
	f.Add(packedFont(f, "woff2"))
	f.Fuzz(func(t *testing.T, data []byte) {
		font, _ := woff.Unpack(data)
		require.LessOrEqual(t, len(font), 400*len(data)+8<<20)
	})
}

func fileOf(data []byte) []*fonts.File {
	return []*fonts.File{fonts.NewFile("a.ttf", func() ([]byte, error) { return data, nil })}
}

func TestDeclaredFaces(t *testing.T) {
	unread := fonts.NewFile("b.ttf", func() ([]byte, error) {
		t.Error("a face that no text needs was read")
		return nil, nil
	})
	missing := fonts.NewFile("c.ttf", func() ([]byte, error) { return nil, errors.New("c.ttf is gone") })
	library := libraryOf(t, nil)
	declared := library.Declare([]fonts.Declaration{
		{Family: "Own", Files: fileOf(dejavuserif.TTF)},
		{Family: "Own", Files: fileOf(packedFont(t, "woff2")), Ranges: []fonts.Range{{First: '&', Last: '&'}}},
		{Family: "Own", Files: []*fonts.File{unread}, Ranges: []fonts.Range{{First: 0x400, Last: 0x4FF}}},
		{Family: "Own", Files: fileOf(dejavusansmono.TTF), Lightest: 600, Boldest: 900},
		{Family: "Own", Files: []*fonts.File{missing}, Locals: []string{"LiberationMono-BoldItalic"}, Italic: true},
		{Family: "Gone", Files: []*fonts.File{missing}},
	})
	font := func(query fonts.Query) *fonts.Font {
		query.Declared = declared
		return selectFont(t, library, query)
	}

	regular := font(fonts.Query{Family: "own"})
	assert.Equal(t, "DejaVuSerif", regular.Face.Name)
	assert.Equal(t, []string{"DejaVuSerif", "Packed", "DejaVuSerif"}, faceNames(shapedWith(t, regular, "a&o")))

	bold := shapedWith(t, font(fonts.Query{Family: "Own", Weight: fonts.Bold}), "a")
	assert.Equal(t, []string{"DejaVuSansMono"}, faceNames(bold))
	assert.False(t, bold.Runs[0].Thickened)
	assert.Equal(t, "LiberationMono-BoldItalic", font(fonts.Query{Family: "Own", Italic: true}).Face.Name)

	gone := font(fonts.Query{Family: "Gone?, sans-serif"})
	assert.Equal(t, "LiberationSans", gone.Face.Name)
	assert.Contains(t, gone.Mismatch, "c.ttf is gone")

	library.Expect("Own")
	_, err := library.Select(fonts.Query{Family: "Own"})
	require.ErrorContains(t, err, "no font family")
}

func TestOptionalFamilies(t *testing.T) {
	library := libraryOf(t, nil)
	for families, name := range map[string]string{
		"Segoe UI?, Helvetica?, serif": "LiberationSans",
		"Times New Roman?":             "LiberationSerif",
		"Nothing?":                     "STIXTwoText-Regular",
	} {
		require.NoError(t, library.Check(families))
		assert.Equal(t, name, selectFont(t, library, fonts.Query{Family: families}).Face.Name)
	}
	require.Error(t, library.Check("Nothing?, Arial"))
}
