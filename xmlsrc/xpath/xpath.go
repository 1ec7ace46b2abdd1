// Package xpath evaluates XPath 1.0 expressions and XSLT 1.0 match patterns over xmlsrc's DOM.
// It knows nothing of scripts or rules. What it compiles is immutable, and safe to share between goroutines.
package xpath

import (
	"context"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// The limits past which an expression is refused.
const (
	maxLength  = 100_000
	maxNesting = 200
	maxString  = xmlsrc.MaxSize
)

// Options gives meaning to the names in an expression. The zero value is plain XPath 1.0.
type Options struct {
	// Namespaces maps prefixes to namespaces. The prefix xml is always known.
	Namespaces map[string]string
	// DocumentPrefixes lets a prefix that is not in Namespaces match names that the document writes with it.
	DocumentPrefixes bool
	// DefaultNamespace is the namespace of element names without a prefix.
	DefaultNamespace string
	// AnyNamespace lets an element name without a prefix match in every namespace. It overrides DefaultNamespace.
	AnyNamespace bool
	// Functions adds functions, by the name that expressions write. XPath's own cannot be replaced.
	Functions map[string]Function
	// Strict, unless it is nil, makes errors of a misspelt name, of text that is used as a number and is none,
	// and of NaN or an infinity as a result. A name with ? after it may be absent.
	// It also lets sum take a term to work out at each node, as in sum(item, price * count).
	Strict *Strict
}

// Strict is what strict expressions need to know.
type Strict struct {
	// IsKnown reports whether the expressions' author uses a name anywhere. See [xmlsrc.Node.Meant].
	IsKnown func(name string) bool
}

// Function is an extension function. It is given the Env's context and the context node,
// and may be called more or less often than the expression suggests.
type Function func(ctx context.Context, n *xmlsrc.Node, args []Value) (Value, error)

// Env is what evaluation needs besides a node; nil will do. It belongs to one goroutine at a time.
// Keep one for a whole document: it remembers the positions that patterns have counted, and what long walks have found.
type Env struct {
	// Context stops an evaluation when it is done. It may be nil.
	Context context.Context
	// Variables returns the value of $name. It may be nil.
	Variables func(name string) (Value, bool)

	// Position and Size, unless they are 0, are what position() and last() give outside any predicate.
	Position, Size int

	selections map[selectionKey]selection
	caches     []*cache
	// spare is the run of the last match or evaluation, for the next one to use.
	spare *run
}

// focusOn returns where an expression starts.
func (env *Env) focusOn(n *xmlsrc.Node) focus {
	if env == nil || env.Size == 0 {
		return focus{n, 1, 1}
	}
	return focus{n, env.Position, env.Size}
}

// Error is a fault in an expression, found when compiling or evaluating it.
type Error struct {
	Expression string
	// Offset is in bytes from the start of the expression.
	Offset  int
	Message string
	// Hint is the fix, where there is one.
	Hint string
	// Cause is the context's error, or an extension function's.
	Cause error
}

func (e *Error) Error() string {
	character := utf8.RuneCountInString(e.Expression[:e.Offset]) + 1
	return fmt.Sprintf("%s, at character %d of the XPath %.200q", e.Message, character, e.Expression)
}

func (e *Error) Unwrap() error { return e.Cause }

func errorf(offset int, format string, args ...any) *Error {
	err := fmt.Errorf(format, args...)
	return &Error{Offset: offset, Message: err.Error(), Cause: errors.Unwrap(err)}
}

func (e *Error) withHint(hint string) *Error {
	e.Hint = hint
	return e
}

// catch turns the *Error that unwinds a parser or an evaluation into a result. It must be deferred.
func catch(source string, err *error) {
	switch r := recover().(type) {
	case nil:
	case *Error:
		r.Expression = source
		*err = r
	default:
		panic(r)
	}
}

// Expr is a compiled expression.
type Expr struct {
	source string
	root   expr
	strict *Strict
	// field is set if the whole expression is one step that names a child or an attribute.
	field *step
}

// Compile compiles an expression. An error is an *Error.
func Compile(source string, options Options) (_ *Expr, err error) {
	defer catch(source, &err)
	p := newParser(source, options)
	root := p.expression()
	p.end()
	return &Expr{source, root, options.Strict, fieldOf(root)}, nil
}

// String returns the expression as written.
func (e *Expr) String() string { return e.source }

// Eval returns the expression's value at a node. An error is an *Error.
func (e *Expr) Eval(n *xmlsrc.Node, env *Env) (_ Value, err error) {
	defer catch(e.source, &err)
	r := newRun(n, env, e.strict)
	v := e.root.eval(r, env.focusOn(n))
	r.checkFinite(v)
	v.nodes = r.own(v.nodes)
	r.end()
	return v, nil
}

// Text returns the expression's value at a node, converted as string() does. An error is an *Error.
func (e *Expr) Text(n *xmlsrc.Node, env *Env) (_ Value, err error) {
	defer catch(e.source, &err)
	r := newRun(n, env, e.strict)
	v := r.textValue(e.root, env.focusOn(n))
	r.end()
	return v, nil
}

// Select returns the nodes that the expression selects, in document order. Any other value is an error.
func (e *Expr) Select(n *xmlsrc.Node, env *Env) (_ []*xmlsrc.Node, err error) {
	defer catch(e.source, &err)
	r := newRun(n, env, e.strict)
	return r.own(r.nodes(e.root, env.focusOn(n), 0)), nil
}
