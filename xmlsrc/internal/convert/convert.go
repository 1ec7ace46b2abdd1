// Package convert reads CSV, workbooks, JSON and JSON Lines as the tags and text that an XML export would have.
// It builds no tree.
package convert

import (
	"errors"
	"io"
	"strings"

	"github.com/kitty-typeset/kitty/internal/csvscan"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/jsonscan"
	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// The names of the elements that the data does not name.
const (
	List   = "records"
	Record = "record"
	item   = "item"
)

// From is a text to convert.
type From struct {
	Name     string
	Reader   io.Reader
	Encoding string
}

// list gives the records that read finds inside one outermost element.
func (f From) list(emit func(*scan.Token) error, read func(*textstream.Stream, *tagger) error) error {
	return f.convert(emit, func(in *textstream.Stream, out *tagger) error {
		out.open(field{name: List}, in.At(0))
		if err := read(in, out); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		out.close()
		return nil
	})
}

// convert runs read on the decoded text, and adds to a fault the flag that would mend it.
func (f From) convert(emit func(*scan.Token) error, read func(*textstream.Stream, *tagger) error) error {
	in, err := textstream.New(f.Name, f.Reader, textstream.Options{Encoding: f.Encoding})
	if err != nil {
		return err
	}
	out := &tagger{emit: emit}
	err = read(in, out)
	if out.err != nil {
		return out.err
	}
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		switch {
		case errors.Is(err, textstream.ErrEncoding):
			fault.Hint = "save the file as UTF-8, or name its encoding, as in --encoding windows-1252"
		case errors.Is(err, csvscan.ErrSeparator):
			fault.Hint = "name it with --separator"
		case errors.Is(err, jsonscan.ErrMoreValues):
			fault.Hint = "for a value on each line, pass --format jsonl"
		}
	}
	return err
}

// field is the element for a column or a key.
type field struct {
	name string
	// written is the column or key, if it could not be the name.
	written   string
	isRenamed bool
}

// fieldFor puts _ for each character that a name cannot have, and before a first that it cannot start with.
func fieldFor(written string) field {
	if scan.IsName(written) && !strings.Contains(written, ":") {
		return field{name: written}
	}
	name := strings.Map(func(r rune) rune {
		if r == ':' || !scan.IsName("_"+string(r)) {
			return '_'
		}
		return r
	}, written)
	if !scan.IsName(name) {
		name = "_" + name
	}
	return field{name: name, written: written, isRenamed: true}
}

// tagger emits tokens until one is refused.
type tagger struct {
	emit  func(*scan.Token) error
	token scan.Token
	err   error
}

func (t *tagger) send(token scan.Token) {
	t.token = token // A field, unlike a variable, is not allocated anew for each token.
	if t.err == nil {
		t.err = t.emit(&t.token)
	}
}

func (t *tagger) open(f field, pos diag.Pos) { t.send(f.startTag(pos)) }

func (f field) startTag(pos diag.Pos) scan.Token {
	token := scan.Token{Kind: scan.StartTag, Name: f.name, Pos: pos}
	if f.isRenamed {
		token.Attributes = []scan.Attribute{{Name: "name", Value: f.written, Pos: pos}}
	}
	return token
}

func (t *tagger) close() { t.send(scan.Token{Kind: scan.EndTag}) }

// leaf emits an element that holds only text.
func (t *tagger) leaf(start scan.Token, text string) {
	t.send(start)
	t.send(scan.Token{Kind: scan.Text, Text: text, Pos: start.Pos})
	t.close()
}
