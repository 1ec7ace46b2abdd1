package vm

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/numtext"
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// All that a layout reads from its data is text, and Kilite gives text a meaning under most operators:
// "100" > 20 is false, and "9.90" * 3 is the text three times. Strict code gets the number or an error instead.
// Comparisons take the number. Arithmetic is refused, since only the author can say whether it is to be exact.
// What the data lacks is null, which Kilite counts as 0. Strict code may add to null, but not calculate with it.

const convertHint = `convert the text with Decimal(text), or with Decimal(text, "de") if a locale's form is used`

// NullHint goes with the errors for a null that strict code uses as if it were a value.
const NullHint = `null is what an absent field or an unset variable gives; ` +
	`say what stands for it, as in n.attr("count", "1") or (count ?? 0)`

// strictSearch is the state of IsStrict, kept with the context so that asking allocates nothing.
type strictSearch struct {
	found bool
	visit func(*Code, int) bool
}

// IsStrict reports whether the running code is strict. The library is as strict as the code that called it.
func (c *Context) IsStrict() bool {
	search := Attached[strictSearch](c)
	if search.visit == nil {
		search.visit = func(code *Code, _ int) bool {
			search.found = code.Body.Strict
			return code.Body.Internal
		}
	}
	search.found = false
	c.visitCalls(search.visit)
	return search.found
}

// operator applies an instruction from Add to Compare.
func (c *Context) operator(code *Code, in *bytecode.Instr, a, b Value) (Value, error) {
	if code.Body.Strict && takesNullForZero(in, a, b) {
		return Value{}, nullOperand(in.Op)
	}
	checksText := in.HasFlag(bytecode.ChecksText)
	isEquality := in.Op == bytecode.Equal || in.Op == bytecode.NotEqual
	switch {
	case checksText && isEquality && comparesByText(a, b):
		return c.compareByText(in.Op, a, b)
	case checksText && isEquality && comparesByText(b, a):
		return c.compareByText(in.Op, b, a)
	case checksText && (a.IsText() || b.IsText()):
		return c.strictBinary(in.Op, a, b)
	case in.Op == bytecode.Compare && code.Body.Internal:
		return c.CompareForCaller(in.Op, a, b) // sort, min and max
	}
	return c.Binary(in.Op, a, b)
}

// unaryOperator applies an instruction from Negate to Convert.
func (c *Context) unaryOperator(code *Code, op bytecode.Op, v Value) (Value, error) {
	if code.Body.Strict && op == bytecode.Negate && v.IsNull() {
		return Value{}, nullOperand(op)
	}
	return c.Unary(op, v)
}

// takesNullForZero reports whether an operator from Sub to Pow would calculate with null as if it were 0.
// Add is left alone, since sums and counts start from null. An object's own operator may do with null as it likes.
func takesNullForZero(in *bytecode.Instr, a, b Value) bool {
	if in.Op < bytecode.Sub || in.Op > bytecode.Pow {
		return false
	}
	var other Value
	switch {
	case b.IsNull():
		other = a
	case a.IsNull() && !in.HasFlag(bytecode.CountsFromNull):
		other = b
	default:
		return false
	}
	repeatsText := in.Op == bytecode.Mul && other.IsText()
	return isNumeric(other) || isAmount(other) || repeatsText
}

func nullOperand(op bytecode.Op) error {
	return Errorf(ArgumentException, "%s needs numbers, but is given null", Symbol(op)).WithHint(NullHint)
}

// comparesByText is for such as n.first("status") == "paid", which would otherwise never hold.
func comparesByText(v, other Value) bool {
	host := v.Host()
	return host != nil && host.class.EqualsItsText && (other.IsText() || isAmount(other) || other.Kind() == KindBool)
}

func (c *Context) compareByText(op bytecode.Op, v, other Value) (Value, error) {
	text, err := c.ToString(v)
	if err != nil {
		return Value{}, err
	}
	return c.strictBinary(op, String(text), other)
}

// CompareForCaller applies a comparison as the code that called the library would.
func (c *Context) CompareForCaller(op bytecode.Op, a, b Value) (Value, error) {
	if (a.IsText() || b.IsText()) && c.IsStrict() {
		return c.strictBinary(op, a, b)
	}
	return c.compare(op, a, b)
}

// IsText reports whether v is a string, or a host's value that stands for one.
func (v Value) IsText() bool {
	host := v.Host()
	return v.is(KindString) || host != nil && host.class.IsText
}

// isAmount reports whether v is a number, or a host's value that counts as one.
func isAmount(v Value) bool {
	host := v.Host()
	return v.IsNumber() || host != nil && host.class.IsNumber
}

// strictBinary is Binary for operands of which one or both are text.
func (c *Context) strictBinary(op bytecode.Op, a, b Value) (Value, error) {
	// What a format has made is text on purpose, as in "%02d" % hours + minutes, and it may be waiting for more values.
	hasFormat := a.is(KindHost) && a.IsText() || b.is(KindHost) && b.IsText()
	if hasFormat && (op == bytecode.Add || op == bytecode.Mod) {
		return c.Binary(op, a, b)
	}
	left, err := c.plainText(a)
	if err != nil {
		return Value{}, err
	}
	right, err := c.plainText(b)
	if err != nil {
		return Value{}, err
	}
	if op >= bytecode.Equal {
		return c.strictCompare(op, left, right)
	}
	if err := checkArithmetic(op, left, right); err != nil {
		return Value{}, err
	}
	return c.Binary(op, a, b)
}

