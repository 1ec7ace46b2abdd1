package linebreak

import "github.com/kitty-typeset/kitty/layout/display"

// FirstFit returns the indexes of the breaks that make each line in turn as long as it can be at its natural width.
// They are valid until its next call. The last of breaks must be Forced, and the last measure repeats.
func (b *Breaker) FirstFit(breaks []Break, measures []display.Pt) []int32 {
	b.filled = b.filled[:0]
	var start display.Pt
	for first := 0; first < len(breaks); {
		measure := measures[min(len(b.filled), len(measures)-1)]
		taken := first + lastThatFits(breaks[first:], start+measure+slack)
		b.filled = append(b.filled, int32(taken))
		start = breaks[taken].Start.Width
		first = taken + 1
	}
	return b.filled
}

// lastThatFits returns the break that ends a line whose total width may reach a limit. If none fits, it is the first.
func lastThatFits(breaks []Break, limit display.Pt) int {
	ordinary, lastResort := -1, 0
	for i := range breaks {
		at := &breaks[i]
		switch {
		case at.End.Width > limit && at.Hyphen && at.Start.Width <= limit:
			// The rest of the word may be narrower than the hyphen.
		case at.End.Width > limit && ordinary >= 0:
			return ordinary
		case at.End.Width > limit:
			return lastResort
		case at.Penalty <= Forced:
			return i
		case at.Penalty == LastResort:
			lastResort = i
		default:
			ordinary = i
		}
	}
	return len(breaks) - 1
}
