package pngout

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"math"

	"github.com/klauspost/compress/zlib"
)

// encoder writes PNG files. That of image/png cannot give the resolution, and takes longer than drawing the page.
type encoder struct {
	packer *zlib.Writer
	packed bytes.Buffer
	row    []uint8
}

// encode writes opaque pixels, with one sample for each if all are grey.
func (e *encoder) encode(pixels *image.RGBA, dpi float64) []byte {
	const depth, greyType, rgbType = 8, 0, 2
	const metre, metresPerInch = 1, 0.0254
	colorType, samples := byte(rgbType), 3
	if isGrey(pixels.Pix) {
		colorType, samples = greyType, 1
	}
	pair := func(x, y int) []byte {
		return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(x)), uint32(y))
	}
	density := int(min(math.Round(dpi/metresPerInch), math.MaxInt32))
	file := []byte("\x89PNG\r\n\x1a\n")
	file = appendChunk(file, "IHDR", append(pair(pixels.Rect.Dx(), pixels.Rect.Dy()), depth, colorType, 0, 0, 0))
	file = appendChunk(file, "pHYs", append(pair(density, density), metre))
	file = appendChunk(file, "IDAT", e.pack(pixels, samples))
	return appendChunk(file, "IEND", nil)
}

func isGrey(pix []uint8) bool {
	for ; len(pix) >= 4; pix = pix[4:] {
		if pix[0] != pix[1] || pix[1] != pix[2] {
			return false
		}
	}
	return true
}

// pack leaves grey as it is, since the same glyphs recur. Colour is given as its difference from the pixel before.
func (e *encoder) pack(pixels *image.RGBA, samples int) []byte {
	const effort, unfiltered, fromLeft = 4, 0, 1
	e.packed.Reset()
	if e.packer == nil {
		e.packer, _ = zlib.NewWriterLevel(&e.packed, effort) // The level is valid.
	}
	e.packer.Reset(&e.packed)
	e.row = resized(e.row, 1+samples*pixels.Rect.Dx())
	for pix := pixels.Pix; len(pix) > 0; pix = pix[pixels.Stride:] {
		if samples == 1 {
			e.row[0] = unfiltered
			copyGreys(e.row[1:], pix)
		} else {
			e.row[0] = fromLeft
			copyDifferences(e.row[1:], pix)
		}
		_, _ = e.packer.Write(e.row) // A buffer cannot fail.
	}
	_ = e.packer.Close()
	return e.packed.Bytes()
}

func copyGreys(row, pix []uint8) {
	for x := range row {
		row[x] = pix[4*x]
	}
}

func copyDifferences(row, pix []uint8) {
	var red, green, blue uint8
	for len(row) >= 3 && len(pix) >= 4 {
		row[0] = pix[0] - red
		row[1] = pix[1] - green
		row[2] = pix[2] - blue
		red = pix[0]
		green = pix[1]
		blue = pix[2]
		row, pix = row[3:], pix[4:]
	}
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(file, kind...)
	file = append(file, data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
