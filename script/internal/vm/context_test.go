package vm

import (
	"context"
	"errors"
	"math"
	"math/big"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

func TestIntegersGrowAndNeverWrap(t *testing.T) {
	c := newTestContext(t)
	edges := []int64{0, 1, -1, 3, 1 << 32, -1 << 32, math.MaxInt64, math.MinInt64}
	for op, exact := range map[bytecode.Op]func(z, x, y *big.Int) *big.Int{
		bytecode.Add: (*big.Int).Add, bytecode.Sub: (*big.Int).Sub, bytecode.Mul: (*big.Int).Mul,
	} {
		for _, x := range edges {
			for _, y := range edges {
				got, err := c.Binary(op, Int(x), Int(y))
				require.NoError(t, err)
				want := exact(new(big.Int), big.NewInt(x), big.NewInt(y))
				assert.Equal(t, want.String(), got.Big().String(), "%d %s %d", x, Symbol(op), y)
				assert.Equal(t, want.IsInt64(), got.isInt(), "an integer that fits is never big")
			}
		}
	}
}

func TestAHostFunctionGetsOnlyWhatItsSignatureAllows(t *testing.T) {
	c := newTestContext(t)
	count := NewFunction("count(text: string, width?: int)", func(_ *Context, args []Value) (Value, error) {
		return Int(len(args)), nil
	}).Value()

	got, err := c.Call(count, String("a"))
	require.NoError(t, err)
	assert.Equal(t, Int(2), got, "a missing optional argument is null")

	_, err = c.Call(count, String("a"), Double(1.5))
	assert.ErrorContains(t, err, "count: width must be an integer, not a double")
}

func TestAPanicInAHostFunctionEndsOnlyItsOwnContext(t *testing.T) {
	program := NewProgram(nil, nil, WhenHot)
	first, second := program.NewContext(t.Context(), Config{}), program.NewContext(t.Context(), Config{})
	faulty := NewFunction("faulty()", func(*Context, []Value) (Value, error) { panic("a fault") })

	_, err := first.Call(faulty.Value())
	require.ErrorContains(t, err, "a fault")
	require.Error(t, first.Poll())
	require.NoError(t, second.Poll())
	assert.NoError(t, errors.Join(first.Close(), second.Close()))
}

func TestACancelledContextStaysStopped(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	c := NewProgram(nil, nil, WhenHot).NewContext(cancelled, Config{})
	require.ErrorIs(t, c.Poll(), context.Canceled)
	require.ErrorIs(t, c.Poll(), context.Canceled)
	assert.NoError(t, c.Close())
}

func TestABuiltinIsLoadedOnceInEachContext(t *testing.T) {
	loads := 0
	program := NewProgram([]Builtin{{Name: "table", Load: func(c *Context) (Value, error) {
		loads++
		return c.NewObject().Value(), nil
	}}}, nil, WhenHot)
	for contexts := 1; contexts <= 2; contexts++ {
		c := program.NewContext(t.Context(), Config{})
		for range 2 {
			_, err := c.Builtin("table")
			require.NoError(t, err)
		}
		assert.Equal(t, contexts, loads)
		require.NoError(t, c.Close())
	}
}

func TestABatchCountsWholeAndOnceWhileAnyOfItsValuesLives(t *testing.T) {
	c := newTestContext(t)
	class := &HostClass{Name: "Count"}
	var values []Value
	for i := range 2 * scaledBatchSize {
		values = append(values, c.NewScaled(class, int64(i), 2))
	}
	for i, v := range values {
		scaled, ok := HostData[*Scaled](v)
		require.True(t, ok)
		assert.EqualValues(t, i, scaled.Coefficient)
	}
	held := func(values ...Value) int64 {
		m := c.meterAtRoots()
		m.visitAll(values)
		m.finish(math.MaxInt64)
		return m.total - c.measure(math.MaxInt64)
	}
	size := int64(unsafe.Sizeof(scaledBatch{}))
	assert.Equal(t, size, held(values[0]))
	assert.Equal(t, size, held(values[:scaledBatchSize]...))
	assert.Equal(t, 2*size, held(values[0], values[scaledBatchSize]))
}
