package specialize

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Most arrays are filled by a loop that counts, and appends on each pass. Such a loop gives the array room for all its
// passes at once, so that the array is neither moved again nor left too large. If the first pass has done that, the loop
// itself needs no way to grow the array, and so knows that no other array's elements move.

// maxRoomAhead is in elements. It bounds what is wasted if an exception ends a loop early.
const maxRoomAhead = 1 << 20

// appendsOnEachPass returns the test of a loop if the instruction will append to one array until that ends, or else nil.
// The index is nil unless the script gave one.
func (b *builder) appendsOnEachPass(array value, index *ir.Node) *countTest {
	count := b.count()
	if count == nil || index == count.counter() {
		return count
	}
	// An array that this pass has worked out may be another one on the next.
	mayVary := array.Tag.ID >= b.inLoop.firstNode
	if mayVary || !b.isOnEachPass(count) {
		return nil
	}
	return count
}

// push appends to an array. A routine, or else Go, steps in when the array is full or needs another storage.
func (b *builder) push(array value, index *ir.Node, v value) {
	extension := b.elementsOf(array)
	count := b.appendsOnEachPass(array, index)
	mayRelyOnCount := count != nil && !b.site().IsRefuted(vm.RoomAhead) && b.site().Failures() == 0
	switch {
	case mayRelyOnCount && slices.Contains(b.inLoop.madeRoom, b.pc):
		// The first pass has made the room, so the later ones only check that it is there.
		b.onHunch(vm.RoomAhead, func() { b.requireRoom(extension, b.word(1)) })
		b.withoutAlternative(func() { b.pushInRoom(extension, v) })
	case mayRelyOnCount && b.inLoop.isFirstPass:
		b.inLoop.madeRoom = append(b.inLoop.madeRoom, b.pc)
		needed := b.passesLeft(count, maxRoomAhead)
		b.pushOrElse(extension, needed, v, func() {
			b.growAndPush(array, v, needed)
			b.clobberInFirstPass(arrays)
		})
	default:
		b.pushOrElse(extension, b.word(1), v, func() {
			// Once the array must grow at all, it may as well grow for the rest of a loop that counts.
			wanted := b.word(1)
			if count != nil {
				wanted = b.passesLeft(count, maxRoomAhead)
			}
			b.growAndPush(array, v, wanted)
			b.clobberOnly(arrays)
		})
	}
}

// pushOrElse appends if there is room for some more elements and the storage accepts v, and else goes a rare way.
func (b *builder) pushOrElse(extension, needed *ir.Node, v value, rareWay func()) {
	b.firstOf(func() value {
		b.requireRoom(extension, needed)
		b.pushInRoom(extension, v)
		return b.null()
	}, func() value {
		b.markRare()
		rareWay()
		return b.null()
	})
}

// growAndPush has a routine, or else Go, make room for some more elements and append v.
func (b *builder) growAndPush(array, v value, wanted *ir.Node) {
	exit := b.exitBefore(machine.Push)
	exit.Routine = machine.Append
	b.callWith(ir.Node{Op: ir.Assist, Exit: exit}, []value{array, v, b.integer(wanted)})
}

// requireRoom requires an array to have room for some more elements.
func (b *builder) requireRoom(extension, needed *ir.Node) {
	capacity := b.load(at(buffers, extension, vm.OffsetCapacity), ir.Word)
	b.require(lessEqual(b.binary(ir.Add, b.elementCount(extension), needed), capacity))
}

// pushInRoom requires a storage that accepts v, and appends it.
func (b *builder) pushInRoom(extension *ir.Node, v value) {
	count := b.elementCount(extension)
	b.eachStorage(func(storage vm.Storage) value {
		if storage == vm.StoreValues { // whose unused room is null
			b.storeBesideReferences(b.element(b.elementData(extension, storage), count, storage), v)
		} else {
			b.writeElement(extension, count, storage, v)
		}
		return b.null()
	})
	b.store(ir.Store, at(lengths, extension, vm.OffsetLength), b.binary(ir.Add, count, b.word(1)))
}
