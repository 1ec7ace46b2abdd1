package flexgrid

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Item is a child of a container, with what decides its size.
type Item struct {
	content.Item
	Body Body
	Pos  diag.Pos
	// Em is the font size that its lengths refer to.
	Em Pt

	// Size, Min and Max each have a width and then a height. SizesBorderBox says that they include padding and border.
	Size, Min, Max [2]content.Dimension
	SizesBorderBox bool
	// LeastHeight is a further minimum, whose percentage is of the page.
	LeastHeight content.Length
	// Ratio is the width divided by the height, or 0. It is that of the content unless RatioOfBorderBox is true.
	Ratio            Pt
	RatioOfBorderBox bool

	Margin, Padding content.Sides[content.Length]
	AutoMargin      content.Sides[bool]
	Border          content.Sides[Pt]

	// IsPicture is true of content that is scaled to its box. Clips is true of a box that hides what overflows it.
	IsPicture, Clips bool
	// IsTable is true of content whose rows take all the height that they are given, beside any caption.
	IsTable     bool
	RightToLeft bool

	KeepTogether, KeepWithNext, KeepWithPrevious bool
	// OpensPage forces a page break above the item's row, and HasBreaks says that its body forces some.
	OpensPage, HasBreaks bool

	wholes map[frame.Room]*frame.Frame
	// measured are those that were made only to be measured.
	measured []*frame.Frame
}

// Body is the content of an item, inside its padding.
type Body interface {
	flow.Content
	// Whole returns the content unbroken, however tall.
	Whole(frame.Room) *frame.Frame
	// Enclose puts a fragment of the content into the item's box.
	Enclose(fragment *frame.Frame, shell Shell) *frame.Frame
}

// Shell is the part of an item's box that falls on one page.
type Shell struct {
	// Width and Height are those of the outside of the border, and Full is the height of a whole page.
	Width, Height, Full Pt
	Padding             content.Sides[Pt]
	// Around is the item's containing block.
	Around frame.Room
	// IsOpenAbove and IsOpenBelow say that the box is split there, and so has no border.
	IsOpenAbove, IsOpenBelow bool
}

// whole lays the content out once for each room. An item is measured and then stretched, and so is each item within
// it, so without this the work would double at every level.
func (it *Item) whole(room frame.Room) *frame.Frame {
	f := it.wholes[room]
	if f == nil {
		f = it.Body.Whole(room)
		if it.wholes == nil {
			it.wholes = map[frame.Room]*frame.Frame{}
		}
		it.wholes[room] = f
	}
	return f
}

// measure is whole for a frame that is only measured. Ratios and percentages can have each level of a deep nest try
// several widths for each one of its own. So an item that has been measured very often gives the nearest that it has.
func (it *Item) measure(room frame.Room) *frame.Frame {
	const mostMeasurements = 32
	if f := it.wholes[room]; f != nil {
		return f
	}
	if len(it.measured) == mostMeasurements {
		distance := func(f *frame.Frame) Pt { return max(f.Width-room.Width, room.Width-f.Width) }
		return slices.MinFunc(it.measured, func(a, b *frame.Frame) int { return cmp.Compare(distance(a), distance(b)) })
	}
	it.measured = append(it.measured, it.whole(room))
	return it.whole(room)
}

// axis indexes whatever has a width and then a height.
type axis uint8

const (
	horizontal axis = iota
	vertical
)

func (a axis) other() axis { return 1 - a }

// ends holds a value for both ends of an axis.
type ends[T any] struct{ start, end T }

func (e ends[T]) swapped() ends[T] { return ends[T]{e.end, e.start} }

// endsOf sorts the sides of a box by axis.
func endsOf[T any](sides content.Sides[T], rightToLeft bool) [2]ends[T] {
	across := ends[T]{sides.Left, sides.Right}
	if rightToLeft {
		across = across.swapped()
	}
	return [2]ends[T]{across, {sides.Top, sides.Bottom}}
}
