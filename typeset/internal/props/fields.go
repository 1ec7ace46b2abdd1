package props

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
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

// Settings appends an object's properties in order of name, which puts margin before marginTop.
// The object may be nil.
func Settings(to []Setting, o *script.Object) []Setting {
	if o != nil {
		var room [usualSettings]string
		for _, name := range o.AppendKeys(room[:0]) {
			to = append(to, Setting{name, o.Get(name)})
		}
	}
	return to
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
			v := Value{Name: s.Name, Raw: s.Value}
			if field.Set(target, &v); v.fault != nil {
				return nil, v.fault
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
		return Unknown(rest[0].Name, f.Names())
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

// Unknown returns the error for a name that is not among the known ones.
func Unknown(name string, known ...iter.Seq[string]) *Error {
	var all []string
	for _, names := range known {
		all = slices.AppendSeq(all, names)
	}
	return &Error{Name: name, Message: fmt.Sprintf("unknown property %.60q", name), Hint: diag.Suggest(cmp.Or(ownName(name), name), slices.Values(all))}
}

// ownName returns kitty's name for a property that CSS calls something else, or "".
func ownName(css string) string {
	switch strings.ToLower(strings.ReplaceAll(css, "-", "")) {
	case "fontfamily":
		return "font"
	case "fontsize":
		return "size"
	case "fontweight":
		return "weight"
	case "fontstyle":
		return "slant"
	case "lineheight":
		return "leading"
	case "textalign":
		return "align"
	case "textindent":
		return "indent"
	case "textdecoration":
		return "underline"
	case "verticalalign":
		return "valign"
	case "background", "backgroundcolor":
		return "fill"
	}
	return ""
}
