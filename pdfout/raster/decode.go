package raster

import (
	"bytes"
	"image"
	"image/draw"

	"github.com/kitty-typeset/kitty/layout/display"
)

func decode(data []byte, format string) (image.Image, error) {
	pixels, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, decodingError(format, err)
	}
	if format == "webp" {
		widenRange(pixels)
	}
	return pixels, nil
}

// Decode returns the pixels as they are stored, for outputs that draw them.
func (i *Image) Decode() (image.Image, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(i.file))
	if err != nil {
		return nil, decodingError(format, err)
	}
	pixels, err := decode(i.file, format)
	whole := image.Rect(0, 0, config.Width, config.Height)
	if err != nil || pixels.Bounds() == whole {
		return pixels, err
	}
	canvas := image.NewRGBA(whole) // The first frame of a GIF may cover only a part.
	draw.Draw(canvas, pixels.Bounds(), pixels, pixels.Bounds().Min, draw.Src)
	return canvas, nil
}

// Upright maps the unit square onto itself, with y downward, so as to turn the stored pixels as the file asks.
func (i *Image) Upright() display.Matrix {
	flip := display.Matrix{1, 0, 0, -1, 0, 1}
	return flip.Then(i.embedding.Upright).Then(flip)
}

// widenRange corrects a lossy WebP, whose samples span video's 16 to 235 while Go's colour model assumes JPEG's 0 to 255.
func widenRange(picture image.Image) {
	var planes *image.YCbCr
	switch picture := picture.(type) {
	case *image.YCbCr:
		planes = picture
	case *image.NYCbCrA:
		planes = &picture.YCbCr
	default:
		return
	}
	widen := func(samples []byte, zero, span, newZero int) {
		for i, sample := range samples {
			samples[i] = byte(min(max(((int(sample)-zero)*255+newZero*span+span/2)/span, 0), 255))
		}
	}
	widen(planes.Y, 16, 219, 0)
	widen(planes.Cb, 128, 224, 128)
	widen(planes.Cr, 128, 224, 128)
}