// plainText turns what stands for a string into one, and leaves all else as it is.
func (c *Context) plainText(v Value) (Value, error) {
	if v.is(KindString) || !v.IsText() {
		return v, nil
	}
	text, err := c.ToString(v)
	return String(text), err
}

func spellsNumber(v Value) bool { return numtext.FormOf(v.Str()) != numtext.Other }

func (c *Context) strictCompare(op bytecode.Op, a, b Value) (Value, error) {
	isEquality := op == bytecode.Equal || op == bytecode.NotEqual
	text, other := a, b
	if !a.is(KindString) {
		text, other = b, a
	}
	var wantsNumbers bool
	switch {
	case other.Kind() == KindBool && isEquality:
		isSame := strings.EqualFold(text.Str(), strconv.FormatBool(other.Truthy()))
		return Bool(isSame == (op == bytecode.Equal)), nil
	case other.is(KindString):
		// Two texts are equal only if they are spelt alike, since "007" and "7" may be different accounts.
		wantsNumbers = !isEquality && spellsNumber(text) && spellsNumber(other)
	case isAmount(other):
		// A word is simply unequal to a number, but it is neither less nor greater.
		wantsNumbers = !isEquality || spellsNumber(text)
	}
	if !wantsNumbers {
		return c.compare(op, a, b)
	}
	x, err := numberForComparing(a)
	if err != nil {
		return Value{}, err
	}
	y, err := numberForComparing(b)
	if err != nil {
		return Value{}, err
	}
	return c.compare(op, x, y)
}

// numberForComparing reads a string as a number, and leaves all else as it is.
func numberForComparing(v Value) (Value, error) {
	if !v.is(KindString) {
		return v, nil
	}
	if numtext.FormOf(v.Str()) != numtext.Plain {
		return Value{}, NotANumber(v.Str())
	}
	text := strings.TrimSpace(v.Str())
	if integer, isWhole := new(big.Int).SetString(text, 10); isWhole {
		return BigInt(integer), nil
	}
	double, _ := strconv.ParseFloat(text, 64) // out of range, it is an infinity, which compares rightly
	return Double(double), nil
}

// NotANumber returns the exception for text that strict code uses as a number, and that is none.
func NotANumber(text string) *Exception {
	if numtext.FormOf(text) == numtext.Localized {
		return Errorf(ArgumentException, "the text %q is used as a number, but is written for people", text).
			WithHint(`take off any currency sign, and name the locale that it is written in, as in Decimal(text, "de")`)
	}
	return Errorf(ArgumentException, "the text %.80q is used as a number, but is none", text)
}

// checkArithmetic refuses to join or repeat text where a calculation is likely to be meant.
func checkArithmetic(op bytecode.Op, a, b Value) error {
	text, other := a, b
	if !a.is(KindString) {
		text, other = b, a
	}
	var isRefused bool
	var otherwise string
	switch op {
	case bytecode.Add:
		// An amount with a sign or a unit, such as "$5", would be joined to a running total of 0.
		addsToNumber := isAmount(a) && strings.ContainsFunc(b.Str(), unicode.IsDigit)
		isRefused = addsToNumber || spellsNumber(text) && (isAmount(other) || spellsNumber(other))
		otherwise = `; to join the two, write "%{a}%{b}"`
	case bytecode.Mul:
		isRefused = !isOrnament(text.Str()) || !isNumeric(other)
		otherwise = `; to repeat it, write "%{text}" * count`
	case bytecode.Div:
		isRefused = isAmount(other) || spellsNumber(text) && spellsNumber(other)
		otherwise = `; for a path, write "%{a}/%{b}"`
	case bytecode.Mod:
		isRefused = spellsNumber(a)
	default:
		isRefused = true
	}
	if !isRefused || a.is(KindHost) && !isAmount(a) || a.is(KindObject) {
		return nil // an object may have an operator of its own for text
	}
	return Errorf(ArgumentException, "%s needs numbers, but %.80q is text", Symbol(op), text.Str()).
		WithHint(convertHint + otherwise)
}

// isOrnament reports whether a text is made only of spaces and signs, and so is surely meant to be repeated.
func isOrnament(text string) bool {
	return text != "" && !strings.ContainsFunc(text, unicode.IsLetter) && !strings.ContainsFunc(text, unicode.IsDigit)
}

// CheckFinite returns an exception for NaN or an infinity, which must never be printed as if it were an amount.
func CheckFinite(v Value) error {
	if !v.isDouble() || !math.IsNaN(v.rawDouble()) && !math.IsInf(v.rawDouble(), 0) {
		return nil
	}
	text := FormatDouble(v.rawDouble())
	return Errorf(ArgumentException, "a calculation gave %s, which is not a number that can be printed", text)
}
