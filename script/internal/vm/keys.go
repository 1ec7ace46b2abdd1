package vm

import (
	"iter"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/radix"
)

// Scripts see an object's fields in the order of their names. A shape works that order out once,
// and a dictionary keeps it for as long as its keys stay the same.

func isHidden(name string) bool { return strings.HasPrefix(name, bytecode.HiddenPrefix) }

// orderOf returns the numbers of those of some names that are not hidden, in the order of the names.
func orderOf(count int, name func(int) string) []int32 {
	items := make([]radix.Item, 0, count)
	for i := range count {
		if !isHidden(name(i)) {
			items = append(items, radix.Item{Index: i})
		}
	}
	radix.SortTexts(items, name)
	order := make([]int32, len(items))
	for i, item := range items {
		order[i] = int32(item.Index)
	}
	return order
}

// Fields are the visible fields of an object, in the order of their names. They are only valid until it next changes.
type Fields struct {
	object *Object
	// order has slots, or the numbers of a dictionary's entries.
	order []int32
}

// Fields returns the object's own fields.
func (o *Object) Fields() Fields {
	shape := o.shape
	if shape.isDictionary {
		d := o.extension.fields
		if d.ordered != len(d.entries) {
			d.order = orderOf(len(d.entries), func(i int) string { return d.entries[i].key })
			d.ordered = len(d.entries)
		}
		return Fields{o, d.order}
	}
	order := shape.order.Load()
	if order == nil {
		order = new(orderOf(len(shape.names), func(i int) string { return shape.names[i] }))
		shape.order.Store(order)
	}
	return Fields{o, *order}
}

// Len returns the number of fields.
func (f Fields) Len() int { return len(f.order) }

// At returns field number i.
func (f Fields) At(i int) (name string, v Value) {
	o := f.object
	place := int(f.order[i])
	if o.shape.isDictionary {
		entry := &o.extension.fields.entries[place]
		return entry.key, entry.value
	}
	return o.shape.names[place], *o.slot(place)
}

// Keys returns the names of the object's own fields, sorted.
func (o *Object) Keys() []string { return o.AppendKeys(nil) }

// AppendKeys is Keys into the caller's memory.
func (o *Object) AppendKeys(keys []string) []string {
	fields := o.Fields()
	keys = slices.Grow(keys, fields.Len())
	for i := range fields.Len() {
		name, _ := fields.At(i)
		keys = append(keys, name)
	}
	return keys
}

// allFields includes the hidden ones.
func (o *Object) allFields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for slot, name := range o.shape.names {
			if !yield(name, *o.slot(slot)) {
				return
			}
		}
		if o.shape.isDictionary {
			for i := 0; i < len(o.extension.fields.entries); i++ {
				if e := &o.extension.fields.entries[i]; !yield(e.key, e.value) {
					return
				}
			}
		}
	}
}

// AppendKeysInOrder is AppendKeys in the order in which the fields were first set. A script never sees that order,
// but its host may, so copies keep it. Deleting a field moves the last one into its place.
func (o *Object) AppendKeysInOrder(keys []string) []string {
	for name := range o.allFields() {
		if !isHidden(name) {
			keys = append(keys, name)
		}
	}
	return keys
}

// HasKeys reports whether Keys has any, without listing them.
func (o *Object) HasKeys() bool {
	for name := range o.allFields() {
		if !isHidden(name) {
			return true
		}
	}
	return false
}
