// Package bytecode is the register code that the front end produces and both engines run.
// It knows neither syntax nor run-time values.
//
// # Frames
//
// Register 0 holds the running function and registers 1 to Params its arguments. Missing arguments and all
// other registers start as null; extra arguments are dropped. A method's first parameter is its receiver.
//
// # Variables
//
// A file's top-level variables that functions or other files can see are globals. Other variables live in
// registers. A closure copies what it captures, so a captured variable that can change afterwards is kept
// in a cell, and the cell is copied. A function that captures nothing is one value for the whole program.
//
// # Classes
//
// A class's methods are closures made once, with the class. What they share for each instance, the class
// body's variables, is kept in hidden fields of the instance.
//
// # Loops
//
// Every backward jump goes to a Loop instruction. A loop runs from there to the last such jump, and no jump
// from outside lands inside it. Exception handlers lie after the code that they protect.
package bytecode

import (
	"math/big"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Function is the compiled form of a function, a class body or a file.
type Function struct {
	// Name is shown in stack traces. That of a file's top level is in angle brackets.
	Name string
	// Internal leaves the function out of stack traces, as library code is.
	Internal bool
	// Strict marks code in which text is never taken for a number unawares, nor NaN or an infinity made into text.
	Strict bool
	Source *diag.Source
	Offset int

	Params int
	// Variadic makes the last parameter an array of the remaining arguments.
	Variadic  bool
	Registers int
	Captures  int
	// Discarded is what the last statement makes and does not return: "[]" for an array,
	// or the name of the built-in that it calls.
	Discarded string

	// Code never runs off its end. Offsets has each instruction's place in Source.
	Code    []Instr
	Offsets []int32

	Constants []Constant
	Names     []string
	Keys      [][]string
	Classes   []Class
	Functions []*Function
	// Handlers are tried in order, so inner ones come first.
	Handlers []Handler
}

// Pos returns where the instruction at pc was written.
func (f *Function) Pos(pc int) diag.Pos { return f.Source.At(int(f.Offsets[pc])) }

// HandlerAt returns the handler that protects pc, or nil.
func (f *Function) HandlerAt(pc int) *Handler {
	for i := range f.Handlers {
		if h := &f.Handlers[i]; h.Start <= pc && pc < h.End {
			return h
		}
	}
	return nil
}

// Handler sends an exception raised in [Start, End) to Target, with the thrown value in Register.
type Handler struct {
	Start, End, Target int
	Register           Operand
	// Finally puts a token in Register instead, which Throw raises again unchanged.
	Finally bool
}

// Class describes a class or a module for NewClass.
type Class struct {
	Name string
	// Parents counts the base class and the mixins. Later parents' methods win, and the class's own win over all.
	Parents int
	// Methods are the public methods, operators among them under names such as "+" and "[]".
	Methods []string
	// Fields is how many fields, hidden ones too, the class itself is likely to give an instance.
	Fields int
}

// ConstantKind says which field of a Constant holds it.
type ConstantKind uint8

// The kinds of constant.
const (
	Null ConstantKind = iota
	Bool              // Int is 0 or 1
	Int
	Double
	String
	Big
)

// Constant is a literal.
type Constant struct {
	Kind   ConstantKind
	Int    int64
	Double float64
	Text   string
	Big    *big.Int
}

// HiddenPrefix starts the name of a field that scripts do not see among an object's keys. No UTF-8 text has it.
const HiddenPrefix = "\xff#"

// Hidden fields of a class object.
const (
	// BodyField holds the body function, which a subclass calls on its own instance.
	BodyField = HiddenPrefix + "body"
	// MethodPrefix and a method's name hold that method unbound, for calls through super.
	MethodPrefix = HiddenPrefix + "method "
)
