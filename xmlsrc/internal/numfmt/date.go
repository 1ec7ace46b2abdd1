package numfmt

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

const (
	secondsPerDay = 24 * 60 * 60
	// phantomLeapDay is 29 February 1900, which spreadsheets count although there was no such day.
	phantomLeapDay = 60
	// daysToYear10000 is where the dates of a spreadsheet end.
	daysToYear10000 = 2958466
)

var errNoDate = errors.New("the number is outside the range of dates")

// moment is a number of days, rounded to what a section shows.
type moment struct {
	time.Time
	seconds int64
	// subseconds has a digit for each place that is shown.
	subseconds string
}

func (e Epoch) dayZero(days int64) time.Time {
	switch {
	case e == From1904:
		return time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	case days < phantomLeapDay:
		return time.Date(1899, time.December, 31, 0, 0, 0, 0, time.UTC)
	}
	return time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
}

// Days returns the number that a spreadsheet has for a date and time in UTC.
func (e Epoch) Days(t time.Time) float64 {
	seconds := t.Unix() - e.dayZero(0).Unix()
	seconds = t.Unix() - e.dayZero(seconds/secondsPerDay).Unix()
	return (float64(seconds) + float64(t.Nanosecond())/1e9) / secondsPerDay
}

func momentOf(days float64, epoch Epoch, places int) moment {
	ticksPerSecond := int64(math.Pow10(places))
	ticks := int64(math.Round(days * secondsPerDay * float64(ticksPerSecond)))
	m := moment{seconds: ticks / ticksPerSecond, subseconds: padded(ticks%ticksPerSecond, places)}
	m.Time = time.Unix(epoch.dayZero(m.seconds/secondsPerDay).Unix()+m.seconds, 0).UTC()
	return m
}

func padded(number int64, width int) string {
	digits := strconv.FormatInt(number, 10)
	return strings.Repeat("0", max(width-len(digits), 0)) + digits
}

// showsDay tells a date from a time of day or a duration.
func (s *section) showsDay() bool {
	for _, t := range s.tokens {
		if t.kind == dateField && !strings.ContainsAny(t.text, "hns") {
			return true
		}
	}
	return false
}

// date writes a date, a time of day or a duration, the last two without their sign.
func (s *section) date(days float64, epoch Epoch) (shown, value string, err error) {
	const mostPlaces = 3
	showsDay := s.showsDay()
	// The first day of 1900 is day 1. An empty cell that a formula has copied is day 0, and shows as 0 January.
	isBeforeDates := days < 0 || epoch == From1900 && (days < 1 || int(days) == phantomLeapDay)
	if math.Abs(days) >= daysToYear10000 || showsDay && isBeforeDates {
		return "", "", errNoDate
	}
	m := momentOf(math.Abs(days), epoch, min(s.count(subsecond), mostPlaces))
	var out strings.Builder
	subseconds := m.subseconds + strings.Repeat("0", s.count(subsecond))
	for _, t := range s.tokens {
		text := t.text
		switch t.kind {
		case dateField:
			text, err = s.field(m, t.text)
		case elapsed:
			text = padded(m.seconds/secondsIn(t.text[0]), len(t.text))
		case halfOfDay:
			text = strings.Split(t.text, "/")[m.Hour()/12]
			if len(text) == len("AM") {
				text = strings.ToUpper(text)
			}
		case subsecond:
			text, subseconds = subseconds[:1], subseconds[1:]
		}
		if err != nil {
			return "", "", err
		}
		out.WriteString(text)
	}
	return out.String(), s.dateValue(m, days), nil
}

func (s *section) dateValue(m moment, days float64) string {
	switch {
	case s.has(elapsed) || days < 0:
		return plain(days)
	case days < 1 && !s.showsDay():
		return m.Format(time.TimeOnly)
	case m.seconds%secondsPerDay == 0:
		return m.Format(time.DateOnly)
	}
	return m.Format("2006-01-02T15:04:05")
}

func secondsIn(unit byte) int64 {
	switch unit {
	case 'h':
		return 60 * 60
	case 'm':
		return 60
	}
	return 1
}

// field writes what a run of one letter stands for.
func (s *section) field(m moment, run string) (string, error) {
	width := len(run)
	twoDigits := func(number int) (string, error) { return padded(int64(number), min(width, 2)), nil }
	switch letter := run[0]; {
	case letter == 'h' && s.has(halfOfDay):
		return twoDigits((m.Hour()+11)%12 + 1)
	case letter == 'h':
		return twoDigits(m.Hour())
	case letter == 'n':
		return twoDigits(m.Minute())
	case letter == 's':
		return twoDigits(m.Second())
	case (letter == 'g' || letter == 'e') && s.isJapanese():
		return eraField(m.Time, run), nil
	case s.hasOtherCalendar():
		return "", errors.New("its calendar is not supported")
	case letter == 'y' && width <= 2:
		return padded(int64(m.Year()%100), 2), nil
	case letter == 'y':
		return strconv.Itoa(m.Year()), nil
	case letter == 'm' && width <= 2:
		return twoDigits(int(m.Month()))
	case letter == 'd' && width <= 2:
		return twoDigits(m.Day())
	case letter == 'm' || letter == 'd' || letter == 'a':
		return s.name(m.Time, run)
	}
	return "", fmt.Errorf("%s is for a calendar that is not supported", run)
}
