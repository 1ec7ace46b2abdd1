package galley

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// InlineBox is a flow as an object in a line.
type InlineBox struct {
	Flow *Flow
	// Width is zero to fit the content.
	Width content.Length
	// Em is the font size that Width refers to.
	Em    Pt
	Align content.VAlign
}

// Set lays the box out no wider than the room.
func (b *InlineBox) Set(room frame.Room) (*frame.Frame, content.VAlign) {
	// A percentage means nothing while a line is only being measured, in a room with no limit.
	if b.Width.IsZero() || b.Width.Percent != 0 && room.Width > frame.Unlimited/2 {
		room.Width = min(room.Width, b.Flow.Widths().Max)
	} else {
		room.Width = max(min(room.Width, b.Width.Resolve(b.Em, room.Width)), 0)
	}
	return b.Flow.Whole(room), b.Align
}

// Widths returns the box's own width if it has one, or else its content's.
func (b *InlineBox) Widths() frame.Widths {
	if b.Width.IsZero() || b.Width.Percent != 0 {
		return b.Flow.Widths()
	}
	width := b.Width.Resolve(b.Em, 0)
	return frame.Widths{Min: width, Max: width}
}

// InlineBlock is a box as an object in a line, which gets its size as CSS has it, and may overflow the line.
type InlineBlock struct {
	// Flow consists of the box.
	Flow  *Flow
	Align content.VAlign
}

// Set returns the box with its margins.
func (b *InlineBlock) Set(room frame.Room) (*frame.Frame, content.VAlign) {
	box := b.Flow.shrunk(room)
	if box.margin == (content.Sides[Pt]{}) {
		return box.whole, b.Align
	}
	outer := &frame.Frame{}
	outer.Width, outer.Height = box.outerSize()
	outer.Place(box.margin.Left, box.margin.Top, box.whole)
	return outer, b.Align
}

// Widths returns those of the box with its margins.
func (b *InlineBlock) Widths() frame.Widths { return b.Flow.Widths() }
