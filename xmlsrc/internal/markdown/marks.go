package markdown

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// mark is something in a line that CommonMark does not have.
type mark struct {
	ast.CodeSpan
	kind markKind
	text string
	call call
}

type markKind int

const (
	literalMark markKind = iota
	breakMark
	noteMark
	addressMark
	mathMark
	displayMark
	strikeMark
	commandMark
	openBrace
	closeBrace
)

// trigger is an inline parser that is tried at some characters.
type trigger struct {
	characters string
	parse      func(parent ast.Node, in text.Reader, pc parser.Context) ast.Node
}

func (t trigger) Trigger() []byte { return []byte(t.characters) }

func (t trigger) Parse(parent ast.Node, in text.Reader, pc parser.Context) ast.Node {
	return t.parse(parent, in, pc)
}

func inlineParsers(isKiTTy bool) []util.PrioritizedValue {
	triggers := []trigger{
		{"[", parseNoteMark}, {"]", parseEndlessLink}, {":", parseAddress}, {"*~", parseDelimiter},
		{"$", func(_ ast.Node, in text.Reader, _ parser.Context) ast.Node { return parseMath(in, isKiTTy) }},
		{`\`, func(_ ast.Node, in text.Reader, _ parser.Context) ast.Node { return parseCommand(in, isKiTTy) }},
	}
	if isKiTTy {
		triggers = append(triggers, trigger{"{}", parseBrace})
	}
	all := parser.DefaultInlineParsers()
	for _, t := range triggers {
		all = append(all, util.Prioritized(t, 0))
	}
	return all
}

// ahead returns the coming text of a paragraph. It is bounded so that marks which are never closed take linear time.
func ahead(in text.Reader) string {
	const reach = 2000
	number, position := in.Position()
	defer in.SetPosition(number, position)
	var all strings.Builder
	for line, _ := in.PeekLine(); line != nil && all.Len() < reach; line, _ = in.PeekLine() {
		all.Write(line[:min(len(line), reach-all.Len())])
		in.AdvanceLine()
	}
	return all.String()
}

func taken(in text.Reader, length int, m *mark) ast.Node {
	in.Advance(length)
	return m
}

func parseNoteMark(_ ast.Node, in text.Reader, _ parser.Context) ast.Node {
	line, _ := in.PeekLine()
	label, length := noteLabel(line)
	if length == 0 {
		return nil
	}
	return taken(in, length, &mark{kind: noteMark, text: string(line[:length]), call: call{name: label}})
}

// parseEndlessLink takes a bracket as text if the address after it nests without end, as CommonMark allows.
// goldmark would read to the end of the line for each.
func parseEndlessLink(_ ast.Node, in text.Reader, _ parser.Context) ast.Node {
	const deepest = 32
	line, _ := in.PeekLine()
	if !bytes.HasPrefix(line, []byte("](")) {
		return nil
	}
	depth := 0
	for _, c := range line {
		switch c {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return nil
			}
		}
		if depth > deepest {
			return taken(in, 1, &mark{kind: literalMark, text: "]"})
		}
	}
	return nil
}

func parseBrace(_ ast.Node, in text.Reader, _ parser.Context) ast.Node {
	switch line, _ := in.PeekLine(); {
	case bytes.HasPrefix(line, []byte("{}")):
		// An empty group keeps two letters from making a ligature.
		m := &mark{kind: literalMark}
		if len(line) > 2 && isLetter(line[2]) && unicode.IsLetter(in.PrecendingCharacter()) {
			m.text = "\u200C"
		}
		return taken(in, 2, m)
	case line[0] == '{':
		return taken(in, 1, &mark{kind: openBrace, text: "{"})
	}
	return taken(in, 1, &mark{kind: closeBrace, text: "}"})
}

// parseAddress finds a bare web address by its colon, and takes the scheme back from the text before it.
func parseAddress(parent ast.Node, in text.Reader, pc parser.Context) ast.Node {
	line, segment := in.PeekLine()
	before, isText := parent.LastChild().(*ast.Text)
	if !isText || before.Segment.Stop != segment.Start || !bytes.HasPrefix(line, []byte("://")) || pc.IsInLinkLabel() {
		return nil
	}
	head := before.Segment.Value(in.Source())
	scheme := head[len(bytes.TrimRight(head, "fhpst")):]
	end := bytes.IndexFunc(line, func(c rune) bool {
		return unicode.IsSpace(c) || strings.ContainsRune("<>\"{}|`", c) || c >= utf8.RuneSelf && (isWide(c) || !unicode.IsLetter(c))
	})
	if end < 0 {
		end = len(line)
	}
	rest := bytes.TrimRight(line[:end], `?!.,:;*_~'\`)
	for unpaired := bytes.Count(rest, []byte(")")) - bytes.Count(rest, []byte("(")); unpaired > 0 && rest[len(rest)-1] == ')'; unpaired-- {
		rest = bytes.TrimRight(rest[:len(rest)-1], `?!.,;*_~'\`)
	}
	if !isAmong(string(scheme), "http https ftp") || len(rest) <= len("://") {
		return nil
	}
	before.Segment.Stop -= len(scheme)
	m := &mark{kind: addressMark, text: unescape(string(scheme) + string(rest))}
	m.SetPos(before.Segment.Stop)
	return taken(in, len(rest), m)
}

