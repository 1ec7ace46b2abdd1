// Package script is the Kilite language: compile a Program once, and run it in any number of Contexts, each with
// its own globals and limits. Hot code becomes native code, which the contexts share. It knows no typesetting.
package script

import (
	"context"
	"iter"
	"slices"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/script/internal/compile"
	"github.com/kitty-typeset/kitty/script/internal/corelib"
	"github.com/kitty-typeset/kitty/script/internal/native"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Options are the choices for a program. The zero Options give scripts no way to reach outside.
type Options struct {
	Engine Engine
	// Patient has the engine Auto compile a function after some 200 calls and not 50. It suits scripts that mostly
	// call the host.
	Patient bool
	// Strict, unless it is nil, names the sources in which text is never taken for a number unawares: "100" > 20 holds,
	// and arithmetic on text that spells a number is an error. So are making text of NaN or an infinity, and
	// calculating with null other than by adding to it or counting from it.
	Strict func(*Source) bool
	// Builtins are the host's own names. They replace the library's.
	Builtins []Builtin
	// Import serves `using`. Without it there is nothing to use but the library.
	Import Importer
	// System gives scripts files, the environment, standard input, other programs and System.exit.
	System bool
	// KeepGlobals makes every top-level variable a global, for Global and Continue.
	KeepGlobals bool
	// Listings show the code of each native compilation.
	Listings Listings
	// Profile has the program tell it which line is running, which costs some speed.
	Profile *Profile
	// Archive has sources that need not be compiled again, and Recorder makes one. Either may be nil.
	Archive  *Archive
	Recorder *Recorder
}

func (o *Options) pace() vm.Pace {
	switch {
	case o.Engine == Native:
		return vm.Eager
	case o.Patient:
		return vm.Patient
	}
	return vm.WhenHot
}

// Program is a compiled script with all that it uses. Goroutines may share it.
type Program struct {
	machine  *vm.Program
	compiler *compile.Compiler
	entry    *compile.Unit
	top      *Function
	// latest is the unit whose variables Continue and Global see.
	latest atomic.Pointer[compile.Unit]
}

// ExitError is the cause, for errors.As, of the error from a script that calls System.exit, halt or abort.
type ExitError = corelib.ExitError

// ErrSpecified is the cause, for errors.Is, of those compile errors whose text the language's specification gives.
var ErrSpecified = compile.ErrSpecified

// Compile compiles a script and those that it uses. An error in them is a diag.List.
func Compile(source *Source, options Options) (*Program, error) {
	var backend vm.Backend
	if err := native.Unavailable(); err != nil && options.Engine == Native {
		return nil, err
	} else if options.Engine != Interpreter {
		backend = native.NewBackend(options.Listings)
	}
	p := &Program{}
	core := corelib.Builtins(corelib.Options{Load: p.load, Methods: dataMethods, System: options.System})
	p.machine = vm.NewProgram(slices.Concat(core, dataBuiltins(options.System), options.Builtins),
		backend, options.pace())
	p.machine.UseProfile(options.Profile)
	p.compiler = compile.New(p.machine, compile.Loader(options.Import))
	p.compiler.UseStrict(options.Strict)
	p.compiler.UseArchive(options.Archive)
	p.compiler.UseRecorder(options.Recorder)
	mode := compile.Script
	if options.KeepGlobals {
		mode = compile.Shared
	}
	var err error
	if p.entry, p.top, err = p.load(source, compile.Options{Mode: mode}); err != nil {
		return nil, err
	}
	p.latest.Store(p.entry)
	return p, nil
}

func (p *Program) load(source *Source, options compile.Options) (*compile.Unit, *Function, error) {
	unit, err := p.compiler.Compile(source, options)
	if err != nil {
		return nil, nil, err
	}
	return unit, p.machine.Link(unit.Main), nil
}

// NewContext starts a run that ends when ctx does. Close it afterwards.
func (p *Program) NewContext(ctx context.Context, config Config) *Context {
	return p.machine.NewContext(ctx, config)
}

// Run runs the script's top level, and gives what that returns. Its error is an *Exception.
func (p *Program) Run(c *Context) (Value, error) { return c.Run(p.top) }

// Continue compiles and runs a further source, which sees the globals of those before it, as at a prompt.
// It gives the value of the last statement, if that is an expression.
func (p *Program) Continue(c *Context, source *Source) (Value, error) {
	unit, top, err := p.load(source, compile.Options{Mode: compile.Shared, Continues: p.latest.Load(), LastValue: true})
	if err != nil {
		return Value{}, err
	}
	p.latest.Store(unit)
	return c.Run(top)
}

// Global returns the index, for Context.Global, of a top-level variable of a program that keeps its globals.
func (p *Program) Global(name string) (index int, ok bool) { return p.latest.Load().Global(name) }

// GlobalNames lists the variables that Global knows, in no particular order.
func (p *Program) GlobalNames() iter.Seq[string] { return p.latest.Load().Names() }

// Sources returns the script and all that it uses, each after those that it uses in turn.
func (p *Program) Sources() []*Source { return p.entry.Sources() }

// Literals returns the strings that are written whole in those of the program's sources that are wanted.
func (p *Program) Literals(isWanted func(*Source) bool) map[string]bool {
	return p.entry.Literals(isWanted)
}

// Compiled reports on the functions that have been compiled to native code so far.
func (p *Program) Compiled() []Report { return p.machine.Compiled() }

// Bytecode lists the compiled form of the script.
func (p *Program) Bytecode() string { return p.entry.Main.Dump() }
