package locale

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Date writes the Gregorian date in a style, which is full, long, medium, short, or a pattern as in UTS #35.
func (l *Locale) Date(t time.Time, style string) (string, error) { return l.inStyle(t, "date.", style) }

// Time writes the time of day in a style, which is medium, short or a pattern.
func (l *Locale) Time(t time.Time, style string) (string, error) { return l.inStyle(t, "time.", style) }

func (l *Locale) inStyle(t time.Time, kind, style string) (string, error) {
	pattern, named := l.fields[kind+style]
	if !named {
		pattern = style
	}
	var out strings.Builder
	quoted := false
	for pattern != "" {
		letter := pattern[0]
		length := 1
		switch {
		case strings.HasPrefix(pattern, "''"):
			out.WriteByte('\'')
			length = 2
		case letter == '\'':
			quoted = !quoted
		case quoted || !isLetter(letter):
			out.WriteByte(letter)
		default:
			length = len(pattern) - len(strings.TrimLeft(pattern, pattern[:1]))
			if !l.writeField(&out, t, letter, length) {
				return "", fmt.Errorf("%.80q is neither a style nor a pattern: %.20s is not a field",
					style, pattern[:length])
			}
		}
		pattern = pattern[length:]
	}
	return out.String(), nil
}

func isLetter(c byte) bool { return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' }

// numericField returns the day or the part of the time that a letter of a pattern stands for.
func numericField(t time.Time, letter byte) (n int, ok bool) {
	switch letter {
	case 'd':
		return t.Day(), true
	case 'H':
		return t.Hour(), true
	case 'h': // from 1 to 12
		return (t.Hour()+11)%12 + 1, true
	case 'K': // from 0 to 11
		return t.Hour() % 12, true
	case 'm':
		return t.Minute(), true
	case 's':
		return t.Second(), true
	}
	return 0, false
}

// writeField writes the field that a letter stands for when it is repeated width times, and reports whether it is one.
func (l *Locale) writeField(out *strings.Builder, t time.Time, letter byte, width int) bool {
	const widest = 4
	if width > widest {
		return false
	}
	number := func(n int) {
		digits := strconv.Itoa(n)
		l.writeDigits(out, strings.Repeat("0", max(width-len(digits), 0))+digits)
	}
	name := func(list string, index int) {
		if width < widest {
			list += ".short"
		}
		// A locale lists the names that stand alone only if they differ from those within a date.
		names := cmp.Or(l.fields[list], l.fields[strings.Replace(list, "Alone", "", 1)])
		out.WriteString(strings.Split(names, "|")[index])
	}
	switch {
	case letter == 'y' && width == 2:
		number(t.Year() % 100)
	case letter == 'y':
		number(t.Year())
	case (letter == 'M' || letter == 'L') && width <= 2:
		number(int(t.Month()))
	case letter == 'M':
		name("months", int(t.Month())-1)
	case letter == 'L':
		name("monthsAlone", int(t.Month())-1)
	case letter == 'E':
		name("days", int(t.Weekday()))
	case letter == 'c' && width > 2:
		name("daysAlone", int(t.Weekday()))
	case letter == 'G':
		out.WriteString(l.fields["era"])
	case letter == 'a' || letter == 'B':
		out.WriteString(strings.Split(l.fields["halves"], "|")[t.Hour()/12])
	default:
		n, ok := numericField(t, letter)
		if !ok || width > 2 {
			return false
		}
		number(n)
	}
	return true
}
