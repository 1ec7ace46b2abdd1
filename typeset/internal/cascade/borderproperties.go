package cascade

import (
	"slices"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/layout/content"
)

// borderProperties are those of borders and outlines, but for the shorthands among the box's own.
var borderProperties = sync.OnceValue(func() []Property {
	return slices.Concat(strokePartProperties(), radiusProperties(), outlineProperties, borderImageProperties)
})

// strokeParts are what a line is made of.
var strokeParts = [...]struct {
	name, initial, description string
	set                        func(*content.Stroke, *terms)
}{
	{"Width", "medium", "The widths", func(s *content.Stroke, t *terms) { s.Width = lineWidth(t) }},
	{"Style", "none", "The styles", func(s *content.Stroke, t *terms) { s.Style = lineStyle(t) }},
	{"Color", "currentcolor", "The colours", func(s *content.Stroke, t *terms) { s.Color = t.color() }},
}

func borderSides(b *content.Box) [4]*content.Stroke {
	return [4]*content.Stroke{&b.Border.Top, &b.Border.Right, &b.Border.Bottom, &b.Border.Left}
}

// strokePartProperties returns borderWidth, borderTopWidth and all their like.
func strokePartProperties() (all []Property) {
	for _, part := range strokeParts {
		set := func(stroke *content.Stroke, t *terms) {
			readAll(t, func(t *terms) *content.Stroke {
				part.set(stroke, t)
				return stroke
			})
		}
		all = append(all, Property{
			Name:        "border" + part.name,
			Shorthand:   "border",
			Initial:     part.initial,
			Description: part.description + " of the border: one to four from the top, clockwise.",
			setBox: func(b *content.Box, v *Value) {
				words := readAll(v.terms(), func(t *terms) [4]string { return fourOf(t, (*terms).take) })
				for i, stroke := range borderSides(b) {
					set(stroke, v.termsOf(words[i]))
				}
			},
		})
		for i, side := range [...]string{"Top", "Right", "Bottom", "Left"} {
			all = append(all, Property{
				Name:        "border" + side + part.name,
				Shorthand:   "border" + part.name,
				Initial:     part.initial,
				Description: "That at the " + strings.ToLower(side) + " alone.",
				setBox:      func(b *content.Box, v *Value) { set(borderSides(b)[i], v.terms()) },
			})
		}
	}
	return all
}

func radiusProperties() []Property {
	all := []Property{{
		Name:        "borderRadius",
		CSSNames:    []string{"border-radius", "-webkit-border-radius"},
		Description: "Rounds the corners: one to four radii from the top left, clockwise. Others after a `/` are upright.",
		setBox:      func(b *content.Box, v *Value) { decoration(b).Radii = v.Radii() },
	}}
	for i, corner := range [...]string{"TopLeft", "TopRight", "BottomRight", "BottomLeft"} {
		all = append(all, Property{
			Name:        "border" + corner + "Radius",
			Shorthand:   "borderRadius",
			Initial:     "0",
			Description: "That corner's radius alone, or its level and its upright one.",
			setBox:      func(b *content.Box, v *Value) { decoration(b).Radii[i] = readAll(v.terms(), cornerRadius) },
		})
	}
	return all
}

// Radii returns those of four corners.
func (v *Value) Radii() [4]content.Offset { return readAll(v.terms(), cornerRadii) }

func cornerRadius(t *terms) content.Offset {
	across := t.length()
	if t.isDone() {
		return content.Offset{X: across, Y: across}
	}
	return content.Offset{X: across, Y: t.length()}
}

func cornerRadii(t *terms) (radii [4]content.Offset) {
	across := fourOf(t, (*terms).length)
	down := across
	if t.skip("/") {
		down = fourOf(t, (*terms).length)
	}
	for i := range radii {
		radii[i] = content.Offset{X: across[i], Y: down[i]}
	}
	return radii
}

var lineWidthWords = []string{"thin", "medium", "thick"}

func lineWidth(t *terms) content.Length {
	if t.isAt(lineWidthWords...) {
		const pixel = 0.75
		pixels := [...]float64{1, 3, 5}
		return content.Pt(pixel * pixels[chooseTerm[int](t, lineWidthWords...)])
	}
	width := t.length()
	if width.Percent != 0 {
		t.whole.Expected("a width that is no percentage", "")
	}
	return width
}

// lineStyleWords are in the order of content.LineStyle, from SolidLine on.
var lineStyleWords = []string{
	"solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset", "hidden", "none",
}

func lineStyle(t *terms) content.LineStyle {
	return content.SolidLine + chooseTerm[content.LineStyle](t, lineStyleWords...)
}

// readStroke changes a stroke by a width, a style and a colour in any order, each of which may be left out.
func readStroke(t *terms, stroke content.Stroke) content.Stroke {
	var hasWidth, hasStyle, hasColor bool
	for !t.isDone() {
		switch {
		case !hasWidth && (t.isAtQuantity() || t.isAt(lineWidthWords...)):
			hasWidth = true
			stroke.Width = lineWidth(t)
		case !hasStyle && t.isAt(lineStyleWords...):
			hasStyle = true
			stroke.Style = lineStyle(t)
		case !hasColor:
			hasColor = true
			stroke.Color = t.color()
		default:
			return stroke
		}
	}
	return stroke
}

// initialOutline is what the parts of an outline are until they are given.
func initialOutline(v *Value) content.Stroke {
	if !v.IsCSS() {
		return content.Stroke{}
	}
	return content.Stroke{Width: lineWidth(v.termsOf("medium")), Color: v.currentColor(), Style: content.NoLine}
}

// outline gives a box an outline of its own, to be changed.
func outline(b *content.Box, v *Value) *content.Stroke {
	stroke := &decoration(b).Outline
	if *stroke == (content.Stroke{}) {
		*stroke = initialOutline(v)
	}
	return stroke
}

// outlineTerms puts a solid line in the place of "auto", which leaves the style to a browser.
func outlineTerms(v *Value) *terms {
	t := v.terms()
	for i, term := range t.rest {
		if strings.EqualFold(term, "auto") {
			t.rest[i] = "solid"
		}
	}
	return t
}

var outlineProperties = []Property{
	{
		Name:        "outline",
		Description: "A line like a border, which takes no room and lies outside that.",
		setBox: func(b *content.Box, v *Value) {
			if v.IsCSS() {
				read := func(t *terms) content.Stroke { return readStroke(t, initialOutline(v)) }
				decoration(b).Outline = readAll(outlineTerms(v), read)
			} else {
				decoration(b).Outline = v.Stroke()
			}
		},
	},
	{
		Name:        "outlineWidth",
		Initial:     "medium",
		Shorthand:   "outline",
		Description: "Its width alone.",
		setBox:      func(b *content.Box, v *Value) { outline(b, v).Width = readAll(v.terms(), lineWidth) },
	},
	{
		Name:        "outlineStyle",
		Initial:     "none",
		Shorthand:   "outline",
		Description: "Its style alone.",
		setBox:      func(b *content.Box, v *Value) { outline(b, v).Style = readAll(outlineTerms(v), lineStyle) },
	},
	{
		Name:        "outlineColor",
		Initial:     "currentcolor",
		Shorthand:   "outline",
		Description: "Its colour alone.",
		setBox:      func(b *content.Box, v *Value) { outline(b, v).Color = v.Color() },
	},
	{
		Name:        "outlineOffset",
		Description: "The gap between the border and the outline.",
		setBox:      func(b *content.Box, v *Value) { decoration(b).OutlineOffset = v.Offset() },
	},
}
