package codegen

import (
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/native/regalloc"
)

func (g *generator) address(s *regalloc.Step) asm.Address {
	n := s.Node
	switch {
	case n.InState:
		return g.inState(int(n.Imm))
	case n.Scale == 0:
		return asm.At(s.Args[0].Register, int(n.Imm))
	}
	return asm.Address{Base: s.Args[0].Register, Index: s.Args[1].Register, Scale: n.Scale, Offset: int(n.Imm)}
}

// passed returns the offset of a word that the caller passed.
func (g *generator) passed(argument *ir.Node) int {
	return g.frameSize + machine.WordSize*(1+int(argument.Imm))
}

func (g *generator) slotOffset(value *ir.Node) int {
	if regalloc.IsPassed(value) {
		return g.passed(value)
	}
	return g.slots + g.plan.Slot(value)*machine.WordSize
}

// slot returns the address of a value's slot, which for a pointer is on the shadow stack.
func (g *generator) slot(value *ir.Node) asm.Address {
	at := g.onStack(g.slotOffset(value))
	if value.Rep == ir.Pointer {
		at.Index = g.Shadow
		at.Scale = 1
	}
	return at
}

func (g *generator) fetch(to asm.Register, from regalloc.Location) {
	if from.InSlot() {
		g.Load(to, g.slot(from.Value))
	} else {
		g.Move(to, from.Operand())
	}
}

// operand returns a value that may be in a slot, from which it goes to the register Bits.
func (g *generator) operand(from regalloc.Location) asm.Operand {
	if !from.InSlot() {
		return from.Operand()
	}
	g.fetch(g.Bits, from)
	return asm.In(g.Bits)
}

func (g *generator) move(to, from regalloc.Location) {
	if to.InRegister {
		g.fetch(to.Register, from)
		return
	}
	if to.Value.Rep == ir.Pointer {
		g.barrier(g.slot(to.Value), func() { g.fetch(g.Tag, from) })
	}
	g.Store(g.slot(to.Value), g.operand(from))
}

func (w writer) storePointer(to asm.Address, from asm.Operand) {
	w.barrier(to, func() { w.Move(w.Tag, from) })
	w.Store(to, from)
}

// barrier comes before a store to a word that Go sees as a pointer. The function puts the new one in Tag.
func (w writer) barrier(to asm.Address, fetchNew func()) {
	log, logged := w.NewLabel(), w.NewLabel()
	w.BranchOnMemory(ir.NotEqual, w.inState(machine.OffsetBarrier), asm.Constant(0), log)
	w.Bind(logged)
	w.Later(func() {
		w.Bind(log)
		fetchNew()
		w.Load(w.Bits, to)
		w.CallThrough(w.inState(machine.OffsetLog))
		w.Jump(logged)
	})
}

// takeFromPool takes the last block of the pool that starts with a count.
func (w writer) takeFromPool(to asm.Register, count asm.Address, empty asm.Label) {
	w.Load(w.Bits, count)
	w.Branch(ir.Equal, w.Bits, asm.Constant(0), empty)
	w.Load(to, asm.Address{Base: w.State, Index: w.Bits, Scale: machine.WordSize, Offset: count.Offset})
	w.Binary(ir.Sub, w.Bits, w.Bits, asm.Constant(1))
	w.Store(count, asm.In(w.Bits))
}

func (g *generator) allocate(s *regalloc.Step) {
	again := g.NewLabel()
	empty := g.NewLabel()
	g.Bind(again)
	g.takeFromPool(s.Result.Register, g.inState(machine.OffsetPool(int(s.Node.Imm))), empty)
	site := g.site(s)
	site.Pool = int(s.Node.Imm)
	g.detour(empty, site, again)
}
