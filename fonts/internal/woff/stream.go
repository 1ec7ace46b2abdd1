package woff

import "github.com/kitty-typeset/kitty/fonts/internal/sfnt"

// stream reads numbers in turn. Past its end it gives zeros and is spoilt, so that one check at the end will do.
type stream struct {
	rest     sfnt.Table
	isSpoilt bool
}

func (s *stream) take(count int) sfnt.Table {
	taken, ok := s.rest.Slice(0, count)
	if !ok {
		s.isSpoilt = true
		s.rest = nil
		return nil
	}
	s.rest = s.rest[count:]
	return taken
}

func (s *stream) u8() int  { return s.take(1).U8(0) }
func (s *stream) u16() int { return s.take(2).U16(0) }

// base128 reads the specification's UIntBase128: seven bits to a byte, whose top bit says that another follows.
func (s *stream) base128() (value int) {
	const mostBytes = 5
	for range mostBytes {
		next := s.u8()
		value = value<<7 | next&0x7F
		if next < 0x80 {
			return value
		}
	}
	s.isSpoilt = true
	return 0
}

// short255 reads the specification's 255UInt16: one byte for a small number, and two or three for a larger.
func (s *stream) short255() int {
	const firstCode = 253
	switch code := s.u8(); code {
	case 253:
		return s.u16()
	case 254:
		return 2*firstCode + s.u8()
	case 255:
		return firstCode + s.u8()
	default:
		return code
	}
}
