package svg

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// style is the properties of an element at one place where it is drawn.
type style struct {
	ownStyle
	textStyle
	fill, stroke               paint
	fillOpacity, strokeOpacity float64
	color                      display.Paint
	isEvenOdd, clipsEvenOdd    bool
	strokeWidth, dashOffset    length
	dashes                     []length
	cap                        display.Cap
	join                       display.Join
	miterLimit                 float64
	markers                    [3]reference
	paintOrder                 string
	isInvisible                bool
	variables                  *css.Variables

	// viewport is what percentages are of, and ctm leads to the picture's pixels.
	viewport display.Rect
	ctm      display.Matrix
	// context is the style of the element that uses this one, or bears it as a marker.
	context *style
	// isClip has shapes give only the area that they cover.
	isClip bool
}

// ownStyle is the properties that are not inherited.
type ownStyle struct {
	opacity, stopOpacity            float64
	stopColor                       paint
	background                      display.Paint
	transform                       display.Matrix
	clip, mask                      reference
	blend                           string
	isAbsent, isIsolated, overflows bool
	masksByCover, keepsStrokeWidth  bool
	baselineShift                   length
	unicodeBidi                     unicodeBidi
}

// paint is the value of fill or stroke.
type paint struct {
	// keyword is currentcolor, context-fill, context-stroke or empty.
	keyword string
	// color is what is used if there is no server, or it is missing.
	color  display.Paint
	server reference
}

func initialOwnStyle() ownStyle {
	return ownStyle{
		opacity:     1,
		stopOpacity: 1,
		stopColor:   paint{color: display.Solid(display.Color{})},
		transform:   display.Identity(),
	}
}

func initialStyle(around Surroundings) *style {
	return &style{
		ownStyle: initialOwnStyle(),
		textStyle: textStyle{
			family: cmp.Or(around.Font, "serif"), fontSize: cmp.Or(around.Size/pointsPerPixel, mediumFont), weight: 400,
			language: around.Language, lineHeight: length{1.2, true},
		},
		fill:          paint{color: display.Solid(display.Color{})},
		fillOpacity:   1,
		strokeOpacity: 1,
		color:         display.Solid(around.Color),
		strokeWidth:   length{value: 1},
		miterLimit:    4,
		viewport:      display.Rect{Width: 300, Height: 150},
		ctm:           display.Identity(),
	}
}

// styleOf works out an element's style below a parent, which need not be its parent in the source.
func (p *painter) styleOf(e *element, parent *style) *style {
	s := new(style)
	p.cascade(s, e, parent)
	return s
}

func (p *painter) cascade(s *style, e *element, parent *style) {
	*s = *parent
	s.ownStyle = initialOwnStyle()
	s.variables = p.variablesOf(e, parent.variables)
	// The size comes first, since ems depend on it.
	for _, isSize := range [...]bool{true, false} {
		for _, d := range e.declarations {
			if (d.Name == "font-size") != isSize || d.Value == "" || d.Name == "d" || d.Name == "points" {
				continue
			}
			if strings.HasSuffix(d.Value, ")") {
				d.Value = p.substitute(e, s.variables, d.Value)
			}
			if !p.set(s, parent, d) {
				p.invalid(d)
			}
		}
	}
}

// styleInPlace is for what takes its style from where it is defined, such as a marker. The caller may change it.
func (p *painter) styleInPlace(e *element, user *style) *style {
	if e.inPlace == nil {
		from := p.sources[e.Document()]
		parent := from.initial
		if above := e.Parent(); e.Node != from.root && above != nil && above.Kind() == xmlsrc.ElementNode {
			parent = p.styleInPlace(p.element(above), user)
		}
		e.inPlace = p.styleOf(e, parent)
	}
	s := *e.inPlace
	s.viewport, s.ctm = user.viewport, user.ctm
	return &s
}

// setter gives the value of one declaration to a style.
type setter struct {
	css.Declaration
	s, parent *style
}

// assign sets a field to a value that has been read, or to the parent's.
func assign[T any](to setter, field func(*style) *T, value T, ok bool) bool {
	const longest = 8192 // Each descendant would pay for more.
	switch {
	case to.Value == "inherit" || to.Value == "unset":
		*field(to.s) = *field(to.parent)
	case to.Value == "initial":
		*field(to.s) = *field(initialStyle(Surroundings{}))
	case !ok || len(to.Value) > longest:
		return false
	default:
		*field(to.s) = value
	}
	return true
}

func read[T any](to setter, field func(*style) *T, parse func(string) (T, bool)) bool {
	value, ok := parse(to.Value)
	return assign(to, field, value, ok)
}

// choose sets a field to the place of a keyword among some.
func choose[T ~uint8](to setter, field func(*style) *T, keywords ...string) bool {
	i := slices.Index(keywords, strings.ToLower(to.Value))
	return assign(to, field, T(max(i, 0)), i >= 0)
}

// flag sets a field to whether the value is among some keywords.
func (to setter) flag(field func(*style) *bool, keywords ...string) bool {
	return assign(to, field, slices.Contains(keywords, strings.ToLower(to.Value)), true)
}

func (to setter) length(field func(*style) *length) bool {
	l, ok := parseLength(to.Value, to.s.fontSize)
	return assign(to, field, l, ok)
}

func (to setter) reference(field func(*style) *reference) bool {
	address, _, ok := cutURL(to.Value)
	return assign(to, field, reference{address, to.Pos}, ok || to.Value == "none")
}

