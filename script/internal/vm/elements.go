package vm

import (
	"iter"
	"unsafe"
)

// Storage is how an object keeps its elements. Numbers of one kind stay unboxed.
type Storage int

// The forms of storage. An array without capacity takes on whichever its first element needs.
const (
	StoreValues Storage = iota
	StoreInts
	StoreDoubles
)

// MaxInlineElements is the size up to which an array literal's values lie in the array's own block.
const MaxInlineElements = 8

// MaxInlineRoom is the most values that any array has in its own block.
const MaxInlineRoom = 15 - ExtensionValues

const (
	wordSize        = 8
	initialCapacity = 4
)

func storageFor(v Value) Storage {
	switch {
	case v.isInt():
		return StoreInts
	case v.isDouble():
		return StoreDoubles
	}
	return StoreValues
}

func (s Storage) accepts(v Value) bool { return s == StoreValues || s == storageFor(v) }

// ElementSize returns the bytes that an element takes.
func (s Storage) ElementSize() int {
	if s == StoreValues {
		return ValueSize
	}
	return wordSize
}

// The functions below read ext.data as the type that ext.storage names. That is sound because the two only change
// together: data is room for capacity elements of that type, from newBuffer or in the array's own block. So a pointer
// is never stored where the collector expects numbers. An index is not checked here, and must be below the capacity.

func (ext *extension) values() []Value {
	return unsafe.Slice((*Value)(ext.data), ext.capacity)[:ext.length]
}
func (ext *extension) words() []uint64 {
	return unsafe.Slice((*uint64)(ext.data), ext.capacity)[:ext.length]
}

func (ext *extension) at(i int) Value {
	switch ext.storage {
	case StoreInts:
		return tagged(TagInt, *(*uint64)(unsafe.Add(ext.data, i*wordSize)))
	case StoreDoubles:
		return tagged(TagDouble, *(*uint64)(unsafe.Add(ext.data, i*wordSize)))
	}
	return *(*Value)(unsafe.Add(ext.data, i*ValueSize))
}

// put stores a value that the storage accepts, within the capacity.
func (ext *extension) put(i int, v Value) {
	if ext.storage == StoreValues {
		*(*Value)(unsafe.Add(ext.data, i*ValueSize)) = v
	} else {
		*(*uint64)(unsafe.Add(ext.data, i*wordSize)) = v.n
	}
}

// NewArray returns an array of the given values.
func (c *Context) NewArray(values ...Value) *Object {
	storage := StoreValues
	for i, v := range values {
		if i == 0 {
			storage = storageFor(v)
		} else if !storage.accepts(v) {
			storage = StoreValues
		}
	}
	o := c.newArray(storage, len(values))
	ext := o.extension
	for i, v := range values {
		ext.put(i, v)
	}
	ext.length = len(values)
	return o
}

// newArray returns an empty array with room for some elements.
// One block holds the object, then its extension, then the elements if they are a few values.
// See block for why that is sound.
func (c *Context) newArray(storage Storage, capacity int) *Object {
	inline := 0
	if storage == StoreValues && capacity <= MaxInlineRoom {
		inline = capacity
	}
	class := BlockClass(ExtensionValues + inline)
	o := (*Object)(c.newBlock(class))
	ext := (*extension)(unsafe.Pointer(blockValue(unsafe.Pointer(o), 0)))
	o.shape = c.program.shapes.array
	o.extension = ext
	if inline > 0 {
		ext.data = unsafe.Pointer(blockValue(unsafe.Pointer(o), ExtensionValues))
		ext.capacity = blockCapacities[class] - ExtensionValues
	} else if capacity > 0 {
		ext.data = c.newBuffer(storage, capacity)
		ext.capacity = capacity
		ext.storage = storage
	}
	return o
}

// NewArrayOfValues returns an array of nulls, and its elements for the caller to set before the array next changes.
func (c *Context) NewArrayOfValues(length int) (array *Object, elements []Value) {
	array = c.newArray(StoreValues, length)
	array.extension.length = length
	return array, array.extension.values()
}

// NewArrayLike returns an empty array with room for elements like another's.
func (c *Context) NewArrayLike(model *Object) *Object {
	if model.Len() == 0 {
		return c.NewArray()
	}
	return c.newArray(model.extension.storage, model.Len())
}

// NewArrayFor returns an empty array with room for some elements like v.
func (c *Context) NewArrayFor(count int, v Value) *Object { return c.newArray(storageFor(v), count) }

