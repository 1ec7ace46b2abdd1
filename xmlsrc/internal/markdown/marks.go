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
