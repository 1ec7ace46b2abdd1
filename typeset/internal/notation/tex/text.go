package tex

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// words returns text in the current text font.
func (p *parser) words(text string) *formula.Text {
	node := p.font.text
	node.Text = text
	return &node
}

func (p *parser) wordSpace(token) formula.Node {
	if p.font.isText {
		return p.words(" ")
	}
	return &formula.Space{Width: formula.Mu(6)}
}

// addText adds what a token begins in text to the list that began at start.
func (p *parser) addText(t token, start int) {
	var node formula.Node
	switch t.char {
	case '{':
		node = p.group(t, token{char: '}'})
	case 0, '~':
		node = p.nucleus(t)
	default:
		node = p.words(p.plainText(t))
	}
	p.limits = formula.Beside
	// Joining lets the font kern, and the limit keeps it linear.
	const longestJoined = 256
	if text, isText := node.(*formula.Text); isText && len(p.open) > start {
		before, ok := p.open[len(p.open)-1].(*formula.Text)
		if ok && len(before.Text) < longestJoined && before.Look == text.Look {
			p.open[len(p.open)-1] = &formula.Text{Text: before.Text + text.Text, Look: text.Look}
			return
		}
	}
	p.add(node, start)
}

// plainText reads characters, with TeX's ligatures for dashes and quotation marks.
func (p *parser) plainText(t token) string {
	var text strings.Builder
	for ; t.char > 0 && !strings.ContainsRune("{}$&~", t.char); t = p.take() {
		switch c := t.char; {
		case p.font.text.Family == "monospace":
			text.WriteRune(c)
		case c == '-' && p.accept('-'):
			text.WriteRune(p.doubled('-', '–', '—'))
		case c == '`':
			text.WriteRune(p.doubled(c, '‘', '“'))
		case c == '\'':
			text.WriteRune(p.doubled(c, '’', '”'))
		default:
			text.WriteRune(c)
		}
	}
	p.putBack(t)
	return text.String()
}

// doubled returns double if a character comes next, which it then takes, and otherwise single.
func (p *parser) doubled(next, single, double rune) rune {
	if p.accept(next) {
		return double
	}
	return single
}

// mathInText reads a formula between dollar signs, or between \( and \).
func (p *parser) mathInText(opener, closer token) formula.Node {
	outer := p.font
	p.font = font{text: outer.text}
	body := p.group(opener, closer)
	p.font = outer
	return &formula.Atom{Body: body}
}

// textArgument reads an argument as text, in a look that change, unless it is nil, makes from the current one.
func (p *parser) textArgument(t token, change func(*formula.Look)) formula.Node {
	f := font{isText: true, text: p.font.text}
	if change != nil {
		change(&f.text.Look)
	}
	if p.font.isBold {
		f.text.Bold = formula.On
	}
	return p.ordinary(p.argumentIn(f, t))
}

// textAccent puts a combining character on the first letter of an argument.
func (p *parser) textAccent(t token, mark rune) formula.Node {
	if !p.font.isText {
		return marked(p.argument(t), mark)
	}
	text, isText := p.argument(t).(*formula.Text)
	if !isText {
		text = p.words("\u00a0")
	}
	letter, size := utf8.DecodeRuneInString(text.Text)
	// TeX puts accents on dotless letters, where Unicode composes them with the usual ones.
	switch letter {
	case 'ı':
		letter = 'i'
	case 'ȷ':
		letter = 'j'
	}
	return &formula.Text{Text: norm.NFC.String(string(letter)+string(mark)) + text.Text[size:], Look: text.Look}
}

// verb reads the source itself, so a macro cannot supply it.
func (p *parser) verb(t token) formula.Node {
	rest, showsSpaces := strings.CutPrefix(p.text[p.at:], "*")
	_, size := utf8.DecodeRuneInString(rest)
	text, after, isClosed := strings.Cut(rest[size:], rest[:size])
	if len(p.pending) > 0 || size == 0 || !isClosed {
		p.fail(t, `write \verb|text|, outside the arguments of macros`, `this \verb has no end`)
	}
	p.at = len(p.text) - len(after)
	if showsSpaces {
		text = strings.ReplaceAll(text, " ", "␣")
	}
	return &formula.Text{Text: strings.ReplaceAll(text, "\n", " "), Look: formula.Look{Family: "monospace"}}
}

// charCode is \char, which takes a number in decimal, 'octal or "hexadecimal, or a `character.
func (p *parser) charCode(t token) formula.Node {
	base := rune(10)
	var code rune
	digits := 0
	switch first := p.nextNonSpace(); first.char {
	case '\'':
		base = 8
	case '"':
		base = 16
	case '`':
		quoted := p.take()
		base = 0 // No digit may follow.
		digits = 1
		code = quoted.char
		if code == 0 {
			code = firstRune(quoted.name)
		}
	default:
		p.putBack(first)
	}
	next := p.take()
	for ; digitValue(next.char) < base && code <= utf8.MaxRune; next = p.take() {
		code = code*base + digitValue(next.char)
		digits++
	}
	if next.char != ' ' {
		p.putBack(next)
	}
	if digits == 0 || code < ' ' || !utf8.ValidRune(code) {
		p.fail(t, `write \char"263A`, `\char needs the code of a character`)
	}
	return p.symbol(&formula.Symbol{Text: string(code)})
}

// digitValue is 16 for what is no hexadecimal digit.
func digitValue(c rune) rune {
	switch {
	case '0' <= c && c <= '9':
		return c - '0'
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return (c | 0x20) - 'a' + 10
	}
	return 16
}

// link makes a place for content that only the document can supply.
func (p *parser) link(link formula.Link) formula.Node {
	p.links = append(p.links, link)
	return &formula.Inset{Index: len(p.links) - 1}
}

// address reads a URL, in which % begins no comment.
func (p *parser) address(t token) string {
	if rest, isBraced := strings.CutPrefix(p.text[p.at:], "{"); isBraced && len(p.pending) == 0 {
		address, after, isClosed := strings.Cut(rest, "}")
		if isClosed && !strings.ContainsAny(address, `\{`) {
			p.at = len(p.text) - len(after)
			return address
		}
	}
	return p.word(t)
}
