package corelib

import "github.com/kitty-typeset/kitty/script/internal/vm"

// objectMethods share the table Array with the methods of arrays, since the two are one type.
func objectMethods() []*vm.Function {
	return append(aliases(vm.NoIntrinsic, "keySet(object: object)", keySet, "keys"),
		vm.NewFunction("values(object: object)", perField(func(_ *vm.Context, _ string, v vm.Value) vm.Value {
			return v
		})).Pure(),
		vm.NewFunction("entries(object: object)", perField(func(c *vm.Context, key string, v vm.Value) vm.Value {
			return c.NewArray(vm.String(key), v).Value()
		})).Pure(),
		vm.NewIntrinsic(vm.IntrinsicHasField, "hasOwnProperty(object: object, key: string)",
			func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
				return vm.Bool(args[0].Object().HasField(args[1].Str())), nil
			}).Pure(),
		vm.NewFunction("empty(object: object)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
			return vm.Bool(args[0].Object().Len() == 0 && !args[0].Object().HasKeys()), nil
		}).Pure(),
		vm.NewFunction("remove(object: object, key: string|int)", remove),
		vm.NewFunction("clone(object: object)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			if clone := c.CloneFlat(args[0].Object()); clone != nil {
				return clone.Value(), nil
			}
			clone := emptyLike(c, args[0].Object())
			defer hold(c, clone.Value())()
			return clone.Value(), copyInto(c, clone, args[0].Object(), 0)
		}).Pure(),
		vm.NewFunction("extend(object: object, other?: object)",
			func(c *vm.Context, args []vm.Value) (vm.Value, error) {
				if args[1].IsNull() {
					return args[0], nil
				}
				return args[0], copyInto(c, args[0].Object(), args[1].Object(), 0)
			}),
	)
}

func keySet(c *vm.Context, args []vm.Value) (vm.Value, error) {
	return perField(func(_ *vm.Context, key string, _ vm.Value) vm.Value { return vm.String(key) })(c, args)
}

// perField makes a method that gives an array with an item for each field.
func perField(item func(c *vm.Context, key string, v vm.Value) vm.Value) vm.HostFunc {
	return func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		fields := args[0].Object().Fields()
		if fields.Len() == 0 {
			return c.NewArray().Value(), nil
		}
		var items *vm.Object
		for i := range fields.Len() {
			key, v := fields.At(i)
			next := item(c, key, v)
			if items == nil {
				items = c.NewArrayFor(fields.Len(), next)
			}
			c.Push(items, next)
		}
		return items.Value(), nil
	}
}

// flatFields gives a for-in loop the keys and values of a plain object, by turns in one array. It gives null for
// all else, and for an object with a function in it, which may be its own way to be looped over.
func flatFields(c *vm.Context, args []vm.Value) (vm.Value, error) {
	object := args[0].Object()
	if object == nil || object.IsArray() || object.ClassName() != "" {
		return vm.Value{}, nil
	}
	fields := object.Fields()
	flat, values := c.NewArrayOfValues(2 * fields.Len())
	for i := range fields.Len() {
		key, v := fields.At(i)
		if v.Function() != nil {
			return vm.Value{}, nil
		}
		values[2*i] = vm.String(key)
		values[2*i+1] = v
	}
	return flat.Value(), nil
}

func remove(c *vm.Context, args []vm.Value) (vm.Value, error) {
	object := args[0].Object()
	key := args[1]
	if key.Kind() == vm.KindString {
		removed := object.Get(key.Str())
		c.Delete(object, key.Str())
		return removed, nil
	}
	index := intOr(key, 0)
	if index < 0 {
		index += object.Len()
	}
	return takeOut(c, object, index), nil
}

func emptyLike(c *vm.Context, o *vm.Object) *vm.Object {
	if o.IsArray() {
		return c.NewArray()
	}
	return c.NewObject()
}

// copyInto copies plain objects and arrays at every depth, and merges an object into one that is in its place.
// Instances are shared, since their private state cannot be copied.
func copyInto(c *vm.Context, to, from *vm.Object, depth int) error {
	if depth > maxNesting {
		return tooDeep("copy")
	}
	copyOne := func(v, old vm.Value, set func(vm.Value) error) error {
		source := v.Object()
		if source == nil || source.ClassName() != "" {
			return set(v)
		}
		target := old.Object()
		if target == nil || target.IsArray() || source.IsArray() {
			target = emptyLike(c, source)
		}
		if err := set(target.Value()); err != nil {
			return err
		}
		return copyInto(c, target, source, depth+1)
	}
	for i := range from.Len() {
		set := func(v vm.Value) error { return c.SetAt(to, i, v) }
		if err := copyOne(from.At(i), vm.Value{}, set); err != nil {
			return err
		}
	}
	for _, key := range from.AppendKeysInOrder(nil) {
		set := func(v vm.Value) error { return c.SetField(to.Value(), key, v) }
		if err := copyOne(from.Get(key), to.Get(key), set); err != nil {
			return err
		}
	}
	return c.Poll()
}
