package locale

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Form is a kind of number that locales have a pattern for.
type Form uint8

// The forms. Accounting is Money, with debts in parentheses where that is the custom.
const (
	Plain Form = iota
	Percent
	Money
	Accounting
	formCount
)

// Symbol says how money shows its currency.
type Symbol uint8

// The ways to show a currency: as in €, as in EUR, or not at all.
const (
	Sign Symbol = iota
	Code
	NoSymbol
)

// NumberStyle says how to write a number.
type NumberStyle struct {
	Form Form
	// Currency is an ISO 4217 code, for Money and Accounting.
	Currency  string
	Symbol    Symbol
	Ungrouped bool
}

const (
	currencyMark = "¤"
	noBreakSpace = "\u00a0"
)

type numberPattern struct {
	positive, negative affixes
	decimal, group     string
	// primary is the size of the group before the point, and secondary that of the others.
	primary, secondary int
	// groupFrom is the fewest digits that are grouped.
	groupFrom int
}

type affixes struct{ prefix, suffix string }

func (l *Locale) prepareNumbers() {
	if digits := l.fields["digits"]; digits != "0123456789" {
		l.digits = []rune(digits)
	}
	signs := strings.NewReplacer("-", l.fields["minus"], "%", l.fields["percentSign"])
	split := func(pattern string) (affixes, string) {
		start := strings.IndexAny(pattern, "#0")
		end := strings.LastIndexAny(pattern, "#0") + 1
		return affixes{signs.Replace(pattern[:start]), signs.Replace(pattern[end:])}, pattern[start:end]
	}
	for form, key := range [formCount]string{"plain", "percent", "money", "accounting"} {
		p := numberPattern{decimal: l.fields["decimal"], group: l.fields["group"]}
		if Form(form) >= Money {
			p.decimal = l.fields["moneyDecimal"]
			p.group = l.fields["moneyGroup"]
		}
		positive, negative, explicit := strings.Cut(l.fields[key], ";")
		if !explicit {
			negative = "-" + positive
		}
		var number string
		p.negative, _ = split(negative)
		p.positive, number = split(positive)
		whole, _, _ := strings.Cut(number, ".")
		if groups := strings.Split(whole, ",")[1:]; len(groups) > 0 {
			p.primary = len(groups[len(groups)-1])
			p.secondary = len(groups[0])
			p.groupFrom = p.primary + int(l.fields["leastGroup"][0]-'0')
		}
		l.patterns[form] = p
	}
}

// Number writes the number with these ASCII digits before and after its point.
func (l *Locale) Number(negative bool, whole, fraction string, style NumberStyle) string {
	p := &l.patterns[style.Form]
	around := p.positive
	if negative {
		around = p.negative
	}
	if style.Form >= Money {
		around = around.withCurrency(l.symbol(style))
	}
	var out strings.Builder
	out.Grow(len(around.prefix) + 2*len(whole) + len(p.decimal) + len(fraction) + len(around.suffix))
	out.WriteString(around.prefix)
	if !style.Ungrouped && p.primary > 0 && len(whole) >= p.groupFrom {
		for len(whole) > p.primary {
			size := (len(whole)-p.primary-1)%p.secondary + 1 // only the first group can be short
			l.writeDigits(&out, whole[:size])
			out.WriteString(p.group)
			whole = whole[size:]
		}
	}
	l.writeDigits(&out, whole)
	if fraction != "" {
		out.WriteString(p.decimal)
		l.writeDigits(&out, fraction)
	}
	out.WriteString(around.suffix)
	return out.String()
}

func (l *Locale) symbol(style NumberStyle) string {
	if style.Symbol == NoSymbol {
		return ""
	}
	if sign, ok := l.fields[style.Currency]; ok && style.Symbol == Sign {
		return sign
	}
	return style.Currency
}

// withCurrency parts a symbol from the digits where a letter would touch them, as CLDR's currency spacing says.
func (a affixes) withCurrency(symbol string) affixes {
	if symbol == "" {
		drop := strings.NewReplacer(currencyMark+noBreakSpace, "", noBreakSpace+currencyMark, "", currencyMark, "")
		return affixes{drop.Replace(a.prefix), drop.Replace(a.suffix)}
	}
	last, _ := utf8.DecodeLastRuneInString(symbol)
	if strings.HasSuffix(a.prefix, currencyMark) && !unicode.IsSymbol(last) {
		a.prefix += noBreakSpace
	}
	first, _ := utf8.DecodeRuneInString(symbol)
	if strings.HasPrefix(a.suffix, currencyMark) && !unicode.IsSymbol(first) {
		a.suffix = noBreakSpace + a.suffix
	}
	return affixes{strings.Replace(a.prefix, currencyMark, symbol, 1),
		strings.Replace(a.suffix, currencyMark, symbol, 1)}
}

// PlainNumber rewrites a number from the locale's form to that of -1234.56. Separators must stand
// where the locale puts them, so that a number written for another locale is refused, not misread.
func (l *Locale) PlainNumber(text string) (string, error) {
	p := &l.patterns[Plain]
	rest := strings.TrimSpace(strings.Map(l.asTyped, text))
	sign := ""
	if strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, "+") {
		sign, rest = rest[:1], rest[1:]
	}
	whole, fraction, _ := strings.Cut(rest, p.decimal)
	groups := strings.Split(whole, strings.Map(l.asTyped, p.group))
	whole = strings.Join(groups, "")
	if digits := whole + fraction; digits == "" || strings.Trim(digits, "0123456789") != "" || !p.admits(groups) {
		return "", fmt.Errorf("%.80q is not a number as the locale %s writes one, which is like %s",
			text, l.tag, l.Number(false, "1234567", "89", NumberStyle{}))
	}
	return sign + whole + "." + fraction, nil
}

// asTyped maps a character of a number to what a keyboard has for it, and drops marks of direction.
func (l *Locale) asTyped(r rune) rune {
	switch digit := slices.Index(l.digits, r); {
	case digit >= 0:
		return '0' + rune(digit)
	case r == '−':
		return '-'
	case r == '’':
		return '\''
	case unicode.Is(unicode.Zs, r):
		return ' '
	case unicode.Is(unicode.Bidi_Control, r):
		return -1
	}
	return r
}

// admits reports whether the groups of digits before the point have the sizes that the pattern gives them.
func (p *numberPattern) admits(groups []string) bool {
	last := len(groups) - 1
	if last == 0 {
		return true
	}
	first := groups[0]
	return first != "" && first[0] != '0' && len(first) <= p.secondary && len(groups[last]) == p.primary &&
		!slices.ContainsFunc(groups[1:last], func(group string) bool { return len(group) != p.secondary })
}
