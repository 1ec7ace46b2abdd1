// Package jpegfile reads JPEG files as ITU T.81 defines them. It leaves the decoding to image/jpeg wherever that
// is able, and knows nothing of metadata beyond where it lies.
package jpegfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
)

// A scan of a few bytes can make a decoder visit every block, so these bound the time that a file takes.
// Encoders write at most about 20 scans.
const (
	maxScans         = 100
	maxScannedPixels = 2_000_000_000
)

// File is a JPEG whose structure has been read.
type File struct {
	Width, Height int
	IsProgressive bool

	data       []byte
	components []component
	// unitSize is the largest sampling factors: the blocks across and down of a unit in which components take turns.
	unitSize image.Point
	scans    int

	hasRestarts bool
	hasJFIF     bool
	// hasAdobe says that the file has Adobe's segment, and isTransformed that this names YCbCr.
	hasAdobe      bool
	isTransformed bool
}

// component is one channel of the picture.
type component struct {
	id byte
	// sampling is how many of its blocks lie across and down a unit.
	sampling image.Point
	// quantization is the number of its table.
	quantization byte
}

// Parse reads the structure of a file without decoding any of it.
func Parse(data []byte) (*File, error) {
	f := &File{data: data}
	for s := range Segments(data) {
		if err := f.note(s); err != nil {
			return nil, err
		}
	}
	if f.components == nil {
		return nil, errors.New("its header is missing")
	}
	if f.scans > maxScans || int64(f.scans)*int64(f.Width)*int64(f.Height) > maxScannedPixels {
		return nil, fmt.Errorf("it has %d scans, which is more than the limit for its size", f.scans)
	}
	return f, nil
}

func (f *File) note(s Segment) error {
	const transformAt = 11
	switch {
	case s.Marker == baselineFrame, s.Marker == extendedFrame, s.Marker == progressiveFrame:
		return f.readFrame(s)
	case s.Marker == huffmanTables:
		// Its marker lies among those of the frames.
	case s.Marker > progressiveFrame && s.Marker <= lastFrame:
		return errors.New("it has arithmetic, lossless or hierarchical coding")
	case s.Marker == startOfScan:
		f.scans++
	case s.Marker == restartInterval:
		f.hasRestarts = true
	case s.Marker == JFIFMarker && bytes.HasPrefix(s.Body, []byte("JFIF\x00")):
		f.hasJFIF = true
	case s.Marker == adobeMarker && bytes.HasPrefix(s.Body, []byte("Adobe")) && len(s.Body) > transformAt:
		f.hasAdobe = true
		f.isTransformed = s.Body[transformAt] != 0
	}
	return nil
}

var errFrame = errors.New("its header is malformed")

func (f *File) readFrame(s Segment) error {
	const fixedSize, componentSize, maxSampling = 6, 3, 4
	if f.components != nil || len(s.Body) < fixedSize {
		return errFrame
	}
	precision, count := s.Body[0], int(s.Body[5])
	if precision != 8 {
		return fmt.Errorf("it has %d bits to a sample", precision)
	}
	if count != 1 && count != 3 && count != 4 {
		return fmt.Errorf("it has %d channels", count)
	}
	if len(s.Body) != fixedSize+count*componentSize {
		return errFrame
	}
	f.IsProgressive = s.Marker == progressiveFrame
	f.Height = int(binary.BigEndian.Uint16(s.Body[1:]))
	f.Width = int(binary.BigEndian.Uint16(s.Body[3:]))
	for i := range count {
		fields := s.Body[fixedSize+i*componentSize:]
		sampling := image.Pt(int(fields[1]>>4), int(fields[1]&15))
		if min(sampling.X, sampling.Y) < 1 || max(sampling.X, sampling.Y) > maxSampling {
			return errFrame
		}
		if count == 1 {
			sampling = image.Pt(1, 1) // The factors are relative, so a lone component's mean nothing.
		}
		f.components = append(f.components, component{id: fields[0], sampling: sampling, quantization: fields[2]})
		f.unitSize = image.Pt(max(f.unitSize.X, sampling.X), max(f.unitSize.Y, sampling.Y))
	}
	return nil
}

// Channels returns 1 for grey, 3 for colour and 4 for inks.
func (f *File) Channels() int { return len(f.components) }

// IsOrdinary reports whether the channels are sampled and marked in one of the ways that every reader knows.
func (f *File) IsOrdinary() bool {
	c, once := f.components, image.Pt(1, 1)
	first := c[0].sampling
	switch len(c) {
	case 3:
		isUsualSize := first.X != 3 && first.Y <= 2
		return isUsualSize && c[1].sampling == once && c[2].sampling == once && (first == once || f.isYCbCr())
	case 4:
		isUsualSize := first == once || first == image.Pt(2, 2)
		return f.hasAdobe && isUsualSize && c[1].sampling == once && c[2].sampling == once && c[3].sampling == first
	}
	return true
}

// isYCbCr reports whether the first three channels are brightness and two differences of colour.
func (f *File) isYCbCr() bool {
	c := f.components
	switch {
	case len(c) == 4:
		return f.isTransformed
	case f.hasJFIF:
		return true
	case f.hasAdobe:
		return f.isTransformed
	}
	return c[0].id != 'R' || c[1].id != 'G' || c[2].id != 'B'
}

// suitsLibrary reports whether image/jpeg can decode the file. Besides wanting ordinary sampling, it looks for
// restart markers in the wrong places when a scan holds one channel that has several blocks to a unit.
func (f *File) suitsLibrary() bool {
	misplacesRestarts := f.hasRestarts && f.scans > 1 && f.unitSize != image.Pt(1, 1)
	return f.IsOrdinary() && !misplacesRestarts
}

// Decode returns an *image.Gray, *image.YCbCr, *image.RGBA or *image.CMYK.
func (f *File) Decode() (image.Image, error) {
	if f.suitsLibrary() {
		return jpeg.Decode(bytes.NewReader(f.data))
	}
	return f.decodeAnyKind()
}

// DecodingBytes returns the most memory that Decode allocates.
func (f *File) DecodingBytes() int64 {
	const tables = 256 << 10
	units := f.units()
	var samples int64
	for _, c := range f.components {
		samples += int64(units.X*c.sampling.X) * int64(units.Y*c.sampling.Y) * blockSize
	}
	pixelBytes := 4 * int64(f.Width) * int64(f.Height)
	if !f.suitsLibrary() {
		// Each sample is held as a coefficient of two bytes, and then as a byte. The coded data is copied.
		return tables + 3*samples + pixelBytes + 2*int64(len(f.data))
	}
	total := tables + samples
	if f.IsProgressive {
		total += 4 * samples // The coefficients wait for the last scan.
	}
	if len(f.components) == 4 || len(f.components) == 3 && !f.isYCbCr() {
		total += pixelBytes
	}
	return total
}

// units returns how many cover the picture, across and down.
func (f *File) units() image.Point {
	return image.Pt(divideUp(f.Width, blockSide*f.unitSize.X), divideUp(f.Height, blockSide*f.unitSize.Y))
}

func divideUp(a, b int) int { return (a + b - 1) / b }
