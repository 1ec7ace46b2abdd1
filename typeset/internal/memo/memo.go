// Package memo remembers what is costly to make, for all the documents of a template.
// It knows nothing of what it holds.
package memo

import "sync"

// These keep keys that come from data from growing a map without end.
const (
	capacity = 4096
	// mostBytes is for the entries whose size is given.
	mostBytes = 16 << 20
)

// Map is safe to share between goroutines. When it is full it starts again. The zero Map is empty.
type Map[K comparable, V any] struct {
	mu      sync.RWMutex
	entries map[K]V
	bytes   int
}

// Load returns what was stored under a key.
func (m *Map[K, V]) Load(key K) (V, bool) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	v, ok := m.entries[key]
	return v, ok
}

// LoadBytes is Load for a key that is not yet a string, and does not copy it.
func LoadBytes[V any](m *Map[string, V], key []byte) (V, bool) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	v, ok := m.entries[string(key)]
	return v, ok
}

// Store keeps v, unless another goroutine was first, and returns what is kept.
func (m *Map[K, V]) Store(key K, v V) V { return m.StoreSized(key, v, 0) }

// StoreSized is Store for an entry that may be large. One that would fill the map alone is not kept.
func (m *Map[K, V]) StoreSized(key K, v V, bytes int) V {
	if bytes > mostBytes {
		return v
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if first, ok := m.entries[key]; ok {
		return first
	}
	if m.entries == nil || len(m.entries) == capacity || m.bytes+bytes > mostBytes {
		m.entries = map[K]V{}
		m.bytes = 0
	}
	m.bytes += bytes
	m.entries[key] = v
	return v
}

// Get returns the value of a key, and makes it if need be. Errors are not remembered.
func (m *Map[K, V]) Get(key K, create func() (V, error)) (V, error) {
	v, ok := m.Load(key)
	if ok {
		return v, nil
	}
	v, err := create()
	if err != nil {
		return v, err
	}
	return m.Store(key, v), nil
}
