package pagebreak

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// regionKind is what a scan fills.
type regionKind uint8

const (
	// fragmentRegion is a part of a cell or the like, whose floats and notes pass up to the region around it.
	fragmentRegion regionKind = iota
	// pageRegion takes all floats and notes.
	pageRegion
	// columnRegion takes the floats that do not span columns. If it takes footnotes, they go under a separator.
	columnRegion
	// noteRegion is a part of a note, which has the notes that it calls directly after its text.
	noteRegion
)

// scan goes down a galley to find the candidates for the end of one region.
type scan struct {
	flow.Region
	kind regionKind
	from cursor
	// rules is nil unless the region takes footnotes.
	rules *PageRules
	// separatorHeight is that of what stands above the footnotes, once it is known.
	separatorHeight content.Opt[Pt]

	// What the region holds so far. These lists only grow, so a candidate needs only a count of each.
	taken   []takenItem
	floats  []placedFloat
	waiting []waitingFloat
	notes   [noteAreas][]dueNote
	sides   []sidePart

	// sideIndexes leads to each of the sides, and anchored has those whose anchors the region holds.
	sideIndexes map[*Side]int
	anchored    map[*Side]bool

	// y is the foot of the last item, and bottom that of all the text, overhangs included. Both leave floats out.
	y, bottom Pt
	// placedHeight is what the placed floats take.
	placedHeight Pt
	// topIsClosed is true once a float at the top would stand above a title, or before an earlier float.
	topIsClosed bool
	// leastGap is the space that the last item, a movable one, asks for above the next.
	leastGap Pt
	// hasMoved is true once a movable item has left its place.
	hasMoved bool

	candidates []candidate
	// hasAcceptable is true once there is a candidate that need not be avoided.
	hasAcceptable bool
	// canSpareKept is true once there is one that lies outside every box that should stay on one page.
	canSpareKept bool
}

// takenItem is where an item stands in the region's text.
type takenItem struct {
	// gap is the space above it.
	top, gap Pt
	// fragment is nil unless the item is a block.
	fragment *frame.Frame
	// hasMoved is true of a movable item that has left its place.
	hasMoved bool
}

// candidate is one way to end a region.
type candidate struct {
	*scan
	// These say how much of each of the scan's lists comes before the break.
	itemCount, floatCount, waitingCount, sideCount int
	noteCount                                      [noteAreas]int
	// rest is nil unless the break is within a block.
	rest flow.Block

	textHeight, floatsHeight Pt
	// foot is that of the last item, which is above the textHeight if something hangs lower.
	foot Pt
	cost float64
	// isLast is true at a forced break and at the end of the galley, where a short page is no fault.
	isLast bool
	// isOverfull is true if the content does not fit, but has to go somewhere.
	isOverfull bool
}

func (s *scan) isPage() bool { return s.kind == pageRegion }

// isPageOrColumn reports whether the region takes floats and obeys forced breaks.
func (s *scan) isPageOrColumn() bool { return s.kind == pageRegion || s.kind == columnRegion }

func (s *scan) takesNotes() bool { return s.rules != nil }

func (s *scan) hasNotes() bool { return len(s.notes[footArea])+len(s.notes[marginArea]) > 0 }

// run appends the candidates to a buffer, from the top down. If the region is forced, there is at least one.
func (s *scan) run(buffer []candidate) []candidate {
	s.from.galley.Job.Check()
	s.candidates = buffer
	items := s.from.galley.Items[s.from.index:]
	s.takeHeldOverNotes()
	s.placeWaitingFloats()
	if len(items) == 0 || len(s.floats) > 0 || s.hasNotes() {
		s.offerWithoutText(len(items) == 0)
	}
	s.continueSides()
	s.taken = slices.Grow(s.taken, s.estimateItems(items))
	for i := range items {
		item, following := &items[i], items[i+1:]
		rest, ok := s.take(item)
		if !ok {
			break
		}
		if rest == nil && s.nextLineIsBetter(following) {
			continue
		}
		c := s.candidateAfter(item, rest, following)
		if c.isLast && s.hasMoved && s.hasAcceptable {
			break // A figure must not move past the end of its text.
		}
		s.spareKeptBox(&c, item)
		mustEnd := c.isLast || rest != nil
		if s.IsUnlimited() && !mustEnd {
			continue
		}
		if !s.offer(&c) {
			if len(s.candidates) == 0 && s.Force {
				s.offerOverfull(c)
			}
			break
		}
		if mustEnd {
			break
		}
	}
	// The scan lives on in the candidates that are chosen, and must not keep the buffer.
	candidates := s.candidates
	s.candidates = nil
	if s.from.galley.IsGreedy && len(candidates) > 1 {
		return append(candidates[:0], *cheapest(candidates))
	}
	return candidates
}

