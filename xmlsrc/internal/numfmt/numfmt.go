// Package numfmt writes values as the number formats of a spreadsheet show them (ECMA-376 part 1, 18.8.31).
// It knows nothing of files or cells.
//
// parse.go cuts a format into sections of tokens. number.go, fraction.go and date.go each write one kind of section.
package numfmt

import (
	"math"
	"strconv"
	"strings"
)

// Format is a parsed format, such as `#,##0.00;(#,##0.00)`.
type Format struct {
	// numbers has the sections for positive numbers, negative numbers and zero, unless they have conditions.
	numbers []section
	// text is the section for text, if there is one.
	text *section
}

// Epoch is the day from which a workbook counts its dates.
type Epoch uint8

// The two systems of dates.
const (
	From1900 Epoch = iota
	From1904
)

// precision is how many significant digits a spreadsheet keeps.
const precision = 15

// Text returns what a cell of text shows.
func (f *Format) Text(text string) string {
	if f.text == nil {
		return text
	}
	var out strings.Builder
	for _, t := range f.text.tokens {
		if t.kind == textPlace || t.kind == general {
			out.WriteString(text)
		} else {
			out.WriteString(t.text)
		}
	}
	return out.String()
}

// Copies returns how many times Text writes its text.
func (f *Format) Copies() int {
	if f.text == nil {
		return 1
	}
	return f.text.count(textPlace) + f.text.count(general)
}

// Number returns what a cell with a finite number shows, without the padding that lines up a column.
// The value is the same for a program to read: all the digits of the number, or a date or time as in ISO 8601.
func (f *Format) Number(number float64, epoch Epoch) (shown, value string, err error) {
	s, showsSign := f.sectionFor(number)
	if s == nil {
		return General(number), plain(number), nil
	}
	if s.isDate() {
		shown, value, err = s.date(number, epoch)
	} else {
		shown = s.number(math.Abs(number))
		value = plain(number)
	}
	shown = strings.Trim(shown, " ")
	if number < 0 && showsSign && !s.roundsToZero(-number) {
		shown = "-" + shown
	}
	return shown, value, err
}

// sectionFor returns nil if no section takes the number. A section that is only for negative numbers has its own sign.
func (f *Format) sectionFor(number float64) (s *section, showsSign bool) {
	for i := range f.numbers {
		s := &f.numbers[i]
		isLast := i == len(f.numbers)-1
		switch {
		case s.condition.operator != "":
			if s.condition.holds(number) {
				return s, !s.condition.isOnlyNegative()
			}
		case i == 0:
			if isLast || number > 0 || number == 0 && len(f.numbers) == 2 {
				return s, true
			}
		case i == 1 && !isLast:
			if number < 0 {
				return s, false
			}
		default:
			first := f.numbers[0].condition
			return s, i > 1 || first.operator != "" && !first.leavesOnlyNegative()
		}
	}
	return nil, true
}

// General writes a number that has no format. A spreadsheet shortens one to fit its column, as in 4.00638E+12,
// but an article's number is wanted whole.
func General(number float64) string {
	size := math.Abs(number)
	if size >= 1e15 || size != 0 && size < 1e-9 {
		return strconv.FormatFloat(significant(number), 'E', -1, 64)
	}
	return plain(number)
}

func plain(number float64) string {
	if number == 0 {
		return "0" // and never -0
	}
	return strconv.FormatFloat(significant(number), 'f', -1, 64)
}

// significant drops the noise of binary arithmetic, which makes 0.30000000000000004 of 0.1 + 0.2.
func significant(number float64) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(number, 'e', precision-1, 64), 64)
	if err != nil {
		return number // The largest numbers round to infinity.
	}
	return rounded
}

// Builtin returns the code of a format that a file may name by its number alone.
//
// Some of these follow the settings of whoever opens the file. Such dates are written year first, which nobody
// can misread, and such amounts without a currency.
func Builtin(id int) (code string, ok bool) {
	switch id {
	case 0, 23, 24, 25, 26:
		return "General", true
	case 1, 59:
		return "0", true
	case 2, 60:
		return "0.00", true
	case 3, 61:
		return "#,##0", true
	case 4, 62:
		return "#,##0.00", true
	case 5, 6, 37, 38:
		return "#,##0;(#,##0)", true
	case 7, 8, 39, 40:
		return "#,##0.00;(#,##0.00)", true
	case 9, 67:
		return "0%", true
	case 10, 68:
		return "0.00%", true
	case 11:
		return "0.00E+00", true
	case 12, 69:
		return "# ?/?", true
	case 13, 70:
		return "# ??/??", true
	case 14, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58:
		return "yyyy-mm-dd", true
	case 15:
		return "d-mmm-yy", true
	case 16:
		return "d-mmm", true
	case 17:
		return "mmm-yy", true
	case 18:
		return "h:mm AM/PM", true
	case 19:
		return "h:mm:ss AM/PM", true
	case 20, 32:
		return "h:mm", true
	case 21, 33:
		return "h:mm:ss", true
	case 22:
		return "yyyy-mm-dd hh:mm", true
	case 41, 42:
		return `#,##0;(#,##0);"-"`, true
	case 43, 44:
		return `#,##0.00;(#,##0.00);"-"`, true
	case 45:
		return "mm:ss", true
	case 46:
		return "[h]:mm:ss", true
	case 47:
		return "mm:ss.0", true
	case 48:
		return "##0.0E+0", true
	case 49:
		return "@", true
	}
	return "", false
}
