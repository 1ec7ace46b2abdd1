package flexgrid

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// gridLayout is the work of arranging a grid.
type gridLayout struct {
	*arrangement
	items    []gridItem
	explicit [2]*explicitGrid
	// count is that of all the tracks along each axis, and leading that of those before the explicit grid.
	count, leading [2]int
	lists          [2]trackList
}

// gridItem is a placement with the cells that it covers.
type gridItem struct {
	*placement
	cells [2]cells
	// isPlaced is true along an axis where the item names a line.
	isPlaced  [2]bool
	alignment [2]content.Alignment
	// shim moves the item from the top or the bottom of its area, to share a baseline with others.
	shim Pt
}

// newGridLayout places the items in a grid whose width may be unknown.
func (a *arrangement) newGridLayout(width known) *gridLayout {
	l := &gridLayout{arrangement: a, items: make([]gridItem, len(a.items))}
	var height known
	if a.room.Around.IsCapped {
		height = content.Set(a.room.Around.Clamp(frame.Unlimited))
	}
	l.explicit[horizontal] = a.newExplicitGrid(horizontal, a.repetitions(horizontal, width, 0))
	l.explicit[vertical] = a.newExplicitGrid(vertical, a.repetitions(vertical, height, a.room.Around.Least))
	a.placed = make([]placement, len(a.items))
	for i, item := range a.items {
		a.placed[i].Item = item
		l.items[i].placement = &a.placed[i]
		l.items[i].alignment = [2]content.Alignment{a.selfAlignment(item, horizontal), a.selfAlignment(item, vertical)}
	}
	l.count, l.leading = a.placeItems(l.items, l.explicit)
	a.Job.Borrow(bytesPerTrack*(l.count[horizontal]+l.count[vertical]), a.Pos)
	l.resetTracks(vertical, definiteHeight(a.room))
	return l
}

func (a *arrangement) arrangeGrid() {
	l := a.newGridLayout(content.Set(a.room.Width))
	l.sizeColumns(l.lists[vertical].fixedSize)
	l.sizeRows()
	// The width of an item with a ratio may follow from the height of its rows, which is known only now.
	if slices.ContainsFunc(l.items, func(it gridItem) bool { return it.widthFollowsRows() }) {
		l.sizeColumns(func(rows cells) known {
			_, height := l.lists[vertical].area(rows)
			return content.Set(height)
		})
		l.sizeRows()
	}
	for i := range l.items {
		l.alignInArea(&l.items[i])
	}
	for _, child := range a.Absolutes {
		a.absoluteAreas = append(a.absoluteAreas, l.areaOf(child.Item))
	}
	l.chooseBaselines()
}

// gridWidths returns the widths that a grid can use.
func (c *Container) gridWidths() frame.Widths {
	a := &arrangement{Container: c, room: frame.Room{Full: frame.Unlimited, Around: c.OwnHeights}}
	l := a.newGridLayout(known{})
	l.resetTracks(horizontal, known{})
	columns := &l.lists[horizontal]
	demands := l.columnDemands(l.lists[vertical].fixedSize)
	c.fitContent(columns, demands)
	narrowest := columns.total()
	columns.fillFreely(demands)
	return frame.Widths{Min: narrowest, Max: columns.total()}
}

// resetTracks makes the tracks along an axis afresh, given the grid's size there.
func (l *gridLayout) resetTracks(along axis, size known) {
	explicit, leading := l.explicit[along], l.leading[along]
	tracks := make([]track, l.count[along])
	for i := range tracks {
		tracks[i] = l.newTrack(l.givenTrack(along, i-leading), size)
	}
	if explicit.collapsible.count() > 0 {
		isUsed := make([]bool, len(tracks))
		for _, it := range l.items {
			for i := it.cells[along].from; i < it.cells[along].to; i++ {
				isUsed[i] = true
			}
		}
		for i := leading + explicit.collapsible.from; i < leading+explicit.collapsible.to; i++ {
			if !isUsed[i] {
				nothing := sizing{kind: content.Exact}
				tracks[i] = track{min: nothing, max: nothing, isCollapsed: true}
			}
		}
	}
	l.lists[along] = trackList{tracks: tracks, gap: l.gap(along, size)}
}

// givenTrack returns the size of a track, which is counted from the start of the explicit grid.
func (l *gridLayout) givenTrack(along axis, index int) content.Track {
	explicit := l.explicit[along].tracks
	pattern := [2][]content.Track{l.AutoColumns, l.AutoRows}[along]
	switch {
	case index >= 0 && index < len(explicit):
		return explicit[index]
	case len(pattern) == 0:
		return content.Track{}
	case index < 0:
		return pattern[len(pattern)-1-(-index-1)%len(pattern)]
	default:
		return pattern[(index-len(explicit))%len(pattern)]
	}
}

