package builtin

import (
	"io"
	"slices"
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Tally counts the memory of a result that is being built. No script reaches that yet, so the context
// cannot measure it; instead all of it is reserved anew each time it has grown by a quarter.
type Tally struct {
	context     *vm.Context
	total, next int
}

// leastStep is how many bytes a Tally may always gain before it looks again.
const leastStep = 256

// NewTally starts a count.
func NewTally(c *vm.Context) Tally { return Tally{context: c} }

// Add counts more bytes, and fails if they do not fit or the script must stop.
func (t *Tally) Add(bytes int) error {
	t.total += bytes
	if t.total <= t.next {
		return nil
	}
	t.next = t.total + max(t.total/4, leastStep)
	if err := t.context.Reserve(t.total); err != nil {
		return err
	}
	return t.context.Poll()
}

// Buffer gathers a string or binary of unknown length, and fails once that would pass the script's limits.
// The first failure stays, so a writer of many pieces need not check each.
type Buffer struct {
	tally Tally
	bytes []byte
	err   error
}

// firstRoom spares a short text several steps of growth.
const firstRoom = 64

// NewBuffer returns an empty buffer.
func NewBuffer(c *vm.Context) *Buffer { return &Buffer{tally: NewTally(c)} }

func (b *Buffer) Write(p []byte) (int, error) {
	// Add copies the bytes and keeps no reference, so the string is gone before the caller can change p.
	b.Add(unsafe.String(unsafe.SliceData(p), len(p)))
	if b.err != nil {
		return 0, b.err
	}
	return len(p), nil
}

// Add appends text, unless the buffer has failed.
func (b *Buffer) Add(text string) {
	if length := len(b.bytes) + len(text); b.err == nil && length > vm.MaxLength {
		b.err = b.tally.context.ReserveBytes(length)
	}
	if b.err == nil {
		b.err = b.tally.Add(len(text))
	}
	if b.err == nil {
		if len(text) > cap(b.bytes)-len(b.bytes) {
			// append alone grows by quarters, and leaves four times the result as garbage.
			b.bytes = slices.Grow(b.bytes, max(len(text), firstRoom, min(len(b.bytes), vm.MaxLength-len(b.bytes))))
		}
		b.bytes = append(b.bytes, text...)
	}
}

// Err returns the first failure.
func (b *Buffer) Err() error { return b.err }

// Bytes returns what was written, and ends the buffer's use.
func (b *Buffer) Bytes() []byte { return b.bytes }

// Text returns what was written as a string, and ends the buffer's use.
func (b *Buffer) Text() vm.Value {
	// No copy is needed, since nothing writes to these bytes afterwards.
	return vm.String(unsafe.String(unsafe.SliceData(b.bytes), len(b.bytes)))
}

// ReadFrom appends all that r has.
func (b *Buffer) ReadFrom(r io.Reader) (int64, error) {
	// The wrappers hide ReadFrom and WriteTo, which would wrap the buffer's exception in another error.
	return io.Copy(struct{ io.Writer }{b}, struct{ io.Reader }{r})
}
