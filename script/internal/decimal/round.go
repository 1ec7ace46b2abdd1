package decimal

import (
	"cmp"
	"math/big"
	"strings"
)

// Rounding says which neighbour a number between two goes to.
type Rounding uint8

// The ways to round. Up and down are away from zero and toward it.
const (
	HalfUp Rounding = iota
	HalfEven
	HalfDown
	Up
	Down
	Ceiling
	Floor
)

var roundingNames = []string{"half-up", "half-even", "half-down", "up", "down", "ceiling", "floor"}

// goesAway reports whether a truncated number moves away from zero. What was cut off is not zero,
// and half is how it compares with a half.
func (r Rounding) goesAway(sign, half int, odd bool) bool {
	switch r {
	case HalfUp:
		return half >= 0
	case HalfEven:
		return half > 0 || half == 0 && odd
	case HalfDown:
		return half > 0
	case Ceiling:
		return sign > 0
	case Floor:
		return sign < 0
	}
	return r == Up
}

func (r Rounding) quotient(x, y *big.Int) *big.Int {
	quotient, rest := new(big.Int).QuoRem(x, y, new(big.Int))
	sign := x.Sign() * y.Sign()
	if rest.Sign() != 0 && r.goesAway(sign, rest.Lsh(rest, 1).CmpAbs(y), quotient.Bit(0) == 1) {
		quotient.Add(quotient, big.NewInt(int64(sign)))
	}
	return quotient
}

// round gives exactly so many places. Fewer than none round to tens, hundreds and so on.
func (d Decimal) round(places int, rounding Rounding) (Decimal, error) {
	cut := d.scale - places
	switch {
	case cut <= 0:
		return add(d, Decimal{scale: places})
	case d.large == nil && cut <= smallDigits && places >= 0:
		unit := smallPower(cut)
		kept := d.small / unit
		rest := magnitude(d.small % unit)
		if rest != 0 && rounding.goesAway(d.sign(), cmp.Compare(2*rest, uint64(unit)), kept&1 == 1) {
			kept += int64(d.sign())
		}
		return Decimal{small: kept, scale: places}, nil
	}
	kept := rounding.quotient(d.bigAt(d.scale), power(cut))
	return fromBig(kept.Mul(kept, power(max(-places, 0))), max(places, 0))
}

// trim drops the zeros that end the fraction, but keeps at least so many places.
func (d Decimal) trim(least int) Decimal {
	_, fraction := d.digits()
	places := max(len(strings.TrimRight(fraction, "0")), least)
	if places >= d.scale {
		return d
	}
	kept := Down.quotient(d.bigAt(d.scale), power(d.scale-places))
	if kept.BitLen() < 64 {
		return Decimal{small: kept.Int64(), scale: places}
	}
	return Decimal{large: kept, scale: places}
}
