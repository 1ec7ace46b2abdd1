package diag

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Likeness says how likely it is that one name was written for another.
type Likeness uint8

const (
	// Unlike names are different words, such as tax and fax, or line1 and line2.
	Unlike Likeness = iota
	// Akin names may be a slip, or two words, such as item and items.
	Akin
	// Slip is for names that are hardly ever both meant, such as pirce and price, or custmer and customer.
	Slip
)

// The lengths from which one wrong letter, and two, leave a name recognisable.
const (
	longName     = 5
	veryLongName = 9
)

// Resemblance is stricter than [Suggest], since it decides whether there is a fault at all.
func Resemblance(a, b string) Likeness {
	if len(a) > longestMisspelling || len(b) > longestMisspelling {
		return Unlike
	}
	x, y := essence(a), essence(b)
	length := max(len(x), len(y))
	if length < 2 || length-min(len(x), len(y)) > 2 {
		return Unlike
	}
	before, restX, restY, after := difference(x, y)
	differs := max(len(restX), len(restY))
	switch {
	case differs == 0:
		return Slip
	case length < 3 || slices.ContainsFunc(restX, unicode.IsDigit) || slices.ContainsFunc(restY, unicode.IsDigit):
		return Unlike
	case len(restX) == 2 && len(restY) == 2 && restX[0] == restY[1] && restX[1] == restY[0]:
		return Slip
	case differs == 1 && length >= longName && before > 0 && after > 0:
		return Slip
	case differs == 1 && length >= longName && before > 0 && len(x) != len(y) && string(restX)+string(restY) != "s":
		return Slip // the last letter is lost or added, and makes no plural
	case differs == 1 && (length >= longName || before > 0):
		return Akin
	case length >= veryLongName && before > 1 && levenshtein.ComputeDistance(string(restX), string(restY)) == 2:
		return Akin
	}
	return Unlike
}

// essence drops what differs between unitPrice, UnitPrice and unit_price.
func essence(name string) []rune {
	isJoiner := func(r rune) bool { return r == '_' || r == '-' || r == '.' }
	return slices.DeleteFunc([]rune(strings.ToLower(name)), isJoiner)
}

// difference returns what is left of two names without the start and the end that they share, and the lengths of those.
func difference(x, y []rune) (before int, restX, restY []rune, after int) {
	shortest := min(len(x), len(y))
	for before < shortest && x[before] == y[before] {
		before++
	}
	for before+after < shortest && x[len(x)-1-after] == y[len(y)-1-after] {
		after++
	}
	return before, x[before : len(x)-after], y[before : len(y)-after], after
}
