package barcodes

import (
	"fmt"
	"strings"

	"github.com/boombuler/barcode/ean"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/barcodes/gs1"
)

// DigitGroup is some of the digits below a retail code.
type DigitGroup struct {
	Digits string
	// Center is in modules from the first bar. A digit beside the bars stands in the quiet zone.
	Center float64
	// IsSmall is for the outer digits of UPC-A.
	IsSmall bool
}

// The widths of the parts of a retail code, in modules.
const (
	digitWidth       = 7
	endGuardWidth    = 3
	middleGuardWidth = 5
)

const upcLength = 12

// retailModule is the size that GS1 calls 100%.
const retailModule = 0.33 * millimetre

// withCheckDigit returns a number of some length, which may be written in groups and without its last digit.
func withCheckDigit(text, name string, length int) (string, error) {
	number := strings.NewReplacer(" ", "", "-", "").Replace(text)
	switch {
	case !gs1.IsDigits(number):
		return "", fmt.Errorf("%s holds only digits, and not %.40q", name, text)
	case len(number) == length-1:
		return number + gs1.CheckDigit(number), nil
	case len(number) == length:
		return number, gs1.Verify(number)
	}
	const format = "%s has %d digits, or %d without its check digit, and %.40q has %d"
	return "", fmt.Errorf(format, name, length, length-1, text, len(number))
}

// retail has the sizes that the GS1 General Specifications give. The bars within longEnds of each end are long.
func retail(text, name string, length, longEnds int) (Symbol, error) {
	number, err := withCheckDigit(text, name, length)
	if err != nil {
		return Symbol{}, err
	}
	encoded := number
	if length == upcLength {
		encoded = "0" + number // UPC-A has the bars of an EAN-13 that starts with 0.
	}
	code, err := ean.Encode(encoded)
	if err != nil {
		return Symbol{}, err
	}
	columns := code.Bounds().Dx()
	isDark := darkIn(code)
	isGuard := func(x, y int) bool {
		fromEnd := min(x, columns-1-x)
		isInMiddle := fromEnd >= (columns-middleGuardWidth)/2
		return isDark(x, y) && (fromEnd < longEnds || isInMiddle)
	}
	return Symbol{
		Columns: columns, Rows: 1, Text: number, NeedsCaption: true,
		Module: retailModule, LeastModule: 0.8 * retailModule, BarHeight: 22.85 * millimetre,
		dark: trace(columns, 1, isDark), guards: trace(columns, 1, isGuard),
	}, nil
}

// halves puts the digits below the bars on each side of the middle guard.
func halves(digits string, columns int) []DigitGroup {
	half := len(digits) / 2
	middle := float64(columns) / 2
	// The middle guard has a light module at each side, and the end guards have none.
	offset := float64(middleGuardWidth-1+half*digitWidth) / 2
	return []DigitGroup{{Digits: digits[:half], Center: middle - offset}, {Digits: digits[half:], Center: middle + offset}}
}

func encodeEAN13(text string) (Symbol, error) {
	s, err := retail(text, "an EAN-13", 13, endGuardWidth)
	if err != nil {
		return Symbol{}, err
	}
	s.QuietZone = Margins{Left: 11, Right: 7}
	s.Digits = append([]DigitGroup{{Digits: s.Text[:1], Center: -6}}, halves(s.Text[1:], s.Columns)...)
	return s, nil
}

func encodeEAN8(text string) (Symbol, error) {
	s, err := retail(text, "an EAN-8", 8, endGuardWidth)
	if err != nil {
		return Symbol{}, err
	}
	s.QuietZone = Margins{Left: 7, Right: 7}
	s.BarHeight = 18.23 * millimetre
	s.Digits = halves(s.Text, s.Columns)
	return s, nil
}

func encodeUPCA(text string) (Symbol, error) {
	s, err := retail(text, "a UPC-A", upcLength, endGuardWidth+digitWidth)
	if err != nil {
		return Symbol{}, err
	}
	s.QuietZone = Margins{Left: 9, Right: 9}
	s.Digits = []DigitGroup{{Digits: s.Text[:1], Center: -5, IsSmall: true}}
	s.Digits = append(s.Digits, halves(s.Text[1:11], s.Columns)...)
	s.Digits = append(s.Digits, DigitGroup{Digits: s.Text[11:], Center: float64(s.Columns) + 5, IsSmall: true})
	return s, nil
}
