package vm

import (
	"iter"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// Builtin is a name that every script of a program can use.
type Builtin struct {
	Name string
	// Value is shared by all contexts, so it must be immutable: a number, a string or a host function.
	Value Value
	// Load, if set, makes the value instead: once in each context that uses it. It must not be null.
	Load func(c *Context) (Value, error)
}

// exceptionBuiltin makes the object for an exception that Go raised, from its type and message.
const exceptionBuiltin = "$exception"

// Program is what the contexts that run the same scripts share. It is safe for concurrent use.
type Program struct {
	builtins     []Builtin
	builtinIndex map[string]int
	// tables has the built-in that holds the methods of each kind of value, or -1.
	tables  [KindClass + 1]int
	globals atomic.Int64
	shapes  shapeTree
	// bound is the code of every bound method, which captures the function and its first argument.
	bound *Code

	backend Backend
	pace    Pace
	profile *Profile

	mu          sync.Mutex
	compiled    []*Code
	nativeBytes atomic.Int64
}

// NewProgram makes a program with the given built-ins, of which later ones replace earlier ones of their name.
// Without a backend it only interprets.
func NewProgram(builtins []Builtin, backend Backend, pace Pace) *Program {
	p := &Program{builtins: builtins, builtinIndex: make(map[string]int, len(builtins)), backend: backend, pace: pace}
	for i := range builtins {
		p.builtinIndex[builtins[i].Name] = i
	}
	for kind := range p.tables {
		p.tables[kind] = -1
		if index, ok := p.builtinIndex[tableName(Kind(kind))]; ok {
			p.tables[kind] = index
		}
	}
	p.shapes.makeRoots()
	p.bound = &Code{isBound: true}
	return p
}

func tableName(kind Kind) string {
	switch kind {
	case KindBool:
		return "Boolean"
	case KindInt, KindBig:
		return "Integer"
	case KindDouble:
		return "Double"
	case KindString:
		return "String"
	case KindObject:
		return "Array"
	case KindFunction:
		return "Function"
	case KindBinary:
		return "Binary"
	}
	return ""
}

// NewGlobals reserves n globals and returns the index of the first.
func (p *Program) NewGlobals(n int) (first int) { return int(p.globals.Add(int64(n))) - n }

// Builtin returns the index of a built-in.
func (p *Program) Builtin(name string) (index int, ok bool) {
	index, ok = p.builtinIndex[name]
	return index, ok
}

// BuiltinNames returns the names of the built-ins, in no particular order.
func (p *Program) BuiltinNames() iter.Seq[string] { return maps.Keys(p.builtinIndex) }

// Link returns the function for a file's top level. Link it once and run it in many contexts,
// since its feedback and native code belong to the result.
func (p *Program) Link(top *bytecode.Function) *Function { return p.link(top).Only }

// Code is a function's bytecode with what the program has learnt about it, or a function of the host.
type Code struct {
	// entry is the address of the native code, or 0. Native callers read it, and arity, directly.
	entry atomic.Uintptr
	// arity is how many arguments native code reads.
	arity int

	// Body is nil for the host's functions and for bound methods.
	Body      *bytecode.Function
	Constants []Value
	// Sites has the feedback of each instruction, and ParamKinds that of each parameter.
	Sites      []Site
	ParamKinds []Site
	// Only is the one function value of code that captures nothing.
	Only *Function

	name    string
	program *Program
	host    *hostFunction
	isBound bool
	// passesRest marks a constructor, whose rest parameter goes to the class's body as it is.
	passesRest bool
	inner      []atomic.Pointer[Code]
	classes    []classLayouts
	tier       tier
	// lines has the profile's number for each instruction's line.
	lines []int64
}

func (p *Program) link(body *bytecode.Function) *Code {
	sites := make([]Site, len(body.Code)+body.Params)
	code := &Code{
		arity: body.Params, Body: body, name: body.Name, program: p,
		Constants: make([]Value, len(body.Constants)),
		Sites:     sites[:len(body.Code)], ParamKinds: sites[len(body.Code):],
		inner:   make([]atomic.Pointer[Code], len(body.Functions)),
		classes: make([]classLayouts, len(body.Classes)),
	}
	if body.Variadic {
		code.arity = MaxLength // no native caller has that many, so each goes through Go, which makes the array
	}
	if p.profile != nil && !body.Internal {
		code.lines = p.profile.number(body)
	}
	if body.Captures == 0 {
		code.Only = &Function{code: code}
	}
	for i, constant := range body.Constants {
		code.Constants[i] = constantValue(constant)
	}
	return code
}

func constantValue(c bytecode.Constant) Value {
	switch c.Kind {
	case bytecode.Bool:
		return Bool(c.Int != 0)
	case bytecode.Int:
		return Int(c.Int)
	case bytecode.Double:
		return Double(c.Double)
	case bytecode.String:
		return String(c.Text)
	case bytecode.Big:
		return BigInt(c.Big)
	}
	return Value{}
}

// Inner returns the code of Body.Functions[index].
func (code *Code) Inner(index int32) *Code {
	slot := &code.inner[index]
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, code.program.link(code.Body.Functions[index]))
	}
	return slot.Load()
}
