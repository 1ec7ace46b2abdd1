package numfmt

import (
	"math"
	"strconv"
	"strings"
)

func isFigure(t token) bool {
	return t.kind == digit || t.kind == literal && len(t.text) == 1 && t.text >= "1" && t.text <= "9"
}

// fractionBar returns the index of a slash between figures, or -1.
func (s *section) fractionBar() int {
	i := s.index(slash)
	if i > 0 && i+1 < len(s.tokens) && s.tokens[i-1].kind == digit && isFigure(s.tokens[i+1]) {
		return i
	}
	return -1
}

// fraction writes a number by a format such as `# ??/??`, `?/?` or `# ?/8`.
func (s *section) fraction(size float64) string {
	bar := s.fractionBar()
	start, end := bar, bar+1
	for start > 0 && s.tokens[start-1].kind == digit {
		start--
	}
	for end < len(s.tokens) && isFigure(s.tokens[end]) {
		end++
	}
	before, after := s.tokens[:start], textOf(s.tokens[end:])
	isMixed := indexOf(before, digit) >= 0
	whole := 0.0
	if isMixed {
		whole = math.Floor(size)
	}
	numerator, denominator := nearestFraction(size-whole, textOf(s.tokens[bar+1:end]))
	if isMixed && numerator == denominator {
		whole++
		numerator = 0
	}
	if isMixed && numerator == 0 {
		return strings.TrimRight(writeWhole(before, plain(whole)), " ") + after
	}
	wholeDigits := strings.TrimLeft(plain(whole), "0")
	return writeWhole(before, wholeDigits) + plain(numerator) + "/" + plain(denominator) + after
}

func textOf(tokens []token) string {
	var out strings.Builder
	for _, t := range tokens {
		out.WriteString(t.text)
	}
	return out.String()
}

// nearestFraction takes the denominator that is written, or finds the best with as many digits as there are places.
func nearestFraction(size float64, places string) (numerator, denominator float64) {
	if fixed, err := strconv.Atoi(places); err == nil && fixed > 0 {
		return math.Round(size * float64(fixed)), float64(fixed)
	}
	const mostPlaces = 4
	limit := math.Pow10(min(len(places), mostPlaces))
	least := math.Inf(1)
	for candidate := 1.0; candidate < limit && least > 0; candidate++ {
		above := math.Round(size * candidate)
		// Of two equal fractions, rounding must not favour the one that is not reduced.
		if miss := math.Abs(size - above/candidate); miss < least*(1-1e-9) {
			least = miss
			numerator, denominator = above, candidate
		}
	}
	return numerator, denominator
}
