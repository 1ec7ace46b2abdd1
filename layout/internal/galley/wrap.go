package galley

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// narrowestWrap, in ems, is the least measure worth filling beside a float.
const narrowestWrap = 5

// exclusion is the room that a side float or a drop capital takes from the lines beside it.
// They stay on one page with it, so the lines can be set before the pages are known.
type exclusion struct {
	onLeft bool
	// edge is where the text stops, and bottom where it has the full measure again.
	edge, bottom Pt
	// foot is where the float itself ends.
	foot Pt
	// item is the float's index in the galley.
	item int
}

// SideFloat is a flow that the text after it wraps round.
type SideFloat struct {
	Node *content.Float
	Flow *Flow
	Em   Pt
	// OnLeft is the side of the page, which is not the node's in text that runs to the left.
	OnLeft bool
}

func (f *SideFloat) widths() frame.Widths { return f.Flow.Widths() }

// width is the node's, widened if that is too narrow for text, or else its content's up to half the measure.
func (f *SideFloat) width(measure Pt) Pt {
	width := min(f.Node.Width.Resolve(f.Em, measure), measure)
	if width <= 0 {
		natural := f.Flow.Widths()
		width = min(max(min(natural.Max, measure/2), natural.Min), measure)
	} else if least := pagebreak.NarrowestMeasure * f.Em; width < least && f.Flow.HasText() {
		width = min(max(width, min(f.Flow.Widths().Min, least)), measure)
	}
	return width
}

// stack adds the float as an item with no height, which hangs down beside the lines that follow.
func (f *SideFloat) stack(s *stacker) {
	measure, onLeft := s.box.Measure(), f.OnLeft
	width := f.width(measure)
	room := s.innerRoom()
	whole := f.Flow.Whole(frame.Room{Width: width, Full: room.Full})
	// The first line beside it may call a note.
	const linesForNote = 4
	tallest := max(room.Full-linesForNote*pagebreak.UsualLeading, room.Full*3/4)
	if !pagebreak.FitsWhole(whole, room) || whole.Height > tallest {
		// It could not stay on one page with the lines beside it, so it becomes an ordinary block, which can split.
		(&Nested{Content: f.Flow}).stack(s)
		return
	}
	s.flushMarkers()
	top := s.y + s.gap()
	left, right := s.freeAt(top)
	sameSide := func(ex exclusion) bool { return ex.onLeft == onLeft && ex.bottom > top }
	if right-left < width || slices.ContainsFunc(s.exclusions, sameSide) {
		s.clear()
	}

	gap := f.Node.Gap.Resolve(f.Em, measure)
	item := pagebreak.Item{Draw: whole, Events: whole.Events, X: s.box.Left, Overhang: whole.Height, IsSideFloat: true}
	ex := exclusion{onLeft: onLeft, edge: s.box.Left + width + gap}
	if !onLeft {
		item.X = s.box.Right - width
		ex.edge = s.box.Right - width - gap
	}
	s.add(item)
	if s.floatBoxes == nil {
		s.floatBoxes = map[int32]*resolvedBox{}
	}
	s.floatBoxes[s.entry] = s.box
	ex.foot = s.y + whole.Height
	// A gap as large below as beside would often cost a whole line.
	ex.bottom = ex.foot + gap/2
	s.exclude(ex)
}

// exclude makes the text wrap round the item that was just added.
func (s *stacker) exclude(ex exclusion) {
	ex.item = len(s.Items) - 1
	s.exclusions = slices.DeleteFunc(s.exclusions, func(old exclusion) bool { return old.bottom <= s.y })
	s.exclusions = append(s.exclusions, ex)
	s.unbreakableTo = max(s.unbreakableTo, ex.foot)
	s.dropsMargins = true
}

// addDropCap adds a paragraph's initial. One that is wider than the measure goes above the text, at the text's size.
func (s *stacker) addDropCap(p *Paragraph) {
	s.clear()
	style, initial := p.Text.Style, p.Cap
	width := initial.Text.Widths(0, 0).Max
	if width > s.box.Measure() {
		s.addContent(itemOf((&Paragraph{Text: initial.Small}).whole(s.innerRoom()), s.box.Left))
		s.discourage(pagebreak.KeepPenalty)
		s.canRestart = false
		return
	}
	line := &initial.Text.Break(inline.Measure{Room: frame.Room{Width: width, Full: s.Room.Full}}).Lines[0]
	depth := Pt(initial.Lines) * style.Leading()
	placed := &frame.Frame{}
	placed.Add(0, depth-style.Below()-line.Above, line)
	x := s.box.Left
	edge := s.box.Left + width + initial.Gap
	if style.RightToLeft {
		x = s.box.Right - width
		edge = s.box.Right - width - initial.Gap
	}
	s.addContent(pagebreak.Item{
		Draw: placed, Events: line.Events, X: x, Overhang: depth,
		Baseline: style.Above(), Leading: float32(style.Leading()),
	})
	s.canRestart = false
	s.exclude(exclusion{onLeft: !style.RightToLeft, edge: edge, foot: s.y + depth, bottom: s.y + depth})
	if s.box.Measure()-width-initial.Gap < 2*style.Size {
		// Not even a short word would fit beside it.
		s.clear()
	}
}

// freeAt returns the edges of the current box's content that floats leave free from a depth on.
func (s *stacker) freeAt(y Pt) (left, right Pt) {
	free := s.bandAt(y, frame.Unlimited)
	return free.left, free.right
}

// freeOfExclusions is freeAt without regard to floating boxes.
func (s *stacker) freeOfExclusions(y Pt) (left, right Pt) {
	left, right = s.box.Left, s.box.Right
	for _, ex := range s.exclusions {
		switch {
		case ex.bottom <= y+frame.Slack:
		case ex.onLeft:
			left = max(left, ex.edge)
		default:
			right = min(right, ex.edge)
		}
	}
	return left, right
}

// clear moves below all side floats.
func (s *stacker) clear() {
	var lowest Pt
	for _, ex := range s.exclusions {
		s.descendTo(ex.foot)
		lowest = max(lowest, ex.bottom)
	}
	if len(s.exclusions) > 0 {
		s.margin = max(s.margin, lowest-s.y)
	}
	s.exclusions = s.exclusions[:0]
	if depth, found := s.floats.lowest(content.BothFlanks); found && depth > s.next() {
		s.moveTo(depth)
	}
}

// clearWithin moves below the side floats that started inside a box.
func (s *stacker) clearWithin(box *resolvedBox) {
	s.exclusions = slices.DeleteFunc(s.exclusions, func(ex exclusion) bool {
		if ex.item < box.firstItem {
			return false
		}
		s.descendTo(ex.foot)
		return true
	})
}
