package flow

import (
	"math"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
)

// cursor is a place in a galley, with what is owed from before it. It is never changed.
type cursor struct {
	galley *galley
	index  int
	// rest is what remains of the strip at index, if that is a block that has begun.
	rest    Block
	waiting []waitingFloat
	notes   [noteAreas][]note
}

func (c *cursor) owes() bool {
	return len(c.waiting)+len(c.notes[footArea])+len(c.notes[marginArea]) > 0
}

func (c *cursor) done() bool { return c.index == len(c.galley.strips) && !c.owes() }

// at returns the same place in a galley for another width.
func (c cursor) at(room frame.Room) cursor {
	if room.Width == c.galley.room.Width || c.index == len(c.galley.strips) {
		return c
	}
	s := &c.galley.strips[c.index]
	for i := c.index + 1; s.resume < 0 && s.blank() && i < len(c.galley.strips); i++ {
		s = &c.galley.strips[i]
	}
	first, from := s.resume, startOfElement
	if line, ok := s.draw.(*inline.Line); ok && line.Start != startOfElement {
		first, from = s.element, line.Start
	}
	if c.rest != nil {
		first = s.element
	}
	if first < 0 {
		return c
	}
	g := c.galley.flow.newGalley(room, first, from)
	if c.rest != nil && g.strips[0].block == nil {
		return c
	}
	c.galley, c.index = g, 0
	return c
}

// request is a region that a place in a galley is asked to fill.
type request struct {
	index int
	rest  Block
	Region
}

// Next makes a cursor the resume token of a flow.
func (c *cursor) Next(r Region) (*frame.Frame, Block) {
	asked := request{c.index, c.rest, r}
	if refused := c.galley.refused; refused != nil && *refused == asked && !c.owes() {
		return nil, nil
	}
	fragment, rest := c.fill(&scan{Region: r})
	if fragment == nil && !c.owes() {
		c.galley.refused = new(asked)
	}
	if fragment == nil || rest.done() {
		return fragment, nil
	}
	return fragment, &rest
}

// fill returns the best fragment for the region of a new scan, or nil.
func (c *cursor) fill(s *scan) (*frame.Frame, cursor) {
	s.from = c.at(s.Room)
	var best *ending
	endings := s.run(nil)
	for i := range endings {
		if e := &endings[i]; best == nil || e.cost <= best.cost || e.last {
			best = e
		}
	}
	if best == nil || best.cost >= avoidCost && !s.Force {
		return nil, *c
	}
	return best.assemble(), best.cursor()
}

// scan goes down a galley to find the ways in which one region can end.
type scan struct {
	Region
	from cursor
	// takesFloats is true of a page or a column, which also obeys forced breaks.
	takesFloats bool
	// page is nil unless the region takes footnotes, and holder then says what kind of region it is.
	page   *PageRules
	holder holder
	// separator is the height of what stands above the footnotes, once that is known.
	separator content.Opt[Pt]

	// These only grow, so an ending is a count of each.
	slices  []slice
	floats  []placedFloat
	waiting []waitingFloat
	notes   [noteAreas][]note

	// y is the foot of the last strip, and bottom that of everything so far.
	y, bottom   Pt
	floatHeight Pt
	topIsClosed bool
	endings     []ending
	acceptable  bool
}

// slice is a strip, or a fragment of it, at its depth in the text.
type slice struct {
	top      Pt
	fragment *frame.Frame
}

// ending is one way to end a region.
type ending struct {
	*scan
	sliceCount, floatCount, waitingCount int
	noteCount                            [noteAreas]int
	rest                                 Block

	textHeight, floatsHeight Pt
	cost                     float64
	// last is true at a forced break and at the end of the galley, where a short page is no fault.
	last bool
	// desperate is true if the content does not fit, but has to go somewhere.
	desperate bool
}

func (r *Region) unlimited() bool { return r.Height > frame.Unlimited/2 }

// run appends the endings to a buffer. If the region is forced, there is at least one.
func (s *scan) run(buffer []ending) []ending {
	s.from.galley.flow.job.Check()
	s.endings = buffer
	strips := s.from.galley.strips[s.from.index:]
	s.carryNotes()
	s.placeWaitingFloats()
	if len(strips) == 0 || len(s.floats) > 0 || len(s.notes[footArea])+len(s.notes[marginArea]) > 0 {
		s.endWithoutText(len(strips) == 0)
	}
	const usualLines = 64
	lines := min(len(strips), usualLines)
	if lines > 0 && strips[0].leading > 0 && !s.unlimited() {
		lines = min(lines, int(max(s.Height, 0)/Pt(strips[0].leading))+2)
	}
	s.slices = make([]slice, 0, lines)
	for i := range strips {
		rest, ok := s.take(&strips[i])
		if !ok {
			break
		}
		if rest == nil && s.hasBetterEnding(strips[i+1:]) {
			continue
		}
		e, cost := s.ending(rest), int32(0)
		if rest != nil {
			e.textHeight += strips[i].box.reclose
		} else {
			e.textHeight += strips[i].below().reclose
			if i+1 < len(strips) {
				cost = strips[i+1].cost
			}
			e.last = i+1 == len(strips) || cost == forcedCost && s.takesFloats
		}
		if s.unlimited() && !e.last && rest == nil {
			continue
		}
		e.cost = float64(max(cost, 0))
		if !s.offer(&e) {
			if len(s.endings) == 0 && s.Force {
				s.endDesperately(e)
			}
			break
		}
		if e.last || rest != nil {
			break
		}
	}
	endings := s.endings
	s.endings = nil
	return endings
}

