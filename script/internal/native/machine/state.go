// Package machine is the contract between generated code and the Go that runs it: the state that both
// address, and the records by which Go understands a native frame. It knows no processor.
//
// # Stacks
//
// Go's collector sees neither registers nor the native stack. So beside the native stack lies a shadow stack
// of the same size, which Go sees as pointers, and a pointer that must outlive a call is kept there, at its
// slot's address plus Stack.Shadow. A frame has, from its stack pointer up: the arguments of its own calls as
// pairs of words, its slots, and the return address. No register survives a call.
//
// # Write barrier
//
// Go never preempts generated code, so the collector's phase changes only while that code has left for Go.
// While State.Barrier is set, a store to a word that Go sees as a pointer first logs the old and the new
// pointer, and Go passes the log through its own barrier before it can reach a safe point.
//
// # Releases of Go
//
// No release promises what these rules rest on, so build constraints in package native admit only those that have been
// checked: 1.26 and 1.27. To admit another, run TestCollectorStress under it, and see in its runtime that
//
//   - the first byte of writeBarrier is still the flag, and changes only while the world is stopped (mgc.go);
//   - the barrier still needs no more than the old and the new pointer (mbarrier.go);
//   - OffsetStackGuard and PreemptMark are still right (runtime2.go, stack.go);
//   - a signal still preempts no code that is not Go's (isAsyncSafePoint in preempt.go);
//   - a pointer word may still hold a tag from minLegalPointer up (malloc.go, stack.go);
//   - the same registers hold the goroutine, and no other must be preserved (cmd/compile/abi-internal.md).
package machine

