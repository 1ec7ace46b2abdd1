package css

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// deepestBrackets bounds the nesting of rules, selectors and functions alike, and so every recursion over tokens.
const deepestBrackets = 64

// scanner follows the tokenizer of CSS Syntax Level 3, and gathers what stands in brackets as it goes.
type scanner struct {
	text string
	at   int
	// open holds the children of the brackets that are not closed yet.
	open []Token
	// tooDeepAt is the offset after the last bracket that passed the limit, or 0.
	tooDeepAt int
	// Once the meter has stopped, the text seems to end.
	meter meter
}

// Tokens reads a whole text.
func Tokens(text string) []Token {
	s := scanner{text: text}
	return s.rest()
}

// rest reads all the tokens that are left.
func (s *scanner) rest() []Token {
	var all []Token
	for t := s.next(0); t.Kind != End; t = s.next(0) {
		all = append(all, t)
	}
	return all
}

// next returns a token with all that it holds.
func (s *scanner) next(depth int) Token {
	t := s.token()
	closing := closerOf(t.Kind)
	switch {
	case closing == "":
		return t
	case depth == deepestBrackets:
		s.skipBrackets()
		t.Kind = Bad
	default:
		base := len(s.open)
		for child := s.next(depth + 1); child.Kind != End; child = s.next(depth + 1) {
			if child.Kind == Bad && child.Text == closing {
				break
			}
			s.open = append(s.open, child)
		}
		if !s.meter.isStopped {
			t.Children = slices.Clone(s.open[base:])
		}
		s.open = s.open[:base]
	}
	t.Stop = int32(s.at)
	return t
}

func closerOf(kind Kind) string {
	switch kind {
	case Function, Parentheses:
		return ")"
	case Brackets:
		return "]"
	case Braces:
		return "}"
	default:
		return ""
	}
}

// skipBrackets passes over the rest of some brackets without recursion.
func (s *scanner) skipBrackets() {
	s.tooDeepAt = s.at
	for depth := 1; depth > 0 && s.at < len(s.text); {
		t := s.token()
		if closerOf(t.Kind) != "" {
			depth++
		} else if t.Kind == Bad && t.Text != "" {
			depth--
		}
	}
}

// token reads one without its children. A closing bracket is Bad, and has itself as its text.
func (s *scanner) token() Token {
	if !s.meter.spendToken() {
		s.at = len(s.text)
	}
	for strings.HasPrefix(s.text[s.at:], "/*") {
		_, after, _ := strings.Cut(s.text[s.at+2:], "*/")
		s.at = len(s.text) - len(after)
	}
	start := s.at
	t := s.scan()
	t.Start = int32(start)
	t.Stop = int32(s.at)
	return t
}

func (s *scanner) scan() Token {
	rest := s.text[s.at:]
	if rest == "" {
		return Token{}
	}
	take := func(kind Kind, length int) Token {
		s.at += length
		return Token{Kind: kind, Text: rest[:length]}
	}
	switch c := rest[0]; {
	case isSpace(c):
		s.skipSpaces()
		return Token{Kind: Space}
	case c == '-' && strings.HasPrefix(rest, "-->"):
		return take(Delim, len("-->"))
	case startsIdent(rest):
		return s.identLike()
	case startsNumber(rest):
		return s.numeric()
	case c == '"' || c == '\'':
		return s.quoted(c)
	case c == '#' && len(rest) > 1 && (isNameByte(rest[1]) || startsEscape(rest[1:])):
		s.at++
		return Token{Kind: Hash, IsID: startsIdent(rest[1:]), Text: s.name()}
	case c == '@' && startsIdent(rest[1:]):
		s.at++
		return Token{Kind: AtKeyword, Text: s.name()}
	case c == '(':
		return take(Parentheses, 1)
	case c == '[':
		return take(Brackets, 1)
	case c == '{':
		return take(Braces, 1)
	case c == ')' || c == ']' || c == '}':
		return take(Bad, 1)
	case c == '<' && strings.HasPrefix(rest, "<!--"):
		return take(Delim, len("<!--"))
	default:
		return take(Delim, 1)
	}
}

func isSpace(c byte) bool   { return c == ' ' || c == '\t' || isNewline(c) }
func isNewline(c byte) bool { return c == '\n' || c == '\r' || c == '\f' }
func isDigit(c byte) bool   { return '0' <= c && c <= '9' }

func isNameStart(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' || c >= utf8.RuneSelf || c == 0
}

func isNameByte(c byte) bool { return isNameStart(c) || isDigit(c) || c == '-' }

func startsEscape(text string) bool {
	return text != "" && text[0] == '\\' && (len(text) == 1 || !isNewline(text[1]))
}

