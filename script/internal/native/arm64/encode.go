package arm64

import (
	"encoding/binary"
	"math/bits"

	"github.com/kitty-typeset/kitty/script/internal/native/asm"
)

const (
	instructionSize = 4
	// branchReach is how far a conditional branch can go, and so how large one compilation can be.
	branchReach = 1 << 20
)

// Instructions on 64 bits, without their operands.
const (
	add, subtract           = 0x8b000000, 0xcb000000
	addImmediate            = 0x91000000
	and, or, xor            = 0x8a000000, 0xaa000000, 0xca000000
	andImmediate            = 0x92400000
	multiply, multiplyHigh  = 0x9b007c00, 0x9b407c00
	multiplySubtract        = 0x9b008000
	divide                  = 0x9ac00c00
	shiftLeft, shiftRight   = 0x9ac02000, 0x9ac02800
	shiftRightUnsigned      = 0x9ac02400
	signedField             = 0x93400000
	unsignedField           = 0xd3400000
	moveInverted, moveWide  = 0x92800000, 0xd2800000
	moveKeeping             = 0xf2800000
	setUnless               = 0x9a9f07e0
	selectWord, selectFloat = 0x9a800000, 0x1e600c00
	moveFloat               = 0x1e604000
	moveToFloat             = 0x9e670000
	moveFromFloat           = 0x9e660000
	floatAdd, floatSubtract = 0x1e602800, 0x1e603800
	floatMultiply           = 0x1e600800
	floatDivide             = 0x1e601800
	floatNegate, floatAbs   = 0x1e614000, 0x1e60c000
	floatSqrt, floatCompare = 0x1e61c000, 0x1e602000
	toFloat, truncate       = 0x9e620000, 0x9e780000
	loadPooledFloat         = 0x5c000000
	jump, jumpIf            = 0x14000000, 0x54000000
	jumpIfZero              = 0xb4000000
	jumpRegister            = 0xd61f0000
	callRegister, returnTo  = 0xd63f0000, 0xd65f0000
	nop                     = 0xd503201f
)

// Bits that vary an instruction.
const (
	subtracts = 1 << 30
	setsFlags = 1 << 29
	// signOfSecond shifts the second operand right by 63.
	signOfSecond = 2<<22 | 63<<10

	byteAccess     = 0x38000000
	loads          = 1 << 22
	scaledOffset   = 1 << 24
	registerOffset = 1<<21 | 3<<13 | 2<<10
	scalesIndex    = 1 << 12
	updatesFirst   = 3 << 10
)

// wordAccess is a store of 64 bits from either kind of register.
func wordAccess(r asm.Register) uint32 {
	if r.IsFloat() {
		return 0xfc000000
	}
	return 0xf8000000
}

func signedOffset(offset int) uint32 { return uint32(offset) & 0x1ff << 12 }
func number(r asm.Register) uint32   { return uint32(r & 31) }

func (a *assembler) word(w uint32) { a.Text = binary.LittleEndian.AppendUint32(a.Text, w) }

func (a *assembler) two(op uint32, to, x asm.Register)      { a.word(op | number(x)<<5 | number(to)) }
func (a *assembler) three(op uint32, to, x, y asm.Register) { a.two(op|number(y)<<16, to, x) }

// refer writes an instruction that needs the distance to a label.
func (a *assembler) refer(op uint32, to asm.Label) {
	a.Refer(to, 0)
	a.word(op)
}

// moveConstant writes the quarters of a word that differ from its sign. It is not for 0.
func (a *assembler) moveConstant(to asm.Register, n int64) {
	first := uint32(moveWide)
	sign := uint16(n >> 63)
	if n < 0 {
		first = moveInverted
	}
	isFirst := true
	for i := range uint32(4) {
		switch quarter := uint16(n >> (16 * i)); {
		case quarter == sign && n != -1:
		case isFirst:
			a.word(first | i<<21 | uint32(quarter^sign)<<5 | number(to))
			isFirst = false
		case quarter != sign:
			a.word(moveKeeping | i<<21 | uint32(quarter)<<5 | number(to))
		}
	}
}

// inRegister puts a constant in a scratch register.
func (a *assembler) inRegister(o asm.Operand, scratch asm.Register) asm.Register {
	switch {
	case !o.IsConstant:
		return o.Register
	case o.N == 0 && !scratch.IsFloat():
		return zero
	}
	a.Move(scratch, o)
	return scratch
}

func (a *assembler) addIndex(to asm.Register, at asm.Address) {
	a.three(add|uint32(bits.TrailingZeros8(at.Scale))<<10, to, at.Base, at.Index)
}

// access writes a load or a store.
func (a *assembler) access(op uint32, r asm.Register, at asm.Address) {
	size := 1 << (op >> 30)
	switch {
	case at.Scale == 1 && at.Offset == 0:
		a.three(op|registerOffset, r, at.Base, at.Index)
	case int(at.Scale) == size && at.Offset == 0:
		a.three(op|registerOffset|scalesIndex, r, at.Base, at.Index)
	case at.Scale != 0:
		a.addIndex(scratch, at)
		a.access(op, r, asm.At(scratch, at.Offset))
	case at.Offset >= 0 && at.Offset%size == 0 && at.Offset/size < 1<<12:
		a.two(op|scaledOffset|uint32(at.Offset/size)<<10, r, at.Base)
	case at.Offset >= -256 && at.Offset < 256:
		a.two(op|signedOffset(at.Offset), r, at.Base)
	default:
		a.moveConstant(offsetScratch, int64(at.Offset))
		a.three(op|registerOffset, r, at.Base, offsetScratch)
	}
}

// addOrSubtract writes add or subtract, which may set the flags.
func (a *assembler) addOrSubtract(op uint32, to, x asm.Register, y asm.Operand) {
	variant := op & (subtracts | setsFlags)
	switch {
	case y.IsConstant && y.N >= 0 && y.N < 1<<12:
		a.two(addImmediate|variant|uint32(y.N)<<10, to, x)
	case y.IsConstant && y.N < 0 && y.N > -1<<12:
		a.two(addImmediate|variant^subtracts|uint32(-y.N)<<10, to, x)
	default:
		a.three(op, to, x, a.inRegister(y, operandScratch))
	}
}

// condition is a condition code. Each is beside its negation.
type condition uint32

const (
	equal condition = iota
	notEqual
	notBelow
	below
	negative
	notNegative
	overflowed
	_
	above
	belowEqual
	notLess
	less
	notLessEqual
	lessEqual
)
