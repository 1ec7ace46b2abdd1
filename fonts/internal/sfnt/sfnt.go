// Package sfnt reads and writes the container of TrueType and OpenType fonts: a directory of tagged tables.
// It knows nothing of families, shaping or PDF.
package sfnt

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/bits"
	"slices"
)

const (
	headerSize = 12
	recordSize = 16
	// maxFaces is far above the largest real collections, which hold some hundreds.
	maxFaces = 2048
)

// Table is the bytes of a font table. Its accessors read zero past the end,
// which is what the fields that a table's older versions lack should be.
type Table []byte

// U8 reads the byte at an offset.
func (t Table) U8(at int) int {
	if at < 0 || at >= len(t) {
		return 0
	}
	return int(t[at])
}

// U16 reads the unsigned 16 bits at an offset.
func (t Table) U16(at int) int { return t.U8(at)<<8 | t.U8(at+1) }

// I16 reads the signed 16 bits at an offset.
func (t Table) I16(at int) int { return int(int16(t.U16(at))) }

// U32 reads the unsigned 32 bits at an offset.
func (t Table) U32(at int) int { return t.U16(at)<<16 | t.U16(at+2) }

// Slice returns the bytes from start to end, and whether the table has them.
func (t Table) Slice(start, end int) (Table, bool) {
	if start < 0 || end < start || end > len(t) {
		return nil, false
	}
	return t[start:end:end], true
}

// Directory says where the tables of one face lie in its file.
type Directory struct {
	header  Table
	records Table
}

// ReadDirectories reads the directory of each face of a font file or collection, and none of the tables.
// Every table of a returned directory lies within the file.
func ReadDirectories(file io.ReaderAt, size int64) ([]Directory, error) {
	header, err := read(file, 0, headerSize)
	if err != nil {
		return nil, err
	}
	offsets := Table{0, 0, 0, 0}
	if string(header[:4]) == "ttcf" {
		count := header.U32(8)
		if count <= 0 || count > maxFaces {
			return nil, fmt.Errorf("the collection claims %d faces", count)
		}
		if offsets, err = read(file, headerSize, 4*count); err != nil {
			return nil, err
		}
	}
	directories := make([]Directory, len(offsets)/4)
	for i := range directories {
		if directories[i], err = readDirectory(file, size, offsets.U32(4*i)); err != nil {
			return nil, err
		}
	}
	return directories, nil
}

func readDirectory(file io.ReaderAt, size int64, at int) (Directory, error) {
	header, err := read(file, at, headerSize)
	if err != nil {
		return Directory{}, err
	}
	if version := string(header[:4]); version != "\x00\x01\x00\x00" && version != "OTTO" && version != "true" {
		return Directory{}, errors.New("it is not a TrueType or OpenType font")
	}
	records, err := read(file, at+headerSize, recordSize*header.U16(4))
	if err != nil {
		return Directory{}, err
	}
	for record := range slices.Chunk(records, recordSize) {
		if start, length := record.U32(8), record.U32(12); start < 0 || length < 0 || int64(start)+int64(length) > size {
			return Directory{}, fmt.Errorf("it is cut short in its %q table", record[:4])
		}
	}
	return Directory{header, records}, nil
}

func read(file io.ReaderAt, at, length int) (Table, error) {
	data := make(Table, length)
	if n, err := file.ReadAt(data, int64(at)); n < length {
		if errors.Is(err, io.EOF) {
			return nil, errors.New("it is cut short")
		}
		return nil, err
	}
	return data, nil
}

func (d Directory) find(tag string) (start, length int) {
	for record := range slices.Chunk(d.records, recordSize) {
		if string(record[:4]) == tag {
			return record.U32(8), record.U32(12)
		}
	}
	return 0, 0
}

// Has reports whether the face has a table that is not empty.
func (d Directory) Has(tag string) bool {
	_, length := d.find(tag)
	return length > 0
}

// Read reads one table from the file. An absent table is empty.
func (d Directory) Read(file io.ReaderAt, tag string) (Table, error) {
	start, length := d.find(tag)
	return read(file, start, length)
}

// Write assembles a font file with TrueType outlines from its tables.
func Write(tables map[string]Table) []byte { return WriteInto(nil, tables) }

// WriteInto is Write, but uses the memory of room if that is large enough.
func WriteInto(room []byte, tables map[string]Table) []byte {
	size := headerSize
	for _, table := range tables {
		size += recordSize + len(table) + 3
	}
	power := bits.Len(uint(len(tables))) - 1
	file := binary.BigEndian.AppendUint32(slices.Grow(room[:0], size), 0x00010000)
	file = AppendU16(file, len(tables), recordSize<<power, power, recordSize*(len(tables)-1<<power))
	file = file[:headerSize+recordSize*len(tables)]
	adjustment := 0
	tags := slices.AppendSeq(make([]string, 0, len(tables)), maps.Keys(tables))
	slices.Sort(tags)
	// The checksum of the file is that of its directory, with those of the tables.
	var total uint32
	for i, tag := range tags {
		start := len(file)
		file = append(file, tables[tag]...)
		file = append(file, make([]byte, -len(file)&3)...)
		if tag == "head" {
			adjustment = start + 8
			clear(file[adjustment:][:4])
		}
		record := file[headerSize+recordSize*i:]
		copy(record, tag)
		sum := checksum(file[start:])
		total += sum
		binary.BigEndian.PutUint32(record[4:], sum)
		binary.BigEndian.PutUint32(record[8:], uint32(start))
		binary.BigEndian.PutUint32(record[12:], uint32(len(tables[tag])))
	}
	total += checksum(file[:headerSize+recordSize*len(tables)])
	binary.BigEndian.PutUint32(file[adjustment:], 0xB1B0AFBA-total)
	return file
}

// AppendU16 appends the low 16 bits of each value.
func AppendU16(data []byte, values ...int) []byte {
	for _, value := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(value))
	}
	return data
}

func checksum(padded []byte) (sum uint32) {
	for ; len(padded) >= 4; padded = padded[4:] {
		sum += binary.BigEndian.Uint32(padded)
	}
	return sum
}
