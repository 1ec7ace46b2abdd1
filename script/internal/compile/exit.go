package compile

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

type enclosureKind uint8

const (
	loopBody enclosureKind = iota
	switchBody
	labelledBlock
	valueBlock   // the block of a when clause, which return leaves
	finallyGuard // the try and catch clauses before a finally clause
)

// enclosure is something that break, continue or return may leave.
type enclosure struct {
	kind      enclosureKind
	name      string
	end, next label
	// value is a block's result, or what is being returned while a finally clause runs.
	value operand
	// reason holds the number of the exit that waits for the finally clause at end, counting from 1.
	reason operand
	exits  []exit
}

// exit leaves all enclosures but the first few, and then jumps or, without a label, returns.
type exit struct {
	kept int
	to   *label
}

func (g *generator) within(e *enclosure, generate func()) {
	g.enclosures = append(g.enclosures, e)
	generate()
	g.enclosures = g.enclosures[:len(g.enclosures)-1]
}

// leave takes an exit by way of the first finally clause on it. That clause takes it further.
func (g *generator) leave(x exit, value operand) {
	for _, e := range slices.Backward(g.enclosures[x.kept:]) {
		if e.kind != finallyGuard {
			continue
		}
		number := slices.Index(e.exits, x)
		if number < 0 {
			number = len(e.exits)
			e.exits = append(e.exits, x)
		}
		if x.to == nil {
			g.move(e.value, value)
		}
		g.move(e.reason, g.integer(number+1))
		g.goTo(&e.end)
		return
	}
	if x.to != nil {
		g.goTo(x.to)
	} else {
		g.emit(g.at, bytecode.Instr{Op: bytecode.Return, B: value})
	}
}

func (g *generator) branchStatement(s *syntax.Branch) {
	word := "break"
	if s.Continue {
		word = "continue"
	}
	for i, e := range slices.Backward(g.enclosures) {
		if e.kind == valueBlock {
			break
		}
		named := s.Label != "" && e.name == s.Label
		takesPlainBreak := e.kind == loopBody || e.kind == switchBody
		switch {
		case s.Continue && e.kind == loopBody && (named || s.Label == ""):
			g.leave(exit{i, &e.next}, 0)
		case s.Continue && named:
			g.fault(s.At, "continue needs a loop, and %s is not one", s.Label)
		case named || !s.Continue && s.Label == "" && takesPlainBreak:
			g.leave(exit{i, &e.end}, 0)
		default:
			continue
		}
		return
	}
	if s.Label != "" {
		g.fault(s.At, "nothing around this %s has the label %s", word, s.Label)
	} else {
		g.fault(s.At, "this %s is outside any loop", word).
			WithHint("a block that is passed to each stops it with return false")
	}
}

func (g *generator) returnStatement(s *syntax.Return) {
	for i, e := range slices.Backward(g.enclosures) {
		if e.kind == valueBlock {
			g.expr(s.Value, e.value)
			g.leave(exit{i, &e.end}, 0)
			return
		}
	}
	value := s.Value
	if value == nil {
		value = &syntax.Null{At: s.At}
	}
	if result := g.function.result; result != nil {
		g.leave(exit{}, g.checked(result, value, g.function.resultName()))
	} else {
		g.leave(exit{}, g.expr(value, anywhere))
	}
}

func (f *function) resultName() string { return "the result of " + f.name }

// protect sends exceptions from the code since start to what comes next, which control does not run on into.
func (g *generator) protect(start int, register operand, finally bool) {
	if start < g.pc() {
		g.code.Handlers = append(g.code.Handlers,
			bytecode.Handler{Start: start, End: g.pc(), Target: g.pc(), Register: register, Finally: finally})
		g.unreachable = false
	}
}

// try writes a finally clause once: every way out notes its reason, runs the clause and then goes on its way.
func (g *generator) try(s *syntax.Try) {
	if s.Finally == nil {
		g.tryAndCatch(s)
		return
	}
	const completed, failed = 0, -1
	e := &enclosure{kind: finallyGuard, value: g.pushValue(g.null()), reason: g.temporary()}
	failure := g.pushValue(g.null())
	start := g.pc()
	g.within(e, func() { g.tryAndCatch(s) })
	completes := !g.unreachable
	g.move(e.reason, g.integer(completed))
	g.goTo(&e.end)
	g.protect(start, failure, true)
	g.move(e.reason, g.integer(failed))
	g.bind(&e.end)
	g.block(s.Finally.At, s.Finally.Body)

	for number, x := range e.exits {
		var other label
		g.jumpUnless(s.At, bytecode.Equal, e.reason, g.integer(number+1), &other)
		g.leave(x, e.value)
		g.bind(&other)
	}
	var done label
	if completes {
		g.jumpUnless(s.At, bytecode.Equal, e.reason, g.integer(failed), &done)
	}
	g.emit(s.At, bytecode.Instr{Op: bytecode.Throw, B: failure})
	g.bind(&done)
}

func (g *generator) tryAndCatch(s *syntax.Try) {
	start := g.pc()
	g.block(s.Body.At, s.Body.Body)
	if s.Catch == nil {
		return
	}
	var done label
	outer := g.caught
	g.caught = g.temporary()
	g.goTo(&done)
	g.protect(start, g.caught, false)
	g.scoped(scopeKey{s.Catch.At, blockScope}, func() {
		if s.Caught != nil {
			g.destructure(s.Caught, g.caught, declaring)
		}
		g.statements(s.Catch.Body)
	})
	g.caught = outer
	g.bind(&done)
}
