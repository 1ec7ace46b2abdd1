package csl

import (
	"cmp"
	"strings"
)

// ranges gives each range in a value its dash. Those of pages are shortened or expanded as the style says.
func (s *scope) ranges(value string, arePages bool) string {
	dash := "–"
	format := ""
	if arePages {
		dash = cmp.Or(s.locale.word("page-range-delimiter"), dash)
		format = s.style.pageRangeFormat
	}
	span := patterns().span
	return span.ReplaceAllStringFunc(value, func(written string) string {
		ends := span.FindStringSubmatch(written)
		from, to := ends[1], ends[2]
		// More than two parts are an identifier, or pages that are numbered by chapter.
		if ends[3] != "" || !looksLikeNumber(from) || !looksLikeNumber(to) {
			return written
		}
		fromPrefix, fromDigits := cutFinalDigits(from)
		toPrefix, toDigits := cutFinalDigits(to)
		switch {
		case fromDigits == "" || toDigits == "":
			return from + dash + to
		case fromPrefix != toPrefix && strings.Contains(written, "–"):
			return from + dash + to
		case fromPrefix != toPrefix:
			return from + "-" + to
		case format == "":
			return from + dash + to
		}
		if missing := len(fromDigits) - len(toDigits); missing > 0 {
			toDigits = fromDigits[:missing] + toDigits
		}
		if len(toDigits) == len(fromDigits) && toDigits <= fromDigits {
			return from + dash + to
		}
		short := shortenedEnd(fromDigits, toDigits, format)
		if short == toDigits {
			short = toPrefix + short
		}
		return from + dash + short
	})
}

func cutFinalDigits(word string) (prefix, digits string) {
	prefix = strings.TrimRight(word, "0123456789")
	return prefix, word[len(prefix):]
}

// shortenedEnd returns those digits of a range's last page that a format prints.
func shortenedEnd(from, to, format string) string {
	if len(from) != len(to) || format == "expanded" {
		return to
	}
	changed := len(to)
	for changed > 1 && from[len(to)-changed] == to[len(to)-changed] {
		changed--
	}
	keep := func(digits int) string { return to[max(len(to)-digits, 0):] }
	switch {
	case format == "minimal":
		return keep(changed)
	case format == "minimal-two":
		return keep(max(changed, 2))
	// The rest are Chicago's rules.
	case len(from) <= 2 || strings.HasSuffix(from, "00"):
		return to
	case format != "chicago-16" && len(from) == 4 && changed >= 3:
		return to
	case from[len(from)-2] == '0':
		return keep(changed)
	}
	return keep(max(changed, 2))
}
