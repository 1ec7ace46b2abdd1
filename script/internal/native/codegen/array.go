package codegen

import (
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// appending writes the routine Append, which lets a short array grow into a buffer from a pool.
// It declines while the collector is marking, and so moves pointers without the barrier.
type appending struct {
	routine
	extension, storage, data, capacity, x, y asm.Register
	// frameSize is what the saved registers take.
	frameSize int
}

func (r routine) appendElement() {
	saved := r.General[:6]
	a := appending{r, saved[0], saved[1], saved[2], saved[3], saved[4], saved[5], len(saved) * machine.WordSize}
	r.OpenFrame(a.frameSize)
	for i, register := range saved {
		r.Store(r.onStack(i*machine.WordSize), asm.In(register))
	}
	r.BranchOnMemory(ir.NotEqual, r.inState(machine.OffsetBarrier), asm.Constant(0), r.decline)
	r.Load(a.extension, r.tagOf(0).Plus(a.frameSize))
	r.Load(a.extension, asm.At(a.extension, vm.OffsetExtension))
	a.chooseStorage()

	hasRoom := r.NewLabel()
	r.Load(a.data, asm.At(a.extension, vm.OffsetData))
	r.Load(a.capacity, asm.At(a.extension, vm.OffsetCapacity))
	r.Load(a.x, asm.At(a.extension, vm.OffsetLength))
	r.Load(a.y, r.bitsOf(2).Plus(a.frameSize))
	r.Binary(ir.Add, a.y, a.y, asm.In(a.x))
	r.Branch(ir.LessEqual, a.y, asm.In(a.capacity), hasRoom)
	a.grow()
	r.Bind(hasRoom)
	a.put()

	restore := r.NewLabel()
	r.Move(r.Tag, asm.Constant(0))
	r.Bind(restore)
	for i, register := range saved {
		r.Load(register, r.onStack(i*machine.WordSize))
	}
	r.Return(a.frameSize)
	r.Bind(r.decline)
	r.Move(r.Tag, asm.Constant(machine.Declined))
	r.Jump(restore)
}

func (a appending) element() asm.Address { return a.tagOf(1).Plus(a.frameSize) }

// chooseStorage takes the element's own storage for an array without room. Any other must accept the element as it is.
func (a appending) chooseStorage() {
	known, chosen := a.NewLabel(), a.NewLabel()
	a.Move(a.storage, asm.Constant(int(vm.StoreInts)))
	a.BranchOnMemory(ir.Equal, a.element(), asm.Constant(vm.TagInt), known)
	a.Move(a.storage, asm.Constant(int(vm.StoreDoubles)))
	a.BranchOnMemory(ir.Equal, a.element(), asm.Constant(vm.TagDouble), known)
	a.Move(a.storage, asm.Constant(int(vm.StoreValues)))
	a.Bind(known)
	a.BranchOnMemory(ir.Equal, asm.At(a.extension, vm.OffsetCapacity), asm.Constant(0), chosen)
	a.BranchOnMemory(ir.Equal, asm.At(a.extension, vm.OffsetStorage), asm.In(a.storage), chosen)
	a.Load(a.storage, asm.At(a.extension, vm.OffsetStorage))
	a.require(ir.Equal, a.storage, asm.Constant(int(vm.StoreValues)))
	a.Bind(chosen)
}

// grow moves the elements, of which there are x, to a buffer with room for y and for twice as many as before.
func (a appending) grow() {
	words, wanted := a.x, a.y
	values := a.NewLabel()
	moving := a.NewLabel()
	a.LoadAddress(a.Bits, asm.Address{Base: a.capacity, Index: a.capacity, Scale: 1})
	a.Select(ir.Less, wanted, a.Bits, wanted, wanted, asm.In(a.Bits))
	a.Branch(ir.Equal, a.storage, asm.Constant(int(vm.StoreValues)), values)
	a.takeBuffer(wanted, machine.NumberPool, vm.StoreInts, moving)
	a.Bind(values)
	a.Binary(ir.Add, words, words, asm.In(words))
	a.Binary(ir.Add, wanted, wanted, asm.In(wanted))
	a.takeBuffer(wanted, machine.ValuePool, vm.StoreValues, moving)

	// The old room is cleared, since it may lie in the array's block, and would keep its values alive.
	moved := a.NewLabel()
	a.Bind(moving)
	a.Branch(ir.Equal, words, asm.Constant(0), moved)
	a.Binary(ir.Sub, words, words, asm.Constant(1))
	old := asm.Address{Base: a.data, Index: words, Scale: machine.WordSize}
	a.Load(a.Bits, old)
	a.Store(asm.Address{Base: a.y, Index: words, Scale: machine.WordSize}, asm.In(a.Bits))
	a.Store(old, asm.Constant(0))
	a.Jump(moving)
	a.Bind(moved)
	a.giveBack()
	a.Move(a.data, asm.In(a.y))
	a.Store(asm.At(a.extension, vm.OffsetData), asm.In(a.data))
	a.Store(asm.At(a.extension, vm.OffsetStorage), asm.In(a.storage))
}

// giveBack puts the cleared buffer in data into the pool of its size, so that the next array grows through the same
// memory. Nothing else points to it.
// After a shift it is only the end of a larger buffer, which serves as well.
func (a appending) giveBack() {
	words := a.capacity
	values := a.NewLabel()
	done := a.NewLabel()
	a.Branch(ir.Equal, a.storage, asm.Constant(int(vm.StoreValues)), values)
	a.addToPool(words, machine.NumberPool, done)

	// Values that lie in the array's own block are no buffer.
	a.Bind(values)
	a.Binary(ir.Sub, a.Bits, a.data, asm.In(a.extension))
	a.Branch(ir.BelowEqual, a.Bits, asm.Constant((vm.ExtensionValues+vm.MaxInlineRoom)*vm.ValueSize), done)
	a.Binary(ir.Add, words, words, asm.In(words))
	a.addToPool(words, machine.ValuePool, done)
	a.Bind(done)
}

// addToPool adds the buffer in data to the pool for so many words, if there is one with room, and jumps.
func (a appending) addToPool(words asm.Register, firstPool int, done asm.Label) {
	// No array outgrows the largest size here.
	for size := range machine.BufferSizes - 1 {
		count := a.inState(machine.OffsetPool(firstPool + size))
		other := a.NewLabel()
		a.Branch(ir.NotEqual, words, asm.Constant(machine.FirstBufferWords<<size), other)
		a.Load(a.Bits, count)
		a.Branch(ir.Equal, a.Bits, asm.Constant(machine.PoolSize), done)
		a.Binary(ir.Add, a.Bits, a.Bits, asm.Constant(1))
		a.Store(count, asm.In(a.Bits))
		a.Store(asm.Address{Base: a.State, Index: a.Bits, Scale: machine.WordSize, Offset: count.Offset}, asm.In(a.data))
		a.Jump(done)
		a.Bind(other)
	}
	a.Jump(done)
}

// takeBuffer puts a buffer for some words in y, sets the array's capacity to that, and jumps.
func (a appending) takeBuffer(words asm.Register, firstPool int, storage vm.Storage, taken asm.Label) {
	for size := range machine.BufferSizes {
		pool := firstPool + size
		room := machine.FirstBufferWords << size
		count := a.inState(machine.OffsetPool(pool))
		tooSmall, empty := a.NewLabel(), a.NewLabel()
		a.Branch(ir.NotLessEqual, words, asm.Constant(room), tooSmall)
		a.takeFromPool(a.y, count, empty)
		a.Store(asm.At(a.extension, vm.OffsetCapacity), asm.Constant(room*machine.WordSize/storage.ElementSize()))
		a.Jump(taken)
		a.Bind(empty)
		a.Store(a.inState(machine.OffsetWanted), asm.Constant(pool))
		a.Jump(a.decline)
		a.Bind(tooSmall)
	}
	a.Jump(a.decline)
}

// put stores the element after the last.
func (a appending) put() {
	number := a.NewLabel()
	a.Load(a.x, asm.At(a.extension, vm.OffsetLength))
	a.Binary(ir.Add, a.y, a.x, asm.Constant(1))
	a.Store(asm.At(a.extension, vm.OffsetLength), asm.In(a.y))
	word := asm.Address{Base: a.data, Index: a.x, Scale: machine.WordSize}
	a.Branch(ir.NotEqual, a.storage, asm.Constant(int(vm.StoreValues)), number)
	a.Binary(ir.Add, a.x, a.x, asm.In(a.x))
	a.Load(a.y, a.element())
	a.Store(word, asm.In(a.y))
	a.Binary(ir.Add, a.x, a.x, asm.Constant(1))
	a.Bind(number)
	a.Load(a.y, a.element().Plus(vm.OffsetBits))
	a.Store(word, asm.In(a.y))
}
