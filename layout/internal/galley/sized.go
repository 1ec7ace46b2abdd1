package galley

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Size is what the holder of a box has chosen for the outside of its border.
type Size struct {
	Width Pt
	// Height is unset to leave the height to the box.
	Height content.Opt[Pt]
	// PercentBase is the width of the containing block.
	PercentBase Pt
}

// Sized returns the same flow, which must consist of one box, with that box at a size and without its margins.
func (f *Flow) Sized(size Size) *Flow {
	box := f.soleBox()
	sized := box.sized[size]
	if sized == nil {
		const bytesPerEntry = 128
		f.job.Spend(bytesPerEntry*len(f.entries), diag.Pos{})
		sized = &Flow{job: f.job, entries: f.entries, imposed: &size}
		sized.obeysBreaks, _ = findBreaks(f.entries)
		if box.sized == nil {
			box.sized = map[Size]*Flow{}
		}
		box.sized[size] = sized
	}
	return sized
}

// soleBox returns the outermost box of a flow that consists of one, with perhaps some marks.
func (f *Flow) soleBox() *declaredBox {
	for _, e := range f.entries {
		if _, isStart := e.part.(boxStart); isStart {
			return e.box
		}
	}
	return nil
}

// shrunkBox is a box that is as wide as its content needs, as floats and inline blocks are.
type shrunkBox struct {
	flow   *Flow
	room   frame.Room
	whole  *frame.Frame
	margin content.Sides[Pt]
}

// shrunk lays out a flow that consists of one box, in a containing block.
func (f *Flow) shrunk(room frame.Room) shrunkBox {
	z := f.soleBox().sizerIn(room)
	width := z.width(room.Width-z.margin.Left-z.margin.Right, true) + z.across
	box := shrunkBox{flow: f.Sized(Size{Width: width, PercentBase: room.Width}), room: room, margin: z.margin}
	box.room.Width = width
	box.whole = box.flow.Whole(box.room)
	return box
}

// outerSize returns the width and the height with the margins.
func (b *shrunkBox) outerSize() (width, height Pt) {
	return b.margin.Left + b.whole.Width + b.margin.Right, b.margin.Top + b.whole.Height + b.margin.Bottom
}

// contentFlow returns what the box holds as a flow of its own.
func (d *declaredBox) contentFlow(outer *Flow) *Flow {
	if d.inside == nil {
		d.inside = &Flow{job: outer.job, entries: d.entries, root: d}
	}
	return d.inside
}
