package specialize

import (
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// operator builds an operator from Add to Compare.
func (b *builder) operator(op bytecode.Op, x, y value) value {
	// Whatever no case below covers goes to the vm. That is also where strict code refuses null and text.
	seen := b.seen()
	left, right := likely(x, seen.First()), likely(y, seen.Second())
	if isEquality(op) && (x.is(vm.KindNull) || y.is(vm.KindNull)) {
		return b.equalsNull(op, x, y, left|right)
	}

	p, covered := b.onNumbers(op, x, y, left, right)
	if left&right&texts != 0 && b.takesTextAsItIs(op) {
		covered |= texts
		p.add(func() value { return b.onStrings(op, b.expect(x, vm.KindString), b.expect(y, vm.KindString)) })
	}
	p.incomplete = (left|right)&^covered != 0 || covered&texts != 0 && covered != texts
	if op == bytecode.Add && b.takesTextAsItIs(op) && left.Has(vm.KindString) && right.Has(vm.KindInt) {
		p.add(func() value { return b.appendInteger(x, y) })
		p.incomplete = left != texts || right&^(texts|integers) != 0
	}
	if op == bytecode.Add && b.takesTextAsItIs(op) && left == integers && right == texts {
		p.add(func() value { return b.prependInteger(x, y) })
		p.incomplete = false
	}
	if left&mayOverload != 0 {
		isComplete := b.addOverloads(&p, op, x, y, right)
		others := left &^ mayOverload
		if isEquality(op) {
			others &^= nulls
		}
		p.incomplete = !isComplete || others != 0
	}
	if isEquality(op) && (left|right)&^scalars != 0 {
		b.addNullOperands(&p, op, x, y, left, right)
	}
	return b.specialized(p)
}

// addNullOperands plans == or != for an operand that is null at times.
func (b *builder) addNullOperands(p *plan, op bytecode.Op, x, y value, left, right vm.Kinds) {
	if left.Has(vm.KindNull) {
		p.add(func() value { return b.equalsNull(op, b.expect(x, vm.KindNull), y, right) })
	}
	if right.Has(vm.KindNull) {
		p.add(func() value { return b.equalsNull(op, b.expect(y, vm.KindNull), x, left) })
	}
	if (left|right)&^nulls == texts {
		p.incomplete = false
	}
}

// takesTextAsItIs reports whether native code can apply an operator to two strings.
// Strict code first looks whether they spell numbers, and so does the library's <=> for a strict caller.
func (b *builder) takesTextAsItIs(op bytecode.Op) bool {
	switch {
	case isEquality(op):
		return true
	case b.code.Body.Code[b.pc].HasFlag(bytecode.ChecksText):
		return false
	}
	return op == bytecode.Add || op >= bytecode.Less && (op != bytecode.Compare || !b.code.Body.Internal)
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
	case !seen.Has(vm.KindDouble) && b.seen().Has(vm.Reached):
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
