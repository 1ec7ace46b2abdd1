package vm

import "math"

// Operators that index.
const (
	GetOperator = "[]"
	SetOperator = "[]="
	// sliceBuiltin indexes by an object, such as a range. It takes the receiver and the index.
	sliceBuiltin = "$slice"
)

func lengthOf(v Value) int {
	switch v.Kind() {
	case KindObject:
		return v.Object().Len()
	case KindBinary:
		return len(v.Binary().Bytes)
	}
	return len(v.Str())
}

// position resolves a numeric index, which counts from the end when negative. The result may be out of range.
func position(index Value, length int) int {
	i := int(min(max(index.Int(), math.MinInt32), math.MaxInt32))
	if i < 0 {
		return i + length
	}
	return i
}

func sawIndexing(receiver, index Value) Seen {
	var seen Seen
	length := lengthOf(receiver)
	if o := receiver.Object(); o != nil && length > 0 {
		seen = sawStorage << o.extension.storage
	}
	if _, ok := elementIndex(index, length); !ok && index.isInt() {
		seen |= OutOfRange
	} else if ok && int64(index.n) < 0 {
		seen |= FromEnd
	}
	return seen
}

func mayOverloadIndexing(v Value) bool {
	o := v.Object()
	return v.is(KindHost) || o != nil && o.shape.layout != nil && o.Len() == 0
}

// elementIndex returns the element that an integer stands for, from the end if it is negative, if there is one.
func elementIndex(index Value, length int) (i int, ok bool) {
	n := int64(index.n)
	if n < 0 {
		n += int64(length)
	}
	return int(n), index.isInt() && uint64(n) < uint64(length)
}

// GetIndex is receiver[index]. An element of an object wins over its [] operator.
func (c *Context) GetIndex(receiver, index Value) (Value, error) {
	if o := receiver.Object(); o != nil {
		if i, ok := elementIndex(index, o.Len()); ok {
			return o.extension.at(i), nil
		}
		if index.is(KindString) && o.shape.layout == nil {
			return o.Get(index.Str()), nil
		}
	}
	if result, overloaded, err := c.operate(receiver, GetOperator, index); overloaded {
		return result, err
	}
	switch {
	case receiver.IsNull():
		return Value{}, nil
	case index.is(KindString):
		return c.GetField(receiver, index.Str())
	case !isNumeric(index):
		return c.getByObject(receiver, index)
	}
	length := lengthOf(receiver)
	i := position(index, length)
	switch kind := receiver.Kind(); {
	case kind != KindObject && kind != KindString && kind != KindBinary:
		return Value{}, Errorf(SystemException, "%s has no elements", receiver.TypeName())
	case i < 0 || i >= length:
		return Value{}, nil
	case kind == KindString:
		return Int(int(receiver.Str()[i])), nil
	case kind == KindBinary:
		return Int(int(receiver.Binary().Bytes[i])), nil
	}
	return receiver.Object().At(i), nil
}

// getByObject takes an index that is neither a number nor a string: a formatter, or else a range.
func (c *Context) getByObject(receiver, index Value) (Value, error) {
	if host := index.Host(); host != nil && host.class.IsText {
		name, err := c.ToString(index)
		if err != nil {
			return Value{}, err
		}
		return c.GetIndex(receiver, String(name))
	}
	slice, err := c.Builtin(sliceBuiltin)
	if err != nil {
		return Value{}, err
	}
	return c.Call(slice, receiver, index)
}

func (c *Context) setIndex(site *Site, receiver, index, v Value) error {
	seen := sawFirst(receiver) | sawSecond(index) | sawResult(v) | sawIndexing(receiver, index)
	if o := receiver.Object(); o != nil && index.isInt() {
		if index.n == uint64(o.Len()) {
			seen = seen&^OutOfRange | Appended
		}
		if o.Len() > 0 && !o.extension.storage.accepts(v) {
			seen |= ChangedStorage
		}
		i, isElement := elementIndex(index, o.Len())
		if isElement {
			seen |= Replaced
		}
		if isElement && uintptr(o.extension.at(i).p) > LastTag {
			seen |= ReplacedPointer
		}
	}
	if seen.Has(OutOfRange|Appended) || mayOverloadIndexing(receiver) {
		site.recordType(receiver)
	}
	site.record(seen)
	return c.SetIndex(receiver, index, v)
}

// SetIndex is receiver[index] = v.
func (c *Context) SetIndex(receiver, index, v Value) error {
	o := receiver.Object()
	if i, ok := elementIndex(index, lengthOf(receiver)); ok && o != nil {
		return c.SetAt(o, i, v)
	}
	if o == nil || o.shape.layout != nil {
		if operator := c.OwnMethod(receiver, SetOperator); !operator.IsNull() {
			_, err := c.Call(operator, index, v)
			return err
		}
	}
	if host := index.Host(); index.is(KindString) || host != nil && host.class.IsText {
		name, err := c.ToString(index)
		if err != nil {
			return err
		}
		return c.SetField(receiver, name, v)
	}
	if !isNumeric(index) {
		return Errorf(SystemException, "an index must be a number or a string, not %s", index.TypeName())
	}
	i := position(index, lengthOf(receiver))
	switch binary := receiver.Binary(); {
	case o == nil && binary == nil:
		return Errorf(SystemException, "cannot set an element of %s", receiver.TypeName())
	case i < 0:
		return Errorf(SystemException, "index %d is before the first of %d elements", index.Int(), lengthOf(receiver))
	case i >= MaxLength:
		return Errorf(SystemException,
			"index %d is past the %d elements that %s can hold", index.Int(), MaxLength, receiver.TypeName())
	case binary != nil:
		return c.setByte(binary, i, v)
	}
	return c.SetAt(o, i, v)
}

// WithByte returns what text[index] = v makes of a string. The byte is given as a number, or as a string of one.
func (c *Context) WithByte(text string, index, v Value) (Value, error) {
	i := position(index, len(text))
	b := byte(v.Int())
	switch {
	case !isNumeric(index):
		return Value{}, Errorf(SystemException, "a string's index must be a number, not %s", index.TypeName())
	case i < 0 || i >= len(text):
		return Value{}, Errorf(SystemException, "index %d is outside a string of %d bytes", index.Int(), len(text))
	case len(v.Str()) == 1:
		b = v.Str()[0]
	case !v.IsNumber():
		return Value{}, Errorf(SystemException, "an element of a string must be a number or a string of one byte")
	}
	if len(text) > MaxArenaString {
		return c.NewString(text[:i] + string([]byte{b}) + text[i+1:])
	}
	var changed [MaxArenaString]byte
	copy(changed[:], text)
	changed[i] = b
	return c.CopyBytes(changed[:len(text)])
}

func (c *Context) setByte(binary *Binary, i int, v Value) error {
	if missing := i + 1 - len(binary.Bytes); missing > 0 {
		if err := c.ReserveBytes(missing); err != nil {
			return err
		}
		binary.Bytes = append(binary.Bytes, make([]byte, missing)...)
	}
	binary.Bytes[i] = byte(v.Int())
	return nil
}
