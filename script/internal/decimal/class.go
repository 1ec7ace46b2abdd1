package decimal

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/script/internal/xmldom"
)

// Builtins returns Decimal.
func Builtins() []vm.Builtin { return []vm.Builtin{{Name: "Decimal", Value: constructor().Value()}} }

var constructor = sync.OnceValue(func() *vm.Function {
	return vm.NewFunction("Decimal(value: string|number|Decimal|XmlNode, locale?: string)", create).Pure()
})

var class builtin.Class

func describe() vm.HostClass {
	methods := FormatMethods()
	for symbol, apply := range map[string]func(a, b Decimal) (Decimal, error){
		"+": add, "-": subtract, "*": multiply, "/": divide, "%": remainder, "**": raise,
	} {
		methods = append(methods, operator(symbol, 0, apply), operator("right "+symbol, 1, apply))
	}
	methods = append(methods,
		vm.NewIntrinsic(vm.IntrinsicCompareScaled, "<=>(self, other)",
			func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
				a, _ := Held(args[0])
				b, err := Of(args[1])
				return vm.Int(compare(a, b)), err
			}),
		vm.NewFunction("==(self, other)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
			a, _ := Held(args[0])
			b, err := Of(args[1])
			if readsAsNumber(args[1]) {
				return vm.Value{}, err
			}
			return vm.Bool(err == nil && compare(a, b) == 0), nil
		}),
		unary("unary -", Decimal.negate),
		unary("trim", func(d Decimal) Decimal { return d.trim(0) }),
		unary("abs", func(d Decimal) Decimal {
			if d.sign() < 0 {
				return d.negate()
			}
			return d
		}),
		query("sign", func(d Decimal) vm.Value { return vm.Int(d.sign()) }),
		query("scale", func(d Decimal) vm.Value { return vm.Int(d.scale) }),
		query("isZero", func(d Decimal) vm.Value { return vm.Bool(d.sign() == 0) }),
		query("toInt", func(d Decimal) vm.Value { return vm.BigInt(Down.quotient(d.bigAt(d.scale), power(d.scale))) }),
		query("toDouble", func(d Decimal) vm.Value {
			f, _ := strconv.ParseFloat(d.String(), 64) // an infinity, if it is out of range
			return vm.Double(f)
		}),
		method("toString(self)", func(c *vm.Context, d Decimal, _ []vm.Value) (vm.Value, error) {
			return c.NewString(d.String())
		}),
		method("round(self, places?: int, rounding?: string)", round),
	)
	return vm.HostClass{
		Name: "Decimal", IsNumber: true, Methods: vm.Methods(vm.AllPure(methods...)...),
	}
}

func (d Decimal) size() int {
	if d.large == nil {
		return int(unsafe.Sizeof(d))
	}
	return int(unsafe.Sizeof(d)+unsafe.Sizeof(*d.large)) + d.large.BitLen()/8
}

// Measure counts the digits. Package unsafe serves only to ask for the sizes of types.
func (d Decimal) Measure(m *vm.Meter) { m.Add(d.size()) }

// Value returns the number as a script's value.
func (d Decimal) Value(c *vm.Context) vm.Value {
	if d.large == nil {
		return c.NewScaled(class.Get(describe), d.small, d.scale)
	}
	c.Charge(d.size())
	return c.NewHost(class.Get(describe), d)
}

// Held returns the Decimal that a script's value is, if it is one.
func Held(v vm.Value) (d Decimal, ok bool) {
	host := v.Host()
	if host == nil {
		return d, false
	}
	if scaled, ok := host.Data.(*vm.Scaled); ok {
		return Decimal{small: scaled.Coefficient, scale: scaled.Scale}, true
	}
	d, ok = host.Data.(Decimal)
	return d, ok
}

// method makes a function whose first argument is a Decimal, and which is given the arguments after it.
func method(signature string, call func(c *vm.Context, self Decimal, args []vm.Value) (vm.Value, error)) *vm.Function {
	return vm.NewFunction(signature, func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		self, _ := Held(args[0])
		return call(c, self, args[1:])
	})
}

func result(c *vm.Context, d Decimal, err error) (vm.Value, error) {
	if err != nil {
		return vm.Value{}, failure(err)
	}
	return d.Value(c), nil
}