func (l *gridLayout) direction(along axis) direction {
	return direction{axis: along, rightToLeft: l.RightToLeft}
}

// stretches reports whether an item fills its area along an axis. A picture, and the height of anything with a ratio,
// do so only if they are told to.
func (it *gridItem) stretches(along axis) bool {
	if !it.canStretch(along) || !isStretching(it.alignment[along]) {
		return false
	}
	if it.alignment[along].Mode == content.AlignStretch {
		return true
	}
	if it.IsPicture || it.Ratio != 0 && along == vertical {
		return false
	}
	return it.Ratio == 0 || !it.heightBeforeWidth().IsSet
}

func (it *gridItem) widthFollowsRows() bool {
	return it.Ratio != 0 && (it.stretches(vertical) || isRelative(it.Size[vertical]) || isRelative(it.Max[vertical]))
}

// heightBeforeWidth returns the height that an item has whatever its width, if there is one.
func (it *gridItem) heightBeforeWidth() known {
	if area := it.around[vertical]; area.IsSet && it.stretches(vertical) {
		return content.Set(it.exactHeights().clamp(area.Value - it.margins(vertical)))
	}
	return it.givenHeight()
}

// sizeColumns sizes and aligns the columns, given what is known of the height of some rows.
func (l *gridLayout) sizeColumns(heightOf func(rows cells) known) {
	l.resetTracks(horizontal, content.Set(l.room.Width))
	columns := &l.lists[horizontal]
	l.fitContent(columns, l.columnDemands(heightOf))
	columns.fill(l.room.Width)
	columns.align(l.direction(horizontal), l.JustifyContent, l.room.Width)
}

// setWidth sizes an item across an area.
func (l *gridLayout) setWidth(it *gridItem, area [2]known) {
	it.box = l.resolve(it.Item, area, l.room.Full)
	if it.stretches(horizontal) {
		it.stretch(horizontal, area[horizontal].Value)
	} else {
		it.size[horizontal] = it.ownWidth(it.heightBeforeWidth())
	}
	if !l.CSSModel {
		it.size[horizontal] = min(it.size[horizontal], max(area[horizontal].Value-it.margins(horizontal), 0))
	}
}

func (l *gridLayout) columnDemands(heightOf func(rows cells) known) (demands []demand) {
	for i := range l.items {
		it := &l.items[i]
		it.box = l.resolve(it.Item, [2]known{vertical: heightOf(it.cells[vertical])}, l.room.Full)
		height := it.heightBeforeWidth()
		outer := it.outerWidths(height)
		d := demand{cells: it.cells[horizontal], minContent: outer.least, maxContent: outer.most}
		d.minimum = l.minimum(it, horizontal, outer.least, it.widthBounds(height).least)
		demands = append(demands, d)
	}
	return demands
}

// minimum returns the least outer size that an item can have along an axis, as section 6.6 says, given the outer size
// of its content and its own lower bound.
func (l *gridLayout) minimum(it *gridItem, along axis, ofContent, least Pt) Pt {
	if size := it.Size[along]; size.Kind != content.Automatic && !isRelative(size) {
		return ofContent
	}
	least += it.margins(along)
	list, covered := &l.lists[along], it.cells[along]
	hasAutomaticTrack := slices.ContainsFunc(list.covered(covered), func(t track) bool {
		return t.min.kind == content.Automatic
	})
	switch {
	case it.Min[along].Kind != content.Automatic, it.Clips, l.isSqueezed && along == horizontal:
		return least
	case !hasAutomaticTrack, covered.count() > 1 && list.crossesFlexible(covered):
		return least
	default:
		return max(min(ofContent, list.fixedSize(covered).Or(ofContent)), least)
	}
}

// sizeRows sizes and aligns the rows, and finds the grid's height.
func (l *gridLayout) sizeRows() {
	for i := range l.items {
		it := &l.items[i]
		_, width := l.lists[horizontal].area(it.cells[horizontal])
		l.setWidth(it, [2]known{horizontal: content.Set(width)})
		it.size[vertical] = it.ownHeight(it.size[horizontal])
		it.hasDefiniteHeight = it.hasOwnHeight()
	}
	l.shimBaselines()
	rows := &l.lists[vertical]
	l.height = l.room.Around.Least
	if !l.room.Around.IsDefinite {
		rows.fillFreely(l.fitRows(known{}))
		l.height = l.room.Around.Clamp(rows.total())
	}
	// Bounds on the height, and percentages of it, take effect once it is known.
	if l.room.Around.IsDefinite || l.height != rows.total() || l.hasRelativeRows() {
		l.fitRows(content.Set(l.height))
		rows.fill(l.height)
	}
	rows.align(l.direction(vertical), l.AlignContent, l.height)
}

