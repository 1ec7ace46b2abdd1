package scan

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/entities"
)

// Doctype is what a document type declaration says.
type Doctype struct {
	Name, PublicID, SystemID string

	general, parameter map[string]*entity
	attributes         map[string]*attributeList
}

// EntityText returns the text of a standard entity, or of a declared one that has no markup or references.
func (d *Doctype) EntityText(name string) (string, bool) {
	if e := d.general[name]; e != nil && predefined(name) == "" {
		return e.text, !e.external && !strings.ContainsAny(e.text, "<&")
	}
	return entities.Lookup(name)
}

func (s *Scanner) doctypeDeclaration() {
	start := s.at
	d := &s.doctype
	d.general = map[string]*entity{}
	d.parameter = map[string]*entity{}
	d.attributes = map[string]*attributeList{}
	s.files = map[string]*diag.Source{}
	s.usualPrefixes = map[string]int{}
	s.expect("<!DOCTYPE")
	s.needGap()
	d.Name = s.name("the outermost element's name")
	if s.space() && (s.sees("SYSTEM") || s.sees("PUBLIC")) {
		d.PublicID, d.SystemID = s.externalID(true)
		s.space()
	}
	if s.skip("[") {
		s.declarations()
		s.expect("]")
		s.space()
	}
	s.expect(">")
	if d.SystemID == "" {
		return
	}
	subset := &entity{pos: s.posAt(start), parameter: true, external: true, systemID: d.SystemID}
	if err := s.tryEnter(subset, start); err != nil {
		// Documents are commonly passed on without their DTD, and an entity that is then missing is reported.
		s.passOver(subset, start, err)
		if !errors.Is(err, confine.ErrURL) && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errNoFiles) {
			s.warnings = append(s.warnings, diag.Warningf(subset.pos, "the DTD was not read: %v", err))
		}
		return
	}
	s.declarations()
	if !s.atEnd() {
		fail(s.expected("a declaration"))
	}
	s.leaveDeclarations()
}

// passOver notes a part of the DTD that could not be read.
func (s *Scanner) passOver(e *entity, start int, err error) {
	const mostNotes = 5
	if len(s.unread) < mostNotes {
		s.unread = append(s.unread, diag.Note{Pos: s.posAt(start), Message: fmt.Sprintf("%s was not read: %v", e, err)})
	}
}

// declarations reads a subset of the DTD, up to its end or a closing bracket.
func (s *Scanner) declarations() {
	base := len(s.suspended)
	for {
		s.space()
		nested := len(s.suspended) > base
		start := s.at
		switch {
		case s.atEnd() && nested:
			s.leaveDeclarations()
		case (s.sections > s.depth || s.inDeclaration && s.sections > 0) && s.skip("]]>"):
			s.sections--
		case s.atEnd(), s.peek() == ']' && !nested:
			return
		case s.peek() == '%':
			s.parameterReference(false)
		case s.sees("<!--"):
			s.comment()
		case s.sees("<?"):
			s.instruction()
		case s.skip("<!["):
			s.conditionalSection(start)
		default:
			s.declaration()
		}
	}
}

func (s *Scanner) leaveDeclarations() {
	if s.sections > s.depth && !s.inDeclaration {
		fail(s.expected(`"]]>"`))
	}
	s.leave()
}

func (s *Scanner) declaration() {
	var body func()
	switch {
	case s.skip("<!ENTITY"):
		body = s.entityDeclaration
	case s.skip("<!ATTLIST"):
		body = s.attributeListDeclaration
	case s.skip("<!ELEMENT"):
		body = s.elementDeclaration
	case s.skip("<!NOTATION"):
		body = s.notationDeclaration
	default:
		fail(s.expected("a declaration such as <!ENTITY ...>"))
	}
	s.needGap()
	body()
	s.gap()
	s.expect(">")
}

// parameterReference reads %name; and starts on its text. Between declarations, one that cannot be had is passed over.
func (s *Scanner) parameterReference(inDeclaration bool) {
	start := s.at
	name := s.referenceName()
	e := s.doctype.parameter[name]
	switch {
	case inDeclaration && !s.external:
		fail(s.errorf(start, "inside the DOCTYPE, a parameter entity can stand only between declarations"))
	case e == nil && len(s.unread) > 0 && !inDeclaration:
		return
	case e == nil:
		fault := s.errorf(start, "the parameter entity %%%s; is not declared", excerpt(name))
		fault.Notes = append(fault.Notes, s.unread...)
		fail(fault)
	case e.external && !inDeclaration:
		// What is at a web address is nearly always a standard DTD or entity set.
		if _, err := confine.Resolve("", e.systemID); errors.Is(err, confine.ErrURL) {
			s.charge(len(e.systemID), start)
			s.passOver(e, start, err)
			return
		}
	}
	s.enter(e, start)
	s.inDeclaration = inDeclaration
}

// gap skips what parts the words of a declaration: white space, and the edges of parameter entities.
func (s *Scanner) gap() bool {
	for found := false; ; found = true {
		switch {
		case s.space():
		case s.atEnd() && s.inDeclaration:
			s.leave()
		case s.peek() == '%' && NameLength(s.text[s.at+1:]) > 0:
			s.parameterReference(true)
		default:
			return found
		}
	}
}

