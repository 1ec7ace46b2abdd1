package raster_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/pdfout/raster"
)

// quarters is the colours of a picture's top left, top right, bottom left and bottom right.
type quarters [4]color.Color

var (
	whole = image.Rect(0, 0, 48, 32)
	plain = quarters{color.NRGBA{0xE0, 0x20, 0x20, 255}, color.NRGBA{0x20, 0xC0, 0x40, 255}, color.NRGBA{0x20, 0x40, 0xE0, 255}, color.NRGBA{0x10, 0x10, 0x10, 255}}
	faded = quarters{plain[0], color.NRGBA{0x20, 0xC0, 0x40, 128}, color.NRGBA{}, plain[3]}
	greys = quarters{color.Gray{0x20}, color.Gray{0x60}, color.Gray{0xA0}, color.Gray{0xE0}}
)

func (q quarters) on(canvas draw.Image) image.Image {
	size := canvas.Bounds().Size().Div(2)
	for i, c := range q {
		quarter := image.Rectangle{Max: size}.Add(image.Pt(i%2*size.X, i/2*size.Y))
		draw.Draw(canvas, quarter, image.NewUniform(c), image.Point{}, draw.Src)
	}
	return canvas
}

func encoded(t testing.TB, encode func(io.Writer, image.Image) error, picture image.Image) []byte {
	var file bytes.Buffer
	require.NoError(t, encode(&file, picture))
	return file.Bytes()
}

func encodeJPEG(w io.Writer, m image.Image) error {
	return jpeg.Encode(w, m, &jpeg.Options{Quality: 95})
}
func encodeGIF(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }

