// Package compile turns Kilite source into bytecode, in two passes: the resolver gives each name its variable
// and each variable a home, and the generator writes the code. It knows no run-time value.
//
// A closure copies the variables that it captures. Only one that may change afterwards lives in a cell, which
// the closure shares. variable.chooseHome decides that from what the resolver has noted.
//
// What the bytecode has no operation for becomes jumps, or a call of a built-in whose name begins with $.
package compile

import (
	"cmp"
	"errors"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/precompiled"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// Environment is the program for which code is compiled. Its methods must not compile anything.
type Environment interface {
	// NewGlobals reserves n globals and returns the index of the first.
	NewGlobals(n int) (first int)
	Builtin(name string) (index int, ok bool)
	BuiltinNames() iter.Seq[string]
}

// Loader finds the script that `using name` means in a source. Sources of one Name are one script.
// The error for a script that does not exist must be an fs.ErrNotExist.
type Loader func(name string, from *diag.Source) (*diag.Source, error)

// Mode says what a source is for.
type Mode uint8

const (
	// Script is a file whose variables nothing outside it sees.
	Script Mode = iota
	// Shared makes every top-level variable a global that other sources and the host can reach.
	Shared
	// Library is a Shared source that stack traces leave out.
	Library
	// Eval uses no globals, and has its arguments in $$.
	Eval
)

func (m Mode) exports() bool { return m == Shared || m == Library }

// Options are the choices for one source.
type Options struct {
	Mode Mode
	// Continues is an earlier Shared unit whose variables the source sees and may declare anew, as at a prompt.
	Continues *Unit
	// LastValue makes the top level return the value of its last statement, if that is an expression.
	LastValue bool
}

// Unit is a compiled source. It never changes.
type Unit struct {
	Main *bytecode.Function

	imports []*Unit
	exports map[string]*variable
	// ranFlag is the global that `using` sets when it runs a unit.
	ranFlag int
}

// Global returns the index of a top-level variable of a Shared unit, or of a script that it uses.
func (u *Unit) Global(name string) (index int, ok bool) {
	if v := u.exports[name]; v != nil {
		return int(v.global), true
	}
	return 0, false
}

// Names lists the variables that Global knows.
func (u *Unit) Names() iter.Seq[string] { return maps.Keys(u.exports) }

// Sources returns the unit's source and all that it uses, each after those that it uses in turn.
func (u *Unit) Sources() []*diag.Source { return u.appendSources(nil) }

func (u *Unit) appendSources(sources []*diag.Source) []*diag.Source {
	if slices.Contains(sources, u.Main.Source) {
		return sources
	}
	for _, imported := range u.imports {
		sources = imported.appendSources(sources)
	}
	return append(sources, u.Main.Source)
}

// Compiler compiles the sources of one program, and each script that they use once. Goroutines may share it.
type Compiler struct {
	environment Environment
	load        Loader
	// isStrict is nil if no source is.
	isStrict func(*diag.Source) bool
	// archive and recorder may be nil.
	archive  *precompiled.Archive
	recorder *Recorder

	mutex   sync.Mutex
	modules map[string]*Unit
	// failed has the scripts that could not be compiled in this call of Compile.
	// At a prompt, one may be mended before the next.
	failed  map[string]error
	open    []string // the sources being compiled, outermost first
	classes int      // how many have been declared, which gives each a number of its own
	linked  int      // how many sources came from the archive
	sum     checksum
}

// New makes a compiler. Without a loader, `using` finds only built-ins.
func New(environment Environment, load Loader) *Compiler {
	if load == nil {
		load = func(string, *diag.Source) (*diag.Source, error) { return nil, fs.ErrNotExist }
	}
	return &Compiler{environment: environment, load: load, modules: map[string]*Unit{}, failed: map[string]error{}}
}

// Compile compiles a source. Its error is a diag.List.
func (c *Compiler) Compile(source *diag.Source, options Options) (*Unit, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	defer clear(c.failed)
	return c.compile(source, options)
}

func (c *Compiler) compile(source *diag.Source, options Options) (*Unit, error) {
	c.open = append(c.open, source.Name)
	defer func() { c.open = c.open[:len(c.open)-1] }()
	if unit := c.link(source, options); unit != nil {
		return unit, nil
	}

	file, err := syntax.Parse(source)
	if err != nil {
		return nil, err
	}
	if last := len(file.Body) - 1; options.LastValue && last >= 0 {
		if s, ok := file.Body[last].(*syntax.ExprStmt); ok {
			file.Body[last] = &syntax.Return{At: s.At, Value: s.X}
		}
	}
	comp := newCompilation(c, source, options)
	main := resolve(comp, file)
	if comp.faults == nil {
		comp.unit.Main = generate(comp, main)
	}
	if comp.faults != nil {
		return nil, comp.sortedFaults()
	}
	if c.recorder != nil && options.canBeStored() {
		c.recorder.add(comp, file)
	}
	return comp.unit, nil
}

// unitOf returns the unit that a using statement means. It is nil for a built-in, and for an optional script that is
// missing.
func (c *Compiler) unitOf(path string, isOptional bool, from *diag.Source) (*Unit, error) {
	source, err := c.load(path, from)
	if errors.Is(err, fs.ErrNotExist) {
		if _, builtIn := c.environment.Builtin(path); builtIn || isOptional {
			return nil, nil
		}
	}
	if err != nil {
		return nil, err
	}
	return c.module(source)
}

// module returns nil for a script that is being compiled, since a script is loaded once.
func (c *Compiler) module(source *diag.Source) (*Unit, error) {
	if unit := c.modules[source.Name]; unit != nil || slices.Contains(c.open, source.Name) {
		return unit, nil
	}
	if err := c.failed[source.Name]; err != nil {
		return nil, err
	}
	unit, err := c.compile(source, Options{Mode: Shared})
	if err != nil {
		c.failed[source.Name] = err
		return nil, err
	}
	unit.ranFlag = c.environment.NewGlobals(1)
	c.modules[source.Name] = unit
	return unit, nil
}

// ErrSpecified is the cause of the errors whose wording the language's specification fixes.
var ErrSpecified = errors.New("the specification words this error")

// compilation is the work on one source: what the resolver learns, for the generator to use.
type compilation struct {
	*Compiler
	Options
	source *diag.Source
	unit   *Unit
	faults diag.List
	// silenced is set after a fault from which any number of others would follow.
	silenced bool

	variables []*variable // by syntax.Ident.Binding
	// scopes has the scopes that declare something, by the offset and kind of what opens them.
	scopes     map[scopeKey]*scope
	functions  map[*syntax.Function]*function
	switches   map[*syntax.Switch][]*caseLabel
	namespaces map[*syntax.Namespace]bool // true for one that is opened again
	uses       map[*syntax.Using]*Unit

	// These are for a recorder. outerNames, which is nil without one, has the names that were looked for outside
	// the source.
	outerNames               map[string]bool
	firstGlobal, globalCount int
	classCount, usingCount   int
}

func newCompilation(c *Compiler, source *diag.Source, options Options) *compilation {
	comp := &compilation{
		Compiler: c, Options: options, source: source, unit: &Unit{}, variables: []*variable{nil},
		scopes: map[scopeKey]*scope{}, functions: map[*syntax.Function]*function{},
		switches: map[*syntax.Switch][]*caseLabel{}, namespaces: map[*syntax.Namespace]bool{},
		uses: map[*syntax.Using]*Unit{},
	}
	if c.recorder != nil {
		comp.outerNames = map[string]bool{}
	}
	return comp
}

// noteOuter says that the code depends on what a name means outside the source.
func (comp *compilation) noteOuter(name string) {
	if comp.outerNames != nil {
		comp.outerNames[name] = true
	}
}

func (comp *compilation) fault(at syntax.At, format string, args ...any) *diag.Diagnostic {
	fault := diag.Errorf(comp.source.At(int(at)), format, args...)
	if comp.reportsFaults() {
		comp.faults = append(comp.faults, fault)
	}
	return fault
}

// specifiedFault is fault for an error whose wording the language's specification fixes.
func (comp *compilation) specifiedFault(at syntax.At, format string, args ...any) *diag.Diagnostic {
	fault := comp.fault(at, format, args...)
	fault.Cause = ErrSpecified
	return fault
}

// sortedFaults puts the faults of used scripts first, and then this one's from top to bottom.
func (comp *compilation) sortedFaults() diag.List {
	offset := func(d *diag.Diagnostic) int {
		if d.Pos.Source != comp.source {
			return -1
		}
		return d.Pos.Offset
	}
	slices.SortStableFunc(comp.faults, func(a, b *diag.Diagnostic) int { return cmp.Compare(offset(a), offset(b)) })
	return comp.faults
}

func (comp *compilation) variableOf(ident *syntax.Ident) *variable {
	return comp.variables[ident.Binding]
}

func offsetOf(x syntax.Expr) syntax.At { return syntax.At(x.Offset()) }

func (comp *compilation) hasFault(fault *diag.Diagnostic) bool {
	return slices.Contains(comp.faults, fault)
}

func (comp *compilation) reportsFaults() bool {
	return !comp.silenced && len(comp.faults) < syntax.MaxFaults
}
