package specialize

import (
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// shift takes an array's first element as vm.Splice does: the array then starts one further into its buffer.
// After its only element it stays where it is, so that it still points inside the buffer.
func (b *builder) shift(array value) value {
	b.unshared.share(array.Tag) // its elements will be reached by an address that is not known to be in its block
	extension := b.elementsOf(array)
	count := b.elementCount(extension)
	b.require(b.isNonZero(count))
	rest := b.binary(ir.Sub, count, b.word(1))
	step := b.boolean(b.isNonZero(rest)).Bits
	first := b.eachStorage(func(storage vm.Storage) value {
		v := b.readElement(extension, b.word(0), storage)
		data := b.elementData(extension, storage)
		if storage == vm.StoreValues {
			b.writeElement(extension, b.word(0), storage, b.null())
		}
		// The pointer stays within its buffer, so the store needs no barrier.
		moved := b.binary(ir.Add, data, b.binary(ir.Mul, step, b.word(storage.ElementSize())))
		b.store(ir.Store, at(buffers, extension, vm.OffsetData), moved)
		return v
	})
	capacity := at(buffers, extension, vm.OffsetCapacity)
	b.store(ir.Store, capacity, b.binary(ir.Sub, b.load(capacity, ir.Word), step))
	b.shorten(extension, rest)
	return first
}
