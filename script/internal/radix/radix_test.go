package radix_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script/internal/radix"
)

// checkOrder compares a way to sort with the standard library's stable sort, on lists of many lengths.
func checkOrder[T cmp.Ordered](t *testing.T, pick func(*rand.Rand) T, sort func([]radix.Item, []T)) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for _, length := range []int{0, 1, 2, 20, 21, 33, 300, 5000} {
		values := make([]T, length)
		items := make([]radix.Item, length)
		want := make([]int, length)
		for i := range values {
			values[i] = pick(random)
			items[i].Index = i
			want[i] = i
		}
		slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
		sort(items, values)
		got := make([]int, length)
		for i, item := range items {
			got[i] = item.Index
		}
		require.Equal(t, want, got)
	}
}

func byKey[T any](key func(T) uint64) func([]radix.Item, []T) {
	return func(items []radix.Item, values []T) {
		for i, v := range values {
			items[i].Key = key(v)
		}
		new(radix.Sorter).Sort(items)
	}
}

func TestIntegers(t *testing.T) {
	checkOrder(t, func(r *rand.Rand) int64 { return int64(r.Uint64()) >> r.IntN(64) }, byKey(radix.IntKey))
}

func TestDoubles(t *testing.T) {
	special := []float64{0, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Inf(-1), 5e-324, -5e-324}
	checkOrder(t, func(r *rand.Rand) float64 {
		if r.IntN(4) == 0 {
			return special[r.IntN(len(special))]
		}
		return r.NormFloat64()
	}, byKey(radix.FloatKey))
}

func TestTexts(t *testing.T) {
	endings := []string{"", "a", "b", "\x00", "\xff"}
	pick := func(r *rand.Rand) string {
		return strings.Repeat("a", r.IntN(40)) + endings[r.IntN(len(endings))] + endings[r.IntN(len(endings))]
	}
	checkOrder(t, pick, func(items []radix.Item, texts []string) {
		new(radix.Sorter).SortTexts(items, func(i int) string { return texts[i] })
	})
}
