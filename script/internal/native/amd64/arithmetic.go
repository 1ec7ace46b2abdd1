package amd64

import (
	"math"

	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
)

func (a *assembler) Unary(op ir.Op, to, x asm.Register) {
	switch op {
	case ir.FloatNeg:
		a.mask(packed(0x57), to, x, math.MinInt64) // xorpd
	case ir.FloatAbs:
		a.mask(packed(0x54), to, x, math.MaxInt64) // andpd
	case ir.FloatSqrt:
		a.Move(to, asm.In(x))
		a.encode(scalar(0x51), to, register(to))
	case ir.ToFloat:
		a.moveConstant(to, 0) // or the conversion waits for the register's old value
		a.encode(scalar(0x2a).widened(), to, register(x))
	case ir.Truncate:
		a.encode(scalar(0x2c).widened(), to, register(x))
	default:
		a.Move(to, asm.In(x))
	}
}

func (a *assembler) mask(op opcode, to, x asm.Register, bits int64) {
	a.moveConstant(xmm15, bits)
	a.Move(to, asm.In(x))
	a.encode(op, to, register(xmm15))
}

// Extensions of the opcode F7, whose other operand and results are rax and rdx.
const (
	multiply extension = 5
	divide   extension = 7
)

// shiftExtensions are those of the opcodes C1 and D3.
var shiftExtensions = [...]extension{ir.ShiftLeft: 4, ir.ShiftRight: 7, ir.ShiftRightUnsigned: 5}

// floatOpcodes are addsd, subsd, mulsd and divsd.
var floatOpcodes = [...]byte{ir.FloatAdd: 0x58, ir.FloatSub: 0x5c, ir.FloatMul: 0x59, ir.FloatDiv: 0x5e}

var integerExtensions = [...]extension{ir.Add: add, ir.Sub: sub, ir.And: and, ir.Or: or, ir.Xor: xor}

func (a *assembler) Binary(op ir.Op, to, x asm.Register, y asm.Operand) {
	switch {
	case op == ir.Add && to != x && !y.IsConstant:
		a.LoadAddress(to, asm.Address{Base: x, Index: y.Register, Scale: 1})
	case op == ir.Add && to != x && fitsInt32(y.N):
		a.LoadAddress(to, asm.At(x, int(y.N)))
	case op == ir.MulHigh:
		a.Move(rax, asm.In(x))
		a.encode(wide(0xf7), multiply, a.modRMOf(y))
		a.Move(to, asm.In(rdx))
	case op == ir.Quot || op == ir.Rem:
		a.Move(rax, asm.In(x))
		a.bytes(0x48, 0x99) // cqo
		a.encode(wide(0xf7), divide, a.modRMOf(y))
		if op == ir.Quot {
			a.Move(to, asm.In(rax))
		} else {
			a.Move(to, asm.In(rdx))
		}
	case op >= ir.ShiftLeft && op <= ir.ShiftRightUnsigned:
		a.shift(shiftExtensions[op], to, x, y)
	case to == x || !y.Is(to):
		a.Move(to, asm.In(x))
		a.inPlace(op, to, y)
	case op.Commutes():
		a.inPlace(op, to, asm.In(x))
	default:
		scratch := rax
		if to.IsFloat() {
			scratch = xmm15
		}
		a.Binary(op, scratch, x, y)
		a.Move(to, asm.In(scratch))
	}
}

func (a *assembler) inPlace(op ir.Op, x asm.Register, y asm.Operand) {
	switch {
	case op >= ir.FloatAdd:
		a.encode(scalar(floatOpcodes[op]), x, a.modRMOf(y))
	case op == ir.Mul && y.IsConstant && fitsInt32(y.N):
		a.encode(wide(0x69), x, register(x))
		a.int32(y.N)
	case op == ir.Mul:
		a.encode(opcode{wide: true, escaped: true, code: 0xaf}, x, a.modRMOf(y))
	default:
		a.arithmetic(integerExtensions[op], x, y)
	}
}

func (a *assembler) shift(op extension, to, x asm.Register, count asm.Operand) {
	if count.IsConstant {
		a.Move(to, asm.In(x))
		a.encode(wide(0xc1), op, register(to))
		a.bytes(byte(count.N))
		return
	}
	a.Move(rax, asm.In(x))
	a.Move(rdx, asm.In(rcx)) // the count must be in cl
	a.Move(rcx, count)
	a.encode(wide(0xd3), op, register(rax))
	a.Move(rcx, asm.In(rdx))
	a.Move(to, asm.In(rax))
}

