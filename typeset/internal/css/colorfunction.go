package css

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/display"
)

// exactColor is in sRGB, but is not yet rounded or brought into its gamut, so that it can still be mixed.
type exactColor struct {
	rgb   vector
	alpha float64
}

func (c exactColor) paint() display.Paint {
	within := func(share float64) float64 {
		if math.IsNaN(share) {
			return 0
		}
		return min(max(share, 0), 1)
	}
	paint := rgb(within(c.rgb[0]), within(c.rgb[1]), within(c.rgb[2]))
	paint.Opacity = within(c.alpha)
	return paint
}

// String returns the colour as one word.
func (c exactColor) String() string {
	p := c.paint()
	return fmt.Sprintf("#%02x%02x%02x%02x", p.Color.R, p.Color.G, p.Color.B, uint8(math.Round(255*p.Opacity)))
}

func exactOf(text string) (exactColor, bool) {
	p, ok := ParseColorClamped(text)
	return exactColor{vector{float64(p.Color.R) / 255, float64(p.Color.G) / 255, float64(p.Color.B) / 255}, p.Opacity}, ok
}

// ComputedColor returns a script's colour as a computed value would have it. A printer's colours stay as they are.
func ComputedColor(text string) string {
	text = strings.TrimSpace(text)
	if name := Lower(text); strings.HasPrefix(name, "rgb") || strings.HasPrefix(name, "hsl") {
		color, _ := exactOf(text)
		return color.String()
	}
	return text
}

// color reads one of CSS Color Level 5.
func (e *Environment) color(t Token) (exactColor, bool) {
	switch {
	case t.Is("currentcolor"):
		return exactOf(e.CurrentColor)
	case t.Kind == Ident || t.Kind == Hash:
		return exactOf(Write(t))
	case t.Kind != Function:
		return exactColor{}, false
	}
	switch name := Lower(t.Text); name {
	case "light-dark": // Paper is light.
		if both := SplitAtCommas(t.Children); len(both) == 2 && len(both[0]) == 1 {
			return e.color(both[0][0])
		}
	case "color-mix":
		return e.mix(SplitAtCommas(t.Children))
	case "rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color":
		return e.coordinates(strings.TrimSuffix(name, "a"), Solid(t.Children))
	}
	return exactColor{}, false
}

// coordinates reads the arguments of rgb() and its like, which may be relative to another colour.
func (e *Environment) coordinates(function string, arguments []Token) (color exactColor, ok bool) {
	origin := exactColor{alpha: 1}
	isRelative := len(arguments) > 2 && arguments[0].Is("from")
	if isRelative {
		if origin, ok = e.color(arguments[1]); !ok {
			return color, false
		}
		arguments = arguments[2:]
	}
	space := spaceNamed(function)
	if function == "rgb" {
		scaled := func(factor float64) func(vector) vector {
			return func(v vector) vector { return v.each(func(x float64) float64 { return x * factor }) }
		}
		space = &colorSpace{scaled(1.0 / 255), scaled(255), "rgb", vector{255, 255, 255}}
	} else if function == "color" && len(arguments) > 0 {
		space = spaceNamed(arguments[0].Word())
		arguments = arguments[1:]
	}
	if space == nil {
		return color, false
	}
	if isRelative {
		arguments = withChannels(arguments, space.channels, space.fromRGB(origin.rgb), origin.alpha)
	}
	if arguments, ok = withoutSeparators(function, arguments); !ok {
		return color, false
	}
	var v vector
	for i := range v {
		if v[i], ok = e.channel(arguments[i], space.full[i], space.channels[i] == 'h'); !ok {
			return color, false
		}
	}
	color = exactColor{space.toRGB(v), origin.alpha}
	if len(arguments) > len(v) {
		color.alpha, ok = e.channel(arguments[len(v)], 1, false)
		color.alpha = min(max(color.alpha, 0), 1)
	}
	return color, ok
}

// withChannels puts the coordinates of a colour in the place of the words that name them.
func withChannels(tokens []Token, names string, v vector, alpha float64) []Token {
	tokens = slices.Clone(tokens)
	for i, t := range tokens {
		tokens[i].Children = withChannels(t.Children, names, v, alpha)
		if at := strings.Index(names, t.Word()); len(t.Word()) == 1 && at >= 0 {
			tokens[i] = Token{Kind: Number, Number: v[at]}
		} else if t.Is("alpha") {
			tokens[i] = Token{Kind: Number, Number: alpha}
		}
	}
	return tokens
}

