package flow

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// scope is a box that elements lie in.
type scope struct {
	*content.Box
	parent *scope
	em     Pt
	marker *Flow
	// markerOnRight is for text that runs to the left.
	markerOnRight bool
	pos           diag.Pos
	// inner is the box's elements, and widths is theirs once it has been asked for.
	inner  []element
	widths *frame.Widths
}

func (s *scope) contentWidths() frame.Widths {
	if s.widths == nil {
		s.widths = new(widthsOf(s.inner))
	}
	return *s.widths
}

func (s *scope) resolve(sides content.Sides[content.Length], whole Pt) content.Sides[Pt] {
	return content.Sides[Pt]{
		Top: sides.Top.Resolve(s.em, whole), Right: sides.Right.Resolve(s.em, whole),
		Bottom: sides.Bottom.Resolve(s.em, whole), Left: sides.Left.Resolve(s.em, whole),
	}
}

func (s *scope) borders() content.Sides[Pt] {
	b := &s.Border
	return s.resolve(content.Sides[content.Length]{Top: b.Top.Width, Right: b.Right.Width, Bottom: b.Bottom.Width, Left: b.Left.Width}, 0)
}

// markerRoom is the width that the marker would like, with its gap.
func (s *scope) markerRoom(whole Pt) Pt {
	room := s.MarkerWidth.Resolve(s.em, whole)
	if s.marker != nil {
		room = max(room, s.marker.Widths().Max+s.MarkerGap.Resolve(s.em, whole))
	}
	return room
}

// around returns the widths of the box, with its margins, given those of its content.
func (s *scope) around(inner frame.Widths) frame.Widths {
	margin, padding, border := s.resolve(s.Margin, 0), s.resolve(s.Padding, 0), s.borders()
	extra := margin.Left + margin.Right
	if !s.Width.IsZero() && s.Width.Percent == 0 {
		width := s.Width.Resolve(s.em, 0) + extra
		return frame.Widths{Min: width, Max: width}
	}
	extra += padding.Left + padding.Right + border.Left + border.Right + s.markerRoom(0)
	return inner.Plus(extra)
}

// placement is a scope with its lengths worked out for one galley.
type placement struct {
	// scope is nil for the galley's own area.
	scope  *scope
	parent *placement
	// framed is the nearest placement, this one or an enclosing one, that has a border or a fill.
	framed *placement

	// x and width are those of the border, and left and right are the edges of the content.
	x, width, left, right   Pt
	margin, padding, border content.Sides[Pt]
	// reopen and reclose are the padding that all open boxes keep after and before a break.
	reopen, reclose Pt
	// inset is the height that the padding and borders of all open boxes take.
	inset Pt
	keep  bool

	// markerRoom is the hanging indent, and markerAbove says that the marker is too wide for it.
	markerRoom  Pt
	markerAbove bool

	// These are set by the stacker: the first strip within the box, the depth of its top, and the
	// depth that its marker reaches.
	first      int
	top, floor Pt
}

func (p *placement) measure() Pt { return p.right - p.left }

// room is that of the box's content on a page of some height.
func (p *placement) room(full Pt) frame.Room {
	return frame.Room{Width: p.measure(), Full: max(full-p.inset, full/4)}
}

// hasEdges reports whether the box needs strips of its own above and below its content.
func (p *placement) hasEdges() bool {
	return p.framed == p || p.padding.Top != 0 || p.padding.Bottom != 0 || !p.scope.Height.IsZero()
}

// narrowestMeasure, in ems, is what indents leave for the text however deeply they nest.
const narrowestMeasure = 4

