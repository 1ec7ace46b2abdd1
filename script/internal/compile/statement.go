package compile

import (
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

func (g *generator) statements(list []syntax.Stmt) {
	for _, s := range list {
		g.statement(s)
	}
}

// scoped runs a generator inside a scope. Only a namespace's own declarations are its members.
func (g *generator) scoped(key scopeKey, generate func()) {
	mark := g.top
	namespace := g.namespace
	g.namespace = anywhere
	g.enter(g.scopes[key])
	generate()
	g.top = mark
	g.namespace = namespace
}

func (g *generator) block(at syntax.At, body []syntax.Stmt) {
	g.scoped(scopeKey{at, blockScope}, func() { g.statements(body) })
}

func (g *generator) statement(s syntax.Stmt) {
	if s == nil {
		return
	}
	mark := g.top
	g.at = syntax.At(s.Offset())
	switch s := s.(type) {
	case *syntax.ExprStmt:
		g.effect(s.X)
	case *syntax.Var:
		for _, d := range s.List {
			g.declarator(d, s.Const)
			g.top = mark
		}
	case *syntax.Block:
		g.arriveAt(s)
		g.scoped(scopeKey{s.At, blockScope}, func() {
			g.passThrough(s)
			g.statements(s.Body)
		})
	case *syntax.If:
		g.ifStatement(s)
	case *syntax.Loop, *syntax.ForIn, *syntax.Switch:
		g.labelled("", s)
	case *syntax.Labelled:
		g.labelled(s.Label, s.Body)
	case *syntax.CaseLabel:
		g.caseLabel(s)
	case *syntax.Fallthrough:
		g.switching.breaks = false
	case *syntax.Branch:
		g.branchStatement(s)
	case *syntax.Return:
		g.returnStatement(s)
	case *syntax.Throw:
		thrown := g.caught
		if s.Value != nil {
			thrown = g.expr(s.Value, anywhere)
		}
		g.emit(s.At, bytecode.Instr{Op: bytecode.Throw, B: thrown})
	case *syntax.Try:
		g.try(s)
	case *syntax.FunctionDecl:
		g.functionDeclaration(s)
	case *syntax.Class:
		g.class(s)
	case *syntax.Namespace:
		g.namespaceStatement(s)
	case *syntax.Enum:
		for _, e := range s.List {
			g.assign(g.variableOf(e.Name), g.variableOf(e.Name).value)
			g.publish(e.Name)
		}
	case *syntax.Using:
		g.using(s)
	}
	g.top = mark
}

func (g *generator) declarator(d syntax.Declarator, constant bool) {
	ident, plain := d.Target.(*syntax.Ident)
	if !plain {
		g.unpack(d.Target, d.Value, declaring)
		return
	}
	switch v := g.variableOf(ident); {
	case d.Value != nil:
		g.assign(v, d.Value)
		if constant {
			g.publish(ident)
		}
	case v.annotation != nil && v.annotation.holds == binaryKind|nullKind:
		// Assigning to an element of null would make an array.
		g.assign(v, &syntax.Bytes{At: ident.At})
	case v.annotation != nil && v.annotation.holds == arrayKind|nullKind:
		g.assign(v, &syntax.Array{At: ident.At})
	default:
		g.store(v, g.null(), ident.At)
	}
}

func (g *generator) ifStatement(s *syntax.If) {
	var otherwise, done label
	g.branch(s.Cond, false, &otherwise)
	g.statement(s.Then)
	if s.Else != nil {
		g.goTo(&done)
	}
	g.bind(&otherwise)
	g.statement(s.Else)
	g.bind(&done)
}

// publish makes a declaration a member of the namespace that it stands in, if there is one.
func (g *generator) publish(ident *syntax.Ident) {
	mark := g.top
	if g.namespace != anywhere {
		g.setField(ident.At, g.namespace, ident.Name, g.expr(ident, anywhere))
		g.top = mark
	}
}

func (g *generator) namespaceStatement(s *syntax.Namespace) {
	object := anywhere
	switch {
	case s.Name == nil:
	case g.namespaces[s]:
		object = g.push(s.Name)
	default:
		var opened label
		object = g.temporary()
		if g.namespace != anywhere {
			// An earlier part of the outer namespace may have made this one already.
			existing := g.getField(s.At, g.top, object, g.namespace, s.Name.Name)
			g.jump(bytecode.JumpIfNotNull, existing, &opened)
		}
		g.newObject(s.At, g.top, object, nil)
		g.bind(&opened)
		g.store(g.variableOf(s.Name), object, s.At)
		g.publish(s.Name)
	}
	g.scoped(scopeKey{s.At, blockScope}, func() {
		g.namespace = object
		g.statements(s.Body)
	})
}

// using runs another script's top level, unless this context has run it before.
func (g *generator) using(s *syntax.Using) {
	unit := g.uses[s]
	if unit == nil {
		return
	}
	var done label
	ran := &variable{home: inGlobal, global: int32(unit.ranFlag)}
	g.jump(bytecode.JumpIfTrue, g.load(ran, anywhere, s.At), &done)
	g.store(ran, g.boolean(true), s.At)
	g.produceFromRange(s.At, bytecode.Call, g.newClosure(s.At, unit.Main, g.top, anywhere), anywhere, 0)
	g.bind(&done)
}
