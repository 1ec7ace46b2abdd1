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

// fail ends the reading with a panic, which finish turns into the error.
func (p *parser) fail(at token, hint, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	source := scanner{text: p.text, at: int(at.at)}
	if use := source.scan(); at.isSupplied && use.name != at.name {
		message += fmt.Sprintf(", in what %s stands for", use)
	}
	panic(&Error{Offset: int(at.at), Message: message, Hint: hint})
}

// unknown refuses a command or an environment, and suggests one that may have been meant.
func (p *parser) unknown(t token) {
	name, isEnvironment := strings.CutPrefix(t.name, beginPrefix)
	hint := suggest(name, p.knownNames(isEnvironment))
	if isEnvironment {
		p.fail(t, hint, "unknown TeX environment %.60s", name)
	}
	hint = strings.Replace(hint, `"`, `"\`, 1)
	p.fail(t, hint, "unknown TeX command %.60s", `\`+name)
}

// knownNames lists either the environments or the commands, the document's own among them.
func (p *parser) knownNames(ofEnvironments bool) (known []string) {
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(p.commands)), maps.Keys(p.macros.byName)) {
		environment, isEnvironment := strings.CutPrefix(name, beginPrefix)
		switch {
		case ofEnvironments && isEnvironment:
			known = append(known, environment)
		case !ofEnvironments && !strings.Contains(name, " "):
			known = append(known, name)
		}
	}
	return known
}

// suggest keeps to the names that begin in the same letter case, since \Gamma and \gamma are different commands.
func suggest(name string, known []string) string {
	isCapital := unicode.IsUpper(firstRune(name))
	known = slices.DeleteFunc(known, func(other string) bool {
		return other == name || unicode.IsUpper(firstRune(other)) != isCapital
	})
	// Among so many short names, the same letters in another order are the best sign.
	letters := func(name string) []byte { return slices.Sorted(slices.Values([]byte(name))) }
	anagrams := slices.DeleteFunc(slices.Clone(known), func(other string) bool {
		return len(other) != len(name) || !slices.Equal(letters(other), letters(name))
	})
	return cmp.Or(diag.Suggest(name, slices.Values(anagrams)), diag.Suggest(name, slices.Values(known)))
}

// stray refuses a token that ends what has not begun.
func (p *parser) stray(t token) {
	switch {
	case t.char == '&':
		p.fail(t, `write \& for the sign, or put the lines in \begin{aligned} and \end{aligned}`,
			"& is outside any environment with columns")
	case t.char == '$':
		p.fail(t, `write \$ for the sign`, "$ is inside a formula")
	case strings.HasPrefix(t.name, endPrefix):
		p.fail(t, "", `this %s has no \begin`, t)
	case t.name == "right", t.name == "middle":
		p.fail(t, `\left. makes an invisible delimiter`, `this %s has no \left`, t)
	}
	p.fail(t, "", "this %s closes nothing", t)
}
