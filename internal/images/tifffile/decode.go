package tifffile

import (
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"math"
)

const (
	noPrediction         = 1
	horizontalPrediction = 2
)

// Decode returns an *image.Gray, *image.NRGBA or *image.CMYK. With the last it returns the opacity, if the file
// has one.
func (f *File) Decode() (picture image.Image, opacity *image.Alpha, err error) {
	if err := f.checkOverlap(); err != nil {
		return nil, nil, err
	}
	bounds := image.Rect(0, 0, f.Width, f.Height)
	colors := make([]byte, f.colorPitch()*f.Width*f.Height)
	// Each sample of a pixel has a place to go, or else is dropped.
	targets := make([]target, f.samples)
	for i := range f.colorSamples {
		targets[i] = target{levels: colors[i:], pitch: f.colorPitch()}
	}
	if f.opacitySample != 0 {
		opacity = image.NewAlpha(bounds)
		targets[f.opacitySample] = target{levels: opacity.Pix, pitch: 1}
	}
	if err := f.readBlocks(targets); err != nil {
		return nil, nil, err
	}

	if f.isPremultiplied {
		f.divideByOpacity(colors, opacity)
	}
	if f.photometric == whiteIsZero {
		invert(colors)
	}
	switch {
	case f.photometric == separated:
		return &image.CMYK{Pix: colors, Stride: 4 * f.Width, Rect: bounds}, opacity, nil
	case f.colorPitch() == 1:
		return &image.Gray{Pix: colors, Stride: f.Width, Rect: bounds}, nil, nil
	}
	f.makeRGBA(colors, opacity)
	return &image.NRGBA{Pix: colors, Stride: 4 * f.Width, Rect: bounds}, nil, nil
}

// colorPitch returns the bytes to a pixel of the decoded picture.
func (f *File) colorPitch() int {
	if f.Channels() == 1 && f.opacitySample == 0 {
		return 1
	}
	return 4
}

// checkOverlap refuses blocks that all point at the same long data, which would be read again for each.
// Some sharing is honest: a file may store a blank tile once.
func (f *File) checkOverlap() error {
	const allowedPerBlock = 1024
	allowed := 2 * len(f.file)
	for i := range f.planes * f.grid.X * f.grid.Y {
		allowed += f.rowBytes()*f.blockSize.Y + allowedPerBlock
		allowed -= len(f.packedBlock(i)) + len(f.Bytes(jpegTables))
		if allowed < 0 {
			return errors.New("its strips or tiles overlap")
		}
	}
	return nil
}

// packedBlock returns nil for one that lies beyond the end of the file.
func (f *File) packedBlock(index int) []byte {
	offset, size := f.at(f.offsets, index), f.at(f.counts, index)
	if f.count(f.counts) == 0 {
		size = uint64(len(f.file)) - offset // Some programs give no size for a lone strip.
	}
	return f.span(offset, size)
}

// target is where one sample of each pixel goes, as a byte.
type target struct {
	levels []byte
	pitch  int
}

func (f *File) readBlocks(targets []target) error {
	perBlock, rowBytes := f.samples/f.planes, f.rowBytes()
	buffer := make([]byte, rowBytes*f.blockSize.Y)
	for index := range f.planes * f.grid.X * f.grid.Y {
		left := index % f.grid.X * f.blockSize.X
		top := index / f.grid.X % f.grid.Y * f.blockSize.Y
		plane := index / (f.grid.X * f.grid.Y)
		width, height := min(f.blockSize.X, f.Width-left), min(f.blockSize.Y, f.Height-top)
		rows := buffer[:rowBytes*height]
		if err := f.unpack(rows, f.packedBlock(index)); err != nil {
			return err
		}
		for y := range height {
			row := rows[y*rowBytes:][:rowBytes]
			f.normalize(row)
			for sample, to := range targets[plane:][:perBlock] {
				if to.levels == nil {
					continue
				}
				to.levels = to.levels[((top+y)*f.Width+left)*to.pitch:]
				isIndex := f.photometric == palette && plane+sample == 0
				f.copySamples(to, row, sample, width, isIndex)
			}
		}
	}
	return nil
}

// normalize puts the highest byte of each sample first, and undoes the prediction of each from the pixel before.
func (f *File) normalize(row []byte) {
	if f.bits%8 != 0 {
		return
	}
	size := f.bits / 8
	if size > 1 && f.order == binary.LittleEndian {
		for at := 0; at < len(row); at += size {
			for low, high := at, at+size-1; low < high; low, high = low+1, high-1 {
				row[low], row[high] = row[high], row[low]
			}
		}
	}
	if f.Integer(predictor, noPrediction) != horizontalPrediction || !f.allowsPrediction() {
		return
	}
	pixelSize := size * f.samples / f.planes
	for at := pixelSize; at < len(row); at += size {
		carry := 0
		for i := at + size - 1; i >= at; i-- {
			sum := int(row[i]) + int(row[i-pixelSize]) + carry
			row[i] = byte(sum)
			carry = sum >> 8
		}
	}
}

// copySamples takes one sample of each of some pixels. It scales each to a byte, unless it is an index into the
// palette.
func (f *File) copySamples(to target, row []byte, sample, pixels int, isIndex bool) {
	step := f.bits * f.samples / f.planes
	kept := min(f.bits, 8)
	highest := 1<<kept - 1
	bit := sample * f.bits
	for x := range pixels {
		window := int(row[bit/8]) << 8
		if bit%8+kept > 8 {
			window |= int(row[bit/8+1])
		}
		value := window >> (16 - kept - bit%8) & highest
		if kept < 8 && !isIndex {
			value = value * math.MaxUint8 / highest
		}
		to.levels[x*to.pitch] = byte(value)
		bit += step
	}
}

func invert(levels []byte) {
	for i := range levels {
		levels[i] = ^levels[i]
	}
}

func (f *File) divideByOpacity(colors []byte, opacity *image.Alpha) {
	if f.photometric == palette {
		return
	}
	for i, level := range opacity.Pix {
		pixel := colors[4*i:][:f.colorSamples]
		for k := range pixel {
			pixel[k] = byte(min(int(pixel[k])*math.MaxUint8/max(int(level), 1), math.MaxUint8))
		}
	}
}

// makeRGBA turns the samples at the start of each pixel into red, green, blue and opacity.
func (f *File) makeRGBA(colors []byte, opacity *image.Alpha) {
	var entries [][3]byte
	if f.photometric == palette {
		entries = f.palette()
	}
	for i := range f.Width * f.Height {
		pixel := colors[4*i:][:4]
		switch {
		case f.photometric == palette:
			copy(pixel, entries[pixel[0]][:])
		case f.photometric == yCbCr && !f.jpegGivesRGB():
			pixel[0], pixel[1], pixel[2] = color.YCbCrToRGB(pixel[0], pixel[1], pixel[2])
		case f.colorSamples == 1:
			pixel[1], pixel[2] = pixel[0], pixel[0]
		}
		pixel[3] = math.MaxUint8
		if opacity != nil {
			pixel[3] = opacity.Pix[i]
		}
	}
}

// palette reads a map that has all the reds, then the greens, then the blues.
func (f *File) palette() [][3]byte {
	// The levels are meant to have 16 bits, but some programs write 8.
	shift := 0
	for i := range f.count(colorMap) {
		if f.at(colorMap, i) > math.MaxUint8 {
			shift = 8
		}
	}
	entries := make([][3]byte, 1<<f.bits)
	for i := range f.count(colorMap) {
		entries[i%len(entries)][i/len(entries)] = byte(f.at(colorMap, i) >> shift)
	}
	return entries
}
