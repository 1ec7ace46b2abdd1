package textstream

import (
	"bytes"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Whole decodes a text that is all at hand, and gives its lines plain ends. The encoding is as in Options.
func Whole(name string, data []byte, encoding string) (*diag.Source, error) {
	text, err := decode(name, data, encoding)
	if err != nil {
		return nil, err
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	return diag.NewSource(name, text), nil
}

func decode(name string, data []byte, encoding string) (string, error) {
	// Most texts need no decoding, and a stream would copy them several times.
	if (encoding == "" || encoding == "utf-8") && len(data) < DefaultLimit {
		if text := string(data); IsSound(text) {
			return text, nil
		}
	}
	s, err := New(name, bytes.NewReader(data), Options{Encoding: encoding})
	for err == nil && !s.Ended() {
		err = s.More()
	}
	if err != nil {
		return "", err
	}
	return s.Rest(), nil
}
