package builtin

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// OpenFile gives a script a file to read, or says why it may not have it. The name is for positions.
type OpenFile func(c *vm.Context, path string) (name string, file io.ReadCloser, err error)

// ReadAll returns a file's name and its bytes, if they fit in the script's memory.
func (open OpenFile) ReadAll(c *vm.Context, path string) (name string, data []byte, err error) {
	name, file, err := open(c, path)
	if err != nil {
		return "", nil, err
	}
	defer file.Close()
	out := NewBuffer(c)
	_, err = out.ReadFrom(file)
	return name, out.Bytes(), Failure(FileException, err)
}

// FileException is the type of exception for a file that cannot be read or written.
const FileException = "FileException"

// Reader reads a string or a binary.
func Reader(v vm.Value) io.Reader {
	if binary := v.Binary(); binary != nil {
		return bytes.NewReader(binary.Bytes)
	}
	return strings.NewReader(v.Str())
}

// Polled lets the script's limits end a long read.
func Polled(c *vm.Context, from io.Reader) io.Reader { return polled{c, from} }

type polled struct {
	context *vm.Context
	from    io.Reader
}

func (p polled) Read(to []byte) (int, error) {
	if err := p.context.Poll(); err != nil {
		return 0, err
	}
	return p.from.Read(to)
}

// Stream decodes a text within the script's limits.
func Stream(c *vm.Context, name string, from io.Reader, encoding string) (*textstream.Stream, error) {
	stream, err := textstream.New(name, Polled(c, from), textstream.Options{Encoding: encoding, Limit: c.Limits.Memory})
	return stream, Failure(vm.ArgumentException, err)
}

// StreamOf is Stream for a string or a binary. A string that needs no decoding is read where it lies.
func StreamOf(c *vm.Context, name string, text vm.Value, encoding string) (*textstream.Stream, error) {
	if text.Binary() == nil && encoding == "" && textstream.IsSound(text.Str()) {
		return textstream.Of(diag.NewSource(name, text.Str())), nil
	}
	return Stream(c, name, Reader(text), encoding)
}

// Malformed turns a fault in some data into an exception. The hints mend faults that have certain causes.
func Malformed(err error, hints map[error]string) error {
	fault, ok := errors.AsType[*diag.Diagnostic](err)
	_, isException := err.(*vm.Exception) //nolint:errorlint // one from a callback stays as it is
	if !ok || isException {
		return err
	}
	hint := fault.Hint
	if errors.Is(err, textstream.ErrEncoding) {
		hint = `name its encoding, as in { encoding: "windows-1252" }`
	}
	for cause, mend := range hints {
		if errors.Is(err, cause) {
			hint = mend
		}
	}
	line, column := fault.Pos.LineColumn()
	message := fmt.Sprintf("%s, line %d, column %d: %s", fault.Pos.File(), line, column, fault.Message)
	return vm.Errorf(vm.RuntimeException, "%s", message).WithHint(hint)
}
