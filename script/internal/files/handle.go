package files

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/text/transform"

	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// The flags of a mode, with Kinx's values.
const (
	modeText   = 0x00
	modeBinary = 0x01
	ModeRead   = 0x10
	ModeWrite  = 0x20
	ModeAppend = 0x40
)

const bufferSize = 16 << 10

// handle is an open file or a standard stream.
type handle struct {
	name   string
	binary bool
	// in and out are nil if the mode does not allow them.
	in  *bufio.Reader
	out io.Writer
	// The rest is for files only, and buffer for those that are written.
	file   *os.File
	buffer *bufio.Writer
	forget func()
	closed bool
	// waiting is a look at the input that has not ended yet.
	waiting chan error
}

func open(c *vm.Context, path string, modeValue vm.Value) (*handle, error) {
	mode := modeValue.Int()
	if mode&^(modeBinary|ModeRead|ModeWrite|ModeAppend) != 0 {
		return nil, vm.Errorf(vm.ArgumentException,
			"%d is not a mode; join File.READ, WRITE, APPEND, TEXT and BINARY with |", mode)
	}
	writes := mode&(ModeWrite|ModeAppend) != 0
	reads := mode&ModeRead != 0 || !writes
	flags := os.O_RDONLY
	if writes {
		flags = os.O_WRONLY
		if reads {
			flags = os.O_RDWR
		}
		flags |= os.O_CREATE | os.O_TRUNC
		if mode&ModeAppend != 0 {
			flags = flags&^os.O_TRUNC | os.O_APPEND
		}
	}
	if err := FlushPath(c, path); err != nil {
		return nil, err
	}
	c.Charge(bufferSize)
	file, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return nil, err
	}
	h := &handle{name: path, binary: mode&modeBinary != 0, file: file}
	if writes {
		h.buffer = bufio.NewWriterSize(file, bufferSize)
		h.out = h.buffer
	}
	if !writes && !h.binary {
		decoder, _ := textstream.Decoder("") // only a name can be wrong
		h.in = bufio.NewReaderSize(transform.NewReader(file, decoder), bufferSize)
	} else if reads {
		h.in = bufio.NewReaderSize(file, bufferSize)
	}
	h.forget = Keep(c, path, h)
	return h, nil
}

func (h *handle) Measure(m *vm.Meter) { m.Add(bufferSize) }

func (h *handle) Flush() error {
	if h.buffer == nil || h.closed {
		return nil
	}
	return h.buffer.Flush()
}

// Close leaves the standard streams open, since they are the host's.
func (h *handle) Close() error {
	if h.file == nil || h.closed {
		return nil
	}
	err := errors.Join(h.Flush(), h.file.Close())
	h.closed = true
	h.forget()
	return err
}

func (h *handle) check(allowed bool, purpose string) error {
	switch {
	case h.closed:
		return fmt.Errorf("%s is closed", h.name)
	case !allowed:
		return fmt.Errorf("%s is not open for %s", h.name, purpose)
	}
	return nil
}

// await reports whether input has come before the deadline. Waiting on another goroutine
// lets the script's limits and its cancellation end a read from a silent terminal or pipe.
func (h *handle) await(c *vm.Context, deadline <-chan time.Time) (bool, error) {
	if h.waiting == nil {
		if h.in.Buffered() > 0 {
			return true, nil
		}
		h.waiting = make(chan error, 1)
		go func(done chan<- error) {
			_, err := h.in.Peek(1)
			done <- err
		}(h.waiting)
	}
	const pollEvery = 20 * time.Millisecond
	for {
		select {
		case err := <-h.waiting:
			h.waiting = nil
			if errors.Is(err, io.EOF) {
				return false, nil
			}
			return err == nil, err
		case <-deadline:
			return false, nil
		case <-time.After(pollEvery):
			if err := c.Poll(); err != nil {
				return false, err
			}
		}
	}
}

// hasInput reports whether there is input, which is then in the buffer.
func (h *handle) hasInput(c *vm.Context, deadline <-chan time.Time) (bool, error) {
	if err := errors.Join(h.check(h.in != nil, "reading"), h.Flush()); err != nil {
		return false, err
	}
	if h.file == nil {
		// A prompt must show before its answer is awaited.
		if out, ok := c.Stdout.(interface{ Flush() error }); ok && h.waiting == nil && h.in.Buffered() == 0 {
			if err := out.Flush(); err != nil {
				return false, err
			}
		}
		return h.await(c, deadline)
	}
	_, err := h.in.Peek(1)
	if errors.Is(err, io.EOF) {
		return false, nil
	}
	return err == nil, err
}

// read takes input until cut finds its end in a piece of it. The result is nil at the end of the file.
func (h *handle) read(c *vm.Context, cut func(piece []byte) (length int, last bool)) (*builtin.Buffer, error) {
	var out *builtin.Buffer
	for last := false; !last; {
		if more, err := h.hasInput(c, nil); !more {
			return out, err
		}
		if out == nil {
			out = builtin.NewBuffer(c)
		}
		piece, _ := h.in.Peek(h.in.Buffered())
		var length int
		length, last = cut(piece)
		if _, err := out.Write(piece[:length]); err != nil {
			return nil, err
		}
		if _, err := h.in.Discard(length); err != nil {
			return nil, err
		}
	}
	return out, nil
}

// readUpTo gives a binary in binary mode, and else a string.
func (h *handle) readUpTo(c *vm.Context, count int64) (vm.Value, error) {
	out, err := h.read(c, func(piece []byte) (int, bool) {
		length := min(int64(len(piece)), count)
		count -= length
		return int(length), count == 0
	})
	if out == nil {
		out = builtin.NewBuffer(c)
	}
	if h.binary {
		return (&vm.Binary{Bytes: out.Bytes()}).Value(), err
	}
	return out.Text(), err
}

// readLine gives 0 at the end of the file.
func (h *handle) readLine(c *vm.Context) (vm.Value, error) {
	out, err := h.read(c, func(piece []byte) (int, bool) {
		if end := bytes.IndexByte(piece, '\n'); end >= 0 {
			return end + 1, true
		}
		return len(piece), false
	})
	if out == nil {
		return vm.Int(0), err
	}
	return vm.String(strings.TrimSuffix(strings.TrimSuffix(out.Text().Str(), "\n"), "\r")), err
}

func (h *handle) write(text string) error {
	if err := h.check(h.out != nil, "writing"); err != nil {
		return err
	}
	// What was read ahead must not move the place of writing.
	if h.in != nil && h.in.Buffered() > 0 {
		if _, err := h.file.Seek(-int64(h.in.Buffered()), io.SeekCurrent); err != nil {
			return err
		}
		h.in.Reset(h.file)
	}
	_, err := io.WriteString(h.out, text)
	return err
}