func (s *Scanner) needGap() {
	if !s.gap() {
		fail(s.expected("a space"))
	}
}

func (s *Scanner) conditionalSection(start int) {
	if !s.external && s.entity == nil {
		fail(s.errorf(start, "a conditional section can stand only in an external DTD"))
	}
	s.gap()
	include := s.skip("INCLUDE")
	if !include && !s.skip("IGNORE") {
		fail(s.expected("INCLUDE or IGNORE"))
	}
	s.gap()
	s.expect("[")
	if include {
		s.sections++
		return
	}
	for depth := 1; depth > 0; {
		switch {
		case s.skip("<!["):
			depth++
		case s.skip("]]>"):
			depth--
		case !s.atEnd():
			s.at++
		case s.inDeclaration:
			s.leave()
		default:
			fail(s.expected(`"]]>"`))
		}
	}
}

func (s *Scanner) externalID(needsSystem bool) (publicID, systemID string) {
	if s.skip("SYSTEM") {
		s.needGap()
		return "", s.quoted()
	}
	if !s.skip("PUBLIC") {
		fail(s.expected("a value in quotation marks, SYSTEM or PUBLIC"))
	}
	s.needGap()
	start := s.at + 1
	publicID = s.quoted()
	for i, r := range publicID {
		isLetter := r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
		if !isLetter && !strings.ContainsRune("0123456789 \r\n-'()+,./:=?;!*#@$_%", r) {
			fail(s.errorf(start+i, "%q is not allowed in a public identifier", r))
		}
	}
	if s.gap() && s.atQuote() {
		systemID = s.quoted()
	} else if needsSystem {
		fail(s.expected("a space and a system identifier after the public one"))
	}
	return strings.Join(strings.Fields(publicID), " "), systemID
}

func (s *Scanner) notationDeclaration() {
	s.plainName("a notation's name")
	s.needGap()
	s.externalID(false)
}

func (s *Scanner) entityDeclaration() {
	e := &entity{outside: s.entity != nil}
	e.parameter = s.skip("%")
	table := s.doctype.general
	if e.parameter {
		table = s.doctype.parameter
		s.needGap()
	}
	e.pos = s.pos()
	e.name = s.plainName("an entity's name")
	s.needGap()
	if s.atQuote() {
		// The value is read twice: first to find its end, and then to expand it.
		var text strings.Builder
		start := s.at + 1
		end := start + len(s.quoted())
		s.at = start
		s.entityValue(&text, end)
		s.at++
		e.text = text.String()
	} else {
		e.external = true
		_, e.systemID = s.externalID(true)
		e.unparsed = s.gap() && !e.parameter && s.skip("NDATA")
		if e.unparsed {
			s.needGap()
			s.plainName("a notation's name")
		}
	}
	// The first declaration of a name is the one that counts.
	if table[e.name] == nil {
		table[e.name] = e
	}
}

// entityValue appends the input up to end as replacement text, in which general entities stay as references.
func (s *Scanner) entityValue(text *strings.Builder, end int) {
	for s.at < end {
		start := s.at
		switch {
		case s.sees("&#"):
			text.WriteString(s.characterReference())
		case s.peek() == '&':
			s.referenceName()
			text.WriteString(s.text[start:s.at])
		case s.peek() == '%':
			s.parameterReference(true)
			s.entityValue(text, len(s.text))
			s.leave()
		default:
			text.WriteByte(s.peek())
			s.at++
		}
	}
}

// elementDeclaration checks the syntax only, since documents are not validated.
func (s *Scanner) elementDeclaration() {
	s.name("an element's name")
	s.needGap()
	if s.skip("EMPTY") || s.skip("ANY") {
		return
	}
	s.expect("(")
	s.gap()
	if !s.skip("#PCDATA") {
		s.contentGroup(1)
		return
	}
	mixed := false
	for s.gap(); s.skip("|"); s.gap() {
		s.gap()
		s.name("an element's name")
		mixed = true
	}
	s.expect(")")
	if !s.skip("*") && mixed {
		fail(s.expected(`"*"`))
	}
}

// contentGroup reads a choice or a sequence, from after its opening parenthesis.
func (s *Scanner) contentGroup(depth int) {
	if depth > MaxDepth {
		fail(s.errorf(s.at, "this content model is nested deeper than the limit of %d", MaxDepth))
	}
	// The first separator decides whether all are "," or "|".
	separator := ""
	for {
		s.gap()
		if s.skip("(") {
			s.contentGroup(depth + 1)
		} else {
			s.name("an element's name")
			s.occurrence()
		}
		s.gap()
		if s.skip(")") {
			s.occurrence()
			return
		}
		if separator == "" {
			separator = ","
			if s.sees("|") {
				separator = "|"
			}
		}
		s.expect(separator)
	}
}

// occurrence skips the mark, if there is one, that says how often a part of a content model may occur.
func (s *Scanner) occurrence() {
	switch s.peek() {
	case '?', '*', '+':
		s.at++
	}
}
