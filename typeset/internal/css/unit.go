package css

import (
	"math"
	"strings"
)

// MediumSize is a browser's size of type, 16px, in points.
const MediumSize = 12

// Units has what relative lengths are relative to, in points.
type Units struct {
	Em, Rem float64
	// KeepsEms leaves ems for layout to resolve, where rules may yet change the size.
	KeepsEms bool
	Viewport Viewport
	// OfFont, unless it is nil, gives the units ex, ch, cap and lh in ems. It returns 0 for one that it does not know.
	OfFont func(unit string) float64
	// Whole is taken for 100% where a percentage must be compared with a length before layout.
	Whole float64
}

// measure is what a quantity measures.
type measure uint8

const (
	aNumber measure = iota
	// aLength may be or have a percentage.
	aLength
	anAngle
	aTime
	aResolution
)

// quantity is a number with a type. Amounts are in points, degrees, seconds or dots for each pixel.
type quantity struct {
	measure             measure
	amount, em, percent float64
	// hasPercent tells 0% from no length.
	hasPercent bool
}

func (u *Units) dimension(number float64, unit string) (quantity, bool) {
	unit = Lower(unit)
	if points, ok := Convert(number, unit, "pt"); ok {
		return quantity{measure: aLength, amount: points}, true
	}
	if ems := u.ems(unit); ems != 0 && u.KeepsEms {
		return quantity{measure: aLength, em: number * ems}, true
	} else if ems != 0 {
		return quantity{measure: aLength, amount: number * ems * u.Em}, true
	}
	if points, ok := u.points(unit); ok {
		return quantity{measure: aLength, amount: number * points}, true
	}
	kind, size := otherUnit(unit)
	return quantity{measure: kind, amount: number * size}, size != 0
}

// ems returns the size of a unit that goes by the element's font, and 0 for any other.
func (u *Units) ems(unit string) float64 {
	var usual float64
	switch unit {
	case "em", "ic":
		return 1
	case "ex", "ch":
		usual = 0.5
	case "cap":
		usual = 0.7
	case "lh":
		usual = 1.15
	default:
		return 0
	}
	if u.OfFont != nil {
		if measured := u.OfFont(unit); measured != 0 {
			return measured
		}
	}
	return usual
}

// points returns the size of a unit that goes by the root or by the page.
func (u *Units) points(unit string) (float64, bool) {
	if ofFont, isOfRoot := strings.CutPrefix(unit, "r"); isOfRoot {
		ems := new(Units).ems(ofFont)
		return ems * u.Rem, ems != 0 && u.Rem != 0
	}
	// On paper the small, large and dynamic viewports are one, and it stands in for any container too.
	for _, prefix := range [...]string{"v", "sv", "lv", "dv", "cq"} {
		axis, ok := strings.CutPrefix(unit, prefix)
		if !ok || u.Viewport == (Viewport{}) {
			continue
		}
		width := wholePixels(u.Viewport.Width)
		height := wholePixels(u.Viewport.Height)
		switch axis {
		case "w", "i":
			return width / 100, true
		case "h", "b":
			return height / 100, true
		case "min":
			return min(width, height) / 100, true
		case "max":
			return max(width, height) / 100, true
		}
	}
	return 0, false
}

// wholePixels rounds a side of the viewport down, as Chromium does.
func wholePixels(points float64) float64 {
	const pixel, slack = 0.75, 1e-3
	return math.Floor(points/pixel+slack) * pixel
}

// otherUnit returns the size of a unit that is no length, or 0.
func otherUnit(unit string) (measure, float64) {
	switch unit {
	case "deg":
		return anAngle, 1
	case "grad":
		return anAngle, 360.0 / 400
	case "rad":
		return anAngle, 180 / math.Pi
	case "turn":
		return anAngle, 360
	case "s":
		return aTime, 1
	case "ms":
		return aTime, 0.001
	case "dppx", "x":
		return aResolution, 1
	case "dpi":
		return aResolution, 1.0 / 96
	case "dpcm":
		return aResolution, 2.54 / 96
	default:
		return aNumber, 0
	}
}

// token returns the quantity as one number, or else as a sum in calc().
func (q quantity) token() Token {
	bounded := func(n float64) float64 {
		if math.IsNaN(n) {
			return 0
		}
		return min(max(n, -LargestLength), LargestLength)
	}
	if q.measure == aNumber {
		return Token{Kind: Number, Number: bounded(q.amount), IsInteger: q.amount == math.Trunc(q.amount)}
	}
	var terms []Token
	add := func(t Token) {
		if len(terms) > 0 {
			terms = append(terms, Token{Kind: Delim, Text: "+"})
		}
		terms = append(terms, t)
	}
	if q.em != 0 {
		add(Token{Kind: Dimension, Number: bounded(q.em), Text: "em"})
	}
	if q.hasPercent {
		add(Token{Kind: Percentage, Number: bounded(q.percent)})
	}
	if q.amount != 0 || len(terms) == 0 {
		units := [...]string{aLength: "pt", anAngle: "deg", aTime: "s", aResolution: "dppx"}
		add(Token{Kind: Dimension, Number: bounded(q.amount), Text: units[q.measure]})
	}
	if len(terms) == 1 {
		return terms[0]
	}
	return Token{Kind: Function, Text: "calc", Children: terms}
}
