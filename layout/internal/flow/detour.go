package flow

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// A side float stays on one page with the lines beside it, so one that just misses the foot of a
// page would leave a hole there. A detour is a short galley in which the float comes a few
// paragraphs later instead. It starts at the top of that page, and ends with a copy of the main
// galley's next pageful, so that no scan has to cross from one to the other.

// junction says where a detour leads back to the main galley.
type junction struct {
	main *galley
	// The detour's strips from index on are those of main from mainIndex on.
	index, mainIndex int
}

// detourCost is that of a page that is three lines short.
const detourCost = 900

// onMain returns the same place in the main galley, if the cursor is not within a detour.
func (c cursor) onMain() cursor {
	if j := c.galley.junction; j != nil && c.index >= j.index {
		c.galley, c.index = j.main, c.index-j.index+j.mainIndex
	}
	return c
}

// detour returns another start for the scan, if a side float kept its endings from filling the region.
func (s *scan) detour(endings []ending) (cursor, bool) {
	taken := 0
	for i := range endings {
		if e := &endings[i]; e.cost < avoidCost {
			if e.last || e.cost <= detourCost {
				return cursor{}, false
			}
			taken = e.sliceCount
		}
	}
	g := s.from.galley
	for i := max(taken, 1); i < len(s.slices); i++ {
		at := s.from
		at.index += i
		if st := &g.strips[at.index]; st.isSideFloat {
			if at = at.onMain(); at.galley.junction != nil || st.cost >= weldCost || st.box.keep {
				break
			}
			from := s.from
			from.galley, from.index = at.postpone(g.strips[s.from.index:][:i], s.Height-s.floatHeight-s.slices[i].top), 0
			return from, from.galley != nil
		}
	}
	return cursor{}, false
}

// postpone returns a detour in which the side float at the cursor waits until text has filled a
// hole below the strips before it. It returns nil if too little plain text follows the float.
func (c cursor) postpone(before []strip, hole Pt) *galley {
	g := c.galley
	old := &g.strips[c.index]
	k := g.flow.newStacker(g.room)
	k.strips, k.at, k.trim, k.begun = slices.Clone(before), old.box, false, true
	k.margin, k.fill, k.cost, k.aboveFloats = old.gap, float64(old.fill), old.cost, old.aboveFloats
	k.events = slices.Clone(old.events[:len(old.events)-len(old.draw.(*frame.Frame).Events)])

	next := old.element + 1
	stackSibling := func() bool {
		end := g.flow.endOfPlain(next)
		k.stackRange(next, end)
		found := end > next
		next = end
		return found
	}
	for k.y < old.gap+hole {
		if !stackSibling() {
			return nil
		}
	}
	k.stackRange(old.element, old.element+1)
	beside := k.intrusions[0]
	for k.y < beside.bottom && stackSibling() {
	}
	rejoin, ok := c.pastFloat(next, beside.bottom-beside.foot)
	if !ok || beside.foot-k.y > old.reach/2 || rejoin == len(g.strips) && len(k.events) > 0 {
		return nil
	}
	k.clear()
	k.junction = &junction{main: g, index: len(k.strips), mainIndex: rejoin}
	k.strips = append(k.strips, pageful(g.strips[rejoin:], g.room.Full)...)
	if first := k.junction.index; first < len(k.strips) {
		k.strips[first].gap = max(k.strips[first].gap, k.margin)
	}
	return k.galley
}

// endOfPlain returns the end of the paragraph or box that starts at an element, or else that
// element, if it holds a heading or more than plain lines.
func (f *Flow) endOfPlain(start int32) int32 {
	depth := 0
	for i, e := range f.elements[start:] {
		switch part := e.part.(type) {
		case Mark:
			continue
		case *Paragraph:
			if part.Cap != nil {
				return start
			}
		case opening:
			if depth++; e.scope.KeepWithNext {
				return start
			}
		case closing:
			if depth--; depth < 0 {
				return start
			}
		default:
			return start
		}
		if depth == 0 {
			return start + int32(i) + 1
		}
	}
	return start
}

// pastFloat returns the first strip that comes of an element or a later one. It reports false if
// that is still beside the side float at the cursor, or if another float is anchored on the way.
func (c cursor) pastFloat(element int32, gap Pt) (int, bool) {
	strips := c.galley.strips
	isFloat := func(e frame.Event) bool { _, ok := e.Insert.(*Float); return ok }
	i, depth := c.index, -strips[c.index].gap
	for ; i < len(strips) && strips[i].element < element; i++ {
		if slices.ContainsFunc(strips[i].events, isFloat) {
			return 0, false
		}
		depth += strips[i].gap + strips[i].height
	}
	return i, depth >= strips[c.index].reach+gap
}

// pageful returns enough strips to overfill a page, and the few that a scan looks ahead.
func pageful(strips []strip, height Pt) []strip {
	const lookahead = 3
	for i := range strips {
		if height -= strips[i].height + min(strips[i].gap, 0); height < 0 {
			return strips[:min(i+lookahead, len(strips))]
		}
	}
	return strips
}
