//go:build external

package images_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// The size fills no block, unit, tile or byte evenly.
const noiseWidth, noiseHeight = 83, 53

// noise returns some bytes for each row. They come in runs, so that each kind of compression has something to do.
func noise(rowBytes int) []byte {
	random := rand.New(rand.NewPCG(3, 4))
	levels := make([]byte, rowBytes*noiseHeight)
	for i := range levels {
		switch choice := random.IntN(4); {
		case choice == 0 && i >= rowBytes:
			levels[i] = levels[i-rowBytes]
		case choice == 1:
			levels[i] = byte(-random.IntN(2))
		default:
			levels[i] = byte(random.Uint32())
		}
	}
	return levels
}

// run runs a command, whose words have no spaces, in a folder.
func run(t *testing.T, folder, line string) {
	t.Helper()
	words := strings.Fields(line)
	command := exec.CommandContext(t.Context(), words[0], words[1:]...)
	command.Dir = folder
	said, err := command.CombinedOutput()
	require.NoError(t, err, "%s: %s", line, said)
}

func decodeFile(t *testing.T, folder, name string) image.Image {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, name))
	require.NoError(t, err)
	picture, err := decode(data)
	require.NoError(t, err)
	return picture
}

func requireAlike(t *testing.T, want, got image.Image, tolerance float64) {
	t.Helper()
	require.Equal(t, want.Bounds(), got.Bounds())
	levels := func(picture image.Image, x, y int) []uint32 {
		r, g, b, _ := picture.At(x, y).RGBA()
		return []uint32{r >> 8, g >> 8, b >> 8}
	}
	for at := range noiseWidth * noiseHeight {
		x, y := at%noiseWidth, at/noiseWidth
		require.InDeltaSlice(t, levels(want, x, y), levels(got, x, y), tolerance, "at %d, %d", x, y)
	}
}

func TestJPEGsDecodeAsInLibjpeg(t *testing.T) {
	folder := t.TempDir()
	source := append(fmt.Appendf(nil, "P6 %d %d 255\n", noiseWidth, noiseHeight), noise(3*noiseWidth)...)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "in.ppm"), source, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "apart"), []byte("0;1;2;"), 0o600))
	for _, sampling := range []string{"1x1", "2x2", "2x1", "4x2", "3x1", "3x2", "1x4", "2x2,2x1,1x2", "1x1,2x2,1x1", "2x2,2x1,2x1"} {
		for _, coding := range []string{"", "-restart 3B", "-progressive", "-progressive -restart 1", "-scans apart -restart 2B", "-rgb"} {
			t.Run(sampling+" "+coding, func(t *testing.T) {
				run(t, folder, "cjpeg "+coding+" -sample "+sampling+" -outfile out.jpg in.ppm")
				run(t, folder, "djpeg -nosmooth -bmp -outfile want.bmp out.jpg")
				requireAlike(t, decodeFile(t, folder, "want.bmp"), decodeFile(t, folder, "out.jpg"), 5)
			})
		}
	}
}

func TestTIFFsDecodeAsLibtiffWroteThem(t *testing.T) {
	lossless := []string{"-c lzw", "-c zip", "-c packbits", "-c none -f lsb2msb"}
	predicted := append([]string{"-c lzw:2", "-c zip:2 -B", "-c zip:2 -L -8"}, lossless...)
	faxes := append([]string{"-c g3:1d", "-c g3:1d:fill", "-c g3:2d", "-c g3:2d:fill -f lsb2msb", "-c g4", "-c g4 -f lsb2msb"}, lossless...)
	for name, kind := range map[string]struct {
		photometric, samples, bits uint32
		codings                    []string
	}{
		"white is zero": {0, 1, 1, faxes},
		"black is zero": {1, 1, 1, faxes},
		"grey":          {1, 1, 8, append([]string{"-c jpeg:100"}, predicted...)},
		"rgb":           {2, 3, 8, append([]string{"-c jpeg:r:100", "-c jpeg:r:100 -p separate", "-c lzw:2 -p separate"}, predicted...)},
		"rgb 16":        {2, 3, 16, predicted},
		"cmyk":          {5, 4, 8, append([]string{"-c jpeg:r:100", "-c zip -p separate"}, predicted...)},
	} {
		folder := t.TempDir()
		source := tiffOf(noise(int(noiseWidth*kind.samples*kind.bits+7)/8), fields{
			width: {noiseWidth}, height: {noiseHeight}, photometric: {kind.photometric}, samples: {kind.samples}, bits: {kind.bits},
		})
		require.NoError(t, os.WriteFile(filepath.Join(folder, "in.tif"), source, 0o600))
		want := decodeFile(t, folder, "in.tif")
		for _, coding := range kind.codings {
			for _, blocks := range []string{"-r 16", "-r 64", "-t -w 32 -l 16"} {
				t.Run(name+" "+coding+" "+blocks, func(t *testing.T) {
					tolerance := 0.0
					if strings.Contains(coding, "jpeg") {
						tolerance = 4
					}
					run(t, folder, "tiffcp "+coding+" "+blocks+" in.tif out.tif")
					requireAlike(t, want, decodeFile(t, folder, "out.tif"), tolerance)
				})
			}
		}
	}
}
