package fonts

import (
	"hash/maphash"
	"sync/atomic"
)

const (
	// longestCachedWord, in bytes, and mostCacheSlots bound the cache's memory.
	longestCachedWord = 48
	mostCacheSlots    = 1 << 16
	// fewestCacheSlots keeps a short document from touching pages of memory that it does not need.
	fewestCacheSlots = 1 << 10
	// cacheWays is how many neighbouring slots a word may take.
	cacheWays = 8
)

// wordCache is a hash table without locks. A race can lose a word, which is then shaped again to the same result.
type wordCache struct {
	table atomic.Pointer[wordTable]
}

type wordTable struct {
	slots []atomic.Pointer[Word]
	added atomic.Int64
}

func (t *wordTable) slot(hash uint64, way int) *atomic.Pointer[Word] {
	return &t.slots[(hash+uint64(way))&uint64(len(t.slots)-1)]
}

func (c *wordCache) get(shaper *Shaper, text string) *Word {
	table := c.table.Load()
	if table == nil {
		return nil
	}
	hash := maphash.String(shaper.seed, text)
	for way := range cacheWays {
		if word := table.slot(hash, way).Load(); word == nil || word.shaper == shaper && word.Text == text {
			return word
		}
	}
	return nil
}

func (c *wordCache) put(word *Word) {
	table := c.table.Load()
	if table == nil {
		table = &wordTable{slots: make([]atomic.Pointer[Word], fewestCacheSlots)}
		c.table.CompareAndSwap(nil, table)
	}
	if size := len(table.slots); table.put(word) == int64(size/2) && size < mostCacheSlots {
		larger := &wordTable{slots: make([]atomic.Pointer[Word], 4*size)}
		for i := range table.slots {
			if word := table.slots[i].Load(); word != nil {
				larger.put(word)
			}
		}
		c.table.Store(larger)
	}
}

// put takes a free slot, or else evicts each way in turn. It returns how many words were ever added.
func (t *wordTable) put(word *Word) int64 {
	added, hash := t.added.Add(1), maphash.String(word.shaper.seed, word.Text)
	for way := range cacheWays {
		if slot := t.slot(hash, way); slot.Load() == nil && slot.CompareAndSwap(nil, word) {
			return added
		}
	}
	t.slot(hash, int(added%cacheWays)).Store(word)
	return added
}
