package raster_test

import (
	"bytes"
	"cmp"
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
	"runtime"
	"slices"
	"strings"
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

	corner = quarters{color.Black, color.White, color.White, color.White}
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
		"png grey in RGB":        {encoded(t, png.Encode, greys.on(image.NewRGBA(whole))), greys},
		"png grey palette":       {encoded(t, png.Encode, greys.on(image.NewPaletted(whole, greys[:]))), greys},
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
	const folder = "../../internal/images/testdata"
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	looksByPrefix := map[string]quarters{"faded": faded, "grey": greys, "corner": corner}
	for _, entry := range entries {
		name := entry.Name()
		if name == "README.md" || filepath.Ext(name) == ".icc" {
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, name))
		require.NoError(t, err)
		prefix, _, _ := strings.Cut(name, "-")
		all[name] = sample{data, cmp.Or(looksByPrefix[prefix], plain)}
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
	for _, name := range []string{"jpeg turned 6", "cmyk.jpg", "progressive-300dpi.jpg", "progressive-restarts.jpg", "profile.jpg"} {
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

func TestAProfileIsStoredOnceForAllItsPictures(t *testing.T) {
	all := samples(t)
	var pictures []*raster.Image
	for _, name := range []string{"profile.jpg", "profile.png", "profile-palette.png", "profile.tif", "profile.webp"} {
		picture := load(t, all[name].data)
		require.NoError(t, picture.Warning, name)
		alone := string(write(t, picture))
		assert.Contains(t, alone, "<</N 3/", name)
		assert.NotContains(t, alone, "/DeviceRGB", name)
		pictures = append(pictures, picture)
	}
	assert.Equal(t, 1, bytes.Count(write(t, pictures...), []byte("<</N 3/")))
}

func TestADamagedProfileIsLeftOutWithAWarning(t *testing.T) {
	damaged := bytes.Replace(samples(t)["profile.jpg"].data, []byte("acsp"), []byte("...."), 1)
	picture := load(t, damaged)
	require.ErrorContains(t, picture.Warning, "its colour profile is left out")
	assert.Contains(t, string(write(t, picture)), "/DeviceRGB")
}

func TestInksStayInksAndGreyStaysGrey(t *testing.T) {
	all := samples(t)
	for name, space := range map[string]string{
		"cmyk.tif": "/DeviceCMYK", "faded-cmyk.tif": "/DeviceCMYK", "cmyk.jpg": "/DeviceCMYK",
		"png grey in RGB": "/DeviceGray", "png grey palette": "/DeviceGray", "corner-g4.tif": "/DeviceGray",
	} {
		file := string(write(t, load(t, all[name].data)))
		assert.Contains(t, file, space, name)
		assert.NotContains(t, file, "/DeviceRGB", name)
	}
}

func TestLoadingTakesNoMoreThanTheHeaderSays(t *testing.T) {
	noise := image.NewNRGBA(image.Rect(0, 0, 900, 700))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	blank := image.NewGray16(noise.Rect)
	files := map[string][]byte{
		"noisy jpeg": encoded(t, encodeJPEG, noise),
		"noisy png":  encoded(t, png.Encode, noise),
		"blank png":  encoded(t, png.Encode, blank),
		"blank gif":  encoded(t, encodeGIF, image.NewPaletted(noise.Rect, plain[:])),
	}
	for name, s := range samples(t) {
		files[name] = s.data
	}
	for name, data := range files {
		promised, err := raster.BytesToLoad(data)
		require.NoError(t, err, name)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		load(t, data)
		runtime.ReadMemStats(&after)
		// All that was allocated is counted, which is more than was ever held at once.
		assert.LessOrEqual(t, int64(after.TotalAlloc-before.TotalAlloc), promised, name)
	}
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
