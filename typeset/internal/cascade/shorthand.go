package cascade

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// shorthand is one that a style sheet's value is split up for, so that each longhand has a value of its own to be
// inherited or computed. Other shorthands are applied whole, by their properties.
type shorthand struct {
	longhands []string
	// split takes tokens without spaces, and returns a value for each longhand, or nil if they are wrong.
	// A longhand that gets none has its initial value.
	split func([]css.Token) [][]css.Token
}

var (
	physicalSides = []string{"top", "right", "bottom", "left"}
	logicalSides  = []string{"block-start", "block-end", "inline-start", "inline-end"}
	strokeAspects = []string{"width", "style", "color"}
)

// sidesNamed returns those that the middle of a name stands for, such as "inline" in border-inline-color.
func sidesNamed(middle string) []string {
	switch {
	case middle == "":
		return physicalSides
	case middle == "block" || middle == "inline":
		return []string{middle + "-start", middle + "-end"}
	case slices.Contains(physicalSides, middle) || slices.Contains(logicalSides, middle):
		return []string{middle}
	default:
		return nil
	}
}

func shorthandNamed(name string) (shorthand, bool) {
	switch name {
	case "font":
		return shorthand{fontLonghands, splitFont}, true
	case "list-style":
		return shorthand{[]string{"list-style-position", "list-style-image", "list-style-type"}, splitListStyle}, true
	case "inset":
		return shorthand{physicalSides, roundTheBox(len(physicalSides))}, true
	}
	family, middle, _ := strings.Cut(name, "-")
	if family != "margin" && family != "padding" && family != "inset" && family != "border" {
		return oldBoxShorthand(name)
	}
	suffix := ""
	for _, aspect := range strokeAspects {
		if before, ok := strings.CutSuffix(middle, aspect); ok && family == "border" {
			middle = strings.TrimSuffix(before, "-")
			suffix = "-" + aspect
		}
	}
	sides := sidesNamed(middle)
	if family == "border" && suffix == "" {
		return borderShorthand(sides), sides != nil
	}
	whole := shorthand{split: roundTheBox(len(sides))}
	for _, side := range sides {
		whole.longhands = append(whole.longhands, family+"-"+side+suffix)
	}
	return whole, len(sides) > 1
}

// roundTheBox splits one value for each of two or four sides, of which the later may be left out.
func roundTheBox(sides int) func([]css.Token) [][]css.Token {
	return func(tokens []css.Token) (values [][]css.Token) {
		if len(tokens) == 0 || len(tokens) > sides {
			return nil
		}
		values = slices.Collect(slices.Chunk(tokens, 1))
		for len(values) < sides {
			values = append(values, values[max(len(values)-2, 0)]) // That of the opposite side, or else the first.
		}
		return values
	}
}

func borderShorthand(sides []string) (whole shorthand) {
	for _, side := range sides {
		for _, aspect := range strokeAspects {
			whole.longhands = append(whole.longhands, "border-"+side+"-"+aspect)
		}
	}
	if len(sides) == len(physicalSides) {
		whole.longhands = append(whole.longhands, "border-image")
	}
	whole.split = func(tokens []css.Token) [][]css.Token {
		values := inAnyOrder(tokens, "border-top-width", "border-top-style", "border-top-color")
		if values == nil {
			return nil
		}
		return slices.Repeat(values, len(sides))
	}
	return whole
}

// inAnyOrder gives each token to the first property that takes it and has none yet. It returns nil if one is left.
func inAnyOrder(tokens []css.Token, names ...string) [][]css.Token {
	values := make([][]css.Token, len(names))
	for _, t := range tokens {
		i := 0
		for i < len(names) && (values[i] != nil || isWideKeyword(t) || !accepts(names[i], t)) {
			i++
		}
		if i == len(names) {
			return nil
		}
		values[i] = []css.Token{t}
	}
	return values
}

func splitListStyle(tokens []css.Token) [][]css.Token {
	isNone := func(t css.Token) bool { return t.Is("none") }
	others := slices.DeleteFunc(slices.Clone(tokens), isNone)
	values := inAnyOrder(others, "list-style-position", "list-style-image", "list-style-type")
	if values == nil {
		return nil
	}
	// The word none goes to the type and to the image, as far as they have no other value.
	nones := len(tokens) - len(others)
	for i := 2; i > 0 && nones > 0; i-- {
		if values[i] == nil {
			values[i] = css.Tokens("none")
			nones--
		}
	}
	if nones > 0 {
		return nil
	}
	return values
}

// fontLonghands ends with those that the shorthand can only reset.
var fontLonghands = []string{
	"font-style", "font-variant", "font-weight", "font-stretch", "font-size", "line-height", "font-family",
	"font-feature-settings", "font-kerning",
}

func splitFont(tokens []css.Token) [][]css.Token {
	systemFonts := []string{"caption", "icon", "menu", "message-box", "small-caption", "status-bar"}
	if len(tokens) == 1 && slices.Contains(systemFonts, tokens[0].Word()) {
		tokens = css.Solid(css.Tokens("16px system-ui"))
	}
	at := slices.IndexFunc(tokens, func(t css.Token) bool { return accepts("font-size", t) })
	if at < 0 {
		return nil
	}
	values := make([][]css.Token, 4)
	for _, t := range tokens[:at] {
		which := 3
		switch {
		case t.Is("normal"), t.Kind == css.Dimension && values[0] != nil: // The second is an oblique's angle.
			continue
		case t.Is("italic") || t.Is("oblique"):
			which = 0
		case t.Is("small-caps"):
			which = 1
		case accepts("font-weight", t):
			which = 2
		}
		if values[which] != nil {
			return nil
		}
		values[which] = []css.Token{t}
	}
	var leading []css.Token
	family := tokens[at+1:]
	if len(family) > 1 && family[0].IsDelim("/") {
		leading = family[1:2]
		family = family[2:]
	}
	if len(family) == 0 || slices.ContainsFunc(tokens, isWideKeyword) {
		return nil
	}
	return append(values, tokens[at:at+1], leading, family)
}

// alsoSet returns the parts of a shorthand that is applied whole, as far as they are often inherited on their own.
func alsoSet(name string, value []css.Token) []setting {
	if name != "background" {
		return nil
	}
	color := setting{property: findCSS("background-color"), mirrored: findCSS("background-color"), keyword: "initial"}
	for _, t := range css.Solid(value) {
		if accepts("color", t) {
			color.value = []css.Token{t}
			color.keyword = ""
		}
	}
	return []setting{color}
}
