package flexgrid

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// growth is one step of making room for items that cover several tracks, as section 11.5.1 describes them.
type growth struct {
	// affects says which tracks grow, and takesExcess which of those go on beyond their limits, if any of them does.
	affects, takesExcess func(*track) bool
	needed               func(demand) Pt
	// ofLimit grows the limit rather than the base. ofFlexible grows flexible tracks only, each by its fraction.
	ofLimit, ofFlexible bool
}

func minimumOf(d demand) Pt    { return d.minimum }
func minContentOf(d demand) Pt { return d.minContent }
func maxContentOf(d demand) Pt { return d.maxContent }

func (l *trackList) growBases(demands []demand, ofFlexible bool) {
	for _, g := range [...]growth{
		{affects: (*track).hasIntrinsicMin, takesExcess: (*track).hasIntrinsicMax, needed: minimumOf},
		{affects: (*track).hasContentMin, takesExcess: (*track).hasIntrinsicMax, needed: minContentOf},
		{affects: (*track).hasMaxContentMin, takesExcess: (*track).hasMaxContentMax, needed: maxContentOf},
	} {
		g.ofFlexible = ofFlexible
		for _, t := range l.plan(g, demands) {
			t.base += t.planned.Value
			t.limit = max(t.limit, t.base)
			t.planned = known{}
		}
	}
}

func (l *trackList) growLimits(demands []demand) {
	g := growth{affects: (*track).hasIntrinsicMax, takesExcess: (*track).hasIntrinsicMax, ofLimit: true}
	g.needed = minContentOf
	grown := l.plan(g, demands)
	for _, t := range grown {
		t.mayGrowFreely = t.limit >= frame.Unlimited
		t.limit = g.sizeOf(t) + t.planned.Value
		t.planned = known{}
	}
	g.affects = (*track).hasMaxContentMax
	g.needed = maxContentOf
	for _, t := range l.plan(g, demands) {
		t.limit += t.planned.Value
		t.planned = known{}
	}
	for _, t := range grown {
		t.mayGrowFreely = false
	}
}

// sizeOf returns the size that is to grow.
func (g *growth) sizeOf(t *track) Pt {
	if g.ofLimit && t.limit < frame.Unlimited {
		return t.limit
	}
	return t.base
}

// headroom returns how far a track grows before any goes beyond its limit.
func (g *growth) headroom(t *track) Pt {
	if !g.ofLimit {
		return min(t.limit-t.base, g.fitContentRoom(t))
	}
	if t.limit < frame.Unlimited && !t.mayGrowFreely {
		return 0
	}
	return g.fitContentRoom(t)
}

// fitContentRoom returns how far a track is from the length of its fit-content(), if it has one.
func (g *growth) fitContentRoom(t *track) Pt {
	if t.max.kind != content.FitContent {
		return frame.Unlimited
	}
	return max(t.max.length-g.sizeOf(t), 0)
}

// plan sets each track's planned growth to the most that one of the items asks of it, and returns those tracks.
// No track grows until all items have asked, so their order does not matter.
func (l *trackList) plan(g growth, demands []demand) (affected []*track) {
	var shares []share
	for _, d := range demands {
		lack := g.needed(d) - l.gapsWithin(d.cells)
		shares = shares[:0]
		for i := d.from; i < d.to; i++ {
			t := &l.tracks[i]
			lack -= g.sizeOf(t)
			if g.affects(t) && t.fraction.IsSet == g.ofFlexible {
				shares = append(shares, share{track: t, weight: Pt(t.fraction.Or(1)), most: g.headroom(t)})
			}
		}
		g.distribute(lack, shares)
		for _, s := range shares {
			if !s.track.planned.IsSet {
				affected = append(affected, s.track)
			}
			s.track.planned = content.Set(max(s.track.planned.Value, s.given))
		}
	}
	return affected
}

// distribute shares out what an item lacks: up to the tracks' limits, and then beyond them.
func (g *growth) distribute(lack Pt, shares []share) {
	if !slices.ContainsFunc(shares, func(s share) bool { return s.weight > 0 }) {
		for i := range shares {
			shares[i].weight = 1
		}
	}
	lack = shareOut(lack, shares)
	for i := range shares {
		s := &shares[i]
		s.most = 0
		if g.takesExcess(s.track) {
			s.most = max(g.fitContentRoom(s.track)-s.given, 0)
		}
	}
	lack = shareOut(lack, shares)
	if g.ofLimit {
		return
	}
	for i := range shares {
		shares[i].most = frame.Unlimited
	}
	shareOut(lack, shares)
}

// share is a track's part in some room.
type share struct {
	track *track
	// most is how much more it can take.
	weight, most, given Pt
}

// shareOut adds room to shares in proportion to their weights, and returns what none of them can take.
// It changes their order.
func shareOut(room Pt, shares []share) (left Pt) {
	if room <= 0 {
		return 0
	}
	// Those that are full soonest go first, so that what they cannot take goes to the others.
	slices.SortStableFunc(shares, func(a, b share) int { return cmp.Compare(a.most*b.weight, b.most*a.weight) })
	var weights Pt
	for _, s := range shares {
		weights += s.weight
	}
	for i := range shares {
		s := &shares[i]
		if s.weight == 0 {
			continue
		}
		part := min(room*s.weight/max(weights, s.weight), s.most)
		s.given += part
		room -= part
		weights -= s.weight
	}
	return room
}
