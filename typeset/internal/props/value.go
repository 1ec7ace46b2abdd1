// Package props reads the properties that scripts and XML attributes give to content, and says what is
// wrong with them. It knows nothing of rules or of where a property was written.
package props

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
)

// Error is a property with an unknown name or an unusable value.
type Error struct {
	// Name is the property, and Text its value if that was a string.
	Name, Text    string
	Message, Hint string
	// Words are the values that would have been right, if there is a list of them.
	Words []string
}

func (e *Error) Error() string { return e.Message }

// Value is a property's value on its way to a Go type. A conversion that fails returns
// something harmless and is reported by Err. Every type can be written as a string, as an attribute must be.
type Value struct {
	Name string
	Raw  script.Value

	fault *Error
}

// Err returns the first conversion that failed.
func (v *Value) Err() error {
	if v.fault == nil {
		return nil
	}
	return v.fault
}

// Fail refuses the value.
func (v *Value) Fail(hint, format string, args ...any) {
	if v.fault == nil {
		v.fault = &Error{Name: v.Name, Text: v.Raw.Str(), Message: v.Name + ": " + fmt.Sprintf(format, args...), Hint: hint}
	}
}

func (v *Value) isString() bool { return v.Raw.Kind() == script.KindString }

// isFalseText is for the text of JSON's false, which is no plain string.
func (v *Value) isFalseText() bool {
	return v.Raw.Kind() == script.KindHost && v.Raw.IsText() && !v.Raw.Truthy()
}

func (v *Value) expected(what, hint string) {
	found := v.Raw.TypeName()
	if v.isString() {
		found = fmt.Sprintf("%.60q", v.Raw.Str())
	} else if v.Raw.IsNumber() {
		found = strconv.FormatFloat(v.Raw.Double(), 'g', -1, 64)
	}
	v.Fail(hint, "expected %s, not %s", what, found)
}

// Text returns a string.
func (v *Value) Text() string {
	if v.isFalseText() {
		return "false"
	}
	if !v.isString() {
		v.expected("a string", "")
	}
	return v.Raw.Str()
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

// Part converts one part of a value that has several.
func (v *Value) Part(raw script.Value, convert func(*Value)) {
	part := Value{Name: v.Name, Raw: raw}
	if convert(&part); part.fault != nil && v.fault == nil {
		if v.fault = part.fault; v.isString() {
			v.fault.Text = v.Raw.Str()
		}
	}
}

// Each converts each element of an array, each word of a string, or else the one value.
func (v *Value) Each(convert func(*Value)) {
	switch {
	case v.Raw.IsArray():
		for _, element := range v.Raw.Object().All() {
			v.Part(element, convert)
		}
	case v.isString():
		for word := range wordsOf(v.Raw.Str()) {
			v.Part(script.String(word), convert)
		}
	default:
		convert(v)
	}
}

// Bool returns a boolean, which may be written yes or no.
func (v *Value) Bool() bool {
	if v.Raw.Kind() == script.KindBool || v.isFalseText() {
		return v.Raw.Truthy()
	}
	return Choice[int](v, "no", "yes", "false", "true")%2 == 1
}

// Number returns a number within bounds.
func (v *Value) Number(least, most float64) float64 {
	n := math.NaN()
	if v.Raw.IsNumber() {
		n = v.Raw.Double()
	} else if parsed, err := strconv.ParseFloat(strings.TrimSpace(v.Raw.Str()), 64); err == nil {
		n = parsed
	}
	if n >= least && n <= most {
		return n
	}
	v.expected(fmt.Sprintf("a number from %.0f to %.0f", least, most), "")
	return least
}

// Int returns a whole number within bounds.
func (v *Value) Int(least, most int) int {
	n := v.Number(float64(least), float64(most))
	if n != math.Trunc(n) {
		v.expected("a whole number", "")
	}
	return int(n)
}

// Choice returns the index of the value among some words.
func Choice[T ~uint8 | ~int](v *Value, words ...string) T {
	text := strings.TrimSpace(v.Raw.Str())
	i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, text) })
	if i < 0 {
		last := len(words) - 1
		v.expected(strings.Join(words[:last], ", ")+" or "+words[last], diag.Suggest(text, slices.Values(slices.Clone(words))))
		v.fault.Words = slices.Clone(words)
	}
	return T(max(i, 0))
}

