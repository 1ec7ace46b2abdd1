package datetime

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The fields of a date and time, from the largest.
const (
	year = iota
	month
	day
	hour
	minute
	second
	fieldCount
)

const maxYear = 9999

// civil refuses fields that time.Date would carry over, such as the 30th of February.
func civil(f [fieldCount]int) (time.Time, error) {
	t := time.Date(f[year], time.Month(f[month]), f[day], f[hour], f[minute], f[second], 0, time.UTC)
	if fieldsOf(t) != f {
		return t, fmt.Errorf("there is no such date and time as %04d-%02d-%02d %02d:%02d:%02d",
			f[year], f[month], f[day], f[hour], f[minute], f[second])
	}
	return t, checkYear(t)
}

func checkYear(t time.Time) error {
	if t.Year() < 1 || t.Year() > maxYear {
		return fmt.Errorf("a date must be in the years 1 to %d", maxYear)
	}
	return nil
}

func fieldsOf(t time.Time) [fieldCount]int {
	return [...]int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second()}
}

// scanner remembers a failure, so that its caller need only ask at the end.
type scanner struct {
	rest   string
	failed bool
}

func (s *scanner) accept(characters string) bool {
	if s.rest == "" || strings.IndexByte(characters, s.rest[0]) < 0 {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

func (s *scanner) expect(characters string) {
	if !s.accept(characters) {
		s.failed = true
	}
}

func (s *scanner) digits() int { return len(s.rest) - len(strings.TrimLeft(s.rest, "0123456789")) }

func (s *scanner) number(least, most int) int {
	length := min(s.digits(), most)
	n, _ := strconv.Atoi(s.rest[:length])
	s.rest = s.rest[length:]
	s.failed = s.failed || length < least
	return n
}

// Parse reads a date by a pattern, or without one a date that has its year first. The result is never nil.
func Parse(text, pattern string) (*DateTime, error) {
	if pattern == "" {
		date, err := parse(text)
		return &date, err
	}
	date, err := parseAs(text, pattern)
	return &date, err
}

// parse reads a date with its year first, as ISO 8601, XML Schema and Kinx write it.
func parse(text string) (DateTime, error) {
	s := scanner{rest: strings.TrimSpace(text)}
	var f [fieldCount]int
	if s.digits() == len("20200131") {
		f[year] = s.number(4, 4)
		f[month] = s.number(2, 2)
		f[day] = s.number(2, 2)
	} else {
		f[year] = s.number(4, 4)
		for field := month; field <= day; field++ {
			s.expect("-/")
			f[field] = s.number(1, 2)
		}
	}
	if s.accept("Tt ") {
		f[hour] = s.number(1, 2)
		s.expect(":")
		f[minute] = s.number(1, 2)
		if s.accept(":") {
			f[second] = s.number(1, 2)
			if s.accept(".,") {
				s.number(1, len(s.rest)) // a fraction of a second is dropped
			}
		}
	}
	zone := s.zone()
	if s.failed || s.rest != "" {
		return DateTime{}, fmt.Errorf(`%.80q is not a date like 2024-12-31 or 2024-12-31T23:59:00+01:00; `+
			`for another form give its pattern: DateTime.parse(text, "%%DD%%.%%MM%%.%%YYYY%%")`, text)
	}
	wall, err := civil(f)
	return DateTime{wall: wall, zone: zone}, err
}

func (s *scanner) zone() *time.Location {
	west := strings.HasPrefix(s.rest, "-")
	if s.accept("Zz") {
		return time.UTC
	} else if !s.accept("+-") {
		return time.Local
	}
	hours := s.number(2, 2)
	minutes := 0
	if s.accept(":") || s.rest != "" {
		minutes = s.number(2, 2)
	}
	s.failed = s.failed || hours > 23 || minutes > 59
	offset := (hours*60 + minutes) * 60
	if west {
		offset = -offset
	}
	return time.FixedZone("", offset)
}

// fieldLetters has the letter that stands for each field in a pattern.
var fieldLetters = [fieldCount]byte{year: 'Y', month: 'M', day: 'D', hour: 'h', minute: 'm', second: 's'}

// allowsWidth reports whether a pattern may repeat a field's letter so often.
func allowsWidth(field, width int) bool {
	switch field {
	case year:
		return width == 2 || width == 4
	case month:
		return width <= 4
	}
	return width <= 2
}

// placeholder reads the like of %DD% from the start of a pattern. The width is 0 if there is none.
func placeholder(pattern string) (field, width int) {
	if len(pattern) < len("%D%") || pattern[0] != '%' {
		return 0, 0
	}
	field = slices.Index(fieldLetters[:], pattern[1])
	after := strings.TrimLeft(pattern[1:], pattern[1:2])
	width = len(pattern) - 1 - len(after)
	if field < 0 || !strings.HasPrefix(after, "%") || !allowsWidth(field, width) {
		return 0, 0
	}
	return field, width
}

func monthName(m time.Month, width int) string {
	if width == len("MMM") {
		return m.String()[:width]
	}
	return m.String()
}

func format(t time.Time, pattern string) string {
	var out []byte
	f := fieldsOf(t)
	for pattern != "" {
		field, width := placeholder(pattern)
		switch {
		case width == 0:
			out = append(out, pattern[0])
			pattern = pattern[1:]
			continue
		case field == month && width > 2:
			out = append(out, monthName(t.Month(), width)...)
		case field == year && width == 2:
			out = fmt.Appendf(out, "%02d", f[year]%100)
		default:
			out = fmt.Appendf(out, "%0*d", width, f[field])
		}
		pattern = pattern[width+2:]
	}
	return string(out)
}

// parseAs reads what format writes. It will not guess a century.
func parseAs(text, pattern string) (DateTime, error) {
	if !strings.Contains(pattern, "%YYYY%") || strings.Contains(pattern, "%YY%") {
		return DateTime{}, fmt.Errorf("the pattern %.80q needs the whole year, %%YYYY%%", pattern)
	}
	s := scanner{rest: strings.TrimSpace(text)}
	f := [fieldCount]int{month: 1, day: 1}
	for rest := pattern; rest != ""; {
		field, width := placeholder(rest)
		switch {
		case width == 0:
			s.expect(rest[:1])
			rest = rest[1:]
			continue
		case field == year:
			f[year] = s.number(width, width)
		case width > 2:
			f[month] = s.month(width)
		default:
			f[field] = s.number(1, 2)
		}
		rest = rest[width+2:]
	}
	if s.failed || s.rest != "" {
		return DateTime{}, fmt.Errorf("%.80q is not a date of the form %.80q", text, pattern)
	}
	wall, err := civil(f)
	return DateTime{wall: wall, zone: time.Local}, err
}

func (s *scanner) month(width int) int {
	for m := time.January; m <= time.December; m++ {
		if name := monthName(m, width); strings.EqualFold(s.rest[:min(len(name), len(s.rest))], name) {
			s.rest = s.rest[len(name):]
			return int(m)
		}
	}
	s.failed = true
	return 0
}
