package raster

import (
	"fmt"
	"image"
	"image/draw"
	"slices"

	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// encodePixels makes an image of 8 bits to a sample, which is grey if it can be and has a mask only if it needs one.
// The first frame of a GIF may cover only part of the whole.
func encodePixels(picture image.Image, whole image.Rectangle) *pdf.Graph {
	if grey, ok := picture.(*image.Gray); ok && grey.Rect == whole && grey.Stride == whole.Dx() {
		return plane{grey.Pix, whole.Size(), 1, 1}.encode() // Scans are often huge.
	}
	rgba := samplesOf(picture, whole)
	var tint, opacity byte = 0, 0xFF
	for p := rgba; len(p) >= 4; p = p[4:] {
		tint, opacity = tint|(p[0]^p[1])|(p[0]^p[2]), opacity&p[3]
	}
	colors := plane{rgba, whole.Size(), 4, 3}
	if tint == 0 {
		colors.channels = 1
	}
	graph := colors.encode()
	if opacity != 0xFF {
		mask := plane{rgba[3:], whole.Size(), 4, 1}
		graph.Entries = append(graph.Entries, pdf.Token{Syntax: "/SMask"}, pdf.Token{Target: mask.encode()})
	}
	return graph
}

// samplesOf returns red, green, blue and opacity for each pixel.
func samplesOf(picture image.Image, whole image.Rectangle) []byte {
	if ready, ok := picture.(*image.NRGBA); ok && ready.Rect == whole && ready.Stride == 4*whole.Dx() {
		return ready.Pix[:ready.Stride*whole.Dy()]
	}
	plain := image.NewNRGBA(whole)
	var canvas draw.Image = plain
	if solid, ok := picture.(interface{ Opaque() bool }); ok && solid.Opaque() {
		canvas = (*image.RGBA)(plain) // The bytes are the same then, and drawing on this type is fast.
	}
	draw.Draw(canvas, picture.Bounds(), picture, picture.Bounds().Min, draw.Src)
	return plain.Pix
}

// plane is the first one or three channels of pixels that lie a pitch apart.
type plane struct {
	samples         []byte
	size            image.Point
	pitch, channels int
}

// Of PNG's filters the first suits most drawings and screenshots, and the second photographs. The others gain little.
const unfiltered, fromAbove = 0, 2

func (p plane) encode() *pdf.Graph {
	space := "/DeviceGray"
	if p.channels == 3 {
		space = "/DeviceRGB"
	}
	entries := fmt.Sprintf("/Type/XObject/Subtype/Image/Width %[1]d/Height %[2]d/ColorSpace%[3]s/BitsPerComponent 8"+
		"/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors %[4]d/Columns %[1]d>>", p.size.X, p.size.Y, space, p.channels)
	return &pdf.Graph{Entries: []pdf.Token{{Syntax: entries}}, Data: pdf.Thorough.Deflate(nil, p.appendRows(nil, 0, p.size.Y, p.bestFilter()))}
}

// bestFilter tries each on some bands of rows.
func (p plane) bestFilter() (best byte) {
	const bands, rowsInBand = 4, 8
	var least int
	var rows, packed []byte
	for _, filter := range [...]byte{unfiltered, fromAbove} {
		rows = rows[:0]
		for band := range bands {
			top := p.size.Y * (2*band + 1) / (2 * bands)
			rows = p.appendRows(rows, top, min(top+rowsInBand, p.size.Y*(band+1)/bands), filter)
		}
		if packed = pdf.Thorough.Deflate(packed[:0], rows); least == 0 || len(packed) < least {
			best, least = filter, len(packed)
		}
	}
	return best
}

func (p plane) appendRows(out []byte, top, bottom int, filter byte) []byte {
	width := p.channels * p.size.X
	out = slices.Grow(out, (bottom-top)*(1+width))
	above, row := make([]byte, width), make([]byte, width)
	if top > 0 {
		p.readRow(above, top-1)
	}
	for y := top; y < bottom; y++ {
		p.readRow(row, y)
		if out = append(append(out, filter), row...); filter == fromAbove {
			filtered := out[len(out)-width:]
			for i, sample := range above {
				filtered[i] -= sample
			}
		}
		above, row = row, above
	}
	return out
}

func (p plane) readRow(to []byte, y int) {
	from := p.samples[p.pitch*p.size.X*y:]
	if p.channels == 1 {
		for x := range to {
			to[x] = from[p.pitch*x]
		}
		return
	}
	for ; len(to) >= 3; to, from = to[3:], from[p.pitch:] {
		to[0], to[1], to[2] = from[0], from[1], from[2]
	}
}
