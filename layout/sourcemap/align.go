package sourcemap

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
)

// A text on the page differs from its source by entities, escapes, quotation marks, letter case and white space, or
// a rule may have made it up. So each word is looked for a short way beyond the one before it.
const (
	// usualReach, in bytes, is enough for a start tag or a deep indent.
	usualReach = 256
	// longestReach bounds the work on a text that is not in the source at all.
	longestReach = 2048
	// longestEntity is the room that each byte of a word that was not found may have taken, as in &#x2019;.
	longestEntity = 8
)

// aligner has a cursor for each text, by where that begins.
type aligner map[diag.Pos]cursor

type cursor struct {
	// offset is the end of the last word that was found, and missed counts the bytes of those since then.
	offset, missed int
}

// place returns a word's offset and length in its source. One that is not there has no length, and stands where the
// search for it began.
func (a aligner) place(w *display.Word) (offset, length int) {
	if w.Text == "" {
		return w.From.Offset, 0
	}
	c, isBegun := a[w.From]
	if w.IsFirst || !isBegun {
		c = cursor{offset: w.From.Offset}
	}
	text := w.From.Source.Text
	rest := text[min(c.offset, len(text)):]
	rest = rest[:min(len(rest), usualReach+longestEntity*c.missed, longestReach)]

	letters := firstLetters(w.Text)
	at := indexOfWord(rest, letters)
	if at < 0 {
		c.missed += len(w.Text)
		a[w.From] = c
		return c.offset + len(rest) - len(strings.TrimLeft(rest, " \t\r\n")), 0
	}
	offset = c.offset + at
	length = len(letters)
	// The rest of a word such as "don't" is passed too, if it is written as it is printed.
	if _, tail, _ := strings.Cut(w.Text, letters); strings.HasPrefix(rest[at+length:], tail) {
		length += len(tail)
	}
	a[w.From] = cursor{offset: offset + length}
	return offset, length
}

// firstLetters returns the first run of letters and digits, which is the part of a word least likely to have changed.
func firstLetters(word string) string {
	isOther := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsNumber(c) }
	word = strings.TrimLeftFunc(word, isOther)
	if end := strings.IndexFunc(word, isOther); end >= 0 {
		return word[:end]
	}
	return word
}

// indexOfWord ignores letter case. It returns -1 if the word is empty or is not there.
func indexOfWord(text, word string) int {
	for at := 0; word != "" && at+len(word) <= len(text); at++ {
		isWithinWord := at > 0 && isLatinOrDigit(text[at-1]) && isLatinOrDigit(text[at])
		if !isWithinWord && utf8.RuneStart(text[at]) && strings.EqualFold(text[at:at+len(word)], word) {
			return at
		}
	}
	return -1
}

func isLatinOrDigit(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}
