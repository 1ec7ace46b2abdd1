package compile

import (
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// home is where a variable is kept.
type home uint8

const (
	inRegister home = iota
	inCell
	inGlobal
	inField // of the instance, for a class body's variable that methods use
	inBuiltin
	nowhere // a constant that no other source sees
)

// writes sums up where a variable is assigned, its declaration aside.
type writes struct {
	any    bool
	late   bool // after a closure took it, or inside one
	inLoop bool // in a loop that does not make the variable anew
}

// variable is a declared name. The resolver notes how it is used, and from that it gets its home.
type variable struct {
	name     string
	binding  int32
	owner    *function // nil for a built-in and for another source's variable
	scope    *scope
	shadowed *variable // what the name meant before
	loops    int       // how many of the owner's loops were open at the scope's start

	constant    bool
	awaitsValue bool // a const without an initialiser, which one assignment may set
	enumerator  bool
	parameter   bool
	namespace   bool
	imported    bool
	exported    bool
	// conditional is set when the variable can be read although its declaration has not run.
	conditional bool
	// initialising hides the variable from its own initialiser, but not from functions there.
	initialising bool
	// undeclared marks a method further down its class, which a name means only if it means nothing else.
	undeclared bool
	methodOf   *class
	annotation *annotation

	// value is the initialiser, if the declaration has one for this variable alone.
	value syntax.Expr

	captured, capturedInLoop bool
	capturedEarly            bool // before its declaration gave it a value
	capturedBySelf           bool // by the function that is its value
	written                  writes
	// filled are the assignments to its members, which store a new object in it if it is null.
	filled writes
	// volatile is set when an expression assigns it, so that an operand read earlier must be a copy.
	volatile bool

	home     home
	register bytecode.Operand
	global   int32 // or the index of a built-in
	field    string
}

// keepsValue reports whether the variable holds its initialiser's value whenever it is read.
func (v *variable) keepsValue() bool {
	return v.value != nil && !v.conditional && (v.constant || !v.written.any && !v.exported)
}

// literal returns the constant that the variable always holds, or nil.
func (v *variable) literal() syntax.Expr {
	if v.keepsValue() && isLiteral(v.value) && v.annotation == nil {
		return v.value
	}
	return nil
}

// canFill reports whether assigning to a member must first see that the variable is not null.
func (v *variable) canFill() bool {
	if v.constant || v.home == inBuiltin || v.methodOf != nil || v.namespace {
		return false
	}
	return v.value == nil || v.written.any || v.conditional || !makesObject(v.value)
}

// isSelfOf reports whether the variable always holds f, which can then find itself in its own register 0.
func (v *variable) isSelfOf(f *function) bool {
	return v.capturedBySelf && v.value == syntax.Expr(f.node) && v.keepsValue() && v.home != inField
}

// chooseHome chooses a home, once every use of the variable is known.
func (v *variable) chooseHome(hasGlobals bool) {
	if v.filled.any && v.canFill() {
		v.written.any = true
		v.written.late = v.written.late || v.filled.late
		v.written.inLoop = v.written.inLoop || v.filled.inLoop
	}
	if v.capturedBySelf && !v.keepsValue() {
		v.captured = true
		v.capturedEarly = true
	}
	switch {
	case v.exported:
		v.home = inGlobal
	case v.literal() != nil:
		v.home = nowhere
	case v.home == inField || !v.captured:
	// It stays in its field or its register.
	case hasGlobals && v.owner.parent == nil && v.loops == 0:
		// There is only ever one of it, so closures need not capture it.
		v.home = inGlobal
	case v.capturedEarly || v.written.late || v.written.inLoop && v.capturedInLoop:
		// It may change after a closure has captured it, so a copy would go stale.
		v.home = inCell
	}
}

func isLiteral(x syntax.Expr) bool {
	switch x.(type) {
	case *syntax.Null, *syntax.Bool, *syntax.Integer, *syntax.BigInteger, *syntax.Double, *syntax.String:
		return true
	}
	return false
}

func makesObject(x syntax.Expr) bool {
	switch x := x.(type) {
	case *syntax.Array, *syntax.Object, *syntax.Bytes, *syntax.Function:
		return true
	case *syntax.Call:
		return x.New
	}
	return false
}

// scopeKey names a scope by where it begins. A loop's header and a when clause have no brace of their own.
type scopeKey struct {
	at   syntax.At
	kind scopeKind
}

type scopeKind uint8

const (
	blockScope scopeKind = iota
	headerScope
	clauseScope
)

type scope struct {
	parent *scope
	owner  *function
	loops  int
	// variables are kept by this scope; names are visible in it. Methods are kept outside their class.
	variables, names []*variable
}

type function struct {
	node   *syntax.Function
	name   string
	parent *function
	scope  *scope
	// class is set for a class's body and its methods, which have this.
	class  *class
	this   *variable
	params []*variable
	result *annotation

	// While the function is being resolved:
	loops        int
	placeholders int
	catches      int
	openSwitch   *openSwitch
}

// instance returns the this through which the function reaches the members of a class around it.
func (f *function) instance(c *class) *variable {
	for f.class != c {
		f = f.parent
	}
	return f.this
}

type class struct {
	node *syntax.Class
	body *function
	id   int
	// base and mixins hold the parents, which are evaluated once, with the class.
	base       *variable
	mixins     map[syntax.Expr]*variable
	methods    []*syntax.FunctionDecl
	initialize *variable
	fields     map[string]bool
}
