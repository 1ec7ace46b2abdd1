package corelib

import (
	"math"
	"math/big"
	"math/rand/v2"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

func (l *library) math() loader {
	functions := l.table("Math", nil, mathFunctions, func() []*vm.Function {
		return vm.AllPure(vm.NewFunction("random()", func(c *vm.Context, _ []vm.Value) (vm.Value, error) {
			return vm.Double(randomSource(c).Float64()), nil
		}), vm.NewFunction("seed(seed: int)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			vm.Attached[random](c).seed(uint64(args[0].Int()))
			return vm.Value{}, nil
		}))
	})
	return func(c *vm.Context) (vm.Value, error) {
		if l.System {
			vm.Attached[random](c).seed(rand.Uint64())
		} else {
			vm.Attached[random](c).seed(0) // so that a layout gives the same pages each time
		}
		table, err := functions(c)
		if err == nil {
			c.Define(table.Object(), "PI", vm.Double(math.Pi))
			c.Define(table.Object(), "E", vm.Double(math.E))
			c.Define(table.Object(), "INFINITY", vm.Double(math.Inf(1)))
		}
		return table, err
	}
}

// random is a context's own generator, which loading Math seeds.
type random struct{ *rand.Rand }

func (r *random) seed(seed uint64) { r.Rand = rand.New(rand.NewPCG(seed, 0)) }

func randomSource(c *vm.Context) *rand.Rand {
	source := vm.Attached[random](c)
	if source.Rand == nil {
		_, _ = c.Builtin("Math") // seeding comes before anything that can fail
	}
	return source.Rand
}

// mathFunctions are also methods of integers and doubles.
func mathFunctions() []*vm.Function {
	return vm.AllPure(
		vm.NewCalculation(vm.IntrinsicSqrt, "sqrt(x: number)", vm.Calculation{OfOne: math.Sqrt}),
		vm.NewIntrinsic(vm.IntrinsicFloor, "floor(x: number)", rounded(math.Floor)),
		vm.NewIntrinsic(vm.IntrinsicCeil, "ceil(x: number)", rounded(math.Ceil)),
		vm.NewIntrinsic(vm.IntrinsicToInt, "trunc(x: number)", rounded(math.Trunc)),
		vm.NewIntrinsic(vm.IntrinsicRound, "round(x: number, places?: int)", round),
		vm.NewIntrinsic(vm.IntrinsicAbs, "abs(x: number)", abs),
		vm.NewIntrinsic(vm.IntrinsicMin, "min(x, ...others)", extreme(bytecode.Less)),
		vm.NewIntrinsic(vm.IntrinsicMax, "max(x, ...others)", extreme(bytecode.Greater)),
		ofOne("fabs(x: number)", math.Abs),
		ofOne("cbrt(x: number)", math.Cbrt),
		ofOne("exp(x: number)", math.Exp),
		ofOne("log(x: number)", math.Log),
		ofOne("log2(x: number)", math.Log2),
		ofOne("log10(x: number)", math.Log10),
		ofOne("sin(x: number)", math.Sin),
		ofOne("cos(x: number)", math.Cos),
		ofOne("tan(x: number)", math.Tan),
		ofOne("asin(x: number)", math.Asin),
		ofOne("acos(x: number)", math.Acos),
		ofOne("atan(x: number)", math.Atan),
		ofOne("sinh(x: number)", math.Sinh),
		ofOne("cosh(x: number)", math.Cosh),
		ofOne("tanh(x: number)", math.Tanh),
		ofTwo("atan2(y: number, x: number)", math.Atan2),
		vm.NewCalculation(vm.IntrinsicPow, "pow(x: number, y: number)", vm.Calculation{OfTwo: vm.Power}),
		ofTwo("fmod(x: number, y: number)", vm.Remainder),
		ofTwo("hypot(x: number, y: number)", math.Hypot),
		vm.NewFunction("ldexp(x: number, exponent: number)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
			return vm.Double(math.Ldexp(args[0].Double(), intOr(args[1], 0))), nil
		}),
	)
}

func ofOne(signature string, f func(float64) float64) *vm.Function {
	return vm.NewCalculation(vm.IntrinsicCalculation, signature, vm.Calculation{OfOne: f})
}

func ofTwo(signature string, f func(x, y float64) float64) *vm.Function {
	return vm.NewCalculation(vm.IntrinsicCalculation, signature, vm.Calculation{OfTwo: f})
}

// rounded makes a function that gives an integer, of any size.
func rounded(round func(float64) float64) vm.HostFunc {
	return func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
		if args[0].Kind() != vm.KindDouble {
			return args[0], nil
		}
		switch whole := round(args[0].Double()); {
		case math.Abs(whole) < math.MaxInt64:
			return vm.Int(int64(whole)), nil
		case math.IsNaN(whole) || math.IsInf(whole, 0):
			return vm.Value{}, vm.Errorf(vm.ArgumentException, "%s is not near any integer", vm.FormatDouble(whole))
		default:
			integer, _ := big.NewFloat(whole).Int(nil)
			return vm.BigInt(integer), nil
		}
	}
}

func round(c *vm.Context, args []vm.Value) (vm.Value, error) {
	if args[1].IsNull() {
		return rounded(math.Round)(c, args)
	}
	x := args[0].Double()
	places := intOr(args[1], 0)
	scale := math.Pow10(max(places, -places))
	switch {
	case places < 0 && math.IsInf(scale, 0):
		return vm.Double(0), nil
	case places < 0:
		return vm.Double(math.Round(x/scale) * scale), nil
	case math.Abs(x*scale) < 1<<53:
		return vm.Double(math.Round(x*scale) / scale), nil
	}
	return vm.Double(x), nil
}

func abs(c *vm.Context, args []vm.Value) (vm.Value, error) {
	switch x := args[0]; {
	case x.Kind() == vm.KindDouble:
		return vm.Double(math.Abs(x.Double())), nil
	case x.Double() < 0:
		return c.Unary(bytecode.Negate, x)
	}
	return args[0], nil
}

func extreme(beats bytecode.Op) vm.HostFunc {
	return func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		best := args[0]
		for _, other := range args[1:] {
			wins, err := c.CompareForCaller(beats, other, best)
			if err != nil {
				return vm.Value{}, err
			}
			if wins.Truthy() {
				best = other
			}
		}
		return best, nil
	}
}
