package flexgrid

import (
	"math"

	"github.com/kitty-typeset/kitty/layout/content"
)

// flexLine is the items that share a row or a column of a flex container.
type flexLine struct {
	items []flexItem
	// length is what the items and the gaps between them would take if none flexed.
	length Pt
	// position and breadth are along the cross axis.
	position, breadth Pt
	// firstBaseline is the distance from the line's start of the first baselines that are aligned, and lastBaseline
	// the distance from its end of the last ones.
	firstBaseline, lastBaseline Pt
}

// flex gives the items of a line their sizes along it, as section 9.7 says.
func (l *flexLayout) flex(line *flexLine) {
	along := l.main.axis
	grows := line.length < l.size[along]
	factor := func(it *flexItem) Pt {
		if grows {
			return Pt(it.Grow)
		}
		return Pt(it.Shrink.Or(1))
	}
	// A large item gives up more than a small one, so that the small one does not vanish first.
	weight := func(it *flexItem) Pt {
		if grows {
			return factor(it)
		}
		return factor(it) * (it.basis - it.edges[along])
	}
	for i := range line.items {
		it := &line.items[i]
		it.size[along] = it.hypothetical()
		it.isFrozen = factor(it) == 0 || grows && it.basis > it.size[along] || !grows && it.basis < it.size[along]
		if !it.isFrozen {
			it.size[along] = it.basis
		}
	}

	initialSpare := l.spareAlong(line)
	// Each round freezes at least one item, at the bound that it has passed.
	for {
		l.Job.Check()
		var flexible []*flexItem
		var factors, weights Pt
		for i := range line.items {
			if it := &line.items[i]; !it.isFrozen {
				it.size[along] = it.basis
				flexible = append(flexible, it)
				factors += factor(it)
				weights += weight(it)
			}
		}
		if len(flexible) == 0 {
			return
		}
		spare := l.spareAlong(line)
		// Factors that add up to less than 1 take only that share of the room.
		if share := initialSpare * factors; factors < 1 && math.Abs(float64(share)) < math.Abs(float64(spare)) {
			spare = share
		}
		var violation Pt
		for _, it := range flexible {
			if weights > 0 {
				it.size[along] += spare * weight(it) / weights
			}
			violation += it.allowed.clamp(it.size[along]) - it.size[along]
		}
		for _, it := range flexible {
			clamped := it.allowed.clamp(it.size[along])
			it.isFrozen = violation == 0 || violation*(clamped-it.size[along]) > 0
			it.size[along] = clamped
		}
	}
}

// spareAlong returns the room that the items of a line leave at their present sizes.
func (l *flexLayout) spareAlong(line *flexLine) Pt {
	spare := l.size[l.main.axis] - l.gapAlong(l.main)*Pt(len(line.items)-1)
	for i := range line.items {
		spare -= line.items[i].outerSize(l.main.axis)
	}
	return spare
}

// measureAcross gives the items their sizes before any stretching, and the line the breadth that holds them.
func (l *flexLayout) measureAcross(line *flexLine) {
	across := l.cross.axis
	var afterFirst, beforeLast Pt
	for i := range line.items {
		it := &line.items[i]
		if across == horizontal {
			it.size[horizontal] = l.widthInColumn(it, content.Set(it.size[vertical]))
			it.hasDefiniteHeight = l.room.Around.IsDefinite || it.hasDefiniteBasis || it.Ratio != 0
		} else if !l.stretchedSize(it).IsSet {
			it.size[vertical] = it.ownHeight(it.size[horizontal])
			it.hasDefiniteHeight = it.hasOwnHeight()
		}
		outer := it.outerSize(across)
		switch {
		case !isByBaseline(it.alignment) || it.hasAutoMargin(across):
			line.breadth = max(line.breadth, outer)
		case it.alignment.Mode == content.AlignBaseline:
			baseline := l.baselineAcross(it)
			line.firstBaseline = max(line.firstBaseline, baseline)
			afterFirst = max(afterFirst, outer-baseline)
		default:
			baseline := l.baselineAcross(it)
			line.lastBaseline = max(line.lastBaseline, outer-baseline)
			beforeLast = max(beforeLast, baseline)
		}
	}
	line.breadth = max(line.breadth, line.firstBaseline+afterFirst, beforeLast+line.lastBaseline)
}

