// Package wordcache remembers what has been worked out for short texts, in bounded memory and without locks.
package wordcache

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
	"unsafe"
)

const (
	// LongestText, in bytes, and mostSlots bound a cache's memory.
	LongestText = 48
	mostSlots   = 1 << 16
	// fewestSlots keeps a short document from touching pages of memory that it does not need.
	fewestSlots = 1 << 10
	// ways is how many neighbouring slots a word may take.
	ways = 8
)

// Cache is a hash table whose zero value is empty. It may lose a word, which is then worked out again.
type Cache[T any] struct {
	table atomic.Pointer[table[T]]
}

// Entry is a text with its value. It is not changed once it is in a cache.
type Entry[T any] struct {
	Text string
	kind maphash.Seed
	// short holds most texts, so that comparing one does not wait for memory a second time.
	short [16]byte
	Value T
}

// NewEntry returns an entry with its own copy of a text. The kind is a seed that only texts which are worked out
// alike share.
func NewEntry[T any](kind maphash.Seed, text string) *Entry[T] {
	e := &Entry[T]{kind: kind}
	if len(text) <= len(e.short) {
		// A string's bytes must never change. These are written only here, before the entry is shared, and the
		// string's pointer into the entry keeps the whole of it alive.
		length := copy(e.short[:], text)
		e.Text = unsafe.String(&e.short[0], length)
	} else {
		e.Text = strings.Clone(text)
	}
	return e
}

type table[T any] struct {
	slots []slot[T]
	added atomic.Int64
}

func newTable[T any](size int) *table[T] {
	t := &table[T]{slots: make([]slot[T], size)}
	// Fresh memory that is read before it is written faults twice, and the second time stops the other processors.
	clear(t.slots)
	return t
}

// slot has a hash that spares a look at the wrong entry. While it is being filled the two may disagree, which only
// loses a word.
type slot[T any] struct {
	entry atomic.Pointer[Entry[T]]
	hash  atomic.Uint32
}

func (t *table[T]) slot(hash uint32, way int) *slot[T] {
	return &t.slots[(hash+uint32(way))&uint32(len(t.slots)-1)]
}

// Get returns the value for a text, or nil.
func (c *Cache[T]) Get(kind maphash.Seed, text string) *T {
	t := c.table.Load()
	if t == nil || len(text) > LongestText {
		return nil
	}
	return t.get(kind, text, uint32(maphash.String(kind, text)))
}

// BatchSize is the most texts for GetAll.
const BatchSize = 32

// GetAll is Get for several texts, and fills in as many values. It is quicker than Get for each: most of a look-up is
// two waits for memory, and the processor can wait for those of all the texts together.
func (c *Cache[T]) GetAll(kind maphash.Seed, texts []string, values []*T) {
	t := c.table.Load()
	if t == nil {
		clear(values[:len(texts)])
		return
	}
	var hashes [BatchSize]uint32
	for i, text := range texts {
		hashes[i] = uint32(maphash.String(kind, text))
	}
	var likely [BatchSize]*Entry[T]
	for i := range texts {
		likely[i] = t.slot(hashes[i], 0).entry.Load()
	}
	var kinds [BatchSize]maphash.Seed
	for i, e := range likely[:len(texts)] {
		if e != nil {
			kinds[i] = e.kind
		}
	}
	for i, text := range texts {
		if kinds[i] == kind && likely[i].Text == text {
			values[i] = &likely[i].Value
		} else {
			values[i] = t.get(kind, text, hashes[i])
		}
	}
}

func (t *table[T]) get(kind maphash.Seed, text string, hash uint32) *T {
	for way := range ways {
		slot := t.slot(hash, way)
		switch e := slot.entry.Load(); {
		case e == nil:
			return nil
		case slot.hash.Load() == hash && e.kind == kind && e.Text == text:
			return &e.Value
		}
	}
	return nil
}

// Put adds an entry, unless its text is too long.
func (c *Cache[T]) Put(e *Entry[T]) {
	if len(e.Text) > LongestText {
		return
	}
	t := c.table.Load()
	if t == nil {
		t = newTable[T](fewestSlots)
		c.table.CompareAndSwap(nil, t)
	}
	if size := len(t.slots); t.put(e, uint32(maphash.String(e.kind, e.Text))) == int64(size/3) && size < mostSlots {
		larger := newTable[T](min(8*size, mostSlots))
		for i := range t.slots {
			if e := t.slots[i].entry.Load(); e != nil {
				larger.put(e, t.slots[i].hash.Load())
			}
		}
		c.table.Store(larger)
	}
}

// put takes a free slot, or else evicts each way in turn. It returns how many entries were ever added.
func (t *table[T]) put(e *Entry[T], hash uint32) int64 {
	added := t.added.Add(1)
	for way := range ways {
		if slot := t.slot(hash, way); slot.entry.Load() == nil && slot.entry.CompareAndSwap(nil, e) {
			slot.hash.Store(hash)
			return added
		}
	}
	evicted := t.slot(hash, int(added%ways))
	evicted.entry.Store(e)
	evicted.hash.Store(hash)
	return added
}
