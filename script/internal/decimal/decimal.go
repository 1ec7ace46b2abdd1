// Package decimal is exact decimal arithmetic for money, and the Decimal that scripts see.
// How a locale writes a number is for package locale to know.
package decimal

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"sync"
)

const (
	// MaxDigits bounds both the digits of a number and its places.
	MaxDigits = 20_000
	// maxBits holds MaxDigits digits, and at most one more. A digit takes 3.322 bits.
	maxBits = MaxDigits*3322/1000 + 1
	// quotientDigits is the least precision of a quotient that does not end, as in IEEE 754's decimal128.
	quotientDigits = 34
	// smallDigits always fit an int64.
	smallDigits = 18
)

var (
	errTooLong = errors.New(
		"a Decimal cannot have more than 20,000 digits; round the numbers that it is made from")
	errDivideByZero = errors.New("a Decimal was divided by zero")
)

// Decimal is an integer, the coefficient, divided by ten to the power of its scale. It is immutable.
type Decimal struct {
	// large is the coefficient when small cannot be: beyond an int64, or math.MinInt64, which has no negation.
	large *big.Int
	small int64
	scale int
}

func fromInt(i int64) Decimal {
	if i == math.MinInt64 {
		return Decimal{large: big.NewInt(i)}
	}
	return Decimal{small: i}
}

func fromBig(coefficient *big.Int, scale int) (Decimal, error) {
	switch {
	case scale > MaxDigits || coefficient.BitLen() > maxBits:
		return Decimal{}, errTooLong
	case coefficient.BitLen() < 64:
		return Decimal{small: coefficient.Int64(), scale: scale}, nil
	}
	return Decimal{large: coefficient, scale: scale}, nil
}

// fromDouble takes the shortest decimal that reads as f, so 0.1 is one tenth.
func fromDouble(f float64) (Decimal, error) {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return Decimal{}, fmt.Errorf("%v is not a decimal number", f)
	}
	return Parse(strconv.FormatFloat(f, 'f', -1, 64))
}

// Parse reads a sign, digits with at most one point, and an exponent. White space around them is ignored.
func Parse(text string) (Decimal, error) {
	rest := strings.TrimSpace(text)
	negative := strings.HasPrefix(rest, "-")
	if negative || strings.HasPrefix(rest, "+") {
		rest = rest[1:]
	}
	whole, rest := cutDigits(rest)
	fraction := ""
	if strings.HasPrefix(rest, ".") {
		fraction, rest = cutDigits(rest[1:])
	}
	var exponent int64
	var err error
	if rest != "" && (rest[0] == 'e' || rest[0] == 'E') {
		exponent, err = strconv.ParseInt(rest[1:], 10, 32)
		rest = ""
	}
	if err != nil || rest != "" || len(whole)+len(fraction) == 0 {
		return Decimal{}, fmt.Errorf("%.80q is not a decimal number", text)
	}
	d, err := fromDigits(whole, fraction)
	if negative {
		d = d.negate()
	}
	if err != nil || exponent == 0 {
		return d, err
	}
	return d.shift(int(min(max(exponent, -2*MaxDigits), 2*MaxDigits)))
}

func cutDigits(text string) (digits, rest string) {
	i := 0
	for i < len(text) && text[i] >= '0' && text[i] <= '9' {
		i++
	}
	return text[:i], text[i:]
}

func fromDigits(whole, fraction string) (Decimal, error) {
	switch count := len(whole) + len(fraction); {
	case count > MaxDigits+1:
		return Decimal{}, errTooLong
	case count > smallDigits:
		coefficient, _ := new(big.Int).SetString(whole+fraction, 10)
		return fromBig(coefficient, len(fraction))
	}
	d := Decimal{scale: len(fraction)}
	for _, digits := range [...]string{whole, fraction} {
		for i := range len(digits) {
			d.small = d.small*10 + int64(digits[i]-'0')
		}
	}
	return d, nil
}

// digits returns the digits on either side of the point, without the sign.
func (d Decimal) digits() (whole, fraction string) {
	var all string
	if d.large != nil {
		all = strings.TrimPrefix(d.large.String(), "-")
	} else {
		all = strconv.FormatUint(magnitude(d.small), 10)
	}
	if missing := d.scale + 1 - len(all); missing > 0 {
		all = strings.Repeat("0", missing) + all
	}
	return all[:len(all)-d.scale], all[len(all)-d.scale:]
}

// String returns every place, and never an exponent.
func (d Decimal) String() string {
	whole, fraction := d.digits()
	sign := ""
	if d.sign() < 0 {
		sign = "-"
	}
	if fraction == "" {
		return sign + whole
	}
	return sign + whole + "." + fraction
}

func magnitude(i int64) uint64 { return uint64(max(i, -i)) }

func (d Decimal) sign() int {
	if d.large != nil {
		return d.large.Sign()
	}
	return cmp.Compare(d.small, 0)
}

func (d Decimal) negate() Decimal {
	if d.large != nil {
		d.large = new(big.Int).Neg(d.large)
	}
	d.small = -d.small
	return d
}

// commonPowers reach as far as dividing amounts of money does.
var commonPowers = sync.OnceValue(func() []*big.Int {
	powers := []*big.Int{big.NewInt(1)}
	for i := range 2 * quotientDigits {
		powers = append(powers, new(big.Int).Mul(powers[i], big.NewInt(10)))
	}
	return powers
})