func (a *assembler) Checked(op ir.Op, to, x asm.Register, y asm.Operand, overflow asm.Label) {
	switch {
	case y.Is(to) || to == x && op == ir.Mul:
		a.Checked(op, rax, x, y, overflow)
		a.Move(to, asm.In(rax))
	case to == x:
		// The exit needs x as it was, so on overflow the opposite operation restores it.
		opposite := ir.Sub
		if op == ir.Sub {
			opposite = ir.Add
		}
		undo := a.NewLabel()
		a.inPlace(op, x, y)
		a.jumpIf(overflowed, undo)
		a.Later(func() {
			a.Bind(undo)
			a.inPlace(opposite, x, y)
			a.Jump(overflow)
		})
	default:
		a.Move(to, asm.In(x))
		a.inPlace(op, to, y)
		a.jumpIf(overflowed, overflow)
	}
}

var integerFlags = [...]flags{
	ir.Equal: equal, ir.NotEqual: notEqual, ir.Less: less, ir.NotLess: notLess, ir.LessEqual: lessEqual,
	ir.NotLessEqual: notLessEqual, ir.Below: below, ir.NotBelow: notBelow,
	ir.BelowEqual: belowEqual, ir.NotBelowEqual: above,
}

// floatFlags are for the operands swapped, since a NaN is neither above nor equal, but counts as below.
var floatFlags = [...]flags{ir.Less: above, ir.NotLess: belowEqual, ir.LessEqual: notBelow, ir.NotLessEqual: below}

// compare sets the flags, and returns those that mean the condition.
func (a *assembler) compare(cond ir.Cond, x asm.Register, y asm.Operand) flags {
	switch {
	case x.IsFloat():
		if y.IsConstant {
			a.moveConstant(xmm15, y.N)
			y = asm.In(xmm15)
		}
		a.encode(packed(0x2e), y.Register, register(x)) // ucomisd
		return floatFlags[cond]
	case y == asm.Constant(0):
		a.encode(wide(0x85), x, register(x)) // test
	default:
		a.arithmetic(cmp, x, y)
	}
	return integerFlags[cond]
}

func (a *assembler) Compare(cond ir.Cond, to, x asm.Register, y asm.Operand) {
	f := a.compare(cond, x, y)
	switch {
	case x.IsFloat() && cond == ir.Equal:
		a.setIf(equal, rax)
		a.setIf(unordered^1, rdx)
		a.arithmetic(and, rax, asm.In(rdx))
	case x.IsFloat() && cond == ir.NotEqual:
		a.setIf(notEqual, rax)
		a.setIf(unordered, rdx)
		a.arithmetic(or, rax, asm.In(rdx))
	default:
		a.setIf(f, rax)
	}
	a.encode(opcode{escaped: true, code: 0xb6}, to, register(rax)) // movzx
}

func (a *assembler) Select(cond ir.Cond, to, yes, no, x asm.Register, y asm.Operand) {
	// The processor's least and greatest of two doubles give their second operand unless the first wins.
	if to.IsFloat() && cond == ir.Less {
		switch {
		case yes == x && y.Is(no):
			a.extreme(scalar(0x5d), to, yes, no) // minsd
			return
		case no == x && y.Is(yes):
			a.extreme(scalar(0x5f), to, yes, no) // maxsd
			return
		}
	}
	holds := a.compare(cond, x, y)
	if to == yes {
		holds ^= 1
		yes, no = no, yes
	}
	a.Move(to, asm.In(no)) // which leaves the flags alone
	if !to.IsFloat() {
		a.encode(opcode{wide: true, escaped: true, code: 0x40 | byte(holds)}, to, register(yes)) // cmov
		return
	}
	done := a.NewLabel()
	a.jumpIf(holds^1, done)
	a.Move(to, asm.In(yes))
	a.Bind(done)
}

func (a *assembler) extreme(op opcode, to, first, second asm.Register) {
	result := to
	if to == second {
		result = xmm15
	}
	a.Move(result, asm.In(first))
	a.encode(op, result, register(second))
	a.Move(to, asm.In(result))
}

func (a *assembler) Branch(cond ir.Cond, x asm.Register, y asm.Operand, to asm.Label) {
	f := a.compare(cond, x, y)
	switch {
	case x.IsFloat() && cond == ir.Equal:
		notANumber := a.NewLabel()
		a.jumpIf(unordered, notANumber)
		a.jumpIf(equal, to)
		a.Bind(notANumber)
	case x.IsFloat() && cond == ir.NotEqual:
		a.jumpIf(notEqual, to)
		a.jumpIf(unordered, to)
	default:
		a.jumpIf(f, to)
	}
}

// BranchOnMemory takes a register or a constant of 32 bits.
func (a *assembler) BranchOnMemory(cond ir.Cond, x asm.Address, y asm.Operand, to asm.Label) {
	if y.IsConstant {
		a.immediate(cmp, memory(x), y.N)
	} else {
		a.encode(wide(byte(cmp)<<3|1), y.Register, memory(x))
	}
	a.jumpIf(integerFlags[cond], to)
}
