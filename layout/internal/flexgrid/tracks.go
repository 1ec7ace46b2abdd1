package flexgrid

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// bytesPerTrack is a round figure for a row or a column while its grid is laid out.
const bytesPerTrack = 160

// track is a row or a column. It is sized as section 11 of the specification says, whose terms these are.
type track struct {
	min, max sizing
	// fraction is set for a flexible track.
	fraction content.Opt[float64]
	// isCollapsed is true of an empty track of auto-fit, which has no size and no gap.
	isCollapsed bool

	// base is the size so far, and limit is how far that may grow, which may be frame.Unlimited.
	base, limit Pt
	// mayGrowFreely is true for one step after the limit has ceased to be unlimited.
	mayGrowFreely bool
	// planned is the most that any item of those under way asks the track to grow.
	planned known

	position Pt
}

// sizing is one of a track's bounds.
type sizing struct {
	kind content.DimensionKind
	// length is for Exact and FitContent.
	length Pt
}

// newTrack resolves a track's lengths. A percentage of an unknown size is automatic.
func (c *Container) newTrack(given content.Track, size known) track {
	resolve := func(b content.Breadth) sizing {
		if b.Length.Percent != 0 && !size.IsSet {
			return sizing{}
		}
		return sizing{b.Kind, max(b.Length.Resolve(c.Em, size.Value), 0)}
	}
	t := track{min: resolve(given.Min), max: resolve(given.Max), fraction: given.Max.Fraction}
	t.base = t.min.length
	t.limit = frame.Unlimited
	if t.max.kind == content.Exact {
		t.limit = max(t.max.length, t.base)
	}
	return t
}

func (t *track) hasIntrinsicMin() bool  { return t.min.kind != content.Exact }
func (t *track) hasIntrinsicMax() bool  { return t.max.kind != content.Exact && !t.fraction.IsSet }
func (t *track) hasMaxContentMin() bool { return t.min.kind == content.MaxContent }
func (t *track) hasMaxContentMax() bool {
	return t.hasIntrinsicMax() && t.max.kind != content.MinContent
}
func (t *track) hasContentMin() bool { return t.min.kind == content.MinContent || t.hasMaxContentMin() }

// trackList is a grid's rows or its columns.
type trackList struct {
	tracks []track
	gap    Pt
}

// demand is what an item needs of the tracks that it covers, with its margins.
type demand struct {
	cells
	// minimum is the least that it can have, and the other two are what its content can use.
	minimum, minContent, maxContent Pt
}

func (l *trackList) covered(c cells) []track { return l.tracks[c.from:c.to] }

// gapsWithin returns what the gaps take of an item's area. No item covers a collapsed track.
func (l *trackList) gapsWithin(c cells) Pt { return l.gap * Pt(c.count()-1) }

func (l *trackList) crossesFlexible(c cells) bool {
	return slices.ContainsFunc(l.covered(c), func(t track) bool { return t.fraction.IsSet })
}

// fixedSize returns the most that an area can be, if all its tracks have a length for that.
func (l *trackList) fixedSize(c cells) known {
	size := l.gapsWithin(c)
	for _, t := range l.covered(c) {
		if t.max.kind != content.Exact {
			return known{}
		}
		size += max(t.max.length, t.min.length)
	}
	return content.Set(size)
}

// visibleCount is that of the tracks that have not collapsed.
func (l *trackList) visibleCount() (count int) {
	for i := range l.tracks {
		if !l.tracks[i].isCollapsed {
			count++
		}
	}
	return count
}

func (l *trackList) allGaps() Pt { return l.gap * Pt(max(l.visibleCount()-1, 0)) }

// total returns the size of all the tracks and gaps.
func (l *trackList) total() Pt {
	size := l.allGaps()
	for i := range l.tracks {
		size += l.tracks[i].base
	}
	return size
}

// fitContent grows the tracks that depend on their content, as section 11.5 says. Items that cover few tracks come
// first, and those that cross a flexible track come last, all together.
func (c *Container) fitContent(l *trackList, demands []demand) {
	var rigid, flexible []demand
	for _, d := range demands {
		switch {
		case l.crossesFlexible(d.cells):
			flexible = append(flexible, d)
		case d.count() > 1:
			rigid = append(rigid, d)
		default:
			l.tracks[d.from].fitSoleItem(d)
		}
	}
	for i := range l.tracks {
		l.tracks[i].limit = max(l.tracks[i].limit, l.tracks[i].base)
	}
	slices.SortStableFunc(rigid, func(a, b demand) int { return cmp.Compare(a.count(), b.count()) })
	for len(rigid) > 0 {
		c.Job.Check()
		alike := 1
		for alike < len(rigid) && rigid[alike].count() == rigid[0].count() {
			alike++
		}
		l.growBases(rigid[:alike], false)
		l.growLimits(rigid[:alike])
		rigid = rigid[alike:]
	}
	l.growBases(flexible, true)
	for i := range l.tracks {
		if t := &l.tracks[i]; t.limit >= frame.Unlimited {
			t.limit = t.base
		}
	}
}

