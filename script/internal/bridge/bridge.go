// Package bridge lets scripts use a Go program's own functions, structs and data, by reflection.
// It knows no particular host.
//
// Reflection is needed because the host's types are not known here. It is used without package unsafe, so Go's own
// rules hold: a script sets only exported fields, and a value of the wrong type cannot be stored. Reflection reports
// a breach by a panic, so each conversion looks at the kind of its target first, and raises an exception instead.
package bridge

import (
	"reflect"

	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

const (
	// maxDepth ends the copy of data that holds itself.
	maxDepth = 1000
	// bytesPerValue is about what an element or a field takes in a copy.
	bytesPerValue = 32
)

func is[T any](t reflect.Type) bool { return t == reflect.TypeFor[T]() }

// conversion copies one value from either side to the other.
type conversion struct {
	context *vm.Context
	tally   builtin.Tally
	depth   int
	// counted is set for what a Go function made for the script, as opposed to what the host lends it.
	counted bool
	// readOnly is set below a field that scripts may not change.
	readOnly bool
	// inCall is set for the arguments of a Go function, whose callbacks can fail by unwinding it.
	inCall bool
}

func newConversion(c *vm.Context) *conversion {
	return &conversion{context: c, tally: builtin.NewTally(c)}
}

func (k *conversion) descend() error {
	k.depth++
	if k.depth > maxDepth {
		return vm.Errorf(vm.ArgumentException, "the value holds itself, or nests more than %d deep", maxDepth)
	}
	return k.tally.Add(bytesPerValue)
}

func (k *conversion) ascend() { k.depth-- }

// Expose declares a Go value under a name.
func Expose(name string, value any) vm.Builtin {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Func && !v.IsNil() {
		return vm.Builtin{Name: name, Value: newFunction(name, v).Value()}
	}
	return vm.Builtin{Name: name, Load: func(c *vm.Context) (vm.Value, error) { return ToScript(c, value) }}
}