// hasBetterEnding spots the usual case, far above the foot, where the next line makes a better end.
func (s *scan) hasBetterEnding(next []strip) bool {
	if len(next) < 2 || next[0].cost == forcedCost || next[1].cost != 0 || next[0].leading == 0 || next[0].events != nil || len(s.notes[marginArea]) > 0 {
		return false
	}
	const linesToSpare = 8
	line := &next[0]
	needed := s.bottom + line.gap + line.height + line.reach + line.box.reclose + s.Grid + linesToSpare*Pt(line.leading)
	return needed+s.floatHeight+s.wholeHeight(footArea, s.notes[footArea]) < s.Height
}

func (s *scan) ending(rest Block) ending {
	return ending{
		scan: s, sliceCount: len(s.slices), floatCount: len(s.floats), waitingCount: len(s.waiting),
		noteCount: [noteAreas]int{len(s.notes[footArea]), len(s.notes[marginArea])},
		rest:      rest, textHeight: s.bottom, floatsHeight: s.floatHeight,
	}
}

// endWithoutText offers a region that holds only floats and notes from earlier ones.
func (s *scan) endWithoutText(last bool) {
	e := s.ending(nil)
	e.last = last
	// An empty column would be no progress, while floats still wait.
	if isEmpty := len(s.floats)+len(s.notes[footArea]) == 0; last && isEmpty && len(s.waiting) > 0 && !s.isPage() {
		return
	}
	if !s.offer(&e) {
		s.endDesperately(e)
	}
}

func (s *scan) endDesperately(e ending) {
	e.desperate, e.cost = true, avoidCost
	s.endings = append(s.endings, e)
}

// take adds a strip, or as much of it as fits if it is a block.
func (s *scan) take(st *strip) (rest Block, ok bool) {
	top, block := s.y+st.gap, st.block
	if len(s.slices) == 0 {
		top = st.above().reopen
		if s.from.rest != nil {
			block = s.from.rest
		}
	}
	if s.Grid > 0 && (block != nil || math.Abs(float64(Pt(st.leading)-s.Grid)) < 0.01) {
		top = s.snap(top+Pt(st.excess)) - Pt(st.excess)
	}
	s.topIsClosed = s.topIsClosed || st.aboveFloats
	if block == nil {
		if st.draw == nil && st.height == 0 {
			// Space at the end of the text is not worth a page of its own.
			top = min(top, max(s.y, s.Height-s.floatHeight-s.wholeNotesHeight(nil)))
		}
		s.slices = append(s.slices, slice{top: top})
		s.y = top + st.height
		s.bottom = max(s.bottom, s.y, top+st.reach)
		s.meet(st.events, st.below().reclose)
		return nil, true
	}

	r := Region{Room: st.box.room(s.Full), Grid: s.Grid, Sparing: s.Sparing, Flush: s.Flush}
	r.Height, r.Force = s.Height-s.floatHeight-top-st.box.reclose, s.Force && !s.acceptable
	var events []frame.Event
	if len(s.slices) > 0 || s.from.rest == nil {
		events = st.events
	}
	s.callNotes(events)
	block = s.handNotesTo(block, r)
	fragment, rest := s.fragment(block, r)
	if fragment == nil {
		return nil, false
	}
	fragment, rest = s.makeRoomForFloat(block, r, fragment, rest)
	s.slices = append(s.slices, slice{top, fragment})
	s.y = top + fragment.Height
	s.bottom = max(s.bottom, s.y)
	s.callNotes(fragment.Events)
	s.meetFloats(events, st.box.reclose)
	s.meetFloats(fragment.Events, st.box.reclose)
	return rest, true
}

func (s *scan) meet(events []frame.Event, reclose Pt) {
	if len(events) > 0 {
		s.callNotes(events)
		s.meetFloats(events, reclose)
	}
}

// snap rounds a depth up to the grid.
func (s *scan) snap(y Pt) Pt {
	if s.Grid <= 0 {
		return y
	}
	return Pt(math.Ceil(float64((y-frame.Slack)/s.Grid))) * s.Grid
}

const (
	// shortPageCost times the square of the empty lines favours several slightly short pages over
	// one that is very short.
	shortPageCost = 100
	waitingCost   = 400
	// usualLeading stands in for the document's where there is no page to ask.
	usualLeading = 12
)

// offer adds an ending, if everything up to it fits.
func (s *scan) offer(e *ending) bool {
	spare := s.Height - e.floatsHeight - e.textHeight
	if spare < -frame.Slack {
		return false
	}
	leading := Pt(usualLeading)
	if s.page != nil {
		leading = s.page.Leading
	}
	if e.noteCount != [noteAreas]int{} {
		foot, ok := e.shareOut(footArea, false)
		if !ok {
			return false
		}
		margin, ok := e.shareOut(marginArea, false)
		if !ok {
			return false
		}
		spare -= foot.height
		e.cost += foot.cost + margin.cost
	}
	s.acceptable = s.acceptable || e.cost < avoidCost
	if !e.last {
		lines := float64(spare / leading)
		e.cost += min(shortPageCost*lines*lines, avoidCost/2)
	}
	e.cost += float64(min(e.waitingCount, 100)) * waitingCost
	for n := len(s.endings); n > 0 && s.endings[n-1].cost > e.cost+hopeless; n-- {
		s.endings = s.endings[:n-1]
	}
	s.endings = append(s.endings, *e)
	return true
}

// cursor returns where the next region starts.
func (e *ending) cursor() cursor {
	c := cursor{galley: e.from.galley, index: e.from.index + e.sliceCount, rest: e.rest}
	if e.sliceCount == 0 {
		c.rest = e.from.rest
	} else if e.rest != nil {
		c.index--
	}
	c.waiting = e.waiting[:e.waitingCount:e.waitingCount]
	if e.page != nil {
		for area := range noteAreas {
			share, _ := e.shareOut(area, true)
			c.notes[area] = share.carried
		}
	}
	return c.onMain()
}
