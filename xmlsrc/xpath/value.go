package xpath

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// Type is one of XPath's four types.
type Type uint8

// The types of value.
const (
	NodeSetType Type = iota
	BooleanType
	NumberType
	StringType
	// unknownType is what the compiler knows of a variable or an extension function.
	unknownType
)

func (t Type) String() string {
	return [...]string{"node-set", "boolean", "number", "string", "value"}[t]
}

// Value is the result of an expression. The zero Value is the empty node-set.
type Value struct {
	nodes  []*xmlsrc.Node
	text   string
	number float64 // also a boolean, as 0 or 1
	typ    Type
	// isFalse marks the text of JSON's false.
	isFalse bool
}

// NodeSet makes a value of nodes given in any order.
func NodeSet(nodes ...*xmlsrc.Node) Value { return Value{nodes: inDocumentOrder(slices.Clone(nodes))} }

// Boolean makes a boolean value.
func Boolean(b bool) Value {
	if b {
		return Value{typ: BooleanType, number: 1}
	}
	return Value{typ: BooleanType}
}

// Number makes a number value.
func Number(n float64) Value { return Value{typ: NumberType, number: n} }

// String makes a string value.
func String(s string) Value { return Value{typ: StringType, text: s} }

// FalseText makes the text of JSON's false, which is the string "false" but tests as false.
func FalseText() Value { return Value{typ: StringType, text: "false", isFalse: true} }

// Type returns the value's type.
func (v Value) Type() Type { return v.typ }

// Nodes returns a node-set's nodes in document order, and nil for other values.
func (v Value) Nodes() []*xmlsrc.Node { return v.nodes }

// Boolean converts the value as boolean() does. The text of JSON's false is false.
func (v Value) Boolean() bool {
	return len(v.nodes) > 0 || v.text != "" && !v.isFalse || v.number != 0 && !math.IsNaN(v.number)
}

// Number converts the value as number() does.
func (v Value) Number() float64 {
	if v.typ == NumberType || v.typ == BooleanType {
		return v.number
	}
	return parseNumber(v.String())
}

// String converts the value as string() does.
func (v Value) String() string {
	switch {
	case v.typ == BooleanType:
		return strconv.FormatBool(v.Boolean())
	case v.typ == NumberType:
		return formatNumber(v.number)
	case len(v.nodes) > 0:
		return v.nodes[0].Text()
	}
	return v.text
}

func formatNumber(n float64) string {
	switch {
	case n == 0:
		return "0"
	case math.IsInf(n, 1):
		return "Infinity"
	case math.IsInf(n, -1):
		return "-Infinity"
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// numberLength measures the unsigned number that text starts with. XPath 1.0 has no exponents.
func numberLength(text string) int {
	length := 0
	hasDigit, hasPoint := false, false
	for ; length < len(text); length++ {
		c := text[length]
		if c >= '0' && c <= '9' {
			hasDigit = true
			continue
		}
		if c != '.' || hasPoint {
			break
		}
		hasPoint = true
	}
	if !hasDigit {
		return 0
	}
	return length
}

func parseNumber(text string) float64 {
	text = strings.Trim(text, scan.Space)
	if unsigned := strings.TrimPrefix(text, "-"); unsigned == "" || numberLength(unsigned) != len(unsigned) {
		return math.NaN()
	}
	n, _ := strconv.ParseFloat(text, 64) // out of range gives an infinity, as IEEE 754 does
	return n
}

// inDocumentOrder sorts nodes in place and drops repeats.
func inDocumentOrder(nodes []*xmlsrc.Node) []*xmlsrc.Node {
	if !slices.IsSortedFunc(nodes, xmlsrc.Compare) {
		slices.SortFunc(nodes, xmlsrc.Compare)
	}
	return slices.Compact(nodes)
}