// fitSoleItem grows a track for an item that covers no other.
func (t *track) fitSoleItem(d demand) {
	switch t.min.kind {
	case content.Automatic:
		t.base = max(t.base, d.minimum)
	case content.MinContent:
		t.base = max(t.base, d.minContent)
	case content.MaxContent:
		t.base = max(t.base, d.maxContent)
	default:
	}
	wanted := d.maxContent
	switch t.max.kind {
	case content.Exact:
		return
	case content.MinContent:
		wanted = d.minContent
	case content.FitContent:
		wanted = min(wanted, t.max.length)
	default:
	}
	if t.limit >= frame.Unlimited {
		t.limit = 0
	}
	t.limit = max(t.limit, wanted)
}

// maximize shares spare room equally among the tracks, up to their limits.
func (l *trackList) maximize(spare Pt) {
	shares := make([]share, len(l.tracks))
	for i := range l.tracks {
		shares[i] = share{track: &l.tracks[i], weight: 1, most: l.tracks[i].limit - l.tracks[i].base}
	}
	shareOut(spare, shares)
	for _, s := range shares {
		s.track.base += s.given
	}
}

// fractionToFill returns the size of 1fr at which some tracks, without their gaps, fill some room.
func fractionToFill(tracks []track, room Pt) Pt {
	var flexible []*track
	for i := range tracks {
		if t := &tracks[i]; t.fraction.Value > 0 {
			flexible = append(flexible, t)
		} else {
			room -= t.base
		}
	}
	// A track whose content needs more than its share keeps its size, and the others share the rest.
	// Those that need the most for each fr go first.
	needed := func(t *track) Pt { return t.base / Pt(t.fraction.Value) }
	slices.SortFunc(flexible, func(a, b *track) int { return cmp.Compare(needed(b), needed(a)) })
	var factors Pt
	for _, t := range flexible {
		factors += Pt(t.fraction.Value)
	}
	for _, t := range flexible {
		if needed(t) <= room/max(factors, 1) {
			return room / max(factors, 1)
		}
		room -= t.base
		factors -= Pt(t.fraction.Value)
	}
	return 0
}

// fractionForContent returns the size of 1fr at which no item has to wrap.
func (l *trackList) fractionForContent(demands []demand) (fraction Pt) {
	for i := range l.tracks {
		if t := &l.tracks[i]; t.fraction.IsSet {
			fraction = max(fraction, t.base/Pt(max(t.fraction.Value, 1)))
		}
	}
	for _, d := range demands {
		if l.crossesFlexible(d.cells) {
			fraction = max(fraction, fractionToFill(l.covered(d.cells), d.maxContent-l.gapsWithin(d.cells)))
		}
	}
	return fraction
}

func (l *trackList) expandFlexible(fraction Pt) {
	for i := range l.tracks {
		t := &l.tracks[i]
		t.base = max(t.base, fraction*Pt(t.fraction.Value))
	}
}

// fill grows the tracks into a known size.
func (l *trackList) fill(size Pt) {
	l.maximize(size - l.total())
	l.expandFlexible(fractionToFill(l.tracks, size-l.allGaps()))
}

// fillFreely grows the tracks as far as their content can use.
func (l *trackList) fillFreely(demands []demand) {
	for i := range l.tracks {
		l.tracks[i].base = l.tracks[i].limit
	}
	l.expandFlexible(l.fractionForContent(demands))
}

// align gives what the tracks leave of a size to the automatic ones, or else to the spaces around them all.
func (l *trackList) align(d direction, alignment content.Alignment, size Pt) {
	spare := size - l.total()
	var automatic []*track
	for i := range l.tracks {
		if t := &l.tracks[i]; t.max.kind == content.Automatic && !t.fraction.IsSet {
			automatic = append(automatic, t)
		}
	}
	if isStretching(alignment) && spare > 0 {
		for _, t := range automatic {
			t.base += spare / Pt(len(automatic))
		}
	}
	position, between := d.spread(alignment, spare, l.visibleCount())
	for i := range l.tracks {
		t := &l.tracks[i]
		t.position = position
		if !t.isCollapsed {
			position += t.base + l.gap + between
		}
	}
}

// area returns the start and the size of some tracks that have been aligned.
func (l *trackList) area(c cells) (start, size Pt) {
	first, last := &l.tracks[c.from], &l.tracks[c.to-1]
	return first.position, last.position + last.base - first.position
}