func chunk(kind string, data []byte) []byte {
	body := append([]byte(kind), data...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
}

// withChunk puts a chunk after a PNG's header.
func withChunk(file []byte, kind, data string) []byte {
	return slices.Concat(file[:33], chunk(kind, []byte(data)), file[33:])
}

// turnedJPEG is stored so that it shows the plain picture once turned as its EXIF orientation says.
func turnedJPEG(t testing.TB, orientation byte) []byte {
	// The corner of the picture at which the first row and column begin, then those that follow in stored order.
	order := [...][4]int{{0, 1, 2, 3}, {1, 0, 3, 2}, {3, 2, 1, 0}, {2, 3, 0, 1}, {0, 2, 1, 3}, {1, 3, 0, 2}, {3, 1, 2, 0}, {2, 0, 3, 1}}[orientation-1]
	bounds := whole
	if orientation >= 5 {
		bounds = image.Rect(0, 0, whole.Dy(), whole.Dx())
	}
	file := encoded(t, encodeJPEG, quarters{plain[order[0]], plain[order[1]], plain[order[2]], plain[order[3]]}.on(image.NewRGBA(bounds)))
	exif := "\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00\x00\x00\x00\x00"
	return slices.Concat(file[:2], []byte(exif), file[2:])
}

type sample struct {
	data  []byte
	looks quarters
}

func samples(t testing.TB) map[string]sample {
	rgb := encoded(t, png.Encode, plain.on(image.NewRGBA(whole)))
	spaces := color.Gray{' '}
	all := map[string]sample{
		"png":                    {rgb, plain},
		"png 144 dpi":            {withChunk(rgb, "pHYs", "\x00\x00\x16\x25\x00\x00\x16\x25\x01"), plain},
		"png with an empty part": {withChunk(rgb, "emPt", ""), plain},
		"png with a clear key":   {withChunk(rgb, "tRNS", "\x00\x20\x00\x40\x00\xE0"), quarters{plain[0], plain[1], color.NRGBA{}, plain[3]}},
		"png 16-bit":             {encoded(t, png.Encode, plain.on(image.NewRGBA64(whole))), plain},
		"png 16-bit alpha":       {encoded(t, png.Encode, faded.on(image.NewNRGBA64(whole))), faded},
		"png 16-bit grey":        {encoded(t, png.Encode, greys.on(image.NewGray16(whole))), greys},
		"png grey":               {encoded(t, png.Encode, greys.on(image.NewGray(whole))), greys},
		"png alpha":              {encoded(t, png.Encode, faded.on(image.NewNRGBA(whole))), faded},
		"png palette":            {encoded(t, png.Encode, plain.on(image.NewPaletted(whole, plain[:]))), plain},
		"png palette alpha":      {encoded(t, png.Encode, faded.on(image.NewPaletted(whole, faded[:]))), faded},
		"png palette of spaces":  {encoded(t, png.Encode, image.NewPaletted(whole, color.Palette{spaces})), quarters{spaces, spaces, spaces, spaces}},
		"gif":                    {encoded(t, encodeGIF, plain.on(image.NewPaletted(whole, plain[:]))), plain},
		"bmp":                    {encoded(t, bmp.Encode, plain.on(image.NewRGBA(whole))), plain},
		"jpeg grey":              {encoded(t, encodeJPEG, greys.on(image.NewGray(whole))), greys},
	}
	for orientation := byte(1); orientation <= 8; orientation++ {
		all["jpeg turned "+string('0'+orientation)] = sample{turnedJPEG(t, orientation), plain}
	}
	for _, name := range []string{"interlaced.png", "cmyk.jpg", "restarts.jpg", "progressive-300dpi.jpg", "lzw-100x50-per-cm.tif", "lossy.webp", "lossless.webp"} {
		data, err := os.ReadFile(filepath.Join("testdata", name))
		require.NoError(t, err)
		all[name] = sample{data, plain}
	}
	return all
}

func load(t testing.TB, data []byte) *raster.Image {
	loaded, err := raster.Load(data)
	require.NoError(t, err)
	return loaded
}

// covering is a page that an image covers.
type covering struct{ *raster.Image }

func (c covering) Paint(list *display.List) {
	list.AddPicture(display.Picture{Rect: display.Rect{Width: 48, Height: 32}, Image: c.Image})
}

func write(t testing.TB, images ...*raster.Image) []byte {
	var document display.Document
	for _, image := range images {
		document.Pages = append(document.Pages, display.Page{Width: 48, Height: 32, Content: covering{image}})
	}
	var file bytes.Buffer
	require.NoError(t, pdfout.Write(t.Context(), &file, &document, pdfout.Options{}))
	return file.Bytes()
}

func TestNaturalSizeFollowsResolutionAndOrientation(t *testing.T) {
	special := map[string][2]float64{"png 144 dpi": {24, 16}, "progressive-300dpi.jpg": {11.52, 7.68}, "lzw-100x50-per-cm.tif": {13.6, 18.14}}
	for name, s := range samples(t) {
		want, isSpecial := special[name]
		if !isSpecial {
			want = [2]float64{48, 32}
		}
		width, height := load(t, s.data).Size()
		assert.InDelta(t, want[0], float64(width), 0.01, name)
		assert.InDelta(t, want[1], float64(height), 0.01, name)
	}
}

func TestAJPEGIsStoredOnceAndAsItIs(t *testing.T) {
	all := samples(t)
	for _, name := range []string{"jpeg turned 6", "cmyk.jpg", "progressive-300dpi.jpg"} {
		first, second := load(t, all[name].data), load(t, all[name].data)
		file := write(t, first, load(t, all["png alpha"].data), first, second)
		assert.Equal(t, 1, bytes.Count(file, all[name].data), name)
		assert.Equal(t, file, write(t, second, load(t, all["png alpha"].data), second, first), name)
	}
}

func TestAFileCutShortIsAnError(t *testing.T) {
	for name, s := range samples(t) {
		for _, size := range []int{0, 3, 20, len(s.data) / 2, len(s.data) * 3 / 4} {
			_, err := raster.Load(s.data[:size])
			require.Error(t, err, "%s cut to %d", name, size)
		}
	}
}

func TestAbsurdDimensionsAreRefusedFirst(t *testing.T) {
	file := samples(t)["png"].data
	header := slices.Concat([]byte("\x00\x01\x00\x00\x00\x01\x00\x00"), file[24:29])
	_, err := raster.Load(slices.Concat(file[:8], chunk("IHDR", header), file[33:]))
	require.EqualError(t, err, "the image claims 65536 by 65536 pixels, and the limit is 100 million in all")
}

func TestPixelsAreCountedFromTheHeader(t *testing.T) {
	header := samples(t)["png"].data[:40]
	assert.True(t, raster.HasAtMost(header, 48*32))
	assert.False(t, raster.HasAtMost(header, 48*32-1))
	assert.False(t, raster.HasAtMost([]byte("<svg/>"), 48*32))
}

func FuzzLoad(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		loaded, err := raster.Load(data)
		if err != nil {
			require.NotContains(t, err.Error(), "runtime error")
			return
		}
		width, height := loaded.Size()
		assert.Positive(t, min(width, height))
	})
}

func BenchmarkLoad(b *testing.B) {
	photograph := image.NewNRGBA(image.Rect(0, 0, 1600, 1000))
	random := rand.New(rand.NewPCG(1, 2))
	for i := range photograph.Pix {
		photograph.Pix[i] = byte(i%photograph.Stride/40 + i/photograph.Stride/20 + i%4*9 + random.IntN(12))
	}
	for name, file := range map[string][]byte{"jpeg": encoded(b, encodeJPEG, photograph), "png alpha": encoded(b, png.Encode, photograph)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				load(b, file)
			}
		})
	}
}
