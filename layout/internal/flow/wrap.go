package flow

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
)

// narrowestWrap, in ems, is the least measure worth filling beside a float.
const narrowestWrap = 5

// intrusion is the room that a side float or a drop capital takes from the lines beside it.
// They stay on one page with it, so the lines can be set before the pages are known.
type intrusion struct {
	onLeft bool
	// edge is where the text stops, and bottom where it has the full measure again.
	edge, bottom Pt
	// foot is where the float itself ends.
	foot Pt
	// strip is the float's index in the galley.
	strip int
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

func (f *SideFloat) stack(k *stacker) {
	measure, onLeft := k.at.measure(), f.OnLeft
	width := min(f.Node.Width.Resolve(f.Em, measure), measure)
	if width <= 0 {
		natural := f.Flow.Widths()
		width = min(max(min(natural.Max, measure/2), natural.Min), measure)
	} else if least := narrowestMeasure * f.Em; width < least && f.Flow.HasText() {
		width = min(max(width, min(f.Flow.Widths().Min, least)), measure)
	}
	whole := f.Flow.Whole(frame.Room{Width: width, Full: k.inner().Full})
	// The first line beside it may call a note.
	const linesForNote = 4
	if room := k.inner(); !fitsWhole(whole, room) || whole.Height > max(room.Full-linesForNote*usualLeading, room.Full*3/4) {
		(&Nested{Content: f.Flow}).stack(k)
		return
	}
	if len(k.markers) > 0 {
		k.addContent(strip{})
	}
	top := k.y + k.gap()
	left, right := k.freeAt(top)
	sameSide := func(in intrusion) bool { return in.onLeft == onLeft && in.bottom > top }
	if right-left < width || slices.ContainsFunc(k.intrusions, sameSide) {
		k.clear()
	}

	gap := f.Node.Gap.Resolve(f.Em, measure)
	s, in := stripOf(whole, k.at.left), intrusion{onLeft: onLeft, edge: k.at.left + width + gap}
	if !onLeft {
		s.x, in.edge = k.at.right-width, k.at.right-width-gap
	}
	s.height, s.reach, s.baseline, s.lines, s.isSideFloat = 0, whole.Height, 0, 0, true
	k.add(s)
	// A gap as large below as beside would often cost a whole line.
	in.foot, in.bottom = k.y+whole.Height, k.y+whole.Height+gap/2
	k.intrude(in)
}

func (k *stacker) intrude(in intrusion) {
	in.strip = len(k.strips) - 1
	k.intrusions = append(slices.DeleteFunc(k.intrusions, func(old intrusion) bool { return old.bottom <= k.y }), in)
	k.hold, k.trim = max(k.hold, in.foot), true
}

func (k *stacker) addDropCap(p *Paragraph) {
	k.clear()
	style, initial := p.Text.Style, p.Cap
	width := initial.Text.Widths(0, 0).Max
	if width > k.at.measure() {
		k.addContent(stripOf((&Paragraph{Text: initial.Small}).whole(k.inner()), k.at.left))
		k.discourage(keepCost)
		k.resumable = false
		return
	}
	line := &initial.Text.Break(inline.Measure{Room: frame.Room{Width: width, Full: k.room.Full}}).Lines[0]
	depth := Pt(initial.Lines) * style.Leading()
	holder := &frame.Frame{}
	holder.Add(0, depth-style.Below()-line.Above, line)
	x, edge := k.at.left, k.at.left+width+initial.Gap
	if style.RightToLeft {
		x, edge = k.at.right-width, k.at.right-width-initial.Gap
	}
	k.addContent(strip{draw: holder, events: line.Events, x: x, reach: depth, baseline: style.Above(), leading: float32(style.Leading())})
	k.resumable = false
	k.intrude(intrusion{onLeft: !style.RightToLeft, edge: edge, foot: k.y + depth, bottom: k.y + depth})
	if k.at.measure()-width-initial.Gap < 2*style.Size {
		k.clear()
	}
}

// freeAt returns the edges of the current box's content that floats leave free from a depth on.
func (k *stacker) freeAt(y Pt) (left, right Pt) {
	left, right = k.at.left, k.at.right
	for _, in := range k.intrusions {
		switch {
		case in.bottom <= y+frame.Slack:
		case in.onLeft:
			left = max(left, in.edge)
		default:
			right = min(right, in.edge)
		}
	}
	return left, right
}

// clear moves below all side floats.
func (k *stacker) clear() {
	var lowest Pt
	for _, in := range k.intrusions {
		k.descendTo(in.foot)
		lowest = max(lowest, in.bottom)
	}
	if len(k.intrusions) > 0 {
		k.margin = max(k.margin, lowest-k.y)
	}
	k.intrusions = k.intrusions[:0]
}

// clearWithin moves below the side floats that started inside a box.
func (k *stacker) clearWithin(p *placement) {
	k.intrusions = slices.DeleteFunc(k.intrusions, func(in intrusion) bool {
		if in.strip < p.first {
			return false
		}
		k.descendTo(in.foot)
		return true
	})
}
