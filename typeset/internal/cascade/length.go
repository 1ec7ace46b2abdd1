package cascade

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// Offset returns a length that may be negative. A script's number is in points.
func (v *Value) Offset() content.Length {
	if v.Literal.kind == numberKind {
		return content.Pt(v.Number(-css.LargestLength, css.LargestLength))
	}
	if v.Literal.kind != textKind {
		v.Expected(`a length such as "12pt"`, "")
	}
	length, err := css.ParseLength(v.Literal.asText())
	if err != nil {
		v.Fail(css.LengthHint(v.Literal.asText()), "%v", err)
	}
	return length
}

// Length returns a length that is not negative.
func (v *Value) Length() content.Length {
	length := v.Offset()
	isNegative := min(float32(length.Pt), length.Em, length.Percent) < 0
	// A sum such as calc(100% - 2em) is taken on trust.
	if isNegative && max(float32(length.Pt), length.Em, length.Percent) <= 0 {
		v.Expected("a length that is not negative", "")
	}
	return length
}

// Size returns a length above zero.
func (v *Value) Size() content.Length {
	length := v.Length()
	if length.IsZero() {
		v.Expected("a length above zero", "")
	}
	return length
}

// Points returns a length that depends on nothing else.
func (v *Value) Points() display.Pt {
	length := v.Offset()
	if length.Em != 0 || length.Percent != 0 {
		v.Expected("a length in pt, mm, cm or in", "")
	}
	return length.Pt
}

// Distance returns an absolute length that is not negative.
func (v *Value) Distance() display.Pt {
	v.Length()
	return v.Points()
}

// Sides returns one to four lengths, in the order top, right, bottom, left, as CSS repeats them.
func (v *Value) Sides(convert func(*Value) content.Length) content.Sides[content.Length] {
	var all []content.Length
	v.eachPart(func(part *Value) { all = append(all, convert(part)) })
	if len(all) == 0 || len(all) > 4 {
		v.Expected("one to four lengths", "")
		return content.Sides[content.Length]{}
	}
	// A missing right or bottom repeats the top, and a missing left repeats the right.
	for _, source := range []int{0, 0, 1}[len(all)-1:] {
		all = append(all, all[source])
	}
	return content.Sides[content.Length]{Top: all[0], Right: all[1], Bottom: all[2], Left: all[3]}
}
