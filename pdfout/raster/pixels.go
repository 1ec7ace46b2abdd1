package raster

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/kitty-typeset/kitty/internal/images"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// encodingBytes returns the most memory that encoding the decoded pixels of a file takes.
func encodingBytes(file *images.File) int64 {
	const perColumn = 12
	// Noise is no smaller once it is compressed, and is then held in parts and whole. There may be an opacity.
	perPixel := 2 * (int64(file.Model) + 1)
	if file.Format != images.TIFF {
		perPixel += 4 // The pixels may have to be converted first.
	}
	return perPixel*file.Pixels() + perColumn*int64(file.Size.X)
}

// encodePixels makes an image of 8 bits to a sample, which has a mask only if it needs one.
func encodePixels(samples images.Samples) *pdf.Graph {
	graph := plane{samples.Colors, samples.Size, samples.Model}.encode()
	if !samples.IsOpaque() {
		mask := plane{samples.Opacity, samples.Size, images.Grey}.encode()
		graph.Entries = append(graph.Entries, pdf.Token{Syntax: "/SMask"}, pdf.Token{Target: mask})
	}
	return graph
}

// plane is the colours of a picture, or its opacity.
type plane struct {
	images.Channel
	size  image.Point
	model images.Model
}

// Of PNG's filters the first suits most drawings and screenshots, and the second photographs. The others gain little.
const unfiltered, fromAbove = 0, 2

func (p plane) encode() *pdf.Graph {
	filter := p.bestFilter()
	var packed parts
	pdf.Thorough.DeflateTo(&packed, func(out io.Writer) { p.writeRows(out, 0, p.size.Y, filter) })
	return &pdf.Graph{
		Entries: []pdf.Token{
			{Syntax: fmt.Sprintf("/Type/XObject/Subtype/Image/Width %d/Height %d/ColorSpace", p.size.X, p.size.Y)},
			{Syntax: deviceSpaces[p.model]},
			{Syntax: "/BitsPerComponent 8/Filter/FlateDecode"},
			{Syntax: fmt.Sprintf("/DecodeParms<</Predictor 15/Colors %d/Columns %d>>", p.model, p.size.X)},
		},
		Data: slices.Concat(packed...),
	}
}

// parts gathers what is written without the spare room of a buffer that grows by doubling.
type parts [][]byte

func (p *parts) Write(data []byte) (int, error) {
	*p = append(*p, bytes.Clone(data))
	return len(data), nil
}

// bestFilter tries each on some bands of rows.
func (p plane) bestFilter() byte {
	const bands, rowsInBand = 4, 8
	packedSize := func(filter byte) int {
		var packed bytes.Buffer
		pdf.Thorough.DeflateTo(&packed, func(out io.Writer) {
			for band := range bands {
				top := p.size.Y * (2*band + 1) / (2 * bands)
				bottom := min(top+rowsInBand, p.size.Y*(band+1)/bands)
				p.writeRows(out, top, bottom, filter)
			}
		})
		return packed.Len()
	}
	if packedSize(fromAbove) < packedSize(unfiltered) {
		return fromAbove
	}
	return unfiltered
}

// writeRows writes each row after the number of its filter.
func (p plane) writeRows(out io.Writer, top, bottom int, filter byte) {
	width := int(p.model) * p.size.X
	above := make([]byte, width)
	row := make([]byte, width)
	line := make([]byte, 1+width)
	if top > 0 {
		p.readRow(above, top-1)
	}
	line[0] = filter
	filtered := line[1:]
	for y := top; y < bottom; y++ {
		p.readRow(row, y)
		copy(filtered, row)
		if filter == fromAbove {
			for i, sample := range above {
				filtered[i] -= sample
			}
		}
		_, _ = out.Write(line) // It goes to memory, which does not fail.
		above, row = row, above
	}
}

func (p plane) readRow(to []byte, y int) {
	from := p.Row(y)
	switch {
	case p.Pitch == int(p.model):
		copy(to, from)
	case p.model == images.Grey:
		for x := range to {
			to[x] = from[p.Pitch*x]
		}
	default:
		for x := range p.size.X {
			*(*[3]byte)(to[3*x:]) = [3]byte(from[p.Pitch*x:])
		}
	}
}
