package galley

import (
	"cmp"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// boxStart is the part that comes before a box's content. The stacker has entered the box by then.
type boxStart struct{ widthless }

func (boxStart) stack(s *stacker) {
	declared := s.box.declared
	if declared.KeepWithPrevious {
		s.discourage(pagebreak.KeepPenalty)
	}
	if declared.AboveFloats {
		s.aboveFloats = true
	}
	if declared.followsCSS {
		s.startByCSS()
	} else {
		s.addTopEdge()
	}
	box := s.box
	switch {
	case box.markerAbove:
		marker := declared.marker.Whole(frame.Room{Width: box.Measure() + box.markerRoom, Full: s.Room.Full})
		s.addContent(itemOf(marker, box.leftWithMarker()))
		s.dropsMargins = true
		s.discourage(pagebreak.KeepPenalty)
	case declared.marker != nil:
		s.markers = append(s.markers, box)
		s.restart = min(s.restart, s.entry)
	}
	s.stackClipped()
}

// addTopEdge adds the margin above the box that has just been entered, and its edge if it needs one.
func (s *stacker) addTopEdge() {
	s.addMargin(s.box.margin.Top)
	s.keepClearOfFloats()
	box := s.box
	box.top = s.next()
	if box.hasEdges() {
		s.settleFloatsAround(box, box.top, box.top+box.Border.Top+box.Padding.Top)
	}
	box.firstItem = len(s.Items)
	if box.hasEdges() {
		s.add(pagebreak.Item{Height: box.Border.Top + box.Padding.Top, Edge: pagebreak.TopEdge})
		s.dropsMargins = true
		s.discourage(pagebreak.InseparablePenalty)
	}
}

// boxEnd is the part that comes after a box's content.
type boxEnd struct{ widthless }

func (boxEnd) stack(s *stacker) {
	box, declared := s.box, s.box.declared
	s.flushMarkers()
	if declared.marker != nil {
		s.descendTo(box.markerBottom)
	}
	switch {
	case declared.followsCSS:
		s.endByCSS()
	case box.hasEdges():
		s.addBottomEdge(box)
	case box.isRoot():
		s.descendTo(s.holdFloats(box, s.y))
	}
	s.pinAbsolutes(box)
	// A box that is taller than a page has to break somewhere, so its own penalties may as well decide where.
	asksToKeep := declared.KeepTogether || !declared.Height.IsZero()
	if asksToKeep && box.firstItem >= 0 && s.y-box.top <= s.Room.Full+frame.Slack {
		for i := box.firstItem + 1; i < len(s.Items); i++ {
			s.Items[i].Discourage(pagebreak.KeepPenalty)
		}
	}
	if declared.KeepWithNext {
		s.discourage(pagebreak.KeepPenalty)
	}
	if !declared.followsCSS {
		s.addMargin(box.margin.Bottom)
	}
}

func (s *stacker) addBottomEdge(box *resolvedBox) {
	s.clearWithin(box)
	// A break at the very end of the box comes after it.
	breaks := s.penalty == pagebreak.ForcedPenalty
	s.margin = 0
	if foot := s.holdFloats(box, s.next()); foot > s.next() {
		s.moveTo(foot)
	}
	edge := pagebreak.Item{Height: box.Padding.Bottom + box.Border.Bottom, Edge: pagebreak.BottomEdge}
	if declared := box.declared; declared.isSizedByCSS() || box.parent.imposed != nil {
		s.addSizedBottom(box, edge)
	} else {
		s.settleFloatsAround(box, s.next(), s.next()+edge.Height)
		s.penalty = pagebreak.InseparablePenalty
		s.add(edge)
		s.padBy(box, declared.Height.Resolve(declared.em, s.Room.Full)-(s.y-box.top))
	}
	if breaks {
		s.forceBreak()
	}
}

// contentAlign says where the content goes in a box that is taller than it needs.
func (d *declaredBox) contentAlign() content.VAlign {
	if d.Container != nil {
		switch d.Container.AlignContent.Mode {
		case content.AlignCenter, content.AlignSpaceAround, content.AlignSpaceEvenly:
			return content.Middle
		case content.AlignEnd, content.AlignFlexEnd, content.AlignLastBaseline:
			return content.Bottom
		default:
		}
	}
	if d.followsCSS {
		return content.Top // There VAlign is the box's own place in a line.
	}
	return d.VAlign
}

// padBy shares what a box lacks of its height between its two edges.
func (s *stacker) padBy(box *resolvedBox, lack Pt) {
	declared := box.declared
	if lack <= 0 || box.firstItem < 0 {
		return
	}
	var above Pt
	switch declared.contentAlign() {
	case content.Middle:
		above = lack / 2
	case content.Bottom:
		above = lack
	default:
	}
	for i := box.firstItem; i < len(s.Items); i++ {
		if item := &s.Items[i]; item.Box == &box.Box && item.Edge == pagebreak.TopEdge {
			item.Height += above
			break
		}
	}
	s.Items[len(s.Items)-1].Height += lack - above
	s.y += lack
}

// hangMarkers adds the waiting markers, so that they share the baseline of the item that follows.
func (s *stacker) hangMarkers(next *pagebreak.Item) {
	boxes := s.markers
	s.markers = nil
	for _, box := range boxes {
		s.hangMarker(box, next)
	}
	s.canRestart = true
}

// hangMarker adds a box's marker as an item with no height, which hangs down beside the next.
func (s *stacker) hangMarker(box *resolvedBox, next *pagebreak.Item) {
	declared := box.declared
	room := max(box.markerRoom-declared.MarkerGap.Resolve(declared.em, box.Width), 0)
	if declared.markerHangsOutside() {
		room = declared.marker.Widths().Max
	}
	marker := declared.marker.Whole(frame.Room{Width: min(room, declared.marker.Widths().Max), Full: s.Room.Full})

	// drop is how far the marker's top is below the next item's. One with no text stands on the baseline.
	var drop Pt
	if next.Baseline != 0 {
		drop = next.Baseline - cmp.Or(marker.Baseline, marker.Height)
	}
	if drop < -frame.Slack {
		s.add(pagebreak.Item{Height: -drop})
		s.discourage(pagebreak.InseparablePenalty)
	}

	left := box.leftWithMarker()
	gap := declared.MarkerGap.Resolve(declared.em, box.Width)
	switch {
	case declared.markerHangsOutside() && declared.markerOnRight:
		left = box.X + box.Width + gap
	case declared.markerHangsOutside():
		left = box.X - gap - room
	case declared.markerOnRight:
		left = box.Right + box.markerRoom - room
	}
	placed := &frame.Frame{}
	placed.Place(left+alignOffset(declared.MarkerAlign, room-marker.Width), drop, marker)
	// It has the line's leading so that a baseline grid moves both alike.
	s.add(pagebreak.Item{
		Draw: placed, Events: placed.Events, Overhang: drop + marker.Height,
		Leading: next.Leading, ExtraAscent: next.ExtraAscent,
	})
	s.discourage(pagebreak.InseparablePenalty)
	s.canRestart = false
	box.markerBottom = s.y + drop + marker.Height
	if marker.Lines > 1 {
		s.unbreakableTo = max(s.unbreakableTo, box.markerBottom)
	}
}
