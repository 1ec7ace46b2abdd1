package imported

import (
	"bytes"
	"encoding/hex"
	"strconv"
	"strings"
)

// value is one of the types below, or nil for null.
type value interface{ isValue() }

type (
	// atom is a number, a boolean, a keyword or a string, as it was written.
	atom       string
	name       string
	reference  int
	array      []value
	dictionary map[name]value
	stream     struct {
		dictionary
		data []byte
	}
)

func (atom) isValue()       {}
func (name) isValue()       {}
func (reference) isValue()  {}
func (array) isValue()      {}
func (dictionary) isValue() {}

// deepest bounds the nesting of values, and chains of objects.
const deepest = 200

func isSpace(c byte) bool {
	switch c {
	case 0, '\t', '\n', '\f', '\r', ' ':
		return true
	}
	return false
}

func isDelimiter(c byte) bool {
	switch c {
	case '(', ')', '<', '>', '[', ']', '{', '}', '/', '%':
		return true
	}
	return false
}

// scanner reads values. Like all of the reader, it gives up through fail.
type scanner struct {
	// allowance is nil for a scanner that makes no values, and passes over its data once.
	allowance *allowance
	data      []byte
	at        int
	depth     int
}

// passed counts the bytes from an offset up to the current one. Objects may overlap, so they could be passed often.
func (s *scanner) passed(from int) {
	if s.allowance != nil {
		s.allowance.spend(s.at - from)
	}
}

// skipSpace passes over comments too.
func (s *scanner) skipSpace() {
	defer s.passed(s.at)
	isInComment := false
	for ; s.at < len(s.data); s.at++ {
		switch c := s.data[s.at]; {
		case c == '%':
			isInComment = true
		case c == '\n' || c == '\r':
			isInComment = false
		case !isInComment && !isSpace(c):
			return
		}
	}
}

// take passes over some text if it comes next.
func (s *scanner) take(text string) bool {
	s.skipSpace()
	found := bytes.HasPrefix(s.data[s.at:], []byte(text))
	if found {
		s.at += len(text)
	}
	return found
}

// regular reads up to the next space or delimiter.
func (s *scanner) regular() []byte {
	start := s.at
	for s.at < len(s.data) && !isSpace(s.data[s.at]) && !isDelimiter(s.data[s.at]) {
		s.at++
	}
	s.passed(start)
	return s.data[start:s.at]
}

func (s *scanner) word() string {
	s.skipSpace()
	return string(s.regular())
}

func (s *scanner) integer() int {
	n, err := strconv.Atoi(s.word())
	if err != nil || n < 0 {
		fail("a whole number is missing")
	}
	return n
}

func (s *scanner) value() value {
	s.allowance.spend(valueCost)
	s.depth++
	defer func() { s.depth-- }()
	if s.depth > deepest {
		fail("values are nested too deeply")
	}
	switch {
	case s.take("/"):
		return s.name()
	case s.take("<<"):
		return s.dictionary()
	case s.take("["):
		elements := array{}
		for !s.take("]") {
			elements = append(elements, s.value())
		}
		return elements
	case s.take("<"):
		return s.hexadecimal()
	case s.take("("):
		start := s.at - 1
		s.skipLiteral()
		s.passed(start)
		return atom(s.data[start:s.at])
	}
	return s.simple()
}

func (s *scanner) dictionary() dictionary {
	const mapCost = 6 * valueCost
	s.allowance.spend(mapCost)
	entries := dictionary{}
	for !s.take(">>") {
		if !s.take("/") {
			fail("a dictionary has a key that is not a name")
		}
		key := s.name()
		entries[key] = s.value()
	}
	return entries
}

func (s *scanner) hexadecimal() atom {
	start := s.at - 1
	digits, _, isClosed := bytes.Cut(s.data[s.at:], []byte(">"))
	if !isClosed {
		fail("a string has no end")
	}
	s.at += len(digits) + 1
	s.passed(start)
	fromHex(digits) // It fails for what is no digit.
	return atom(s.data[start:s.at])
}

// simple reads a number, a reference, a boolean or null.
func (s *scanner) simple() value {
	word := s.word()
	switch {
	case word == "null":
		return nil
	case word == "true" || word == "false":
		return atom(word)
	case word == "" || strings.Trim(word, "+-.0123456789") != "":
		fail("a value is missing")
	}
	// A whole number begins a reference if another and an R follow it.
	if number, err := strconv.Atoi(word); err == nil && number >= 0 {
		ahead := *s
		if _, err := strconv.Atoi(ahead.word()); err == nil && ahead.word() == "R" {
			s.at = ahead.at
			return reference(number)
		}
	}
	return atom(word)
}

// name reads one without its slash. In it, #20 stands for a space and so on.
func (s *scanner) name() name {
	written := s.regular()
	var text []byte
	for len(written) > 0 {
		var code [1]byte
		if written[0] == '#' && len(written) >= 3 {
			if _, err := hex.Decode(code[:], written[1:3]); err == nil {
				text = append(text, code[0])
				written = written[3:]
				continue
			}
		}
		text = append(text, written[0])
		written = written[1:]
	}
	return name(text)
}

// skipLiteral passes over the rest of a string in parentheses, which may hold others in pairs.
func (s *scanner) skipLiteral() {
	for open := 1; open > 0; s.at++ {
		if s.at >= len(s.data) {
			fail("a string has no end")
		}
		switch s.data[s.at] {
		case '\\':
			s.at++
		case '(':
			open++
		case ')':
			open--
		}
	}
}
