package scan

import (
	"context"
	"errors"
	"maps"
	"strconv"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/entities"
)

// entity is a declared entity, or with no name the external DTD.
type entity struct {
	name      string
	pos       diag.Pos
	parameter bool
	// outside is set if the declaration is not in the document's own DOCTYPE.
	outside bool

	text string

	external, unparsed bool
	systemID           string

	// open is set while the entity's text is being read, which is how a circle is found.
	open bool
}

func (e *entity) String() string {
	switch {
	case e.name == "":
		return "the DTD"
	case e.parameter:
		return "%" + excerpt(e.name) + ";"
	}
	return "&" + excerpt(e.name) + ";"
}

var errNoFiles = errors.New("no files may be read for this document")

func predefined(name string) string {
	switch name {
	case "amp":
		return "&"
	case "lt":
		return "<"
	case "gt":
		return ">"
	case "quot":
		return `"`
	case "apos":
		return "'"
	}
	return ""
}

// generalReference reads a reference that begins with "&", and returns either its characters or its entity.
func (s *Scanner) generalReference() (string, *entity) {
	if s.sees("&#") {
		return s.characterReference(), nil
	}
	start := s.at
	name := s.referenceName()
	if text := predefined(name); text != "" {
		return text, nil
	}
	e := s.doctype.general[name]
	switch {
	case e == nil:
		text, ok := entities.Lookup(name)
		if !ok {
			fail(s.undeclared(start, name))
		}
		return text, nil
	case e.unparsed:
		fail(s.errorf(start, "%s is not XML (it is declared with NDATA), so only an attribute can name it", e))
	case e.outside && s.standalone && !s.external:
		fail(s.errorf(start, `%s is declared outside the document, which says standalone="yes"`, e))
	}
	return "", e
}

func (s *Scanner) undeclared(start int, name string) *diag.Diagnostic {
	hint := diag.Suggest(name, maps.Keys(s.doctype.general))
	if hint == "" {
		hint = diag.Suggest(name, entities.Names())
	}
	if hint == "" || len(s.unread) > 0 {
		hint = `declare it in the DOCTYPE: <!ENTITY ` + excerpt(name) + ` "...">`
	}
	fault := s.errorf(start, "the entity &%s; is not declared", excerpt(name)).WithHint(hint)
	fault.Notes = append(fault.Notes, s.unread...)
	return fault
}

// referenceName reads &name; or %name;.
func (s *Scanner) referenceName() string {
	start := s.at
	s.at += 1 + NameLength(s.text[start+1:])
	name := s.text[start+1 : s.at]
	if name == "" || !s.skip(";") {
		hint := "write &amp; for an ampersand"
		if s.text[start] == '%' {
			hint = "write &#37; for a percent sign"
		}
		fail(s.errorf(start, `"%c" does not begin a reference such as %[1]cname;`, s.text[start]).WithHint(hint))
	}
	return name
}

func (s *Scanner) characterReference() string {
	start := s.at
	base := 10
	s.expect("&#")
	if s.skip("x") {
		base = 16
	}
	digits := s.text[s.at:]
	digits = digits[:nameCharsLength(digits)]
	s.at += len(digits)
	code, err := strconv.ParseUint(digits, base, 31)
	if errors.Is(err, strconv.ErrSyntax) || !s.skip(";") {
		fail(s.errorf(start, "this character reference is malformed").WithHint("write it as &#233; or &#xE9;"))
	}
	if !isChar(rune(code)) {
		fail(s.errorf(start, "%s is not a character that XML allows", excerpt(s.text[start:s.at])))
	}
	return string(rune(code))
}

// enter starts reading an entity whose reference is at start.
func (s *Scanner) enter(e *entity, start int) {
	if err := s.tryEnter(e, start); err != nil {
		fail(s.errorf(start, "%s was not read: %w", e, err).WithNote(e.pos, "it is declared here"))
	}
}

// tryEnter returns an error only if the entity's file cannot be read.
func (s *Scanner) tryEnter(e *entity, start int) error {
	switch {
	case e.open:
		fail(s.errorf(start, "%s refers to itself", e))
	case len(s.suspended) == maxEntityDepth:
		fail(s.errorf(start, "entities are nested deeper than the limit of %d", maxEntityDepth))
	}
	next := input{
		text: e.text, reference: s.posAt(start), entity: e, depth: len(s.open) + s.sections, external: s.external,
	}
	if e.external {
		source, err := s.load(e)
		if err != nil {
			return err
		}
		next.text = source.Text
		next.source = source
		next.external = e.parameter
	}
	s.charge(len(next.text), start)
	e.open = true
	s.suspended = append(s.suspended, s.input)
	s.input = next
	if e.external {
		s.xmlDeclaration(true)
	}
	return nil
}

// leave goes back from an entity to the text that referred to it.
func (s *Scanner) leave() {
	s.entity.open = false
	last := len(s.suspended) - 1
	s.input = s.suspended[last]
	s.suspended = s.suspended[:last]
}

// charge counts bytes that the document gains without holding them.
func (s *Scanner) charge(size, start int) {
	s.expanded += int64(size)
	if s.expanded > freeExpansion+expansionRatio*s.size || s.expanded > MaxSize && s.feed == nil {
		const format = "entities and attribute defaults expand past the limit of %d MiB " +
			"plus %d times the document's size"
		fail(s.errorf(start, format, freeExpansion>>20, expansionRatio))
	}
	// A value is put together in a buffer that grows by copying.
	const copies = 5
	s.expandedInToken += int64(size)
	if s.memoryLimit != 0 && copies*s.expandedInToken > s.memoryLimit {
		fail(s.errorf(start, "%w", budget.Exceeded(s.memoryLimit)))
	}
	if s.ctx != nil && s.ctx.Err() != nil {
		fail(s.errorf(start, "%w", context.Cause(s.ctx)))
	}
}

// load reads each file once, however many entities name it, so that repeating it counts as expansion and not as size.
func (s *Scanner) load(e *entity) (*diag.Source, error) {
	path, err := confine.ResolveURI(e.pos.File(), e.systemID)
	switch {
	case err != nil:
		return nil, err
	case s.readFile == nil:
		return nil, errNoFiles
	case s.files[path] == nil:
		data, err := s.readFile(path)
		if err != nil {
			return nil, err
		}
		s.files[path] = s.decode(path, data)
	}
	return s.files[path], nil
}
