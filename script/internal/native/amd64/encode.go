package amd64

import (
	"encoding/binary"
	"math/bits"

	"github.com/kitty-typeset/kitty/script/internal/native/asm"
)

// opcode is the part of an instruction before its ModRM byte.
type opcode struct {
	prefix byte
	// wide asks for 64-bit operands, and escaped for the 0F byte.
	wide, escaped bool
	code          byte
	// onBytes means that registers 4 to 7 need a REX prefix to stand for their low bytes.
	onBytes bool
}

func wide(code byte) opcode   { return opcode{wide: true, code: code} }
func scalar(code byte) opcode { return opcode{prefix: 0xf2, escaped: true, code: code} }
func packed(code byte) opcode { return opcode{prefix: 0x66, escaped: true, code: code} }
func (o opcode) widened() opcode {
	o.wide = true
	return o
}

func fitsInt8[T int | int64](n T) bool { return n == T(int8(n)) }
func fitsInt32(n int64) bool           { return n == int64(int32(n)) }

// extension is what some opcodes have in place of their register.
type extension = asm.Register

// modRMOperand is the operand that a ModRM byte describes: a register, an address or a pooled constant.
type modRMOperand struct {
	form     form
	register asm.Register
	address  asm.Address
	label    asm.Label
}

type form uint8

const (
	inRegister form = iota
	inMemory
	inPool
)

func register(r asm.Register) modRMOperand { return modRMOperand{form: inRegister, register: r} }
func memory(a asm.Address) modRMOperand    { return modRMOperand{form: inMemory, address: a} }

func (a *assembler) modRMOf(o asm.Operand) modRMOperand {
	if o.IsConstant {
		return modRMOperand{form: inPool, label: a.Pooled(o.N)}
	}
	return register(o.Register)
}

func (a *assembler) bytes(b ...byte) { a.Text = append(a.Text, b...) }
func (a *assembler) int32(n int64)   { a.Text = binary.LittleEndian.AppendUint32(a.Text, uint32(n)) }

// distance writes the 32 bits that lead from the end of an instruction to a label.
func (a *assembler) distance(to asm.Label) {
	a.Refer(to, -4)
	a.int32(0)
}

func low(r asm.Register) byte  { return byte(r & 7) }
func high(r asm.Register) byte { return byte(r >> 3 & 1) }

// encode writes an instruction up to its immediate, which one on a pooled constant must not have.
func (a *assembler) encode(op opcode, r asm.Register, p modRMOperand) {
	rex := high(r) << 2
	switch {
	case p.form == inRegister:
		rex |= high(p.register)
	case p.form == inMemory && p.address.Scale != 0:
		rex |= high(p.address.Index)<<1 | high(p.address.Base)
	case p.form == inMemory:
		rex |= high(p.address.Base)
	}
	if op.wide {
		rex |= 8
	}
	if op.prefix != 0 {
		a.bytes(op.prefix)
	}
	if rex != 0 || op.onBytes {
		a.bytes(0x40 | rex)
	}
	if op.escaped {
		a.bytes(0x0f)
	}
	a.bytes(op.code)
	switch p.form {
	case inRegister:
		a.bytes(0xc0 | low(r)<<3 | low(p.register))
	case inPool:
		a.bytes(low(r)<<3 | 5)
		a.distance(p.label)
	case inMemory:
		a.encodeAddress(low(r)<<3, p.address)
	}
}

func (a *assembler) encodeAddress(modRM byte, at asm.Address) {
	const short, long, withIndex = 0x40, 0x80, 4
	if !fitsInt8(at.Offset) {
		modRM |= long
	} else if at.Offset != 0 || low(at.Base) == low(rbp) { // which without an offset would mean no base
		modRM |= short
	}
	switch {
	case at.Scale != 0:
		a.bytes(modRM|withIndex, byte(bits.TrailingZeros8(at.Scale))<<6|low(at.Index)<<3|low(at.Base))
	case low(at.Base) == low(rsp):
		a.bytes(modRM|withIndex, 0x24)
	default:
		a.bytes(modRM | low(at.Base))
	}
	if modRM&long != 0 {
		a.int32(int64(at.Offset))
	} else if modRM&short != 0 {
		a.bytes(byte(at.Offset))
	}
}

// The arithmetic instructions, by the extension that they have with an immediate.
const (
	add extension = 0
	or  extension = 1
	and extension = 4
	sub extension = 5
	xor extension = 6
	cmp extension = 7
)

func (a *assembler) immediate(op extension, x modRMOperand, n int64) {
	if fitsInt8(n) {
		a.encode(wide(0x83), op, x)
		a.bytes(byte(n))
	} else {
		a.encode(wide(0x81), op, x)
		a.int32(n)
	}
}

func (a *assembler) arithmetic(op extension, x asm.Register, y asm.Operand) {
	if y.IsConstant && fitsInt32(y.N) {
		a.immediate(op, register(x), y.N)
	} else {
		a.encode(wide(byte(op)<<3|3), x, a.modRMOf(y))
	}
}

// flags is a condition code.
type flags byte

const (
	overflowed   flags = 0x0
	below        flags = 0x2
	notBelow     flags = 0x3
	equal        flags = 0x4
	notEqual     flags = 0x5
	belowEqual   flags = 0x6
	above        flags = 0x7
	unordered    flags = 0xa
	less         flags = 0xc
	notLess      flags = 0xd
	lessEqual    flags = 0xe
	notLessEqual flags = 0xf
)

func (a *assembler) jumpIf(f flags, to asm.Label) {
	a.bytes(0x0f, 0x80|byte(f))
	a.distance(to)
}

func (a *assembler) setIf(f flags, r asm.Register) {
	a.encode(opcode{escaped: true, code: 0x90 | byte(f), onBytes: true}, 0, register(r))
}
