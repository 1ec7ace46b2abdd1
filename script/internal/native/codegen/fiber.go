package codegen

import (
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// requireAtYield loads the handle of the fiber that a method is called on, and its stack.
func (r routine) requireAtYield(handle, stack asm.Register) {
	r.Load(handle, r.tagOf(1))
	r.Load(handle, asm.At(handle, vm.OffsetHostData))
	r.Load(stack, asm.At(handle, vm.OffsetCurrentFiber))
	r.Load(stack, asm.At(stack, vm.OffsetCoroutine))
	r.require(ir.NotEqual, stack, asm.Constant(0))
	r.Load(stack, asm.At(stack, vm.OffsetNativeStack))
	r.require(ir.NotEqual, stack, asm.Constant(0))
	r.BranchOnMemory(ir.Equal, asm.At(stack, machine.OffsetAtYield), asm.Constant(0), r.decline)
}

func (r routine) isAlive() {
	r.requireAtYield(r.General[0], r.General[1])
	r.returnValue(vm.Bool(true))
}

func (r routine) resume(which machine.Routine) {
	handle := r.General[0]
	fiber := r.General[1]
	resumer := r.General[2]
	r.requireAtYield(handle, fiber)
	r.Load(resumer, r.inState(machine.OffsetStack))
	r.wait(resumer)
	r.Store(asm.At(fiber, machine.OffsetResumer), asm.In(resumer))
	r.Store(asm.At(fiber, machine.OffsetAtYield), asm.Constant(0))
	box := asm.Constant(0)
	if which == machine.Step {
		r.Load(handle, asm.At(handle, vm.OffsetBox))
		box = asm.In(handle)
	}
	r.Store(asm.At(fiber, machine.OffsetBox), box)
	if which == machine.ResumeWith {
		r.Load(r.Tag, r.tagOf(2))
		r.Load(r.Bits, r.bitsOf(2))
	} else {
		r.Move(r.Tag, asm.Constant(0))
		r.Move(r.Bits, asm.Constant(0))
	}
	r.returnOn(fiber)
}

func (r routine) yield() {
	fiber := r.General[0]
	resumer := r.General[1]
	box := r.General[2]
	tag := r.General[3]
	r.Load(fiber, r.inState(machine.OffsetStack))
	r.Load(resumer, asm.At(fiber, machine.OffsetResumer))
	r.require(ir.NotEqual, resumer, asm.Constant(0))
	r.wait(fiber)
	r.Store(asm.At(fiber, machine.OffsetResumer), asm.Constant(0))
	r.Store(asm.At(fiber, machine.OffsetAtYield), asm.Constant(1))

	unboxed := r.NewLabel()
	item := asm.At(box, vm.OffsetInlineElements)
	r.Load(box, asm.At(fiber, machine.OffsetBox))
	r.Branch(ir.Equal, box, asm.Constant(0), unboxed)
	r.Load(tag, r.tagOf(1))
	r.storePointer(item, asm.In(tag))
	r.Load(r.Bits, r.bitsOf(1))
	r.Store(item.Plus(vm.OffsetBits), asm.In(r.Bits))
	r.Move(r.Tag, asm.In(box))
	r.Move(r.Bits, asm.Constant(int(vm.KindObject)))
	r.returnOn(resumer)

	r.Bind(unboxed)
	r.Load(r.Tag, r.tagOf(1))
	r.Load(r.Bits, r.bitsOf(1))
	r.returnOn(resumer)
}

// wait notes the routine's caller, whose site is still in Bits, as the innermost frame of the running stack.
func (r routine) wait(stack asm.Register) {
	r.Store(asm.At(stack, machine.OffsetWaitingSite), asm.In(r.Bits))
	r.Load(r.Bits, asm.At(stack, machine.OffsetTop))
	r.Binary(ir.Sub, r.Bits, r.Bits, asm.In(r.Stack))
	r.Binary(ir.Sub, r.Bits, r.Bits, asm.Constant(machine.WordSize))
	r.Store(asm.At(stack, machine.OffsetDepth), asm.In(r.Bits))
}

// returnOn returns Tag and Bits to the innermost frame of another stack.
func (r routine) returnOn(stack asm.Register) {
	word := r.General[4]
	r.Store(r.inState(machine.OffsetStack), asm.In(stack))
	r.Load(word, asm.At(stack, machine.OffsetStackLimit))
	r.Store(r.inState(machine.OffsetLimit), asm.In(word))
	r.Load(r.Shadow, asm.At(stack, machine.OffsetStackShadow))
	r.Load(word, asm.At(stack, machine.OffsetDepth))
	r.Binary(ir.Add, word, word, asm.Constant(machine.WordSize))
	r.Load(r.Stack, asm.At(stack, machine.OffsetTop))
	r.Binary(ir.Sub, r.Stack, r.Stack, asm.In(word))
	r.Return(0)
}
