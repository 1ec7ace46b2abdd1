package specialize

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Hashes and random numbers are written as (h * k + c) & mask, where the product is a big integer. Its lowest 64 bits
// are all that the mask keeps, and they follow from the lowest 64 bits of the operands. So from the overflow to the
// mask, native code lets the integers wrap round.
//
// The interpreter must never see a wrapped integer. The instructions of such a run only read, and every exit from it
// goes back to its start.

// maxMaskedRun is in instructions.
const maxMaskedRun = 12

// maskedRun returns, for an instruction that has overflowed and the few after it, which of them work on wrapped
// integers. It is nil unless masks end them all.
func (b *builder) maskedRun(start int) (wraps []bool) {
	code := b.code.Body.Code
	site := &b.code.Sites[start]
	hasOverflowed := site.Seen().Result().Has(vm.KindBig) && code[start].Op != bytecode.And
	if !wrapsRound(code[start].Op) || !hasOverflowed || site.Failures() >= failuresToTolerate {
		return nil
	}
	var wrapped []bytecode.Operand
	isWrapped := func(o bytecode.Operand) bool { return slices.Contains(wrapped, o) }
	for pc := start; pc < start+maxMaskedRun && onlyComputes(code[pc].Op); pc++ {
		in := &code[pc]
		seen := b.code.Sites[pc].Seen()
		overflows := wrapsRound(in.Op) && in.Op != bytecode.And && seen.Result().Has(vm.KindBig)
		takesWrapped := slices.ContainsFunc(in.AppendInputs(nil), isWrapped)
		if takesWrapped || overflows {
			hasOther := !isWrapped(in.B) && seen.First() != integers || !isWrapped(in.C) && seen.Second() != integers
			if !wrapsRound(in.Op) || hasOther || in.Op == bytecode.ShiftLeft && isWrapped(in.C) {
				return nil
			}
		}
		if pc > start && len(b.pending[pc]) > 0 || in.Op == bytecode.And && isWrapped(in.B) && isWrapped(in.C) {
			return nil
		}
		wraps = append(wraps, takesWrapped || overflows)
		wrapped = slices.DeleteFunc(wrapped, func(o bytecode.Operand) bool { return o == in.A })
		if wraps[pc-start] && in.Op != bytecode.And {
			wrapped = append(wrapped, in.A)
		}
		wrapped = slices.DeleteFunc(wrapped, func(o bytecode.Operand) bool { return !b.flow.live[pc+1].Has(int(o)) })
		if len(wrapped) == 0 {
			return wraps
		}
	}
	return nil
}

// wrappingOps has the operators whose result's lowest bits depend only on those of the operands.
var wrappingOps = map[bytecode.Op]ir.Op{
	bytecode.Add: ir.Add, bytecode.Sub: ir.Sub, bytecode.Mul: ir.Mul,
	bytecode.And: ir.And, bytecode.Or: ir.Or, bytecode.Xor: ir.Xor, bytecode.ShiftLeft: ir.ShiftLeft,
}

func wrapsRound(op bytecode.Op) bool {
	return op >= bytecode.Add && op <= bytecode.ShiftLeft && wrappingOps[op] != ir.Const
}

// onlyComputes reports whether an operation has no effect, as long as native code does it by itself.
func onlyComputes(op bytecode.Op) bool {
	switch op {
	case bytecode.Move, bytecode.GetGlobal, bytecode.GetCapture, bytecode.GetCell, bytecode.GetField, bytecode.GetIndex:
		return true
	}
	return op >= bytecode.Add && op <= bytecode.ShiftRight
}

// buildMaskedRun builds the instructions that maskedRun has found, the first of which is the current one.
func (b *builder) buildMaskedRun(wraps []bool) {
	start := b.pc
	b.restart = b.exitBefore(machine.Mistaken).Frame
	isWrapped := map[bytecode.Operand]bool{}
	for i := 0; i < len(wraps) && b.isReachable(); i++ {
		b.beginInstruction(start + i)
		in := &b.code.Body.Code[b.pc]
		if !wraps[i] {
			b.registers[in.A] = b.operation(in)
			isWrapped[in.A] = false
			continue
		}
		x := b.expect(b.operand(in.B), vm.KindInt).Bits
		y := b.expect(b.operand(in.C), vm.KindInt).Bits
		switch {
		case in.Op == bytecode.ShiftLeft:
			b.require(below(y, b.word(64)))
		case in.Op == bytecode.And && isWrapped[in.B]:
			b.require(lessEqual(b.word(0), y)) // or the mask would keep the higher bits too
		case in.Op == bytecode.And:
			b.require(lessEqual(b.word(0), x))
		}
		b.registers[in.A] = b.integer(b.binary(wrappingOps[in.Op], x, y))
		isWrapped[in.A] = in.Op != bytecode.And
	}
	b.restart = nil
}
