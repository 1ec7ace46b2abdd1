package repl

import (
	"regexp"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// The terminal's own colours, which suit its background.
const (
	commentColour = "90"
	stringColour  = "32"
	numberColour  = "33"
	keywordColour = "35"
	faultColour   = "31"
)

// palette is false for plain text.
type palette bool

func (p palette) paint(colour, text string) string {
	if !p {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// pieces has a group for each colour. Unlike the parser, it must take text that is half typed.
var pieces = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`((?://|#).*|(?s:/\*.*?(?:\*/|$)))` +
		`|("(?:[^"\\]|\\.?)*"?|'(?:[^'\\]|\\.?)*'?)` +
		`|(\b\d\w*(?:\.\d\w*)?)` +
		`|\b(` + strings.Join(syntax.Keywords(), "|") + `)\b`)
})

func (p palette) highlight(code string) string {
	if !p {
		return code
	}
	var out strings.Builder
	done := 0
	for _, at := range pieces().FindAllStringSubmatchIndex(code, -1) {
		for group, colour := range [...]string{commentColour, stringColour, numberColour, keywordColour} {
			if at[2+2*group] >= 0 {
				out.WriteString(code[done:at[0]] + p.paint(colour, code[at[0]:at[1]]))
				done = at[1]
			}
		}
	}
	return out.String() + code[done:]
}
