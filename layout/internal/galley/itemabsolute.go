package galley

import (
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/flexgrid"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// addAbsolute adds a child that is no item.
func (l *ItemList) addAbsolute(box *AbsoluteBox) {
	inset := box.Positioning().Inset
	l.Absolutes = append(l.Absolutes, flexgrid.Absolute{
		Item:        box.Flow.soleBox().asItem(),
		IsContained: pagebreak.Contains(l.Box, box),
		IsAtFoot:    inset.Bottom.IsSet && !inset.Top.IsSet,
		Insert:      func(place flexgrid.StaticPlace) frame.Insert { return &alignedBox{box, place} },
	})
}

// alignedBox is an absolute child of a flex container or a grid. It is a pagebreak.Absolute.
type alignedBox struct {
	*AbsoluteBox
	place flexgrid.StaticPlace
}

// Arrange takes the corner of the container's content for the static position.
func (a *alignedBox) Arrange(area display.Rect, corner display.Point, full Pt) pagebreak.Arrangement {
	within := display.Rect{X: corner.X, Y: corner.Y, Width: a.place.Width, Height: a.place.Height}
	if a.place.InArea {
		lines := a.place.Lines
		left, top := lines.Left.Or(area.X-corner.X), lines.Top.Or(area.Y-corner.Y)
		right, bottom := lines.Right.Or(area.X+area.Width-corner.X), lines.Bottom.Or(area.Y+area.Height-corner.Y)
		area = display.Rect{X: corner.X + left, Y: corner.Y + top, Width: max(right-left, 0), Height: max(bottom-top, 0)}
		within = area
	}
	box := a.Flow.soleBox()
	start := display.Point{X: within.X, Y: within.Y}
	if box.outerStyle.RightToLeft {
		start.X += within.Width
	}
	arranged := a.AbsoluteBox.Arrange(area, start, full)

	whole := arranged.Flow.Whole(arranged.Room)
	margin, inset := box.resolveSides(box.Margin, area.Width), box.Positioning().Inset
	if !inset.Left.IsSet && !inset.Right.IsSet {
		arranged.At.X = within.X + margin.Left + a.place.Across(within.Width-margin.Left-whole.Width-margin.Right)
	}
	if !inset.Top.IsSet && !inset.Bottom.IsSet {
		arranged.At.Y = within.Y + margin.Top + a.place.Down(within.Height-margin.Top-whole.Height-margin.Bottom)
	}
	return arranged
}
