package pagebreak

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/internal/flow"
)

// The paths of the beam soon share all but their last few pages. The pages that they share are settled: they are
// assembled, and what led to them is let go, so that a long chapter takes no more scratch memory than a short one.

// lookahead is how many items a scan may look at beyond those that it takes.
const lookahead = 3

// reachesOpenEnd reports whether a scan that has run might have found more, had its galley been stacked further.
func (s *scan) reachesOpenEnd() bool {
	g := s.from.galley
	return g.IsOpen && s.from.index+len(s.taken)+lookahead >= len(g.Items)
}

// advance settles what pages it can, and has a galley drop the items that no path needs, and stack more.
func (q *search) advance(g *Galley) {
	// A complete path may differ from all the others, and the search is then nearly over anyway.
	if q.best != nil {
		g.Source.Advance(0)
		return
	}
	q.settle()
	// places has every position in the galley that is still held.
	places := map[*cursor]bool{}
	for _, last := range q.beam {
		places[&last.next] = true
		for p := last; p.previous != nil; p = p.previous {
			places[&p.end.from] = true
		}
	}
	q.scans = slices.DeleteFunc(q.scans, func(s *scan) bool {
		isIdle := !places[&s.from]
		if isIdle {
			q.idle = append(q.idle, s)
		}
		return isIdle
	})
	dropped := len(g.Items)
	for place := range places {
		if place.galley == g {
			dropped = min(dropped, place.index)
		}
	}
	for place := range places {
		if place.galley == g {
			place.index -= dropped
		}
	}
	g.Source.Advance(dropped)
}

// settle assembles the pages that all the paths share. Those paths then start after them.
func (q *search) settle() {
	ancestors := slices.Clone(q.beam)
	for slices.ContainsFunc(ancestors, func(p *path) bool { return p != ancestors[0] }) {
		for i, p := range ancestors {
			ancestors[i] = p.previous
		}
	}
	shared := ancestors[0]
	q.settled = append(q.settled, shared.pages()...)
	shared.previous = nil
	shared.end = candidate{}
}

// newScan returns one for a page, in the memory of an idle one if there is any.
func (q *search) newScan(region flow.Region, from cursor) *scan {
	var s *scan
	if last := len(q.idle) - 1; last >= 0 {
		s = q.idle[last]
		q.idle = q.idle[:last]
	} else {
		s = new(scan)
	}
	*s = scan{Region: region, kind: pageRegion, from: from, rules: q.rules, taken: s.taken[:0]}
	if from.galley.IsOpen {
		q.scans = append(q.scans, s)
	}
	return s
}
