package compile

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// switching is a switch whose body is being generated.
//
// No jump may land inside a loop or skip the start of a scope. So the way to a label that lies in one leads from
// gate to gate: the goal register says which label is wanted, and each gate, once entered, sends control on.
type switching struct {
	enclosure *enclosure
	labels    []*caseLabel
	places    map[syntax.Stmt]*label
	goal      operand
	breaks    bool // the current clause does not run on into the next
}

func (s *switching) place(statement syntax.Stmt) *label {
	if s.places[statement] == nil {
		s.places[statement] = &label{}
	}
	return s.places[statement]
}

// stop returns the place that the way to a label reaches after so many gates.
func (s *switching) stop(l *caseLabel, passed int) *label {
	if passed < len(l.gates) {
		return s.place(l.gates[passed])
	}
	return s.place(l.node)
}

func (g *generator) switchStatement(s *syntax.Switch, e *enclosure) {
	outer, mark := g.switching, g.top
	subject := g.push(s.Subject)
	current := &switching{enclosure: e, labels: g.switches[s], places: map[syntax.Stmt]*label{}}
	if slices.ContainsFunc(current.labels, func(l *caseLabel) bool { return len(l.gates) > 0 }) {
		current.goal = g.pushValue(g.null())
	}
	g.scoped(scopeKey{s.Body.At, blockScope}, func() {
		g.dispatch(current, subject)
		g.switching = current
		g.within(e, func() { g.statements(s.Body.Body) })
	})
	g.switching, g.top = outer, mark
}

// dispatch tries the labels that are constants, then the others, then the default.
func (g *generator) dispatch(s *switching, subject operand) {
	round := func(l *caseLabel) int {
		switch {
		case l.node.Value == nil:
			return 2
		case !g.isConstant(l.node.Value):
			return 1
		}
		return 0
	}
	for current := range 3 {
		for number, l := range s.labels {
			if round(l) != current {
				continue
			}
			var other label
			if g.testLabel(l.node.Value, subject, &other); len(l.gates) > 0 {
				g.move(s.goal, g.integer(number+1))
			}
			g.goTo(s.stop(l, 0))
			g.bind(&other)
		}
	}
	g.goTo(&s.enclosure.end)
}

func (g *generator) isConstant(x syntax.Expr) bool {
	ident, named := x.(*syntax.Ident)
	return g.literalOf(x) != nil && (!named || g.variableOf(ident).constant)
}

func (g *generator) testLabel(value syntax.Expr, subject operand, other *label) {
	mark := g.top
	switch value.(type) {
	case nil:
	case *syntax.Range, *syntax.Regex:
		g.compare(value, subject, other)
	default:
		g.unless(offsetOf(value), bytecode.Equal, g.expr(value, anywhere), subject, other)
	}
	g.top = mark
}

func (g *generator) caseLabel(node *syntax.CaseLabel) {
	s := g.switching
	if s.breaks {
		g.goTo(&s.enclosure.end)
	}
	s.breaks = node.Breaks
	if g.bind(s.place(node)); s.goal != anywhere {
		g.move(s.goal, g.null())
	}
}

// arriveAt marks the start of a block or a loop, which may be a gate.
func (g *generator) arriveAt(gate syntax.Stmt) {
	if s := g.switching; s != nil && s.goal != anywhere {
		g.bind(s.place(gate))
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
			g.unless(g.at, bytecode.NotEqual, s.goal, g.integer(number+1), s.stop(l, index+1))
		}
	}
}
