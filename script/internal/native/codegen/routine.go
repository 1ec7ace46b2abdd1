package codegen

import (
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// routine writes one of machine's routines. It may use any register.
type routine struct {
	writer
	decline asm.Label
}

func (w writer) routine(which machine.Routine) {
	r := routine{w, w.NewLabel()}
	if which == machine.Append {
		r.appendElement()
		return
	}
	r.OpenFrame(0)
	switch which {
	case machine.Concat:
		r.concat()
	case machine.ConcatInteger:
		r.concatInteger()
	case machine.IntegerConcat:
		r.integerConcat()
	case machine.IntegerText:
		r.integerText()
	case machine.SameText, machine.OtherText:
		r.compareText(which)
	case machine.OwnField:
		r.lookup().ownField()
	case machine.ClassMethod:
		r.lookup().classMethod()
	case machine.SetField:
		r.lookup().setField()
	case machine.HasField:
		r.lookup().hasField()
	case machine.HasMethod:
		r.lookup().hasMethod()
	case machine.LowerCase:
		r.recase('A')
	case machine.UpperCase:
		r.recase('a')
	case machine.ParseInteger:
		r.parseInteger()
	case machine.OrderText:
		r.orderText()
	case machine.AddScaled:
		r.scaledOperands().sum(ir.Add)
	case machine.SubtractScaled:
		r.scaledOperands().sum(ir.Sub)
	case machine.MultiplyScaled:
		r.scaledOperands().product()
	case machine.CompareScaled:
		r.scaledOperands().order()
	case machine.YieldBack:
		r.yield()
	case machine.Resume, machine.ResumeWith, machine.Step:
		r.resume(which)
	case machine.IsAlive:
		r.isAlive()
	}
	r.Bind(r.decline)
	r.Move(r.Tag, asm.Constant(machine.Declined))
	r.Return(0)
}

func (r routine) tagOf(argument int) asm.Address {
	return r.onStack(machine.WordSize + argument*vm.ValueSize)
}

func (r routine) bitsOf(argument int) asm.Address { return r.tagOf(argument).Plus(vm.OffsetBits) }

func (r routine) require(cond ir.Cond, x asm.Register, y asm.Operand) {
	r.Branch(cond.Negated(), x, y, r.decline)
}

func (r routine) returnValue(scalar vm.Value) {
	tag, bits := vm.Words(scalar)
	r.Move(r.Tag, asm.Constant(uintptr(tag)))
	r.Move(r.Bits, asm.Constant(int64(bits)))
	r.Return(0)
}

func (r routine) returnValueAt(at asm.Address) {
	r.Load(r.Tag, at)
	r.Load(r.Bits, at.Plus(vm.OffsetBits))
	r.Return(0)
}
