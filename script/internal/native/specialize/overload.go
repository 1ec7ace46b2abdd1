package specialize

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// This file builds operators on objects, functions and the host's values. The inline cache has the types of the left
// operand, and a type tells whether it overloads an operator.

// mayOverload are the kinds whose types the cache of an operator has.
const mayOverload = objects | functions | hosts

// addOverloads plans a case for each type of left operand, and reports whether that covers all that were seen.
func (b *builder) addOverloads(p *plan, op bytecode.Op, x, y value, right vm.Kinds) (isComplete bool) {
	cache := b.site().Cache()
	isComplete = !cache.Full
	for i := range cache.Entries {
		entry := &cache.Entries[i]
		method := entry.Member(vm.Symbol(op))
		switch {
		case !x.kinds.Has(entry.Kind):
		case isCallableMethod(method) && b.passesOperandAsItIs(op, entry, right):
			p.add(func() value {
				receiver := b.expectReceiver(x, entry)
				return b.callMethod(&method, receiver, b.plainOperand(op, entry, y, right))
			})
		case method.Place == vm.Absent && b.canDerive(op, entry, right):
			p.add(func() value {
				receiver := b.expectReceiver(x, entry)
				return b.derivedComparison(op, entry, receiver, b.plainOperand(op, entry, y, right))
			})
		case isEquality(op) && comparesByIdentity(entry) && right&(hosts|numbers) == 0:
			p.add(func() value {
				receiver := b.expectReceiver(x, entry)
				if y.kinds.Has(vm.KindHost) { // which may have an operator of its own
					b.require(equal(b.reinterpret(y.Bits, ir.Word), b.word(int(vm.KindHost))).negated())
				}
				return b.boolean(comparison(op, receiver.Tag, y.Tag))
			})
		default:
			isComplete = false
		}
	}
	return isComplete
}

// canDerive reports whether a comparison that a type lacks follows from one that it has.
func (b *builder) canDerive(op bytecode.Op, left *vm.Entry, right vm.Kinds) bool {
	if op < bytecode.Equal || op == bytecode.Compare || !b.passesOperandAsItIs(op, left, right) {
		return false
	}
	return isCallableMethod(left.Member(vm.Symbol(left.ComparesBy(op))))
}

// derivedComparison calls the left operand's == or <=>, and makes of its result that of the instruction.
func (b *builder) derivedComparison(op bytecode.Op, left *vm.Entry, receiver, y value) value {
	by := left.ComparesBy(op)
	method := left.Member(vm.Symbol(by))
	b.comparesBy = by
	defer func() { b.comparesBy = 0 }()
	result := b.callMethod(&method, receiver, y)
	if by == bytecode.Equal { // then the operator is !=
		return b.boolean(b.truth(result).negated())
	}
	// The call has had its effects, so from here on no case may fail.
	return b.orElse(func() value {
		return b.boolean(comparison(op, b.expect(result, vm.KindInt).Bits, b.word(0)))
	}, func() value {
		sign := b.as(b.callHost(vm.CodeOf(vm.SignOfOrder()), []value{result}), vm.KindInt)
		return b.boolean(comparison(op, sign.Bits, b.word(0)))
	})
}

func isEquality(op bytecode.Op) bool { return op == bytecode.Equal || op == bytecode.NotEqual }

func isCallableMethod(method vm.Entry) bool {
	return method.Place == vm.InClass || method.Place == vm.InHost
}

func comparesByIdentity(entry *vm.Entry) bool {
	isOverloaded := func(op bytecode.Op) bool { return entry.Member(vm.Symbol(op)).Place != vm.Absent }
	comparisons := []bytecode.Op{bytecode.Equal, bytecode.NotEqual, bytecode.Compare}
	return entry.Host == nil && !slices.ContainsFunc(comparisons, isOverloaded)
}

// looksAtOperand reports whether the vm looks for null or text before it calls an operator.
func (b *builder) looksAtOperand(op bytecode.Op) bool {
	return op >= bytecode.Equal || b.code.Body.Strict || b.code.Body.Code[b.pc].HasFlag(bytecode.ChecksText)
}

