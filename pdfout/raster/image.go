// Package raster turns the pictures that package images decodes into images that pdfout can embed and pngout can draw.
// It reads no files itself, and knows nothing of where an image is placed.
package raster

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"image"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/images"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// Image is a picture in the form that a PDF holds. It never changes, so documents and goroutines can share it.
type Image struct {
	// Warning, if not nil, says why the picture's colours may not be the ones that its maker saw.
	Warning error

	width, height display.Pt
	pixels        image.Point
	embedding     pdf.Image
	// file is what was loaded. A JPEG shares it with the embedding.
	file     []byte
	ownsFile bool
}

// BytesToLoad returns the most memory that Load holds at once for a file, going by its header alone.
// If it returns an error, so would Load.
func BytesToLoad(data []byte) (int64, error) {
	file, err := images.Open(data)
	if err != nil {
		return 0, err
	}
	copies := int64(1)
	if file.IsPlain {
		copies = 8 // gopdf copies a file several times, into buffers that grow by doubling.
	}
	const compressor = 3 << 20 // For the pixels or the profile.
	total := file.DecodingBytes() + copies*int64(len(data)) + compressor
	if !file.IsPlain || file.Format != images.JPEG {
		total += encodingBytes(file)
	}
	return total, nil
}

// LoadWithin is Load, but refuses a picture whose decoding would not fit a room, before it allocates the pixels.
// A small file can stand for a great many.
func LoadWithin(data []byte, room budget.Room) (*Image, error) {
	needed, err := BytesToLoad(data)
	if err != nil {
		return nil, err
	}
	if err := room.Admit(needed); err != nil {
		return nil, err
	}
	const quickBytes = 8 << 20
	if needed < quickBytes || room.Context == nil {
		return Load(data)
	}
	// Go's decoders cannot be interrupted, so a long one is left to finish by itself if nobody wants its result.
	type result struct {
		image *Image
		err   error
	}
	loaded := make(chan result, 1)
	go func() {
		image, err := Load(data)
		loaded <- result{image, err}
	}()
	select {
	case r := <-loaded:
		return r.image, r.err
	case <-room.Context.Done():
		return nil, context.Cause(room.Context)
	}
}

// Load checks and converts the bytes of an image file, and keeps no reference to them.
// Its errors do not name the file, which the caller knows.
func Load(data []byte) (loaded *Image, err error) {
	defer func() {
		if cause := recover(); cause != nil { // gopdf trusts what it reads.
			loaded = nil
			err = fmt.Errorf("the image is damaged: %v", cause)
		}
	}()
	file, err := images.Open(data)
	if err != nil {
		return nil, err
	}
	const pointsPerInch, firstSideways = 72, 5
	loaded = &Image{
		width:  display.Pt(float64(file.Size.X) * pointsPerInch / file.XResolution),
		height: display.Pt(float64(file.Size.Y) * pointsPerInch / file.YResolution),
		pixels: file.Size,
	}
	if file.Orientation >= firstSideways {
		loaded.width, loaded.height = loaded.height, loaded.width
		loaded.pixels = image.Pt(file.Size.Y, file.Size.X)
	}
	profile, err := file.Profile()
	if err != nil {
		loaded.Warning = fmt.Errorf("its colour profile is left out: %w", err)
	}
	graph, err := encode(file, data, profile)
	if err != nil {
		return nil, err
	}
	loaded.embedding = pdf.Image{Graph: graph, Digest: sha256.Sum256(data), Upright: uprightMatrices[file.Orientation]}
	loaded.file = graph.Data
	if !bytes.Equal(graph.Data, data) {
		loaded.file = bytes.Clone(data)
		loaded.ownsFile = true
	}
	return loaded, nil
}

// uprightMatrices has, for each EXIF orientation, the matrix that maps the unit square onto itself so as to undo it.
var uprightMatrices = [...][6]float64{
	1: {1, 0, 0, 1, 0, 0},
	2: {-1, 0, 0, 1, 1, 0},
	3: {-1, 0, 0, -1, 1, 1},
	4: {1, 0, 0, -1, 0, 1},
	5: {0, -1, -1, 0, 1, 1},
	6: {0, -1, 1, 0, 0, 1},
	7: {0, 1, 1, 0, 0, 0},
	8: {0, 1, -1, 0, 1, 0},
}

// HasAtMost reports whether a file claims to be an image of no more than some pixels.
func HasAtMost(data []byte, pixels int) bool {
	file, err := images.Open(data)
	return err == nil && file.Pixels() <= int64(pixels)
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

// Decode returns the pixels in sRGB but not turned, for outputs that draw them.
func (i *Image) Decode() (image.Image, error) {
	file, err := images.Open(i.file)
	if err != nil {
		return nil, err
	}
	picture, err := file.Decode()
	if err != nil {
		return nil, err
	}
	profile, _ := file.Profile() // Load has made a warning of any error.
	if profile == nil {
		return picture, nil
	}
	return profile.ToSRGB(picture), nil
}

// Upright maps the unit square onto itself, with y downward, so as to turn the stored pixels as the file asks.
func (i *Image) Upright() display.Matrix {
	flip := display.Matrix{1, 0, 0, -1, 0, 1}
	return flip.Then(i.embedding.Upright).Then(flip)
}
