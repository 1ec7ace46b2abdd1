package vm

import (
	"math/bits"
	"unsafe"
)

// An array that is built by appending leaves a buffer behind each time that it grows. Nothing else points to one,
// so the next such array can pass through the same buffers, which are still in the processor's cache.
// A buffer of values is only ever used again for values, and one of numbers for numbers, so the collector's idea of
// where its pointers are stays true.
const (
	// Smaller buffers may lie inside their array's block.
	minRecycledLog = 4
	maxRecycledLog = 16
)

// Short arrays of numbers get their room from one allocation. Numbers point to nothing, so an array that lives on keeps
// only these few bytes from the collector. Blocks cannot share like this: a dead one would keep all that it points to.
const (
	maxSharedNumbers = 32
	sharedNumbers    = 128
)

// spareBuffers has at most one buffer of each form and power of two.
type spareBuffers [2][maxRecycledLog - minRecycledLog + 1]unsafe.Pointer

// slot returns nil for a capacity that is not recycled.
func (s *spareBuffers) slot(storage Storage, capacity int) *unsafe.Pointer {
	log := bits.TrailingZeros(uint(capacity))
	switch {
	case capacity != 1<<log || log < minRecycledLog || log > maxRecycledLog:
		return nil
	case storage == StoreValues:
		return &s[0][log-minRecycledLog]
	}
	return &s[1][log-minRecycledLog]
}

// newBuffer returns room for elements. Values are null, but numbers are anything.
func (c *Context) newBuffer(storage Storage, capacity int) (data unsafe.Pointer) {
	c.Charge(capacity * storage.ElementSize())
	switch spare := c.spares.slot(storage, capacity); {
	case spare != nil && *spare != nil:
		data = *spare
		*spare = nil
		return data
	case storage == StoreValues:
		return unsafe.Pointer(&make([]Value, capacity)[0])
	case capacity <= maxSharedNumbers:
		if len(c.numbers) < capacity {
			c.numbers = make([]uint64, sharedNumbers)
		}
		data = unsafe.Pointer(&c.numbers[0])
		c.numbers = c.numbers[capacity:]
		return data
	}
	return unsafe.Pointer(&make([]uint64, capacity)[0])
}

// recycle takes the buffer that an array has just outgrown.
func (c *Context) recycle(outgrown *extension) {
	if spare := c.spares.slot(outgrown.storage, outgrown.capacity); spare != nil && *spare == nil {
		outgrown.forget(0, outgrown.length)
		*spare = outgrown.data
	} else if outgrown.capacity <= MaxInlineRoom {
		outgrown.forget(0, outgrown.length) // it may lie in the array's block, and would keep its values alive
	}
}
