package vm

import (
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newTestContext(t *testing.T) *Context {
	t.Helper()
	c := NewProgram(nil, nil, WhenHot).NewContext(t.Context(), Config{})
	t.Cleanup(func() { assert.NoError(t, c.Close()) })
	return c
}

func TestEachValueKeepsItsKindAndItsTruth(t *testing.T) {
	c := newTestContext(t)
	for _, each := range []struct {
		value  Value
		kind   Kind
		isTrue bool
	}{
		{Value{}, KindNull, false},
		{Bool(false), KindBool, false},
		{Bool(true), KindBool, true},
		{Int(0), KindInt, false},
		{Int(int64(math.MinInt64)), KindInt, true},
		{Double(math.Copysign(0, -1)), KindDouble, false},
		{Double(math.NaN()), KindDouble, true},
		{String(""), KindString, false},
		{String("0"), KindString, true},
		{BigInt(big.NewInt(7)), KindInt, true},
		{BigInt(new(big.Int).Lsh(big.NewInt(1), 64)), KindBig, true},
		{c.NewArray().Value(), KindObject, true},
		{new(Binary).Value(), KindBinary, true},
		{c.NewHost(&HostClass{}, nil), KindHost, true},
		{c.NewHost(&HostClass{IsFalse: true}, nil), KindHost, false},
	} {
		assert.Equal(t, each.kind, each.value.Kind())
		assert.Equal(t, each.isTrue, each.value.Truthy(), each.value.TypeName())
	}
}

func TestANumberIsNeverTakenForAPointer(t *testing.T) {
	for kind := KindString; kind <= KindClass; kind++ {
		for _, v := range []Value{Int(int(kind)), Double(math.Float64frombits(uint64(kind)))} {
			assert.False(t, v.is(kind))
			assert.Empty(t, v.Str())
			assert.Nil(t, v.Object())
			assert.Nil(t, v.Host())
		}
	}
}

// pointerWords says for each word of a type whether the collector takes it for a pointer.
func pointerWords(t reflect.Type) (words []bool) {
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			words = append(words, pointerWords(field.Type)...)
		}
		return words
	case reflect.Array:
		return slices.Repeat(pointerWords(t.Elem()), t.Len())
	}
	return []bool{t.Kind() == reflect.Pointer || t.Kind() == reflect.UnsafePointer}
}

func TestWhatLiesInABlockHasItsPointersWhereTheBlockDoes(t *testing.T) {
	for used, allocated := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[Object]():    reflect.TypeOf(block[Value]{}.header),
		reflect.TypeFor[Function]():  reflect.TypeOf(block[Value]{}.header),
		reflect.TypeFor[extension](): reflect.TypeFor[[ExtensionValues]Value](),
	} {
		assert.Equal(t, allocated.Size(), used.Size(), used.Name())
		assert.Equal(t, pointerWords(allocated), pointerWords(used), used.Name())
	}
	assert.EqualValues(t, ValueSize, reflect.TypeFor[Value]().Size())
}

// The recursion makes Go move the stack, which is when it checks the pointers there.
func collectWhileHolding(values [3]Value, depth int) [3]Value {
	if depth == 0 {
		runtime.GC()
	} else {
		collectWhileHolding(values, depth-1)
	}
	return values
}

func TestValuesSurviveTheCollectorAndAMovingStack(t *testing.T) {
	c := newTestContext(t)
	array := c.NewArray(String(strings.Repeat("ab", 3)), Double(1.5))
	held := collectWhileHolding([3]Value{Int(-1), Bool(true), array.Value()}, 10_000)
	assert.Equal(t, Int(-1), held[0])
	assert.Equal(t, Bool(true), held[1])
	assert.Equal(t, "ababab", held[2].Object().At(0).Str())
}

func TestConcatNeverChangesAnEarlierString(t *testing.T) {
	c := newTestContext(t)
	random := rand.New(rand.NewPCG(1, 2))
	values, wanted := []Value{String("")}, []string{""}
	for range 3000 {
		// A recent string is the likeliest to have room after it, which two later ones may then compete for.
		from := len(values) - 1 - random.IntN(min(len(values), 4))
		if len(wanted[from]) > 4*MaxArenaString {
			from = 0
		}
		tail := strings.Repeat(string(rune('a'+random.IntN(26))), random.IntN(20))
		joined, err := c.Concat(values[from], tail)
		require.NoError(t, err)
		values, wanted = append(values, joined), append(wanted, wanted[from]+tail)
	}
	for i, v := range values {
		require.Equal(t, wanted[i], v.Str())
	}
}

func TestAnArrayActsAsASliceWhateverItsStorage(t *testing.T) {
	c := newTestContext(t)
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		next := func() Value {
			switch n := random.IntN(200); {
			case n == 0:
				return String("text")
			case seed%2 == 0:
				return Double(float64(n))
			default:
				return Int(n)
			}
		}
		array, model := c.NewArray(), []Value{}
		for range 300 {
			v, at := next(), random.IntN(len(model)+1)
			count := random.IntN(min(len(model)-at, 3) + 1)
			switch random.IntN(5) {
			case 0:
				c.Unshift(array, v)
				model = slices.Insert(model, 0, v)
			case 1:
				c.Splice(array, at, count, v)
				model = slices.Replace(model, at, at+count, v)
			case 2:
				c.Splice(array, 0, count)
				model = model[count:]
			default:
				c.Push(array, v)
				model = append(model, v)
			}
		}
		require.True(t, slices.Equal(model, array.Values()), "seed %d", seed)
	}
}
