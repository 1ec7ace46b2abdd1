package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// call is a use of a command: \name[options]{argument}.
type call struct {
	name, options, argument string
	// opens is set if a brace follows, and what is inside it is not the argument but Markdown.
	opens bool
}

// parseCommand reads one of KiTTy's commands, whose backslash is usually doubled. Outside the dialect it reads only
// those that cannot be anything else, and they show the document to be in it.
func parseCommand(in text.Reader, isKiTTy bool) ast.Node {
	before := in.PrecendingCharacter()
	line, _ := in.PeekLine()
	isDoubled := bytes.HasPrefix(line, []byte(`\\`))
	start := 1
	if isDoubled {
		start = 2
	}
	end := start
	for end < len(line) && isLetter(line[end]) {
		end++
	}
	if end == start && isDoubled && isKiTTy {
		return parseSymbol(in, line)
	}
	c := call{name: string(line[start:end])}
	form := formOf(c.name)
	isSure := isDoubled && isKiTTy
	if end == start || form == unknownCommand && !isSure || !isDoubled && !isKiTTy {
		return nil
	}
	rest := ahead(in)
	length := c.scan(rest, min(end, len(rest)), form)
	if length == end {
		isInPath := isAlphanumeric(before) || before == ':' || strings.HasPrefix(rest[end:], `\`)
		if form == scopeCommand || form == argumentCommand || isInPath && (form == unknownCommand || !isSure) {
			return nil
		}
	}
	return taken(in, length, &mark{kind: commandMark, call: c})
}

// parseSymbol reads what a doubled backslash escapes.
func parseSymbol(in text.Reader, line []byte) ast.Node {
	switch rest := string(line[2:min(len(line), 5)]); {
	case rest == `\\`+"\n":
		return taken(in, 4, &mark{kind: breakMark})
	case strings.HasPrefix(rest, `\\`):
		return taken(in, 4, &mark{kind: literalMark, text: `\`})
	case startsWithAny(rest, "{}$"):
		return taken(in, 3, &mark{kind: literalMark, text: rest[:1]})
	}
	return nil
}

// scan reads what follows the name, and returns where the call ends.
func (c *call) scan(text string, at int, form commandForm) int {
	if rest := strings.TrimPrefix(text[at:], `\`); strings.HasPrefix(rest, "[") {
		if options, after, ok := strings.Cut(rest[1:], "]"); ok {
			c.options, at = unescape(strings.TrimSuffix(options, `\`)), len(text)-len(after)
		}
	}
	switch {
	case !strings.HasPrefix(text[at:], "{"):
		return at
	case form == scopeCommand || form == unknownCommand || isLabelScope(*c):
		c.opens = true
		return at + 1
	}
	for i, depth := at, 0; i < len(text); i++ {
		switch {
		case text[i-1] == '\\' && (text[i] == '{' || text[i] == '}'):
		case text[i] == '{':
			depth++
		case text[i] == '}':
			if depth--; depth == 0 {
				c.argument = strings.NewReplacer(`\{`, "{", `\}`, "}").Replace(unescape(text[at+1 : i]))
				return i + 1
			}
		}
	}
	return at
}
