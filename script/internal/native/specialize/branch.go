package specialize

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

func (b *builder) branch(in *bytecode.Instr) {
	v := b.operand(in.B)
	seen := b.seen()
	mayGuess := b.site().Failures() < maxFailures
	// taken is the condition for the jump; the kinds are what each way says about v.
	var taken condition
	takenKinds := anyKind &^ nulls
	otherKinds := anyKind
	switch {
	case in.Op == bytecode.JumpIfNull || in.Op == bytecode.JumpIfNotNull:
		taken = b.hasKind(v, nulls).negated()
		otherKinds = nulls
	case mayGuess:
		v = b.guess(b.partNull(in, v, seen.First()), seen.First())
		taken = b.likelyTruth(v, seen.First())
	default:
		taken = b.truth(v)
	}
	if in.Op == bytecode.JumpIfFalse || in.Op == bytecode.JumpIfNull {
		taken = taken.negated()
		takenKinds, otherKinds = otherKinds, takenKinds
	}

	// In shared code a constant may well go a way that has not been seen; then it is no surprise.
	if _, known := b.decide(taken); !known && !b.cautious && mayGuess {
		// One more way to where others lead already costs nothing, and saves a compilation if it is ever taken.
		if !seen.Has(vm.Taken) && len(b.pending[int(in.K)]) == 0 {
			b.guardWay(taken.negated(), in, true)
		}
		if !seen.Has(vm.NotTaken) {
			b.guardWay(taken, in, false)
		}
	}
	if jump, ok := b.fork(taken.negated()); ok {
		jump.registers = slices.Clone(b.registers)
		// Narrowing to a double would take a node, on an edge that has no place yet.
		if !in.B.IsConstant() && v.kinds&takenKinds != doubles {
			jump.registers[in.B] = b.within(v, takenKinds)
		}
		b.send(jump, int(in.K))
	}
	b.learn(v, b.within(v, otherKinds))
	b.passCount()
}

// guardWay leaves a jump to the interpreter unless a condition holds. There it is sure to be taken, or sure not to be.
func (b *builder) guardWay(c condition, jump *bytecode.Instr, isTaken bool) {
	b.guard(c, func() *ir.Exit {
		task := machine.Unexplored
		if b.caller == nil && isTaken && int(jump.K) >= b.end {
			task = machine.Finished
		}
		tested := b.operand(jump.B)
		testsTruth := jump.Op == bytecode.JumpIfTrue || jump.Op == bytecode.JumpIfFalse
		if !testsTruth || !tested.is(vm.KindBool) || jump.B.IsConstant() {
			return b.exitBefore(task)
		}
		// The exit knows the truth value, so the usual way need not work it out.
		b.registers[jump.B] = b.constant(vm.Bool(isTaken == (jump.Op == bytecode.JumpIfTrue)))
		frame := b.frame(b.pc, b.flow.live[b.pc])
		b.registers[jump.B] = tested
		return &ir.Exit{Task: task, Frame: frame}
	})
}

// partNull sends null its own way at a test of truth, if the value has otherwise had just one kind, and guesses that.
func (b *builder) partNull(jump *bytecode.Instr, v value, seen vm.Kinds) value {
	kind, oneKind := onlyKind(seen &^ nulls)
	if !oneKind || !seen.Has(vm.KindNull) || wholes.Has(kind) || v.kinds&seen != seen || jump.B.IsConstant() {
		return v
	}
	if isNull, ok := b.fork(b.hasKind(v, nulls).negated()); ok {
		isNull.registers = slices.Clone(b.registers)
		isNull.registers[jump.B] = b.as(v, vm.KindNull)
		if jump.Op == bytecode.JumpIfFalse {
			b.send(isNull, int(jump.K))
		} else {
			b.send(isNull, b.pc+1)
		}
	}
	return b.expect(v, kind)
}

// likelyTruth is truth for a value that is expected to have one of the kinds that were seen.
func (b *builder) likelyTruth(v value, seen vm.Kinds) condition {
	kinds := likely(v, seen)
	switch kind, oneKind := onlyKind(kinds &^ nulls); {
	case kinds == 0 || kinds == v.kinds:
		return b.truth(v)
	case oneKind && !kinds.Has(vm.KindNull):
		return b.truth(b.expect(v, kind))
	case kinds&^wholes == 0:
		return b.isNonZero(b.toWord(v, wholes))
	case oneKind && kinds.Has(vm.KindNull):
		ofKind := func() value { return b.boolean(b.truth(b.expect(v, kind))) }
		return b.isNonZero(b.choose(b.hasKind(v, nulls), just(b.constant(vm.Bool(false))), ofKind).Bits)
	}
	return b.truth(v)
}