// fitRows makes the rows afresh, just large enough for their items.
func (l *gridLayout) fitRows(height known) (demands []demand) {
	l.resetTracks(vertical, height)
	for i := range l.items {
		it := &l.items[i]
		outer := it.outerSize(vertical)
		least := l.minimum(it, vertical, outer, it.heightBounds(it.size[horizontal]).least)
		demands = append(demands, demand{it.cells[vertical], least + it.shim, outer + it.shim, outer + it.shim})
	}
	l.fitContent(&l.lists[vertical], demands)
	return demands
}

func (l *gridLayout) hasRelativeRows() bool {
	isShare := func(t content.Track) bool { return t.Min.Length.Percent != 0 || t.Max.Length.Percent != 0 }
	return l.RowGap.Percent != 0 || slices.ContainsFunc(l.explicit[vertical].tracks, isShare) ||
		slices.ContainsFunc(l.AutoRows, isShare)
}

func (it *gridItem) sharesBaseline() bool {
	return isByBaseline(it.alignment[vertical]) && !it.hasAutoMargin(vertical)
}

// shimBaselines aligns first baselines in the first row of each item, and last baselines in the last.
func (l *gridLayout) shimBaselines() {
	type group struct {
		line   int
		isLast bool
	}
	measure := func(it *gridItem) (group, Pt) {
		if it.alignment[vertical].Mode == content.AlignBaseline {
			return group{it.cells[vertical].from, false}, it.margin[vertical].start + it.baseline(false)
		}
		return group{it.cells[vertical].to, true}, it.margin[vertical].end + it.size[vertical] - it.baseline(true)
	}
	farthest := map[group]Pt{}
	for i := range l.items {
		if it := &l.items[i]; it.sharesBaseline() {
			own, distance := measure(it)
			farthest[own] = max(farthest[own], distance)
		}
	}
	for i := range l.items {
		if it := &l.items[i]; it.sharesBaseline() {
			own, distance := measure(it)
			it.shim = farthest[own] - distance
		}
	}
}

// alignInArea gives an item its final size and its position.
func (l *gridLayout) alignInArea(it *gridItem) {
	left, width := l.lists[horizontal].area(it.cells[horizontal])
	top, height := l.lists[vertical].area(it.cells[vertical])
	l.setWidth(it, [2]known{content.Set(width), content.Set(height)})
	if it.stretches(vertical) {
		it.stretch(vertical, height)
	} else {
		it.size[vertical] = it.ownHeight(it.size[horizontal])
		it.hasDefiniteHeight = it.hasOwnHeight()
	}
	it.top, it.bottom = top, top+height

	left += l.direction(horizontal).place(&it.box, it.alignment[horizontal], width-it.outerSize(horizontal))
	top += l.direction(vertical).place(&it.box, it.alignment[vertical], height-it.outerSize(vertical))
	if it.alignment[vertical].Mode == content.AlignLastBaseline {
		top -= it.shim
	} else {
		top += it.shim
	}
	it.position = [2]Pt{left + it.margin[horizontal].start, top + it.margin[vertical].start}
}

// chooseBaselines takes them from the first and the last row that has an item. There an item that is aligned by its
// baseline comes before one that is not, and otherwise the outermost wins.
func (l *gridLayout) chooseBaselines() {
	if len(l.items) == 0 {
		return
	}
	rank := func(it gridItem, mode content.AlignMode) []int {
		unaligned := 1
		if it.sharesBaseline() && it.alignment[vertical].Mode == mode {
			unaligned = 0
		}
		if mode == content.AlignBaseline {
			return []int{it.cells[vertical].from, unaligned, it.cells[horizontal].from}
		}
		return []int{-it.cells[vertical].to, unaligned, -it.cells[horizontal].to}
	}
	best := func(mode content.AlignMode) *placement {
		compare := func(a, b gridItem) int { return slices.Compare(rank(a, mode), rank(b, mode)) }
		return slices.MinFunc(l.items, compare).placement
	}
	l.firstItem = best(content.AlignBaseline)
	l.lastItem = best(content.AlignLastBaseline)
}
