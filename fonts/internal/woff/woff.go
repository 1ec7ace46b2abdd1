// Package woff unpacks the web's compressed fonts, WOFF and WOFF2, into ordinary font files.
// It knows nothing of what the tables mean, apart from the three that WOFF2 stores in a form of its own.
package woff

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// A font may unpack to mostGrowth times its size, or to freeSize if that is more, but never to more than mostSize.
// Real ones grow by less than ten times.
const (
	mostGrowth = 100
	freeSize   = 1 << 20
	mostSize   = 128 << 20
)

var (
	errCutShort = errors.New("it is cut short")
	errTooLarge = errors.New("it would unpack to far more than a font of its size does")
)

// IsPacked reports whether a file that starts with some bytes is WOFF or WOFF2.
func IsPacked(start []byte) bool {
	return bytes.HasPrefix(start, []byte("wOFF")) || bytes.HasPrefix(start, []byte("wOF2"))
}

// Unpack returns the font that a file holds. A file that is not packed is returned as it is.
func Unpack(file []byte) ([]byte, error) {
	if !IsPacked(file) {
		return file, nil
	}
	read := readWOFF
	if file[3] == '2' {
		read = readWOFF2
	}
	tables, err := read(file, min(max(mostGrowth*len(file), freeSize), mostSize))
	if err != nil {
		return nil, err
	}
	const headSize = 54
	if len(tables["head"]) < headSize {
		return nil, errors.New(`its "head" table is missing or too short`)
	}
	font := sfnt.Write(tables)
	if len(tables["glyf"]) == 0 && len(tables["CFF "])+len(tables["CFF2"]) > 0 {
		copy(font, "OTTO")
	}
	return font, nil
}

// readWOFF returns tables that take no more bytes than there is room for. Each is compressed by itself, or not at all.
func readWOFF(file sfnt.Table, room int) (map[string]sfnt.Table, error) {
	const headerSize, recordSize = 44, 20
	tables := map[string]sfnt.Table{}
	for i := range file.U16(12) {
		at := headerSize + i*recordSize
		record, hasRecord := file.Slice(at, at+recordSize)
		start, length := record.U32(4), record.U32(12)
		table, hasTable := file.Slice(start, start+record.U32(8))
		if !hasRecord || !hasTable {
			return nil, errCutShort
		}
		room -= length
		if room < 0 {
			return nil, errTooLarge
		}
		tag := string(record[:4])
		if len(table) != length {
			var err error
			if table, err = inflate(table, length); err != nil {
				return nil, fmt.Errorf("its %q table is damaged: %w", tag, err)
			}
		}
		tables[tag] = table
	}
	return tables, nil
}

func inflate(packed []byte, length int) ([]byte, error) {
	stream, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return readExactly(stream, length)
}

// readExactly reads a stream to its end, where its checksum is tested.
func readExactly(stream io.Reader, length int) ([]byte, error) {
	data := make([]byte, length)
	if _, err := io.ReadFull(stream, data); err != nil {
		return nil, err
	}
	extra, err := io.ReadAll(io.LimitReader(stream, 1))
	if len(extra) > 0 {
		return nil, errors.New("there is more than it claims")
	}
	return data, err
}
