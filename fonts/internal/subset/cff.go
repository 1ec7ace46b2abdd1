package subset

import (
	"fmt"
	"slices"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// CFF returns a CID-keyed font whose glyph and CID i is glyphs[i] of the font in a "CFF " table.
// Subroutines are written out in place: few are shared within a subset, and compression finds those.
func CFF(room []byte, table sfnt.Table, glyphs []int, cache *Cache) ([]byte, error) {
	if len(glyphs) > maxGlyphs {
		return nil, errTooLarge
	}
	font, err := cache.font(table)
	if err != nil {
		return nil, err
	}
	out := cffSubset{source: font, charstrings: make([][]byte, len(glyphs)), selector: make([]byte, 1, 1+len(glyphs))}
	flat := flattener{font: font}
	size := 0
	var used []int
	for i, glyph := range glyphs {
		source := font.subfontOf(glyph % Blank) // The blank glyph goes with glyph 0.
		number := slices.Index(used, source)
		if number < 0 {
			sub, err := cache.subfont(font, source)
			if err != nil {
				return nil, err
			}
			number = len(used)
			used = append(used, source)
			out.subfonts = append(out.subfonts, sub)
		}
		out.selector = append(out.selector, byte(number))
		flatten := func() ([]byte, error) { return flat.glyph(glyph, out.subfonts[number]) }
		if out.charstrings[i], err = cache.charstring(glyph, flatten); err != nil {
			return nil, fmt.Errorf("glyph %d: %w", glyph, err)
		}
		size += len(out.charstrings[i])
		if size > maxSize {
			return nil, errTooLarge
		}
	}
	return out.encode(room), nil
}

type cffSubset struct {
	source      *cffFont
	charstrings [][]byte
	subfonts    []subfont
	// selector is an FDSelect of format 0: each glyph's subfont.
	selector []byte
}

// cffOffsets is where the parts that the top dict points to begin.
type cffOffsets struct{ charset, selector, charstrings, fontDicts int }

func (s *cffSubset) encode(room []byte) []byte {
	var at cffOffsets
	const roomForDicts, roomPerGlyph = 256, 4
	size := roomForDicts
	for _, charstring := range s.charstrings {
		size += roomPerGlyph + len(charstring)
	}
	out := slices.Grow(s.appendHeader(room[:0], at), size)

	const rangesOfWords = 2
	at.charset = len(out)
	out = sfnt.AppendU16(append(out, rangesOfWords), 1, max(len(s.charstrings)-2, 0))
	at.selector = len(out)
	out = append(out, s.selector...)
	at.charstrings = len(out)
	out = appendIndex(out, s.charstrings...)

	fontDicts := make([][]byte, len(s.subfonts))
	for i, sub := range s.subfonts {
		start := len(out)
		for _, entry := range sub.private {
			if entry.key != keySubrs {
				out = append(out, entry.encoded...)
			}
		}
		fontDicts[i] = appendEntry(slices.Clone(sub.matrix), keyPrivate, len(out)-start, start)
	}
	at.fontDicts = len(out)
	out = appendIndex(out, fontDicts...)

	s.appendHeader(out[:0], at) // This writes over the first, whose offsets were not known.
	return out
}

// appendHeader appends everything before the charset. Its length does not depend on the offsets.
func (s *cffSubset) appendHeader(out []byte, at cffOffsets) []byte {
	const mostStrings, usualTopSize = 4, 128
	strings := append(make([][]byte, 0, mostStrings), []byte("Adobe"), []byte("Identity"))
	top := appendEntry(make([]byte, 0, usualTopSize), keyROS, standardStrings, standardStrings+1, 0)
	for _, credit := range [...]int{keyNotice, keyCopyright} {
		if text, err := s.source.strings.item(s.source.top.operand(credit, 0) - standardStrings); err == nil {
			top = appendEntry(top, credit, standardStrings+len(strings))
			strings = append(strings, text)
		}
	}
	top = append(top, s.source.top.find(keyFontMatrix).encoded...)
	top = append(top, s.source.top.find(keyFontBBox).encoded...)
	top = appendEntry(top, keyCIDCount, len(s.charstrings))
	top = appendEntry(top, keyCharset, at.charset)
	top = appendEntry(top, keyFDSelect, at.selector)
	top = appendEntry(top, keyCharStrings, at.charstrings)
	top = appendEntry(top, keyFDArray, at.fontDicts)

	const major, minor, headerSize, offsetSize = 1, 0, 4, 4
	out = append(out, major, minor, headerSize, offsetSize)
	out = appendIndex(out, s.source.name)
	out = appendIndex(out, top)
	out = appendIndex(out, strings...)
	return appendIndex(out) // No global subroutines.
}
