package vm

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"unsafe"
)

// table is a hash table with strings for keys. It is no Go map, so that native code can read it and add to it:
// codegen/table.go does there what hashedKey.set, find and set do here, and must stay the same.
//
// The entries lie in the order in which they were added. The index leads to them: a key's cell is the first from
// its hash on that has it, and no empty cell lies between. V takes two words, of which only the first is a pointer.
type table[V any] struct {
	// The entries lie in chunks, so that a large table grows without moving them. Only the first may be smaller
	// than ChunkEntries. The table takes entries up to room before either it or its index must grow.
	chunks      [][]tableEntry[V]
	count, room int
	// index has a power of two of cells, of which at least half are empty. A cell is 0, or has
	// a hash above the number of an entry, from 1. So a search looks at hardly any entry but the right one.
	index []uint64
}

type tableEntry[V any] struct {
	// head is the start of the key, padded with zeros. A short key is so compared without reading its own bytes.
	head  [2]uint64
	key   string
	value V
}

const (
	// KeyHeadSize is how many of a key's bytes its entry has.
	KeyHeadSize = 16
	// A chunk has ChunkEntries, which fill whole pages.
	ChunkShift   = 10
	ChunkEntries = 1 << ChunkShift
	// HashShift is where a cell of the index has its hash.
	HashShift = 32
	// HashMultiplier is 2^64 divided by the golden ratio. It moves all of a word's bits into the upper half.
	HashMultiplier = -0x61c8864680b583eb
)

// hashSeeds are secret, which keeps a document from choosing keys that collide.
var hashSeeds = [2]uint64{rand.Uint64(), rand.Uint64()}

// HashSeeds returns the numbers that the words of a key are mixed with. They last as long as the process.
func HashSeeds() [2]uint64 { return hashSeeds }

// hashedKey is a key that is ready to be looked for in any table.
type hashedKey struct {
	text         string
	head0, head1 uint64
	hash         uint64
}

// set mixes a key in pieces as long as its head, of which the last may overlap the one before.
func (key *hashedKey) set(text string) {
	key.text = text
	key.head0, key.head1 = headOf(text)
	state := mix(key.head0, key.head1)
	for offset := KeyHeadSize; offset < len(text); offset += KeyHeadSize {
		piece := text[min(offset, len(text)-KeyHeadSize):]
		state = mix(wordOf(piece), wordOf(piece[wordSize:])^state)
	}
	key.hash = uint64((int64(state)+int64(len(text)))*HashMultiplier) >> HashShift
}

// mix folds the signed product of two seeded words.
func mix(a, b uint64) uint64 {
	high, low := multiplyWide(int64(a^hashSeeds[0]), int64(b^hashSeeds[1]))
	return uint64(high ^ low)
}

func wordOf(text string) uint64 { return binary.LittleEndian.Uint64([]byte(text[:wordSize])) }

func headOf(text string) (first, second uint64) {
	switch {
	case len(text) >= KeyHeadSize:
		return wordOf(text), wordOf(text[wordSize:])
	case len(text) >= wordSize:
		// The last word overlaps the first, and the shift drops the bytes that both have.
		return wordOf(text), wordOf(text[len(text)-wordSize:]) >> (8 * uint(KeyHeadSize-len(text)))
	}
	for i := len(text) - 1; i >= 0; i-- {
		first = first<<8 | uint64(text[i])
	}
	return first, 0
}

// newTable returns an empty table with room for a few entries.
func newTable[V any]() *table[V] {
	const room = 2
	return &table[V]{chunks: [][]tableEntry[V]{make([]tableEntry[V], room)}, room: room, index: make([]uint64, 2*room)}
}

func (t *table[V]) clone() *table[V] {
	clone := &table[V]{count: t.count, room: t.room, index: slices.Clone(t.index)}
	for _, chunk := range t.chunks {
		clone.chunks = append(clone.chunks, slices.Clone(chunk))
	}
	return clone
}

// at returns an entry by its number, from 0.
func (t *table[V]) at(i int) *tableEntry[V] { return &t.chunks[i>>ChunkShift][i&(ChunkEntries-1)] }

// find returns a key's entry and its cell, or else nil and the cell that it would get.
func (t *table[V]) find(key *hashedKey) (entry *tableEntry[V], cell uint64) {
	mask := uint64(len(t.index) - 1)
	for cell = key.hash & mask; t.index[cell] != 0; cell = (cell + 1) & mask {
		if t.index[cell]>>HashShift != key.hash {
			continue
		}
		e := t.at(int(uint32(t.index[cell])) - 1)
		startsAlike := e.head[0] == key.head0 && e.head[1] == key.head1 && len(e.key) == len(key.text)
		if startsAlike && (len(e.key) <= KeyHeadSize || e.key == key.text) {
			return e, cell
		}
	}
	return nil, cell
}

