// Package css reads what is written in CSS's notation: lengths, colours, declarations, selectors and style sheets.
// Layouts, the attributes of the built-in vocabulary and SVG all use it, so each notation has one parser.
//
// It knows nothing of what a property means. A declaration's value stays text until the package that applies it
// asks for a length or a colour.
package css

import (
	"iter"
	"strings"
	"unicode"
)

// Spaces are the characters that CSS takes for white space.
const Spaces = " \t\r\n\f"

// indexOutside returns the offset of the first of some characters that is in no string or brackets, or else the
// text's length.
func indexOutside(text, wanted string) int {
	depth := 0
	var quote byte // It is zero outside a string.
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case depth == 0 && strings.IndexByte(wanted, c) >= 0:
			return i
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth = max(depth-1, 0)
		}
	}
	return len(text)
}

// Cut is strings.Cut at the place that indexOutside finds.
func Cut(text, wanted string) (before, after string) {
	i := indexOutside(text, wanted)
	return text[:i], text[min(i+1, len(text)):]
}

// Split yields the parts between separators that are not empty, each without the space around it and with its offset.
func Split(text, separators string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for rest := strings.TrimLeft(text, Spaces); rest != ""; rest = strings.TrimLeft(rest, Spaces) {
			var part string
			offset := len(text) - len(rest)
			part, rest = Cut(rest, separators)
			if part != "" && !yield(offset, strings.TrimRight(part, Spaces)) {
				return
			}
		}
	}
}

// Unquoted removes the spaces and quotation marks around a string, and resolves its escapes.
func Unquoted(text string) string {
	if strings.ContainsAny(text, `"'`) {
		if tokens := Trim(Tokens(text)); len(tokens) == 1 && tokens[0].Kind == String {
			return tokens[0].Text
		}
	}
	return strings.Trim(text, Spaces+`"'`)
}

// Words splits a text at the spaces that are not in brackets, as those of "cmyk(0, 1, 1, 0)" are.
func Words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text = strings.TrimSpace(text); text != ""; {
			end := strings.IndexFunc(text, func(c rune) bool { return c == '(' || unicode.IsSpace(c) })
			if end >= 0 && text[end] == '(' {
				end = strings.IndexByte(text, ')') + 1
			}
			if end <= 0 {
				end = len(text)
			}
			if !yield(text[:end]) {
				return
			}
			text = strings.TrimSpace(text[end:])
		}
	}
}
