package jpegfile

import (
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"math"
	"slices"
)

// quantization is the factors by which the coefficients of a block were divided.
type quantization [blockSize]uint16

// channel is the coefficients of a component.
type channel struct {
	blocks []block
	across int
	// factors is set by the first scan that holds the component.
	factors *quantization
}

// decodeAnyKind is for the files that image/jpeg refuses. It is plain rather than fast, since they are few.
func (f *File) decodeAnyKind() (image.Image, error) {
	channels, err := f.readChannels()
	if err != nil {
		return nil, err
	}
	var planes []*image.Gray
	for _, c := range channels {
		if c.factors == nil {
			return nil, errScanData
		}
		planes = append(planes, c.samples())
	}
	return f.combine(planes), nil
}

func (f *File) readChannels() ([]channel, error) {
	units := f.units()
	channels := make([]channel, len(f.components))
	for i, c := range f.components {
		channels[i].across = units.X * c.sampling.X
		channels[i].blocks = make([]block, channels[i].across*units.Y*c.sampling.Y)
	}
	var c coding
	factors := map[byte]*quantization{}
	for s := range Segments(f.data) {
		var err error
		switch s.Marker {
		case endOfImage:
			return channels, nil
		case quantizationTables:
			err = readQuantizations(s.Body, factors)
		case startOfScan:
			err = f.addScan(channels, s, &c, factors)
		default:
			err = c.note(s)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, errScanData
}

func readQuantizations(body []byte, tables map[byte]*quantization) error {
	for len(body) > 0 {
		number, size := body[0]&15, 1+int(body[0]>>4)
		body = body[1:]
		if size > 2 || len(body) < size*blockSize {
			return errors.New("a quantization table is malformed")
		}
		table := new(quantization)
		for i := range table {
			if size == 1 {
				table[i] = uint16(body[i])
			} else {
				table[i] = binary.BigEndian.Uint16(body[2*i:])
			}
		}
		tables[number] = table
		body = body[size*blockSize:]
	}
	return nil
}

func (f *File) addScan(channels []channel, header Segment, c *coding, factors map[byte]*quantization) error {
	s, err := f.readScan(header, c)
	if err != nil {
		return err
	}
	for _, b := range s.blocks {
		if channels[b.component].factors == nil {
			channels[b.component].factors = factors[f.components[b.component].quantization]
		}
	}
	return s.eachInterval(func(in interval) bool {
		r := blockReader{scan: s, data: in.data}
		for unit := in.firstUnit; unit < in.firstUnit+in.units; unit++ {
			for i := range s.blocks {
				b := &s.blocks[i]
				x := unit%s.units.X*b.perUnit.X + b.offset.X
				y := unit/s.units.X*b.perUnit.Y + b.offset.Y
				to := &channels[b.component]
				r.read(&to.blocks[y*to.across+x], b)
				if r.isGarbled || r.bit > in.bits {
					return false
				}
			}
		}
		return true
	})
}

// samples turns the coefficients into the levels that they stand for.
func (c *channel) samples() *image.Gray {
	plane := image.NewGray(image.Rect(0, 0, blockSide*c.across, blockSide*len(c.blocks)/c.across))
	waves, frequencies := cosineWaves(), zigzag()
	for i := range c.blocks {
		// The inverse cosine transform is done along the rows, and then down the columns.
		var rows [blockSide][blockSide]float32
		for k, coefficient := range &c.blocks[i] {
			if coefficient == 0 {
				continue
			}
			amount := float32(coefficient) * float32(c.factors[k])
			for x, level := range &waves[frequencies[k].X] {
				rows[frequencies[k].Y][x] += amount * level
			}
		}
		corner := plane.PixOffset(blockSide*(i%c.across), blockSide*(i/c.across))
		for y := range blockSide {
			for x := range blockSide {
				sum := float32(128.5) // Levels are stored less 128, and the half rounds.
				for frequency := range blockSide {
					sum += rows[frequency][x] * waves[frequency][y]
				}
				plane.Pix[corner+y*plane.Stride+x] = uint8(min(max(sum, 0), 255))
			}
		}
	}
	return plane
}

// cosineWaves returns what a coefficient of each frequency adds at each place along a block.
func cosineWaves() (waves [blockSide][blockSide]float32) {
	for frequency := range blockSide {
		height := 0.5
		if frequency == 0 {
			height /= math.Sqrt2
		}
		for x := range blockSide {
			waves[frequency][x] = float32(height * math.Cos(float64((2*x+1)*frequency)*math.Pi/(2*blockSide)))
		}
	}
	return waves
}

// zigzag returns the frequencies, across and down, of the coefficients of a block.
func zigzag() (frequencies []image.Point) {
	for sum := range 2*blockSide - 1 {
		start := len(frequencies)
		for x := max(0, sum-blockSide+1); x <= min(sum, blockSide-1); x++ {
			frequencies = append(frequencies, image.Pt(x, sum-x))
		}
		if sum%2 == 1 {
			slices.Reverse(frequencies[start:])
		}
	}
	return frequencies
}

// combine makes pixels of three or four planes, each stretched to the size of the picture.
func (f *File) combine(planes []*image.Gray) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, f.Width, f.Height))
	isYCbCr, isInked := f.isYCbCr(), len(planes) == 4
	for y := range f.Height {
		for x := range f.Width {
			pixel := [4]uint8{3: 0xFF}
			for i, plane := range planes {
				sampling := f.components[i].sampling
				pixel[i] = plane.Pix[plane.PixOffset(x*sampling.X/f.unitSize.X, y*sampling.Y/f.unitSize.Y)]
			}
			// Adobe's programs store inks as their negatives. A transform is applied to the negatives of those.
			switch {
			case isYCbCr:
				pixel[0], pixel[1], pixel[2] = color.YCbCrToRGB(pixel[0], pixel[1], pixel[2])
				if isInked {
					pixel[3] = ^pixel[3]
				}
			case isInked && f.hasAdobe:
				pixel = [4]uint8{^pixel[0], ^pixel[1], ^pixel[2], ^pixel[3]}
			}
			copy(picture.Pix[picture.PixOffset(x, y):], pixel[:])
		}
	}
	if isInked {
		return &image.CMYK{Pix: picture.Pix, Stride: picture.Stride, Rect: picture.Rect}
	}
	return picture
}
