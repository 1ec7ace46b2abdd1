package jsonscan

import (
	"encoding/json"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// endOfText is a byte that a stream never holds.
const endOfText = 0

// peek passes white space, and returns the byte after it.
func (r *Reader) peek() (byte, error) {
	for {
		rest := r.in.Rest()
		for i := range len(rest) {
			if c := rest[i]; c != ' ' && c != '\n' && c != '\r' && c != '\t' {
				r.in.Skip(i)
				return c, nil
			}
		}
		r.in.Skip(len(rest))
		if r.in.Ended() {
			return endOfText, nil
		}
		if err := r.in.More(); err != nil {
			return endOfText, err
		}
	}
}

func isNamePart(c rune) bool {
	return c == '_' || c == '$' || unicode.IsLetter(c) || unicode.IsDigit(c)
}

func isLiteralPart(c rune) bool { return c == '-' || c == '+' || c == '.' || isNamePart(c) }

// word returns the characters of a class that come next, without passing them.
func (r *Reader) word(class func(rune) bool) (string, error) {
	for {
		rest := r.in.Rest()
		if after := strings.TrimLeftFunc(rest, class); after != "" || r.in.Ended() {
			return rest[:len(rest)-len(after)], nil
		}
		if err := r.in.More(); err != nil {
			return "", err
		}
	}
}

func (r *Reader) literal() (kind Kind, text string, err error) {
	text, err = r.word(isLiteralPart)
	switch {
	case err != nil:
		return 0, "", err
	case text == "null":
		kind = Null
	case text == "true", text == "false":
		kind = Bool
	case isPlainInteger(text) || json.Valid([]byte(text)):
		kind = Number
	default:
		return 0, "", r.expected("a value")
	}
	r.in.Skip(len(text))
	return kind, text, nil
}

// isPlainInteger knows the commonest numbers at a glance.
func isPlainInteger(text string) bool {
	return text != "" && text[0] != '0' && !strings.ContainsFunc(text, func(c rune) bool { return c < '0' || c > '9' })
}

// quoted reads a string. One without escapes is a slice of the text.
func (r *Reader) quoted() (string, error) {
	i := 1 // after the opening quote
	escaped := false
	for {
		for rest := r.in.Rest(); i < len(rest); i++ {
			switch c := rest[i]; {
			case c == '"' && escaped:
				return r.unescape(rest[:i+1])
			case c == '"':
				r.in.Skip(i + 1)
				return rest[1:i], nil
			case c == '\\':
				escaped = true
				i++
			case c < ' ':
				const format = "a string cannot hold %q unless it is escaped; is a closing quote missing?"
				return "", diag.Errorf(r.in.At(i), format, c)
			}
		}
		if r.in.Ended() {
			return "", diag.Errorf(r.in.At(0), "the string has no closing quote")
		}
		if err := r.in.More(); err != nil {
			return "", err
		}
	}
}

func (r *Reader) unescape(quoted string) (text string, err error) {
	if err := json.Unmarshal([]byte(quoted), &text); err != nil {
		return "", diag.Errorf(r.in.At(0), "the string has an %w", err).WithHint(`write a backslash as \\`)
	}
	r.in.Skip(len(quoted))
	return text, nil
}
