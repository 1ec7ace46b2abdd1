package script

import (
	"math/big"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// The values that scripts and their host exchange.
type (
	// Value is any script value. The zero Value is null.
	Value = vm.Value
	// Kind is the representation of a value.
	Kind = vm.Kind
	// Object has named fields and numbered elements; arrays and instances are objects.
	Object = vm.Object
	// Function is a script's function or the host's.
	Function = vm.Function
	// Binary is a mutable sequence of bytes.
	Binary = vm.Binary
	// Host is a Go value that a script holds.
	Host = vm.Host
	// HostClass gives the host's values their methods and fields.
	HostClass = vm.HostClass
	// HostFunc implements a function in Go.
	HostFunc = vm.HostFunc
	// Builtin is a name that every script of a program can use.
	Builtin = vm.Builtin
	// Meter adds up the memory that a context can reach.
	Meter = vm.Meter
	// Measurer is a host's value that holds memory or script values.
	Measurer = vm.Measurer
)

// The kinds of value.
const (
	KindNull     = vm.KindNull
	KindBool     = vm.KindBool
	KindInt      = vm.KindInt
	KindDouble   = vm.KindDouble
	KindString   = vm.KindString
	KindObject   = vm.KindObject
	KindFunction = vm.KindFunction
	KindBig      = vm.KindBig
	KindBinary   = vm.KindBinary
	KindHost     = vm.KindHost
)

// Bool returns true or false.
func Bool(b bool) Value { return vm.Bool(b) }

// Int returns an integer.
func Int[T int | int64](i T) Value { return vm.Int(i) }

// BigInt returns an integer of any size. The caller must not change i afterwards.
func BigInt(i *big.Int) Value { return vm.BigInt(i) }

// Double returns a double.
func Double(f float64) Value { return vm.Double(f) }

// String returns a string without copying it.
func String(s string) Value { return vm.String(s) }

// NewFunction makes a function that any program can share. The signature has the form
//
//	pad(text: string, width: number, fill?: string, ...more)
//
// and arguments are checked against it before the call. A parameter with ? may be null or missing; one without
// a type takes anything. Types, joined by |, are null, bool, int, number, string, binary, function, array,
// object (arrays too) and the names of host classes.
func NewFunction(signature string, call HostFunc) *Function { return vm.NewFunction(signature, call) }

// Methods indexes functions by name, for a HostClass.
func Methods(functions ...*Function) map[string]*Function { return vm.Methods(functions...) }

// HostData returns the Go value inside v, if it has one of type T.
func HostData[T any](v Value) (data T, ok bool) { return vm.HostData[T](v) }

// Attached returns a context's own T, which starts as the zero T: the place for the host's state for one run.
// If *T is a Measurer it counts toward the memory limit, and if an io.Closer it is closed with the context.
func Attached[T any](c *Context) *T { return vm.Attached[T](c) }
