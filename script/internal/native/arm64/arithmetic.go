package arm64

import (
	"math/bits"

	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
)

// opcodes has the operations that are one instruction on registers.
var opcodes = [...]uint32{
	ir.Add: add, ir.Sub: subtract, ir.Mul: multiply, ir.MulHigh: multiplyHigh,
	ir.Quot: divide, ir.And: and, ir.Or: or, ir.Xor: xor,
	ir.ShiftLeft: shiftLeft, ir.ShiftRight: shiftRight, ir.ShiftRightUnsigned: shiftRightUnsigned,
	ir.FloatAdd: floatAdd, ir.FloatSub: floatSubtract, ir.FloatMul: floatMultiply, ir.FloatDiv: floatDivide,
	ir.FloatNeg: floatNegate, ir.FloatAbs: floatAbs, ir.FloatSqrt: floatSqrt,
	ir.ToFloat: toFloat, ir.Truncate: truncate,
	ir.ToBits: moveFromFloat, ir.FromBits: moveToFloat,
}

func (a *assembler) Unary(op ir.Op, to, x asm.Register) { a.two(opcodes[op], to, x) }

func (a *assembler) Binary(op ir.Op, to, x asm.Register, y asm.Operand) {
	switch {
	case op == ir.Add || op == ir.Sub:
		a.addOrSubtract(opcodes[op], to, x, y)
	case op == ir.Rem:
		divisor := a.inRegister(y, operandScratch)
		a.three(divide, scratch, x, divisor)
		a.three(multiplySubtract|number(x)<<10, to, scratch, divisor)
	case op == ir.And && y.IsConstant && y.N > 0 && y.N&(y.N+1) == 0: // a mask of the lowest bits
		a.two(andImmediate|uint32(bits.Len64(uint64(y.N))-1)<<10, to, x)
	case op >= ir.ShiftLeft && op <= ir.ShiftRightUnsigned && y.IsConstant:
		a.shift(op, to, x, uint32(y.N&63))
	case x.IsFloat():
		a.three(opcodes[op], to, x, a.inRegister(y, floatScratch))
	default:
		a.three(opcodes[op], to, x, a.inRegister(y, operandScratch))
	}
}

// shift moves a field of bits, which is how this processor shifts by a constant.
func (a *assembler) shift(op ir.Op, to, x asm.Register, count uint32) {
	switch op {
	case ir.ShiftLeft:
		a.two(unsignedField|(-count&63)<<16|(63-count)<<10, to, x)
	case ir.ShiftRight:
		a.two(signedField|count<<16|63<<10, to, x)
	default:
		a.two(unsignedField|count<<16|63<<10, to, x)
	}
}

func (a *assembler) Checked(op ir.Op, to, x asm.Register, y asm.Operand, overflow asm.Label) {
	result := to
	if to == x || y.Is(to) {
		result = scratch
	}
	if op == ir.Mul {
		factor := a.inRegister(y, operandScratch)
		a.three(multiply, result, x, factor)
		a.three(multiplyHigh, offsetScratch, x, factor)
		a.three(subtract|setsFlags|signOfSecond, zero, offsetScratch, result)
		a.jumpIf(notEqual, overflow)
	} else {
		a.addOrSubtract(opcodes[op]|setsFlags, result, x, y)
		a.jumpIf(overflowed, overflow)
	}
	a.Move(to, asm.In(result))
}

var integerConditions = [...]condition{
	ir.Equal: equal, ir.NotEqual: notEqual, ir.Less: less, ir.NotLess: notLess, ir.LessEqual: lessEqual,
	ir.NotLessEqual: notLessEqual, ir.Below: below, ir.NotBelow: notBelow,
	ir.BelowEqual: belowEqual, ir.NotBelowEqual: above,
}

// floatConditions are chosen so that a NaN satisfies only the negated ones.
var floatConditions = [...]condition{
	ir.Equal: equal, ir.NotEqual: notEqual, ir.Less: negative, ir.NotLess: notNegative,
	ir.LessEqual: belowEqual, ir.NotLessEqual: above,
}

// compare sets the flags, and returns the code that means the condition.
func (a *assembler) compare(cond ir.Cond, x asm.Register, y asm.Operand) condition {
	if x.IsFloat() {
		a.three(floatCompare, 0, x, a.inRegister(y, floatScratch))
		return floatConditions[cond]
	}
	a.addOrSubtract(subtract|setsFlags, zero, x, y)
	return integerConditions[cond]
}

func (a *assembler) Compare(cond ir.Cond, to, x asm.Register, y asm.Operand) {
	a.word(setUnless | uint32(a.compare(cond, x, y)^1)<<12 | number(to))
}

func (a *assembler) Select(cond ir.Cond, to, yes, no, x asm.Register, y asm.Operand) {
	op := uint32(selectWord)
	if to.IsFloat() {
		op = selectFloat
	}
	a.three(op|uint32(a.compare(cond, x, y))<<12, to, yes, no)
}

func (a *assembler) Branch(cond ir.Cond, x asm.Register, y asm.Operand, to asm.Label) {
	if cond <= ir.NotEqual && !x.IsFloat() && y == asm.Constant(0) {
		a.refer(jumpIfZero|uint32(cond)<<24|number(x), to)
	} else {
		a.jumpIf(a.compare(cond, x, y), to)
	}
}

func (a *assembler) BranchOnMemory(cond ir.Cond, x asm.Address, y asm.Operand, to asm.Label) {
	a.Load(scratch, x)
	a.Branch(cond, scratch, y, to)
}

func (a *assembler) jumpIf(c condition, to asm.Label) { a.refer(jumpIf|uint32(c), to) }
