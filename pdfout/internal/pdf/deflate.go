package pdf

import (
	"bytes"
	"io"
	"math/rand/v2"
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

var prepared sync.Once

// PrepareCompressors makes the first ones for some goroutines that are about to compress at once. A new compressor
// reads each page of its tables before it writes there, and that second fault interrupts every other running thread.
// Two that start together take five times as long over it as they do here, one after the other.
func PrepareCompressors(goroutines int) {
	prepared.Do(func() {
		// Bytes that never repeat reach all parts of the tables.
		noise := make([]byte, 1<<10)
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // It does not fail.
		const mostPrepared = 8
		for effort, level := range zlibLevels {
			for range min(goroutines, mostPrepared) {
				// It fails only for an unknown level, and writing to io.Discard never does.
				compressor, _ := zlib.NewWriterLevel(io.Discard, level)
				_, _ = compressor.Write(noise)
				_ = compressor.Close()
				compressors[effort].Put(compressor)
			}
		}
	})
}
