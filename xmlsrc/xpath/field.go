package xpath

import "github.com/kitty-typeset/kitty/xmlsrc"

// Most of what a layout asks is a bare name, such as price or @id, and most often the node is there.
// Finding it then needs none of the machinery of an evaluation.

// fieldOf returns the step of an expression that only names a child or an attribute, or nil.
func fieldOf(e expr) *step {
	p, isPath := e.(*path)
	if !isPath || p.start != nil || p.absolute || len(p.steps) != 1 {
		return nil
	}
	s := p.steps[0]
	isNamed := !s.test.anyKind && s.test.local != "" && s.test.kind == s.axis.principal()
	if !isNamed || len(s.predicates) > 0 || s.axis != child && s.axis != attribute {
		return nil
	}
	return s
}

// Field returns the first node that the expression selects, if it is a bare name and that is plain to see.
// Otherwise it returns nil, and only an evaluation can tell whether there is no such node, or a fault.
func (e *Expr) Field(from *xmlsrc.Node) *xmlsrc.Node {
	s := e.field
	switch {
	case s == nil || from.Document().IsPart() && s.reachesWithheld(from):
	case s.axis == attribute:
		for a := range from.Attributes() {
			if s.test.accepts(a) {
				return a
			}
		}
	default:
		first := from.FirstChild().SeekElement(s.test.local, false)
		if first != nil && s.test.accepts(first) && !first.IsPartial() {
			return first
		}
	}
	return nil
}

// NextField returns the node that the expression selects after one that Field or NextField has given, or nil.
func (e *Expr) NextField(previous *xmlsrc.Node) *xmlsrc.Node {
	s := e.field
	if s.axis == attribute {
		passed := false
		for a := range previous.Parent().Attributes() {
			if passed && s.test.accepts(a) {
				return a
			}
			passed = passed || a == previous
		}
		return nil
	}
	next := previous.NextSibling().SeekElement(s.test.local, false)
	for next != nil && !s.test.accepts(next) {
		next = next.NextSibling().SeekElement(s.test.local, false)
	}
	return next
}
