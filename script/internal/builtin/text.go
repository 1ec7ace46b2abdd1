package builtin

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// ReadFile gives a script a file's bytes, or says why it may not have them.
type ReadFile func(c *vm.Context, path string) ([]byte, error)

// Decoder turns text into UTF-8: from the encoding that its byte order mark shows, or else the one named.
// With neither, it passes the bytes as they are.
func Decoder(name string) (transform.Transformer, error) {
	from := encoding.Nop
	if name != "" {
		var err error
		if from, err = htmlindex.Get(name); err != nil {
			return nil, vm.Errorf(vm.ArgumentException, "%.80q is not an encoding; one looks like windows-1252 or shift_jis", name)
		}
	}
	return unicode.BOMOverride(from.NewDecoder()), nil
}

// DecodeSource returns data as a text that errors can point into, and refuses it if it is not then UTF-8.
func DecodeSource(name string, data []byte, encodingName string) (*diag.Source, error) {
	decoder, err := Decoder(encodingName)
	if err == nil {
		data, _, err = transform.Bytes(decoder, data)
	}
	if err != nil {
		return nil, err
	}
	source := diag.NewSource(name, string(data))
	if utf8.Valid(data) && !strings.Contains(source.Text, "\x00") {
		return source, nil
	}
	offset := 0
	for r, size := utf8.DecodeRune(data); r != 0 && (r != utf8.RuneError || size > 1); r, size = utf8.DecodeRune(data[offset:]) {
		offset += size
	}
	return nil, Malformed(source.At(offset), `the text is not UTF-8; name its encoding, as in { encoding: "windows-1252" }`)
}

// Malformed returns the exception for a fault at a place in some data.
func Malformed(pos diag.Pos, format string, args ...any) error {
	line, column := pos.LineColumn()
	return vm.Errorf(vm.RuntimeException, "%s, line %d, column %d: "+format, append([]any{pos.File(), line, column}, args...)...)
}
