package diag

import (
	"fmt"
	"slices"
	"strings"
)

// Repeat is a further place of the same fault. Its Page is as in a Diagnostic.
type Repeat struct {
	Pos  Pos
	Page int
}

// mostRepeats keeps a fault in each row of a long table from filling the memory.
const mostRepeats = 9999

// Tally gathers the repeats of one fault.
type Tally struct {
	// First is the diagnostic to report, which gains the repeats.
	First *Diagnostic
	seen  map[Repeat]bool
}

// NewTally begins with a copy of a diagnostic, since other documents may share the original.
func NewTally(first *Diagnostic) *Tally {
	own := *first
	own.Repeats = slices.Clone(own.Repeats)
	return &Tally{First: &own}
}

// Add counts a place, unless that has been counted.
func (t *Tally) Add(place Repeat) {
	first := t.First
	if place == (Repeat{first.Pos, first.Page}) || t.seen[place] || len(first.Repeats) >= mostRepeats {
		return
	}
	if t.seen == nil {
		t.seen = map[Repeat]bool{}
	}
	t.seen[place] = true
	first.Repeats = append(first.Repeats, place)
}

// Places returns that of the diagnostic, and then its repeats.
func (d *Diagnostic) Places() []Repeat { return append([]Repeat{{d.Pos, d.Page}}, d.Repeats...) }

// whereabouts says on which page the fault is and how often it is repeated, or is empty.
func (d *Diagnostic) whereabouts() string {
	var parts []string
	if page := fmt.Sprint("on page ", d.Page); d.Page > 0 && !strings.Contains(d.Message, page) {
		parts = append(parts, page)
	}
	switch count := len(d.Repeats); count {
	case 0:
	case 1:
		parts = append(parts, "repeated in 1 more place")
	case mostRepeats:
		parts = append(parts, fmt.Sprintf("repeated in at least %d more places", count))
	default:
		parts = append(parts, fmt.Sprintf("repeated in %d more places", count))
	}
	return strings.Join(parts, ", and ")
}
