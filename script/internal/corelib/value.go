package corelib

import (
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// valueMethods are those that every kind of value has.
func valueMethods() []*vm.Function {
	return []*vm.Function{
		vm.NewFunction("toString(value)", toString).Pure(),
		vm.NewIntrinsic(vm.IntrinsicInstanceOf, "instanceOf(value, class)",
			func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
				return vm.Bool(vm.InstanceOf(args[0], args[1])), nil
			}).Pure(),
		vm.NewFunction("apply(value, f: function)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			return c.Call(args[1], args[0])
		}),
	}
}

func functionMethods() []*vm.Function {
	return []*vm.Function{
		vm.NewFunction("apply(f: function, args: array)", apply),
		vm.NewFunction("call(f: function, ...args)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			return c.Call(args[0], args[1:]...)
		}),
	}
}

func booleanMethods() []*vm.Function {
	return []*vm.Function{vm.NewFunction("toInt(truth: bool)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
		return vm.Int(args[0].Int()), nil
	})}
}

func toString(c *vm.Context, args []vm.Value) (vm.Value, error) {
	text, err := c.ToString(args[0])
	return vm.String(text), err
}

// aliases makes a function, and the same again under some other names.
func aliases(intrinsic vm.Intrinsic, signature string, call vm.HostFunc, otherNames ...string) []*vm.Function {
	_, parameters, _ := strings.Cut(signature, "(")
	functions := []*vm.Function{vm.NewIntrinsic(intrinsic, signature, call)}
	for _, name := range otherNames {
		functions = append(functions, vm.NewIntrinsic(intrinsic, name+"("+parameters, call))
	}
	return functions
}

// intOr reads an optional number, kept within what sums of lengths cannot overflow.
func intOr(v vm.Value, fallback int) int {
	if v.IsNull() {
		return fallback
	}
	return int(min(max(v.Int(), -vm.MaxLength), vm.MaxLength))
}

// position resolves an index that counts from the end when negative, and keeps it within a length.
func position(index, length int) int {
	if index < 0 {
		index += length
	}
	return min(max(index, 0), length)
}

// byCount resolves a start and an optional count; one that is negative means all the rest.
func byCount(start, count vm.Value, length int) (from, to int) {
	from = position(intOr(start, 0), length)
	if n := intOr(count, -1); n >= 0 {
		return from, min(from+n, length)
	}
	return from, length
}

// byEnd resolves a start and an optional end, which is not included.
func byEnd(start, end vm.Value, length int) (from, to int) {
	from = position(intOr(start, 0), length)
	return from, max(from, position(intOr(end, length), length))
}

// spanResolver is byCount or byEnd.
type spanResolver func(first, second vm.Value, length int) (from, to int)
