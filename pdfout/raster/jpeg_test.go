package raster

import (
	"bytes"
	"image"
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
	for _, path := range []string{"testdata/restarts.jpg", "testdata/cmyk.jpg"} {
		file, err := os.ReadFile(path)
		require.NoError(t, err)
		files = append(files, file)
	}
	return files
}

func requireDecodableIfSound(t *testing.T, file []byte) {
	if isSoundJPEG(file) {
		_, err := jpeg.Decode(bytes.NewReader(file))
		require.NoError(t, err)
	}
}

func TestASequentialJPEGNeedsNoDecoding(t *testing.T) {
	for i, file := range sequentialJPEGs(t) {
		assert.True(t, isSoundJPEG(file), "file %d", i)
		assert.False(t, isSoundJPEG(file[:len(file)-1]), "file %d without its end", i)
		assert.False(t, isSoundJPEG(slices.Concat(file[:len(file)-12], file[len(file)-2:])), "file %d without its last blocks", i)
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
