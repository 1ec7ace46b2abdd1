package scan

import (
	"fmt"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// content reads one construct inside an element.
func (s *Scanner) content() {
	switch s.peek() {
	case 0:
		s.endOfInput()
	case '&':
		s.contentReference()
	case '<':
		s.markup()
	default:
		s.characters()
	}
}

func (s *Scanner) endOfInput() {
	if len(s.open) > s.depth {
		tag := s.open[len(s.open)-1]
		within := "the file"
		if s.entity != nil {
			within = s.entity.String()
		}
		fail(diag.Errorf(tag.pos, "<%s> is never closed", tag.name).
			WithNote(s.pos(), within+" ends here").WithHint("add </" + tag.name + ">"))
	}
	s.leave()
}

func (s *Scanner) markup() {
	start := s.at
	switch {
	case s.sees("</"):
		s.endTag()
	case !s.sees("<!") && !s.sees("<?"):
		s.startTag()
	case s.skip("<![CDATA["):
		pos := s.pos()
		s.sendText(pos, s.until("]]>", "CDATA section", start), s.source != nil)
	case s.sees("<!--") || s.sees("<?"):
		s.commentOrInstruction()
	default:
		fail(s.errorf(start, `"<!" here must begin a comment, <!--, or a CDATA section, <![CDATA[`))
	}
}

func (s *Scanner) characters() {
	start, run := s.at, s.text[s.at:]
	// Looking a window at a time keeps text with many references linear.
	const window = 1024
	length := 0
	for length < len(run) {
		part := run[length:min(length+window, len(run))]
		whole := len(part)
		if i := strings.IndexByte(part, '<'); i >= 0 {
			part = part[:i]
		}
		if i := strings.IndexByte(part, '&'); i >= 0 {
			part = part[:i]
		}
		length += len(part)
		if len(part) < whole {
			break
		}
	}
	run = run[:length]
	if i := strings.Index(run, "]]>"); i >= 0 {
		fail(s.errorf(start+i, `"]]>" is not allowed in text`).WithHint("write ]]&gt;"))
	}
	s.at += length
	s.sendText(s.posAt(start), run, s.source != nil)
}

func (s *Scanner) sendText(pos diag.Pos, text string, verbatim bool) {
	s.token.Verbatim = verbatim
	s.send(Text, pos, "", text)
}

func (s *Scanner) contentReference() {
	start := s.at
	if text, e := s.generalReference(); e == nil {
		s.sendText(s.posAt(start), text, false)
	} else {
		s.enter(e, start)
	}
}

func (s *Scanner) startTag() {
	start := s.at
	s.at++
	if NameLength(s.text[s.at:min(s.at+4, len(s.text))]) == 0 {
		fail(s.errorf(start, `"<" is not followed by an element's name`).WithHint("write &lt; for a less-than sign"))
	}
	tag := openTag{s.name("a name"), s.posAt(start)}
	if len(s.open) == MaxDepth {
		fail(s.errorf(start, "elements are nested deeper than the limit of %d", MaxDepth))
	}
	s.token.Attributes = s.token.Attributes[:0]
	for spaced := s.space(); s.peek() != '>' && !s.sees("/>"); spaced = s.space() {
		if !spaced || s.atEnd() || s.peek() == '<' {
			fail(s.expected(fmt.Sprintf(`a space and an attribute, ">" or "/>" in <%s>`, excerpt(tag.name))))
		}
		if len(s.token.Attributes) == MaxAttributes {
			fail(s.errorf(start, "<%s> has more attributes than the limit of %d", excerpt(tag.name), MaxAttributes))
		}
		s.token.Attributes = append(s.token.Attributes, s.attribute())
	}
	if list := s.doctype.attributes[tag.name]; list != nil {
		s.applyDeclarations(list, start)
	}
	if len(s.unread) > 0 && !s.standalone {
		s.declareUsualPrefixes(tag)
	}
	s.send(StartTag, tag.pos, tag.name, "")
	if s.skip("/>") {
		s.send(EndTag, tag.pos, tag.name, "")
		return
	}
	s.at++
	s.open = append(s.open, tag)
}

func (s *Scanner) endTag() {
	start := s.at
	s.at += len("</")
	name := s.name("an element's name")
	tag := s.open[len(s.open)-1]
	switch {
	case name != tag.name:
		fail(s.errorf(start, "</%s> does not match the open element <%s>", excerpt(name), excerpt(tag.name)).
			WithNote(tag.pos, "<"+excerpt(tag.name)+"> begins here").WithHint(s.mismatchHint(name, tag.name)))
	case len(s.open) == s.depth:
		fail(s.errorf(start, "</%s> closes an element that began outside this entity", excerpt(name)))
	}
	s.space()
	s.expect(">")
	s.open = s.open[:len(s.open)-1]
	s.send(EndTag, s.posAt(start), name, "")
}

func (s *Scanner) mismatchHint(closed, open string) string {
	if strings.EqualFold(closed, open) {
		return "letter case matters: write </" + excerpt(open) + ">"
	}
	for _, tag := range s.open {
		if tag.name == closed {
			return fmt.Sprintf("add </%s> before it, or write <%[1]s/> if that element is empty", excerpt(open))
		}
	}
	return "write </" + excerpt(open) + ">"
}

func (s *Scanner) attribute() Attribute {
	pos := s.pos()
	name := s.name("an attribute's name")
	s.equals(name)
	return Attribute{Name: name, Value: s.attributeValue(), Pos: pos}
}

func (s *Scanner) equals(name string) {
	s.space()
	if !s.skip("=") {
		fail(s.expected(`"=" after ` + excerpt(name)).
			WithHint("every attribute needs a value: " + excerpt(name) + `="..."`))
	}
	s.space()
}

func (s *Scanner) attributeValue() string {
	start := s.at + 1
	raw := s.quoted()
	// Most values have nothing to expand, and are then a slice of the source.
	for i := range len(raw) {
		if c := raw[i]; c == '&' || c == '<' || c < ' ' {
			var value strings.Builder
			s.at = start
			s.normalise(&value, start+len(raw))
			s.at++
			return value.String()
		}
	}
	return raw
}

// normalise appends the input up to end as an attribute's value: references expanded, and white space made spaces.
func (s *Scanner) normalise(value *strings.Builder, end int) {
	for s.at < end {
		start := s.at
		switch c := s.peek(); c {
		case '<':
			fail(s.errorf(start, `"<" is not allowed in an attribute's value`).
				WithHint("write &lt;, or add the missing quotation mark"))
		case '&':
			text, e := s.generalReference()
			value.WriteString(text)
			if e == nil {
				continue
			}
			if e.external {
				fail(s.errorf(start, "an attribute's value cannot refer to the external entity %s", e))
			}
			s.enter(e, start)
			s.normalise(value, len(s.text))
			s.leave()
		default:
			value.WriteByte(max(c, ' ')) // All that XML allows below the space is white space.
			s.at++
		}
	}
}
