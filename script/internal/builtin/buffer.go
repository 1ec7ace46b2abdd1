package builtin

import (
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Buffer gathers a string or binary of unknown length, and fails once that would pass the script's limits.
type Buffer struct {
	context *vm.Context
	bytes   []byte
}

// NewBuffer returns an empty buffer.
func NewBuffer(c *vm.Context) *Buffer { return &Buffer{context: c} }

func (b *Buffer) Write(p []byte) (int, error) {
	// No script reaches the buffer yet, so all of it is reserved anew whenever it grows.
	if length := len(b.bytes) + len(p); length > cap(b.bytes) || length > vm.MaxLength {
		if err := b.context.ReserveBytes(length); err != nil {
			return 0, err
		}
	}
	b.bytes = append(b.bytes, p...)
	return len(p), b.context.Poll()
}

// WriteString is Write for a string.
func (b *Buffer) WriteString(s string) (int, error) {
	return b.Write(unsafe.Slice(unsafe.StringData(s), len(s)))
}

// Bytes returns what was written, and ends the buffer's use.
func (b *Buffer) Bytes() []byte { return b.bytes }

// Text returns what was written as a string, and ends the buffer's use.
func (b *Buffer) Text() vm.Value {
	return vm.String(unsafe.String(unsafe.SliceData(b.bytes), len(b.bytes)))
}
