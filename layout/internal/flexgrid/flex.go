package flexgrid

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// flexLayout is the work of arranging a flex container, which follows section 9 of the specification.
type flexLayout struct {
	*arrangement
	// Items follow each other along the main axis, and lines along the cross axis.
	main, cross direction
	// around is the container's size as far as it is known beforehand, and size is what it comes to.
	around [2]known
	size   [2]Pt
	items  []flexItem
	lines  []flexLine
}

// flexItem is a placement with the sizes along the main axis that lead to it.
type flexItem struct {
	*placement
	alignment content.Alignment
	// basis is its size before flexing, and allowed bounds its size after.
	basis   Pt
	allowed bounds
	// hasDefiniteBasis is false if the basis comes from the content.
	hasDefiniteBasis bool
	isFrozen         bool
}

// hypothetical is the size that the item would have if it did not flex.
func (it *flexItem) hypothetical() Pt { return it.allowed.clamp(it.basis) }

func (it *flexItem) stretches(along axis) bool {
	return isStretching(it.alignment) && it.canStretch(along)
}

func (c *Container) flexDirections() (main, cross direction) {
	main.rightToLeft = c.RightToLeft
	if c.Direction == content.FlexColumn || c.Direction == content.FlexColumnReverse {
		main.axis = vertical
	}
	main.isReversed = c.Direction == content.FlexRowReverse || c.Direction == content.FlexColumnReverse
	return main, direction{main.axis.other(), c.RightToLeft, c.Wrap == content.WrapLinesReverse}
}

func (a *arrangement) newFlexLayout(around [2]known) *flexLayout {
	l := &flexLayout{arrangement: a, around: around}
	l.main, l.cross = a.flexDirections()
	a.placed = make([]placement, len(a.items))
	l.items = make([]flexItem, len(a.items))
	for i, item := range a.items {
		a.placed[i].box = a.resolve(item, around, a.room.Full)
		l.items[i] = flexItem{placement: &a.placed[i], alignment: a.selfAlignment(item, l.cross.axis)}
	}
	return l
}

func (a *arrangement) arrangeFlex() {
	l := a.newFlexLayout([2]known{content.Set(a.room.Width), definiteHeight(a.room)})
	l.findBases()
	l.breakLines()
	for i := range l.lines {
		l.flex(&l.lines[i])
		l.measureAcross(&l.lines[i])
	}
	l.placeLines()
	for i := range l.lines {
		l.placeAlong(&l.lines[i])
		l.placeAcross(&l.lines[i])
	}
	a.height = l.size[vertical]
	l.chooseBaselines()
}

func (l *flexLayout) gapAlong(d direction) Pt { return l.gap(d.axis, l.around[d.axis]) }

func (l *flexLayout) findBases() {
	for i := range l.items {
		if l.main.axis == horizontal {
			l.findWidthBasis(&l.items[i])
		} else {
			l.findHeightBasis(&l.items[i])
		}
	}
}

// stretchedSize returns the room that an item is stretched over, if that is known before any line is.
func (l *flexLayout) stretchedSize(it *flexItem) known {
	across := l.cross.axis
	if l.Wrap != content.SingleLine || !l.around[across].IsSet || !it.stretches(across) {
		return known{}
	}
	return content.Set(l.around[across].Value - it.margins(across))
}

// heightInRow returns the height that an item has whatever its width, if there is one.
func (l *flexLayout) heightInRow(it *flexItem) known {
	if room := l.stretchedSize(it); room.IsSet {
		return content.Set(it.exactHeights().clamp(room.Value))
	}
	return it.givenHeight()
}

func (l *flexLayout) basisOf(it *flexItem) content.Dimension {
	switch {
	case it.Basis.Kind == content.Automatic:
		return it.Size[l.main.axis]
	case it.BasisIsShare && !l.around[l.main.axis].IsSet:
		return content.Dimension{Kind: content.MaxContent}
	default:
		return it.Basis
	}
}

// hasAutomaticMinimum reports whether an item refuses to shrink below its content.
func (l *flexLayout) hasAutomaticMinimum(it *flexItem) bool {
	return it.Min[l.main.axis].Kind == content.Automatic && !it.Clips
}

func (l *flexLayout) findWidthBasis(it *flexItem) {
	height := l.heightInRow(it)
	it.hasDefiniteBasis = it.exact(horizontal, l.basisOf(it)).IsSet
	basis := it.widthOf(l.basisOf(it), height)
	if !basis.IsSet {
		basis.Value = it.contentWidths(height).most
	}
	it.basis = basis.Value
	it.allowed = it.widthBounds(height)
	if l.hasAutomaticMinimum(it) && !l.isSqueezed {
		given := it.widthOf(it.Size[horizontal], height).Or(frame.Unlimited)
		it.allowed.least = min(it.contentWidths(height).least, given, it.allowed.most)
	}
}

// widthInColumn returns the width of an item before its line is known, given its height if that is known.
func (l *flexLayout) widthInColumn(it *flexItem, height known) Pt {
	if room := l.stretchedSize(it); room.IsSet {
		return it.widthBounds(height).clamp(room.Value)
	}
	if !l.CSSModel && l.around[horizontal].IsSet {
		return min(it.ownWidth(height), max(l.room.Width-it.margins(horizontal), 0))
	}
	return it.ownWidth(height)
}

