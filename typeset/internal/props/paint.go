package props

import (
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// Paint returns "none", a colour, or a gradient given as an object.
func (v *Value) Paint() display.Paint {
	object := v.Raw.Object()
	switch {
	case v.Raw.Str() == "none":
		return display.Paint{}
	case object == nil || object.IsArray():
		return v.Translucent()
	}
	g := &display.Gradient{Transform: display.Identity()}
	if err := gradientFields.Read(g, v.Raw.Object()); err != nil {
		v.Fail("", "%v", err)
	}
	if len(g.Stops) == 0 || g.Radius == 0 && g.From == g.To {
		v.Fail("", "a gradient needs stops, and either from and to or a center and a radius")
	}
	return display.Paint{Gradient: g, Opacity: 1}
}

var gradientFields = Fields[display.Gradient]{
	{"center", func(g *display.Gradient, v *Value) {
		g.From = v.Point()
		g.To = g.From
	}},
	{"from", func(g *display.Gradient, v *Value) { g.From = v.Point() }},
	{"to", func(g *display.Gradient, v *Value) { g.To = v.Point() }},
	{"radius", func(g *display.Gradient, v *Value) { g.Radius = v.Distance() }},
	{"stops", func(g *display.Gradient, v *Value) { g.Stops = v.stops() }},
}

// stops reads colours, which are evenly spread, or pairs of an offset and a colour.
func (v *Value) stops() []display.Stop {
	var parts []Value
	v.Each(func(part *Value) { parts = append(parts, *part) })
	stops := make([]display.Stop, len(parts))
	reached := 0.0
	for i, part := range parts {
		offset := float64(i) / max(float64(len(parts)-1), 1)
		color := part.Raw
		if pair := part.Raw.Object(); part.Raw.IsArray() && pair.Len() == 2 {
			v.Part(pair.At(0), func(first *Value) { offset = first.Number(0, 1) })
			color = pair.At(1)
		}
		reached = max(reached, offset)
		v.Part(color, func(color *Value) {
			paint := color.Translucent()
			stops[i] = display.Stop{Offset: reached, Color: paint.Color, Opacity: paint.Opacity}
		})
	}
	return stops
}

// Point returns a pair of absolute lengths.
func (v *Value) Point() display.Point {
	var pair [2]display.Pt
	count := 0
	v.Each(func(part *Value) {
		pair[count%2] = part.Points()
		count++
	})
	if count != 2 {
		v.Expected("a point such as [10, 20]", "")
	}
	return display.Point{X: pair[0], Y: pair[1]}
}

// Outline returns a stroke written as a paint, or as a width and a colour as borders are.
// The width is 0 if it is not given.
func (v *Value) Outline() (paint display.Paint, width display.Pt) {
	if !v.isString() {
		return v.Paint(), 0
	}
	paint = display.Solid(display.Color{})
	v.Each(func(part *Value) {
		if css.LooksLikeLength(part.Raw.Str()) {
			if width = part.Distance(); width == 0 {
				v.Expected(`a width above zero, or "none"`, "")
			}
		} else {
			paint = part.Paint()
		}
	})
	return paint, width
}
