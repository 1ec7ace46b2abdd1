package specialize

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// region is a part of memory that no store to another region can change.
type region uint8

const (
	// immutable words never change once they can be read.
	immutable region = iota
	// layouts are the words that only Go changes.
	layouts
	shapes
	lengths
	// removals has no words. It counts as written wherever an array may become shorter.
	removals
	// buffers are the storage, data and capacity of arrays.
	buffers
	integerElements
	doubleElements
	bytes
	profiledLine
	// references are the elements that hold an object, such as the rows of a grid. Appending to an array changes
	// none of them, and nor does storing a number over another.
	references
	// Values take two regions, for their tags and their bits, so that replacing a number keeps its kind known.
	valueElements
	_
	// named is the first of the regions that fields, globals and cells share out.
	named
	regionCount = 64
)

// regions is a set of regions.
type regions uint64

const everywhere = ^regions(1 << immutable)

// arrays has all that describes arrays but their references.
var arrays = regionsOf(lengths, buffers, integerElements, doubleElements, valueElements, valueElements+1)

func regionsOf(members ...region) regions {
	var set regions
	for _, r := range members {
		set |= 1 << r
	}
	return set
}

// versions numbers the state of each region. A load is known for as long as its region's version lasts.
type versions [regionCount]int32

func (b *builder) newVersion() int32 {
	b.lastVersion++
	return b.lastVersion
}

// clobber forgets what is known of some regions, since they may have been written.
func (b *builder) clobber(set regions) {
	if set&regionsOf(valueElements) != 0 {
		set |= regionsOf(references)
	}
	b.clobberOnly(set)
}

// clobberOnly is clobber that keeps the references unless they are named.
func (b *builder) clobberOnly(set regions) {
	if !b.isReachable() {
		return
	}
	b.written |= set
	version := b.newVersion()
	for r := range b.versions {
		if set&(1<<r) != 0 {
			b.versions[r] = version
		}
	}
}

// regionNamed returns the region of the fields, or the global, with a name.
func (b *builder) regionNamed(name string) region {
	r, ok := b.regions[name]
	if !ok {
		// Each name takes a pair of regions. Once they run out names share them, which only forgets more loads.
		const pairs = int(regionCount-named) / 2
		r = named + region(2*(len(b.regions)%pairs))
		b.regions[name] = r
	}
	return r
}

// address is base + index*scale + offset. Without a base it is in the machine's state.
type address struct {
	region      region
	base, index *ir.Node
	scale       uint8
	offset      int
}

// at returns an address. One inside a new block is counted from the block's start, so that each word has one key.
func at(r region, base *ir.Node, offset int) address {
	if block, into := base.BlockOffset(); block != nil {
		base = block
		offset = into + offset
	}
	return address{region: r, base: base, offset: offset}
}

// indexed returns the address of an element, whose size is at most a value's.
func (b *builder) indexed(r region, base, index *ir.Node, size int) address {
	switch {
	case isConstant(index) && index.Imm >= 0 && index.Imm < 1<<20:
		return at(r, base, int(index.Imm)*size)
	case size == vm.ValueSize: // no processor scales an index by 16
		index = b.binary(ir.Add, index, index)
		size = machine.WordSize
	}
	return address{region: r, base: base, index: index, scale: uint8(size)}
}

// bits returns the address of the second word of the value at a.
func (a address) bits() address {
	a.offset += vm.OffsetBits
	if a.region > layouts {
		a.region++
	}
	return a
}

func (a address) node(op ir.Op, rep ir.Rep, stored ...*ir.Node) ir.Node {
	n := ir.Node{Op: op, Rep: rep, Scale: a.scale, Imm: int64(a.offset), InState: a.base == nil}
	for _, arg := range append([]*ir.Node{a.base, a.index}, stored...) {
		if arg != nil {
			n.Args = append(n.Args, arg)
		}
	}
	return n
}

func (b *builder) loadKey(a address) nodeKey {
	return nodeKey{
		op: ir.Load, a: a.base, b: a.index, imm: int64(a.offset),
		variant: uint8(a.region), version: b.versions[a.region],
	}
}

