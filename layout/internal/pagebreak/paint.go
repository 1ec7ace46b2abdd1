package pagebreak

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// boxFragment is the part of a painted box that falls in one region.
type boxFragment struct {
	*Box
	top, bottom Pt
	// first and last are the indexes of its items, among those of the region.
	first, last int
	// hasTop and hasBottom are false at an end where the box is split.
	hasTop, hasBottom bool
}

func (b *boxFragment) surface() decor.Surface {
	return decor.Surface{
		Box: b.Style, Em: b.Em, Border: b.Border, Padding: b.Padding,
		Rect: display.Rect{X: b.X, Y: b.top, Width: b.Width, Height: b.bottom - b.top},
		Open: content.Sides[bool]{Top: !b.hasTop, Bottom: !b.hasBottom},
	}
}

// boxTracker finds the fragments of painted boxes from the items that lie in them.
type boxTracker struct {
	fragments []boxFragment
	// open indexes the fragments that the last item lay in, outermost first.
	open []int
}

// enter opens a fragment for a painted box and each around it that has none open. It returns how many boxes those are.
func (t *boxTracker) enter(box *Box, item *Item, index int, top Pt) (depth int) {
	if box == nil {
		return 0
	}
	depth = t.enter(box.Parent.Painted, item, index, top)
	if depth >= len(t.open) || t.fragments[t.open[depth]].Box != box {
		begins := item.Box == box && item.Edge == TopEdge
		if !begins {
			top -= item.BoxAbove().PaddingAfterBreak - box.Parent.PaddingAfterBreak
		}
		t.open = append(t.open[:depth], len(t.fragments))
		t.fragments = append(t.fragments, boxFragment{Box: box, top: top, first: index, hasTop: begins})
	}
	return depth + 1
}

// boxFragments returns those of the painted boxes that the items lie in, outermost first, given the top of each item.
func (c *candidate) boxFragments(tops []Pt) []boxFragment {
	var t boxTracker
	items := c.items()
	for i := range items {
		item := &items[i]
		top := tops[i]
		if i == 0 && item.Side == SideFoot {
			top -= c.taken[0].top // The rest of the side lies above its foot.
		}
		depth := t.enter(item.Box.Painted, item, i, top)
		t.open = t.open[:depth]
		bottom := tops[i] + max(item.Height, item.Overhang)
		if fragment := c.taken[i].fragment; fragment != nil {
			bottom += fragment.Height
		}
		for _, index := range t.open {
			box := &t.fragments[index]
			box.last = i
			box.hasBottom = item.Box == box.Box && item.Edge == BottomEdge
			if box.hasBottom {
				box.bottom = tops[i] + item.Height
			} else {
				box.bottom = max(box.bottom, bottom+item.BoxBelow().PaddingBeforeBreak-box.Parent.PaddingBeforeBreak)
			}
		}
	}
	for i := range t.fragments {
		if box := &t.fragments[i]; box.IsSliced && !box.hasBottom {
			c.extendToFoot(box, tops[0]-c.taken[0].top)
		}
	}
	return t.fragments
}

// extendToFoot makes a box that goes on in the next region fill this one, as far as its own height allows.
func (c *candidate) extendToFoot(box *boxFragment, textTop Pt) {
	if c.isPageOrColumn() && !c.IsUnlimited() && !c.hasNotes() {
		box.bottom = max(box.bottom, textTop+c.Height-c.floatsHeight)
	}
	box.bottom = max(box.bottom, textTop+c.textHeight)
	if box.hasTop && box.Around.IsCapped {
		tallest := box.Around.Clamp(frame.Unlimited) + box.Border.Top + box.Padding.Top + box.Padding.Bottom
		box.bottom = min(box.bottom, box.top+tallest)
	}
}

// paintRange adds the items from first up to end, over the boxes that start among them. A box that is set apart is
// painted as one thing, in the place of its items.
func (c *candidate) paintRange(f *frame.Frame, tops []Pt, boxes []boxFragment, first, end int) {
	// Each of these is such a box, followed by the boxes within it.
	var groups [][]boxFragment
	for len(boxes) > 0 {
		count := 1
		if box := &boxes[0]; IsSetApart(box.Style) {
			for count < len(boxes) && boxes[count].first <= box.last {
				count++
			}
			groups = append(groups, boxes[:count])
		} else {
			box.surface().Paint(f)
		}
		boxes = boxes[count:]
	}
	for _, group := range groups {
		box := &group[0]
		c.placeItems(f, tops, first, box.first)
		first = box.last + 1
		inner := new(frame.Frame)
		c.paintRange(inner, tops, group[1:], box.first, first)
		f.Place(0, 0, Enclose(box.surface(), inner, box.Placement, c.Full))
	}
	c.placeItems(f, tops, first, end)
}
