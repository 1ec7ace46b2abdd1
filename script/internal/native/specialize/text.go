package specialize

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// maxInlineLiteral is the length up to which a string is compared with a literal on the spot.
const maxInlineLiteral = 32

// onStrings builds + or a comparison.
func (b *builder) onStrings(op bytecode.Op, x, y value) value {
	if op == bytecode.Add {
		return b.as(b.generalPureAfter(machine.Concat), vm.KindString)
	}
	if op == bytecode.Compare {
		return b.order(b.textOrder(x, y), b.word(0))
	}
	if op >= bytecode.Less {
		return b.boolean(comparison(op, b.textOrder(x, y), b.word(0)))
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
		// All empty strings have one address, so after this test each has a first byte.
		return b.choose(equal(x.Tag, y.Tag), answer(true), func() value {
			return b.choose(equal(b.firstByte(x), b.firstByte(y)), func() value {
				compareBytes := func() value { return b.as(b.generalPureAfter(routine), vm.KindBool) }
				return b.choose(equal(length, b.word(1)), answer(true), compareBytes)
			}, answer(false))
		})
	}, answer(false))
}

// appendInteger builds + for a string and an integer.
func (b *builder) appendInteger(text, integer value) value {
	b.expect(text, vm.KindString)
	b.expect(integer, vm.KindInt)
	return b.as(b.generalPureAfter(machine.ConcatInteger), vm.KindString)
}

// prependInteger builds + for an integer and a string.
func (b *builder) prependInteger(integer, text value) value {
	b.expect(integer, vm.KindInt)
	b.expect(text, vm.KindString)
	return b.as(b.generalPureAfter(machine.IntegerConcat), vm.KindString)
}

// firstByte may be asked of an empty string too, which points to a byte that is 0.
func (b *builder) firstByte(text value) *ir.Node {
	if literal, ok := shortLiteral(text); ok && len(literal) > 0 {
		return b.word(int(literal[0]))
	}
	return b.load(at(bytes, text.Tag, 0), ir.Word)
}

// textOrder returns an integer that is negative, zero or positive as one string comes before, with or after another.
func (b *builder) textOrder(x, y value) *ir.Node {
	xLength, yLength := b.stringLength(x), b.stringLength(y)
	byLength := func(length *ir.Node) alternative {
		return func() value {
			b.require(less(length, b.word(2)))
			return b.integer(b.binary(ir.Sub, xLength, yLength))
		}
	}
	// The first bytes mostly differ. If they do not and either string has no more, the shorter comes first.
	return b.firstOf(func() value {
		difference := b.binary(ir.Sub, b.firstByte(x), b.firstByte(y))
		b.require(b.isNonZero(difference))
		return b.integer(difference)
	}, byLength(yLength), byLength(xLength), func() value {
		b.markRare()
		exit := &ir.Exit{Frame: b.frameDuring(), Routine: machine.OrderText, RunsNoScript: true}
		return b.as(b.callWith(ir.Node{Op: ir.CallGo, Exit: exit}, []value{x, y}), vm.KindInt)
	}).Bits
}

// partOfString plans slice and subString, for bounds that are integers and lie within the string.
func (b *builder) partOfString(which vm.Intrinsic, args []value, kinds []vm.Kinds) (p plan) {
	hasOther := slices.ContainsFunc(kinds[1:], func(k vm.Kinds) bool { return !k.Has(vm.KindInt) })
	if len(args) < 2 || len(args) > 3 || !kinds[0].Has(vm.KindString) || hasOther {
		return p
	}
	p.add(func() value {
		text := b.expect(args[0], vm.KindString)
		length := b.stringLength(text)
		from := b.textPosition(args[1], length)
		count := b.binary(ir.Sub, length, from)
		if len(args) == 3 && which == vm.IntrinsicSlice {
			count = b.binary(ir.Sub, b.textPosition(args[2], length), from)
		} else if len(args) == 3 {
			wanted := b.expect(args[2], vm.KindInt).Bits
			b.require(lessEqual(b.word(0), wanted))
			count = b.lesser(wanted, count)
		}
		// An empty part must not point past the end of its string.
		return b.orElse(func() value {
			b.require(less(b.word(0), count))
			bits := b.binary(ir.Or, b.binary(ir.ShiftLeft, count, b.word(vm.LengthShift)), b.word(int(vm.KindString)))
			return newValue(b.binary(ir.Add, text.Tag, from), bits, texts)
		}, just(b.constant(vm.String(""))))
	})
	return p
}

// textPosition requires a bound to be an integer, and keeps it within a length. Only a constant may be negative.
func (b *builder) textPosition(bound value, length *ir.Node) *ir.Node {
	position := b.expect(bound, vm.KindInt).Bits
	if isConstant(position) && position.Imm < 0 {
		position = b.binary(ir.Add, length, position)
		return b.selected(less(position, b.word(0)), b.word(0), position)
	}
	b.require(lessEqual(b.word(0), position))
	return b.lesser(position, length)
}

func (b *builder) lesser(x, y *ir.Node) *ir.Node { return b.selected(lessEqual(x, y), x, y) }

// allBytes has each byte in order, so that any string of one byte is a part of it.
var allBytes = func() (all [256]byte) {
	for i := range all {
		all[i] = byte(i)
	}
	return all
}()

// character builds the unary *, which makes a string of one byte of an integer.
func (b *builder) character(code value) value {
	if likely(code, b.seen().First()) != integers {
		return b.general()
	}
	low := b.binary(ir.And, b.expect(code, vm.KindInt).Bits, b.word(math.MaxUint8))
	start := b.binary(ir.Add, pointerTo(b, &allBytes), low)
	return newValue(start, b.literal(ir.Word, 1<<vm.LengthShift|int64(vm.KindString)), texts)
}

// hasAffix plans startsWith and endsWith, for a literal.
func (b *builder) hasAffix(which vm.Intrinsic, text, affix value, kinds vm.Kinds) (p plan) {
	if !affix.is(vm.KindString) || !kinds.Has(vm.KindString) {
		return p
	}
	literal, ok := shortLiteral(affix)
	if !ok || len(literal) == 0 {
		return p
	}
	p.add(func() value {
		start, length := b.bytesOf(text, vm.KindString)
		size := b.word(len(literal))
		return b.choose(lessEqual(size, length), func() value {
			if which == vm.IntrinsicEndsWith {
				start = b.binary(ir.Add, start, b.binary(ir.Sub, length, size))
			}
			return b.boolean(equal(b.difference(start, literal), b.word(0)))
		}, just(b.constant(vm.Bool(false))))
	})
	return p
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
