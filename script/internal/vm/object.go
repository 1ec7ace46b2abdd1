package vm

import (
	"iter"
	"slices"
	"strings"
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// Object is the language's one reference type: named fields, and elements numbered from 0.
// It heads a block whose values are its first fields.
type Object struct {
	shape *Shape
	// extension is nil until the object has elements or outgrows its block.
	extension *extension
}

// extension has an object's elements, and the fields that do not lie in its block.
// It is laid out as three values, so that an array's can lie in the array's own block.
// Its pointers and numbers must therefore alternate, as those of values do.
type extension struct {
	data     unsafe.Pointer
	length   int
	overflow *Value
	capacity int
	fields   *dictionary
	storage  Storage
}

// ExtensionValues is how many of a block's values an extension takes.
const ExtensionValues = int(unsafe.Sizeof(extension{}) / ValueSize)

// NewObject returns an empty object.
func (c *Context) NewObject() *Object { return c.newObject(c.program.shapes.forKeys(nil)) }

// newObject returns an object whose slots, all null, the caller fills.
func (c *Context) newObject(shape *Shape) *Object {
	o := (*Object)(c.newBlock(BlockClass(shape.inline)))
	o.shape = shape
	if shape.isDictionary {
		c.extensionOf(o).fields = newDictionary(shape)
	} else if spilled := len(shape.names) - shape.inline; spilled > 0 {
		c.growOverflow(o, 0, spilled)
	}
	return o
}

// NewRecord returns an object with the given distinct keys and their values. The keys are the host's own
// constants, never data; it is the quick way to make many objects alike.
func (c *Context) NewRecord(keys []string, values ...Value) *Object {
	return c.fill(c.program.shapes.forKeys(keys), keys, values)
}

func (c *Context) fill(shape *Shape, keys []string, values []Value) *Object {
	o := c.newObject(shape)
	for i, v := range values {
		if shape.isDictionary {
			c.setEntry(o, keys[i], v)
		} else {
			*o.slot(i) = v
		}
	}
	return o
}

// Value returns the object as a script value.
func (o *Object) Value() Value { return pointer(o, KindObject) }

// IsArray reports whether the object was made as an array or has been given elements.
func (o *Object) IsArray() bool { return o.shape.isArray || o.Len() > 0 }

// slot returns the place of a field that the object's shape has. The block was sized for shape.inline fields,
// and growOverflow makes room for each further one before the shape names it, so the place always exists.
func (o *Object) slot(i int) *Value {
	if spilled := i - o.shape.inline; spilled >= 0 {
		return (*Value)(unsafe.Add(unsafe.Pointer(o.extension.overflow), spilled*ValueSize))
	}
	return blockValue(unsafe.Pointer(o), i)
}

func (c *Context) extensionOf(o *Object) *extension {
	if o.extension == nil {
		c.Charge(ExtensionValues * ValueSize)
		o.extension = new(extension)
	}
	return o.extension
}

func (c *Context) growOverflow(o *Object, used, needed int) {
	ext := c.extensionOf(o)
	grown := make([]Value, overflowCapacity(needed))
	c.Charge(len(grown) * ValueSize)
	copy(grown, unsafe.Slice(ext.overflow, used))
	ext.overflow = &grown[0]
}

// Lookup returns the object's own field, and whether it has one of that name.
func (o *Object) Lookup(name string) (Value, bool) {
	if o.shape.isDictionary {
		return o.extension.fields.get(name)
	}
	if slot := o.shape.slotOf(name); slot >= 0 {
		return *o.slot(slot), true
	}
	return Value{}, false
}

// Get returns the object's own field, or null.
func (o *Object) Get(name string) Value {
	v, _ := o.Lookup(name)
	return v
}

// Set sets a field whose name may come from data.
func (c *Context) Set(o *Object, name string, v Value) { c.set(o, name, v, true) }

// Define sets a field whose name is a constant of the host, which keeps access to it quick.
func (c *Context) Define(o *Object, name string, v Value) { c.set(o, name, v, false) }

func (c *Context) set(o *Object, name string, v Value, fromData bool) {
	if o.shape.isDictionary {
		c.setEntry(o, name, v)
		return
	}
	if slot := o.shape.slotForWrite(name); slot >= 0 {
		*o.slot(slot) = v
		return
	}
	if next := c.program.shapes.extend(o.shape, name, fromData); next.isDictionary {
		c.makeDictionary(o)
		c.setEntry(o, name, v)
	} else {
		c.addSlot(o, next, v)
	}
}

func (c *Context) setEntry(o *Object, name string, v Value) {
	if o.extension.fields.set(name, v) {
		c.Charge(dictionaryEntrySize)
	}
}

func (c *Context) addSlot(o *Object, next *Shape, v Value) {
	slot := len(o.shape.names)
	if !o.shape.HasRoom() {
		c.growOverflow(o, slot-next.inline, slot-next.inline+1)
	}
	o.shape = next
	*o.slot(slot) = v
}

func (c *Context) makeDictionary(o *Object) {
	shape := o.shape.dictionary
	fields := newDictionary(o.shape)
	for slot := len(shape.names); slot < len(o.shape.names); slot++ {
		fields.set(o.shape.names[slot], *o.slot(slot))
		*o.slot(slot) = Value{}
	}
	c.Charge((1 + len(fields.entries)) * dictionaryEntrySize)
	ext := c.extensionOf(o)
	o.shape = shape
	ext.fields = fields
	ext.overflow = nil
}

// Delete removes a field.
func (c *Context) Delete(o *Object, name string) {
	if _, ok := o.Lookup(name); !ok {
		return
	}
	if !o.shape.isDictionary {
		c.makeDictionary(o)
	}
	o.extension.fields.remove(name)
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

// Keys returns the names of the object's own fields, sorted.
func (o *Object) Keys() []string { return o.AppendKeys(nil) }

// AppendKeys is Keys into the caller's memory.
func (o *Object) AppendKeys(keys []string) []string {
	start := len(keys)
	keys = o.AppendKeysInOrder(keys)
	slices.Sort(keys[start:])
	return keys
}

// AppendKeysInOrder is AppendKeys in the order in which the fields were first set. A script never sees that order,
// but its host may, so copies keep it. Deleting a field moves the last one into its place.
func (o *Object) AppendKeysInOrder(keys []string) []string {
	for name := range o.allFields() {
		if !strings.HasPrefix(name, bytecode.HiddenPrefix) {
			keys = append(keys, name)
		}
	}
	return keys
}

// HasKeys reports whether Keys has any, without listing them.
func (o *Object) HasKeys() bool {
	for name := range o.allFields() {
		if !strings.HasPrefix(name, bytecode.HiddenPrefix) {
			return true
		}
	}
	return false
}
