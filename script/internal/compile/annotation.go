package compile

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// kinds is a set of the types that a value may have.
type kinds uint16

const (
	nullKind kinds = 1 << iota
	booleanKind
	integerKind
	doubleKind
	stringKind
	binaryKind
	functionKind
	arrayKind
	objectKind

	numberKinds = integerKind | doubleKind
	anyKind     = objectKind<<1 - 1
)

var kindNames = [...]string{
	"null", "a boolean", "an integer", "a double", "a string", "a binary", "a function", "an array", "an object",
}

func (k kinds) String() string {
	var names []string
	for i, name := range kindNames {
		kind := kinds(1) << i
		// Null is named only if it is all that the set has.
		if k&kind != 0 && (kind != nullKind || k == nullKind) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// annotation is a resolved type.
type annotation struct {
	spelling string
	// holds is what a variable of the type may hold. A double converts an integer, and a boolean 0 or 1.
	holds kinds
	test  bytecode.TypeTest
	class *variable
}

var builtInTypes = [...]struct {
	names []string
	holds kinds
	test  bytecode.TypeTest
}{
	{[]string{"int", "integer", "int64", "big", "bigint"}, integerKind, bytecode.IsInteger},
	{[]string{"dbl", "double", "real"}, doubleKind, bytecode.IsDouble},
	{[]string{"num", "number"}, numberKinds, bytecode.IsNumber},
	{[]string{"str", "string"}, stringKind, bytecode.IsString},
	{[]string{"bool", "boolean"}, booleanKind, bytecode.IsBoolean},
	{[]string{"bin", "binary"}, binaryKind | nullKind, bytecode.IsBinary},
	{[]string{"func", "function", "native"}, functionKind | nullKind, bytecode.IsFunction},
	{[]string{"ary", "array"}, arrayKind | nullKind, bytecode.IsArray},
	{[]string{"obj", "object"}, objectKind | arrayKind | nullKind, bytecode.IsObject},
	{[]string{"any"}, anyKind, bytecode.IsDefined},
}

func typeNames(yield func(string) bool) {
	for _, t := range builtInTypes {
		for _, name := range t.names {
			if !yield(name) {
				return
			}
		}
	}
}

// annotation resolves the name of a class in a type. It returns nil for no type.
func (r *resolver) annotation(t *syntax.Type) *annotation {
	if t == nil {
		return nil
	}
	if builtInType(t.Name.Name) == nil && r.find(t.Name) == nil {
		r.fault(t.Name.At, "%s is neither a type nor a class", t.Name.Name).
			WithHint(diag.Suggest(t.Name.Name, typeNames))
		return nil
	}
	return r.annotationOf(t)
}

func (comp *compilation) annotationOf(t *syntax.Type) *annotation {
	a := builtInType(t.Name.Name)
	switch {
	case t.Dimensions > 0:
		a = builtInType("array")
		a.spelling = t.Name.Name + strings.Repeat("[]", t.Dimensions)
	case a == nil:
		a = &annotation{spelling: t.Name.Name, holds: objectKind | nullKind, class: comp.variableOf(t.Name)}
	}
	return a
}

func builtInType(spelling string) *annotation {
	for _, t := range builtInTypes {
		if slices.Contains(t.names, spelling) {
			return &annotation{spelling: spelling, holds: t.holds, test: t.test}
		}
	}
	return nil
}

// detached returns a copy that another source can use, given that the class is in a global.
func (a *annotation) detached() *annotation {
	copied := *a
	if a.class != nil {
		copied.class = &variable{name: a.class.name, home: inGlobal, global: a.class.global}
	}
	return &copied
}

// accepts returns what may be assigned to the type, which includes what it converts.
func (a *annotation) accepts() kinds {
	if a.holds == doubleKind || a.holds == booleanKind {
		return a.holds | integerKind
	}
	return a.holds
}

// kindsOf returns what is known of an expression's type before it runs.
func (comp *compilation) kindsOf(x syntax.Expr) kinds {
	switch x := x.(type) {
	case nil, *syntax.Null:
		return nullKind
	case *syntax.Bool:
		return booleanKind
	case *syntax.Integer, *syntax.BigInteger:
		return integerKind
	case *syntax.Double:
		return doubleKind
	case *syntax.String, *syntax.Interpolation:
		return stringKind
	case *syntax.Bytes:
		return binaryKind
	case *syntax.Function:
		return functionKind
	case *syntax.Array:
		return arrayKind
	case *syntax.Object, *syntax.Range, *syntax.Regex:
		return objectKind
	case *syntax.Cast:
		return comp.annotationOf(x.Type).holds
	case *syntax.Conditional:
		return comp.kindsOf(x.Then) | comp.kindsOf(x.Else)
	case *syntax.Binary:
		return comp.kindsOfOperation(x)
	case *syntax.Ident:
		v := comp.variableOf(x)
		if v.annotation != nil {
			return v.annotation.holds | v.kindsWhenUnset()
		}
		if literal := v.literal(); literal != nil {
			return comp.kindsOf(literal)
		}
	case *syntax.Call:
		if f := comp.knownFunction(x.Callee); f != nil && f.result != nil && !x.New {
			return f.result.holds
		}
	}
	return anyKind
}

// kindsWhenUnset allows for a typed variable that was declared without a value.
func (v *variable) kindsWhenUnset() kinds {
	if v.parameter || v.value != nil && !v.conditional {
		return 0
	}
	return nullKind
}

func (comp *compilation) kindsOfOperation(x *syntax.Binary) kinds {
	if x.Op != syntax.Plus && x.Op != syntax.Minus && x.Op != syntax.Star {
		return anyKind
	}
	left := comp.kindsOf(x.X)
	if left == stringKind && x.Op == syntax.Plus {
		return stringKind
	}
	switch right := comp.kindsOf(x.Y); {
	case (left|right)&^numberKinds != 0:
		return anyKind
	case left == doubleKind || right == doubleKind:
		return doubleKind
	default:
		return left | right
	}
}

// knownFunction returns the function that a callee always is, or nil.
func (comp *compilation) knownFunction(callee syntax.Expr) *function {
	if ident, ok := callee.(*syntax.Ident); ok {
		v := comp.variableOf(ident)
		if node, ok := v.value.(*syntax.Function); ok && !v.written.any {
			return comp.functions[node]
		}
	}
	return nil
}

// checkStatically reports a value that can never have a type, and returns what is known of it.
func (comp *compilation) checkStatically(a *annotation, x syntax.Expr, what string) kinds {
	known := comp.kindsOf(x)
	common := known & a.accepts()
	// That both sides may be null is no reason to accept a value that is otherwise of the wrong type.
	if common == 0 || common == nullKind && known != nullKind {
		comp.fault(offsetOf(x), "%s must be %s, but this is %s", what, a.spelling, known)
	}
	return known
}

func (g *generator) checkArguments(call *syntax.Call) {
	f := g.knownFunction(call.Callee)
	if f == nil || call.New {
		return
	}
	for i, arg := range call.Args[:min(len(call.Args), len(f.params))] {
		if _, spread := arg.(*syntax.Spread); spread {
			return
		}
		if param := f.params[i]; param.annotation != nil {
			g.checkStatically(param.annotation, arg, param.name+" of "+f.name)
		}
	}
}

// checked evaluates an expression that must have a type.
func (g *generator) checked(a *annotation, x syntax.Expr, what string) operand {
	if known := g.checkStatically(a, x, what); known&^a.holds == 0 && a.class == nil {
		return g.expr(x, anywhere)
	}
	value := g.push(x)
	g.check(a, value, what, offsetOf(x))
	return value
}

// check makes sure at run time that a register holds a type, or can be converted to it.
func (g *generator) check(a *annotation, value operand, what string, at syntax.At) {
	if a.holds == anyKind {
		return
	}
	var done label
	mark := g.top
	if a.holds&nullKind != 0 {
		g.jump(bytecode.JumpIfNull, value, &done)
	}
	if a.class != nil {
		class := g.load(a.class, anywhere, at)
		g.callBuiltin(at, "$checkClass", anywhere, value, class, g.text(what), g.text(a.spelling))
	} else {
		g.jump(bytecode.JumpIfTrue, g.is(value, a.test), &done)
		g.callBuiltin(at, "$coerce", value, value, g.integer(int(a.test)), g.text(what), g.text(a.spelling))
	}
	g.top = mark
	g.bind(&done)
}

func (g *generator) cast(x *syntax.Cast, dst operand) operand {
	mark := g.top
	switch a := g.annotationOf(x.Type); a.holds {
	case integerKind:
		return g.invoke(x.At, g.push(x.X), "toInt", dst)
	case doubleKind:
		return g.invoke(x.At, g.push(x.X), "toDouble", dst)
	case stringKind:
		return g.operation(x.At, bytecode.Add, mark, dst, g.text(""), g.expr(x.X, anywhere))
	default:
		return g.deliver(mark, dst, g.checked(a, x.X, "the value"))
	}
}
