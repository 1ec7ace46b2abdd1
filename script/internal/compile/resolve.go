package compile

import (
	"errors"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// resolver binds names to variables, in the order in which the code will run.
type resolver struct {
	*compilation
	function *function
	scope    *scope
	visible  map[string]*variable
	builtins map[string]*variable
	// unknown has the last fault for each name that was not found.
	unknown map[string]*diag.Diagnostic
	// conditional is set where a statement may be skipped although its scope is entered.
	conditional bool
	// operands counts the expressions around the current one.
	operands int
	// outerOperands is how many of them lie outside the current function.
	outerOperands int
}

func resolve(comp *compilation, file *syntax.File) *function {
	main := &function{node: &syntax.Function{Body: file.Body}, name: "<main-block>"}
	r := &resolver{
		compilation: comp, function: main, visible: map[string]*variable{}, builtins: map[string]*variable{},
		unknown: map[string]*diag.Diagnostic{},
	}
	main.scope = r.openScope()
	if comp.Mode == Eval {
		main.name = "<eval-block>"
		main.node.Params = []syntax.Param{{Target: &syntax.Ident{Name: "$$"}, Rest: true}}
		r.parameters(main)
	}
	if comp.Continues != nil {
		r.adopt(comp.Continues)
	}
	r.statements(file.Body)
	if comp.faults == nil {
		r.chooseHomes()
	}
	if comp.Mode.exports() {
		r.export(main.scope)
	}
	return main
}

// chooseHomes gives each of the source's own variables its home, and numbers those that become globals.
func (r *resolver) chooseHomes() {
	var globals []*variable
	for _, v := range r.variables[1:] {
		if v.owner == nil {
			continue
		}
		v.chooseHome(r.Mode != Eval)
		if v.home != inGlobal {
			continue
		}
		// At a prompt, a name that is declared anew keeps its global, so that earlier functions see the new value.
		earlier := v.shadowed
		if v.exported && r.Continues != nil && earlier != nil && !earlier.constant {
			v.global = earlier.global
		} else {
			globals = append(globals, v)
		}
	}
	r.globalCount = len(globals)
	r.firstGlobal = r.environment.NewGlobals(r.globalCount)
	for i, v := range globals {
		v.global = int32(r.firstGlobal + i)
	}
}

func (r *resolver) statements(list []syntax.Stmt) {
	for _, s := range list {
		r.statement(s)
	}
}

// conditionally resolves a statement that may be skipped or repeated.
func (r *resolver) conditionally(s syntax.Stmt) {
	conditional := r.conditional
	r.conditional = true
	r.statement(s)
	r.conditional = conditional
}

func (r *resolver) block(at syntax.At, body []syntax.Stmt) {
	r.inScope(scopeKey{at, blockScope}, func() { r.statements(body) })
}

func (r *resolver) statement(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		r.effect(s.X)
	case *syntax.Var:
		for _, d := range s.List {
			r.declarator(d, s.Const)
		}
	case *syntax.Block:
		r.gated(s, true, func() { r.block(s.At, s.Body) })
	case *syntax.If:
		r.expr(s.Cond)
		r.conditionally(s.Then)
		r.conditionally(s.Else)
	case *syntax.Loop:
		r.gated(s, s.Init == nil, func() { r.loop(s) })
	case *syntax.ForIn:
		r.gated(s, false, func() { r.forIn(s) })
	case *syntax.Switch:
		r.switchStatement(s)
	case *syntax.CaseLabel:
		r.caseLabel(s)
	case *syntax.Fallthrough:
		if r.function.openSwitch == nil {
			r.fault(s.At, "fallthrough is outside any switch")
		}
	case *syntax.Labelled:
		r.conditionally(s.Body)
	case *syntax.Return:
		r.expr(s.Value)
	case *syntax.Throw:
		r.expr(s.Value)
		if s.Value == nil && r.function.catches == 0 {
			r.specifiedFault(s.At, "Can not use throw without expression outside catch clause")
		}
	case *syntax.Try:
		r.gated(s, false, func() { r.try(s) })
	case *syntax.FunctionDecl:
		r.functionDeclaration(s)
	case *syntax.Class:
		r.class(s)
	case *syntax.Mixin:
		r.fault(s.At, "mixin must stand directly in the body of a class or a module")
	case *syntax.Namespace:
		r.gated(s, false, func() { r.namespace(s) })
	case *syntax.Enum:
		r.enum(s)
	case *syntax.Using:
		r.using(s)
	}
}

func (r *resolver) declarator(d syntax.Declarator, constant bool) {
	ident, plain := d.Target.(*syntax.Ident)
	if !plain {
		r.expr(d.Value)
		if d.Type != nil {
			r.fault(d.Type.Name.At, "a pattern cannot have a type")
		}
		r.pattern(d.Target, declaringIf(constant))
		return
	}
	annotation := r.annotation(d.Type)
	v := r.define(ident, d.Value, func() { r.expr(d.Value) })
	v.constant = constant
	v.awaitsValue = constant && d.Value == nil
	if v.written.any {
		v.value = nil
	}
	if annotation != nil {
		v.annotation = annotation
	}
}

