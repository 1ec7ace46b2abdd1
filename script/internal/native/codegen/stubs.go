package codegen

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Stubs returns the code that all functions share, and the offset of each stub in it.
func Stubs(p *asm.Processor) ([]byte, machine.Stubs) {
	w := writer{p.NewAssembler(), p}
	var stubs machine.Stubs
	start := func(stub *uintptr) {
		w.AlignLoop()
		*stub = uintptr(w.Len())
	}

	start(&stubs.Enter)
	w.switchStacks()
	w.CallThrough(w.inState(machine.OffsetTarget))
	stubs.Entered = uintptr(w.Len())
	w.Store(w.inState(machine.OffsetTag), asm.In(w.Tag))
	w.Store(w.inState(machine.OffsetBits), asm.In(w.Bits))
	w.Store(w.inState(machine.OffsetSite), asm.Constant(machine.Done))
	w.ReenterGo()

	start(&stubs.Return)
	w.switchStacks()
	w.Load(w.Tag, w.inState(machine.OffsetTag))
	w.Load(w.Bits, w.inState(machine.OffsetBits))
	w.Return(0)

	start(&stubs.Exit)
	w.OpenFrame(0)
	w.Store(w.inState(machine.OffsetSite), asm.In(w.Bits))
	w.Store(w.inState(machine.OffsetSP), asm.In(w.Stack))
	w.ReenterGo()

	start(&stubs.SavingExit)
	w.savingExit()

	start(&stubs.Log)
	w.log()

	for which := machine.NoRoutine + 1; which < machine.RoutineCount; which++ {
		start(&stubs.Routines[which])
		w.routine(which)
	}

	text, _ := w.Finish()
	return text, stubs
}

func (w writer) switchStacks() {
	w.LeaveGo()
	w.Store(w.inState(machine.OffsetFoundObject), asm.Constant(0))
	w.Load(w.Stack, w.inState(machine.OffsetSP))
	w.Load(w.Shadow, w.inState(machine.OffsetStack))
	w.Load(w.Shadow, asm.At(w.Shadow, machine.OffsetStackShadow))
}

// savedSize is how far SavingExit moves the stack pointer: by the registers, and its own return address.
func (w writer) savedSize() int { return (len(w.General) + len(w.Float) + 2) * machine.WordSize }

// savedAt returns the offset of a register in the frame of SavingExit.
func (w writer) savedAt(r asm.Register) int {
	switch {
	case r == w.Spare:
		return (len(w.General) + len(w.Float)) * machine.WordSize
	case r.IsFloat():
		return (len(w.General) + slices.Index(w.Float, r)) * machine.WordSize
	}
	return slices.Index(w.General, r) * machine.WordSize
}

// savingExit also saves Spare, since a full log can interrupt a cycle of moves.
func (w writer) savingExit() {
	saved := slices.Concat(w.General, w.Float, []asm.Register{w.Spare})
	frameSize := w.savedSize() - machine.WordSize
	w.OpenFrame(frameSize)
	for _, r := range saved {
		w.Store(w.onStack(w.savedAt(r)), asm.In(r))
	}
	w.CallThrough(w.inState(machine.OffsetExit))
	for _, r := range saved {
		w.Load(r, w.onStack(w.savedAt(r)))
	}
	w.Return(frameSize)
}

// log is the write barrier, for the old pointer in Bits and the new one in Tag.
func (w writer) log() {
	matters := w.NewLabel()
	done := w.NewLabel()
	cursor := w.General[0]
	w.OpenFrame(machine.WordSize)
	w.Branch(ir.NotBelowEqual, w.Tag, asm.Constant(vm.LastTag), matters)
	w.Branch(ir.BelowEqual, w.Bits, asm.Constant(vm.LastTag), done)
	w.Bind(matters)
	w.Store(w.onStack(0), asm.In(cursor))
	w.Load(cursor, w.inState(machine.OffsetLogCursor))
	w.Store(asm.At(cursor, 0), asm.In(w.Bits))
	w.Store(asm.At(cursor, machine.WordSize), asm.In(w.Tag))
	w.LoadAddress(w.Bits, asm.At(cursor, 2*machine.WordSize))
	w.Store(w.inState(machine.OffsetLogCursor), asm.In(w.Bits))
	w.Load(cursor, w.onStack(0))
	w.BranchOnMemory(ir.NotEqual, w.inState(machine.OffsetLogEnd), asm.In(w.Bits), done)
	w.Move(w.Bits, asm.Constant(machine.Drain))
	w.CallThrough(w.inState(machine.OffsetSavingExit))
	w.Bind(done)
	w.Return(machine.WordSize)
}
