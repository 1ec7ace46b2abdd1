// Package props reads the objects that scripts pass to the API: a function's own options, and the declarations that
// it hands on to the cascade. It knows nothing of rules or of where a property was written.
package props

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// Value is a script's value on its way to a Go type. The cascade converts texts, numbers and booleans, and this
// adds what needs an array or an object.
type Value struct {
	cascade.Value
	Raw script.Value
}

// NewValue returns a script's value under the name that messages should give it.
func NewValue(name string, raw script.Value) *Value {
	return &Value{Value: cascade.Value{Name: name, Literal: literalOf(raw)}, Raw: raw}
}

func literalOf(v script.Value) cascade.Literal {
	kind := v.Kind()
	switch {
	case kind == script.KindString:
		return cascade.Text(v.Str())
	case v.IsNumber():
		return cascade.Number(v.Double())
	case kind == script.KindBool:
		return cascade.Bool(v.Truthy())
	case kind == script.KindNull:
		return cascade.Literal{}
	case kind == script.KindHost && v.IsText() && !v.Truthy():
		return cascade.Text("false") // The text of JSON's false is no plain string.
	default:
		return cascade.Unusable(v.TypeName())
	}
}

func (v *Value) isString() bool { return v.Raw.Kind() == script.KindString }

// Choice returns the index of the value among some words.
func Choice[T ~uint8 | ~int](v *Value, words ...string) T {
	return cascade.Choice[T](&v.Value, words...)
}

// Part converts one part of a value that has several.
func (v *Value) Part(raw script.Value, convert func(*Value)) {
	part := NewValue(v.Name, raw)
	convert(part)
	v.Adopt(&part.Value)
}

// Each converts each element of an array, each word of a string, or else the one value.
func (v *Value) Each(convert func(*Value)) {
	switch {
	case v.Raw.IsArray():
		for _, element := range v.Raw.Object().All() {
			v.Part(element, convert)
		}
	case v.isString():
		for word := range css.Words(v.Raw.Str()) {
			v.Part(script.String(word), convert)
		}
	default:
		convert(v)
	}
}

// Sides returns one to four lengths that are not negative, which may be given as an array.
func (v *Value) Sides() content.Sides[content.Length] {
	return v.withList().Sides((*cascade.Value).Length)
}

// Stroke returns a line whose width and colour may be given as an array.
func (v *Value) Stroke() content.Stroke { return v.withList().Stroke() }

// withList shows the cascade the elements of an array. Most arrays hold content, so that is not done for all.
func (v *Value) withList() *cascade.Value {
	if v.Raw.IsArray() {
		v.List = []cascade.Literal{}
		for _, element := range v.Raw.Object().All() {
			v.List = append(v.List, literalOf(element))
		}
	}
	return &v.Value
}

// Texts returns a string or an array of them.
func (v *Value) Texts() []string {
	if !v.Raw.IsArray() {
		return []string{v.Text()}
	}
	var texts []string
	for _, element := range v.Raw.Object().All() {
		v.Part(element, func(part *Value) { texts = append(texts, part.Text()) })
	}
	return texts
}

// Numerals returns a way to write numbers, named by how it writes the first.
func (v *Value) Numerals() display.Numerals {
	names := []string{"1", "i", "I", "a", "A", "*", "一", "〇", "ア", "①", "١"}
	i := slices.Index(names, v.Raw.Str())
	if i < 0 {
		v.Expected("one of "+strings.Join(names, " "), "")
	}
	return display.Numerals(max(i, 0))
}
