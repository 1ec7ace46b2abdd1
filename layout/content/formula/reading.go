package formula

import (
	"math"
	"strconv"
)

// Reading is a formula as a notation gives it, with what only the document round it can settle.
type Reading struct {
	Root Node
	// Lines is empty in text. A display has one, or one for each row of a Root that is a table of lines.
	Lines []Line
	// Links has an entry for each Inset.
	Links []Link
	// Size is about the number of nodes.
	Size int
}

// Line is what a formula says about the number of one of its lines.
type Line struct {
	// Label is the id by which references know it.
	Label string
	// Tag, if not nil, is printed in place of a number, and without parentheses if IsBare.
	Tag    Node
	IsBare bool
	// IsNumbered asks for a number, and IsUnnumbered, which prevails, for none.
	IsNumbered, IsUnnumbered bool
}

// IsPlain reports whether the line has neither a label nor a tag.
func (l Line) IsPlain() bool { return l.Label == "" && l.Tag == nil }

// Link is the number of a Label, or else a Body that leads to a URL.
type Link struct {
	Label, URL string
	Body       Node
	// Offset is its place in the source.
	Offset int
}

// The names of functions that are set upright. Those of the second kind have limits.
var (
	Functions = []string{
		"arcsin", "arccos", "arctan", "arctg", "arcctg", "arg", "ch", "cos", "cosec", "cosh", "cot", "cotg",
		"coth", "csc", "ctg", "cth", "deg", "dim", "exp", "hom", "ker", "lg", "ln", "log",
		"sec", "sin", "sinh", "sh", "tan", "tanh", "tg", "th",
	}
	FunctionsWithLimits = []string{"det", "gcd", "inf", "lim", "max", "min", "plim", "Pr", "sup"}
)

// ParseLength reads a number and one of TeX's or CSS's units. A pt is that of the rest of the document.
func ParseLength(text string) (length Length, ok bool) {
	const unitLength, largest, xHeight, didot = 2, 1e4, 0.45, 1238.0 / 1157
	digits := max(len(text)-unitLength, 0)
	switch text[digits:] {
	case "em":
		length.Em = 1
	case "ex":
		length.Em = xHeight
	case "mu":
		length = Mu(1)
	case "pt", "bp":
		length.Pt = 1
	case "px":
		length.Pt = 0.75
	case "pc":
		length.Pt = 12
	case "in":
		length.Pt = 72
	case "cm":
		length.Pt = 72 / 2.54
	case "mm":
		length.Pt = 72 / 25.4
	case "dd", "nd":
		length.Pt = didot
	case "cc", "nc":
		length.Pt = 12 * didot
	case "sp":
		length.Pt = 1.0 / 65536
	default:
		return length, false
	}
	times, err := strconv.ParseFloat(text[:digits], 32)
	length = length.Times(float32(times))
	return length, err == nil && math.Abs(float64(length.Pt+length.Em)) <= largest
}
