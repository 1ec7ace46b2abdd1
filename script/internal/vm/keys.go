package vm

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/radix"
)

// Scripts see an object's fields in the order of their names. A shape works that order out once,
// and a dictionary keeps it for as long as its keys stay the same.

func isHidden(name string) bool { return strings.HasPrefix(name, bytecode.HiddenPrefix) }

// order returns the numbers of the entries whose keys are not hidden, in the order of the keys.
// It goes by their heads, and reads the keys themselves only where those are alike.
func (t *table[V]) order() []int32 {
	items := make([]radix.Item, 0, t.count)
	for i := range t.count {
		entry := t.at(i)
		if byte(entry.head[0]) != bytecode.HiddenPrefix[0] || !isHidden(entry.key) {
			items = append(items, radix.Item{Key: bits.ReverseBytes64(entry.head[0]), Index: i})
		}
	}
	var sorter radix.Sorter
	sorter.Sort(items)
	for alike := range radix.Ties(items) {
		for i := range alike {
			alike[i].Key = bits.ReverseBytes64(t.at(alike[i].Index).head[1])
		}
		sorter.Sort(alike)
		for stillAlike := range radix.Ties(alike) {
			sorter.SortTexts(stillAlike, func(i int) string { return t.at(i).key })
		}
	}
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
		if d.ordered != d.count {
			d.lastOrder = d.order()
			d.ordered = d.count
		}
		return Fields{o, d.lastOrder}
	}
	order := shape.order.Load()
	if order == nil {
		order = new(shape.slotTable().order())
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
		entry := o.extension.fields.at(place)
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
			for i := 0; i < o.extension.fields.count; i++ {
				if e := o.extension.fields.at(i); !yield(e.key, e.value) {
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
