package raster_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pngout"
)

func TestEachImageIsDrawnAsItsPlainTwin(t *testing.T) {
	for name, s := range samples(t) {
		want := image.NewRGBA(whole)
		draw.Draw(want, whole, image.White, image.Point{}, draw.Src)
		draw.Draw(want, whole, s.looks.on(image.NewNRGBA(whole)), image.Point{}, draw.Over)
		document := &display.Document{Pages: []display.Page{{Width: 48, Height: 32, Content: covering{load(t, s.data)}}}}
		for _, scale := range []float64{0.5, 1, 2, 5} {
			require.NoError(t, pngout.Write(t.Context(), document, []int{0}, 72*scale, func(_ int, file []byte) error {
				got, err := png.Decode(bytes.NewReader(file))
				require.NoError(t, err)
				for _, at := range []image.Point{{12, 8}, {36, 8}, {12, 24}, {36, 24}} {
					r, g, b, _ := got.At(int(float64(at.X)*scale), int(float64(at.Y)*scale)).RGBA()
					shown := []uint32{r >> 8, g >> 8, b >> 8}
					assert.InDeltaSlice(t, want.Pix[want.PixOffset(at.X, at.Y):][:3], shown, 6, "%s at %v, times %v", name, at, scale)
				}
				return nil
			}))
		}
	}
}
