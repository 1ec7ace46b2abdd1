package css

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// readsAttribute leaves out the properties that generate content, so that elements with different texts can still
// share a style.
func readsAttribute(d Declaration) bool {
	generates := d.Name == "content" || d.Name == "string-set" || d.Name == "bookmark-label"
	return !generates && strings.Contains(d.Value, "attr(")
}

// WithAttributes returns declarations with an element's attributes in the place of each attr(). One that lacks both
// its attribute and a fallback unsets its property.
func WithAttributes(declarations []Declaration, n *xmlsrc.Node) []Declaration {
	own := slices.Clone(declarations)
	for i, d := range own {
		if !readsAttribute(d) {
			continue
		}
		own[i].Value = "unset"
		room := longestValue
		if tokens, ok := replaceAttributes(Tokens(d.Value), n, &room); ok {
			own[i].Value = Write(tokens...)
		}
	}
	return own
}

// replaceAttributes takes the length of each attribute from the room, and fails when none is left.
func replaceAttributes(tokens []Token, n *xmlsrc.Node, room *int) (result []Token, ok bool) {
	for _, t := range tokens {
		if t.Children, ok = replaceAttributes(t.Children, n, room); !ok {
			return nil, false
		}
		if !t.Calls("attr") {
			result = append(result, t)
			continue
		}
		comma := slices.IndexFunc(t.Children, func(t Token) bool { return t.IsDelim(",") })
		wanted := Solid(SplitAtCommas(t.Children)[0])
		text, isThere := n.Attr(first(wanted).Text)
		*room -= len(text)
		if *room < 0 || len(wanted) == 0 {
			return nil, false
		}
		if value, fits := typedAttribute(text, first(wanted[1:])); isThere && fits {
			result = append(result, value)
		} else if comma >= 0 {
			result = append(result, t.Children[comma+1:]...)
		} else {
			return nil, false
		}
	}
	return result, true
}

// typedAttribute reads an attribute as a string, as a number of some unit, or as one value of a type().
// It never gives a url(), since a page's data must not choose the files that a style sheet reads.
func typedAttribute(text string, kind Token) (Token, bool) {
	if kind.Kind == End || kind.Is("raw-string") {
		return Token{Kind: String, Text: text}, true
	}
	tokens := Trim(Tokens(text))
	if len(tokens) != 1 {
		return Token{}, false
	}
	t := tokens[0]
	var env Environment
	env.Units = Units{Em: MediumSize, Rem: MediumSize, Viewport: UsualViewport}
	if !kind.Calls("type") {
		isNumber := t.Kind == Number
		switch {
		case kind.IsDelim("%"):
			t.Kind = Percentage
		case !kind.Is("number"):
			t = Token{Kind: Dimension, Number: t.Number, Text: kind.Text}
		}
		_, isQuantity := env.quantity(t)
		return t, isNumber && isQuantity
	}
	_, isColor := env.color(t)
	_, isQuantity := env.quantity(t)
	switch syntax := Write(kind.Children...); {
	case strings.Contains(syntax, "color"):
		return t, isColor
	case strings.Contains(syntax, "ident") || syntax == "*":
		return t, t.Kind == Ident || syntax == "*" && (isColor || isQuantity)
	default:
		return t, isQuantity
	}
}
