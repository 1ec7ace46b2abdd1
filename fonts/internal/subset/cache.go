package subset

import (
	"slices"
	"sync"
)

// mostCachedBytes holds all the glyphs of a Western face, and the common ones of a Chinese face.
const mostCachedBytes = 1 << 20

// Cache keeps the finished charstrings of one face, which the next subset will mostly need again.
// Goroutines may share it. The zero Cache is empty.
type Cache struct {
	mu          sync.RWMutex
	charstrings map[int][]byte
	size        int
}

// charstring returns that of a glyph, and has it made if need be. The result must not be changed.
func (c *Cache) charstring(glyph int, create func() ([]byte, error)) ([]byte, error) {
	c.mu.RLock()
	known, ok := c.charstrings[glyph]
	c.mu.RUnlock()
	if ok {
		return known, nil
	}
	made, err := create()
	if err != nil {
		return nil, err
	}
	made = slices.Clone(made) // It may lie in a buffer that is used again.
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.charstrings == nil {
		c.charstrings = map[int][]byte{}
	}
	const entrySize = 48
	if size := c.size + entrySize + len(made); size <= mostCachedBytes {
		c.charstrings[glyph] = made
		c.size = size
	}
	return made, nil
}
