package props

import (
	"iter"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/csscolor"
)

// translucent returns a colour that may have an opacity.
func (v *Value) translucent() display.Paint {
	paint, ok := csscolor.Parse(v.Raw.Str())
	if !ok {
		v.expected(`a colour such as "#a01c1c" or "navy"`, csscolor.Hint(v.Raw.Str()))
	}
	return paint
}

// Color returns an opaque colour.
func (v *Value) Color() display.Color {
	paint := v.translucent()
	if paint.Opacity < 1 {
		v.expected("an opaque colour", "only the shapes of a drawing can be translucent")
	}
	return paint.Color
}

// Paint returns "none", a colour, or a gradient given as an object.
func (v *Value) Paint() display.Paint {
	switch object := v.Raw.Object(); {
	case v.Raw.Str() == "none":
		return display.Paint{}
	case object == nil || object.IsArray():
		return v.translucent()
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
	{"center", func(g *display.Gradient, v *Value) { g.From, g.To = v.Point(), v.Point() }},
	{"from", func(g *display.Gradient, v *Value) { g.From = v.Point() }},
	{"to", func(g *display.Gradient, v *Value) { g.To = v.Point() }},
	{"radius", func(g *display.Gradient, v *Value) { g.Radius = v.Distance() }},
	{"stops", func(g *display.Gradient, v *Value) { g.Stops = v.stops() }},
}

// stops reads colours, which are evenly spread, or pairs of an offset and a colour.
func (v *Value) stops() []display.Stop {
	var parts []Value
	v.Each(func(part *Value) { parts = append(parts, *part) })
	stops, reached := make([]display.Stop, len(parts)), 0.0
	for i, part := range parts {
		offset, color := float64(i)/max(float64(len(parts)-1), 1), part.Raw
		if pair := part.Raw.Object(); part.Raw.IsArray() && pair.Len() == 2 {
			v.Part(pair.At(0), func(first *Value) { offset = first.Number(0, 1) })
			color = pair.At(1)
		}
		reached = max(reached, offset)
		v.Part(color, func(color *Value) {
			paint := color.translucent()
			stops[i] = display.Stop{Offset: reached, Color: paint.Color, Opacity: paint.Opacity}
		})
	}
	return stops
}

// Distance returns an absolute length that is not negative.
func (v *Value) Distance() display.Pt {
	v.Length()
	return v.Points()
}

// Point returns a pair of absolute lengths.
func (v *Value) Point() display.Point {
	var pair [2]display.Pt
	count := 0
	v.Each(func(part *Value) { pair[count%2], count = part.Points(), count+1 })
	if count != 2 {
		v.expected("a point such as [10, 20]", "")
	}
	return display.Point{X: pair[0], Y: pair[1]}
}

// Outline returns a stroke written as a paint, or as a width and a colour as borders are. The width is 0 if it is not given.
func (v *Value) Outline() (paint display.Paint, width display.Pt) {
	if !v.isString() {
		return v.Paint(), 0
	}
	paint = display.Solid(display.Color{})
	v.Each(func(part *Value) {
		if isLength(part.Raw.Str()) {
			if width = part.Distance(); width == 0 {
				v.expected(`a width above zero, or "none"`, "")
			}
		} else {
			paint = part.Paint()
		}
	})
	return paint, width
}

func isLength(word string) bool { return word == "" || strings.ContainsAny(word[:1], "0123456789.-") }

// Fill returns a colour, or nothing for "none".
func (v *Value) Fill() content.Opt[display.Color] {
	if v.Raw.Str() == "none" {
		return content.Opt[display.Color]{}
	}
	return content.Set(v.Color())
}

// wordsOf splits a text at the spaces that are not in brackets, as those of "cmyk(0, 1, 1, 0)" are.
func wordsOf(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text = strings.TrimSpace(text); text != ""; {
			end := strings.IndexFunc(text, func(c rune) bool { return c == '(' || unicode.IsSpace(c) })
			if end >= 0 && text[end] == '(' {
				end = strings.IndexByte(text, ')') + 1
			}
			if end <= 0 {
				end = len(text)
			}
			if !yield(text[:end]) {
				return
			}
			text = strings.TrimSpace(text[end:])
		}
	}
}
