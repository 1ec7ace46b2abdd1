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

// The functions below read m.data as the type that m.storage names. That is sound because the two only change together:
// data is room for capacity elements of that type, from newBuffer or in the array's own block. So a pointer is never
// stored where the collector expects numbers. An index is not checked here, and must be below the capacity.

func (m *more) values() []Value { return unsafe.Slice((*Value)(m.data), m.capacity)[:m.length] }
func (m *more) words() []uint64 { return unsafe.Slice((*uint64)(m.data), m.capacity)[:m.length] }

func (m *more) at(i int) Value {
	switch m.storage {
	case StoreInts:
		return tagged(TagInt, *(*uint64)(unsafe.Add(m.data, i*wordSize)))
	case StoreDoubles:
		return tagged(TagDouble, *(*uint64)(unsafe.Add(m.data, i*wordSize)))
	}
	return *(*Value)(unsafe.Add(m.data, i*ValueSize))
}

// put stores a value that the storage accepts, within the capacity.
func (m *more) put(i int, v Value) {
	if m.storage == StoreValues {
		*(*Value)(unsafe.Add(m.data, i*ValueSize)) = v
	} else {
		*(*uint64)(unsafe.Add(m.data, i*wordSize)) = v.n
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
	inline := 0
	if storage == StoreValues && len(values) <= MaxInlineElements {
		inline = len(values)
	}
	o := (*Object)(c.newBlock(BlockClass(MoreValues + inline)))
	m := (*more)(unsafe.Pointer(blockValue(unsafe.Pointer(o), 0)))
	o.shape, o.more = c.program.shapes.array, m
	if inline > 0 {
		m.data, m.capacity = unsafe.Pointer(blockValue(unsafe.Pointer(o), MoreValues)), inline
	} else if len(values) > 0 {
		c.reallocate(m, storage, len(values))
	}
	for i, v := range values {
		m.put(i, v)
	}
	m.length = len(values)
	return o
}

// NewArrayLike returns an empty array with room for elements like another's.
func (c *Context) NewArrayLike(model *Object) *Object {
	o := c.NewArray()
	if model.Len() > 0 {
		c.reallocate(o.more, model.more.storage, model.Len())
	}
	return o
}

// reallocate moves the elements to new storage, which must accept them. Room for values is null until it is used.
func (c *Context) reallocate(m *more, storage Storage, capacity int) {
	old := *m
	m.data, m.length, m.capacity, m.storage = c.newBuffer(storage, capacity), 0, capacity, storage
	m.appendRange(&old, 0, old.length)
}

// makeRoom prepares the storage for a length and for the value v.
func (c *Context) makeRoom(m *more, length int, v Value) {
	storage := m.storage
	if m.capacity == 0 || m.length == 0 && !storage.accepts(v) {
		storage = storageFor(v)
	} else if !storage.accepts(v) {
		storage = StoreValues
	}
	if length > m.capacity {
		outgrown := *m
		c.reallocate(m, storage, max(length, 2*m.capacity, initialCapacity))
		c.recycle(&outgrown)
	} else if storage != m.storage {
		c.reallocate(m, storage, m.capacity)
	}
}

// Len returns the number of elements.
func (o *Object) Len() int {
	if o.more == nil {
		return 0
	}
	return o.more.length
}

// At returns element i, or null if there is none.
func (o *Object) At(i int) Value {
	if uint(i) >= uint(o.Len()) {
		return Value{}
	}
	return o.more.at(i)
}

// All visits the elements in order. The array may change meanwhile.
func (o *Object) All() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i := 0; i < o.Len(); i++ {
			if !yield(i, o.more.at(i)) {
				return
			}
		}
	}
}

// Values returns a copy of the elements.
func (o *Object) Values() []Value {
	values := make([]Value, o.Len())
	for i := range values {
		values[i] = o.more.at(i)
	}
	return values
}

// Push appends an element.
func (c *Context) Push(o *Object, v Value) {
	m := c.moreOf(o)
	if m.length == m.capacity || !m.storage.accepts(v) {
		c.makeRoom(m, m.length+1, v)
	}
	m.put(m.length, v)
	m.length++
}

// SetAt sets element i, which is not negative, and fills any gap before it with null.
func (c *Context) SetAt(o *Object, i int, v Value) error {
	m := c.moreOf(o)
	if i > m.length {
		if i >= MaxLength {
			return Errorf(SystemException, "index %d is past the %d elements that an array can hold", i, MaxLength)
		}
		if err := c.Reserve((i - m.length) * ValueSize); err != nil {
			return err
		}
		c.makeRoom(m, i+1, Value{})
	} else {
		c.makeRoom(m, i+1, v)
	}
	m.put(i, v)
	m.length = max(m.length, i+1)
	return nil
}

// Splice replaces count elements from start with others. The range must lie within the elements.
// Removing from either end takes constant time.
func (c *Context) Splice(o *Object, start, count int, insert ...Value) {
	m := c.moreOf(o)
	if start == 0 && len(insert) == 0 && count < m.length {
		// An element remains, so data still points inside its buffer, and not at whatever follows it.
		m.forget(0, count)
		m.data = unsafe.Add(m.data, count*m.storage.ElementSize())
		m.length, m.capacity = m.length-count, m.capacity-count
		return
	}
	before, after := m.length, m.length-count+len(insert)
	for _, v := range insert {
		c.makeRoom(m, after, v)
		m.length = max(m.length, 1) // so that the next value cannot choose the storage anew
	}
	m.length = max(before, after)
	if m.storage == StoreValues {
		copy(m.values()[start+len(insert):], m.values()[start+count:before])
	} else {
		copy(m.words()[start+len(insert):], m.words()[start+count:before])
	}
	for i, v := range insert {
		m.put(start+i, v)
	}
	m.forget(after, m.length)
	m.length = after
}

// forget lets the collector have the elements in a range.
func (m *more) forget(from, to int) {
	if m.storage == StoreValues {
		clear(m.values()[from:to])
	}
}
