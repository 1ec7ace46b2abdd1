package specialize

import (
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// This file builds x[i] and x[i] = v, where i is a number.

// bytesOf requires v to be a string or a binary, and returns its first byte's address and its length.
func (b *builder) bytesOf(v value, kind vm.Kind) (data, length *ir.Node) {
	v = b.expect(v, kind)
	if kind == vm.KindString {
		return v.Tag, b.stringLength(v)
	}
	data = b.load(at(layouts, v.Tag, vm.OffsetBinaryData), ir.Pointer)
	length = b.bounded(b.load(at(layouts, v.Tag, vm.OffsetBinaryLength), ir.Word), possibleLengths)
	return data, length
}

// inRange requires an index to be an integer that picks one of some elements, from the end if it is negative.
func (b *builder) inRange(index value, length *ir.Node) *ir.Node {
	i := b.expect(index, vm.KindInt).Bits
	if b.seen().Has(vm.FromEnd) {
		// The mask is all ones for a negative index, which so gets the length added without a branch.
		mask := b.binary(ir.ShiftRight, i, b.word(63))
		i = b.binary(ir.Add, i, b.binary(ir.And, mask, length))
	}
	if i != b.indexInRange {
		b.require(below(i, length))
	}
	return i
}

// outOfRange requires an index to be an integer that picks none of some elements, and gives null.
func (b *builder) outOfRange(index value, length *ir.Node) value {
	i := b.expect(index, vm.KindInt).Bits
	if b.isNatural(i) {
		b.require(lessEqual(length, i))
	} else {
		b.require(below(b.binary(ir.Add, i, length), b.binary(ir.Add, length, length)).negated())
	}
	return b.null()
}

// lengthOfAny returns how many elements an object has, also one that has never had any.
func (b *builder) lengthOfAny(object value) *ir.Node {
	extension := b.load(at(layouts, object.Tag, vm.OffsetExtension), ir.Pointer)
	count := func() value { return b.integer(b.elementCount(extension)) }
	return b.choose(b.isNonZero(extension), count, just(b.integer(b.word(0)))).Bits
}

func (b *builder) expectArray(v value) value {
	array := b.expect(v, vm.KindObject)
	b.require(equal(b.shapeOf(array), pointerTo(b, b.code.ArrayShape())))
	return array
}

// withWholeIndex builds an access to a plain array by an index that may be a double, whose whole part counts.
func (b *builder) withWholeIndex(receiver, index value, access func(array, index value) value) value {
	return b.specialized(plan{incomplete: true, cases: []alternative{func() value {
		array := b.expectArray(receiver)
		return access(array, b.integer(b.wholePart(index, numbers)))
	}}})
}

func (b *builder) getIndex(receiver, index value) value {
	seen := b.seen()
	kinds, indexes := likely(receiver, seen.First()), likely(index, seen.Second())
	var p plan
	hasOperator := b.addIndexOperators(&p, vm.GetOperator, receiver, index)
	switch {
	case hasOperator:
	case indexes.Has(vm.KindDouble) && kinds == objects:
		return b.withWholeIndex(receiver, index, b.elementAt)
	case !indexes.Has(vm.KindInt):
		return b.byKey(receiver, index, b.ownField)
	}
	p.incomplete = hasOperator || kinds&^(nulls|objects|texts|binaries) != 0 || indexes != integers
	if kinds.Has(vm.KindObject) {
		b.expectBoxed(receiver)
		p.add(func() value { return b.elementAt(receiver, index) })
	}
	for _, kind := range []vm.Kind{vm.KindString, vm.KindBinary} {
		if !kinds.Has(kind) {
			continue
		}
		p.add(func() value {
			data, length := b.bytesOf(receiver, kind)
			return b.integer(b.load(b.indexed(bytes, data, b.inRange(index, length), 1), ir.Word))
		})
		if seen.Has(vm.OutOfRange) {
			p.add(func() value {
				_, length := b.bytesOf(receiver, kind)
				return b.outOfRange(index, length)
			})
		}
	}
	if kinds.Has(vm.KindObject) && seen.Has(vm.OutOfRange) {
		b.addMissingElements(&p, receiver, index)
	}
	if kinds.Has(vm.KindNull) {
		p.add(func() value { return b.expect(receiver, vm.KindNull) })
	}
	if kinds == objects && len(p.cases) > 1 && !hasOperator { // once, rather than in every case
		b.expect(receiver, vm.KindObject)
	}
	return b.specialized(p)
}

// addMissingElements plans for an index past the elements of an object that has no operator for it.
func (b *builder) addMissingElements(p *plan, receiver, index value) {
	cache := b.site().Cache()
	p.incomplete = p.incomplete || cache.Full
	for i := range cache.Entries {
		entry := &cache.Entries[i]
		if entry.Shape == nil || entry.Member(vm.GetOperator).Place != vm.Absent {
			p.incomplete = true
			continue
		}
		p.add(func() value { return b.outOfRange(index, b.lengthOfAny(b.expectReceiver(receiver, entry))) })
	}
}

// elementAt requires an object to have an element at an index, and reads it.
func (b *builder) elementAt(receiver, index value) value {
	seen := b.seen()
	extension := b.elementsOf(receiver)
	read := func() value {
		i := b.inRange(index, b.elementCount(extension))
		b.load(at(buffers, extension, vm.OffsetData), ir.Pointer) // once, rather than for each storage
		return b.eachStorage(func(storage vm.Storage) value { return b.readElement(extension, i, storage) })
	}
	if seen.Result() != objects || seen.Has(vm.FromEnd) {
		return read()
	}
	// A reference is known by its array and its index, since it stays the same when the elements move.
	key := nodeKey{op: ir.Load, a: extension, b: b.expect(index, vm.KindInt).Bits}
	key.variant = uint8(references)
	key.version = b.versions[references]
	_, isUnshared := b.unshared[receiver.Tag] // then stores to it clobber nothing
	if known := b.recall(key); known != nil {
		return b.reference(vm.KindObject, known)
	}
	object := b.expect(read(), vm.KindObject)
	if !isUnshared {
		b.remember(key, object.Tag)
	}
	return object
}

func (b *builder) setIndex(receiver, index, v value) value {
	seen := b.seen()
	kinds, indexes := likely(receiver, seen.First()), likely(index, seen.Second())
	var p plan
	hasOperator := b.addIndexOperators(&p, vm.SetOperator, receiver, index, v)
	switch {
	case hasOperator:
	case indexes.Has(vm.KindDouble) && kinds == objects:
		return b.withWholeIndex(receiver, index, func(array, index value) value { return b.setElement(array, index, v) })
	case !indexes.Has(vm.KindInt):
		return b.byKey(receiver, index, func(object, key value) value {
			return b.setByName(vm.SharedLookups().SetKey, object, key, v)
		})
	}
	p.incomplete = hasOperator || kinds&^(objects|binaries) != 0 || indexes != integers
	if kinds.Has(vm.KindObject) {
		b.expectBoxed(receiver)
		if seen.Has(vm.Replaced) || !seen.Has(vm.Appended) {
			p.add(func() value { return b.setElement(receiver, index, v) })
		}
		b.addGrowingStores(&p, receiver, index, v)
	}
	if kinds.Has(vm.KindBinary) {
		p.incomplete = p.incomplete || seen.Has(vm.OutOfRange)
		p.add(func() value {
			data, length := b.bytesOf(receiver, vm.KindBinary)
			i := b.inRange(index, length)
			b.store(ir.StoreByte, b.indexed(bytes, data, i, 1), b.expect(v, vm.KindInt).Bits)
			return b.null()
		})
	}
	if kinds == objects && len(p.cases) > 1 && !hasOperator { // once, rather than in every case
		b.expect(receiver, vm.KindObject)
	}
	return b.specialized(p)
}

// setElement requires an object to have an element at an index and a storage that accepts v, and replaces it.
func (b *builder) setElement(receiver, index, v value) value {
	extension := b.elementsOf(receiver)
	i := b.inRange(index, b.elementCount(extension))
	stored := likely(v, b.seen().Result())
	replacesScalar := stored&^(booleans|numbers) == 0 && !b.seen().Has(vm.ReplacedPointer)
	return b.eachStorage(func(storage vm.Storage) value {
		if storage != vm.StoreValues || !replacesScalar {
			b.writeElement(extension, i, storage, v)
			return b.null()
		}
		a := b.element(b.elementData(extension, storage), i, storage)
		b.insist(b.isPointer(b.load(a, ir.Pointer)).negated())
		b.storeBesideReferences(a, v)
		return b.null()
	})
}

// addGrowingStores plans for the stores that make an array longer, or give it another storage.
// None of them runs a script or replaces a reference.
func (b *builder) addGrowingStores(p *plan, receiver, index, v value) {
	seen := b.seen()
	inGo := func(changed regions) value {
		b.generalPure()
		b.clobberOnly(changed)
		return b.null()
	}
	if seen.Has(vm.ChangedStorage) {
		p.add(func() value {
			b.markRare()
			extension := b.elementsOf(receiver)
			b.inRange(index, b.elementCount(extension))
			storage := b.load(at(buffers, extension, vm.OffsetStorage), ir.Word)
			b.require(equal(storage, b.word(int(vm.StoreValues))).negated())
			return inGo(arrays &^ regionsOf(lengths))
		})
	}
	if !seen.Has(vm.Appended | vm.OutOfRange) {
		return
	}
	// The cache has the types of the objects that were stored to past their end.
	cache := b.site().Cache()
	p.incomplete = p.incomplete || cache.Full
	for i := range cache.Entries {
		entry := &cache.Entries[i]
		if entry.Shape == nil || entry.Shape.IsInstance() {
			p.incomplete = true
			continue
		}
		if seen.Has(vm.Appended) {
			p.add(func() value {
				object := b.expectReceiver(receiver, entry)
				i := b.expect(index, vm.KindInt).Bits
				b.require(equal(i, b.elementCount(b.elementsOf(object))))
				b.push(object, i, v)
				return b.null()
			})
		}
		isArray := entry.Shape == b.code.ArrayShape()
		if seen.Has(vm.OutOfRange) || !isArray {
			p.add(func() value {
				b.markRare()
				object := b.expectReceiver(receiver, entry)
				b.require(lessEqual(b.lengthOfAny(object), b.expect(index, vm.KindInt).Bits))
				if isArray {
					return inGo(arrays)
				}
				return inGo(arrays | regionsOf(layouts)) // it may only now get an extension
			})
		}
	}
}
