package vm

import (
	"maps"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// methodMissing is called, with the receiver and the name, in place of a method that does not exist.
const methodMissing = "methodMissing"

// locate finds a member in the receiver itself or in its class.
func locate(receiver Value, name string) Entry {
	entry := entryFor(receiver)
	return entry.Member(name)
}

// Member is locate for any receiver of the entry's type.
func (e *Entry) Member(name string) Entry {
	entry := Entry{Kind: e.Kind, Shape: e.Shape, Host: e.Host}
	switch {
	case entry.Host != nil:
		if f := entry.Host.Getters[name]; f != nil {
			entry.Place = InGetter
			entry.Callee = f.code
		} else if f := entry.Host.Methods[name]; f != nil {
			entry.Place = InHost
			entry.Callee = f.code
		}
	case entry.Shape == nil: // no object, so it has no members of its own
	case entry.Shape.isDictionary:
		entry.Place = InMap
	default:
		entry.Slot = entry.Shape.slotOf(name)
		if entry.Slot >= 0 {
			entry.Place = InSlot
		} else {
			entry.locateInClass(name)
		}
	}
	return entry
}

// LengthMethod is the one method of arrays that can be read as a field.
const LengthMethod = "length"

// locateField lets an array's length be read as the method that it is, since as null i < list.length would
// quietly be false.
func locateField(receiver Value, name string) Entry {
	entry := locate(receiver, name)
	if entry.Place == Absent && entry.Shape != nil && entry.Shape.isArray && name == LengthMethod {
		entry.Place = InTable
	}
	return entry
}

func (e *Entry) locateInClass(name string) {
	e.Place = Absent
	if layout := e.Shape.layout; layout != nil {
		if i := layout.placeOf(name); i >= 0 {
			e.Place = InClass
			e.Slot = i
			e.Callee = layout.codes[i]
		}
	}
}

// classMethod returns a method of an instance's class, or nil.
func (o *Object) classMethod(name string) *Function {
	entry := Entry{Shape: o.shape}
	entry.locateInClass(name)
	if entry.Place == InClass {
		return o.class().methods[entry.Slot]
	}
	return nil
}

// table returns the object that holds the methods of a kind of value, or nil.
func (c *Context) table(kind Kind) (*Object, error) {
	index := c.program.tables[kind]
	if index < 0 {
		return nil, nil
	}
	table, err := c.builtin(index)
	return table.Object(), err
}

// GetField reads a field as a script does: a method comes back bound, and what is missing is null.
func (c *Context) GetField(receiver Value, name string) (Value, error) {
	entry := locateField(receiver, name)
	return c.read(&entry, receiver, name)
}

func (c *Context) getField(site *Site, receiver Value, name string) (Value, error) {
	if entry := site.find(receiver); entry != nil {
		return c.read(entry, receiver, name)
	}
	entry := locateField(receiver, name)
	site.remember(&entry)
	return c.read(&entry, receiver, name)
}

// read gets the field that an entry has located. The entry must have been made for the receiver's type.
func (c *Context) read(entry *Entry, receiver Value, name string) (Value, error) {
	var o *Object
	if entry.Shape != nil { // only an object has a shape
		o = (*Object)(receiver.p)
	}
	switch entry.Place {
	case InSlot:
		return *o.slot(entry.Slot), nil
	case InMap:
		v, ok := o.extension.fields.get(name)
		if !ok {
			if method := o.classMethod(name); method != nil {
				return c.Bind(method, receiver), nil
			}
		}
		return v, nil
	case InClass:
		return c.Bind(o.class().methods[entry.Slot], receiver), nil
	case InHost:
		return c.Bind(entry.Callee.Only, receiver), nil
	case InGetter:
		return c.callHost(entry.Callee, []Value{receiver})
	}
	switch {
	case o != nil && entry.Place != InTable: // counts["length"] must not find Array's method
		return Value{}, nil
	case entry.Host != nil && entry.Host.Get != nil:
		return entry.Host.Get(c, receiver, name)
	case entry.Host != nil:
		return Value{}, c.noSuchMember(receiver, "field", name)
	}
	table, err := c.table(entry.Kind)
	if table == nil || table.Get(name).Function() == nil {
		return Value{}, err
	}
	return c.Bind(table.Get(name).Function(), receiver), nil
}

// SetField writes a field as a script does.
func (c *Context) SetField(receiver Value, name string, v Value) error {
	if o := receiver.Object(); o != nil {
		c.Set(o, name, v)
		return nil
	}
	if host := receiver.Host(); host != nil && host.class.Set != nil {
		return host.class.Set(c, receiver, name, v)
	}
	return Errorf(SystemException, "cannot set the field %s of %s", visibleName(name), receiver.TypeName())
}

func (c *Context) setField(site *Site, receiver Value, name string, v Value) error {
	o := receiver.Object()
	if o == nil {
		return c.SetField(receiver, name, v)
	}
	entry := site.find(receiver)
	switch {
	case entry == nil:
		learnt := Entry{Kind: KindObject, Shape: o.shape, Place: InSlot}
		c.Define(o, name, v)
		if o.shape.isDictionary {
			learnt.Place = InMap
		} else {
			learnt.Slot = o.shape.slotForWrite(name)
			if o.shape != learnt.Shape {
				learnt.Place = InNew
				learnt.Next = o.shape
			}
		}
		site.remember(&learnt)
	case entry.Place == InSlot:
		*o.slot(entry.Slot) = v
	case entry.Place == InNew:
		c.addSlot(o, entry.Next, v)
	default:
		c.Define(o, name, v)
	}
	return nil
}

// method is what a method call runs, and whether that takes the receiver first.
type method struct {
	callee        Value
	takesReceiver bool
}

// callOperator makes an instance callable.
const callOperator = "()"

func isCallable(v Value) bool {
	if o := v.Object(); o != nil {
		return o.Get(CreateField).is(KindFunction) || o.classMethod(callOperator) != nil
	}
	return v.is(KindFunction)
}

// calleeOf returns what calling an object calls: its () operator, or else its create function.
func (c *Context) calleeOf(o *Object) Value {
	if operator := o.classMethod(callOperator); operator != nil {
		return c.Bind(operator, o.Value())
	}
	return o.Get(CreateField)
}

// operate calls an operator that a value overloads, if it does.
func (c *Context) operate(receiver Value, name string, operand Value) (result Value, overloaded bool, err error) {
	if host := receiver.Host(); host != nil {
		if f := host.class.Methods[name]; f != nil {
			result, err = c.call(f, []Value{receiver, operand})
			return result, true, err
		}
	} else if operator := c.OwnMethod(receiver, name); !operator.IsNull() {
		result, err = c.Call(operator, operand)
		return result, true, err
	}
	return Value{}, false, nil
}

// findMethod looks in the receiver's fields, then its class, then the table of its kind. The callee is null
// if there is none. The entry says how to find it again, unless its place is Absent or InMap.
func (c *Context) findMethod(receiver Value, name string) (method, Entry, error) {
	entry := locate(receiver, name)
	if entry.Place == InGetter && entry.Host.Methods[name] != nil { // it may be read or called
		entry.Place = InHost
		entry.Callee = entry.Host.Methods[name].code
	}
	if entry.Place == InHost {
		return method{entry.Callee.Only.Value(), true}, entry, nil
	}
	if o := receiver.Object(); o != nil {
		own, shadows := o.Lookup(name)
		if isCallable(own) {
			if f := own.Function(); f != nil {
				entry.Callee = f.code
			}
			return method{own, false}, entry, nil
		}
		if shadows {
			entry.Place = InMap
		}
		if f := o.classMethod(name); f != nil {
			return method{f.Value(), true}, entry, nil
		}
	}
	table, err := c.table(entry.Kind)
	if table == nil {
		entry.Place = Absent
		return method{}, entry, err
	}
	f := table.Get(name).Function()
	if f == nil {
		return method{}, entry, nil
	}
	isPlainMap := entry.Place == InMap && entry.Shape.isDictionary && entry.Shape.layout == nil
	if (entry.Place == Absent || isPlainMap) && !table.shape.isDictionary {
		entry.Place = InTable
		if isPlainMap {
			entry.Place = BehindMap
		}
		entry.Table = c.program.tables[entry.Kind]
		entry.Next = table.shape
		entry.Slot = table.shape.slotOf(name)
		entry.Callee = f.code
	}
	return method{f.Value(), true}, entry, nil
}

// cachedMethod repeats an earlier findMethod, if what that relied on still holds.
// The entry was found by the receiver's shape, and only an object has a slot or a class, so p points to one there.
func (c *Context) cachedMethod(entry *Entry, receiver Value, name string) (f *Function, takesReceiver bool) {
	if entry.Place == BehindMap && !(*Object)(receiver.p).Get(name).IsNull() {
		return nil, false
	}
	switch entry.Place {
	case InSlot:
		return (*Object)(receiver.p).slot(entry.Slot).Function(), false
	case InClass:
		return (*Object)(receiver.p).class().methods[entry.Slot], true
	case InHost:
		return entry.Callee.Only, true
	case InTable, BehindMap:
		if table := c.builtins[entry.Table].Object(); table != nil && table.shape == entry.Next {
			return table.slot(entry.Slot).Function(), true
		}
	}
	return nil, false
}

// invoke calls a method of args[0]. The site may be nil.
func (c *Context) invoke(site *Site, name string, args []Value) (Value, error) {
	var cached *Entry
	if site != nil {
		cached = site.find(args[0])
	}
	if cached != nil {
		if f, takesReceiver := c.cachedMethod(cached, args[0], name); f != nil {
			if f.code != cached.Callee {
				site.record(Varied)
			}
			if !takesReceiver {
				args = args[1:]
			}
			return c.call(f, args)
		}
	}
	found, entry, err := c.findMethod(args[0], name)
	if err != nil {
		return Value{}, err
	}
	if site != nil && (cached == nil || *cached != entry) {
		site.remember(&entry)
	}
	if found.callee.IsNull() {
		return c.invokeMissing(name, args)
	}
	if !found.takesReceiver {
		args = args[1:]
	}
	return c.callValue(found.callee, args)
}

func (c *Context) invokeMissing(name string, args []Value) (Value, error) {
	receiver := args[0]
	if name == CreateField && receiver.is(KindFunction) {
		return c.callValue(receiver, args[1:])
	}
	if host := receiver.Host(); host != nil && host.class.Get != nil {
		field, err := c.GetField(receiver, name)
		if err != nil {
			return Value{}, err
		}
		if isCallable(field) {
			return c.callValue(field, args[1:])
		}
	}
	handler, entry, err := c.findMethod(receiver, methodMissing)
	if err != nil {
		return Value{}, err
	}
	if handler.callee.IsNull() {
		if global := Attached[globalMethodMissing](c); global.function != nil {
			return global.call(c, args[1:])
		}
		return Value{}, c.noSuchMember(receiver, "method", name)
	}
	// The handler's arguments are the receiver, the name and the rest. A method of a class takes its this before them.
	full := slices.Concat([]Value{receiver, receiver, String(name)}, args[1:])
	if entry.Place == InTable || !handler.takesReceiver {
		full = full[1:]
	}
	return c.callValue(handler.callee, full)
}

// globalMethodMissing is the methodMissing that a script declares outside any class.
type globalMethodMissing struct{ function *Function }

// SetMethodMissing makes f take every call that finds no function and no other methodMissing.
func (c *Context) SetMethodMissing(f *Function) { Attached[globalMethodMissing](c).function = f }

func (r *globalMethodMissing) call(c *Context, args []Value) (Value, error) {
	return c.call(r.function, slices.Concat([]Value{String("<global>")}, args))
}

func (r *globalMethodMissing) Measure(m *Meter) {
	if r.function != nil {
		m.Visit(r.function.Value())
	}
}

// OwnMethod returns, bound if need be, a method that the receiver or its class has. It is null for the
// methods that all values of a kind have, so it finds overloaded operators and custom conversions.
func (c *Context) OwnMethod(receiver Value, name string) Value {
	if host := receiver.Host(); host != nil && host.class.Methods[name] != nil {
		return c.Bind(host.class.Methods[name], receiver)
	}
	o := receiver.Object()
	if o == nil {
		return Value{}
	}
	if own := o.Get(name); own.is(KindFunction) {
		return own
	}
	if f := o.classMethod(name); f != nil {
		return c.Bind(f, receiver)
	}
	return Value{}
}

// HasOwnMethod reports whether OwnMethod would find one.
func HasOwnMethod(receiver Value, name string) bool {
	if host := receiver.Host(); host != nil {
		return host.class.Methods[name] != nil
	}
	o := receiver.Object()
	return o != nil && (o.Get(name).is(KindFunction) || o.classMethod(name) != nil)
}

func (c *Context) noSuchMember(receiver Value, what, name string) error {
	var known []string
	if host := receiver.Host(); host != nil {
		if what == "method" && host.class.Getters[name] != nil {
			return Errorf(SystemException, "%s of %s is not a method", name, receiver.TypeName()).
				WithHint("leave out the parentheses")
		}
		known = slices.AppendSeq(slices.Collect(maps.Keys(host.class.Methods)), maps.Keys(host.class.Getters))
	} else if table, _ := c.table(receiver.Kind()); table != nil {
		known = table.Keys()
	}
	if o := receiver.Object(); o != nil {
		known = slices.Concat(known, o.Keys(), o.MethodNames())
	}
	return Errorf(MethodMissingException, "%s has no %s %s", receiver.TypeName(), what, visibleName(name)).
		WithHint(diag.Suggest(name, slices.Values(known)))
}
