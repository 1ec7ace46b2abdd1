package tex

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Error is a fault at a byte of a formula.
type Error struct {
	Offset        int
	Message, Hint string
}

func (e *Error) Error() string { return e.Message }

func (p *parser) fail(at token, hint, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if use := (&scanner{text: p.text, at: int(at.at)}).scan(); at.isSupplied && use.name != at.name {
		message += fmt.Sprintf(", in what %s stands for", use)
	}
	panic(&Error{Offset: int(at.at), Message: message, Hint: hint})
}

func (p *parser) unknown(t token) {
	kind, name, known := "command", t.name, func(name string) (string, bool) { return name, !strings.Contains(name, " ") }
	if environment, ok := strings.CutPrefix(t.name, beginPrefix); ok {
		kind, name, known = "environment", environment, func(name string) (string, bool) { return strings.CutPrefix(name, beginPrefix) }
	}
	var names []string
	for _, each := range slices.AppendSeq(slices.Collect(maps.Keys(p.commands)), maps.Keys(p.macros.byName)) {
		if candidate, ok := known(each); ok && candidate != name && unicode.IsUpper(firstRune(candidate)) == unicode.IsUpper(firstRune(name)) {
			names = append(names, candidate)
		}
	}
	// Among so many short names, the same letters in another order are the best sign.
	letters := func(name string) []byte { return slices.Sorted(slices.Values([]byte(name))) }
	anagrams := slices.DeleteFunc(slices.Clone(names), func(other string) bool {
		return len(other) != len(name) || !slices.Equal(letters(other), letters(name))
	})
	hint := cmp.Or(diag.Suggest(name, slices.Values(anagrams)), diag.Suggest(name, slices.Values(names)))
	if kind == "command" {
		name, hint = `\`+name, strings.Replace(hint, `"`, `"\`, 1)
	}
	p.fail(t, hint, "unknown TeX %s %.60s", kind, name)
}

// stray refuses a token that ends what has not begun.
func (p *parser) stray(t token) {
	switch {
	case t.char == '&':
		p.fail(t, `write \& for the sign, or put the lines in \begin{aligned} and \end{aligned}`, "& is outside any environment with columns")
	case t.char == '$':
		p.fail(t, `write \$ for the sign`, "$ is inside a formula")
	case strings.HasPrefix(t.name, endPrefix):
		p.fail(t, "", `this %s has no \begin`, t)
	case t.name == "right", t.name == "middle":
		p.fail(t, `\left. makes an invisible delimiter`, `this %s has no \left`, t)
	}
	p.fail(t, "", "this %s closes nothing", t)
}
