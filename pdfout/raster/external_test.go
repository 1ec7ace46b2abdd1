//go:build external

package raster_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryKindLooksLikeItsPlainTwin(t *testing.T) {
	for name, s := range samples(t) {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "image.pdf")
			require.NoError(t, os.WriteFile(path, write(t, load(t, s.data)), 0o600))
			report, err := exec.CommandContext(t.Context(), "qpdf", "--check", path).CombinedOutput()
			require.NoError(t, err, "%s", report)
			rendering, err := exec.CommandContext(t.Context(), "pdftoppm", "-png", "-r", "72", path).Output()
			require.NoError(t, err)
			got, err := png.Decode(bytes.NewReader(rendering))
			require.NoError(t, err)

			want := image.NewRGBA(whole)
			draw.Draw(want, whole, image.White, image.Point{}, draw.Src)
			draw.Draw(want, whole, s.looks.on(image.NewNRGBA(whole)), image.Point{}, draw.Over)
			tolerance := 6.0
			if strings.Contains(name, "cmyk") {
				tolerance = 100 // Poppler imitates a press, whose inks are duller.
			}
			for _, at := range []image.Point{{8, 5}, {40, 5}, {8, 27}, {40, 27}} {
				assert.InDeltaSlice(t, levels(want, at), levels(got, at), tolerance, "at %v", at)
			}
		})
	}
}

func levels(picture image.Image, at image.Point) []uint32 {
	r, g, b, _ := picture.At(at.X, at.Y).RGBA()
	return []uint32{r >> 8, g >> 8, b >> 8}
}
