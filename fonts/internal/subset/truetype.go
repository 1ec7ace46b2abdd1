// Package subset cuts a font down to the glyphs that a document uses.
// The result is for drawing glyphs by number or, for a form's fields, by character. It knows nothing of shaping or PDF.
//
// A function that takes room, which may be nil, puts its result in that memory if it is large enough.
package subset

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// Blank asks for a glyph with no outline and no advance. No font has a glyph of this number.
const Blank = 0xFFFF

const (
	maxGlyphs = 0xFFFF
	// maxSize stops a damaged font from making a subset without end. The largest CJK faces are a quarter of it.
	maxSize = 1 << 27
)

var errTooLarge = errors.New("its subset would be too large")

// fewestIdeographs is fewer glyphs than a Chinese or Japanese font has. Some of those put their strokes in place
// with hinting instructions. Other fonts lose theirs, which are most of a subset's bytes and change no shape.
const fewestIdeographs = 6000

// TrueType returns a font file whose glyph i is glyphs[i] of the font. The parts of composite glyphs follow them.
func TrueType(room []byte, font sfnt.Font, widths sfnt.Widths, glyphs []int) ([]byte, error) {
	scratch := idleTables.Get().(*glyphTables)
	defer idleTables.Put(scratch)
	tables, err := trueTypeTables(scratch, font, widths, glyphs)
	if err != nil {
		return nil, err
	}
	return sfnt.WriteInto(room, tables), nil
}

// glyphTables is memory for the tables that have something of each glyph.
type glyphTables struct{ glyf, loca, hmtx []byte }

var idleTables = sync.Pool{New: func() any { return new(glyphTables) }}

// trueTypeTables returns tables that last as long as the scratch memory is not used again.
func trueTypeTables(
	scratch *glyphTables, font sfnt.Font, widths sfnt.Widths, glyphs []int,
) (map[string]sfnt.Table, error) {
	glyphs = slices.Clip(glyphs) // The parts of composite glyphs are appended.
	var numbers map[int]int
	renumber := func(glyph int) int {
		if numbers == nil {
			numbers = make(map[int]int, len(glyphs))
			for number, glyph := range slices.Backward(glyphs) {
				numbers[glyph] = number
			}
		}
		if _, known := numbers[glyph]; !known {
			numbers[glyph] = len(glyphs)
			glyphs = append(glyphs, glyph)
		}
		return numbers[glyph]
	}

	outlines := font.Outlines()
	keepsHints := font.Table("maxp").U16(4) >= fewestIdeographs
	glyf := slices.Grow(scratch.glyf[:0], 128*len(glyphs))
	loca := binary.BigEndian.AppendUint32(scratch.loca[:0], 0)
	hmtx := scratch.hmtx[:0]
	for number := 0; number < len(glyphs); number++ {
		if glyph := glyphs[number]; glyph == Blank {
			hmtx = sfnt.AppendU16(hmtx, 0, 0)
		} else {
			outline, err := outlines.Of(glyph)
			if err != nil {
				return nil, err
			}
			var isWhole bool
			glyf, isWhole = appendOutline(glyf, outline, keepsHints, renumber)
			if !isWhole {
				return nil, fmt.Errorf("the glyph %d is cut short", glyph)
			}
			glyf = append(glyf, make([]byte, -len(glyf)&3)...)
			hmtx = sfnt.AppendU16(hmtx, widths.Advance(glyph), widths.Bearing(glyph))
		}
		if len(glyf) > maxSize || len(glyphs) > maxGlyphs {
			return nil, errTooLarge
		}
		loca = binary.BigEndian.AppendUint32(loca, uint32(len(glyf)))
	}
	*scratch = glyphTables{glyf, loca, hmtx}

	const longOffsets = 1
	tables := map[string]sfnt.Table{
		"glyf": glyf, "loca": loca, "hmtx": hmtx,
		"head": withField(font.Table("head"), 50, longOffsets),
		"hhea": withField(font.Table("hhea"), 34, len(glyphs)),
		"maxp": withField(font.Table("maxp"), 4, len(glyphs)),
	}
	for _, hinting := range [...]string{"cvt ", "fpgm", "prep"} {
		if keepsHints && font.Has(hinting) {
			tables[hinting] = font.Table(hinting)
		}
	}
	return tables, nil
}

func withField(table sfnt.Table, at, value int) sfnt.Table {
	table = slices.Clone(table)
	binary.BigEndian.PutUint16(table[at:], uint16(value))
	return table
}

// appendOutline reports whether the outline is whole.
func appendOutline(glyf []byte, outline sfnt.Table, keepsHints bool, renumber func(int) int) (_ []byte, isWhole bool) {
	const headerSize = 10
	start := len(glyf)
	contours := outline.I16(0)
	switch {
	case contours < 0:
		glyf = append(glyf, outline...)
		end, isWhole := renumberParts(glyf[start:], keepsHints, renumber)
		if isWhole && !keepsHints {
			glyf = glyf[:start+end]
		}
		return glyf, isWhole
	case contours == 0 || keepsHints:
		return append(glyf, outline...), true
	}
	hints := headerSize + 2*contours
	points := hints + 2 + outline.U16(hints)
	if points > len(outline) {
		return glyf, false
	}
	return append(sfnt.AppendU16(append(glyf, outline[:hints]...), 0), outline[points:]...), true
}

// renumberParts rewrites the glyph numbers in a composite outline, and returns where its parts end.
func renumberParts(outline sfnt.Table, keepsHints bool, renumber func(int) int) (end int, isWhole bool) {
	at := 10
	for flags := sfnt.MoreParts; flags&sfnt.MoreParts != 0; {
		flags = outline.U16(at)
		size := sfnt.PartSize(flags)
		if at+size > len(outline) {
			return 0, false
		}
		binary.BigEndian.PutUint16(outline[at+2:], uint16(renumber(outline.U16(at+2))))
		if !keepsHints {
			binary.BigEndian.PutUint16(outline[at:], uint16(flags&^sfnt.PartsHaveHints))
		}
		at += size
	}
	return at, true
}
