package mathml

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// findAttribute returns an element's attribute, or nil. MathML's attributes have no prefix, but pandoc gives them that
// of their element.
func findAttribute(n *xmlsrc.Node, name string) *xmlsrc.Node {
	found := n.Attribute(name)
	if found == nil && n.Prefix() != "" {
		return n.AttributeNS(n.NamespaceURI(), name)
	}
	return found
}

// attributeText returns an attribute's value as it is written, and whether it is given.
func attributeText(n *xmlsrc.Node, name string) (text string, isGiven bool) {
	if found := findAttribute(n, name); found != nil {
		return found.Text(), true
	}
	return "", false
}

func attribute(n *xmlsrc.Node, name string) string {
	value, _ := attributeText(n, name)
	return strings.TrimSpace(value)
}

// setting returns the attribute of an element or of the nearest mstyle, or nil.
func (r *reader) setting(n *xmlsrc.Node, name string) *xmlsrc.Node {
	found := findAttribute(n, name)
	for i := len(r.inherited) - 1; i >= 0 && found == nil; i-- {
		found = findAttribute(r.inherited[i], name)
	}
	return found
}

func (r *reader) ignore(attribute *xmlsrc.Node, expected string) {
	r.warn(attribute, "%s: expected %s, not %.40q; it is ignored", attribute.Name(), expected, attribute.Text())
}

func (r *reader) flag(n *xmlsrc.Node, name string, usual bool) bool {
	given := findAttribute(n, name)
	if given == nil {
		return usual
	}
	value, err := strconv.ParseBool(strings.TrimSpace(given.Text()))
	if err != nil {
		r.ignore(given, "true or false")
		return usual
	}
	return value
}

// count is 1 unless an attribute gives more.
func (r *reader) count(n *xmlsrc.Node, name string) int {
	count, err := strconv.ParseUint(attribute(n, name), 10, 8)
	if given := findAttribute(n, name); given != nil && err != nil {
		r.ignore(given, "a number up to 255")
		return 1
	}
	return max(int(count), 1)
}

// variants has the value of mathvariant for each alphabet.
var variants = [...]string{
	formula.Upright:        "normal",
	formula.Bold:           "bold",
	formula.Italic:         "italic",
	formula.BoldItalic:     "bold-italic",
	formula.Script:         "script",
	formula.BoldScript:     "bold-script",
	formula.Fraktur:        "fraktur",
	formula.DoubleStruck:   "double-struck",
	formula.BoldFraktur:    "bold-fraktur",
	formula.Sans:           "sans-serif",
	formula.SansBold:       "bold-sans-serif",
	formula.SansItalic:     "sans-serif-italic",
	formula.SansBoldItalic: "sans-serif-bold-italic",
	formula.Monospace:      "monospace",
}

func (r *reader) alphabet(n *xmlsrc.Node, usual formula.Alphabet) formula.Alphabet {
	if given := r.setting(n, "mathvariant"); given != nil {
		if i := slices.Index(variants[:], strings.ToLower(strings.TrimSpace(given.Text()))); i >= 0 {
			return formula.Alphabet(i)
		}
		r.ignore(given, "an alphabet such as normal, bold or double-struck")
	}
	// These two are MathML 1's.
	if given := r.setting(n, "fontstyle"); given != nil {
		usual = formula.Upright
		if given.Text() == "italic" {
			usual = formula.Italic
		}
	}
	if given := r.setting(n, "fontweight"); given != nil && given.Text() == "bold" {
		usual = usual.Emboldened()
	}
	return usual
}

func (r *reader) color(n *xmlsrc.Node, names ...string) *display.Color {
	for _, name := range names {
		if text := attribute(n, name); text != "" && text != "transparent" {
			if paint, ok := css.ParseColor(text); ok {
				return &paint.Color
			}
			r.ignore(findAttribute(n, name), "a colour")
		}
	}
	return nil
}

// scale is 0 unless an element has a size. A size in points is taken as that in a text of 10pt.
func (r *reader) scale(n *xmlsrc.Node) float32 {
	switch attribute(n, "mathsize") {
	case "", "normal":
		return 0
	case "small":
		return 0.8
	case "big":
		return 1.2
	}
	size, _ := r.length(n, "mathsize")
	return max(size.Em+size.Pt/10, 0)
}

// styleOf returns the style that an mstyle changes to, or else Inherited.
func (r *reader) styleOf(n *xmlsrc.Node) formula.Style {
	level := int(max(r.style, formula.TextStyle) - formula.TextStyle)
	if given := findAttribute(n, "scriptlevel"); given != nil {
		text := strings.TrimSpace(given.Text())
		if number, err := strconv.ParseInt(text, 10, 8); err != nil {
			r.ignore(given, "a number")
		} else if text[0] == '+' || text[0] == '-' {
			level += int(number)
		} else {
			level = int(number)
		}
	}
	style := formula.TextStyle + formula.Style(min(max(level, 0), 2))
	if r.flag(n, "displaystyle", r.style == formula.DisplayStyle) && level <= 0 {
		style = formula.DisplayStyle
	}
	if style == r.style {
		return formula.Inherited
	}
	return style
}

// namedSpaces are from 1 to 7 math units wide.
var namedSpaces = []string{"veryverythin", "verythin", "thin", "medium", "thick", "verythick", "veryverythick"}

// parseLength reads a length, in which a bare number or a percentage is a multiple of whole.
func parseLength(text string, whole formula.Length) (formula.Length, bool) {
	if name, isNamed := strings.CutSuffix(text, "mathspace"); isNamed {
		name, isNegative := strings.CutPrefix(name, "negative")
		units := float32(slices.Index(namedSpaces, name) + 1)
		if isNegative {
			units = -units
		}
		return formula.Mu(units), units != 0
	}
	if times, ok := parseMultiple(text); ok {
		return whole.Times(times), true
	}
	if length, ok := formula.ParseLength(strings.ToLower(strings.ReplaceAll(text, " ", ""))); ok {
		return length, true
	}
	return formula.Length{}, false
}

func parseMultiple(text string) (float32, bool) {
	const largest = 1000
	digits, isPercentage := strings.CutSuffix(text, "%")
	times, err := strconv.ParseFloat(strings.TrimSpace(digits), 32)
	if isPercentage {
		times /= 100
	}
	return float32(times), err == nil && math.Abs(times) <= largest
}

func (r *reader) lengthIn(n *xmlsrc.Node, name string, whole formula.Length) (formula.Length, bool) {
	text := attribute(n, name)
	if text == "" {
		return formula.Length{}, false
	}
	length, ok := parseLength(text, whole)
	if !ok {
		r.ignore(findAttribute(n, name), "a length such as 0.5em")
	}
	return length, ok
}

func (r *reader) length(n *xmlsrc.Node, name string) (formula.Length, bool) {
	return r.lengthIn(n, name, formula.Length{Em: 1})
}

// extent reads a dimension of mpadded, which a sign adds to the natural one. It is nil if there is none.
func (r *reader) extent(n *xmlsrc.Node, name string) *formula.Extent {
	text := attribute(n, name)
	if text == "" {
		return nil
	}
	e := new(formula.Extent)
	if text[0] == '+' || text[0] == '-' {
		e.Times = 1
	}
	for _, own := range [...]string{"width", "height", "depth", ""} {
		if multiple, found := strings.CutSuffix(text, own); found {
			if times, ok := parseMultiple(multiple); ok {
				e.Times += times
				return e
			}
		}
	}
	var ok bool
	if e.Plus, ok = r.length(n, name); !ok {
		return nil
	}
	return e
}
