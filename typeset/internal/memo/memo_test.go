package memo

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAMapKeepsToItsBytes(t *testing.T) {
	var m Map[int, string]
	has := func(key int) bool {
		_, ok := m.Load(key)
		return ok
	}
	m.StoreSized(1, "half", mostBytes/2)
	m.StoreSized(2, "half", mostBytes/2)
	assert.Equal(t, "too large", m.StoreSized(3, "too large", mostBytes+1))
	assert.Equal(t, []bool{true, true, false}, []bool{has(1), has(2), has(3)})

	m.StoreSized(4, "one more", 1)
	assert.Equal(t, []bool{false, false, true}, []bool{has(1), has(2), has(4)})
}
