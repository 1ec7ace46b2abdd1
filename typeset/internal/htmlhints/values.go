package htmlhints

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// An attribute's number is what it starts with, so that "100px" and "50%;" are understood.
// Each function that returns CSS returns "" for a value that means nothing.

const digits = "0123456789"

// leading returns the start of a text that has only some characters, and the rest.
func leading(text, characters string) (start, rest string) {
	rest = strings.TrimLeft(text, characters)
	return text[:len(text)-len(rest)], rest
}

func integer(text string) (int, bool) {
	sign, rest := leading(text, "+-")
	start, _ := leading(rest, digits)
	number, err := strconv.ParseInt(sign+start, 10, 32)
	return int(number), err == nil
}

func wholeNumber(text string) (int, bool) {
	number, ok := integer(text)
	return number, ok && number >= 0
}

func pixels(text string) string {
	if number, ok := wholeNumber(text); ok {
		return strconv.Itoa(number) + "px"
	}
	return ""
}

// dimension reads pixels or a percentage.
func dimension(text string) string {
	number, rest := leading(text, digits)
	if number == "" {
		return ""
	}
	if afterPoint, hasPoint := strings.CutPrefix(rest, "."); hasPoint {
		var fraction string
		fraction, rest = leading(afterPoint, digits)
		number += "." + fraction + "0"
	}
	if strings.HasPrefix(rest, "%") {
		return number + "%"
	}
	return number + "px"
}

// svgLength reads a length that may have any of CSS's units, or none for pixels.
func svgLength(text string) string {
	number, unit, ok := css.ParseDimension(text)
	if !ok || number < 0 || unit != "%" && strings.TrimFunc(unit, isLetter) != "" {
		return ""
	}
	return strconv.FormatFloat(number, 'f', -1, 64) + cmp.Or(unit, "px")
}

func nonZeroDimension(text string) string {
	length := dimension(text)
	if strings.Trim(length, "0.%px") == "" {
		return ""
	}
	return length
}

// fontSize reads the sizes 1 to 7 of <font>, or a step from the usual 3.
func fontSize(text string) string {
	sizes := [...]string{"x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"}
	size, ok := integer(text)
	if !ok {
		return ""
	}
	if text[0] == '+' || text[0] == '-' {
		size += 3
	}
	return sizes[min(max(size, 1), len(sizes))-1]
}

// color reads a colour by the standard's rules for old attributes, which make one of any text at all.
func color(text string) string {
	text = strings.ToLower(text)
	if text == "" || text == "transparent" {
		return ""
	}
	const hexDigits = digits + "abcdef"
	isName := strings.TrimFunc(text, isLetter) == ""
	if isName && isColorName(text) || len(text) == 4 && strings.TrimRight(text, hexDigits) == "#" {
		return text
	}
	const longest = 128
	hex := strings.Map(func(char rune) rune {
		if !strings.ContainsRune(hexDigits, char) {
			return '0'
		}
		return char
	}, strings.TrimPrefix(text[:min(len(text), longest)], "#"))

	// The digits are shared out among red, green and blue, and each keeps the two that matter most of its last eight.
	length := max((len(hex)+2)/3, 1)
	hex += strings.Repeat("0", 3*length-len(hex))
	skipped := max(length-8, 0)
	for length-skipped > 2 && hex[skipped] == '0' && hex[length+skipped] == '0' && hex[2*length+skipped] == '0' {
		skipped++
	}
	result := "#"
	for part := range 3 {
		kept := hex[part*length+skipped:][:min(length-skipped, 2)]
		result += strings.Repeat("0", 2-len(kept)) + kept
	}
	return result
}

func isLetter(char rune) bool { return 'a' <= char && char <= 'z' }

func isColorName(name string) bool {
	_, ok := css.ParseColor(name)
	return ok
}

// quoted returns a text as a string of CSS.
func quoted(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, char := range text {
		if char == '"' || char == '\\' || unicode.IsControl(char) {
			fmt.Fprintf(&out, `\%x `, char)
		} else {
			out.WriteRune(char)
		}
	}
	out.WriteByte('"')
	return out.String()
}
