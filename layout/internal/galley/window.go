package galley

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// A chapter's galley is a window on its items: it is stacked some pages ahead of the search for page breaks, and
// drops the items of the pages that have been settled. The same stacker goes on throughout, so the items are just
// those of a galley that is stacked at once.

// itemsPerStep is how many items a window gains at least each time that it moves.
const itemsPerStep = 1024

// mayHaveWindow is false where a variant may look any distance ahead for the end of a side float.
func (f *Flow) mayHaveWindow() bool {
	return f.isPaged && !slices.ContainsFunc(f.entries, func(e entry) bool {
		_, isSideFloat := e.part.(*SideFloat)
		return isSideFloat
	})
}

// stackAhead stacks entries until the galley has some number of items and can pause, or else to the end of the flow.
func (s *stacker) stackAhead(items int) {
	for end := int32(len(s.flow.entries)); s.entry < end; s.stackRange(s.entry, s.entry+1) {
		if len(s.Items) >= items && s.canPause() {
			s.IsOpen = true
			s.paused = s
			return
		}
	}
	s.IsOpen = false
	s.paused = nil
	s.finish()
}

// canPause reports whether the items so far are final, but for the last.
func (s *stacker) canPause() bool {
	if len(s.markers)+len(s.exclusions)+len(s.unstarted)+len(s.unfinished) > 0 {
		return false
	}
	// A scan looks past blanks to see whether any text follows.
	if last := &s.Items[len(s.Items)-1]; last.Draw == nil && last.Block == nil {
		return false
	}
	// These boxes go back over their items when they end.
	for box := s.box; box.parent != nil; box = box.parent {
		if box.KeepTogether || box.isMeasured || pagebreak.IsSetApart(box.Style) {
			return false
		}
	}
	return true
}

// Advance implements pagebreak.Source.
func (g *galley) Advance(dropped int) {
	s := g.paused
	g.Items = slices.Delete(g.Items, 0, dropped)
	for box := s.box; box != nil; box = box.parent {
		if box.firstItem > 0 {
			box.firstItem = max(box.firstItem-dropped, 0)
		}
	}
	s.lastAnchor -= dropped
	g.displaced = slices.DeleteFunc(g.displaced, func(r itemRange) bool { return r.last < dropped })
	for i := range g.displaced {
		g.displaced[i].first -= dropped
		g.displaced[i].last -= dropped
	}
	// Growing by a share keeps the time linear, even if nothing can be dropped.
	s.stackAhead(len(g.Items) + max(itemsPerStep, len(g.Items)/2))
	g.flow.borrowItems(g)
}
