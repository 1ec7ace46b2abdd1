package svg

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// textStyle is the properties of text, which are all inherited.
type textStyle struct {
	family, language           string
	fontSize                   display.Pt
	weight                     int
	isItalic, isSmallCaps      bool
	isUnkerned, keepsSpaces    bool
	isRightToLeft, isVertical  bool
	anchor                     content.Align
	baseline, letterCase       string
	letterSpacing, wordSpacing length
	// decorations has the styles of the elements that ask for an underline, an overline and a line through.
	decorations [3]*style
	// These are for the HTML of a foreignObject.
	align      content.Align
	staysWhole bool
	lineHeight length
}

func (to setter) setText() bool {
	switch to.Name {
	case "font-family":
		return assign(to, func(s *style) *string { return &s.family }, to.Value, true)
	case "font-size":
		size, ok := parseFontSize(to.Value, to.parent.fontSize)
		return assign(to, func(s *style) *display.Pt { return &s.fontSize }, size, ok)
	case "font-weight":
		weight, ok := parseWeight(to.Value, to.parent.weight)
		return assign(to, func(s *style) *int { return &s.weight }, weight, ok)
	case "font-style":
		return to.flag(func(s *style) *bool { return &s.isItalic }, "italic", "oblique")
	case "font-variant", "font-variant-caps":
		return to.flag(func(s *style) *bool { return &s.isSmallCaps }, "small-caps")
	case "font-kerning", "kerning":
		return to.flag(func(s *style) *bool { return &s.isUnkerned }, "none", "0")
	case "xml:lang", "lang":
		return assign(to, func(s *style) *string { return &s.language }, to.Value, true)
	case "xml:space":
		to.s.keepsSpaces = to.Value == "preserve"
	case "white-space":
		return to.flag(func(s *style) *bool { return &s.keepsSpaces }, "pre", "pre-wrap", "break-spaces") &&
			to.flag(func(s *style) *bool { return &s.staysWhole }, "pre", "nowrap")
	case "direction":
		return to.flag(func(s *style) *bool { return &s.isRightToLeft }, "rtl")
	case "unicode-bidi":
		return choose(to, func(s *style) *unicodeBidi { return &s.unicodeBidi }, "normal", "embed", "isolate",
			"bidi-override", "isolate-override", "plaintext")
	case "writing-mode":
		return to.flag(func(s *style) *bool { return &s.isVertical }, "tb", "tb-rl", "vertical-rl", "vertical-lr")
	case "text-anchor":
		return choose(to, func(s *style) *content.Align { return &s.anchor }, "start", "middle", "end")
	case "text-align":
		to.Value = strings.NewReplacer("start", "left", "justify", "left", "end", "right").Replace(to.Value)
		choose(to, func(s *style) *content.Align { return &s.align }, "left", "center", "right")
	case "dominant-baseline", "alignment-baseline":
		return to.Value == "auto" && to.Name == "alignment-baseline" || to.Value == "no-change" ||
			assign(to, func(s *style) *string { return &s.baseline }, to.Value, true)
	case "baseline-shift":
		to.Value = cmp.Or(map[string]string{"baseline": "0", "sub": "-20%", "super": "40%"}[to.Value], to.Value)
		return to.length(func(s *style) *length { return &s.baselineShift })
	case "text-transform":
		return assign(to, func(s *style) *string { return &s.letterCase }, to.Value, true)
	case "letter-spacing":
		to.Value = strings.Replace(to.Value, "normal", "0", 1)
		return to.length(func(s *style) *length { return &s.letterSpacing })
	case "word-spacing":
		to.Value = strings.Replace(to.Value, "normal", "0", 1)
		return to.length(func(s *style) *length { return &s.wordSpacing })
	case "line-height":
		if n, unit, ok := quantity(to.Value); ok && unit == "" {
			to.s.lineHeight = length{display.Pt(n), true}
		} else if ok {
			to.length(func(s *style) *length { return &s.lineHeight })
		}
	case "text-decoration", "text-decoration-line":
		for i, name := range [...]string{"underline", "overline", "line-through"} {
			to.s.decorations[i] = to.parent.decorations[i]
			if strings.Contains(to.Value, name) {
				to.s.decorations[i] = to.s
			}
		}
	}
	return true
}

const mediumFont = 16

func parseFontSize(text string, inherited display.Pt) (display.Pt, bool) {
	const step = 1.2
	keywords := []string{"xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large"}
	switch i := slices.Index(keywords, text); {
	case i >= 0:
		return mediumFont * display.Pt(math.Pow(step, float64(i-3))), true
	case text == "larger":
		return inherited * step, true
	case text == "smaller":
		return inherited / step, true
	}
	size, ok := parseLength(text, inherited)
	return min(size.of(inherited), farthest), ok && size.value >= 0
}

func parseWeight(text string, inherited int) (int, bool) {
	switch text {
	case "normal":
		return 400, true
	case "bold":
		return 700, true
	case "bolder":
		return min(max(inherited+300, 400), 900), true
	case "lighter":
		return max(inherited-300, 100), true
	}
	n, unit, ok := quantity(text)
	return int(n), ok && unit == "" && n >= 1 && n <= 1000
}
