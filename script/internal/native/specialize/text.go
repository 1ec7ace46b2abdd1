package specialize

import (
	"encoding/binary"
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// maxInlineLiteral is the length up to which a string is compared with a literal on the spot.
const maxInlineLiteral = 32

// onStrings builds +, == or !=.
func (b *builder) onStrings(op bytecode.Op, x, y value) value {
	if op == bytecode.Add {
		return b.as(b.generalPureAfter(machine.Concat), vm.KindString)
	}
	answer := func(same bool) alternative { return just(b.constant(vm.Bool(same == (op == bytecode.Equal)))) }
	if _, ok := shortLiteral(x); ok {
		x, y = y, x
	}
	length := b.stringLength(x)
	return b.choose(equal(length, b.stringLength(y)), func() value {
		if text, ok := shortLiteral(y); ok {
			return b.boolean(comparison(op, b.difference(x.Tag, text), b.word(0)))
		}
		routine := machine.SameText
		if op == bytecode.NotEqual {
			routine = machine.OtherText
		}
		// All empty strings have one address.
		compareBytes := func() value { return b.as(b.generalPureAfter(routine), vm.KindBool) }
		return b.choose(equal(x.Tag, y.Tag), answer(true), compareBytes)
	}, answer(false))
}

// appendInteger builds + for a string and an integer.
func (b *builder) appendInteger(text, integer value) value {
	b.expect(text, vm.KindString)
	b.expect(integer, vm.KindInt)
	return b.as(b.generalPureAfter(machine.ConcatInteger), vm.KindString)
}

// shortLiteral returns the bytes of a constant string, only to be read. The value's two words are their
// address and number.
func shortLiteral(v value) (text []byte, ok bool) {
	length := v.Bits.Imm >> vm.LengthShift
	if v.Tag.Target == nil || !isConstant(v.Bits) || length > maxInlineLiteral {
		return nil, false
	}
	return unsafe.Slice((*byte)(v.Tag.Target), length), true
}

// difference returns 0 if the bytes at an address start with some text. It reads no further than that.
func (b *builder) difference(start *ir.Node, text []byte) *ir.Node {
	difference := b.word(0)
	include := func(found *ir.Node, wanted uint64) {
		difference = b.binary(ir.Or, difference, b.binary(ir.Xor, found, b.literal(ir.Word, int64(wanted))))
	}
	if len(text) < machine.WordSize {
		for offset, wanted := range text {
			include(b.load(at(bytes, start, offset), ir.Word), uint64(wanted))
		}
		return difference
	}
	for offset := 0; offset < len(text); offset += machine.WordSize {
		offset := min(offset, len(text)-machine.WordSize) // the last word may overlap the one before
		include(b.load(at(immutable, start, offset), ir.Word), binary.LittleEndian.Uint64(text[offset:]))
	}
	return difference
}

func (b *builder) stringLength(v value) *ir.Node {
	return b.binary(ir.ShiftRightUnsigned, v.Bits, b.word(vm.LengthShift))
}
