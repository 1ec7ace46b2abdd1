package convert

import (
	"errors"
	"io"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/jsonscan"
	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// JSON makes a list of records of an array, and one record of any other value.
func (f From) JSON(emit func(*scan.Token) error) error {
	return f.convert(emit, func(in *textstream.Stream, out *tagger) error {
		return jsonText{jsonscan.NewReader(in, jsonscan.Options{}), out}.whole(true)
	})
}

// JSONLines makes a record of each line. One that is not JSON is lost alone.
func (f From) JSONLines(emit func(*scan.Token) error) error {
	return f.list(emit, func(in *textstream.Stream, out *tagger) error {
		// A line's tokens are held back until it has been read to its end, so that a bad line leaves none.
		var tokens []scan.Token
		kept := &tagger{emit: func(t *scan.Token) error {
			tokens = append(tokens, *t)
			if t.Kind == scan.Flaw {
				return t.Fault
			}
			return nil
		}}
		for number := 1; out.err == nil; number++ {
			line, err := nextLine(in)
			if err != nil {
				return err
			}
			if strings.TrimSpace(line) == "" {
				continue
			}
			if number == 1 && isWholeArray(line, in) {
				start := diag.NewExcerpt(f.Name, line, 1, 1).At(0)
				return diag.Errorf(start, "the file is one JSON array, and not a record on each line").
					WithHint("pass --format json")
			}
			tokens = tokens[:0]
			kept.err = nil
			values := jsonscan.NewReader(textstream.Of(diag.NewExcerpt(f.Name, line, number, 1)), jsonscan.Options{})
			err = jsonText{values, kept}.whole(false)
			if fault, ok := errors.AsType[*diag.Diagnostic](errors.Join(kept.err, err)); ok {
				tokens = append(tokens[:0], scan.Token{Kind: scan.Lost, Fault: fault})
			}
			for _, token := range tokens {
				out.send(token)
			}
		}
		return nil
	})
}

// isWholeArray reports whether a first line is the start of a JSON array of records, or all of one.
// Read as JSON Lines, that would be a single record without any of the fields.
func isWholeArray(line string, after *textstream.Stream) bool {
	members, isArray := strings.CutPrefix(strings.TrimSpace(line), "[")
	members = strings.TrimSpace(members)
	if !isArray || !strings.HasPrefix(members, "{") {
		return isArray && members == ""
	}
	if after.Rest() == "" && !after.Ended() && after.More() != nil {
		return false // the fault shows again when the next line is read
	}
	return strings.TrimSpace(after.Rest()) == ""
}

func nextLine(in *textstream.Stream) (string, error) {
	for {
		rest := in.Rest()
		switch end := strings.IndexAny(rest, "\r\n"); {
		case end >= 0:
			in.Skip(end + 1)
			if strings.HasPrefix(rest[end:], "\r\n") {
				in.Skip(1)
			}
			return rest[:end], nil
		case in.Ended() && rest == "":
			return "", io.EOF
		case in.Ended():
			in.Skip(len(rest))
			return rest, nil
		}
		if err := in.More(); err != nil {
			return "", err
		}
	}
}

// jsonText converts the values of one text of JSON.
type jsonText struct {
	in  *jsonscan.Reader
	out *tagger
}

// whole converts the one value that the text must consist of.
func (j jsonText) whole(mayBeList bool) error {
	first, err := j.in.Next()
	if err != nil {
		return err
	}
	if first.Kind == jsonscan.Array && mayBeList {
		j.out.open(field{name: List}, first.Pos)
		if err := j.repeat(field{name: Record}); err != nil {
			return err
		}
		j.out.close()
	} else if err := j.element(field{name: Record}, first); err != nil {
		return err
	}
	// The reader gives an error for anything that follows.
	if _, err := j.in.Next(); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func (j jsonText) element(f field, value jsonscan.Token) (err error) {
	start := f.startTag(value.Pos)
	switch value.Kind {
	case jsonscan.Null:
		j.out.leaf(start, "")
		return nil
	case jsonscan.Object:
		start.IsObject = true
		j.out.send(start)
		err = j.members()
	case jsonscan.Array:
		j.out.send(start)
		err = j.repeat(field{name: item})
	default:
		start.IsFalse = value.Kind == jsonscan.Bool && value.Text == "false"
		j.out.leaf(start, value.Text)
		return nil
	}
	if err == nil {
		j.out.close()
	}
	return err
}

// repeat makes an element for each value of an array.
func (j jsonText) repeat(f field) error {
	for j.out.err == nil {
		value, err := j.in.Next()
		if err != nil || value.Kind == jsonscan.End {
			return err
		}
		if err := j.element(f, value); err != nil {
			return err
		}
	}
	return j.out.err
}

// mostKeys bounds the search for a repeated key, since an object may hold a whole export.
const mostKeys = 10_000

func (j jsonText) members() error {
	seen := map[string]bool{}
	for j.out.err == nil {
		value, err := j.in.Next()
		if err != nil || value.Kind == jsonscan.End {
			return err
		}
		if seen[value.Key] {
			fault := diag.Errorf(value.Pos, "the object has the key %.80q twice", value.Key)
			j.out.send(scan.Token{Kind: scan.Flaw, Fault: fault})
		} else if len(seen) < mostKeys {
			seen[value.Key] = true
		}
		member := fieldFor(value.Key)
		switch value.Kind {
		case jsonscan.Null:
			j.out.send(scan.Token{Kind: scan.Blank, Name: member.name, Pos: value.Pos})
		case jsonscan.Array:
			j.out.send(scan.Token{Kind: scan.Blank, Name: member.name, Pos: value.Pos}) // in case the array is empty
			err = j.repeat(member)
		default:
			err = j.element(member, value)
		}
		if err != nil {
			return err
		}
	}
	return j.out.err
}
