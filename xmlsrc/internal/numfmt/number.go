package numfmt

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// number writes a number that is not negative.
func (s *section) number(size float64) string {
	switch {
	case !s.has(digit):
		return s.withoutDigits(size)
	case s.fractionBar() >= 0:
		return s.fraction(size)
	case s.has(exponent):
		return s.scientific(size)
	}
	return writeDecimal(s.tokens, decimalOf(size).shifted(s.scale()))
}

func (s *section) withoutDigits(size float64) string {
	var out strings.Builder
	for _, t := range s.tokens {
		if t.kind == general || t.kind == textPlace {
			out.WriteString(General(size))
		} else {
			out.WriteString(t.text)
		}
	}
	return out.String()
}

// roundsToZero reports whether nothing is left of a number that a minus sign could stand before.
func (s *section) roundsToZero(size float64) bool {
	switch {
	case len(s.tokens) == 0:
		return true
	case s.isDate() || !s.has(digit) || s.has(exponent):
		return false
	case s.fractionBar() >= 0:
		return s.fraction(size) == s.fraction(0)
	}
	_, after := splitAtPoint(s.tokens)
	whole, fraction := decimalOf(size).shifted(s.scale()).round(countOf(after, digit))
	return whole == "" && fraction == ""
}

// scale returns the power of ten by which percent signs, and commas that end the digits, multiply.
func (s *section) scale() int {
	power := 2 * s.count(percent)
	for i, t := range s.tokens {
		if t.kind == comma && followsDigit(s.tokens, i) && !groups(s.tokens, i) {
			power -= 3
		}
	}
	return power
}

func followsDigit(tokens []token, i int) bool {
	for i >= 0 && tokens[i].kind == comma {
		i--
	}
	return i >= 0 && (tokens[i].kind == digit || tokens[i].kind == point)
}

// groups reports whether a comma stands between digits.
func groups(tokens []token, i int) bool {
	next := i
	for next < len(tokens) && tokens[next].kind == comma {
		next++
	}
	return followsDigit(tokens, i) && next < len(tokens) && tokens[next].kind == digit
}

// decimal is 0.digits times ten to a power. Rounding these digits, and not the binary number, makes 1.01 of 1.005.
type decimal struct {
	digits string
	power  int
}

func decimalOf(size float64) decimal {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(size, 'e', precision-1, 64), "e")
	d := decimal{digits: strings.Replace(mantissa, ".", "", 1)}
	d.power, _ = strconv.Atoi(power) // FormatFloat wrote it.
	return d.shifted(1)
}

func (d decimal) shifted(places int) decimal { return decimal{d.digits, d.power + places} }

// round returns the digits on each side of the point, without zeros at their outer ends. A half rounds up.
func (d decimal) round(places int) (whole, fraction string) {
	leading := max(-d.power, 0) + 1 // One more takes a carry.
	wholeLength := d.power + leading
	length := wholeLength + places
	digits := []byte(strings.Repeat("0", leading) + d.digits + strings.Repeat("0", length))
	carries := digits[length] >= '5'
	for i := length - 1; carries; i-- {
		carries = digits[i] == '9'
		digits[i] = '0' + (digits[i]-'0'+1)%10
	}
	return strings.TrimLeft(string(digits[:wholeLength]), "0"), strings.TrimRight(string(digits[wholeLength:length]), "0")
}

// splitAtPoint leaves the point at the start of what comes after.
func splitAtPoint(tokens []token) (before, after []token) {
	if i := indexOf(tokens, point); i >= 0 {
		return tokens[:i], tokens[i:]
	}
	return tokens, nil
}

func writeDecimal(tokens []token, d decimal) string {
	before, after := splitAtPoint(tokens)
	whole, fraction := d.round(countOf(after, digit))
	var out strings.Builder
	out.WriteString(writeWhole(before, whole))
	for i, t := range after {
		switch {
		case t.kind == digit && fraction != "":
			out.WriteString(fraction[:1])
			fraction = fraction[1:]
		case t.kind == digit:
			out.WriteString(padding(t))
		case t.kind != comma || !followsDigit(after, i):
			out.WriteString(t.text)
		}
	}
	return out.String()
}

// padding is what a place shows if the number has no digit for it.
func padding(place token) string {
	switch place.text {
	case "0":
		return "0"
	case "?":
		return " "
	}
	return ""
}

// writeWhole fills the places from the right. The first place takes all the digits that are left.
func writeWhole(tokens []token, digits string) string {
	first := indexOf(tokens, digit)
	if first < 0 {
		tokens = append(slices.Clip(tokens), token{digit, "#"})
		first = len(tokens) - 1
	}
	isGrouped := false
	for i, t := range tokens {
		isGrouped = isGrouped || t.kind == comma && groups(tokens, i)
	}
	var pieces []string
	written := 0
	writeDigit := func(text string) {
		if isGrouped && written > 0 && written%3 == 0 {
			pieces = append(pieces, ",")
		}
		pieces = append(pieces, text)
		written++
	}
	for i, t := range slices.Backward(tokens) {
		switch {
		case t.kind == comma && followsDigit(tokens, i):
		case t.kind != digit:
			pieces = append(pieces, t.text)
		case digits == "" && t.text == "0":
			writeDigit("0")
		case digits == "":
			pieces = append(pieces, padding(t))
		default:
			for isFirst := true; digits != "" && (isFirst || i == first); isFirst = false {
				writeDigit(digits[len(digits)-1:])
				digits = digits[:len(digits)-1]
			}
		}
	}
	slices.Reverse(pieces)
	return strings.Join(pieces, "")
}

// scientific makes the power a multiple of the places before the point, so that ##0.0E+0 is for engineers.
func (s *section) scientific(size float64) string {
	at := s.index(exponent)
	mantissa, sign := s.tokens[:at], s.tokens[at].text
	before, after := splitAtPoint(mantissa)
	step := max(countOf(before, digit), 1)
	d := decimalOf(size)
	power := step * int(math.Floor(float64(d.power-1)/float64(step)))
	if whole, _ := d.shifted(-power).round(countOf(after, digit)); len(whole) > step {
		power += step // 9.99 was rounded to 10.0.
	}
	switch {
	case power < 0:
		sign = sign[:1] + "-"
	case sign[1] == '-':
		sign = sign[:1]
	}
	powerDigits := strconv.Itoa(max(power, -power))
	return writeDecimal(mantissa, d.shifted(-power)) + sign + writeWhole(s.tokens[at+1:], powerDigits)
}
