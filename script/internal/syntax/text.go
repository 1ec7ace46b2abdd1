package syntax

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// text gathers a string literal and the expressions inside it.
type text struct {
	pos   At
	parts []Expr
	run   []byte // what has been read since the last expression
}

func (t *text) finish() Expr {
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
	t := text{pos: p.here()}
	for p.token == quote {
		opened, mark, i := p.start, p.text[p.start], p.end
		for i < len(p.text) && p.text[i] != mark && p.text[i] != '\\' && p.text[i] != '%' && p.text[i] != '\r' {
			i++
		}
		plain := p.text[p.end:i]
		if p.byteAt(i) == mark && opened == t.pos.Offset() {
			if p.resumeAt(i + 1); p.token != quote {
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
func (p *parser) textUnit(t *text, i int, what string) int {
	switch {
	case i >= len(p.text):
		p.failUnclosed(p.openString, what)
	case p.text[i] == '%' && p.byteAt(i+1) == '{':
		if len(t.run) > 0 || t.parts == nil {
			t.parts, t.run = append(t.parts, &String{t.pos, string(t.run)}), t.run[:0]
		}
		p.resumeAt(i + 2)
		if t.parts = append(t.parts, p.enclosed()); p.token != rightBrace {
			p.unexpected(`"}"`)
		}
		return p.end
	case p.text[i] != '\r':
		t.run = append(t.run, p.text[i])
	case p.byteAt(i+1) != '\n':
		t.run = append(t.run, '\n')
	}
	return i + 1
}

func (p *parser) escape(t *text, i int) int {
	const letters, meanings = "abefnrtv", "\a\b\x1b\f\n\r\t\v"
	c := p.byteAt(i + 1)
	switch known := strings.IndexByte(letters, c); {
	case i+1 == len(p.text):
		p.failUnclosed(p.openString, "string")
	case known >= 0:
		t.run = append(t.run, meanings[known])
	case c >= '0' && c <= '7':
		end, value := i+1, 0
		for ; end < i+4 && p.byteAt(end)-'0' < 8 && value < 32; end++ {
			value = value*8 + int(p.text[end]-'0')
		}
		t.run = append(t.run, byte(value))
		return end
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

func (p *parser) unicodeEscape(t *text, i int) int {
	var r rune
	end := i + 6
	if p.byteAt(i+2) == '{' {
		end = p.skip(i+3, isHexDigit)
		if r = p.hexDigits(i, i+3, end); p.byteAt(end) != '}' {
			p.fail(i, `this \u{ is never closed`)
		}
		end++
	} else if r = p.hexDigits(i, i+2, end); utf16.IsSurrogate(r) && strings.HasPrefix(p.text[end:], `\u`) {
		if pair := utf16.DecodeRune(r, p.hexDigits(end, end+2, end+6)); pair != utf8.RuneError {
			r, end = pair, end+6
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
	pos, i := p.here(), p.start+1
	switch {
	case p.text[pos] == '/':
		return p.regex(p.start)
	case p.text[pos] != '%':
	case p.byteAt(i) == 'm' && p.byteAt(i+1) > ' ' && p.byteAt(i+1) < utf8.RuneSelf:
		return p.regex(i + 1)
	case p.byteAt(i) == '-' && isRawMark(p.byteAt(i+1)):
		t := p.raw(i+1, false)
		if t.run = []byte(strings.TrimRight(string(t.run), "\n")); t.parts == nil {
			t.run = []byte(strings.TrimLeft(string(t.run), "\n"))
		} else if first, ok := t.parts[0].(*String); ok {
			first.Value = strings.TrimLeft(first.Value, "\n")
		}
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
		if regex.Flags = p.spelling(); strings.Trim(regex.Flags, RegexFlags) != "" {
			p.fail(p.start, "the flags of a regular expression are letters from %s, not %s", RegexFlags, regex.Flags)
		}
		p.next()
	}
	return regex
}

// RegexFlags are the letters that may follow a regular expression.
const RegexFlags = "gimsxy"

func isRawMark(c byte) bool { return strings.IndexByte("{([<|^~_.,+!*@&$:;?`/'\"", c) >= 0 }

// raw reads from the opening mark at i to its partner. Brackets nest, and a backslash hides only the marks.
func (p *parser) raw(i int, regex bool) *text {
	opening, closing := p.text[i], p.text[i]
	if bracket := strings.IndexByte("{([<", opening); bracket >= 0 {
		closing = "})]>"[bracket]
	}
	what := "string"
	if regex {
		what = "regular expression"
	}
	t, outer := &text{pos: p.here()}, p.openString
	p.openString = p.start
	for depth, i := 1, i+1; ; {
		switch c, following := p.byteAt(i), p.byteAt(i+1); {
		case c == '\\' && (following == opening || following == closing):
			if regex && strings.IndexByte(`{}()[]|^.+*$?`, following) >= 0 {
				t.run = append(t.run, c)
			}
			t.run, i = append(t.run, following), i+2
			continue
		case c == '\\' && (following == '\\' || following == '%'):
			t.run, i = append(t.run, c, following), i+2
			continue
		case c == closing:
			if depth--; depth == 0 {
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
