package scan

import "strings"

// attributeList is what the DTD declares about one element's attributes.
type attributeList struct {
	byName   map[string]*attributeDeclaration
	defaults []*attributeDeclaration
	// tags counts the start tags seen, so that a declaration can tell whether the present one gave its attribute.
	tags int
}

type attributeDeclaration struct {
	// value is the default.
	name, value string
	// tokenised is set for every type but CDATA, and has the spaces in a value collapsed.
	tokenised, isID bool
	// lastGiven is the number of the last start tag that had the attribute.
	lastGiven int
}

func (s *Scanner) attributeListDeclaration() {
	element := s.name("an element's name")
	list := s.doctype.attributes[element]
	if list == nil {
		list = &attributeList{byName: map[string]*attributeDeclaration{}}
		s.doctype.attributes[element] = list
	}
	for s.gap() && s.peek() != '>' {
		d := &attributeDeclaration{name: s.name("an attribute's name")}
		s.needGap()
		kind := s.attributeType()
		d.tokenised = kind != "CDATA"
		d.isID = kind == "ID"
		s.needGap()
		hasDefault := !s.skip("#REQUIRED") && !s.skip("#IMPLIED")
		if hasDefault {
			if s.skip("#FIXED") {
				s.needGap()
			}
			d.value = d.normalise(s.attributeValue())
		}
		if list.byName[d.name] == nil {
			list.byName[d.name] = d
			if hasDefault {
				list.defaults = append(list.defaults, d)
			}
		}
	}
}

// attributeType returns the type's keyword, or "" for an enumeration.
func (s *Scanner) attributeType() string {
	if s.sees("(") {
		s.enumeration(nameCharsLength)
		return ""
	}
	start := s.at
	kind := s.name("an attribute type such as CDATA")
	switch kind {
	case "CDATA", "ID", "IDREF", "IDREFS", "ENTITY", "ENTITIES", "NMTOKEN", "NMTOKENS":
	case "NOTATION":
		s.needGap()
		s.enumeration(NameLength)
	default:
		fail(s.errorf(start, "%s is not an attribute type", excerpt(kind)).WithHint("CDATA allows any text"))
	}
	return kind
}

func (s *Scanner) enumeration(wordLength func(string) int) {
	s.expect("(")
	for more := true; more; more = s.skip("|") {
		s.gap()
		length := wordLength(s.text[s.at:])
		if length == 0 {
			fail(s.expected("a name"))
		}
		s.at += length
		s.gap()
	}
	s.expect(")")
}

func (d *attributeDeclaration) normalise(value string) string {
	if !d.tokenised || !strings.Contains(value, " ") {
		return value
	}
	return strings.Join(strings.FieldsFunc(value, func(r rune) bool { return r == ' ' }), " ")
}

// applyDeclarations gives the attributes of the tag at start their types, and adds the defaults.
func (s *Scanner) applyDeclarations(list *attributeList, start int) {
	list.tags++
	for i := range s.token.Attributes {
		a := &s.token.Attributes[i]
		if d := list.byName[a.Name]; d != nil {
			a.Value = d.normalise(a.Value)
			a.IsID = d.isID
			d.lastGiven = list.tags
		}
	}
	for _, d := range list.defaults {
		if d.lastGiven != list.tags {
			s.charge(len(d.name)+len(d.value)+len(` =""`), start)
			s.token.Attributes = append(s.token.Attributes, Attribute{d.name, d.value, s.posAt(start), d.isID})
		}
	}
}
