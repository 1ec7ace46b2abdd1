package subset

import (
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// mostCachedBytes holds all the glyphs of a Western face, and the common ones of a Chinese face.
const mostCachedBytes = 1 << 20

// Cache keeps the dicts and the finished charstrings of one face, which the next subset will mostly need again.
// Goroutines may share it. The zero Cache is empty.
type Cache struct {
	mu          sync.RWMutex
	charstrings map[int][]byte
	size        int
	source      *cffFont
	subfonts    map[int]subfont
}

// font returns what the face's "CFF " table holds.
func (c *Cache) font(table sfnt.Table) (*cffFont, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.source != nil {
		return c.source, nil
	}
	font, err := readCFF(table)
	if err != nil {
		return nil, err
	}
	c.source = font
	c.subfonts = map[int]subfont{}
	return font, nil
}

// subfont takes what font has returned. A font has at most 256 subfonts.
func (c *Cache) subfont(font *cffFont, number int) (subfont, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if known, ok := c.subfonts[number]; ok {
		return known, nil
	}
	sub, err := font.readSubfont(number)
	if err != nil {
		return subfont{}, err
	}
	c.subfonts[number] = sub
	return sub, nil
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
