package specialize

import (
	"math"
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
)

// constants has the one node of each constant, by its representation and its bits.
type constants [ir.Float + 1]map[int64]*ir.Node

// nodeKey is all that a node's result depends on. Two nodes with one key are the same value.
type nodeKey struct {
	a, b    *ir.Node
	imm     int64
	version int32
	op      ir.Op
	rep     ir.Rep
	cond    ir.Cond
	variant uint8
}

func (b *builder) literal(rep ir.Rep, bits int64) *ir.Node {
	n := b.constants[rep][bits]
	if n == nil {
		n = b.graph.NewNode(ir.Node{Op: ir.Const, Rep: rep, Imm: bits})
		b.constants[rep][bits] = n
	}
	return n
}

func (b *builder) word(n int) *ir.Node      { return b.literal(ir.Word, int64(n)) }
func (b *builder) tag(t uintptr) *ir.Node   { return b.literal(ir.Pointer, int64(t)) }
func (b *builder) float(f float64) *ir.Node { return b.literal(ir.Float, int64(math.Float64bits(f))) }

// pointer returns a constant that keeps its target alive for as long as the code.
func (b *builder) pointer(p unsafe.Pointer) *ir.Node {
	n := b.tag(uintptr(p))
	if n.Target == nil && p != nil {
		n.Target = p
		b.graph.Constants = append(b.graph.Constants, p)
	}
	return n
}

func pointerTo[T any](b *builder, p *T) *ir.Node { return b.pointer(unsafe.Pointer(p)) }

func isConstant(n *ir.Node) bool { return n.Op == ir.Const }

// add appends a node to the current block.
func (b *builder) add(n ir.Node) *ir.Node { return b.addTo(b.block, n) }

func (b *builder) addTo(block *ir.Block, n ir.Node) *ir.Node {
	n.Block = block
	node := b.graph.NewNode(n)
	block.Nodes = append(block.Nodes, node)
	return node
}

// fact is a node that a key stands for, in a block and wherever that leads for certain.
type fact struct {
	node  *ir.Node
	block *ir.Block
}

// recall returns the node with a key, if every way here has passed it.
func (b *builder) recall(key nodeKey) *ir.Node {
	if f, ok := b.known[key]; ok && f.block.Dominates(b.block) {
		return f.node
	}
	return nil
}

// remember says that from here on a key stands for a node, which may come from anywhere before.
func (b *builder) remember(key nodeKey, n *ir.Node) {
	if b.isReachable() {
		b.known[key] = fact{n, b.block}
	}
}

// unary and binary return the node of an operation without effects.
func (b *builder) unary(op ir.Op, rep ir.Rep, x *ir.Node) *ir.Node {
	switch {
	case op == ir.ToFloat && isConstant(x):
		return b.float(float64(x.Imm))
	case op == ir.FloatNeg && isConstant(x):
		return b.literal(ir.Float, x.Imm^math.MinInt64)
	}
	key := nodeKey{op: op, rep: rep, a: x}
	n := b.recall(key)
	if n == nil {
		n = b.add(ir.Node{Op: op, Rep: rep, Args: []*ir.Node{x}})
		b.remember(key, n)
	}
	return n
}

func (b *builder) binary(op ir.Op, x, y *ir.Node) *ir.Node { return b.arithmetic(op, x, y, false) }

// checked is Add, Sub or Mul that insists on a result that does not overflow.
func (b *builder) checked(op ir.Op, x, y *ir.Node) *ir.Node {
	exact, fits := resultSpan(op, b.spanOf(x), b.spanOf(y))
	if fits || !b.isTolerant() {
		return b.arithmetic(op, x, y, !fits)
	}
	// The processor's own check can only take an exit, so here the bits are looked at.
	result := b.binary(op, x, y)
	switch op {
	case ir.Mul: // the upper word only repeats the sign of the lower
		b.insist(equal(b.binary(ir.MulHigh, x, y), b.binary(ir.ShiftRight, result, b.word(63))))
	case ir.Add: // the sum has the sign of one of the two
		b.insist(lessEqual(b.word(0), b.binary(ir.And, b.binary(ir.Xor, result, x), b.binary(ir.Xor, result, y))))
	default: // the difference has the sign of x, or the two have the same
		b.insist(lessEqual(b.word(0), b.binary(ir.And, b.binary(ir.Xor, result, x), b.binary(ir.Xor, x, y))))
	}
	return b.bounded(result, exact)
}

func (b *builder) arithmetic(op ir.Op, x, y *ir.Node, isChecked bool) *ir.Node {
	if isConstant(x) && x.Rep == y.Rep && op.Commutes() { // a pointer stays first, since the result is one too
		x, y = y, x
	}
	if folded := b.fold(op, x, y); folded != nil {
		return folded
	}
	result := anyInteger
	if x.Rep == ir.Word {
		if exact, fits := resultSpan(op, b.spanOf(x), b.spanOf(y)); fits || isChecked {
			result = exact
		}
		if result.least == result.most && !isChecked {
			return b.literal(ir.Word, result.least)
		}
	}
	// A checked node can stand for one that is not, but not the other way round.
	key := nodeKey{op: op, rep: x.Rep, a: x, b: y}
	n := b.recall(key)
	if n == nil || isChecked && n.Exit == nil {
		n = b.add(ir.Node{Op: op, Rep: x.Rep, Args: []*ir.Node{x, y}})
		if isChecked {
			n.Exit = b.exitBefore(machine.Mistaken)
		}
		b.remember(key, n)
	}
	if result != anyInteger {
		b.bounded(n, result)
	}
	return n
}

// fold does integer arithmetic on constants that are too small to overflow, and drops identities.
func (b *builder) fold(op ir.Op, x, y *ir.Node) *ir.Node {
	if !isConstant(y) || y.Rep != ir.Word {
		return nil
	}
	switch {
	case y.Imm == 0 && op != ir.Mul && op != ir.And && op != ir.MulHigh, y.Imm == 1 && op == ir.Mul:
		return x
	case !isConstant(x) || x.Rep != ir.Word:
		return nil
	case op == ir.And:
		return b.literal(ir.Word, x.Imm&y.Imm)
	case op == ir.ShiftRightUnsigned:
		return b.literal(ir.Word, int64(uint64(x.Imm)>>(y.Imm&63)))
	case x.Imm != int64(int32(x.Imm)) || y.Imm != int64(int32(y.Imm)):
		return nil
	case op == ir.Add:
		return b.literal(ir.Word, x.Imm+y.Imm)
	case op == ir.Sub:
		return b.literal(ir.Word, x.Imm-y.Imm)
	case op == ir.Mul:
		return b.literal(ir.Word, x.Imm*y.Imm)
	}
	return nil
}

// reinterpret returns a word as a double or a double as a word.
func (b *builder) reinterpret(n *ir.Node, rep ir.Rep) *ir.Node {
	switch {
	case n.Rep == rep:
		return n
	case isConstant(n):
		return b.literal(rep, n.Imm)
	case n.Op == ir.ToBits || n.Op == ir.FromBits:
		return n.Args[0]
	}
	op := ir.ToBits
	if rep == ir.Float {
		op = ir.FromBits
	}
	return b.unary(op, rep, n)
}
