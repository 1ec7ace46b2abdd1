package syntax

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// stringParts gathers a string literal and the expressions inside it.
type stringParts struct {
	pos   At
	parts []Expr
	run   []byte // what has been read since the last expression
}

// endRun makes what has been read a part, before an expression. The first part is a String even if it is empty.
func (t *stringParts) endRun() {
	if len(t.run) > 0 || t.parts == nil {
		t.parts = append(t.parts, &String{t.pos, string(t.run)})
		t.run = t.run[:0]
	}
}

// trimLineEnds removes the line ends from both ends of the whole literal.
func (t *stringParts) trimLineEnds() {
	t.run = []byte(strings.TrimRight(string(t.run), "\n"))
	if t.parts == nil {
		t.run = []byte(strings.TrimLeft(string(t.run), "\n"))
	} else if first, ok := t.parts[0].(*String); ok {
		first.Value = strings.TrimLeft(first.Value, "\n")
	}
}

func (t *stringParts) finish() Expr {
	last := &String{t.pos, string(t.run)}
	if t.parts == nil {
		return last
	}
	if last.Value != "" {
		t.parts = append(t.parts, last)
	}
	return &Interpolation{t.pos, t.parts}
}

// quoted reads a string, and any that directly follow it as parts of the same.
func (p *parser) quoted() Expr {
	t := stringParts{pos: p.here()}
	for p.token == quote {
		opened := p.start
		mark := p.text[p.start]
		i := p.end
		for i < len(p.text) && p.text[i] != mark && p.text[i] != '\\' && p.text[i] != '%' && p.text[i] != '\r' {
			i++
		}
		plain := p.text[p.end:i]
		// Most strings have no escape and no expression, and can share the bytes of the source.
		if p.byteAt(i) == mark && opened == t.pos.Offset() {
			p.resumeAt(i + 1)
			if p.token != quote {
				return &String{t.pos, plain}
			}
			t.run = append(t.run, plain...)
			continue
		}
		t.run = append(t.run, plain...)
		outer := p.openString
		p.openString = opened
		for i == len(p.text) || p.text[i] != mark {
			if p.byteAt(i) == '\\' {
				i = p.escape(&t, i)
			} else {
				i = p.textUnit(&t, i, "string")
			}
		}
		p.openString = outer
		p.resumeAt(i + 1)
	}
	return t.finish()
}

// textUnit reads one byte, one line end or one interpolated expression, and returns where the next begins.
func (p *parser) textUnit(t *stringParts, i int, what string) int {
	switch {
	case i >= len(p.text):
		p.failUnclosed(p.openString, what)
	case p.text[i] == '%' && p.byteAt(i+1) == '{':
		t.endRun()
		p.resumeAt(i + 2)
		t.parts = append(t.parts, p.enclosed())
		if p.token != rightBrace {
			p.unexpected(`"}"`)
		}
		return p.end
	case p.text[i] != '\r':
		t.run = append(t.run, p.text[i])
	case p.byteAt(i+1) != '\n': // a lone CR is a line end; that of CR LF is dropped
		t.run = append(t.run, '\n')
	}
	return i + 1
}

// letterEscapes has the byte that each letter stands for after a backslash, and 0 for the other bytes.
var letterEscapes = [256]byte{'a': '\a', 'b': '\b', 'e': '\x1b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v'}

// escape reads the escape whose backslash is at i, and returns where it ends.
func (p *parser) escape(t *stringParts, i int) int {
	c := p.byteAt(i + 1)
	switch {
	case i+1 == len(p.text):
		p.failUnclosed(p.openString, "string")
	case letterEscapes[c] != 0:
		t.run = append(t.run, letterEscapes[c])
	case isOctalDigit(c):
		return p.octalEscape(t, i)
	case c == 'x':
		t.run = append(t.run, byte(p.hexDigits(i, i+2, i+4)))
		return min(i+4, len(p.text))
	case c == 'u':
		return p.unicodeEscape(t, i)
	case c == '\r':
		return i + 1
	case isLetter(c) || isDigit(c):
		p.report(i, `\%c is not an escape`, c).WithHint(`write \\ for a backslash, or use a raw string such as %(\d)`)
	default:
		t.run = append(t.run, c)
	}
	return i + 2
}

// octalEscape reads up to three digits, and stops before one that would make the value too large for a byte.
func (p *parser) octalEscape(t *stringParts, i int) int {
	end := i + 1
	value := 0
	for end < i+4 && isOctalDigit(p.byteAt(end)) && value*8 <= 0xff {
		value = value*8 + int(p.text[end]-'0')
		end++
	}
	t.run = append(t.run, byte(value))
	return end
}

