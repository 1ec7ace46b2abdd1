package tifffile

import (
	"errors"
	"fmt"
	"image"
)

// The kinds of colour, which TIFF calls photometric interpretations.
const (
	whiteIsZero = 0
	blackIsZero = 1
	rgb         = 2
	palette     = 3
	separated   = 5
	yCbCr       = 6
)

// These bound the work that a header can ask for, beside that of its pixels.
const (
	maxSamples = 16
	maxBlocks  = 1 << 20
	// maxPadding is the pixels that tiles may have beyond four times those of the picture.
	maxPadding = 1 << 22
)

// File is a TIFF whose first picture is of a kind that can be decoded.
type File struct {
	*Directory
	Width, Height int

	compression int
	photometric int
	// A pixel has some samples of some bits each. The first are its colour.
	samples, bits, colorSamples int
	// opacitySample is the index of that sample, or 0 if there is none.
	opacitySample   int
	isPremultiplied bool

	// The picture is cut into a grid of blocks, which are strips or tiles, and has that grid once for each plane.
	blockSize, grid image.Point
	planes          int
	offsets, counts Tag
}

// Parse reads how the picture is stored, without decoding any of it.
func Parse(data []byte) (*File, error) {
	d, err := ReadDirectory(data)
	if err != nil {
		return nil, err
	}
	if d.isCutShort {
		return nil, errCutShort
	}
	f := &File{
		Directory:   d,
		Width:       d.Integer(imageWidth, 0),
		Height:      d.Integer(imageLength, 0),
		compression: d.Integer(compression, uncompressed),
		samples:     d.Integer(samplesPerPixel, max(d.count(bitsPerSample), 1)),
		bits:        d.Integer(bitsPerSample, 1),
	}
	if f.Width == 0 || f.Height == 0 {
		return nil, errors.New("it has no pixels")
	}
	for _, step := range []func() error{f.checkSamples, f.readColors, f.readGrid} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *File) checkSamples() error {
	const unsignedInteger, undefined, maxBits = 1, 4, 32
	if f.samples < 1 || f.samples > maxSamples || f.bits < 1 || f.bits > maxBits {
		return fmt.Errorf("it has %d samples of %d bits to a pixel", f.samples, f.bits)
	}
	for i := range min(f.count(bitsPerSample), f.samples) {
		if f.at(bitsPerSample, i) != uint64(f.bits) {
			return errors.New("its channels differ in their numbers of bits")
		}
	}
	if format := f.Integer(sampleFormat, unsignedInteger); format != unsignedInteger && format != undefined {
		return errors.New("its samples are signed or floating-point numbers")
	}
	method := f.Integer(predictor, noPrediction)
	if method != noPrediction && (method != horizontalPrediction || f.bits%8 != 0) {
		return fmt.Errorf("it has predictor %d with samples of %d bits", method, f.bits)
	}
	return nil
}

func (f *File) readColors() error {
	const processInks = 1
	usual := whiteIsZero // As faxes are, which may leave it unsaid.
	if f.samples >= 3 {
		usual = rgb
	} else if f.bits > 1 {
		usual = blackIsZero
	}
	f.photometric = f.Integer(photometric, usual)
	switch f.photometric {
	case whiteIsZero, blackIsZero:
		f.colorSamples = 1
	case palette:
		f.colorSamples = 1
		if f.bits > 8 || f.count(colorMap) != 3<<f.bits {
			return errors.New("its palette is malformed, or has more than 256 colours")
		}
	case rgb:
		f.colorSamples = 3
	case yCbCr:
		f.colorSamples = 3
		if !f.isJPEG() && (f.at(yCbCrSubsampling, 0) != 1 || f.at(yCbCrSubsampling, 1) != 1) {
			return errors.New("its colours are subsampled YCbCr without JPEG compression")
		}
	case separated:
		f.colorSamples = 4
		if f.Integer(inkSet, processInks) != processInks {
			return errors.New("its inks are not CMYK")
		}
	default:
		return fmt.Errorf("its colours are not grey, RGB or CMYK, but of photometric interpretation %d", f.photometric)
	}
	if f.samples < f.colorSamples {
		return errors.New("it has too few channels for its kind of colour")
	}
	f.findOpacity()
	return nil
}

// findOpacity looks among the samples that follow the colour. Others, such as saved selections, are not shown.
func (f *File) findOpacity() {
	const premultiplied, plain = 1, 2
	if f.samples == f.colorSamples+1 && f.count(extraSamples) == 0 {
		f.opacitySample = f.colorSamples // Some programs leave it unsaid.
	}
	for i := range f.samples - f.colorSamples {
		if kind := f.at(extraSamples, i); kind == premultiplied || kind == plain {
			f.opacitySample = f.colorSamples + i
			f.isPremultiplied = kind == premultiplied
			return
		}
	}
}

func (f *File) readGrid() error {
	const separatePlanes = 2
	f.planes = 1
	if f.Integer(planarConfiguration, 1) == separatePlanes {
		f.planes = f.samples
	}
	f.blockSize = image.Pt(f.Width, f.Height)
	f.offsets, f.counts = stripOffsets, stripByteCounts
	if f.count(tileOffsets) > 0 {
		f.blockSize = image.Pt(f.Integer(tileWidth, 0), f.Integer(tileLength, 0))
		f.offsets, f.counts = tileOffsets, tileByteCounts
	} else if rows := f.Integer(rowsPerStrip, 0); rows > 0 && rows < f.Height {
		f.blockSize.Y = rows
	}
	if f.blockSize.X == 0 || f.blockSize.Y == 0 {
		return errors.New("its tiles have no size")
	}
	f.grid = image.Pt((f.Width-1)/f.blockSize.X+1, (f.Height-1)/f.blockSize.Y+1)
	// Floats cannot overflow, whatever the header claims.
	blocks := float64(f.grid.X) * float64(f.grid.Y)
	covered := blocks * float64(f.blockSize.X) * float64(f.blockSize.Y)
	if blocks > maxBlocks || covered > 4*float64(f.Width)*float64(f.Height)+maxPadding {
		return errors.New("its strips or tiles are too many, or far larger than the picture")
	}
	if f.count(f.offsets) < f.planes*f.grid.X*f.grid.Y {
		return errors.New("some of its strips or tiles are missing")
	}
	return nil
}

// Channels returns 1 for grey, 3 for colour and 4 for inks.
func (f *File) Channels() int {
	if f.photometric == palette {
		return 3
	}
	return f.colorSamples
}

// rowBytes returns the size of a row of a block once it is unpacked.
func (f *File) rowBytes() int { return (f.blockSize.X*f.samples/f.planes*f.bits + 7) / 8 }

// DecodingBytes returns the most memory that Decode holds at once. The number of pixels must have been checked.
func (f *File) DecodingBytes() int64 {
	const decompressor = 1 << 20
	perPixel := int64(f.colorPitch())
	if f.opacitySample != 0 {
		perPixel++
	}
	// A block may be copied before it is unpacked, and a fax's rows are coded anew.
	block := int64(f.rowBytes())*int64(f.blockSize.Y) + int64(len(f.file)) + 16*int64(f.blockSize.X)
	if f.isJPEG() {
		block += 16 * int64(f.blockSize.X) * int64(f.blockSize.Y)
	}
	return decompressor + block + perPixel*int64(f.Width)*int64(f.Height)
}