// Numerals returns a way to write numbers, named by how it writes the first.
func (v *Value) Numerals() display.Numerals {
	names := []string{"1", "i", "I", "a", "A", "*", "一", "〇", "ア", "①", "١"}
	i := slices.Index(names, v.Raw.Str())
	if i < 0 {
		v.expected("one of "+strings.Join(names, " "), "")
	}
	return display.Numerals(max(i, 0))
}

// farthest is far above any real length in points.
const farthest = 1e6

// Offset returns a length that may be negative. A script's number is in points.
func (v *Value) Offset() content.Length {
	if v.Raw.IsNumber() {
		return content.Pt(v.Number(-farthest, farthest))
	}
	if !v.isString() {
		v.expected(`a length such as "12pt"`, "")
	}
	length, err := content.ParseLength(v.Raw.Str())
	if err != nil {
		v.Fail(suggestUnit(strings.TrimSpace(v.Raw.Str())), "%v", err)
	}
	return length
}

func suggestUnit(text string) string {
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	unit := strings.ToLower(text[len(number):])
	if _, err := strconv.ParseFloat(strings.TrimSpace(number), 64); err != nil {
		return ""
	}
	units := []string{"pt", "mm", "cm", "in", "em", "px", "pc"}
	for _, known := range units {
		if strings.HasPrefix(unit, known) || strings.HasPrefix(known, unit) {
			return fmt.Sprintf("did you mean %q?", number+known)
		}
	}
	for i := range units {
		units[i] = number + units[i]
	}
	return diag.Suggest(text, slices.Values(units))
}

// Length returns a length that is not negative.
func (v *Value) Length() content.Length {
	length := v.Offset()
	if length.Pt < 0 || length.Em < 0 || length.Percent < 0 {
		v.expected("a length that is not negative", "")
	}
	return length
}

// Size returns a length above zero.
func (v *Value) Size() content.Length {
	length := v.Length()
	if length.IsZero() {
		v.expected("a length above zero", "")
	}
	return length
}

// Points returns a length that depends on nothing else.
func (v *Value) Points() display.Pt {
	length := v.Offset()
	if length.Em != 0 || length.Percent != 0 {
		v.expected("a length in pt, mm, cm or in", "")
	}
	return length.Pt
}

// Sides returns one to four lengths, in the order top, right, bottom, left, as CSS repeats them.
func (v *Value) Sides(convert func(*Value) content.Length) content.Sides[content.Length] {
	var all []content.Length
	v.Each(func(part *Value) { all = append(all, convert(part)) })
	if len(all) == 0 || len(all) > 4 {
		v.expected("one to four lengths", "")
		return content.Sides[content.Length]{}
	}
	for _, source := range []int{0, 0, 1}[len(all)-1:] {
		all = append(all, all[source])
	}
	return content.Sides[content.Length]{Top: all[0], Right: all[1], Bottom: all[2], Left: all[3]}
}

// Stroke returns a line written as "none", or as a width and a colour, either of which may be left out.
func (v *Value) Stroke() content.Stroke {
	if v.Raw.Str() == "none" {
		return content.Stroke{}
	}
	stroke := content.Stroke{Width: content.Pt(0.5)}
	v.Each(func(part *Value) {
		switch text := part.Raw.Str(); {
		case text == "solid":
		case isLength(text):
			stroke.Width = part.Length()
		default:
			stroke.Color = part.Color()
		}
	})
	return stroke
}

// Align returns a horizontal alignment.
func (v *Value) Align() content.Align {
	return Choice[content.Align](v, "left", "center", "right", "justify")
}

// IsVertical reads a direction of writing.
func (v *Value) IsVertical() bool { return Choice[int](v, "horizontal", "vertical") == 1 }

// VAlign returns a vertical alignment.
func (v *Value) VAlign() content.VAlign {
	return Choice[content.VAlign](v, "baseline", "top", "middle", "bottom")
}
