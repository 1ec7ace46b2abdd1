// Package raster turns JPEG, PNG, GIF, TIFF, WebP and BMP files into images that pdfout can embed.
// It reads no files itself, and knows nothing of where an image is placed.
package raster

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // Each format registers itself with package image.
	_ "image/jpeg"
	_ "image/png"
	"sync"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// MaxPixels is the most that an image may have: an A2 sheet at 500 to the inch.
const MaxPixels = 100_000_000

// Image is a picture in the form that a PDF holds. It never changes, so documents and goroutines can share it.
type Image struct {
	width, height display.Pt
	pixels        image.Point
	embedding     pdf.Image
	// file is what was loaded. A JPEG shares it with the embedding.
	file     []byte
	ownsFile bool
}

// Load checks and converts the bytes of an image file, and keeps no reference to them.
// Its errors do not name the file, which the caller knows.
func Load(data []byte) (loaded *Image, err error) {
	defer func() {
		if cause := recover(); cause != nil { // gopdf trusts what it reads.
			loaded, err = nil, fmt.Errorf("the image is damaged: %v", cause)
		}
	}()
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("it is not a JPEG, PNG, GIF, TIFF, WebP or BMP image")
	case err != nil:
		return nil, decodingError(format, err)
	case config.Width <= 0 || config.Height <= 0:
		return nil, errors.New("the image has no pixels")
	case config.Width > MaxPixels/config.Height:
		return nil, fmt.Errorf("the image claims %d by %d pixels, and the limit is %d million in all", config.Width, config.Height, MaxPixels/1_000_000)
	}
	graph, h, err := encodeBest(data, format, config)
	if err != nil {
		return nil, err
	}

	const pointsPerInch, firstSideways = 72, 5
	loaded = &Image{
		width:     display.Pt(float64(config.Width) * pointsPerInch / h.xResolution),
		height:    display.Pt(float64(config.Height) * pointsPerInch / h.yResolution),
		pixels:    image.Pt(config.Width, config.Height),
		embedding: pdf.Image{Graph: graph, Digest: sha256.Sum256(data), Upright: upright(h.orientation)},
	}
	if loaded.file = graph.Data; !bytes.Equal(graph.Data, data) {
		loaded.file, loaded.ownsFile = bytes.Clone(data), true
	}
	if h.orientation >= firstSideways {
		loaded.width, loaded.height = loaded.height, loaded.width
		loaded.pixels = image.Pt(config.Height, config.Width)
	}
	return loaded, nil
}

// HasAtMost reports whether a file claims to be an image of no more than some pixels.
func HasAtMost(data []byte, pixels int) bool {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	return err == nil && config.Width <= pixels/max(config.Height, 1)
}

func decodingError(format string, cause error) error {
	return fmt.Errorf("the %s image is damaged or of an unsupported kind: %w", format, cause)
}

// encodeBest embeds the file's own bytes where it can, and otherwise its pixels without loss.
func encodeBest(data []byte, format string, config image.Config) (*pdf.Graph, header, error) {
	decodeOnce := sync.OnceValues(func() (image.Image, error) { return decode(data, format) })
	// Even what is embedded as it is gets checked, since a viewer would show damage as a blank or a smear.
	if format != "jpeg" || !isSoundJPEG(data) {
		if _, err := decodeOnce(); err != nil {
			return nil, header{}, err
		}
	}
	h := readHeader(format, data)
	if h.direct {
		// gopdf still refuses a few, such as a JPEG in RGB rather than YCbCr.
		if graph, err := encode(data); err == nil {
			return graph, h, nil
		}
	}
	pixels, err := decodeOnce()
	if err != nil {
		return nil, h, err
	}
	return encodePixels(pixels, image.Rect(0, 0, config.Width, config.Height)), h, nil
}

// upright returns the matrix that maps the unit square onto itself so as to undo an EXIF orientation.
func upright(orientation int) [6]float64 {
	return [...][6]float64{
		{1, 0, 0, 1, 0, 0},
		{1, 0, 0, 1, 0, 0},
		{-1, 0, 0, 1, 1, 0},
		{-1, 0, 0, -1, 1, 1},
		{1, 0, 0, -1, 0, 1},
		{0, -1, -1, 0, 1, 1},
		{0, -1, 1, 0, 0, 1},
		{0, 1, 1, 0, 0, 0},
		{0, 1, -1, 0, 1, 0},
	}[orientation]
}

// Size returns the natural size: the pixels at the file's resolution, turned as the file asks.
func (i *Image) Size() (width, height display.Pt) { return i.width, i.height }

// Pixels returns how many there are across and down, turned as the file asks.
func (i *Image) Pixels() (across, down int) { return i.pixels.X, i.pixels.Y }

// Embedding is for pdfout.
func (i *Image) Embedding() *pdf.Image { return &i.embedding }

// Bytes is how much memory the image holds.
func (i *Image) Bytes() int {
	if i.ownsFile {
		return i.embedding.Graph.Bytes() + len(i.file)
	}
	return i.embedding.Graph.Bytes()
}
