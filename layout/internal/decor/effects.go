package decor

import (
	"math"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Enclose returns a frame that shows the box's decoration and then its content, under the box's effects. The content,
// the Rect and the result all have the same coordinates, and the result has the content's size and baseline.
func (s Surface) Enclose(inner *frame.Frame) *frame.Frame {
	whole := &frame.Frame{Width: inner.Width, Height: inner.Height}
	if s.Box.IsPainted() {
		s.Paint(whole)
	}
	whole.Place(0, 0, s.ClipOverflow(inner))
	return s.Affect(whole)
}

// far is more than any page is long, and little enough for every viewer.
const far Pt = 14400

// ClipOverflow returns the box's content without what its overflow hides.
func (s *Surface) ClipOverflow(inner *frame.Frame) *frame.Frame {
	e := s.Box.Effects
	if e == nil || e.OverflowX == content.OverflowShown && e.OverflowY == content.OverflowShown {
		return inner
	}
	p := s.painter(new(display.List), 0, 0)
	inside := p.edge.inset(s.Border)
	switch {
	case e.Clips():
	case e.OverflowX == content.OverflowShown:
		inside = rounded{Rect: grown(inside.Rect, content.Sides[Pt]{Left: far, Right: far})}
	case e.OverflowY == content.OverflowShown:
		inside = rounded{Rect: grown(inside.Rect, content.Sides[Pt]{Top: far, Bottom: far})}
	}
	return group(inner, clipTo(inside.path()))
}

// ClipPicture returns a picture that fills the box's content area, with its corners rounded as the box's are.
func (s *Surface) ClipPicture(picture *frame.Frame) *frame.Frame {
	p := s.painter(new(display.List), 0, 0)
	inside := p.edge.inset(s.insets(content.ContentArea))
	if inside.isSquare() {
		return picture
	}
	return group(picture, display.Group{Transform: display.Identity(), Clip: inside.path()})
}

func clipTo(path display.Path) display.Group {
	return display.Group{Transform: display.Identity(), Clip: path, IsBoxClip: true}
}

// Affect returns the box, with its decoration and content, once it is cropped, faded and transformed.
func (s *Surface) Affect(whole *frame.Frame) *frame.Frame {
	e := s.Box.Effects
	if e == nil {
		return whole
	}
	if e.Crop.IsSet && (!e.CropNeedsPosition || s.Box.IsAbsolute()) {
		whole = group(whole, clipTo(rounded{Rect: s.crop(e.Crop.Value)}.path()))
	}
	if e.Cutout != nil {
		cut := clipTo(s.cutout(e.Cutout))
		cut.ClipEvenOdd = e.Cutout.EvenOdd
		whole = group(whole, cut)
	}
	if e.Transforms() || e.Transparency > 0 || e.Blend != "" {
		whole = group(whole, display.Group{Transform: s.Transform(), Transparency: e.Transparency, Blend: e.Blend})
	}
	return whole
}

func (s *Surface) crop(edges content.Sides[content.Opt[content.Length]]) display.Rect {
	edge := func(given content.Opt[content.Length], own Pt) Pt {
		return given.Or(content.Length{Pt: own}).Resolve(s.Em, 0)
	}
	x, y := edge(edges.Left, 0), edge(edges.Top, 0)
	return display.Rect{
		X: s.Rect.X + x, Y: s.Rect.Y + y,
		Width: max(edge(edges.Right, s.Rect.Width)-x, 0), Height: max(edge(edges.Bottom, s.Rect.Height)-y, 0),
	}
}

func (s *Surface) cutout(c *content.Cutout) display.Path {
	area := shrunk(s.Rect, s.onClosedSides(s.insets(c.Area)))
	switch c.Shape {
	case content.RectangleCutout:
		shape := roundedBy(area, c.Corners, s.Em)
		shape.Rect = shrunk(area, content.Sides[Pt]{
			Top: c.Insets.Top.Resolve(s.Em, area.Height), Right: c.Insets.Right.Resolve(s.Em, area.Width),
			Bottom: c.Insets.Bottom.Resolve(s.Em, area.Height), Left: c.Insets.Left.Resolve(s.Em, area.Width),
		})
		return shape.fitted().path()
	case content.PolygonCutout:
		points := make([]display.Point, len(c.Points))
		for i, point := range c.Points {
			points[i] = pointIn(area, point, s.Em)
		}
		return polygon(points...)
	default:
		return s.roundCutout(c, area)
	}
}

func (s *Surface) roundCutout(c *content.Cutout, area display.Rect) (path display.Path) {
	radius := func(r content.CutoutRadius, closest, farthest, whole Pt) Pt {
		switch r.Reach {
		case content.GivenRadii:
			return max(r.Length.Resolve(s.Em, whole), 0)
		case content.FarthestSide:
			return farthest
		default:
			return closest
		}
	}
	centre := pointIn(area, c.Centre, s.Em)
	closest, farthest := sideDistances(area, centre)
	across := radius(c.Radii[0], closest.X, farthest.X, area.Width)
	down := radius(c.Radii[1], closest.Y, farthest.Y, area.Height)
	if c.Shape == content.CircleCutout {
		diagonal := distance(display.Point{}, display.Point{X: area.Width, Y: area.Height})
		across = radius(c.Radii[0], min(closest.X, closest.Y), max(farthest.X, farthest.Y), diagonal/math.Sqrt2)
		down = across
	}
	bounds := display.Rect{X: centre.X - across, Y: centre.Y - down, Width: 2 * across, Height: 2 * down}
	path.RoundedRect(bounds, across, down)
	return path
}

// group returns a frame that shows another within a group. Anchors move with what they mark.
func group(inner *frame.Frame, g display.Group) *frame.Frame {
	outer := &frame.Frame{Width: inner.Width, Height: inner.Height, Baseline: inner.Baseline, Lines: inner.Lines}
	outer.LastBaseline = inner.LastBaseline
	outer.Add(0, 0, &grouped{inner, g})
	for _, event := range inner.Events {
		at := g.Transform.Apply(display.Point{X: event.X, Y: event.Y})
		if _, isBackground := event.Insert.(Fragment); !isBackground {
			event.X, event.Y = at.X, at.Y
		}
		outer.Events = append(outer.Events, event)
	}
	return outer
}

// grouped is a frame within a group, both in the same coordinates.
type grouped struct {
	inner *frame.Frame
	group display.Group
}

func (g *grouped) Draw(list *display.List, x, y Pt) {
	// The group keeps the coordinates of the page, whose pixels its boxes snap to.
	placed := g.group
	placed.Transform = display.Translate(-x, -y).Then(placed.Transform).Then(display.Translate(x, y))
	if len(placed.Clip.Points) > 0 {
		bounds := placed.Clip.Bounds()
		placed.Clip = placed.Clip.Transformed(mapping(bounds, Snapped(list, moved(bounds, x, y))))
	}
	window := list.Window
	if g.group.Transform != display.Identity() {
		list.Window = display.Rect{}
	}
	list.AddGroup(placed, func() { g.inner.Draw(list, x, y) })
	list.Window = window
}

// mapping returns the matrix that takes one rectangle to another.
func mapping(from, to display.Rect) display.Matrix {
	toUnit, hasArea := from.Matrix().Inverse()
	if !hasArea || from.Width == to.Width && from.Height == to.Height {
		return display.Translate(to.X-from.X, to.Y-from.Y)
	}
	return toUnit.Then(to.Matrix())
}
