package galley

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// declaredBox is a box as the document gives it, with lengths that may be relative. It serves every galley of a flow.
type declaredBox struct {
	*content.Box
	parent *declaredBox
	// em is the font size that its lengths refer to.
	em Pt
	// marker is nil, or what hangs beside its first line, such as a bullet.
	marker *Flow
	// markerOnRight is for text that runs to the left.
	markerOnRight bool
	pos           diag.Pos
	// entries are those within the box, and widths is theirs once it has been asked for.
	entries []entry
	widths  *frame.Widths

	// followsCSS selects CSS's rules for margins, sizes and breaks.
	followsCSS bool
	// order is its place among all the boxes of the document, and outerStyle is that of the block around it.
	order      int32
	outerStyle *style.Computed
	// picture is nil unless that is all its content.
	picture *Picture
	// inside and sized are caches, for contentFlow and Flow.Sized.
	inside *Flow
	sized  map[Size]*Flow
}

func (d *declaredBox) isSizedByCSS() bool { return d.followsCSS || d.Sizing != nil }

// clears returns the sides whose floating boxes this one must start below.
func (d *declaredBox) clears() content.Flank {
	if d.Clear {
		return content.BothFlanks
	}
	return d.Positioning().Clear
}

// resolveSides returns four lengths in points. Percentages are of the width available.
func (d *declaredBox) resolveSides(sides content.Sides[content.Length], available Pt) content.Sides[Pt] {
	return content.Sides[Pt]{
		Top: sides.Top.Resolve(d.em, available), Right: sides.Right.Resolve(d.em, available),
		Bottom: sides.Bottom.Resolve(d.em, available), Left: sides.Left.Resolve(d.em, available),
	}
}

func (d *declaredBox) borderWidths() content.Sides[Pt] {
	b := &d.Border
	widths := content.Sides[content.Length]{
		Top: b.Top.Width, Right: b.Right.Width, Bottom: b.Bottom.Width, Left: b.Left.Width,
	}
	return d.resolveSides(widths, 0)
}

// markerHangsOutside reports whether the marker stands beyond the border and takes no room, as it does in CSS.
func (d *declaredBox) markerHangsOutside() bool { return d.followsCSS && d.MarkerWidth.IsZero() }

// markerRoom is the width that the marker would like, with its gap.
func (d *declaredBox) markerRoom(available Pt) Pt {
	room := d.MarkerWidth.Resolve(d.em, available)
	if d.marker != nil && !d.markerHangsOutside() {
		room = max(room, d.marker.Widths().Max+d.MarkerGap.Resolve(d.em, available))
	}
	return room
}

// showsWhenEmpty reports whether the box is seen even with nothing in it.
func (d *declaredBox) showsWhenEmpty() bool {
	return d.marker != nil || !d.Height.IsZero() || d.IsPainted() || d.Sizes().Height.Kind == content.Exact
}

// resolvedBox is a box with its lengths worked out for one galley. It adds to what package pagebreak needs of it
// what only stacking does.
type resolvedBox struct {
	pagebreak.Box
	// declared and parent are nil for the galley's own area.
	declared *declaredBox
	parent   *resolvedBox

	margin content.Sides[Pt]
	// markerRoom is the hanging indent, and markerAbove says that the marker is too wide for it.
	markerRoom  Pt
	markerAbove bool
	// pageHeight is the galley's Room.Full.
	pageHeight Pt
	// imposed is nil, except in the area of a flow that is Sized.
	imposed *Size
	// isMeasured is true if this box or one around it has to know how tall its content is.
	isMeasured bool

	// The rest are set as the box is stacked. firstItem is -1 if it started before the galley did.
	firstItem int
	// top is the depth of its top, and markerBottom the depth that its marker reaches.
	top, markerBottom Pt
	// solidsBefore is the stacker's count of solids where its content starts.
	solidsBefore int
	// outerFloats are the floats around a root, which count again once it ends.
	outerFloats floatContext
}

func (b *resolvedBox) isPainted() bool { return b.Painted == &b.Box }

// hasEdges reports whether the box needs items of its own above and below its content.
func (b *resolvedBox) hasEdges() bool {
	if b.isPainted() || b.Padding.Top != 0 || b.Padding.Bottom != 0 || !b.declared.Height.IsZero() {
		return true
	}
	return b.Around != frame.Heights{} ||
		b.declared.followsCSS && (b.closesTop() || b.closesBottom() || b.declared.KeepTogether)
}

// isRoot reports whether the box is the root of a formatting context, which no margin or float passes into or out of.
func (b *resolvedBox) isRoot() bool {
	d := b.declared
	return d.IsFlowRoot || b.parent.imposed != nil || d.Effects.Clips() ||
		d.IsContainer() || d.HasColumns() || d.picture != nil || d.SpanColumns
}

// avoidsFloats reports whether the box would look wrong if it ran under a side float.
func (b *resolvedBox) avoidsFloats() bool {
	d := b.declared
	return b.isPainted() || d.marker != nil || !d.Width.IsZero() || d.FitContent
}

