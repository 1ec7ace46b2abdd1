package syntax

import (
	"math/big"
)

// File is a parsed script.
type File struct {
	Body []Stmt
}

// At is the byte offset to which a fault in a node points: its operator if it has one, else its start.
type At int

// Offset returns the byte offset in the source.
func (a At) Offset() int { return int(a) }

// Expr is an expression. Patterns are written as expressions too: arrays, objects, names, pins and values.
type Expr interface {
	Offset() int
	expr()
}

// Stmt is a statement.
type Stmt interface {
	Offset() int
	stmt()
}

// The expressions.
type (
	// Null is null or undefined.
	Null struct{ At }
	// Bool is true or false.
	Bool struct {
		At
		Value bool
	}
	// Integer is a literal that fits 64 bits.
	Integer struct {
		At
		Value int64
	}
	// BigInteger is a literal that does not fit 64 bits.
	BigInteger struct {
		At
		Value *big.Int
	}
	// Double is a literal with a fraction or an exponent.
	Double struct {
		At
		Value float64
	}
	// String is a literal without interpolation, or a symbol such as .white.
	String struct {
		At
		Value string
	}
	// Interpolation is a string with expressions inside. Its first part is always a String.
	Interpolation struct {
		At
		Parts []Expr
	}
	// Regex is a regular expression, whose Pattern is a String or an Interpolation.
	Regex struct {
		At
		Pattern Expr
		Flags   string
	}
	// Ident is a variable's name.
	Ident struct {
		At
		Name string
		// Binding is left to the compiler, which numbers the variables from 1.
		Binding int32
	}
	// Array is [a, b]. A hole is nil.
	Array struct {
		At
		Items []Expr
	}
	// Bytes is the binary <1, 2>.
	Bytes struct {
		At
		Items []Expr
	}
	// Object is { key: value }.
	Object struct {
		At
		Fields []Field
	}
	// Spread is ...x, in a list of items, fields or arguments.
	Spread struct {
		At
		X Expr
	}
	// Pin is ^x, which makes a pattern compare with x and not assign to it.
	Pin struct {
		At
		X Expr
	}
	// Unary is a prefix operator other than ++ and --.
	Unary struct {
		At
		Op Token
		X  Expr
	}
	// Step is ++ or --.
	Step struct {
		At
		Op      Token
		Target  Expr
		Postfix bool
	}
	// Binary is an infix operator other than a range or an assignment.
	Binary struct {
		At
		Op   Token
		X, Y Expr
	}
	// Range is from..to or from...to. To is nil when there is no end.
	Range struct {
		At
		From, To  Expr
		Exclusive bool
	}
	// Assign is an assignment. Op is Set, or the binary operator that combines the old value with the new.
	Assign struct {
		At
		Op            Token
		Target, Value Expr
	}
	// Conditional is cond ? then : else.
	Conditional struct {
		At
		Cond, Then, Else Expr
	}
	// Sequence is expressions between commas. It has the value of the last.
	Sequence struct {
		At
		List []Expr
	}
	// Member is x.name; @name has this for X.
	Member struct {
		At
		X    Expr
		Name string
	}
	// Index is x[key].
	Index struct {
		At
		X, Key Expr
	}
	// Call is a call. A trailing block is its last argument.
	Call struct {
		At
		Callee Expr
		Args   []Expr
		New    bool
	}
	// Cast is x as type.
	Cast struct {
		At
		X    Expr
		Type *Type
	}
	// Yield hands Value, which may be nil, to the caller of a fiber.
	Yield struct {
		At
		Value Expr
	}
	// Case is a case-when expression. End is where the failure to match is reported.
	Case struct {
		At
		Subject   Expr
		Clauses   []When
		Otherwise Expr
		End       At
	}
	// BlockValue is the block of a when clause. Its value is what it returns.
	BlockValue struct {
		At
		Body []Stmt
	}
	// Function is a function, a lambda or a block, and the body of a class or a module.
	Function struct {
		At
		// Name is "" for an anonymous function.
		Name string
		// Ordinal counts the functions of a file from 1, in the order in which they begin.
		Ordinal int
		Params  []Param
		Result  *Type
		Body    []Stmt
		// Native is set by that keyword, under which / truncates integers.
		Native bool
	}
)

// Field is one entry of an object. Key is nil when Value is a Spread.
type Field struct{ Key, Value Expr }

// When is one clause of a Case.
type When struct {
	Patterns []Expr
	Guard    Expr
	Result   Expr
}

// Param is a parameter. Target is an Ident, an Array or an Object.
type Param struct {
	Target Expr
	Type   *Type
	Rest   bool
}

// Type is an annotation. Dimensions counts the [] after the name.
type Type struct {
	Name       *Ident
	Dimensions int
}

// Declarator is one variable or pattern of a declaration. Value may be nil.
type Declarator struct {
	Target Expr
	Type   *Type
	Value  Expr
}

