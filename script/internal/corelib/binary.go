package corelib

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

func binaryMethods() []*vm.Function {
	return append(aliases(vm.IntrinsicBinaryLength, "length(binary: binary)", binaryLength, "size"),
		vm.NewFunction("push(binary: binary, ...values)", inserted(func(length int) int { return length })),
		vm.NewFunction("unshift(binary: binary, ...values)", inserted(func(int) int { return 0 })),
		vm.NewFunction("pop(binary: binary)", removed(func(b []byte) (byte, []byte) {
			return b[len(b)-1], b[:len(b)-1]
		})),
		vm.NewFunction("shift(binary: binary)", removed(func(b []byte) (byte, []byte) { return b[0], b[1:] })),
		vm.NewFunction("subBinary(binary: binary, start?: number, count?: number)", partOfBinary(byCount)),
		vm.NewFunction("slice(binary: binary, start?: number, end?: number)", partOfBinary(byEnd)),
		vm.NewFunction("clone(binary: binary)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			return copyBinary(c, args[0].Binary().Bytes)
		}),
		vm.NewFunction("reverse(binary: binary)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			reversed, err := copyBinary(c, args[0].Binary().Bytes)
			if err == nil {
				slices.Reverse(reversed.Binary().Bytes)
			}
			return reversed, err
		}),
	)
}

func binaryLength(_ *vm.Context, args []vm.Value) (vm.Value, error) {
	return vm.Int(len(args[0].Binary().Bytes)), nil
}

// toBytes keeps the low byte of each number, and all of each string.
func toBytes(c *vm.Context, values []vm.Value) ([]byte, error) {
	b := builder{context: c}
	for _, v := range values {
		switch {
		case v.IsNumber() || v.Kind() == vm.KindBool:
			b.add(string([]byte{byte(v.Int())}))
		case v.Kind() == vm.KindString:
			b.add(v.Str())
		default:
			return nil, vm.Errorf(typeMismatchException, "a binary holds numbers, and this is %s", v.TypeName())
		}
	}
	bytes, err := b.value()
	return []byte(bytes.Str()), err
}

func copyBinary(c *vm.Context, bytes []byte) (vm.Value, error) {
	if err := c.ReserveBytes(len(bytes)); err != nil {
		return vm.Value{}, err
	}
	return (&vm.Binary{Bytes: slices.Clone(bytes)}).Value(), nil
}

func inserted(where func(length int) int) vm.HostFunc {
	return func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		binary := args[0].Binary()
		bytes, err := toBytes(c, args[1:])
		if length := len(binary.Bytes) + len(bytes); err == nil && length > cap(binary.Bytes) {
			err = c.ReserveBytes(length)
		}
		if err == nil {
			binary.Bytes = slices.Insert(binary.Bytes, where(len(binary.Bytes)), bytes...)
		}
		return args[0], err
	}
}

func removed(take func([]byte) (taken byte, rest []byte)) vm.HostFunc {
	return func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
		binary := args[0].Binary()
		if len(binary.Bytes) == 0 {
			return vm.Value{}, nil
		}
		var taken byte
		taken, binary.Bytes = take(binary.Bytes)
		return vm.Int(int(taken)), nil
	}
}

func partOfBinary(resolve spanResolver) vm.HostFunc {
	return func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		bytes := args[0].Binary().Bytes
		from, to := resolve(args[1], args[2], len(bytes))
		return copyBinary(c, bytes[from:to])
	}
}
