package compile

import (
	"strconv"

	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

func (r *resolver) newFunction(node *syntax.Function, parent *function) *function {
	f := &function{node: node, name: node.Name, parent: parent}
	if f.name == "" {
		f.name = "anonymous_func" + strconv.Itoa(node.Ordinal)
	}
	r.functions[node] = f
	return f
}

func (f *function) nearestClass() *class {
	for ; f != nil; f = f.parent {
		if f.class != nil {
			return f.class
		}
	}
	return nil
}

// inFunction resolves a function's parameters, and then its body by calling resolveBody.
func (r *resolver) inFunction(f *function, resolveBody func()) {
	outer := r.function
	conditional := r.conditional
	outerOperands := r.outerOperands
	r.function = f
	r.conditional = false
	r.outerOperands = r.operands
	f.scope = r.openScope()
	if f.class != nil {
		f.this = r.newVariable(f.scope, "this")
		f.this.constant = true
		r.makeVisible(f.this)
	}
	r.parameters(f)
	resolveBody()
	r.closeScope()
	r.function = outer
	r.conditional = conditional
	r.outerOperands = outerOperands
}

func (r *resolver) functionBody(f *function) {
	r.inFunction(f, func() { r.statements(f.node.Body) })
}

func (r *resolver) parameters(f *function) {
	f.result = r.annotation(f.node.Result)
	f.params = make([]*variable, len(f.node.Params))
	for i, param := range f.node.Params {
		annotation := r.annotation(param.Type)
		if ident, plain := param.Target.(*syntax.Ident); plain {
			v, again := r.declare(ident)
			f.params[i] = v
			if again {
				f.params[i] = r.newVariable(f.scope, ident.Name)
				if ident.Name != "_" {
					r.fault(ident.At, "two parameters are named %s", ident.Name)
				}
			}
		} else {
			f.params[i] = r.newVariable(f.scope, "the pattern")
		}
		f.params[i].annotation = annotation
		f.params[i].parameter = true
	}
	for _, param := range f.node.Params {
		if isPattern(param.Target) {
			r.pattern(param.Target, declaring)
		}
	}
}

// functionDeclaration is for all but the methods that stand directly in a class's body.
func (r *resolver) functionDeclaration(s *syntax.FunctionDecl) {
	isMember := s.Visibility == syntax.Protected || s.Visibility == syntax.Public
	if isMember && r.function.nearestClass() == nil {
		r.fault(s.At, "a method must be inside a class or a module").WithHint("write function")
	}
	r.define(s.Name, s.Function, func() { r.functionBody(r.newFunction(s.Function, r.function)) })
}

func (r *resolver) class(s *syntax.Class) {
	r.classes++
	r.classCount++
	c := &class{node: s, id: r.classes, body: r.newFunction(s.Function, r.function), fields: map[string]bool{}}
	c.body.class = c
	outside := r.scope
	// The class is no initialiser to be folded, but it is an object: see makesObject.
	r.define(s.Name, &syntax.Object{At: s.At}, func() {
		r.parents(c)
		r.inFunction(c.body, func() { r.classBody(c, outside) })
	})
}

// parents resolves the base and the mixins outside the class, since they are evaluated once and not for each instance.
func (r *resolver) parents(c *class) {
	if base := c.node.Base; base != nil {
		r.expr(base.Callee)
		c.base = r.newVariable(r.scope, "super")
	}
	c.mixins = map[syntax.Expr]*variable{}
	for _, s := range c.node.Function.Body {
		if mixin, ok := s.(*syntax.Mixin); ok {
			for _, module := range mixin.Modules {
				r.expr(module)
				c.mixins[module] = r.newVariable(r.scope, "mixin")
			}
		}
	}
}

// classBody keeps each method in a variable outside the class, since all instances share it.
func (r *resolver) classBody(c *class, outside *scope) {
	for _, s := range c.node.Function.Body {
		if method, ok := s.(*syntax.FunctionDecl); ok {
			v := r.newVariable(outside, method.Name.Name)
			v.methodOf = c
			v.value = method.Function
			v.undeclared = true
			method.Name.Binding = v.binding
			c.methods = append(c.methods, method)
			r.makeVisible(v)
		}
	}
	if c.base != nil {
		r.use(c.base)
		r.items(c.node.Base.Args...)
	}
	for _, s := range c.node.Function.Body {
		switch s := s.(type) {
		case *syntax.FunctionDecl:
			r.method(c, s)
		case *syntax.Mixin:
			for _, module := range s.Modules {
				r.use(c.mixins[module])
			}
		default:
			r.statement(s)
		}
	}
	if c.initialize != nil {
		r.use(c.initialize)
	}
}

func (r *resolver) method(c *class, s *syntax.FunctionDecl) {
	v := r.variableOf(s.Name)
	v.undeclared = false
	v.capturedEarly = v.captured
	if v.name == "initialize" && !c.node.Module {
		c.initialize = v
	}
	f := r.newFunction(s.Function, c.body.parent)
	f.class = c
	f.name = c.body.name + "#" + v.name
	r.functionBody(f)
}
