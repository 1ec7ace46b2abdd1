package vm

import (
	"slices"
	"unsafe"
)

// SubArray returns a new array of the elements in a range, which must lie within them.
func (c *Context) SubArray(o *Object, from, to int) *Object {
	if from >= to {
		return c.NewArray()
	}
	part := c.newArray(o.extension.storage, to-from)
	part.extension.appendRange(o.extension, from, to)
	return part
}

// Reversed returns a new array of the elements, last first.
func (c *Context) Reversed(o *Object) *Object {
	reversed := c.SubArray(o, 0, o.Len())
	if ext := reversed.extension; ext.storage == StoreValues {
		slices.Reverse(ext.values())
	} else {
		slices.Reverse(ext.words())
	}
	return reversed
}

// SetFields gives an object the visible fields of another, in the order in which those were first set.
func (c *Context) SetFields(o, other *Object) {
	for name, v := range other.allFields() {
		if !isHidden(name) && !c.AddKnownField(o, name, v) {
			c.Set(o, name, v)
		}
	}
}

// CloneFlat copies a plain array or a plain record at one go. It returns nil for any other object, and for one that
// holds objects, which a clone would have to copy in turn.
func (c *Context) CloneFlat(o *Object) *Object {
	isObject := func(v Value) bool { return v.is(KindObject) }
	shape := o.shape
	if shape == c.program.shapes.array {
		if o.extension.storage == StoreValues && slices.ContainsFunc(o.extension.values(), isObject) {
			return nil
		}
		return c.SubArray(o, 0, o.Len())
	}
	if o.IsArray() || shape.isDictionary || shape.layout != nil {
		return nil
	}
	for slot, name := range shape.names {
		if isHidden(name) || isObject(*o.slot(slot)) {
			return nil
		}
	}
	clone := c.newObject(shape)
	for slot := range shape.names {
		*clone.slot(slot) = *o.slot(slot)
	}
	return clone
}

func (c *Context) concatArrays(a, b *Object) *Object {
	switch {
	case a.Len() == 0:
		return c.SubArray(b, 0, b.Len())
	case b.Len() == 0:
		return c.SubArray(a, 0, a.Len())
	}
	storage := a.extension.storage
	if storage != b.extension.storage {
		storage = StoreValues
	}
	both := c.newArray(storage, a.Len()+b.Len())
	both.extension.appendRange(a.extension, 0, a.Len())
	both.extension.appendRange(b.extension, 0, b.Len())
	return both
}

// AppendElements pushes the elements that another array has from an index on.
func (c *Context) AppendElements(o, other *Object, from int) error {
	end := other.Len()
	if from >= end {
		return nil
	}
	if err := c.Poll(); err != nil {
		return err
	}
	ext := c.extensionOf(o)
	// A storage that accepts null accepts anything.
	var sample Value
	if other.extension.storage != StoreValues {
		sample = other.At(from)
	}
	c.makeRoom(ext, ext.length+end-from, sample)
	ext.appendRange(other.extension, from, end)
	return nil
}

// appendRange needs the room, and a storage that accepts the elements.
func (ext *extension) appendRange(source *extension, from, to int) {
	start := ext.length
	ext.length += to - from
	switch {
	case ext.storage != source.storage:
		for i := from; i < to; i++ {
			ext.put(start+i-from, source.at(i))
		}
	case ext.storage == StoreValues:
		copy(ext.values()[start:], source.values()[from:to])
	default:
		copy(ext.words()[start:], source.words()[from:to])
	}
}

// longShift is the length from which moving every element up is too slow to do for each new first one.
const longShift = 512

// headroom is the storage of the long array that was last given a first element. An array does not know
// of room before its elements, so without this a run of Unshift would be quadratic.
type headroom struct {
	array *extension
	start unsafe.Pointer
	bytes uintptr
}

// Unshift inserts an element before the others.
func (c *Context) Unshift(o *Object, v Value) {
	ext := o.extension
	if o.Len() < longShift || !ext.storage.accepts(v) {
		c.Splice(o, 0, 0, v)
		return
	}
	room := Attached[headroom](c)
	size := ext.storage.ElementSize()
	if room.array != ext {
		*room = headroom{array: ext}
		c.Splice(o, 0, 0, v)
		return
	}
	// If the array has moved to another buffer meanwhile, the difference lies outside the old one.
	if free := uintptr(ext.data) - uintptr(room.start); free == 0 || free >= room.bytes {
		// The elements go to the middle third of a new buffer.
		old := *ext
		ext.length = 0
		c.reallocate(ext, old.storage, 3*old.length)
		room.start = ext.data
		room.bytes = uintptr(ext.capacity * size)
		ext.data = unsafe.Add(ext.data, old.length*size)
		ext.capacity = 2 * old.length
		ext.appendRange(&old, 0, old.length)
	}
	// Now data lies at least one element into the buffer that room.start keeps alive, so a step back stays inside it.
	ext.data = unsafe.Add(ext.data, -size)
	ext.length += 1
	ext.capacity += 1
	ext.put(0, v)
}
