package subset

import (
	"errors"
	"slices"

	"github.com/go-text/typesetting/font/cff"
	"github.com/go-text/typesetting/font/opentype"
)

// compose draws a glyph that older fonts define as a letter and an accent (endchar's "seac" form).
// That form names its parts, and a CID-keyed font has no names.
func (f *flattener) compose() error {
	accent := int(f.pop())
	base := int(f.pop())
	up := f.pop()
	across := f.pop()
	outlines, err := cff.Parse(f.font.table)
	if err != nil {
		return err
	}
	var pen opentype.SegmentPoint
	for _, part := range [...]struct {
		code int
		x, y float32
	}{{base, 0, 0}, {accent, across, up}} {
		glyph := f.font.glyphNamed(standardName(part.code))
		if glyph == 0 {
			return errors.New("its letter or accent is missing")
		}
		segments, _, err := outlines.LoadGlyph(uint16(glyph))
		if err != nil {
			return err
		}
		for _, segment := range segments {
			for _, point := range segment.ArgsSlice() {
				point.Move(part.x, part.y)
				f.out = appendNumber(appendNumber(f.out, point.X-pen.X), point.Y-pen.Y)
				pen = point
			}
			f.out = append(f.out, [...]byte{
				opentype.SegmentOpMoveTo: opRMoveTo,
				opentype.SegmentOpLineTo: opRLineTo,
				opentype.SegmentOpCubeTo: opRRCurveTo,
			}[segment.Op])
		}
	}
	return nil
}

// standardName returns the string ID for a code of the Standard Encoding, or 0. The IDs count its codes in order.
func standardName(code int) int {
	name := 1
	for codes := range slices.Chunk([]int{
		32, 126, 161, 175, 177, 180, 182, 189, 191, 191, 193, 200, 202, 203, 205, 208,
		225, 225, 227, 227, 232, 235, 241, 241, 245, 245, 248, 251,
	}, 2) {
		if first, last := codes[0], codes[1]; first <= code && code <= last {
			return name + code - first
		}
		name += codes[1] - codes[0] + 1
	}
	return 0
}

// glyphNamed looks a string ID up in the charset, and returns 0 if it is absent.
func (f *cffFont) glyphNamed(name int) int {
	at := f.top.operand(keyCharset, 0)
	if isoAdobe := at == 0; isoAdobe {
		return name
	}
	countSize := min(f.table.U8(at), 2) // Each format is named for the size of its counts.
	at++
	for glyph := 1; glyph < f.charstrings.count; at += 2 + countSize {
		first := f.table.U16(at)
		more := f.table.U16(at+2) >> (16 - 8*countSize)
		if first <= name && name <= first+more {
			return glyph + name - first
		}
		glyph += 1 + more
	}
	return 0
}
