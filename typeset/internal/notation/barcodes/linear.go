package barcodes

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boombuler/barcode/code128"
	"github.com/boombuler/barcode/code39"
	"github.com/boombuler/barcode/twooffive"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/barcodes/gs1"
)

// longestLinear is the most characters in a row of bars. More would be wider than a scanner's beam.
const longestLinear = 80

// linear has the quiet zone that Code 128, Code 39 and ITF share.
func linear(columns int, isDark func(x, y int) bool, text string) Symbol {
	return Symbol{
		Columns: columns, Rows: 1, QuietZone: Margins{Left: 10, Right: 10}, Text: text, NeedsCaption: true,
		Module: 0.33 * millimetre, LeastModule: finestModule, BarHeight: 12 * millimetre,
		dark: trace(columns, 1, isDark),
	}
}

// forCartons gives a symbol the size that GS1 asks for where goods are scanned on a conveyor.
func (s *Symbol) forCartons() {
	s.Module = 0.495 * millimetre
	s.BarHeight = 31.75 * millimetre
}

func checkLength(text, name string) error {
	if len(text) > longestLinear {
		return fmt.Errorf("%d characters are too many for %s, where the limit is %d", len(text), name, longestLinear)
	}
	return nil
}

func encodeCode128(text string) (Symbol, error) {
	// The encoder would take some accented letters for function codes.
	for _, c := range text {
		if c > unicode.MaxASCII {
			return Symbol{}, fmt.Errorf("a Code 128 symbol holds only ASCII, and not %q", c)
		}
	}
	if err := checkLength(text, "Code 128"); err != nil {
		return Symbol{}, err
	}
	code, err := code128.Encode(text)
	if err != nil {
		return Symbol{}, err
	}
	s := linear(code.Bounds().Dx(), darkIn(code), text)
	s.NeedsCaption = false
	return s, nil
}

func encodeGS1128(text string) (Symbol, error) {
	elements, err := gs1.Parse(text)
	if err != nil {
		return Symbol{}, err
	}
	const longest = 48
	data := gs1.Join(elements, string(code128.FNC1))
	// The first function character does not count.
	if length := utf8.RuneCountInString(data) - 1; length > longest {
		return Symbol{}, fmt.Errorf("%d characters are too many for GS1-128, where the limit is %d", length, longest)
	}
	code, err := code128.Encode(data)
	if err != nil {
		return Symbol{}, err
	}
	s := linear(code.Bounds().Dx(), darkIn(code), strings.Join(linesOf(elements), ""))
	s.forCartons()
	s.Warning = doubtAbout(elements)
	return s, nil
}

func linesOf(elements []gs1.Element) (lines []string) {
	for _, e := range elements {
		lines = append(lines, e.String())
	}
	return lines
}

func doubtAbout(elements []gs1.Element) string {
	for _, e := range elements {
		if e.WasCompleted && (e.Identifier == "01" || e.Identifier == "02") {
			return doubtAboutGTIN(e.Value)
		}
	}
	return ""
}

// doubtAboutGTIN takes 14 digits of which the last was added. The 13 may have been an EAN-13 that lacks a zero in front.
func doubtAboutGTIN(completed string) string {
	written := completed[:13]
	if gs1.Verify(written) != nil {
		return ""
	}
	return fmt.Sprintf("%s got a check digit, but is also a whole EAN-13: write 0%[1]s for that article, or else %s",
		written, completed)
}

// code39Characters are in the order of their values.
const code39Characters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-. $/+%"

func encodeCode39(text string, check Choice) (Symbol, error) {
	// Those who used a barcode font have the start and stop characters in their data.
	if len(text) > 2 && text[0] == '*' && text[len(text)-1] == '*' {
		text = text[1 : len(text)-1]
	}
	sum := 0
	for _, c := range text {
		value := strings.IndexRune(code39Characters, c)
		if value < 0 {
			return Symbol{}, fmt.Errorf("a Code 39 symbol holds only capitals, digits, spaces and -.$/+%%, and not %q", c)
		}
		sum += value
	}
	if err := checkLength(text, "Code 39"); err != nil {
		return Symbol{}, err
	}
	if check == Yes {
		text += string(code39Characters[sum%len(code39Characters)])
	}
	code, err := code39.Encode(text, false, false)
	if err != nil {
		return Symbol{}, err
	}
	// The library's wide elements have two modules, which ISO/IEC 16388 allows only in large symbols. They get a third.
	isDark := darkIn(code)
	var modules []bool
	for x := range code.Bounds().Dx() {
		modules = append(modules, isDark(x, 0))
		if x > 0 && isDark(x-1, 0) == isDark(x, 0) {
			modules = append(modules, isDark(x, 0))
		}
	}
	return linear(len(modules), func(x, _ int) bool { return modules[x] }, text), nil
}

// encodeITF needs pairs of digits, so an odd number of them lacks its check digit.
func encodeITF(text string, check Choice) (Symbol, error) {
	const gtinLength = 14
	number := strings.ReplaceAll(text, " ", "")
	if number == "" || !gs1.IsDigits(number) {
		return Symbol{}, fmt.Errorf("an ITF symbol holds only digits, and not %.40q", text)
	}
	isOdd := len(number)%2 == 1
	if isOdd && check == No {
		return Symbol{}, errors.New("an ITF symbol without a check digit needs an even number of digits")
	}
	if isOdd {
		number += gs1.CheckDigit(number)
	}
	isGTIN := len(number) == gtinLength && check != No
	if isGTIN || check == Yes {
		if err := gs1.Verify(number); err != nil {
			return Symbol{}, err
		}
	}
	if err := checkLength(number, "ITF"); err != nil {
		return Symbol{}, err
	}
	code, err := twooffive.Encode(number, true)
	if err != nil {
		return Symbol{}, err
	}
	s := linear(code.Bounds().Dx(), darkIn(code), number)
	if isGTIN {
		s.forCartons()
		s.HasBearers = true
	}
	if isGTIN && isOdd {
		s.Warning = doubtAboutGTIN(number)
	}
	return s, nil
}
