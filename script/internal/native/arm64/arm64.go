// Package arm64 assembles for 64-bit Arm processors, with no extension beyond ARMv8.0.
package arm64

import (
	"encoding/binary"

	"golang.org/x/arch/arm64/arm64asm"

	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
)

// Registers with a fixed use. R18 is the system's and R29 is Go's, like the processor's own stack pointer,
// and none of them is ever touched.
const (
	bitsRegister asm.Register = 0
	tagRegister  asm.Register = 1
	// Scratch registers hold nothing from one operation to the next: an address or a result, an offset, and an operand.
	scratch        asm.Register = 16
	offsetScratch  asm.Register = 17
	operandScratch asm.Register = 27
	stack          asm.Register = 24
	shadow         asm.Register = 25
	state          asm.Register = 26
	goroutine      asm.Register = 28
	link           asm.Register = 30
	zero           asm.Register = 31

	floatCount   = 24
	spare        = asm.FirstFloat + 30
	floatScratch = asm.FirstFloat + 31
)

// Processor describes the target. The trampoline knows the state's register, and Go fixes the goroutine's.
func Processor() *asm.Processor {
	p := &asm.Processor{
		General: []asm.Register{2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 19, 20, 21, 22, 23},
		Stack:   stack, Shadow: shadow, State: state, Goroutine: goroutine,
		Tag: tagRegister, Bits: bitsRegister, Spare: spare,
		NewAssembler: func() asm.Assembler { return &assembler{} },
		Disassemble:  disassemble,
	}
	for r := range asm.Register(floatCount) {
		p.Float = append(p.Float, asm.FirstFloat+r)
	}
	return p
}

func disassemble(code []byte, _ uint64) (text string, length int) {
	instruction, err := arm64asm.Decode(code)
	if err != nil {
		return err.Error(), instructionSize
	}
	return arm64asm.GNUSyntax(instruction), instructionSize
}

type assembler struct{ asm.Buffer }

func (a *assembler) Finish() (text []byte, instructions int) {
	text, instructions = a.Link(func(at []byte, distance int) {
		word := binary.LittleEndian.Uint32(at)
		steps := uint32(distance / instructionSize)
		// A jump has 26 bits for its distance. The other instructions have 19, above their register or condition.
		if word == jump {
			word |= steps & (1<<26 - 1)
		} else {
			word |= steps & (1<<19 - 1) << 5
		}
		binary.LittleEndian.PutUint32(at, word)
	})
	if len(text) >= branchReach {
		return nil, 0
	}
	return text, instructions
}

func (a *assembler) AlignLoop() {
	for a.Len()%16 != 0 {
		a.word(nop)
	}
}

func (a *assembler) Move(to asm.Register, from asm.Operand) {
	switch {
	case from.Is(to):
	case from == asm.Constant(0):
		a.Move(to, asm.In(zero))
	case from.IsConstant && to.IsFloat():
		a.refer(loadPooledFloat|number(to), a.Pooled(from.N))
	case from.IsConstant:
		a.moveConstant(to, from.N)
	case to.IsFloat() && from.Register.IsFloat():
		a.two(moveFloat, to, from.Register)
	case to.IsFloat():
		a.two(moveToFloat, to, from.Register)
	case from.Register.IsFloat():
		a.two(moveFromFloat, to, from.Register)
	default:
		a.three(or, to, zero, from.Register)
	}
}

func (a *assembler) Load(to asm.Register, from asm.Address) {
	a.access(wordAccess(to)|loads, to, from)
}

func (a *assembler) LoadByte(to asm.Register, from asm.Address) { a.access(byteAccess|loads, to, from) }

func (a *assembler) LoadAddress(to asm.Register, of asm.Address) {
	if of.Scale != 0 {
		a.addIndex(to, of)
		of.Base = to
	}
	if of.Offset != 0 || of.Base != to {
		a.Binary(ir.Add, to, of.Base, asm.Constant(of.Offset))
	}
}

func (a *assembler) Store(to asm.Address, from asm.Operand) {
	r := a.inRegister(from, operandScratch)
	a.access(wordAccess(r), r, to)
}

func (a *assembler) StoreByte(to asm.Address, from asm.Operand) {
	a.access(byteAccess, a.inRegister(from, operandScratch), to)
}

func (a *assembler) Jump(to asm.Label) { a.refer(jump, to) }

func (a *assembler) Call(r asm.Register) { a.two(callRegister, 0, r) }

func (a *assembler) CallThrough(at asm.Address) {
	a.Load(scratch, at)
	a.Call(scratch)
}

func (a *assembler) OpenFrame(size int) {
	a.two(wordAccess(link)|signedOffset(-machine.WordSize)|updatesFirst, link, stack)
	if size > 0 {
		a.Binary(ir.Sub, stack, stack, asm.Constant(size))
	}
}

func (a *assembler) Return(size int) {
	a.Load(link, asm.At(stack, size))
	a.Binary(ir.Add, stack, stack, asm.Constant(size+machine.WordSize))
	a.two(returnTo, 0, link)
}

// LeaveGo finds in R1 where the trampoline goes on.
func (a *assembler) LeaveGo() { a.Store(asm.At(state, machine.OffsetGoPC), asm.In(tagRegister)) }

func (a *assembler) ReenterGo() {
	a.Load(scratch, asm.At(state, machine.OffsetGoPC))
	a.two(jumpRegister, 0, scratch)
}
