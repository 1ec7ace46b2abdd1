package vm

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRemainderIsThatOfPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	edges := []float64{0, math.Copysign(0, -1), 1, -3, 0.1, 0.3, 5e-324, 1e308, 1 << 53, math.Inf(1), math.NaN()}
	next := func() float64 {
		switch random.IntN(3) {
		case 0:
			return edges[random.IntN(len(edges))]
		case 1:
			return float64(random.IntN(2000)-1000) / 10
		}
		return math.Ldexp(random.NormFloat64(), random.IntN(120)-60)
	}
	for range 100_000 {
		x, y := next(), next()
		want, got := math.Mod(x, y), Remainder(x, y)
		if math.Float64bits(want) != math.Float64bits(got) {
			require.True(t, math.IsNaN(want) && math.IsNaN(got), "%v %% %v is %v, not %v", x, y, want, got)
		}
	}
}
