package htmltemplate

import (
	"errors"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/xpathtext"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// This file tells fields from braces that are text.

// pattern is a text or an attribute's value, cut into what is written and what is filled in.
type pattern struct {
	node   *xmlsrc.Node
	pieces []piece
	// lookalikes are the braces in it that are text, unless the record shows that a field was meant.
	lookalikes []lookalike
}

// piece is a field, or else literal text.
type piece struct {
	field *field
	text  string
	pos   diag.Pos
}

// field is an expression at its place in the template.
type field struct {
	expr *xpath.Expr
	pos  diag.Pos
	// written is how messages quote it.
	written string
	// isHTML marks {html(…)}, whose argument is the expression.
	isHTML bool
}

// lookalike is text such as {{ name }}, {Unit price} or {customer.name}, with the path that may have been meant.
type lookalike struct {
	written string
	pos     diag.Pos
	meant   *xpath.Expr
}

// field compiles an expression. The result is never nil.
func (c *compiler) field(source string, pos diag.Pos, written string) (*field, error) {
	expr, err := xpath.Compile(source, c.options)
	f := &field{expr: expr, pos: pos, written: written}
	if err != nil {
		return f, err
	}
	c.template.hasFields = true
	for name := range strings.FieldsFuncSeq(source, func(char rune) bool { return !isInName(char) }) {
		c.names[name] = true
	}
	return f, nil
}

// fault places an error of the expression at the field.
func (f *field) fault(err error) *diag.Diagnostic {
	inXPath, ok := errors.AsType[*xpath.Error](err)
	if !ok {
		return diag.Errorf(f.pos, "%.200s: %w", f.written, err)
	}
	fault := diag.Errorf(f.pos, "%.200s: %s", f.written, inXPath.Message)
	// Two of XPath's hints are in the words of a script.
	switch {
	case strings.Contains(inXPath.Hint, "n.string("):
		return fault.WithHint("write its name without the @")
	case strings.Contains(inXPath.Hint, "Decimal("):
		return fault.WithHint(localizedHint)
	}
	return fault.WithHint(inXPath.Hint)
}

// pattern compiles a text node or an attribute.
func (c *compiler) pattern(n *xmlsrc.Node, isVerbatim bool) *pattern {
	p := &pattern{node: n}
	text := n.Text()
	if isVerbatim || !strings.Contains(text, "{") {
		return p
	}
	// literalStart is where the text begins that is in no piece yet.
	literalStart := 0
	takeLiteral := func(end, next int) {
		if end > literalStart {
			p.pieces = append(p.pieces, piece{text: text[literalStart:end], pos: n.PosAt(literalStart)})
		}
		literalStart = next
	}
	isInDoubled := false
	for at := 0; at < len(text); at++ {
		rest := text[at:]
		switch {
		case strings.HasPrefix(rest, "{{"), isInDoubled && strings.HasPrefix(rest, "}}"):
			isInDoubled = rest[0] == '{'
			if isInDoubled {
				c.noteLookalike(p, at, 2)
			}
			takeLiteral(at+1, at+2)
			at++
		case rest[0] == '{':
			f, length := c.fieldAt(p, at)
			if f != nil {
				takeLiteral(at, at+length)
				p.pieces = append(p.pieces, piece{field: f})
				at += length - 1
			}
		}
	}
	if literalStart > 0 {
		takeLiteral(len(text), len(text))
	}
	return p
}

// fieldAt returns the field that a brace opens and its length, or nil if the brace is text.
func (c *compiler) fieldAt(p *pattern, at int) (f *field, length int) {
	rest := p.node.Text()[at+1:]
	pos := p.node.PosAt(at)
	source, isClosed := upToBrace(rest)
	if !isClosed {
		if startsAsXPath(rest) {
			c.fail(diag.Errorf(pos, "this field has no closing brace").WithHint(literalHint))
		}
		return nil, 0
	}
	c.noteLookalike(p, at, 1)
	if isPlainlyText(source) {
		return nil, 0
	}
	written := "{" + source + "}"
	argument, isHTML := htmlArgument(source)
	f, err := c.field(argument, pos, written)
	if err != nil {
		if startsAsXPath(source) {
			c.fail(f.fault(err))
		}
		return nil, 0
	}
	f.isHTML = isHTML
	return f, len(written)
}

const literalHint = "to print a brace, double it, or give the element data-verbatim"

// longestField keeps the search for closing braces from taking quadratic time.
const longestField = 2000

// upToBrace returns what stands before the closing brace, which is not one inside a string.
func upToBrace(text string) (source string, isClosed bool) {
	end := xpathtext.IndexOutsideStrings(text[:min(len(text), longestField)], "{}")
	if end < 0 || text[end] == '{' {
		return "", false
	}
	return text[:end], true
}

// isPlainlyText is for what may pass as XPath, but asks nothing of a record: { x }, {1}, {2-4} and {"a"}.
func isPlainlyText(source string) bool {
	if source == "" || strings.TrimLeftFunc(source, unicode.IsSpace) != source {
		return true
	}
	if source[0] == '"' || source[0] == '\'' {
		return true
	}
	startsAtSelf := source == "." || strings.HasPrefix(source, ". ")
	return !startsAtSelf && !strings.ContainsFunc(source, unicode.IsLetter)
}

// startsAsXPath reports whether a text begins as no prose does: with a call, a path, an attribute or a variable.
func startsAsXPath(text string) bool {
	text = text[:min(len(text), longestField)]
	name := strings.TrimLeft(text, "@$")
	after := strings.TrimLeftFunc(name, isInName)
	startsWithLetter := strings.IndexFunc(name, unicode.IsLetter) == 0
	return startsWithLetter && (name != text || strings.IndexAny(after, "(/[") == 0)
}

func isInName(char rune) bool {
	return unicode.IsLetter(char) || unicode.IsDigit(char) || unicode.IsMark(char) || strings.ContainsRune("_-.", char)
}

// htmlArgument takes the call off {html(…)}.
func htmlArgument(source string) (argument string, isHTML bool) {
	inside, isCall := strings.CutPrefix(strings.TrimSpace(source), "html(")
	if !isCall || !strings.HasSuffix(inside, ")") {
		return source, false
	}
	return strings.TrimSuffix(inside, ")"), true
}

// noteLookalike records the braces at an offset if they hold a path as another template language would write it.
func (c *compiler) noteLookalike(p *pattern, at, braces int) {
	text := p.node.Text()
	source, isClosed := upToBrace(text[at+braces:])
	pos := p.node.PosAt(at)
	isJinjaTag := braces == 1 && len(source) > 2 && source[0] == '%' && source[len(source)-1] == '%'
	isMustacheSection := braces == 2 && strings.HasPrefix(source, "#") && startsAsXPath("@"+source[1:])
	if isJinjaTag || isMustacheSection {
		c.fail(diag.Errorf(pos, "this tag is another template language's").
			WithHint(`repeat an element with data-each="item", and leave one out with data-if="paid"`))
	}
	path := strings.ReplaceAll(strings.Join(strings.Fields(source), "_"), ".", "/")
	// A name in doubled braces with no spaces is the way to print {name}.
	if !isClosed || path == source || !isPlainPath(path) || strings.IndexFunc(path, unicode.IsLetter) != 0 {
		return
	}
	// The path is not strict, since it is only a guess.
	meant, err := xpath.Compile(path, xpath.Options{AnyNamespace: true, DocumentPrefixes: true})
	if err == nil {
		written := text[at:min(at+len(source)+2*braces, len(text))]
		p.lookalikes = append(p.lookalikes, lookalike{written: written, pos: pos, meant: meant})
	}
}

// isPlainPath reports whether an expression is only names, with slashes between them.
func isPlainPath(source string) bool {
	return !strings.ContainsFunc(source, func(char rune) bool { return !isInName(char) && char != '/' && char != '@' })
}

// hasFields reports whether the pattern depends on the record.
func (p *pattern) hasFields() bool {
	for _, piece := range p.pieces {
		if piece.field != nil {
			return true
		}
	}
	return false
}
