package inline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/width"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// inCase returns the text of the span in hand with its style's change to the letters.
func (t *tokenizer) inCase(text string, s *style.Computed) string {
	tag := language.Make(s.Lang)
	switch s.Case {
	case content.UpperCase:
		return cases.Upper(tag).String(text)
	case content.LowerCase:
		return cases.Lower(tag).String(text)
	case content.FullWidth:
		return width.Widen.String(text)
	default:
		before := ' '
		if t.last != "" && !t.hasPendingSpace && t.touches() {
			before, _ = utf8.DecodeLastRuneInString(t.last)
		}
		return capitalized(text, before, cases.Title(tag, cases.NoLower))
	}
}

// capitalized makes a capital of the first letter of each word in a text that follows some character.
func capitalized(text string, before rune, title cases.Caser) string {
	isInWord := func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.M, unicode.Pc, unicode.Cf) }
	var out strings.Builder
	continues := isInWord(before)
	for _, r := range text {
		if !continues && unicode.IsLower(r) {
			out.WriteString(title.String(string(r)))
		} else {
			out.WriteRune(r)
		}
		continues = isInWord(r) || continues && (r == '\'' || r == '’')
	}
	return out.String()
}
