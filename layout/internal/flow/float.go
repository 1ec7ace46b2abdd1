package flow

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Float is a flow that goes to the top or the bottom of a page or column.
type Float struct {
	sizeless
	Node *content.Float
	Flow *Flow
	Em   Pt
}

// Position returns the float's place in the source.
func (f *Float) Position() diag.Pos { return f.Node.Pos }

// stack anchors the float to the line before it, which probably refers to it.
func (f *Float) stack(k *stacker) {
	event := frame.Event{Insert: f}
	last := len(k.strips) - 1
	if last < 0 || k.strips[last].block != nil || k.cost == forcedCost || len(k.events)+len(k.markers) > 0 {
		k.events, k.overlaid = append(k.events, event), true
		return
	}
	anchor := &k.strips[last]
	if k.anchored != len(k.strips) {
		anchor.events, k.anchored = slices.Clip(anchor.events), len(k.strips) // They are the line's own.
	}
	anchor.events = append(anchor.events, event)
	k.resume = k.element + 1
}

// waitingFloat is a float, or the rest of one that is taller than a page, with no place yet.
type waitingFloat struct {
	*Float
	rest Block
}

type placedFloat struct {
	frame *frame.Frame
	// height includes the gap towards the text.
	height Pt
	onTop  bool
}

// takes returns the float that an event is about, if it belongs to this region.
func (s *scan) takes(e frame.Event) *Float {
	if f, ok := e.Insert.(*Float); ok && s.takesFloats && (s.isPage() || !f.Node.SpanColumns) {
		return f
	}
	return nil
}

func (s *scan) gapFor(f *Float) Pt { return f.Node.Gap.Resolve(f.Em, s.Full) }

func (s *scan) addFloat(f *Float, laid *frame.Frame, onTop bool) {
	// A float that nearly fills the region has no text to keep clear of.
	height := max(min(s.snap(laid.Height+s.gapFor(f)), s.Height-s.floatHeight-s.wholeNotesHeight(laid.Events)), laid.Height)
	s.floats = append(s.floats, placedFloat{laid, height, onTop})
	s.floatHeight += height
	s.topIsClosed = s.topIsClosed || !onTop
	s.callNotes(laid.Events)
}

// placeWaitingFloats starts a region with as many floats from earlier ones as fit.
func (s *scan) placeWaitingFloats() {
	for i, w := range s.from.waiting {
		r := Region{Room: s.Room, Height: s.Height - s.floatHeight}
		laid, rest := w.rest.Next(r)
		if laid == nil || rest != nil || !s.notesFit(laid, r.Height, i > 0) {
			// Only a float that has the region to itself, and still does not fit, is split.
			if i > 0 || !s.Force || len(s.notes[footArea])+len(s.notes[marginArea]) > 0 {
				s.waiting = slices.Clip(s.from.waiting[i:])
				return
			}
			r.Force = true
			laid, rest = s.fragment(w.rest, r)
		}
		s.addFloat(w.Float, laid, !s.topIsClosed && w.Node.Side != content.PageBottom)
		if rest != nil {
			s.waiting = append([]waitingFloat{{w.Float, rest}}, s.from.waiting[i+1:]...)
			return
		}
	}
}

// meetFloats places the floats among events, or else leaves them waiting.
func (s *scan) meetFloats(events []frame.Event, reclose Pt) {
	for _, e := range events {
		f := s.takes(e)
		if f == nil {
			continue
		}
		if s.mayPlace(f) {
			whole := f.Flow.Whole(s.Room)
			if room := s.Height - s.floatHeight - s.bottom - reclose - s.snap(whole.Height+s.gapFor(f)) + whole.Height; s.notesFit(whole, room, true) {
				nearerTop := s.bottom < (s.Height-whole.Height)/2
				s.addFloat(f, whole, f.Node.Side == content.PageTop || f.Node.Side == content.TopOrBottom && nearerTop && !s.topIsClosed)
				continue
			}
		}
		s.waiting = append(s.waiting, waitingFloat{f, f.Flow})
	}
}

// mayPlace reports whether placing a float here would keep the floats in order.
func (s *scan) mayPlace(f *Float) bool {
	return len(s.waiting) == 0 && (f.Node.Side != content.PageTop || !s.topIsClosed)
}

// makeRoomForFloat shortens a fragment that holds a float, such as columns with one that spans
// them, if the float can then share its page.
func (s *scan) makeRoomForFloat(block Block, r Region, fragment *frame.Frame, rest Block) (*frame.Frame, Block) {
	first := func(f *frame.Frame) *Float {
		if i := slices.IndexFunc(f.Events, func(e frame.Event) bool { return s.takes(e) != nil }); i >= 0 {
			return s.takes(f.Events[i])
		}
		return nil
	}
	f := first(fragment)
	if f == nil || !s.mayPlace(f) {
		return fragment, rest
	}
	whole := f.Flow.Whole(s.Room)
	r.Height -= s.snap(whole.Height + s.gapFor(f))
	r.Force = false
	earlier := s.notes
	s.notes = s.trial(whole.Events)
	defer func() { s.notes = earlier }()
	if shorter, more := s.fragment(block, r); shorter != nil && first(shorter) == f && s.notesFit(shorter, r.Height, true) {
		return shorter, more
	}
	return fragment, rest
}
