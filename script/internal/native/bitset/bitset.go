// Package bitset is a set of small integers, for the liveness analyses of the native compiler.
package bitset

import (
	"iter"
	"math/bits"
)

// Set has a fixed range, and can only be combined with sets of the same range.
type Set []uint64

// Many returns count empty sets of the integers below size.
func Many(count, size int) []Set {
	words := (size + 63) / 64
	all := make(Set, count*words)
	sets := make([]Set, count)
	for i := range sets {
		sets[i] = all[i*words : (i+1)*words]
	}
	return sets
}

// Has reports whether i is in the set.
func (s Set) Has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }

// Add puts i in the set.
func (s Set) Add(i int) { s[i/64] |= 1 << (i % 64) }

// Remove takes i out of the set.
func (s Set) Remove(i int) { s[i/64] &^= 1 << (i % 64) }

// Include adds the members of another set, and reports whether any was new.
func (s Set) Include(other Set) (grew bool) {
	for i, word := range other {
		grew = grew || word&^s[i] != 0
		s[i] |= word
	}
	return grew
}

// All visits the members in order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 { // which clears the lowest bit
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// IncludeExcept is Include for those members of another set that a third lacks.
func (s Set) IncludeExcept(other, except Set) (grew bool) {
	for i, word := range other {
		word &^= except[i]
		grew = grew || word&^s[i] != 0
		s[i] |= word
	}
	return grew
}

// Len returns the number of members.
func (s Set) Len() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}