func (l *flexLayout) findHeightBasis(it *flexItem) {
	width := l.widthInColumn(it, known{})
	basis := it.exact(vertical, l.basisOf(it))
	it.hasDefiniteBasis = basis.IsSet
	if !basis.IsSet {
		basis.Value = it.contentHeight(width)
	}
	it.basis = basis.Value
	it.allowed = it.heightBounds(width)
	if l.hasAutomaticMinimum(it) {
		given := it.exact(vertical, it.Size[vertical]).Or(frame.Unlimited)
		it.allowed.least = max(it.allowed.least, min(it.contentHeight(width), given, it.allowed.most))
	}
}

// breakLines shares the items out among lines, and finds the container's size along them.
func (l *flexLayout) breakLines() {
	along, gap := l.main.axis, l.gapAlong(l.main)
	room := l.room.Width
	if along == vertical {
		room = l.room.Around.Clamp(frame.Unlimited)
	}
	var longest Pt
	for rest := l.items; len(rest) > 0; {
		count, length := 0, -gap
		for ; count < len(rest); count++ {
			longer := length + gap + rest[count].hypothetical() + rest[count].margins(along)
			if count > 0 && l.Wrap != content.SingleLine && longer > room+wrapSlack {
				break
			}
			length = longer
		}
		l.lines = append(l.lines, flexLine{items: rest[:count], length: length})
		longest = max(longest, length)
		rest = rest[count:]
	}
	l.size[horizontal] = l.room.Width
	if along == vertical {
		l.size[vertical] = l.room.Around.Clamp(longest)
	}
}

// wrapSlack is how far a line may be too long. Three columns of 33.3334% share a line in a browser, which rounds each
// down to a 64th of a pixel.
const wrapSlack = 0.75 / 64

// placeLines finds the container's size across the lines, and the size and the position of each.
func (l *flexLayout) placeLines() {
	across, gap := l.cross.axis, l.gapAlong(l.cross)
	needed := gap * Pt(max(len(l.lines)-1, 0))
	for i := range l.lines {
		needed += l.lines[i].breadth
	}
	if across == vertical {
		l.size[vertical] = l.room.Around.Clamp(needed)
	}
	spare := l.size[across] - needed
	var position, between, growth Pt
	switch {
	case l.Wrap == content.SingleLine:
		growth = spare
	case isStretching(l.AlignContent) && spare > 0:
		growth = spare / Pt(max(len(l.lines), 1))
	default:
		position, between = l.cross.spread(l.AlignContent, spare, len(l.lines))
	}
	for i := range l.lines {
		line := &l.lines[i]
		line.position = position
		line.breadth += growth
		position += line.breadth + gap + between
	}
}

// chooseBaselines takes them from the lines and items that are first and last on the page.
func (l *flexLayout) chooseBaselines() {
	if len(l.lines) == 0 {
		return
	}
	first, last := &l.lines[0], &l.lines[len(l.lines)-1]
	if l.cross.isReversed {
		first, last = last, first
	}
	l.firstItem = l.baselineItem(first, content.AlignBaseline)
	l.lastItem = l.baselineItem(last, content.AlignLastBaseline)
}

// baselineItem returns the item that has a line's first or last baseline.
func (l *flexLayout) baselineItem(line *flexLine, mode content.AlignMode) *placement {
	isAligned := func(it flexItem) bool { return it.alignment.Mode == mode && !it.hasAutoMargin(vertical) }
	if i := slices.IndexFunc(line.items, isAligned); i >= 0 && l.main.axis == horizontal {
		return line.items[i].placement
	}
	if l.main.isReversed == (mode == content.AlignBaseline) {
		return line.items[len(line.items)-1].placement
	}
	return line.items[0].placement
}

// flexWidths returns the widths that a flex container can use.
func (c *Container) flexWidths() frame.Widths {
	a := &arrangement{Container: c, room: frame.Room{Full: frame.Unlimited, Around: c.OwnHeights}}
	l := a.newFlexLayout([2]known{vertical: definiteHeight(a.room)})
	if l.main.axis == vertical {
		return l.columnWidths()
	}
	l.findBases()
	gaps := l.gapAlong(l.main) * Pt(max(len(l.items)-1, 0))
	sum := frame.Widths{Min: gaps, Max: gaps}
	var widest Pt
	for i := range l.items {
		it := &l.items[i]
		outer := it.outerWidths(l.heightInRow(it))
		widest = max(widest, outer.least)
		sum.Min += it.reachable(outer.least)
		sum.Max += it.reachable(outer.most)
	}
	if c.Wrap != content.SingleLine {
		sum.Min = widest
	}
	sum.Min = max(sum.Min, 0)
	sum.Max = max(sum.Max, sum.Min)
	return sum
}

// reachable returns an outer width that the item would like, unless it cannot flex from its basis towards that.
func (it *flexItem) reachable(outer Pt) Pt {
	margins := it.margins(horizontal)
	wanted := outer - margins
	isStuck := it.Grow == 0 && it.basis < wanted || it.Shrink.Or(1) == 0 && it.basis > wanted
	if isStuck && it.hasDefiniteBasis {
		return it.hypothetical() + margins
	}
	return outer
}

// columnWidths returns the widths of a container whose lines run downwards.
func (l *flexLayout) columnWidths() frame.Widths {
	widest := func(items []flexItem) (widths frame.Widths) {
		for i := range items {
			outer := items[i].outerWidths(items[i].givenHeight())
			widths.Cover(frame.Widths{Min: outer.least, Max: outer.most})
		}
		return widths
	}
	widths := widest(l.items)
	if l.Wrap == content.SingleLine || len(l.items) == 0 || !l.room.Around.IsCapped {
		return widths
	}
	l.findBases()
	l.breakLines()
	widths.Max = l.gapAlong(l.cross) * Pt(len(l.lines)-1)
	for i := range l.lines {
		widths.Max += widest(l.lines[i].items).Max
	}
	return widths
}
