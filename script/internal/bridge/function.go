package bridge

import (
	"context"
	"fmt"
	"reflect"
	"runtime/debug"

	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/script/internal/xmldom"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func newFunction(name string, f reflect.Value) *vm.Function {
	return vm.NewFunction(name+"(...arguments)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		return call(c, name, f, args)
	})
}

// unwind carries a script's exception out through a Go function whose callback cannot return it.
type unwind struct{ err error }

func call(c *vm.Context, name string, f reflect.Value, args []vm.Value) (result vm.Value, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case unwind:
			err = cause.err
		default:
			fault := vm.Fatal(fmt.Errorf("the Go function %s panicked: %v\n%s", name, cause, debug.Stack()))
			fault.Type = vm.SystemException
			err = fault
		}
	}()
	in, err := arguments(c, name, f.Type(), args)
	if err != nil {
		return vm.Value{}, err
	}
	// arguments has made a value of each parameter's own type, so Call cannot refuse them.
	out := f.Call(in)
	// A function that gave up because the run was cancelled must not raise what a script can catch.
	if cause := context.Cause(c.Cancellation()); cause != nil {
		return vm.Value{}, vm.Fatal(fmt.Errorf("the script was stopped: %w", cause))
	}
	if returnsError(f.Type()) {
		if err, failed := out[len(out)-1].Interface().(error); failed {
			return vm.Value{}, err
		}
		out = out[:len(out)-1]
	}
	return results(c, out)
}

func returnsError(t reflect.Type) bool { return t.NumOut() > 0 && is[error](t.Out(t.NumOut()-1)) }

// arguments ignores those that are left over, as a script's own functions do.
func arguments(c *vm.Context, name string, t reflect.Type, args []vm.Value) (in []reflect.Value, err error) {
	k := newConversion(c)
	k.inCall = true
	next := 0 // the script's argument to convert next; a context that is passed first takes none
	for {
		var want reflect.Type
		switch last := t.NumIn() - 1; {
		case t.IsVariadic() && len(in) >= last && next < len(args):
			want = t.In(last).Elem()
		case t.IsVariadic() && len(in) >= last, len(in) > last:
			return in, nil
		default:
			want = t.In(len(in))
		}
		argument := reflect.New(want).Elem()
		in = append(in, argument)
		switch {
		case is[context.Context](want) && len(in) == 1:
			argument.Set(reflect.ValueOf(c.Cancellation()))
		case is[*vm.Context](want) && len(in) == 1:
			argument.Set(reflect.ValueOf(c))
		default:
			var given vm.Value
			if next < len(args) {
				given = args[next]
			}
			next++
			if err := k.toGo(given, argument); err != nil {
				return nil, blame(fmt.Sprintf("%s: argument %d", name, next), err)
			}
		}
	}
}

func results(c *vm.Context, out []reflect.Value) (vm.Value, error) {
	k := newConversion(c)
	k.counted = true
	values := make([]vm.Value, max(len(out), 1))
	for i := range out {
		var err error
		// Only as a result is a document handed over. One in a field may be in use elsewhere.
		if doc, _ := reflect.TypeAssert[*xmlsrc.Document](out[i]); doc != nil {
			values[i], err = xmldom.Adopt(c, doc)
		} else {
			values[i], err = k.toScript(out[i])
		}
		if err != nil {
			return vm.Value{}, err
		}
	}
	if len(values) == 1 {
		return values[0], nil
	}
	return c.NewArray(values...).Value(), nil
}

func (k *conversion) functionToGo(v vm.Value, to reflect.Value) error {
	t := to.Type()
	c := k.context
	values := t.NumOut()
	if returnsError(t) {
		values--
	}
	switch {
	case v.Function() == nil:
		return mustBe("a function", v)
	case values > 1, !returnsError(t) && !k.inCall:
		problem := fmt.Sprintf("cannot be a Go %s, which must return at most one value and then an error", t)
		return &mismatch{problem: problem}
	}
	to.Set(reflect.MakeFunc(t, func(in []reflect.Value) []reflect.Value {
		out := make([]reflect.Value, t.NumOut())
		for i := range out {
			out[i] = reflect.New(t.Out(i)).Elem()
		}
		result, err := callBack(c, v, in, t.IsVariadic())
		if err == nil && values == 1 {
			err = newConversion(c).store("the callback's result", result, out[0])
		}
		if err != nil {
			if !returnsError(t) {
				panic(unwind{err})
			}
			out[values].Set(reflect.ValueOf(err))
		}
		return out
	}))
	return nil
}

func callBack(c *vm.Context, f vm.Value, in []reflect.Value, variadic bool) (vm.Value, error) {
	var args []vm.Value
	for i, argument := range in {
		v, err := newConversion(c).toScript(argument)
		switch {
		case err != nil:
			return vm.Value{}, err
		case variadic && i == len(in)-1 && v.IsArray():
			args = append(args, v.Object().Values()...)
		default:
			args = append(args, v)
		}
	}
	return c.Call(f, args...)
}
