package compile

import (
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// labelled generates a statement that break can leave.
func (g *generator) labelled(name string, s syntax.Stmt) {
	e := &enclosure{kind: loopBody, name: name}
	switch s := s.(type) {
	case *syntax.Loop:
		g.arriveAt(s)
		g.scoped(scopeKey{s.At, headerScope}, func() { g.loop(s, e) })
	case *syntax.ForIn:
		g.forIn(s, e)
	case *syntax.Switch:
		e.kind = switchBody
		g.switchStatement(s, e)
	default:
		e.kind = labelledBlock
		g.within(e, func() { g.statement(s) })
	}
	g.bind(&e.end)
}

// repeat makes a loop of what pass generates.
func (g *generator) repeat(at syntax.At, pass func()) {
	head := g.pc()
	g.emit(at, bytecode.Instr{Op: bytecode.Loop})
	pass()
	g.emit(at, bytecode.Instr{Op: bytecode.Jump, K: int32(head)})
}

func (g *generator) loop(s *syntax.Loop, e *enclosure) {
	g.statement(s.Init)
	g.openCursors(s.Cond)
	g.repeat(s.At, func() {
		g.passThrough(s)
		if s.Cond != nil && !s.BodyFirst {
			g.branch(s.Cond, false, &e.end)
		}
		g.within(e, func() { g.statement(s.Body) })
		g.bind(&e.next)
		if s.BodyFirst {
			g.branch(s.Cond, false, &e.end)
		}
		g.effect(s.Post)
	})
}

// openCursors lets each =~ in a loop's condition find the next match on each pass.
// A subject such as lines[i] is meant to change, so it is searched afresh even if its text is the same.
func (g *generator) openCursors(condition syntax.Expr) {
	switch x := condition.(type) {
	case *syntax.Assign:
		g.openCursors(x.Value)
	case *syntax.Binary:
		if x.Op != syntax.Match {
			g.openCursors(x.X)
			g.openCursors(x.Y)
			return
		}
		switch x.X.(type) {
		case *syntax.Index, *syntax.Call, *syntax.Assign:
		default:
			if g.cursors == nil {
				g.cursors = map[*syntax.Binary]operand{}
			}
			g.cursors[x] = g.newObject(x.At, g.top, anywhere, nil)
		}
	}
}

// iteration is the state of a for-in loop.
type iteration struct {
	at syntax.At
	// span is set when the collection is written as a range, which is counted through if it begins at an integer.
	span       *syntax.Range
	onlyCounts bool
	// source is an array, a binary, a function that returns null or [item], or null while counting.
	source, index, end, item operand
	// takesPairs is set if the loop takes each item apart. Then fields is null, or has an object's keys and values.
	takesPairs bool
	fields     operand
}

func (g *generator) forIn(s *syntax.ForIn, e *enclosure) {
	mark := g.top
	it := g.beginIteration(s)
	g.repeat(s.At, func() {
		g.advance(it, &e.end)
		g.scoped(scopeKey{s.At, headerScope}, func() {
			mode := assigning
			if s.Declares {
				mode = declaring
			}
			g.destructure(s.Target, it.item, mode)
			g.within(e, func() { g.statement(s.Body) })
		})
		g.bind(&e.next)
	})
	g.top = mark
}

func (g *generator) beginIteration(s *syntax.ForIn) *iteration {
	it := &iteration{at: offsetOf(s.Collection), item: g.temporary()}
	var ready label
	it.span, _ = s.Collection.(*syntax.Range) // nil for any other collection
	if it.span == nil {
		it.source = g.push(s.Collection)
		it.index = g.pushValue(g.integer(0))
		_, it.takesPairs = s.Target.(*syntax.Array)
		if it.takesPairs {
			it.fields = g.pushValue(g.null())
		}
		g.jumpOnType(it.source, bytecode.IsArray, true, &ready)
		if it.takesPairs {
			g.callBuiltin(it.at, "$flatFields", it.fields, it.source)
			g.jump(bytecode.JumpIfNotNull, it.fields, &ready)
		}
	} else {
		it.index = g.push(it.span.From)
		it.end = g.push(it.span.To)
		it.onlyCounts = g.kindsOf(it.span.From) == integerKind
		if it.onlyCounts {
			return it
		}
		it.source = g.pushValue(g.null())
		g.jumpOnType(it.index, bytecode.IsInteger, true, &ready)
		g.callBuiltin(it.at, "$range", it.source, it.index, it.end, g.boolean(it.span.Exclusive))
		g.move(it.index, g.integer(0))
	}
	g.callBuiltin(it.at, "$iterate", it.source, it.source)
	g.bind(&ready)
	return it
}

// advance puts the next item in its register, or jumps.
func (g *generator) advance(it *iteration, end *label) {
	var collection, called, found label
	mark := g.top
	if it.takesPairs {
		g.advanceOverFields(it, &found, end)
	}
	if it.span != nil {
		if !it.onlyCounts {
			g.jump(bytecode.JumpIfNotNull, it.source, &collection)
		}
		var endless label
		if g.kindsOf(it.span.To)&nullKind != 0 {
			g.jump(bytecode.JumpIfNull, it.end, &endless)
		}
		g.jumpUnless(it.at, withinEnd(it.span), it.index, it.end, end)
		g.bind(&endless)
		g.move(it.item, it.index)
	}
	if !it.onlyCounts {
		if it.span != nil {
			g.goTo(&found)
			g.bind(&collection)
		}
		g.jumpOnType(it.source, bytecode.IsFunction, true, &called)
		length := g.operation(it.at, bytecode.Length, mark, anywhere, it.source, 0)
		g.jumpUnless(it.at, bytecode.Less, it.index, length, end)
		g.operation(it.at, bytecode.GetIndex, mark, it.item, it.source, it.index)
		g.goTo(&found)
		g.bind(&called)
		box := g.produceFromRange(it.at, bytecode.Call, g.pushValue(it.source), anywhere, 0)
		g.jump(bytecode.JumpIfNull, box, end)
		g.operation(it.at, bytecode.GetIndex, mark, it.item, box, g.integer(0))
	}
	g.bind(&found)
	g.operation(it.at, bytecode.Add, mark, it.index, it.index, g.integer(1))
}

// advanceOverFields makes the next pair of a key and its value, if the loop is over fields.
// The pair is made just where it is taken apart, so native code does not allocate it.
func (g *generator) advanceOverFields(it *iteration, found, end *label) {
	var other label
	mark := g.top
	g.jump(bytecode.JumpIfNull, it.fields, &other)
	length := g.operation(it.at, bytecode.Length, mark, anywhere, it.fields, 0)
	g.jumpUnless(it.at, bytecode.Less, it.index, length, end)
	g.top = mark
	g.operation(it.at, bytecode.GetIndex, g.top, anywhere, it.fields, it.index)
	g.operation(it.at, bytecode.Add, g.top, it.index, it.index, g.integer(1))
	g.operation(it.at, bytecode.GetIndex, g.top, anywhere, it.fields, it.index)
	g.produceFromRange(it.at, bytecode.NewArray, mark, it.item, 0)
	g.goTo(found)
	g.bind(&other)
}
