// Package textstream shows a text of any length through a window that diagnostics can point into.
// It knows no format: a scanner takes what it can from Rest, and asks for More when a piece runs past the end.
package textstream

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kitty-typeset/kitty/internal/diag"
)

const (
	// DefaultLimit is the size in bytes of the largest piece, such as a row or a string, that a scanner may need.
	DefaultLimit = 256 << 20
	// windowSize is how much is read at a time.
	windowSize = 64 << 10
	// lookBack is how much of the current line a new window repeats, for diagnostics to show.
	lookBack = 256
)

// ErrEncoding is the cause of a fault that naming the right encoding would mend.
var ErrEncoding = errors.New("the text is in another encoding")

// Options are the choices for one text.
type Options struct {
	// Encoding is a label such as windows-1252. The default is UTF-8, and a byte order mark overrides either.
	Encoding string
	// Limit, if it is not 0, lowers DefaultLimit.
	Limit int64
}

// Stream is a place in a text.
type Stream struct {
	window *diag.Source
	offset int

	from  io.Reader
	limit int64
	// legacy is set if a decoder stands in between, which puts U+FFFD for what it cannot read.
	legacy bool
	// unread is not in the window yet. A window never ends inside a character or a CRLF.
	unread bytes.Buffer
	// end is why nothing follows the window.
	end error
}

// Decoder turns text into UTF-8: from the encoding that its byte order mark shows, or else the one named.
// UTF-8, which is also the default, passes as it is.
func Decoder(label string) (transform.Transformer, error) {
	from, err := encodingNamed(label)
	if err != nil {
		return nil, err
	}
	return unicode.BOMOverride(from.NewDecoder()), nil
}

func encodingNamed(label string) (encoding.Encoding, error) {
	found, err := htmlindex.Get(cmp.Or(label, "utf-8"))
	switch {
	case err != nil || found == encoding.Replacement:
		return nil, fmt.Errorf("%.80q is not an encoding; one looks like windows-1252 or shift_jis", label)
	case found == unicode.UTF8:
		return encoding.Nop, nil
	}
	return found, nil
}

// New starts before the first window. The name is for positions.
func New(name string, from io.Reader, options Options) (*Stream, error) {
	codec, err := encodingNamed(options.Encoding)
	if err != nil {
		return nil, err
	}
	return &Stream{
		window: diag.NewSource(name, ""),
		from:   transform.NewReader(from, unicode.BOMOverride(codec.NewDecoder())),
		limit:  min(cmp.Or(options.Limit, DefaultLimit), DefaultLimit),
		legacy: codec != encoding.Nop,
	}, nil
}

// Of returns a stream over a text that is all there, and is known to be sound.
func Of(text *diag.Source) *Stream { return &Stream{window: text, end: io.EOF} }

// IsSound reports whether a text is UTF-8 without a byte order mark or a NUL, which Of can take as it is.
func IsSound(text string) bool {
	return utf8.ValidString(text) && !strings.Contains(text, "\x00") && !strings.HasPrefix(text, "\uFEFF")
}

// Rest returns what is left of the window. It is valid UTF-8, and its parts stay valid.
func (s *Stream) Rest() string { return s.window.Text[s.offset:] }

// Skip passes the first bytes of Rest.
func (s *Stream) Skip(count int) { s.offset += count }

// At returns the position of an offset in Rest.
func (s *Stream) At(offset int) diag.Pos { return s.window.At(s.offset + offset) }

// Ended reports whether Rest runs to the end of the text.
func (s *Stream) Ended() bool { return errors.Is(s.end, io.EOF) }

// More lengthens Rest, or finds that the text has Ended. It at least doubles a long one,
// so a scanner can start its piece again each time.
func (s *Stream) More() error {
	if s.Ended() {
		return nil
	}
	if s.end != nil {
		return s.end
	}
	rest := int64(len(s.Rest()))
	if rest >= s.limit {
		const format = "what begins here is longer than the limit of %d MB; is a closing quote missing?"
		s.end = diag.Errorf(s.At(0), format, s.limit>>20)
		return s.end
	}
	_, s.end = io.CopyN(&s.unread, s.from, max(windowSize, min(rest, s.limit-rest)))
	fresh := s.unread.Bytes()
	if !s.Ended() {
		fresh = fresh[:wholeLength(fresh)]
	}
	sound := s.soundLength(fresh)
	s.slide(fresh[:sound])
	s.unread.Next(sound)
	if sound < len(fresh) {
		s.end = s.encodingFault()
	}
	return nil
}

// wholeLength leaves out an ending that the next bytes may continue.
func wholeLength(text []byte) int {
	last := max(len(text)-1, 0)
	for last > 0 && last > len(text)-utf8.UTFMax && !utf8.RuneStart(text[last]) {
		last--
	}
	if !utf8.FullRune(text[last:]) || text[last] == '\r' {
		return last
	}
	return len(text)
}

// soundLength finds the first sign of a wrong encoding. NUL is one, since UTF-16 is full of it.
func (s *Stream) soundLength(text []byte) (length int) {
	if utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 && !bytes.Contains(text, []byte("\uFFFD")) {
		return len(text)
	}
	for length < len(text) {
		r, size := utf8.DecodeRune(text[length:])
		if r == 0 || r == utf8.RuneError && (size == 1 || s.legacy) {
			break
		}
		length += size
	}
	return length
}

func (s *Stream) encodingFault() error {
	message := "the text is not UTF-8"
	if s.unread.Bytes()[0] == 0 {
		message = "the text has a NUL byte, so it is binary, or UTF-16 without a byte order mark"
	} else if s.legacy {
		message = "the text is not in the encoding that was named"
	}
	return &diag.Diagnostic{Pos: s.At(len(s.Rest())), Message: message, Cause: ErrEncoding}
}

// slide makes a new window, since positions that were handed out keep the old one.
func (s *Stream) slide(fresh []byte) {
	text := s.window.Text
	start := s.offset
	if lineStart := strings.LastIndexAny(text[:start], "\r\n") + 1; start-lineStart <= lookBack {
		start = lineStart
	}
	line, column := s.window.At(start).LineColumn()
	s.window = diag.NewExcerpt(s.window.Name, text[start:]+string(fresh), line, column)
	s.offset -= start
}
