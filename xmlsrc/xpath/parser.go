package xpath

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// parser needs no separate lexer: whether * or div is an operator follows from where it stands.
// Between calls it rests after any white space.
type parser struct {
	source  string
	at      int
	options Options

	// These count the expressions and the predicates that are open.
	nesting, predicates int
	// usesPosition and usesSize are what the innermost predicate has asked of its focus so far.
	usesPosition, usesSize bool
	// usesEnv is set once the result may depend on more than the document.
	usesEnv bool
}

func newParser(source string, options Options) *parser {
	if len(source) > maxLength {
		panic(errorf(0, "the expression is longer than the limit of %d bytes", maxLength))
	}
	p := &parser{source: source, options: options}
	p.advance(0)
	return p
}

func (p *parser) rest() string { return p.source[p.at:] }

func (p *parser) advance(length int) {
	p.at = len(p.source) - len(strings.TrimLeft(p.source[p.at+length:], scan.Space))
}

func (p *parser) sees(token string) bool { return strings.HasPrefix(p.rest(), token) }

func (p *parser) skip(token string) bool {
	seen := p.sees(token)
	if seen {
		p.advance(len(token))
	}
	return seen
}

func (p *parser) expect(token string) {
	if !p.skip(token) {
		panic(p.expected(fmt.Sprintf("%q", token)))
	}
}

func (p *parser) end() {
	if p.rest() != "" {
		panic(p.expected("an operator or the end"))
	}
}

func (p *parser) expected(what string) *Error {
	if p.rest() == "" {
		return errorf(p.at, "expected %s, found the end", what)
	}
	_, size := utf8.DecodeRuneInString(p.rest())
	fault := errorf(p.at, "expected %s, found %.40q", what, p.rest()[:max(size, len(localName(p.rest())))])
	before := strings.TrimRight(p.source[:p.at], scan.Space)
	switch {
	case p.sees("=") && strings.HasSuffix(before, "="):
		fault.Hint = "XPath writes = for equality"
	case p.sees("&&"), p.sees("||"), p.sees("!"), p.sees("%"):
		fault.Hint = "XPath writes and, or, not(...) and mod"
	case p.sees(","):
		fault.Hint = "XPath joins alternatives with |"
	case localName(p.rest()) != "" && len(before) < p.at:
		fault.Hint = "write a/b for a child, and a//b for a descendant"
	}
	return fault
}

// localName returns the name without a colon that text starts with.
func localName(text string) string {
	name, _, _ := strings.Cut(text[:scan.NameLength(text)], ":")
	return name
}

// peekName returns the name, prefix:name or prefix:* that comes next, and what follows it.
func (p *parser) peekName() (name, after string) {
	rest := p.rest()
	length := len(localName(rest))
	if tail, prefixed := strings.CutPrefix(rest[length:], ":"); prefixed && length > 0 {
		if strings.HasPrefix(tail, "*") {
			length += len(":*")
		} else if local := localName(tail); local != "" {
			length += len(":") + len(local)
		}
	}
	return rest[:length], strings.TrimLeft(rest[length:], scan.Space)
}

func (p *parser) expression() expr {
	p.nesting++
	if p.nesting > maxNesting {
		panic(errorf(p.at, "the expression is nested deeper than the limit of %d", maxNesting))
	}
	e := p.operation(1)
	p.nesting--
	return e
}

// peekOperator returns the binary operator that comes next, or a precedence of 0.
func (p *parser) peekOperator() (op operator, token string, precedence int) {
	word := localName(p.rest())
	for _, o := range [...]struct {
		token      string
		op         operator
		precedence int
	}{
		{"or", opOr, 1}, {"and", opAnd, 2}, {"=", opEqual, 3}, {"!=", opUnequal, 3},
		{"<=", opAtMost, 4}, {"<", opLess, 4}, {">=", opAtLeast, 4}, {">", opGreater, 4},
		{"+", opAdd, 5}, {"-", opSubtract, 5}, {"*", opMultiply, 6}, {"div", opDivide, 6}, {"mod", opModulo, 6},
	} {
		if word == o.token || word == "" && p.sees(o.token) {
			return o.op, o.token, o.precedence
		}
	}
	return 0, "", 0
}

