package xpath

import (
	"iter"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Pattern is one alternative of a match pattern.
type Pattern struct {
	source, text string
	// segments are the runs of steps between //, from left to right.
	segments    [][]*step
	specificity int
	// usesEnv means that what a step selects cannot be cached.
	usesEnv bool
	strict  *Strict
}

// CompilePattern compiles an XSLT 1.0 pattern into its alternatives, the parts between |. An error is an *Error.
func CompilePattern(source string, options Options) (_ []*Pattern, err error) {
	defer catch(source, &err)
	p := newParser(source, options)
	var alternatives []*Pattern
	for more := true; more; more = p.skip("|") {
		start := p.at
		p.usesEnv = false
		pattern := newPattern(p.pathExpression(), start)
		pattern.source = source
		pattern.text = strings.TrimSpace(source[start:p.at])
		pattern.usesEnv = p.usesEnv
		pattern.strict = options.Strict
		alternatives = append(alternatives, pattern)
	}
	if p.rest() != "" {
		panic(p.expected(`"/", "[", "|" or the end of the pattern`))
	}
	return alternatives, nil
}

func newPattern(e expr, offset int) *Pattern {
	whole, ok := e.(*path)
	if !ok {
		whole = &path{start: &operand{e, offset}}
	}
	var segment []*step
	switch {
	case whole.start != nil:
		segment = append(segment, idStep(whole.start))
	case whole.absolute:
		segment = append(segment, &step{axis: self, test: nodeTest{kind: xmlsrc.RootNode}})
	}
	pattern := &Pattern{}
	for i, s := range whole.steps {
		// The parser leaves // as a step between two others, or folds it into the next as the descendant axis.
		between := s.axis == descendantOrSelf && s.test.anyKind && len(s.predicates) == 0 && i+1 < len(whole.steps)
		if between || s.axis == descendant && !anyPositional(s.predicates) {
			// Every node is below the root, so a leading // says nothing.
			if len(segment) > 0 && (i > 0 || !whole.absolute) {
				pattern.segments = append(pattern.segments, segment)
			}
			segment = nil
			if between {
				continue
			}
			s.axis = child
		}
		if s.axis != child && s.axis != attribute {
			panic(errorf(s.offset, "a pattern can step only to children and attributes").
				withHint("put other axes in a predicate, as in p[preceding-sibling::title]"))
		}
		segment = append(segment, s)
	}
	pattern.segments = append(pattern.segments, segment)
	pattern.specificity = specificity(slices.Concat(pattern.segments...))
	return pattern
}

// idStep turns the start of the pattern id('x') into a test that the node is among those elements.
func idStep(start *operand) *step {
	if !isCall(start.expr, "id") {
		panic(errorf(start.offset, "a pattern must be a path such as section/title or note[@urgent]").
			withHint("put a condition in a predicate: *[...]"))
	}
	return &step{
		axis:       self,
		test:       nodeTest{kind: xmlsrc.ElementNode},
		predicates: []predicate{{expr: &among{*start}}},
	}
}

// among is true of a context node that an expression selects.
type among struct{ set operand }

func (*among) resultType() Type { return BooleanType }

func (a *among) eval(r *run, f focus) Value {
	return Boolean(slices.Contains(r.nodes(a.set.expr, f, a.set.offset), f.node))
}

// specificity packs the counts that [Pattern.Specificity] names into one number, the weightiest in the highest bits.
// Each has eight bits, but for the last, which has three.
func specificity(steps []*step) int {
	predicates, names := 0, 0
	for _, s := range steps {
		predicates += len(s.predicates)
		names += s.test.precision()
	}
	last := steps[len(steps)-1].test.precision()
	const most = 1<<8 - 1
	return min(len(steps)+predicates, most)<<19 | min(predicates, most)<<11 | min(names, most)<<3 | last
}

// precision rises through node(), * and text(), h:*, a name in any namespace, and a name in one.
func (t *nodeTest) precision() int {
	if t.anyKind {
		return 0
	}
	precision := 1
	if t.local != "" {
		precision += 2
	}
	if t.by != anySpace {
		precision++
	}
	return precision
}

// String returns the alternative as written.
func (p *Pattern) String() string { return p.text }

// Specificity is greater for the pattern that says more: the one with more steps and predicates together,
// then with more predicates, then with more names in place of wildcards, then with the more exact last step.
// Only the order means anything.
func (p *Pattern) Specificity() int { return p.specificity }

func (p *Pattern) lastStep() *step {
	segment := p.segments[len(p.segments)-1]
	return segment[len(segment)-1]
}

// LocalName returns the local name that every matching node has, or "" if there is no such name.
func (p *Pattern) LocalName() string { return p.lastStep().test.local }

// RequiredNames yields the local names of the elements on a strict pattern's path,
// less those that have a ? after them.
func (p *Pattern) RequiredNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, segment := range p.segments {
			for _, s := range segment {
				if s.strict != nil && s.test.namesElement() && !yield(s.test.local) {
					return
				}
			}
		}
	}
}

