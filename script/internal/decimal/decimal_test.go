package decimal

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func exactly(t *testing.T, d Decimal) *big.Rat {
	t.Helper()
	r, ok := new(big.Rat).SetString(d.String())
	require.True(t, ok, d.String())
	return r
}

// randomDecimal favours the sizes at which a coefficient leaves 64 bits.
func randomDecimal(t *testing.T, random *rand.Rand) Decimal {
	t.Helper()
	digits := strconv.FormatInt(random.Int64()>>random.IntN(64), 10)
	switch random.IntN(5) {
	case 0:
		digits = strconv.FormatUint(math.MaxInt64-2+random.Uint64N(5), 10)
	case 1:
		digits += strconv.Itoa(random.Int())
	}
	d, err := Parse([]string{"", "-"}[random.IntN(2)] + digits + "e-" + strconv.Itoa(random.IntN(22)))
	require.NoError(t, err)
	return d
}

func TestArithmeticAgreesWithFractions(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		a, b := randomDecimal(t, random), randomDecimal(t, random)
		x, y := exactly(t, a), exactly(t, b)
		result := func(operate func(a, b Decimal) (Decimal, error)) *big.Rat {
			d, err := operate(a, b)
			require.NoError(t, err)
			return exactly(t, d)
		}
		require.Equal(t, x.Cmp(y), compare(a, b), "%v <=> %v", a, b)
		require.Zero(t, result(add).Cmp(new(big.Rat).Add(x, y)), "%v + %v", a, b)
		require.Zero(t, result(subtract).Cmp(new(big.Rat).Sub(x, y)), "%v - %v", a, b)
		require.Zero(t, result(multiply).Cmp(new(big.Rat).Mul(x, y)), "%v * %v", a, b)
		if y.Sign() == 0 || x.Sign() == 0 {
			continue
		}
		quotient := new(big.Rat).Quo(x, y)
		whole := new(big.Rat).SetInt(new(big.Int).Quo(quotient.Num(), quotient.Denom()))
		require.Zero(t, result(remainder).Cmp(whole.Sub(x, whole.Mul(whole, y))), "%v %% %v", a, b)
		miss := result(divide)
		relative, _ := miss.Quo(miss.Sub(miss, quotient), quotient).Float64()
		_, ends := quotient.FloatPrec()
		require.True(t, relative == 0 || !ends && math.Abs(relative) < 1e-33, "%v / %v is off by %g", a, b, relative)
	}
}

func TestRoundingAgreesWithFractions(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		d, places := randomDecimal(t, random), random.IntN(24)
		rounded := func(rounding Rounding) *big.Rat {
			r, err := d.round(places, rounding)
			require.NoError(t, err)
			require.Equal(t, places, r.scale)
			return exactly(t, r)
		}
		x, unit := exactly(t, d), new(big.Rat).SetFrac(big.NewInt(1), power(places))
		halfUp, _ := new(big.Rat).SetString(x.FloatString(places))
		require.Zero(t, rounded(HalfUp).Cmp(halfUp), "%v to %d", d, places)
		floor, ceiling := rounded(Floor), rounded(Ceiling)
		require.True(t, floor.Cmp(x) <= 0 && x.Cmp(ceiling) <= 0 && ceiling.Sub(ceiling, floor).Cmp(unit) <= 0, "%v to %d", d, places)
	}
}

// FuzzParse checks that whatever is taken for a number is that number, and prints so that it reads the same.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"-1234.50", " +.5e-3 ", "9223372036854775808", "1.234,56", "1e40000", "5."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := Parse(text)
		if err != nil {
			return
		}
		// A fraction cannot hold the huge exponent that a zero may have.
		want, ok := new(big.Rat).SetString(strings.TrimSpace(text))
		if d.sign() != 0 {
			require.True(t, ok)
			require.Zero(t, want.Cmp(exactly(t, d)))
		}
		again, err := Parse(d.String())
		require.NoError(t, err)
		require.Equal(t, d.String(), again.String())
	})
}