// resolve works the box out between two edges within its parent's content.
func (d *declaredBox) resolve(parent *resolvedBox, left, right Pt) *resolvedBox {
	available := right - left
	b := &resolvedBox{declared: d, parent: parent, firstItem: -1, pageHeight: parent.pageHeight}
	b.Style = d.Box
	b.Em = d.em
	b.Parent = &parent.Box
	b.Border = d.borderWidths()
	b.markerRoom = d.markerRoom(available)
	if d.isSizedByCSS() || parent.imposed != nil {
		b.sizeByCSS(left, right)
	} else {
		b.margin = d.resolveSides(d.Margin, available)
		b.Padding = d.resolveSides(d.Padding, available)
		b.setEdges(left, available)
	}
	b.indentForMarker(available)
	b.isMeasured = parent.isMeasured || b.Around != frame.Heights{} || d.containsTallBox()
	b.Order = d.order
	b.RaisesEffects = d.outerStyle.CSSModel
	if d.Position != nil {
		b.Shift = d.shiftIn(parent.Room(b.pageHeight))
	}

	b.KeepTogether = parent.KeepTogether || d.KeepTogether || !d.Height.IsZero()
	b.IsSliced = d.followsCSS
	b.PaddingAfterBreak = parent.PaddingAfterBreak
	b.PaddingBeforeBreak = parent.PaddingBeforeBreak
	b.Inset = parent.Inset
	if !b.IsSliced {
		b.PaddingAfterBreak += b.Padding.Top
		b.PaddingBeforeBreak += b.Padding.Bottom
		b.Inset = parent.Inset + b.Padding.Top + b.Padding.Bottom + b.Border.Top + b.Border.Bottom
	}
	b.Painted = parent.Painted
	if d.IsPainted() || pagebreak.IsSetApart(d.Box) {
		b.Painted = &b.Box
	}
	return b
}

// setEdges finds the width of the box, and where it and its content stand.
func (b *resolvedBox) setEdges(left, available Pt) {
	d := b.declared
	margins := b.margin.Left + b.margin.Right
	borders := b.Border.Left + b.Border.Right
	paddings := b.Padding.Left + b.Padding.Right

	// However deeply indents nest, they shrink so as to leave the text some room.
	narrowest := pagebreak.NarrowestMeasure * d.em
	if indents := margins + paddings; indents > 0 && available-indents-borders < narrowest {
		wanted := min(narrowest, d.contentWidths().Max)
		scale := min(max(available-borders-wanted, 0)/indents, 1)
		b.margin.Left *= scale
		b.margin.Right *= scale
		b.Padding.Left *= scale
		b.Padding.Right *= scale
		margins *= scale
		paddings *= scale
	}

	b.Width = available - margins
	switch {
	case !d.Width.IsZero():
		b.Width = min(b.Width, d.Width.Resolve(d.em, available))
	case d.FitContent:
		b.Width = min(b.Width, d.contentWidths().Max+paddings+borders+b.markerRoom)
	}
	b.X = left + b.margin.Left + alignOffset(d.Place, available-b.margin.Left-b.margin.Right-b.Width)
	b.Left = b.X + b.Border.Left + b.Padding.Left
	b.Right = max(b.X+b.Width-b.Border.Right-b.Padding.Right, b.Left)
	if d.IsContainer() && !d.Height.IsZero() {
		edges := b.Border.Top + b.Padding.Top + b.Padding.Bottom + b.Border.Bottom
		b.Around.Least = max(d.Height.Resolve(d.em, b.pageHeight)-edges, 0)
	}
}

// indentForMarker takes the marker's room from the content. A marker that is too wide goes above the text instead.
func (b *resolvedBox) indentForMarker(available Pt) {
	d := b.declared
	if !d.markerHangsOutside() && b.markerCrowdsText() {
		b.markerAbove = d.marker != nil
		b.markerRoom = max(min(d.MarkerWidth.Resolve(d.em, available), b.Measure()-pagebreak.NarrowestMeasure*d.em), 0)
	}
	if d.markerOnRight {
		b.Right -= b.markerRoom
	} else {
		b.Left += b.markerRoom
	}
}

// markerCrowdsText reports whether the marker's room, which is still part of the measure, leaves too little beside it.
func (b *resolvedBox) markerCrowdsText() bool {
	d := b.declared
	narrowest := pagebreak.NarrowestMeasure * d.em
	beside := b.Measure() - b.markerRoom
	if beside >= min(b.markerRoom, narrowest) {
		return false
	}
	// A cell or a box that was sized for short items is narrow, but has all the room that they need.
	needed := d.contentWidths().Max
	if b.markerRoom <= narrowest {
		needed = d.contentWidths().Min // A bullet or a number stays beside its text for as long as each word fits.
	}
	return beside < needed-frame.Slack
}

// leftWithMarker returns the left edge of the content and the marker's room together.
func (b *resolvedBox) leftWithMarker() Pt {
	if b.declared.markerOnRight {
		return b.Left
	}
	return b.Left - b.markerRoom
}

// alignOffset is how far an alignment moves something that leaves spare room.
func alignOffset(align content.Align, spare Pt) Pt {
	switch align {
	case content.Center:
		return spare / 2
	case content.Right:
		return spare
	default:
		return 0
	}
}
