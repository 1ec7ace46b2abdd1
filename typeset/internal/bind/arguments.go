package bind

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

// properties splits off a constructor's first argument, if that is an object of properties.
func properties(args []script.Value) (*script.Object, []script.Value) {
	if len(args) > 0 {
		if o := args[0].Object(); o != nil && !o.IsArray() {
			return o, args[1:]
		}
	}
	return nil, args
}

// construct reads the arguments of a constructor that takes its own properties, a look and content.
func construct[T any](
	r *Run, own props.Fields[T], target *T, args []script.Value,
) (*cascade.Look, *fragment.Fragment, error) {
	object, rest := properties(args)
	look, err := props.ReadLook(r.looks, own, target, object)
	if err != nil {
		return nil, nil, err
	}
	children, err := r.build.Gather(rest...)
	return look, children, err
}

// enclose reads the arguments of a constructor whose node has no look of its own, and gives that to the content.
func enclose[T any](r *Run, own props.Fields[T], target *T, args []script.Value) (*fragment.Fragment, error) {
	look, children, err := construct(r, own, target, args)
	if err != nil || look == nil {
		return children, err
	}
	group := &content.Group{Meta: r.cursor.Meta(display.RoleNone), Children: children.Nodes}
	return fragment.Wrap(look.Illustrated(r.build.Illustrate).Apply(group), children), nil
}

// convert reads an argument as a property's value would be read.
func convert[T any](name string, raw script.Value, as func(*props.Value) T) (T, error) {
	v := props.NewValue(name, raw)
	result := as(v)
	return result, v.Err()
}

// getter makes a field of a host class whose data is a T.
func getter[T any](name string, get func(T) script.Value) *script.Function {
	return script.NewFunction(name+"(self)", func(_ *script.Context, args []script.Value) (script.Value, error) {
		self, _ := script.HostData[T](args[0])
		return get(self), nil
	})
}
