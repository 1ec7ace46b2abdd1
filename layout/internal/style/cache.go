package style

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/fonts"
)

// mostCached is far more styles than the records of a batch have.
const mostCached = 1024

// Cache computes each style once for all documents. Goroutines may share it.
type Cache struct {
	library *fonts.Library
	// current is the table for the next sheet, or nil.
	current atomic.Pointer[table]
}

// table only grows, so that a sheet finds the same pointer for equal styles to its end.
// When it is full the cache lets go of it, and it lasts as long as the sheets that have it.
type table struct {
	mu     sync.RWMutex
	styles map[Properties]*Computed
}

// NewCache returns a cache that takes its fonts from library.
func NewCache(library *fonts.Library) *Cache { return &Cache{library: library} }

// NewSheet returns one for the next document.
func (c *Cache) NewSheet() *Sheet {
	shared := c.current.Load()
	if shared == nil {
		shared = &table{styles: map[Properties]*Computed{}}
		c.current.Store(shared)
	}
	return &Sheet{
		cache: c, shared: shared,
		derived: map[derivation]*Computed{}, used: map[*Computed]bool{}, rules: map[Rule]*Rule{},
	}
}

// find returns the style with some properties from a table, and computes it if it is not there.
func (c *Cache) find(in *table, p *Properties) (*Computed, error) {
	in.mu.RLock()
	known := in.styles[*p]
	in.mu.RUnlock()
	if known != nil {
		return known, nil
	}
	computed, err := compute(c.library, p.detached())
	if err != nil {
		return nil, err
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	if first := in.styles[*p]; first != nil {
		return first, nil
	}
	in.styles[computed.Properties] = computed
	// A list of hyphenated words may be of any length.
	const longestList = 4096
	if len(in.styles) >= mostCached || len(p.Hyphenation)+len(p.Family)+len(p.Features)+len(p.Lang) > longestList {
		c.current.CompareAndSwap(in, nil)
	}
	return computed, nil
}

// detached copies the texts, which may be parts of a document that the style will outlive.
func (p Properties) detached() Properties {
	for _, text := range [...]*string{&p.Family, &p.Features, &p.Lang, &p.MathFamily, &p.Hyphenation} {
		*text = strings.Clone(*text)
	}
	for i, variant := range p.Variants {
		p.Variants[i] = strings.Clone(variant)
	}
	return p
}
