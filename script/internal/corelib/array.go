package corelib

import "github.com/kitty-typeset/kitty/script/internal/vm"

// maxNesting bounds the depth to which arrays and objects are copied or flattened, which a cycle has no end of.
const maxNesting = 1000

func tooDeep(what string) error {
	return vm.Errorf(vm.RuntimeException, "cannot %s what nests more than %d deep or holds itself", what, maxNesting)
}

func arrayMethods() []*vm.Function {
	return append(aliases(vm.IntrinsicArrayLength, "length(array: object)", arrayLength, "size"),
		vm.NewIntrinsic(vm.IntrinsicPush, "push(array: object, ...values)",
			func(c *vm.Context, args []vm.Value) (vm.Value, error) {
				for _, v := range args[1:] {
					c.Push(args[0].Object(), v)
				}
				return args[0], nil
			}),
		vm.NewIntrinsic(vm.IntrinsicPop, "pop(array: object)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			return takeOut(c, args[0].Object(), args[0].Object().Len()-1), nil
		}),
		vm.NewIntrinsic(vm.IntrinsicShift, "shift(array: object)",
			func(c *vm.Context, args []vm.Value) (vm.Value, error) {
				return takeOut(c, args[0].Object(), 0), nil
			}),
		vm.NewFunction("unshift(array: object, ...values)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			if len(args) == 2 {
				c.Unshift(args[0].Object(), args[1])
			} else {
				c.Splice(args[0].Object(), 0, 0, args[1:]...)
			}
			return args[0], nil
		}),
		vm.NewFunction("splice(array: object, start: number, count?: number, ...items)", splice),
		vm.NewFunction("subArray(array: object, start?: number, count?: number)", partOfArray(byCount)).Pure(),
		vm.NewFunction("slice(array: object, start?: number, end?: number)", partOfArray(byEnd)).Pure(),
		vm.NewFunction("join(array: object, separator?: string)", join).Pure(),
		vm.NewFunction("reverse(array: object)", reversed).Pure(),
		vm.NewFunction("shuffle(array: object)", shuffled),
		vm.NewFunction("flatten(array: object, levels?: number)",
			func(c *vm.Context, args []vm.Value) (vm.Value, error) {
				flat := c.NewArray()
				defer hold(c, flat.Value())()
				return flat.Value(), flatten(c, flat, args[0].Object(), intOr(args[1], -1), 0)
			}).Pure(),
		vm.NewFunction("uniq(array: object)", unique).Pure(),
	)
}

func arrayLength(_ *vm.Context, args []vm.Value) (vm.Value, error) {
	return vm.Int(args[0].Object().Len()), nil
}

// takeOut removes an element and returns it, or null if there is none.
func takeOut(c *vm.Context, array *vm.Object, index int) vm.Value {
	v := array.At(index)
	if index >= 0 && index < array.Len() {
		c.Splice(array, index, 1)
	}
	return v
}

func splice(c *vm.Context, args []vm.Value) (vm.Value, error) {
	array := args[0].Object()
	from, to := byCount(args[1], args[2], array.Len())
	removed := c.SubArray(array, from, to)
	c.Splice(array, from, to-from, args[3:]...)
	return removed.Value(), nil
}

func partOfArray(resolve spanResolver) vm.HostFunc {
	return func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		from, to := resolve(args[1], args[2], args[0].Object().Len())
		return c.SubArray(args[0].Object(), from, to).Value(), nil
	}
}

func reversed(c *vm.Context, args []vm.Value) (vm.Value, error) {
	return c.Reversed(args[0].Object()).Value(), nil
}

func shuffled(c *vm.Context, args []vm.Value) (vm.Value, error) {
	values := args[0].Object().Values()
	randomSource(c).Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	return c.NewArray(values...).Value(), nil
}

func join(c *vm.Context, args []vm.Value) (vm.Value, error) {
	array := args[0].Object()
	separator := args[1].Str()
	b := builder{context: c}
	b.makeRoom(leastJoined(array, separator))
	// An element's own toString may change the array, which is not to lengthen the loop.
	for i := range array.Len() {
		if i > 0 && separator != "" {
			b.add(separator)
		}
		if v := array.At(i); v.Kind() == vm.KindString {
			b.add(v.Str())
		} else if !v.IsNull() {
			b.addValue(v)
		}
	}
	return b.value()
}

// leastJoined returns the bytes that the strings and the separators take, so that a long result need not grow.
func leastJoined(array *vm.Object, separator string) int {
	const few = 16
	if array.Len() <= few {
		return 0
	}
	total := int64(array.Len()-1) * int64(len(separator))
	for i := range array.Len() {
		total += int64(len(array.At(i).Str()))
	}
	return int(min(total, vm.MaxLength+1))
}

func flatten(c *vm.Context, flat, array *vm.Object, levels, depth int) error {
	if depth > maxNesting {
		return tooDeep("flatten")
	}
	for _, v := range array.All() {
		if !v.IsArray() || depth == levels {
			c.Push(flat, v)
		} else if err := flatten(c, flat, v.Object(), levels, depth+1); err != nil {
			return err
		}
	}
	return c.Poll()
}

// unique tells numbers and strings apart by value, and all else by identity.
func unique(c *vm.Context, args []vm.Value) (vm.Value, error) {
	texts := seen[string]{}
	bigs := seen[string]{}
	decimals := seen[string]{}
	others := seen[vm.Value]{}
	kept := c.NewArray()
	for _, v := range args[0].Object().All() {
		var isNew bool
		switch {
		case v.Kind() == vm.KindString:
			isNew = texts.add(v.Str())
		case v.Kind() == vm.KindBig:
			isNew = bigs.add(v.Big().Text(16))
		case v.Kind() == vm.KindDouble && float64(v.Int()) == v.Double():
			isNew = others.add(vm.Int(v.Int()))
		case isDecimal(v):
			shortest, err := c.Invoke(v, "trim")
			if err != nil {
				return vm.Value{}, err
			}
			text, err := c.ToString(shortest)
			if err != nil {
				return vm.Value{}, err
			}
			isNew = decimals.add(text)
		default:
			isNew = others.add(v)
		}
		if isNew {
			c.Push(kept, v)
		}
	}
	return kept.Value(), nil
}

type seen[T comparable] map[T]struct{}

func (s seen[T]) add(key T) (isNew bool) {
	before := len(s)
	s[key] = struct{}{}
	return len(s) > before
}