func (r *resolver) loop(s *syntax.Loop) {
	passes := func() {
		r.function.loops++
		if s.BodyFirst {
			r.conditionally(s.Body)
			r.expr(s.Cond)
		} else {
			r.expr(s.Cond)
			r.conditionally(s.Body)
		}
		r.effect(s.Post)
		r.function.loops--
	}
	if _, declares := s.Init.(*syntax.Var); !declares {
		r.conditionally(s.Init)
		passes()
		return
	}
	r.inScope(scopeKey{s.At, headerScope}, func() {
		r.statement(s.Init)
		passes()
	})
}

func (r *resolver) forIn(s *syntax.ForIn) {
	r.expr(s.Collection)
	r.function.loops++
	r.inScope(scopeKey{s.At, headerScope}, func() {
		if s.Declares {
			r.pattern(s.Target, declaringIf(s.Const))
		} else {
			r.pattern(s.Target, assigning)
		}
		r.conditionally(s.Body)
	})
	r.function.loops--
}

func (r *resolver) try(s *syntax.Try) {
	r.block(s.Body.At, s.Body.Body)
	if s.Catch != nil {
		r.function.catches++
		r.inScope(scopeKey{s.Catch.At, blockScope}, func() {
			if s.Caught != nil {
				r.pattern(s.Caught, declaring)
			}
			r.statements(s.Catch.Body)
		})
		r.function.catches--
	}
	if s.Finally != nil {
		r.block(s.Finally.At, s.Finally.Body)
	}
}

// openSwitch is a switch whose body is being resolved.
type openSwitch struct {
	labels []*caseLabel
	// gates are the blocks and loops open inside the body. Barred counts what a label cannot stand in.
	gates  []syntax.Stmt
	barred int
}

// caseLabel is a place that a switch jumps to, through the gates around it.
type caseLabel struct {
	node  *syntax.CaseLabel
	gates []syntax.Stmt
}

// gated resolves a statement that may lie in a switch, and notes whether the switch may jump into it.
func (r *resolver) gated(s syntax.Stmt, enterable bool, resolve func()) {
	open := r.function.openSwitch
	switch {
	case open == nil:
		resolve()
	case enterable:
		open.gates = append(open.gates, s)
		resolve()
		open.gates = open.gates[:len(open.gates)-1]
	default:
		open.barred++
		resolve()
		open.barred--
	}
}

func (r *resolver) switchStatement(s *syntax.Switch) {
	r.expr(s.Subject)
	outer := r.function.openSwitch
	open := &openSwitch{}
	r.function.openSwitch = open
	r.block(s.Body.At, s.Body.Body)
	r.function.openSwitch = outer
	hasDefault := false
	for _, label := range open.labels {
		// The labels are evaluated before the body runs, so they are resolved outside its scope.
		r.expr(label.node.Value)
		if label.node.Value != nil {
			continue
		}
		if hasDefault {
			r.fault(label.node.At, "this switch has a default already")
		}
		hasDefault = true
	}
	r.switches[s] = open.labels
}

func (r *resolver) caseLabel(s *syntax.CaseLabel) {
	switch open := r.function.openSwitch; {
	case open == nil:
		r.fault(s.At, "this label is outside any switch")
	case open.barred > 0:
		r.fault(s.At, "a switch cannot jump into a for loop, a try or a namespace")
	default:
		open.labels = append(open.labels, &caseLabel{s, slices.Clone(open.gates)})
	}
}

func (r *resolver) namespace(s *syntax.Namespace) {
	if s.Name != nil {
		r.noteOuter(s.Name.Name)
		if v := r.visible[s.Name.Name]; v != nil && v.namespace && v.scope == r.scope {
			r.namespaces[s] = true
			r.read(s.Name)
		} else {
			r.define(s.Name, nil, func() {}).namespace = true
		}
	}
	r.block(s.At, s.Body)
}

func (r *resolver) enum(s *syntax.Enum) {
	for _, e := range s.List {
		v, again := r.declare(e.Name)
		if again && !v.constant {
			r.fault(e.Name.At, "%s is a variable already", v.name)
		}
		v.constant = true
		v.enumerator = true
		v.conditional = false
		v.value = &syntax.Integer{At: e.Name.At, Value: e.Value}
	}
}

func (r *resolver) using(s *syntax.Using) {
	r.usingCount++
	unit, err := r.unitOf(s.Path, s.Optional, r.source)
	var faults diag.List
	switch {
	case errors.As(err, &faults):
		// Every name that the script would have declared is now missing, so say no more than this.
		r.faults = append(r.faults, slices.DeleteFunc(slices.Clone(faults), r.hasFault)...)
		r.silenced = true
	case err != nil:
		r.fault(s.At, "cannot use %s: %w", s.Path, err)
		r.silenced = true
	case unit != nil:
		r.uses[s] = unit
		r.unit.imports = append(r.unit.imports, unit)
		r.adopt(unit)
	}
}