// spareKeptBox charges a candidate for splitting a box of CSS's that could have started the next region instead.
// One that is taller than a page has no penalties of its own, but should still be split as few times as it can.
func (s *scan) spareKeptBox(c *candidate, last *Item) {
	switch box := last.BoxBelow(); {
	case !box.IsSliced || !box.KeepTogether:
		s.canSpareKept = s.canSpareKept || c.cost < avoidCost
	case s.canSpareKept && !c.isLast:
		c.cost += KeepPenalty
	}
}

// estimateItems guesses how many items the region will take, to allocate once.
func (s *scan) estimateItems(items []Item) int {
	const linesOfLongPage = 64
	count := min(len(items), linesOfLongPage)
	if count > 0 && items[0].Leading > 0 && !s.IsUnlimited() {
		count = min(count, int(max(s.Height, 0)/Pt(items[0].Leading))+2)
	}
	return count
}

// nextLineIsBetter spots the usual case, far above the foot, where a break after the next line is sure to cost less.
// It only saves the time of pricing a candidate that would be dropped.
func (s *scan) nextLineIsBetter(following []Item) bool {
	if len(following) < 2 || following[1].Penalty != 0 || s.leastGap > 0 || len(s.notes[marginArea]) > 0 {
		return false
	}
	line := &following[0]
	if line.Penalty == ForcedPenalty || line.Leading == 0 || line.Events != nil {
		return false
	}
	// With this many lines empty, a candidate costs more than hopelessLead.
	const linesToSpare = 8
	lineBottom := s.bottom + line.Gap + line.Height + line.Overhang + line.Box.PaddingBeforeBreak
	needed := lineBottom + s.Grid + linesToSpare*Pt(line.Leading)
	return needed+s.placedHeight+s.wholeHeight(footArea, s.notes[footArea]) < s.Height
}

// candidateHere returns a break after all that has been taken.
func (s *scan) candidateHere() candidate {
	return candidate{
		scan:         s,
		itemCount:    len(s.taken),
		floatCount:   len(s.floats),
		waitingCount: len(s.waiting),
		noteCount:    [noteAreas]int{len(s.notes[footArea]), len(s.notes[marginArea])},
		sideCount:    len(s.sides),
		textHeight:   s.bottom,
		foot:         s.y,
		floatsHeight: s.placedHeight,
	}
}

// candidateAfter returns the break after the item just taken, or within it if it has a rest, with its penalty.
func (s *scan) candidateAfter(item *Item, rest flow.Block, following []Item) candidate {
	c := s.candidateHere()
	if rest != nil {
		// A block breaks only where it finds that acceptable, so there is no penalty.
		c.rest = rest
		c.textHeight += item.Box.PaddingBeforeBreak
		return c
	}
	c.textHeight += item.BoxBelow().PaddingBeforeBreak
	switch {
	case len(following) == 0:
		c.isLast = true
	case following[0].Penalty == ForcedPenalty:
		c.isLast = s.isPageOrColumn() || s.from.galley.ObeysBreaks && !s.IsUnlimited()
	default:
		c.cost = float64(following[0].Penalty)
	}
	if s.taken[len(s.taken)-1].hasMoved && !c.isLast {
		// What was to stay with the item must stay with the text after it.
		c.cost = max(c.cost, float64(item.Penalty))
	}
	return c
}

// offerWithoutText offers a region that holds only floats and notes from earlier ones.
func (s *scan) offerWithoutText(isLast bool) {
	// An empty column would be no progress, while floats still wait.
	isEmpty := len(s.floats)+len(s.notes[footArea]) == 0
	if isLast && isEmpty && len(s.waiting) > 0 && !s.isPage() {
		return
	}
	c := s.candidateHere()
	c.isLast = isLast
	if !s.offer(&c) {
		s.offerOverfull(c)
	}
}

