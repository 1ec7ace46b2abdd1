package wordcache_test

import (
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/wordcache"
)

func TestCacheKeepsKindsApartAndStaysBounded(t *testing.T) {
	var cache wordcache.Cache[int]
	kind, other := maphash.MakeSeed(), maphash.MakeSeed()
	// The seeds are random. With half as many words, a slot is now and then left empty by chance.
	const count = 400_000
	for i := range count {
		entry := wordcache.NewEntry[int](kind, strconv.Itoa(i))
		entry.Value = i
		cache.Put(entry)
	}
	kept, wrong := 0, 0
	for i := range count {
		if value := cache.Get(kind, strconv.Itoa(i)); value != nil && *value == i {
			kept++
		} else if value != nil || cache.Get(other, strconv.Itoa(i)) != nil {
			wrong++
		}
	}
	require.Zero(t, wrong)
	assert.Equal(t, 1<<16, kept, "every slot is used, and no more")

	long := strings.Repeat("a", wordcache.LongestText+1)
	cache.Put(wordcache.NewEntry[int](kind, long))
	assert.Nil(t, cache.Get(kind, long))
}

func TestGetAllFindsWhatGetDoes(t *testing.T) {
	var cache wordcache.Cache[int]
	kind := maphash.MakeSeed()
	var texts []string
	for i := range 3000 {
		texts = append(texts, strconv.Itoa(i))
		if i%3 > 0 {
			cache.Put(wordcache.NewEntry[int](kind, texts[i]))
		}
	}
	for batch := range slices.Chunk(texts, wordcache.BatchSize) {
		values := make([]*int, len(batch))
		cache.GetAll(kind, batch, values)
		for i, text := range batch {
			require.Same(t, cache.Get(kind, text), values[i], text)
		}
	}
}
