// Package files gives scripts File, Directory and the standard streams. Builtins confines nothing, so only
// a program with the System option has it; others get ConfinedBuiltins, which reads what the host hands it.
package files

import (
	"errors"
	"io"
	"slices"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Pending is something open, whose writes may not have reached its path yet.
type Pending interface {
	vm.Measurer
	io.Closer
	Flush() error
}

// opened is what a context has open, by absolute path.
type opened struct{ byPath map[string][]Pending }

// Keep has p flushed before the script next uses the path, and closed with the context.
// The function that it returns undoes that.
func Keep(c *vm.Context, path string, p Pending) (forget func()) {
	o := vm.Attached[opened](c)
	key := confine.Absolute(path)
	if o.byPath == nil {
		o.byPath = map[string][]Pending{}
	}
	o.byPath[key] = append(o.byPath[key], p)
	return func() {
		o.byPath[key] = slices.DeleteFunc(o.byPath[key], func(q Pending) bool { return q == p })
		if len(o.byPath[key]) == 0 {
			delete(o.byPath, key)
		}
	}
}

// FlushPath makes a path hold all that the script has written to it.
func FlushPath(c *vm.Context, path string) error {
	o := vm.Attached[opened](c)
	if len(o.byPath) == 0 {
		return nil
	}
	var errs []error
	for _, p := range o.byPath[confine.Absolute(path)] {
		errs = append(errs, p.Flush())
	}
	return errors.Join(errs...)
}

func (o *opened) all() (all []Pending) {
	for _, list := range o.byPath {
		all = append(all, list...)
	}
	return all
}

func (o *opened) each(do func(Pending) error) error {
	var errs []error
	for _, p := range o.all() {
		errs = append(errs, do(p))
	}
	return errors.Join(errs...)
}

func (o *opened) Close() error { return o.each(Pending.Close) }

func (o *opened) Measure(m *vm.Meter) {
	for _, p := range o.all() {
		p.Measure(m)
	}
}

func failure(err error) error { return builtin.Failure(builtin.FileException, err) }
