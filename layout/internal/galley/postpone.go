package galley

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// Postpone implements pagebreak.Source. It stacks the variant in four steps: plain text until the hole is full, the
// float, plain text beside the float, and a copy of the main galley from there on.
func (g *galley) Postpone(index int, before []pagebreak.Item, hole Pt) *pagebreak.Galley {
	if g.MayOverflow {
		return nil // Floating boxes and margins of CSS's depend on more than a stacker that starts here would know.
	}
	float := &g.Items[index]
	s := g.stackerAt(float, before)

	next := float.Entry + 1
	stackPlainText := func() bool {
		end := g.flow.endOfPlain(next)
		s.stackRange(next, end)
		found := end > next
		next = end
		return found
	}
	for s.y < float.Gap+hole {
		if !stackPlainText() {
			return nil
		}
	}
	s.stackRange(float.Entry, float.Entry+1)
	excluded := s.exclusions[0]
	for s.y < excluded.bottom {
		if !stackPlainText() {
			break
		}
	}

	rejoin, ok := g.pastFloat(index, next, excluded.bottom-excluded.foot)
	leavesHoleBeside := excluded.foot-s.y > float.Overhang/2
	losesMarks := rejoin == len(g.Items) && len(s.events) > 0
	if !ok || leavesHoleBeside || losesMarks {
		return nil
	}
	s.clear()
	s.Rejoin = &pagebreak.Rejoin{Main: &g.Galley, Index: len(s.Items), MainIndex: rejoin}
	s.Items = append(s.Items, pageful(g.Items[rejoin:], g.Room.Full)...)
	if first := s.Rejoin.Index; first < len(s.Items) {
		s.Items[first].Gap = max(s.Items[first].Gap, s.margin)
	}
	return &s.Galley
}

// stackerAt returns a stacker that holds the items before, in the state that it had on reaching a side float.
func (g *galley) stackerAt(float *pagebreak.Item, before []pagebreak.Item) *stacker {
	s := g.flow.newStacker(g.Room)
	s.Items = slices.Clone(before)
	s.box = g.floatBoxes[float.Entry]
	s.dropsMargins = false
	s.hasContent = true
	s.margin = float.Gap
	s.fill = float64(float.Fill)
	s.penalty = float.Penalty
	s.aboveFloats = float.AboveFloats
	// The item's events are the marks that waited for it, followed by the float's own.
	own := float.Draw.(*frame.Frame).Events
	s.events = slices.Clone(float.Events[:len(float.Events)-len(own)])
	return s
}

// endOfPlain returns the end of the paragraph or box that starts at an entry, or else that
// entry, if it holds a heading or more than plain lines.
func (f *Flow) endOfPlain(start int32) int32 {
	depth := 0
	for i, e := range f.entries[start:] {
		switch part := e.part.(type) {
		case Mark:
			continue
		case *Paragraph:
			if part.Cap != nil {
				return start
			}
		case boxStart:
			if e.box.KeepWithNext {
				return start
			}
			depth++
		case boxEnd:
			if depth == 0 {
				return start
			}
			depth--
		default:
			return start
		}
		if depth == 0 {
			return start + int32(i) + 1
		}
	}
	return start
}

// pastFloat returns the first item that comes of an entry or a later one. It reports false if that is still beside the
// side float at an index, or within the gap below it, or if another float is anchored on the way.
func (g *galley) pastFloat(index int, entry int32, gap Pt) (int, bool) {
	float := &g.Items[index]
	depth := -float.Gap
	for ; index < len(g.Items) && g.Items[index].Entry < entry; index++ {
		item := &g.Items[index]
		if slices.ContainsFunc(item.Events, callsFloat) {
			return 0, false
		}
		depth += item.Gap + item.Height
	}
	return index, depth >= float.Overhang+gap
}

func callsFloat(e frame.Event) bool {
	_, ok := e.Insert.(*pagebreak.Float)
	return ok
}

// pageful returns enough items to overfill a page, and the few that a scan looks ahead.
func pageful(items []pagebreak.Item, height Pt) []pagebreak.Item {
	const lookahead = 3
	for i := range items {
		// A gap may disappear at a break, so only a negative one is counted.
		height -= items[i].Height + min(items[i].Gap, 0)
		if height < 0 {
			return items[:min(i+lookahead, len(items))]
		}
	}
	return items
}
