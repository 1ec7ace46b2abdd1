// Package replace makes output appear whole or not at all, and clears away what a killed writer left.
// It knows nothing of what is written.
package replace

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"sync"
)

// File gives a path new content that is whole, or leaves it as it was.
func File(path string, inputs []string, write func(io.Writer) error) error {
	var one Set
	defer one.Discard()
	if err := one.Add(path, inputs, write); err != nil {
		return err
	}
	return one.Commit()
}

// Bytes is File for content that is at hand.
func Bytes(path string, inputs []string, data []byte) error {
	return File(path, inputs, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// buffers holds only scratch memory, for the next document.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Whole gives w all that write makes in one call, or nothing.
func Whole(w io.Writer, write func(io.Writer) error) error {
	whole := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(whole)
	whole.Reset()
	if err := write(whole); err != nil {
		return err
	}
	_, err := w.Write(whole.Bytes())
	return err
}

// IsAmong reports whether one of the paths leads to a file.
func IsAmong(file fs.FileInfo, paths []string) bool {
	for _, path := range paths {
		if other, err := os.Stat(path); err == nil && os.SameFile(file, other) {
			return true
		}
	}
	return false
}
