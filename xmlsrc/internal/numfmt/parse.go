package numfmt

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

type kind uint8

const (
	literal   kind = iota
	digit          // 0, # or ?
	point          // .
	comma          // groups the thousands, or after the digits divides by a thousand
	percent        // %
	exponent       // E+ or E-
	slash          // /
	textPlace      // @
	general        // General
	dateField      // a run of one letter, in lower case; minutes are n
	elapsed        // the letters of [h], [mm] or [ss]
	halfOfDay      // AM/PM or A/P
	subsecond      // the zeros after the point of the seconds
)

// longestCode is in bytes. Excel allows 255 characters.
const longestCode = 1024

type token struct {
	kind kind
	text string
}

// section is a part of a format between semicolons.
type section struct {
	tokens    []token
	condition condition
	// language is the code in [$-407], in hexadecimal or as a tag.
	language string
}

func (s *section) index(k kind) int { return indexOf(s.tokens, k) }

func (s *section) count(k kind) int { return countOf(s.tokens, k) }

func (s *section) has(k kind) bool { return s.index(k) >= 0 }

func (s *section) isDate() bool { return s.has(dateField) || s.has(elapsed) || s.has(halfOfDay) }

func indexOf(tokens []token, k kind) int {
	return slices.IndexFunc(tokens, func(t token) bool { return t.kind == k })
}

func countOf(tokens []token, k kind) (count int) {
	for _, t := range tokens {
		if t.kind == k {
			count++
		}
	}
	return count
}

// condition is one such as [>=1000]. It has no operator if there is none.
type condition struct {
	operator string
	limit    float64
}

func (c condition) holds(number float64) bool {
	return strings.Contains(c.operator, "<") && number < c.limit ||
		strings.Contains(c.operator, ">") && number > c.limit ||
		strings.Contains(c.operator, "=") && number == c.limit
}

func (c condition) isOnlyNegative() bool {
	return !strings.Contains(c.operator, ">") && c.limit <= 0 && !c.holds(0)
}

func (c condition) leavesOnlyNegative() bool {
	return (c.operator == ">" || c.operator == ">=") && c.limit <= 0
}

// Parse reads the code of a format. It refuses one that it could only show wrongly.
func Parse(code string) (*Format, error) {
	if len(code) > longestCode {
		return nil, errors.New("it is too long")
	}
	if code == "" {
		return &Format{}, nil
	}
	sections := []section{{}}
	for code != "" {
		if code[0] == ';' {
			sections = append(sections, section{})
			code = code[1:]
			continue
		}
		length, err := sections[len(sections)-1].take(code)
		if err != nil {
			return nil, err
		}
		code = code[length:]
	}
	const textSection = 3
	format := &Format{}
	for i := range sections {
		s := &sections[i]
		if s.isDate() {
			s.findMinutesAndSubseconds()
		}
		if i == textSection || i == len(sections)-1 && s.has(textPlace) {
			format.text = s
			break
		}
		format.numbers = append(format.numbers, *s)
	}
	return format, nil
}

func (s *section) add(k kind, text string) { s.tokens = append(s.tokens, token{k, text}) }

// signs are the tokens that are always spelt the same, letter case aside.
var signs = [...]token{
	{general, "General"}, {halfOfDay, "AM/PM"}, {halfOfDay, "A/P"}, {halfOfDay, "上午/下午"},
	{exponent, "E+"}, {exponent, "E-"}, {digit, "0"}, {digit, "#"}, {digit, "?"},
	{point, "."}, {comma, ","}, {percent, "%"}, {slash, "/"}, {textPlace, "@"},
}

// take adds the token that the code starts with, and returns its length.
func (s *section) take(code string) (length int, err error) {
	for _, sign := range signs {
		if len(code) >= len(sign.text) && strings.EqualFold(code[:len(sign.text)], sign.text) {
			s.add(sign.kind, code[:len(sign.text)])
			return len(sign.text), nil
		}
	}
	first, length := utf8.DecodeRuneInString(code)
	_, nextLength := utf8.DecodeRuneInString(code[length:])
	letter := strings.ToLower(code[:length])
	run := len(code) - len(strings.TrimLeft(code, letter+strings.ToUpper(letter)))
	switch {
	case first == '"':
		text, _, _ := strings.Cut(code[1:], `"`)
		s.add(literal, text)
		return min(len(text)+2, len(code)), nil
	case first == '[':
		inside, _, isClosed := strings.Cut(code[1:], "]")
		if !isClosed {
			return 0, errors.New("a bracket is not closed")
		}
		return len(inside) + 2, s.takeBracket(inside)
	case first == '\\':
		s.add(literal, code[1:1+nextLength])
		return 1 + nextLength, nil
	case first == '_': // a space as wide as the next character
		s.add(literal, " ")
		return 1 + nextLength, nil
	case first == '*': // fills the column with the next character
		return 1 + nextLength, nil
	case first < utf8.RuneSelf && strings.ContainsAny(letter, "ymdhsgeb"), letter == "a" && run >= 3:
		s.add(dateField, strings.Repeat(letter, run))
		return run, nil
	}
	s.add(literal, code[:length])
	return length, nil
}

// takeBracket reads a currency and a language, a condition, a unit of elapsed time, or a colour.
func (s *section) takeBracket(inside string) error {
	lower := strings.ToLower(inside)
	limit := strings.TrimLeft(inside, "<=>")
	switch {
	case inside == "":
	case inside[0] == '$':
		currency, language, _ := strings.Cut(inside[1:], "-")
		s.add(literal, currency)
		s.language = language
	case limit != inside:
		number, err := strconv.ParseFloat(strings.TrimSpace(limit), 64)
		if err != nil {
			return fmt.Errorf("[%s] is no condition", inside)
		}
		s.condition = condition{operator: strings.TrimSuffix(inside, limit), limit: number}
	case strings.ContainsAny(lower, "hms") && strings.Trim(lower, lower[:1]) == "":
		s.add(elapsed, lower)
	case strings.HasPrefix(lower, "dbnum"), strings.HasPrefix(lower, "natnum"), lower[0] == '~':
		return fmt.Errorf("[%s] is not supported", inside)
	}
	return nil
}

// findMinutesAndSubseconds tells minutes from months: they follow the hours, or precede the seconds.
func (s *section) findMinutesAndSubseconds() {
	var fields []*token
	for i := range s.tokens {
		t := &s.tokens[i]
		switch {
		case t.kind == dateField || t.kind == elapsed:
			fields = append(fields, t)
		case t.text == "0" && t.kind == digit && i > 0 && (s.tokens[i-1].kind == point || s.tokens[i-1].kind == subsecond):
			t.kind = subsecond
		}
	}
	for i, field := range fields {
		followsHours := i > 0 && fields[i-1].text[0] == 'h'
		precedesSeconds := i+1 < len(fields) && fields[i+1].text[0] == 's'
		mayBeMinutes := field.kind == dateField && (field.text == "m" || field.text == "mm")
		if mayBeMinutes && (followsHours || precedesSeconds) {
			field.text = strings.Repeat("n", len(field.text))
		}
	}
}