// Enumerator is one name of an enum.
type Enumerator struct {
	Name  *Ident
	Value int64
}

// Visibility says whether a function is a method, and who sees it.
type Visibility uint8

// Plain functions and private methods are seen by name alone; the others are also members of the instance.
const (
	Plain Visibility = iota
	Private
	Protected
	Public
)

// The statements.
type (
	// ExprStmt evaluates an expression for its effect.
	ExprStmt struct {
		At
		X Expr
	}
	// Var is var, let or const.
	Var struct {
		At
		Const bool
		List  []Declarator
	}
	// Block is statements in braces. The empty statement is an empty Block.
	Block struct {
		At
		Body []Stmt
	}
	// If is a branch, or a statement with an if modifier. Else may be nil.
	If struct {
		At
		Cond       Expr
		Then, Else Stmt
	}
	// Loop is for, while or do-while. Init, Cond and Post may be nil.
	Loop struct {
		At
		Init      Stmt
		Cond      Expr
		Post      Expr
		Body      Stmt
		BodyFirst bool
	}
	// ForIn loops over a collection.
	ForIn struct {
		At
		Declares, Const    bool
		Target, Collection Expr
		Body               Stmt
	}
	// Switch jumps to one of the CaseLabels in its body, however deep they lie.
	Switch struct {
		At
		Subject Expr
		Body    *Block
	}
	// CaseLabel is case, default, when or otherwise. Value is nil for the default.
	CaseLabel struct {
		At
		Value Expr
		// Breaks is set for when and otherwise, whose statements do not run on into the next label's.
		Breaks bool
	}
	// Fallthrough lets a when clause run on.
	Fallthrough struct{ At }
	// Labelled names a statement for break and continue.
	Labelled struct {
		At
		Label string
		Body  Stmt
	}
	// Branch is break or continue.
	Branch struct {
		At
		Continue bool
		Label    string
	}
	// Return leaves a function. Value may be nil.
	Return struct {
		At
		Value Expr
	}
	// Throw raises Value, or the caught exception again if that is nil.
	Throw struct {
		At
		Value Expr
	}
	// Try is try, catch and finally. All but Body may be nil.
	Try struct {
		At
		Body, Catch, Finally *Block
		Caught               *Ident
	}
	// FunctionDecl declares a function or a method.
	FunctionDecl struct {
		At
		Name       *Ident
		Visibility Visibility
		Function   *Function
	}
	// Class declares a class or a module. Base is the call that makes the base's part of an instance, or nil.
	Class struct {
		At
		Name     *Ident
		Module   bool
		Base     *Call
		Function *Function
	}
	// Mixin adds modules to the instance that is being made.
	Mixin struct {
		At
		Modules []Expr
	}
	// Namespace is a scope and an object. Name is nil for an anonymous one.
	Namespace struct {
		At
		Name *Ident
		Body []Stmt
	}
	// Enum names integers.
	Enum struct {
		At
		List []Enumerator
	}
	// Using loads the script that a dotted Path names.
	Using struct {
		At
		Path     string
		Optional bool
	}
)

func (*Null) expr()          {}
func (*Bool) expr()          {}
func (*Integer) expr()       {}
func (*BigInteger) expr()    {}
func (*Double) expr()        {}
func (*String) expr()        {}
func (*Interpolation) expr() {}
func (*Regex) expr()         {}
func (*Ident) expr()         {}
func (*Array) expr()         {}
func (*Bytes) expr()         {}
func (*Object) expr()        {}
func (*Spread) expr()        {}
func (*Pin) expr()           {}
func (*Unary) expr()         {}
func (*Step) expr()          {}
func (*Binary) expr()        {}
func (*Range) expr()         {}
func (*Assign) expr()        {}
func (*Conditional) expr()   {}
func (*Sequence) expr()      {}
func (*Member) expr()        {}
func (*Index) expr()         {}
func (*Call) expr()          {}
func (*Cast) expr()          {}
func (*Yield) expr()         {}
func (*BlockValue) expr()    {}
func (*Case) expr()          {}
func (*Function) expr()      {}

func (*ExprStmt) stmt()     {}
func (*Var) stmt()          {}
func (*Block) stmt()        {}
func (*If) stmt()           {}
func (*Loop) stmt()         {}
func (*ForIn) stmt()        {}
func (*Switch) stmt()       {}
func (*CaseLabel) stmt()    {}
func (*Fallthrough) stmt()  {}
func (*Labelled) stmt()     {}
func (*Branch) stmt()       {}
func (*Return) stmt()       {}
func (*Throw) stmt()        {}
func (*Try) stmt()          {}
func (*FunctionDecl) stmt() {}
func (*Class) stmt()        {}
func (*Mixin) stmt()        {}
func (*Namespace) stmt()    {}
func (*Enum) stmt()         {}
func (*Using) stmt()        {}
