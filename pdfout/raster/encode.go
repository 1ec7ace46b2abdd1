package raster

import (
	"image"
	"image/color"
	"slices"

	"github.com/kitty-typeset/kitty/internal/images"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

var deviceSpaces = [...]string{images.Grey: "/DeviceGray", images.RGB: "/DeviceRGB", images.CMYK: "/DeviceCMYK"}

// encode makes an image of a file, whose profile may be nil.
func encode(file *images.File, data []byte, profile *images.Profile) (*pdf.Graph, error) {
	graph, err := encodeSamples(file, data, profile != nil)
	if err != nil || profile == nil {
		return graph, err
	}
	// The device's space is named once, either for the samples or for their palette. The profile takes its place.
	for i, token := range graph.Entries {
		if token.Syntax == deviceSpaces[profile.Model] {
			graph.Entries[i] = pdf.Token{Target: pdf.ProfileSpace(profile.Data, int(profile.Model))}
		}
	}
	return graph, nil
}

// encodeSamples embeds the file's own bytes where it can, and otherwise its pixels without loss.
func encodeSamples(file *images.File, data []byte, hasProfile bool) (*pdf.Graph, error) {
	// Even what is embedded as it is gets checked, since a viewer would show damage as a blank or a smear.
	var picture image.Image
	var err error
	if !file.IsIntact() {
		picture, err = file.Decode()
		if err != nil {
			return nil, err
		}
	}
	// A press prints grey with black ink alone, but RGB with all four. A profile says what the colours are, though.
	mayTurnGrey := !hasProfile || file.Model == images.Grey
	isPlainRGBPNG := file.Format == images.PNG && file.Model == images.RGB && file.IsPlain
	isGreyInRGB := isPlainRGBPNG && mayTurnGrey && isGrey(picture)
	if file.IsPlain && !isGreyInRGB {
		// gopdf still refuses a few, such as a JPEG in RGB rather than YCbCr.
		if graph, err := encodeWithGopdf(data); err == nil {
			return graph, nil
		}
	}
	if picture == nil {
		picture, err = file.Decode()
		if err != nil {
			return nil, err
		}
	}
	samples := images.SamplesOf(picture)
	if mayTurnGrey && samples.IsGrey() {
		samples.Model = images.Grey
	}
	return encodePixels(samples), nil
}

func isGrey(picture image.Image) bool {
	if indexed, hasPalette := picture.(*image.Paletted); hasPalette {
		return !slices.ContainsFunc(indexed.Palette, func(c color.Color) bool {
			r, g, b, _ := c.RGBA()
			return r != g || r != b
		})
	}
	return images.SamplesOf(picture).IsGrey()
}