import (
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// WordSize is the size of a register and of a slot.
const WordSize = 8

// MaxDigits is room for any integer and its sign.
const MaxDigits = 24

// MaxSpareText is the longest string that a routine copies to one of State.SpareTexts.
const MaxSpareText = 32

// LogSize is in words, and PoolSize in blocks.
const (
	LogSize  = 256
	PoolSize = 64
)

// The pools are those of the vm's size classes, then those of room for an array's numbers, then those for its values.
// Of the last two sorts there are BufferSizes each. The first has FirstBufferWords, and each is twice the one before.
const (
	NumberPool = vm.BlockClasses
	ValuePool  = NumberPool + BufferSizes
	Pools      = ValuePool + BufferSizes

	BufferSizes      = 3
	FirstBufferWords = vm.MaxInlineElements
)

// State belongs to one context. Generated code keeps its address in a register.
type State struct {
	// Resume is the stub by which Go goes into generated code.
	Resume  uintptr
	Barrier uint64

	// Stack is the address of the running Stack, and Limit is a copy of its own.
	Stack, Limit, SP uintptr
	// Globals and Builtins are the addresses of their first values.
	Globals, Builtins uintptr
	// Arenas is the address of the first of the context's two rooms for short strings.
	Arenas uintptr
	// ScaledSupply is the address of the context's places for Decimals.
	ScaledSupply uintptr

	// GoSP, GoFP and GoPC are where to go back to Go. Its stack moves, so they are saved on every resume.
	GoSP, GoFP, GoPC uintptr
	// Site is the address of the Site that left for Go, or Drain or Done.
	Site uintptr
	// Tag and Bits carry a result either way, and Target the function that the Enter stub calls.
	Tag, Bits, Target uintptr

	Found Found
	// Digits is where routines write a number, up to the middle.
	Digits [2 * MaxDigits]byte
	// SpareTexts are where routines copy a string so that they can read past its end.
	SpareTexts [2][2 * MaxSpareText]byte
	// Wanted is the pool of buffers that Append has found empty, or 0.
	Wanted int
	// Caught is the value for the handler, when a call returns the tag Threw.
	Caught vm.Value

	Stubs Stubs

	// LogCursor is the address of the first free word in Log.
	LogCursor, LogEnd uintptr
	Pools             [Pools]Pool
	Log               [LogSize]uintptr
}

// Found is the entry of a dictionary that OwnField has last found, which saves counts[key] += 1 its second search.
// Only Go moves entries and frees objects, so Object is set to 0 each time that generated code comes back from there.
type Found struct {
	Object uintptr
	// KeyTag and KeyBits are the words of the string that was looked for.
	KeyTag, KeyBits uintptr
	Entry           uintptr
}

// Offsets in State of the words of Found.
const (
	OffsetFoundObject  = int(unsafe.Offsetof(State{}.Found) + unsafe.Offsetof(Found{}.Object))
	OffsetFoundKeyTag  = int(unsafe.Offsetof(State{}.Found) + unsafe.Offsetof(Found{}.KeyTag))
	OffsetFoundKeyBits = int(unsafe.Offsetof(State{}.Found) + unsafe.Offsetof(Found{}.KeyBits))
	OffsetFoundEntry   = int(unsafe.Offsetof(State{}.Found) + unsafe.Offsetof(Found{}.Entry))
)

// What State.Site holds when no site left for Go.
const (
	// Drain is for a full log. Go must empty it and go back without a safe point.
	Drain = 0
	// Done is for the return of the function that Go called.
	Done = 1
)

// Stubs are the addresses of the code that all functions share.
type Stubs struct {
	// Enter calls State.Target; Return goes back to whatever left for Go, with a result.
	Enter, Return uintptr
	// Exit leaves for Go. SavingExit first pushes the registers, and afterwards restores them.
	Exit, SavingExit uintptr
	// Log is the write barrier.
	Log uintptr
	// Entered is the return address of the call that Enter makes.
	Entered  uintptr
	Routines [RoutineCount]uintptr
}

// Routine is shared code for the usual case of an instruction, when that is too long to repeat. It is called like
// a function with its site in the register Bits, reaches no safe point, and either does just what the instruction
// would or changes nothing.
type Routine uint8

// The routines, by the values that they are given.
const (
	NoRoutine     Routine = iota
	Concat                // two strings
	ConcatInteger         // a string and an integer
	IntegerConcat         // an integer and a string
	Append                // those of the task Push; alone among routines it keeps all registers but Tag and Bits
	SameText              // two strings of one length, which is not 0
	OtherText             // the same, for !=
	OrderText             // two strings; it never declines, and gives an integer with the sign of <=>
	// The rest stand for host functions, whose own place comes first.
	OwnField     // an object and a string
	ClassMethod  // an object and a string
	SetField     // an object, a string and any value
	HasField     // an object and a string
	HasMethod    // an object and a string
	LowerCase    // a string
	UpperCase    // a string
	ParseInteger // a string
	IntegerText  // an integer
	AddScaled    // a host's value and any value, as are the next three
	SubtractScaled
	MultiplyScaled
	CompareScaled
	YieldBack  // any value
	Resume     // a fiber
	ResumeWith // a fiber and any value
	Step       // a fiber
	IsAlive    // a fiber
	RoutineCount
)

// Declined is the tag that a routine returns when it leaves the instruction to Go.
const Declined = 1

// Threw is the tag that a call returns to a site with a Handler. Go accepts it in a pointer word, and no value has it.
const Threw = vm.TagBool - 1

// At turns offsets in some code into addresses. The code is mapped outside Go's heap, and never moves.
func (s Stubs) At(text []byte) Stubs {
	base := uintptr(unsafe.Pointer(&text[0]))
	for _, stub := range []*uintptr{&s.Enter, &s.Return, &s.Exit, &s.SavingExit, &s.Log, &s.Entered} {
		*stub += base
	}
	for i := range s.Routines {
		s.Routines[i] += base
	}
	return s
}

// Pool has zeroed blocks, which are separate Go objects so that one survivor keeps no others alive.
type Pool struct {
	Count  uintptr
	Blocks [PoolSize]unsafe.Pointer
}

// Offsets in State.
const (
	OffsetBarrier      = int(unsafe.Offsetof(State{}.Barrier))
	OffsetSP           = int(unsafe.Offsetof(State{}.SP))
	OffsetLimit        = int(unsafe.Offsetof(State{}.Limit))
	OffsetStack        = int(unsafe.Offsetof(State{}.Stack))
	OffsetGlobals      = int(unsafe.Offsetof(State{}.Globals))
	OffsetBuiltins     = int(unsafe.Offsetof(State{}.Builtins))
	OffsetArenas       = int(unsafe.Offsetof(State{}.Arenas))
	OffsetScaledSupply = int(unsafe.Offsetof(State{}.ScaledSupply))
	OffsetRoutines     = int(unsafe.Offsetof(State{}.Stubs) + unsafe.Offsetof(Stubs{}.Routines))
	OffsetGoSP         = int(unsafe.Offsetof(State{}.GoSP))
	OffsetGoFP         = int(unsafe.Offsetof(State{}.GoFP))
	OffsetGoPC         = int(unsafe.Offsetof(State{}.GoPC))
	OffsetSite         = int(unsafe.Offsetof(State{}.Site))
	OffsetTag          = int(unsafe.Offsetof(State{}.Tag))
	OffsetBits         = int(unsafe.Offsetof(State{}.Bits))
	OffsetTarget       = int(unsafe.Offsetof(State{}.Target))
	OffsetCaught       = int(unsafe.Offsetof(State{}.Caught))
	OffsetWanted       = int(unsafe.Offsetof(State{}.Wanted))
	OffsetDigits       = int(unsafe.Offsetof(State{}.Digits))
	OffsetExit         = int(unsafe.Offsetof(State{}.Stubs) + unsafe.Offsetof(Stubs{}.Exit))
	OffsetSavingExit   = int(unsafe.Offsetof(State{}.Stubs) + unsafe.Offsetof(Stubs{}.SavingExit))
	OffsetLog          = int(unsafe.Offsetof(State{}.Stubs) + unsafe.Offsetof(Stubs{}.Log))
	OffsetLogCursor    = int(unsafe.Offsetof(State{}.LogCursor))
	OffsetLogEnd       = int(unsafe.Offsetof(State{}.LogEnd))
)

// OffsetSpareText returns the offset in State of one of its SpareTexts.
func OffsetSpareText(place int) int {
	return int(unsafe.Offsetof(State{}.SpareTexts)) + place*len(State{}.SpareTexts[0])
}

// OffsetPool returns the offset in State of a pool's count. Its blocks follow.
func OffsetPool(pool int) int {
	return int(unsafe.Offsetof(State{}.Pools)) + pool*int(unsafe.Sizeof(Pool{}))
}

// What generated code knows of Go's scheduler: it asks a goroutine to stop by putting PreemptMark in
// the word at OffsetStackGuard of the goroutine's record.
const (
	OffsetStackGuard = 16
	PreemptMark      = -1314
)
