// Package builtin has what the library's Go packages share: declaring objects and classes that cost nothing
// until a script uses them, and reading option objects. It knows no particular library.
package builtin

import (
	"sync"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Constant is a named integer of an Object.
type Constant struct {
	Name  string
	Value int
}

// Object declares a built-in that holds functions and constants. One named create makes it callable.
// The functions are made once, so that code compiled in one context still knows them in the next.
func Object(name string, functions func() []*vm.Function, constants ...Constant) vm.Builtin {
	functions = sync.OnceValue(functions)
	return vm.Builtin{Name: name, Load: func(c *vm.Context) (vm.Value, error) {
		o := c.NewObject()
		for _, f := range functions() {
			c.Define(o, f.Name(), f.Value())
		}
		for _, constant := range constants {
			c.Define(o, constant.Name, vm.Int(constant.Value))
		}
		return o.Value(), nil
	}}
}

// Class is a host class that is described on first use. Unlike sync.OnceValue,
// it lets the methods refer to the class without an initialisation cycle.
type Class struct {
	once  sync.Once
	class vm.HostClass
}

// Get returns the class.
func (k *Class) Get(describe func() vm.HostClass) *vm.HostClass {
	k.once.Do(func() { k.class = describe() })
	return &k.class
}

// Method makes a function whose first argument holds a T, and which is given the arguments after it.
func Method[T any](signature string, call func(c *vm.Context, self T, args []vm.Value) (vm.Value, error)) *vm.Function {
	return vm.NewFunction(signature, func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		self, _ := vm.HostData[T](args[0])
		return call(c, self, args[1:])
	})
}

// Record is a host's value that stands for an object with fields.
type Record interface {
	Fields(c *vm.Context) (*vm.Object, error)
}

// Bytes returns the bytes of a string or a binary.
func Bytes(v vm.Value) []byte {
	if binary := v.Binary(); binary != nil {
		return binary.Bytes
	}
	return []byte(v.Str())
}

// Stops reports whether a callback's result ends a walk, which only false does.
func Stops(result vm.Value) bool { return result.Kind() == vm.KindBool && !result.Truthy() }

// Failure gives a Go error the type of exception that a library raises. Nil and exceptions stay as they are.
func Failure(exceptionType string, err error) error {
	if _, ok := err.(*vm.Exception); ok || err == nil { //nolint:errorlint // a wrapper adds to the message
		return err
	}
	return &vm.Exception{Type: exceptionType, Message: err.Error(), Cause: err}
}
