package xpath

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/internal/numtext"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

type literal struct{ value Value }

func (l *literal) eval(*run, focus) Value { return l.value }
func (l *literal) resultType() Type       { return l.value.typ }

type variable struct {
	name   string
	offset int
}

func (*variable) resultType() Type { return unknownType }

func (v *variable) eval(r *run, _ focus) Value {
	if r.env != nil && r.env.Variables != nil {
		if value, ok := r.env.Variables(v.name); ok {
			return value
		}
	}
	panic(errorf(v.offset, "the variable $%s has no value", v.name))
}

type operator uint8

const (
	opOr operator = iota
	opAnd
	opEqual
	opUnequal
	opLess
	opAtMost
	opGreater
	opAtLeast
	opAdd
	opSubtract
	opMultiply
	opDivide
	opModulo
)

// mirrored returns the comparison that gives the same result with its operands swapped.
func (op operator) mirrored() operator {
	switch op {
	case opLess, opAtMost:
		return op - opLess + opGreater
	case opGreater, opAtLeast:
		return op - opGreater + opLess
	}
	return op
}

type binary struct {
	op          operator
	left, right expr
}

func (b *binary) resultType() Type {
	if b.op < opAdd {
		return BooleanType
	}
	return NumberType
}

func (b *binary) eval(r *run, f focus) Value {
	r.spend(1)
	switch {
	case b.op == opOr:
		return Boolean(r.truth(b.left, f) || r.truth(b.right, f))
	case b.op == opAnd:
		return Boolean(r.truth(b.left, f) && r.truth(b.right, f))
	case b.op < opAdd:
		return Boolean(b.compare(r, f))
	}
	x := r.number(b.left, f)
	y := r.number(b.right, f)
	switch b.op {
	case opAdd:
		return Number(x + y)
	case opSubtract:
		return Number(x - y)
	case opMultiply:
		return Number(x * y)
	case opDivide:
		return Number(x / y)
	}
	return Number(math.Mod(x, y))
}

// compare evaluates first the side that is likely to give fewer nodes.
// The other can then often be walked only as far as its first match.
func (b *binary) compare(r *run, f focus) bool {
	op := b.op
	longer, shorter := b.left, b.right
	if reach(shorter) > reach(longer) {
		op = op.mirrored()
		longer, shorter = shorter, longer
	}
	right := shorter.eval(r, f)
	if p, ok := longer.(*path); ok && right.typ == BooleanType {
		return r.compareAtoms(op, Boolean(r.truth(p, f)), right)
	}
	if p, ok := longer.(*path); ok {
		comparesText := op == opEqual && (right.typ == StringType || right.typ == NodeSetType)
		if comparesText && p.isCached() && !f.node.Document().IsPart() {
			return p.equals(r, f, right)
		}
		if len(right.nodes) == 1 && reach(p) > 1 {
			right = String(r.textOf(right.nodes[0]))
		}
		// The commonest predicate, [@name = 'text'], builds no list.
		if right.typ == StringType || right.typ == NumberType {
			return p.any(r, f, func(n *xmlsrc.Node) bool { return r.compareAtoms(op, String(r.textOf(n)), right) })
		}
	}
	left := longer.eval(r, f)
	if left.typ != NodeSetType {
		op = op.mirrored()
		left, right = right, left
	}
	switch {
	case left.typ != NodeSetType:
		return r.compareAtoms(op, left, right)
	case right.typ == BooleanType:
		return r.compareAtoms(op, Boolean(left.Boolean()), right)
	case right.typ == NodeSetType:
		return r.compareSets(op, left.nodes, right.nodes)
	}
	return r.compareEach(op, left.nodes, right)
}

// reach ranks what is no path, a path that stays near its start, and one that may select much of a document.
func reach(e expr) int {
	p, ok := e.(*path)
	switch {
	case !ok:
		return 0
	case p.absolute || len(p.steps) > 0 && p.steps[0].axis >= descendant:
		return 2
	}
	return 1
}

func (r *run) compareEach(op operator, nodes []*xmlsrc.Node, atom Value) bool {
	return slices.ContainsFunc(nodes, func(n *xmlsrc.Node) bool {
		return r.compareAtoms(op, String(r.textOf(n)), atom)
	})
}

// compareSets reports whether any pair compares true, without trying each pair.
func (r *run) compareSets(op operator, left, right []*xmlsrc.Node) bool {
	if len(left) < len(right) {
		op = op.mirrored()
		left, right = right, left
	}
	switch {
	case len(right) == 0:
		return false
	case len(right) == 1:
		return r.compareEach(op, left, String(r.textOf(right[0])))
	case op == opUnequal:
		// Some pair differs unless all the texts on both sides are the same.
		first := String(r.textOf(right[0]))
		return r.compareEach(op, left, first) || r.compareEach(op, right, first)
	case op == opEqual:
		texts := make(map[string]bool, len(right))
		for _, n := range right {
			texts[r.textOf(n)] = true
		}
		return slices.ContainsFunc(left, func(n *xmlsrc.Node) bool { return texts[r.textOf(n)] })
	}
	// Some pair is in order if a node on the left is so with the greatest on the right, or for > the least.
	easiest := math.NaN()
	for _, n := range right {
		if y := r.toNumber(String(r.textOf(n))); math.IsNaN(easiest) || compareNumbers(op, easiest, y) {
			easiest = y
		}
	}
	return r.compareEach(op, left, Number(easiest))
}

func (r *run) compareAtoms(op operator, x, y Value) bool {
	if op == opEqual || op == opUnequal {
		switch {
		case x.typ == BooleanType || y.typ == BooleanType:
			return (x.Boolean() == y.Boolean()) == (op == opEqual)
		case x.typ == StringType && y.typ == StringType:
			return (x.text == y.text) == (op == opEqual)
		case r.strict == nil || numtext.FormOf(x.text) == numtext.Other && numtext.FormOf(y.text) == numtext.Other:
			return compareNumbers(op, x.Number(), y.Number()) // a word is simply unequal to a number
		}
	}
	return compareNumbers(op, r.toNumber(x), r.toNumber(y))
}

func compareNumbers(op operator, x, y float64) bool {
	switch op {
	case opEqual:
		return x == y
	case opUnequal:
		return x != y
	case opLess:
		return x < y
	case opAtMost:
		return x <= y
	case opGreater:
		return x > y
	}
	return x >= y
}

// operand is an expression that must give nodes, and where it is written.
type operand struct {
	expr
	offset int
}

type union struct{ operands []operand }

func (*union) resultType() Type { return NodeSetType }

func (u *union) eval(r *run, f focus) Value {
	var all collector
	for _, o := range u.operands {
		all.nodes = append(all.nodes, r.nodes(o.expr, f, o.offset)...)
		all.trim()
	}
	return Value{nodes: inDocumentOrder(all.nodes)}
}

// collector joins lists of nodes that may overlap, in memory bounded by the number of distinct nodes.
type collector struct {
	nodes    []*xmlsrc.Node
	distinct int
}

// trim drops the repeats once they may have come to fill most of the list.
func (g *collector) trim() {
	const slack = 1 << 16
	if len(g.nodes) > 4*g.distinct+slack {
		g.nodes = inDocumentOrder(g.nodes)
		g.distinct = len(g.nodes)
	}
}
