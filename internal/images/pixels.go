package images

import (
	"image"
	"image/color"
	"image/draw"
)

// MaskedCMYK is inks with an opacity, for which package image has no type.
type MaskedCMYK struct {
	Inks    *image.CMYK
	Opacity *image.Alpha
}

// ColorModel is that of At.
func (m *MaskedCMYK) ColorModel() color.Model { return color.NRGBAModel }

// Bounds are those of the inks.
func (m *MaskedCMYK) Bounds() image.Rectangle { return m.Inks.Rect }

// At mixes the inks in the simplest way, as package image does.
func (m *MaskedCMYK) At(x, y int) color.Color {
	inks := m.Inks.CMYKAt(x, y)
	r, g, b := color.CMYKToRGB(inks.C, inks.M, inks.Y, inks.K)
	return color.NRGBA{R: r, G: g, B: b, A: m.Opacity.AlphaAt(x, y).A}
}

// Channel is one byte of each pixel of a picture.
type Channel struct {
	// Levels begins with that of the first pixel. The next lies Pitch bytes on, and the next row Stride bytes on.
	Levels        []byte
	Pitch, Stride int
}

// Row returns the levels from the start of a row on.
func (c Channel) Row(y int) []byte { return c.Levels[y*c.Stride:] }

// Samples is a decoded picture as bytes, which is how outputs want it.
type Samples struct {
	Size  image.Point
	Model Model
	// Colors is the first channel, whose byte in each pixel is followed by those of the model's others.
	Colors Channel
	// Opacity has no levels if the picture's type is opaque. The colours are not multiplied by it.
	Opacity Channel
}

// SamplesOf shares the memory of a picture where it can, and otherwise takes 4 bytes to a pixel.
// The picture's bounds must start at the origin. Grey with an opacity comes as RGB.
func SamplesOf(picture image.Image) Samples {
	size := picture.Bounds().Size()
	switch picture := picture.(type) {
	case *image.Gray:
		return Samples{Size: size, Model: Grey, Colors: Channel{picture.Pix, 1, picture.Stride}}
	case *image.CMYK:
		return Samples{Size: size, Model: CMYK, Colors: Channel{picture.Pix, 4, picture.Stride}}
	case *MaskedCMYK:
		samples := SamplesOf(picture.Inks)
		samples.Opacity = Channel{picture.Opacity.Pix, 1, picture.Opacity.Stride}
		return samples
	case *image.NRGBA:
		colors, opacity := Channel{picture.Pix, 4, picture.Stride}, Channel{picture.Pix[3:], 4, picture.Stride}
		return Samples{Size: size, Model: RGB, Colors: colors, Opacity: opacity}
	}
	if solid, canTell := picture.(interface{ Opaque() bool }); canTell && solid.Opaque() {
		converted, isReady := picture.(*image.RGBA)
		if !isReady {
			converted = image.NewRGBA(picture.Bounds()) // Drawing is fast on this type alone.
			draw.Draw(converted, converted.Rect, picture, image.Point{}, draw.Src)
		}
		return Samples{Size: size, Model: RGB, Colors: Channel{converted.Pix, 4, converted.Stride}}
	}
	converted := image.NewNRGBA(picture.Bounds())
	draw.Draw(converted, converted.Rect, picture, image.Point{}, draw.Src)
	return SamplesOf(converted)
}

// IsGrey reports whether a picture has no colour, whatever its model.
func (s Samples) IsGrey() bool {
	if s.Model != RGB {
		return s.Model == Grey
	}
	for y := range s.Size.Y {
		row := s.Colors.Row(y)
		for x := range s.Size.X {
			pixel := row[x*s.Colors.Pitch:][:3]
			if pixel[0] != pixel[1] || pixel[0] != pixel[2] {
				return false
			}
		}
	}
	return true
}

// IsOpaque reports whether every pixel is.
func (s Samples) IsOpaque() bool {
	if s.Opacity.Levels == nil {
		return true
	}
	for y := range s.Size.Y {
		row := s.Opacity.Row(y)
		for x := range s.Size.X {
			if row[x*s.Opacity.Pitch] != 0xFF {
				return false
			}
		}
	}
	return true
}
