// Package scan turns the bytes of an XML 1.0 document into tags and text, with entities expanded and defaults
// supplied, and refuses what is not well-formed. It builds no tree and knows nothing of namespaces.
package scan

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// The limits past which a document is refused.
const (
	MaxDepth = 2000
	MaxSize  = 512 << 20

	maxEntityDepth = 100
	// MaxAttributes is the most that one tag may have.
	MaxAttributes = 100_000
	// Entities and defaults may add freeExpansion bytes, and expansionRatio times the size of the files.
	freeExpansion  = 4 << 20
	expansionRatio = 10
)

// Kind says what a token is.
type Kind uint8

// The kinds of token. An empty element gives a StartTag and an EndTag, and a run of text may give many a Text.
const (
	StartTag Kind = iota
	EndTag
	Text
	Comment
	Instruction
	// Lost stands in place of a row that could not be read, and Flaw spoils the elements around it.
	// Only formats other than XML go on after a fault.
	Lost
	Flaw
	// Blank has the Name of a key of JSON whose value makes no element.
	Blank
)

// Token is one piece of a document. It is valid until the next one.
type Token struct {
	Kind       Kind
	Pos        diag.Pos
	Name, Text string
	Attributes []Attribute
	// Verbatim says that Text stands in the source at Pos, byte for byte.
	Verbatim bool
	// IsRow marks the start tag of a spreadsheet's row.
	IsRow bool
	// IsObject and IsFalse mark the start tags of those values of JSON.
	IsObject, IsFalse bool
	// Fault is what is Lost, or the Flaw.
	Fault *diag.Diagnostic
}

// Attribute is an attribute with its value normalised.
type Attribute struct {
	Name, Value string
	Pos         diag.Pos
	IsID        bool
}

// ReadFile reads a local file that a DTD names.
type ReadFile func(path string) ([]byte, error)

// Scanner reads one document.
type Scanner struct {
	// input is the text being read, and suspended has those whose references led to it, outermost first.
	input
	suspended []input
	// start decodes the document. It is put off until Run, which catches its faults.
	start    func()
	document *diag.Source
	readFile ReadFile
	files    map[string]*diag.Source
	// feed is nil if the whole document is at hand.
	feed *feed

	emit  func(*Token) error
	token Token
	open  []openTag

	doctype    Doctype
	standalone bool
	version    string
	sections   int // conditional sections now open
	// unread explains the parts of the DTD that were passed over, in case an entity turns out to be missing.
	unread []diag.Note
	// usualPrefixes has the depth of the outermost open element that declares each, if part of the DTD is unread.
	usualPrefixes map[string]int

	// size is the bytes read, held those of them that stay in memory, and expanded those that entities have added.
	size, held, expanded int64
	// expandedInToken is the part of expanded that the next token holds, as the value of an attribute does.
	expandedInToken int64
	// memoryLimit may be 0, and ctx nil.
	memoryLimit   int64
	ctx           context.Context
	warnings      diag.List
	warnedOfColon bool
}

// input is a text being read: the document, its external DTD, or an entity.
type input struct {
	text string
	at   int
	// source is nil for an internal entity, all of whose positions are its reference.
	source    *diag.Source
	reference diag.Pos
	entity    *entity
	// depth is how many elements, or in the DTD sections, were open when the text began.
	depth int
	// external is set within the external DTD or an external parameter entity, where more is allowed.
	external bool
	// inDeclaration is set for a parameter entity that was referred to inside a declaration.
	inDeclaration bool
}

type openTag struct {
	name string
	pos  diag.Pos
}

// Bytes scans a file in the encoding that it declares. readFile may be nil.
func Bytes(name string, data []byte, readFile ReadFile) *Scanner {
	s := &Scanner{readFile: readFile}
	s.start = func() { s.begin(s.decode(name, data)) }
	return s
}

// String scans UTF-8 text, which may begin with white space.
func String(name, text string, readFile ReadFile) *Scanner {
	s := &Scanner{readFile: readFile}
	s.start = func() {
		s.begin(s.newSource(name, strings.TrimPrefix(text, byteOrderMark)))
		s.space()
	}
	return s
}

func (s *Scanner) begin(source *diag.Source) {
	s.document = source
	s.input = input{text: source.Text, source: source}
}

// Limit stops the expansion of entities when ctx is done, or one token would fill the memory. What takes the tokens
// has to do the rest, since only it knows what it keeps.
func (s *Scanner) Limit(ctx context.Context, memory int64) {
	s.ctx = ctx
	s.memoryLimit = memory
}

// Run calls emit with each token, and stops at the first fault in the document or error from emit.
func (s *Scanner) Run(emit func(*Token) error) error {
	s.emit = emit
	return catch(func() {
		s.start()
		s.xmlDeclaration(false)
		s.prolog()
		s.startTag()
		for len(s.open) > 0 {
			if s.feed != nil {
				s.advance()
			}
			s.content()
		}
		s.epilog()
	})
}

