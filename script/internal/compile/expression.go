package compile

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

var binaryOps = [...]bytecode.Op{
	syntax.Or: bytecode.Or, syntax.Xor: bytecode.Xor, syntax.And: bytecode.And, syntax.Equal: bytecode.Equal,
	syntax.NotEqual: bytecode.NotEqual, syntax.Less: bytecode.Less, syntax.LessEqual: bytecode.LessEqual,
	syntax.Greater: bytecode.Greater, syntax.GreaterEqual: bytecode.GreaterEqual, syntax.Compare: bytecode.Compare,
	syntax.ShiftLeft: bytecode.ShiftLeft, syntax.ShiftRight: bytecode.ShiftRight, syntax.Plus: bytecode.Add,
	syntax.Minus: bytecode.Sub, syntax.Star: bytecode.Mul, syntax.Slash: bytecode.Div, syntax.Percent: bytecode.Mod,
	syntax.Power: bytecode.Pow,
}

var unaryOps = [...]bytecode.Op{
	syntax.Minus: bytecode.Negate, syntax.Plus: bytecode.Plus, syntax.Tilde: bytecode.Complement,
	syntax.Star: bytecode.Convert, syntax.Not: bytecode.Not,
}

// typeProperty knows the members that are questions about a value's type. Their answer is 1 or 0.
func typeProperty(name string) (test bytecode.TypeTest, ok bool) {
	switch name {
	case "isNull", "isUndefined":
		return bytecode.IsNull, true
	case "isDefined":
		return bytecode.IsDefined, true
	case "isBoolean":
		return bytecode.IsBoolean, true
	case "isInteger":
		return bytecode.IsInteger, true
	case "isBigInteger":
		return bytecode.IsBigInteger, true
	case "isDouble":
		return bytecode.IsDouble, true
	case "isNumber":
		return bytecode.IsNumber, true
	case "isString":
		return bytecode.IsString, true
	case "isBinary":
		return bytecode.IsBinary, true
	case "isFunction":
		return bytecode.IsFunction, true
	case "isArray":
		return bytecode.IsArray, true
	case "isObject":
		return bytecode.IsObject, true
	}
	return 0, false
}

// shortCircuit returns the jump by which an operator keeps its left operand.
func shortCircuit(op syntax.Token) (keep bytecode.Op, ok bool) {
	switch op {
	case syntax.AndAnd:
		return bytecode.JumpIfFalse, true
	case syntax.OrOr:
		return bytecode.JumpIfTrue, true
	case syntax.Coalesce:
		return bytecode.JumpIfNotNull, true
	}
	return 0, false
}

// expr evaluates an expression and returns where its value is. It keeps at most one new temporary, for the value,
// and writes dst only when nothing is left to read, so that dst may be a variable of the expression.
func (g *generator) expr(x syntax.Expr, dst operand) operand {
	mark := g.top
	switch x := x.(type) {
	case *syntax.Ident:
		v := g.variableOf(x)
		if v.methodOf != nil {
			return g.operation(x.At, bytecode.Bind, mark, dst, g.load(v, anywhere, x.At), g.instance(v.methodOf))
		}
		return g.load(v, dst, x.At)
	case *syntax.Interpolation:
		return g.interpolation(x, dst)
	case *syntax.Regex:
		return g.callBuiltinOn(x.At, "$regex", dst, x.Pattern, &syntax.String{Value: x.Flags})
	case *syntax.Array:
		return g.array(x.At, x.Items, dst)
	case *syntax.Bytes:
		return g.callBuiltinOn(x.At, "$binary", dst, &syntax.Array{At: x.At, Items: x.Items})
	case *syntax.Object:
		return g.object(x, dst)
	case *syntax.Unary:
		if x.Op == syntax.Plus && g.isTruthObject(x.X) {
			return g.expr(x.X, dst)
		}
		return g.operation(x.At, unaryOps[x.Op], mark, dst, g.expr(x.X, anywhere), 0)
	case *syntax.Step:
		return g.step(x, dst, x.Postfix)
	case *syntax.Binary:
		return g.binary(x, dst)
	case *syntax.Range:
		return g.callBuiltinOn(x.At, "$range", dst, x.From, x.To, &syntax.Bool{Value: x.Exclusive})
	case *syntax.Assign:
		return g.assignment(x, dst)
	case *syntax.Conditional:
		return g.conditional(x, dst)
	case *syntax.Sequence:
		for _, part := range x.List[:len(x.List)-1] {
			g.effect(part)
		}
		return g.expr(x.List[len(x.List)-1], dst)
	case *syntax.Member:
		return g.member(x, dst)
	case *syntax.Index:
		if span, ok := x.Key.(*syntax.Range); ok {
			return g.callBuiltinOn(x.At, "$between", dst, x.X, span.From, span.To, &syntax.Bool{Value: span.Exclusive})
		}
		return g.operation(x.At, bytecode.GetIndex, mark, dst, g.leftOperand(x.X, x.Key), g.expr(x.Key, anywhere))
	case *syntax.Call:
		return g.call(x, dst)
	case *syntax.Cast:
		return g.cast(x, dst)
	case *syntax.Yield:
		return g.callBuiltinOn(x.At, "$yield", dst, x.Value)
	case *syntax.Case:
		return g.caseExpression(x, dst)
	case *syntax.BlockValue:
		return g.blockValue(x, dst)
	case *syntax.Function:
		return g.closure(g.functions[x], dst)
	}
	return g.deliver(mark, dst, g.literal(x))
}

