// Package tifffile reads the first picture of a TIFF file. It finds the strips, tiles and planes itself, which
// x/image/tiff does for only some kinds of colour, and has libraries undo the compression.
package tifffile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
)

// Tag names a field of a directory.
type Tag uint16

// The fields of TIFF 6.0 and its notes that matter here.
const (
	Orientation    Tag = 274
	XResolution    Tag = 282
	YResolution    Tag = 283
	ResolutionUnit Tag = 296
	ICCProfile     Tag = 34675

	imageWidth          Tag = 256
	imageLength         Tag = 257
	bitsPerSample       Tag = 258
	compression         Tag = 259
	photometric         Tag = 262
	fillOrder           Tag = 266
	stripOffsets        Tag = 273
	samplesPerPixel     Tag = 277
	rowsPerStrip        Tag = 278
	stripByteCounts     Tag = 279
	planarConfiguration Tag = 284
	t4Options           Tag = 292
	predictor           Tag = 317
	colorMap            Tag = 320
	tileWidth           Tag = 322
	tileLength          Tag = 323
	tileOffsets         Tag = 324
	tileByteCounts      Tag = 325
	inkSet              Tag = 332
	extraSamples        Tag = 338
	sampleFormat        Tag = 339
	jpegTables          Tag = 347
	oldJPEGOffset       Tag = 513
	yCbCrSubsampling    Tag = 530
)

// typeSizes has the bytes of one value of each type of field.
var typeSizes = [...]uint64{
	1: 1, 2: 1, 6: 1, 7: 1, // Bytes and text
	3: 2, 8: 2, // Short integers
	4: 4, 9: 4, 11: 4, 13: 4, // Long integers, floats and offsets
	5: 8, 10: 8, 12: 8, 16: 8, 17: 8, 18: 8, // Fractions, doubles, and the integers of BigTIFF
}

// Directory is the fields that describe a picture. EXIF has the same form. It points into the file, and copies nothing.
type Directory struct {
	file   []byte
	order  binary.ByteOrder
	fields map[Tag]field
	// isCutShort says that the values of some field lie beyond the end of the file.
	isCutShort bool
}

type field struct {
	values    []byte
	valueSize int
}

// IsTIFF reports whether a file begins as a TIFF or BigTIFF does.
func IsTIFF(file []byte) bool {
	for _, start := range [...]string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"} {
		if bytes.HasPrefix(file, []byte(start)) {
			return true
		}
	}
	return false
}

var errCutShort = errors.New("it is cut short")

// ReadDirectory reads the first of a file.
func ReadDirectory(file []byte) (*Directory, error) {
	if !IsTIFF(file) {
		return nil, errors.New("it does not begin as a TIFF does")
	}
	d := &Directory{file: file, order: binary.BigEndian, fields: map[Tag]field{}}
	if file[0] == 'I' {
		d.order = binary.LittleEndian
	}
	// BigTIFF differs only in the sizes of its offsets and counts.
	const bigVersion = 43
	var offsetSize, countSize uint64 = 4, 2
	if d.order.Uint16(file[2:]) == bigVersion {
		offsetSize, countSize = 8, 8
	}
	entrySize := 4 + 2*offsetSize
	start := d.unsigned(d.span(offsetSize, offsetSize))
	count := min(d.unsigned(d.span(start, countSize)), math.MaxUint16)
	entries := d.span(start+countSize, count*entrySize)
	if start == 0 || len(entries) == 0 {
		return nil, errCutShort
	}
	for ; len(entries) > 0; entries = entries[entrySize:] {
		d.addField(entries[:entrySize], offsetSize)
	}
	return d, nil
}

func (d *Directory) addField(entry []byte, offsetSize uint64) {
	tag, kind := Tag(d.order.Uint16(entry)), int(d.order.Uint16(entry[2:]))
	if kind >= len(typeSizes) || typeSizes[kind] == 0 {
		return // A reader is to pass over types that it does not know.
	}
	count := min(d.unsigned(entry[4:4+offsetSize]), math.MaxUint32)
	size, values := count*typeSizes[kind], entry[4+offsetSize:]
	if size > offsetSize {
		values = d.span(d.unsigned(values), size)
	}
	if values == nil {
		d.isCutShort = true
		return
	}
	d.fields[tag] = field{values: values[:size], valueSize: int(typeSizes[kind])}
}

// span returns a part of the file, or nil if the file lacks some of it.
func (d *Directory) span(offset, size uint64) []byte {
	length := uint64(len(d.file))
	if offset > length || size > length-offset {
		return nil
	}
	return d.file[offset : offset+size]
}

// unsigned reads an integer of any size, and gives 0 for no bytes.
func (d *Directory) unsigned(value []byte) uint64 {
	switch len(value) {
	case 1:
		return uint64(value[0])
	case 2:
		return uint64(d.order.Uint16(value))
	case 4:
		return uint64(d.order.Uint32(value))
	case 8:
		return d.order.Uint64(value)
	}
	return 0
}

// count returns how many values a field has.
func (d *Directory) count(tag Tag) int {
	f := d.fields[tag]
	return len(f.values) / max(f.valueSize, 1)
}

// at returns one of the values of a field, or 0 if it has too few.
func (d *Directory) at(tag Tag, index int) uint64 {
	if index >= d.count(tag) {
		return 0
	}
	f := d.fields[tag]
	return d.unsigned(f.values[index*f.valueSize:][:f.valueSize])
}

// Integer returns the first value of a field, or else the one for a field that is absent.
func (d *Directory) Integer(tag Tag, absent int) int {
	if d.count(tag) == 0 {
		return absent
	}
	return int(min(d.at(tag, 0), math.MaxInt32))
}

// Fraction returns the first value of a field, or 0.
func (d *Directory) Fraction(tag Tag) float64 {
	f := d.fields[tag]
	if f.valueSize != 8 || len(f.values) == 0 {
		return float64(d.Integer(tag, 0))
	}
	return float64(d.order.Uint32(f.values)) / float64(max(d.order.Uint32(f.values[4:]), 1))
}

// Bytes returns all the values of a field as they are stored.
func (d *Directory) Bytes(tag Tag) []byte { return d.fields[tag].values }
