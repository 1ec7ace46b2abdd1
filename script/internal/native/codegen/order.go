package codegen

import (
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// orderText returns the difference of the first bytes in which two strings differ, or else that of their lengths.
func (r routine) orderText() {
	g := r.General
	left := g[0]
	leftLength := g[1]
	right := g[2]
	rightLength := g[3]
	common := g[4]
	offset := g[5]
	x := g[6]
	y := g[7]
	inLeft := asm.Address{Base: left, Index: offset, Scale: 1}
	inRight := asm.Address{Base: right, Index: offset, Scale: 1}
	nextWord := r.NewLabel()
	nextByte := r.NewLabel()
	byLength := r.NewLabel()
	differ := r.NewLabel()
	r.loadText(0, left, leftLength)
	r.loadText(1, right, rightLength)
	r.Select(ir.Less, common, leftLength, rightLength, leftLength, asm.In(rightLength))
	r.Move(offset, asm.Constant(0))

	r.Bind(nextWord)
	r.Binary(ir.Sub, x, common, asm.In(offset))
	r.Branch(ir.Less, x, asm.Constant(machine.WordSize), nextByte)
	r.Load(x, inLeft)
	r.BranchOnMemory(ir.NotEqual, inRight, asm.In(x), nextByte)
	r.Binary(ir.Add, offset, offset, asm.Constant(machine.WordSize))
	r.Jump(nextWord)

	r.Bind(nextByte)
	r.Branch(ir.Equal, offset, asm.In(common), byLength)
	r.LoadByte(x, inLeft)
	r.LoadByte(y, inRight)
	r.Binary(ir.Add, offset, offset, asm.Constant(1))
	r.Branch(ir.Equal, x, asm.In(y), nextByte)
	r.Jump(differ)

	r.Bind(byLength)
	r.Move(x, asm.In(leftLength))
	r.Move(y, asm.In(rightLength))
	r.Bind(differ)
	r.Binary(ir.Sub, x, x, asm.In(y))
	r.Move(r.Bits, asm.In(x))
	r.Move(r.Tag, asm.Constant(vm.TagInt))
	r.Return(0)
}
