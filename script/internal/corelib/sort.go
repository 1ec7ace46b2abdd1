package corelib

import (
	"github.com/kitty-typeset/kitty/script/internal/radix"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// sortedPlainly makes a stably sorted copy of an array by an array of keys, which may be itself.
// It gives null unless the keys are all integers, all doubles or all strings.
func sortedPlainly(c *vm.Context, args []vm.Value) (vm.Value, error) {
	items, keys := args[0].Object(), args[1].Object()
	kind := keys.At(0).Kind()
	if kind != vm.KindInt && kind != vm.KindDouble && kind != vm.KindString {
		return vm.Value{}, nil
	}
	// Strict code orders texts that spell numbers by those numbers, as <=> does there.
	readsNumbers := kind == vm.KindString && c.IsStrict()
	order := make([]radix.Item, keys.Len())
	for i := range order {
		key := keys.At(i)
		order[i].Index = i
		switch {
		case key.Kind() != kind || readsNumbers && isNumberText(key):
			return vm.Value{}, nil
		case kind == vm.KindInt:
			order[i].Key = radix.IntKey(key.Int())
		case kind == vm.KindDouble:
			order[i].Key = radix.FloatKey(key.Double())
		}
	}
	var sorter radix.Sorter
	if kind == vm.KindString {
		sorter.SortTexts(order, func(i int) string { return keys.At(i).Str() })
	} else {
		sorter.Sort(order)
	}
	sorted := c.NewArrayLike(items)
	for _, item := range order {
		c.Push(sorted, items.At(item.Index))
	}
	return sorted.Value(), c.Poll()
}
