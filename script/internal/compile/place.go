package compile

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// enter gives a scope's variables their registers. The caller frees them.
func (g *generator) enter(s *scope) {
	if s == nil {
		return
	}
	for _, v := range s.variables {
		needsRegister := v.home == inRegister || v.home == inCell
		if !needsRegister || v.register != 0 { // a parameter has its register already
			continue
		}
		v.register = g.temporary()
		switch {
		case v.home == inCell:
			g.emit(g.at, bytecode.Instr{Op: bytecode.NewCell, A: v.register, B: g.null(), K: v.binding})
		case v.conditional && s != g.function.scope:
			g.move(v.register, g.null())
		}
	}
}

// valueOrCell returns a variable's value or, if it has one, its cell.
func (g *generator) valueOrCell(v *variable, dst operand) operand {
	switch {
	case v.isSelfOf(g.function):
		return g.deliver(g.top, dst, 0)
	case v.owner == g.function:
		return g.deliver(g.top, dst, v.register)
	}
	index := slices.Index(g.captures, v)
	if index < 0 {
		index = len(g.captures)
		g.captures = append(g.captures, v)
	}
	return g.produce(g.at, g.top, dst, bytecode.Instr{Op: bytecode.GetCapture, K: int32(index)})
}

// instance returns the this of a class around the code.
func (g *generator) instance(c *class) operand {
	return g.valueOrCell(g.function.instance(c), anywhere)
}

// load reads a variable. A method comes unbound.
func (g *generator) load(v *variable, dst operand, at syntax.At) operand {
	mark := g.top
	if literal := v.literal(); literal != nil {
		return g.deliver(mark, dst, g.literal(literal))
	}
	if g.isWithinOwnValue(v) {
		return g.valueOrCell(v, dst)
	}
	switch v.home {
	case inCell:
		cell := g.valueOrCell(v, anywhere)
		return g.produce(at, mark, dst, bytecode.Instr{Op: bytecode.GetCell, B: cell, K: v.binding})
	case inGlobal:
		return g.produce(at, mark, dst, bytecode.Instr{Op: bytecode.GetGlobal, K: v.global})
	case inBuiltin:
		return g.produce(at, mark, dst, bytecode.Instr{Op: bytecode.GetBuiltin, K: v.global})
	case inField:
		return g.getField(at, mark, dst, g.instance(v.owner.class), v.field)
	}
	return g.valueOrCell(v, dst)
}

// isWithinOwnValue reports whether the code lies in the function that a variable always holds,
// which then comes from that function's register 0.
func (g *generator) isWithinOwnValue(v *variable) bool {
	for f := g.function; f != nil && v.capturedBySelf; f = f.parent {
		if v.isSelfOf(f) {
			return f == g.function || v.home != inGlobal
		}
	}
	return false
}

func (g *generator) store(v *variable, value operand, at syntax.At) {
	mark := g.top
	switch v.home {
	case inRegister:
		g.move(v.register, value)
	case inCell:
		g.emit(at, bytecode.Instr{Op: bytecode.SetCell, B: g.valueOrCell(v, anywhere), C: value, K: v.binding})
	case inGlobal:
		g.emit(at, bytecode.Instr{Op: bytecode.SetGlobal, B: value, K: v.global})
	case inField:
		g.setField(at, g.instance(v.owner.class), v.field, value)
	}
	g.top = mark
}

// registerOf returns the register that an operation may write a variable's new value to, or anywhere.
func registerOf(v *variable) operand {
	if v.home == inRegister && v.annotation == nil {
		return v.register
	}
	return anywhere
}

// assign evaluates an expression into a variable, and returns where the value is.
func (g *generator) assign(v *variable, x syntax.Expr) operand {
	var value operand
	if v.annotation != nil {
		value = g.checked(v.annotation, x, v.name)
	} else {
		value = g.expr(x, registerOf(v))
	}
	g.store(v, value, offsetOf(x))
	// A function of this name outside a class takes every call that finds nothing else.
	if _, isFunction := x.(*syntax.Function); isFunction && v.name == "methodMissing" && v.methodOf == nil {
		mark := g.top
		g.callBuiltin(offsetOf(x), "$setMethodMissing", anywhere, value)
		g.top = mark
	}
	return value
}

// place is a variable, a member or an element, with its object and key evaluated.
type place struct {
	at       syntax.At
	variable *variable
	member   *syntax.Member
	object   operand
	key      operand
	// objectPlace is the place of an element's object, which takes the new string if the object is a string.
	objectPlace *place
}

func (g *generator) place(target syntax.Expr) place {
	switch x := target.(type) {
	case *syntax.Member:
		mark := g.top
		object, _ := g.container(x.X)
		return place{at: x.At, member: x, object: g.deliver(mark, anywhere, object)}
	case *syntax.Index:
		object, objectPlace := g.container(x.X)
		return place{at: x.At, object: object, objectPlace: objectPlace, key: g.stableOperand(x.Key)}
	}
	return place{at: offsetOf(target), variable: g.variableOf(target.(*syntax.Ident))}
}

func (g *generator) get(p place, dst operand) operand {
	switch {
	case p.variable != nil:
		return g.load(p.variable, dst, p.at)
	case p.member != nil:
		return g.getField(p.at, g.top, dst, p.object, p.member.Name)
	}
	return g.operation(p.at, bytecode.GetIndex, g.top, dst, p.object, p.key)
}

