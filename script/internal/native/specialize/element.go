package specialize

import (
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

const binaries = vm.Kinds(1) << vm.KindBinary

func elementKind(storage vm.Storage) vm.Kind {
	if storage == vm.StoreInts {
		return vm.KindInt
	}
	return vm.KindDouble
}

// seenStorages starts with the most general, since arrays only ever change to a more general one.
func seenStorages(seen vm.Seen) []vm.Storage {
	var storages []vm.Storage
	for _, storage := range []vm.Storage{vm.StoreValues, vm.StoreDoubles, vm.StoreInts} {
		if seen.HasStorage(storage) {
			storages = append(storages, storage)
		}
	}
	return storages
}

// elementsOf requires v to be an object that can have elements, and returns where they are described.
func (b *builder) elementsOf(v value) *ir.Node {
	extension := b.load(at(layouts, b.expect(v, vm.KindObject).Tag, vm.OffsetExtension), ir.Pointer)
	if extension.Op != ir.Add { // otherwise it points into a new array
		b.require(b.isNonZero(extension))
	}
	return extension
}

func (b *builder) elementCount(extension *ir.Node) *ir.Node {
	return b.bounded(b.load(at(lengths, extension, vm.OffsetLength), ir.Word), possibleLengths)
}

// elementData requires a storage, and returns the address of the first element.
func (b *builder) elementData(extension *ir.Node, storage vm.Storage) *ir.Node {
	b.require(equal(b.load(at(buffers, extension, vm.OffsetStorage), ir.Word), b.word(int(storage))))
	return b.load(at(buffers, extension, vm.OffsetData), ir.Pointer)
}

func (b *builder) element(data, index *ir.Node, storage vm.Storage) address {
	return b.indexed(elementRegions[storage], data, index, storage.ElementSize())
}

var elementRegions = [...]region{
	vm.StoreValues: valueElements, vm.StoreInts: integerElements, vm.StoreDoubles: doubleElements,
}

// eachStorage builds an access for every storage that was seen, or for all if none was.
func (b *builder) eachStorage(access func(vm.Storage) value) value {
	storages := seenStorages(b.seen())
	if len(storages) == 0 {
		storages = seenStorages(^vm.Seen(0))
	}
	var p plan
	for _, storage := range storages {
		p.add(func() value { return access(storage) })
	}
	return b.firstOf(p.cases...)
}

func (b *builder) readElement(extension, index *ir.Node, storage vm.Storage) value {
	a := b.element(b.elementData(extension, storage), index, storage)
	if storage == vm.StoreValues {
		return b.loadValue(a, b.seen().Result())
	}
	kind := elementKind(storage)
	return b.scalar(kind, b.load(a, bitsRep(vm.KindsOf(kind))))
}

// writeElement requires a storage that accepts v.
func (b *builder) writeElement(extension, index *ir.Node, storage vm.Storage, v value) {
	a := b.element(b.elementData(extension, storage), index, storage)
	if storage == vm.StoreValues {
		b.storeValue(a, v)
	} else {
		b.store(ir.Store, a, b.expect(v, elementKind(storage)).Bits)
	}
}

// boxesIntegers reports whether the instruction works on a grid or a vector that starts with integers and takes doubles.
// Some rows then keep their integers unboxed, and a loop would have to tell the two storages apart at each element.
// The library is left out, since its loops see the arrays of all their callers.
func (b *builder) boxesIntegers() bool {
	seen := b.site().Seen()
	hasBoth := seen.HasStorage(vm.StoreInts) && seen.HasStorage(vm.StoreValues) && !seen.HasStorage(vm.StoreDoubles)
	isOnNumbers := seen.First() == objects && seen.Result()&^integers == doubles && !seen.Has(vm.ReplacedPointer)
	return hasBoth && isOnNumbers && !b.code.Body.Internal && !b.site().IsRefuted(vm.SameStorage)
}

// expectBoxed has the first pass of a loop give such a row the storage of the others, and the later ones expect it.
func (b *builder) expectBoxed(receiver value) {
	l := b.inLoop
	if l == nil || !l.hasFirstPass || b.restart != nil || !b.boxesIntegers() {
		return
	}
	array := b.expect(receiver, vm.KindObject)
	extension := b.elementsOf(array)
	if l.isFirstPass {
		storage := b.load(at(buffers, extension, vm.OffsetStorage), ir.Word)
		b.orElse(func() value {
			b.require(equal(storage, b.word(int(vm.StoreInts))).negated())
			return b.null()
		}, func() value {
			b.callWith(ir.Node{Op: ir.Assist, Exit: b.exitBefore(machine.Box)}, []value{array})
			b.clobberInFirstPass(arrays)
			return b.null()
		})
	}
	b.onHunch(vm.SameStorage, func() { b.elementData(extension, vm.StoreValues) })
}

// markRare moves the current block out of the way, unless it is the only way.
func (b *builder) markRare() {
	b.block.Rare = len(b.block.Nodes) == 0
	for _, pred := range b.block.Preds {
		pred.Rare = pred.Rare || b.block.Rare && len(pred.Nodes) == 1 && len(pred.Succs) == 1
	}
}

func (b *builder) pop(array value) value {
	extension := b.elementsOf(array)
	count := b.elementCount(extension)
	b.require(b.isNonZero(count))
	last := b.binary(ir.Sub, count, b.word(1))
	result := b.eachStorage(func(storage vm.Storage) value {
		v := b.readElement(extension, last, storage)
		if storage == vm.StoreValues {
			b.writeElement(extension, last, storage, b.null())
		}
		return v
	})
	b.shorten(extension, last)
	return result
}

func (b *builder) shorten(extension, length *ir.Node) {
	b.store(ir.Store, at(lengths, extension, vm.OffsetLength), length)
	b.clobber(regionsOf(removals))
}

// lengths plans for the number of elements or bytes in v.
func (b *builder) lengths(v value, seen, accepted vm.Kinds) plan {
	kinds := likely(v, seen)
	p := plan{incomplete: kinds&^accepted != 0}
	kinds &= accepted
	if kinds.Has(vm.KindObject) {
		p.add(func() value { return b.integer(b.elementCount(b.elementsOf(v))) })
	}
	for _, kind := range []vm.Kind{vm.KindString, vm.KindBinary} {
		if kinds.Has(kind) {
			p.add(func() value {
				_, length := b.bytesOf(v, kind)
				return b.integer(length)
			})
		}
	}
	return p
}
