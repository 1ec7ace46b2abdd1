package pdf

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/zlib"
)

const compressionLevel = 4

// compressors holds only scratch memory, shared so that a small document does not pay for a megabyte of tables.
var compressors = sync.Pool{New: func() any {
	compressor, _ := zlib.NewWriterLevel(nil, compressionLevel) // It fails only for an unknown level.
	return compressor
}}

// Deflate appends the compressed form of data to packed. Any goroutine may call it.
func Deflate(packed, data []byte) []byte {
	out := bytes.NewBuffer(packed)
	compressor := compressors.Get().(*zlib.Writer)
	compressor.Reset(out)
	_, _ = compressor.Write(data) // Writing to a bytes.Buffer does not fail.
	_ = compressor.Close()
	compressors.Put(compressor)
	return out.Bytes()
}
