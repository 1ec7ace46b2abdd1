package compile

import (
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// unpack assigns the parts of an expression's value to a pattern.
func (g *generator) unpack(pattern, x syntax.Expr, mode patternMode) {
	mark := g.top
	targets, _ := pattern.(*syntax.Array)
	values, _ := x.(*syntax.Array)
	if targets != nil && values != nil && len(targets.Items) == len(values.Items) &&
		fitsRegisters(targets.Items) && fitsRegisters(values.Items) {
		// [a, b] = [b, a] needs no array.
		for _, value := range values.Items {
			g.push(value)
		}
		var mismatch label
		for i, target := range targets.Items {
			g.match(target, mark+operand(i), mode, &mismatch)
		}
		g.raiseAt(&mismatch, targets.At)
	} else {
		g.destructure(pattern, g.patternSubject(x, pattern), mode)
	}
	g.top = mark
}

// patternSubject evaluates what a pattern will take apart. An array pattern gets all the values that a yield receives.
func (g *generator) patternSubject(x, pattern syntax.Expr) operand {
	if yield, ok := x.(*syntax.Yield); ok {
		if _, ok := pattern.(*syntax.Array); ok {
			return g.callBuiltinOn(yield.At, "$yieldForAll", anywhere, yield.Value)
		}
	}
	return g.push(x)
}

func (g *generator) destructure(pattern syntax.Expr, value operand, mode patternMode) {
	var mismatch label
	g.match(pattern, value, mode, &mismatch)
	g.raiseAt(&mismatch, offsetOf(pattern))
}

// raiseAt makes the jumps to a label end in an exception.
func (g *generator) raiseAt(mismatch *label, at syntax.At) {
	if mismatch.jumps == nil {
		return
	}
	var done label
	g.goTo(&done)
	g.bind(mismatch)
	g.raiseMismatch(at)
	g.bind(&done)
}

func (g *generator) raiseMismatch(at syntax.At) {
	mark := g.top
	exceptionType := g.text("NoMatchingPatternException")
	message := g.text("Pattern not matched")
	exception := g.callBuiltin(at, "$exception", anywhere, exceptionType, message)
	g.emit(at, bytecode.Instr{Op: bytecode.Throw, B: exception})
	g.top = mark
}

// match binds a pattern's names to the parts of a value, or jumps.
func (g *generator) match(pattern syntax.Expr, value operand, mode patternMode, mismatch *label) {
	mark := g.top
	switch x := pattern.(type) {
	case nil:
	case *syntax.Ident:
		switch v := g.variableOf(x); {
		case v == nil: // the name _, which binds nothing
		case v.standsForValue(mode):
			g.compare(x, value, mismatch)
		default:
			g.set(g.place(x), value)
		}
	case *syntax.Array:
		g.matchArray(x, value, mode, mismatch)
	case *syntax.Object:
		g.matchObject(x, value, mode, mismatch)
	case *syntax.Pin:
		g.compare(x.X, value, mismatch)
	case *syntax.Member, *syntax.Index:
		if mode == assigning {
			g.set(g.place(x), value)
		} else {
			g.compare(x, value, mismatch)
		}
	default:
		g.compare(x, value, mismatch)
	}
	g.top = mark
}

func (g *generator) matchArray(x *syntax.Array, value operand, mode patternMode, mismatch *label) {
	if mode == matching {
		g.jumpOnType(value, bytecode.IsArray, false, mismatch)
		op := bytecode.Equal
		count := len(x.Items)
		if count > 0 && isSpread(x.Items[count-1]) {
			op = bytecode.GreaterEqual
			count -= 1
		}
		length := g.operation(x.At, bytecode.Length, g.top, anywhere, value, 0)
		g.jumpUnless(x.At, op, length, g.integer(count), mismatch)
	} else {
		var ready label
		value = g.pushValue(value)
		g.jumpOnType(value, bytecode.IsArray, true, &ready)
		g.callBuiltin(x.At, "$items", value, value, g.integer(len(x.Items)), g.boolean(!fitsRegisters(x.Items)))
		g.bind(&ready)
	}
	mark := g.top
	for i, item := range x.Items {
		if rest, ok := item.(*syntax.Spread); ok {
			g.match(rest.X, g.callBuiltin(rest.At, "$rest", anywhere, value, g.integer(i)), mode, mismatch)
		} else if item != nil {
			g.match(item, g.operation(x.At, bytecode.GetIndex, mark, anywhere, value, g.integer(i)), mode, mismatch)
		}
		g.top = mark
	}
}

func (g *generator) matchObject(x *syntax.Object, value operand, mode patternMode, mismatch *label) {
	if mode == matching {
		g.jumpOnType(value, bytecode.IsObject, false, mismatch)
	}
	mark := g.top
	for _, field := range x.Fields {
		var member operand
		if key, fixed := field.Key.(*syntax.String); fixed {
			member = g.getField(key.At, mark, anywhere, value, key.Value)
		} else {
			member = g.operation(x.At, bytecode.GetIndex, mark, anywhere, value, g.expr(field.Key, anywhere))
		}
		if _, named := field.Value.(*syntax.Ident); named && mode == matching {
			g.jump(bytecode.JumpIfNull, member, mismatch)
		}
		g.match(field.Value, member, mode, mismatch)
		g.top = mark
	}
}

// literalOf returns the literal that an expression is or names, or nil.
func (comp *compilation) literalOf(x syntax.Expr) syntax.Expr {
	if ident, ok := x.(*syntax.Ident); ok {
		return comp.variableOf(ident).literal()
	}
	if isLiteral(x) {
		return x
	}
	return nil
}

// compare jumps unless a value equals a pattern, lies in it or satisfies it. Here null is not 0.
func (g *generator) compare(pattern syntax.Expr, value operand, mismatch *label) {
	mark := g.top
	at := offsetOf(pattern)
	span, _ := pattern.(*syntax.Range)
	switch literal := g.literalOf(pattern); {
	case g.kindsOf(pattern) == nullKind:
		g.jump(bytecode.JumpIfNotNull, value, mismatch)
	case literal != nil:
		g.jump(bytecode.JumpIfNull, value, mismatch)
		g.jumpUnless(at, bytecode.Equal, value, g.literal(literal), mismatch)
	case span != nil && span.To != nil && (g.kindsOf(span.From)|g.kindsOf(span.To))&^numberKinds == 0:
		from := g.stableOperand(span.From)
		to := g.expr(span.To, anywhere)
		g.jumpOnType(value, bytecode.IsNumber, false, mismatch)
		g.jumpUnless(at, bytecode.GreaterEqual, value, from, mismatch)
		g.jumpUnless(at, withinEnd(span), value, to, mismatch)
	default:
		matches := g.callBuiltin(at, "$matches", anywhere, g.expr(pattern, anywhere), value)
		g.jump(bytecode.JumpIfFalse, matches, mismatch)
	}
	g.top = mark
}

func withinEnd(span *syntax.Range) bytecode.Op {
	if span.Exclusive {
		return bytecode.Less
	}
	return bytecode.LessEqual
}

func (g *generator) caseExpression(x *syntax.Case, dst operand) operand {
	dst = g.destination(g.top, dst)
	mark := g.top
	subject := g.push(x.Subject)
	var done label
	for _, clause := range x.Clauses {
		var matched, next label
		g.enter(g.scopes[scopeKey{offsetOf(clause.Patterns[0]), clauseScope}])
		last := len(clause.Patterns) - 1
		for _, pattern := range clause.Patterns[:last] {
			var other label
			g.match(pattern, subject, matching, &other)
			g.goTo(&matched)
			g.bind(&other)
		}
		g.match(clause.Patterns[last], subject, matching, &next)
		g.bind(&matched)
		if clause.Guard != nil {
			g.branch(clause.Guard, false, &next)
		}
		g.expr(clause.Result, dst)
		g.goTo(&done)
		g.bind(&next)
		g.top = subject + 1
	}
	if x.Otherwise != nil {
		g.expr(x.Otherwise, dst)
	} else {
		g.raiseMismatch(x.End)
	}
	g.bind(&done)
	g.top = mark
	return dst
}

func (g *generator) blockValue(x *syntax.BlockValue, dst operand) operand {
	mark := g.top
	block := &enclosure{kind: valueBlock, value: g.pushValue(g.null())}
	g.within(block, func() { g.block(x.At, x.Body) })
	g.bind(&block.end)
	return g.deliver(mark, dst, block.value)
}
