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

const whiteSpace = "\x00\t\n\f\r "

// scanner reads values. Like all of the reader, it gives up through fail.
type scanner struct {
	data  []byte
	at    int
	depth int
}

func scanFrom(data []byte, at int) *scanner {
	if at < 0 || at > len(data) {
		fail("an offset lies outside the file")
	}
	return &scanner{data: data, at: at}
}

func (s *scanner) skipSpace() {
	for inComment := false; s.at < len(s.data); s.at++ {
		c := s.data[s.at]
		inComment = c == '%' || inComment && c != '\n' && c != '\r'
		if !inComment && strings.IndexByte(whiteSpace, c) < 0 {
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

func (s *scanner) regular() string {
	start := s.at
	for s.at < len(s.data) && strings.IndexByte(whiteSpace+"()<>[]{}/%", s.data[s.at]) < 0 {
		s.at++
	}
	return string(s.data[start:s.at])
}

func (s *scanner) word() string {
	s.skipSpace()
	return s.regular()
}

func (s *scanner) integer() int {
	n, err := strconv.Atoi(s.word())
	if err != nil || n < 0 {
		fail("a whole number is missing")
	}
	return n
}

func (s *scanner) value() value {
	if s.depth++; s.depth > deepest {
		fail("values are nested too deeply")
	}
	defer func() { s.depth-- }()
	switch {
	case s.take("/"):
		return s.name()
	case s.take("<<"):
		entries := dictionary{}
		for !s.take(">>") {
			if !s.take("/") {
				fail("a dictionary has a key that is not a name")
			}
			key := s.name()
			entries[key] = s.value()
		}
		return entries
	case s.take("["):
		elements := array{}
		for !s.take("]") {
			elements = append(elements, s.value())
		}
		return elements
	case s.take("<"):
		digits, _, closed := bytes.Cut(s.data[s.at:], []byte(">"))
		if !closed || len(bytes.Trim(digits, whiteSpace+"0123456789abcdefABCDEF")) > 0 {
			fail("a hexadecimal string is malformed")
		}
		s.at += len(digits) + 1
		return atom("<" + string(digits) + ">")
	case s.take("("):
		return s.literal()
	}
	return s.simple()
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
	if number, err := strconv.Atoi(word); err == nil {
		ahead := *s
		if _, err := strconv.Atoi(ahead.word()); err == nil && ahead.word() == "R" {
			s.at = ahead.at
			return reference(number)
		}
	}
	return atom(word)
}

func (s *scanner) name() name {
	parts := strings.Split(s.regular(), "#")
	for i, part := range parts[1:] {
		if code, err := hex.DecodeString(part[:min(2, len(part))]); err == nil && len(code) == 1 {
			parts[i+1] = string(code) + part[2:]
		} else {
			parts[i+1] = "#" + part
		}
	}
	return name(strings.Join(parts, ""))
}

func (s *scanner) literal() atom {
	start := s.at - 1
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
	return atom(s.data[start:s.at])
}