// place works a scope out between two edges of its parent's content.
func place(s *scope, parent *placement, left, right Pt) *placement {
	whole := right - left
	p := &placement{scope: s, parent: parent, framed: parent.framed, first: -1}
	p.margin, p.padding, p.border = s.resolve(s.Margin, whole), s.resolve(s.Padding, whole), s.borders()
	p.keep = parent.keep || s.KeepTogether || !s.Height.IsZero()
	p.reopen, p.reclose = parent.reopen+p.padding.Top, parent.reclose+p.padding.Bottom
	p.inset = parent.inset + p.padding.Top + p.padding.Bottom + p.border.Top + p.border.Bottom
	if s.Fill.IsSet || p.border != (content.Sides[Pt]{}) {
		p.framed = p
	}

	margins, borders := p.margin.Left+p.margin.Right, p.border.Left+p.border.Right
	paddings := p.padding.Left + p.padding.Right
	if insets := margins + paddings; insets > 0 && whole-insets-borders < narrowestMeasure*s.em {
		wanted := min(narrowestMeasure*s.em, s.contentWidths().Max)
		scale := min(max(whole-borders-wanted, 0)/insets, 1)
		p.margin.Left, p.margin.Right = p.margin.Left*scale, p.margin.Right*scale
		p.padding.Left, p.padding.Right = p.padding.Left*scale, p.padding.Right*scale
		margins, paddings = margins*scale, paddings*scale
	}
	p.markerRoom = s.markerRoom(whole)
	p.width = whole - margins
	switch {
	case !s.Width.IsZero():
		p.width = min(p.width, s.Width.Resolve(s.em, whole))
	case s.FitContent:
		p.width = min(p.width, s.contentWidths().Max+paddings+borders+p.markerRoom)
	}
	p.x = left + p.margin.Left + offset(s.Place, whole-p.margin.Left-p.margin.Right-p.width)
	p.left = p.x + p.border.Left + p.padding.Left
	p.right = max(p.x+p.width-p.border.Right-p.padding.Right, p.left)

	if p.markerCrowdsText() {
		p.markerAbove = s.marker != nil
		p.markerRoom = max(min(s.MarkerWidth.Resolve(s.em, whole), p.measure()-narrowestMeasure*s.em), 0)
	}
	if s.markerOnRight {
		p.right -= p.markerRoom
	} else {
		p.left += p.markerRoom
	}
	return p
}

// markerCrowdsText reports whether the marker's room, which is still part of the measure, leaves too little beside it.
func (p *placement) markerCrowdsText() bool {
	s, beside := p.scope, p.measure()-p.markerRoom
	if beside >= min(p.markerRoom, narrowestMeasure*s.em) {
		return false
	}
	// A cell or a box that was sized for short items is narrow, but has all the room that they need.
	needed := s.contentWidths().Max
	if p.markerRoom <= narrowestMeasure*s.em {
		needed = s.contentWidths().Min // A bullet or a number stays beside its text for as long as each word fits.
	}
	return beside < needed-frame.Slack
}

// withMarker returns the left edge of the content and the marker's room together.
func (p *placement) withMarker() Pt {
	if p.scope.markerOnRight {
		return p.left
	}
	return p.left - p.markerRoom
}

// offset is how far an alignment moves something that leaves spare room.
func offset(align content.Align, spare Pt) Pt {
	switch align {
	case content.Center:
		return spare / 2
	case content.Right:
		return spare
	default:
		return 0
	}
}

type opening struct{ sizeless }

func (opening) stack(k *stacker) {
	p := k.at
	k.addMargin(p.margin.Top)
	if p.scope.KeepWithPrevious {
		k.discourage(keepCost)
	}
	k.aboveFloats = k.aboveFloats || p.scope.AboveFloats
	p.first, p.top = len(k.strips), k.y+k.gap()
	if p.hasEdges() {
		k.add(strip{height: p.border.Top + p.padding.Top, edge: topEdge})
		k.trim = true
		k.discourage(weldCost)
	}
	switch {
	case p.markerAbove:
		k.addContent(stripOf(p.scope.marker.Whole(frame.Room{Width: p.measure() + p.markerRoom, Full: k.room.Full}), p.withMarker()))
		k.trim = true
		k.discourage(keepCost)
	case p.scope.marker != nil:
		k.markers, k.resume = append(k.markers, p), min(k.resume, k.element)
	}
}

type closing struct{ sizeless }

