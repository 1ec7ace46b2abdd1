package vm

import "unsafe"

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
		c.extensionOf(o).fields = c.newDictionary()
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
	capacity := overflowCapacity(needed)
	if o.extension == nil && capacity == FirstOverflow {
		both := new(struct {
			extension extension
			overflow  [FirstOverflow]Value
		})
		c.Charge(int(unsafe.Sizeof(*both)))
		both.extension.overflow = &both.overflow[0]
		o.extension = &both.extension
		return
	}
	ext := c.extensionOf(o)
	grown := make([]Value, capacity)
	c.Charge(capacity * ValueSize)
	outgrown := unsafe.Slice(ext.overflow, used)
	copy(grown, outgrown)
	clear(outgrown) // it may lie beside the extension, and would keep its values alive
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

// AddKnownField adds a field if another object of this shape has been given it before, and reports whether it did.
// It keeps no part of the name, which may therefore lie in a large text.
func (c *Context) AddKnownField(o *Object, name string, v Value) bool {
	known, ok := o.shape.transitions.Load().get(name)
	if ok {
		c.addSlot(o, known.next, v)
	}
	return ok
}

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

func (c *Context) addSlot(o *Object, next *Shape, v Value) {
	slot := len(o.shape.names)
	if !o.shape.HasRoom() {
		c.growOverflow(o, slot-next.inline, slot-next.inline+1)
	}
	o.shape = next
	*o.slot(slot) = v
}
