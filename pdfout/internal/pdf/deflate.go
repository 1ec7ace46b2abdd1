package pdf

import (
	"bytes"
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

// Deflate appends the compressed form of data to packed. Any goroutine may call it.
func (e Effort) Deflate(packed, data []byte) []byte {
	out := bytes.NewBuffer(packed)
	compressor, idle := compressors[e].Get().(*zlib.Writer)
	if idle {
		compressor.Reset(out)
	} else {
		compressor, _ = zlib.NewWriterLevel(out, [...]int{Quick: 1, Thorough: 5}[e]) // It fails only for an unknown level.
	}
	_, _ = compressor.Write(data) // Writing to a bytes.Buffer does not fail.
	_ = compressor.Close()
	compressors[e].Put(compressor)
	return out.Bytes()
}
