package cascade

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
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

// Value is a literal on its way to the Go type that a property needs. A conversion that fails returns something
// harmless and is reported by Err, so that a parser need not check each step.
type Value struct {
	// Name is the property, for messages.
	Name    string
	Literal Literal
	// List, unless it is nil, has the parts of a value that was given as an array.
	List []Literal
	// CSS is zero unless the value comes from a style sheet.
	CSS CSSContext

	fault *Error
}

// CSSContext is what a value from a style sheet still needs once it has been computed.
type CSSContext struct {
	// Color is that of the element's text, for a line or a shadow that names none. It is never empty.
	Color string
}

// IsCSS reports whether the value comes from a style sheet, and so must be read by CSS's grammar.
func (v *Value) IsCSS() bool { return v.CSS.Color != "" }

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
		message := v.Name + ": " + fmt.Sprintf(format, args...)
		v.fault = &Error{Name: v.Name, Text: v.Literal.asText(), Message: message, Hint: hint}
	}
}

// Expected refuses the value, and says what would have been right.
func (v *Value) Expected(what, hint string) {
	found := v.Literal.String()
	if v.Literal.kind == textKind {
		found = fmt.Sprintf("%.60q", v.Literal.text)
	}
	v.Fail(hint, "expected %s, not %s", what, found)
}

// Adopt makes the failure of one of the value's parts its own.
func (v *Value) Adopt(part *Value) {
	if part.fault == nil || v.fault != nil {
		return
	}
	v.fault = part.fault
	// The whole text is what leads to the attribute that it came from.
	if v.Literal.kind == textKind {
		v.fault.Text = v.Literal.text
	}
}

// eachPart converts each element of a list, each word of a text, or else the one value.
func (v *Value) eachPart(convert func(*Value)) {
	visit := func(literal Literal) {
		part := Value{Name: v.Name, Literal: literal, CSS: v.CSS}
		convert(&part)
		v.Adopt(&part)
	}
	switch {
	case v.List != nil:
		for _, literal := range v.List {
			visit(literal)
		}
	case v.Literal.kind == textKind:
		for word := range css.Words(v.Literal.text) {
			visit(Text(word))
		}
	default:
		convert(v)
	}
}

// Text returns a string.
func (v *Value) Text() string {
	if v.Literal.kind != textKind {
		v.Expected("a string", "")
	}
	return v.Literal.asText()
}

// Bool returns a boolean, which may be written yes or no.
func (v *Value) Bool() bool {
	if v.Literal.kind == boolKind {
		return v.Literal.number != 0
	}
	return Choice[int](v, "no", "yes", "false", "true")%2 == 1
}

// Number returns a number within bounds.
func (v *Value) Number(least, most float64) float64 {
	n := math.NaN()
	if v.Literal.kind == numberKind {
		n = v.Literal.number
	} else if parsed, err := strconv.ParseFloat(strings.TrimSpace(v.Literal.asText()), 64); err == nil {
		n = parsed
	}
	if n >= least && n <= most {
		return n
	}
	v.Expected(fmt.Sprintf("a number from %.0f to %.0f", least, most), "")
	return least
}

// Int returns a whole number within bounds.
func (v *Value) Int(least, most int) int {
	n := v.Number(float64(least), float64(most))
	if n != math.Trunc(n) {
		v.Expected("a whole number", "")
	}
	return int(n)
}

// Choice returns the index of the value among some words.
func Choice[T ~uint8 | ~int](v *Value, words ...string) T {
	text := strings.TrimSpace(v.Literal.asText())
	i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, text) })
	if i < 0 {
		last := len(words) - 1
		// The copy lets the caller's list stay on its stack.
		kept := slices.Clone(words)
		v.Expected(strings.Join(kept[:last], ", ")+" or "+kept[last], diag.Suggest(text, slices.Values(kept)))
		v.fault.Words = kept
	}
	return T(max(i, 0))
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
