// Package gs1 reads and checks GS1's element strings, as in (01)09501101530003(10)AB-123. It draws nothing.
package gs1

import (
	"errors"
	"fmt"
	"strings"
)

// Element is an application identifier with its value.
type Element struct {
	Identifier, Value string
	// WasCompleted is set if the value was written without its check digit.
	WasCompleted bool
}

// String returns the form that is printed for people.
func (e Element) String() string { return "(" + e.Identifier + ")" + e.Value }

// IsDigits reports whether a text has nothing but digits.
func IsDigits(text string) bool { return strings.Trim(text, digits) == "" }

// CheckDigit returns the one that follows some digits. From the right, they count three times and once by turns.
func CheckDigit(number string) string {
	sum, weight := 0, 3
	for i := len(number) - 1; i >= 0; i-- {
		sum += weight * int(number[i]-'0')
		weight = 4 - weight
	}
	return string(rune('0' + (10-sum%10)%10))
}

// Verify returns an error unless the last of some digits is the check digit of the others.
func Verify(number string) error {
	last := len(number) - 1
	if expected := CheckDigit(number[:last]); expected != number[last:] {
		return fmt.Errorf("the check digit of %s should be %s; one of its digits is wrong", number, expected)
	}
	return nil
}

// cutIdentifier takes two to four digits in parentheses from the start of a text.
func cutIdentifier(text string) (identifier, rest string, ok bool) {
	const shortest, longest = 2, 4
	inside, isOpened := strings.CutPrefix(text, "(")
	length := len(inside) - len(strings.TrimLeft(inside, digits))
	rest, isClosed := strings.CutPrefix(inside[length:], ")")
	return inside[:length], rest, isOpened && isClosed && length >= shortest && length <= longest
}

// StartsWithIdentifier reports whether a text is written as element strings are.
func StartsWithIdentifier(text string) bool {
	_, _, ok := cutIdentifier(text)
	return ok
}

// cutValue reads up to the next identifier. A parenthesis that would begin one is written \( in a value.
func cutValue(text string) (value, rest string) {
	end := 0
	for end < len(text) && (text[end] != '(' || strings.HasSuffix(text[:end], `\`) || !StartsWithIdentifier(text[end:])) {
		end++
	}
	return strings.ReplaceAll(strings.TrimSpace(text[:end]), `\(`, "("), text[end:]
}

// Parse checks each element, and adds the check digits that are missing.
func Parse(text string) ([]Element, error) {
	if !StartsWithIdentifier(text) {
		return nil, errors.New("GS1 data starts with an application identifier in parentheses, as in (01)09501101530003")
	}
	var elements []Element
	values := map[string]string{}
	for text != "" {
		var e Element
		e.Identifier, text, _ = cutIdentifier(text)
		e.Value, text = cutValue(text)
		parts, isKnown := partsOf(e.Identifier)
		if !isKnown {
			return nil, fmt.Errorf("(%s) is not an application identifier", e.Identifier)
		}
		if only := parts[0]; len(parts) == 1 && only.check == "check" && len(e.Value) == only.most-1 && IsDigits(e.Value) {
			e.Value += CheckDigit(e.Value)
			e.WasCompleted = true
		}
		if err := checkValue(e.Value, parts); err != nil {
			return nil, fmt.Errorf("in (%s), %w", e.Identifier, err)
		}
		if earlier, isRepeated := values[e.Identifier]; isRepeated && earlier != e.Value {
			return nil, fmt.Errorf("(%s) has two different values", e.Identifier)
		}
		values[e.Identifier] = e.Value
		elements = append(elements, e)
	}
	return elements, nil
}

// Join returns what a symbol holds: a function character first, and one after each value whose length may vary.
func Join(elements []Element, fnc1 string) string {
	var out strings.Builder
	needsSeparator := true
	for _, e := range elements {
		if needsSeparator {
			out.WriteString(fnc1)
		}
		out.WriteString(e.Identifier + e.Value)
		needsSeparator = !hasPredefinedLength(e.Identifier)
	}
	return out.String()
}

// hasPredefinedLength reports whether every scanner knows where a value ends. Other fixed lengths do not count.
func hasPredefinedLength(identifier string) bool {
	start := identifier[:2]
	return start <= "04" || start >= "11" && start <= "20" || start >= "31" && start <= "36" || start == "41"
}
