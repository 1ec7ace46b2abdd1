// Package subset cuts a font down to the glyphs that a document uses, keeping their hints.
// The result is only for drawing glyphs by number: it knows nothing of characters, shaping or PDF.
package subset

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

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

// TrueType returns a font file whose glyph i is glyphs[i] of the font. The parts of composite glyphs follow them.
func TrueType(font sfnt.Font, widths sfnt.Widths, glyphs []int) ([]byte, error) {
	glyphs = slices.Clone(glyphs)
	numbers := make(map[int]int, len(glyphs))
	for number, glyph := range slices.Backward(glyphs) {
		numbers[glyph] = number
	}
	renumber := func(glyph int) int {
		if _, known := numbers[glyph]; !known {
			numbers[glyph] = len(glyphs)
			glyphs = append(glyphs, glyph)
		}
		return numbers[glyph]
	}

	glyf, loca, hmtx := make([]byte, 0, 256*len(glyphs)), []byte{0, 0, 0, 0}, []byte(nil)
	for number := 0; number < len(glyphs); number++ {
		if glyph := glyphs[number]; glyph == Blank {
			hmtx = sfnt.AppendU16(hmtx, 0, 0)
		} else {
			outline, err := font.Outline(glyph)
			if err != nil {
				return nil, err
			}
			glyf = append(glyf, outline...)
			if outline.I16(0) < 0 && !renumberParts(glyf[len(glyf)-len(outline):], renumber) {
				return nil, fmt.Errorf("the composite glyph %d is cut short", glyph)
			}
			glyf = append(glyf, make([]byte, -len(glyf)&3)...)
			hmtx = sfnt.AppendU16(hmtx, widths.Advance(glyph), widths.Bearing(glyph))
		}
		if len(glyf) > maxSize || len(glyphs) > maxGlyphs {
			return nil, errTooLarge
		}
		loca = binary.BigEndian.AppendUint32(loca, uint32(len(glyf)))
	}

	const longOffsets = 1
	tables := map[string]sfnt.Table{
		"glyf": glyf, "loca": loca, "hmtx": hmtx,
		"head": withField(font.Table("head"), 50, longOffsets),
		"hhea": withField(font.Table("hhea"), 34, len(glyphs)),
		"maxp": withField(font.Table("maxp"), 4, len(glyphs)),
	}
	for _, hinting := range [...]string{"cvt ", "fpgm", "prep"} {
		if font.Has(hinting) {
			tables[hinting] = font.Table(hinting)
		}
	}
	return sfnt.Write(tables), nil
}

func withField(table sfnt.Table, at, value int) sfnt.Table {
	table = slices.Clone(table)
	binary.BigEndian.PutUint16(table[at:], uint16(value))
	return table
}

// renumberParts rewrites the glyph numbers in a composite outline, and reports whether it is whole.
func renumberParts(outline sfnt.Table, renumber func(int) int) bool {
	const wordArguments, oneScale, moreParts, twoScales, matrix = 0x01, 0x08, 0x20, 0x40, 0x80
	for at, flags := 10, moreParts; flags&moreParts != 0; {
		flags = outline.U16(at)
		size := 6
		if flags&wordArguments != 0 {
			size += 2
		}
		switch {
		case flags&oneScale != 0:
			size += 2
		case flags&twoScales != 0:
			size += 4
		case flags&matrix != 0:
			size += 8
		}
		if at+size > len(outline) {
			return false
		}
		binary.BigEndian.PutUint16(outline[at+2:], uint16(renumber(outline.U16(at+2))))
		at += size
	}
	return true
}