func (closing) stack(k *stacker) {
	p := k.at
	if len(k.markers) > 0 {
		k.addContent(strip{})
	}
	k.descendTo(p.floor)
	if p.hasEdges() {
		k.clearWithin(p)
		// A break at the very end of the box comes after it.
		breaks := k.cost == forcedCost
		k.margin, k.cost = 0, weldCost
		k.add(strip{height: p.padding.Bottom + p.border.Bottom, edge: bottomEdge})
		if breaks {
			k.cost, k.trim = forcedCost, true
		}
		k.padToHeight(p)
	}
	if (p.scope.KeepTogether || !p.scope.Height.IsZero()) && p.first >= 0 && k.y-p.top <= k.room.Full+frame.Slack {
		for i := p.first + 1; i < len(k.strips); i++ {
			k.strips[i].discourage(keepCost)
		}
	}
	if p.scope.KeepWithNext {
		k.discourage(keepCost)
	}
	k.addMargin(p.margin.Bottom)
}

// padToHeight shares what a box lacks of its height between its two edge strips.
func (k *stacker) padToHeight(p *placement) {
	lack := p.scope.Height.Resolve(p.scope.em, k.room.Full) - (k.y - p.top)
	if lack <= 0 || p.first < 0 {
		return
	}
	var above Pt
	switch p.scope.VAlign {
	case content.Middle:
		above = lack / 2
	case content.Bottom:
		above = lack
	default:
	}
	for i := p.first; i < len(k.strips); i++ {
		if s := &k.strips[i]; s.box == p && s.edge == topEdge {
			s.height += above
			break
		}
	}
	k.strips[len(k.strips)-1].height += lack - above
	k.y += lack
}

// hangMarkers adds the waiting markers, so that they share the baseline of the strip that follows.
func (k *stacker) hangMarkers(next *strip) {
	markers := k.markers
	k.markers = nil
	for _, p := range markers {
		s := p.scope
		room := max(p.markerRoom-s.MarkerGap.Resolve(s.em, p.width), 0)
		marker := s.marker.Whole(frame.Room{Width: min(room, s.marker.Widths().Max), Full: k.room.Full})
		var drop Pt
		if next.baseline != 0 {
			drop = next.baseline - marker.Height
			if marker.Baseline != 0 {
				drop = next.baseline - marker.Baseline
			}
		}
		if drop < -frame.Slack {
			k.add(strip{height: -drop})
			k.discourage(weldCost)
		}
		holder := &frame.Frame{}
		left := p.withMarker()
		if s.markerOnRight {
			left = p.right + p.markerRoom - room
		}
		holder.Place(left+offset(s.MarkerAlign, room-marker.Width), drop, marker)
		k.add(strip{draw: holder, events: holder.Events, reach: drop + marker.Height, leading: next.leading, excess: next.excess})
		k.discourage(weldCost)
		k.resumable = false
		if p.floor = k.y + drop + marker.Height; marker.Lines > 1 {
			k.hold = max(k.hold, p.floor)
		}
	}
	k.resumable = true
}

// panel is the part of a framed box that falls in one fragment.
type panel struct {
	*placement
	top, bottom       Pt
	hasTop, hasBottom bool
}

func (p *panel) paint(f *frame.Frame) {
	height, strokes := p.bottom-p.top, &p.scope.Border
	if p.scope.Fill.IsSet {
		f.Fill(display.Rect{X: p.x, Y: p.top, Width: p.width, Height: height}, p.scope.Fill.Value)
	}
	f.Fill(display.Rect{X: p.x, Y: p.top, Width: p.border.Left, Height: height}, strokes.Left.Color)
	f.Fill(display.Rect{X: p.x + p.width - p.border.Right, Y: p.top, Width: p.border.Right, Height: height}, strokes.Right.Color)
	if p.hasTop {
		f.Fill(display.Rect{X: p.x, Y: p.top, Width: p.width, Height: p.border.Top}, strokes.Top.Color)
	}
	if p.hasBottom {
		f.Fill(display.Rect{X: p.x, Y: p.bottom - p.border.Bottom, Width: p.width, Height: p.border.Bottom}, strokes.Bottom.Color)
	}
}
