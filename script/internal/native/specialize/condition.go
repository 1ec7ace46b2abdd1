package specialize

import (
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// condition is a comparison that is yet to become a guard, a branch or a value.
type condition struct {
	cond ir.Cond
	x, y *ir.Node
}

func equal(x, y *ir.Node) condition     { return condition{ir.Equal, x, y} }
func less(x, y *ir.Node) condition      { return condition{ir.Less, x, y} }
func lessEqual(x, y *ir.Node) condition { return condition{ir.LessEqual, x, y} }
func below(x, y *ir.Node) condition     { return condition{ir.Below, x, y} }

func (c condition) negated() condition { return condition{c.cond.Negated(), c.x, c.y} }

// node puts a constant last, where a processor can take it as it is.
func (c condition) node(op ir.Op, rep ir.Rep, exit *ir.Exit) ir.Node {
	if isConstant(c.x) && c.x.Rep != ir.Float {
		c = condition{c.cond.Swapped(), c.y, c.x}
	}
	return ir.Node{Op: op, Rep: rep, Cond: c.cond, Args: []*ir.Node{c.x, c.y}, Exit: exit}
}

// key is the same for a condition and its negation, so that testing one settles both.
func (c condition) key() nodeKey {
	return nodeKey{op: ir.Guard, cond: c.cond.Positive(), a: c.x, b: c.y}
}

func (b *builder) always(truth bool) condition {
	if truth {
		return equal(b.word(0), b.word(0))
	}
	return equal(b.word(0), b.word(1))
}

// isNonZero sees through the 0 or 1 of a comparison.
func (b *builder) isNonZero(n *ir.Node) condition {
	if n.Op == ir.Compare {
		return condition{n.Cond, n.Args[0], n.Args[1]}
	}
	return equal(n, b.literal(n.Rep, 0)).negated()
}

// isPointer holds for a value's first word unless that is nil or a tag.
func (b *builder) isPointer(tag *ir.Node) condition {
	return condition{ir.NotBelowEqual, tag, b.tag(vm.LastTag)}
}

// decide returns whether a condition holds, if constants, spans or an earlier test settle it.
func (b *builder) decide(c condition) (holds, known bool) {
	isNegated := c.cond.IsNegated()
	if n := b.recall(c.key()); n != nil {
		return (n.Imm != 0) != isNegated, true
	}
	if c.x.Rep == ir.Word && (!isConstant(c.x) || !isConstant(c.y)) {
		holds, known = b.decideBySpans(condition{c.cond.Positive(), c.x, c.y})
		return holds != isNegated, known
	}
	x := c.x.Imm
	if c.x.Op == ir.Allocate && (c.y.Target == nil || c.cond.Positive() == ir.Equal) {
		x = int64(vm.LastTag) + 1 // a new block is above every tag, and is no constant
	} else if !isConstant(c.x) {
		return false, false
	}
	if !isConstant(c.y) || c.x.Rep == ir.Float {
		return false, false
	}
	y := c.y.Imm
	switch c.cond.Positive() {
	case ir.Equal:
		holds = x == y
	case ir.Less:
		holds = x < y
	case ir.LessEqual:
		holds = x <= y
	case ir.Below:
		holds = uint64(x) < uint64(y)
	case ir.BelowEqual:
		holds = uint64(x) <= uint64(y)
	}
	return holds != isNegated, true
}

// assume notes that a condition holds from here on.
func (b *builder) assume(c condition) {
	truth := 1 // of the positive form, which the key stands for
	if c.cond.IsNegated() {
		truth = 0
	}
	b.remember(c.key(), b.word(truth))
	if c.x.Rep == ir.Word {
		b.narrow(c)
	}
}

// guard takes an exit unless a condition holds.
func (b *builder) guard(c condition, exit func() *ir.Exit) {
	switch holds, known := b.decide(c); {
	case !known:
		b.add(c.node(ir.Guard, ir.NoResult, exit()))
		b.assume(c)
	case !holds && b.isHoisting:
		b.abandon() // the loop may never come to this check
	case !holds:
		b.add(ir.Node{Op: ir.Leave, Exit: exit()})
		b.abandon()
	}
}

func (b *builder) guardBefore(c condition, task machine.Task) {
	if b.optimism != nil {
		if missed, ok := b.fork(c); ok {
			*b.optimism = append(*b.optimism, missed)
		}
		return
	}
	b.guard(c, func() *ir.Exit { return b.exitBefore(task) })
}

// require goes on only if a condition holds. Otherwise the next alternative is tried or, after the last,
// the interpreter runs the instruction. So it must come before any effect.
func (b *builder) require(c condition) {
	if b.misses == nil {
		b.guardBefore(c, machine.Mistaken)
	} else if missed, ok := b.fork(c); ok {
		*b.misses = append(*b.misses, missed)
	}
}

// withoutAlternative builds something that hands the instruction to the interpreter where its requirements fail.
func (b *builder) withoutAlternative(build func()) {
	outerMisses := b.misses
	b.misses = nil
	build()
	b.misses = outerMisses
}

// onHunch is withoutAlternative for requirements that hold unless a hunch is wrong.
func (b *builder) onHunch(hunch vm.Hunch, build func()) {
	b.hunch = hunch
	b.withoutAlternative(build)
	b.hunch = 0
}

// fork goes on where a condition holds, and returns the edge on which it does not, if there can be one.
func (b *builder) fork(c condition) (other edge, ok bool) {
	holds, known := b.decide(c)
	switch {
	case !b.isReachable() || known && holds:
		return edge{}, false
	case known:
		return b.leave(value{}), true
	}
	from := b.block
	b.add(c.node(ir.Branch, ir.NoResult, nil))
	yes, no := ir.NewBlock(from), ir.NewBlock(from)
	yes.Rare = from.Rare
	no.Rare = from.Rare
	b.enter(yes)
	b.assume(c)
	return edge{block: no, versions: b.versions, assumed: c.negated()}, true
}

// boolean returns a condition as a value.
func (b *builder) boolean(c condition) value {
	if holds, known := b.decide(c); known {
		return b.constant(vm.Bool(holds))
	}
	bit := b.add(c.node(ir.Compare, ir.Word, nil))
	return b.scalar(vm.KindBool, bit)
}

// selected returns one of two nodes, without a branch. For doubles the condition must not be one of equality.
func (b *builder) selected(c condition, yes, no *ir.Node) *ir.Node {
	switch holds, known := b.decide(c); {
	case yes == no || known && holds:
		return yes
	case known:
		return no
	}
	n := c.node(ir.Select, yes.Rep, nil)
	n.Args = append([]*ir.Node{yes, no}, n.Args...)
	result := b.add(n)
	if yes.Rep == ir.Word {
		b.bounded(result, b.spanOf(yes).union(b.spanOf(no)))
	}
	return result
}

// alternative builds an instruction for some of its cases, which it picks with require.
type alternative func() value

// firstOf builds the first alternative whose requirements hold.
func (b *builder) firstOf(alternatives ...alternative) value {
	if len(alternatives) == 1 {
		return alternatives[0]()
	}
	outerMisses := b.misses
	wasBranching := b.branching
	var done []edge
	for i, build := range alternatives {
		var missed []edge
		b.misses = &missed
		b.branching = true
		if i == len(alternatives)-1 { // the last one misses to wherever the whole choice would
			b.misses = outerMisses
		}
		if !b.isReachable() {
			break
		}
		result := build()
		if b.isReachable() {
			done = append(done, b.leave(result))
		}
		b.merge(missed)
	}
	b.misses = outerMisses
	b.branching = wasBranching
	return b.merge(done)
}

// choose builds one thing where a condition holds and another where it does not.
func (b *builder) choose(c condition, then, otherwise alternative) value {
	outerMisses := b.misses
	return b.firstOf(func() value {
		b.require(c)
		b.misses = outerMisses // a later requirement that fails must not lead to otherwise
		return then()
	}, otherwise)
}

// just is the alternative that gives a value.
func just(v value) alternative { return func() value { return v } }
