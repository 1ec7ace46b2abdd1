package bridge

import (
	"cmp"
	"math/big"
	"reflect"
	"slices"
	"time"

	"github.com/kitty-typeset/kitty/script/internal/datetime"
	"github.com/kitty-typeset/kitty/script/internal/decimal"
	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/script/internal/xmldom"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// ToScript returns a Go value as a script sees it.
func ToScript(c *vm.Context, value any) (vm.Value, error) {
	return newConversion(c).toScript(reflect.ValueOf(value))
}

func (k *conversion) toScript(v reflect.Value) (vm.Value, error) {
	switch v.Kind() {
	case reflect.Invalid:
		return vm.Value{}, nil
	case reflect.Bool:
		return vm.Bool(v.Bool()), nil
	case reflect.String:
		return k.context.NewString(v.String())
	case reflect.Slice, reflect.Array:
		return k.arrayToScript(v)
	case reflect.Map:
		return k.mapToScript(v)
	case reflect.Struct:
		return k.structToScript(v)
	case reflect.Interface, reflect.Pointer, reflect.Func:
		return k.referenceToScript(v)
	}
	switch {
	case v.CanInt():
		return vm.Int(v.Int()), nil
	case v.CanUint():
		return vm.BigInt(new(big.Int).SetUint64(v.Uint())), nil
	case v.CanFloat():
		return vm.Double(v.Float()), nil
	}
	return vm.Value{}, vm.Errorf(vm.ArgumentException, "a script cannot hold a Go %s", v.Type())
}

func (k *conversion) referenceToScript(v reflect.Value) (vm.Value, error) {
	if v.IsNil() {
		return vm.Value{}, nil
	}
	if v.Kind() == reflect.Func {
		return newFunction("function", v).Value(), nil
	}
	defer k.ascend()
	if err := k.descend(); err != nil {
		return vm.Value{}, err
	}
	return k.toScript(v.Elem())
}

// structToScript shares a struct that has an address, and copies any other.
func (k *conversion) structToScript(v reflect.Value) (vm.Value, error) {
	if !v.CanAddr() {
		copied := reflect.New(v.Type()).Elem()
		copied.Set(v)
		v = copied
	}
	c := k.context
	switch known := v.Addr().Interface().(type) {
	case *vm.Value:
		return *known, nil
	case *big.Int:
		c.Charge(known.BitLen() / 8)
		return vm.BigInt(new(big.Int).Set(known)), nil
	case *time.Time:
		return datetime.FromTime(c, *known)
	case *decimal.Decimal:
		return known.Value(c), nil
	case *xmlsrc.Node:
		return xmldom.Wrap(c, known), nil
	case *xmlsrc.Document:
		return xmldom.Wrap(c, known.Root()), nil
	}
	return k.wrap(v.Addr())
}

func (k *conversion) arrayToScript(v reflect.Value) (vm.Value, error) {
	if v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
		if err := k.context.ReserveBytes(v.Len()); err != nil {
			return vm.Value{}, err
		}
		return (&vm.Binary{Bytes: append([]byte(nil), v.Bytes()...)}).Value(), nil
	}
	array := k.context.NewArray()
	for i := range v.Len() {
		element, err := k.memberToScript(v.Index(i))
		if err != nil {
			return vm.Value{}, err
		}
		k.context.Push(array, element)
	}
	return array.Value(), nil
}

func (k *conversion) memberToScript(v reflect.Value) (vm.Value, error) {
	defer k.ascend()
	if err := k.descend(); err != nil {
		return vm.Value{}, err
	}
	return k.toScript(v)
}

func (k *conversion) mapToScript(v reflect.Value) (vm.Value, error) {
	if v.Type().Key().Kind() != reflect.String {
		return vm.Value{}, vm.Errorf(vm.ArgumentException,
			"a script cannot hold a Go %s, whose keys are not strings", v.Type())
	}
	object := k.context.NewObject()
	keys := v.MapKeys()
	// One order gives equal maps one hidden class.
	slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
	for _, key := range keys {
		field, err := k.memberToScript(v.MapIndex(key))
		if err != nil {
			return vm.Value{}, err
		}
		k.context.Set(object, key.String(), field)
	}
	return object.Value(), nil
}