// operation reads operands and the operators between them, as long as those have at least some precedence.
func (p *parser) operation(weakest int) expr {
	left := p.negation()
	for {
		op, token, precedence := p.peekOperator()
		if precedence < weakest {
			return left
		}
		p.expect(token)
		left = &binary{op, left, p.operation(precedence + 1)}
	}
}

func (p *parser) negation() expr {
	negated := false
	sign := 1.0
	for p.skip("-") {
		negated = true
		sign = -sign
	}
	e := p.union()
	if negated {
		return &binary{opMultiply, &literal{Number(sign)}, e}
	}
	return e
}

func (p *parser) union() expr {
	start := p.at
	first := p.pathExpression()
	if !p.sees("|") || p.sees("||") {
		return first
	}
	u := &union{[]operand{nodesOperand(first, start)}}
	for p.skip("|") {
		start = p.at
		u.operands = append(u.operands, nodesOperand(p.pathExpression(), start))
	}
	return u
}

func nodesOperand(e expr, offset int) operand {
	if t := e.resultType(); t != NodeSetType && t != unknownType {
		panic(notNodes(offset, t))
	}
	return operand{e, offset}
}

func (p *parser) pathExpression() expr {
	start := p.at
	e := p.primary()
	if e == nil {
		return p.locationPath()
	}
	if p.sees("[") {
		e = &filtered{nodesOperand(e, start), p.predicateList()}
	}
	if p.sees("/") {
		return &path{start: new(nodesOperand(e, start)), steps: p.furtherSteps(nil)}
	}
	return e
}

// primary returns nil if a location path comes next.
func (p *parser) primary() expr {
	start := p.at
	if length := numberLength(p.rest()); length > 0 {
		p.advance(length)
		return &literal{Number(parseNumber(p.source[start : start+length]))}
	}
	switch name, after := p.peekName(); {
	case p.atLiteral():
		return &literal{String(p.literal())}
	case p.skip("("):
		e := p.expression()
		p.expect(")")
		return e
	case p.skip("$"):
		name, _ = p.peekName()
		if name == "" {
			panic(p.expected("a variable's name"))
		}
		p.advance(len(name))
		p.usesEnv = true
		return &variable{name, start}
	case name != "" && strings.HasPrefix(after, "("):
		if _, isTest := kindTest(name); !isTest {
			return p.call(name)
		}
	}
	return nil
}

func (p *parser) atLiteral() bool { return p.sees(`"`) || p.sees("'") }

func (p *parser) literal() string {
	text, _, closed := strings.Cut(p.rest()[1:], p.rest()[:1])
	if !closed {
		panic(errorf(p.at, "this string is never closed"))
	}
	p.advance(len(text) + 2)
	return text
}

func (p *parser) locationPath() *path {
	e := &path{absolute: p.sees("/"), repeated: p.predicates > 0}
	if !e.absolute {
		e.steps = p.furtherSteps([]*step{p.step()})
		return e
	}
	after := strings.TrimLeft(p.rest()[1:], scan.Space)
	if p.sees("//") || localName(after) != "" || strings.IndexAny(after, "*@.") == 0 {
		e.steps = p.furtherSteps(nil)
		e.usesEnv = slices.ContainsFunc(e.steps, func(s *step) bool {
			return slices.ContainsFunc(s.predicates, func(each predicate) bool { return each.usesEnv })
		})
	} else {
		p.expect("/")
	}
	return e
}

func (p *parser) furtherSteps(steps []*step) []*step {
	for p.sees("/") {
		start := p.at
		deep := p.skip("//")
		if !deep {
			p.expect("/")
		}
		s := p.step()
		switch {
		case deep && s.axis == child && !anyPositional(s.predicates):
			s.axis = descendant // the same nodes, without a list of the whole tree between
		case deep:
			steps = append(steps, &step{axis: descendantOrSelf, test: nodeTest{anyKind: true}, offset: start})
		}
		steps = append(steps, s)
	}
	return steps
}

