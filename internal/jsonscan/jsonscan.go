// Package jsonscan reads JSON (RFC 8259) and JSON Lines a value at a time, with positions and with numbers as
// they are written, neither of which encoding/json's tokens give. It knows nothing of what the values become.
package jsonscan

import (
	"errors"
	"io"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/textstream"
)

// MaxDepth is how deep arrays and objects may nest.
const MaxDepth = 1000

// ErrMoreValues is the cause of the fault for a second value, which Options.Lines would allow.
var ErrMoreValues = errors.New("the text has several values")

// Kind says what a token is.
type Kind uint8

// An Array or an Object is followed by its members, and then by End.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
	End
)

// Token is a value, or either end of one. Its strings stay valid, but each holds on to some 64 KB of the text.
type Token struct {
	Kind Kind
	// Key is the name of a member of an object.
	Key string
	// Text is a string without its escapes, or else the value as it is written.
	Text string
	// Pos is where the value starts.
	Pos diag.Pos
}

// Options are the choices for one text.
type Options struct {
	// Lines allows any number of values, one after another.
	Lines bool
	// BareKeys lets a key that is a plain name go without quotes.
	BareKeys bool
}

// Reader reads one text.
type Reader struct {
	in      *textstream.Stream
	options Options
	// closers has the bracket that ends each open array and object.
	closers []byte
	// afterValue is set once the innermost of them, or else the text, has a value.
	afterValue bool
}

// NewReader reads nothing yet.
func NewReader(in *textstream.Stream, options Options) *Reader {
	return &Reader{in: in, options: options}
}

// Next returns the next token, or io.EOF after the last. A fault in the text is a *diag.Diagnostic.
func (r *Reader) Next() (Token, error) {
	next, err := r.peek()
	if err != nil {
		return Token{}, err
	}
	if len(r.closers) == 0 {
		return r.outermost(next)
	}
	closer := r.closers[len(r.closers)-1]
	if next == closer {
		end := Token{Kind: End, Pos: r.in.At(0)}
		r.in.Skip(1)
		r.closers = r.closers[:len(r.closers)-1]
		r.afterValue = true
		return end, nil
	}
	if r.afterValue {
		if next != ',' {
			return Token{}, r.expected("a comma or " + string(closer))
		}
		r.in.Skip(1)
	}
	if closer == ']' {
		return r.value()
	}
	key, err := r.key()
	if err != nil {
		return Token{}, err
	}
	member, err := r.value()
	member.Key = key
	return member, err
}

func (r *Reader) outermost(next byte) (Token, error) {
	switch {
	case next == endOfText && (r.afterValue || r.options.Lines):
		return Token{}, io.EOF
	case r.afterValue && !r.options.Lines:
		fault := r.expected("the end of the text")
		if next == '{' || next == '[' {
			fault.Cause = ErrMoreValues
		}
		return Token{}, fault
	}
	return r.value()
}

// key reads the name of a member, and the colon after it.
func (r *Reader) key() (string, error) {
	next, err := r.peek()
	if err != nil {
		return "", err
	}
	var key string
	if next == '"' {
		key, err = r.quoted()
	} else {
		key, err = r.bareKey()
	}
	if err != nil {
		return "", err
	}
	next, err = r.peek()
	if err != nil {
		return "", err
	}
	if next != ':' {
		return "", r.expected("a colon")
	}
	r.in.Skip(1)
	return key, nil
}

func (r *Reader) bareKey() (string, error) {
	key, err := r.word(isNamePart)
	if err != nil {
		return "", err
	}
	if key == "" || !r.options.BareKeys {
		return "", r.expected("a key in double quotes")
	}
	r.in.Skip(len(key))
	return key, nil
}

func (r *Reader) value() (token Token, err error) {
	next, err := r.peek()
	if err != nil {
		return Token{}, err
	}
	token.Pos = r.in.At(0)
	r.afterValue = true
	switch next {
	case '"':
		token.Kind = String
		token.Text, err = r.quoted()
	case '[':
		token.Kind = Array
		err = r.open(']')
	case '{':
		token.Kind = Object
		err = r.open('}')
	default:
		token.Kind, token.Text, err = r.literal()
	}
	return token, err
}

func (r *Reader) open(closer byte) error {
	if len(r.closers) == MaxDepth {
		return diag.Errorf(r.in.At(0), "arrays and objects nest more than %d deep", MaxDepth)
	}
	r.in.Skip(1)
	r.closers = append(r.closers, closer)
	r.afterValue = false
	return nil
}

func (r *Reader) expected(what string) *diag.Diagnostic {
	rest := r.in.Rest()
	if rest == "" {
		return diag.Errorf(r.in.At(0), "expected %s, but the text ends", what)
	}
	if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
		rest = rest[:end]
	}
	fault := diag.Errorf(r.in.At(0), "expected %s, found %.20q", what, rest)
	switch {
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"):
		fault.Hint = "JSON has no comments"
	case strings.HasPrefix(rest, "'"), strings.HasPrefix(rest, "“"):
		fault.Hint = `JSON's only quotation mark is "`
	case len(r.closers) > 0 && rest[0] == r.closers[len(r.closers)-1]:
		fault.Hint = "JSON allows no comma after the last member"
	}
	return fault
}
