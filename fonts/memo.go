package fonts

import "sync"

// memoLimit keeps a long-lived process from growing with the variety of its documents.
const memoLimit = 4096

// memo remembers results that are safe to make again. Errors are not remembered.
type memo[K comparable, V any] struct {
	mutex  sync.RWMutex
	values map[K]V
}

func (m *memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	m.mutex.RLock()
	value, known := m.values[key]
	m.mutex.RUnlock()
	if known {
		return value, nil
	}
	value, err := compute()
	if err != nil {
		return value, err
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if first, known := m.values[key]; known {
		return first, nil
	}
	if m.values == nil || len(m.values) >= memoLimit {
		m.values = map[K]V{}
	}
	m.values[key] = value
	return value, nil
}

func (m *memo[K, V]) has(key K) bool {
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	_, known := m.values[key]
	return known
}
