package tex

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// token is a command or a character.
type token struct {
	// name is that of a command, without its backslash.
	name string
	// command is the built-in meaning of the name, or nil.
	command *command
	// char is 0 for a command.
	char rune
	// at is an offset in the formula. What a macro supplies is at the macro's use.
	at int32
	// isSupplied marks what a macro has supplied.
	isSupplied bool
	// isBuiltIn marks a command that keeps its first meaning, whatever has been defined since.
	isBuiltIn bool
	// parameter, in a macro's body, is the number of the argument to put here.
	parameter uint8
}

// endOfText is the character of the token after the last.
const endOfText = -1

func (t token) is(other token) bool { return t.name == other.name && t.char == other.char }

func (t token) String() string {
	switch word, environment, isBoundary := strings.Cut(t.name, " "); {
	case isBoundary && word != "":
		return fmt.Sprintf(`\%s{%.60s}`, word, environment)
	case t.name != "":
		return `\` + t.name
	case t.char == endOfText:
		return "the end of the formula"
	}
	return string(t.char)
}

// scanner divides a text into tokens. It drops comments, and makes one space of many.
type scanner struct {
	text string
	at   int
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func (s *scanner) skipWhile(matches func(byte) bool) {
	for s.at < len(s.text) && matches(s.text[s.at]) {
		s.at++
	}
}

func (s *scanner) scan() token {
	for strings.HasPrefix(s.text[s.at:], "%") {
		s.skipWhile(func(c byte) bool { return c != '\n' && c != '\r' })
		s.skipWhile(isSpace)
	}
	t := token{at: int32(s.at), char: endOfText}
	if s.at == len(s.text) {
		return t
	}
	if isSpace(s.text[s.at]) {
		s.skipWhile(isSpace)
		t.char = ' '
		return t
	}
	char, size := utf8.DecodeRuneInString(s.text[s.at:])
	s.at += size
	if char == '\\' {
		t.char = 0
		t.name = s.commandName()
		t.command = tables.commands[t.name]
	} else {
		t.char = char
	}
	return t
}

func (s *scanner) commandName() string {
	start := s.at
	s.skipWhile(func(c byte) bool { return isLetter(c) || c == '@' })
	name := s.text[start:s.at]
	if name == "" && s.at < len(s.text) && !isSpace(s.text[s.at]) {
		_, size := utf8.DecodeRuneInString(s.text[s.at:])
		s.at += size
		return s.text[start:s.at]
	}
	// The text of \verb may start with a space.
	if name != "verb" {
		s.skipWhile(isSpace)
	}
	if name == "" {
		return " "
	}
	return name
}

// take returns the next token as it is.
func (p *parser) take() token {
	if last := len(p.pending) - 1; last >= 0 {
		t := p.pending[last]
		p.pending = p.pending[:last]
		return t
	}
	return p.scan()
}

// putBack makes some tokens the next.
func (p *parser) putBack(tokens ...token) {
	for i := len(tokens) - 1; i >= 0; i-- {
		p.pending = append(p.pending, tokens[i])
	}
}

func (p *parser) takeNonSpace() token {
	for {
		if t := p.take(); t.char != ' ' {
			return t
		}
	}
}

// accept takes a character if it comes next, and does not expand macros to see.
func (p *parser) accept(char rune) bool {
	t := p.take()
	if t.char != char {
		p.putBack(t)
	}
	return t.char == char
}

// acceptNonSpace is accept after any spaces, which are lost.
func (p *parser) acceptNonSpace(char rune) bool {
	p.putBack(p.takeNonSpace())
	return p.accept(char)
}

// tokensUntil takes the tokens before a closing character that is outside all braces, and that character.
func (p *parser) tokensUntil(closing rune, opener token) (tokens []token) {
	depth := 0
	for {
		t := p.take()
		switch {
		case t.char == closing && depth == 0:
			p.spend(len(tokens), opener)
			return tokens
		case t.char == '{':
			depth++
		case t.char == '}' && depth > 0:
			depth--
		case t.char == '}', t.char == endOfText:
			p.fail(opener, "", "no %c closes this %s", closing, opener)
		}
		tokens = append(tokens, t)
	}
}

// restOfGroup takes the tokens after an opening brace, the closing one included.
func (p *parser) restOfGroup(opener token) []token {
	return append(p.tokensUntil('}', opener), token{char: '}', at: opener.at})
}

// rawArgument takes one token, or those between braces.
func (p *parser) rawArgument(of token) []token {
	t := p.takeNonSpace()
	switch t.char {
	case '{':
		return p.tokensUntil('}', t)
	case '}', endOfText:
		p.fail(of, "", "%s lacks an argument", of)
	}
	return []token{t}
}

// rawOption takes the tokens between square brackets, if those come next.
func (p *parser) rawOption() (tokens []token, isGiven bool) {
	t := p.takeNonSpace()
	if t.char != '[' {
		p.putBack(t)
		return nil, false
	}
	return p.tokensUntil(']', t), true
}

// putBackGroup makes some tokens, in braces, the next.
func (p *parser) putBackGroup(tokens []token, at token) {
	p.putBack(token{char: '}', at: at.at})
	p.putBack(tokens...)
	p.putBack(token{char: '{', at: at.at})
}

// textOf writes out some tokens as plain text, such as a name or a colour, with the document's macros expanded.
func (p *parser) textOf(tokens []token, of token) string {
	var text strings.Builder
	for _, t := range p.expandAll(tokens, of) {
		if t.name != "" && isLetter(t.name[0]) {
			text.WriteByte('\\')
		}
		text.WriteString(t.name)
		if t.name == "" {
			text.WriteRune(t.char)
		}
	}
	return strings.TrimSpace(text.String())
}

// word takes an argument as plain text.
func (p *parser) word(of token) string { return p.textOf(p.rawArgument(of), of) }

// optionalWord takes what is between square brackets as plain text, which is empty if there are none.
func (p *parser) optionalWord(of token) string {
	if tokens, isGiven := p.rawOption(); isGiven {
		return p.textOf(tokens, of)
	}
	return ""
}
