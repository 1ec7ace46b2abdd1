// Package fontface reads the words in which CSS and scripts describe fonts: lists of families, and the descriptors
// of a face that a document declares. It opens no file, and knows nothing of the cascade.
package fontface

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/fonts"
)

// Weights reads one weight, or the lightest and the boldest, as in "bold" and "100 900". Both are 0 for "auto".
func Weights(text string) (lightest, boldest fonts.Weight, ok bool) {
	var weights []fonts.Weight
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		weight, isWeight := Weight(word)
		if !isWeight {
			return 0, 0, word == "auto"
		}
		weights = append(weights, weight)
	}
	if len(weights) == 0 || len(weights) > 2 {
		return 0, 0, false
	}
	return slices.Min(weights), slices.Max(weights), true
}

// Weight reads normal, regular, bold or a number from 1 to 1000.
func Weight(word string) (fonts.Weight, bool) {
	switch word {
	case "normal", "regular":
		return fonts.Regular, true
	case "bold":
		return fonts.Bold, true
	}
	number, err := strconv.ParseFloat(word, 64)
	return fonts.Weight(number), err == nil && number >= 1 && number <= 1000
}

// widthClasses are CSS's names for OpenType's nine, each with its percentage of the normal width.
var widthClasses = [...]struct {
	name    string
	percent float64
}{
	{"ultra-condensed", 50}, {"extra-condensed", 62.5}, {"condensed", 75}, {"semi-condensed", 87.5}, {"normal", 100},
	{"semi-expanded", 112.5}, {"expanded", 125}, {"extra-expanded", 150}, {"ultra-expanded", 200},
}

// Stretch reads a width, such as condensed or 75%, as a [fonts.Query] has it.
func Stretch(word string) (stretch int, ok bool) {
	const normal = len(widthClasses) / 2
	digits, isPercentage := strings.CutSuffix(word, "%")
	percent, err := strconv.ParseFloat(digits, 64)
	isPercentage = isPercentage && err == nil && percent >= 0
	for i, class := range widthClasses {
		if strings.EqualFold(word, class.name) || isPercentage && percent <= class.percent {
			return i - normal, true
		}
	}
	return normal, isPercentage
}

// Ranges reads a list such as "U+26, U+0-7F, U+4??".
func Ranges(text string) (ranges []fonts.Range, ok bool) {
	for part := range strings.SplitSeq(strings.ToLower(text), ",") {
		digits, isRange := strings.CutPrefix(strings.TrimSpace(part), "u+")
		from, to, hasEnd := strings.Cut(digits, "-")
		if !hasEnd {
			from = strings.ReplaceAll(digits, "?", "0")
			to = strings.ReplaceAll(digits, "?", "f")
		}
		first, firstErr := strconv.ParseUint(from, 16, 24)
		last, lastErr := strconv.ParseUint(to, 16, 24)
		if !isRange || firstErr != nil || lastErr != nil || first > last || first > unicode.MaxRune {
			return nil, false
		}
		ranges = append(ranges, fonts.Range{First: rune(first), Last: rune(last)})
	}
	return ranges, true
}