// take adds an item, whether it fits or not. Of a block it adds as much as fits, and reports false if that is nothing.
func (s *scan) take(item *Item) (rest flow.Block, ok bool) {
	gap := item.Gap
	if s.leastGap > 0 {
		gap = max(gap, s.leastGap)
		s.leastGap = 0
	}
	if m, isMovable := item.Draw.(*Movable); isMovable {
		if s.mustMove(item, m, s.y+max(gap, m.MarginAbove)) {
			return nil, s.move(item, m, gap)
		}
		gap = max(gap, m.MarginAbove)
		s.leastGap = m.MarginBelow
	}
	top := s.y + gap
	block := item.Block
	if len(s.taken) == 0 {
		top = item.BoxAbove().PaddingAfterBreak
		if s.from.rest != nil {
			block = s.from.rest
		}
	}
	switch {
	case item.Side == SideStart:
		return nil, s.takeSideStart(item, top)
	case item.Side == SideAnchor:
		s.takeSideAnchor(item.Block.(*Side))
		return nil, true
	case item.Side == SideFoot:
		return s.takeSideFoot(item.Block.(*Side))
	case item.Gap < 0 && item.Edge == BottomEdge && !s.holdsTopOf(item.Box):
		// The box is too short for its content, but that has gone on to another region, and so takes the box along.
		top = max(top, s.y)
	}
	// Lines of another leading, such as a heading's, stay off the grid.
	const sameLeading = 0.01
	if s.Grid > 0 && (block != nil || math.Abs(float64(Pt(item.Leading)-s.Grid)) < sameLeading) {
		top = s.snapToGrid(top+Pt(item.ExtraAscent)) - Pt(item.ExtraAscent)
	}
	if item.AboveFloats {
		s.topIsClosed = true
	}
	if block != nil {
		return s.takeBlock(item, block, top, gap)
	}

	if item.Draw == nil && item.Height == 0 {
		// Space at the end of the text is not worth a page of its own.
		top = min(top, max(s.y, s.Height-s.placedHeight-s.wholeFootnotesHeight(nil)))
	}
	s.taken = append(s.taken, takenItem{top: top, gap: gap})
	s.y = top + item.Height
	s.bottom = max(s.bottom, s.y, top+item.Overhang)
	if len(item.Events) > 0 {
		s.callNotes(item.Events)
		s.callFloats(item.Events, item.BoxBelow().PaddingBeforeBreak)
	}
	return nil, true
}

// holdsTopOf reports whether a box starts in this region.
func (s *scan) holdsTopOf(box *Box) bool {
	items := s.from.galley.Items[s.from.index:]
	for i := len(s.taken) - 1; i >= 0; i-- {
		if items[i].Box == box && items[i].Edge == TopEdge {
			return true
		}
	}
	return false
}

// takeBlock adds a fragment of the item's block, or of the rest of it.
func (s *scan) takeBlock(item *Item, block flow.Block, top, gap Pt) (rest flow.Block, ok bool) {
	padding := item.Box.PaddingBeforeBreak
	r := flow.Region{
		Room:            item.Box.Room(s.Full),
		Height:          s.Height - s.placedHeight - top - padding,
		Force:           s.Force && !s.hasAcceptable,
		FirstColumnOnly: s.FirstColumnOnly,
		Flush:           s.Flush,
		Grid:            s.Grid,
	}
	// The item's own events go with the block's first fragment.
	var events []frame.Event
	if len(s.taken) > 0 || s.from.rest == nil {
		events = item.Events
	}
	s.callNotes(events)
	block = s.handNotesTo(block, r)
	fragment, rest := s.nextWithNotes(block, r)
	if fragment == nil {
		return nil, false
	}
	fragment, rest = s.makeRoomForFloat(block, r, fragment, rest)
	s.taken = append(s.taken, takenItem{top: top, gap: gap, fragment: fragment})
	s.y = top + fragment.Height
	s.bottom = max(s.bottom, s.y)
	s.callNotes(fragment.Events)
	s.callFloats(events, padding)
	s.callFloats(fragment.Events, padding)
	return rest, true
}

// snapToGrid rounds a depth up to the baseline grid, if there is one.
func (s *scan) snapToGrid(y Pt) Pt {
	if s.Grid <= 0 {
		return y
	}
	return Pt(math.Ceil(float64((y-frame.Slack)/s.Grid))) * s.Grid
}
