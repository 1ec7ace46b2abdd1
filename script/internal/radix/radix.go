// Package radix finds the order of numbers and texts by their bits, which takes a few passes over them
// where comparing takes one for each halving. Items that are equal keep their order.
package radix

import (
	"encoding/binary"
	"iter"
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
	maxDigitBits = 8
	// fewItems are quicker to sort by insertion than to count into buckets.
	fewItems = 20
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

// Sorter keeps the room that sorting needs from one use to the next. The zero Sorter is ready.
type Sorter struct{ scratch []Item }

// Sort puts items in the order of their keys.
// It deals them into buckets by the highest bits in which they differ, and then sorts each bucket.
func (s *Sorter) Sort(items []Item) {
	if len(items) <= fewItems {
		sortByInsertion(items)
		return
	}
	least, greatest := items[0].Key, items[0].Key
	for _, item := range items {
		least = min(least, item.Key)
		greatest = max(greatest, item.Key)
	}
	if least == greatest {
		return
	}
	// The buckets divide the span from the least key to the greatest, and there are no more of them than items.
	digitBits := min(bits.Len(uint(len(items)))-1, maxDigitBits)
	shift := uint(max(bits.Len64(greatest-least)-digitBits, 0))
	digitOf := func(item Item) uint8 { return uint8((item.Key - least) >> shift) }

	// next has first the size of each bucket, then where its next item goes, and so at last where it ends.
	var next [1 << maxDigitBits]int32
	buckets := next[:(greatest-least)>>shift+1]
	for _, item := range items {
		next[digitOf(item)]++
	}
	start := int32(0)
	for digit, size := range buckets {
		buckets[digit] = start
		start += size
	}
	if len(s.scratch) < len(items) {
		s.scratch = make([]Item, len(items))
	}
	scratch := s.scratch
	for _, item := range items {
		scratch[next[digitOf(item)]] = item
		next[digitOf(item)]++
	}
	copy(items, scratch)

	start = 0
	for _, end := range buckets {
		if end-start > 1 {
			s.Sort(items[start:end])
		}
		start = end
	}
}

// Ties visits each run of two or more sorted items that have one key. The visitor may give them new keys.
func Ties(items []Item) iter.Seq[[]Item] {
	return func(yield func([]Item) bool) {
		for start := 0; start < len(items); {
			end := start + 1
			for end < len(items) && items[end].Key == items[start].Key {
				end++
			}
			if end-start > 1 && !yield(items[start:end]) {
				return
			}
			start = end
		}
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
func (s *Sorter) SortTexts(items []Item, text func(index int) string) {
	s.sortTextsFrom(0, items, text)
}

// sortTextsFrom sorts texts that are alike up to an offset.
func (s *Sorter) sortTextsFrom(offset int, items []Item, text func(index int) string) {
	if offset == maxKeyedBytes {
		slices.SortStableFunc(items, func(a, b Item) int { return strings.Compare(text(a.Index), text(b.Index)) })
		return
	}
	for i := range items {
		items[i].Key = textKey(text(items[i].Index)[offset:])
	}
	s.Sort(items)
	for alike := range Ties(items) {
		if goesOn := uint8(alike[0].Key) > bytesPerKey; goesOn {
			s.sortTextsFrom(offset+bytesPerKey, alike, text)
		}
	}
}

// textKey has a text's first bytes and then its length, which tells a short text from one that goes on with zeros.
func textKey(text string) uint64 {
	if len(text) > bytesPerKey {
		return binary.BigEndian.Uint64([]byte(text[:bytesPerKey+1]))&^math.MaxUint8 | (bytesPerKey + 1)
	}
	key := uint64(len(text))
	for i := range len(text) {
		key |= uint64(text[i]) << (8 * uint(bytesPerKey-i))
	}
	return key
}
