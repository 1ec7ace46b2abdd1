package picture

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-text/typesetting/font/opentype/tables"
)

// fill paints the outline of a context with a colour or a gradient. Those that can vary are taken at their defaults.
func (r *layerReader) fill(paint tables.PaintTable, in context) []Layer {
	switch p := paint.(type) {
	case tables.PaintSolid:
		return []Layer{&Shape{Outline: in.outline, Color: r.color(p.PaletteIndex, fraction(p.Alpha))}}
	case tables.PaintVarSolid:
		return []Layer{&Shape{Outline: in.outline, Color: r.color(p.PaletteIndex, fraction(p.Alpha))}}
	case tables.PaintLinearGradient:
		return r.ramp(p.ColorLine).linear(in, point(p.X0, p.Y0), point(p.X1, p.Y1), point(p.X2, p.Y2))
	case tables.PaintVarLinearGradient:
		return r.ramp(fixed(p.ColorLine)).linear(in, point(p.X0, p.Y0), point(p.X1, p.Y1), point(p.X2, p.Y2))
	case tables.PaintRadialGradient:
		return r.ramp(p.ColorLine).radial(in, point(p.X0, p.Y0), point(p.X1, p.Y1), p.Radius0, p.Radius1)
	case tables.PaintVarRadialGradient:
		return r.ramp(fixed(p.ColorLine)).radial(in, point(p.X0, p.Y0), point(p.X1, p.Y1), p.Radius0, p.Radius1)
	case tables.PaintSweepGradient:
		return r.ramp(p.ColorLine).sweep(in, point(p.CenterX, p.CenterY), p.StartAngle, p.EndAngle)
	case tables.PaintVarSweepGradient:
		return r.ramp(fixed(p.ColorLine)).sweep(in, point(p.CenterX, p.CenterY), p.StartAngle, p.EndAngle)
	}
	r.err = errors.New("one of its layers is missing")
	return nil
}

func point(x, y int16) Point { return Point{float64(x), float64(y)} }

// toward returns the point that lies a share of the way to another.
func (p Point) toward(other Point, share float64) Point {
	return Point{p.X + (other.X-p.X)*share, p.Y + (other.Y-p.Y)*share}
}

func (p Point) distance(other Point) float64 { return math.Hypot(other.X-p.X, other.Y-p.Y) }

func fixed(varying tables.VarColorLine) tables.ColorLine {
	line := tables.ColorLine{Extend: varying.Extend}
	for _, stop := range varying.ColorStops {
		fixedStop := tables.ColorStop{StopOffset: stop.StopOffset, PaletteIndex: stop.PaletteIndex, Alpha: stop.Alpha}
		line.ColorStops = append(line.ColorStops, fixedStop)
	}
	return line
}

// ramp is the colours of a gradient as the font has them: at any offsets, and perhaps repeated beyond those.
type ramp struct {
	stops  []Stop
	extend tables.Extend
}

func (r *layerReader) ramp(line tables.ColorLine) ramp {
	var stops []Stop
	for _, stop := range line.ColorStops {
		stops = append(stops, Stop{fraction(stop.StopOffset), r.color(stop.PaletteIndex, fraction(stop.Alpha))})
	}
	if stops == nil {
		stops = []Stop{{}} // It paints nothing.
	}
	slices.SortStableFunc(stops, func(a, b Stop) int { return cmp.Compare(a.Offset, b.Offset) })
	return ramp{stops, line.Extend}
}

// covering returns the stops, repeated as often as it takes to give the colours from one offset to another.
// PDF's gradients do not repeat by themselves.
func (r ramp) covering(low, high float64) []Stop {
	first := r.stops[0].Offset
	period := r.stops[len(r.stops)-1].Offset - first
	if period == 0 || r.extend != tables.ExtendRepeat && r.extend != tables.ExtendReflect {
		return r.stops
	}
	const mostStops = 2000
	mostCycles := float64(max(mostStops/len(r.stops), 1))
	firstCycle := max(math.Floor((low-first)/period), -mostCycles)
	lastCycle := min(math.Floor((high-first)/period), mostCycles)
	var stops []Stop
	for cycle := min(firstCycle, 0); cycle <= max(lastCycle, 0); cycle++ {
		start := first + cycle*period
		if r.extend == tables.ExtendReflect && math.Mod(cycle, 2) != 0 {
			for _, stop := range slices.Backward(r.stops) {
				stops = append(stops, Stop{start + period - (stop.Offset - first), stop.Color})
			}
			continue
		}
		for _, stop := range r.stops {
			stops = append(stops, Stop{start + stop.Offset - first, stop.Color})
		}
	}
	return stops
}

func colorAt(stops []Stop, offset float64) Color {
	next := slices.IndexFunc(stops, func(stop Stop) bool { return stop.Offset > offset })
	switch next {
	case -1:
		return stops[len(stops)-1].Color
	case 0:
		return stops[0].Color
	}
	from, to := stops[next-1].Color, stops[next].Color
	share := (offset - stops[next-1].Offset) / (stops[next].Offset - stops[next-1].Offset)
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*share)) }
	return Color{
		R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B),
		IsTextColor: from.IsTextColor && to.IsTextColor,
		Opacity:     from.Opacity + (to.Opacity-from.Opacity)*share,
	}
}

