package decor

import (
	"math"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// series is the copies of a picture along one axis.
type series struct {
	// start is where one of them begins.
	start, size Pt
	// pitch is the distance from one to the next, both ways. It is zero if there is only the one.
	pitch Pt
}

// within returns the series from its first copy that shows in a range, and how many do.
func (s series) within(from, length Pt) (shown series, count float64) {
	from += frame.Slack
	to := from + length - 2*frame.Slack
	if s.pitch == 0 {
		if s.start >= to || s.start+s.size <= from {
			return s, 0
		}
		return s, 1
	}
	s.start += s.pitch * Pt(math.Ceil(float64((from-s.start-s.size)/s.pitch)))
	return s, max(math.Ceil(float64((to-s.start)/s.pitch)), 0)
}

// tile has paintCopy fill an extent in rows and columns. The caller clips what reaches beyond that.
func tile(list *display.List, across, down series, extent display.Rect, paintCopy func(display.Rect)) {
	// Viewers place single copies exactly, but leave seams in a pattern. So only many copies become one.
	const mostCopies, smallest = 64, 0.01
	if !(across.size >= smallest && down.size >= smallest) {
		return
	}
	across, columns := across.within(extent.X, extent.Width)
	down, rows := down.within(extent.Y, extent.Height)
	if columns == 0 || rows == 0 {
		return
	}
	first := display.Rect{X: across.start, Y: down.start, Width: across.size, Height: down.size}
	if columns*rows <= mostCopies {
		for i := range int(columns * rows) {
			place := first
			place.X += Pt(i%int(columns)) * across.pitch
			place.Y += Pt(i/int(columns)) * down.pitch
			paintCopy(place)
		}
		return
	}

	cell := display.Rect{Width: max(across.pitch, across.size), Height: max(down.pitch, down.size)}
	covered := display.Rect{X: first.X, Y: first.Y, Width: Pt(columns) * cell.Width, Height: Pt(rows) * cell.Height}
	pattern := display.Group{
		Transform: display.Translate(first.X, first.Y), Clip: rounded{Rect: cell}.path(), Serves: display.Tile,
	}
	list.AddGroup(pattern, func() { paintCopy(display.Rect{Width: first.Width, Height: first.Height}) })
	list.AddShape(&display.Shape{
		Path: rounded{Rect: covered.Overlap(extent)}.path(),
		Fill: display.Paint{IsTiled: true, Opacity: 1},
	})
}
