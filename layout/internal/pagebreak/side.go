package pagebreak

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Side is a box that floats to one side, and may be split by itself while the text beside it goes on.
//
// It has two items in a galley: one where it starts, and one at its foot. The items between those were set to keep
// clear of it, so they can stand beside any fragment of it. Nothing passes the foot until the whole of it is placed.
type Side struct {
	Flow Flow
	Room frame.Room
	// X is the left edge of its border. Left, Right, Top and Bottom are those of its margins, in the galley.
	X, Left, Right, Top, Bottom Pt
	MarginTop, MarginBottom     Pt
	// Drop is how far its Top is below that of its first item.
	Drop Pt
	// KeepTogether is true within a box that should stay on one page.
	KeepTogether bool
}

// SideEnd says whether an item is one of those that a Side has.
type SideEnd uint8

// The ends of a side.
const (
	NoSide SideEnd = iota
	SideStart
	SideFoot
	// SideAnchor is a third item, which comes before the start of a side whose box ends above that, or that starts
	// within a box that it does not belong to. The side is painted there, with the box that it belongs to.
	SideAnchor
)

// Next makes a side the Block of its items.
func (s *Side) Next(r flow.Region) (*frame.Frame, flow.Block) { return s.Flow.Next(r) }

// reachesUp reports whether an item is of a side whose margin draws it up over what comes before it.
func reachesUp(it Item) bool { return it.Side != NoSide && it.Block.(*Side).MarginTop < 0 }

// sidePart is what a region holds of a side.
type sidePart struct {
	*Side
	// fragment is nil if there was no room for any of it. Rest is nil once all of it is placed.
	fragment *frame.Frame
	rest     flow.Block
	// top is that of the fragment, and foot is the foot of its margin.
	top, foot Pt
	// hasBegun is true if this region or an earlier one shows some of it.
	hasBegun bool
}

// continueSides starts a region with the rests of the sides that earlier ones could not finish.
func (s *scan) continueSides() {
	for _, held := range s.from.sides {
		s.addSide(s.fitSide(held, s.belowEarlierSides(held.Side, 0), s.Force))
	}
}

// takeSideStart adds as much of a side as fits. It reports false if the region had better end before it.
func (s *scan) takeSideStart(item *Item, top Pt) bool {
	side := item.Block.(*Side)
	part := sidePart{Side: side, rest: side}
	if side.Drop > frame.Slack {
		// It starts below the text that comes next, which need not wait for it.
		part = s.fitSide(part, s.belowEarlierSides(side, top+side.Drop), false)
	} else {
		part = s.fitSide(part, top+side.Drop, s.Force && !s.hasAcceptable)
		if part.fragment == nil {
			return false
		}
	}
	s.taken = append(s.taken, takenItem{top: top})
	s.y = top
	s.addSide(part)
	return true
}

// belowEarlierSides moves a depth down past the sides that a side lay under in the galley.
// It is frame.Unlimited if one of those is unfinished.
func (s *scan) belowEarlierSides(side *Side, top Pt) Pt {
	if s.IsUnlimited() && len(s.from.sides) == 0 {
		return top // Nothing has been split, so all is as in the galley.
	}
	for _, earlier := range slices.Backward(s.sides) {
		isAbove := earlier.Bottom <= side.Top+frame.Slack
		if !isAbove || earlier.Right <= side.Left+frame.Slack || earlier.Left >= side.Right-frame.Slack {
			continue
		}
		if earlier.rest != nil {
			return frame.Unlimited
		}
		top = max(top, earlier.foot)
	}
	return top
}

// fitSide lays out the rest of a side from a depth on.
func (s *scan) fitSide(held sidePart, top Pt, force bool) sidePart {
	part := sidePart{Side: held.Side, rest: held.rest, hasBegun: held.hasBegun, top: top}
	if top >= frame.Unlimited {
		return part
	}
	force = force && (top <= 0 || !s.hasAcceptable && len(s.from.sides) == 0)
	if !held.hasBegun {
		part.top += held.MarginTop
	}
	available := s.Height - s.placedHeight
	r := flow.Region{Room: held.Room, Height: available - part.top, Force: force}
	fragment, rest := s.nextWithNotes(held.rest, r)
	if fragment == nil {
		return part
	}
	if rest != nil && held.KeepTogether && !force && held.Bottom-held.Top <= s.Full {
		return part
	}
	part.fragment = fragment
	part.rest = rest
	part.hasBegun = true
	part.foot = part.top + fragment.Height
	if rest == nil {
		part.foot = min(part.foot+held.MarginBottom, max(available, part.foot))
	}
	return part
}

func (s *scan) addSide(part sidePart) {
	if s.sideIndexes == nil {
		s.sideIndexes = map[*Side]int{}
	}
	s.sideIndexes[part.Side] = len(s.sides)
	s.sides = append(s.sides, part)
	if part.fragment != nil {
		s.bottom = max(s.bottom, part.top+part.fragment.Height)
		s.callNotes(part.fragment.Events)
		s.callFloats(part.fragment.Events, 0)
	}
}

// takeSideFoot moves down to the foot of a side. If that goes on in the next region, the item is its own rest.
func (s *scan) takeSideFoot(side *Side) (rest flow.Block, ok bool) {
	foot := s.y
	// A side that is not among the region's has ended in an earlier one.
	if at, ok := s.sideIndexes[side]; ok {
		part := &s.sides[at]
		if part.fragment != nil {
			foot = max(foot, part.foot)
		}
		if part.rest != nil {
			rest = side
		}
	}
	if rest != nil && s.bottom == 0 && !s.Force {
		return nil, false // The region would be empty.
	}
	s.taken = append(s.taken, takenItem{top: foot})
	s.y = foot
	s.bottom = max(s.bottom, foot)
	return rest, true
}

func (s *scan) takeSideAnchor(side *Side) {
	if s.anchored == nil {
		s.anchored = map[*Side]bool{}
	}
	_, hasStarted := s.sideIndexes[side]
	s.anchored[side] = !hasStarted
	s.taken = append(s.taken, takenItem{top: s.y})
}

// unfinishedSides returns those that go on in the next region.
func (c *candidate) unfinishedSides() (held []sidePart) {
	if c.itemCount == 0 {
		return c.from.sides // The region has only notes and floats.
	}
	for _, part := range c.sides[:c.sideCount] {
		if part.rest != nil {
			held = append(held, sidePart{Side: part.Side, rest: part.rest, hasBegun: part.hasBegun})
		}
	}
	return held
}

// placeSides adds the sides that go with an item to a frame, given the item's top there.
func (c *candidate) placeSides(f *frame.Frame, index int, top Pt) {
	textTop := top - c.taken[index].top
	if index == 0 {
		for i := range c.from.sides {
			c.sides[i].place(f, textTop)
		}
	}
	item := &c.items()[index]
	if item.Side != SideStart && item.Side != SideAnchor {
		return
	}
	side := item.Block.(*Side)
	if c.anchored[side] != (item.Side == SideAnchor) {
		return
	}
	if at, ok := c.sideIndexes[side]; ok && at < c.sideCount {
		c.sides[at].place(f, textTop)
	}
}

func (p *sidePart) place(f *frame.Frame, textTop Pt) {
	if p.fragment != nil {
		f.Overlay(p.X, textTop+p.top, p.fragment)
	}
}