// withoutSeparators returns three coordinates, and the opacity if there is one.
func withoutSeparators(function string, tokens []Token) (values []Token, ok bool) {
	switch {
	case len(tokens) == 3:
		return tokens, true
	case len(tokens) == 5 && tokens[3].IsDelim("/"):
		return []Token{tokens[0], tokens[1], tokens[2], tokens[4]}, true
	case function != "rgb" && function != "hsl":
		return nil, false
	}
	for _, part := range SplitAtCommas(tokens) {
		if len(part) != 1 {
			return nil, false
		}
		values = append(values, part[0])
	}
	if len(values) != 3 && len(values) != 4 {
		return nil, false
	}
	// With commas, rgb() may not mix numbers and percentages.
	has := func(kind Kind) bool {
		return slices.ContainsFunc(values[:3], func(t Token) bool { return t.Kind == kind })
	}
	return values, !has(Ident) && (function == "hsl" || !has(Number) || !has(Percentage))
}

func (e *Environment) channel(t Token, full float64, isHue bool) (float64, bool) {
	q, ok := e.quantity(t)
	switch {
	case t.Is("none"):
		return 0, true
	case q.measure == aNumber, q.measure == anAngle && isHue:
		return q.amount, ok
	default:
		return q.percent * full / 100, ok && q.hasPercent && q.amount == 0 && !isHue
	}
}

// mix reads the arguments of color-mix().
func (e *Environment) mix(arguments [][]Token) (mixed exactColor, ok bool) {
	space := spaceNamed("oklab")
	hueWay := "shorter"
	if method := Solid(arguments[0]); len(method) >= 2 && method[0].Is("in") {
		space = spaceNamed(method[1].Word())
		hueWay = first(method[2:]).Word()
		arguments = arguments[1:]
	}
	if space == nil || len(arguments) != 2 {
		return mixed, false
	}
	a, shareA, isA := e.ingredient(Solid(arguments[0]))
	b, shareB, isB := e.ingredient(Solid(arguments[1]))
	switch {
	case shareA < 0 && shareB < 0:
		shareA = 0.5
		shareB = 0.5
	case shareA < 0:
		shareA = 1 - shareB
	case shareB < 0:
		shareB = 1 - shareA
	}
	total := shareA + shareB
	weight := shareA*a.alpha + shareB*b.alpha
	if weight == 0 {
		return mixed, isA && isB
	}
	from, to := space.fromRGB(a.rgb), space.fromRGB(b.rgb)
	var v vector
	for i := range v {
		v[i] = (from[i]*shareA*a.alpha + to[i]*shareB*b.alpha) / weight
	}
	if hue := strings.IndexByte(space.channels, 'h'); hue >= 0 {
		switch {
		case a.isGray():
			v[hue] = to[hue]
		case b.isGray():
			v[hue] = from[hue]
		default:
			v[hue] = from[hue] + turnBetween(from[hue], to[hue], hueWay)*shareB/total
		}
	}
	return exactColor{space.toRGB(v), weight / max(total, 1)}, isA && isB
}

// isGray reports whether the colour has no hue of its own.
func (c exactColor) isGray() bool { return slices.Max(c.rgb[:])-slices.Min(c.rgb[:]) < 1e-4 }

// ingredient reads a colour and its share in either order. The share is negative if it is left out.
func (e *Environment) ingredient(tokens []Token) (color exactColor, share float64, ok bool) {
	share = -1
	if len(tokens) == 2 {
		for i, t := range tokens {
			if q, _ := e.quantity(t); q.hasPercent && q.percent >= 0 && q.percent <= 100 {
				share = q.percent / 100
				tokens = tokens[1-i : 2-i]
				break
			}
		}
	}
	color, ok = e.color(first(tokens))
	return color, share, ok && len(tokens) == 1
}

// turnBetween returns the angle from one hue to another, the way round that a word asks for.
func turnBetween(from, to float64, way string) float64 {
	up := withinTurn(to - from)
	switch way {
	case "increasing":
		return up
	case "decreasing":
		return -withinTurn(from - to)
	case "longer":
		if up > 180 {
			return up
		}
		return up - 360
	default:
		return math.Remainder(up, 360)
	}
}
