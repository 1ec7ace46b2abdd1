// Package images decodes JPEG, PNG, GIF, TIFF, WebP and BMP files. It reads no files itself, and knows nothing of
// pages or of PDF. Its errors do not name the file, which the caller knows.
//
// [Open] reads only what a file says about its pixels, so a caller can refuse a picture by its
// [File.DecodingBytes] before they are allocated.
package images

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"

	"golang.org/x/image/bmp"

	"github.com/kitty-typeset/kitty/internal/images/tifffile"
)

// MaxPixels is the most that an image may have: an A2 sheet at 500 to the inch.
const MaxPixels = 100_000_000

// Format is a kind of file, as messages name it.
type Format string

const (
	JPEG Format = "jpeg"
	PNG  Format = "png"
	GIF  Format = "gif"
	TIFF Format = "tiff"
	WebP Format = "webp"
	BMP  Format = "bmp"
)

// Model is a kind of colour. Its value is the number of its channels.
type Model int

const (
	Grey Model = 1
	RGB  Model = 3
	CMYK Model = 4
)

// File is a picture whose header has been read. Of an animation or of several pages it stands for the first.
// It never changes, so goroutines can share it.
type File struct {
	Format Format
	// Size is in pixels, and the resolutions are pixels to the inch. All are as stored, before any turning.
	Size                     image.Point
	XResolution, YResolution float64
	// Orientation is as in EXIF, from 1 to 8.
	Orientation int
	Model       Model
	// IsPlain is true of a JPEG that every reader can decode, and of a PNG that is only rows of opaque samples of at
	// most 8 bits. Other formats can hold such a file's data as it is.
	IsPlain bool

	// profile is the ICC profile as the file has it, and profileFault why that could not be had.
	profile      []byte
	profileFault error
	decoder      decoder
}

// decoder is the part of reading a file that differs between formats.
type decoder struct {
	// decode may return only a part of the whole, as the first frame of an animation is.
	decode func() (image.Image, error)
	// bytes returns the most memory that decode needs. It is called once the number of pixels has been checked.
	bytes func() int64
	// isIntact, if not nil, is a quicker way than decoding to find that nothing is wrong.
	isIntact func() bool
}

// ErrFormat is the error for a file that is no picture of a known format.
var ErrFormat = errors.New("it is not a JPEG, PNG, GIF, TIFF, WebP or BMP image")

// Open reads the header of a file, and keeps its bytes. It allocates nothing that grows with the number of pixels.
func Open(data []byte) (*File, error) {
	f := &File{Orientation: 1, Model: RGB}
	var read func([]byte) error
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		f.Format, read = JPEG, f.readJPEG
	case bytes.HasPrefix(data, []byte(pngSignature)):
		f.Format, read = PNG, f.readPNG
	case bytes.HasPrefix(data, []byte("GIF8")):
		f.Format, read = GIF, f.readGIF
	case tifffile.IsTIFF(data):
		f.Format, read = TIFF, f.readTIFF
	case isWebP(data):
		f.Format, read = WebP, f.readWebP
	case bytes.HasPrefix(data, []byte("BM")):
		f.Format, read = BMP, f.readBMP
	default:
		return nil, ErrFormat
	}
	if err := read(data); err != nil {
		return nil, f.damaged(err)
	}
	if f.Size.X <= 0 || f.Size.Y <= 0 {
		return nil, errors.New("the image has no pixels")
	}
	if f.Size.X > MaxPixels/f.Size.Y {
		return nil, fmt.Errorf("the image claims %d by %d pixels, and the limit is %d million in all",
			f.Size.X, f.Size.Y, MaxPixels/1_000_000)
	}
	f.setResolution(defaultResolution, defaultResolution)
	return f, nil
}

func (f *File) damaged(cause error) error {
	return fmt.Errorf("the %s image is damaged or of an unsupported kind: %w", f.Format, cause)
}

// Pixels returns how many the picture has.
func (f *File) Pixels() int64 { return int64(f.Size.X) * int64(f.Size.Y) }

// DecodingBytes returns the most memory that Decode and Profile hold at once, going by the header.
func (f *File) DecodingBytes() int64 {
	return f.decoder.bytes() + bytesPerProfileByte*int64(len(f.profile))
}

// IsIntact reports whether the file is known to have no damage without being decoded.
func (f *File) IsIntact() bool { return f.decoder.isIntact != nil && f.decoder.isIntact() }

// Decode returns the pixels as they are stored: not turned, and in the colours of the file's profile.
// Inks come as an *image.CMYK or a [*MaskedCMYK].
func (f *File) Decode() (image.Image, error) {
	picture, err := f.decoder.decode()
	if err != nil {
		return nil, f.damaged(err)
	}
	whole := image.Rectangle{Max: f.Size}
	if picture.Bounds() == whole {
		return picture, nil
	}
	canvas := image.NewNRGBA(whole)
	draw.Draw(canvas, picture.Bounds(), picture, picture.Bounds().Min, draw.Src)
	return canvas, nil
}

func (f *File) readGIF(data []byte) error {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	f.Size = image.Pt(config.Width, config.Height)
	f.decoder.decode = func() (image.Image, error) { return gif.Decode(bytes.NewReader(data)) }
	// A frame has a byte to a pixel. It is copied if it is interlaced, and again if it covers only a part.
	f.decoder.bytes = func() int64 { return 6*f.Pixels() + smallTables }
	return err
}

func (f *File) readBMP(data []byte) error {
	const xDensityAt, yDensityAt = 38, 42
	config, err := bmp.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return err
	}
	f.Size = image.Pt(config.Width, config.Height)
	f.setDensity(littleEndian(data[xDensityAt:][:4]), littleEndian(data[yDensityAt:][:4]), metre)
	f.decoder.decode = func() (image.Image, error) { return bmp.Decode(bytes.NewReader(data)) }
	f.decoder.bytes = func() int64 { return 4*f.Pixels() + 4*int64(f.Size.X) + smallTables }
	return nil
}

// smallTables is more bytes than a decoder needs for its buffers and tables.
const smallTables = 256 << 10

func littleEndian(field []byte) (value int) {
	for i, b := range field {
		value |= int(b) << (8 * i)
	}
	return value
}
