package csl

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// dateUnit is a part of a date, from the largest to the smallest.
type dateUnit int

const (
	year dateUnit = iota
	month
	day
)

type dateElement struct {
	look
	variable, delimiter string
	// form names one of the locale's formats, or is "" if the parts are the format.
	form string
	// smallest is the last unit of the locale's format that is printed.
	smallest dateUnit
	parts    []datePart
}

type datePart struct {
	look
	unit                 dateUnit
	form, rangeDelimiter string
}

func (r *styleReader) date(n *xmlsrc.Node) *dateElement {
	e := &dateElement{
		look:      r.look(n),
		variable:  attribute(n, "variable"),
		delimiter: attribute(n, "delimiter"),
		form:      r.choice(n, "form", "", "text", "numeric"),
	}
	shown := r.choice(n, "date-parts", "year-month-day", "year-month", "year")
	e.smallest = dateUnit(slices.Index([]string{"year", "year-month", "year-month-day"}, shown))
	units := []string{"year", "month", "day"}
	for _, child := range elementsIn(n) {
		e.parts = append(e.parts, datePart{
			look:           r.look(child),
			unit:           dateUnit(slices.Index(units, r.choice(child, "name", units...))),
			form:           r.choice(child, "form", "", "long", "short", "numeric", "numeric-leading-zeros", "ordinal"),
			rangeDelimiter: attribute(child, "range-delimiter"),
		})
	}
	return e
}

// localized returns the locale's format, with what the element changes in it.
func (e *dateElement) localized(l *locale) *dateElement {
	base := l.dates[e.form]
	if base == nil {
		return e
	}
	format := &dateElement{look: base.look, variable: e.variable, delimiter: base.delimiter}
	for _, part := range base.parts {
		for _, own := range e.parts {
			if own.unit == part.unit {
				part.form = cmp.Or(own.form, part.form)
				part.rangeDelimiter = cmp.Or(own.rangeDelimiter, part.rangeDelimiter)
				part.textCase = cmp.Or(own.textCase, part.textCase)
				part.stripPeriods = own.stripPeriods || part.stripPeriods
				if own.marks != nil {
					part.marks = own.marks
				}
			}
		}
		if part.unit <= e.smallest {
			format.parts = append(format.parts, part)
		}
	}
	// The suffix of the last part led to one that is now left out.
	if last := len(format.parts) - 1; last >= 0 && format.parts[last].unit != base.parts[len(base.parts)-1].unit {
		if isOnlyPunctuation(format.parts[last].suffix) {
			format.parts[last].suffix = ""
		}
	}
	return format
}

func isOnlyPunctuation(affix string) bool {
	return slices.Contains([]string{" ", ", ", "/", "-"}, affix)
}

func (e *dateElement) render(s *scope, to []rich.Text) []rich.Text {
	date := s.work.Dates[e.variable]
	// The day on which a page was read does not tell a reader which work is meant.
	if date.IsZero() || s.isUsedUp(e.variable) || s.isComparing && e.variable == "accessed" {
		s.ask(e.variable, false)
		return to
	}
	format := e.localized(s.locale)
	var text rich.Text
	switch {
	case date.Literal != "" && !format.has(year):
	case s.sorting != nil:
		text = rich.Of(sortableDate(date, format.has))
	case date.Literal != "":
		text = rich.Join("", rich.Parse(date.Literal), format.yearSuffix(s))
	case date.IsRange:
		text = format.span(s, date)
	default:
		text = format.join(s, format.parts, date.From)
	}
	if format != e {
		text = format.format(s, text)
	}
	s.ask(e.variable, len(text) > 0)
	return appendText(to, e.dress(s, text))
}

func (e *dateElement) has(unit dateUnit) bool {
	return slices.ContainsFunc(e.parts, func(p datePart) bool { return p.unit == unit })
}

func (e *dateElement) yearSuffix(s *scope) rich.Text {
	if e.variable == "accessed" {
		return nil
	}
	return s.impliedYearSuffix()
}