func (p *parser) step() *step {
	s := &step{offset: p.at, test: nodeTest{anyKind: true}}
	switch name, after := p.peekName(); {
	case p.skip(".."):
		s.axis = parent
		return s
	case p.skip("."):
		s.axis = self
		return s
	case p.skip("@"):
		s.axis = attribute
	case name != "" && strings.HasPrefix(after, "::"):
		index := slices.Index(axisNames(), name)
		if index < 0 {
			hint := diag.Suggest(name, slices.Values(axisNames()))
			panic(errorf(p.at, "there is no axis %s", name).withHint(hint))
		}
		s.axis = axis(index)
		p.advance(len(name))
		p.expect("::")
	}
	s.test = p.nodeTest(s.axis.principal())
	if s.test.local != "" && s.test.kind == s.axis.principal() {
		if isOptional := p.skip("?"); !isOptional {
			s.strict = p.options.Strict
		}
	}
	s.predicates = p.predicateList()
	s.plan()
	return s
}

func kindTest(name string) (nodeTest, bool) {
	for _, kind := range [...]xmlsrc.Kind{xmlsrc.TextNode, xmlsrc.CommentNode, xmlsrc.InstructionNode} {
		if name == kind.String() {
			return nodeTest{kind: kind}, true
		}
	}
	return nodeTest{anyKind: true}, name == "node"
}

func (p *parser) nodeTest(principal xmlsrc.Kind) nodeTest {
	if p.skip("*") {
		return nodeTest{kind: principal}
	}
	start := p.at
	name, _ := p.peekName()
	if name == "" {
		panic(p.expected("a name, a path or a value"))
	}
	p.advance(len(name))
	if !p.skip("(") {
		return p.nameTest(name, principal, start)
	}
	test, ok := kindTest(name)
	if !ok {
		panic(errorf(start, "%s() cannot be a step of a path", name).
			withHint("put the path inside the call: " + name + "(a/b)"))
	}
	if test.kind == xmlsrc.InstructionNode && p.atLiteral() {
		test.local = p.literal()
		if test.local == "" {
			// No target is a space, whereas "" would accept them all.
			test.local = " "
		}
	}
	p.expect(")")
	return test
}

func (p *parser) nameTest(name string, principal xmlsrc.Kind, start int) nodeTest {
	test := nodeTest{kind: principal, local: name, by: byNamespace}
	prefix, local, prefixed := strings.Cut(name, ":")
	if prefixed {
		test.local = strings.TrimSuffix(local, "*")
	}
	switch uri, bound := p.options.Namespaces[prefix]; {
	case !prefixed && principal != xmlsrc.ElementNode:
	case !prefixed && p.options.AnyNamespace:
		test.by = anySpace
	case !prefixed:
		test.space = p.options.DefaultNamespace
	case prefix == "xml":
		test.space = xmlsrc.XMLNamespace
	case bound:
		test.space = uri
	case p.options.DocumentPrefixes:
		test.space = prefix
		test.by = byPrefix
	default:
		panic(errorf(start, "the namespace prefix %s is not declared", prefix).
			withHint(diag.Suggest(prefix, maps.Keys(p.options.Namespaces))))
	}
	return test
}

func (p *parser) predicateList() []predicate {
	var list []predicate
	outerPosition, outerSize := p.usesPosition, p.usesSize
	p.predicates++
	for p.skip("[") {
		earlierUseEnv := p.usesEnv
		p.usesPosition = false
		p.usesSize = false
		p.usesEnv = false
		e := p.expression()
		p.expect("]")
		next := predicate{expr: e, sized: p.usesSize, usesEnv: p.usesEnv}
		p.usesEnv = p.usesEnv || earlierUseEnv
		next.positional = p.usesPosition || p.usesSize || e.resultType() == NumberType || e.resultType() == unknownType
		next.findShortCuts()
		list = append(list, next)
	}
	p.predicates--
	p.usesPosition, p.usesSize = outerPosition, outerSize
	return list
}

// findShortCuts recognises the predicates that select by position alone, such as [1], [position() < 3] and [last()].
func (p *predicate) findShortCuts() {
	position := p.expr
	exact := true
	b, ok := position.(*binary)
	if ok && isCall(b.left, "position") && (b.op == opEqual || b.op == opLess || b.op == opAtMost) {
		position = b.right
		exact = b.op == opEqual
	}
	switch position.(type) {
	case *literal, *variable:
		p.bound = position
	default:
		p.last = exact && isCall(position, "last")
	}
}
