package jpegfile

import (
	"bytes"
	"image/jpeg"
	"slices"
)

// IsIntact follows the codes of an ordinary file in one sequential scan, as cameras write it. That takes a quarter
// of the time of decoding, and no memory for pixels. If it reports false, only decoding can tell.
func (f *File) IsIntact() bool {
	if f.IsProgressive || f.scans != 1 || !f.IsOrdinary() {
		return false
	}
	var c coding
	var frame, scanHeader, previous Segment
	for s := range Segments(f.data) {
		if c.note(s) != nil {
			return false
		}
		switch s.Marker {
		case baselineFrame, extendedFrame:
			frame = s
		case startOfScan:
			scanHeader = s
		case endOfImage:
			return previous.Marker == startOfScan && f.hasSoundHeader(frame, scanHeader) &&
				f.hasSoundScan(scanHeader, &c)
		}
		previous = s
	}
	return false
}

// hasSoundHeader has the library check the header, by telling it that the picture has no rows.
func (f *File) hasSoundHeader(frame, scanHeader Segment) bool {
	height := frame.end - len(frame.Body) + 1
	if scanHeader.end < frame.end {
		return false
	}
	empty := slices.Concat(f.data[:height], []byte{0, 0}, f.data[height+2:scanHeader.end], []byte{0xFF, endOfImage})
	_, err := jpeg.Decode(bytes.NewReader(empty))
	return err == nil
}

func (f *File) hasSoundScan(header Segment, c *coding) bool {
	s, err := f.readScan(header, c)
	if err != nil || int(header.Body[0]) != len(f.components) {
		return false
	}
	return s.eachInterval(s.fillsExactly) == nil
}

// fillsExactly reports whether the data of an interval is its units, with nothing over.
func (s *scan) fillsExactly(in interval) bool {
	var bit uint
	for range in.units {
		for i := range s.blocks {
			table := s.blocks[i].dc
			for done := uint8(0); done < blockSize; table = s.blocks[i].ac {
				c := table.find(peek(in.data, bit))
				done += c.coefficients
				bit += uint(c.bits)
				overruns := done > blockSize && c.coefficients != blockSize
				if c.bits == 0 || overruns {
					return false
				}
			}
			if bit > in.bits {
				return false
			}
		}
	}
	return in.bits-bit < 8
}
