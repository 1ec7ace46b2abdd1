package pagebreak

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Pt is a length in points.
type Pt = frame.Pt

// Galley is a flow laid out for one width, as an endless column. Its items do not change once it is made,
// unless it is open.
type Galley struct {
	Job    *flow.Job
	Room   frame.Room
	Items  []Item
	Source Source
	// IsOpen says that the items stop short of the end of a chapter, until the Source advances.
	IsOpen bool
	// ObeysBreaks has a forced break end any fragment, and not only a page or a column.
	ObeysBreaks bool
	// Rejoin is nil except in a variant.
	Rejoin *Rejoin
	// MayOverflow says that the galley ends where its last item does, even if earlier ones reach further down.
	MayOverflow bool
	// IsGreedy makes each page as full as it can be, whatever that does to the next, as a browser does.
	IsGreedy bool

	// refused is the last request that nothing fitted. Each of the tables around a cell repeats it before it forces.
	refused *request
}

// Source is the maker of a galley. It answers what needs the text behind the items, which are given by their index.
type Source interface {
	// Pos returns the position in the document that an item comes from.
	Pos(index int) diag.Pos
	// Restack returns the rest of the galley, from an item on, in another room. If blockHasBegun, the item is a block
	// that must be the first item again. It returns nil if layout cannot restart there.
	Restack(index int, blockHasBegun bool, room frame.Room) *Galley
	// Postpone returns a variant that starts with the items before, and in which a side float waits until text has
	// filled the hole below those. It returns nil if too little plain text follows the float.
	Postpone(index int, before []Item, hole Pt) *Galley
	// Unhyphenate has the line at an index end in a whole word, if its paragraph can be set so with no change but to
	// the Draw of items. It leaves those before the start of the page alone.
	Unhyphenate(pageStart, index int)
	// Advance drops the first items of a galley that is open, and adds more at its end.
	Advance(dropped int)
}

// Flow is content that makes its own galleys, such as the text of a note. It is implemented by galley.Flow.
type Flow interface {
	flow.Content
	// Galley lays the flow out for a room.
	Galley(frame.Room) *Galley
	// Whole returns the flow unbroken, however tall.
	Whole(frame.Room) *frame.Frame
	// Margins returns the space that the flow asks for above and below itself.
	Margins(frame.Room) (above, below Pt)
}

// Edge says whether an item is the border and padding at one end of its box.
type Edge uint8

// The kinds of edge.
const (
	NoEdge Edge = iota
	TopEdge
	BottomEdge
)

// Item is a line, the edge of a box, a blank, or a block. Only a block can be split.
// There is one for every line of a document, which is why some fields are 32 bits wide.
type Item struct {
	// Draw is what the item shows, and Block is what lays itself out. At most one of them is set.
	Draw  frame.Drawable
	Block flow.Block
	// Events are the notes, floats, anchors and faults that go on the item's page.
	Events []frame.Event
	// Box is the innermost box around the item. It is never nil.
	Box *Box

	// X is measured from the galley's left edge, and Baseline, which is 0 if there is none, from the item's top.
	// A block has no Height until it is asked for a fragment.
	X, Height, Baseline Pt
	// Overhang is how far the item hangs down beside those that follow, as a marker or a side float does.
	Overhang Pt
	// Gap is the space above the item, and Fill its share of a page's spare height. Both disappear at a break.
	Gap  Pt
	Fill float32
	// Leading is 0 except in a line of text. ExtraAscent is how much its top was raised to clear something tall.
	Leading, ExtraAscent float32

	// Penalty is the cost of a break above the item.
	Penalty int32
	// Lines counts the lines of text in Draw.
	Lines int32
	// Entry and Restart are for the Source. The first is the entry of the flow that made the item. Laying the flow out
	// again from the entry Restart, unless that is negative, starts with this item.
	Entry, Restart int32
	Edge           Edge
	// Side is set if the Block is a *Side.
	Side SideEnd
	// AboveFloats is true if no float may go above the item on its page, as of a chapter's title.
	AboveFloats bool
	IsSideFloat bool
}

// IsBlank reports whether the item is nothing but space.
func (it *Item) IsBlank() bool { return it.Draw == nil && it.Block == nil && len(it.Events) == 0 }

// Discourage raises the penalty for a break above the item, unless that break is forced.
func (it *Item) Discourage(penalty int32) {
	if it.Penalty != ForcedPenalty {
		it.Penalty = max(it.Penalty, penalty)
	}
}

// BoxAbove returns the innermost box that a break above the item would split.
func (it *Item) BoxAbove() *Box {
	if it.Edge == TopEdge {
		return it.Box.Parent
	}
	return it.Box
}

// BoxBelow returns the innermost box that a break below the item would split.
func (it *Item) BoxBelow() *Box {
	if it.Edge == BottomEdge {
		return it.Box.Parent
	}
	return it.Box
}

// Box is a box that items lie in, with its lengths worked out for one galley.
type Box struct {
	// Style and Parent are nil in the outermost box, which is the galley's own area.
	Style  *content.Box
	Parent *Box
	// Painted is the nearest box, this one or an enclosing one, that is painted or set apart. It may be nil.
	Painted *Box

	// X and Width are those of the outside of the border. Left and Right are the edges of the content.
	X, Width, Left, Right Pt
	Border, Padding       content.Sides[Pt]
	// Em is the font size that the lengths of its Style refer to.
	Em Pt
	// A box that is split keeps its padding on both sides of the break, but not its border.
	// These are the sums of that padding for this box and all around it.
	PaddingAfterBreak, PaddingBeforeBreak Pt
	// Inset is the height that the padding and borders of this box and all around it take.
	Inset Pt
	// KeepTogether is true if this box or one around it should stay on one page.
	KeepTogether bool
	// IsSliced is true if the box is split as CSS does it: with no padding at the break, and painted to the foot.
	IsSliced bool
	// Around is the range for the height of its content.
	Around frame.Heights
	Placement
}

// Measure is the width of the box's content.
func (b *Box) Measure() Pt { return b.Right - b.Left }

// Room is that of the box's content on a page of some height. However deeply boxes nest, a quarter of it remains.
func (b *Box) Room(pageHeight Pt) frame.Room {
	return frame.Room{Width: b.Measure(), Full: max(pageHeight-b.Inset, pageHeight/4), Around: b.Around}
}
