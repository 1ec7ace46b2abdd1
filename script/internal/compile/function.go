package compile

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

func generate(comp *compilation, main *function) *bytecode.Function {
	return newGenerator(comp, main).generate()
}

func newGenerator(comp *compilation, f *function) *generator {
	code := &bytecode.Function{Name: f.name, Internal: comp.Mode == Library,
		Source: comp.source, Offset: f.node.Offset()}
	code.Strict = comp.isStrictIn(comp.source, comp.Mode)
	g := &generator{compilation: comp, function: f, code: code, at: f.node.At}
	g.temporary() // the running function
	return g
}

func (g *generator) generate() *bytecode.Function {
	f := g.function
	g.prologue()
	if f.class != nil && f.class.body == f {
		g.classBody(f.class)
	} else {
		g.statements(f.node.Body)
		g.code.Discarded = g.discarded(f.node.Body)
	}
	result := g.null()
	if f.result != nil {
		result = g.pushValue(result)
		g.check(f.result, result, f.resultName(), f.node.At)
	}
	g.leave(exit{}, result)
	g.code.Captures = len(g.captures)
	return g.code
}

// discarded returns the [bytecode.Function.Discarded] of a body, by which a host can warn of a forgotten return.
func (g *generator) discarded(body []syntax.Stmt) string {
	if len(body) == 0 {
		return ""
	}
	last, ok := body[len(body)-1].(*syntax.ExprStmt)
	if !ok {
		return ""
	}
	switch x := last.X.(type) {
	case *syntax.Array:
		return "[]"
	case *syntax.Call:
		callee, ok := x.Callee.(*syntax.Ident)
		if !ok {
			return ""
		}
		if v := g.variableOf(callee); v != nil && v.home == inBuiltin {
			return callee.Name
		}
	}
	return ""
}

// prologue gives the parameters their registers, checks their types and takes apart those that are patterns.
func (g *generator) prologue() {
	f := g.function
	if f.this != nil {
		f.this.register = g.temporary()
	}
	for _, v := range f.params {
		v.register = g.temporary()
	}
	declared := f.node.Params
	g.code.Params = int(g.top) - 1
	g.code.Variadic = len(declared) > 0 && declared[len(declared)-1].Rest
	g.enter(f.scope)
	for i, v := range f.params {
		if v.annotation != nil {
			g.check(v.annotation, v.register, v.name+" of "+f.name, offsetOf(declared[i].Target))
		}
		switch v.home {
		case inCell:
			g.emit(g.at, bytecode.Instr{Op: bytecode.NewCell, A: v.register, B: v.register, K: v.binding})
		case inField:
			g.store(v, v.register, g.at)
		}
	}
	for i, param := range declared {
		mark := g.top
		if isPattern(param.Target) {
			g.destructure(param.Target, g.load(f.params[i], anywhere, g.at), declaring)
			g.top = mark
		}
	}
}

func (g *generator) closure(f *function, dst operand) operand {
	inner := newGenerator(g.compilation, f)
	code := inner.generate()
	first := g.top
	for _, v := range inner.captures {
		g.valueOrCell(v, g.temporary())
	}
	return g.newClosure(f.node.At, code, first, dst)
}

func (g *generator) newClosure(at syntax.At, code *bytecode.Function, first, dst operand) operand {
	g.code.Functions = append(g.code.Functions, code)
	return g.produceFromRange(at, bytecode.NewClosure, first, dst, int32(len(g.code.Functions)-1))
}

func (g *generator) functionDeclaration(s *syntax.FunctionDecl) {
	value := g.assign(g.variableOf(s.Name), s.Function)
	if s.Visibility > syntax.Private {
		// A method inside a statement belongs to the one instance for which that runs.
		g.setField(s.At, g.instance(g.function.nearestClass()), s.Name.Name, value)
	}
	g.publish(s.Name)
}

// class evaluates the parents and the methods once, and makes the class of them and of its body.
func (g *generator) class(s *syntax.Class) {
	c := g.functions[s.Function].class
	first := g.top
	var parents []*variable
	keep := func(v *variable, x syntax.Expr) {
		g.assign(v, x)
		g.top = first
	}
	if c.base != nil {
		keep(c.base, s.Base.Callee)
		parents = append(parents, c.base)
	}
	for _, statement := range s.Function.Body {
		if mixin, ok := statement.(*syntax.Mixin); ok {
			for _, module := range mixin.Modules {
				keep(c.mixins[module], module)
				parents = append(parents, c.mixins[module])
			}
		}
	}
	description := bytecode.Class{Name: s.Name.Name, Parents: len(parents), Fields: len(c.fields)}
	var public []*variable
	for _, method := range c.methods {
		v := g.variableOf(method.Name)
		keep(v, method.Function)
		if method.Visibility <= syntax.Private {
			continue
		}
		if earlier := slices.Index(description.Methods, v.name); earlier >= 0 {
			public[earlier] = v
		} else {
			description.Methods = append(description.Methods, v.name)
			public = append(public, v)
		}
	}
	g.closure(c.body, anywhere)
	for _, v := range slices.Concat(parents, public) {
		g.load(v, g.temporary(), s.At)
	}
	g.code.Classes = append(g.code.Classes, description)
	class := g.produceFromRange(s.At, bytecode.NewClass, first, anywhere, int32(len(g.code.Classes)-1))
	g.set(g.place(s.Name), class)
	g.publish(s.Name)
}

// classBody sets up an instance: the base's part, the statements and mixins in order, and then initialize.
func (g *generator) classBody(c *class) {
	mark := g.top
	callOnThis := func(at syntax.At, callee operand, args []syntax.Expr) {
		g.pushValue(g.function.this.register)
		g.callWith(at, callee, args, anywhere)
		g.top = mark
	}
	if base := c.node.Base; base != nil {
		callOnThis(base.At, g.pushField(base.At, c.base, bytecode.BodyField), base.Args)
	}
	for _, s := range c.node.Function.Body {
		switch s := s.(type) {
		case *syntax.FunctionDecl:
		case *syntax.Mixin:
			for _, module := range s.Modules {
				callOnThis(s.At, g.pushField(s.At, c.mixins[module], bytecode.BodyField), nil)
			}
		default:
			g.statement(s)
		}
	}
	if c.initialize != nil {
		callOnThis(c.node.At, g.load(c.initialize, g.temporary(), c.node.At), nil)
	}
}
