package css

import (
	"iter"
	"strings"
)

// FileOf returns an address without its query and its fragment, as in "icons.woff?v=4#old".
func FileOf(address string) string {
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		return address[:end]
	}
	return address
}

// Addresses yields all that a style sheet has in @import and url(), each with its offset.
func Addresses(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		s := scanner{text: text}
		var before Token
		for t := s.token(); t.Kind != End; t = s.token() {
			wantsAddress := before.Calls("url") || before.Kind == AtKeyword && isSameWord(before.Text, "import")
			if (t.Kind == URL || t.Kind == String && wantsAddress) && !yield(int(t.Start), t.Text) {
				return
			}
			if t.Kind != Space {
				before = t
			}
		}
	}
}
