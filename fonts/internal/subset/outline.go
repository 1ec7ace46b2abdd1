package subset

import (
	"encoding/binary"
	"math"
)

// Segment is a move, a line or a cubic curve, in ems.
type Segment struct {
	Starts, Curves bool
	Controls       [2][2]float32
	To             [2]float32
}

// Drawer returns the outline of a glyph, and its advance in ems.
type Drawer func(glyph int) (outline []Segment, advance float32, err error)

// FromOutlines returns a CID-keyed CFF font of 1000 units to the em, for glyphs that no file holds as they are:
// those of an instance of a variable font.
func FromOutlines(room []byte, name string, glyphs []int, draw Drawer, cache *Cache) ([]byte, error) {
	if len(glyphs) > maxGlyphs {
		return nil, errTooLarge
	}
	out := cffSubset{source: &cffFont{name: []byte(name)}, subfonts: []subfont{{}}}
	out.selector = make([]byte, 1+len(glyphs))
	for _, glyph := range glyphs {
		code, err := cache.charstring(glyph, func() ([]byte, error) {
			outline, advance, err := draw(glyph)
			return charstring(outline, advance), err
		})
		if err != nil {
			return nil, err
		}
		if len(code) > maxCharstring {
			return nil, errTooLarge
		}
		out.charstrings = append(out.charstrings, code)
	}
	return out.encode(room), nil
}

func charstring(outline []Segment, advance float32) []byte {
	// Points are rounded, not the steps between them, so that errors do not add up.
	fixed := func(ems float32) int32 { return int32(math.Round(float64(ems)*1000*16)) << 12 }
	number := func(out []byte, value int32) []byte {
		return binary.BigEndian.AppendUint32(append(out, fixedNumber), uint32(value))
	}
	out := number(nil, fixed(advance))
	var at [2]int32
	step := func(to [2]float32) {
		for i, ems := range to {
			out = number(out, fixed(ems)-at[i])
			at[i] = fixed(ems)
		}
	}
	for _, s := range outline {
		operator := byte(opRLineTo)
		if s.Starts {
			operator = opRMoveTo
		} else if s.Curves {
			operator = opRRCurveTo
			step(s.Controls[0])
			step(s.Controls[1])
		}
		step(s.To)
		out = append(out, operator)
	}
	return append(out, opEndChar)
}
