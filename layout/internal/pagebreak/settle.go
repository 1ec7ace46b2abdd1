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
	isFollowed := map[*path]bool{}
	for _, last := range q.beam {
		places[&last.next] = true
		for p := last; p != nil && !isFollowed[p]; p = p.previous {
			isFollowed[p] = true
			if p.previous != nil {
				places[&p.end.from] = true
			}
		}
	}
	q.scans.keepOnly(func(s *scan) bool { return places[&s.from] })
	q.paths.keepOnly(func(p *path) bool { return isFollowed[p] })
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

// newScan returns one for a page.
func (q *search) newScan(region flow.Region, from cursor) *scan {
	s := q.scans.take(from.galley.IsOpen)
	*s = scan{Region: region, kind: pageRegion, from: from, rules: q.rules, taken: s.taken[:0]}
	return s
}

// newPath returns a copy of an option that is to be followed.
func (q *search) newPath(option *path) *path {
	p := q.paths.take(option.next.galley.IsOpen)
	*p = *option
	p.end.spendOnColumns()
	return p
}

// pool lends the scans or the paths of a search, and takes back those that have come to nothing.
type pool[T any] struct{ lent, idle []*T }

// take returns one with anything in it. Only if it may come back does the pool keep track of it.
func (p *pool[T]) take(mayComeBack bool) *T {
	var taken *T
	if last := len(p.idle) - 1; last >= 0 {
		taken = p.idle[last]
		p.idle = p.idle[:last]
	} else {
		taken = new(T)
	}
	if mayComeBack {
		p.lent = append(p.lent, taken)
	}
	return taken
}

func (p *pool[T]) keepOnly(isNeeded func(*T) bool) {
	kept := p.lent[:0]
	for _, lent := range p.lent {
		if isNeeded(lent) {
			kept = append(kept, lent)
		} else {
			p.idle = append(p.idle, lent)
		}
	}
	p.lent = kept
}
