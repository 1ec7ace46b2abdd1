package cascade

import (
	"math"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// withText returns a part of the value's text as a value of its own, whose fault must be adopted.
func (v *Value) withText(text string) *Value {
	part := *v
	part.Literal = Text(strings.Trim(text, css.Spaces))
	part.List = nil
	part.fault = nil
	return &part
}

// components returns the words, functions, strings and brackets of a value. There is at least one.
func (v *Value) components() (parts []*Value) {
	for text := range css.Components(v.Literal.asText()) {
		parts = append(parts, v.withText(text))
	}
	if len(parts) == 0 {
		return []*Value{v}
	}
	return parts
}

// sections returns what stands between some separator, such as a slash, outside any brackets.
func (v *Value) sections(separator string) (parts []*Value) {
	if v.Literal.kind != textKind {
		return []*Value{v}
	}
	for rest := v.Literal.text; ; {
		before, after := css.Cut(rest, separator)
		parts = append(parts, v.withText(before))
		if len(before) == len(rest) {
			return parts
		}
		rest = after
	}
}

// joined returns some of the value's components as one value.
func (v *Value) joined(parts []*Value) *Value {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = part.Literal.asText()
	}
	return v.withText(strings.Join(texts, " "))
}

// pair returns a value's two components, or its only one twice.
func (v *Value) pair() (first, second *Value) {
	parts := v.components()
	if len(parts) > 2 {
		v.Expected("one or two values", "")
	}
	return parts[0], parts[len(parts)-1]
}

func (v *Value) adoptAll(parts ...*Value) {
	for _, part := range parts {
		v.Adopt(part)
	}
}

// isKeyword reports whether the value is one of some words, which are in lower case.
func (v *Value) isKeyword(words ...string) bool {
	return slices.Contains(words, strings.ToLower(strings.TrimSpace(v.Literal.asText())))
}

// isNumber reports whether the value is a number with no unit.
func (v *Value) isNumber() bool {
	_, unit, ok := css.ParseDimension(v.Literal.asText())
	return v.Literal.kind == numberKind || ok && unit == ""
}

// wholeNumber reads one of any size, and takes the nearest that 32 bits hold.
func (v *Value) wholeNumber() int {
	n := v.Number(-math.MaxFloat64, math.MaxFloat64)
	// To CSS, a number that is written with a point is not whole.
	if v.fault != nil || n != math.Trunc(n) || v.IsCSS() && strings.Contains(v.Literal.asText(), ".") {
		v.fault = nil
		v.Expected("a whole number", "")
	}
	return int(min(max(n, math.MinInt32), math.MaxInt32))
}

// argumentsOf returns those of a value that calls a function of some name, and nil for any other value.
func (v *Value) argumentsOf(function string) []*Value {
	name, rest, isCall := strings.Cut(v.Literal.asText(), "(")
	inside, isClosed := strings.CutSuffix(rest, ")")
	if !isCall || !isClosed || !strings.EqualFold(name, function) {
		return nil
	}
	return v.withText(inside).sections(",")
}
