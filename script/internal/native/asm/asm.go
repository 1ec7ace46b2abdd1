// Package asm is what the code generator needs of a processor: registers, and a few operations that each take
// an instruction or several. Everything built from them, calls and stubs included, is written once for all.
package asm

import "github.com/kitty-typeset/kitty/script/internal/native/ir"

// Register is a processor's own number for a general register, or FirstFloat plus that of a floating-point one.
type Register uint8

// FirstFloat is the first floating-point register.
const FirstFloat Register = 32

// RegisterCount covers both kinds.
const RegisterCount = 64

// IsFloat reports whether the register holds doubles.
func (r Register) IsFloat() bool { return r >= FirstFloat }

// Operand is a register or the bits of a constant.
type Operand struct {
	Register   Register
	IsConstant bool
	N          int64
}

// In returns the operand that is in a register.
func In(r Register) Operand { return Operand{Register: r} }

// Constant returns a constant operand.
func Constant[T int | int64 | uintptr](n T) Operand { return Operand{IsConstant: true, N: int64(n)} }

// Is reports whether the operand is the register.
func (o Operand) Is(r Register) bool { return !o.IsConstant && o.Register == r }

// Address is Base + Offset, plus Index times Scale unless that is 0. Scale is 1 or 8.
type Address struct {
	Base, Index Register
	Scale       uint8
	Offset      int
}

// At returns an address without an index.
func At(base Register, offset int) Address { return Address{Base: base, Offset: offset} }

// Plus returns an address some bytes further on.
func (a Address) Plus(offset int) Address {
	a.Offset += offset
	return a
}

// Processor describes a target.
type Processor struct {
	// General and Float are the registers that hold a function's values.
	General, Float []Register
	// Stack points into the native stack, and Shadow is the distance from there to the shadow stack.
	Stack, Shadow Register
	// State points to the machine's state, and Goroutine to Go's record of the goroutine.
	State, Goroutine Register
	// Tag and Bits carry results. Between calls they are free for use within one step.
	Tag, Bits Register
	// Spare is a floating-point register that no operation changes.
	Spare Register

	NewAssembler func() Assembler
	// Disassemble returns the first instruction of some code that lies at an address, and its length.
	Disassemble func(code []byte, address uint64) (text string, length int)
}

// Assembler writes machine code. Loads and moves change no register but their result. Other operations may also
// change Tag and Bits, but read their operands first, and a result may go where an operand was.
type Assembler interface {
	NewLabel() Label
	Bind(Label)
	// Later has some code written after all that is not put off.
	Later(write func())
	// Len is the offset of the next instruction.
	Len() int
	// AlignLoop pads to a good place for the head of a loop.
	AlignLoop()
	// Finish returns the code, and how much of it is instructions rather than constants.
	// There is no code if it is too large for the processor's branches.
	Finish() (text []byte, instructions int)

	// Move copies bits, also between the two kinds of register.
	Move(to Register, from Operand)
	Load(to Register, from Address)
	LoadByte(to Register, from Address)
	LoadAddress(to Register, of Address)
	// Store and StoreByte may change Tag only for a constant, and never change Bits.
	Store(to Address, from Operand)
	StoreByte(to Address, from Operand)

	Unary(op ir.Op, to, x Register)
	// Binary changes no other register for Add, Sub, And, Or and Xor, if the result goes to x.
	Binary(op ir.Op, to, x Register, y Operand)
	// Checked is Add, Sub or Mul. On overflow it jumps, with its operands as they were.
	Checked(op ir.Op, to, x Register, y Operand, overflow Label)
	Compare(cond ir.Cond, to, x Register, y Operand)
	// Select gives yes if a condition holds, and else no. For doubles the condition is not one of equality.
	Select(cond ir.Cond, to, yes, no, x Register, y Operand)

	Jump(Label)
	// Branch and BranchOnMemory jump if a condition holds, and change no register.
	Branch(cond ir.Cond, x Register, y Operand, to Label)
	BranchOnMemory(cond ir.Cond, x Address, y Operand, to Label)

	// Call and CallThrough leave the return address where the callee's OpenFrame puts it on the stack.
	Call(Register)
	CallThrough(Address)
	// OpenFrame starts a function, with some bytes below its return address. Return undoes it.
	OpenFrame(size int)
	Return(size int)

	// LeaveGo notes in the state how to get back to the trampoline, and ReenterGo goes there.
	LeaveGo()
	ReenterGo()
}
