package jpegfile

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sequentialJPEGs(t testing.TB) (files [][]byte) {
	random := rand.NewChaCha8([32]byte{})
	colored, grey := image.NewRGBA(image.Rect(0, 0, 37, 21)), image.NewGray(image.Rect(0, 0, 9, 30))
	_, _ = random.Read(colored.Pix)
	_, _ = random.Read(grey.Pix)
	for _, picture := range []image.Image{colored, grey} {
		for _, quality := range []int{10, 100} {
			var file bytes.Buffer
			require.NoError(t, jpeg.Encode(&file, picture, &jpeg.Options{Quality: quality}))
			files = append(files, file.Bytes())
		}
	}
	for _, path := range []string{"../testdata/restarts.jpg", "../testdata/cmyk.jpg"} {
		file, err := os.ReadFile(path)
		require.NoError(t, err)
		files = append(files, file)
	}
	return files
}

func isIntact(data []byte) bool {
	f, err := Parse(data)
	return err == nil && f.IsIntact()
}

func requireDecodableIfSound(t *testing.T, file []byte) {
	if isIntact(file) {
		_, err := jpeg.Decode(bytes.NewReader(file))
		require.NoError(t, err)
	}
}

func TestASequentialJPEGNeedsNoDecoding(t *testing.T) {
	for i, file := range sequentialJPEGs(t) {
		assert.True(t, isIntact(file), "file %d", i)
		assert.False(t, isIntact(file[:len(file)-1]), "file %d without its end", i)
		assert.False(t, isIntact(slices.Concat(file[:len(file)-12], file[len(file)-2:])), "file %d without its last blocks", i)
	}
}

func TestNoDamagePassesThatTheDecoderWouldFind(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range sequentialJPEGs(t) {
		for at := range file {
			damaged := slices.Clone(file)
			damaged[at] ^= 1 << random.IntN(8)
			requireDecodableIfSound(t, damaged)
		}
	}
}

func FuzzSoundJPEG(f *testing.F) {
	for _, file := range sequentialJPEGs(f) {
		f.Add(file)
	}
	f.Fuzz(requireDecodableIfSound)
}

func TestOurDecoderAgreesWithTheLibrary(t *testing.T) {
	progressive, err := os.ReadFile("../testdata/progressive-300dpi.jpg")
	require.NoError(t, err)
	for i, data := range append(sequentialJPEGs(t), progressive) {
		f, err := Parse(data)
		require.NoError(t, err)
		if f.Channels() == 1 {
			continue // Grey always suits the library.
		}
		want, err := jpeg.Decode(bytes.NewReader(data))
		require.NoError(t, err)
		got, err := f.decodeAnyKind()
		require.NoError(t, err)
		for at := range f.Width * f.Height {
			x, y := at%f.Width, at/f.Width
			require.InDeltaSlice(t, levels(want.At(x, y)), levels(got.At(x, y)), 4, "file %d at %d, %d", i, x, y)
		}
	}
}

func levels(c color.Color) []uint32 {
	r, g, b, _ := c.RGBA()
	return []uint32{r >> 8, g >> 8, b >> 8}
}

func TestEndlessScansAreRefusedUnread(t *testing.T) {
	data, err := os.ReadFile("../testdata/progressive-300dpi.jpg")
	require.NoError(t, err)
	end := len(data) - 2
	lastScan := data[bytes.LastIndex(data, []byte{0xFF, startOfScan}):end]
	_, err = Parse(slices.Concat(data[:end], bytes.Repeat(lastScan, maxScans), data[end:]))
	require.ErrorContains(t, err, "scans, which is more than the limit")
}