func (e *dateElement) join(s *scope, parts []datePart, d Day) rich.Text {
	var texts []rich.Text
	for _, part := range parts {
		text := rich.Of(part.words(s, d))
		if part.unit == year && text != nil {
			text = rich.Join("", text, e.yearSuffix(s))
		}
		texts = append(texts, part.dress(s, text))
	}
	return rich.Join(e.delimiter, texts...)
}

// span prints the parts that differ twice, and the others once: 3–5 May 2001.
func (e *dateElement) span(s *scope, date Date) rich.Text {
	largest := day
	switch {
	case date.From.Year != date.To.Year:
		largest = year
	case date.From.Month != date.To.Month || date.From.Season != date.To.Season:
		largest = month
	}
	start, end := len(e.parts), 0
	dash := "–"
	for i, part := range e.parts {
		if part.unit >= largest {
			start = min(start, i)
			end = i + 1
		}
		if part.unit == largest {
			dash = cmp.Or(part.rangeDelimiter, dash)
		}
	}
	from := partsKnown(s, e.parts[min(start, end):end], date.From)
	if len(from) == 0 {
		return e.join(s, e.parts, date.From)
	}
	from[len(from)-1].suffix = ""
	to := partsKnown(s, e.parts[start:end], date.To)
	if len(to) > 0 {
		to[0].prefix = ""
	}
	before := e.join(s, e.parts[:start], date.From)
	both := rich.Join("", e.join(s, from, date.From), rich.Of(dash), e.join(s, to, date.To))
	return rich.Join(e.delimiter, before, both, e.join(s, e.parts[end:], date.From))
}

func partsKnown(s *scope, parts []datePart, d Day) []datePart {
	return slices.DeleteFunc(slices.Clone(parts), func(p datePart) bool { return p.words(s, d) == "" })
}

func (p *datePart) words(s *scope, d Day) string {
	switch {
	case p.unit == year:
		return p.year(s.locale, d.Year)
	case p.unit == month && d.Season != 0:
		return s.locale.word("season-" + twoDigits(d.Season))
	case p.unit == month && d.Month != 0:
		if p.form == "numeric" || p.form == "numeric-leading-zeros" {
			return p.digits(d.Month)
		}
		return s.locale.term("month-"+twoDigits(d.Month), cmp.Or(p.form, "long"), false)
	case p.unit == day && d.Day != 0:
		if p.form == "ordinal" && (d.Day == 1 || !s.locale.options["limit-day-ordinals-to-day-1"]) {
			return s.numeral(strconv.Itoa(d.Day), "ordinal", "month-"+twoDigits(d.Month))
		}
		return p.digits(d.Day)
	}
	return ""
}

func (p *datePart) digits(number int) string {
	if p.form == "numeric-leading-zeros" {
		return twoDigits(number)
	}
	return strconv.Itoa(number)
}

func (p *datePart) year(l *locale, number int) string {
	switch {
	case number == 0:
		return ""
	case number < 0:
		return strconv.Itoa(-number) + l.word("bc")
	case number < 1000:
		return strconv.Itoa(number) + l.word("ad")
	case p.form == "short":
		return twoDigits(number % 100)
	}
	return strconv.Itoa(number)
}

// sortableDate writes those units of a date that are wanted as digits, which sort as the dates do.
func sortableDate(date Date, isWanted func(dateUnit) bool) string {
	// This makes the years before Christ positive.
	const epoch = 100000
	digits := func(d Day) string {
		units := [...]int{year: d.Year + epoch, month: d.Month, day: d.Day}
		for unit := range units {
			if !isWanted(dateUnit(unit)) {
				units[unit] = 0
			}
		}
		if units == [3]int{} {
			return ""
		}
		return fmt.Sprintf("%06d%02d%02d", units[year], units[month], units[day])
	}
	switch {
	case date.IsZero():
		return ""
	case len(date.Literal) >= 4 && isDigits(date.Literal[:4]):
		// This is such as "1851–52".
		return digits(Day{Year: numberOrZero(date.Literal[:4])}) + date.Literal[4:]
	case date.Literal != "":
		return date.Literal
	case date.IsRange:
		return digits(date.From) + digits(date.To)
	}
	return digits(date.From)
}
