package css

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/image/colornames"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
)

// ParseColor returns a colour with its opacity, if the text is one.
func ParseColor(text string) (paint display.Paint, ok bool) { return parseColor(text, false) }

// ParseColorClamped takes a part that is out of its range as the nearest that is in it, as a browser does.
func ParseColorClamped(text string) (paint display.Paint, ok bool) { return parseColor(text, true) }

func parseColor(text string, clamps bool) (display.Paint, bool) {
	if arguments, ok := strings.CutPrefix(strings.TrimSpace(text), "spot("); ok {
		return parseSpot(arguments)
	}
	text = strings.ToLower(strings.TrimSpace(text))
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		return parseHex(digits)
	}
	if name, arguments, ok := strings.Cut(text, "("); ok {
		hasOldForm := slices.Contains([]string{"rgb", "rgba", "hsl", "hsla", "gray", "grey", "cmyk", "device-cmyk"}, name)
		if !hasOldForm || strings.Contains(arguments, "(") || strings.HasPrefix(arguments, "from ") {
			return parseModernColor(text)
		}
		arguments, ok = strings.CutSuffix(arguments, ")")
		isSeparator := func(c rune) bool { return c == ',' || c == '/' || unicode.IsSpace(c) }
		paint, valid := parseColorFunction(name, strings.FieldsFunc(arguments, isSeparator), clamps)
		return paint, ok && valid
	}
	if text == "transparent" {
		return display.Paint{}, true
	}
	return namedColor(text)
}

// ColorHint says how to mend a text that is not a colour.
func ColorHint(text string) string {
	if strings.Contains(text, "(") {
		return "write rgb(160, 28, 28), hsl(0, 70%, 37%), " +
			"gray(40%), cmyk(0%, 100%, 80%, 20%) or spot(Gold, 0%, 20%, 60%, 20%)"
	}
	return diag.Suggest(strings.ToLower(strings.TrimSpace(text)), slices.Values(colornames.Names))
}

// parseSpot reads the rest of spot(name, cyan, magenta, yellow, black, tint), whose tint may be left out.
func parseSpot(text string) (display.Paint, bool) {
	const longestName = 127
	text, isClosed := strings.CutSuffix(text, ")")
	name, inks, _ := strings.Cut(text, ",")
	mixture, ok := parseColorFunction("cmyk", strings.Fields(strings.ReplaceAll(inks, ",", " ")), false)
	name = strings.Trim(name, ` "'`)
	isName := name != "" && len(name) <= longestName && !strings.ContainsFunc(name, unicode.IsControl)
	// The tint stands where cmyk() has its opacity.
	tint := uint8(math.Round(100 * mixture.Opacity))
	spot := display.Spot{Name: strings.Clone(name), Inks: mixture.Color.Inks, Tint: tint}
	return display.Solid(spot.Color()), ok && isClosed && isName
}

func parseHex(digits string) (display.Paint, bool) {
	width := 2
	if len(digits) <= 4 {
		width = 1
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	count := len(digits) / width
	if err != nil || len(digits)%width != 0 || count < 3 || count > 4 {
		return display.Paint{}, false
	}
	channels := [4]uint8{3: 255} // A colour without a fourth channel is opaque.
	most := uint64(1)<<(4*width) - 1
	for i := count - 1; i >= 0; i-- {
		channels[i] = uint8(n & most * 255 / most)
		n >>= 4 * width
	}
	color := display.Color{R: channels[0], G: channels[1], B: channels[2]}
	return display.Paint{Color: color, Opacity: float64(channels[3]) / 255}, true
}

func parseColorFunction(name string, arguments []string, clamps bool) (display.Paint, bool) {
	valid := true
	// share reads the next argument as a part of a whole, or as a percentage.
	share := func(whole float64) float64 {
		if len(arguments) == 0 {
			valid = false
			return 0
		}
		digits, isPercent := strings.CutSuffix(strings.TrimSuffix(arguments[0], "deg"), "%")
		arguments = arguments[1:]
		if isPercent {
			whole = 100
		}
		n, err := strconv.ParseFloat(digits, 64)
		if whole == 360 {
			n -= 360 * math.Floor(n/360)
		} else if clamps {
			n = min(max(n, 0), whole)
		}
		if err != nil || !(n >= 0 && n <= whole) {
			valid = false
			return 0
		}
		return n / whole
	}
	ink := func() uint8 { return uint8(math.Round(share(1) * 100)) }
	var paint display.Paint
	switch name {
	case "rgb", "rgba":
		paint = rgb(share(255), share(255), share(255))
	case "hsl", "hsla":
		v := hslToRGB(vector{360 * share(360), 100 * share(100), 100 * share(100)})
		paint = rgb(v[0], v[1], v[2])
	case "gray", "grey":
		light := share(1)
		paint = rgb(light, light, light)
	case "cmyk", "device-cmyk":
		paint = display.Solid(display.CMYK(ink(), ink(), ink(), ink()))
	default:
		return paint, false
	}
	if len(arguments) > 0 {
		paint.Opacity = share(1)
	}
	return paint, valid && len(arguments) == 0
}

func rgb(r, g, b float64) display.Paint {
	level := func(share float64) uint8 { return uint8(math.Round(share * 255)) }
	return display.Solid(display.Color{R: level(r), G: level(g), B: level(b)})
}

// otherColors are those that CSS names beyond SVG's: one for a person, and those of a browser's own parts.
var otherColors = [...]struct {
	digits string
	names  []string
}{
	{"663399", []string{"rebeccapurple"}},
	{"ffffff", []string{
		"canvas", "field", "highlighttext", "accentcolortext", "selecteditemtext", "window", "menu", "background",
		"infobackground", "scrollbar", "appworkspace", "activecaption", "inactivecaption",
	}},
	{"000000", []string{
		"canvastext", "fieldtext", "buttontext", "buttonborder", "marktext", "windowtext", "menutext", "infotext",
		"captiontext", "windowframe", "activeborder", "inactiveborder", "threedshadow", "threeddarkshadow",
		"threedhighlight", "threedlightshadow",
	}},
	{"efefef", []string{"buttonface", "buttonhighlight", "buttonshadow", "threedface"}},
	{"808080", []string{"graytext", "inactivecaptiontext"}},
	{"0000ee", []string{"linktext", "-webkit-link"}},
	{"551a8b", []string{"visitedtext"}},
	{"ff0000", []string{"activetext"}},
	{"ffff00", []string{"mark"}},
	{"0075ff", []string{"highlight", "accentcolor", "selecteditem"}},
}

func namedColor(name string) (display.Paint, bool) {
	if named, ok := colornames.Map[name]; ok {
		return display.Solid(display.Color{R: named.R, G: named.G, B: named.B}), true
	}
	for _, other := range otherColors {
		if slices.Contains(other.names, name) {
			return parseHex(other.digits)
		}
	}
	return display.Solid(display.Color{}), false
}

// parseModernColor reads the functions that only CSS's own grammar has, such as oklch() and color-mix().
func parseModernColor(text string) (display.Paint, bool) {
	tokens := Tokens(text)
	color, ok := new(Environment).color(first(tokens))
	return color.paint(), ok && len(tokens) == 1
}
