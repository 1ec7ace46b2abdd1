package specialize

import (
	"math"
	"math/bits"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// operator builds an operator from Add to Compare.
func (b *builder) operator(op bytecode.Op, x, y value) value {
	// Whatever no case below covers, such as null, goes to the vm. That is also where strict code refuses it.
	seen := b.site().Seen()
	left, right := likely(x, seen.First()), likely(y, seen.Second())
	isEquality := op == bytecode.Equal || op == bytecode.NotEqual
	if isEquality && (x.is(vm.KindNull) || y.is(vm.KindNull)) {
		return b.equalsNull(op, x, y, left|right)
	}
	if isEquality && left|right == booleans {
		return b.boolean(comparison(op, b.expect(x, vm.KindBool).Bits, b.expect(y, vm.KindBool).Bits))
	}

	var p plan
	covered := vm.Kinds(0)
	if left&right&integers != 0 && op != bytecode.Pow && !seen.Result().Has(vm.KindBig) {
		covered |= integers
		p.add(func() value { return b.onIntegers(op, b.expect(x, vm.KindInt).Bits, b.expect(y, vm.KindInt).Bits) })
	}
	// The case of doubles converts an integer, so two integers must have been dealt with before it.
	if (left|right)&doubles != 0 && left&numbers != 0 && right&numbers != 0 && hasDoubleForm(op) &&
		(covered != 0 || left&right&integers == 0) {
		covered |= numbers
		p.add(func() value { return b.onDoubles(op, b.toFloat(x, left), b.toFloat(y, right)) })
	}
	// Strict code looks at two strings before it joins them, which is left to the vm.
	joinsAnyText := op == bytecode.Add && !b.code.Body.Code[b.pc].HasFlag(bytecode.ChecksText)
	if left&right&texts != 0 && (joinsAnyText || isEquality) {
		covered |= texts
		p.add(func() value { return b.onStrings(op, b.expect(x, vm.KindString), b.expect(y, vm.KindString)) })
	}
	p.incomplete = (left|right)&^covered != 0 || covered&texts != 0 && covered != texts
	if joinsAnyText && left.Has(vm.KindString) && right.Has(vm.KindInt) {
		p.add(func() value { return b.appendInteger(x, y) })
		p.incomplete = left != texts || right&^(texts|integers) != 0
	}
	return b.specialized(p)
}

func hasDoubleForm(op bytecode.Op) bool {
	return op <= bytecode.Div || op >= bytecode.Equal && op != bytecode.Compare
}

// equalsNull builds == or != with null, which equals itself, false and zero.
func (b *builder) equalsNull(op bytecode.Op, x, y value, seen vm.Kinds) value {
	if x.is(vm.KindNull) {
		x = y
	}
	result := func(v value) value { return b.boolean(comparison(op, v.Bits, b.literal(v.Bits.Rep, 0))) }
	switch {
	case x.is(vm.KindDouble) || !x.kinds.Has(vm.KindDouble):
		return result(x)
	case !seen.Has(vm.KindDouble) && b.site().Seen().Has(vm.Reached):
		b.require(equal(x.Tag, b.tag(vm.TagDouble)).negated())
		return result(x)
	}
	return b.firstOf(func() value { return result(b.expect(x, vm.KindDouble)) }, func() value { return result(x) })
}

// comparison returns the condition for an operator from Equal to GreaterEqual.
func comparison(op bytecode.Op, x, y *ir.Node) condition {
	switch op {
	case bytecode.Equal:
		return equal(x, y)
	case bytecode.NotEqual:
		return equal(x, y).negated()
	case bytecode.Less:
		return less(x, y)
	case bytecode.LessEqual:
		return lessEqual(x, y)
	case bytecode.Greater:
		return less(y, x)
	}
	return lessEqual(y, x)
}

// toFloat requires v to be one of the numbers among some kinds, and returns it as a double.
func (b *builder) toFloat(v value, kinds vm.Kinds) *ir.Node {
	var p plan
	if kinds.Has(vm.KindDouble) {
		p.add(func() value { return b.expect(v, vm.KindDouble) })
	}
	if kinds.Has(vm.KindInt) {
		p.add(func() value { return b.double(b.unary(ir.ToFloat, ir.Float, b.expect(v, vm.KindInt).Bits)) })
	}
	return b.reinterpret(b.block, b.firstOf(p.cases...).Bits, ir.Float)
}

// insist is require for a case that no later alternative may take.
func (b *builder) insist(c condition) { b.guardBefore(c, machine.Mistaken) }

func (b *builder) onDoubles(op bytecode.Op, x, y *ir.Node) value {
	if op >= bytecode.Equal {
		return b.boolean(comparison(op, x, y))
	}
	// The shift drops the sign, so that -0.0 counts as zero too.
	if op == bytecode.Div && (!isConstant(y) || y.Imm<<1 == 0) {
		b.insist(b.isNonZero(y))
	}
	return b.double(b.binary(ir.FloatAdd+ir.Op(op-bytecode.Add), x, y))
}

func (b *builder) onIntegers(op bytecode.Op, x, y *ir.Node) value {
	switch op {
	case bytecode.Add, bytecode.Sub, bytecode.Mul:
		return b.integer(b.checked(ir.Add+ir.Op(op-bytecode.Add), x, y))
	case bytecode.Div:
		return b.divide(x, y)
	case bytecode.Mod:
		b.insist(less(b.word(0), y))
		return b.integer(b.remainder(x, y))
	case bytecode.And, bytecode.Or, bytecode.Xor:
		return b.integer(b.binary(ir.And+ir.Op(op-bytecode.And), x, y))
	case bytecode.ShiftLeft:
		b.insist(below(y, b.word(64)))
		shifted := b.binary(ir.ShiftLeft, x, y)
		b.insist(equal(b.binary(ir.ShiftRight, shifted, y), x))
		return b.integer(shifted)
	case bytecode.ShiftRight:
		b.insist(below(y, b.word(64)))
		return b.integer(b.binary(ir.ShiftRight, x, y))
	case bytecode.Compare:
		return b.integer(b.binary(ir.Sub, b.boolean(less(y, x)).Bits, b.boolean(less(x, y)).Bits))
	}
	return b.boolean(comparison(op, x, y))
}

// divide gives an integer if the division is exact, and otherwise a double.
func (b *builder) divide(x, y *ir.Node) value {
	b.insist(less(b.word(0), y))
	isExact := b.isNonZero(b.remainder(x, y)).negated()
	exact := func() value { return b.integer(b.quotient(x, y)) }
	inexact := func() value {
		return b.double(b.binary(ir.FloatDiv, b.unary(ir.ToFloat, ir.Float, x), b.unary(ir.ToFloat, ir.Float, y)))
	}
	switch b.site().Seen().Result() & numbers {
	case integers:
		b.insist(isExact)
		return exact()
	case doubles:
		b.insist(isExact.negated())
		return inexact()
	}
	return b.choose(isExact, exact, inexact)
}

// quotient divides by a positive number. A constant one becomes a multiplication, after Granlund and Montgomery.
func (b *builder) quotient(x, y *ir.Node) *ir.Node {
	switch {
	case !isConstant(y) || y.Imm <= 0:
		return b.binary(ir.Quot, x, y)
	case y.Imm == 1:
		return x
	}
	sign := b.binary(ir.ShiftRight, x, b.word(63))
	shift := bits.Len64(uint64(y.Imm - 1))
	if y.Imm&(y.Imm-1) == 0 {
		// A power of two is a shift. That rounds down, so a negative x first gets y-1 added.
		bias := b.binary(ir.ShiftRightUnsigned, sign, b.word(64-shift))
		return b.binary(ir.ShiftRight, b.binary(ir.Add, x, bias), b.word(shift))
	}
	magic, _ := bits.Div64(1<<(shift-1), 0, uint64(y.Imm))
	high := b.binary(ir.Add, b.binary(ir.MulHigh, x, b.literal(ir.Word, int64(magic+1))), x)
	return b.binary(ir.Sub, b.binary(ir.ShiftRight, high, b.word(shift-1)), sign)
}

func (b *builder) remainder(x, y *ir.Node) *ir.Node {
	if !isConstant(y) || y.Imm <= 0 {
		return b.binary(ir.Rem, x, y)
	}
	return b.binary(ir.Sub, x, b.binary(ir.Mul, b.quotient(x, y), y))
}

// negate builds the unary - and ~.
func (b *builder) negate(op bytecode.Op, v value) value {
	seen := b.site().Seen()
	kinds := likely(v, seen.First())
	p := plan{incomplete: kinds&^numbers != 0 || op == bytecode.Complement && kinds != integers}
	if kinds.Has(vm.KindInt) && !seen.Result().Has(vm.KindBig) {
		p.add(func() value {
			n := b.expect(v, vm.KindInt).Bits
			if op == bytecode.Complement {
				return b.integer(b.binary(ir.Xor, n, b.word(-1)))
			}
			return b.integer(b.checked(ir.Sub, b.word(0), n))
		})
	}
	if kinds.Has(vm.KindDouble) && op == bytecode.Negate {
		p.add(func() value { return b.double(b.unary(ir.FloatNeg, ir.Float, b.expect(v, vm.KindDouble).Bits)) })
	}
	return b.specialized(p)
}

// truncate requires a double to be within 64 bits, and returns its whole part.
func (b *builder) truncate(f *ir.Node) *ir.Node {
	b.require(less(b.unary(ir.FloatAbs, ir.Float, f), b.float(math.MaxInt64)))
	return b.unary(ir.Truncate, ir.Word, f)
}
