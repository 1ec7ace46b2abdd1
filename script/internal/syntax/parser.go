// Package syntax turns Kilite source into a tree. It knows no scope, value or bytecode.
//
// The parser descends recursively, with a method for each construct that is named after what it reads. It asks the
// scanner for one token at a time, and reads strings and regular expressions from the source itself.
//
// A fault that leaves the intent plain is recorded by report, and parsing goes on. Any other goes through fail, which
// panics with abandon. guardedStatement recovers and skips to the next statement, so one run finds several faults.
package syntax

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/internal/diag"
)

const (
	// MaxNesting is how deep statements, brackets and operators may nest.
	MaxNesting = 1000
	// MaxFaults is how many errors are reported for one file.
	MaxFaults = 20
)

// ErrIncomplete is the cause of an error that more text could mend, as at an interactive prompt.
var ErrIncomplete = errors.New("the script is incomplete")

// Parse reads a whole script. Its error is a diag.List.
func Parse(source *diag.Source) (*File, error) {
	if !utf8.ValidString(source.Text) {
		return nil, diag.List{encodingFault(source)}
	}
	p := &parser{source: source, scanner: scanner{text: source.Text}, openString: -1}
	p.resumeAt(len(p.text) - len(strings.TrimPrefix(p.text, "\uFEFF")))
	file := &File{Body: p.statements()}
	for p.token != endOfFile {
		p.report(p.start, "this } closes nothing")
		p.next()
		p.statements()
	}
	if p.faults != nil {
		return nil, p.faults
	}
	return file, nil
}

func encodingFault(source *diag.Source) *diag.Diagnostic {
	offset := 0
	for {
		r, size := utf8.DecodeRuneInString(source.Text[offset:])
		if r == utf8.RuneError && size == 1 {
			return diag.Errorf(source.At(offset), "the script is not UTF-8 text").WithHint("save it as UTF-8")
		}
		offset += size
	}
}

type parser struct {
	scanner
	source    *diag.Source
	faults    diag.List
	stopped   bool // nothing more is read or reported
	depth     int  // how deeply the construct being read is nested
	functions int  // how many have begun so far
	// openString is where the string being read began, or -1.
	openString int
	// noBlock is set where a brace begins a body and so cannot be a trailing block.
	noBlock bool
	// Kilite reserves func and Kinx native, and each lets a variable have the other's name.
	funcIsName, nativeIsName bool
	// bareRange is the last range read, unless parentheses have closed since.
	bareRange Expr
}

// abandon unwinds the parser to the statement that holds a fault.
type abandon struct{}

// report records a fault. A second on the same line is dropped, since it most often follows from the first.
func (p *parser) report(offset int, format string, args ...any) *diag.Diagnostic {
	fault := diag.Errorf(p.source.At(offset), format, args...)
	if p.stopped {
		return fault
	}
	if count := len(p.faults); count > 0 && offset <= p.lineEnd(p.faults[count-1].Pos.Offset) {
		return fault
	}
	if p.token == endOfFile && p.faults == nil {
		fault.Cause = ErrIncomplete
	}
	p.faults = append(p.faults, fault)
	if len(p.faults) == MaxFaults {
		p.stop()
	}
	return fault
}

func (p *parser) stop() {
	p.stopped = true
	p.resumeAt(len(p.text))
}

func (p *parser) fail(offset int, format string, args ...any) {
	p.report(offset, format, args...)
	panic(abandon{})
}

func (p *parser) failWithHint(offset int, message, hint string) {
	p.report(offset, "%s", message).WithHint(hint)
	panic(abandon{})
}

// unexpected fails at the current token, which is not what was wanted.
func (p *parser) unexpected(wanted string) {
	found := fmt.Sprintf("%q", p.spelling())
	switch {
	case p.token == endOfFile:
		p.fail(p.previous, "expected %s, but the script ends here", wanted)
	case p.token == illegal && strings.HasPrefix(p.spelling(), "/*"):
		p.failUnclosed(p.start, "comment")
	case p.token == illegal:
		r, _ := utf8.DecodeRuneInString(p.spelling())
		p.fail(p.start, "the character %#U cannot stand outside a string", r)
	case p.token == arrow && strings.HasSuffix(p.text[:p.previous], ")"):
		p.failWithHint(p.start, "this => follows no lambda's parameters", "a lambda begins with &, as in &(a) => a + 1")
	case p.token == Set && p.start == p.previous && strings.HasSuffix(p.text[:p.start], "="):
		p.failWithHint(p.start, "there is no === or !==", "write == or !=")
	case p.token == name && p.spelling() == "of" && wanted == `";"`:
		p.failWithHint(p.start, "there is no for … of", "write for (var item in items)")
	case p.token == quote:
		found = "a string"
	case p.token.isKeyword():
		found = "the keyword " + p.spelling()
	}
	p.fail(p.start, "expected %s, found %s", wanted, found)
}

