package markdown

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	emoji "github.com/yuin/goldmark-emoji/definition"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// mark is something in a line that CommonMark does not have. The CodeSpan only makes it an inline node to goldmark.
type mark struct {
	ast.CodeSpan
	kind markKind
	// text is what the mark prints, or would print if it came to nothing.
	text string
	// label is that of a noteMark, the shortcode of an emojiMark, or the name of an iconMark.
	label string
	// opening is the length of the delimiter before the text of a formula.
	opening int
	// call is that of a commandMark.
	call call
}

type markKind int

const (
	literalMark markKind = iota
	emojiMark
	iconMark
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

// trigger is an inline parser that is tried at some characters. It returns nil to leave them to the next.
type trigger struct {
	characters string
	parse      func(parent ast.Node, in text.Reader, pc parser.Context) ast.Node
}

func (t trigger) Trigger() []byte { return []byte(t.characters) }

func (t trigger) Parse(parent ast.Node, in text.Reader, pc parser.Context) ast.Node {
	return t.parse(parent, in, pc)
}

// inlineParsers returns goldmark's, with ours to be tried before them.
func (r *reader) inlineParsers() []util.PrioritizedValue {
	triggers := []trigger{
		{"[", parseNoteMark},
		{"]", parseEndlessLink},
		{":", parseAddress},
		{"*~", parseDelimiter},
		{"$", r.parseMath},
		{`\`, r.parseCommand},
		{"<", r.parseSVG},
	}
	if r.isKiTTy {
		triggers = append(triggers, trigger{"{}", parseBrace})
	} else {
		triggers = append(triggers,
			trigger{":", parseShortcode},
			trigger{"{", r.parseAttributes},
			trigger{"[", r.parseSpan},
			trigger{"[", r.parseCitationInBrackets},
			trigger{"@", r.parseCitationInText},
			trigger{"^", r.parseInlineNote},
			trigger{"=^+", parseDoubledSign},
			trigger{"^~", r.parseScript},
			trigger{`\`, r.parseTeXMath},
		)
	}
	all := parser.DefaultInlineParsers()
	for i, standard := range all {
		if standard.Value == parser.NewLinkParser() && !r.isKiTTy {
			all[i].Value = linkBeforeNote{standard.Value.(linkParser)}
		}
	}
	for order, t := range triggers {
		all = append(all, util.Prioritized(t, order))
	}
	return all
}

// ahead returns the coming text of a paragraph. It is bounded so that marks which are never closed take linear time.
func ahead(in text.Reader) string {
	const reach = 2000
	number, position := in.Position()
	defer in.SetPosition(number, position)
	var all strings.Builder
	for all.Len() < reach {
		line, _ := in.PeekLine()
		if line == nil {
			break
		}
		all.Write(line[:min(len(line), reach-all.Len())])
		in.AdvanceLine()
	}
	return all.String()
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
	for _, c := range line[1:] {
		switch c {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			return nil
		}
		if depth > deepest {
			in.Advance(1)
			return &mark{kind: literalMark, text: "]"}
		}
	}
	return nil
}

func parseBrace(_ ast.Node, in text.Reader, _ parser.Context) ast.Node {
	line, _ := in.PeekLine()
	if after, isEmpty := bytes.CutPrefix(line, []byte("{}")); isEmpty {
		m := &mark{kind: literalMark}
		// An empty group keeps two letters from making a ligature.
		if len(after) > 0 && isLetter(after[0]) && unicode.IsLetter(in.PrecendingCharacter()) {
			const zeroWidthNonJoiner = "\u200C"
			m.text = zeroWidthNonJoiner
		}
		in.Advance(len("{}"))
		return m
	}
	in.Advance(1)
	if line[0] == '{' {
		return &mark{kind: openBrace, text: "{"}
	}
	return &mark{kind: closeBrace, text: "}"}
}

// parseShortcode reads GitHub's name of an emoji, such as :tada:, but not a part of 10:100:1 or a::b::c.
func parseShortcode(parent ast.Node, in text.Reader, _ parser.Context) ast.Node {
	const longest = 64
	line, _ := in.PeekLine()
	name, after, isClosed := bytes.Cut(line[1:min(len(line), longest)], []byte(":"))
	if !isClosed || len(name) == 0 || bytes.ContainsAny(name, " /") {
		return nil
	}
	before := in.PrecendingCharacter()
	previous, _ := parent.LastChild().(*mark)
	followsEmoji := previous != nil && (previous.kind == emojiMark || previous.kind == iconMark)
	if isAlphanumeric(before) || before == ':' && !followsEmoji || len(after) > 0 && util.IsAlphaNumeric(after[0]) {
		return nil
	}
	length := len("::") + len(name)
	if isIcon(string(name)) {
		in.Advance(length)
		return &mark{kind: iconMark, label: string(name)}
	}
	found, ok := emoji.Github().Get(string(name))
	if !ok || !found.IsUnicode() {
		return nil
	}
	in.Advance(length)
	return &mark{kind: emojiMark, text: string(found.Unicode), label: string(line[:length])}
}

// parseAddress finds a bare web address by its colon, and takes the scheme back from the text before it.
func parseAddress(parent ast.Node, in text.Reader, pc parser.Context) ast.Node {
	line, segment := in.PeekLine()
	if !bytes.HasPrefix(line, []byte("://")) || pc.IsInLinkLabel() {
		return nil
	}
	before, isText := parent.LastChild().(*ast.Text)
	if !isText || before.Segment.Stop != segment.Start {
		return nil
	}
	scheme := schemeAtEnd(before.Segment.Value(in.Source()))
	if scheme == "" {
		return nil
	}
	if end := bytes.IndexFunc(line, endsAddress); end >= 0 {
		line = line[:end]
	}
	rest := withoutTrailingPunctuation(line)
	if len(rest) <= len("://") {
		return nil
	}
	before.Segment.Stop -= len(scheme)
	m := &mark{kind: addressMark, text: unescape(scheme + string(rest))}
	m.SetPos(before.Segment.Stop)
	in.Advance(len(rest))
	return m
}

func schemeAtEnd(text []byte) string {
	// These are the letters of the schemes, so that sftp is not taken for ftp.
	start := len(bytes.TrimRight(text, "fhpst"))
	switch scheme := string(text[start:]); scheme {
	case "http", "https", "ftp":
		return scheme
	}
	return ""
}

func endsAddress(c rune) bool {
	if c < utf8.RuneSelf {
		return unicode.IsSpace(c) || strings.ContainsRune("<>\"{}|`", c)
	}
	return isWide(c) || !unicode.IsLetter(c)
}

// withoutTrailingPunctuation gives back to the sentence what ends it, and the brackets that the address did not open.
func withoutTrailingPunctuation(address []byte) []byte {
	const punctuation = `?!.,:;*_~'\`
	address = bytes.TrimRight(address, punctuation)
	unpaired := bytes.Count(address, []byte(")")) - bytes.Count(address, []byte("("))
	for unpaired > 0 && bytes.HasSuffix(address, []byte(")")) {
		address = bytes.TrimRight(address[:len(address)-1], punctuation)
		unpaired--
	}
	return address
}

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

// parseDelimiter reads a run of asterisks, or exactly two tildes.
func parseDelimiter(_ ast.Node, in text.Reader, pc parser.Context) ast.Node {
	before := in.PrecendingCharacter()
	line, segment := in.PeekLine()
	isTwoTildes := before != '~' && bytes.HasPrefix(line, []byte("~~")) && !bytes.HasPrefix(line, []byte("~~~"))
	if line[0] == '~' && !isTwoTildes {
		return nil
	}
	d := parser.ScanDelimiter(line, before, 1, delimiters{line[0]})
	// CommonMark wants a space outside emphasis that begins or ends with punctuation, and Japanese has none.
	after, size := utf8.DecodeRune(line[d.OriginalLength:])
	if size > 0 && (isWide(before) || isWide(after)) {
		d.CanOpen = !unicode.IsSpace(after)
		d.CanClose = !unicode.IsSpace(before)
	}
	d.Segment = segment.WithStop(segment.Start + d.OriginalLength)
	in.Advance(d.OriginalLength)
	pc.PushDelimiter(d)
	return d
}
