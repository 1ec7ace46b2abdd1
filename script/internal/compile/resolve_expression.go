package compile

import "github.com/kitty-typeset/kitty/script/internal/syntax"

// maxHeight bounds an expression's tree, which a long chain of operators makes tall without any nesting.
const maxHeight = 10_000

// effect resolves an expression whose value is not used, and so is no operand of another.
func (r *resolver) effect(x syntax.Expr) {
	switch x := x.(type) {
	case *syntax.Assign:
		r.assignment(x)
	case *syntax.Step:
		r.target(x.Target)
	case *syntax.Sequence:
		for _, part := range x.List {
			r.effect(part)
		}
	default:
		r.expr(x)
	}
}

func (r *resolver) exprs(list ...syntax.Expr) {
	for _, x := range list {
		r.expr(x)
	}
}

// items resolves a list in which spreads may stand.
func (r *resolver) items(list ...syntax.Expr) {
	for _, x := range list {
		if spread, ok := x.(*syntax.Spread); ok {
			x = spread.X
		}
		r.expr(x)
	}
}

// descend counts one more expression around the current one, and reports whether that is within maxHeight.
func (r *resolver) descend(x syntax.Expr) bool {
	if r.operands == maxHeight {
		r.fault(offsetOf(x), "an expression may chain at most %d operators", maxHeight)
		r.silenced = true
		return false
	}
	r.operands++
	return true
}

func (r *resolver) expr(x syntax.Expr) {
	if x == nil || !r.descend(x) {
		return
	}
	switch x := x.(type) {
	case *syntax.Ident:
		r.read(x)
	case *syntax.Interpolation:
		r.exprs(x.Parts...)
	case *syntax.Regex:
		r.expr(x.Pattern)
	case *syntax.Array:
		r.items(x.Items...)
	case *syntax.Bytes:
		r.items(x.Items...)
	case *syntax.Object:
		for _, field := range x.Fields {
			r.items(field.Key, field.Value)
		}
	case *syntax.Pin:
		r.fault(x.At, "^ pins a value only in a pattern")
	case *syntax.Unary:
		r.expr(x.X)
	case *syntax.Binary:
		r.exprs(x.X, x.Y)
	case *syntax.Range:
		r.exprs(x.From, x.To)
	case *syntax.Assign, *syntax.Step, *syntax.Sequence:
		r.effect(x)
	case *syntax.Conditional:
		r.exprs(x.Cond, x.Then, x.Else)
	case *syntax.Member:
		r.member(x)
	case *syntax.Index:
		r.exprs(x.X, x.Key)
	case *syntax.Call:
		r.expr(x.Callee)
		r.items(x.Args...)
	case *syntax.Cast:
		r.expr(x.X)
		r.annotation(x.Type)
	case *syntax.Yield:
		r.expr(x.Value)
	case *syntax.Case:
		r.caseExpression(x)
	case *syntax.BlockValue:
		open := r.function.openSwitch
		r.function.openSwitch = nil
		r.block(x.At, x.Body)
		r.function.openSwitch = open
	case *syntax.Function:
		r.functionBody(r.newFunction(x, r.function))
	}
	r.operands--
}

func (r *resolver) member(x *syntax.Member) {
	if ident, ok := x.X.(*syntax.Ident); ok && ident.Name == "super" {
		if c := r.function.nearestClass(); c != nil && c.base != nil {
			ident.Binding = c.base.binding
			r.use(c.base)
			return
		}
	}
	r.expr(x.X)
}

func (r *resolver) caseExpression(x *syntax.Case) {
	r.expr(x.Subject)
	for _, clause := range x.Clauses {
		r.inScope(scopeKey{offsetOf(clause.Patterns[0]), clauseScope}, func() {
			r.conditional = true
			for _, pattern := range clause.Patterns {
				r.pattern(pattern, matching)
			}
			r.exprs(clause.Guard, clause.Result)
		})
	}
	r.expr(x.Otherwise)
}

