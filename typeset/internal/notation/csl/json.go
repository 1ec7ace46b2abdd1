package csl

import (
	"errors"
	"io"

	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/jsonscan"
	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

// Value is data in the shape of CSL-JSON, from a file or from a script.
type Value struct {
	Kind jsonscan.Kind
	Pos  diag.Pos
	// Key is the name of a member of an object.
	Key string
	// Text is that of a string, a number or a boolean.
	Text string
	// Rich, if it is set, is a string that has been read already, and whose characters are in Text.
	Rich    rich.Text
	Members []Value
}

// member returns a null if an object has no such member.
func (v Value) member(key string) Value {
	for _, member := range v.Members {
		if member.Key == key {
			return member
		}
	}
	return Value{}
}

func (v Value) isTrue() bool { return v.Text != "" && v.Text != "false" && v.Text != "0" }

func (v Value) richText() rich.Text {
	if v.Rich != nil {
		return v.Rich
	}
	return rich.Parse(v.Text)
}

// ReadJSON returns the items of a file, which has a list of them or a single one. ItemOf reads each.
func ReadJSON(source *diag.Source, room budget.Room) ([]Value, error) {
	r := jsonReader{tokens: jsonscan.NewReader(textstream.Of(source), jsonscan.Options{}), room: room}
	first, err := r.tokens.Next()
	if errors.Is(err, io.EOF) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	all, err := r.value(first)
	if err != nil {
		return nil, err
	}
	if _, err := r.tokens.Next(); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	for _, wrapper := range []string{"items", "references"} {
		if list := all.member(wrapper); list.Kind == jsonscan.Array {
			return list.Members, nil
		}
	}
	if all.Kind == jsonscan.Array {
		return all.Members, nil
	}
	return []Value{all}, nil
}

type jsonReader struct {
	tokens *jsonscan.Reader
	room   budget.Room
	bytes  int64
}

func (r *jsonReader) value(first jsonscan.Token) (Value, error) {
	const bytesPerValue = 160
	r.bytes += bytesPerValue
	if err := r.room.Admit(r.bytes); err != nil {
		return Value{}, err
	}
	v := Value{Kind: first.Kind, Pos: first.Pos, Key: first.Key}
	if first.Kind != jsonscan.Array && first.Kind != jsonscan.Object {
		if first.Kind != jsonscan.Null {
			// One name must be one string, however its accents are encoded.
			v.Text = norm.NFC.String(first.Text)
		}
		return v, nil
	}
	for {
		token, err := r.tokens.Next()
		if err != nil || token.Kind == jsonscan.End {
			return v, err
		}
		member, err := r.value(token)
		if err != nil {
			return v, err
		}
		v.Members = append(v.Members, member)
	}
}
