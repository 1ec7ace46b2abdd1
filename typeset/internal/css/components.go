package css

import (
	"iter"
	"strings"
)

// Components yields the words, functions, strings and square brackets of a value. Only two words need a space between
// them, so that "[main]repeat(2,1fr)auto" has three.
func Components(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := strings.TrimLeft(text, Spaces); rest != ""; rest = strings.TrimLeft(rest, Spaces) {
			end := componentLength(rest)
			if !yield(rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

func componentLength(text string) int {
	// through returns the offset after the closing mark of what opens at some offset.
	through := func(opening int, closing string) int {
		inside := opening + 1
		return min(inside+indexOutside(text[inside:], closing)+1, len(text))
	}
	switch text[0] {
	case '"', '\'':
		return through(0, text[:1])
	case '[':
		return through(0, "]")
	}
	end := indexOutside(text, Spaces+`(["'`)
	if end < len(text) && text[end] == '(' {
		return through(end, ")")
	}
	return end
}
