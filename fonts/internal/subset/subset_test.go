package subset

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-fonts/dejavu/dejavusans"
	"github.com/go-fonts/liberation/liberationsansregular"
	"github.com/go-fonts/stix/stix2textregular"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/cff"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

func open(t testing.TB, file []byte) sfnt.Font {
	opened, err := sfnt.Open(file, 0)
	require.NoError(t, err)
	return opened
}

// shuffled returns glyph 0, then others in no order, then one of them again.
func shuffled(source sfnt.Font, count int) []int {
	others := rand.New(rand.NewPCG(5, 6)).Perm(source.GlyphCount())[:count]
	return slices.Concat([]int{0}, others, others[:1])
}

func drawCFF(t *testing.T, table []byte, glyphs ...int) (outlines [][]opentype.Segment) {
	parsed, err := cff.Parse(table)
	require.NoError(t, err)
	for _, glyph := range glyphs {
		outline, _, err := parsed.LoadGlyph(uint16(glyph))
		require.NoError(t, err)
		outlines = append(outlines, outline)
	}
	return outlines
}

func upTo(count int) []int { return slices.Sorted(slices.Values(rand.Perm(count))) }

// withCmap makes a subset whole enough for the OpenType library to read.
func withCmap(t testing.TB, file []byte) []byte {
	directories, err := sfnt.ReadDirectories(bytes.NewReader(file), int64(len(file)))
	require.NoError(t, err)
	tables := map[string]sfnt.Table{"cmap": sfnt.AppendU16(nil, 0, 1, 3, 1, 0, 12, 6, 12, 0, 'a', 1, 1)}
	for _, tag := range []string{"glyf", "loca", "head", "hhea", "hmtx", "maxp"} {
		tables[tag], err = directories[0].Read(bytes.NewReader(file), tag)
		require.NoError(t, err)
	}
	return sfnt.Write(tables)
}

func TestTrueTypeGlyphsDrawAsBefore(t *testing.T) {
	for _, file := range [][]byte{liberationsansregular.TTF, dejavusans.TTF} {
		source := open(t, file)
		glyphs := shuffled(source, 800)
		cut, err := TrueType(nil, source, source.Widths(), append(glyphs, Blank))
		require.NoError(t, err)
		before, err := font.ParseTTF(bytes.NewReader(file))
		require.NoError(t, err)
		after, err := font.ParseTTF(bytes.NewReader(withCmap(t, cut)))
		require.NoError(t, err)
		for i, glyph := range glyphs {
			require.Equal(t, before.GlyphData(font.GID(glyph)), after.GlyphData(font.GID(i)), "glyph %d", glyph)
			require.InDelta(t, before.HorizontalAdvance(font.GID(glyph)), after.HorizontalAdvance(font.GID(i)), 0)
		}
		assert.Zero(t, after.HorizontalAdvance(font.GID(len(glyphs))))

		var sum uint32
		for word := range slices.Chunk(sfnt.Table(cut), 4) {
			sum += uint32(word.U32(0))
		}
		assert.Equal(t, uint32(0xB1B0AFBA), sum)
	}
}

func TestCFFGlyphsDrawAsBefore(t *testing.T) {
	source := open(t, stix2textregular.TTF)
	named, glyphs := source.Table("CFF "), shuffled(source, source.GlyphCount())
	keyed, err := CFF(nil, named, append(glyphs, Blank), new(Cache))
	require.NoError(t, err)
	assert.Equal(t, append(drawCFF(t, named, glyphs...), nil), drawCFF(t, keyed, upTo(len(glyphs)+1)...))

	again, err := CFF(nil, keyed, []int{0, 70, 9}, new(Cache))
	require.NoError(t, err)
	assert.Equal(t, drawCFF(t, keyed, 0, 70, 9), drawCFF(t, again, 0, 1, 2))
	assert.Less(t, len(again), 1500)
}

// code writes a charstring of small numbers and, as bytes, operators.
func code(parts ...any) (out []byte) {
	for _, part := range parts {
		switch part := part.(type) {
		case int:
			out = append(out, byte(part+139))
		case byte:
			out = append(out, part)
		}
	}
	return out
}

const move, line, end, call = byte(opRMoveTo), byte(opRLineTo), byte(opEndChar), byte(opCallGSubr)

// namedCFF makes a font of glyphs named .notdef, A, acute, Aacute, as far as there are charstrings.
func namedCFF(subrs [][]byte, charstrings ...[]byte) []byte {
	header := func(charset int) []byte {
		top := appendEntry(appendEntry(nil, keyCharset, charset), keyCharStrings, charset+7)
		return appendIndex(appendIndex(appendIndex(appendIndex([]byte{1, 0, 4, 4}, []byte("Test")), top)), subrs...)
	}
	return appendIndex(sfnt.AppendU16(append(header(len(header(0))), 0), 34, 125, 171), charstrings...)
}

