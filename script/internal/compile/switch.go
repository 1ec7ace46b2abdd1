package compile

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// switching is a switch whose body is being generated.
//
// No jump may land inside a loop or skip the start of a scope. A block or a loop that holds a label is therefore a
// gate, which control must enter at its start. The way to such a label leads from gate to gate: the goal register
// says which label is wanted, counting from 1, and each gate, once entered, sends control on.
type switching struct {
	enclosure *enclosure
	labels    []*caseLabel
	targets   map[syntax.Stmt]*label
	goal      operand
	breaks    bool // the current clause does not run on into the next
}

func (s *switching) labelOf(statement syntax.Stmt) *label {
	if s.targets[statement] == nil {
		s.targets[statement] = &label{}
	}
	return s.targets[statement]
}

// nextLabel returns the place that the way to a label reaches after so many gates.
func (s *switching) nextLabel(l *caseLabel, passed int) *label {
	if passed < len(l.gates) {
		return s.labelOf(l.gates[passed])
	}
	return s.labelOf(l.node)
}

func (g *generator) switchStatement(s *syntax.Switch, e *enclosure) {
	outer := g.switching
	mark := g.top
	subject := g.push(s.Subject)
	current := &switching{enclosure: e, labels: g.switches[s], targets: map[syntax.Stmt]*label{}}
	if slices.ContainsFunc(current.labels, func(l *caseLabel) bool { return len(l.gates) > 0 }) {
		current.goal = g.pushValue(g.null())
	}
	g.scoped(scopeKey{s.Body.At, blockScope}, func() {
		g.dispatch(current, subject)
		g.switching = current
		g.within(e, func() { g.statements(s.Body.Body) })
	})
	g.switching = outer
	g.top = mark
}

// labelRank orders the labels of a switch as they are tried.
type labelRank int

const (
	constantLabel labelRank = iota
	computedLabel
	defaultLabel
)

func (g *generator) rankOf(l *caseLabel) labelRank {
	switch {
	case l.node.Value == nil:
		return defaultLabel
	case !g.isConstant(l.node.Value):
		return computedLabel
	}
	return constantLabel
}

// dispatch tries the labels that are constants, then the others, then the default.
func (g *generator) dispatch(s *switching, subject operand) {
	for rank := constantLabel; rank <= defaultLabel; rank++ {
		for number, l := range s.labels {
			if g.rankOf(l) != rank {
				continue
			}
			var other label
			g.testLabel(l.node.Value, subject, &other)
			if len(l.gates) > 0 {
				g.move(s.goal, g.integer(number+1))
			}
			g.goTo(s.nextLabel(l, 0))
			g.bind(&other)
		}
	}
	g.goTo(&s.enclosure.end)
}

func (g *generator) isConstant(x syntax.Expr) bool {
	ident, named := x.(*syntax.Ident)
	return g.literalOf(x) != nil && (!named || g.variableOf(ident).constant)
}

// testLabel jumps to other unless the subject matches a label's value. The default has no value, and always matches.
func (g *generator) testLabel(value syntax.Expr, subject operand, other *label) {
	mark := g.top
	switch value.(type) {
	case nil:
	case *syntax.Range, *syntax.Regex:
		g.compare(value, subject, other)
	default:
		g.jumpUnless(offsetOf(value), bytecode.Equal, g.expr(value, anywhere), subject, other)
	}
	g.top = mark
}

func (g *generator) caseLabel(node *syntax.CaseLabel) {
	s := g.switching
	if s.breaks {
		g.goTo(&s.enclosure.end)
	}
	s.breaks = node.Breaks
	g.bind(s.labelOf(node))
	if s.goal != anywhere {
		g.move(s.goal, g.null())
	}
}

// arriveAt marks the start of a block or a loop, which may be a gate.
func (g *generator) arriveAt(gate syntax.Stmt) {
	if s := g.switching; s != nil && s.goal != anywhere {
		g.bind(s.labelOf(gate))
	}
}

// passThrough sends control on from just inside a gate, if it is on its way to a label.
func (g *generator) passThrough(gate syntax.Stmt) {
	s := g.switching
	if s == nil || s.goal == anywhere {
		return
	}
	for number, l := range s.labels {
		if index := slices.Index(l.gates, gate); index >= 0 {
			g.jumpUnless(g.at, bytecode.NotEqual, s.goal, g.integer(number+1), s.nextLabel(l, index+1))
		}
	}
}
