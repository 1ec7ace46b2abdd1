package cascade

import (
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// effects gives a box effects of its own, to be changed.
func effects(b *content.Box) *content.Effects {
	own := new(content.Effects)
	if b.Effects != nil {
		*own = *b.Effects
	}
	b.Effects = own
	return own
}

// effectProperties change how a box is shown with all that is in it, and never the room that it takes.
var effectProperties = []Property{
	{
		Name:        "opacity",
		Description: "Fades the box as a whole: from 1 for opaque to 0.",
		setBox: func(b *content.Box, v *Value) {
			opacity := readAll(v.termsOf(v.withUnit("")), (*terms).factor)
			effects(b).Transparency = 1 - min(max(opacity, 0), 1)
		},
	},
	{
		Name:        "mixBlendMode",
		Description: "How the box mixes with what is below it: `normal`, `multiply`, `screen` or any other of CSS's modes.",
		setBox:      func(b *content.Box, v *Value) { effects(b).Blend = blendMode(v) },
	},
	{
		Name:        "visibility",
		Initial:     "visible",
		Description: "`visible`, or `hidden` to keep the room and show nothing.",
		setText: func(s *content.Style, v *Value) {
			s.Invisible = content.Set(Choice[int](v, "visible", "hidden", "collapse") > 0)
		},
	},
	{
		Name:        "overflow",
		Description: "`hidden` or `clip` cuts off what does not fit the box, and `visible` does not.",
		setBox: func(b *content.Box, v *Value) {
			e := effects(b)
			both := readAll(v.terms(), func(t *terms) [2]content.Overflow {
				across := overflow(t)
				if t.isDone() {
					return [2]content.Overflow{across, across}
				}
				return [2]content.Overflow{across, overflow(t)}
			})
			e.OverflowX, e.OverflowY = both[0], both[1]
		},
	},
	{
		Name:        "overflowX",
		Initial:     "visible",
		Shorthand:   "overflow",
		Description: "The same at the sides.",
		setBox:      func(b *content.Box, v *Value) { effects(b).OverflowX = readAll(v.terms(), overflow) },
	},
	{
		Name:        "overflowY",
		Initial:     "visible",
		Shorthand:   "overflow",
		Description: "The same at the top and the bottom.",
		setBox:      func(b *content.Box, v *Value) { effects(b).OverflowY = readAll(v.terms(), overflow) },
	},
	{
		Name:        "clip",
		Description: "`rect(top, right, bottom, left)`, from the box's top left corner, shows only that much. Or `auto`.",
		setBox: func(b *content.Box, v *Value) {
			e := effects(b)
			e.Crop = readAll(v.terms(), cropEdges)
			e.CropNeedsPosition = v.IsCSS()
		},
	},
	{
		Name:        "clipPath",
		CSSNames:    []string{"clip-path", "-webkit-clip-path"},
		Description: "Shows only what is within an `inset()`, `circle()`, `ellipse()` or `polygon()`. Or `none`.",
		setBox:      func(b *content.Box, v *Value) { effects(b).Cutout = readAll(v.terms(), cutout) },
	},
	{
		Name:        "rotate",
		Description: "Turns the box clockwise, by an angle such as `45deg`. A script's number is in degrees.",
		setBox: func(b *content.Box, v *Value) {
			effects(b).Rotate = singleTransform(v, "deg", "rotate")
		},
	},
	{
		Name:        "scale",
		Description: "Enlarges the box by a factor, or by one across and one down.",
		setBox:      func(b *content.Box, v *Value) { effects(b).Scale = singleTransform(v, "", "scale") },
	},
	{
		Name:        "translate",
		Description: "Moves the box across and down. A percentage is of its own size.",
		setBox:      func(b *content.Box, v *Value) { effects(b).Translate = singleTransform(v, "pt", "translate") },
	},
	{
		Name:        "transform",
		CSSNames:    []string{"transform", "-webkit-transform"},
		Description: "Any list of CSS's `translate()`, `rotate()`, `scale()`, `skew()` and `matrix()`, or `none`.",
		setBox:      func(b *content.Box, v *Value) { effects(b).Transform = readAll(v.terms(), transformList) },
	},
	{
		Name:        "backfaceVisibility",
		CSSNames:    []string{"backface-visibility", "-webkit-backface-visibility"},
		Description: "`hidden` shows nothing of a box that a transform has turned over, and `visible` does.",
		setBox:      func(b *content.Box, v *Value) { effects(b).HidesBack = Choice[int](v, "visible", "hidden") == 1 },
	},
	{
		Name:        "transformOrigin",
		CSSNames:    []string{"transform-origin", "-webkit-transform-origin"},
		Description: "The point that stays in place, such as `left top`. It is the centre by default.",
		setBox: func(b *content.Box, v *Value) {
			t := v.terms()
			if len(t.rest) == 3 {
				// The third term is a depth, which paper does not have.
				v.termsOf(t.rest[2]).offset()
				t.rest = t.rest[:2]
			}
			effects(b).Origin = content.Set(readAll(t, (*terms).position))
		},
	},
}

// blendMode returns the name that PDF has for one, or "" for the normal one.
func blendMode(v *Value) string {
	modes := []string{
		"normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn", "hard-light",
		"soft-light", "difference", "exclusion", "hue", "saturation", "color", "luminosity",
	}
	index := Choice[int](v, modes...)
	if index == 0 {
		return ""
	}
	return CamelCase("-" + modes[index])
}

func overflow(t *terms) content.Overflow {
	// Paper has no scroll bars, so the last three come to the same as hidden.
	choice := chooseTerm[content.Overflow](t, "visible", "hidden", "clip", "auto", "scroll", "overlay")
	if choice > content.OverflowClipped {
		return content.OverflowHidden
	}
	return choice
}

func cropEdges(t *terms) (crop content.Opt[content.Sides[content.Opt[content.Length]]]) {
	if t.skip("auto") {
		return crop
	}
	name, arguments := t.function()
	t.take()
	edge := func(t *terms) content.Opt[content.Length] {
		if t.skip("auto") {
			return content.Opt[content.Length]{}
		}
		return content.Set(t.offset())
	}
	// The edges are all between commas, or all between spaces.
	var edges []content.Opt[content.Length]
	if first, _ := css.Cut(arguments, ","); first != arguments {
		edges = commaList(t.whole, arguments, edge)
	} else {
		for inner := t.whole.termsOf(arguments); !inner.isDone(); {
			edges = append(edges, edge(inner))
		}
	}
	if name != "rect" || len(edges) != 4 {
		t.whole.Expected("rect() with four edges, or auto", "")
		return crop
	}
	return content.Set(sidesOf([4]content.Opt[content.Length](edges)))
}

func cutout(t *terms) *content.Cutout {
	if t.skip("none") {
		return nil
	}
	c := &content.Cutout{Centre: content.Centre}
	for hasShape := false; !t.isDone(); {
		switch {
		case t.isAt(areaWords...):
			c.Area = boxArea(t)
		case hasShape:
			return c
		default:
			hasShape = true
			readCutoutShape(t, c)
		}
	}
	return c
}

func readCutoutShape(t *terms, c *content.Cutout) {
	name, arguments := t.function()
	t.take()
	inner := t.whole.termsOf(arguments)
	switch name {
	case "inset":
		c.Insets = sidesOf(fourOf(inner, (*terms).offset, "round"))
		if inner.skip("round") {
			c.Corners = cornerRadii(inner)
		}
	case "circle", "ellipse":
		c.Shape = content.CircleCutout
		c.Radii[0] = cutoutRadius(inner)
		if name == "ellipse" {
			c.Shape = content.EllipseCutout
			c.Radii[1] = cutoutRadius(inner)
		}
		if inner.skip("at") {
			c.Centre = inner.position()
		}
	case "polygon":
		c.Shape = content.PolygonCutout
		rule, points := css.Cut(arguments, ",")
		rule = strings.ToLower(strings.TrimSpace(rule))
		c.EvenOdd = rule == "evenodd"
		if !c.EvenOdd && rule != "nonzero" {
			points = arguments
		}
		c.Points = commaList(t.whole, points, func(t *terms) content.Offset {
			return content.Offset{X: t.offset(), Y: t.offset()}
		})
		return
	default:
		t.whole.Expected("inset(), circle(), ellipse(), polygon() or none", "")
	}
	if !inner.isDone() {
		t.whole.Fail("", "%.60q is out of place", inner.peek())
	}
}

func cutoutRadius(t *terms) content.CutoutRadius {
	switch {
	case t.isAtQuantity():
		return content.CutoutRadius{Reach: content.GivenRadii, Length: t.length()}
	case t.skip("farthest-side"):
		return content.CutoutRadius{Reach: content.FarthestSide}
	default:
		t.skip("closest-side")
		return content.CutoutRadius{Reach: content.ClosestSide}
	}
}
