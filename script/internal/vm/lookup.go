package vm

import (
	"sync"
	"unsafe"
)

// Native code looks a member up by its name where no inline cache will do: when the name is data, when the object is
// a dictionary, or when a site has met too many shapes. Its routines read the tables of dictionaries and shapes.
// The functions here do the same in Go, and make any table that the routine has found missing.

// Lookups each take an object and a name, and run no script.
type Lookups struct {
	// OwnField gives the object's own field, or null.
	OwnField *Function
	// ClassMethod gives the method of the object's class, unbound. It is null if there is none, or a field hides it.
	ClassMethod *Function
	// SetKey and SetName set a field to a third argument. SetKey is for a name that comes from data.
	SetKey, SetName *Function
}

// SharedLookups returns the functions, which all programs share.
var SharedLookups = sync.OnceValue(func() *Lookups {
	return &Lookups{
		OwnField:    NewIntrinsic(IntrinsicNeverYields, "ownField(object, name)", lookUpField),
		ClassMethod: NewIntrinsic(IntrinsicNeverYields, "classMethod(object, name)", lookUpMethod),
		SetKey:      NewIntrinsic(IntrinsicNeverYields, "setKey(object, name, value)", setByName(true)),
		SetName:     NewIntrinsic(IntrinsicNeverYields, "setName(object, name, value)", setByName(false)),
	}
})

// HasField reports whether the object has its own field of a name, for a host function that is IntrinsicHasField.
func (o *Object) HasField(name string) bool {
	o.shape.slotTable()
	_, has := o.Lookup(name)
	return has
}

// HasMethod is HasOwnMethod for a host function that is IntrinsicHasMethod.
func HasMethod(receiver Value, name string) bool {
	if o := receiver.Object(); o != nil {
		o.shape.slotTable()
	}
	return HasOwnMethod(receiver, name)
}

func lookUpField(_ *Context, args []Value) (Value, error) {
	o := args[0].Object()
	o.shape.slotTable()
	return o.Get(args[1].Str()), nil
}

func lookUpMethod(_ *Context, args []Value) (Value, error) {
	o := args[0].Object()
	o.shape.slotTable()
	_, isShadowed := o.Lookup(args[1].Str())
	if method := o.classMethod(args[1].Str()); method != nil && !isShadowed {
		return method.Value(), nil
	}
	return Value{}, nil
}

func setByName(fromData bool) HostFunc {
	return func(c *Context, args []Value) (Value, error) {
		o := args[0].Object()
		before := o.shape
		c.set(o, args[1].Str(), args[2], fromData)
		if o.shape == before { // a new field is found among the transitions, and needs no table of slots
			before.slotTable()
		}
		return Value{}, nil
	}
}

// What the routines know of shapes. The words from OffsetInline to OffsetLayout are those of a shape's family.
const (
	OffsetDictionary = int(unsafe.Offsetof(extension{}.fields))

	OffsetFamily       = int(unsafe.Offsetof(Shape{}.family))
	OffsetIsDictionary = int(unsafe.Offsetof(Shape{}.isDictionary))
	OffsetHasRoom      = int(unsafe.Offsetof(Shape{}.hasRoom))
	OffsetSlots        = int(unsafe.Offsetof(Shape{}.slots))
	OffsetTransitions  = int(unsafe.Offsetof(Shape{}.transitions))

	OffsetInline  = int(unsafe.Offsetof(family{}.inline))
	OffsetIsArray = int(unsafe.Offsetof(family{}.isArray))
	OffsetLayout  = int(unsafe.Offsetof(family{}.layout))

	OffsetMethodPlaces = int(unsafe.Offsetof(classLayout{}.methods))

	OffsetNextShape = OffsetEntryValue + int(unsafe.Offsetof(member{}.next))
	OffsetSlot      = OffsetEntryValue + int(unsafe.Offsetof(member{}.slot))
)
