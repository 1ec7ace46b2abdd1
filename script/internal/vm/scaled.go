package vm

import "unsafe"

// Scaled is an integer divided by ten to the power of its scale. It is the data of nearly every Decimal, and the vm
// knows it so that native code can reckon with amounts. The coefficient is never the least integer.
//
// A Scaled points to no other value, so several can share an allocation: a dead one keeps nothing alive.
type Scaled struct {
	Coefficient int64
	Scale       int
	batch       *scaledBatch
}

// MaxNativeScale is the largest scale that native code gives a product.
const MaxNativeScale = 64

// scaledBatchSize bounds how many dead values a live one can keep from the collector.
const scaledBatchSize = 8

type scaledBatch [scaledBatchSize]scaledPlace

// scaledPlace has its pointers from the start, so taking it stores only numbers.
type scaledPlace struct {
	host Host
	data Scaled
}

// scaledSupply is a context's latest batch, whose places are taken from the last to the first.
type scaledSupply struct {
	batch *scaledBatch
	left  int
}

// NewScaled returns a host's value whose Data is a *Scaled. All such values must have one class.
func (c *Context) NewScaled(class *HostClass, coefficient int64, scale int) Value {
	supply := &c.scaled
	if supply.left == 0 {
		supply.batch = c.newScaledBatch(class)
		supply.left = scaledBatchSize
	}
	supply.left--
	place := &supply.batch[supply.left]
	place.data.Coefficient = coefficient
	place.data.Scale = scale
	return pointer(&place.host, KindHost)
}

func (c *Context) newScaledBatch(class *HostClass) *scaledBatch {
	c.Charge(int(unsafe.Sizeof(scaledBatch{})))
	batch := new(scaledBatch)
	for i := range batch {
		place := &batch[i]
		place.host.class = class
		place.host.Data = &place.data
		place.data.batch = batch
	}
	return batch
}

// Measure counts the whole batch once, in place of the value's own Host, which the meter has just counted.
func (s *Scaled) Measure(m *Meter) {
	m.Add(-int(unsafe.Sizeof(Host{})))
	// No value has the address of the first data, so that can stand for the batch.
	if m.markVisited(unsafe.Pointer(&s.batch[0].data)) {
		m.Add(int(unsafe.Sizeof(*s.batch)))
	}
}

// ScaledSupplyOf returns the address of a context's supply, as ArenasOf does that of its arenas.
func ScaledSupplyOf(c *Context) uintptr { return uintptr(unsafe.Pointer(&c.scaled)) }

// What native code knows of scaled numbers. Offsets in a place are also those from its Host.
const (
	OffsetSupplyBatch = int(unsafe.Offsetof(scaledSupply{}.batch))
	OffsetSupplyLeft  = int(unsafe.Offsetof(scaledSupply{}.left))

	ScaledPlaceSize   = int(unsafe.Sizeof(scaledPlace{}))
	OffsetCoefficient = int(unsafe.Offsetof(scaledPlace{}.data) + unsafe.Offsetof(Scaled{}.Coefficient))
	OffsetScale       = int(unsafe.Offsetof(scaledPlace{}.data) + unsafe.Offsetof(Scaled{}.Scale))
	// The first word of an empty interface tells its type.
	OffsetHostType = int(unsafe.Offsetof(Host{}.Data))
)
