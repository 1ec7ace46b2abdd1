package xpath

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Filter is the predicates that end a path, for elements that come one at a time and cannot see each other.
// It counts their positions, and so serves one pass over one document.
type Filter struct {
	source     string
	strict     *Strict
	predicates []predicate
	// parent is that of the last element, and positions has how many of its children have reached each predicate.
	parent    *xmlsrc.Node
	positions []int
}

// Stream returns the plain path that an expression follows, and the filter that picks among the elements there.
// It reports false unless those can be judged one at a time, as in /export/invoice[total > 0].
func (e *Expr) Stream() (xmlsrc.Path, *Filter, bool) {
	whole, isPath := e.root.(*path)
	names, _, _ := strings.Cut(e.source, "[")
	plain, isPlain := xmlsrc.PlainPath(names)
	// If the steps are more than the names, the first predicate was not on the last step.
	if !isPath || !isPlain || len(whole.steps) != len(plain) {
		return nil, nil, false
	}
	predicates := whole.steps[len(whole.steps)-1].predicates
	for _, each := range predicates {
		if each.sized || !staysWithin(each.expr) {
			return nil, nil, false
		}
	}
	return plain, &Filter{source: e.source, strict: e.strict, predicates: predicates}, true
}

// Accepts judges the next element at the path. An error is an *Error.
func (f *Filter) Accepts(n *xmlsrc.Node, env *Env) (_ bool, err error) {
	defer catch(f.source, &err)
	if n.Parent() != f.parent {
		f.parent = n.Parent()
		f.positions = make([]int, len(f.predicates))
	}
	r := newRun(n, env, f.strict)
	for i := range f.predicates {
		f.positions[i]++
		if !f.predicates[i].holds(r, focus{node: n, position: f.positions[i]}) {
			return false, nil
		}
	}
	return true, nil
}

// staysWithin reports whether an expression reads nothing outside its context node, but for attributes of ancestors.
func staysWithin(e expr) bool {
	switch e := e.(type) {
	case *literal:
		return true
	case *binary:
		return staysWithin(e.left) && staysWithin(e.right)
	case *union:
		return operandsStayWithin(e.operands)
	case *filtered:
		return staysWithin(e.of.expr) && predicatesStayWithin(e.predicates)
	case *call:
		return e.name != "id" && e.name != "current" && operandsStayWithin(e.args)
	case *path:
		return pathStaysWithin(e)
	default:
		return false
	}
}

func operandsStayWithin(operands []operand) bool {
	return !slices.ContainsFunc(operands, func(each operand) bool { return !staysWithin(each.expr) })
}

func predicatesStayWithin(predicates []predicate) bool {
	return !slices.ContainsFunc(predicates, func(each predicate) bool { return !staysWithin(each.expr) })
}

func pathStaysWithin(p *path) bool {
	if p.absolute || p.start != nil && !staysWithin(p.start.expr) {
		return false
	}
	// An ancestor lacks most of its content, so a path that has gone up to one must go on to an attribute.
	isAtAncestor := false
	for _, s := range p.steps {
		switch s.axis {
		case parent, ancestor, ancestorOrSelf:
			isAtAncestor = true
		case attribute:
			isAtAncestor = false
		case child, self, descendant, descendantOrSelf:
			if isAtAncestor {
				return false
			}
		default:
			return false
		}
		if isAtAncestor && len(s.predicates) > 0 || !predicatesStayWithin(s.predicates) {
			return false
		}
	}
	return !isAtAncestor
}
