package pagebreak

import (
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Penalties for a break between items. They are on the scale of all costs here: a page that is one line short costs
// 100, and one that is three lines short 900.
const (
	// ForcedPenalty is no cost, but marks a break that the document asks for.
	ForcedPenalty = -1
	// HyphenPenalty makes a page that ends in a hyphen worse than one that is a line short, but not two.
	HyphenPenalty = 250
	// WidowPenalty is for widows and orphans.
	WidowPenalty = avoidCost
	// KeepPenalty is for what the document asks to keep together, which matters more than a widow.
	KeepPenalty = 1e7
	// InseparablePenalty is for items that make no sense apart, such as a border and the text within it.
	InseparablePenalty = 1e9
)

// The other terms of a candidate's cost.
const (
	// ShortPageCost is multiplied by the square of the empty lines, which favours several slightly short pages over
	// one that is very short.
	ShortPageCost = 100
	// waitingFloatCost is paid for each float that is held over, as much as for two empty lines.
	waitingFloatCost = 400
	// mostFloatsCharged keeps a long queue of floats from adding up to avoidCost.
	mostFloatsCharged = 100
	// splitNoteCost is the least for continuing a note on the next page, as much as for three empty lines.
	splitNoteCost = 900
	// movedCost is for a figure that has left its place, where pages need not end level. With the cost of its waiting,
	// it is as much as for six empty lines.
	movedCost = 3200
	// variantCost is for moving a side float down the text, also as much as for three empty lines.
	variantCost = 900
)

// Thresholds of cost.
const (
	// A candidate that costs avoidCost or more is taken only if there is no other.
	avoidCost = 1e6
	// hopelessLead is how much dearer than another a choice may be before it is dropped: about six empty lines.
	hopelessLead = 4000
)

// UsualLeading stands in for the document's where there is no page to ask.
const UsualLeading = 12

// offer adds a candidate to the scan's, if everything up to it fits, and reports whether it does.
// The candidate comes with the penalty of its break as its cost, and the other terms are added here.
func (s *scan) offer(c *candidate) bool {
	spare := s.Height - c.floatsHeight - c.textHeight
	if spare < -frame.Slack {
		return false
	}
	if c.noteCount != [noteAreas]int{} {
		foot, ok := c.fitNotes(footArea, toPrice)
		if !ok {
			return false
		}
		margin, ok := c.fitNotes(marginArea, toPrice)
		if !ok {
			return false
		}
		spare -= foot.height
		c.cost += foot.cost + margin.cost
	}
	if c.cost < avoidCost {
		s.hasAcceptable = true
	}
	if !c.isLast {
		if c.sideCount > 0 {
			// The text beside a float should fill the page too.
			spare += max(c.textHeight-c.foot, 0)
		}
		emptyLines := float64(spare / s.leading())
		// However short the page, it is better than a break that is to be avoided.
		c.cost += min(ShortPageCost*emptyLines*emptyLines, avoidCost/2)
	}
	c.cost += float64(min(c.waitingCount, mostFloatsCharged)) * waitingFloatCost
	if s.hasMoved && !s.Flush {
		c.cost += movedCost
	}

	// Each line makes the page fuller, so most of the candidates above can be forgotten.
	kept := len(s.candidates)
	for kept > 0 && s.candidates[kept-1].cost > c.cost+hopelessLead {
		kept--
	}
	s.candidates = append(s.candidates[:kept], *c)
	return true
}

// offerOverfull adds a candidate that does not fit, because the content has to go somewhere.
func (s *scan) offerOverfull(c candidate) {
	c.isOverfull = true
	c.cost = avoidCost
	s.candidates = append(s.candidates, c)
}

// leading is the height of the lines in which empty space is counted.
func (s *scan) leading() Pt {
	if s.rules == nil {
		return UsualLeading
	}
	return s.rules.Leading
}
