package cascade

import "strconv"

// Literal is a value as it was written, before any property has read it: a text, a number or a boolean.
// Every value can be written as a text, as it must be in an attribute or a style sheet.
type Literal struct {
	kind literalKind
	// text is the name of the type for a literal that is unusable.
	text string
	// number is 1 or 0 for a boolean.
	number float64
}

type literalKind uint8

const (
	nullKind literalKind = iota
	textKind
	numberKind
	boolKind
	unusableKind
)

// Text returns a text as a literal.
func Text(text string) Literal { return Literal{kind: textKind, text: text} }

// Number returns a number as a literal. As a length it is in points.
func Number(number float64) Literal { return Literal{kind: numberKind, number: number} }

// Bool returns a boolean as a literal.
func Bool(isTrue bool) Literal {
	if isTrue {
		return Literal{kind: boolKind, number: 1}
	}
	return Literal{kind: boolKind}
}

// Unusable stands for a value of a type that no property takes, so that the refusal can name the type.
func Unusable(typeName string) Literal { return Literal{kind: unusableKind, text: typeName} }

// IsNull reports whether this is the zero Literal, which sets nothing.
func (l Literal) IsNull() bool { return l.kind == nullKind }

// asText returns "" for what is no text.
func (l Literal) asText() string {
	if l.kind != textKind {
		return ""
	}
	return l.text
}

// String returns the literal as a script would write it.
func (l Literal) String() string {
	switch l.kind {
	case textKind:
		return strconv.Quote(l.text)
	case numberKind:
		return strconv.FormatFloat(l.number, 'g', -1, 64)
	case boolKind:
		return strconv.FormatBool(l.number != 0)
	case unusableKind:
		return l.text
	default:
		return "null"
	}
}
