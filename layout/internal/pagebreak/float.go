package pagebreak

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Float is a flow that goes to the top or the bottom of a page or column.
type Float struct {
	Node *content.Float
	Flow Flow
	// Em is the font size that the node's lengths refer to.
	Em Pt
}

// Position returns the float's place in the source.
func (f *Float) Position() diag.Pos { return f.Node.Pos }

// waitingFloat is a float, or the rest of one that is taller than a page, with no place yet.
type waitingFloat struct {
	*Float
	rest flow.Block
}

// placedFloat is a float that has room in the region.
type placedFloat struct {
	frame *frame.Frame
	// height includes the gap towards the text.
	height Pt
	onTop  bool
}

// floatFor returns the float that an event is about, if it belongs to this region.
func (s *scan) floatFor(e frame.Event) *Float {
	if f, ok := e.Insert.(*Float); ok && s.isPageOrColumn() && (s.isPage() || !f.Node.SpanColumns) {
		return f
	}
	return nil
}

func (s *scan) gapFor(f *Float) Pt { return f.Node.Gap.Resolve(f.Em, s.Full) }

func (s *scan) addFloat(f *Float, laid *frame.Frame, onTop bool) {
	// A float that nearly fills the region has no text to keep clear of.
	available := s.Height - s.placedHeight - s.wholeFootnotesHeight(laid.Events)
	height := max(min(s.snapToGrid(laid.Height+s.gapFor(f)), available), laid.Height)
	s.floats = append(s.floats, placedFloat{laid, height, onTop})
	s.placedHeight += height
	s.topIsClosed = s.topIsClosed || !onTop
	s.callNotes(laid.Events)
}

// placeWaitingFloats starts a region with as many floats from earlier ones as fit.
func (s *scan) placeWaitingFloats() {
	for i, w := range s.from.waiting {
		r := flow.Region{Room: s.Room, Height: s.Height - s.placedHeight}
		laid, rest := w.rest.Next(r)
		if laid == nil || rest != nil || !s.notesFit(laid, r.Height, i > 0) {
			// Only a float that has the region to itself, and still does not fit, is split.
			if i > 0 || !s.Force || s.hasNotes() {
				s.waiting = slices.Clip(s.from.waiting[i:])
				return
			}
			r.Force = true
			laid, rest = s.nextWithNotes(w.rest, r)
		}
		s.addFloat(w.Float, laid, !s.topIsClosed && w.Node.Side != content.PageBottom)
		if rest != nil {
			s.waiting = append([]waitingFloat{{w.Float, rest}}, s.from.waiting[i+1:]...)
			return
		}
	}
}

// callFloats places the floats among events, or else leaves them waiting.
// The padding is what the boxes around the text would keep at a break here.
func (s *scan) callFloats(events []frame.Event, padding Pt) {
	for _, e := range events {
		f := s.floatFor(e)
		if f == nil {
			continue
		}
		if s.mayPlace(f) {
			whole := f.Flow.Whole(s.Room)
			// This is the room for the float and its notes, once its gap is taken off.
			belowText := s.Height - s.placedHeight - s.bottom - padding
			room := belowText - s.snapToGrid(whole.Height+s.gapFor(f)) + whole.Height
			if s.notesFit(whole, room, true) {
				nearerTop := s.bottom < (s.Height-whole.Height)/2
				prefersTop := f.Node.Side != content.PageBottom && nearerTop && !s.topIsClosed
				s.addFloat(f, whole, f.Node.Side == content.PageTop || prefersTop)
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
func (s *scan) makeRoomForFloat(
	block flow.Block, r flow.Region, fragment *frame.Frame, rest flow.Block,
) (*frame.Frame, flow.Block) {
	first := func(f *frame.Frame) *Float {
		if i := slices.IndexFunc(f.Events, func(e frame.Event) bool { return s.floatFor(e) != nil }); i >= 0 {
			return s.floatFor(f.Events[i])
		}
		return nil
	}
	f := first(fragment)
	if f == nil || !s.mayPlace(f) {
		return fragment, rest
	}
	whole := f.Flow.Whole(s.Room)
	r.Height -= s.snapToGrid(whole.Height + s.gapFor(f))
	r.Force = false
	// The float's own notes count during the trial. They are called for good when it is placed.
	earlier := s.notes
	s.notes = s.notesWith(whole.Events)
	defer func() { s.notes = earlier }()
	shorter, more := s.nextWithNotes(block, r)
	if shorter != nil && first(shorter) == f && s.notesFit(shorter, r.Height, true) {
		return shorter, more
	}
	return fragment, rest
}
