// Package ir is the native compiler's static single assignment form. Its operations are about those of a
// processor, on words, pointers and doubles, but it knows none in particular.
package ir

import (
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Rep is how a node's result is held.
type Rep uint8

// The representations. A Pointer may also be nil or a tag, and Go's collector must see it.
const (
	NoResult Rep = iota
	Word
	Pointer
	Float
)

// Op is an operation.
type Op uint8

// The operations. Those before Guard have no effect but their result.
const (
	Const      Op = iota // Imm, which belongs to no block
	Deferred             // an Allocate, or an Add to one, that is left to the exits that keep it; it is in no block
	Phi                  // the argument that stands for the predecessor
	Argument             // word Imm of what the caller passed
	ResultTag            // the tag that the call just before returned
	ResultBits           // the bits that the call just before returned

	Add // Add, Sub and Mul take their exit, if they have one, on overflow
	Sub
	Mul
	MulHigh // the upper word of the signed product
	Quot    // for Quot and Rem the divisor is positive
	Rem
	And
	Or
	Xor
	ShiftLeft // for the shifts the count is from 0 to 63
	ShiftRight
	ShiftRightUnsigned

	FloatAdd
	FloatSub
	FloatMul
	FloatDiv
	FloatNeg
	FloatAbs
	FloatSqrt
	ToFloat  // an integer's value
	Truncate // a double's whole part, which must fit
	ToBits   // a double's representation
	FromBits

	Compare  // 1 if Cond holds, else 0
	Select   // the first argument if Cond holds of the third and fourth, else the second
	Load     // the word at an address
	LoadByte // the byte at an address
	Allocate // a zeroed block from pool Imm

	Guard        // take the exit unless Cond holds
	Store        // put the last argument at an address, where the collector need not know
	StoreByte    // put the last argument's low byte at an address
	StorePointer // Store with the write barrier
	Poll         // take the exit if Go's scheduler wants to, and go on
	Call         // call the code in the first argument with the values that follow
	CallGo       // do the exit's task with the values in the arguments
	Assist       // CallGo that has no result and keeps the registers

	Jump   // to the successor
	Branch // to the first successor if Cond holds, else to the second
	Return // a tag and its bits
	Leave  // take the exit
)

// HasEffect reports whether a node is needed even if its result is not.
func (op Op) HasEffect() bool { return op >= Guard }

// Commutes reports whether the operation's two arguments can change places.
func (op Op) Commutes() bool {
	switch op {
	case Add, Mul, And, Or, Xor, FloatAdd, FloatMul:
		return true
	}
	return false
}

// Cond is a comparison of two arguments.
type Cond uint8

// The conditions, each beside its negation. Below is Less without sign.
const (
	Equal Cond = iota
	NotEqual
	Less
	NotLess
	LessEqual
	NotLessEqual
	Below
	NotBelow
	BelowEqual
	NotBelowEqual
)

// Negated returns the condition that holds when c does not. For doubles, a NaN satisfies only the negated ones.
func (c Cond) Negated() Cond { return c ^ 1 }

// IsNegated reports whether c is the second of its pair, such as NotLess.
func (c Cond) IsNegated() bool { return c&1 != 0 }

// Positive returns the first of the pair that c belongs to.
func (c Cond) Positive() Cond { return c &^ 1 }

var swappedConds = [...]Cond{
	Equal: Equal, NotEqual: NotEqual,
	Less: NotLessEqual, NotLess: LessEqual,
	LessEqual: NotLess, NotLessEqual: Less,
	Below: NotBelowEqual, NotBelow: BelowEqual,
	BelowEqual: NotBelow, NotBelowEqual: Below,
}

// Swapped returns the condition for integers that have changed places.
func (c Cond) Swapped() Cond { return swappedConds[c] }

// Node is an operation and its result.
type Node struct {
	Op   Op
	Rep  Rep
	Cond Cond
	// An address is Imm plus the first argument, plus the second times Scale unless that is 0.
	// If InState, it is Imm in the machine's state, and takes no arguments.
	Scale   uint8
	InState bool
	ID      int
	Imm     int64
	Args    []*Node
	// Target is what a constant points to.
	Target unsafe.Pointer
	Exit   *Exit
	Block  *Block
}

// isChecked reports whether the node is arithmetic that takes an exit on overflow.
func (n *Node) isChecked() bool { return n.Exit != nil && n.Op >= Add && n.Op <= Mul }

// Value is a script's value. For a double, Bits may be a Float.
type Value struct{ Tag, Bits *Node }

// Exit is a way out to Go, with what the interpreter would need to take over.
type Exit struct {
	Task  machine.Task
	Frame *Frame
	// Belief is what the task Refuted has found to be wrong.
	Belief vm.Belief
	// Callee is the function of a call that is given no value for it, since it captures nothing.
	Callee *vm.Function
	// Padding is how many nulls follow the arguments that the script gave.
	Padding int
	// RunsNoScript is set for an instruction whose inputs are known to have no operators or callbacks.
	RunsNoScript bool
	// Handler is set for a call after which the graph tests for an exception, and goes to this handler.
	Handler *bytecode.Handler
	// ExpectsNoEffects, Direct, Shortcut and Calculation are those of the machine.Site.
	ExpectsNoEffects bool
	Direct           vm.HostFunc
	Shortcut         vm.Shortcut
	Calculation      *vm.Calculation
	// Routine is tried before a CallGo.
	Routine machine.Routine
	// Deferred has what was written to the Deferred blocks that the frame reaches, in order.
	Deferred []DeferredWord
}

// DeferredWord is a store to a block that has not been allocated.
type DeferredWord struct {
	Block  *Node
	Offset int
	Value  *Node
}

// Frame is the state of a call at an instruction. Registers that are not live there are left out.
type Frame struct {
	Code      *vm.Code
	PC        int
	Registers []Register
	// ComparesBy is that of vm.Unfinished.
	ComparesBy bytecode.Op
	// Caller is the call that this one is inlined in.
	Caller *Frame
}

// Register is the value of a bytecode register.
type Register struct {
	Index int
	Value
}

// EachKept visits the nodes that the exit needs.
func (e *Exit) EachKept(visit func(*Node)) {
	if e == nil {
		return
	}
	for frame := e.Frame; frame != nil; frame = frame.Caller {
		for _, register := range frame.Registers {
			visit(register.Tag)
			visit(register.Bits)
		}
	}
	for _, word := range e.Deferred {
		visit(word.Value)
	}
}