// unicodeEscape reads \u{1F40B}, or \u and four digits. Two of the latter may form a surrogate pair.
func (p *parser) unicodeEscape(t *stringParts, i int) int {
	var r rune
	end := i + 6
	if p.byteAt(i+2) == '{' {
		end = p.skip(i+3, isHexDigit)
		r = p.hexDigits(i, i+3, end)
		if p.byteAt(end) != '}' {
			p.fail(i, `this \u{ is never closed`)
		}
		end++
	} else {
		r = p.hexDigits(i, i+2, end)
		if utf16.IsSurrogate(r) && strings.HasPrefix(p.text[end:], `\u`) {
			second := p.hexDigits(end, end+2, end+6)
			if pair := utf16.DecodeRune(r, second); pair != utf8.RuneError {
				r = pair
				end += 6
			}
		}
	}
	if !utf8.ValidRune(r) {
		p.report(i, "%s is not a character", p.text[i:end])
	}
	t.run = utf8.AppendRune(t.run, r)
	return end
}

func (p *parser) hexDigits(escape, from, to int) rune {
	value, err := strconv.ParseUint(p.text[from:min(to, len(p.text))], 16, 31)
	if err != nil || to > len(p.text) {
		p.fail(escape, "%s needs hexadecimal digits, as in \\x41, \\u00e9 or \\u{1F40B}", p.text[escape:escape+2])
	}
	return rune(value)
}

// delimited reads /regex/, %m(regex), %(raw text), or %-(raw text) less the line ends around it.
func (p *parser) delimited() Expr {
	pos := p.here()
	i := p.start + 1
	switch {
	case p.text[pos] == '/':
		return p.regex(p.start)
	case p.text[pos] != '%': // an operator such as +=, which begins no value
	case p.byteAt(i) == 'm' && p.byteAt(i+1) > ' ' && p.byteAt(i+1) < utf8.RuneSelf:
		return p.regex(i + 1)
	case p.byteAt(i) == '-' && isRawMark(p.byteAt(i+1)):
		t := p.raw(i+1, false)
		t.trimLineEnds()
		return t.finish()
	case isRawMark(p.byteAt(i)):
		return p.raw(i, false).finish()
	}
	p.unexpected("a value")
	return nil
}

// regex reads from the opening mark at i, and the flags that touch the closing one.
func (p *parser) regex(i int) Expr {
	regex := &Regex{At: p.here()}
	regex.Pattern = p.raw(i, true).finish()
	if p.token == name && p.start == p.previous {
		regex.Flags = p.spelling()
		if strings.Trim(regex.Flags, RegexFlags) != "" {
			p.fail(p.start, "the flags of a regular expression are letters from %s, not %s", RegexFlags, regex.Flags)
		}
		p.next()
	}
	return regex
}

// RegexFlags are the letters that may follow a regular expression.
const RegexFlags = "gimsxy"

func isRawMark(c byte) bool { return strings.IndexByte("{([<|^~_.,+!*@&$:;?`/'\"", c) >= 0 }

// closingMark returns the partner of a bracket. Any other mark closes itself.
func closingMark(opening byte) byte {
	switch opening {
	case '{':
		return '}'
	case '(':
		return ')'
	case '[':
		return ']'
	case '<':
		return '>'
	}
	return opening
}

// raw reads from the opening mark at i to its partner. Brackets nest, and a backslash hides only the marks.
func (p *parser) raw(i int, regex bool) *stringParts {
	opening := p.text[i]
	closing := closingMark(opening)
	what := "string"
	if regex {
		what = "regular expression"
	}
	t := &stringParts{pos: p.here()}
	outer := p.openString
	p.openString = p.start
	depth := 1
	special := string([]byte{opening, closing, '\\', '%', '\r'})
	i++
	for {
		// A raw string may be a long table, so its ordinary bytes are taken all at once.
		if ordinary := strings.IndexAny(p.text[i:], special); ordinary > 0 {
			t.run = append(t.run, p.text[i:i+ordinary]...)
			i += ordinary
		}
		c, following := p.byteAt(i), p.byteAt(i+1)
		switch {
		case c == '\\' && (following == opening || following == closing):
			// A mark that means something in a regular expression keeps its backslash.
			if regex && strings.IndexByte(`{}()[]|^.+*$?`, following) >= 0 {
				t.run = append(t.run, c)
			}
			t.run = append(t.run, following)
			i += 2
			continue
		case c == '\\' && (following == '\\' || following == '%'):
			t.run = append(t.run, c, following)
			i += 2
			continue
		case c == closing:
			depth--
			if depth == 0 {
				p.openString = outer
				p.resumeAt(i + 1)
				return t
			}
		case c == opening:
			depth++
		}
		i = p.textUnit(t, i, what)
	}
}
