package fonts_test

import (
	"slices"
	"testing"
	"unicode/utf16"

	"github.com/go-fonts/dejavu/dejavusans"
	"github.com/go-fonts/dejavu/dejavuserif"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
	"github.com/kitty-typeset/kitty/internal/diag"
)

// called returns a copy of DejaVu Sans under another name, which must be no longer than a hundred letters.
func called(t *testing.T, family string) []byte {
	var name []byte
	for _, unit := range utf16.Encode([]rune(family)) {
		name = append(name, u16(int(unit))...)
	}
	const windows, unicode, english, familyName = 3, 1, 0x409, 1
	table := slices.Concat(u16(0, 1, 18, windows, unicode, english, familyName, len(name), 0), name)
	return damaged(t, dejavusans.TTF, "name", func(old sfnt.Table) { copy(old, table) })
}

func TestFallbackTakesTheFamilyThatGoesBestWithTheText(t *testing.T) {
	library := libraryOf(t, files{
		"1.ttf": called(t, "Some Looped Lao"), "2.ttf": called(t, "Some Sans Lao UI"),
		"3.ttf": called(t, "Some Sans Lao"), "4.ttf": called(t, "Some Serif Lao"),
	})
	for family, want := range map[string]string{"serif": "Some Serif Lao", "sans-serif": "Some Sans Lao"} {
		word := shape(t, selectFont(t, library, fonts.Query{Family: family}), fonts.Shaping{}, "ລາວ")
		assert.Equal(t, want, word.Runs[0].Face.Name)
	}
}

func TestFallbackPassesOverAFontThatCannotJoinTheScript(t *testing.T) {
	unjoined := renamed(renamed(called(t, "Some Serif"), "GSUB", "GSUX"), "GPOS", "GPOX")
	font := selectFont(t, libraryOf(t, files{"a.ttf": unjoined}), fonts.Query{})
	assert.Equal(t, "DejaVuSans", shape(t, font, fonts.Shaping{}, "سلام").Runs[0].Face.Name)
	assert.Equal(t, "Some Serif", shape(t, font, fonts.Shaping{}, "☃").Runs[0].Face.Name)
}

func TestControlAndPrivateCharactersTakeNoStrayGlyph(t *testing.T) {
	const privateInDejaVu = "\uef00"
	for _, text := range []string{"\u0096", "\u0080", "\x7f", privateInDejaVu} {
		assert.Len(t, shape(t, bundled(t, "serif"), fonts.Shaping{}, text).Missing(), 1, "%+q", text)
	}
	assert.Empty(t, shape(t, bundled(t, "serif, DejaVu Sans"), fonts.Shaping{}, privateInDejaVu).Missing())
	assert.Contains(t, fonts.Missing{Char: 0x96}.Diagnostic(diag.Pos{}).Hint, "'–'")
	assert.Equal(t, "remove it", fonts.Missing{Char: 0x81}.Diagnostic(diag.Pos{}).Hint)
}

func TestKerningWithRoomForUnusedClassesIsKept(t *testing.T) {
	// The second glyph of a pair is of class 0 or 1, but the matrix has three columns.
	const xAdvance, narrower = 4, -512
	coverage, firstClasses, secondClasses := u16(1, 1, glyphOfA), u16(1, glyphOfA, 1, 0), u16(1, glyphOfO, 1, 1)
	pairs := slices.Concat(u16(2, 22, xAdvance, 0, 28, 36, 1, 3), u16(0, narrower, 0), coverage, firstClasses, secondClasses)
	scripts := slices.Concat(u16(1), []byte("latn"), u16(8, 4, 0, 0, 0xffff, 1, 0))
	features := slices.Concat(u16(1), []byte("kern"), u16(8, 0, 1, 0))
	header := u16(1, 0, 10, 10+len(scripts), 10+len(scripts)+len(features))
	gpos := slices.Concat(header, scripts, features, u16(1, 4, 2, 0, 1, 8), pairs)

	library := libraryOf(t, files{"a.ttf": withTables(t, map[string]sfnt.Table{"GPOS": gpos})})
	font := selectFont(t, library, fonts.Query{Family: "DejaVu Serif"})
	unkerned := shape(t, font, fonts.Shaping{Features: "-kern"}, "AO").Advance
	assert.InDelta(t, float64(unkerned)-0.25, float64(shape(t, font, fonts.Shaping{}, "AO").Advance), 1e-6)
}

func TestSplitKeepsTheGlyphsOfTheWhole(t *testing.T) {
	library := libraryOf(t, files{"a.ttf": dejavuserif.TTF})
	font := selectFont(t, library, fonts.Query{Family: "DejaVu Serif"})
	const text = "AVfiq\u0301☃\U0010fffdx"
	whole := new(fonts.Word)
	require.NoError(t, shaperOf(t, font, fonts.Shaping{Direction: fonts.LeftToRight}).ShapeInto(whole, text))

	// The ends at 3 and 5 are within a ligature and before an accent.
	var parts []*fonts.Word
	whole.Split([]int{1, 3, 4, 5, 7, 10, len(text)}, func() *fonts.Word {
		parts = append(parts, new(fonts.Word))
		return parts[len(parts)-1]
	})
	var texts []string
	var glyphs []fonts.GlyphID
	var advance fonts.Em
	for i := range parts {
		texts = append(texts, parts[i].Text)
		glyphs = append(glyphs, glyphIDs(parts[i])...)
		advance += parts[i].Advance
	}
	require.Equal(t, []string{"A", "Vfi", "q\u0301", "☃", "\U0010fffdx"}, texts)
	assert.Equal(t, glyphIDs(whole), glyphs)
	assert.InDelta(t, float64(whole.Advance), float64(advance), 1e-5)
	assert.Equal(t, []fonts.Missing{{Offset: 0, Char: 0x10fffd}}, parts[4].Missing())
}
