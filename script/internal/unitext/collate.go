package unitext

import (
	"bytes"
	"cmp"
	"slices"

	"golang.org/x/text/collate"

	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// ArrayMethods returns what arrays gain.
func ArrayMethods() []*vm.Function {
	return []*vm.Function{vm.NewFunction("sortByLocale(items: array, locale?: string, key?: function)", sortByLocale)}
}

// lastCollator saves making one for each comparison of a sort.
type lastCollator struct {
	tag      string
	collator *collate.Collator
}

func collator(c *vm.Context, name vm.Value) (*collate.Collator, error) {
	last := vm.Attached[lastCollator](c)
	if last.collator == nil || last.tag != name.Str() {
		tag, err := tagOf(name)
		if err != nil {
			return nil, err
		}
		last.tag = name.Str()
		last.collator = collate.New(tag)
	}
	return last.collator, nil
}

func compare(c *vm.Context, args []vm.Value) (vm.Value, error) {
	order, err := collator(c, args[2])
	if err == nil {
		err = c.Reserve((len(args[0].Str()) + len(args[1].Str())) * bytesPerWeight)
	}
	if err != nil {
		return vm.Value{}, err
	}
	return vm.Int(order.CompareString(args[0].Str(), args[1].Str())), nil
}

// bytesPerWeight is about what collation takes for each byte of text.
const bytesPerWeight = 10

func sortByLocale(c *vm.Context, args []vm.Value) (vm.Value, error) {
	order, err := collator(c, args[1])
	if err != nil {
		return vm.Value{}, err
	}
	type keyed struct {
		key   []byte
		index int
		item  vm.Value
	}
	var items []keyed
	var keys collate.Buffer
	tally := builtin.NewTally(c)
	for _, item := range args[0].Object().Values() {
		text, err := sortText(c, item, args[2])
		if err == nil {
			err = tally.Add(vm.ValueSize + len(text)*bytesPerWeight)
		}
		if err != nil {
			return vm.Value{}, err
		}
		keys.Reset()
		items = append(items, keyed{bytes.Clone(order.KeyFromString(&keys, text)), len(items), item})
	}
	slices.SortFunc(items, func(a, b keyed) int { return cmp.Or(bytes.Compare(a.key, b.key), a.index-b.index) })
	sorted := c.NewArray()
	for _, entry := range items {
		c.Push(sorted, entry.item)
	}
	return sorted.Value(), nil
}

func sortText(c *vm.Context, item, key vm.Value) (string, error) {
	var err error
	if !key.IsNull() {
		item, err = c.Call(key, item)
	}
	if err != nil || item.IsNull() {
		return "", err
	}
	return c.ToString(item)
}
