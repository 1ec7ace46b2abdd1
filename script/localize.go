package script

import (
	"github.com/kitty-typeset/kitty/script/internal/datetime"
	"github.com/kitty-typeset/kitty/script/internal/decimal"
)

// DateTime is a script's date and time.
type DateTime = datetime.DateTime

// OwnPlaces tells [Decimal.Format] and [Decimal.Percent] to keep the places that a number has.
const OwnPlaces = decimal.OwnPlaces

// ParseDecimalIn reads a number as a locale writes it.
func ParseDecimalIn(text, locale string) (Decimal, error) { return decimal.ParseIn(text, locale) }

// ParseDate reads a date by a pattern such as %DD%.%MM%.%YYYY%, or without one a date that has its year first.
func ParseDate(text, pattern string) (*DateTime, error) { return datetime.Parse(text, pattern) }
