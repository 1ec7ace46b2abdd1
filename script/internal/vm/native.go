package vm

import (
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// This file is all that the native engine may know of the inside of values, and what it may ask of Go.

// Offsets of the words that native code reads and writes.
const (
	OffsetTag  = int(unsafe.Offsetof(Value{}.p))
	OffsetBits = int(unsafe.Offsetof(Value{}.n))

	OffsetShape     = int(unsafe.Offsetof(Object{}.shape))
	OffsetExtension = int(unsafe.Offsetof(Object{}.extension))
	OffsetData      = int(unsafe.Offsetof(extension{}.data))
	OffsetLength    = int(unsafe.Offsetof(extension{}.length))
	OffsetCapacity  = int(unsafe.Offsetof(extension{}.capacity))
	OffsetOverflow  = int(unsafe.Offsetof(extension{}.overflow))
	OffsetStorage   = int(unsafe.Offsetof(extension{}.storage))

	OffsetCode  = int(unsafe.Offsetof(Function{}.code))
	OffsetEntry = int(unsafe.Offsetof(Code{}.entry))
	OffsetArity = int(unsafe.Offsetof(Code{}.arity))

	OffsetInstanceShape = int(unsafe.Offsetof(class{}.instance))
	OffsetLineage       = int(unsafe.Offsetof(class{}.lineage))
	OffsetMethods       = int(unsafe.Offsetof(class{}.methods))

	OffsetInlineElements = HeaderSize + ExtensionValues*ValueSize

	// The second word of an interface that holds a pointer is that pointer.
	OffsetHostClass    = int(unsafe.Offsetof(Host{}.class))
	OffsetIsFalse      = int(unsafe.Offsetof(HostClass{}.IsFalse))
	OffsetHostData     = int(unsafe.Offsetof(Host{}.Data)) + wordSize
	OffsetCurrentFiber = int(unsafe.Offsetof(FiberHandle{}.Current))
	OffsetBox          = int(unsafe.Offsetof(FiberHandle{}.Box))
	OffsetCoroutine    = int(unsafe.Offsetof(Fiber{}.coroutine))
	OffsetNativeStack  = int(unsafe.Offsetof(coroutine{}.thread)+unsafe.Offsetof(Thread{}.Native)) + wordSize

	ArenaRecordSize   = int(unsafe.Sizeof(stringArena{}))
	OffsetArenaCursor = int(unsafe.Offsetof(stringArena{}.cursor))
	OffsetArenaLimit  = int(unsafe.Offsetof(stringArena{}.limit))

	// A Binary is a slice header.
	OffsetBinaryData   = 0
	OffsetBinaryLength = wordSize
)

// Words returns the two words of a value.
func Words(v Value) (tag unsafe.Pointer, bits uint64) { return v.p, v.n }

// FromWords is the inverse of Words. The two words must be those of one value, since the second says what the
// first points to.
//
//go:nosplit
func FromWords(tag unsafe.Pointer, bits uint64) Value { return Value{tag, bits} }

// CodeOf returns what a function runs.
func CodeOf(f *Function) *Code { return f.code }

// Intrinsic returns what native code knows about a host function.
func (code *Code) Intrinsic() Intrinsic {
	if code.host == nil {
		return NoIntrinsic
	}
	return code.host.intrinsic
}

// NeverYields reports whether a host function is sure to return before its fiber next yields.
func (code *Code) NeverYields() bool { return code.Intrinsic() >= IntrinsicNeverYields }

// HostArguments returns how many arguments a host function gets when a script gives it some.
func (code *Code) HostArguments(given int) int {
	if h := code.host.ready(); !h.variadic || given < h.fixed() {
		return h.fixed()
	}
	return given
}

// AcceptedKinds returns the kinds that a host function takes as they are for an argument.
func (code *Code) AcceptedKinds(argument int) Kinds {
	params := code.host.ready().params
	return params[min(argument, len(params)-1)].kinds
}

// HostFunc returns the Go function of a host function, which may only be given arguments of the AcceptedKinds.
func (code *Code) HostFunc() HostFunc { return code.host.call }

// TryPush is Push for where Go must not reach a safe point. It returns nil if it would have to make room.
//
//go:nosplit
func (t *Thread) TryPush(n int) []Value {
	if n > len(t.stack)-t.top {
		return nil
	}
	t.top += n
	return t.stack[t.top-n : t.top : t.top]
}

// IsBound reports whether this is the code of bound methods, which capture a function and its first argument.
func (code *Code) IsBound() bool { return code.isBound }

// BoundCode returns the code of the program's bound methods.
func (code *Code) BoundCode() *Code { return code.program.bound }

// ArrayShape returns the shape of the program's new arrays.
func (code *Code) ArrayShape() *Shape { return code.program.shapes.array }

// ConstantBuiltin returns a built-in that is the same in every context.
func (code *Code) ConstantBuiltin(index int) (v Value, ok bool) {
	builtin := &code.program.builtins[index]
	return builtin.Value, builtin.Load == nil
}

// RecordResult notes a result that native code got without going through Go.
func (s *Site) RecordResult(v Value) { s.record(Reached | sawResult(v)) }

// Context returns the context that the thread belongs to.
func (t *Thread) Context() *Context { return t.context }

// NeedsAttention reports whether Poll has anything to do.
func (c *Context) NeedsAttention() bool { return c.attention.Load() }

// Depth returns how much of the depth limit the thread's calls in Go have used.
func (t *Thread) Depth() int { return t.depth }

// Variables returns the addresses of the first global and the first built-in. Globals move when Go runs.
// The context keeps both alive, and the caller asks again each time that it goes back into native code.
func (t *Thread) Variables() (globals, builtins uintptr) {
	c := t.context
	return uintptr(unsafe.Pointer(unsafe.SliceData(c.globals))), uintptr(unsafe.Pointer(unsafe.SliceData(c.builtins)))
}

// ArenasOf returns the address of what describes a context's rooms for short strings.
// A context is on Go's heap, where nothing moves, and it outlives the runtime that keeps this address.
func ArenasOf(c *Context) uintptr { return uintptr(unsafe.Pointer(&c.strings)) }

// NewBlocks allocates zeroed blocks of a size class.
func (t *Thread) NewBlocks(class int, blocks []unsafe.Pointer) {
	for i := range blocks {
		blocks[i] = t.context.newBlock(class)
	}
}

// NewBuffers allocates room for elements, of so many words each.
func (t *Thread) NewBuffers(storage Storage, words int, buffers []unsafe.Pointer) {
	for i := range buffers {
		buffers[i] = t.context.newBuffer(storage, words*wordSize/storage.ElementSize())
	}
}

// Raise gives an error its stack trace, while the calls that it will end are still in progress.
func (t *Thread) Raise(err error) *Exception { return t.context.raise(err) }

// ValueFor returns what a handler gets in its register for an exception. Making that may run a script.
func (t *Thread) ValueFor(handler *bytecode.Handler, e *Exception) (Value, error) {
	return t.context.valueFor(handler, e)
}

// Execute runs the general case of an instruction on its inputs.
func (t *Thread) Execute(code *Code, pc int, inputs []Value) (Value, error) {
	c := t.context
	switch code.Body.Code[pc].Op.Inputs() {
	case bytecode.InputRange:
		return c.executeRange(code, pc, inputs)
	case bytecode.InputsABC:
		return Value{}, c.setIndex(&code.Sites[pc], inputs[0], inputs[1], inputs[2])
	case bytecode.InputsBC:
		return c.execute(code, pc, inputs[0], inputs[1])
	case bytecode.InputB:
		return c.execute(code, pc, inputs[0], Value{})
	}
	return c.execute(code, pc, Value{}, Value{})
}

// CallFunction calls a function for native code, which could not do so itself.
func (t *Thread) CallFunction(f *Function, args []Value) (Value, error) {
	return t.context.call(f, args)
}

// CallGathered calls a script's function whose last argument is the array for its rest parameter.
func (t *Thread) CallGathered(f *Function, args []Value) (Value, error) {
	return t.context.callScript(f, args, false)
}

// PassesRest reports whether the code's calls give a rest parameter its array as it is.
func (code *Code) PassesRest() bool { return code.passesRest }

// CallHost calls a host function with as many arguments as it gets, which it may change.
func (t *Thread) CallHost(f *Function, args []Value) (Value, error) {
	return t.context.runHost(f.code, args)
}

// Unfinished is a call that native code gives up to the interpreter.
type Unfinished struct {
	Code      *Code
	PC        int
	Registers []Value
	// ComparesBy is Equal or Compare if the instruction is another comparison, and has called that operator.
	ComparesBy bytecode.Op
}

// Outcome is how an instruction ended.
type Outcome struct {
	Result Value
	Err    error
}

// Advance finishes all the calls but the first, each of which is inside the one before it, and returns where
// the first goes on: at pc, or with the error that the instruction at pc raised. The last call's own
// instruction has ended with the outcome, or is yet to run if that is nil.
func (t *Thread) Advance(calls []Unfinished, outcome *Outcome) (pc int, err error) {
	call := calls[0]
	if len(calls) > 1 {
		t.frames = append(t.frames, frame{call.Code, call.PC})
		result, err := t.Finish(calls[1:], outcome)
		outcome = &Outcome{result, err}
		t.frames = t.frames[:len(t.frames)-1]
	}
	switch in := &call.Code.Body.Code[call.PC]; {
	case outcome == nil:
		return call.PC, nil
	case outcome.Err != nil:
		return call.PC, outcome.Err
	case call.ComparesBy != 0:
		call.Registers[in.A] = derive(in.Op, call.ComparesBy, outcome.Result, 1)
	case in.Op.HasResult():
		call.Registers[in.A] = outcome.Result
		call.Code.Sites[call.PC].RecordResult(outcome.Result)
	}
	return call.PC + 1, nil
}

// Finish is Advance, and then runs the first call to its end too.
func (t *Thread) Finish(calls []Unfinished, outcome *Outcome) (Value, error) {
	t.depth++
	pc, pending := t.Advance(calls, outcome)
	result, err := t.context.interpret(calls[0].Code, calls[0].Registers, pc, pending)
	t.depth--
	return result, err
}
