package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanner cuts text into tokens, one at a time. A copy of it looks ahead.
type scanner struct {
	text       string
	token      Token
	updater    Token // the operator of an update token
	start, end int   // of the token
	previous   int   // where the token before it ended
	braces     int   // how many braces are open before the token
}

func (s *scanner) spelling() string { return s.text[s.start:s.end] }

func (s *scanner) startsLine() bool { return strings.ContainsAny(s.text[s.previous:s.start], "\r\n") }

// byteAt returns 0 beyond the end, so that looking ahead needs no check of its own.
func (s *scanner) byteAt(offset int) byte {
	if offset < len(s.text) {
		return s.text[offset]
	}
	return 0
}

// peek returns the scanner as it will be after one more token.
func (s *scanner) peek() *scanner {
	ahead := *s
	ahead.next()
	return &ahead
}

// resumeAt goes on after text that the parser has read by itself.
func (s *scanner) resumeAt(offset int) {
	s.token = illegal // any token but a brace, which next would count
	s.end = offset
	s.next()
}

func (s *scanner) next() {
	switch s.token {
	case leftBrace:
		s.braces++
	case rightBrace:
		s.braces--
	}
	s.previous = s.end
	s.start = s.skipSpace(s.end)
	s.end = s.start
	switch c := s.byteAt(s.start); {
	case s.start == len(s.text):
		s.token = endOfFile
	case isDigit(c):
		s.token = number
		s.end = s.numberEnd()
	case isWordByte(c) || c >= utf8.RuneSelf:
		s.scanWord()
	default:
		s.scanSign(c)
	}
}

// skipSpace stops at a comment that is never closed, which scanSign then refuses.
func (s *scanner) skipSpace(i int) int {
	for i < len(s.text) {
		switch c := s.text[i]; {
		case c == ' ' || c >= '\t' && c <= '\r':
			i++
		case c == '#' || c == '/' && s.byteAt(i+1) == '/':
			i = s.lineEnd(i)
		case c == '/' && s.byteAt(i+1) == '*':
			length := strings.Index(s.text[i+2:], "*/")
			if length < 0 {
				return i
			}
			i += len("/*") + length + len("*/")
		default:
			return i
		}
	}
	return i
}

func (s *scanner) lineEnd(i int) int {
	for i < len(s.text) && s.text[i] != '\n' && s.text[i] != '\r' {
		i++
	}
	return i
}

// quotedEnd finds the end of a string, roughly: it is only for looking past it.
func (s *scanner) quotedEnd() int {
	i := s.end
	for ; i < len(s.text) && s.text[i] != s.text[s.start] && s.text[i] != '\n'; i++ {
		if s.text[i] == '\\' {
			i++
		}
	}
	return min(i+1, len(s.text))
}

func (s *scanner) scanWord() {
	i := s.start
	for i < len(s.text) {
		if isWordByte(s.text[i]) {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s.text[i:])
		if r < utf8.RuneSelf || !unicode.In(r, unicode.L, unicode.M, unicode.Nd) {
			if i == s.start {
				s.token = illegal
				s.end = i + size
				return
			}
			break
		}
		i += size
	}
	s.end = i
	s.token = classifyWord(s.spelling())
	if s.token == endOfFile { // __END__, which the scanner never moves past
		s.end = s.start
	}
}

// numberEnd takes in any letters that follow, so that 12pt is one faulty number.
func (s *scanner) numberEnd() int {
	i := s.start
	if s.text[i] == '0' && lower(s.byteAt(i+1)) == 'x' {
		// Without an exponent, the dot of 0xff.abs() calls a method.
		i = s.skip(i+2, isHexDigit)
		fraction := i
		if s.byteAt(i) == '.' {
			fraction = s.skip(i+1, isHexDigit)
		}
		if end := s.exponentEnd(fraction, 'p'); end > fraction {
			i = end
		}
	} else {
		i = s.skip(i, isDigit)
		if s.byteAt(i) == '.' && isDigit(s.byteAt(i+1)) {
			i = s.skip(i+1, isDigit)
		}
		i = s.exponentEnd(i, 'e')
	}
	return s.skip(i, isWordByte)
}

// exponentEnd returns the end of an exponent such as e-3 at i, or i if there is none.
func (s *scanner) exponentEnd(i int, letter byte) int {
	if lower(s.byteAt(i)) != letter {
		return i
	}
	digits := i + 1
	if c := s.byteAt(digits); c == '+' || c == '-' {
		digits++
	}
	if !isDigit(s.byteAt(digits)) {
		return i
	}
	return s.skip(digits, isDigit)
}

// skip passes the bytes of a class, and underscores among them.
func (s *scanner) skip(i int, class func(byte) bool) int {
	for class(s.byteAt(i)) || s.byteAt(i) == '_' {
		i++
	}
	return i
}

var singleSigns = [utf8.RuneSelf]Token{
	'|': Or, '^': Xor, '&': And, '<': Less, '>': Greater, '+': Plus, '-': Minus, '*': Star, '/': Slash, '%': Percent,
	'!': Not, '~': Tilde, '=': Set, '?': question, ':': colon, ';': semicolon, ',': comma, '.': dot, '@': at,
	'(': leftParen, ')': rightParen, '[': leftBracket, ']': rightBracket, '{': leftBrace, '}': rightBrace,
	'"': quote, '\'': quote,
}

// longerSigns lists, longest first, the signs that begin with a shorter one.
var longerSigns = [tokenCount][]Token{
	Or: {OrOr, PipeRight}, And: {AndAnd}, Less: {Compare, LessEqual, ShiftLeft, PipeLeft, ComposeLeft},
	Greater: {GreaterEqual, ShiftRight}, Plus: {Increment, ComposeRight}, Minus: {Decrement}, Star: {Power},
	Not: {NotEqual, NotMatch}, Set: {Equal, arrow, Match}, question: {Coalesce}, dot: {dots3, dots2},
}

func (s *scanner) scanSign(c byte) {
	s.token = singleSigns[c]
	s.end = s.start + 1
	for _, longer := range longerSigns[s.token] {
		if strings.HasPrefix(s.text[s.start:], spellings[longer]) {
			s.token = longer
			s.end = s.start + len(spellings[longer])
			break
		}
	}
	switch following := s.byteAt(s.end); {
	case s.token == endOfFile: // the zero Token, which singleSigns has for a byte that is no sign
		s.token = illegal
	case s.token == Slash && following == '*': // a comment that is never closed
		s.token = illegal
		s.end = len(s.text)
	case following == '=' && s.token.canUpdate():
		s.updater = s.token
		s.token = update
		s.end++
	}
}

// lower makes a capital letter small. Its result is only good for comparing with small letters.
func lower(c byte) byte { return c | 0x20 }

func isDigit(c byte) bool      { return c >= '0' && c <= '9' }
func isOctalDigit(c byte) bool { return c >= '0' && c <= '7' }
func isLetter(c byte) bool     { return lower(c) >= 'a' && lower(c) <= 'z' }
func isHexDigit(c byte) bool   { return isDigit(c) || lower(c) >= 'a' && lower(c) <= 'f' }
func isWordByte(c byte) bool   { return isLetter(c) || isDigit(c) || c == '_' || c == '$' }
