// Package numtext tells whether a text from a user's data is a number. It knows no locale, and converts nothing.
package numtext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Form is the way in which a text spells a number.
type Form uint8

const (
	// Other is text that is no number.
	Other Form = iota
	// Plain is a number as programs write it, such as -1234.5 or 1.5e3.
	Plain
	// Localized is a number as it is written for people, such as 1,50, 1 234.50, $5 or the accountant's (3.25).
	// Its value cannot be told without knowing the conventions that it follows.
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
	text = strings.TrimSpace(text)
	if isPlain(withoutSign(text)) {
		return Plain
	}
	if isLocalized(withoutMarks(text)) {
		return Localized
	}
	return Other
}

// withoutMarks drops the signs and the currency symbol on either side of an amount.
func withoutMarks(text string) string {
	// Brackets around a whole number are more likely to be those of a label, such as (3).
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") && strings.ContainsAny(text, ".,") {
		text = text[1 : len(text)-1]
	}
	return strings.TrimFunc(text, func(r rune) bool {
		return r == '-' || r == '+' || r == '−' || unicode.IsSpace(r) || unicode.Is(unicode.Sc, r)
	})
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
