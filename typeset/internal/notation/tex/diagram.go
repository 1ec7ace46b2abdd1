package tex

import "github.com/kitty-typeset/kitty/layout/content/formula"

// The least lengths of a diagram's arrows, in ems.
const (
	levelArrow   = 2.5
	uprightArrow = 1.8
)

// diagram reads amscd's environment. Objects are in the even columns, and level arrows in the odd ones.
func (p *parser) diagram(begin token) formula.Node {
	table := &formula.Table{Strut: strut}
	row := formula.TableRow{}
	for {
		object, end := p.diagramPart(begin, '@')
		row.Cells = append(row.Cells, formula.Cell{Body: &formula.Styled{Style: formula.DisplayStyle, Body: object}})
		// An upright arrow shares the cell of the object before it, and leaves the next column empty.
		if end.char == '@' {
			if arrow, isUpright := p.diagramArrow(end); isUpright {
				row.Cells[len(row.Cells)-1] = formula.Cell{Body: formula.Row{object, arrow}}
				row.Cells = append(row.Cells, formula.Cell{})
			} else {
				row.Cells = append(row.Cells, formula.Cell{Body: arrow})
			}
			continue
		}
		if len(row.Cells) > 1 || object != nil {
			table.Rows = append(table.Rows, row)
		}
		if !isRowEnd(end) {
			return table
		}
		row = formula.TableRow{Gap: formula.Length{Em: jot}}
	}
}

// diagramPart reads as far as a character, or the end of the row.
func (p *parser) diagramPart(begin token, until rune) (formula.Node, token) {
	var tokens []token
	for {
		switch t := p.take(); {
		case t.name == "end":
			p.boundary(t)
		case t.char == until, isRowEnd(t), t.name == endPrefix+"CD":
			p.spend(len(tokens), t)
			p.putBackGroup(tokens, t)
			return p.field(begin), t
		case t.char == '{':
			tokens = append(tokens, t)
			tokens = append(tokens, p.restOfGroup(t)...)
		case t.char == endOfText, t.char == '}':
			p.fail(begin, "", `no \end{CD} closes this environment`)
		default:
			tokens = append(tokens, t)
		}
	}
}

// diagramArrows has the sign for each character that may follow @.
var diagramArrows = [...]string{'>': "→", '<': "←", '=': "=", 'V': "↓", 'A': "↑", '|': "‖"}

// diagramArrow reads what follows an @, such as >f>g>, which has a label on each side.
func (p *parser) diagramArrow(at token) (arrow formula.Node, isUpright bool) {
	kind := p.takeNonSpace().char
	var labels [2]formula.Node
	if kind == '>' || kind == '<' || kind == 'V' || kind == 'A' {
		for i := range labels {
			var end token
			labels[i], end = p.diagramPart(at, kind)
			if end.char != kind {
				p.fail(at, "", "this arrow needs %c three times", kind)
			}
		}
	}
	switch kind {
	case '>', '<', '=':
		space := &formula.Space{Width: formula.Mu(5)}
		shaft := &formula.Symbol{Text: diagramArrows[kind], Wide: true, Least: levelArrow}
		labelled := &formula.Scripts{Base: shaft, Sup: labels[0], Sub: labels[1], Limits: formula.Stacked}
		return formula.Row{space, labelled, space}, false
	case 'V', 'A', '|':
		beside := func(label formula.Node, shift float32) formula.Node {
			small := &formula.Styled{Style: formula.ScriptStyle, Body: label}
			// The label has no width, so that the arrow stays in the middle of its column.
			return &formula.Padded{
				Body:  small,
				Width: new(formula.Extent),
				Shift: formula.Extent{Times: shift},
				Raise: formula.Length{Em: 0.08},
			}
		}
		shaft := &formula.Delimiter{Text: diagramArrows[kind], Size: formula.Length{Em: uprightArrow}}
		return formula.Row{beside(labels[0], -1), shaft, beside(labels[1], 0)}, true
	case '.':
		return nil, false
	}
	p.fail(at, "the arrows are @>>>, @<<<, @VVV, @AAA, @=, @| and @.", "@ begins no arrow here")
	return nil, false
}
