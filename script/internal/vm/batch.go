package vm

import "unsafe"

// batchSize bounds how many dead values a live one can keep from the collector.
const batchSize = 8

// Batcher makes host values several to an allocation, for those that are made by the million, as amounts are.
// T must hold no pointer, or a dead value would keep alive all that it points to. The zero Batcher is ready.
type Batcher[T any] struct {
	current *batch[T]
	// left is how many places of current are unused.
	left int
}

type batch[T any] [batchSize]struct {
	host Host
	data Batched[T]
}

// Batched is what the Data of a Batcher's value points to.
type Batched[T any] struct {
	Data  T
	batch *batch[T]
}

// New returns a value whose Data is a *Batched[T].
func (b *Batcher[T]) New(c *Context, class *HostClass, data T) Value {
	if b.left == 0 {
		c.Charge(int(unsafe.Sizeof(*b.current)))
		b.current = new(batch[T])
		b.left = batchSize
	}
	b.left--
	place := &b.current[b.left]
	place.data.Data = data
	place.data.batch = b.current
	place.host.class = class
	place.host.Data = &place.data
	return pointer(&place.host, KindHost)
}

// Measure counts the whole batch once, in place of the value's own Host, which the meter has just counted.
func (b *Batched[T]) Measure(m *Meter) {
	m.Add(-int(unsafe.Sizeof(Host{})))
	// No value has the address of the first data, so it can stand for the batch.
	if m.markVisited(unsafe.Pointer(&b.batch[0].data)) {
		m.Add(int(unsafe.Sizeof(*b.batch)))
	}
}
