package css

import (
	"cmp"
	"slices"
	"strings"
)

// truth is the result of a condition. A feature that is not known gives neither yes nor no.
type truth uint8

// In this order, "and" is the least of its parts and "or" the greatest.
const (
	no truth = iota
	unknown
	yes
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

// evaluate reads features that are joined by not, and or or. The tokens have no spaces among them.
func evaluate(tokens []Token, feature func(Token) truth) (result truth, ok bool) {
	operand := func(t Token) truth {
		if t.Kind != Parentheses && t.Kind != Function || Contains(t.Children, isBad) {
			ok = false
			return no
		}
		if t.Kind == Parentheses {
			if inner, isCondition := evaluate(Solid(t.Children), feature); isCondition {
				return inner
			}
		}
		return feature(t)
	}
	ok = true
	if len(tokens) == 2 && tokens[0].Is("not") {
		result = yes - operand(tokens[1])
		return result, ok
	}
	if len(tokens)%2 == 0 {
		return no, false
	}
	result = operand(tokens[0])
	for i := 1; i < len(tokens) && ok; i += 2 {
		switch {
		case tokens[i].Is("and") && tokens[1].Is("and"):
			result = min(result, operand(tokens[i+1]))
		case tokens[i].Is("or") && tokens[1].Is("or"):
			result = max(result, operand(tokens[i+1]))
		default:
			return no, false
		}
	}
	return result, ok
}

func isBad(t Token) bool { return t.Kind == Bad }

// Viewport is the size of a page's text area, in points.
type Viewport struct{ Width, Height float64 }

// UsualViewport is what media queries ask about, whatever @page says: 740 by 980 pixels, as when Chromium prints.
var UsualViewport = Viewport{Width: 555, Height: 735}

// MediaQueries is a list of which one must hold. The empty list always holds.
type MediaQueries [][]Token

// ParseMedia reads a list of queries. One that is wrong never holds.
func ParseMedia(tokens []Token) (list MediaQueries) {
	if len(Trim(tokens)) == 0 {
		return nil
	}
	for _, query := range SplitAtCommas(tokens) {
		list = append(list, Solid(query))
	}
	return list
}

// Hold reports whether the queries hold for print.
func (list MediaQueries) Hold(v Viewport) bool {
	return len(list) == 0 || slices.ContainsFunc(list, v.answers)
}

func (v Viewport) answers(query []Token) bool {
	if result, ok := evaluate(query, v.feature); ok {
		return result == yes
	}
	isNegated := first(query).Is("not")
	if isNegated || first(query).Is("only") {
		query = query[1:]
	}
	medium := first(query).Word()
	if slices.Contains([]string{"", "not", "only", "and", "or", "layer"}, medium) {
		return false
	}
	result := truthOf(medium == "print" || medium == "all")
	if len(query) > 1 {
		features, ok := evaluate(query[2:], v.feature)
		if !ok || !query[1].Is("and") || slices.ContainsFunc(query, func(t Token) bool { return t.Is("or") }) {
			return false
		}
		result = min(result, features)
	}
	if isNegated {
		return result == no
	}
	return result == yes
}

// wordOf returns the value of a feature that is not a range, or "".
func (v Viewport) wordOf(feature string) string {
	switch feature {
	case "orientation":
		if v.Width > v.Height {
			return "landscape"
		}
		return "portrait"
	case "hover", "any-hover", "pointer", "any-pointer", "update", "scripting", "forced-colors", "inverted-colors",
		"overflow-inline":
		return "none"
	case "prefers-reduced-motion", "prefers-contrast", "prefers-reduced-transparency", "prefers-reduced-data":
		return "no-preference"
	case "prefers-color-scheme":
		return "light"
	case "overflow-block":
		return "paged"
	case "color-gamut":
		return "srgb"
	default:
		return ""
	}
}

// rangeOf returns the value of a feature that has a range. Lengths are in points, and resolutions in dots a pixel.
func (v Viewport) rangeOf(feature string) (float64, bool) {
	const bitsOfColor = 8
	switch strings.TrimPrefix(feature, "device-") {
	case "width":
		return v.Width, true
	case "height":
		return v.Height, true
	case "aspect-ratio":
		return v.Width / v.Height, true
	case "color":
		return bitsOfColor, true
	case "resolution", "pixel-ratio":
		return 1, true
	case "monochrome", "color-index", "grid":
		return 0, true
	default:
		return 0, false
	}
}

func (v Viewport) feature(t Token) truth {
	tokens := Solid(t.Children)
	name := strings.TrimPrefix(first(tokens).Word(), "-webkit-")
	word := v.wordOf(name)
	switch {
	case t.Kind == Function:
		return unknown
	case len(tokens) == 1 && word != "":
		return truthOf(word != "none" && word != "no-preference")
	case len(tokens) == 1:
		return yes - v.compare(name, "=", []Token{{Kind: Number}})
	case len(tokens) < 3 || !tokens[1].IsDelim(":"):
		return v.between(tokens)
	case word != "":
		return truthOf(len(tokens) == 3 && tokens[2].Is(word))
	case strings.HasPrefix(name, "min-"):
		return v.compare(name[len("min-"):], ">=", tokens[2:])
	case strings.HasPrefix(name, "max-"):
		return v.compare(name[len("max-"):], "<=", tokens[2:])
	default:
		return v.compare(name, "=", tokens[2:])
	}
}

// between reads a range such as 400px <= width < 60em, either of whose sides may be left out.
func (v Viewport) between(tokens []Token) truth {
	isSign := func(t Token) bool { return t.IsDelim("<") || t.IsDelim(">") || t.IsDelim("=") }
	at := slices.IndexFunc(tokens, func(t Token) bool { return t.Kind == Ident })
	if at < 0 || len(tokens) == 1 {
		return unknown
	}
	name := tokens[at].Word()
	result := yes
	if before := tokens[:at]; len(before) > 0 {
		signs := ""
		for len(before) > 0 && isSign(before[len(before)-1]) {
			signs = before[len(before)-1].Text + signs
			before = before[:len(before)-1]
		}
		result = v.compare(name, strings.NewReplacer("<", ">", ">", "<").Replace(signs), before)
	}
	if after := tokens[at+1:]; len(after) > 0 {
		signs := ""
		for isSign(first(after)) {
			signs += after[0].Text
			after = after[1:]
		}
		result = min(result, v.compare(name, signs, after))
	}
	return result
}

func (v Viewport) compare(feature, signs string, value []Token) truth {
	actual, isKnown := v.rangeOf(feature)
	wanted, isNumber := v.numberIn(value)
	if !isKnown || !isNumber {
		return unknown
	}
	order := cmp.Compare(float32(actual), float32(wanted))
	switch signs {
	case "<":
		return truthOf(order < 0)
	case "<=":
		return truthOf(order <= 0)
	case "=":
		return truthOf(order == 0)
	case ">=":
		return truthOf(order >= 0)
	case ">":
		return truthOf(order > 0)
	default:
		return unknown
	}
}

func (v Viewport) numberIn(value []Token) (float64, bool) {
	if len(value) == 3 && value[0].Kind == Number && value[1].IsDelim("/") && value[2].Kind == Number {
		return value[0].Number / value[2].Number, true
	}
	if len(value) != 1 {
		return 0, false
	}
	units := Units{Em: MediumSize, Rem: MediumSize, Viewport: v}
	q, ok := units.quantity(value[0])
	return q.amount, ok && q.percent == 0
}
