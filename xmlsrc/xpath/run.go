package xpath

import (
	"context"
	"slices"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// expr is a node of a compiled expression.
type expr interface {
	eval(r *run, f focus) Value
	resultType() Type
}

// focus is XPath's context node, position and size.
type focus struct {
	node           *xmlsrc.Node
	position, size int
}

// run is the state of one evaluation.
type run struct {
	env     *Env
	current *xmlsrc.Node
	strict  *Strict
	// work counts nodes visited, roughly, and nextCheck is when to look for cancellation again.
	work, nextCheck int
	// absolute keeps what paths from the root select, where that cannot be kept for later evaluations.
	absolute map[selectionKey]*list
	// hasBorrowed says that a result may be a part of a cached list.
	hasBorrowed bool
}

const (
	// workPerCheck is how much work is done between two looks for cancellation.
	workPerCheck = 4096
	// unknownWork is counted for an operation whose cost cannot be told beforehand.
	unknownWork = workPerCheck / 16
)

func newRun(current *xmlsrc.Node, env *Env, strict *Strict) *run {
	var r *run
	if env != nil && env.spare != nil {
		r = env.spare
		env.spare = nil
	} else {
		r = new(run)
	}
	*r = run{env: env, current: current, strict: strict, nextCheck: workPerCheck}
	return r
}

// end leaves the run for the next evaluation to use.
func (r *run) end() {
	if env := r.env; env != nil {
		*r = run{}
		env.spare = r
	}
}

// own returns nodes that the caller may change.
func (r *run) own(nodes []*xmlsrc.Node) []*xmlsrc.Node {
	if r.hasBorrowed {
		return slices.Clone(nodes)
	}
	return nodes
}

func (r *run) context() context.Context {
	if r.env == nil || r.env.Context == nil {
		return context.Background()
	}
	return r.env.Context
}

func (r *run) spend(work int) {
	r.work += work
	if r.work >= r.nextCheck {
		r.checkCancelled()
	}
}

func (r *run) checkCancelled() {
	r.nextCheck = r.work + workPerCheck
	if ctx := r.context(); ctx.Err() != nil {
		panic(errorf(0, "stopped: %w", context.Cause(ctx)))
	}
}

// textOf returns a node's string value.
func (r *run) textOf(n *xmlsrc.Node) string {
	if n.IsPartial() {
		panic(withheld(0))
	}
	if n.FirstChild() != nil && (n.FirstChild() != n.LastChild() || n.FirstChild().FirstChild() != nil) {
		// A subtree of any size may hold no text, so its length does not tell the work.
		r.spend(unknownWork)
	}
	text := n.Text()
	r.spend(1 + len(text)/16)
	return text
}

// nodes evaluates an expression that must give a node-set.
func (r *run) nodes(e expr, f focus, offset int) []*xmlsrc.Node {
	v := e.eval(r, f)
	if v.typ != NodeSetType {
		panic(notNodes(offset, v.typ))
	}
	r.spend(len(v.nodes))
	return v.nodes
}

func notNodes(offset int, found Type) *Error {
	return errorf(offset, "expected nodes, found a %s", found)
}

func (r *run) truth(e expr, f focus) bool {
	switch e := e.(type) {
	case *path:
		return e.any(r, f, func(n *xmlsrc.Node) bool { return !n.IsFalse() || !e.namesField() })
	case *union:
		return slices.ContainsFunc(e.operands, func(o operand) bool { return r.holdsNodes(o, f) })
	}
	return e.eval(r, f).Boolean()
}

// holdsNodes is truth for an operand that must give nodes.
func (r *run) holdsNodes(o operand, f focus) bool {
	if _, isPath := o.expr.(*path); isPath {
		return r.truth(o.expr, f)
	}
	return len(r.nodes(o.expr, f, o.offset)) > 0
}

func (r *run) text(e expr, f focus) string { return r.textValue(e, f).text }

// textValue evaluates an expression as string() does.
func (r *run) textValue(e expr, f focus) Value {
	v := e.eval(r, f)
	switch {
	case len(v.nodes) > 0:
		return Value{typ: StringType, text: r.textOf(v.nodes[0]), isFalse: v.nodes[0].IsFalse()}
	case v.typ == NodeSetType:
		r.checkColumn(e, f)
	case v.typ == NumberType && r.strict != nil:
		return String(r.strictText(v))
	case v.typ == BooleanType && r.strict != nil:
		v.isFalse = !v.Boolean()
	}
	r.spend(len(v.text) / 16)
	return Value{typ: StringType, text: v.String(), isFalse: v.isFalse}
}

func (r *run) number(e expr, f focus) float64 { return r.toNumber(r.atom(e, f)) }

// atom evaluates an expression, and takes the text of the first node if it gives nodes.
func (r *run) atom(e expr, f focus) Value {
	v := e.eval(r, f)
	if len(v.nodes) > 0 {
		return String(r.textOf(v.nodes[0]))
	}
	if v.typ == NodeSetType {
		r.checkColumn(e, f)
	}
	return v
}
