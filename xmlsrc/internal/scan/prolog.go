package scan

import (
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
)

func startsWithDeclaration(text string) bool {
	const opening = "<?xml"
	return strings.HasPrefix(text, opening) && nameCharsLength(text[len(opening):]) == 0
}

// xmlDeclaration reads the declaration that may begin the document or an external entity.
func (s *Scanner) xmlDeclaration(ofEntity bool) {
	if !startsWithDeclaration(s.text[s.at:]) {
		return
	}
	s.expect("<?xml")
	version := s.declared("version", !ofEntity, func(v string) bool {
		minor, ok := strings.CutPrefix(v, "1.")
		return ok && minor != "" && strings.Trim(minor, "0123456789") == ""
	})
	s.declared("encoding", ofEntity, func(v string) bool {
		return IsName(v) && v[0] != '_' && !strings.ContainsFunc(v, func(r rune) bool { return r == ':' || r > 'z' })
	})
	if !ofEntity {
		s.version = version
		standalone := s.declared("standalone", false, func(v string) bool { return v == "yes" || v == "no" })
		s.standalone = standalone == "yes"
	} else if version == "1.1" && s.version != version {
		fail(s.errorf(0, "an XML 1.0 document cannot include an XML 1.1 entity"))
	}
	s.space()
	if !s.skip("?>") {
		fail(s.expected(`"?>"`).WithHint(`a declaration reads <?xml version="1.0" encoding="UTF-8"?>, in that order`))
	}
}

// declared reads one field of the XML declaration.
func (s *Scanner) declared(field string, required bool, valid func(string) bool) string {
	start := s.at
	if !s.space() || !s.skip(field) {
		if required {
			fail(s.expected(field + `="..." in the XML declaration`))
		}
		s.at = start
		return ""
	}
	s.equals(field)
	start = s.at
	value := s.quoted()
	if !valid(value) {
		fail(s.errorf(start, "%q is not a valid value for %s", excerpt(value), field))
	}
	return value
}

// prolog reads up to the outermost element.
func (s *Scanner) prolog() {
	s.miscellany()
	if s.sees("<!DOCTYPE") {
		s.doctypeDeclaration()
		s.miscellany()
	}
	switch {
	case s.atEnd():
		fail(s.errorf(s.at, "the document has no element").
			WithHint("an XML document needs one, such as <document>...</document>"))
	case s.sees("<!doctype"):
		fail(s.errorf(s.at, "XML writes DOCTYPE in capitals").WithHint("if this is HTML, convert it to XHTML"))
	case s.peek() != '<':
		fail(s.errorf(s.at, "text before the first element: this may not be XML").
			WithHint("put all text inside one outermost element"))
	}
}

func (s *Scanner) epilog() {
	s.miscellany()
	switch {
	case s.sees("</"):
		fail(s.errorf(s.at, "this end tag closes nothing: the outermost element has ended"))
	case !s.atEnd():
		fail(s.errorf(s.at, "content after the end of the outermost element").
			WithHint("put everything inside one outermost element"))
	}
}

// miscellany reads what may stand around the outermost element.
func (s *Scanner) miscellany() {
	for s.space(); s.sees("<!--") || s.sees("<?"); s.space() {
		s.commentOrInstruction()
	}
}

// commentOrInstruction sends whichever of the two comes next.
func (s *Scanner) commentOrInstruction() {
	pos := s.pos()
	if s.sees("<?") {
		target, data := s.instruction()
		s.send(Instruction, pos, target, data)
	} else {
		s.send(Comment, pos, "", s.comment())
	}
}

func (s *Scanner) comment() string {
	start := s.at
	s.expect("<!--")
	text := s.until("-->", "comment", start)
	if at := strings.Index(s.text[start+len("<!--"):], "--"); at < len(text) {
		fail(s.errorf(start+len("<!--")+at, `"--" is not allowed inside a comment`).
			WithHint(`write "- -"; comments do not nest`))
	}
	return text
}

func (s *Scanner) instruction() (target, data string) {
	start := s.at
	s.expect("<?")
	target = s.plainName("the name of a processing instruction")
	if strings.EqualFold(target, "xml") {
		fail(s.errorf(start, "the XML declaration must be the very first thing in the file, in lower case").
			WithHint("remove what precedes it, even blank lines"))
	}
	if !s.space() && !s.sees("?>") {
		fail(s.expected(`a space or "?>"`))
	}
	return target, s.until("?>", "processing instruction", start)
}

// PseudoAttributes reads the data of a processing instruction as attributes. Faults are reported at pos.
func PseudoAttributes(data string, pos diag.Pos) (map[string]string, error) {
	s := &Scanner{input: input{text: data, reference: pos}}
	values := map[string]string{}
	err := catch(func() {
		for s.space(); !s.atEnd(); s.space() {
			a := s.attribute()
			if _, twice := values[a.Name]; twice {
				fail(s.errorf(0, "%s is given twice", a.Name))
			}
			values[a.Name] = a.Value
		}
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}
