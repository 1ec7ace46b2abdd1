package cascade

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// Computed is what style sheets come to for an element.
// It is immutable, and like elements of all documents share one.
type Computed struct {
	// Look has only what is declared on the element, since layout does the inheriting.
	Look *Look
	// FontSize is in points.
	FontSize   float64
	IsListItem bool

	parent *Computed
	// values has one for each longhand that is declared on the element.
	values    map[*Property]*computedValue
	variables *css.Variables
	color     string
	// rootSize is what a rem is. It is zero in the style that the root inherits from.
	rootSize float64
	// mediumSizes is the font size as a multiple of the default. It is zero once a length has set the size.
	mediumSizes   float64
	isRightToLeft bool
	isVertical    bool
	// holdsItems says that the children are those of a flex container or a grid.
	holdsItems bool
	// isShared says that other documents may find the style, and so those of its children too.
	isShared bool
	// sharedSize is then about how many bytes keeping it takes.
	sharedSize int
}

// computedValue is that of a longhand, or of the shorthand that it was set by.
type computedValue struct {
	property *Property
	text     string
	// specified is kept if it has currentcolor, which is inherited as that word.
	specified   []css.Token
	isImportant bool
}

func initialComputed() *Computed {
	return &Computed{FontSize: css.MediumSize, mediumSizes: 1, color: "black"}
}

// Value returns the computed text of a longhand, which may be inherited or initial.
func (c *Computed) Value(cssName string) string {
	p := findCSS(cssName)
	if p == nil {
		return ""
	}
	return c.valueOf(p)
}

func (c *Computed) valueOf(p *Property) string {
	for ; c != nil; c = c.parent {
		if own := c.values[p]; own != nil && own.property == p {
			return own.text
		}
		if !p.IsInherited() {
			break
		}
	}
	return p.Initial
}

// Display returns the kind of box.
func (c *Computed) Display() Display {
	if c.Look == nil {
		return Auto
	}
	return c.Look.Display
}

// computing is a style that is being worked out.
type computing struct {
	*Computed
	parent   *Computed
	viewport css.Viewport
	// keepsEms is for a document whose layout decides the sizes.
	keepsEms bool
	// looks and selectFont may be nil.
	looks      *Looks
	selectFont func(fonts.Query) *fonts.Font
}

// compute returns a value's computed text, and whether the property takes it.
func (c *computing) compute(p *Property, value []css.Token, resolve func(string) string) (string, bool) {
	// What describes the font cannot be relative to itself.
	base := c.Computed
	if p.Name == "size" || p.Name == "color" {
		base = c.parent
	}
	env := css.Environment{CurrentColor: base.color, Resolve: resolve}
	env.Units = css.Units{Em: base.FontSize, Rem: c.rootSize, KeepsEms: c.keepsEms, Viewport: c.viewport}
	if env.Rem == 0 {
		env.Rem = base.FontSize
	}
	env.OfFont = func(unit string) float64 { return c.fontUnit(base, unit) }
	env.Whole = c.viewport.Width
	if p.Name == "size" || p.Name == "leading" {
		env.Whole = base.FontSize
	}
	for _, env.Clamps = range [...]bool{false, true} {
		text := c.adjusted(p, css.Write(env.Compute(value)...))
		if c.passes(trial{property: p, text: text, color: c.color}) {
			return text, true
		}
	}
	return "", false
}

// trial asks whether a property takes a computed value, on an element of some colour.
type trial struct {
	property    *Property
	text, color string
}

func (t trial) run() bool {
	v := Value{Name: t.property.Name, Literal: Text(t.text), CSS: CSSContext{Color: t.color}}
	t.property.set(new(Look), &v)
	return v.fault == nil
}

// passes remembers the result of a trial, since the records of a batch have much the same values.
func (c *computing) passes(t trial) bool {
	if c.looks == nil || len(t.text)+len(t.color) > longestReading {
		return t.run()
	}
	if passed, ok := c.looks.trials.Load(t); ok {
		return passed
	}
	// What is kept must not hold on to a whole document.
	t.text = strings.Clone(t.text)
	t.color = strings.Clone(t.color)
	return c.looks.trials.Store(t, t.run())
}

// adjusted resolves what is relative to the parent's value, or to the font size.
func (c *computing) adjusted(p *Property, text string) string {
	switch p.Name {
	case "size":
		return c.fontSize(text)
	case "weight":
		return c.relativeWeight(css.Lower(text))
	case "leading":
		if length, err := css.ParseLength(text); err == nil && length.Percent != 0 && !c.keepsEms {
			return points(float64(length.Resolve(0, display.Pt(c.FontSize))))
		}
	case "align":
		// A table's heading is centred unless something round it has said otherwise.
		if strings.HasSuffix(text, "-internal-center") {
			if inherited := c.parent.valueOf(p); inherited != p.Initial {
				return inherited
			}
			return "center"
		}
		if text == "match-parent" || text == "-webkit-match-parent" {
			return c.parent.valueOf(p)
		}
	}
	return text
}

