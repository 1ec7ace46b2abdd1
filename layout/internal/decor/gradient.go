package decor

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// paintGradient fills a rectangle.
func paintGradient(list *display.List, g *content.Gradient, r display.Rect, em Pt) {
	var blend *display.Gradient
	switch g.Shape {
	case content.Conic:
		clipped(list, rounded{Rect: r}.path(), func() { paintConic(list, g, r, em) })
		return
	case content.Linear:
		blend = linearGradient(g, r, em)
	default:
		blend = radialGradient(g, r, em)
	}
	list.AddShape(&display.Shape{Path: rounded{Rect: r}.path(), Fill: display.Paint{Gradient: blend, Opacity: 1}})
}

func linearGradient(g *content.Gradient, r display.Rect, em Pt) *display.Gradient {
	sin, cos := math.Sincos(g.Angle * math.Pi / 180)
	width, height := float64(r.Width), float64(r.Height)
	if g.IsToCorner {
		diagonal := math.Hypot(width, height)
		sin = math.Copysign(height/diagonal, sin)
		cos = math.Copysign(width/diagonal, cos)
	}
	// The line passes through the centre, and is just so long that two corners have the colours of its ends.
	length := math.Abs(width*sin) + math.Abs(height*cos)
	centre := pointIn(r, content.Centre, em)
	half := display.Point{X: Pt(sin * length / 2), Y: Pt(-cos * length / 2)}
	return &display.Gradient{
		From:      display.Point{X: centre.X - half.X, Y: centre.Y - half.Y},
		To:        display.Point{X: centre.X + half.X, Y: centre.Y + half.Y},
		Transform: display.Identity(),
		Stops:     stopsAlong(g, Pt(length), Pt(length), em),
	}
}

// sideDistances returns how far a point is from the nearer and from the farther sides of a rectangle, across and down.
func sideDistances(r display.Rect, from display.Point) (closest, farthest display.Point) {
	toLeft, toRight := abs(from.X-r.X), abs(r.X+r.Width-from.X)
	toTop, toBottom := abs(from.Y-r.Y), abs(r.Y+r.Height-from.Y)
	closest = display.Point{X: min(toLeft, toRight), Y: min(toTop, toBottom)}
	farthest = display.Point{X: max(toLeft, toRight), Y: max(toTop, toBottom)}
	return closest, farthest
}

// radiiOf returns those of the ellipse at which a round gradient has its 100%.
func radiiOf(g *content.Gradient, r display.Rect, em Pt) display.Point {
	closest, sides := sideDistances(r, pointIn(r, g.Centre, em))
	if g.Reach == content.ClosestSide || g.Reach == content.ClosestCorner {
		sides = closest
	}
	circle := func(radius Pt) display.Point { return display.Point{X: radius, Y: radius} }
	isToCorner := g.Reach == content.ClosestCorner || g.Reach == content.FarthestCorner
	switch {
	case g.Reach == content.GivenRadii:
		return pointIn(display.Rect{Width: r.Width, Height: r.Height}, g.Radii, em)
	case g.Shape == content.Elliptical && isToCorner:
		return display.Point{X: sides.X * math.Sqrt2, Y: sides.Y * math.Sqrt2}
	case g.Shape == content.Elliptical:
		return sides
	case isToCorner:
		return circle(distance(display.Point{}, sides))
	case g.Reach == content.ClosestSide:
		return circle(min(sides.X, sides.Y))
	default:
		return circle(max(sides.X, sides.Y))
	}
}

func radialGradient(g *content.Gradient, r display.Rect, em Pt) *display.Gradient {
	const smallest = 0.01 // An ellipse with no width or height is drawn as a very thin one.
	centre, radii := pointIn(r, g.Centre, em), radiiOf(g, r, em)
	radii = display.Point{X: max(radii.X, smallest), Y: max(radii.Y, smallest)}
	// It is a circle in coordinates that are squashed, and reaches the farthest corner whatever its stops are.
	squash := radii.Y / radii.X
	_, farthest := sideDistances(r, centre)
	reach := distance(display.Point{}, display.Point{X: farthest.X, Y: farthest.Y / squash})
	return &display.Gradient{
		Radius:    reach,
		Transform: display.Scale(1, float64(squash)).Then(display.Translate(centre.X, centre.Y)),
		Stops:     stopsAlong(g, radii.X, reach, em),
	}
}

// paintConic paints a fan of wedges, since PDF has no such shading.
func paintConic(list *display.List, g *content.Gradient, r display.Rect, em Pt) {
	const turn, wedgesPerTurn = 360, 360
	centre := pointIn(r, g.Centre, em)
	_, farthest := sideDistances(r, centre)
	radius := distance(display.Point{}, farthest) + 1
	circle := display.Rect{X: centre.X, Y: centre.Y, Width: radius, Height: radius}.Matrix()
	isOpaque := !slices.ContainsFunc(g.Stops, func(s content.ColorStop) bool { return s.Color.Opacity() < 1 })
	wedge := func(from, to float64, color display.Color) {
		// An opaque wedge goes on under the next, so that no seam shows between them.
		if isOpaque {
			to = min(to+2.0/wedgesPerTurn, 1)
		}
		start := (g.Angle/turn + from - 0.25) * 2 * math.Pi
		var path display.Path
		path.MoveTo(centre)
		path.LineTo(circle.Apply(display.OnCircle(start)))
		path.Arc(circle, start, (to-from)*2*math.Pi)
		path.Close()
		fillPath(list, path, color)
	}
	stops := stopsAlong(g, turn, turn, em)
	for i := 1; i < len(stops); i++ {
		before, after := stops[i-1], stops[i]
		sweep := after.Offset - before.Offset
		count := math.Ceil(sweep * wedgesPerTurn)
		if before.Color == after.Color && before.Opacity == after.Opacity {
			count = min(count, 1)
		}
		for n := 0.0; n < count; n++ {
			middle := mixed(before, after, (n+0.5)/count)
			wedge(before.Offset+sweep*n/count, before.Offset+sweep*(n+1)/count, middle.Color.Faded(middle.Opacity))
		}
	}
}
