package xpath

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// call is a call of one of XPath's own functions.
type call struct {
	name string
	builtin
	args []operand
}

func (c *call) resultType() Type           { return c.result }
func (c *call) eval(r *run, f focus) Value { return c.body(arguments{r, f, c.args}) }

func isCall(e expr, name string) bool {
	c, ok := e.(*call)
	return ok && c.name == name
}

// extension is a call of a function from Options.
type extension struct {
	name     string
	offset   int
	function Function
	args     []operand
}

func (*extension) resultType() Type { return unknownType }

func (e *extension) eval(r *run, f focus) Value {
	args := make([]Value, len(e.args))
	for i, arg := range e.args {
		args[i] = arg.eval(r, f)
		args[i].nodes = slices.Clone(args[i].nodes) // They may belong to a cache, which the function must not change.
	}
	r.checkCancelled()
	v, err := e.function(r.context(), f.node, args)
	if err != nil {
		panic(errorf(e.offset, "%s(): %w", e.name, err))
	}
	return v
}

func (p *parser) call(name string) expr {
	start := p.at
	own, isOwn := builtins()[name]
	added := p.options.Functions[name]
	if !isOwn && added == nil {
		known := slices.AppendSeq(slices.Collect(maps.Keys(builtins())), maps.Keys(p.options.Functions))
		hint := diag.Suggest(name, slices.Values(known))
		panic(errorf(start, "XPath 1.0 has no function %s()", name).withHint(hint))
	}
	p.advance(len(name))
	args := p.argumentList()
	if !isOwn {
		p.usesEnv = true
		return &extension{name, start, added, args}
	}
	if name == "sum" && len(args) == 2 && p.options.Strict != nil {
		own.most = 2
		own.body = sumOfTerms
	}
	if len(args) < own.fewest || len(args) > own.most {
		panic(errorf(start, "%s() takes %s, not %d", name, own.arity(), len(args)))
	}
	if len(args) == 0 && own.most == 1 {
		args = []operand{{&path{}, start}} // the context node
	}
	if own.takesNodes {
		nodesOperand(args[0].expr, args[0].offset) // It refuses an argument that cannot give nodes.
	}
	p.usesPosition = p.usesPosition || name == "position"
	p.usesSize = p.usesSize || name == "last"
	p.usesEnv = p.usesEnv || name == "current"
	return &call{name, own, args}
}

func (p *parser) argumentList() (args []operand) {
	p.expect("(")
	for more := !p.sees(")"); more; more = p.skip(",") {
		start := p.at
		args = append(args, operand{p.expression(), start})
	}
	p.expect(")")
	return args
}

func (b *builtin) arity() string {
	switch {
	case b.most == unlimited:
		return fmt.Sprintf("%d or more arguments", b.fewest)
	case b.fewest != b.most:
		return fmt.Sprintf("%d or %d arguments", b.fewest, b.most)
	case b.most == 1:
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", b.most)
}
