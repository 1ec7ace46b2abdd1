// Package flexgrid lays out flex containers and grids, as CSS Flexible Box Layout 1, Grid Layout 1 and Box Alignment
// define them. It knows an item only by its sizes and its [Body], and nothing of text, styles or how a box is painted.
//
// A [Container] is the content of a box, whose own margins, border and size are its galley's business. Layout has two
// stages:
//
//  1. Arrange. Every item gets a rectangle, as if the page were endless. A flex container does that in flex.go and
//     flexline.go. A grid finds its items' cells (gridlines.go, gridplace.go), sizes its tracks (tracks.go,
//     trackspace.go) and aligns each item in its cells (grid.go). Both ask box.go for an item's sizes.
//  2. Split. The rectangles are cut into fragments, whichever kind of container made them: split.go chooses among
//     the ways to fill a region, and cut.go works out each. If the width changes, newwidth.go carries the rest over.
//
// Across the page, positions are measured from the side where lines of text start. They are mirrored only when an
// item goes into a frame.
package flexgrid

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Pt is a length in points.
type Pt = frame.Pt

// known is a length that may be unknown, which CSS calls indefinite.
type known = content.Opt[Pt]

// Container is the items of a flex container or a grid. It is a flow.Content.
type Container struct {
	*content.Container
	Job *flow.Job
	Pos diag.Pos
	// Em is the font size that its lengths refer to.
	Em          Pt
	RightToLeft bool
	// CSSModel lets items overflow, and splits a row wherever the page ends, as a browser does.
	CSSModel bool
	// OwnHeights is what is known of the container's height before its room is, for Widths.
	OwnHeights frame.Heights
	Absolutes  []Absolute

	items []*Item
	// The rest are caches, without which nested containers would take exponential time.
	widths       *frame.Widths
	arrangements map[frame.Room]*arrangement
}

// SetItems gives the container its items, in the order of the document.
func (c *Container) SetItems(items []*Item) {
	slices.SortStableFunc(items, func(a, b *Item) int { return cmp.Compare(a.Order, b.Order) })
	c.items = items
}

// HasBreaks reports whether a page break is forced within the container.
func (c *Container) HasBreaks() bool {
	return slices.ContainsFunc(c.items, func(it *Item) bool { return it.HasBreaks || it.OpensPage })
}

// Widths returns the range of widths that the container can use.
func (c *Container) Widths() frame.Widths {
	if c.widths == nil {
		if c.Layout == content.Grid {
			c.widths = new(c.gridWidths())
		} else {
			c.widths = new(c.flexWidths())
		}
	}
	return *c.widths
}

// Next returns the container's first fragment.
func (c *Container) Next(r flow.Region) (*frame.Frame, flow.Block) {
	return c.arrange(r.Room).Next(r)
}

// bytesPerPlacement is a round figure for an item's place in one arrangement, with the frames that show it.
const bytesPerPlacement = 1000

// arrange gives every item its rectangle.
func (c *Container) arrange(room frame.Room) *arrangement {
	if a := c.arrangements[room]; a != nil {
		return a
	}
	c.Job.Spend(bytesPerPlacement*(len(c.items)+1), c.Pos)
	a := c.newArrangement(room, false)
	if !c.CSSModel && a.excess() > frame.Slack {
		// Cutting a long word or scaling a picture is better than leaving the measure.
		a = c.newArrangement(room, true)
	}
	if c.arrangements == nil {
		c.arrangements = map[frame.Room]*arrangement{}
	}
	c.arrangements[room] = a
	return a
}

func (c *Container) newArrangement(room frame.Room, isSqueezed bool) *arrangement {
	a := &arrangement{Container: c, room: room, isSqueezed: isSqueezed}
	if c.Layout == content.Grid {
		a.arrangeGrid()
	} else {
		a.arrangeFlex()
	}
	return a
}

// gap returns the distance between neighbours along an axis, given the container's size there.
func (c *Container) gap(along axis, size known) Pt {
	gap := c.RowGap
	if along == horizontal {
		gap = c.ColumnGap.Value
	}
	return max(gap.Resolve(c.Em, size.Value), 0)
}

// definiteHeight returns the height of a room, if percentages can refer to it.
func definiteHeight(room frame.Room) known {
	if !room.Around.IsDefinite {
		return known{}
	}
	return content.Set(room.Around.Least)
}