func (b *builder) load(a address, rep ir.Rep) *ir.Node {
	if n, ok := b.readUnshared(a, rep); ok {
		return n
	}
	key := b.loadKey(a)
	if n := b.recall(key); n != nil {
		return b.reinterpret(n, rep)
	}
	op := ir.Load
	if a.region == bytes {
		op = ir.LoadByte
	}
	n := b.add(a.node(op, rep))
	b.remember(key, n)
	return n
}

// store writes a word with the given operation, unless it is known to be there already.
func (b *builder) store(op ir.Op, a address, word *ir.Node) {
	if b.recall(b.loadKey(a)) == word {
		return
	}
	if !b.isUnshared(a) {
		b.clobber(regionsOf(a.region))
	}
	b.initialize(op, a, word)
}

// initialize writes a word of a block that nothing else points to yet.
func (b *builder) initialize(op ir.Op, a address, word *ir.Node) {
	b.noteStore(a, word)
	b.add(a.node(op, ir.NoResult, word))
	if op != ir.StoreByte {
		b.remember(b.loadKey(a), word)
	}
}

// loadValue reads a value, and guesses that it has the kind that was seen.
func (b *builder) loadValue(a address, seen vm.Kinds) value {
	tag := b.load(a, ir.Pointer)
	kinds := anyKind
	if isConstant(tag) && uintptr(tag.Imm) <= vm.LastTag {
		kinds = vm.KindsOf(vm.Kind(slices.Index(scalarTags[:], uintptr(tag.Imm))))
	} else if seen == integers || seen == doubles {
		kind, _ := onlyKind(seen)
		b.guardBefore(equal(tag, b.tag(scalarTags[kind])), machine.Mistaken)
		b.remember(b.loadKey(a), b.tag(scalarTags[kind]))
		kinds = seen
	}
	if kind, ok := onlyKind(kinds); ok {
		return b.scalar(kind, b.load(a.bits(), bitsRep(kinds)))
	}
	v := unknown(tag, b.load(a.bits(), ir.Word))
	if holds, known := b.decide(b.isPointer(tag)); known && holds && isConstant(v.Bits) {
		return b.as(v, vm.Kind(v.Bits.Imm))
	}
	return v
}

// isScalarTag reports whether the first word of a value is known to be no pointer.
func (b *builder) isScalarTag(tag *ir.Node) bool {
	isPointer, known := b.decide(b.isPointer(tag))
	return known && !isPointer
}

func (b *builder) storeValue(a address, v value) {
	op := ir.StorePointer
	if old := b.recall(b.loadKey(a)); old != nil && b.isScalarTag(old) && v.kinds&^scalars == 0 {
		op = ir.Store // neither the old word nor the new one concerns the collector
	}
	b.store(op, a, v.Tag)
	b.store(ir.Store, a.bits(), v.Bits)
}

// storeBesideReferences stores to an element that holds no object. A scalar needs no barrier there.
func (b *builder) storeBesideReferences(a address, v value) {
	if !b.isUnshared(a) {
		b.clobberOnly(regionsOf(a.region, a.bits().region))
	}
	if v.kinds&^scalars == 0 {
		b.initialize(ir.Store, a, v.Tag)
	} else {
		b.initialize(ir.StorePointer, a, v.Tag)
	}
	b.initialize(ir.Store, a.bits(), v.Bits)
}

// initializeValue writes a value over the null in a new block. A constant needs no barrier there, since
// nothing is overwritten and the code keeps the constant alive.
func (b *builder) initializeValue(a address, v value) {
	switch {
	case v.is(vm.KindNull):
		b.remember(b.loadKey(a), v.Tag)
		b.remember(b.loadKey(a.bits()), v.Bits)
		return
	case isConstant(v.Tag) || v.kinds&^scalars == 0:
		b.initialize(ir.Store, a, v.Tag)
	default:
		b.initialize(ir.StorePointer, a, v.Tag)
	}
	b.initialize(ir.Store, a.bits(), v.Bits)
}

// inBlock returns the address of a block's value number i.
func inBlock(r region, block *ir.Node, i int) address {
	return at(r, block, vm.HeaderSize+i*vm.ValueSize)
}