// power returns a power of ten, which may be shared and must not be changed.
func power(exponent int) *big.Int {
	if powers := commonPowers(); exponent < len(powers) {
		return powers[exponent]
	}
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil)
}

func smallPower(exponent int) int64 {
	p := int64(1)
	for range exponent {
		p *= 10
	}
	return p
}

func smallProduct(a, b int64) (product int64, fits bool) {
	high, low := bits.Mul64(magnitude(a), magnitude(b))
	return a * b, high == 0 && low <= math.MaxInt64
}

// smallAt returns the coefficient at a scale that is no less than d's.
func (d Decimal) smallAt(scale int) (coefficient int64, fits bool) {
	switch {
	case d.large != nil || scale-d.scale > smallDigits:
		return 0, false
	case scale == d.scale:
		return d.small, true
	}
	return smallProduct(d.small, smallPower(scale-d.scale))
}

// bigAt returns a new coefficient at a scale that is no less than d's.
func (d Decimal) bigAt(scale int) *big.Int {
	if d.large != nil {
		return new(big.Int).Mul(d.large, power(scale-d.scale))
	}
	return new(big.Int).Mul(big.NewInt(d.small), power(scale-d.scale))
}

// shift multiplies by a power of ten.
func (d Decimal) shift(exponent int) (Decimal, error) {
	scale := max(d.scale, exponent)
	return fromBig(d.bigAt(scale), scale-exponent)
}

func compare(a, b Decimal) int {
	scale := max(a.scale, b.scale)
	x, xFits := a.smallAt(scale)
	y, yFits := b.smallAt(scale)
	if xFits && yFits {
		return cmp.Compare(x, y)
	}
	return a.bigAt(scale).Cmp(b.bigAt(scale))
}

func add(a, b Decimal) (Decimal, error) {
	scale := max(a.scale, b.scale)
	x, xFits := a.smallAt(scale)
	y, yFits := b.smallAt(scale)
	if xFits && yFits && magnitude(x)+magnitude(y) <= math.MaxInt64 {
		return Decimal{small: x + y, scale: scale}, nil
	}
	sum := a.bigAt(scale)
	return fromBig(sum.Add(sum, b.bigAt(scale)), scale)
}

func subtract(a, b Decimal) (Decimal, error) { return add(a, b.negate()) }

func multiply(a, b Decimal) (Decimal, error) {
	scale := a.scale + b.scale
	small, fits := smallProduct(a.small, b.small)
	if fits && a.large == nil && b.large == nil && scale <= MaxDigits {
		return Decimal{small: small, scale: scale}, nil
	}
	product := a.bigAt(a.scale)
	return fromBig(product.Mul(product, b.bigAt(b.scale)), scale)
}

// divide gives the quotient as few places as hold it exactly, but no fewer than a has more than b.
// One that does not end is rounded half to even, and keeps all of its whole part.
func divide(a, b Decimal) (Decimal, error) {
	if b.sign() == 0 {
		return Decimal{}, errDivideByZero
	}
	least := max(a.scale-b.scale, 0)
	// Most quotients of amounts end within a few places, and need no big integer.
	for scale := least; b.large == nil; scale++ {
		x, fits := a.smallAt(scale + b.scale)
		if !fits || scale > MaxDigits {
			break
		}
		if x%b.small == 0 {
			return Decimal{small: x / b.small, scale: scale}, nil
		}
	}
	x, y := a.bigAt(least+b.scale), b.bigAt(b.scale)
	// A quotient that ends needs no more places than the divisor has bits.
	extra := y.BitLen()
	quotient, rest := new(big.Int).QuoRem(new(big.Int).Mul(x, power(extra)), y, new(big.Int))
	if rest.Sign() == 0 {
		exact := Decimal{large: quotient, scale: least + extra}.trim(least)
		return fromBig(exact.bigAt(exact.scale), exact.scale)
	}
	extra = max(quotientDigits+digitCount(y)-digitCount(x), 0)
	return fromBig(HalfEven.quotient(x.Mul(x, power(extra)), y), least+extra)
}

func digitCount(i *big.Int) int {
	if i.BitLen() < 64 {
		return len(strconv.AppendUint(make([]byte, 0, smallDigits+1), magnitude(i.Int64()), 10))
	}
	return len(strings.TrimPrefix(i.String(), "-"))
}

// remainder has the sign of a.
func remainder(a, b Decimal) (Decimal, error) {
	if b.sign() == 0 {
		return Decimal{}, errDivideByZero
	}
	scale := max(a.scale, b.scale)
	x := a.bigAt(scale)
	return fromBig(x.Rem(x, b.bigAt(scale)), scale)
}

func raise(base, exponent Decimal) (Decimal, error) {
	exponent = exponent.trim(0)
	if exponent.scale > 0 || exponent.large != nil {
		return Decimal{}, errors.New("the exponent of a Decimal must be an integer of at most 63 bits")
	}
	// Square and multiply, by the bits of the exponent.
	result := fromInt(1)
	var err error
	for rest := magnitude(exponent.small); rest > 0 && err == nil; rest >>= 1 {
		if rest&1 == 1 {
			result, err = multiply(result, base)
		}
		if rest > 1 && err == nil {
			base, err = multiply(base, base)
		}
	}
	if err != nil || exponent.small >= 0 {
		return result, err
	}
	return divide(fromInt(1), result)
}
