package builtin

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Options reads an optional object of settings. Read each one, then ask Err,
// which reports a value of the wrong type and any name that was never read.
type Options struct {
	object *vm.Object
	known  []string
	err    error
}

// NewOptions reads v, which has no settings unless it is an object.
func NewOptions(v vm.Value) Options { return Options{object: v.Object()} }

// Value returns a setting of any type, or null.
func (o *Options) Value(name string) vm.Value {
	if o.object == nil {
		return vm.Value{}
	}
	o.known = append(o.known, name)
	return o.object.Get(name)
}

func (o *Options) typed(name, wanted string, kinds vm.Kinds) (vm.Value, bool) {
	v := o.Value(name)
	if !v.IsNull() && !kinds.Has(v.Kind()) {
		o.err = vm.Errorf(vm.ArgumentException, "the option %s must be %s, not %s", name, wanted, v.TypeName())
	}
	return v, kinds.Has(v.Kind())
}

// Bool returns a setting that is true or false, or 1 or 0.
func (o *Options) Bool(name string, fallback bool) bool {
	if v, ok := o.typed(name, "true or false", vm.KindsOf(vm.KindBool, vm.KindInt)); ok {
		return v.Truthy()
	}
	return fallback
}

// Int returns a setting that is an integer from least to most.
func (o *Options) Int(name string, fallback, least, most int) int {
	v, ok := o.typed(name, "an integer", vm.KindsOf(vm.KindInt))
	if !ok {
		return fallback
	}
	if v.Int() < int64(least) || v.Int() > int64(most) {
		o.err = vm.Errorf(vm.ArgumentException,
			"the option %s must be from %d to %d, not %d", name, least, most, v.Int())
		return fallback
	}
	return int(v.Int())
}

// String returns a setting that is a string.
func (o *Options) String(name, fallback string) string {
	if v, ok := o.typed(name, "a string", vm.KindsOf(vm.KindString)); ok {
		return v.Str()
	}
	return fallback
}

// Choice returns which of some words a setting is. The first is the default.
func (o *Options) Choice(name string, words ...string) int {
	index, err := Choose(name, o.String(name, words[0]), words...)
	if err != nil {
		o.err = err
	}
	return index
}

// Err returns what is wrong with the settings.
func (o *Options) Err() error {
	if o.object == nil || o.err != nil {
		return o.err
	}
	for _, name := range o.object.Keys() {
		if !slices.Contains(o.known, name) {
			return vm.Errorf(vm.ArgumentException,
				"there is no option %.80q; the options are %s", name, strings.Join(o.known, ", ")).
				WithHint(diag.Suggest(name, slices.Values(o.known)))
		}
	}
	return nil
}

// Choose returns which of some words was given for the thing named.
func Choose(name, word string, words ...string) (int, error) {
	if index := slices.Index(words, word); index >= 0 {
		return index, nil
	}
	return 0, vm.Errorf(vm.ArgumentException, "%s must be one of %s, not %.80q", name, strings.Join(words, ", "), word).
		WithHint(diag.Suggest(word, slices.Values(words)))
}
