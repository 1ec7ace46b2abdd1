package cascade

import (
	"math"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

func (t *terms) isAtBackdrop() bool {
	name, _ := t.function()
	return name == "url" || strings.HasSuffix(name, "-gradient") || t.isAt("none")
}

// backdrop takes a url() or a gradient, or "none", which is nil.
func (t *terms) backdrop() *content.Backdrop {
	if t.skip("none") {
		return nil
	}
	name, arguments := t.function()
	t.take()
	g := &content.Gradient{Centre: content.Centre}
	name, g.IsRepeating = strings.CutPrefix(name, "repeating-")
	var readShape func(*terms, *content.Gradient)
	switch name {
	case "url":
		return &content.Backdrop{Address: t.whole.address(arguments)}
	case "linear-gradient":
		g.Angle = 180
		readShape = readDirection
	case "radial-gradient":
		g.Shape = content.Elliptical
		readShape = readEllipse
	case "conic-gradient":
		g.Shape = content.Conic
		readShape = readCone
	default:
		t.whole.Expected("url(), linear-gradient(), radial-gradient(), conic-gradient() or none", "")
		return nil
	}
	first, stops := css.Cut(arguments, ",")
	shape := t.whole.termsOf(first)
	count := len(shape.rest)
	skipColorSpace(shape)
	readShape(shape, g)
	skipColorSpace(shape)
	if len(shape.rest) == count {
		stops = arguments
	} else if !shape.isDone() {
		t.whole.Fail("", "%.60q is out of place", shape.peek())
	}
	g.Stops = colorStops(t.whole, stops, g.Shape == content.Conic)
	return &content.Backdrop{Gradient: g}
}

// skipColorSpace passes over words such as "in oklab". Colours are always blended in sRGB.
func skipColorSpace(t *terms) {
	if !t.skip("in") {
		return
	}
	t.take()
	if t.skip("shorter", "longer", "increasing", "decreasing") {
		t.skip("hue")
	}
}

func readDirection(t *terms, g *content.Gradient) {
	if t.isAtQuantity() {
		g.Angle = t.angle()
		return
	}
	if !t.skip("to") {
		return
	}
	sides := []string{"top", "right", "bottom", "left"}
	g.Angle = 90 * float64(chooseTerm[int](t, sides...))
	if !t.isAt(sides...) {
		return
	}
	turn := math.Remainder(90*float64(chooseTerm[int](t, sides...))-g.Angle, 360)
	if math.Abs(turn) != 90 {
		t.whole.Fail("", "those two sides do not meet at a corner")
	}
	g.Angle += turn / 2
	g.IsToCorner = true
}

// reachWords are in the order of content.Reach.
var reachWords = []string{"farthest-corner", "farthest-side", "closest-corner", "closest-side"}

func readEllipse(t *terms, g *content.Gradient) {
	for {
		switch {
		case t.skip("circle"):
			g.Shape = content.Circular
		case t.skip("ellipse"):
		case t.isAt(reachWords...):
			g.Reach = chooseTerm[content.Reach](t, reachWords...)
		case t.isAtQuantity():
			g.Reach = content.GivenRadii
			g.Radii.X = t.length()
			g.Radii.Y = g.Radii.X
			if t.isAtQuantity() {
				g.Radii.Y = t.length()
			} else if g.Radii.X.Percent != 0 {
				t.whole.Fail("", "the radius of a circle cannot be a percentage")
			}
		case t.skip("at"):
			g.Centre = t.position()
		default:
			return
		}
	}
}

func readCone(t *terms, g *content.Gradient) {
	if t.skip("from") {
		g.Angle = t.angle()
	}
	if t.skip("at") {
		g.Centre = t.position()
	}
}

func colorStops(v *Value, text string, isConic bool) (stops []content.ColorStop) {
	place := func(t *terms) content.Opt[content.Length] {
		if isConic && !strings.HasSuffix(t.peek(), "%") {
			return content.Set(content.Percent(t.angle() * 100 / 360))
		}
		return content.Set(t.offset())
	}
	// A colour may have two places, and a place without a colour is a hint.
	entries := commaList(v, text, func(t *terms) []content.ColorStop {
		if t.isAtQuantity() {
			return []content.ColorStop{{At: place(t), IsHint: true}}
		}
		stop := content.ColorStop{Color: t.color()}
		if !t.isDone() {
			stop.At = place(t)
		}
		if t.isDone() {
			return []content.ColorStop{stop}
		}
		return []content.ColorStop{stop, {Color: stop.Color, At: place(t)}}
	})
	for i, entry := range entries {
		if entry[0].IsHint && (i == 0 || i == len(entries)-1 || entries[i-1][0].IsHint) {
			v.Fail("", "a place without a colour must stand between two colours")
		}
		stops = append(stops, entry...)
	}
	return stops
}

// address returns the file that the inside of a url() names.
func (v *Value) address(text string) string { return css.Unquoted(text) }
