package vm

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTableAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	got := newTable[member]()
	want := map[string]member{}
	for step := range 50_000 {
		key := strings.Repeat("k", random.IntN(40)) + strconv.Itoa(random.IntN(80)) + strings.Repeat("\x00", random.IntN(2))
		switch random.IntN(3) {
		case 0:
			got.set(key, member{slot: step})
			want[key] = member{slot: step}
		case 1:
			got.remove(key)
			delete(want, key)
		}
		found, isFound := got.get(key)
		wanted, isWanted := want[key]
		require.Equal(t, isWanted, isFound)
		require.Equal(t, wanted, found)
		require.Equal(t, len(want), got.count)
	}
}

func TestNativeCodeCanSearchBothKindsOfTable(t *testing.T) {
	assert.Equal(t, unsafe.Sizeof(tableEntry[Value]{}), unsafe.Sizeof(tableEntry[member]{}))
	assert.Zero(t, unsafe.Offsetof(dictionary{}.table))
}