func points(length float64) string { return strconv.FormatFloat(length, 'f', -1, 32) + "pt" }

// sizeWords has a browser's sizes in pixels: the usual one, and that of text whose only family is monospace.
var sizeWords = [...]struct {
	word             string
	usual, monospace float64
}{
	{"xx-small", 9, 9}, {"x-small", 10, 10}, {"small", 13, 12}, {"medium", 16, 13}, {"large", 18, 16},
	{"x-large", 24, 20}, {"xx-large", 32, 26}, {"xxx-large", 48, 39}, {"-webkit-xxx-large", 48, 39},
}

const (
	pixel = 0.75
	// sizeStep is what the words larger and smaller multiply and divide by.
	sizeStep = 1.2
	// largestSize is a browser's, in points.
	largestSize = 10_000 * pixel
)

func (c *computing) isMonospace() bool { return css.Lower(c.Value("font-family")) == "monospace" }

func (c *computing) fontSize(text string) string {
	word := css.Lower(text)
	for _, size := range sizeWords {
		if size.word == word && c.isMonospace() {
			return points(size.monospace * pixel)
		} else if size.word == word {
			return points(size.usual * pixel)
		}
	}
	switch word {
	case "larger":
		text = strconv.FormatFloat(100*sizeStep, 'f', -1, 32) + "%"
	case "smaller":
		text = strconv.FormatFloat(100/sizeStep, 'f', -1, 32) + "%"
	}
	length, err := css.ParseLength(text)
	if err != nil || c.keepsEms {
		return text
	}
	return points(min(float64(length.Resolve(0, display.Pt(c.parent.FontSize))), largestSize))
}

func (c *computing) relativeWeight(text string) string {
	if text != "bolder" && text != "lighter" {
		return text
	}
	switch inherited := c.parent.weight(); {
	case text == "bolder" && inherited < 350, text == "lighter" && inherited >= 550 && inherited < 750:
		return "400"
	case text == "bolder" && inherited < 550, text == "lighter" && inherited >= 750:
		return "700"
	case text == "bolder":
		return "900"
	default:
		return "100"
	}
}

// inherited returns a look with the values that some inherited properties have here.
func (c *Computed) inherited(cssNames ...string) *Look {
	look := new(Look)
	for _, name := range cssNames {
		p := findCSS(name)
		if text := c.valueOf(p); text != "" {
			p.set(look, &Value{Name: p.Name, Literal: Text(text), CSS: CSSContext{Color: c.color}})
		}
	}
	return look
}

func (c *Computed) weight() int {
	if style := c.inherited("font-weight").Style; style != nil && style.Weight.IsSet {
		return style.Weight.Value
	}
	return int(fonts.Regular)
}

// fontUnit returns the size in ems of a unit such as ex, or 0 if that is not known.
func (c *computing) fontUnit(of *Computed, unit string) float64 {
	style := of.inherited("font-family", "font-weight", "font-style", "line-height").Style
	if c.selectFont == nil || style == nil {
		return 0
	}
	if leading := style.Leading.Value; unit == "lh" && !leading.IsZero() && of.FontSize > 0 {
		return float64(leading.Resolve(display.Pt(of.FontSize), 0)) / of.FontSize
	}
	query := fonts.Query{Family: style.Font.Value, Weight: fonts.Weight(style.Weight.Value), Italic: style.Slant.Value != 0}
	font := c.selectFont(query)
	if font == nil {
		return 0
	}
	return measureUnit(font, unit)
}

// borderWidth returns a computed one, which is a whole number of pixels, and is no less than one unless it is nothing.
func borderWidth(text string) string {
	length, err := css.ParseLength(text)
	if err != nil || length.Em != 0 || length.Pt == 0 {
		return text
	}
	const slack = 1e-3
	return points(max(math.Floor(float64(length.Pt)/pixel+slack), 1) * pixel)
}

func usesCurrentColor(value []css.Token) bool {
	return css.Contains(value, func(t css.Token) bool { return t.Is("currentcolor") })
}

// isScaled reports whether a font size is a multiple of its parent's.
func isScaled(value []css.Token) bool {
	t := value[0]
	isRelativeUnit := t.Kind == css.Dimension && slices.Contains([]string{"em", "ex", "ch"}, css.Lower(t.Text))
	return t.Kind == css.Percentage || t.Is("larger") || t.Is("smaller") || isRelativeUnit
}

func measureUnit(font *fonts.Font, unit string) float64 {
	metrics := font.Face.Metrics
	switch unit {
	case "ex":
		return float64(metrics.XHeight)
	case "cap":
		return float64(metrics.CapHeight)
	case "lh":
		return float64(metrics.Ascent + metrics.Descent + metrics.LineGap)
	}
	shaper, err := font.Shaper(fonts.Shaping{})
	if err != nil {
		return 0
	}
	zero, err := shaper.Shape("0")
	if err != nil {
		return 0
	}
	return float64(zero.Advance)
}
