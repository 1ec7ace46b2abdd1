package vm

import "math/bits"

// Hunch is something about an instruction in a loop that the feedback cannot show, but that is mostly so.
// Native code goes by it until it finds that it is not.
type Hunch uint32

// The hunches.
const (
	// SameOnEachPass is that inputs from outside the loop are already before it what the instruction expects.
	SameOnEachPass Hunch = 1 << iota
	// SameStorage is that an array from outside the loop has the expected storage already before it.
	SameStorage
	// AlwaysInRange is that the indexes of all passes lie within the length that the receiver has before the loop.
	AlwaysInRange
	// RoomAhead is that the room which the first pass makes in an array lasts for all.
	RoomAhead
)

// Belief is a hunch about one instruction.
type Belief struct {
	Site  *Site
	Hunch Hunch
}

// Refute notes that the hunch has turned out wrong.
func (b Belief) Refute() { b.Site.refuted.Or(uint32(b.Hunch)) }

// IsRefuted reports whether a hunch about the instruction has turned out wrong.
func (s *Site) IsRefuted(hunch Hunch) bool { return Hunch(s.refuted.Load())&hunch != 0 }

// RefutedCount returns how many have.
func (s *Site) RefutedCount() int { return bits.OnesCount32(s.refuted.Load()) }
