// Package amd64 assembles for x86-64 processors, with no extension beyond SSE2.
package amd64

import (
	"encoding/binary"

	"golang.org/x/arch/x86/x86asm"

	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
)

const (
	rax asm.Register = iota
	rcx
	rdx
	rbx
	rsp
	rbp
	rsi
	rdi
	r8
	r9
	r10
	r11
	r12
	r13
	r14
	r15
)

const (
	xmm14 = asm.FirstFloat + 14
	xmm15 = asm.FirstFloat + 15
)

// Processor describes the target. The trampoline knows the state's register, and Go fixes the goroutine's.
func Processor() *asm.Processor {
	p := &asm.Processor{
		General: []asm.Register{rbx, rsi, rdi, rcx, rbp, r8, r9, r10, r11, r15},
		Stack:   rsp, Shadow: r12, State: r13, Goroutine: r14, Tag: rdx, Bits: rax, Spare: xmm14,
		NewAssembler: func() asm.Assembler { return &assembler{} },
		Disassemble:  disassemble,
	}
	for r := asm.FirstFloat; r < xmm14; r++ {
		p.Float = append(p.Float, r)
	}
	return p
}

func disassemble(code []byte, address uint64) (text string, length int) {
	instruction, err := x86asm.Decode(code, 64)
	if err != nil {
		return err.Error(), 1
	}
	return x86asm.IntelSyntax(instruction, address, nil), instruction.Len
}

type assembler struct{ asm.Buffer }

func (a *assembler) Finish() (text []byte, instructions int) {
	return a.Link(func(at []byte, distance int) { binary.LittleEndian.PutUint32(at, uint32(distance)) })
}

// Instructions that do nothing: a long one, and the short ones by their length.
const longNop = "\x0f\x1f\x84\x00\x00\x00\x00\x00"

var shortNops = [...]string{1: "\x90", 2: "\x66\x90", 3: "\x0f\x1f\x00"}

func (a *assembler) AlignLoop() {
	const alignment = 16
	for a.Len()%alignment != 0 {
		missing := alignment - a.Len()%alignment
		if missing >= len(longNop) {
			a.Text = append(a.Text, longNop...)
		} else {
			a.Text = append(a.Text, shortNops[min(missing, len(shortNops)-1)]...)
		}
	}
}

func (a *assembler) Move(to asm.Register, from asm.Operand) {
	switch {
	case from.Is(to):
	case from.IsConstant:
		a.moveConstant(to, from.N)
	case to.IsFloat() && from.Register.IsFloat():
		a.encode(packed(0x28), to, register(from.Register)) // movapd
	case to.IsFloat():
		a.encode(packed(0x6e).widened(), to, register(from.Register)) // movq
	case from.Register.IsFloat():
		a.encode(packed(0x7e).widened(), from.Register, register(to))
	default:
		a.encode(wide(0x8b), to, register(from.Register))
	}
}

// moveConstant may change the flags.
func (a *assembler) moveConstant(to asm.Register, n int64) {
	switch {
	case to.IsFloat() && n == 0:
		a.encode(packed(0x57), to, register(to)) // xorpd
	case to.IsFloat():
		a.encode(scalar(0x10), to, a.modRMOf(asm.Constant(n)))
	case n == 0:
		a.encode(opcode{code: 0x33}, to, register(to))
	case fitsInt32(n):
		a.encode(opcode{wide: n < 0, code: 0xc7}, 0, register(to))
		a.int32(n)
	default:
		a.bytes(0x48|high(to), 0xb8|low(to))
		a.Text = binary.LittleEndian.AppendUint64(a.Text, uint64(n))
	}
}

func (a *assembler) Load(to asm.Register, from asm.Address) {
	if to.IsFloat() {
		a.encode(scalar(0x10), to, memory(from))
	} else {
		a.encode(wide(0x8b), to, memory(from))
	}
}

func (a *assembler) LoadByte(to asm.Register, from asm.Address) {
	a.encode(opcode{escaped: true, code: 0xb6}, to, memory(from))
}

func (a *assembler) LoadAddress(to asm.Register, of asm.Address) {
	a.encode(wide(0x8d), to, memory(of))
}

func (a *assembler) Store(to asm.Address, from asm.Operand) {
	switch {
	case from.IsConstant && fitsInt32(from.N):
		a.encode(wide(0xc7), 0, memory(to))
		a.int32(from.N)
	case from.IsConstant:
		a.Move(rdx, from)
		a.Store(to, asm.In(rdx))
	case from.Register.IsFloat():
		a.encode(scalar(0x11), from.Register, memory(to))
	default:
		a.encode(wide(0x89), from.Register, memory(to))
	}
}

func (a *assembler) StoreByte(to asm.Address, from asm.Operand) {
	if from.IsConstant {
		a.encode(opcode{code: 0xc6}, 0, memory(to))
		a.bytes(byte(from.N))
	} else {
		a.encode(opcode{code: 0x88, onBytes: true}, from.Register, memory(to))
	}
}

func (a *assembler) Jump(to asm.Label) {
	a.bytes(0xe9)
	a.distance(to)
}

// Extensions of the opcode FF.
const (
	callTo extension = 2
	jumpTo extension = 4
)

func (a *assembler) Call(r asm.Register)        { a.encode(opcode{code: 0xff}, callTo, register(r)) }
func (a *assembler) CallThrough(at asm.Address) { a.encode(opcode{code: 0xff}, callTo, memory(at)) }

func (a *assembler) OpenFrame(size int) {
	if size > 0 {
		a.Binary(ir.Sub, rsp, rsp, asm.Constant(size))
	}
}

func (a *assembler) Return(size int) {
	if size > 0 {
		a.Binary(ir.Add, rsp, rsp, asm.Constant(size))
	}
	a.bytes(0xc3)
}

// LeaveGo finds in rcx where the trampoline goes on.
func (a *assembler) LeaveGo() {
	a.Store(asm.At(r13, machine.OffsetGoSP), asm.In(rsp))
	a.Store(asm.At(r13, machine.OffsetGoFP), asm.In(rbp))
	a.Store(asm.At(r13, machine.OffsetGoPC), asm.In(rcx))
}

func (a *assembler) ReenterGo() {
	a.Load(rsp, asm.At(r13, machine.OffsetGoSP))
	a.Load(rbp, asm.At(r13, machine.OffsetGoFP))
	a.encode(opcode{code: 0xff}, jumpTo, memory(asm.At(r13, machine.OffsetGoPC)))
}