// baselineAcross returns the distance of the baseline that an item is aligned by from the outer edge that faces the
// start of its line. Text has no baseline that runs down the page, so in a column the left border stands in.
func (l *flexLayout) baselineAcross(it *flexItem) Pt {
	across := l.cross.axis
	distance := it.margin[across].start
	if across == vertical {
		distance += it.baseline(it.alignment.Mode == content.AlignLastBaseline)
	} else if l.RightToLeft {
		distance += it.size[horizontal]
	}
	if l.cross.isReversed {
		return it.outerSize(across) - distance
	}
	return distance
}

// unreversed returns the distance from the top, or from where text starts, of something placed in a direction.
func (l *flexLayout) unreversed(d direction, position, size Pt) Pt {
	if d.isReversed {
		return l.size[d.axis] - position - size
	}
	return position
}

// placeAlong gives a line's spare room to automatic margins, or else to the container's alignment.
func (l *flexLayout) placeAlong(line *flexLine) {
	along := l.main.axis
	autoMargins := 0
	for i := range line.items {
		auto := line.items[i].autoMargin[along]
		if auto.start {
			autoMargins++
		}
		if auto.end {
			autoMargins++
		}
	}
	spare := l.spareAlong(line)
	var perMargin Pt
	if autoMargins > 0 && spare > 0 {
		perMargin = spare / Pt(autoMargins)
		spare = 0
	}
	position, between := l.main.spread(l.JustifyContent, spare, len(line.items))
	for i := range line.items {
		it := &line.items[i]
		auto, outer := it.autoMargin[along], it.outerSize(along)
		if l.main.isReversed {
			auto = auto.swapped()
		}
		if auto.start {
			position += perMargin
		}
		start := l.unreversed(l.main, position, outer)
		it.position[along] = start + it.margin[along].start
		if along == vertical {
			it.top, it.bottom = start, start+outer
		}
		position += outer + l.gapAlong(l.main) + between
		if auto.end {
			position += perMargin
		}
	}
}

// placeAcross stretches and aligns each item in its line.
func (l *flexLayout) placeAcross(line *flexLine) {
	across := l.cross.axis
	for i := range line.items {
		it := &line.items[i]
		if it.stretches(across) {
			it.stretch(across, line.breadth)
		}
		outer := it.outerSize(across)
		var offset Pt
		switch {
		case !isByBaseline(it.alignment) || it.hasAutoMargin(across):
			offset = l.cross.place(&it.box, it.alignment, line.breadth-outer)
		case it.alignment.Mode == content.AlignBaseline:
			offset = line.firstBaseline - l.baselineAcross(it)
		default:
			offset = line.breadth - line.lastBaseline - l.baselineAcross(it)
		}
		it.position[across] = l.unreversed(l.cross, line.position+offset, outer) + it.margin[across].start
		if across == vertical {
			it.top = l.unreversed(l.cross, line.position, line.breadth)
			it.bottom = it.top + line.breadth
		}
	}
}

// stretch makes the item fill some room with its margins, as far as its bounds allow.
func (p *placement) stretch(along axis, room Pt) {
	room -= p.margins(along)
	if along == horizontal {
		p.size[horizontal] = p.widthBounds(p.givenHeight()).clamp(room)
		return
	}
	p.size[vertical] = p.heightBounds(p.size[horizontal]).clamp(room)
	if p.IsPicture {
		p.size[vertical] = min(p.size[vertical], p.full) // It cannot be split.
	}
	p.hasDefiniteHeight = true
	p.isStretched = p.size[vertical] == room
}
