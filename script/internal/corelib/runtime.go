package corelib

import (
	"iter"
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

const typeMismatchException = "TypeMismatchException"

// runtimeFunctions are what compiled code and the library's Kilite files call.
func runtimeFunctions() []*vm.Function {
	return []*vm.Function{
		vm.NewFunction("$appendFrom(array: array, items, from: int)",
			func(c *vm.Context, args []vm.Value) (vm.Value, error) {
				return args[0], appendItems(c, args[0].Object(), args[1], int(args[2].Int()))
			}),
		vm.NewIntrinsic(vm.IntrinsicArrayLength, "$length(array: object)", arrayLength).Pure(),
		vm.NewFunction("$items(value, count: int, all: bool)", items),
		vm.NewIntrinsic(vm.IntrinsicNeverYields, "$flatFields(items)", flatFields).Pure(),
		vm.NewFunction("$merge(object: object, fields)", merge),
		vm.NewFunction("$binary(items: array)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			bytes, err := toBytes(c, args[0].Object().Values())
			return (&vm.Binary{Bytes: bytes}).Value(), err
		}),
		vm.NewFunction("$apply(callee, args: array)", apply),
		vm.NewFunction("$invoke(receiver, name: string, args: array)",
			func(c *vm.Context, args []vm.Value) (vm.Value, error) {
				return c.Invoke(args[0], args[1].Str(), args[2].Object().Values()...)
			}),
		vm.NewIntrinsic(vm.IntrinsicHasMethod, "$has(value, method: string)",
			func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
				return vm.Bool(vm.HasMethod(args[0], args[1].Str())), nil
			}).Pure(),
		vm.NewFunction("$typeName(value)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
			return vm.String(args[0].TypeName()), nil
		}).Pure(),
		vm.NewIntrinsic(vm.IntrinsicCoerce, "$coerce(value, test: int, what: string, type: string)", coerce).Pure(),
		vm.NewIntrinsic(vm.IntrinsicCheckClass,
			"$checkClass(value, class, what: string, type: string)", checkClass).Pure(),
		vm.NewFunction("$withByte(text: string, index, value)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			return c.WithByte(args[0].Str(), args[1], args[2])
		}).Pure(),
		vm.NewFunction("$setMethodMissing(handler: function)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			c.SetMethodMissing(args[0].Function())
			return vm.Value{}, nil
		}),
		vm.NewFunction("$sortedPlainly(items: object, keys: object)", sortedPlainly).Pure(),
		vm.NewFunction("$checkSum()", checkSum),
		vm.NewFunction("$falseText()", falseText),
		vm.NewIntrinsic(vm.IntrinsicYield, "$yield(value)", yield),
		vm.NewFunction("$yieldForAll(value)", yieldForAll),
		vm.NewFunction("$format(format: string, ...values)", newFormatter).Pure(),
		vm.NewFunction("$match(subject, pattern, cursor?: object)", matchOperator),
		vm.NewFunction("$traceOf(exception)", traceOf),
	}
}

func apply(c *vm.Context, args []vm.Value) (vm.Value, error) {
	return c.Call(args[0], args[1].Object().Values()...)
}

// eachItem visits what a for-in loop would, until visit returns false.
func eachItem(c *vm.Context, items vm.Value, visit func(vm.Value) bool) (err error) {
	if !items.IsArray() {
		if items, err = callBuiltin(c, "$iterate", items); err != nil {
			return err
		}
		defer hold(c, items)()
	}
	// Either an array, a binary, or a function that gives [item] and at last null.
	for i := 0; err == nil; i++ {
		var item vm.Value
		array := items.Object()
		binary := items.Binary()
		switch {
		case array != nil && i < array.Len():
			item = array.At(i)
		case binary != nil && i < len(binary.Bytes):
			item = vm.Int(int(binary.Bytes[i]))
		case items.Function() == nil:
			return nil
		default:
			if item, err = c.Call(items); err != nil || item.Object() == nil {
				return err
			}
			item = item.Object().At(0)
		}
		if !visit(item) {
			return nil
		}
		err = c.Poll()
	}
	return err
}

