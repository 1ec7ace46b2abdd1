package vm

import "unsafe"

// Objects, closures and cells are all blocks: two pointers and then some values. With one layout, native
// code can take any of them from a few pools.
//
// A block is allocated as one Go type and used as another: an Object, a Function or an extension. The collector goes
// by the type that was allocated, so this is sound as long as both types have their pointers in the same words.
// In the header both words are pointers, and after it pointers and numbers alternate. A test holds the types to that.
type block[Values any] struct {
	header [2]unsafe.Pointer
	values Values
}

// Sizes in a block.
const (
	ValueSize  = 16
	HeaderSize = 16
)

// blockCapacities fill Go's size classes.
var blockCapacities = [...]int{1, 2, 3, 4, 5, 6, 7, 9, 11, 15, 23, 31}

// BlockClasses is the number of block sizes, and MaxBlockValues the capacity of the largest.
const (
	BlockClasses   = len(blockCapacities)
	MaxBlockValues = 31
)

// BlockClass returns the smallest size class with room for n values, or the largest.
func BlockClass(n int) int {
	for class, capacity := range blockCapacities {
		if n <= capacity {
			return class
		}
	}
	return BlockClasses - 1
}

// newBlock allocates a zeroed block.
func (c *Context) newBlock(class int) unsafe.Pointer {
	c.Charge(HeaderSize + ValueSize*blockCapacities[class])
	switch class {
	case 0:
		return unsafe.Pointer(new(block[[1]Value]))
	case 1:
		return unsafe.Pointer(new(block[[2]Value]))
	case 2:
		return unsafe.Pointer(new(block[[3]Value]))
	case 3:
		return unsafe.Pointer(new(block[[4]Value]))
	case 4:
		return unsafe.Pointer(new(block[[5]Value]))
	case 5:
		return unsafe.Pointer(new(block[[6]Value]))
	case 6:
		return unsafe.Pointer(new(block[[7]Value]))
	case 7:
		return unsafe.Pointer(new(block[[9]Value]))
	case 8:
		return unsafe.Pointer(new(block[[11]Value]))
	case 9:
		return unsafe.Pointer(new(block[[15]Value]))
	case 10:
		return unsafe.Pointer(new(block[[23]Value]))
	}
	return unsafe.Pointer(new(block[[MaxBlockValues]Value]))
}

// blockValue returns the place of a block's value number i. The caller must know that the block has so many,
// from the shape or the code that chose its size class. The result points inside the block, and keeps it alive.
func blockValue(b unsafe.Pointer, i int) *Value {
	return (*Value)(unsafe.Add(b, HeaderSize+i*ValueSize))
}

func (c *Context) newCell(v Value) Value {
	cell := c.newBlock(0)
	*blockValue(cell, 0) = v
	return Value{cell, uint64(KindCell)}
}

// cell returns the place of a cell's content.
func (v Value) cell() *Value { return blockValue(v.p, 0) }
