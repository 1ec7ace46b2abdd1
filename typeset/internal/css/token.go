package css

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Kind is a kind of token in CSS Syntax Level 3.
type Kind uint8

// The kinds of token. The zero kind stands for the end of a text.
const (
	End Kind = iota
	Space
	Ident
	AtKeyword
	Hash
	String
	URL
	Number
	Percentage
	Dimension
	// Delim is any other character, such as a comma, and also <!-- and -->.
	Delim
	// Function and the three kinds of brackets have the tokens within them as their children.
	Function
	Parentheses
	Brackets
	Braces
	// Bad is a broken string or URL, a closing bracket that closes nothing, or brackets that are nested too deeply.
	Bad
)

// Token is what the specification calls a component value.
type Token struct {
	Kind Kind
	// IsInteger and IsSigned say how a number was written, and IsID that a hash is a valid name.
	IsInteger, IsSigned, IsID bool
	// Start and Stop are its offsets in the text.
	Start, Stop int32
	// Text is the name, string, address, unit or character, with its escapes resolved.
	Text     string
	Number   float64
	Children []Token
}

// Is reports whether the token is a word, in any case.
func (t Token) Is(word string) bool { return t.Kind == Ident && isSameWord(t.Text, word) }

// IsDelim reports whether the token is some character.
func (t Token) IsDelim(character string) bool { return t.Kind == Delim && t.Text == character }

// Calls reports whether the token is a function of some name.
func (t Token) Calls(name string) bool { return t.Kind == Function && isSameWord(t.Text, name) }

// Word returns the token in lower case if it is a word, and otherwise "".
func (t Token) Word() string {
	if t.Kind != Ident {
		return ""
	}
	return Lower(t.Text)
}

// Address returns what a url() names, whether or not that is quoted.
func (t Token) Address() (string, bool) {
	if t.Kind == URL {
		return t.Text, true
	}
	if inside := Trim(t.Children); t.Calls("url") && len(inside) == 1 && inside[0].Kind == String {
		return inside[0].Text, true
	}
	return "", false
}

// isSameWord ignores the case of ASCII letters only. Other letters that fold to those are longer.
func isSameWord(a, b string) bool { return len(a) == len(b) && strings.EqualFold(a, b) }

// Lower returns a text with its ASCII letters in lower case.
func Lower(text string) string {
	for i := range len(text) {
		if 'A' <= text[i] && text[i] <= 'Z' {
			return strings.Map(lowerASCII, text)
		}
	}
	return text
}

func lowerASCII(c rune) rune {
	if c > unicode.MaxASCII {
		return c
	}
	return unicode.ToLower(c)
}

// Trim removes the spaces at both ends.
func Trim(tokens []Token) []Token {
	for len(tokens) > 0 && tokens[0].Kind == Space {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && tokens[len(tokens)-1].Kind == Space {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}

// Solid returns the tokens that are not spaces.
func Solid(tokens []Token) []Token {
	solid := make([]Token, 0, len(tokens))
	for _, t := range tokens {
		if t.Kind != Space {
			solid = append(solid, t)
		}
	}
	return solid
}

// SplitAtCommas returns the trimmed parts of a list, the empty ones too.
func SplitAtCommas(tokens []Token) (parts [][]Token) {
	start := 0
	for i, t := range tokens {
		if t.IsDelim(",") {
			parts = append(parts, Trim(tokens[start:i]))
			start = i + 1
		}
	}
	return append(parts, Trim(tokens[start:]))
}

// Contains reports whether a token at any depth passes a test.
func Contains(tokens []Token, test func(Token) bool) bool {
	for _, t := range tokens {
		if test(t) || Contains(t.Children, test) {
			return true
		}
	}
	return false
}

// first returns the first token, or else the end.
func first(tokens []Token) Token {
	if len(tokens) == 0 {
		return Token{}
	}
	return tokens[0]
}

// Write returns tokens as a text that gives them again. It has no comments, and only the escapes that it needs.
func Write(tokens ...Token) string { return string(appendTokens(nil, Trim(tokens))) }

func appendTokens(text []byte, tokens []Token) []byte {
	for i, t := range tokens {
		if i > 0 && t.Kind == Space && tokens[i-1].Kind == Space {
			continue
		}
		if i > 0 && needsSpace(tokens[i-1], t) {
			text = append(text, ' ')
		}
		text = appendToken(text, t)
	}
	return text
}

// needsSpace reports whether two tokens might be read as one if they touched.
func needsSpace(before, after Token) bool {
	isApart := func(t Token) bool { return t.Kind == Space || t.IsDelim(",") }
	return !isApart(before) && !isApart(after)
}

func appendToken(text []byte, t Token) []byte {
	enclose := func(opening, closing byte) []byte {
		return append(appendTokens(append(text, opening), Trim(t.Children)), closing)
	}
	switch t.Kind {
	case Space:
		return append(text, ' ')
	case Ident:
		return appendIdent(text, t.Text)
	case AtKeyword:
		return appendIdent(append(text, '@'), t.Text)
	case Hash:
		return appendName(append(text, '#'), t.Text)
	case String:
		return append(text, Quoted(t.Text)...)
	case URL:
		return append(text, "url("+Quoted(t.Text)+")"...)
	case Number:
		return appendNumber(text, t)
	case Percentage:
		return append(appendNumber(text, t), '%')
	case Dimension:
		text = appendNumber(text, t)
		if NumberLength("1"+t.Text) > 1 && startsIdent(t.Text) { // A unit such as e3 would be taken for an exponent.
			return appendName(appendEscape(text, t.Text[0]), t.Text[1:])
		}
		return appendIdent(text, t.Text)
	case Function:
		text = appendIdent(text, t.Text)
		return enclose('(', ')')
	case Parentheses:
		return enclose('(', ')')
	case Brackets:
		return enclose('[', ']')
	case Braces:
		return enclose('{', '}')
	case Bad:
		return append(text, "url(()"...) // This is read as a bad token again.
	default:
		if t.Text == `\` {
			return append(text, "\\\n"...) // Before anything else it would be an escape.
		}
		return append(text, t.Text...)
	}
}

func appendNumber(text []byte, t Token) []byte {
	if t.Number == 0 {
		return append(text, '0') // Minus nothing is nothing.
	}
	text = strconv.AppendFloat(text, t.Number, 'f', -1, 64)
	if t.Kind == Number && !t.IsInteger && t.Number == math.Trunc(t.Number) {
		return append(text, ".0"...) // It is still no integer.
	}
	return text
}

func appendIdent(text []byte, name string) []byte {
	if name == "" || startsIdent(name) {
		return appendName(text, name)
	}
	return appendName(appendEscape(text, name[0]), name[1:])
}

func appendName(text []byte, name string) []byte {
	for _, c := range []byte(name) {
		if isNameByte(c) {
			text = append(text, c)
		} else {
			text = appendEscape(text, c)
		}
	}
	return text
}

// appendEscape ends the digits with a space, which is a part of the escape.
func appendEscape(text []byte, c byte) []byte {
	const digits = "0123456789abcdef"
	return append(text, '\\', digits[c>>4], digits[c&15], ' ')
}

// Quoted returns a text as a string of CSS.
func Quoted(text string) string {
	quoted := []byte{'"'}
	for _, c := range []byte(text) {
		if c == '"' || c == '\\' || c < ' ' {
			quoted = appendEscape(quoted, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '"'))
}
