package pagebreak

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Absolute is a box that is placed by its insets. It is an event at the place that it would have had in the flow, and
// passes up from frame to frame until it reaches its containing block, or else the page.
type Absolute interface {
	frame.Insert
	Positioning() *content.Position
	// Arrange lays the box out in the area of its containing block, on pages of some height.
	Arrange(area display.Rect, static display.Point, full Pt) Arrangement
}

// Arrangement is an absolute box with its size and place decided.
type Arrangement struct {
	Flow Flow
	Room frame.Room
	At   display.Point
	Pos  diag.Pos
}

// Event returns an event that leaves the box to be painted by a box further out, or by the page.
func (a Arrangement) Event() frame.Event {
	return frame.Event{X: a.At.X, Y: a.At.Y, Insert: &protruding{a}}
}

// protruding is an absolute box that its containing block does not paint: one with text that reaches well below that
// block, and may have to go on to the next page, or one that belongs to a box in a line. Its event has its place.
type protruding struct{ Arrangement }

func (p *protruding) Position() diag.Pos { return p.Pos }

// mostProtrusion is how far a box may reach below its containing block, and still be sure to fit the paper.
const mostProtrusion = 2 * UsualLeading

// IsSetApart reports whether a box and its content are painted as one thing, by Enclose.
func IsSetApart(box *content.Box) bool {
	return box.Effects.Show() || box.Positioning().Scheme != content.Static
}

// Placement is what Enclose needs to know of a box besides its surface.
type Placement struct {
	// Shift is how far a relative box is moved, and Order is its place in the document.
	Shift display.Point
	Order int32
	// WholeHeight is that of the inside of its border if it is not split, or 0 if nothing depends on that.
	WholeHeight Pt
	// RaisesEffects paints a box that is faded or transformed over those around it, as CSS does.
	RaisesEffects bool
}

// Enclose returns a fragment of a box that is set apart: its decoration, its content, and the absolute boxes that it
// contains, at its level and under its effects. The content, which it may change, is in the surface's coordinates.
func Enclose(surface decor.Surface, inner *frame.Frame, placement Placement, full Pt) *frame.Frame {
	effects, position := surface.Box.Effects, surface.Box.Positioning()
	isPositioned := position.Scheme != content.Static
	stacks := effects.Stacks() || isPositioned && position.ZIndex.IsSet || position.Scheme == content.OnEveryPage
	block := containingBlock{Surface: &surface, stacks: stacks, full: full, wholeHeight: placement.WholeHeight}
	block.takeAbsolutes(inner)
	if stacks {
		inner = inner.Showing(0, 0, frame.Stack{What: inner})
	}
	whole := surface.Enclose(inner)
	if !isPositioned && (!stacks || !placement.RaisesEffects) {
		return whole
	}
	level := display.Level{Order: placement.Order}
	if isPositioned {
		level = display.LevelOf(position.ZIndex.Value, placement.Order)
	}
	return whole.Showing(placement.Shift.X, placement.Shift.Y, frame.Layer{What: whole, Level: level})
}

// containingBlock is a fragment of a box that absolute boxes may be placed in.
type containingBlock struct {
	*decor.Surface
	stacks            bool
	full, wholeHeight Pt
}

// takeAbsolutes adds to a frame the boxes among its events that belong here, and drops their events.
func (b *containingBlock) takeAbsolutes(f *frame.Frame) {
	waiting := f.Events
	f.Events = nil
	var take func(events []frame.Event, origin display.Point)
	take = func(events []frame.Event, origin display.Point) {
		for _, e := range events {
			e.X += origin.X
			e.Y += origin.Y
			arranged, isOurs := b.arrange(e)
			if !isOurs {
				e.Insert = b.faded(e.Insert)
				f.Events = append(f.Events, e)
				continue
			}
			whole := arranged.Flow.Whole(arranged.Room)
			if !b.holds(whole, arranged.At.Y) {
				f.Events = append(f.Events, arranged.Event())
				continue
			}
			f.Add(arranged.At.X, arranged.At.Y, whole)
			take(whole.Events, arranged.At)
		}
	}
	take(waiting, display.Point{})
}

// arrange reports false unless the event is of an absolute box that this block contains, or of one that protrudes.
func (b *containingBlock) arrange(e frame.Event) (Arrangement, bool) {
	at := display.Point{X: e.X, Y: e.Y}
	switch insert := e.Insert.(type) {
	case *protruding:
		arranged := insert.Arrangement
		arranged.At = at
		return arranged, true
	case Absolute:
		if Contains(b.Box, insert) {
			return insert.Arrange(b.area(), at, b.full), true
		}
	}
	return Arrangement{}, false
}

// Contains reports whether a box is a containing block for an absolute one within it.
func Contains(box *content.Box, absolute Absolute) bool {
	if box.Effects.Transforms() {
		return true
	}
	return box.Positioning().Scheme != content.Static && absolute.Positioning().Scheme == content.Absolute
}

// area is what absolute boxes are placed in. That of a first fragment reaches on to where the whole box would end.
func (b *containingBlock) area() display.Rect {
	area := b.PaddingArea()
	if b.Open.Bottom && !b.Open.Top {
		area.Height = max(area.Height, b.wholeHeight)
	}
	return area
}

// holds reports whether an absolute box at a depth is painted with this block, rather than left to the page.
func (b *containingBlock) holds(whole *frame.Frame, top Pt) bool {
	protrusion := top + whole.Depth() - (b.Rect.Y + b.Rect.Height)
	switch {
	case b.Open.Bottom && protrusion > frame.Slack && !b.Box.Effects.Stacks():
		return false // It goes on where this block does.
	case whole.Lines == 0 || protrusion <= mostProtrusion || b.Box.Effects.Show():
		return true
	case b.stacks:
		// It would lose its level on the way to the page, which is worth it only if it may well have to be split.
		return protrusion <= b.full/2
	default:
		return false
	}
}
