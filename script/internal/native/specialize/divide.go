package specialize

import (
	"math/bits"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// The language has no other division than /, so scripts round a quotient wherever they want a whole one.
// The builder therefore remembers which two integers a double is the quotient of, and rounds by those.

func dividendKey(quotient *ir.Node) nodeKey { return nodeKey{op: ir.FloatDiv, a: quotient, variant: 1} }
func divisorKey(quotient *ir.Node) nodeKey  { return nodeKey{op: ir.FloatDiv, a: quotient, variant: 2} }

// divide gives an integer if the division is exact, and otherwise a double.
func (b *builder) divide(x, y *ir.Node) value {
	seen := b.seen().Result() & numbers
	hasFailed := b.site().Failures() > 0
	switch {
	case seen == integers && !hasFailed:
		b.insist(less(b.word(0), y))
		b.insist(b.isMultiple(x, y))
		return b.integer(b.exactQuotient(x, y))
	case b.isTolerant():
		return b.divideLarge(x, y)
	}

	b.requireWithin(x, exactIntegers)
	b.insist(b.isNonZero(y))
	float := b.floatQuotient(b.unary(ir.ToFloat, ir.Float, x), b.unary(ir.ToFloat, ir.Float, y))
	if b.spanOf(y).least < 0 {
		float = b.binary(ir.FloatAdd, float, b.float(0)) // 0 / -1 is the integer 0, and not -0.0
	}
	b.remember(dividendKey(float), x)
	b.remember(divisorKey(float), y)
	var whole *ir.Node
	var isExact condition
	if isConstant(y) && y.Imm > 0 {
		whole = b.exactQuotient(x, y)
		isExact = b.isMultiple(x, y)
	} else {
		// Dividing doubles is the quicker, and for a dividend of this size it rounds to a whole number only if exact.
		whole = b.unary(ir.Truncate, ir.Word, float)
		isExact = equal(b.binary(ir.Mul, whole, y), x)
	}
	if seen == doubles {
		b.insist(isExact.negated())
		return b.double(float)
	}
	switch holds, known := b.decide(isExact); {
	case known && holds:
		return b.integer(whole)
	case known:
		return b.double(float)
	}
	// Whether it is exact is a matter of chance, so there is no branch. Mostly only the double is used in the end.
	tag := b.selected(isExact, b.tag(vm.TagInt), b.tag(vm.TagDouble))
	mixed := newValue(tag, b.selected(isExact, whole, b.reinterpret(float, ir.Word)), numbers)
	b.remember(floatKey(mixed), float)
	return mixed
}

// divideLarge is divide for a dividend of any size.
func (b *builder) divideLarge(x, y *ir.Node) value {
	b.insist(less(b.word(0), y))
	return b.choose(b.isMultiple(x, y), func() value { return b.integer(b.quotient(x, y)) }, func() value {
		return b.double(b.binary(ir.FloatDiv, b.unary(ir.ToFloat, ir.Float, x), b.unary(ir.ToFloat, ir.Float, y)))
	})
}

// modulo guesses that the dividend is not negative, which saves the corrections for a sign.
func (b *builder) modulo(x, y *ir.Node) value {
	if b.site().Failures() > 0 { // the divisor's sign makes no difference
		y = b.selected(less(y, b.word(0)), b.binary(ir.Sub, b.word(0), y), y)
	}
	b.insist(less(b.word(0), y))
	if isConstant(y) && b.site().Failures() == 0 && b.spanOf(x).most >= 0 {
		b.insist(lessEqual(b.word(0), x))
	}
	return b.integer(b.remainder(x, y))
}

// exponentOfTwo returns the power of two that a node is, if it is such a constant.
func exponentOfTwo(n *ir.Node) (exponent int, ok bool) {
	return bits.TrailingZeros64(uint64(n.Imm)), isConstant(n) && n.Imm > 0 && n.Imm&(n.Imm-1) == 0
}

// isMultiple, like all that follows, takes a positive divisor.
func (b *builder) isMultiple(x, y *ir.Node) condition {
	if _, ok := exponentOfTwo(y); ok {
		return equal(b.binary(ir.And, x, b.literal(ir.Word, y.Imm-1)), b.word(0))
	}
	return equal(b.remainder(x, y), b.word(0))
}

// exactQuotient is quotient for a multiple of the divisor.
func (b *builder) exactQuotient(x, y *ir.Node) *ir.Node {
	if exponent, ok := exponentOfTwo(y); ok {
		return b.binary(ir.ShiftRight, x, b.word(exponent))
	}
	return b.quotient(x, y)
}

// floorQuotient rounds down.
func (b *builder) floorQuotient(x, y *ir.Node) *ir.Node {
	if exponent, ok := exponentOfTwo(y); ok {
		return b.binary(ir.ShiftRight, x, b.word(exponent))
	}
	// A negative remainder means that the quotient was rounded up, and its sign is then the -1 to add.
	return b.binary(ir.Add, b.quotient(x, y), b.binary(ir.ShiftRight, b.remainder(x, y), b.word(63)))
}

// quotient rounds towards zero. A constant divisor becomes a multiplication, after Granlund and Montgomery.
func (b *builder) quotient(x, y *ir.Node) *ir.Node {
	switch {
	case !isConstant(y) || y.Imm <= 0:
		return b.binary(ir.Quot, x, y)
	case y.Imm == 1:
		return x
	}
	dividends := b.spanOf(x)
	quotients := span{dividends.least / y.Imm, dividends.most / y.Imm}
	sign := b.binary(ir.ShiftRight, x, b.word(63))
	shift := bits.Len64(uint64(y.Imm - 1))
	if _, ok := exponentOfTwo(y); ok {
		// A shift rounds down, so a negative x first gets y-1 added.
		bias := b.binary(ir.And, sign, b.literal(ir.Word, y.Imm-1))
		return b.bounded(b.binary(ir.ShiftRight, b.binary(ir.Add, x, bias), b.word(shift)), quotients)
	}
	if dividends.least >= 0 && dividends.width()+shift <= 64 {
		// With so few bits, 2^64 / y rounded up is near enough, and the upper word of the product is the quotient.
		magic, _ := bits.Div64(1, 0, uint64(y.Imm))
		return b.bounded(b.binary(ir.MulHigh, x, b.literal(ir.Word, int64(magic+1))), quotients)
	}
	magic, _ := bits.Div64(1<<(shift-1), 0, uint64(y.Imm))
	high := b.binary(ir.Add, b.binary(ir.MulHigh, x, b.literal(ir.Word, int64(magic+1))), x)
	return b.bounded(b.binary(ir.Sub, b.binary(ir.ShiftRight, high, b.word(shift-1)), sign), quotients)
}

func (b *builder) remainder(x, y *ir.Node) *ir.Node {
	if !isConstant(y) || y.Imm <= 0 {
		return b.binary(ir.Rem, x, y)
	}
	if _, ok := exponentOfTwo(y); ok && b.isNatural(x) {
		return b.binary(ir.And, x, b.literal(ir.Word, y.Imm-1))
	}
	remainders, _ := resultSpan(ir.Rem, b.spanOf(x), b.spanOf(y))
	return b.bounded(b.binary(ir.Sub, x, b.binary(ir.Mul, b.quotient(x, y), y)), remainders)
}
