package bibtex

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// macro is a command that a @preamble defines.
type macro struct {
	parameters int
	body       string
}

// definition matches \newcommand{\name}[2] or \def\name#1#2, up to the brace that opens the body.
var definition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|g?def)\*?\s*` +
		`\{?\s*\\([a-zA-Z]+)\s*\}?\s*(?:\[(\d)\]|((?:\s*#\d)*))\s*\{`)
})

func (d *Database) defineMacros(preamble string) {
	for {
		match := definition().FindStringSubmatch(preamble)
		if match == nil {
			return
		}
		brace := strings.Index(preamble, match[0]) + len(match[0]) - 1
		body, rest := cutArgument(preamble[brace:])
		parameters := strings.Count(match[3], "#")
		if match[2] != "" {
			parameters = int(match[2][0] - '0')
		}
		// A preamble often gives LaTeX a poor stand-in for what is known here, such as \url.
		if !isKnown(match[1]) {
			d.macros[match[1]] = macro{parameters, body}
		}
		preamble = rest
	}
}

// expandMacros writes out the commands that the preambles define.
func (d *Database) expandMacros(v value) (value, error) {
	const mostExpansions, mostGrowth = 1000, 1 << 16
	if len(d.macros) == 0 {
		return v, nil
	}
	var done strings.Builder
	rest := v.text
	expansions := 0
	for {
		before, after, hasCommand := strings.Cut(rest, `\`)
		done.WriteString(before)
		if !hasCommand {
			break
		}
		var name string
		name, rest = cutCommand(after)
		m, isDefined := d.macros[name]
		if !isDefined {
			done.WriteString(`\` + after[:len(after)-len(rest)])
			continue
		}
		var replacements []string
		size := done.Len() + len(m.body)
		for i := range m.parameters {
			var argument string
			argument, rest = cutArgument(rest)
			parameter := "#" + strconv.Itoa(i+1)
			replacements = append(replacements, parameter, sealed(argument))
			size += len(argument) * strings.Count(m.body, parameter)
		}
		expansions++
		if expansions > mostExpansions || size+len(rest) > len(v.text)+mostGrowth {
			return v, diag.Errorf(v.pos, `the macro \%s expands without end`, name)
		}
		body := strings.NewReplacer(replacements...).Replace(m.body)
		if !strings.HasPrefix(rest, "{") {
			body = sealed(body)
		}
		rest = body + rest
	}
	if expansions == 0 {
		return v, nil
	}
	return value{text: done.String(), pos: v.pos}, nil
}

// sealed puts an empty group after a command that ends a text, which would else take in the letters or spaces after it.
func sealed(text string) string {
	beforeWord := strings.TrimRightFunc(text, unicode.IsLetter)
	if len(beforeWord) < len(text) && strings.HasSuffix(beforeWord, `\`) {
		return text + "{}"
	}
	return text
}