func (to setter) paint(field func(*style) *paint) bool {
	address, rest, hasServer := cutURL(to.Value)
	value, ok := paint{server: reference{address, to.Pos}}, true
	// A colour may be followed by the same in an ICC profile.
	// The name of a spot colour keeps its case, or it would get a plate apart from its uses outside the picture.
	rest, _, _ = strings.Cut(rest, " icc-color(")
	switch keyword := strings.ToLower(rest); keyword {
	case "currentcolor", "context-fill", "context-stroke":
		value.keyword = keyword
	case "none":
	case "":
		ok = hasServer
	default:
		value.color, ok = css.ParseColorClamped(rest)
	}
	return assign(to, field, value, ok)
}

// set reports false for a value that cannot be read. What is not a property is passed over.
func (p *painter) set(s, parent *style, d css.Declaration) bool {
	to := setter{d, s, parent}
	switch d.Name {
	case "fill":
		return to.paint(func(s *style) *paint { return &s.fill })
	case "stroke":
		return to.paint(func(s *style) *paint { return &s.stroke })
	case "stop-color":
		return to.paint(func(s *style) *paint { return &s.stopColor })
	case "color":
		return strings.EqualFold(d.Value, "currentColor") ||
			read(to, func(s *style) *display.Paint { return &s.color }, css.ParseColorClamped)
	case "background", "background-color":
		s.background, _ = css.ParseColorClamped(d.Value)
	case "fill-opacity":
		return read(to, func(s *style) *float64 { return &s.fillOpacity }, parseShare)
	case "stroke-opacity":
		return read(to, func(s *style) *float64 { return &s.strokeOpacity }, parseShare)
	case "stop-opacity":
		return read(to, func(s *style) *float64 { return &s.stopOpacity }, parseShare)
	case "opacity":
		return read(to, func(s *style) *float64 { return &s.opacity }, parseShare)
	case "fill-rule":
		return to.flag(func(s *style) *bool { return &s.isEvenOdd }, "evenodd")
	case "clip-rule":
		return to.flag(func(s *style) *bool { return &s.clipsEvenOdd }, "evenodd")
	case "stroke-width":
		return to.length(func(s *style) *length { return &s.strokeWidth })
	case "stroke-dashoffset":
		return to.length(func(s *style) *length { return &s.dashOffset })
	case "stroke-dasharray":
		dashes, ok := parseLengths(d.Value, s.fontSize)
		return assign(to, func(s *style) *[]length { return &s.dashes }, dashes, ok || d.Value == "none")
	case "stroke-linecap":
		return choose(to, func(s *style) *display.Cap { return &s.cap }, "butt", "round", "square")
	case "stroke-linejoin":
		return choose(to, func(s *style) *display.Join { return &s.join }, "miter", "round", "bevel")
	case "stroke-miterlimit":
		limit, unit, ok := quantity(d.Value)
		return assign(to, func(s *style) *float64 { return &s.miterLimit }, limit, ok && unit == "" && limit >= 1)
	case "marker", "marker-start", "marker-mid", "marker-end":
		for i, name := range [...]string{"marker-start", "marker-mid", "marker-end"} {
			if strings.HasPrefix(name, d.Name) && !to.reference(func(s *style) *reference { return &s.markers[i] }) {
				return false
			}
		}
	case "paint-order":
		return assign(to, func(s *style) *string { return &s.paintOrder }, d.Value, true)
	case "vector-effect":
		return to.flag(func(s *style) *bool { return &s.keepsStrokeWidth }, "non-scaling-stroke")
	case "visibility":
		return to.flag(func(s *style) *bool { return &s.isInvisible }, "hidden", "collapse")
	case "display":
		return to.flag(func(s *style) *bool { return &s.isAbsent }, "none")
	case "overflow":
		return to.flag(func(s *style) *bool { return &s.overflows }, "visible", "auto")
	case "transform":
		m, err := ParseTransform(d.Value)
		return assign(to, func(s *style) *display.Matrix { return &s.transform }, m, err == nil)
	case "clip-path":
		return to.reference(func(s *style) *reference { return &s.clip })
	case "mask":
		return to.reference(func(s *style) *reference { return &s.mask })
	case "mask-type":
		return to.flag(func(s *style) *bool { return &s.masksByCover }, "alpha")
	case "isolation":
		return to.flag(func(s *style) *bool { return &s.isIsolated }, "isolate")
	case "mix-blend-mode":
		return read(to, func(s *style) *string { return &s.blend }, parseBlend)
	case "filter", "backdrop-filter", "text-shadow", "mask-image", "clip", "font-stretch", "font-size-adjust":
		if !slices.Contains([]string{"none", "normal", "auto", "inherit"}, d.Value) {
			p.unsupported(d.Pos, "the "+d.Name)
		}
	default:
		return to.setText()
	}
	return true
}

// blendModes has PDF's names, which are those of CSS without hyphens.
var blendModes = [...]string{
	"Multiply", "Screen", "Overlay", "Darken", "Lighten", "ColorDodge", "ColorBurn", "HardLight", "SoftLight",
	"Difference", "Exclusion", "Hue", "Saturation", "Color", "Luminosity",
}

func parseBlend(text string) (string, bool) {
	for _, name := range blendModes {
		if strings.EqualFold(name, strings.ReplaceAll(text, "-", "")) {
			return name, true
		}
	}
	return "", text == "normal"
}
