package props

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
)

// Field is a property that sets part of a T.
type Field[T any] struct {
	Name string
	Set  func(*T, *Value)
}

// Fields is the properties of a T.
type Fields[T any] []Field[T]

// Setting is a property as it was written.
type Setting struct {
	Name  string
	Value script.Value
}

// usualSettings is how many properties are read without allocating.
const usualSettings = 16

// Settings appends an object's properties in order of name. The object may be nil.
func Settings(to []Setting, o *script.Object) []Setting {
	start := len(to)
	to = asWritten(to, o)
	slices.SortFunc(to[start:], func(a, b Setting) int { return strings.Compare(a.Name, b.Name) })
	return to
}

// asWritten appends an object's properties in the order in which the script gave them. The object may be nil.
func asWritten(to []Setting, o *script.Object) []Setting {
	if o != nil {
		var room [usualSettings]string
		for _, name := range o.AppendKeysInOrder(room[:0]) {
			to = append(to, Setting{name, o.Get(name)})
		}
	}
	return to
}

// Declarations appends an object's properties for the cascade, in their written order. The object may be nil.
func Declarations(to []cascade.Declaration, o *script.Object) []cascade.Declaration {
	return appendDeclarations(to, asWritten(nil, o))
}

func appendDeclarations(to []cascade.Declaration, settings []Setting) []cascade.Declaration {
	for _, s := range settings {
		to = append(to, cascade.Declaration{Name: s.Name, Value: literalOf(s.Value)})
	}
	return to
}

// ReadLook applies an object's own properties to target, and returns the look that the rest of them make.
func ReadLook[T any](looks *cascade.Looks, own Fields[T], target *T, o *script.Object) (*cascade.Look, error) {
	if o == nil {
		return nil, nil
	}
	var settings [usualSettings]Setting
	rest, err := own.Take(target, asWritten(settings[:0], o))
	if err != nil {
		return nil, err
	}
	var declarations [usualSettings]cascade.Declaration
	look, err := looks.Of(appendDeclarations(declarations[:0], rest))
	if fault, ok := errors.AsType[*cascade.Error](err); ok && cascade.Find(fault.Name) == nil {
		// The cascade does not know that the name may be a slip for one of the function's own.
		return nil, cascade.Unknown(fault.Name, own.Names(), cascade.Names())
	}
	return look, err
}

func (f Fields[T]) find(name string) *Field[T] {
	for i := range f {
		if f[i].Name == name {
			return &f[i]
		}
	}
	return nil
}

// Take applies the settings that it knows and returns the others, in the same memory. A null sets nothing.
func (f Fields[T]) Take(target *T, settings []Setting) ([]Setting, error) {
	rest := settings[:0]
	for _, s := range settings {
		field := f.find(s.Name)
		if field == nil {
			rest = append(rest, s)
		} else if !s.Value.IsNull() {
			v := NewValue(s.Name, s.Value)
			field.Set(target, v)
			if err := v.Err(); err != nil {
				return nil, err
			}
		}
	}
	return rest, nil
}

// Read applies an object's properties, all of which it must know. The object may be nil.
func (f Fields[T]) Read(target *T, o *script.Object) error {
	var room [usualSettings]Setting
	rest, err := f.Take(target, Settings(room[:0], o))
	if len(rest) > 0 {
		return cascade.Unknown(rest[0].Name, f.Names())
	}
	return err
}

// Names yields the names of the properties.
func (f Fields[T]) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, field := range f {
			if !yield(field.Name) {
				return
			}
		}
	}
}