// get may be called on nil, which is empty.
func (t *table[V]) get(text string) (value V, ok bool) {
	if t == nil {
		return value, false
	}
	var key hashedKey
	key.set(text)
	if entry, _ := t.find(&key); entry != nil {
		return entry.value, true
	}
	return value, false
}

// set returns the bytes that it has allocated.
func (t *table[V]) set(text string, value V) (allocated int) {
	var key hashedKey
	key.set(text)
	entry, cell := t.find(&key)
	if entry != nil {
		entry.value = value
		return 0
	}
	if t.count == t.room {
		before := t.size()
		t.grow()
		allocated = t.size() - before
		_, cell = t.find(&key)
	}
	*t.at(t.count) = tableEntry[V]{[2]uint64{key.head0, key.head1}, text, value}
	t.count++
	t.index[cell] = key.hash<<HashShift | uint64(t.count)
	return allocated
}

// size returns the bytes that the entries and the index take.
func (t *table[V]) size() int { return t.room*EntrySize + len(t.index)*wordSize }

func (t *table[V]) grow() {
	if t.room < ChunkEntries {
		t.room *= 2
		outgrown := t.chunks[0]
		t.chunks[0] = make([]tableEntry[V], t.room)
		copy(t.chunks[0], outgrown)
		clear(outgrown) // it may lie in the dictionary itself, and would keep its values alive
	} else {
		t.room += ChunkEntries
		t.chunks = append(t.chunks, make([]tableEntry[V], ChunkEntries))
	}
	if 2*t.room > len(t.index) {
		t.doubleIndex()
	}
}

func (t *table[V]) doubleIndex() {
	// The cells in use are first packed, in a loop without a branch: to test each as it came would be mispredicted
	// half of the time.
	used := t.index
	count := 0
	for _, content := range used {
		used[count] = content
		if content != 0 {
			count++
		}
	}
	t.index = make([]uint64, 2*len(used))
	// The loop reads a cell before it writes it. A fresh page that is first read costs the system two faults, not one.
	clear(t.index)
	mask := uint64(len(t.index) - 1)
	for _, content := range used[:count] {
		cell := content >> HashShift & mask
		for t.index[cell] != 0 {
			cell = (cell + 1) & mask
		}
		t.index[cell] = content
	}
}

// remove fills the gap with the last entry.
func (t *table[V]) remove(text string) {
	var key hashedKey
	key.set(text)
	gap, cell := t.find(&key)
	if gap == nil {
		return
	}
	number := uint64(uint32(t.index[cell]))
	t.vacate(cell)
	last := t.at(t.count - 1)
	if gap != last {
		key.set(last.key)
		_, cell = t.find(&key)
		t.index[cell] = key.hash<<HashShift | number
		*gap = *last
	}
	*last = tableEntry[V]{}
	t.count--
}

// vacate empties a cell, and moves up the following ones that a search could then no longer reach.
func (t *table[V]) vacate(hole uint64) {
	mask := uint64(len(t.index) - 1)
	for cell := (hole + 1) & mask; t.index[cell] != 0; cell = (cell + 1) & mask {
		home := t.index[cell] >> HashShift & mask
		passesHole := (cell-home)&mask >= (cell-hole)&mask
		if passesHole {
			t.index[hole] = t.index[cell]
			hole = cell
		}
	}
	t.index[hole] = 0
}

// What native code knows of a table. A slice is its address, its length and its capacity.
const (
	OffsetChunks     = int(unsafe.Offsetof(table[Value]{}.chunks))
	OffsetEntryCount = int(unsafe.Offsetof(table[Value]{}.count))
	OffsetEntryRoom  = int(unsafe.Offsetof(table[Value]{}.room))
	OffsetIndex      = int(unsafe.Offsetof(table[Value]{}.index))
	OffsetCellCount  = OffsetIndex + wordSize

	SliceSize        = int(unsafe.Sizeof([]tableEntry[Value]{}))
	EntrySize        = int(unsafe.Sizeof(tableEntry[Value]{}))
	OffsetKeyHead    = int(unsafe.Offsetof(tableEntry[Value]{}.head))
	OffsetKey        = int(unsafe.Offsetof(tableEntry[Value]{}.key))
	OffsetKeyLength  = OffsetKey + wordSize
	OffsetEntryValue = int(unsafe.Offsetof(tableEntry[Value]{}.value))
)