func (p *parser) failUnclosed(offset int, what string) {
	p.resumeAt(len(p.text))
	p.openString = -1
	p.report(offset, "this %s is never closed", what)
	p.stop()
	panic(abandon{})
}

func (p *parser) here() At { return At(p.start) }

// accept moves past the current token if it is t, and reports whether it was.
func (p *parser) accept(t Token) bool {
	if p.token != t {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(t Token) {
	if !p.accept(t) {
		p.unexpected(fmt.Sprintf("%q", t))
	}
}

// closeList expects the bracket that ends a list opened at an offset.
func (p *parser) closeList(t Token, opened At) {
	if p.token == endOfFile {
		p.failUnclosed(int(opened), p.text[opened:opened+1])
	}
	if !p.accept(t) {
		p.unexpected(fmt.Sprintf("%q or %q", comma, t))
	}
}

// endStatement goes on without the semicolon where the line or the block ends, since the intent is plain.
func (p *parser) endStatement() {
	switch {
	case p.accept(semicolon):
	case p.token != illegal && (p.token == rightBrace || p.token == endOfFile || p.startsLine()):
		p.report(p.previous, "the statement has no ; at its end").WithHint("add ;")
	default:
		p.unexpected(`";"`)
	}
}

// descend counts one more level of nesting, so that no script can overflow Go's stack.
// The caller lowers depth again when it is done.
func (p *parser) descend() {
	p.depth++
	if p.depth > MaxNesting {
		p.report(p.start, "the script nests more than %d deep", MaxNesting)
		p.stop()
		panic(abandon{})
	}
}

// statements reads up to a closing brace or the end.
func (p *parser) statements() []Stmt {
	var list []Stmt
	for p.token != rightBrace && p.token != endOfFile {
		if s := p.guardedStatement(); s != nil {
			list = append(list, s)
		}
	}
	return list
}

// guardedStatement returns nil for a faulty statement, having skipped what is left of it.
func (p *parser) guardedStatement() (s Stmt) {
	// A panic skips the code that would restore these.
	start := p.start
	braces := p.braces
	depth := p.depth
	noBlock := p.noBlock
	openString := p.openString
	defer func() {
		if s != nil {
			return
		}
		if cause := recover(); cause != (abandon{}) {
			panic(cause)
		}
		if p.openString != openString && !p.stopped {
			// There is no telling where a faulty string ends: take it to be with its line.
			p.resumeAt(p.lineEnd(p.start))
		}
		p.depth = depth
		p.noBlock = noBlock
		p.openString = openString
		p.skipStatement(start, braces)
	}()
	p.noBlock = false
	s = p.statement()
	p.noBlock = noBlock
	return s
}

// skipStatement moves to where the next statement seems to begin, given the offset of the faulty one and the
// number of braces that were open there.
func (p *parser) skipStatement(start, braces int) {
	for p.token != endOfFile {
		if p.braces <= braces {
			if p.token == rightBrace || p.accept(semicolon) {
				return
			}
			isWord := p.token == name || p.token.isKeyword()
			if p.start > start && p.startsLine() && isWord && !p.continuesStatement() {
				return
			}
		}
		if p.token == quote {
			p.resumeAt(p.quotedEnd())
		} else {
			p.next()
		}
	}
}

// continuesStatement guesses whether a line that begins with a word belongs to the statement above it.
func (p *parser) continuesStatement() bool {
	switch p.token {
	case keyElse, keyCatch, keyFinally, keyWhen, keyOtherwise:
		return true
	}
	return p.token == name && p.text[p.previous-1] != '}' && p.text[p.previous-1] != ';'
}
