package css

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of a style sheet's file. A byte order mark decides its encoding, or else its @charset, or
// else the first of some labels that names one: those of the link and of the page. Without any, it is UTF-8 if it
// can be, and otherwise Windows-1252.
func Decode(data []byte, labels ...string) string {
	chosen := unicode.UTF8
	if !utf8.Valid(data) {
		chosen = charmap.Windows1252
	}
	if rest, ok := bytes.CutPrefix(data, []byte(`@charset "`)); ok {
		if label, _, ok := bytes.Cut(rest, []byte(`";`)); ok {
			labels = append([]string{string(label)}, labels...)
		}
	}
	for _, label := range labels {
		if named, err := htmlindex.Get(label); err == nil {
			// A file that could say so in ASCII, or has no mark, is not in UTF-16.
			if name, _ := htmlindex.Name(named); !strings.HasPrefix(name, "utf-16") {
				chosen = named
			}
			break
		}
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(chosen.NewDecoder()), data) // Decoders replace what is wrong.
	return string(text)
}