// isWide reports whether a character belongs to writing that has no spaces between its words.
func isWide(c rune) bool { return c >= 0x2E80 && util.IsEastAsianWideRune(c) }

// delimiters pairs the marks of emphasis and of striking out.
type delimiters struct{ character byte }

func (d delimiters) IsDelimiter(c byte) bool { return c == d.character }

func (delimiters) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (d delimiters) OnMatch(length int) ast.Node {
	if d.character == '~' {
		return &mark{kind: strikeMark}
	}
	return ast.NewEmphasis(length)
}

func parseDelimiter(_ ast.Node, in text.Reader, pc parser.Context) ast.Node {
	before := in.PrecendingCharacter()
	line, segment := in.PeekLine()
	if line[0] == '~' && (before == '~' || !bytes.HasPrefix(line, []byte("~~")) || bytes.HasPrefix(line, []byte("~~~"))) {
		return nil
	}
	d := parser.ScanDelimiter(line, before, 1, delimiters{line[0]})
	// CommonMark wants a space outside emphasis that begins or ends with punctuation, and Japanese has none.
	if after, size := utf8.DecodeRune(line[d.OriginalLength:]); size > 0 && (isWide(before) || isWide(after)) {
		d.CanOpen, d.CanClose = !unicode.IsSpace(after), !unicode.IsSpace(before)
	}
	d.Segment = segment.WithStop(segment.Start + d.OriginalLength)
	in.Advance(d.OriginalLength)
	pc.PushDelimiter(d)
	return d
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isAlphanumeric(c rune) bool { return c < utf8.RuneSelf && util.IsAlphaNumeric(byte(c)) }

// parseMath reads $…$ and $$…$$, but not prices or a shell's variables.
func parseMath(in text.Reader, isKiTTy bool) ast.Node {
	before, rest := in.PrecendingCharacter(), ahead(in)
	m, fence := &mark{kind: mathMark}, "$"
	if strings.HasPrefix(rest, "$$") {
		m.kind, fence = displayMark, "$$"
	}
	end := len(fence)
	for ; end < len(rest) && rest[end] != '$'; end++ {
		if rest[end] == '\\' {
			end++
		}
	}
	if end >= len(rest) || !strings.HasPrefix(rest[end:], fence) || before == '$' {
		return nil
	}
	m.text = rest[len(fence):end]
	after, _ := utf8.DecodeRuneInString(rest[end+len(fence):])
	if code, ok := strings.CutPrefix(m.text, "`"); ok && strings.HasSuffix(code, "`") {
		m.text = strings.TrimSuffix(code, "`")
	} else if strings.TrimSpace(m.text) == "" || strings.Contains(m.text, "`") || m.kind == mathMark && !isFormula(before, m.text, after, isKiTTy) {
		return nil
	}
	if isKiTTy && isEscapedTeX(m.text) {
		m.text = unescape(m.text)
	}
	return taken(in, end+len(fence), m)
}

func isFormula(before rune, tex string, after rune, isKiTTy bool) bool {
	endsLoosely, startsLoosely := util.IsSpace(tex[len(tex)-1]), util.IsSpace(tex[0])
	isPrice := isDigit(tex[0]) && (endsLoosely || strings.Contains(tex, " ") && !strings.ContainsAny(tex, `\^_=+-*/<>{`))
	if isPrice || '0' <= after && after <= '9' || endsLoosely != startsLoosely {
		return false
	}
	if isKiTTy {
		return true
	}
	isVariable := tex[0] == '{' && !strings.HasPrefix(tex, "{}")
	return !startsLoosely && !isVariable && !isAlphanumeric(before) && !isAlphanumeric(after) && after != '{' && after != '(' && after != '_'
}

// isEscapedTeX reports whether a formula has Markdown's escapes, as KiTTy needs, and so has no backslash of TeX's own.
func isEscapedTeX(tex string) bool {
	isEscaped := false
	for i := 0; i < len(tex)-1; i++ {
		if tex[i] == '\\' {
			if i++; isLetter(tex[i]) {
				return false
			}
			isEscaped = isEscaped || strings.IndexByte(`\_*[]<>`, tex[i]) >= 0
		}
	}
	return isEscaped
}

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
