package specialize

import (
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// intrinsic builds a call to a host function, on the spot for the arguments that native code knows it for.
// Every case must require the kinds that it takes, since only Go checks arguments against the signature.
func (b *builder) intrinsic(code *vm.Code, args []value, hasReceiver bool) value {
	seen := b.seen()
	// kinds has what each argument is likely to be. The feedback has one set for all but the receiver.
	kinds := make([]vm.Kinds, len(args))
	for i, arg := range args {
		kinds[i] = likely(arg, seen.Second())
		if i == 0 && hasReceiver {
			kinds[i] = likely(arg, seen.First())
		}
	}
	var p plan
	switch which := code.Intrinsic(); {
	case len(args) == 0:
	case which == vm.IntrinsicArrayLength:
		p = b.lengths(args[0], kinds[0], objects)
	case which == vm.IntrinsicStringLength:
		p = b.lengths(args[0], kinds[0], texts)
	case which == vm.IntrinsicBinaryLength:
		p = b.lengths(args[0], kinds[0], binaries)
	case which == vm.IntrinsicPush && len(args) == 2, which == vm.IntrinsicPop, which == vm.IntrinsicShift:
		p = b.onArray(which, args, kinds[0])
	case which >= vm.IntrinsicSqrt && which <= vm.IntrinsicRound && len(args) == 1:
		p = b.onNumber(which, args[0], kinds[0])
	case which == vm.IntrinsicMin || which == vm.IntrinsicMax:
		p = b.extreme(which, args, kinds)
	case which == vm.IntrinsicPow || which == vm.IntrinsicCalculation:
		p = b.calculation(code, args, kinds)
	case which == vm.IntrinsicSlice || which == vm.IntrinsicSubString:
		p = b.partOfString(which, args, kinds)
	case (which == vm.IntrinsicStartsWith || which == vm.IntrinsicEndsWith) && len(args) == 2:
		p = b.hasAffix(which, args[0], args[1], kinds[0])
	case which >= vm.IntrinsicToLower && which <= vm.IntrinsicHasField, which == vm.IntrinsicHasMethod:
		p = b.throughRoutine(code, args, kinds)
	case which == vm.IntrinsicInstanceOf && len(args) == 2:
		p = b.instanceOf(args[0], args[1])
	case which == vm.IntrinsicCheckClass && len(args) >= 2:
		p = b.ownClass(args[0], args[1])
	case which == vm.IntrinsicCoerce && len(args) >= 2 && args[1].Bits == b.word(int(bytecode.IsDouble)):
		p = b.onNumber(vm.IntrinsicToDouble, args[0], kinds[0]&numbers)
	}
	return b.specializedOr(p, func() value { return b.callHost(code, args) })
}

func (b *builder) onArray(which vm.Intrinsic, args []value, kinds vm.Kinds) (p plan) {
	if kinds != objects {
		return p
	}
	// Popping from an empty array is the usual way to find that it is empty, and leaves no trace in the feedback.
	mayBeEmpty := b.seen().Result().Has(vm.KindNull)
	take := b.pop
	if which == vm.IntrinsicShift {
		take = b.shift
	}
	p.add(func() value {
		array := b.expect(args[0], vm.KindObject)
		switch {
		case which == vm.IntrinsicPush:
			b.push(array, nil, args[1])
			return array
		case mayBeEmpty:
			isEmpty := b.isNonZero(b.elementCount(b.elementsOf(array))).negated()
			return b.choose(isEmpty, just(b.null()), func() value { return take(array) })
		}
		return take(array)
	})
	return p
}

// planForNumbers returns an empty plan, and whether all the arguments are likely to be integers or doubles at times.
func planForNumbers(kinds []vm.Kinds) (p plan, ok bool) {
	for _, k := range kinds {
		if k&numbers == 0 {
			return p, false
		}
		p.incomplete = p.incomplete || k&^numbers != 0
	}
	return p, true
}

// extreme plans Math.min and Math.max.
func (b *builder) extreme(which vm.Intrinsic, args []value, kinds []vm.Kinds) plan {
	p, ok := planForNumbers(kinds)
	if !ok {
		return p
	}
	p.add(func() value {
		best := b.expectNumber(args[0], kinds[0])
		for i := 1; i < len(args); i++ {
			best = b.better(which, best, b.expectNumber(args[i], kinds[i]))
		}
		return best
	})
	return p
}

// expectNumber requires v to be one of the numbers among some kinds.
func (b *builder) expectNumber(v value, kinds vm.Kinds) value {
	if kind, ok := onlyKind(kinds & numbers); ok {
		return b.expect(v, kind)
	}
	b.toFloat(v, numbers)
	return b.within(v, numbers)
}

// better returns the lesser or the greater of two numbers, and the first if neither is.
func (b *builder) better(which vm.Intrinsic, best, other value) value {
	lower, higher := other, best
	if which == vm.IntrinsicMax {
		lower, higher = best, other
	}
	if kind, ok := onlyKind(best.kinds | other.kinds); ok {
		return b.scalar(kind, b.selected(less(lower.Bits, higher.Bits), other.Bits, best.Bits))
	}
	comparing, _ := b.onNumbers(bytecode.Less, lower, higher, lower.kinds, higher.kinds)
	return b.choose(b.truth(b.firstOf(comparing.cases...)), just(other), just(best))
}

func (b *builder) calculation(code *vm.Code, args []value, kinds []vm.Kinds) plan {
	calculation := code.Calculation()
	p, ok := planForNumbers(kinds)
	if !ok || len(args) != code.HostArguments(len(args)) {
		return p
	}
	p.add(func() value {
		operands := make([]*ir.Node, len(args))
		for i, arg := range args {
			operands[i] = b.toFloat(arg, kinds[i]&numbers)
		}
		if code.Intrinsic() == vm.IntrinsicPow {
			return b.onDoubles(bytecode.Pow, operands[0], operands[1])
		}
		return b.calculate(calculation, operands...)
	})
	return p
}

// onNumber plans an intrinsic of one integer or double.
func (b *builder) onNumber(which vm.Intrinsic, v value, kinds vm.Kinds) plan {
	p, ok := planForNumbers([]vm.Kinds{kinds})
	if !ok {
		return p
	}
	float := b.knownFloat(v)
	dividend, divisor := b.recall(dividendKey(float)), b.recall(divisorKey(float))
	isQuotient := divisor != nil
	hasConstantDivisor := isQuotient && isConstant(divisor) && divisor.Imm > 0
	switch {
	case which == vm.IntrinsicSqrt:
		p.add(func() value { return b.double(b.unary(ir.FloatSqrt, ir.Float, b.toFloat(v, kinds&numbers))) })
	case which == vm.IntrinsicToDouble:
		p.add(func() value { return b.double(b.toFloat(v, kinds&numbers)) })
	case which == vm.IntrinsicToInt && hasConstantDivisor:
		p.add(func() value { return b.integer(b.quotient(dividend, divisor)) })
	case which == vm.IntrinsicFloor && hasConstantDivisor:
		p.add(func() value { return b.integer(b.floorQuotient(dividend, divisor)) })
	case which != vm.IntrinsicAbs && isQuotient:
		// Any other quotient is small enough to be rounded as a double, whichever kind it is.
		p.add(func() value { return b.integer(b.rounded(which, b.toFloat(v, numbers))) })
	default:
		if kinds.Has(vm.KindInt) {
			p.add(func() value { return b.onInteger(which, b.expect(v, vm.KindInt).Bits) })
		}
		if kinds.Has(vm.KindDouble) {
			p.add(func() value { return b.onDouble(which, b.expect(v, vm.KindDouble).Bits) })
		}
	}
	return p
}

func (b *builder) onInteger(which vm.Intrinsic, n *ir.Node) value {
	if which != vm.IntrinsicAbs {
		return b.integer(n) // it needs no rounding
	}
	sign := b.binary(ir.ShiftRight, n, b.word(63))
	return b.integer(b.bounded(b.checked(ir.Sub, b.binary(ir.Xor, n, sign), sign), naturalNumbers))
}

func (b *builder) onDouble(which vm.Intrinsic, f *ir.Node) value {
	if which == vm.IntrinsicAbs {
		return b.double(b.unary(ir.FloatAbs, ir.Float, f))
	}
	return b.integer(b.rounded(which, f))
}

// rounded requires a double to be within 64 bits, and makes an integer of it.
func (b *builder) rounded(which vm.Intrinsic, f *ir.Node) *ir.Node {
	// Truncating rounds towards zero. Where that went the wrong way, the comparison's 1 corrects it.
	whole := b.truncate(f)
	back := b.unary(ir.ToFloat, ir.Float, whole)
	switch which {
	case vm.IntrinsicFloor:
		return b.binary(ir.Sub, whole, b.boolean(less(f, back)).Bits)
	case vm.IntrinsicCeil:
		return b.binary(ir.Add, whole, b.boolean(less(back, f)).Bits)
	case vm.IntrinsicRound:
		// The fraction is exact, and twice it truncates to 1 or -1 from a half on.
		fraction := b.binary(ir.FloatSub, f, back)
		return b.binary(ir.Add, whole, b.unary(ir.Truncate, ir.Word, b.binary(ir.FloatAdd, fraction, fraction)))
	}
	return whole
}