// passesOperandAsItIs reports whether plainOperand is likely to succeed.
func (b *builder) passesOperandAsItIs(op bytecode.Op, left *vm.Entry, right vm.Kinds) bool {
	switch {
	case !b.looksAtOperand(op):
		return true
	case left.Host == nil:
		return right&(numbers|objects) != 0 && right&^(nulls|numbers|objects) == 0 && (isEquality(op) || right&nulls == 0)
	}
	return !left.Host.IsText && !left.Host.EqualsItsText && (right == hosts || right&^numbers == 0)
}

// plainOperand requires a right operand to be one that the vm would hand straight to the operator.
func (b *builder) plainOperand(op bytecode.Op, left *vm.Entry, y value, right vm.Kinds) value {
	right &^= nulls
	switch kind, oneKind := onlyKind(right); {
	case !b.looksAtOperand(op):
		return y
	case right == hosts:
		return b.expectReceiver(y, left)
	case oneKind:
		return b.expect(y, kind)
	}
	b.require(b.hasKind(y, right))
	return y
}

// callMethod calls a method of a class or of the host, whose receiver is known to have the entry's type.
func (b *builder) callMethod(method *vm.Entry, receiver value, others ...value) value {
	args := slices.Concat([]value{receiver}, others)
	if method.Place == vm.InHost {
		return b.callHostAfter(operatorRoutine(method.Callee), method.Callee, args)
	}
	return b.callCode(method.Callee, b.classMethod(receiver, method), args, true)
}

// addIndexOperators plans for the types that overload [] or []=, and reports whether there are any.
func (b *builder) addIndexOperators(p *plan, name string, receiver value, others ...value) (found bool) {
	entries := b.site().Cache().Entries
	for i := range entries {
		entry := &entries[i]
		method := entry.Member(name)
		if !isCallableMethod(method) {
			continue
		}
		found = true
		p.add(func() value {
			object := b.expectReceiver(receiver, entry)
			if entry.Shape != nil { // an element would win over the operator
				b.require(b.isNonZero(b.lengthOfAny(object)).negated())
			}
			return b.callMethod(&method, object, others...)
		})
	}
	return found
}

// maxInlineLineage is how many classes an instance may belong to for instanceOf to try each on the spot.
const maxInlineLineage = 8

// instanceOf plans for a value whose shape the call has checked, or which is no object.
func (b *builder) instanceOf(v, class value) (p plan) {
	if !v.kinds.Has(vm.KindObject) {
		p.add(just(b.constant(vm.Bool(false))))
		return p
	}
	if !v.is(vm.KindObject) || !isConstant(b.shapeOf(v)) {
		return p
	}
	shape := (*vm.Shape)(b.shapeOf(v).Target) // a constant keeps the pointer that it was made from
	if !shape.IsInstance() {
		p.add(just(b.constant(vm.Bool(false))))
		return p
	}
	if shape.Lineage() > maxInlineLineage {
		return p
	}
	p.add(func() value {
		own := b.load(inBlock(immutable, v.Tag, 0), ir.Pointer)
		lineage := b.load(at(immutable, own, vm.OffsetLineage), ir.Pointer)
		// Another evaluation of the declaration may have had other parents of the same form, with more in common.
		b.require(equal(b.load(at(immutable, own, vm.OffsetLineage+machine.WordSize), ir.Word), b.word(shape.Lineage())))
		found := b.word(0)
		for i := range shape.Lineage() {
			ancestor := b.load(at(immutable, lineage, i*machine.WordSize), ir.Pointer)
			found = b.binary(ir.Or, found, b.boolean(equal(ancestor, class.Tag)).Bits)
		}
		return b.scalar(vm.KindBool, found)
	})
	return p
}

// ownClass plans the check of a type annotation, for an instance of that very class.
func (b *builder) ownClass(v, class value) plan {
	return plan{incomplete: true, cases: []alternative{func() value {
		instance := b.expect(v, vm.KindObject)
		b.require(b.isInstance(instance))
		own := b.load(inBlock(immutable, instance.Tag, 0), ir.Pointer)
		lineage := b.load(at(immutable, own, vm.OffsetLineage), ir.Pointer)
		b.require(equal(b.load(at(immutable, lineage, 0), ir.Pointer), class.Tag))
		return instance
	}}}
}
