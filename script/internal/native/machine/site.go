package machine

import (
	"sync/atomic"
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Task is what generated code wants of Go.
type Task uint8

// The tasks. Those from Mistaken on give the frame up to the interpreter.
const (
	// Execute runs the general case of the instruction.
	Execute Task = iota
	// Unprofiled is Execute for an instruction that had never run, and may deserve better.
	Unprofiled
	// Call calls a function that has no native code, or that needs other arguments.
	Call
	// CallGathered is Call for a function whose rest parameter has been given its array already.
	CallGathered
	// Host calls the site's callee, which is the host's, with just the arguments that it takes.
	Host
	// Calculate applies the site's Calculation to its arguments, which are doubles.
	Calculate
	// Yield suspends the running fiber with its argument.
	Yield
	// Push appends its second argument to its first, after it has made room for as many elements as the third says.
	Push
	// Box has its argument, an array, keep its elements as values.
	Box
	// Refill fills a pool.
	Refill
	// Poll lets Go's scheduler and the context's limits act.
	Poll
	// Enter is Poll at the start of a function, which may also need more stack.
	Enter

	// Mistaken is a guard that failed before its instruction.
	Mistaken
	// MistakenResult is a guard that failed on the result of the instruction before.
	MistakenResult
	// Refuted is a guard that failed before its instruction, and only went by a hunch.
	Refuted
	// Unexplored is a branch that had never been taken.
	Unexplored
	// Finished is the end of the loop that the code was compiled for.
	Finished
	// Unloaded is a built-in that this context has not loaded yet, which is no fault of the code.
	Unloaded
)

// MaxShortcutArguments is how many a host function may be given for its shortcut to be taken.
const MaxShortcutArguments = 3

// Site describes a place where generated code calls something or leaves for Go.
type Site struct {
	Task Task
	// Saved is how much of the stack SavingExit takes, if the site goes through that.
	Saved int
	// Needs is the size of the frame that an Enter site is about to open.
	Needs int
	// Catches is set if one of Calls has a handler here.
	Catches bool
	// Handler is set if the code itself goes on to that handler, when its call returns the tag Threw.
	Handler *bytecode.Handler
	// NeverYields is set if the task can neither reach a yield of this fiber nor give the frame up, unless it fails.
	NeverYields bool
	// ExpectsNoEffects is set if the code goes on with what it had loaded before. See vm.Function.Pure.
	ExpectsNoEffects bool
	// Direct is set for a callee whose arguments the code has checked, and so is its Shortcut if it has one.
	Direct      vm.HostFunc
	Shortcut    vm.Shortcut
	Calculation *vm.Calculation
	// Version is that of the feedback which a Mistaken site was compiled for.
	Version int32
	// Belief is what a Refuted site has found to be wrong.
	Belief vm.Belief
	// Pool is the one to refill.
	Pool int
	// Arguments is how many values are passed. With Callee set, the first of them has not been written.
	Arguments int
	Callee    *vm.Function
	// Padding is how many of them are nulls that the script did not give.
	Padding int
	// Pointers has the offsets, from the frame's stack pointer, of the words that hold pointers which Go must
	// copy to the shadow stack before its next safe point: arguments and saved registers.
	Pointers []int32
	// Calls are the script's calls that the frame stands for, outermost first.
	Calls []CallState
	// Deferred has the pool of each block that the code has not allocated, since only the interpreter would need it.
	Deferred      []int
	DeferredWords []DeferredWord
	// FrameSize is the distance from the frame's stack pointer to its return address.
	FrameSize int
	Unit      *Unit
	// Visits counts those of an Unprofiled site, and Caught the exceptions that the interpreter has handled for it.
	Visits, Caught atomic.Int32
}

// Innermost returns the call that is at the site's instruction.
func (s *Site) Innermost() *CallState { return &s.Calls[len(s.Calls)-1] }

// CallState says how to rebuild the interpreter's view of a call.
type CallState struct {
	Code      *vm.Code
	PC        int
	Registers []RegisterState
	// ComparesBy is that of vm.Unfinished.
	ComparesBy bytecode.Op
}

// RegisterState says where a live register's value is.
type RegisterState struct {
	Register  int
	Tag, Bits Word
}

// Word says what a word is, or where.
type Word struct {
	Origin Origin
	Block  int32
	N      int64
}

// Origin says what a Word's N is.
type Origin uint8

// The origins.
const (
	IsConstant Origin = iota // the word itself
	InFrame                  // its offset from the frame's stack pointer
	InDeferred               // how far it points into the site's deferred Block
)

// DeferredWord is a word to be written to a deferred block.
type DeferredWord struct {
	Place, Word Word
	IsPointer   bool
}

// Unit is the machine code of one compilation.
type Unit struct {
	Code *vm.Code
	// Start is the loop that the code is entered at, or vm.AtEntry.
	Start int
	// Text is the code, of which the first Instructions bytes are not constants. It starts with its entry point.
	Text         []byte
	Instructions int
	// Returns has the sites of calls to other native code, by the offset of the return address, in order.
	Returns []Return
	// Sites and Constants keep alive what Text points to.
	Sites     []*Site
	Constants []unsafe.Pointer
}

// Return is a return address in a unit.
type Return struct {
	Offset int
	Site   *Site
}

// Address returns where other native code calls the unit. Text is mapped outside Go's heap, and never moves.
func (u *Unit) Address() uintptr { return uintptr(unsafe.Pointer(&u.Text[0])) }

// Size returns the bytes of machine code.
func (u *Unit) Size() int { return len(u.Text) }
