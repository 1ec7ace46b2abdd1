package ziparchive

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"fmt"
	"io"
	"math"

	bzip2writer "github.com/dsnet/compress/bzip2"
	"github.com/klauspost/compress/flate"
	"github.com/ulikunitz/xz/lzma"
)

const (
	bzip2Method = 12
	lzmaMethod  = 14
	// An LZMA stream starts with its properties. Outside a zip file, the size of the data follows them.
	lzmaPropertiesSize = 5
	lzmaZipHeader      = "\x09\x14\x05\x00"
	maxDictionary      = 256 << 20
	writtenDictionary  = 8 << 20
)

// The methods that can be written, with the version of the format that a reader needs for each.
var (
	methodNames    = []string{"deflate", "store", "bzip2", "lzma"}
	methodNumbers  = []uint16{zip.Deflate, zip.Store, bzip2Method, lzmaMethod}
	methodVersions = []uint16{20, 20, 46, 63}
)

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

func compressor(to io.Writer, method uint16, level int, size int64) (io.WriteCloser, error) {
	switch method {
	case zip.Deflate:
		return flate.NewWriter(to, level)
	case bzip2Method:
		return bzip2writer.NewWriter(to, &bzip2writer.WriterConfig{Level: max(level, bzip2writer.BestSpeed)})
	case lzmaMethod:
		if _, err := io.WriteString(to, lzmaZipHeader); err != nil {
			return nil, err
		}
		config := lzma.WriterConfig{DictCap: int(min(max(size, lzma.MinDictCap), writtenDictionary)), EOSMarker: true}
		return config.NewWriter(&withoutSize{to: to})
	}
	return unclosed{to}, nil
}

// withoutSize drops the size from the header of an LZMA stream.
type withoutSize struct {
	to   io.Writer
	seen int
}

func (w *withoutSize) Write(p []byte) (int, error) {
	within := func(offset int) int { return min(max(offset-w.seen, 0), len(p)) }
	before, after := p[:within(lzmaPropertiesSize)], p[within(lzma.HeaderLen):]
	w.seen = min(w.seen+len(p), lzma.HeaderLen)
	if _, err := w.to.Write(before); err != nil {
		return 0, err
	}
	_, err := w.to.Write(after)
	return len(p), err
}

// decompressor asks reserve for the memory of a large dictionary.
func decompressor(from io.Reader, method uint16, h *zip.FileHeader, reserve func(int) error) (io.Reader, error) {
	switch method {
	case zip.Store:
		return from, nil
	case zip.Deflate:
		return flate.NewReader(from), nil
	case bzip2Method:
		return bzip2.NewReader(from), nil
	case lzmaMethod:
		head := make([]byte, len(lzmaZipHeader)+lzmaPropertiesSize)
		if _, err := io.ReadFull(from, head); err != nil {
			return nil, errDamaged
		}
		head = head[len(lzmaZipHeader):]
		// No dictionary need be larger than the data.
		dictionary := max(min(uint64(binary.LittleEndian.Uint32(head[1:])), h.UncompressedSize64), lzma.MinDictCap)
		if dictionary > maxDictionary {
			return nil, fmt.Errorf("its LZMA dictionary is larger than %d MB", maxDictionary>>20)
		}
		if err := reserve(int(dictionary)); err != nil {
			return nil, err
		}
		binary.LittleEndian.PutUint32(head[1:], uint32(dictionary))
		size := h.UncompressedSize64
		if h.Flags&flagEndMarker != 0 {
			size = math.MaxUint64
		}
		// The library expects the header of an .lzma file, which has the size after the properties.
		head = binary.LittleEndian.AppendUint64(head, size)
		return lzma.NewReader(bufio.NewReader(io.MultiReader(bytes.NewReader(head), from)))
	}
	return nil, fmt.Errorf("its compression method, %d, is none of deflate, store, bzip2 and lzma", method)
}
