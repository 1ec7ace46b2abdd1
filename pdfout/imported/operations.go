package imported

import (
	"bytes"
	"iter"
)

// operation is one step of a content stream.
type operation struct {
	operator string
	// The operands run from start up to operatorAt, and the whole ends at end.
	start, operatorAt, end int
}

// operations yields those of a content stream. It builds no values, since a drawing may have millions.
// An inline image is one operation, whose operator is BI.
func operations(content []byte) iter.Seq[operation] {
	return func(yield func(operation) bool) {
		s := scanner{data: content}
		start := 0
		for s.skipSpace(); s.at < len(content); s.skipSpace() {
			op := operation{start: start, operatorAt: s.at}
			op.operator = s.nextOperator()
			if op.operator == "" {
				continue
			}
			if op.operator == "BI" {
				s.skipInlineImage()
			}
			op.end = s.at
			start = s.at
			if !yield(op) {
				return
			}
		}
	}
}

// nextOperator passes over one token, and returns it if it is an operator.
func (s *scanner) nextOperator() string {
	first := s.data[s.at]
	s.at++
	switch {
	case first == '(':
		s.skipLiteral()
	case first == '<' && s.take("<"):
	case first == '<':
		digits, _, _ := bytes.Cut(s.data[s.at:], []byte(">"))
		s.at += len(digits)
	case first == '/':
		s.regular()
	case !isDelimiter(first):
		s.at--
		word := s.regular()
		isNumber := first >= '+' && first <= '9'
		if !isNumber && string(word) != "true" && string(word) != "false" && string(word) != "null" {
			return string(word)
		}
	}
	return ""
}

// skipInlineImage looks for the end as viewers do, since the data gives no length: an EI on its own before more text.
func (s *scanner) skipInlineImage() {
	const lookahead = 8
	isBinary := func(c rune) bool { return c > '~' || c < ' ' && c != '\n' && c != '\r' && c != '\t' }
	for {
		distance := bytes.Index(s.data[s.at:], []byte("EI"))
		if distance < 0 {
			fail("an inline image has no end")
		}
		before := s.data[s.at+distance-1]
		s.at += distance + len("EI")
		after := s.data[s.at:min(s.at+lookahead, len(s.data))]
		isApart := (isSpace(before) || before == '>') && (len(after) == 0 || isSpace(after[0]))
		if isApart && !bytes.ContainsFunc(after, isBinary) {
			return
		}
	}
}

// operands returns those of an operation.
func (r *reader) operands(content []byte, op operation) (all array) {
	s := r.scan(content[:op.operatorAt], op.start)
	for s.skipSpace(); s.at < op.operatorAt; s.skipSpace() {
		all = append(all, s.value())
	}
	return all
}
