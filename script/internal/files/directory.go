package files

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

func directoryFunctions() []*vm.Function {
	walker := func(name string, recursive bool) *vm.Function {
		return vm.NewFunction(name+"(path: string, each: function)",
			func(c *vm.Context, args []vm.Value) (vm.Value, error) {
				if err := vm.Attached[opened](c).each(Pending.Flush); err != nil {
					return vm.Value{}, failure(err)
				}
				w := walk{context: c, each: args[1], recursive: recursive}
				return vm.Value{}, failure(w.folder(args[0].Str()))
			})
	}
	return []*vm.Function{
		walker("walk", false), walker("recursiveWalk", true),
		action("changeTo", os.Chdir), vm.NewFunction("current()", workingDirectory),
		onPath("change(path: string, work: function)",
			func(c *vm.Context, path string, args []vm.Value) (vm.Value, error) {
				before, err := os.Getwd()
				if err == nil {
					err = os.Chdir(path)
				}
				if err != nil {
					return vm.Value{}, err
				}
				result, err := c.Call(args[0])
				return result, cmp.Or(err, os.Chdir(before))
			}),
	}
}

func workingDirectory(c *vm.Context, _ []vm.Value) (vm.Value, error) {
	path, err := os.Getwd()
	if err != nil {
		return vm.Value{}, failure(err)
	}
	return c.NewString(filepath.ToSlash(path))
}

// walk visits names in order, and follows no link, which could lead round in a circle.
type walk struct {
	context   *vm.Context
	each      vm.Value
	recursive bool
	count     int
	stopped   bool
}

func (w *walk) folder(folder string) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if err != nil || w.stopped {
			break
		}
		name := strings.TrimPrefix(strings.TrimSuffix(folder, "/")+"/"+entry.Name(), "./")
		w.count++
		w.context.Charge(len(name))
		var result vm.Value
		result, err = w.context.Call(w.each, vm.String(name), vm.Int(w.count))
		w.stopped = builtin.Stops(result)
		if err == nil && w.recursive && entry.IsDir() {
			err = w.folder(name)
		}
	}
	return err
}
