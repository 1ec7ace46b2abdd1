// Package numtext tells whether a text from a user's data is a number. It knows no locale, and converts nothing.
package numtext

import (
	"strings"
	"unicode/utf8"
)

// Form is the way in which a text spells a number.
type Form uint8

const (
	// Other is text that is no number.
	Other Form = iota
	// Plain is a number as programs write it, such as -1234.5 or 1.5e3.
	Plain
	// Localized is a number with a decimal comma or with groups of digits, such as 1,50 or 1 234.50.
	// Its value cannot be told without knowing the locale.
	Localized
)

// longest keeps the cost of a look at a long text constant.
const longest = 100

// groupSeparators stand between groups of three digits. The last two are the no-break spaces.
const groupSeparators = ",.'’ \u00a0\u202f"

// FormOf ignores white space around the number.
func FormOf(text string) Form {
	if len(text) > longest {
		return Other
	}
	text = withoutSign(strings.TrimSpace(text))
	switch {
	case isPlain(text):
		return Plain
	case isLocalized(text):
		return Localized
	}
	return Other
}

func withoutSign(text string) string {
	if strings.HasPrefix(text, "-") || strings.HasPrefix(text, "+") {
		return text[1:]
	}
	return text
}

// cutDigits returns how many digits a text starts with, and what follows them.
func cutDigits(text string) (count int, rest string) {
	for count < len(text) && '0' <= text[count] && text[count] <= '9' {
		count++
	}
	return count, text[count:]
}

func isDigits(text string) bool {
	count, rest := cutDigits(text)
	return count > 0 && rest == ""
}

func isPlain(text string) bool {
	count, rest := cutDigits(text)
	if fraction, hasPoint := strings.CutPrefix(rest, "."); hasPoint {
		count, rest = cutDigits(fraction)
	}
	if count == 0 {
		return false
	}
	if strings.HasPrefix(rest, "e") || strings.HasPrefix(rest, "E") {
		return isDigits(withoutSign(rest[1:]))
	}
	return rest == ""
}

func isLocalized(text string) bool {
	count, rest := cutDigits(text)
	if count == 0 {
		return false
	}
	for rest != "" {
		separator, size := utf8.DecodeRuneInString(rest)
		count, rest = cutDigits(rest[size:])
		// Lakhs and crores are groups of two, as in 12,34,567.
		isGroup := count == 3 && strings.ContainsRune(groupSeparators, separator) || count == 2 && separator == ','
		isFraction := count > 0 && rest == "" && (separator == ',' || separator == '.')
		if !isGroup && !isFraction {
			return false
		}
	}
	return true
}