// reallocate moves the elements to new storage, which must accept them. Room for values is null until it is used.
func (c *Context) reallocate(ext *extension, storage Storage, capacity int) {
	old := *ext
	ext.data = c.newBuffer(storage, capacity)
	ext.length = 0
	ext.capacity = capacity
	ext.storage = storage
	ext.appendRange(&old, 0, old.length)
}

// makeRoom prepares the storage for a length and for the value v.
func (c *Context) makeRoom(ext *extension, length int, v Value) {
	storage := ext.storage
	if ext.capacity == 0 || ext.length == 0 && !storage.accepts(v) {
		storage = storageFor(v)
	} else if !storage.accepts(v) {
		storage = StoreValues
	}
	if length > ext.capacity {
		outgrown := *ext
		c.reallocate(ext, storage, max(length, 2*ext.capacity, initialCapacity))
		c.recycle(&outgrown)
	} else if storage != ext.storage {
		c.reallocate(ext, storage, ext.capacity)
	}
}

// Box has an object with elements keep them as values, which no script can tell.
func (c *Context) Box(o *Object) { c.makeRoom(o.extension, o.Len(), Value{}) }

// Len returns the number of elements.
func (o *Object) Len() int {
	if o.extension == nil {
		return 0
	}
	return o.extension.length
}

// At returns element i, or null if there is none.
func (o *Object) At(i int) Value {
	if uint(i) >= uint(o.Len()) {
		return Value{}
	}
	return o.extension.at(i)
}

// All visits the elements in order. The array may change meanwhile.
func (o *Object) All() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i := 0; i < o.Len(); i++ {
			if !yield(i, o.extension.at(i)) {
				return
			}
		}
	}
}

// Values returns a copy of the elements.
func (o *Object) Values() []Value {
	values := make([]Value, o.Len())
	for i := range values {
		values[i] = o.extension.at(i)
	}
	return values
}

// Push appends an element.
func (c *Context) Push(o *Object, v Value) {
	ext := c.extensionOf(o)
	if ext.length == ext.capacity || !ext.storage.accepts(v) {
		c.makeRoom(ext, ext.length+1, v)
	}
	ext.put(ext.length, v)
	ext.length++
}

// PushFirstOf is Push for the first of so many elements. It makes room for them all, if the memory limit allows.
func (c *Context) PushFirstOf(o *Object, v Value, count int) {
	if count > 1 && c.fits(int64(o.Len()+count)*ValueSize) {
		c.makeRoom(c.extensionOf(o), o.Len()+count, v)
	}
	c.Push(o, v)
}

// SetAt sets element i, which is not negative, and fills any gap before it with null.
func (c *Context) SetAt(o *Object, i int, v Value) error {
	ext := c.extensionOf(o)
	if i > ext.length {
		if i >= MaxLength {
			return Errorf(SystemException, "index %d is past the %d elements that an array can hold", i, MaxLength)
		}
		if err := c.Reserve((i - ext.length) * ValueSize); err != nil {
			return err
		}
		c.makeRoom(ext, i+1, Value{})
	} else {
		c.makeRoom(ext, i+1, v)
	}
	ext.put(i, v)
	ext.length = max(ext.length, i+1)
	return nil
}

// Splice replaces count elements from start with others. The range must lie within the elements.
// Removing from either end takes constant time.
func (c *Context) Splice(o *Object, start, count int, insert ...Value) {
	ext := c.extensionOf(o)
	if start == 0 && len(insert) == 0 && count < ext.length {
		// An element remains, so data still points inside its buffer, and not at whatever follows it.
		ext.forget(0, count)
		ext.data = unsafe.Add(ext.data, count*ext.storage.ElementSize())
		ext.length -= count
		ext.capacity -= count
		return
	}
	before := ext.length
	after := ext.length - count + len(insert)
	for _, v := range insert {
		c.makeRoom(ext, after, v)
		ext.length = max(ext.length, 1) // so that the next value cannot choose the storage anew
	}
	ext.length = max(before, after)
	if ext.storage == StoreValues {
		copy(ext.values()[start+len(insert):], ext.values()[start+count:before])
	} else {
		copy(ext.words()[start+len(insert):], ext.words()[start+count:before])
	}
	for i, v := range insert {
		ext.put(start+i, v)
	}
	ext.forget(after, ext.length)
	ext.length = after
}

// forget lets the collector have the elements in a range.
func (ext *extension) forget(from, to int) {
	if ext.storage == StoreValues {
		clear(ext.values()[from:to])
	}
}