func failure(err error) error {
	if errors.Is(err, errDivideByZero) {
		return builtin.Failure(vm.DivideByZeroException, err)
	}
	return builtin.Failure(vm.ArgumentException, err)
}

func create(c *vm.Context, args []vm.Value) (vm.Value, error) {
	text := args[0].Str()
	node := xmldom.Unwrap(args[0])
	if node != nil {
		text = node.Text()
	} else if args[0].Kind() != vm.KindString {
		d, err := Of(args[0])
		return result(c, d, err)
	}
	d, err := parseIn(text, args[1])
	if err != nil && node != nil && node.Pos().IsValid() {
		err = fmt.Errorf("%w (at %s)", err, node.Pos())
	}
	if err != nil && args[1].IsNull() && !errors.Is(err, errTooLong) {
		err = vm.Errorf(vm.ArgumentException, "%v", err).
			WithHint(`write it like 1234.56, or name the locale that it is written in: Decimal(text, "de")`)
	}
	return result(c, d, err)
}

func parseIn(text string, tag vm.Value) (Decimal, error) {
	if tag.IsNull() {
		return Parse(text)
	}
	return ParseIn(text, tag.Str())
}

// Of returns a script's Decimal or number as a Decimal.
func Of(v vm.Value) (Decimal, error) {
	if d, ok := Held(v); ok {
		return d, nil
	}
	switch v.Kind() {
	case vm.KindInt:
		return fromInt(v.Int()), nil
	case vm.KindBig:
		d, err := fromBig(v.Big(), 0)
		return d, failure(err)
	case vm.KindDouble:
		d, err := fromDouble(v.Double())
		return d, failure(err)
	}
	err := vm.Errorf(vm.ArgumentException, "a Decimal needs a number as its operand, not %s", v.TypeName())
	if v.Kind() == vm.KindString {
		err.Hint = "convert it with Decimal(text)"
	}
	return Decimal{}, err
}

// readsAsNumber finds text that was surely meant to be converted, and must not be joined or compared as it is.
func readsAsNumber(v vm.Value) bool {
	return strings.ContainsAny(v.Str(), "0123456789") && strings.Trim(v.Str(), "0123456789+-.,' \t\r\n") == ""
}

// operator takes its left operand from the argument with the given index.
func operator(name string, left int, apply func(a, b Decimal) (Decimal, error)) *vm.Function {
	joinsText := name == "+"
	intrinsic := map[string]vm.Intrinsic{
		"+": vm.IntrinsicAddScaled, "-": vm.IntrinsicSubtractScaled, "*": vm.IntrinsicMultiplyScaled,
	}[name]
	return vm.NewIntrinsic(intrinsic, name+"(self, other)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		a, err := Of(args[left])
		if err != nil {
			return vm.Value{}, err
		}
		if joinsText && args[1].Kind() == vm.KindString && !readsAsNumber(args[1]) {
			return c.NewString(a.String() + args[1].Str())
		}
		b, err := Of(args[1-left])
		if err != nil {
			return vm.Value{}, err
		}
		d, err := apply(a, b)
		return result(c, d, err)
	})
}

func unary(name string, apply func(Decimal) Decimal) *vm.Function {
	return method(name+"(self)", func(c *vm.Context, d Decimal, _ []vm.Value) (vm.Value, error) {
		return apply(d).Value(c), nil
	})
}

func query(name string, get func(Decimal) vm.Value) *vm.Function {
	return method(name+"(self)", func(_ *vm.Context, d Decimal, _ []vm.Value) (vm.Value, error) {
		return get(d), nil
	})
}

func round(c *vm.Context, d Decimal, args []vm.Value) (vm.Value, error) {
	places := args[0].Int()
	rounding := 0
	if places < -MaxDigits || places > MaxDigits {
		return vm.Value{}, failure(errTooLong)
	}
	var err error
	if !args[1].IsNull() {
		if rounding, err = builtin.Choose("rounding", args[1].Str(), roundingNames...); err != nil {
			return vm.Value{}, err
		}
	}
	d, err = d.round(int(places), Rounding(rounding))
	return result(c, d, err)
}
