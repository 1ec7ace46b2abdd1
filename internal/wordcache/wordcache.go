// Package wordcache remembers what has been worked out for short texts, in bounded memory and without locks.
package wordcache

import (
	"hash/maphash"
	"sync/atomic"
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
	// Kind is a seed that only texts which are worked out alike share.
	Kind maphash.Seed
	// Text should not be part of a longer string, which it would keep alive.
	Text  string
	Value T
}

type table[T any] struct {
	slots []atomic.Pointer[Entry[T]]
	added atomic.Int64
}

func (t *table[T]) slot(hash uint64, way int) *atomic.Pointer[Entry[T]] {
	return &t.slots[(hash+uint64(way))&uint64(len(t.slots)-1)]
}

// Get returns the value for a text, or nil.
func (c *Cache[T]) Get(kind maphash.Seed, text string) *T {
	t := c.table.Load()
	if t == nil || len(text) > LongestText {
		return nil
	}
	hash := maphash.String(kind, text)
	for way := range ways {
		switch e := t.slot(hash, way).Load(); {
		case e == nil:
			return nil
		case e.Kind == kind && e.Text == text:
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
		t = &table[T]{slots: make([]atomic.Pointer[Entry[T]], fewestSlots)}
		c.table.CompareAndSwap(nil, t)
	}
	if size := len(t.slots); t.put(e) == int64(size/3) && size < mostSlots {
		larger := &table[T]{slots: make([]atomic.Pointer[Entry[T]], min(8*size, mostSlots))}
		for i := range t.slots {
			if e := t.slots[i].Load(); e != nil {
				larger.put(e)
			}
		}
		c.table.Store(larger)
	}
}

// put takes a free slot, or else evicts each way in turn. It returns how many entries were ever added.
func (t *table[T]) put(e *Entry[T]) int64 {
	added, hash := t.added.Add(1), maphash.String(e.Kind, e.Text)
	for way := range ways {
		if slot := t.slot(hash, way); slot.Load() == nil && slot.CompareAndSwap(nil, e) {
			return added
		}
	}
	t.slot(hash, int(added%ways)).Store(e)
	return added
}
