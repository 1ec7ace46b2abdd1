package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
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
func (r *reader) parseCommand(_ ast.Node, in text.Reader, _ parser.Context) ast.Node {
	before := in.PrecendingCharacter()
	line, _ := in.PeekLine()
	isDoubled := bytes.HasPrefix(line, []byte(`\\`))
	if !isDoubled && !r.isKiTTy {
		return nil
	}
	// Only a doubled backslash within the dialect can be nothing but a command.
	isSure := isDoubled && r.isKiTTy
	nameStart := 1
	if isDoubled {
		nameStart = 2
	}
	nameEnd := nameStart
	for nameEnd < len(line) && isLetter(line[nameEnd]) {
		nameEnd++
	}
	c := call{name: string(line[nameStart:nameEnd])}
	if c.name == "" && isSure {
		return parseSymbol(in)
	}
	form := formOf(c.name)
	if form == unknownCommand && !isSure {
		return nil
	}

	rest := ahead(in)
	afterName := rest[min(nameEnd, len(rest)):]
	afterCall := c.scanArgument(c.scanOptions(afterName), form)
	if len(afterCall) == len(afterName) {
		needsArgument := form == scopeCommand || form == argumentCommand
		// As in D:\\TeX\\fonts.
		isInPath := isAlphanumeric(before) || before == ':' || strings.HasPrefix(afterName, `\`)
		if needsArgument || isInPath && (form == unknownCommand || !isSure) {
			return nil
		}
	}
	in.Advance(len(rest) - len(afterCall))
	return &mark{kind: commandMark, call: c}
}

// symbols are what a doubled backslash escapes. The line's end after the first is not part of it.
var symbols = []struct {
	written string
	kind    markKind
	text    string
}{
	{`\\\\` + "\n", breakMark, ""},
	{`\\\\`, literalMark, `\`},
	{`\\{`, literalMark, "{"},
	{`\\}`, literalMark, "}"},
	{`\\$`, literalMark, "$"},
}

func parseSymbol(in text.Reader) ast.Node {
	line, _ := in.PeekLine()
	for _, symbol := range symbols {
		if bytes.HasPrefix(line, []byte(symbol.written)) {
			in.Advance(len(strings.TrimSuffix(symbol.written, "\n")))
			return &mark{kind: symbol.kind, text: symbol.text}
		}
	}
	return nil
}

// scanOptions reads the brackets at the start of a text, which may be escaped, and returns what follows them.
func (c *call) scanOptions(text string) (rest string) {
	inside, hasOptions := strings.CutPrefix(strings.TrimPrefix(text, `\`), "[")
	if !hasOptions {
		return text
	}
	options, rest, isClosed := strings.Cut(inside, "]")
	if !isClosed {
		return text
	}
	c.options = unescape(strings.TrimSuffix(options, `\`))
	return rest
}

// scanArgument reads the braces at the start of a text, or only the first if Markdown follows, and returns the rest.
func (c *call) scanArgument(text string, form commandForm) (rest string) {
	if !strings.HasPrefix(text, "{") {
		return text
	}
	if form == scopeCommand || form == unknownCommand || c.isLabelScope() {
		c.opens = true
		return text[1:]
	}
	depth := 1
	for i := 1; i < len(text); i++ {
		if text[i-1] == '\\' {
			continue
		}
		switch text[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			c.argument = strings.NewReplacer(`\{`, "{", `\}`, "}").Replace(unescape(text[1:i]))
			return text[i+1:]
		}
	}
	return text
}

// isLabelScope tells \label[name]{Title} from \label{name}.
func (c *call) isLabelScope() bool {
	return knownName(c.name) == "label" && c.options != "" && !strings.Contains(c.options, "=")
}
