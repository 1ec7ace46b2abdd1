package css

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
)

// NumberLength returns how many bytes at the start of a text have the form of a number. They may lack any digit.
func NumberLength(text string) int {
	end := skipDigits(text, skipOne(text, 0, "+-"))
	end = skipDigits(text, skipOne(text, end, "."))
	afterE := skipOne(text, end, "eE")
	if afterE == end {
		return end
	}
	exponent := skipOne(text, afterE, "+-")
	if afterExponent := skipDigits(text, exponent); afterExponent > exponent {
		return afterExponent
	}
	return end // The e begins a unit, such as em.
}

// skipOne returns the offset after the byte at some offset if that is in a set, and otherwise the same offset.
func skipOne(text string, at int, set string) int {
	if at < len(text) && strings.IndexByte(set, text[at]) >= 0 {
		return at + 1
	}
	return at
}

func skipDigits(text string, at int) int {
	for at < len(text) && '0' <= text[at] && text[at] <= '9' {
		at++
	}
	return at
}

// ParseDimension reads a number, and returns what follows it in lower case.
func ParseDimension(text string) (number float64, unit string, ok bool) {
	text = strings.TrimSpace(text)
	end := NumberLength(text)
	number, err := strconv.ParseFloat(text[:end], 64)
	if err != nil {
		return 0, "", false
	}
	return number, strings.ToLower(strings.TrimSpace(text[end:])), true
}

// perInch returns how many of an absolute unit make an inch, or 0 for any other unit.
func perInch(unit string) float64 {
	switch unit {
	case "in":
		return 1
	case "cm":
		return 2.54
	case "pc":
		return 6
	case "mm":
		return 25.4
	case "pt":
		return 72
	case "px":
		return 96
	case "q":
		return 101.6
	default:
		return 0
	}
}

// Convert changes a number from one absolute unit to another. It reports false if the first is no such unit.
func Convert(number float64, from, to string) (float64, bool) {
	switch {
	case perInch(from) == 0:
		return 0, false
	case from == to:
		return number, true // Multiplying and dividing could change the last digit.
	default:
		return number * perInch(to) / perInch(from), true
	}
}

// LargestLength is far above the number in any real length, and keeps all sums finite.
const LargestLength = 1e6

// ParseLength reads a number and a unit: pt, mm, cm, in, pc, px, Q, em or %. Zero needs no unit.
// It also reads a calc() of those.
func ParseLength(text string) (content.Length, error) {
	if strings.HasSuffix(text, ")") {
		return parseCalculation(text)
	}
	number, unit, ok := ParseDimension(text)
	isOutsideUnit := func(c rune) bool { return c != '%' && (c < 'a' || c > 'z') }
	if !ok || strings.ContainsFunc(unit, isOutsideUnit) {
		return content.Length{}, fmt.Errorf("%q is not a length, such as 12pt or 20mm", text)
	}
	if math.Abs(number) > LargestLength {
		return content.Length{}, fmt.Errorf("the length %q is too large", text)
	}
	switch {
	case unit == "em":
		return content.Em(number), nil
	case unit == "%":
		return content.Percent(number), nil
	case unit == "" && number == 0:
		return content.Length{}, nil
	}
	points, isAbsolute := Convert(number, unit, "pt")
	if !isAbsolute {
		const units = "pt, mm, cm, in, pc, px, Q, em or %"
		return content.Length{}, fmt.Errorf("the length %q needs one of the units %s", text, units)
	}
	return content.Pt(points), nil
}

// LengthHint says how to mend a length whose unit is misspelt. It is "" for any other text.
func LengthHint(text string) string {
	text = strings.TrimSpace(text)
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

// LooksLikeLength reports whether a word begins as a number does, which tells a width from a colour beside it.
func LooksLikeLength(word string) bool {
	return word != "" && strings.ContainsAny(word[:1], "0123456789.-")
}