// isTruthObject reports whether x names True or False. They are the booleans, but + makes no number of them.
func (g *generator) isTruthObject(x syntax.Expr) bool {
	ident, ok := x.(*syntax.Ident)
	return ok && (ident.Name == "True" || ident.Name == "False") && g.variableOf(ident).home == inBuiltin
}

// effect evaluates an expression whose value is not used.
func (g *generator) effect(x syntax.Expr) {
	mark := g.top
	switch x := x.(type) {
	case nil:
	case *syntax.Step:
		g.step(x, anywhere, false)
	case *syntax.Sequence:
		for _, part := range x.List {
			g.effect(part)
		}
	case *syntax.Assign:
		if x.Op == syntax.Set && isPattern(x.Target) {
			g.unpack(x.Target, x.Value, assigning)
		} else {
			g.assignment(x, anywhere)
		}
	default:
		g.expr(x, anywhere)
	}
	g.top = mark
}

// branch jumps if an expression's truth is the outcome, and otherwise runs on.
func (g *generator) branch(x syntax.Expr, outcome bool, to *label) {
	mark := g.top
	defer func() { g.top = mark }()
	switch x := x.(type) {
	case *syntax.Bool:
		if x.Value == outcome {
			g.goTo(to)
		}
		return
	case *syntax.Unary:
		if x.Op == syntax.Not {
			g.branch(x.X, !outcome, to)
			return
		}
	case *syntax.Binary:
		if x.Op == syntax.AndAnd || x.Op == syntax.OrOr {
			g.branchOnBoth(x, outcome, to)
			return
		}
	case *syntax.Member:
		if test, ok := typeProperty(x.Name); ok && !g.isSuper(x.X) {
			g.jumpOnType(g.expr(x.X, anywhere), test, outcome, to)
			return
		}
	}
	g.jump(jumpIf(outcome), g.expr(x, anywhere), to)
}

func (g *generator) branchOnBoth(x *syntax.Binary, outcome bool, to *label) {
	var decided label
	// The left operand decides alone if it is true under ||, or false under &&.
	decisive := x.Op == syntax.OrOr
	if decisive == outcome {
		g.branch(x.X, decisive, to)
	} else {
		g.branch(x.X, decisive, &decided)
	}
	g.branch(x.Y, outcome, to)
	g.bind(&decided)
}

func (g *generator) conditional(x *syntax.Conditional, dst operand) operand {
	var otherwise, done label
	g.branch(x.Cond, false, &otherwise)
	dst = g.destination(g.top, dst)
	g.expr(x.Then, dst)
	g.goTo(&done)
	g.bind(&otherwise)
	g.expr(x.Else, dst)
	g.bind(&done)
	return dst
}

