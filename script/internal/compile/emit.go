package compile

import (
	"math"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

type operand = bytecode.Operand

// anywhere lets an expression choose where its value is: a constant, a variable's register, or a new temporary.
// Register 0 is never a destination.
const anywhere operand = 0

// searchReach is how far back a constant or a name is looked for, which keeps a huge function linear.
const searchReach = 32

// generator writes one function. Registers are a stack: variables by scope, and temporaries above them.
//
// Many methods take the same two operands. mark is what top was before the expression began, so setting top back to
// it frees the expression's temporaries. dst is the register that the result must go to, or anywhere.
// Go evaluates arguments from left to right, and so an argument such as g.expr(x, anywhere) has written its code
// before the method that receives it writes any.
type generator struct {
	*compilation
	function *function
	code     *bytecode.Function
	captures []*variable
	top      operand // the first free register
	// unreachable is set after a jump, until a label that something jumps to. Nothing is written meanwhile.
	unreachable bool
	// at is the place given to instructions that cannot fail.
	at syntax.At

	enclosures []*enclosure
	caught     operand // what the innermost catch clause has caught
	switching  *switching
	// cursors hold how far each =~ in a loop's condition has come.
	cursors map[*syntax.Binary]operand
	// namespace is the object that takes the declarations of the current statement list, or anywhere.
	namespace operand
}

// label is a place further on in the code.
type label struct{ jumps []int }

func (g *generator) emit(at syntax.At, in bytecode.Instr) {
	if g.unreachable {
		return
	}
	g.at = at
	g.code.Code = append(g.code.Code, in)
	g.code.Offsets = append(g.code.Offsets, int32(at))
	g.unreachable = !in.Op.FallsThrough()
}

func (g *generator) pc() int { return len(g.code.Code) }

func (g *generator) jump(op bytecode.Op, tested operand, to *label) {
	if !g.unreachable {
		to.jumps = append(to.jumps, g.pc())
		g.emit(g.at, bytecode.Instr{Op: op, B: tested})
	}
}

func (g *generator) goTo(to *label) { g.jump(bytecode.Jump, 0, to) }

// bind puts a label here, and points the jumps that wait for it at the next instruction.
func (g *generator) bind(l *label) {
	for _, pc := range l.jumps {
		g.code.Code[pc].K = int32(g.pc())
		g.unreachable = false
	}
}

// temporary takes the next free register.
func (g *generator) temporary() operand {
	g.top++
	g.code.Registers = max(g.code.Registers, int(g.top))
	return g.top - 1
}

// destination frees the temporaries from mark up, and returns the register for a result.
func (g *generator) destination(mark, dst operand) operand {
	g.top = mark
	if dst == anywhere {
		return g.temporary()
	}
	return dst
}

// produce writes an instruction that has a result, freeing the temporaries from mark up.
func (g *generator) produce(at syntax.At, mark, dst operand, in bytecode.Instr) operand {
	in.A = g.destination(mark, dst)
	g.emit(at, in)
	return in.A
}

func (g *generator) operation(at syntax.At, op bytecode.Op, mark, dst, x, y operand) operand {
	return g.produce(at, mark, dst, bytecode.Instr{Op: op, B: x, C: y})
}

// produceFromRange writes an operation on the registers from first up.
func (g *generator) produceFromRange(at syntax.At, op bytecode.Op, first, dst operand, k int32) operand {
	return g.produce(at, first, dst, bytecode.Instr{Op: op, B: first, C: g.top - first, K: k})
}

func (g *generator) move(dst, value operand) {
	if dst != value {
		g.emit(g.at, bytecode.Instr{Op: bytecode.Move, A: dst, B: value})
	}
}

// deliver makes a value the result of an expression, freeing the temporaries from mark up.
func (g *generator) deliver(mark, dst, value operand) operand {
	if dst == anywhere && value < mark {
		g.top = mark
		return value
	}
	dst = g.destination(mark, dst)
	g.move(dst, value)
	return dst
}

// pushValue copies a value into the next free register.
func (g *generator) pushValue(value operand) operand {
	register := g.temporary()
	g.move(register, value)
	return register
}

// push evaluates an expression into the next free register.
func (g *generator) push(x syntax.Expr) operand {
	mark := g.top
	value := g.expr(x, anywhere)
	g.top = mark
	return g.pushValue(value)
}

func (g *generator) is(value operand, test bytecode.TypeTest) operand {
	return g.produce(g.at, g.top, anywhere, bytecode.Instr{Op: bytecode.Is, B: value, K: int32(test)})
}

// jumpUnless jumps if a comparison does not hold.
func (g *generator) jumpUnless(at syntax.At, op bytecode.Op, x, y operand, to *label) {
	mark := g.top
	holds := g.produce(at, mark, anywhere, bytecode.Instr{Op: op, B: x, C: y, K: g.textCheck(op, nil, nil)})
	g.jump(bytecode.JumpIfFalse, holds, to)
	g.top = mark
}

// jumpOnType jumps if a type test gives the outcome.
func (g *generator) jumpOnType(value operand, test bytecode.TypeTest, outcome bool, to *label) {
	mark := g.top
	switch {
	case test != bytecode.IsNull && test != bytecode.IsDefined:
		g.jump(jumpIf(outcome), g.is(value, test), to)
	case (test == bytecode.IsNull) == outcome:
		g.jump(bytecode.JumpIfNull, value, to)
	default:
		g.jump(bytecode.JumpIfNotNull, value, to)
	}
	g.top = mark
}

func jumpIf(outcome bool) bytecode.Op {
	if outcome {
		return bytecode.JumpIfTrue
	}
	return bytecode.JumpIfFalse
}

func (g *generator) getField(at syntax.At, mark, dst, object operand, name string) operand {
	return g.produce(at, mark, dst, bytecode.Instr{Op: bytecode.GetField, B: object, K: g.name(name)})
}

func (g *generator) setField(at syntax.At, object operand, name string, value operand) {
	g.emit(at, bytecode.Instr{Op: bytecode.SetField, B: object, C: value, K: g.name(name)})
}

// invoke calls a method of the value in the register receiver, with the registers above it.
func (g *generator) invoke(at syntax.At, receiver operand, name string, dst operand) operand {
	return g.produceFromRange(at, bytecode.Invoke, receiver, dst, g.name(name))
}

// pushBuiltin pushes one of the built-ins that the compiled code relies on.
func (g *generator) pushBuiltin(at syntax.At, name string) operand {
	index, ok := g.environment.Builtin(name)
	if !ok {
		g.fault(at, "this needs the built-in %s, which the program does not have", name)
	}
	return g.produce(at, g.top, anywhere, bytecode.Instr{Op: bytecode.GetBuiltin, K: int32(index)})
}

// callBuiltin calls a built-in on values that have been evaluated.
func (g *generator) callBuiltin(at syntax.At, name string, dst operand, args ...operand) operand {
	first := g.pushBuiltin(at, name)
	for _, arg := range args {
		g.pushValue(arg)
	}
	return g.produceFromRange(at, bytecode.Call, first, dst, 0)
}

// callBuiltinOn evaluates expressions and calls a built-in on them.
func (g *generator) callBuiltinOn(at syntax.At, name string, dst operand, args ...syntax.Expr) operand {
	first := g.pushBuiltin(at, name)
	for _, arg := range args {
		g.push(arg)
	}
	return g.produceFromRange(at, bytecode.Call, first, dst, 0)
}

// name returns the index of a field's or a method's name in the function's table.
// libraryHidden starts the name by which the library's code means a hidden field.
const libraryHidden = "$$"

func (g *generator) name(name string) int32 {
	if visible, isHidden := strings.CutPrefix(name, libraryHidden); isHidden && g.Mode == Library {
		name = bytecode.HiddenPrefix + visible
	}
	names := g.code.Names
	recent := max(0, len(names)-searchReach)
	if i := slices.Index(names[recent:], name); i >= 0 {
		return int32(recent + i)
	}
	g.code.Names = append(g.code.Names, name)
	return int32(len(names))
}

func (g *generator) constant(c bytecode.Constant) operand {
	constants := g.code.Constants
	for i := len(constants) - 1; i >= max(0, len(constants)-searchReach); i-- {
		old := &constants[i]
		// The signs are compared because 0.0 and -0.0 are equal, yet print differently.
		if old.Kind == c.Kind && *old == c && math.Signbit(old.Double) == math.Signbit(c.Double) {
			return bytecode.ConstantOperand(i)
		}
	}
	g.code.Constants = append(g.code.Constants, c)
	return bytecode.ConstantOperand(len(constants))
}

func (g *generator) null() operand { return g.constant(bytecode.Constant{}) }

func (g *generator) integer(value int) operand {
	return g.constant(bytecode.Constant{Kind: bytecode.Int, Int: int64(value)})
}

func (g *generator) text(value string) operand {
	return g.constant(bytecode.Constant{Kind: bytecode.String, Text: value})
}

func (g *generator) boolean(value bool) operand {
	c := bytecode.Constant{Kind: bytecode.Bool}
	if value {
		c.Int = 1
	}
	return g.constant(c)
}

func (g *generator) literal(x syntax.Expr) operand { return g.constant(constantOf(x)) }

// constantOf returns the value of a literal, and literalOf a literal for a value.
func constantOf(x syntax.Expr) bytecode.Constant {
	switch x := x.(type) {
	case *syntax.Bool:
		if x.Value {
			return bytecode.Constant{Kind: bytecode.Bool, Int: 1}
		}
		return bytecode.Constant{Kind: bytecode.Bool}
	case *syntax.Integer:
		return bytecode.Constant{Kind: bytecode.Int, Int: x.Value}
	case *syntax.BigInteger:
		return bytecode.Constant{Kind: bytecode.Big, Big: x.Value}
	case *syntax.Double:
		return bytecode.Constant{Kind: bytecode.Double, Double: x.Value}
	case *syntax.String:
		return bytecode.Constant{Kind: bytecode.String, Text: x.Value}
	}
	return bytecode.Constant{}
}

func literalOf(c bytecode.Constant) syntax.Expr {
	switch c.Kind {
	case bytecode.Bool:
		return &syntax.Bool{Value: c.Int != 0}
	case bytecode.Int:
		return &syntax.Integer{Value: c.Int}
	case bytecode.Big:
		return &syntax.BigInteger{Value: c.Big}
	case bytecode.Double:
		return &syntax.Double{Value: c.Double}
	case bytecode.String:
		return &syntax.String{Value: c.Text}
	}
	return &syntax.Null{}
}
