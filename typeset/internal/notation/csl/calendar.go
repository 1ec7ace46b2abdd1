package csl

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
)

// Date is a day, a month or a year, or a range of them.
type Date struct {
	From, To Day
	// IsRange with a To that is zero is a range that has not ended.
	IsRange     bool
	IsUncertain bool
	// Literal is printed in place of a date that has no parts, such as "forthcoming".
	Literal string
}

// Day has 0 for each part that is not known. A season stands in for the month.
type Day struct {
	Year, Month, Day int
	// Season counts from 1 for spring.
	Season int
}

// IsZero reports whether there is nothing to print.
func (d Date) IsZero() bool { return d.From == Day{} && d.Literal == "" }

// dayOf takes the months from 13 to 24 as seasons, as CSL-JSON and ISO 8601 number them.
func dayOf(year, month, day int) Day {
	switch {
	case month >= 13 && month <= 24:
		return Day{Year: year, Season: (month-13)%4 + 1}
	case month < 1 || month > 12:
		return Day{Year: year}
	}
	return Day{Year: year, Month: month, Day: max(day, 0)}
}

var isoDay = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(-?\d{1,4})(?:-(\d\d?)(?:-(\d\d?)(?:T[\d:.+Z-]*)?)?)?$`)
})

// ParseDate reads "2001-05-17", "2001/2003", "1850~" or "17 May 2001". Anything else is a literal date.
func ParseDate(text string) Date {
	text = strings.TrimSpace(text)
	certain := strings.TrimRight(text, "~?%")
	first, second, isRange := strings.Cut(strings.ReplaceAll(certain, "–", "/"), "/")
	from, isDay := parseDay(first)
	to, endsOnDay := parseDay(second)
	isOpen := second == "" || second == ".."
	if !isDay || !endsOnDay && !isOpen || endsOnDay && to.Year < from.Year {
		return Date{Literal: text}
	}
	return Date{From: from, To: to, IsRange: isRange, IsUncertain: certain != text}
}

func parseDay(text string) (Day, bool) {
	text = strings.TrimSpace(text)
	if match := isoDay().FindStringSubmatch(text); match != nil {
		month := numberOrZero(match[2])
		day := dayOf(numberOrZero(match[1]), month, numberOrZero(match[3]))
		return day, day.Year != 0 && day.Day <= 31 && (month <= 12 || month >= 21 && month <= 24)
	}
	var year, month, day int
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		number := numberOrZero(word)
		switch {
		case number > 31 && year == 0:
			year = number
		case number > 0 && number <= 31 && day == 0:
			day = number
		case MonthNamed(word) != 0 && month == 0:
			month = MonthNamed(word)
		default:
			return Day{}, false
		}
	}
	return dayOf(year, month, day), year != 0 && month != 0
}

// DayIn reads the month and day of a year from words such as "5 June", "June 5" or "6 5". It passes any others.
func DayIn(year int, text string) Day {
	var month, day int
	words := strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	for _, word := range words {
		month = cmp.Or(month, MonthNamed(word))
	}
	for _, word := range words {
		number := numberOrZero(word)
		if month == 0 {
			month = number
		} else if day == 0 && number <= 31 {
			day = number
		}
	}
	return dayOf(year, month, day)
}

// MonthNamed returns the number of an English month or its abbreviation, 21 to 24 for a season, or else 0.
func MonthNamed(word string) int {
	word = strings.ToLower(strings.TrimSuffix(word, "."))
	for month := time.January; month <= time.December; month++ {
		if len(word) >= 3 && strings.HasPrefix(strings.ToLower(month.String()), word) {
			return int(month)
		}
	}
	switch word {
	case "spring":
		return 21
	case "summer":
		return 22
	case "autumn", "fall":
		return 23
	case "winter":
		return 24
	}
	return 0
}

func numberOrZero(text string) int {
	number, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return 0
	}
	return number
}
