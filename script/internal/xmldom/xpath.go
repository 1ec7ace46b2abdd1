package xmldom

import (
	"context"
	"errors"
	"math"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// scopeBuiltin holds a program's default Scope.
const scopeBuiltin = "$xpathScope"

// maxCached is in bytes of expressions. Scripts that build expressions from data would fill any cache.
const maxCached = 256 << 10

// Scope gives meaning to the names in XPath expressions, and keeps them compiled. Contexts may share it.
type Scope struct {
	options  xpath.Options
	compiled sync.Map // string to *xpath.Expr
	size     atomic.Int64
	// lenient serves the code that is not strict. It is nil unless the options are strict.
	lenient *Scope
}

// NewScope returns a scope that compiles with these options. Their Strict is only for strict code.
func NewScope(options xpath.Options) *Scope {
	scope := &Scope{options: options}
	if options.Strict != nil {
		options.Strict = nil
		scope.lenient = NewScope(options)
	}
	return scope
}

// Compile returns an expression, compiling it only if it is new.
func (s *Scope) Compile(text string) (*xpath.Expr, error) {
	if found, ok := s.compiled.Load(text); ok {
		return found.(*xpath.Expr), nil
	}
	text = strings.Clone(text) // it may be a part of something large
	expr, err := xpath.Compile(text, s.options)
	if err != nil {
		return nil, err
	}
	if s.size.Add(int64(len(text))) > maxCached {
		s.compiled.Clear()
		s.size.Store(0)
	}
	s.compiled.Store(text, expr)
	return expr, nil
}

// query is what the evaluations in one context share.
type query struct {
	env       *xpath.Env
	variables map[string]xpath.Value
	// defaultScope and recent spare the commonest queries any lookup in a map.
	defaultScope *Scope
	recent       [16]recentExpr
}

// recentExpr is an expression that a scope has compiled.
type recentExpr struct {
	scope *Scope
	expr  *xpath.Expr
}

// limited lets a script's time limit stop an evaluation, as a cancellation does.
type limited struct {
	context.Context
	script *vm.Context
}

func (l limited) Err() error { return l.script.Poll() }

func (s *state) scope(c *vm.Context) (*Scope, error) {
	if s.host.Scope != nil {
		if scope := s.host.Scope(c); scope != nil {
			return scope, nil
		}
	}
	if s.query.defaultScope == nil {
		holder, err := c.Builtin(scopeBuiltin)
		if err != nil {
			return nil, err
		}
		s.query.defaultScope, _ = vm.HostData[*Scope](holder)
	}
	return s.query.defaultScope, nil
}

// compile returns an expression as the running code means it.
func (s *state) compile(c *vm.Context, text string) (*xpath.Expr, error) {
	scope, err := s.scope(c)
	if err != nil {
		return nil, err
	}
	if scope.lenient != nil && !c.IsStrict() {
		scope = scope.lenient
	}
	place := len(text)
	if text != "" {
		place += int(text[0]) + int(text[len(text)-1])
	}
	recent := &s.query.recent[place%len(s.query.recent)]
	if recent.scope != scope || recent.expr.String() != text {
		expr, err := scope.Compile(text)
		if err != nil {
			return nil, xpathFailure(c, err)
		}
		*recent = recentExpr{scope, expr}
	}
	return recent.expr, nil
}

// evaluator is one of the ways to evaluate an expression: Eval or Text.
type evaluator func(*xpath.Expr, *xmlsrc.Node, *xpath.Env) (xpath.Value, error)

// evaluate takes the object of the expression's variables, or null.
func (s *state) evaluate(
	c *vm.Context, eval evaluator, expr *xpath.Expr, n *xmlsrc.Node, given vm.Value,
) (xpath.Value, error) {
	variables, err := variablesOf(c, given.Object())
	if err != nil {
		return xpath.Value{}, err
	}
	q := &s.query
	if q.env == nil {
		q.env = &xpath.Env{Context: limited{c.Cancellation(), c}, Variables: func(name string) (xpath.Value, bool) {
			v, ok := q.variables[name]
			return v, ok
		}}
	}
	outer := q.variables // an extension function may run a script that evaluates more
	q.variables = variables
	result, err := eval(expr, n, q.env)
	q.variables = outer
	return result, xpathFailure(c, err)
}

func xpathFailure(c *vm.Context, err error) error {
	fault, ok := errors.AsType[*xpath.Error](err)
	if !ok {
		return err
	}
	if stopped := c.Poll(); stopped != nil {
		return stopped
	}
	return &vm.Exception{Type: exceptionType, Message: fault.Error(), Hint: fault.Hint, Cause: err}
}

func variablesOf(c *vm.Context, o *vm.Object) (map[string]xpath.Value, error) {
	if o == nil {
		return nil, nil
	}
	variables := map[string]xpath.Value{}
	for _, name := range o.Keys() {
		switch v := o.Get(name); {
		case v.IsNull():
			variables[name] = xpath.NodeSet()
		case v.Kind() == vm.KindBool:
			variables[name] = xpath.Boolean(v.Truthy())
		case v.Host() != nil && v.IsText() && !v.Truthy():
			variables[name] = xpath.FalseText()
		case v.IsNumber():
			variables[name] = xpath.Number(v.Double())
		case Unwrap(v) != nil:
			variables[name] = xpath.NodeSet(Unwrap(v))
		case v.IsArray():
			nodes, err := unwrapAll(v.Object())
			if err != nil {
				return nil, err
			}
			variables[name] = xpath.NodeSet(nodes...)
		default:
			text, err := c.ToString(v)
			if err != nil {
				return nil, err
			}
			variables[name] = xpath.String(text)
		}
	}
	return variables, nil
}

func unwrapAll(array *vm.Object) ([]*xmlsrc.Node, error) {
	nodes := make([]*xmlsrc.Node, array.Len())
	for i, v := range array.All() {
		nodes[i] = Unwrap(v)
		if nodes[i] == nil {
			return nil, vm.Errorf(vm.ArgumentException,
				"XPath needs an array of nodes, but element %d is %s", i, v.TypeName())
		}
	}
	return nodes, nil
}

func queryMethods() []*vm.Function {
	type converter func(*vm.Context, xpath.Value) (vm.Value, error)
	// A shortcut makes the result from the first node of a bare name, without an evaluation.
	type shortcut func(c *vm.Context, expr *xpath.Expr, field *xmlsrc.Node) (vm.Value, error)
	querier := func(name string, fromField shortcut, eval evaluator, convert converter) *vm.Function {
		return method(name+"(node, expression: string, variables?: object)",
			func(c *vm.Context, n *xmlsrc.Node, args []vm.Value) (vm.Value, error) {
				s := vm.Attached[state](c)
				expr, err := s.compile(c, args[0].Str())
				if err != nil {
					return vm.Value{}, err
				}
				if field := expr.Field(n); field != nil && args[1].IsNull() {
					return fromField(c, expr, field)
				}
				result, err := s.evaluate(c, eval, expr, n, args[1])
				if err != nil {
					return vm.Value{}, err
				}
				return convert(c, result)
			})
	}
	return []*vm.Function{
		querier("xpath", allFields, (*xpath.Expr).Eval, fromXPath),
		querier("string", textOfField, (*xpath.Expr).Text, fromXPath),
		querier("first", firstField, (*xpath.Expr).Eval, func(c *vm.Context, v xpath.Value) (vm.Value, error) {
			if err := needNodes(v); err != nil || len(v.Nodes()) == 0 {
				return vm.Value{}, err
			}
			return Wrap(c, v.Nodes()[0]), nil
		}),
	}
}

func firstField(c *vm.Context, _ *xpath.Expr, field *xmlsrc.Node) (vm.Value, error) {
	return Wrap(c, field), nil
}

func allFields(c *vm.Context, expr *xpath.Expr, field *xmlsrc.Node) (vm.Value, error) {
	fields := make([]*xmlsrc.Node, 0, 8) // on the stack, and enough for most records
	for ; field != nil; field = expr.NextField(field) {
		fields = append(fields, field)
	}
	return wrapAll(c, fields), nil
}

func textOfField(c *vm.Context, _ *xpath.Expr, field *xmlsrc.Node) (vm.Value, error) {
	if field.IsFalse() {
		return falseText(c)
	}
	return c.NewString(field.Text())
}

func needNodes(v xpath.Value) error {
	if v.Type() != xpath.NodeSetType {
		return vm.Errorf(exceptionType, "the XPath must select nodes, but gives a %s", v.Type())
	}
	return nil
}

func fromXPath(c *vm.Context, v xpath.Value) (vm.Value, error) {
	switch v.Type() {
	case xpath.NodeSetType:
		return wrapAll(c, v.Nodes()), nil
	case xpath.BooleanType:
		return vm.Bool(v.Boolean()), nil
	case xpath.NumberType:
		if n := v.Number(); n == math.Trunc(n) && math.Abs(n) < 1<<53 {
			return vm.Int(int64(n)), nil
		}
		return vm.Double(v.Number()), nil
	}
	if v.String() != "" && !v.Boolean() { // only the text of JSON's false is so
		return falseText(c)
	}
	return c.NewString(v.String())
}

// ArrayMethods lets an array of nodes be queried in turn.
func ArrayMethods() []*vm.Function {
	return []*vm.Function{vm.NewFunction("xpath(nodes: array, expression: string, variables?: object)", queryEach)}
}

func queryEach(c *vm.Context, args []vm.Value) (vm.Value, error) {
	nodes, err := unwrapAll(args[0].Object())
	if err != nil {
		return vm.Value{}, err
	}
	var selected []*xmlsrc.Node
	seen := map[*xmlsrc.Node]bool{}
	s := vm.Attached[state](c)
	for _, n := range nodes {
		expr, err := s.compile(c, args[1].Str())
		if err != nil {
			return vm.Value{}, err
		}
		result, err := s.evaluate(c, (*xpath.Expr).Eval, expr, n, args[2])
		if err == nil {
			err = needNodes(result)
		}
		if err == nil {
			err = c.Poll()
		}
		if err != nil {
			return vm.Value{}, err
		}
		for _, found := range result.Nodes() {
			if !seen[found] {
				seen[found] = true
				selected = append(selected, found)
			}
		}
	}
	// A node-set puts them in the order of the document.
	return wrapAll(c, xpath.NodeSet(selected...).Nodes()), nil
}
