package pagebreak

import (
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// boxFragment is the part of a painted box that falls in one region.
type boxFragment struct {
	*Box
	top, bottom Pt
	// hasTop and hasBottom are false at an end where the box is split.
	hasTop, hasBottom bool
}

// paint draws the fill and the borders. Every property of a box that only shows is drawn here.
func (b *boxFragment) paint(f *frame.Frame) {
	area := display.Rect{X: b.X, Y: b.top, Width: b.Width, Height: b.bottom - b.top}
	if b.Style.Fill.IsSet {
		f.Fill(area, b.Style.Fill.Value)
	}
	widths, strokes := b.Border, &b.Style.Border
	rightX := b.X + b.Width - widths.Right
	f.Fill(display.Rect{X: b.X, Y: b.top, Width: widths.Left, Height: area.Height}, strokes.Left.Color)
	f.Fill(display.Rect{X: rightX, Y: b.top, Width: widths.Right, Height: area.Height}, strokes.Right.Color)
	if b.hasTop {
		f.Fill(display.Rect{X: b.X, Y: b.top, Width: b.Width, Height: widths.Top}, strokes.Top.Color)
	}
	if b.hasBottom {
		bottomY := b.bottom - widths.Bottom
		f.Fill(display.Rect{X: b.X, Y: bottomY, Width: b.Width, Height: widths.Bottom}, strokes.Bottom.Color)
	}
}

// boxTracker finds the fragments of painted boxes from the items that lie in them.
type boxTracker struct {
	fragments []boxFragment
	// open indexes the fragments that the last item lay in, outermost first.
	open []int
}

// enter opens a fragment for a painted box and each around it that has none open. It returns how many boxes those are.
func (t *boxTracker) enter(box *Box, item *Item, top Pt) (depth int) {
	if box == nil {
		return 0
	}
	depth = t.enter(box.Parent.Painted, item, top)
	if depth >= len(t.open) || t.fragments[t.open[depth]].Box != box {
		begins := item.Box == box && item.Edge == TopEdge
		if !begins {
			top -= item.BoxAbove().PaddingAfterBreak - box.Parent.PaddingAfterBreak
		}
		t.open = append(t.open[:depth], len(t.fragments))
		t.fragments = append(t.fragments, boxFragment{Box: box, top: top, hasTop: begins})
	}
	return depth + 1
}

// paintBoxes paints the boxes that the items lie in, outermost first, given the top of each item.
func (c *candidate) paintBoxes(f *frame.Frame, tops []Pt) {
	var t boxTracker
	items := c.items()
	for i := range items {
		item := &items[i]
		depth := t.enter(item.Box.Painted, item, tops[i])
		t.open = t.open[:depth]
		bottom := tops[i] + max(item.Height, item.Overhang)
		if fragment := c.taken[i].fragment; fragment != nil {
			bottom += fragment.Height
		}
		for _, index := range t.open {
			box := &t.fragments[index]
			box.hasBottom = item.Box == box.Box && item.Edge == BottomEdge
			if box.hasBottom {
				box.bottom = tops[i] + item.Height
			} else {
				box.bottom = max(box.bottom, bottom+item.BoxBelow().PaddingBeforeBreak-box.Parent.PaddingBeforeBreak)
			}
		}
	}
	for i := range t.fragments {
		t.fragments[i].paint(f)
	}
}
