package xpath

import (
	"slices"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// path is a location path. It starts from what start gives, or else from the root or the context node.
type path struct {
	start    *operand
	absolute bool
	steps    []*step
	// repeated is set inside a predicate, where the path is evaluated again and again.
	repeated bool
	// usesEnv says that the result may depend on more than the document.
	usesEnv bool
}

func (*path) resultType() Type { return NodeSetType }

// selectionKey names what a step, or the path that it ends, selects from a node.
type selectionKey struct {
	step *step
	from *xmlsrc.Node
}

func (p *path) isCached() bool { return p.absolute && p.repeated && len(p.steps) > 0 }

func (p *path) eval(r *run, f focus) Value {
	if !p.isCached() {
		return Value{nodes: p.follow(r, f, p.steps)}
	}
	return Value{nodes: p.cached(r, f).nodes}
}

func (p *path) origin(f focus) *xmlsrc.Node {
	if p.absolute {
		return f.node.Top()
	}
	return f.node
}

func (p *path) follow(r *run, f focus, steps []*step) []*xmlsrc.Node {
	var nodes []*xmlsrc.Node
	switch {
	case p.start != nil:
		nodes = r.nodes(p.start.expr, f, p.start.offset)
	case len(steps) == 0:
		return []*xmlsrc.Node{p.origin(f)}
	default:
		nodes = steps[0].listFrom(r, p.origin(f))
		steps = steps[1:]
	}
	for _, s := range steps {
		nodes = s.selectFrom(r, nodes)
	}
	return nodes
}

// any reports whether the path selects a node that is wanted, and stops at the first.
func (p *path) any(r *run, f focus, wanted func(*xmlsrc.Node) bool) bool {
	if len(p.steps) == 0 || p.isCached() {
		return slices.ContainsFunc(p.eval(r, f).nodes, wanted)
	}
	last := len(p.steps) - 1
	contexts := []*xmlsrc.Node{p.origin(f)}
	if last > 0 || p.start != nil {
		contexts = p.steps[last].essential(p.follow(r, f, p.steps[:last]))
	}
	found := false
	for i := 0; i < len(contexts) && !found; i++ {
		p.steps[last].walk(r, contexts[i], func(n *xmlsrc.Node) bool {
			found = wanted(n)
			return !found
		})
	}
	return found
}

// namesField reports whether the path ends in a bare name, as order/paid does. Only then is it a question
// about the field's value, which for JSON's false is no; paid[. = 'false'] and self::paid ask for the element.
func (p *path) namesField() bool {
	if len(p.steps) == 0 {
		return false
	}
	last := p.steps[len(p.steps)-1]
	return last.test.namesElement() && last.axis != self && len(last.predicates) == 0
}

type step struct {
	axis       axis
	test       nodeTest
	predicates []predicate
	offset     int
	// stable is how many of the first predicates depend on the node alone, and lookup is the next if it is one.
	stable int
	lookup *lookup
	// strict is set if the step has a name whose spelling is to be checked.
	strict *Strict
}

type predicate struct {
	expr
	// positional says that the result may depend on the position, and sized that it depends on last().
	positional, sized bool
	usesEnv           bool
	// last marks [last()] and [position() = last()].
	last bool
	// bound, if it gives a number, is a position after which no node passes.
	bound expr
}

func (p *predicate) holds(r *run, f focus) bool {
	if !p.positional {
		return r.truth(p.expr, f)
	}
	v := p.eval(r, f)
	if v.typ == NumberType {
		return v.number == float64(f.position)
	}
	return v.Boolean()
}

func (p *predicate) endsAt(r *run, position int) bool {
	if p.bound == nil {
		return false
	}
	v := p.bound.eval(r, focus{})
	return v.typ == NumberType && float64(position) >= v.number
}

func anyPositional(predicates []predicate) bool {
	for i := range predicates {
		if predicates[i].positional {
			return true
		}
	}
	return false
}

func (s *step) essential(contexts []*xmlsrc.Node) []*xmlsrc.Node {
	if len(contexts) < 2 || anyPositional(s.predicates) {
		return contexts
	}
	return s.axis.essential(contexts)
}

func (s *step) selectFrom(r *run, contexts []*xmlsrc.Node) []*xmlsrc.Node {
	var all collector
	contexts = s.essential(contexts)
	if len(contexts) == 1 {
		return s.listFrom(r, contexts[0])
	}
	for _, n := range contexts {
		all.nodes = s.appendFrom(r, all.nodes, n)
		all.trim()
	}
	return inDocumentOrder(all.nodes)
}

// appendFrom appends what the step selects from one node, in document order.
func (s *step) appendFrom(r *run, nodes []*xmlsrc.Node, from *xmlsrc.Node) []*xmlsrc.Node {
	start := len(nodes)
	s.walk(r, from, func(n *xmlsrc.Node) bool {
		nodes = append(nodes, n)
		return true
	})
	if s.axis.isReverse() {
		slices.Reverse(nodes[start:])
	}
	return nodes
}

// walk visits what the step selects from one node, nearest first.
// It lists the whole axis only if a predicate needs its size.
func (s *step) walk(r *run, from *xmlsrc.Node, visit visitor) {
	r.spend(1)
	if from.Document().IsPart() && s.reachesWithheld(from) {
		panic(withheld(s.offset))
	}
	if s.strict != nil {
		s.checkSpelling(from)
	}
	if s.axis == child && s.isRespelt(from) {
		respelt := *s
		respelt.test.local = from.ChildSpelling(s.test.local)
		s = &respelt
	}
	// The early predicates come before the first that uses last(), and can be applied as the nodes come.
	sized := 0
	for sized < len(s.predicates) && !s.predicates[sized].sized {
		sized++
	}
	early, late := s.predicates[:sized], s.predicates[sized:]
	if len(late) == 0 {
		s.stream(r, from, early, visit)
		return
	}
	var nodes []*xmlsrc.Node
	amongSiblings := s.axis == child || s.axis == followingSibling || s.axis == precedingSibling
	if late[0].last && !anyPositional(early) && amongSiblings {
		nodes = s.farthestSibling(r, from, early)
	} else {
		s.stream(r, from, early, func(n *xmlsrc.Node) bool {
			nodes = append(nodes, n)
			return true
		})
	}
	visitAll(r.filter(nodes, late), visit)
}

// isRespelt reports whether a row of CSV has the step's name in another letter case.
func (s *step) isRespelt(from *xmlsrc.Node) bool {
	return s.test.namesElement() && from.ChildSpelling(s.test.local) != s.test.local
}

// stream applies the first predicates, which need no size, as the nodes come, and stops once no more can pass.
func (s *step) stream(r *run, from *xmlsrc.Node, predicates []predicate, visit visitor) {
	known, rest, isKnown := s.cached(r, from)
	if isKnown {
		predicates = predicates[len(s.predicates)-len(rest):]
	}
	positions := make([]int, len(predicates))
	offer := func(n *xmlsrc.Node) bool {
		more := true
		for i := range predicates {
			positions[i]++
			more = more && !predicates[i].endsAt(r, positions[i])
			if !predicates[i].holds(r, focus{node: n, position: positions[i]}) {
				return more
			}
		}
		return visit(n) && more
	}
	if isKnown {
		s.visitCached(r, from, known, offer)
	} else if s.along(r, from, offer) > longWalk {
		s.noteLongWalk(r, from)
	}
}

// farthestSibling finds the last node on a child or sibling axis by starting at the far end.
func (s *step) farthestSibling(r *run, from *xmlsrc.Node, predicates []predicate) (found []*xmlsrc.Node) {
	container := from
	backward := s.axis != precedingSibling
	if s.axis != child {
		container = from.Parent()
		if container == nil || !isChildKind(from.Kind()) {
			return nil
		}
	}
	start := container.FirstChild()
	if backward {
		start = container.LastChild()
	}
	s.siblings(start, backward, func(n *xmlsrc.Node) bool {
		if n == from || (xmlsrc.Compare(n, from) > 0) != backward {
			return false
		}
		if s.passes(r, n, predicates) {
			found = append(found, n)
		}
		return found == nil
	})
	return found
}

// passes applies the node test, and predicates that are not positional.
func (s *step) passes(r *run, n *xmlsrc.Node, predicates []predicate) bool {
	r.spend(1)
	if !s.test.accepts(n) {
		return false
	}
	for i := range predicates {
		if !predicates[i].holds(r, focus{node: n}) {
			return false
		}
	}
	return true
}

// filter applies predicates to a list, which it leaves as it is.
func (r *run) filter(nodes []*xmlsrc.Node, predicates []predicate) []*xmlsrc.Node {
	for i := range predicates {
		var kept []*xmlsrc.Node
		for index, n := range nodes {
			r.spend(1)
			if predicates[i].holds(r, focus{node: n, position: index + 1, size: len(nodes)}) {
				kept = append(kept, n)
			}
			if predicates[i].endsAt(r, index+1) {
				break
			}
		}
		nodes = kept
	}
	return nodes
}

// filtered is an expression with predicates, such as (//a)[1].
type filtered struct {
	of         operand
	predicates []predicate
}

func (*filtered) resultType() Type { return NodeSetType }

func (e *filtered) eval(r *run, f focus) Value {
	return Value{nodes: r.filter(r.nodes(e.of.expr, f, e.of.offset), e.predicates)}
}