// between returns the part of some stops from one offset to another, with offsets from 0 to 1. It may run backward.
func between(stops []Stop, from, to float64) []Stop {
	var inner []Stop
	for _, stop := range stops {
		offset := (stop.Offset - from) / (to - from)
		if offset >= 0 && offset <= 1 {
			inner = append(inner, Stop{offset, stop.Color})
		}
	}
	if to < from {
		slices.Reverse(inner)
	}
	if len(inner) == 0 || inner[0].Offset > 0 {
		inner = slices.Insert(inner, 0, Stop{0, colorAt(stops, from)})
	}
	if inner[len(inner)-1].Offset < 1 {
		inner = append(inner, Stop{1, colorAt(stops, to)})
	}
	return inner
}

// extent returns offsets that enclose both some stops and the gradient's own two ends.
func extent(stops []Stop) (low, high float64) {
	return min(stops[0].Offset, 0), max(stops[len(stops)-1].Offset, 1)
}

// corners returns those of the area to fill, in the gradient's coordinates. There are none if it is flattened.
func (in context) corners() (corners []Point) {
	if in.transform.determinant() == 0 {
		return nil
	}
	for _, corner := range noBox().including(in.outline).corners() {
		corners = append(corners, in.transform.undo(corner))
	}
	return corners
}

// linear blends from start to end, with each colour on a line that is parallel to that from start to pivot.
func (r ramp) linear(in context, start, end, pivot Point) []Layer {
	// In these coordinates the gradient runs from 0 to 1 along x.
	axes := Matrix{end.X - start.X, end.Y - start.Y, pivot.X - start.X, pivot.Y - start.Y, start.X, start.Y}
	in.transform = axes.then(in.transform)
	corners := in.corners()
	if corners == nil {
		return nil
	}
	area := noBox().including(polygon(corners))
	stops := r.covering(area.Left, area.Right)
	low, high := extent(stops)
	gradient := &Gradient{
		From: Point{X: low}, To: Point{X: high},
		Transform: in.transform, Stops: between(stops, low, high),
	}
	return []Layer{&Shape{Outline: in.outline, Gradient: gradient}}
}

// radial blends from one circle to another.
func (r ramp) radial(in context, start, end Point, startRadius, endRadius uint16) []Layer {
	radius := float64(startRadius)
	growth := float64(endRadius) - float64(startRadius)
	corners := in.corners()
	if corners == nil || growth == 0 && (start == end || radius == 0) {
		return nil
	}
	// Beyond this offset, each way, the circles have passed over the whole area.
	speed := max(math.Abs(math.Abs(growth)-start.distance(end)), 1)
	reach := (farthest(start, corners) + radius) / speed
	stops := r.covering(-reach, reach)

	// The gradient is to run from its smallest circle, which cannot be less than a point, to its largest.
	from, to := extent(stops)
	if growth < 0 {
		from, to = to, from
	}
	if radius+growth*from < 0 {
		from = -radius / growth
	}
	gradient := &Gradient{
		From: start.toward(end, from), FromRadius: max(radius+growth*from, 0),
		To: start.toward(end, to), ToRadius: radius + growth*to,
		Transform: in.transform, Stops: between(stops, from, to),
	}
	return []Layer{&Shape{Outline: in.outline, Gradient: gradient}}
}

func farthest(from Point, points []Point) (distance float64) {
	for _, p := range points {
		distance = max(distance, from.distance(p))
	}
	return distance
}

// sweep blends round a centre. PDF has no such gradient, so it is a fan of narrow wedges.
func (r ramp) sweep(in context, centre Point, startAngle, endAngle tables.Fixed214) []Layer {
	const wedges, step = 180, 2 * math.Pi / 180
	// The table stores each angle less half a turn, so that a whole turn is within its range.
	start := radians(startAngle) + math.Pi
	end := radians(endAngle) + math.Pi
	if start == end {
		end += 1e-9 // The colour changes sharply at that angle.
	}
	offsetAt := func(angle float64) float64 { return (angle - start) / (end - start) }
	first := offsetAt(0)
	last := offsetAt(2 * math.Pi)
	stops := r.covering(min(first, last), max(first, last))

	radius := 2 * farthest(centre, in.corners())
	rim := func(angle float64) Point {
		sin, cos := math.Sincos(angle)
		return Point{centre.X + radius*cos, centre.Y + radius*sin}
	}
	fan := &Group{Clip: in.outline}
	for i := range wedges {
		from := float64(i) * step
		color := colorAt(stops, offsetAt(from+step/2))
		to := from + step
		if color.Opacity == 1 {
			// It reaches under the wedges that follow, or the paper would show in the seams.
			to = min(from+math.Pi/4, 2*math.Pi)
		}
		wedge := in.transform.applyToOutline(polygon([]Point{centre, rim(from), rim(to)}))
		fan.Layers = append(fan.Layers, &Shape{Outline: wedge, Color: color})
	}
	return []Layer{fan}
}