// hold keeps a value that is being built in sight of the memory limit, until release is called.
func hold(c *vm.Context, v vm.Value) (release func()) {
	held := vm.Attached[heldValues](c)
	*held = append(*held, v)
	return func() {
		// Fibers interleave, so it need not be the last.
		i := slices.Index(*held, v)
		*held = slices.Delete(*held, i, i+1)
	}
}

type heldValues []vm.Value

func (h *heldValues) Measure(m *vm.Meter) {
	for _, v := range *h {
		m.Visit(v)
	}
}

// appendItems pushes the items of a collection after the first few.
func appendItems(c *vm.Context, array *vm.Object, items vm.Value, skip int) error {
	if items.IsArray() {
		return c.AppendElements(array, items.Object(), skip)
	}
	defer hold(c, array.Value())()
	return eachItem(c, items, func(item vm.Value) bool {
		skip--
		if skip < 0 {
			c.Push(array, item)
		}
		return true
	})
}

// items gives an array pattern something to index: a single value counts as the first of several.
func items(c *vm.Context, args []vm.Value) (vm.Value, error) {
	value := args[0]
	count := int(args[1].Int())
	all := args[2].Truthy()
	switch {
	case value.IsNull() || value.Binary() != nil:
		return value, nil
	case c.OwnMethod(value, "each").IsNull() && c.OwnMethod(value, "toArray").IsNull():
		return c.NewArray(value).Value(), nil
	}
	array := c.NewArray()
	defer hold(c, array.Value())()
	return array.Value(), eachItem(c, value, func(item vm.Value) bool {
		c.Push(array, item)
		return all || array.Len() < count
	})
}

func merge(c *vm.Context, args []vm.Value) (vm.Value, error) {
	fields := args[1].Object()
	if fields == nil && !args[1].IsNull() || fields != nil && fields.Len() > 0 {
		return vm.Value{}, vm.Errorf(typeMismatchException,
			"only an object's fields can be spread into an object, and this is %s", args[1].TypeName())
	}
	if fields != nil {
		c.SetFields(args[0].Object(), fields)
	}
	return args[0], nil
}

func typeMismatch(args []vm.Value) error {
	return vm.Errorf(typeMismatchException,
		"%s must be %s, but is %s", args[2].Str(), args[3].Str(), args[0].TypeName())
}

func coerce(_ *vm.Context, args []vm.Value) (vm.Value, error) {
	v := args[0]
	wanted := bytecode.TypeTest(args[1].Int())
	switch {
	case wanted == bytecode.IsDouble && v.IsNumber():
		return vm.Double(v.Double()), nil
	case wanted == bytecode.IsBoolean && (v == vm.Int(0) || v == vm.Int(1)):
		return vm.Bool(v.Truthy()), nil
	}
	return vm.Value{}, typeMismatch(args)
}

// checkClass knows the host's classes by their names, which are those of the functions that make them.
func checkClass(_ *vm.Context, args []vm.Value) (vm.Value, error) {
	host := args[0].Host()
	if vm.InstanceOf(args[0], args[1]) || host != nil && host.Class().Name == args[3].Str() {
		return args[0], nil
	}
	return vm.Value{}, typeMismatch(args)
}

// stringArray makes an array of strings that exist already, or are parts of one that does.
func stringArray(c *vm.Context, parts iter.Seq[string]) (vm.Value, error) {
	array := c.NewArray()
	for part := range parts {
		isPowerOfTwo := array.Len()&(array.Len()-1) == 0
		if isPowerOfTwo && array.Len() > 1024 {
			// It is about to double.
			if err := c.Reserve(2 * array.Len() * vm.ValueSize); err != nil {
				return vm.Value{}, err
			}
		}
		c.Push(array, vm.String(part))
	}
	return array.Value(), nil
}
