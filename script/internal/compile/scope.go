package compile

import (
	"fmt"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

const constAssigned = "Can not assign a value to the 'const' variable"

func (r *resolver) openScope() *scope {
	r.scope = &scope{parent: r.scope, owner: r.function, loops: r.function.loops}
	return r.scope
}

func (r *resolver) closeScope() {
	for i := len(r.scope.names) - 1; i >= 0; i-- {
		v := r.scope.names[i]
		r.visible[v.name] = v.shadowed
	}
	r.scope = r.scope.parent
}

// inScope resolves something in a scope of its own.
func (r *resolver) inScope(key scopeKey, resolve func()) {
	s := r.openScope()
	conditional := r.conditional
	r.conditional = r.function.openSwitch != nil
	resolve()
	r.conditional = conditional
	r.closeScope()
	if s.variables != nil {
		r.scopes[key] = s
	}
}

// addVariable gives a variable the number by which the tree's names refer to it.
func (r *resolver) addVariable(v *variable) *variable {
	v.binding = int32(len(r.variables))
	r.variables = append(r.variables, v)
	return v
}

// newVariable makes a variable that a scope keeps, and that no name means yet.
func (r *resolver) newVariable(s *scope, name string) *variable {
	v := r.addVariable(&variable{name: name, owner: s.owner, scope: s, loops: s.loops})
	s.variables = append(s.variables, v)
	return v
}

// makeVisible makes the variable's name mean it until the current scope closes.
func (r *resolver) makeVisible(v *variable) {
	v.shadowed = r.visible[v.name]
	r.visible[v.name] = v
	r.scope.names = append(r.scope.names, v)
}

// declare returns the scope's variable of that name, and whether it had one already.
func (r *resolver) declare(ident *syntax.Ident) (v *variable, again bool) {
	v = r.visible[ident.Name]
	if v != nil && v.scope == r.scope && !v.imported && v.methodOf == nil {
		ident.Binding = v.binding
		if v.constant {
			r.specifiedFault(ident.At, "Symbol(%s) has been already declared as 'const'", v.name)
		}
		return v, true
	}
	if early := r.unknown[ident.Name]; early != nil && r.scope.owner.node.Offset() <= early.Pos.Offset {
		const hint = "%s is declared further down: move that up, or write var %[1]s; above both"
		early.WithHint(fmt.Sprintf(hint, ident.Name))
	}
	v = r.newVariable(r.scope, ident.Name)
	v.conditional = r.conditional
	v.exported = r.Mode.exports() && r.scope.parent == nil
	r.makeVisible(v)
	ident.Binding = v.binding
	return v, false
}

// define resolves the declaration of one name, and its initialiser by calling resolveValue.
func (r *resolver) define(ident *syntax.Ident, value syntax.Expr, resolveValue func()) *variable {
	v, again := r.declare(ident)
	if !again {
		v.value = value
		v.initialising = true
	}
	resolveValue()
	r.initialised(v, again)
	return v
}

func (r *resolver) initialised(v *variable, again bool) {
	v.initialising = false
	if again || v.conditional {
		r.noteWrite(v, &v.written)
	}
	v.capturedEarly = v.capturedEarly || v.captured
}

// lookup returns what a name means here: a variable, or else a built-in, or else a method further down the class.
func (r *resolver) lookup(name string) *variable {
	var method *variable
	for v := r.visible[name]; v != nil; v = v.shadowed {
		switch {
		case v.undeclared:
			method = v
		case v.imported:
			r.noteOuter(name)
			return v
		case !v.initialising || v.owner != r.function:
			return v
		}
	}
	r.noteOuter(name)
	if v := r.builtins[name]; v != nil {
		return v
	}
	if index, ok := r.environment.Builtin(name); ok {
		r.builtins[name] = r.addVariable(&variable{name: name, home: inBuiltin, global: int32(index)})
		return r.builtins[name]
	}
	return method
}

// find binds a name that is in use, or returns nil.
func (r *resolver) find(ident *syntax.Ident) *variable {
	v := r.lookup(ident.Name)
	if ident.Name[0] == '_' && (v == nil || v.owner != r.function) {
		if implied := r.impliedVariable(ident); implied != nil {
			v = implied
		}
	}
	if v != nil {
		ident.Binding = v.binding
		r.use(v)
	}
	return v
}

// impliedVariable knows the numbered parameters and the names for the place in the source.
func (r *resolver) impliedVariable(ident *syntax.Ident) *variable {
	var value syntax.Expr
	switch name := ident.Name; {
	case name == "_":
		r.function.placeholders++
		return r.numberedParameter(ident, r.function.placeholders)
	case len(name) == 2 && name[1] >= '1' && name[1] <= '9':
		return r.numberedParameter(ident, int(name[1]-'0'))
	case name == "__FILE__":
		value = &syntax.String{Value: r.source.Name}
	case name == "__FUNC__":
		value = &syntax.String{Value: r.function.name}
	case name == "__LINE__":
		line, _ := r.source.At(ident.Offset()).LineColumn()
		value = &syntax.Integer{Value: int64(line)}
	default:
		return nil
	}
	return r.addVariable(&variable{name: ident.Name, constant: true, value: value, home: nowhere})
}

// numberedParameter returns the parameter that _1 to _9 mean, and adds it if the function does not declare so many.
func (r *resolver) numberedParameter(ident *syntax.Ident, number int) *variable {
	f := r.function
	if f.parent == nil {
		return nil
	}
	declared := len(f.node.Params)
	if declared > 0 && number >= declared && f.node.Params[declared-1].Rest {
		r.fault(ident.At, "%s is among the arguments that ... gathers", ident.Name)
	}
	for len(f.params) < number {
		f.params = append(f.params, r.newVariable(f.scope, ident.Name))
	}
	return f.params[number-1]
}

// use notes that the current function reaches a variable.
func (r *resolver) use(v *variable) {
	if v.owner == nil || v.owner == r.function {
		return
	}
	bySelf := false
	for f := r.function; f != v.owner; f = f.parent {
		if c := f.class; c != nil && c.body == v.owner {
			// All instances share a method, so it can reach a variable of the class's body only through this.
			v.home = inField
			v.field = fieldName(v.name, c.id)
			c.fields[v.field] = true
			return
		}
		bySelf = bySelf || v.value == syntax.Expr(f.node)
	}
	if bySelf {
		v.capturedBySelf = true
		return
	}
	v.captured = true
	v.capturedInLoop = v.capturedInLoop || v.owner.loops > v.loops
}

// noteWrite records an assignment in w, which is the variable's written or its filled.
func (r *resolver) noteWrite(v *variable, w *writes) {
	w.any = true
	w.late = w.late || v.captured || v.owner != r.function
	w.inLoop = w.inLoop || r.function.loops > v.loops
	v.volatile = v.volatile || r.operands > r.outerOperands
}

func (r *resolver) read(ident *syntax.Ident) {
	if r.find(ident) != nil {
		return
	}
	switch ident.Name {
	case "this":
		r.fault(ident.At, "this and @ mean something only inside a class or a module")
	case "super":
		r.fault(ident.At, "super is for calling a method, as super.name(), in a class that has a base")
	default:
		if r.reportsFaults() {
			r.unknown[ident.Name] = r.specifiedFault(ident.At, "Symbol(%s) is not found", ident.Name).
				WithHint(diag.Suggest(ident.Name, r.knownNames))
		}
	}
}

func (r *resolver) knownNames(yield func(string) bool) {
	for name, v := range r.visible {
		if v != nil && !v.initialising && !yield(name) {
			return
		}
	}
	for name := range r.environment.BuiltinNames() {
		if !strings.HasPrefix(name, "$") && !yield(name) {
			return
		}
	}
}

// findOrDeclare binds the name on the left of an assignment, which declares it if it is unknown.
func (r *resolver) findOrDeclare(ident *syntax.Ident) *variable {
	if v := r.find(ident); v != nil {
		return v
	}
	if ident.Name == "this" || ident.Name == "super" {
		r.read(ident)
	}
	v, _ := r.declare(ident)
	v.conditional = true
	return v
}

// write checks and notes an assignment to a variable.
func (r *resolver) write(ident *syntax.Ident, v *variable) {
	switch {
	case v.home == inBuiltin:
		r.fault(ident.At, "%s is built in, and cannot be assigned to", v.name).
			WithHint(fmt.Sprintf("write var %s to declare a variable of that name", v.name))
	case v.methodOf != nil:
		r.fault(ident.At, "%s is a method, and cannot be assigned to", v.name)
	case v.awaitsValue:
		v.awaitsValue = false
	case v.constant:
		r.specifiedFault(ident.At, constAssigned)
	}
	if v.annotation != nil && v.annotation.class != nil {
		r.use(v.annotation.class)
	}
	r.noteWrite(v, &v.written)
}

// adopt makes another unit's variables visible. They are copied because units are shared.
func (r *resolver) adopt(unit *Unit) {
	adopted := make([]variable, 0, len(unit.exports))
	for _, v := range unit.exports {
		adopted = append(adopted, *v)
		v = &adopted[len(adopted)-1]
		v.scope = r.scope
		r.makeVisible(r.addVariable(v))
	}
}

// export records the top-level names, without the tree and the scopes that they came from.
func (r *resolver) export(top *scope) {
	r.unit.exports = make(map[string]*variable, len(top.names))
	for _, v := range top.names {
		exported := &variable{
			name: v.name, home: inGlobal, global: v.global, imported: true, exported: true, constant: v.constant,
			enumerator: v.enumerator, namespace: v.namespace, value: v.literal(),
		}
		if v.annotation != nil && (v.annotation.class == nil || v.annotation.class.home == inGlobal) {
			exported.annotation = v.annotation.detached()
		}
		r.unit.exports[v.name] = exported
	}
}
