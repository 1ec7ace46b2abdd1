package raster

import (
	"bytes"
	"encoding/binary"
	"image/jpeg"
	"iter"
	"slices"
)

// The markers of ITU T.81, each of which follows a byte 0xFF.
const (
	baselineFrame   = 0xC0
	extendedFrame   = 0xC1
	huffmanTables   = 0xC4
	firstRestart    = 0xD0
	endOfImage      = 0xD9
	startOfScan     = 0xDA
	restartInterval = 0xDD
)

// segment is a part of a JPEG's header, with the offset at which it ends.
type segment struct {
	marker byte
	body   []byte
	end    int
}

// segmentsOf ends with the header of the first scan.
func segmentsOf(file []byte) iter.Seq[segment] {
	return func(yield func(segment) bool) {
		for at := 2; at+4 <= len(file) && file[at] == 0xFF; {
			marker := file[at+1]
			if isPadding := marker == 0xFF; isPadding {
				at++
				continue
			}
			end := min(at+2+max(int(binary.BigEndian.Uint16(file[at+2:])), 2), len(file))
			if !yield(segment{marker, file[at+4 : end], end}) || marker == startOfScan {
				return
			}
			at = end
		}
	}
}

// isSoundJPEG follows the codes of a file in one sequential scan, as cameras write it, in far less time than
// making its pixels takes. If it reports false, only the decoder can tell.
func isSoundJPEG(file []byte) bool {
	var frame, scan segment
	var tables [][]byte
	interval := 0
	for s := range segmentsOf(file) {
		switch s.marker {
		case baselineFrame, extendedFrame:
			frame = s
		case huffmanTables:
			tables = append(tables, s.body)
		case restartInterval:
			interval = int(number(s.body, 0, 2, binary.BigEndian))
		case startOfScan:
			scan = s
		default:
			if hasNoLength := firstRestart <= s.marker && s.marker <= endOfImage || s.marker == 0; hasNoLength {
				return false
			}
		}
	}
	const heightAt, componentsAt = 1, 5
	if len(frame.body) <= componentsAt || len(scan.body) == 0 || scan.body[0] != frame.body[componentsAt] {
		return false
	}
	// Told that there are no rows, the decoder still checks the header, which can be trusted from here on.
	height := frame.end - len(frame.body) + heightAt
	if _, err := jpeg.Decode(bytes.NewReader(slices.Concat(file[:height], []byte{0, 0}, file[height+2:scan.end], []byte{0xFF, endOfImage}))); err != nil {
		return false
	}
	blocks, units := unitOf(frame.body, scan.body, readCodes(slices.Concat(tables...)))
	if units == 0 || slices.ContainsFunc(blocks, func(b block) bool { return b.first == nil || b.others == nil }) {
		return false
	}
	if interval == 0 {
		interval = units
	}
	data := file[scan.end:]
	for restart := 0; units > 0; restart++ {
		count, wanted := min(interval, units), byte(firstRestart+restart%8)
		if units -= count; units == 0 {
			wanted = endOfImage
		}
		size := bytesBeforeMarker(data)
		if size+2 > len(data) || data[size+1] != wanted || !holdsExactly(data[:size], blocks, count) {
			return false
		}
		data = data[size+2:]
	}
	return true
}

// block is the codes for the first coefficient of 8 by 8 samples, and for the others.
type block struct{ first, others *codes }

// unitOf returns the blocks that a scan repeats, and how often.
func unitOf(frame, scan []byte, tables map[byte]*codes) (blocks []block, count int) {
	const othersClass = 0x10
	sampling := map[byte]byte{}
	for c := frame[6:]; len(c) > 0; c = c[3:] {
		if sampling[c[0]] = c[1]; frame[5] == 1 {
			sampling[c[0]] = 0x11 // A lone component is not grouped.
		}
	}
	for c := scan[1 : 1+2*int(scan[0])]; len(c) > 0; c = c[2:] {
		for range sampling[c[0]] >> 4 * (sampling[c[0]] & 15) {
			blocks = append(blocks, block{tables[c[1]>>4], tables[othersClass|c[1]&15]})
		}
	}
	across, down := 8*int(sampling[frame[6]]>>4), 8*int(sampling[frame[6]]&15)
	height, width := int(binary.BigEndian.Uint16(frame[1:])), int(binary.BigEndian.Uint16(frame[3:]))
	return blocks, (width + across - 1) / across * ((height + down - 1) / down)
}

func bytesBeforeMarker(data []byte) int {
	for at := 0; ; at += 2 {
		next := bytes.IndexByte(data[at:], 0xFF)
		if at += next; next < 0 || at+1 == len(data) {
			return len(data)
		}
		if data[at+1] != 0 {
			return at
		}
	}
}

// holdsExactly reports whether coded data is a number of units, with nothing over.
func holdsExactly(coded []byte, unit []block, count int) bool {
	const coefficients, longestBlock = 64, 64 * 4
	data := bytes.ReplaceAll(coded, []byte{0xFF, 0}, []byte{0xFF})
	size := uint(len(data))
	data = append(data, make([]byte, longestBlock+4)...)
	var bit uint
	for range count {
		for _, b := range unit {
			for table, done := b.first, uint8(0); done < coefficients; table = b.others {
				s := table.find(binary.BigEndian.Uint32(data[bit/8:]) << (bit % 8) >> 16)
				if s.bits == 0 || s.coefficients != restOfBlock && done+s.coefficients > coefficients {
					return false
				}
				bit, done = bit+uint(s.bits), done+s.coefficients
			}
			if bit > 8*size {
				return false
			}
		}
	}
	return (bit+7)/8 == size
}
