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
	for quoted := false; pattern != ""; {
		letter, length := pattern[0], 1
		switch {
		case strings.HasPrefix(pattern, "''"):
			out.WriteByte('\'')
			length = 2
		case letter == '\'':
			quoted = !quoted
		case quoted || letter|0x20 < 'a' || letter|0x20 > 'z':
			out.WriteByte(letter)
		default:
			length = len(pattern) - len(strings.TrimLeft(pattern, pattern[:1]))
			if !l.writeField(&out, t, letter, length) {
				return "", fmt.Errorf("%.80q is neither a style nor a pattern: %.20s is not a field", style, pattern[:length])
			}
		}
		pattern = pattern[length:]
	}
	return out.String(), nil
}

func (l *Locale) writeField(out *strings.Builder, t time.Time, letter byte, width int) bool {
	const widest = 4
	if width > widest {
		return false
	}
	number := func(n int) {
		digits := strconv.Itoa(n)
		l.writeDigits(out, "0000"[:max(width-len(digits), 0)]+digits)
	}
	name := func(list string, index int) {
		if width < widest {
			list += ".short"
		}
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
		field := strings.IndexByte("dHhKms", letter)
		if field < 0 || width > 2 {
			return false
		}
		number([...]int{t.Day(), t.Hour(), (t.Hour()+11)%12 + 1, t.Hour() % 12, t.Minute(), t.Second()}[field])
	}
	return true
}