func accentedCFF() []byte {
	triangle := [][]byte{code(10, 0, 0, 10, line, byte(opReturn))}
	return namedCFF(triangle, code(end), code(0, 0, move, -107, call, end), code(1, 2, move, -107, call, end),
		code(20, 30, int('A'), byte(247), byte(194-108), end))
}

func TestALetterAndAccentByNameAreDrawnOut(t *testing.T) {
	cut, err := CFF(nil, accentedCFF(), []int{0, 3}, new(Cache))
	require.NoError(t, err)
	want := namedCFF(nil, code(0, 0, move, 10, 0, 0, 10, line, 11, 22, move, 10, 0, 0, 10, line, end))
	assert.Equal(t, drawCFF(t, want, 0), drawCFF(t, cut, 1))
}

func TestDamagedCharstringsAreErrors(t *testing.T) {
	// Each of these calls the next a hundred times.
	var bomb [][]byte
	for i := range 9 {
		bomb = append(bomb, bytes.Repeat(code(i-106, call), 100))
	}
	for name, table := range map[string][]byte{
		"endless":        namedCFF([][]byte{code(-107, call)}, code(-107, call)),
		"exponential":    namedCFF(append(bomb, nil), code(-107, call)),
		"no subroutine":  namedCFF(nil, code(5, call)),
		"no operand":     namedCFF(nil, code(call)),
		"half a number":  namedCFF(nil, code(byte(fixedNumber), 0)),
		"half a mask":    namedCFF(nil, code(1, 2, byte(opHintMask))),
		"no such accent": namedCFF(nil, code(0, 0, 1, 2, end)),
		"no glyph":       namedCFF(nil),
	} {
		_, err := CFF(nil, table, []int{0}, new(Cache))
		assert.Error(t, err, name)
	}
}

func FuzzCFF(f *testing.F) {
	small, err := CFF(nil, open(f, stix2textregular.TTF).Table("CFF "), []int{0, 5, 40, 300}, new(Cache))
	require.NoError(f, err)
	f.Add(small)
	f.Add(accentedCFF())
	f.Fuzz(func(t *testing.T, table []byte) {
		if cut, err := CFF(nil, table, []int{0, 3, 1, Blank}, new(Cache)); err == nil {
			read, err := readCFF(cut)
			require.NoError(t, err)
			assert.Equal(t, 4, read.charstrings.count)
		}
	})
}

func FuzzTrueType(f *testing.F) {
	source := open(f, liberationsansregular.TTF)
	small, err := TrueType(nil, source, source.Widths(), []int{0, 36, 140})
	require.NoError(f, err)
	f.Add(withCmap(f, small))
	f.Fuzz(func(t *testing.T, file []byte) {
		source, err := sfnt.Open(file, 0)
		if err != nil {
			return
		}
		if cut, err := TrueType(nil, source, source.Widths(), []int{0, 2, Blank}); err == nil {
			_, err := sfnt.ReadDirectories(bytes.NewReader(cut), int64(len(cut)))
			require.NoError(t, err)
		}
	})
}

func BenchmarkSubset80Glyphs(b *testing.B) {
	serif, sans := open(b, stix2textregular.TTF), open(b, liberationsansregular.TTF)
	glyphs, widths := upTo(80), sans.Widths()
	b.Run("CFF", func(b *testing.B) {
		for b.Loop() {
			_, _ = CFF(nil, serif.Table("CFF "), glyphs, new(Cache))
		}
	})
	b.Run("TrueType", func(b *testing.B) {
		for b.Loop() {
			_, _ = TrueType(nil, sans, widths, glyphs)
		}
	})
}

func TestWhatRoomHeldDoesNotShow(t *testing.T) {
	serif, sans := open(t, stix2textregular.TTF), open(t, liberationsansregular.TTF)
	cache := new(Cache)
	cuts := map[string]func(room []byte) ([]byte, error){
		"CFF":      func(room []byte) ([]byte, error) { return CFF(room, serif.Table("CFF "), []int{0, 40, Blank}, cache) },
		"TrueType": func(room []byte) ([]byte, error) { return TrueType(room, sans, sans.Widths(), []int{0, 36, 140}) },
	}
	for name, cut := range cuts {
		want, err := cut(nil)
		require.NoError(t, err)
		got, err := cut(bytes.Repeat([]byte{0xAA}, 1<<16))
		require.NoError(t, err)
		assert.Equal(t, want, got, name)
	}
}
