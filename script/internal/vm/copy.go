package vm

import "unsafe"

// SubArray returns a new array of the elements in a range, which must lie within them.
func (c *Context) SubArray(o *Object, from, to int) *Object {
	part := c.NewArray()
	if from < to {
		c.reallocate(part.more, o.more.storage, to-from)
		part.more.appendRange(o.more, from, to)
	}
	return part
}

func (c *Context) concatArrays(a, b *Object) *Object {
	switch {
	case a.Len() == 0:
		return c.SubArray(b, 0, b.Len())
	case b.Len() == 0:
		return c.SubArray(a, 0, a.Len())
	}
	storage, both := a.more.storage, c.NewArray()
	if storage != b.more.storage {
		storage = StoreValues
	}
	c.reallocate(both.more, storage, a.Len()+b.Len())
	both.more.appendRange(a.more, 0, a.Len())
	both.more.appendRange(b.more, 0, b.Len())
	return both
}

// appendRange needs the room, and a storage that accepts the elements.
func (m *more) appendRange(source *more, from, to int) {
	start := m.length
	switch m.length += to - from; {
	case m.storage != source.storage:
		for i := from; i < to; i++ {
			m.put(start+i-from, source.at(i))
		}
	case m.storage == StoreValues:
		copy(m.values()[start:], source.values()[from:to])
	default:
		copy(m.words()[start:], source.words()[from:to])
	}
}

// longShift is the length from which moving every element up is too slow to do for each new first one.
const longShift = 512

// headroom is the storage of the long array that was last given a first element. An array does not know
// of room before its elements, so without this a run of Unshift would be quadratic.
type headroom struct {
	array *more
	start unsafe.Pointer
	bytes uintptr
}

// Unshift inserts an element before the others.
func (c *Context) Unshift(o *Object, v Value) {
	m := o.more
	if o.Len() < longShift || !m.storage.accepts(v) {
		c.Splice(o, 0, 0, v)
		return
	}
	room, size := Attached[headroom](c), m.storage.ElementSize()
	if room.array != m {
		*room = headroom{array: m}
		c.Splice(o, 0, 0, v)
		return
	}
	if free := uintptr(m.data) - uintptr(room.start); free == 0 || free >= room.bytes {
		old := *m
		m.length = 0
		c.reallocate(m, old.storage, 3*old.length)
		room.start, room.bytes = m.data, uintptr(m.capacity*size)
		m.data, m.capacity = unsafe.Add(m.data, old.length*size), 2*old.length
		m.appendRange(&old, 0, old.length)
	}
	// Now data lies at least one element into the buffer that room.start keeps alive, so a step back stays inside it.
	m.data, m.length, m.capacity = unsafe.Add(m.data, -size), m.length+1, m.capacity+1
	m.put(0, v)
}
