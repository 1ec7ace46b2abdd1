package decor

import (
	"math"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// The sides of a box, clockwise. Each has the index of the corner at which it starts: the top left is 0.
const (
	top = iota
	right
	bottom
	left
)

func next(side int) int     { return (side + 1) % 4 }
func previous(side int) int { return (side + 3) % 4 }

func clockwise[T any](s content.Sides[T]) [4]T { return [4]T{s.Top, s.Right, s.Bottom, s.Left} }

// inward has the direction from each corner into the box.
var inward = [4]display.Point{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}}

// atCorners returns, for each corner, the lengths of the upright side and the level side that meet there.
func atCorners(s content.Sides[Pt]) [4]display.Point {
	return [4]display.Point{
		{X: s.Left, Y: s.Top}, {X: s.Right, Y: s.Top}, {X: s.Right, Y: s.Bottom}, {X: s.Left, Y: s.Bottom},
	}
}

func sum(a, b content.Sides[Pt]) content.Sides[Pt] {
	return content.Sides[Pt]{
		Top: a.Top + b.Top, Right: a.Right + b.Right, Bottom: a.Bottom + b.Bottom, Left: a.Left + b.Left,
	}
}

func scaled(s content.Sides[Pt], by Pt) content.Sides[Pt] {
	return content.Sides[Pt]{Top: s.Top * by, Right: s.Right * by, Bottom: s.Bottom * by, Left: s.Left * by}
}

func abs(length Pt) Pt { return max(length, -length) }

func distance(a, b display.Point) Pt { return Pt(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y))) }

// grown moves the sides of a rectangle outward. It does not shrink to less than nothing.
func grown(r display.Rect, by content.Sides[Pt]) display.Rect {
	return display.Rect{
		X: r.X - by.Left, Y: r.Y - by.Top,
		Width: max(r.Width+by.Left+by.Right, 0), Height: max(r.Height+by.Top+by.Bottom, 0),
	}
}

func moved(r display.Rect, x, y Pt) display.Rect {
	return display.Rect{X: r.X + x, Y: r.Y + y, Width: r.Width, Height: r.Height}
}

func shrunk(r display.Rect, by content.Sides[Pt]) display.Rect { return grown(r, scaled(by, -1)) }

// pointIn returns the point of a rectangle that is at an offset from its top left corner.
func pointIn(r display.Rect, at content.Offset, em Pt) display.Point {
	return display.Point{X: r.X + at.X.Resolve(em, r.Width), Y: r.Y + at.Y.Resolve(em, r.Height)}
}

func polygon(points ...display.Point) (path display.Path) {
	for _, point := range points {
		path.LineTo(point)
	}
	path.Close()
	return path
}

// rounded is a rectangle whose corners are quarters of ellipses.
type rounded struct {
	display.Rect
	// radii are clockwise from the top left. A corner is square unless both of its radii are above zero.
	radii [4]display.Point
}

func roundedBy(r display.Rect, radii [4]content.Offset, em Pt) rounded {
	shape := rounded{Rect: r}
	for i, radius := range radii {
		shape.radii[i] = pointIn(display.Rect{Width: r.Width, Height: r.Height}, radius, em)
	}
	return shape.fitted()
}

// fitted reduces all the radii in proportion until no two corners overlap.
func (r rounded) fitted() rounded {
	for i, radius := range r.radii {
		if radius.X <= 0 || radius.Y <= 0 {
			r.radii[i] = display.Point{}
		}
	}
	across := max(r.radii[0].X+r.radii[1].X, r.radii[3].X+r.radii[2].X)
	down := max(r.radii[0].Y+r.radii[3].Y, r.radii[1].Y+r.radii[2].Y)
	if across <= r.Width && down <= r.Height {
		return r
	}
	scale := min(r.Width/across, r.Height/down)
	for i := range r.radii {
		r.radii[i].X *= scale
		r.radii[i].Y *= scale
	}
	return r
}

func (r rounded) isEmpty() bool  { return r.Width <= 0 || r.Height <= 0 }
func (r rounded) isSquare() bool { return r.radii == [4]display.Point{} }

// inset returns the curve that runs inside this one, as the inside of a border does.
func (r rounded) inset(by content.Sides[Pt]) rounded {
	r.Rect = shrunk(r.Rect, by)
	for i, widths := range atCorners(by) {
		if r.radii[i] != (display.Point{}) {
			r.radii[i].X -= widths.X
			r.radii[i].Y -= widths.Y
		}
	}
	return r.fitted()
}

// spread returns the shape of a shadow that is larger all round. A corner that is nearly square stays so.
func (r rounded) spread(by Pt) rounded {
	if by <= 0 {
		return r.inset(content.All(-by))
	}
	enlarged := func(radius Pt) Pt {
		lack := min(radius/by-1, 0)
		return radius + by*(1+lack*lack*lack)
	}
	r.Rect = grown(r.Rect, content.All(by))
	for i, radius := range r.radii {
		r.radii[i] = display.Point{X: enlarged(radius.X), Y: enlarged(radius.Y)}
	}
	return r.fitted()
}

// within returns the point that is some way across and down from a corner, toward the inside.
func (r rounded) within(corner int, by display.Point) display.Point {
	point := display.Point{X: r.X + by.X, Y: r.Y + by.Y}
	if inward[corner].X < 0 {
		point.X = r.X + r.Width - by.X
	}
	if inward[corner].Y < 0 {
		point.Y = r.Y + r.Height - by.Y
	}
	return point
}

func (r rounded) corner(corner int) display.Point { return r.within(corner, display.Point{}) }

// addCorner continues a path clockwise round a corner, from one share of its curve to another.
func (r rounded) addCorner(path *display.Path, corner int, from, to float64) {
	const quarter = math.Pi / 2
	radius := r.radii[corner]
	centre := r.within(corner, radius)
	if radius == (display.Point{}) {
		path.LineTo(centre)
		return
	}
	ellipse := display.Rect{X: centre.X, Y: centre.Y, Width: radius.X, Height: radius.Y}.Matrix()
	start := math.Pi + (float64(corner)+from)*quarter
	path.LineTo(ellipse.Apply(display.OnCircle(start)))
	path.Arc(ellipse, start, (to-from)*quarter)
}

func (r rounded) path() (path display.Path) {
	for corner := range 4 {
		r.addCorner(&path, corner, 0, 1)
	}
	path.Close()
	return path
}

// ring returns what lies between two curves, for the even-odd rule.
func ring(outer, inner rounded) display.Path {
	path := outer.path()
	if !inner.isEmpty() {
		path.Append(inner.path())
	}
	return path
}