func (g *generator) binary(x *syntax.Binary, dst operand) operand {
	mark := g.top
	if keep, ok := shortCircuit(x.Op); ok {
		var done label
		value := g.push(x.X)
		g.jump(keep, value, &done)
		g.expr(x.Y, value)
		g.bind(&done)
		return g.deliver(mark, dst, value)
	}
	switch x.Op {
	case syntax.PipeLeft:
		return g.call(&syntax.Call{At: x.At, Callee: x.X, Args: []syntax.Expr{x.Y}}, dst)
	case syntax.PipeRight:
		argument := g.stableOperand(x.X)
		first := g.push(x.Y)
		g.pushValue(argument)
		return g.deliver(mark, dst, g.produceFromRange(x.At, bytecode.Call, first, dst, 0))
	case syntax.ComposeRight, syntax.ComposeLeft:
		first := g.stableOperand(x.X)
		second := g.expr(x.Y, anywhere)
		if x.Op == syntax.ComposeLeft {
			first, second = second, first
		}
		return g.deliver(mark, dst, g.callBuiltin(x.At, "$compose", dst, first, second))
	case syntax.Match:
		cursor, repeated := g.cursors[x]
		if !repeated {
			cursor = g.null()
		}
		subject := g.stableOperand(x.X)
		pattern := g.expr(x.Y, anywhere)
		return g.deliver(mark, dst, g.callBuiltin(x.At, "$match", dst, subject, pattern, cursor))
	case syntax.Percent:
		// Strict code may refuse a value, and is to say at which %.
		if operands := formatChain(x); operands != nil && !g.code.Strict {
			return g.deliver(mark, dst, g.callBuiltinOn(x.At, "$format", dst, operands...))
		}
	case syntax.NotMatch:
		return g.operation(x.At, bytecode.Not, mark, dst, g.callBuiltinOn(x.At, "$match", anywhere, x.X, x.Y), 0)
	}
	in := bytecode.Instr{Op: binaryOps[x.Op], K: g.textCheck(binaryOps[x.Op], x.X, x.Y)}
	in.B = g.leftOperand(x.X, x.Y)
	in.C = g.expr(x.Y, anywhere)
	return g.arithmetic(x.At, mark, dst, in)
}

// arithmetic is produce, except that a native function drops the remainder when it divides two integers.
func (g *generator) arithmetic(at syntax.At, mark, dst operand, in bytecode.Instr) operand {
	if in.Op == bytecode.Div && g.function.node.Native {
		var exact label
		in.B = g.pushValue(in.B)
		x := in.B
		y := in.C
		g.jumpOnType(x, bytecode.IsInteger, false, &exact)
		g.jumpOnType(y, bytecode.IsInteger, false, &exact)
		// Without its remainder, x divides exactly.
		mark := x + 1
		remainder := g.operation(at, bytecode.Mod, mark, anywhere, x, y)
		g.operation(at, bytecode.Sub, mark, x, x, remainder)
		g.bind(&exact)
	}
	return g.produce(at, mark, dst, in)
}

// formatChain returns the operands of "format" % a % b, which one call can take together. It is nil for any other %.
func formatChain(x *syntax.Binary) []syntax.Expr {
	var operands []syntax.Expr
	for x != nil && x.Op == syntax.Percent && len(operands) < longestRun {
		operands = append(operands, x.Y)
		if _, isFormat := x.X.(*syntax.String); isFormat {
			operands = append(operands, x.X)
			slices.Reverse(operands)
			return operands
		}
		x, _ = x.X.(*syntax.Binary)
	}
	return nil
}

func (g *generator) interpolation(x *syntax.Interpolation, dst operand) operand {
	mark := g.top
	text := g.literal(x.Parts[0])
	for _, part := range x.Parts[1:] {
		text = g.operation(offsetOf(part), bytecode.Add, mark, anywhere, text, g.expr(part, anywhere))
	}
	return g.deliver(mark, dst, text)
}

func (g *generator) isSuper(x syntax.Expr) bool {
	ident, ok := x.(*syntax.Ident)
	if !ok || ident.Name != "super" {
		return false
	}
	c := g.function.nearestClass()
	return c != nil && c.base == g.variableOf(ident)
}

// pushSuperMethod pushes a method of the base class, and the instance to call it on.
func (g *generator) pushSuperMethod(x *syntax.Member) (method, instance operand) {
	c := g.function.nearestClass()
	method = g.pushField(x.At, c.base, bytecode.MethodPrefix+x.Name)
	return method, g.valueOrCell(g.function.instance(c), g.temporary())
}

func (g *generator) member(x *syntax.Member, dst operand) operand {
	mark := g.top
	if g.isSuper(x.X) {
		method, instance := g.pushSuperMethod(x)
		return g.operation(x.At, bytecode.Bind, mark, dst, method, instance)
	}
	object := g.expr(x.X, anywhere)
	if test, ok := typeProperty(x.Name); ok {
		// The unary + makes 1 or 0 of the truth value.
		return g.operation(x.At, bytecode.Plus, mark, dst, g.is(object, test), 0)
	}
	return g.getField(x.At, mark, dst, object, x.Name)
}

func (g *generator) pushField(at syntax.At, v *variable, name string) operand {
	mark := g.top
	return g.getField(at, mark, anywhere, g.load(v, anywhere, at), name)
}
