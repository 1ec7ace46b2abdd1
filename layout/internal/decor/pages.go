package decor

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Fragment is the event of a surface whose background cannot be finished until the pages are: one that covers the
// canvas, or one with pictures that go on across a break.
type Fragment struct{ surface *Surface }

// Position returns none, since a fragment has no faults.
func (Fragment) Position() diag.Pos { return diag.Pos{} }

func (s *Surface) needsPages() bool {
	d := s.decoration()
	return d.CoversCanvas || len(d.Background.Images) > 0 && (s.Open.Top || s.Open.Bottom)
}

// Joiner tells each fragment of a split box how much of the box lies before and after it. It must be done with a
// page's fragments before that is painted. Its zero value is ready to use.
type Joiner struct {
	// unfinished has the fragments so far of each box that goes on. Like boxes are one content.Box, and take turns.
	unfinished map[*content.Box][][]*Surface
}

// Add takes the next fragment, in the order of the pages.
func (j *Joiner) Add(f Fragment) {
	s := f.surface
	var parts []*Surface
	if waiting := j.unfinished[s.Box]; s.Open.Top && len(waiting) > 0 {
		parts = waiting[0]
		j.unfinished[s.Box] = waiting[1:]
		last := parts[len(parts)-1]
		s.Beyond.Top = last.Beyond.Top + last.Rect.Height
	}
	parts = append(parts, s)
	if s.Open.Bottom {
		if j.unfinished == nil {
			j.unfinished = map[*content.Box][][]*Surface{}
		}
		j.unfinished[s.Box] = append(j.unfinished[s.Box], parts)
		return
	}
	for _, part := range parts {
		part.Beyond.Bottom = s.Beyond.Top + s.Rect.Height - part.Beyond.Top - part.Rect.Height
	}
}

// Canvas is the background of a page's text area. The zero value is none.
type Canvas struct {
	surface *Surface
	// origin is the place of the surface's frame on the page.
	origin display.Point
	area   display.Rect
}

// Canvas returns the one that a fragment with its event at some place makes of an area, if it makes any.
func (f Fragment) Canvas(at display.Point, area display.Rect) (Canvas, bool) {
	return Canvas{f.surface, at, area}, f.surface.decoration().CoversCanvas
}

// Continued returns the canvas of the next page, for one that the box itself does not reach.
func (c Canvas) Continued(area display.Rect) Canvas {
	c.origin.X += area.X - c.area.X
	c.origin.Y += area.Y - c.area.Y - c.area.Height
	c.area = area
	return c
}

// Paint adds it to the frame of a whole page.
func (c Canvas) Paint(page *frame.Frame) {
	if c.surface != nil {
		page.Add(0, 0, c)
	}
}

// Draw paints it.
func (c Canvas) Draw(list *display.List, x, y Pt) {
	if list.Detail != display.Everything {
		return
	}
	p := c.surface.painter(list, x+c.origin.X, y+c.origin.Y)
	area := rounded{Rect: Snapped(list, moved(c.area, x, y))}
	list.Decorate(func() { p.backgroundIn(func(int) rounded { return area }) })
}
