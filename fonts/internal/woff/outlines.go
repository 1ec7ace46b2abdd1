package woff

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// outlines is the tables glyf and loca. They take at most three times the bytes that they were made from,
// apart from each glyph's header.
type outlines struct {
	glyf, loca sfnt.Table
	// leftEdges has each glyph's least x.
	leftEdges []int
}

// outlineStreams are the parts of a transformed glyf table, in which like data lies together to compress better.
type outlineStreams struct {
	contourCounts, pointCounts, flags, coordinates, composites, boxes, instructions stream
}

func (s *outlineStreams) inOrder() [7]*stream {
	return [...]*stream{
		&s.contourCounts, &s.pointCounts, &s.flags, &s.coordinates, &s.composites, &s.boxes, &s.instructions,
	}
}

// restoreOutlines undoes section 5.1 of the specification. The hint that contours overlap is dropped,
// since PDF fills them rightly without it.
func restoreOutlines(transformed sfnt.Table) (outlines, error) {
	const headerSize, sizesAt = 36, 8
	in := &stream{rest: transformed}
	header := in.take(headerSize)
	var streams outlineStreams
	for i, part := range streams.inOrder() {
		part.rest = in.take(header.U32(sizesAt + 4*i))
	}
	if in.isSpoilt {
		return outlines{}, errCutShort
	}
	count := header.U16(4)
	hasBox := streams.boxes.take(4 * ((count + 31) / 32))

	out := outlines{loca: make(sfnt.Table, 4, 4*count+4)}
	for glyph := range count {
		start := len(out.glyf)
		switch contours := int(int16(streams.contourCounts.u16())); {
		case contours > 0:
			out.glyf = streams.appendSimple(out.glyf, contours)
		case contours < 0:
			out.glyf = streams.appendComposite(out.glyf)
		}
		if hasBox.U8(glyph/8)&(0x80>>(glyph%8)) != 0 && len(out.glyf) > start {
			copy(out.glyf[start+2:], streams.boxes.take(8))
		}
		for _, part := range streams.inOrder() {
			if part.isSpoilt {
				return outlines{}, fmt.Errorf("the outline of glyph %d is damaged", glyph)
			}
		}
		out.leftEdges = append(out.leftEdges, out.glyf.I16(start+2))
		out.glyf = append(out.glyf, make([]byte, -len(out.glyf)&3)...)
		out.loca = binary.BigEndian.AppendUint32(out.loca, uint32(len(out.glyf)))
	}
	return out, nil
}

// appendSimple writes each point in full, with a flag of its own and two words.
func (s *outlineStreams) appendSimple(glyf []byte, contours int) []byte {
	start := len(glyf)
	glyf = sfnt.AppendU16(glyf, contours, 0, 0, 0, 0)
	points := 0
	for range contours {
		points += s.pointCounts.short255()
		glyf = sfnt.AppendU16(glyf, points-1)
	}
	stored := s.flags.take(points)

	flags := make([]byte, len(stored))
	across := make([]byte, 0, 2*len(stored))
	up := make([]byte, 0, 2*len(stored))
	x, y := 0, 0
	left, bottom := math.MaxInt16, math.MaxInt16
	right, top := math.MinInt16, math.MinInt16
	for i, flag := range stored {
		const storedOffCurve, onCurve = 0x80, 0x01
		if flag&storedOffCurve == 0 {
			flags[i] = onCurve
		}
		dx, dy := readStep(&s.coordinates, int(flag&^storedOffCurve))
		across = sfnt.AppendU16(across, dx)
		up = sfnt.AppendU16(up, dy)
		x += dx
		y += dy
		left = min(left, x)
		right = max(right, x)
		bottom = min(bottom, y)
		top = max(top, y)
	}
	copy(glyf[start+2:], sfnt.AppendU16(nil, left, bottom, right, top))
	glyf = s.appendInstructions(glyf)
	glyf = append(glyf, flags...)
	glyf = append(glyf, across...)
	return append(glyf, up...)
}

// readStep reads the way from one point to the next. Its kind, from the table in section 5.2, gives the signs in
// its lowest bits, and above those the high bits of short steps.
func readStep(in *stream, kind int) (dx, dy int) {
	signed := func(length, bit int) int {
		if kind&bit == 0 {
			return -length
		}
		return length
	}
	switch {
	case kind < 10:
		return 0, signed(kind/2<<8+in.u8(), 1)
	case kind < 20:
		return signed((kind-10)/2<<8+in.u8(), 1), 0
	case kind < 84:
		high := (kind - 20) / 4
		low := in.u8()
		dx = 1 + high/4<<4 + low>>4
		dy = 1 + high%4<<4 + low&0x0F
	case kind < 120:
		high := (kind - 84) / 4
		dx = 1 + high/3<<8 + in.u8()
		dy = 1 + high%3<<8 + in.u8()
	case kind < 124:
		both := in.take(3)
		dx = both.U16(0) >> 4
		dy = both.U16(1) & 0x0FFF
	default:
		dx = in.u16()
		dy = in.u16()
	}
	return signed(dx, 1), signed(dy, 2)
}

// appendComposite copies the list of a glyph's parts, which is stored as it is.
func (s *outlineStreams) appendComposite(glyf []byte) []byte {
	glyf = sfnt.AppendU16(glyf, -1, 0, 0, 0, 0)
	hasInstructions := false
	for flags := sfnt.MoreParts; flags&sfnt.MoreParts != 0; {
		flags = s.composites.rest.U16(0)
		glyf = append(glyf, s.composites.take(sfnt.PartSize(flags))...)
		hasInstructions = hasInstructions || flags&sfnt.PartsHaveHints != 0
		if s.composites.isSpoilt {
			break
		}
	}
	if hasInstructions {
		return s.appendInstructions(glyf)
	}
	return glyf
}

func (s *outlineStreams) appendInstructions(glyf []byte) []byte {
	length := s.coordinates.short255()
	glyf = sfnt.AppendU16(glyf, length)
	return append(glyf, s.instructions.take(length)...)
}
