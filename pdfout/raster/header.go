package raster

import (
	"bytes"
	"encoding/binary"
)

const (
	// defaultResolution, in pixels to the inch, is for files that give none, as in pdfTeX.
	defaultResolution = 72
	// leastResolution rules out the 0 or 1 that some programs write to mean "unknown".
	leastResolution = 10

	centimetresPerInch = 2.54
	metresPerInch      = 0.0254
)

// header is what a file says about its pixels that Go's decoders do not pass on.
type header struct {
	// xResolution and yResolution are pixels to the inch, before any turning.
	xResolution, yResolution float64
	// orientation is as in EXIF, from 1 to 8; or 0.
	orientation int
	// direct says that gopdf can take the file as it is.
	direct bool
}

// readHeader is given a file that has been checked, but whose metadata may be anything.
func readHeader(format string, data []byte) header {
	var h header
	switch format {
	case "jpeg":
		h.readJPEG(data)
	case "png":
		h.readPNG(data)
	case "tiff":
		h.readTIFF(data)
	case "webp":
		h.readWebP(data)
	case "bmp":
		h.setResolution(number(data, 38, 4, binary.LittleEndian), number(data, 42, 4, binary.LittleEndian), metresPerInch)
	}
	h.setResolution(defaultResolution, defaultResolution, 1)
	return h
}

// setResolution keeps the first sensible one. unitsPerInch scales pixels to the unit into pixels to the inch.
func (h *header) setResolution(x, y, unitsPerInch float64) {
	if x, y = x*unitsPerInch, y*unitsPerInch; h.xResolution == 0 && x >= leastResolution && y >= leastResolution {
		h.xResolution, h.yResolution = x, y
	}
}

// part returns as much of a stretch as the data has. Offsets from files are float64, which holds
// any 32 bits on any processor.
func part(data []byte, at, size float64) []byte {
	end := float64(len(data))
	return data[int(min(at, end)):int(min(at+size, end))]
}

// number reads an unsigned integer of 2 or 4 bytes, or 0 past the end.
func number(data []byte, at, size float64, order binary.ByteOrder) float64 {
	switch field := part(data, at, size); {
	case len(field) < int(size):
		return 0
	case size == 2:
		return float64(order.Uint16(field))
	default:
		return float64(order.Uint32(field))
	}
}

func (h *header) readJPEG(data []byte) {
	const jfif, exif = 0xE0, 0xE1
	h.direct = true
	for s := range segmentsOf(data) {
		if tiff, ok := bytes.CutPrefix(s.body, []byte("Exif\x00\x00")); ok && s.marker == exif {
			h.readTIFF(tiff)
		}
		if s.marker == jfif && len(s.body) >= 12 && bytes.HasPrefix(s.body, []byte("JFIF\x00")) {
			unitsPerInch := [...]float64{0, 1, centimetresPerInch, 0}[min(s.body[7], 3)]
			h.setResolution(number(s.body, 8, 2, binary.BigEndian), number(s.body, 10, 2, binary.BigEndian), unitsPerInch)
		}
	}
}

func (h *header) readPNG(data []byte) {
	const depthAt, kindAt, interlaceAt, hasAlpha, metre = 24, 25, 28, 4, 1
	h.direct = data[depthAt] <= 8 && data[kindAt]&hasAlpha == 0 && data[interlaceAt] == 0
	for data = data[8:]; len(data) >= 12 && string(data[4:8]) != "IEND"; {
		chunk := part(data, 8, number(data, 0, 4, binary.BigEndian))
		switch kind := string(data[4:8]); {
		case kind == "tRNS", len(chunk) == 0: // gopdf keeps one clear colour of a palette, and stops at an empty chunk.
			h.direct = false
		case kind == "pHYs" && len(chunk) == 9 && chunk[8] == metre:
			h.setResolution(number(chunk, 0, 4, binary.BigEndian), number(chunk, 4, 4, binary.BigEndian), metresPerInch)
		case kind == "eXIf":
			h.readTIFF(chunk)
		}
		data = data[min(12+len(chunk), len(data)):]
	}
}

func (h *header) readWebP(data []byte) {
	for data = data[12:]; len(data) >= 8; {
		chunk := part(data, 8, number(data, 4, 4, binary.LittleEndian))
		if string(data[:4]) == "EXIF" {
			h.readTIFF(bytes.TrimPrefix(chunk, []byte("Exif\x00\x00")))
		}
		data = data[min(8+len(chunk)+len(chunk)%2, len(data)):]
	}
}

// readTIFF reads the first directory of a TIFF file, which is also the form of EXIF.
func (h *header) readTIFF(data []byte) {
	const orientation, xResolution, yResolution, resolutionUnit = 274, 282, 283, 296
	var order binary.ByteOrder = binary.BigEndian
	if bytes.HasPrefix(data, []byte("II")) {
		order = binary.LittleEndian
	}
	ratio := func(entry float64) float64 {
		at := number(data, entry+8, 4, order)
		return number(data, at, 4, order) / max(number(data, at+4, 4, order), 1)
	}
	x, y, unitsPerInch := 0.0, 0.0, 1.0
	directory := number(data, 4, 4, order)
	for i := range int(number(data, directory, 2, order)) {
		entry := directory + 2 + 12*float64(i)
		short := int(number(data, entry+8, 2, order))
		switch number(data, entry, 2, order) {
		case orientation:
			if short <= 8 {
				h.orientation = short
			}
		case xResolution:
			x = ratio(entry)
		case yResolution:
			y = ratio(entry)
		case resolutionUnit:
			unitsPerInch = [...]float64{0, 0, 1, centimetresPerInch, 0}[min(short, 4)]
		}
	}
	h.setResolution(x, y, unitsPerInch)
}
