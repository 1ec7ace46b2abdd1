// Package corelib is the part of Kilite's library that every script has: the methods of the basic types,
// System, Math, exceptions, regular expressions, fibers and ranges, and the helpers that compiled code calls.
// It knows no file and no document.
//
// Whatever takes a block is written in Kilite, under klt, so that native code can inline the block.
// Nothing is compiled or built until a script uses it.
package corelib

import (
	"embed"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/compile"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

//go:embed klt
var sources embed.FS

// Options connect the library to one program.
type Options struct {
	// Load compiles a source and links it into the program.
	Load func(source *diag.Source, options compile.Options) (*compile.Unit, *vm.Function, error)
	// Methods gives more methods for the table named String, Array, Integer and so on.
	Methods func(table string) []*vm.Function
	// System lets scripts reach the process: its environment, its exit and other programs.
	System bool
}

type library struct {
	Options
	patterns patternCache
}

type loader = func(c *vm.Context) (vm.Value, error)

// Builtins returns the library for one program.
func Builtins(options Options) []vm.Builtin {
	l := &library{Options: options}
	arrays := l.table("Array", l.unit("array"), arrayMethods, objectMethods, valueMethods)
	builtins := []vm.Builtin{
		{Name: "Array", Load: arrays},
		{Name: "Object", Load: func(c *vm.Context) (vm.Value, error) { return c.Builtin("Array") }},
		{Name: "String", Load: l.table("String",
			l.unit("string"), pure(stringMethods, searchMethods, colourMethods), l.evalMethods, valueMethods)},
		{Name: "Integer", Load: l.table("Integer",
			l.unit("integer"), valueMethods, mathFunctions, pure(numberMethods, integerMethods))},
		{Name: "Double", Load: l.table("Double", nil, valueMethods, mathFunctions, pure(numberMethods, doubleMethods))},
		{Name: "Binary", Load: l.table("Binary", l.unit("binary"), binaryMethods, valueMethods)},
		{Name: "Function", Load: l.table("Function", nil, valueMethods, functionMethods)},
		{Name: "Boolean", Load: l.table("Boolean", nil, valueMethods, booleanMethods)},
		{Name: "System", Load: l.table("System", nil, l.systemFunctions)},
		{Name: "Regex", Load: l.table("Regex", nil, l.regexFunctions)},
		{Name: "Math", Load: l.math()},
		{Name: "True", Value: vm.Bool(true)},
		{Name: "False", Value: vm.Bool(false)},
		{Name: "$$", Load: func(c *vm.Context) (vm.Value, error) { return stringArray(c, slices.Values(c.Args)) }},
	}
	for _, f := range slices.Concat(runtimeFunctions(), l.evalMethods(), []*vm.Function{
		vm.NewFunction("$regex(pattern: string, flags?: string)", l.newRegex),
		vm.NewIntrinsic(vm.IntrinsicNeverYields, "Fiber(body: function)", newFiber).Pure(),
		vm.NewFunction("SystemTimer()", newTimer),
	}) {
		builtins = append(builtins, vm.Builtin{Name: f.Name(), Value: f.Value()})
	}
	if options.System {
		builtins = append(builtins, vm.Builtin{Name: "$env", Load: environment})
	}
	return slices.Concat(builtins,
		l.unit("runtime").builtins("$iterate", "$append", "$rest", "$between", "$slice", "$matches", "$compose", "$try"),
		l.unit("range").builtins("Range", "$range"),
		l.unit("enumerable").builtins("Enumerable", "Enumerator"),
		l.unit("functional").builtins("Functional"),
		l.exceptions())
}

// pure joins groups of functions that change none of a script's values.
func pure(groups ...func() []*vm.Function) func() []*vm.Function {
	return func() (all []*vm.Function) {
		for _, group := range groups {
			all = append(all, vm.AllPure(group()...)...)
		}
		return all
	}
}

// table makes an object of the functions in Go, and then of those written in Kilite, if there are any.
// Later ones replace earlier ones of their name.
func (l *library) table(name string, written *unit, groups ...func() []*vm.Function) loader {
	inGo := sync.OnceValue(func() *members {
		all := new(members)
		for _, group := range groups {
			all.add(group())
		}
		all.add(l.Methods(name))
		return all
	})
	return func(c *vm.Context) (vm.Value, error) {
		table := c.NewRecord(inGo().names, inGo().values...)
		if written == nil {
			return table.Value(), nil
		}
		code, err := written.run(c)
		if err != nil {
			return vm.Value{}, err
		}
		for _, name := range code.public {
			c.Define(table, name, code.value(c, name))
		}
		return table.Value(), nil
	}
}

// members are those of a table, which each context gets a copy of.
type members struct {
	names  []string
	values []vm.Value
}

func (m *members) add(functions []*vm.Function) {
	for _, f := range functions {
		if earlier := slices.Index(m.names, f.Name()); earlier >= 0 {
			m.values[earlier] = f.Value()
			continue
		}
		m.names = append(m.names, f.Name())
		m.values = append(m.values, f.Value())
	}
}

// unit is a file of the library in Kilite, compiled once for a program and run once in a context.
type unit struct {
	compiled func() (*unitCode, error)
}

type unitCode struct {
	*compile.Unit
	top *vm.Function
	// public are its top-level names, but for those that end in an underscore.
	public []string
}

// ranUnits are the units that a context has run.
type ranUnits []*unit

func (l *library) unit(name string) *unit {
	return &unit{sync.OnceValues(func() (*unitCode, error) {
		file := path.Join("klt", name+".klt")
		text, err := sources.ReadFile(file)
		if err != nil {
			return nil, err
		}
		source := diag.NewSource("<library>/"+path.Base(file), string(text))
		compiled, top, err := l.Load(source, compile.Options{Mode: compile.Library})
		if err != nil {
			return nil, err
		}
		isPrivate := func(name string) bool { return strings.HasSuffix(name, "_") }
		public := slices.DeleteFunc(slices.Sorted(compiled.Names()), isPrivate)
		return &unitCode{compiled, top, public}, nil
	})}
}

func (u *unit) run(c *vm.Context) (*unitCode, error) {
	code, err := u.compiled()
	if err != nil {
		return nil, err
	}
	ran := vm.Attached[ranUnits](c)
	if slices.Contains(*ran, u) {
		return code, nil
	}
	if _, err := c.Run(code.top); err != nil {
		return nil, err
	}
	*ran = append(*ran, u)
	return code, nil
}

func (u *unitCode) value(c *vm.Context, name string) vm.Value {
	index, _ := u.Global(name)
	return c.Global(index)
}

// builtins makes top-level variables of the unit known to all scripts.
func (u *unit) builtins(names ...string) []vm.Builtin {
	builtins := make([]vm.Builtin, len(names))
	for i, name := range names {
		builtins[i] = vm.Builtin{Name: name, Load: func(c *vm.Context) (vm.Value, error) {
			code, err := u.run(c)
			if err != nil {
				return vm.Value{}, err
			}
			return code.value(c, name), nil
		}}
	}
	return builtins
}

// callBuiltin calls a built-in, which is loaded only now.
func callBuiltin(c *vm.Context, name string, args ...vm.Value) (vm.Value, error) {
	f, err := c.Builtin(name)
	if err != nil {
		return vm.Value{}, err
	}
	return c.Call(f, args...)
}

// compileException is raised by eval for code that does not compile.
const compileException = "CompileException"

// codeBytesPerByte is about how much memory compiling takes for each byte of source.
const codeBytesPerByte = 64

func (l *library) evalMethods() []*vm.Function {
	return []*vm.Function{vm.NewFunction("eval(code: string, ...args)",
		func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			if err := c.Reserve(len(args[0].Str()) * codeBytesPerByte); err != nil {
				return vm.Value{}, err
			}
			_, top, err := l.Load(diag.NewSource("<eval>", args[0].Str()), compile.Options{Mode: compile.Eval})
			if err != nil {
				return vm.Value{}, vm.Errorf(compileException, "%v", err)
			}
			return c.Run(top, args[1:]...)
		})}
}
