package specialize

import (
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// create builds an instruction that makes a cell, a function, an array or an object.
func (b *builder) create(in *bytecode.Instr, args []value) value {
	switch in.Op {
	case bytecode.NewCell:
		cell := b.allocate(vm.BlockClass(1))
		b.initializeValue(b.cell(cell, in.K), args[0])
		return b.reference(vm.KindCell, cell)
	case bytecode.NewClosure:
		if len(args) <= vm.MaxBlockValues {
			return b.newClosure(b.code.Inner(in.K), args...)
		}
	case bytecode.Bind:
		return b.newClosure(b.code.BoundCode(), b.expect(args[0], vm.KindFunction), args[1])
	case bytecode.NewArray:
		if len(args) <= vm.MaxInlineElements {
			return b.newArray(args, b.seen())
		}
	case bytecode.NewObject:
		if shape := b.code.LiteralShape(b.pc); !shape.IsDictionary() && len(args) <= shape.Inline() {
			o := b.newObject(shape, shape.Inline())
			for i, key := range b.code.Body.Keys[in.K] {
				b.initializeValue(inBlock(b.regionNamed(key), o.Tag, i), args[i])
			}
			return o
		}
	case bytecode.NewInstance:
		if entries := b.site().Cache().Entries; len(entries) == 1 {
			shape := entries[0].Shape
			class := b.as(args[0], vm.KindClass)
			b.require(equal(b.load(at(immutable, class.Tag, vm.OffsetInstanceShape), ir.Pointer), pointerTo(b, shape)))
			o := b.newObject(shape, shape.Inline())
			b.initializeValue(inBlock(immutable, o.Tag, 0), class)
			return o
		}
	}
	return b.generalPure()
}

func (b *builder) allocate(pool int) *ir.Node {
	block := b.add(ir.Node{Op: ir.Allocate, Rep: ir.Pointer, Imm: int64(pool), Exit: b.exitBefore(machine.Refill)})
	b.unshared[block] = map[int]fact{}
	return block
}

func (b *builder) newClosure(code *vm.Code, captures ...value) value {
	if len(captures) == 0 {
		return b.constant(code.Only.Value())
	}
	closure := b.allocate(vm.BlockClass(len(captures)))
	b.initialize(ir.Store, at(immutable, closure, vm.OffsetCode), pointerTo(b, code))
	for i, v := range captures {
		b.initializeValue(inBlock(immutable, closure, i), v)
	}
	return b.reference(vm.KindFunction, closure)
}

// newObject allocates an object with room for some values. A shape needs no barrier: its program keeps it alive.
func (b *builder) newObject(shape *vm.Shape, room int) value {
	o := b.allocate(vm.BlockClass(room))
	b.initialize(ir.Store, at(shapes, o, vm.OffsetShape), pointerTo(b, shape))
	return b.reference(vm.KindObject, o)
}

// newArray makes an array of a few elements. The feedback, if there is any, says which storage it is likely to need.
func (b *builder) newArray(elements []value, seen vm.Seen) value {
	storage := literalStorage(elements, seen)
	inline := len(elements)
	var data *ir.Node
	if storage != vm.StoreValues {
		for i := range elements {
			elements[i] = b.expect(elements[i], elementKind(storage))
		}
		inline = 0
		data = b.allocate(machine.NumberPool)
	}
	array := b.newObject(b.code.ArrayShape(), vm.ExtensionValues+inline)
	extension := b.binary(ir.Add, array.Tag, b.word(vm.HeaderSize))
	b.initialize(ir.Store, at(layouts, array.Tag, vm.OffsetExtension), extension) // it points into its own block
	if len(elements) == 0 {
		return array
	}

	capacity := len(elements)
	if data == nil {
		data = b.binary(ir.Add, array.Tag, b.word(vm.OffsetInlineElements))
		b.initialize(ir.Store, at(buffers, extension, vm.OffsetData), data)
	} else {
		capacity = vm.MaxInlineElements
		b.initialize(ir.StorePointer, at(buffers, extension, vm.OffsetData), data)
	}
	b.initialize(ir.Store, at(lengths, extension, vm.OffsetLength), b.word(len(elements)))
	b.initialize(ir.Store, at(buffers, extension, vm.OffsetCapacity), b.word(capacity))
	b.initialize(ir.Store, at(buffers, extension, vm.OffsetStorage), b.word(int(storage)))
	for i, v := range elements {
		a := b.element(data, b.word(i), storage)
		if storage == vm.StoreValues {
			b.initializeValue(a, v)
		} else {
			b.initialize(ir.Store, a, v.Bits)
		}
	}
	return array
}

// literalStorage picks what the vm would, as far as that is known. Scripts cannot tell if it picks otherwise.
func literalStorage(elements []value, seen vm.Seen) vm.Storage {
	common := anyKind
	all := vm.Kinds(0)
	for _, v := range elements {
		common &= v.kinds
		all |= v.kinds
	}
	for _, storage := range []vm.Storage{vm.StoreInts, vm.StoreDoubles} {
		kind := elementKind(storage)
		if all == vm.KindsOf(kind) || common.Has(kind) && len(seenStorages(seen)) == 1 && seen.HasStorage(storage) {
			return storage
		}
	}
	return vm.StoreValues
}