// MatchesKind reports whether the pattern can match nodes of a kind.
func (p *Pattern) MatchesKind(kind xmlsrc.Kind) bool {
	s := p.lastStep()
	return s.reaches(kind) && (s.test.anyKind || s.test.kind == kind)
}

func (s *step) reaches(kind xmlsrc.Kind) bool {
	return s.axis == self || s.axis == child && isChildKind(kind) || s.axis == attribute && kind == xmlsrc.AttributeNode
}

// Match reports whether the pattern matches a node. An error is an *Error.
func (p *Pattern) Match(n *xmlsrc.Node, env *Env) (bool, error) {
	if !mayMatch(p.segments[len(p.segments)-1], n) {
		return false, nil
	}
	return p.match(n, env)
}

// AsksOnlyNames reports whether the names of a node and its ancestors decide the match, if the node has no attributes.
func (p *Pattern) AsksOnlyNames() bool {
	if tests := p.lastStep().predicates; len(tests) > 0 && tests[0].needsAttribute() {
		return true
	}
	for _, segment := range p.segments {
		if slices.ContainsFunc(segment, func(s *step) bool { return len(s.predicates) > 0 }) {
			return false
		}
	}
	return true
}

// mayMatch rules most nodes out by names and by their lack of attributes, before any predicate is evaluated.
func mayMatch(steps []*step, n *xmlsrc.Node) bool {
	for _, s := range slices.Backward(steps) {
		if n == nil || !s.test.accepts(n) {
			return false
		}
		if len(s.predicates) > 0 && s.predicates[0].needsAttribute() && !n.HasAttributes() {
			return false
		}
		n = n.Parent()
	}
	return true
}

func (p *predicate) needsAttribute() bool {
	test, isPath := p.expr.(*path)
	return isPath && test.start == nil && !test.absolute && len(test.steps) > 0 && test.steps[0].axis == attribute
}

func (p *Pattern) match(n *xmlsrc.Node, env *Env) (_ bool, err error) {
	defer catch(p.source, &err)
	m := matcher{pattern: p, env: env, current: n}
	above, ok := m.segment(p.segments[len(p.segments)-1], n)
	// The nearest ancestor that fits a segment leaves the most for those on its left, so nothing is tried twice.
	for i := len(p.segments) - 2; i >= 0 && ok; i-- {
		candidate := above
		for ok = false; !ok && candidate != nil; candidate = candidate.Parent() {
			above, ok = m.segment(p.segments[i], candidate)
		}
	}
	if env != nil && m.run != nil {
		env.spare = m.run
	}
	return ok, nil
}

type matcher struct {
	pattern *Pattern
	env     *Env
	current *xmlsrc.Node
	run     *run // made for the first predicate, which most patterns lack
}

// segment matches steps from the right against a node and its ancestors, and returns the next ancestor.
func (m *matcher) segment(steps []*step, n *xmlsrc.Node) (above *xmlsrc.Node, ok bool) {
	for _, s := range slices.Backward(steps) {
		if n == nil || !s.reaches(n.Kind()) || !s.test.accepts(n) || len(s.predicates) > 0 && !m.predicates(s, n) {
			return nil, false
		}
		n = n.Parent()
	}
	return n, true
}

func (m *matcher) predicates(s *step, n *xmlsrc.Node) bool {
	if m.run == nil {
		m.run = newRun(m.current, m.env, m.pattern.strict)
	}
	if !anyPositional(s.predicates) {
		return s.passes(m.run, n, s.predicates)
	}
	if n.Parent() == nil {
		return len(m.run.filter([]*xmlsrc.Node{n}, s.predicates)) > 0
	}
	_, found := slices.BinarySearchFunc(m.selected(s, n.Parent()), n, xmlsrc.Compare)
	return found
}

// selection is what a step selected from a parent, at one revision of its document.
type selection struct {
	nodes    []*xmlsrc.Node
	revision uint64
}

// selected remembers a long count, so that tr[position() mod 2 = 0] counts a table's rows once and not for each row.
func (m *matcher) selected(s *step, parent *xmlsrc.Node) []*xmlsrc.Node {
	if m.env == nil || m.pattern.usesEnv {
		return s.appendFrom(m.run, nil, parent)
	}
	key := selectionKey{step: s, from: parent}
	revision := parent.Document().Revision()
	if known, ok := m.env.selections[key]; ok && known.revision == revision {
		return known.nodes
	}
	const worthKeeping = 32
	before := m.run.work
	nodes := s.appendFrom(m.run, nil, parent)
	if m.run.work-before > worthKeeping {
		if m.env.selections == nil {
			m.env.selections = map[selectionKey]selection{}
		}
		m.env.selections[key] = selection{nodes, revision}
	}
	return nodes
}
