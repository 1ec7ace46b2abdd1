package tifffile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io"
	"math/bits"
	"slices"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/image/tiff/lzw"

	"github.com/kitty-typeset/kitty/internal/images/jpegfile"
)

// The kinds of compression.
const (
	uncompressed = 1
	faxRuns      = 2
	faxGroup3    = 3
	faxGroup4    = 4
	lzwCoded     = 5
	oldJPEG      = 6
	newJPEG      = 7
	deflated     = 8
	packBits     = 32773
	oldDeflated  = 32946
)

func (f *File) isJPEG() bool { return f.compression == oldJPEG || f.compression == newJPEG }

// jpegGivesRGB reports whether the JPEG decoder sees all three channels of YCbCr, and so converts them.
func (f *File) jpegGivesRGB() bool { return f.isJPEG() && f.planes == 1 }

// allowsPrediction reports whether the predictor applies. Writers may leave the field when they change the compression.
func (f *File) allowsPrediction() bool {
	return f.compression == lzwCoded || f.compression == deflated || f.compression == oldDeflated
}

// unpack fills the rows of a block. It stops when they are full, whatever more the data holds.
func (f *File) unpack(rows, packed []byte) error {
	const lowestBitFirst = 2
	if f.isJPEG() {
		return f.unpackJPEG(rows, packed)
	}
	if f.Integer(fillOrder, 1) == lowestBitFirst {
		packed = slices.Clone(packed)
		for i, b := range packed {
			packed[i] = bits.Reverse8(b)
		}
	}
	switch f.compression {
	case uncompressed:
		return fill(rows, bytes.NewReader(packed))
	case lzwCoded:
		return fill(rows, lzw.NewReader(bytes.NewReader(packed), lzw.MSB, 8))
	case deflated, oldDeflated:
		source, err := zlib.NewReader(bytes.NewReader(packed))
		if err != nil {
			return err
		}
		return fill(rows, source)
	case packBits:
		return unpackBits(rows, packed)
	case faxRuns, faxGroup3, faxGroup4:
		return f.unpackFax(rows, packed)
	}
	return fmt.Errorf("it has compression %d", f.compression)
}

func fill(rows []byte, source io.Reader) error {
	_, err := io.ReadFull(source, rows)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutShort
	}
	return err
}

// unpackBits reads runs, each led by a count of bytes to copy, or by a negative count of times to repeat one.
func unpackBits(rows, packed []byte) error {
	const padding = -128
	for len(rows) > 0 {
		if len(packed) < 2 {
			return errCutShort
		}
		count := int(int8(packed[0]))
		packed = packed[1:]
		switch {
		case count >= 0:
			copied := copy(rows, packed[:min(count+1, len(packed))])
			rows, packed = rows[copied:], packed[copied:]
		case count != padding:
			run := rows[:min(1-count, len(rows))]
			for i := range run {
				run[i] = packed[0]
			}
			rows, packed = rows[len(run):], packed[1:]
		}
	}
	return nil
}

// wholeJPEG makes a file of a block, which shares its tables with the others and leaves its colours to the directory.
func (f *File) wholeJPEG(packed []byte) ([]byte, error) {
	start, end := []byte{0xFF, 0xD8}, []byte{0xFF, 0xD9}
	if offset := f.at(oldJPEGOffset, 0); f.compression == oldJPEG && offset != 0 && f.grid == image.Pt(1, 1) {
		// The old form was never well defined. Scanners point at a whole file, of which the strip is the end.
		packed = f.span(offset, uint64(len(f.file))-offset)
	}
	rest, isWhole := bytes.CutPrefix(packed, start)
	if !isWhole {
		return nil, errors.New("its JPEG data is missing, or in the form that was withdrawn in 1995")
	}
	tables := bytes.TrimSuffix(bytes.TrimPrefix(f.Bytes(jpegTables), start), end)
	return slices.Concat(start, jpegfile.AdobeSegment(f.photometric == yCbCr), tables, rest), nil
}

func (f *File) unpackJPEG(rows, packed []byte) error {
	whole, err := f.wholeJPEG(packed)
	if err != nil {
		return err
	}
	file, err := jpegfile.Parse(whole)
	if err != nil {
		return err
	}
	channels, height := f.samples/f.planes, len(rows)/f.rowBytes()
	fitsBlock := file.Width == f.blockSize.X && file.Height >= height && file.Height <= f.blockSize.Y
	if !fitsBlock || f.bits != 8 || file.Channels() != channels || file.IsProgressive {
		return errors.New("its JPEG data does not match its header")
	}
	picture, err := file.Decode()
	if err != nil {
		return err
	}
	levels, stride := levelsOf(picture)
	pitch := 4
	if channels == 1 {
		pitch = 1
	}
	for y := range height {
		for x := range file.Width {
			copied := copy(rows, levels[y*stride+x*pitch:][:channels])
			rows = rows[copied:]
		}
	}
	return nil
}

// levelsOf returns the bytes of a decoded JPEG, and how many lead from one row to the next.
func levelsOf(picture image.Image) (levels []byte, stride int) {
	switch picture := picture.(type) {
	case *image.Gray:
		return picture.Pix, picture.Stride
	case *image.CMYK:
		invert(picture.Pix) // Adobe's segment made the decoder take them for negatives.
		return picture.Pix, picture.Stride
	}
	converted := image.NewRGBA(picture.Bounds())
	draw.Draw(converted, converted.Rect, picture, image.Point{}, draw.Src)
	return converted.Pix, converted.Stride
}
