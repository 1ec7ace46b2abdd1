package pdf

import (
	"bytes"
	"io"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// Effort is how hard to compress.
type Effort uint8

const (
	// Quick is for a short file, which it leaves some 7% larger. The larger tables of Thorough take a new process
	// 0.4 ms to page in.
	Quick Effort = iota
	Thorough
)

// compressors holds only scratch memory, shared so that a small document does not pay for a megabyte of tables.
var compressors [2]sync.Pool

var zlibLevels = [...]int{Quick: 1, Thorough: 5}

// Deflate appends the compressed form of data to packed. Any goroutine may call it.
func (e Effort) Deflate(packed, data []byte) []byte {
	out := bytes.NewBuffer(packed)
	e.DeflateTo(out, func(w io.Writer) {
		_, _ = w.Write(data) // Writing to a bytes.Buffer does not fail.
	})
	return out.Bytes()
}

// DeflateTo compresses what write writes, for data that is not in memory all at once.
// Writing to out must not fail.
func (e Effort) DeflateTo(out io.Writer, write func(io.Writer)) {
	compressor, isIdle := compressors[e].Get().(*zlib.Writer)
	if isIdle {
		compressor.Reset(out)
	} else {
		compressor, _ = zlib.NewWriterLevel(out, zlibLevels[e]) // It fails only for an unknown level.
	}
	write(compressor)
	_ = compressor.Close()
	compressors[e].Put(compressor)
}
