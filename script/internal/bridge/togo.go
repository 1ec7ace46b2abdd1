package bridge

import (
	"bytes"
	"encoding"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"reflect"
	"time"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/datetime"
	"github.com/kitty-typeset/kitty/script/internal/decimal"
	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/script/internal/xmldom"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// mismatch is a value that does not fit a Go type.
type mismatch struct {
	// path leads to it from the value that was converted, as in .lines[2].price.
	path, problem, hint string
}

func (m *mismatch) Error() string { return m.path + " " + m.problem }

func mustBe(wanted string, v vm.Value) error {
	return &mismatch{problem: fmt.Sprintf("must be %s, not %s", wanted, v.TypeName())}
}

// within puts a step, such as an index or a field, before the path of a mismatch.
func within(err error, format string, step any) error {
	if m, ok := errors.AsType[*mismatch](err); ok {
		m.path = fmt.Sprintf(format, step) + m.path
	}
	return err
}

// ToGo stores a script's value in what target points to. The subject names the value in an error.
func ToGo(c *vm.Context, subject string, v vm.Value, target any) error {
	return newConversion(c).store(subject, v, reflect.ValueOf(target).Elem())
}

// store leaves the target as it was if the value does not fit.
func (k *conversion) store(subject string, v vm.Value, target reflect.Value) error {
	fresh := reflect.New(target.Type()).Elem()
	if err := k.toGo(v, fresh); err != nil {
		return blame(subject, err)
	}
	target.Set(fresh)
	return nil
}

// blame turns a mismatch into an exception that names the value.
func blame(subject string, err error) error {
	if m, ok := errors.AsType[*mismatch](err); ok {
		return vm.Errorf(vm.ArgumentException, "%s%v", subject, m).WithHint(m.hint)
	}
	return err
}

// toGo fills a zero value. Reflection would panic on a target that cannot be set, or is of another kind. Every target
// is new, or an element or an exported field of one that is, and each case below tests the kind that it sets.
func (k *conversion) toGo(v vm.Value, to reflect.Value) (err error) {
	defer k.ascend()
	if err := k.descend(); err != nil {
		return err
	}
	if host := v.Host(); host != nil && host.Class().IsText && !is[vm.Value](to.Type()) {
		text, err := k.context.ToString(v)
		if err != nil {
			return err
		}
		v = vm.String(text)
	}
	if done, err := k.knownToGo(v, to); done {
		return err
	}
	switch kind := to.Kind(); {
	case v.IsNull() && canBeNil(kind): // it stays nil
	case kind == reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		return k.toGo(v, to.Elem())
	case kind == reflect.Interface && to.NumMethod() == 0:
		natural := reflect.New(naturalType(v)).Elem()
		err = k.toGo(v, natural)
		to.Set(natural)
	case kind == reflect.Func:
		return k.functionToGo(v, to)
	case kind == reflect.Slice, kind == reflect.Array:
		return k.arrayToGo(v, to)
	case kind == reflect.Map && to.Type().Key().Kind() == reflect.String:
		return k.mapToGo(v, to)
	case kind == reflect.Struct:
		return k.structToGo(v, to)
	default:
		return scalarToGo(v, to)
	}
	return err
}

func canBeNil(kind reflect.Kind) bool {
	switch kind {
	case reflect.Pointer, reflect.Interface, reflect.Func, reflect.Slice, reflect.Map:
		return true
	}
	return false
}

// held returns the Go value that a script's stands for, if it has one.
func held(v vm.Value) (reflect.Value, bool) {
	if o, ok := vm.HostData[*object](v); ok {
		return o.pointer, true
	}
	if d, ok := vm.HostData[*datetime.DateTime](v); ok {
		return reflect.ValueOf(d.Time()), true
	}
	if d, ok := decimal.Held(v); ok {
		return reflect.ValueOf(d), true
	}
	node := xmldom.Unwrap(v)
	return reflect.ValueOf(node), node != nil
}

// naturalType is what a value becomes in an empty interface.
func naturalType(v vm.Value) reflect.Type {
	switch kind := v.Kind(); {
	case kind == vm.KindBool:
		return reflect.TypeFor[bool]()
	case kind == vm.KindInt:
		return reflect.TypeFor[int64]()
	case kind == vm.KindBig:
		return reflect.TypeFor[*big.Int]()
	case kind == vm.KindDouble:
		return reflect.TypeFor[float64]()
	case kind == vm.KindString:
		return reflect.TypeFor[string]()
	case kind == vm.KindBinary:
		return reflect.TypeFor[[]byte]()
	case v.IsArray():
		return reflect.TypeFor[[]any]()
	case kind == vm.KindObject:
		return reflect.TypeFor[map[string]any]()
	}
	return reflect.TypeFor[vm.Value]()
}

// knownToGo serves the types that are not taken apart by their kind.
func (k *conversion) knownToGo(v vm.Value, to reflect.Value) (done bool, err error) {
	t := to.Type()
	inner, isHeld := held(v)
	if isHeld && inner.Type().AssignableTo(t) {
		to.Set(inner)
		return true, nil
	}
	if isHeld && inner.Type() == reflect.PointerTo(t) {
		to.Set(inner.Elem())
		return true, nil
	}
	switch target := to.Addr().Interface().(type) {
	case *vm.Value:
		*target = v
	case *time.Time:
		err = mustBe("a DateTime", v)
	case *xmlsrc.Node:
		err = mustBe("an XmlNode", v)
	case *big.Int:
		i, whole := integerOf(v)
		if !whole {
			return true, mustBe("an integer", v)
		}
		target.Set(i)
	case *decimal.Decimal:
		if *target, err = decimal.Of(v); err != nil {
			err = mustBe("a Decimal", v)
		}
	case encoding.TextUnmarshaler:
		text := v.Str()
		if d, ok := decimal.Held(v); ok {
			text = d.String()
		} else if v.Kind() != vm.KindString {
			return false, nil
		}
		if err = target.UnmarshalText([]byte(text)); err != nil {
			err = &mismatch{problem: fmt.Sprintf("is not a valid %s: %v", t, err)}
		}
	default:
		return false, nil
	}
	return true, err
}

// integerOf takes a double that has no fraction too.
func integerOf(v vm.Value) (i *big.Int, whole bool) {
	f := v.Double()
	if v.Kind() == vm.KindDouble {
		if f != math.Trunc(f) || math.IsInf(f, 0) {
			return nil, false
		}
		i, _ = big.NewFloat(f).Int(nil)
		return i, true
	}
	return v.Big(), v.IsNumber()
}

func scalarToGo(v vm.Value, to reflect.Value) error {
	switch {
	case to.Kind() == reflect.String:
		if v.Kind() != vm.KindString {
			return mustBe("a string", v)
		}
		to.SetString(v.Str())
	case to.Kind() == reflect.Bool:
		// Much of the library answers 1 or 0.
		if v.Kind() != vm.KindBool && v != vm.Int(0) && v != vm.Int(1) {
			return mustBe("a boolean", v)
		}
		to.SetBool(v.Truthy())
	case to.CanFloat():
		if !v.IsNumber() {
			return mustBe("a number", v)
		}
		to.SetFloat(v.Double())
		if math.IsInf(to.Float(), 0) && (v.Kind() == vm.KindBig || !math.IsInf(v.Double(), 0)) {
			return outOfRange(to)
		}
	case to.CanInt(), to.CanUint():
		return integerToGo(v, to)
	default:
		return mustBe("a Go "+to.Type().String(), v)
	}
	return nil
}

func outOfRange(to reflect.Value) error {
	return &mismatch{problem: "is outside the range of a Go " + to.Kind().String()}
}

func integerToGo(v vm.Value, to reflect.Value) error {
	switch i, whole := integerOf(v); {
	case !whole:
		return mustBe("an integer", v)
	case to.CanInt() && i.IsInt64() && !to.OverflowInt(i.Int64()):
		to.SetInt(i.Int64())
	case to.CanUint() && i.IsUint64() && !to.OverflowUint(i.Uint64()):
		to.SetUint(i.Uint64())
	default:
		return outOfRange(to)
	}
	return nil
}

func (k *conversion) arrayToGo(v vm.Value, to reflect.Value) error {
	isSlice := to.Kind() == reflect.Slice
	if isSlice && to.Type().Elem().Kind() == reflect.Uint8 && (v.Binary() != nil || v.Kind() == vm.KindString) {
		data := builtin.Bytes(v)
		to.SetBytes(bytes.Clone(data))
		return k.tally.Add(len(data))
	}
	if !v.IsArray() {
		return mustBe("an array", v)
	}
	length := v.Object().Len()
	if isSlice {
		if err := k.tally.Add(length * int(to.Type().Elem().Size())); err != nil {
			return err
		}
		to.Set(reflect.MakeSlice(to.Type(), length, length))
	} else if length != to.Len() {
		return &mismatch{problem: fmt.Sprintf("must have %d elements, not %d", to.Len(), length)}
	}
	for i := range length {
		if err := k.toGo(v.Object().At(i), to.Index(i)); err != nil {
			return within(err, "[%d]", i)
		}
	}
	return nil
}

func (k *conversion) mapToGo(v vm.Value, to reflect.Value) error {
	if v.Object() == nil || v.IsArray() {
		return mustBe("an object", v)
	}
	to.Set(reflect.MakeMap(to.Type()))
	for _, key := range v.Object().Keys() {
		field := reflect.New(to.Type().Elem()).Elem()
		if err := k.toGo(v.Object().Get(key), field); err != nil {
			return within(err, ".%.80s", key)
		}
		to.SetMapIndex(reflect.ValueOf(key).Convert(to.Type().Key()), field)
	}
	return nil
}

func (k *conversion) structToGo(v vm.Value, to reflect.Value) error {
	class, err := classOf(k.context, to.Type())
	if err != nil {
		return err
	}
	// A struct that shows no fields can only come from the host, or a script could forge one from {}.
	if len(class.fields) == 0 {
		return mustBe("a Go "+to.Type().String(), v)
	}
	if v.Object() == nil || v.IsArray() {
		return mustBe("an object with the fields of "+class.Name, v)
	}
	for _, key := range v.Object().Keys() {
		f, known := class.fields[key]
		if !known {
			return &mismatch{
				problem: fmt.Sprintf("has a field %.80q, which %s has not", key, class.Name),
				hint:    diag.Suggest(key, maps.Keys(class.fields)),
			}
		}
		target, err := f.settable(to)
		if err == nil {
			err = k.toGo(v.Object().Get(key), target)
		}
		if err != nil {
			return within(err, ".%s", key)
		}
	}
	return nil
}
