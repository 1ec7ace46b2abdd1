package raster

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
)

// toPlainPNG returns the 8-bit PNG, without palette or interlacing, that gopdf is sure to get right.
func toPlainPNG(picture image.Image, config image.Config) ([]byte, error) {
	// The first frame of a GIF may cover only part of the whole.
	whole := image.Rect(0, 0, config.Width, config.Height)
	var canvas draw.Image
	if model := picture.ColorModel(); model == color.GrayModel || model == color.Gray16Model {
		canvas = image.NewGray(whole)
	} else {
		canvas = image.NewRGBA(whole) // Drawing on this type is fast, and a PDF has no use for the colour of what is clear.
	}
	draw.Draw(canvas, picture.Bounds(), picture, picture.Bounds().Min, draw.Src)
	var file bytes.Buffer
	err := png.Encode(&file, canvas)
	return file.Bytes(), err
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