// set returns where the value is, which a variable's type may have converted.
func (g *generator) set(p place, value operand) operand {
	switch v := p.variable; {
	case v != nil:
		if v.annotation != nil {
			value = g.pushValue(value)
			g.check(v.annotation, value, v.name, p.at)
		}
		g.store(v, value, p.at)
	case p.member != nil:
		g.setField(p.at, p.object, p.member.Name, value)
	default:
		g.setElement(p, value)
	}
	return value
}

// setElement stores to an element. A string cannot change, so for one it stores a changed copy where the string was.
func (g *generator) setElement(p place, value operand) {
	var isString, done label
	if p.objectPlace != nil {
		g.jumpOnType(p.object, bytecode.IsString, true, &isString)
	}
	g.emit(p.at, bytecode.Instr{Op: bytecode.SetIndex, A: p.object, B: p.key, C: value})
	if p.objectPlace == nil {
		return
	}
	mark := g.top
	g.goTo(&done)
	g.bind(&isString)
	g.set(*p.objectPlace, g.callBuiltin(p.at, "$withByte", anywhere, p.object, p.key, value))
	g.bind(&done)
	g.top = mark
}

// destination returns where to compute a place's next value.
func (p place) destination() operand {
	if p.variable == nil {
		return anywhere
	}
	return registerOf(p.variable)
}

// container evaluates the object of an assignment to a member, and makes it if it is missing.
// It also returns the object's own place, if that can be set.
func (g *generator) container(x syntax.Expr) (operand, *place) {
	switch x := x.(type) {
	case *syntax.Ident:
		if !g.variableOf(x).canFill() {
			return g.stableOperand(x), nil
		}
	case *syntax.Member, *syntax.Index:
	default:
		return g.stableOperand(x), nil
	}
	p := g.place(x)
	p.objectPlace = nil // the object of an object is no string
	object := g.get(p, anywhere)
	var present label
	g.jump(bytecode.JumpIfNotNull, object, &present)
	g.newObject(p.at, g.top, object, nil)
	g.set(p, object)
	g.bind(&present)
	if p.variable != nil && p.variable.volatile {
		object = g.pushValue(object)
	}
	return object, &p
}

// stableOperand evaluates an operand that must keep its value while later operands are evaluated.
func (g *generator) stableOperand(x syntax.Expr) operand {
	mark := g.top
	value := g.expr(x, anywhere)
	ident, isName := x.(*syntax.Ident)
	isTemporary := value >= mark
	if value.IsConstant() || isTemporary || isName && !g.variableOf(ident).volatile {
		return value
	}
	return g.pushValue(value)
}

// leftOperand evaluates the operand that precedes another. A name or a literal after it cannot change it.
func (g *generator) leftOperand(x, next syntax.Expr) operand {
	if _, simple := next.(*syntax.Ident); simple || isLiteral(next) {
		return g.expr(x, anywhere)
	}
	return g.stableOperand(x)
}

// assignment evaluates the value before the place, unless it needs the place's old value.
func (g *generator) assignment(x *syntax.Assign, dst operand) operand {
	mark := g.top
	if x.Op != syntax.Set {
		return g.deliver(mark, dst, g.update(x))
	}
	if ident, ok := x.Target.(*syntax.Ident); ok {
		return g.deliver(mark, dst, g.assign(g.variableOf(ident), x.Value))
	}
	if isPattern(x.Target) {
		value := g.patternSubject(x.Value, x.Target)
		g.destructure(x.Target, value, assigning)
		return g.deliver(mark, dst, value)
	}
	value := g.stableOperand(x.Value)
	g.set(g.place(x.Target), value)
	return g.deliver(mark, dst, value)
}

// update generates an assignment with an operator, such as += or ??=.
func (g *generator) update(x *syntax.Assign) operand {
	p := g.place(x.Target)
	mark := g.top
	if keep, shortCircuits := shortCircuit(x.Op); shortCircuits {
		var done label
		value := g.get(p, g.temporary())
		g.jump(keep, value, &done)
		g.move(value, g.set(p, g.expr(x.Value, value)))
		g.bind(&done)
		return value
	}
	var old operand
	if p.variable != nil {
		old = g.leftOperand(x.Target, x.Value)
	} else {
		old = g.get(p, anywhere)
	}
	in := bytecode.Instr{Op: binaryOps[x.Op], B: old, K: g.updateChecks(binaryOps[x.Op], x.Target, x.Value)}
	in.C = g.expr(x.Value, anywhere)
	return g.set(p, g.arithmetic(x.At, mark, p.destination(), in))
}

// step generates ++ or --. With keepsOld, its value is the one from before.
func (g *generator) step(x *syntax.Step, dst operand, keepsOld bool) operand {
	op := bytecode.Add
	if x.Op == syntax.Decrement {
		op = bytecode.Sub
	}
	mark := g.top
	p := g.place(x.Target)
	old := anywhere
	if keepsOld {
		old = g.temporary()
	}
	old = g.get(p, old)
	in := bytecode.Instr{Op: op, B: old, C: g.integer(1), K: g.updateChecks(op, nil, nil)}
	value := g.set(p, g.produce(x.At, g.top, p.destination(), in))
	if keepsOld {
		value = old
	}
	return g.deliver(mark, dst, value)
}
