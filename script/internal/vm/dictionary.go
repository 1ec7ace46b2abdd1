package vm

import "unsafe"

// dictionary holds the fields of an object that has too many, or too varied ones, for a shape.
type dictionary struct {
	// table comes first, so that one address serves for both.
	table[Value]
	// lastOrder has the numbers of the visible entries in the order of their keys, as it was when there were
	// so many as ordered. Native code adds entries without telling, so only that count shows that it is stale.
	lastOrder []int32
	ordered   int

	// A small dictionary takes one allocation.
	firstChunks  [1][]tableEntry[Value]
	firstIndex   [2 * firstEntries]uint64
	firstEntries [firstEntries]tableEntry[Value]
}

const (
	firstEntries   = 4
	dictionarySize = int(unsafe.Sizeof(dictionary{}))
)

func (c *Context) newDictionary() *dictionary {
	c.Charge(dictionarySize)
	d := new(dictionary)
	d.firstChunks[0] = d.firstEntries[:]
	d.chunks = d.firstChunks[:]
	d.room = firstEntries
	d.index = d.firstIndex[:]
	return d
}

func (c *Context) setEntry(o *Object, name string, v Value) {
	c.Charge(o.extension.fields.set(name, v))
}

func (c *Context) makeDictionary(o *Object) {
	shape := o.shape.dictionary
	fields := c.newDictionary()
	for slot := len(shape.names); slot < len(o.shape.names); slot++ {
		c.Charge(fields.set(o.shape.names[slot], *o.slot(slot)))
		*o.slot(slot) = Value{}
	}
	ext := c.extensionOf(o)
	o.shape = shape
	ext.fields = fields
	ext.overflow = nil
}

// Delete removes a field.
func (c *Context) Delete(o *Object, name string) {
	if !o.shape.isDictionary {
		if o.shape.slotOf(name) < 0 {
			return
		}
		c.makeDictionary(o)
	}
	fields := o.extension.fields
	fields.remove(name)
	fields.lastOrder = nil
	fields.ordered = 0
}
