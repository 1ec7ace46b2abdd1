package specialize

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// This file builds the accesses that look a member up by its name at run time. See vm.Lookups.

// lookUp calls one of vm.Lookups, unless its routine can do the work.
func (b *builder) lookUp(routine machine.Routine, f *vm.Function, args ...value) value {
	exit := &ir.Exit{Task: machine.Host, Frame: b.frameDuring(), Callee: f, Routine: routine}
	return b.callWith(ir.Node{Op: ir.CallGo, Exit: exit}, b.exactly(vm.CodeOf(f).HostArguments(len(args)), args))
}

func (b *builder) ownField(object, name value) value {
	return b.lookUp(machine.OwnField, vm.SharedLookups().OwnField, object, name)
}

func (b *builder) methodByName(object, name value) value {
	return b.lookUp(machine.ClassMethod, vm.SharedLookups().ClassMethod, object, name)
}

func (b *builder) setByName(setter *vm.Function, object, name, v value) value {
	b.lookUp(machine.SetField, setter, object, name, v)
	b.clobber(everywhere)
	return b.null()
}

func (b *builder) familyOf(object value) *ir.Node {
	return b.load(at(immutable, b.shapeOf(object), vm.OffsetFamily), ir.Pointer)
}

// isInstance holds for an object that has a class.
func (b *builder) isInstance(object value) condition {
	return b.isNonZero(b.load(at(immutable, b.familyOf(object), vm.OffsetLayout), ir.Pointer))
}

// byKey builds an access whose index has not been an integer. An instance is left to the vm, since it may have an
// operator for this.
func (b *builder) byKey(receiver, index value, access func(object, key value) value) value {
	seen := b.seen()
	if !likely(receiver, seen.First()).Has(vm.KindObject) || !likely(index, seen.Second()).Has(vm.KindString) {
		return b.general()
	}
	p := plan{incomplete: seen.First() != objects || seen.Second() != texts || b.site().Failures() > 0}
	p.add(func() value {
		object := b.expect(receiver, vm.KindObject)
		key := b.expect(index, vm.KindString)
		b.require(b.isInstance(object).negated())
		return access(object, key)
	})
	return b.specialized(p)
}

// needsLookup reports whether the instruction has met objects that its inline cache cannot tell all about.
func (b *builder) needsLookup() bool {
	cache := b.site().Cache()
	isDictionary := func(e vm.Entry) bool { return e.Shape != nil && e.Shape.IsDictionary() }
	return b.seen().First().Has(vm.KindObject) && (cache.Full || slices.ContainsFunc(cache.Entries, isDictionary))
}

// fieldByName reads a field of any object. What may be a method read as a value is left to the next alternative.
func (b *builder) fieldByName(receiver value, name string) value {
	object := b.expect(receiver, vm.KindObject)
	key := b.constant(vm.String(name))
	field := b.ownField(object, key)
	return b.choose(b.isNonZero(field.Tag), just(field), func() value {
		if name == vm.LengthMethod {
			isArray := b.load(at(bytes, b.familyOf(object), vm.OffsetIsArray), ir.Word)
			b.require(b.isNonZero(isArray).negated())
		}
		return b.choose(b.isInstance(object), func() value {
			b.require(b.isNonZero(b.methodByName(object, key).Tag).negated())
			return b.null()
		}, just(b.null()))
	})
}

// addMethodLookups plans for a method of any object, in each sort of place that the inline cache has seen it in.
func (b *builder) addMethodLookups(p *plan, name string, args []value) {
	entries := b.site().Cache().Entries
	key := b.constant(vm.String(name))
	if slices.ContainsFunc(entries, func(e vm.Entry) bool { return e.Shape != nil && e.Shape.IsInstance() }) {
		p.add(func() value {
			method := b.methodByName(b.expect(args[0], vm.KindObject), key)
			b.require(b.isNonZero(method.Tag))
			return b.callUnknown(b.as(method, vm.KindFunction), args)
		})
	}
	if slices.ContainsFunc(entries, func(e vm.Entry) bool { return e.Place == vm.InSlot || e.Place == vm.InMap }) {
		p.add(func() value {
			field := b.ownField(b.expect(args[0], vm.KindObject), key)
			return b.callUnknown(b.expect(field, vm.KindFunction), args[1:])
		})
	}
	inTable := slices.IndexFunc(entries, func(e vm.Entry) bool {
		return e.Kind == vm.KindObject && (e.Place == vm.InTable || e.Place == vm.BehindMap)
	})
	if inTable >= 0 && entries[inTable].Callee != nil {
		p.add(func() value {
			object := b.expect(args[0], vm.KindObject)
			b.require(b.isInstance(object).negated())
			b.require(b.isNonZero(b.ownField(object, key).Tag).negated())
			return b.callTableMethod(&entries[inTable], name, slices.Concat([]value{object}, args[1:]))
		})
	}
}
