package compile

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// longestRun is how many items go into registers at once, so that a table of data needs no huge frame.
const longestRun = 64

func isSpread(x syntax.Expr) bool {
	_, ok := x.(*syntax.Spread)
	return ok
}

func fitsRegisters(items []syntax.Expr) bool {
	return len(items) <= longestRun && !slices.ContainsFunc(items, isSpread)
}

func (g *generator) array(at syntax.At, items []syntax.Expr, dst operand) operand {
	mark := g.top
	run := plainRun(items)
	for _, item := range items[:run] {
		g.push(item)
	}
	if run == len(items) {
		return g.produceFromRange(at, bytecode.NewArray, mark, dst, 0)
	}
	array := g.produceFromRange(at, bytecode.NewArray, mark, anywhere, 0)
	g.appendItems(at, array, items[run:])
	return g.deliver(mark, dst, array)
}

// plainRun returns how many of the first items can go into registers together.
func plainRun(items []syntax.Expr) int {
	items = items[:min(len(items), longestRun)]
	if spread := slices.IndexFunc(items, isSpread); spread >= 0 {
		return spread
	}
	return len(items)
}

func (g *generator) appendItems(at syntax.At, array operand, items []syntax.Expr) {
	mark := g.top
	for len(items) > 0 {
		if spread, ok := items[0].(*syntax.Spread); ok {
			g.callBuiltin(spread.At, "$append", anywhere, array, g.expr(spread.X, anywhere))
			items = items[1:]
		} else if plainRun(items) <= mostSpread {
			item := g.push(items[0])
			end := g.operation(at, bytecode.Length, g.top, anywhere, array, 0)
			g.emit(at, bytecode.Instr{Op: bytecode.SetIndex, A: array, B: end, C: item})
			items = items[1:]
		} else {
			run := plainRun(items)
			g.callBuiltin(at, "$append", anywhere, array, g.array(at, items[:run], anywhere))
			items = items[run:]
		}
		g.top = mark
	}
}

func (g *generator) newObject(at syntax.At, first, dst operand, keys []string) operand {
	g.code.Keys = append(g.code.Keys, keys)
	return g.produceFromRange(at, bytecode.NewObject, first, dst, int32(len(g.code.Keys)-1))
}

// object makes an object of the leading fields whose keys are fixed and distinct, and then adds the rest one by one.
func (g *generator) object(x *syntax.Object, dst operand) operand {
	mark := g.top
	keys := make([]string, 0, min(len(x.Fields), longestRun))
	for _, field := range x.Fields[:cap(keys)] {
		key, fixed := field.Key.(*syntax.String)
		if !fixed || slices.Contains(keys, key.Value) {
			break
		}
		keys = append(keys, key.Value)
		g.push(field.Value)
	}
	if len(keys) == len(x.Fields) {
		return g.newObject(x.At, mark, dst, keys)
	}
	object := g.newObject(x.At, mark, anywhere, keys)
	for _, field := range x.Fields[len(keys):] {
		if spread, ok := field.Value.(*syntax.Spread); ok {
			g.callBuiltin(spread.At, "$merge", anywhere, object, g.expr(spread.X, anywhere))
		} else {
			key := g.stableOperand(field.Key)
			value := g.expr(field.Value, anywhere)
			g.set(place{at: offsetOf(field.Key), object: object, key: key}, value)
		}
		g.top = object + 1
	}
	return g.deliver(mark, dst, object)
}

func (g *generator) call(x *syntax.Call, dst operand) operand {
	first := g.top
	if x.New {
		g.push(x.Callee)
		return g.invokeWith(x.At, "create", x.Args, dst)
	}
	switch callee := x.Callee.(type) {
	case *syntax.Member:
		if !g.isSuper(callee.X) {
			g.push(callee.X)
			return g.invokeWith(x.At, callee.Name, x.Args, dst)
		}
		g.pushSuperMethod(callee)
	case *syntax.Ident:
		g.checkArguments(x)
		v := g.variableOf(callee)
		g.load(v, g.temporary(), x.At)
		if v.methodOf != nil {
			g.valueOrCell(g.function.instance(v.methodOf), g.temporary())
		}
	default:
		g.push(callee)
	}
	return g.callWith(x.At, first, x.Args, dst)
}

// callWith calls the function in the register first with the registers above it, and then with more arguments.
func (g *generator) callWith(at syntax.At, first operand, args []syntax.Expr, dst operand) operand {
	if fitsRegisters(args) {
		for _, arg := range args {
			g.push(arg)
		}
		return g.produceFromRange(at, bytecode.Call, first, dst, 0)
	}
	plain := func() { g.produceFromRange(at, bytecode.Call, first, first, 0) }
	applied := func(array operand) { g.callBuiltin(at, "$apply", first, first, array) }
	return g.callSpreading(at, first, args, dst, plain, applied)
}

// mostSpread is the length up to which an array that is spread at the end of a call has a plain call of its own.
const mostSpread = 4

// callSpreading makes a call whose arguments do not fit in registers, with those above first before them.
// plain writes the call for the registers from first up, and applied the one for an array of the arguments.
// Both leave the result in first.
func (g *generator) callSpreading(
	at syntax.At, first operand, args []syntax.Expr, dst operand,
	plain func(), applied func(array operand),
) operand {
	last, endsInSpread := args[len(args)-1].(*syntax.Spread)
	if !endsInSpread || !fitsRegisters(args[:len(args)-1]) {
		array := g.produceFromRange(at, bytecode.NewArray, first+1, anywhere, 0)
		g.appendItems(at, array, args)
		applied(array)
		return g.deliver(first, dst, first)
	}
	for _, arg := range args[:len(args)-1] {
		g.push(arg)
	}
	// The items go where the last of them will, and all else above that.
	next := g.top
	g.top += mostSpread - 1
	items := g.push(last.X)
	var other, done label
	g.jumpOnType(items, bytecode.IsArray, false, &other)
	length := g.operation(last.At, bytecode.Length, g.top, anywhere, items, 0)
	for count := 1; count <= mostSpread; count++ {
		var longer label
		g.jumpUnless(last.At, bytecode.Equal, length, g.integer(count), &longer)
		g.top = next
		for i := range count {
			g.operation(last.At, bytecode.GetIndex, g.top, anywhere, items, g.integer(i))
		}
		plain()
		g.goTo(&done)
		g.bind(&longer)
		g.top = length + 1
	}
	g.bind(&other)
	array := g.produce(at, g.top, anywhere, bytecode.Instr{Op: bytecode.NewArray, B: first + 1, C: next - first - 1})
	g.callBuiltin(last.At, "$append", anywhere, array, items)
	applied(array)
	g.bind(&done)
	return g.deliver(first, dst, first)
}

// invokeWith calls a method of the value that was pushed last.
func (g *generator) invokeWith(at syntax.At, name string, args []syntax.Expr, dst operand) operand {
	receiver := g.top - 1
	if !fitsRegisters(args) {
		plain := func() { g.invoke(at, receiver, name, receiver) }
		applied := func(array operand) { g.callBuiltin(at, "$invoke", receiver, receiver, g.text(name), array) }
		return g.callSpreading(at, receiver, args, dst, plain, applied)
	}
	for _, arg := range args {
		g.push(arg)
	}
	return g.invoke(at, receiver, name, dst)
}
