package specialize

import (
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// intrinsic builds a call to a host function that native code knows.
func (b *builder) intrinsic(which vm.Intrinsic, args []value, hasReceiver bool) value {
	seen := b.site().Seen()
	arity := len(args)
	seenFirst := seen.Second()
	if hasReceiver {
		seenFirst = seen.First()
	}
	x := args[0]
	kinds := likely(x, seenFirst)
	switch which {
	case vm.IntrinsicArrayLength:
		return b.specialized(b.lengths(x, seenFirst, objects))
	case vm.IntrinsicStringLength:
		return b.specialized(b.lengths(x, seenFirst, texts))
	case vm.IntrinsicPush, vm.IntrinsicPop, vm.IntrinsicShift:
		return b.onArray(which, kinds, args)
	}

	p := plan{incomplete: kinds&^numbers != 0 || seen.Result().Has(vm.KindBig)}
	if arity == 2 {
		kinds |= likely(args[1], seen.Second())
		p.incomplete = kinds != integers && kinds != doubles
	}
	for _, kind := range []vm.Kind{vm.KindInt, vm.KindDouble} {
		if kinds.Has(kind) {
			p.add(func() value {
				if arity == 2 {
					return b.extreme(which, b.expect(x, kind), b.expect(args[1], kind))
				}
				return b.onNumber(which, b.expect(x, kind))
			})
		}
	}
	return b.specialized(p)
}

func (b *builder) onArray(which vm.Intrinsic, kinds vm.Kinds, args []value) value {
	if kinds != objects {
		return b.general()
	}
	array := b.expect(args[0], vm.KindObject)
	if which == vm.IntrinsicPush {
		b.push(array, args[1])
		return array
	}
	// Popping from an empty array is the usual way to find that it is empty, and leaves no trace in the feedback.
	p := plan{incomplete: b.site().Seen().Result().Has(vm.KindNull)}
	take := b.pop
	if which == vm.IntrinsicShift {
		take = b.shift
	}
	p.add(func() value { return take(array) })
	return b.specialized(p)
}

func (b *builder) extreme(which vm.Intrinsic, x, y value) value {
	takesSecond := less(y.Bits, x.Bits)
	if which == vm.IntrinsicMax {
		takesSecond = less(x.Bits, y.Bits)
	}
	return b.choose(takesSecond, just(y), just(x))
}

// onNumber builds an intrinsic of one integer or one double.
func (b *builder) onNumber(which vm.Intrinsic, v value) value {
	n := v.Bits
	isInteger := v.is(vm.KindInt)
	switch {
	case which == vm.IntrinsicSqrt:
		return b.double(b.unary(ir.FloatSqrt, ir.Float, b.toFloat(v, v.kinds)))
	case which == vm.IntrinsicToDouble:
		return b.double(b.toFloat(v, v.kinds))
	case which == vm.IntrinsicAbs && isInteger:
		sign := b.binary(ir.ShiftRight, n, b.word(63))
		return b.integer(b.checked(ir.Sub, b.binary(ir.Xor, n, sign), sign))
	case which == vm.IntrinsicAbs:
		return b.double(b.unary(ir.FloatAbs, ir.Float, n))
	case isInteger:
		return v
	}
	// Truncating rounds towards zero. Where that went the wrong way, the comparison's 1 corrects it.
	whole := b.truncate(n)
	back := b.unary(ir.ToFloat, ir.Float, whole)
	switch which {
	case vm.IntrinsicFloor:
		whole = b.binary(ir.Sub, whole, b.boolean(less(n, back)).Bits)
	case vm.IntrinsicCeil:
		whole = b.binary(ir.Add, whole, b.boolean(less(back, n)).Bits)
	}
	return b.integer(whole)
}
