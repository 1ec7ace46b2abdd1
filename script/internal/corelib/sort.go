package corelib

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// sortedPlainly sorts a copy of an array by an array of keys, which may be itself.
// It gives null unless the keys are all integers, all doubles or all strings.
func sortedPlainly(c *vm.Context, args []vm.Value) (vm.Value, error) {
	items, keys := args[0].Object(), args[1].Object()
	values := keys.Values()
	switch kind := keys.At(0).Kind(); {
	case slices.ContainsFunc(values, func(v vm.Value) bool { return v.Kind() != kind }):
		return vm.Value{}, nil
	case kind == vm.KindString && slices.ContainsFunc(values, isNumberText) && c.IsStrict():
		return vm.Value{}, nil // strict code orders such texts by their numbers, as <=> does there
	case kind == vm.KindInt && items == keys:
		sortAs(values, vm.Value.Int, vm.Int[int64])
	case kind == vm.KindString && items == keys:
		sortAs(values, vm.Value.Str, vm.String)
	case kind == vm.KindInt:
		replaceByItems(values, vm.Value.Int, items)
	case kind == vm.KindString:
		replaceByItems(values, vm.Value.Str, items)
	case kind == vm.KindDouble:
		replaceByItems(values, vm.Value.Double, items)
	default:
		return vm.Value{}, nil
	}
	return c.NewArray(values...).Value(), c.Poll()
}

// sortAs sorts values as plain Go values. Equal ones cannot be told apart, so the sort need not be stable.
func sortAs[T cmp.Ordered](values []vm.Value, unbox func(vm.Value) T, box func(T) vm.Value) {
	plain := make([]T, len(values))
	for i, v := range values {
		plain[i] = unbox(v)
	}
	slices.Sort(plain)
	for i, x := range plain {
		values[i] = box(x)
	}
}

// replaceByItems overwrites the keys with their items, in a stable order of the keys.
func replaceByItems[T cmp.Ordered](keys []vm.Value, unbox func(vm.Value) T, items *vm.Object) {
	type entry struct {
		key   T
		index int
	}
	entries := make([]entry, len(keys))
	for i, key := range keys {
		entries[i] = entry{unbox(key), i}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.key, b.key), a.index-b.index) })
	for i, e := range entries {
		keys[i] = items.At(e.index)
	}
}
