package textstream

import (
	"bytes"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Whole decodes a text that is all at hand, and gives its lines plain ends. The encoding is as in Options.
func Whole(name string, data []byte, encoding string) (*diag.Source, error) {
	s, err := New(name, bytes.NewReader(data), Options{Encoding: encoding})
	for err == nil && !s.Ended() {
		err = s.More()
	}
	if err != nil {
		return nil, err
	}
	return diag.NewSource(name, strings.ReplaceAll(strings.ReplaceAll(s.Rest(), "\r\n", "\n"), "\r", "\n")), nil
}
