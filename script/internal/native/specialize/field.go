package specialize

import (
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

func (b *builder) shapeOf(object value) *ir.Node {
	return b.load(at(shapes, object.Tag, vm.OffsetShape), ir.Pointer)
}

// expectReceiver requires v to be what an entry of an inline cache was made for.
func (b *builder) expectReceiver(v value, entry *vm.Entry) value {
	v = b.expect(v, entry.Kind)
	if entry.Shape != nil {
		b.expectShape(v, entry.Shape, entry.Place != vm.InSlot)
	} else if entry.Host != nil {
		b.require(equal(b.load(at(immutable, v.Tag, vm.OffsetHostClass), ir.Pointer), pointerTo(b, entry.Host)))
	}
	return v
}

// expectShape requires an object to have a shape. Unless it must be exact, one that grew from it will do,
// since native code that adds a field moves no other.
func (b *builder) expectShape(object value, shape *vm.Shape, exact bool) {
	wanted := pointerTo(b, shape)
	once := nodeKey{op: ir.Guard, a: object.Tag, b: wanted, variant: 1, version: b.versions[layouts]}
	if exact || b.recall(once) == nil {
		b.require(equal(b.shapeOf(object), wanted))
		b.remember(b.loadKey(at(shapes, object.Tag, vm.OffsetShape)), wanted)
		b.remember(once, wanted)
	}
}

// slot returns the address of a field of an object that has the shape.
func (b *builder) slot(object value, shape *vm.Shape, slot int, name string) address {
	if slot < shape.Inline() {
		return inBlock(b.regionNamed(name), object.Tag, slot)
	}
	extension := b.load(at(layouts, object.Tag, vm.OffsetExtension), ir.Pointer)
	overflow := b.load(at(layouts, extension, vm.OffsetOverflow), ir.Pointer)
	return at(b.regionNamed(name), overflow, (slot-shape.Inline())*vm.ValueSize)
}

// classMethod returns the function of an entry whose place is InClass.
func (b *builder) classMethod(instance value, entry *vm.Entry) value {
	if entry.Callee.Only != nil {
		return b.constant(entry.Callee.Only.Value())
	}
	class := b.load(inBlock(immutable, instance.Tag, 0), ir.Pointer)
	methods := b.load(at(immutable, class, vm.OffsetMethods), ir.Pointer)
	return b.reference(vm.KindFunction, b.load(at(immutable, methods, entry.Slot*machine.WordSize), ir.Pointer))
}

// eachEntry plans a case for each entry of the inline cache that the receiver can match.
// The function returns nil for an entry that it leaves to the general case.
func (b *builder) eachEntry(receiver value, caseFor func(*vm.Entry) alternative) plan {
	cache := b.site().Cache()
	p := plan{incomplete: cache.Full}
	allObjects := !cache.Full && len(cache.Entries) > 1
	for i := range cache.Entries {
		entry := &cache.Entries[i]
		if !receiver.kinds.Has(entry.Kind) {
			continue
		}
		allObjects = allObjects && entry.Kind == vm.KindObject
		if build := caseFor(entry); build != nil {
			p.add(build)
		} else {
			p.incomplete = true
		}
	}
	if allObjects && len(p.cases) > 1 { // once, rather than in every case
		b.shapeOf(b.expect(receiver, vm.KindObject))
	}
	return p
}

func (b *builder) getField(receiver value, name string) value {
	p := b.eachEntry(receiver, func(entry *vm.Entry) alternative {
		switch {
		case entry.Place == vm.InSlot:
			return func() value {
				object := b.expectReceiver(receiver, entry)
				return b.loadValue(b.slot(object, entry.Shape, entry.Slot, name), b.seen().Result())
			}
		case entry.Place == vm.InClass:
			return func() value {
				instance := b.expectReceiver(receiver, entry)
				return b.newClosure(b.code.BoundCode(), b.classMethod(instance, entry), instance)
			}
		case entry.Place == vm.InGetter:
			return func() value { return b.callHost(entry.Callee, []value{b.expectReceiver(receiver, entry)}) }
		case entry.Place == vm.Absent && (entry.Kind == vm.KindObject || entry.Kind == vm.KindNull):
			return func() value {
				b.expectReceiver(receiver, entry)
				return b.null()
			}
		}
		return nil
	})
	if b.needsLookup() {
		p.add(func() value { return b.fieldByName(receiver, name) })
	}
	return b.specialized(p)
}

func (b *builder) setField(receiver value, name string, v value) value {
	p := b.eachEntry(receiver, func(entry *vm.Entry) alternative {
		isAdded := entry.Place == vm.InNew
		outgrowsBlock := isAdded && entry.Shape.Fields() == entry.Shape.Inline() && entry.Shape != b.code.ArrayShape()
		hasSlot := entry.Place == vm.InSlot || isAdded && entry.Shape.HasRoom()
		if !hasSlot && !outgrowsBlock {
			return nil
		}
		return func() value {
			object := b.expectReceiver(receiver, entry)
			if outgrowsBlock {
				b.addOverflow(object)
			}
			a := b.slot(object, entry.Shape, entry.Slot, name)
			if entry.Place == vm.InSlot {
				b.storeValue(a, v)
				return b.null()
			}
			b.store(ir.Store, at(shapes, object.Tag, vm.OffsetShape), pointerTo(b, entry.Next))
			b.initializeValue(a, v) // the slot is null, and nothing can have read it
			return b.null()
		}
	})
	if b.needsLookup() {
		p.add(func() value {
			object := b.expect(receiver, vm.KindObject)
			return b.setByName(vm.SharedLookups().SetName, object, b.constant(vm.String(name)), v)
		})
	}
	p.incomplete = p.incomplete || b.seen().First() != objects || b.site().Failures() > 0
	return b.specialized(p)
}

// addOverflow requires an object to have no extension, and gives it one with room for the first fields that do not fit
// its block. A block holds them both, as an array's does.
func (b *builder) addOverflow(object value) {
	place := at(layouts, object.Tag, vm.OffsetExtension)
	b.require(b.isNonZero(b.load(place, ir.Pointer)).negated())
	block := b.allocate(vm.BlockClass(vm.ExtensionValues + vm.FirstOverflow))
	extension := b.binary(ir.Add, block, b.word(vm.HeaderSize))
	overflow := b.binary(ir.Add, block, b.word(vm.OffsetInlineElements))
	b.initialize(ir.Store, at(layouts, extension, vm.OffsetOverflow), overflow) // it points into its own block
	b.store(ir.StorePointer, place, extension)
}
