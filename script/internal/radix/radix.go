// Package radix finds the order of numbers and texts by their bits, which takes a few passes over them
// where comparing takes one for each halving. Items that are equal keep their order.
package radix

import (
	"math"
	"math/bits"
	"slices"
	"strings"
)

// Item is something to be sorted: its key, and where it stood.
type Item struct {
	Key   uint64
	Index int
}

const (
	digitBits = 8
	// fewItems are quicker to sort by insertion than to count into buckets.
	fewItems = 32
	// bytesPerKey leaves the last byte of a text's key for its length.
	bytesPerKey = 7
	// maxKeyedBytes is how far into texts their keys go. Those that are alike for so long are compared instead.
	maxKeyedBytes = 4 * bytesPerKey
)

// IntKey returns the key that puts integers in order.
func IntKey(i int64) uint64 { return uint64(i) ^ 1<<63 }

// FloatKey returns the key that puts doubles in the order of cmp.Compare: NaN comes first, and -0 equals 0.
func FloatKey(f float64) uint64 {
	switch {
	case math.IsNaN(f):
		return 0
	case f < 0:
		return ^math.Float64bits(f)
	}
	return math.Float64bits(f) | 1<<63
}

// Sort puts items in the order of their keys.
func Sort(items []Item) { sortByKey(items, scratchFor(items)) }

func scratchFor(items []Item) []Item {
	if len(items) <= fewItems {
		return nil
	}
	return make([]Item, len(items))
}

// sortByKey deals the items into buckets by the highest bits in which they differ, and then sorts each bucket.
func sortByKey(items, scratch []Item) {
	if len(items) <= fewItems {
		sortByInsertion(items)
		return
	}
	var differing uint64
	for _, item := range items {
		differing |= item.Key ^ items[0].Key
	}
	if differing == 0 {
		return
	}
	shift := uint(max(bits.Len64(differing)-digitBits, 0))

	// next has first the size of each bucket, then where its next item goes, and so at last where it ends.
	var next [1 << digitBits]int
	for _, item := range items {
		next[uint8(item.Key>>shift)]++
	}
	start := 0
	for digit, size := range next {
		next[digit] = start
		start += size
	}
	for _, item := range items {
		digit := uint8(item.Key >> shift)
		scratch[next[digit]] = item
		next[digit]++
	}
	copy(items, scratch)

	start = 0
	for _, end := range next {
		if end-start > 1 {
			sortByKey(items[start:end], scratch)
		}
		start = end
	}
}

func sortByInsertion(items []Item) {
	for i := 1; i < len(items); i++ {
		item := items[i]
		place := i
		for place > 0 && items[place-1].Key > item.Key {
			items[place] = items[place-1]
			place--
		}
		items[place] = item
	}
}

// SortTexts puts items in the order of the bytes of their texts, which it gets by their Index. It sets their keys.
func SortTexts(items []Item, text func(index int) string) {
	sortTextsFrom(0, items, scratchFor(items), text)
}

// sortTextsFrom sorts texts that are alike up to an offset.
func sortTextsFrom(offset int, items, scratch []Item, text func(index int) string) {
	if offset == maxKeyedBytes {
		slices.SortStableFunc(items, func(a, b Item) int { return strings.Compare(text(a.Index), text(b.Index)) })
		return
	}
	for i := range items {
		items[i].Key = textKey(text(items[i].Index)[offset:])
	}
	sortByKey(items, scratch)
	for start := 0; start < len(items); {
		key := items[start].Key
		end := start + 1
		for end < len(items) && items[end].Key == key {
			end++
		}
		goesOn := uint8(key) > bytesPerKey
		if goesOn && end-start > 1 {
			sortTextsFrom(offset+bytesPerKey, items[start:end], scratch, text)
		}
		start = end
	}
}

// textKey has a text's first bytes and then its length, which tells a short text from one that goes on with zeros.
func textKey(text string) uint64 {
	key := uint64(min(len(text), bytesPerKey+1))
	for i := range min(len(text), bytesPerKey) {
		key |= uint64(text[i]) << (8 * uint(bytesPerKey-i))
	}
	return key
}
