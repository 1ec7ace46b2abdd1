package subset

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// ByCharacter returns a TrueType file that maps some characters below U+FFFF to the given glyphs of the font.
func ByCharacter(font sfnt.Font, widths sfnt.Widths, glyphOf map[rune]int) ([]byte, error) {
	chars := slices.Sorted(maps.Keys(glyphOf))
	glyphs := []int{0}
	for _, char := range chars {
		glyphs = append(glyphs, glyphOf[char])
	}
	tables, err := trueTypeTables(new(glyphTables), font, widths, glyphs)
	if err != nil {
		return nil, err
	}
	tables["cmap"] = characterMap(chars)
	// A program that sets text in the font may ask for these.
	for _, tag := range [...]string{"OS/2", "name"} {
		if font.Has(tag) {
			tables[tag] = font.Table(tag)
		}
	}
	const postHeaderSize, withoutNames = 32, 3
	if header, ok := font.Table("post").Slice(0, postHeaderSize); ok {
		tables["post"] = withField(withField(header, 0, withoutNames), 2, 0)
	}
	return sfnt.Write(tables), nil
}

// characterMap returns a table in format 4, with a segment for each character. They rise, and have glyphs 1, 2 and
// so on.
func characterMap(chars []rune) sfnt.Table {
	const lastCode = 0xFFFF
	var codes, deltas []int
	for i, char := range chars {
		codes = append(codes, int(char))
		deltas = append(deltas, (i+1-int(char))&0xFFFF)
	}
	// The format ends with a segment that leads to glyph 0.
	codes = append(codes, lastCode)
	deltas = append(deltas, 1)

	const windows, unicodeBMP, subtableAt, format, headerSize = 3, 1, 12, 4, 16
	segments := len(codes)
	levels := bits.Len(uint(segments)) - 1
	searchRange := 2 << levels
	table := sfnt.AppendU16(nil, 0, 1, windows, unicodeBMP, 0, subtableAt)
	table = sfnt.AppendU16(table, format, headerSize+8*segments, 0)
	table = sfnt.AppendU16(table, 2*segments, searchRange, levels, 2*segments-searchRange)
	table = sfnt.AppendU16(table, codes...) // where each ends
	table = sfnt.AppendU16(table, 0)
	table = sfnt.AppendU16(table, codes...) // where each starts
	table = sfnt.AppendU16(table, deltas...)
	return append(table, make([]byte, 2*segments)...) // None has an array of glyphs.
}