// Source returns the document's decoded text.
func (s *Scanner) Source() *diag.Source { return s.document }

// Doctype returns the document type declaration, which is zero if there is none.
func (s *Scanner) Doctype() Doctype { return s.doctype }

// Size returns how many bytes of text were read from files.
func (s *Scanner) Size() int64 { return s.size }

// Warnings returns those about what has been read.
func (s *Scanner) Warnings() diag.List { return s.warnings }

// stop unwinds the scanner: every fault is fatal, as XML requires.
type stop struct{ err error }

func fail(err error) { panic(stop{err}) }

// catch turns a call of fail into an error. Any other panic goes on.
func catch(scan func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case stop:
			err = r.err
		default:
			panic(r)
		}
	}()
	scan()
	return nil
}

func (s *Scanner) send(kind Kind, pos diag.Pos, name, text string) {
	s.token.Kind = kind
	s.token.Pos = pos
	s.token.Name = name
	s.token.Text = text
	s.expandedInToken = 0
	if err := s.emit(&s.token); err != nil {
		fail(err)
	}
}

func (s *Scanner) pos() diag.Pos { return s.posAt(s.at) }

func (s *Scanner) posAt(offset int) diag.Pos {
	if s.source == nil {
		return s.reference
	}
	return s.source.At(offset)
}

// errorf describes a fault at an offset in the present input, and says which entity led there.
func (s *Scanner) errorf(offset int, format string, args ...any) *diag.Diagnostic {
	d := diag.Errorf(s.posAt(offset), format, args...)
	switch {
	case s.entity == nil:
	case s.source == nil:
		d = d.WithNote(s.entity.pos, "in the text of "+s.entity.String()+", declared here")
	default:
		d = d.WithNote(s.reference, "in "+s.entity.String()+", read from here")
	}
	return d
}

func (s *Scanner) expected(what string) *diag.Diagnostic {
	s.refill()
	found := "the end of the file"
	if r, size := utf8.DecodeRuneInString(s.text[s.at:]); size > 0 {
		found = fmt.Sprintf("%q", r)
	} else if s.source == nil {
		found = "the end of the text"
	}
	return s.errorf(s.at, "expected %s, found %s", what, found)
}

func (s *Scanner) atEnd() bool { return s.at >= len(s.text) }

// peek returns 0, which no document holds, at the end.
func (s *Scanner) peek() byte {
	if s.atEnd() {
		return 0
	}
	return s.text[s.at]
}

func (s *Scanner) sees(text string) bool { return strings.HasPrefix(s.text[s.at:], text) }

func (s *Scanner) skip(text string) bool {
	seen := s.sees(text)
	if seen {
		s.at += len(text)
	}
	return seen
}

func (s *Scanner) expect(text string) {
	if !s.skip(text) {
		fail(s.expected(fmt.Sprintf("%q", text)))
	}
}

// space skips white space and reports whether there was any.
func (s *Scanner) space() bool {
	start := s.at
	for isSpace(s.peek()) {
		s.at++
	}
	s.refill()
	return s.at > start
}

func (s *Scanner) name(what string) string {
	length := NameLength(s.text[s.at:])
	if length == 0 {
		fail(s.expected(what))
	}
	s.at += length
	return s.text[s.at-length : s.at]
}

// plainName reads a name that Namespaces in XML allows no colon. The first that has one gets a warning.
func (s *Scanner) plainName(what string) string {
	pos := s.pos()
	name := s.name(what)
	if !s.warnedOfColon && strings.Contains(name, ":") {
		s.warnedOfColon = true
		s.warnings = append(s.warnings, diag.Warningf(pos, "%s should have no colon", what))
	}
	return name
}

// until returns the text up to a closing mark and moves past both. What is unclosed is reported at start.
func (s *Scanner) until(closing, what string, start int) string {
	length := strings.Index(s.text[s.at:], closing)
	for length < 0 && s.lengthen(start) {
		length = strings.Index(s.text[s.at:], closing)
	}
	if length < 0 {
		fail(s.errorf(start, "this %s is never closed", what).WithHint("end it with " + closing))
	}
	text := s.text[s.at : s.at+length]
	s.at += length + len(closing)
	return text
}

func (s *Scanner) atQuote() bool { return s.peek() == '"' || s.peek() == '\'' }

// quoted returns what is between quotation marks, as it stands.
func (s *Scanner) quoted() string {
	if !s.atQuote() {
		fail(s.expected("a value in quotation marks").WithHint(`put straight quotation marks around it: "..."`))
	}
	s.at++
	return s.until(s.text[s.at-1:s.at], "quoted value", s.at-1)
}

// excerpt shortens a user's text for a message.
func excerpt(text string) string {
	short := fmt.Sprintf("%.80s", text)
	if len(short) < len(text) {
		short += "..."
	}
	return short
}
