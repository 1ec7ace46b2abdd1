package decimal

import "github.com/kitty-typeset/kitty/internal/locale"

// This file gives Go the commonest of a script's conversions, with their default options.

// OwnPlaces stands for as many places as a number has.
const OwnPlaces = -1

// ParseIn reads a number as a locale writes it.
func ParseIn(text, tag string) (Decimal, error) {
	l, err := locale.Find(tag)
	if err != nil {
		return Decimal{}, err
	}
	plain, err := l.PlainNumber(text)
	if err != nil {
		return Decimal{}, err
	}
	return Parse(plain)
}

// Round returns the number with exactly so many places. Halves go away from zero.
func (d Decimal) Round(places int) (Decimal, error) { return d.round(places, HalfUp) }

// Format writes the number as a locale does.
func (d Decimal) Format(places int, tag string) (string, error) {
	return d.localize(tag, places, locale.NumberStyle{})
}

// Percent writes a hundred times the number, with the locale's sign.
func (d Decimal) Percent(places int, tag string) (string, error) {
	hundredfold, err := d.shift(2)
	if err != nil {
		return "", err
	}
	return hundredfold.localize(tag, places, locale.NumberStyle{Form: locale.Percent})
}

// Money writes an amount with the places of its currency.
func (d Decimal) Money(currency, tag string) (string, error) {
	places, err := locale.CurrencyPlaces(currency)
	if err != nil {
		return "", err
	}
	return d.localize(tag, places, locale.NumberStyle{Form: locale.Money, Currency: currency})
}

func (d Decimal) localize(tag string, places int, style locale.NumberStyle) (string, error) {
	l, err := locale.Find(tag)
	if err != nil {
		return "", err
	}
	if places == OwnPlaces {
		places = d.scale
	}
	return d.write(l, places, HalfUp, style)
}