func startsIdent(text string) bool {
	text = strings.TrimPrefix(text, "-")
	return text != "" && (isNameStart(text[0]) || text[0] == '-' || startsEscape(text))
}

func startsNumber(text string) bool {
	at := skipOne(text, skipOne(text, 0, "+-"), ".")
	return at < len(text) && isDigit(text[at])
}

func (s *scanner) skipSpaces() {
	for s.at < len(s.text) && isSpace(s.text[s.at]) {
		s.at++
	}
}

// skipOneSpace takes a carriage return and a line feed for one.
func (s *scanner) skipOneSpace() {
	if strings.HasPrefix(s.text[s.at:], "\r\n") {
		s.at++
	}
	s.at = skipOne(s.text, s.at, Spaces)
}

// escape reads one from its backslash on.
func (s *scanner) escape() rune {
	const mostDigits = 6
	s.at++
	rest := s.text[s.at:]
	digits := 0
	for digits < mostDigits && skipOne(rest, digits, "0123456789abcdefABCDEF") > digits {
		digits++
	}
	if digits == 0 {
		c, size := utf8.DecodeRuneInString(rest)
		s.at += size
		return c
	}
	s.at += digits
	s.skipOneSpace()
	code, _ := strconv.ParseInt(rest[:digits], 16, 32)
	if code == 0 || !utf8.ValidRune(rune(code)) {
		return utf8.RuneError
	}
	return rune(code)
}

// characters reads bytes and escapes up to a byte that does not pass a test. It copies only if there is an escape.
func (s *scanner) characters(passes func(byte) bool) string {
	var resolved []byte
	for {
		start := s.at
		for s.at < len(s.text) && s.text[s.at] != '\\' && passes(s.text[s.at]) {
			s.at++
		}
		plain := s.text[start:s.at]
		switch {
		case startsEscape(s.text[s.at:]):
			resolved = utf8.AppendRune(append(resolved, plain...), s.escape())
		case resolved == nil:
			return plain
		default:
			return string(append(resolved, plain...))
		}
	}
}

func (s *scanner) name() string { return s.characters(isNameByte) }

func (s *scanner) numeric() Token {
	rest := s.text[s.at:]
	length := NumberLength(rest)
	// A full stop without a digit after it is no part of the number.
	if stop := strings.IndexByte(rest[:length], '.'); stop >= 0 && skipDigits(rest, stop+1) == stop+1 {
		length = stop
	}
	s.at += length
	number, _ := strconv.ParseFloat(rest[:length], 64)
	t := Token{
		Kind:      Number,
		Number:    min(max(number, -math.MaxFloat32), math.MaxFloat32),
		IsInteger: !strings.ContainsAny(rest[:length], ".eE"),
		IsSigned:  rest[0] == '+' || rest[0] == '-',
	}
	if strings.HasPrefix(rest[length:], "%") {
		s.at++
		t.Kind = Percentage
	} else if startsIdent(rest[length:]) {
		t.Kind = Dimension
		t.Text = s.name()
	}
	return t
}

func (s *scanner) quoted(quote byte) Token {
	var text strings.Builder
	s.at++
	for {
		text.WriteString(s.characters(func(c byte) bool { return c != quote && !isNewline(c) }))
		switch {
		case s.at == len(s.text):
			return Token{Kind: String, Text: text.String()}
		case s.text[s.at] == quote:
			s.at++
			return Token{Kind: String, Text: text.String()}
		case s.text[s.at] == '\\': // It continues the string on the next line.
			s.at++
			s.skipOneSpace()
		default:
			return Token{Kind: Bad}
		}
	}
}

func (s *scanner) identLike() Token {
	name := s.name()
	if !strings.HasPrefix(s.text[s.at:], "(") {
		return Token{Kind: Ident, Text: name}
	}
	s.at++
	if !isSameWord(name, "url") {
		return Token{Kind: Function, Text: name}
	}
	s.skipSpaces()
	if skipOne(s.text, s.at, `"'`) > s.at {
		return Token{Kind: Function, Text: name}
	}
	return s.unquotedURL()
}

func (s *scanner) unquotedURL() Token {
	const deleteCharacter = 0x7f
	address := s.characters(func(c byte) bool {
		return c > ' ' && c != deleteCharacter && c != '"' && c != '\'' && c != '(' && c != ')'
	})
	s.skipSpaces()
	t := Token{Kind: URL, Text: address}
	for s.at < len(s.text) && s.text[s.at] != ')' {
		t = Token{Kind: Bad}
		if startsEscape(s.text[s.at:]) {
			s.escape()
		} else {
			s.at++
		}
	}
	s.at = skipOne(s.text, s.at, ")")
	return t
}
