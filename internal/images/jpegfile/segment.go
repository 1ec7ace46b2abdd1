package jpegfile

import (
	"bytes"
	"encoding/binary"
	"iter"
)

// The markers of segments, each of which follows a byte 0xFF.
const (
	JFIFMarker    = 0xE0
	EXIFMarker    = 0xE1
	ProfileMarker = 0xE2
	adobeMarker   = 0xEE

	baselineFrame      = 0xC0
	extendedFrame      = 0xC1
	progressiveFrame   = 0xC2
	huffmanTables      = 0xC4
	lastFrame          = 0xCF
	firstRestart       = 0xD0
	lastRestart        = 0xD7
	endOfImage         = 0xD9
	startOfScan        = 0xDA
	quantizationTables = 0xDB
	restartInterval    = 0xDD
)

// Segment is a part of a file.
type Segment struct {
	Marker byte
	Body   []byte
	// end is the offset at which the body ends.
	end int
	// coded is the data that follows the header of a scan, with its restart markers.
	coded []byte
}

// Segments yields those of a file up to and with its end marker. A file that is cut short gives what it has.
func Segments(file []byte) iter.Seq[Segment] {
	return func(yield func(Segment) bool) {
		const markerSize, lengthSize = 2, 2
		at := nextSegment(file, min(markerSize, len(file)))
		for at < len(file) {
			s := Segment{Marker: file[at+1]}
			at += markerSize
			if s.Marker == endOfImage {
				yield(s)
				return
			}
			if at+lengthSize > len(file) {
				return
			}
			length := max(int(binary.BigEndian.Uint16(file[at:])), lengthSize)
			s.end = min(at+length, len(file))
			s.Body = file[at+lengthSize : s.end]
			at = nextSegment(file, s.end)
			s.coded = file[s.end:at]
			if !yield(s) {
				return
			}
		}
	}
}

// nextSegment returns the offset of the next marker other than a restart, or the length of the file.
func nextSegment(file []byte, from int) int {
	at := nextMarker(file, from)
	for at < len(file) && file[at+1] >= firstRestart && file[at+1] <= lastRestart {
		at = nextMarker(file, at+2)
	}
	return at
}

// nextMarker returns the offset of the next marker's 0xFF, or the length of the data.
// A 0xFF before a zero is data, and one before another 0xFF is padding.
func nextMarker(data []byte, from int) int {
	for at := from; ; at++ {
		distance := bytes.IndexByte(data[at:], 0xFF)
		at += distance
		if distance < 0 || at+1 == len(data) {
			return len(data)
		}
		if data[at+1] != 0 && data[at+1] != 0xFF {
			return at
		}
	}
}

// AdobeSegment returns one that says whether the channels of a file are YCbCr, or else the colours themselves.
func AdobeSegment(isYCbCr bool) []byte {
	segment := []byte{0xFF, adobeMarker, 0, 14, 'A', 'd', 'o', 'b', 'e', 0, 100, 0, 0, 0, 0, 0}
	if isYCbCr {
		segment[len(segment)-1] = 1
	}
	return segment
}
