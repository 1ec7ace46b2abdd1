package specialize

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// A loop counts if it has one way out, where it compares a limit with a counter that goes up or down by one.
// It is then known beforehand how many passes are left, and which indexes they will use.

// countTest is such a comparison, as it holds in a block after the jump at pc.
// Its x is the counter if that rises, and else its y.
type countTest struct {
	condition
	pc    int
	rises bool
	block *ir.Block
}

func (t *countTest) counter() *ir.Node {
	if t.rises {
		return t.x
	}
	return t.y
}

func (t *countTest) limit() *ir.Node {
	if t.rises {
		return t.y
	}
	return t.x
}

// noteCount is given an instruction that has just been built, and has not yet written its result.
func (b *builder) noteCount(in *bytecode.Instr) {
	l := b.inLoop
	if l == nil || in.Op < bytecode.Less || in.Op > bytecode.GreaterEqual {
		return
	}
	jump := &b.code.Body.Code[b.pc+1]
	leavesLoop := jump.Op == bytecode.JumpIfFalse && jump.B == in.A && int(jump.K) >= l.end
	if !leavesLoop || len(b.pending[b.pc+1]) > 0 || b.flow.exitsOf(l.head, b.code.Sites) != 1 {
		return
	}
	lower, higher := in.B, in.C
	if in.Op >= bytecode.Greater {
		lower, higher = higher, lower
	}
	counterRises := b.flow.stepOf(l.head, lower) == rises
	counterFalls := b.flow.stepOf(l.head, higher) == falls
	left, right := b.operand(in.B), b.operand(in.C)
	if (counterRises || counterFalls) && left.is(vm.KindInt) && right.is(vm.KindInt) {
		l.count = &countTest{condition: comparison(in.Op, left.Bits, right.Bits), pc: b.pc + 1, rises: counterRises}
	}
}

// passCount is told of each jump that has just not been taken. From there on its test holds.
func (b *builder) passCount() {
	if l := b.inLoop; l != nil && l.count != nil && l.count.pc == b.pc && b.isReachable() {
		l.count.block = b.block
	}
}

// count returns the test of the loop around the instruction, if that counts and has got past it. Otherwise it is nil.
func (b *builder) count() *countTest {
	l := b.inLoop
	if l == nil || l.count == nil || l.count.block == nil || !l.count.block.Dominates(b.block) {
		return nil
	}
	return l.count
}

// isOnEachPass reports whether no pass of a loop that counts leaves the instruction out.
func (b *builder) isOnEachPass(count *countTest) bool {
	return !b.flow.maySkip(b.inLoop.head, count.pc, b.pc, b.code.Sites)
}

// passesLeft includes the current one, and gives at most about a limit.
func (b *builder) passesLeft(count *countTest, limit int) *ir.Node {
	// The difference may wrap round, so it is compared without its sign.
	left := b.binary(ir.Sub, count.y, count.x)
	left = b.selected(below(left, b.word(limit)), left, b.word(limit))
	if count.cond == ir.LessEqual {
		return b.binary(ir.Add, left, b.word(1))
	}
	return left
}

// indexRange is the counter of a loop, with a number added or taken off that stays the same.
type indexRange struct {
	count  *countTest
	op     ir.Op
	offset *ir.Node
}

// rangeOf reports whether it can be told before the loop between which bounds an index will lie.
func (b *builder) rangeOf(index *ir.Node) (r indexRange, ok bool) {
	count := b.count()
	p := b.preheader
	if count == nil || !b.isOnEachPass(count) {
		return r, false
	}
	counter := count.counter()
	if !slices.Contains(b.inLoop.counters, counter) || !p.has(count.limit()) {
		return r, false
	}
	switch {
	case index == counter:
		return indexRange{count, ir.Add, b.word(0)}, true
	case (index.Op == ir.Add || index.Op == ir.Sub) && index.Args[0] == counter:
		return indexRange{count, index.Op, index.Args[1]}, p.has(index.Args[1])
	case index.Op == ir.Add && index.Args[1] == counter:
		return indexRange{count, ir.Add, index.Args[0]}, p.has(index.Args[0])
	}
	return r, false
}

// requireRange requires, before the loop, that all of a range lies below a length.
func (b *builder) requireRange(r indexRange, length *ir.Node) {
	// The limit itself is not reached unless the test lets it pass.
	gap := b.word(1)
	if r.count.cond == ir.LessEqual {
		gap = b.word(0)
	}
	start := r.count.counter().Args[0]
	least, most := start, start
	if r.count.rises {
		most = b.checked(ir.Sub, r.count.y, gap)
	} else {
		least = b.checked(ir.Add, r.count.x, gap)
	}
	b.require(lessEqual(b.word(0), b.checked(r.op, least, r.offset)))
	b.require(less(b.checked(r.op, most, r.offset), length))
}
