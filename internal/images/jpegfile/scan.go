package jpegfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"slices"
)

// A block is a square of samples, or the coefficients that stand for them.
const (
	blockSide = 8
	blockSize = blockSide * blockSide
)

var (
	errScanHeader = errors.New("the header of a scan is malformed")
	errScanData   = errors.New("its data is cut short or garbled")
)

// coding is what the segments so far have said about the scans that follow.
type coding struct {
	tables map[byte]*huffmanTable
	// interval is the number of units between restarts, or 0.
	interval int
}

// note takes any segment, and passes over those that say nothing of coding.
func (c *coding) note(s Segment) error {
	switch {
	case s.Marker == huffmanTables:
		if c.tables == nil {
			c.tables = map[byte]*huffmanTable{}
		}
		return readHuffmanTables(s.Body, c.tables)
	case s.Marker == restartInterval && len(s.Body) == 2:
		c.interval = int(binary.BigEndian.Uint16(s.Body))
	}
	return nil
}

// scan is one pass over the picture. It codes the same blocks for each of a grid of units.
type scan struct {
	blocks []scanBlock
	units  image.Point
	// A progressive scan holds the coefficients from first to last, without their lowest bits.
	first, last int
	lowBits     uint
	// refines says that earlier scans gave the higher bits, and that this adds one.
	refines  bool
	interval int
	coded    []byte
}

// scanBlock is a block of a unit.
type scanBlock struct {
	component int
	// The component has so many blocks in a unit, among which this one has an offset.
	perUnit, offset image.Point
	dc, ac          *huffmanTable
}

func (f *File) readScan(segment Segment, c *coding) (*scan, error) {
	body := segment.Body
	if len(body) == 0 || body[0] == 0 || int(body[0]) > len(f.components) || len(body) != 4+2*int(body[0]) {
		return nil, errScanHeader
	}
	count := int(body[0])
	s := &scan{units: f.units(), last: blockSize - 1, interval: c.interval, coded: segment.coded}
	if f.IsProgressive {
		band := body[1+2*count:]
		s.first = int(band[0])
		s.last = int(band[1])
		s.refines = band[2]>>4 != 0
		s.lowBits = uint(band[2] & 15)
		if s.first > s.last || s.last >= blockSize || s.first == 0 && s.last != 0 {
			return nil, errScanHeader
		}
	}
	for fields := range slices.Chunk(body[1:1+2*count], 2) {
		index := slices.IndexFunc(f.components, func(c component) bool { return c.id == fields[0] })
		block := scanBlock{component: index, dc: c.tables[fields[1]>>4], ac: c.tables[acTable|fields[1]&15]}
		lacksDC := block.dc == nil && s.first == 0 && !s.refines
		lacksAC := block.ac == nil && s.last > 0
		if index < 0 || lacksDC || lacksAC {
			return nil, errScanHeader
		}
		block.perUnit = f.components[index].sampling
		if count == 1 {
			// A component on its own is coded a block at a time, and only as far as the picture reaches.
			s.units.X = divideUp(f.Width*block.perUnit.X, blockSide*f.unitSize.X)
			s.units.Y = divideUp(f.Height*block.perUnit.Y, blockSide*f.unitSize.Y)
			block.perUnit = image.Pt(1, 1)
		}
		for i := range block.perUnit.X * block.perUnit.Y {
			block.offset = image.Pt(i%block.perUnit.X, i/block.perUnit.X)
			s.blocks = append(s.blocks, block)
		}
	}
	return s, nil
}

// interval is the units between two restarts, which are coded apart from all others.
type interval struct {
	firstUnit, units int
	// data goes on beyond its bits by more than a block can take, so a reader need only look for the end between
	// blocks.
	data []byte
	bits uint
}

// eachInterval calls read with each in turn, until that reports false. An interval's data holds until the next.
func (s *scan) eachInterval(read func(interval) bool) error {
	const longestBlock = 4 * (blockSize + 1)
	total := s.units.X * s.units.Y
	step := s.interval
	if step == 0 {
		step = total
	}
	var data []byte
	coded := s.coded
	for first := 0; first < total; first += step {
		end := nextMarker(coded, 0)
		data = slices.Grow(data[:0], end+longestBlock)
		data = appendUnstuffed(data, coded[:end])
		bits := 8 * uint(len(data))
		data = append(data, make([]byte, longestBlock)...)
		if !read(interval{firstUnit: first, units: min(step, total-first), data: data, bits: bits}) {
			return errScanData
		}
		if first+step >= total {
			break
		}
		expected := byte(firstRestart + first/step%8)
		if end == len(coded) || coded[end+1] != expected {
			return errScanData
		}
		coded = coded[end+2:]
	}
	return nil
}

// appendUnstuffed leaves out the zero that follows each 0xFF, and the padding before the next marker.
func appendUnstuffed(data, coded []byte) []byte {
	for {
		at := bytes.IndexByte(coded, 0xFF)
		if at < 0 {
			return append(data, coded...)
		}
		if at+1 == len(coded) || coded[at+1] != 0 {
			return append(data, coded[:at]...)
		}
		data = append(data, coded[:at+1]...)
		coded = coded[at+2:]
	}
}