func (r *resolver) assignment(x *syntax.Assign) {
	ident, plain := x.Target.(*syntax.Ident)
	_, isFunction := x.Value.(*syntax.Function)
	switch {
	case plain && (isFunction || x.Op != syntax.Set):
		v := r.findOrDeclare(ident) // first, so that the function can call itself
		r.expr(x.Value)
		r.write(ident, v)
	case x.Op != syntax.Set:
		r.target(x.Target)
		r.expr(x.Value)
	case isPattern(x.Target):
		r.expr(x.Value)
		r.pattern(x.Target, assigning)
	default:
		r.expr(x.Value)
		r.target(x.Target)
	}
}

// target resolves a place that is assigned to.
func (r *resolver) target(x syntax.Expr) {
	switch x := x.(type) {
	case *syntax.Ident:
		r.write(x, r.findOrDeclare(x))
	case *syntax.Member, *syntax.Index:
		r.container(x)
	default:
		r.fault(offsetOf(x), "only a variable, a member or an element can be assigned to")
	}
}

// container resolves the chain of an assignment such as a.b[c] = 1, which makes the links that are missing.
func (r *resolver) container(x syntax.Expr) {
	if !r.descend(x) {
		return
	}
	switch x := x.(type) {
	case *syntax.Ident:
		v := r.findOrDeclare(x)
		volatile := v.volatile // a null that turns into an object upsets no operand
		r.noteWrite(v, &v.filled)
		v.volatile = volatile
	case *syntax.Member:
		if ident, ok := x.X.(*syntax.Ident); ok && ident.Name == "this" {
			if c := r.function.nearestClass(); c != nil {
				c.fields[x.Name] = true
			}
		}
		r.container(x.X)
	case *syntax.Index:
		r.container(x.X)
		r.expr(x.Key)
	default:
		r.expr(x)
	}
	r.operands--
}

// patternMode says what the names in a pattern do.
type patternMode uint8

const (
	assigning patternMode = iota
	declaring
	declaringConst
	matching // as in a when clause, where the value must have the pattern's shape too
)

func declaringIf(constant bool) patternMode {
	if constant {
		return declaringConst
	}
	return declaring
}

func isPattern(x syntax.Expr) bool {
	switch x.(type) {
	case *syntax.Array, *syntax.Object:
		return true
	}
	return false
}

func (r *resolver) pattern(x syntax.Expr, mode patternMode) {
	switch x := x.(type) {
	case *syntax.Ident:
		r.patternName(x, mode)
	case *syntax.Array:
		for i, item := range x.Items {
			if rest, ok := item.(*syntax.Spread); ok {
				item = rest.X
				if i != len(x.Items)-1 {
					r.fault(rest.At, "... must come last in a pattern")
				}
			}
			r.pattern(item, mode)
		}
	case *syntax.Object:
		for _, field := range x.Fields {
			if field.Key == nil {
				r.fault(offsetOf(field.Value), "... cannot stand in an object pattern")
				continue
			}
			r.expr(field.Key)
			r.pattern(field.Value, mode)
		}
	case *syntax.Pin:
		r.expr(x.X)
	case *syntax.Member, *syntax.Index:
		if mode == assigning {
			r.target(x)
		} else {
			r.expr(x)
		}
	case *syntax.Assign:
		r.fault(x.At, "a pattern cannot give a default value").WithHint("use ??= after it")
	default:
		r.expr(x)
	}
}

// patternName leaves _ unbound. A name that stands for a constant is compared, and not bound.
func (r *resolver) patternName(ident *syntax.Ident, mode patternMode) {
	r.noteOuter(ident.Name)
	switch known := r.visible[ident.Name]; {
	case ident.Name == "_":
	case known != nil && known.standsForValue(mode):
		r.read(ident)
	case mode == assigning:
		r.target(ident)
	default:
		v := r.define(ident, nil, func() {})
		v.constant = mode == declaringConst
	}
}

// standsForValue reports whether a pattern compares with the variable, and does not assign to it.
func (v *variable) standsForValue(mode patternMode) bool {
	return v.constant && mode == matching || v.enumerator && mode == assigning
}
