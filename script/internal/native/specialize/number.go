package specialize

import (
	"math"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Many a variable starts as 0 and then takes doubles, and a quotient is an integer or a double as it happens.
// Beside the two words of such a mixed number, the builder keeps its value as a double, under floatKey.
// Arithmetic with doubles then needs no test, and stays in the floating-point registers.

func floatKey(v value) nodeKey { return nodeKey{op: ir.ToFloat, a: v.Tag, b: v.Bits} }

// extendFloatPhi gives a phi the value as a double of a number, for its next predecessor.
func (b *builder) extendFloatPhi(phi *ir.Node, number value) {
	b.extendPhiWith(phi, func() *ir.Node {
		if float := b.knownFloat(number); float != nil {
			return float
		}
		converted := b.unary(ir.ToFloat, ir.Float, number.Bits)
		return b.selected(equal(number.Tag, b.tag(vm.TagInt)), converted, b.reinterpret(number.Bits, ir.Float))
	})
}

// knownFloat returns the value of v as a double, if that takes no test.
func (b *builder) knownFloat(v value) *ir.Node {
	switch {
	case v.is(vm.KindDouble):
		return b.reinterpret(v.Bits, ir.Float)
	case v.is(vm.KindInt):
		return b.unary(ir.ToFloat, ir.Float, v.Bits)
	}
	return b.recall(floatKey(v))
}

// toFloat requires v to be one of the numbers among some kinds, and returns it as a double.
func (b *builder) toFloat(v value, kinds vm.Kinds) *ir.Node {
	if float := b.knownFloat(v); float != nil {
		return float
	}
	asDouble := func() value { return b.expect(v, vm.KindDouble) }
	asInteger := func() value { return b.double(b.unary(ir.ToFloat, ir.Float, b.toWord(v, kinds))) }
	switch {
	case !kinds.Has(vm.KindDouble):
		return asInteger().Bits
	case kinds&wholes == 0:
		return asDouble().Bits
	}
	// Where both occur, the integers are mostly the first values or those at an edge.
	float := b.reinterpret(b.orElse(asDouble, asInteger).Bits, ir.Float)
	if kinds&^numbers == 0 {
		b.remember(floatKey(v), float)
	}
	return float
}

// wholes are the kinds whose bits are the integer that arithmetic takes them for.
const wholes = nulls | booleans | integers

// toWord requires v to be an integer or, if that is among some kinds, null or a truth value. It returns the integer.
func (b *builder) toWord(v value, kinds vm.Kinds) *ir.Node {
	if kinds&(nulls|booleans) == 0 {
		return b.expect(v, vm.KindInt).Bits
	}
	if v.kinds&^wholes != 0 {
		b.require(below(v.Tag, b.tag(vm.TagDouble))) // their tags are the lowest
	}
	return b.reinterpret(v.Bits, ir.Word)
}

// onNumbers plans an operator for operands of some kinds, and returns those that it covers.
func (b *builder) onNumbers(op bytecode.Op, x, y value, left, right vm.Kinds) (p plan, covered vm.Kinds) {
	usable := scalars
	if b.code.Body.Strict && op >= bytecode.Sub && op <= bytecode.Pow {
		usable = numbers // the vm refuses null
	}
	left &= usable
	right &= usable
	if left == 0 || right == 0 {
		return p, 0
	}
	onIntegers := func() value { return b.onIntegers(op, b.toWord(x, left), b.toWord(y, right)) }
	onDoubles := func() value {
		first, second := b.toFloat(x, left), b.toFloat(y, right)
		b.insistOnDouble(x, y, left, right)
		return b.onDoubles(op, first, second)
	}
	hasIntegers := left&wholes != 0 && right&wholes != 0
	hasDoubles := (left | right).Has(vm.KindDouble)
	switch {
	case !hasDoubles:
		p.add(onIntegers)
		return p, usable & wholes
	case op >= bytecode.And && op <= bytecode.ShiftRight:
		p.add(func() value { return b.onIntegers(op, b.wholePart(x, left), b.wholePart(y, right)) })
		return p, numbers
	case hasIntegers && op < bytecode.Equal && (left|right)&^numbers == 0:
		// Where a result is a double at times, it is one nearly always.
		p.add(func() value {
			return b.orElse(func() value {
				b.require(b.areIntegers(x, y).negated())
				return onDoubles()
			}, onIntegers)
		})
		return p, numbers
	case hasIntegers:
		p.add(onIntegers)
	}
	p.add(onDoubles)
	return p, usable
}

// areIntegers returns a condition that, of two numbers, holds if both are integers.
func (b *builder) areIntegers(x, y value) condition {
	// A double's tag has the bits of an integer's and one more, so the bits of both tags together tell.
	both := x.Tag
	if x.is(vm.KindInt) {
		both = y.Tag
	} else if !y.is(vm.KindInt) {
		both = b.add(ir.Node{Op: ir.Or, Rep: ir.Word, Args: []*ir.Node{x.Tag, y.Tag}})
	}
	return equal(both, b.literal(both.Rep, int64(vm.TagInt)))
}

// wholePart requires v to be one of the numbers among some kinds, within 64 bits, and truncates it.
func (b *builder) wholePart(v value, kinds vm.Kinds) *ir.Node {
	if kinds&numbers == 0 {
		kinds = numbers
	}
	return b.firstOf(b.onNumber(vm.IntrinsicToInt, v, kinds).cases...).Bits
}

// insistOnDouble sees to it that two integers are not taken for doubles. If both have been seen as integers, the case
// for those came first. Otherwise one was only ever a double, but toFloat does not test a mixed number.
func (b *builder) insistOnDouble(x, y value, left, right vm.Kinds) {
	switch {
	case x.is(vm.KindDouble) || y.is(vm.KindDouble):
	case left == doubles:
		b.insist(equal(x.Tag, b.tag(vm.TagDouble)))
	case right == doubles:
		b.insist(equal(y.Tag, b.tag(vm.TagDouble)))
	}
}

var (
	remainderOfDoubles = vm.Calculation{OfTwo: vm.Remainder}
	powerOfDoubles     = vm.Calculation{OfTwo: vm.Power}
)

func (b *builder) onDoubles(op bytecode.Op, x, y *ir.Node) value {
	switch op {
	case bytecode.Add, bytecode.Sub, bytecode.Mul:
		return b.double(b.binary(ir.FloatAdd+ir.Op(op-bytecode.Add), x, y))
	case bytecode.Div:
		b.insistOnDivisor(y)
		return b.double(b.floatQuotient(x, y))
	case bytecode.Mod:
		b.insistOnDivisor(y)
		// An angle or a position that wraps round is mostly its own remainder.
		return b.orElse(func() value {
			b.require(less(b.unary(ir.FloatAbs, ir.Float, x), y))
			return b.double(x)
		}, func() value { return b.calculate(&remainderOfDoubles, x, y) })
	case bytecode.Pow:
		if y == b.float(2) {
			return b.double(b.binary(ir.FloatMul, x, x))
		}
		return b.calculate(&powerOfDoubles, x, y)
	case bytecode.Compare:
		b.insist(equal(x, x)) // NaN has an order of its own here
		b.insist(equal(y, y))
		return b.order(x, y)
	}
	return b.boolean(comparison(op, x, y))
}

func (b *builder) insistOnDivisor(y *ir.Node) {
	// The shift drops the sign, so that -0.0 counts as zero too.
	if !isConstant(y) || y.Imm<<1 == 0 {
		b.insist(b.isNonZero(y))
	}
}

// floatQuotient multiplies instead if the divisor is a power of two, whose inverse is exact.
func (b *builder) floatQuotient(x, y *ir.Node) *ir.Node {
	if isConstant(y) {
		divisor := math.Float64frombits(uint64(y.Imm))
		fraction, exponent := math.Frexp(divisor)
		if fraction == 0.5 && exponent > -64 && exponent < 64 {
			return b.binary(ir.FloatMul, x, b.float(1/divisor))
		}
	}
	return b.binary(ir.FloatDiv, x, y)
}

// calculate has Go apply a function to one double or two.
func (b *builder) calculate(calculation *vm.Calculation, operands ...*ir.Node) value {
	args := make([]value, len(operands))
	for i, operand := range operands {
		args[i] = b.double(operand)
	}
	exit := &ir.Exit{Task: machine.Calculate, Frame: b.frameOfCalculation(), Calculation: calculation}
	return b.double(b.reinterpret(b.callWith(ir.Node{Op: ir.CallGo, Exit: exit}, args).Bits, ir.Float))
}

// order returns -1, 0 or 1.
func (b *builder) order(x, y *ir.Node) value {
	return b.integer(b.binary(ir.Sub, b.boolean(less(y, x)).Bits, b.boolean(less(x, y)).Bits))
}

func (b *builder) onIntegers(op bytecode.Op, x, y *ir.Node) value {
	switch op {
	case bytecode.Add, bytecode.Sub, bytecode.Mul:
		return b.integer(b.checked(ir.Add+ir.Op(op-bytecode.Add), x, y))
	case bytecode.Div:
		return b.divide(x, y)
	case bytecode.Mod:
		return b.modulo(x, y)
	case bytecode.Pow:
		return b.power(x, y)
	case bytecode.And, bytecode.Or, bytecode.Xor:
		return b.integer(b.binary(ir.And+ir.Op(op-bytecode.And), x, y))
	case bytecode.ShiftLeft:
		return b.shiftLeft(x, y)
	case bytecode.ShiftRight:
		b.insist(below(y, b.word(64)))
		return b.integer(b.binary(ir.ShiftRight, x, y))
	case bytecode.Compare:
		return b.order(x, y)
	}
	return b.boolean(comparison(op, x, y))
}

func (b *builder) shiftLeft(x, count *ir.Node) value {
	b.insist(below(count, b.word(64)))
	shifted := b.binary(ir.ShiftLeft, x, count)
	if exact, fits := resultSpan(ir.ShiftLeft, b.spanOf(x), b.spanOf(count)); !fits {
		b.insist(equal(b.binary(ir.ShiftRight, shifted, count), x))
		b.bounded(shifted, exact)
	}
	return b.integer(shifted)
}

// maxInlineExponent bounds the multiplications that a power is written out as.
const maxInlineExponent = 8

func (b *builder) power(base, exponent *ir.Node) value {
	switch {
	case base == b.word(2):
		b.insist(below(exponent, b.word(63)))
		return b.integer(b.binary(ir.ShiftLeft, b.word(1), exponent))
	case !isConstant(exponent) || exponent.Imm < 0 || exponent.Imm > maxInlineExponent:
		return b.generalPure()
	}
	power := b.word(1)
	for range exponent.Imm {
		power = b.checked(ir.Mul, power, base)
	}
	return b.integer(power)
}

// negate builds the unary - and ~.
func (b *builder) negate(op bytecode.Op, v value) value {
	kinds := likely(v, b.seen().First())
	p := plan{incomplete: kinds&^numbers != 0 || op == bytecode.Complement && kinds != integers}
	if kinds.Has(vm.KindInt) {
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

// plus builds the unary +, which makes an integer of a truth value and leaves all else as it is.
func (b *builder) plus(v value) value {
	isBoolean := b.hasKind(v, booleans)
	return b.choose(isBoolean, func() value { return b.integer(b.as(v, vm.KindBool).Bits) }, just(v))
}

// truncate requires a double to be within 64 bits, and returns its whole part.
func (b *builder) truncate(f *ir.Node) *ir.Node {
	b.require(less(b.unary(ir.FloatAbs, ir.Float, f), b.float(math.MaxInt64)))
	return b.unary(ir.Truncate, ir.Word, f)
}
