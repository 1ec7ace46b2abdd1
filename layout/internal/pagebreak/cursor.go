package pagebreak

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// cursor is a position in a galley, with what is held over from before it. Once a scan has started from it, it is
// never changed, so many ways of paging can share it.
type cursor struct {
	galley *Galley
	// index is that of the next item.
	index int
	// rest is what remains of the item at index, if that is a block that has begun.
	rest flow.Block
	// waiting and notes are the floats and the notes that earlier regions had no room for.
	waiting []waitingFloat
	notes   [noteAreas][]dueNote
	// sides are the floating boxes that earlier regions have not finished.
	sides []sidePart
}

func (c *cursor) hasHeldOver() bool {
	return len(c.waiting)+len(c.notes[footArea])+len(c.notes[marginArea])+len(c.sides) > 0
}

func (c *cursor) done() bool { return c.index == len(c.galley.Items) && !c.hasHeldOver() }

// inRoom returns the same position in a galley of the room's width, if layout can restart there.
func (c cursor) inRoom(room frame.Room) cursor {
	if room.Width == c.galley.Room.Width || c.index == len(c.galley.Items) || len(c.sides) > 0 {
		return c
	}
	if restacked := c.galley.Source.Restack(c.index, c.rest != nil, room); restacked != nil {
		c.galley = restacked
		c.index = 0
	}
	return c
}

// request is a region that a position in a galley is asked to fill.
type request struct {
	index int
	rest  flow.Block
	flow.Region
}

// Next returns the galley's first fragment, which makes it a flow.Block.
// Floats and notes are left among the fragment's events, for the page around it.
func (g *Galley) Next(r flow.Region) (*frame.Frame, flow.Block) {
	start := cursor{galley: g}
	return start.Next(r)
}

// Next makes a cursor the flow.Block that is the rest of a galley.
func (c *cursor) Next(r flow.Region) (*frame.Frame, flow.Block) {
	asked := request{c.index, c.rest, r}
	if refused := c.galley.refused; refused != nil && *refused == asked && !c.hasHeldOver() {
		return nil, nil
	}
	fragment, rest := c.fill(&scan{Region: r, kind: fragmentRegion})
	if fragment == nil && !c.hasHeldOver() {
		c.galley.refused = new(asked)
	}
	if fragment == nil || rest.done() {
		return fragment, nil
	}
	return fragment, new(rest)
}

// fill runs a new scan, and returns the fragment of its cheapest candidate, or nil if none is acceptable.
func (c *cursor) fill(s *scan) (*frame.Frame, cursor) {
	s.from = c.inRoom(s.Room)
	best := cheapest(s.run(nil))
	if best == nil || best.cost >= avoidCost && !s.Force {
		return nil, *c
	}
	return best.assemble(), best.nextCursor()
}

// cheapest returns nil if there are no candidates. One that ends the text wins whatever it costs.
func cheapest(candidates []candidate) (best *candidate) {
	for i := range candidates {
		if next := &candidates[i]; best == nil || next.cost <= best.cost || next.isLast {
			best = next
		}
	}
	return best
}

// nextCursor returns where the region after the candidate starts.
func (c *candidate) nextCursor() cursor {
	next := cursor{galley: c.from.galley, index: c.from.index + c.itemCount, rest: c.rest}
	if c.itemCount == 0 {
		next.rest = c.from.rest
	} else if c.rest != nil {
		next.index-- // The last item is a block that goes on.
	}
	next.sides = c.unfinishedSides()
	next.waiting = slices.Clip(c.waiting[:c.waitingCount])
	if c.takesNotes() {
		for area := range noteAreas {
			fit, _ := c.fitNotes(area, toPrint)
			next.notes[area] = fit.heldOver
		}
	}
	return next.onMain()
}
