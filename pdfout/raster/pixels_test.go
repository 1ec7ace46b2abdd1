package raster

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/images"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// readBack wraps a stream's data as the PNG that it amounts to.
func readBack(t *testing.T, stream []byte, size image.Point, kind byte) image.Image {
	file := []byte("\x89PNG\r\n\x1a\n")
	header := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), uint32(size.X)), uint32(size.Y)), 8, kind, 0, 0, 0)
	for _, chunk := range [][]byte{header, slices.Concat([]byte("IDAT"), stream), []byte("IEND")} {
		file = binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(file, uint32(len(chunk)-4)), chunk...), crc32.ChecksumIEEE(chunk))
	}
	picture, err := png.Decode(bytes.NewReader(file))
	require.NoError(t, err)
	return picture
}

func TestPixelsKeepEverySampleUnderTheFilterThatSuitsThem(t *testing.T) {
	const grey, rgb = 0, 2
	random, whole := rand.New(rand.NewPCG(1, 2)), image.Rect(0, 0, 200, 90)
	column := make([]int, whole.Dx())
	for filter, sample := range map[byte]func(x, y int) int{
		unfiltered: func(int, int) int { return []int{0, 77, 201}[random.IntN(3)] },
		fromAbove:  func(x, y int) int { return column[x] + 3*y },
	} {
		for x := range column {
			column[x] = random.IntN(256)
		}
		picture := image.NewNRGBA(whole)
		for i := range picture.Pix {
			picture.Pix[i] = byte(sample(i/4%whole.Dx(), i/picture.Stride) + i%4)
		}
		graph := encodePixels(images.SamplesOf(picture))
		colors, mask := readBack(t, graph.Data, whole.Size(), rgb), readBack(t, graph.Entries[len(graph.Entries)-1].Target.Data, whole.Size(), grey)
		got := image.NewNRGBA(whole)
		for i := range whole.Dx() * whole.Dy() {
			x, y := i%whole.Dx(), i/whole.Dx()
			c := color.NRGBA(colors.At(x, y).(color.RGBA))
			c.A = mask.At(x, y).(color.Gray).Y
			got.SetNRGBA(x, y, c)
		}
		assert.Equal(t, picture.Pix, got.Pix, "filter %d", filter)
		inflated, err := zlib.NewReader(bytes.NewReader(graph.Data))
		require.NoError(t, err)
		rows, err := io.ReadAll(inflated)
		require.NoError(t, err)
		assert.Equal(t, filter, rows[0])
	}
}

func TestOpaqueGreyPixelsNeedOneChannelAndNoMask(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	copy(picture.Pix, []byte{9, 9, 9, 255, 200, 200, 200, 255})
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, picture))
	loaded, err := Load(file.Bytes())
	require.NoError(t, err)
	graph := loaded.Embedding().Graph
	assert.Contains(t, graph.Entries, pdf.Token{Syntax: "/DeviceGray"})
	assert.NotContains(t, graph.Entries, pdf.Token{Syntax: "/SMask"})
	assert.Equal(t, []byte{9, 200}, readBack(t, graph.Data, picture.Rect.Size(), 0).(*image.Gray).Pix)
}
