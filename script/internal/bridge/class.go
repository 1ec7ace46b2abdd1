package bridge

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// classesBuiltin holds a program's classes. Its contexts share them, so that compiled code knows them in each.
const classesBuiltin = "$goClasses"

// Builtins returns what one program needs to hold Go structs.
func Builtins() []vm.Builtin {
	byType := new(sync.Map) // reflect.Type to *class
	return []vm.Builtin{{Name: classesBuiltin, Load: func(c *vm.Context) (vm.Value, error) {
		return c.NewHost(&vm.HostClass{Name: "GoClasses"}, byType), nil
	}}}
}

// class is a struct type as scripts see it.
type class struct {
	vm.HostClass
	fields map[string]field
	// isShared is set for a struct with a lock or a channel, which other goroutines may be changing.
	isShared bool
}

type field struct {
	index    []int
	readOnly bool
}

func classOf(c *vm.Context, t reflect.Type) (*class, error) {
	holder, err := c.Builtin(classesBuiltin)
	if err != nil {
		return nil, err
	}
	byType, _ := vm.HostData[*sync.Map](holder)
	found, ok := byType.Load(t)
	if !ok {
		found, _ = byType.LoadOrStore(t, describe(t))
	}
	return found.(*class), nil
}

// scriptName lowers the first word: UnitPrice is unitPrice, ID is id, and URLPath is urlPath.
func scriptName(goName string) string {
	letters := []rune(goName)
	capitals := slices.IndexFunc(letters, func(r rune) bool { return !unicode.IsUpper(r) })
	switch {
	case capitals < 0 || string(letters[capitals:]) == "s":
		capitals = len(letters)
	case capitals > 1 && unicode.IsLower(letters[capitals]):
		capitals--
	}
	return strings.ToLower(string(letters[:capitals])) + string(letters[capitals:])
}

func describe(t reflect.Type) *class {
	k := &class{fields: fieldsOf(t), isShared: synchronises(t)}
	var getters []*vm.Function
	for name, f := range k.fields {
		getters = append(getters, builtin.Method(name+"(self)",
			func(c *vm.Context, o *object, _ []vm.Value) (vm.Value, error) {
				return o.read(c, f)
			}))
	}
	k.HostClass = vm.HostClass{
		Name:    cmp.Or(t.Name(), "struct"),
		Getters: vm.Methods(getters...),
		Methods: vm.Methods(methodsOf(t)...),
		Set:     setField,
	}
	return k
}

func fieldsOf(t reflect.Type) map[string]field {
	fields := map[string]field{}
	for _, f := range reflect.VisibleFields(t) {
		// What a tag says of an embedded struct holds for the fields that it promotes.
		hidden := !f.IsExported() || f.Anonymous && isStruct(f.Type)
		readOnly := false
		name := ""
		for depth := range f.Index {
			var options string
			name, options, _ = strings.Cut(t.FieldByIndex(f.Index[:depth+1]).Tag.Get("script"), ",")
			hidden = hidden || name == "-"
			readOnly = readOnly || options == "readonly"
		}
		if !hidden {
			fields[cmp.Or(name, scriptName(f.Name))] = field{f.Index, readOnly}
		}
	}
	return fields
}

func isStruct(t reflect.Type) bool {
	return t.Kind() == reflect.Struct || t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct
}

func methodsOf(t reflect.Type) []*vm.Function {
	equals := func(_ *vm.Context, o *object, args []vm.Value) (vm.Value, error) {
		other, ok := vm.HostData[*object](args[0])
		return vm.Bool(ok && o.pointer.Equal(other.pointer)), nil
	}
	methods := []*vm.Function{builtin.Method("==(self, other)", equals)}
	for m := range reflect.PointerTo(t).Methods() {
		name := scriptName(m.Name)
		if m.Name == "String" {
			name = "toString"
		}
		invoke := func(c *vm.Context, o *object, args []vm.Value) (vm.Value, error) {
			defer o.chargeGrowth(c, o.size())
			return call(c, name, o.pointer.Method(m.Index), args)
		}
		methods = append(methods, builtin.Method(name+"(self, ...arguments)", invoke))
	}
	return methods
}

// object is a Go struct in a script's hands.
type object struct {
	pointer reflect.Value
	class   *class
	// counted is set if the struct counts toward the script's memory, and not if the host only lends it.
	counted bool
	// readOnly is set for a struct that was reached through a read-only field.
	readOnly bool
}

func (k *conversion) wrap(pointer reflect.Value) (vm.Value, error) {
	class, err := classOf(k.context, pointer.Type().Elem())
	if err != nil {
		return vm.Value{}, err
	}
	o := &object{pointer, class, k.counted, k.readOnly}
	k.context.Charge(objectSize + o.size())
	return k.context.NewHost(&class.HostClass, o), nil
}

func (o *object) read(c *vm.Context, f field) (vm.Value, error) {
	v, _ := o.pointer.Elem().FieldByIndexErr(f.index) // behind a nil embedded pointer there is no value, which is null
	k := newConversion(c)
	k.counted = o.counted
	k.readOnly = o.readOnly || f.readOnly
	return k.toScript(v)
}

// Fields lets the struct be written as JSON.
func (o *object) Fields(c *vm.Context) (*vm.Object, error) {
	all := c.NewObject()
	for name, f := range o.class.fields {
		v, err := o.read(c, f)
		if err != nil {
			return nil, err
		}
		c.Set(all, name, v)
	}
	return all, nil
}

// settable returns the field in a struct, and makes the embedded structs on the way that are nil.
func (f field) settable(in reflect.Value) (reflect.Value, error) {
	if f.readOnly {
		return in, &mismatch{problem: "is read-only"}
	}
	for _, i := range f.index {
		if in.Kind() == reflect.Pointer {
			if in.IsNil() && !in.CanSet() {
				return in, &mismatch{problem: fmt.Sprintf("lies behind a nil %s", in.Type())}
			} else if in.IsNil() {
				in.Set(reflect.New(in.Type().Elem()))
			}
			in = in.Elem()
		}
		in = in.Field(i)
	}
	return in, nil
}

func setField(c *vm.Context, self vm.Value, name string, v vm.Value) error {
	o, _ := vm.HostData[*object](self)
	f, known := o.class.fields[name]
	if !known {
		return vm.Errorf(vm.ArgumentException, "%s has no field %.80q", self.TypeName(), name).
			WithHint(diag.Suggest(name, maps.Keys(o.class.fields)))
	}
	defer o.chargeGrowth(c, o.size())
	f.readOnly = f.readOnly || o.readOnly
	subject := o.class.Name + "." + name
	target, err := f.settable(o.pointer.Elem())
	if err != nil {
		return blame(subject, err)
	}
	return newConversion(c).store(subject, v, target)
}
