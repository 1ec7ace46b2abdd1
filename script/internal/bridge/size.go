package bridge

import (
	"reflect"
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// objectSize is what a script's hold on a struct takes.
const objectSize = 48

// Sizer is a struct that knows how many bytes it holds.
type Sizer interface{ MemorySize() int }

// synchronises reports whether a type holds a lock, an atomic value or a channel.
func synchronises(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		return strings.HasPrefix(t.Elem().PkgPath(), "sync")
	}
	if t.Kind() == reflect.Chan || strings.HasPrefix(t.PkgPath(), "sync") {
		return true
	}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if synchronises(f.Type) {
				return true
			}
		}
	}
	return false
}

// size is 0 for a struct that the host only lends.
func (o *object) size() int {
	if !o.counted {
		return 0
	}
	return sizeOf(o.pointer, o.class)
}

func sizeOf(pointer reflect.Value, k *class) int {
	if sizer, ok := pointer.Interface().(Sizer); ok {
		return sizer.MemorySize()
	}
	size := int(pointer.Type().Elem().Size())
	if !k.isShared {
		size += contentSize(pointer.Elem())
	}
	return size
}

// contentSize follows no pointer and reads no element: those may be the host's, in use on other goroutines.
func contentSize(v reflect.Value) (size int) {
	switch v.Kind() {
	case reflect.String:
		return v.Len()
	case reflect.Slice:
		return v.Cap() * int(v.Type().Elem().Size())
	case reflect.Map:
		return v.Len() * int(v.Type().Key().Size()+v.Type().Elem().Size())
	case reflect.Struct:
		for i := range v.NumField() {
			size += contentSize(v.Field(i))
		}
	}
	return size
}

func (o *object) chargeGrowth(c *vm.Context, before int) { c.Charge(max(o.size()-before, 0)) }

// Measure counts a struct once, however often the script holds it.
func (o *object) Measure(m *vm.Meter) {
	m.Add(objectSize)
	if o.counted {
		m.Shared(holding{o.pointer.Interface(), o.class})
	}
}

type holding struct {
	pointer any
	class   *class
}

func (h holding) Measure(m *vm.Meter) { m.Add(sizeOf(reflect.ValueOf(h.pointer), h.class)) }
