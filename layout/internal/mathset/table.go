package mathset

import (
	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// In ems: the distance between double rules, and the least between the ink of one row and the next.
const (
	rulePitch = 0.2
	clearance = 0.16
)

// strutHeight is the share of a strut that lies above the baseline, as in LaTeX.
const strutHeight = 0.7

// rows sets each row of a table as a box of the table's width, unless they are staggered. Stacked, they touch.
func (s *Setter) rows(n *formula.Table, c context) []*box {
	cells := make([][]*box, len(n.Rows))
	var widths []Pt
	for i, row := range n.Rows {
		for column, cell := range row.Cells {
			b := s.node(cell.Body, c)
			if cells[i] = append(cells[i], b); column == len(widths) {
				widths = append(widths, 0)
			}
			widths[column] = max(widths[column], b.width)
		}
	}
	starts, rules, width := columns(n, widths, c)
	rows := make([]*box, len(n.Rows))
	for i, row := range n.Rows {
		b := s.newBox()
		for column, cell := range cells[i] {
			spare := widths[column] - cell.width
			if n.Staggered {
				spare = 0
			}
			b.add(cell, starts[column]+[...]Pt{formula.Center: spare / 2, formula.Right: spare}[row.Cells[column].Align], 0)
		}
		if !n.Staggered {
			b.width = width
		}
		rulesBelow := n.RulesBelow
		if i+1 < len(n.Rows) {
			rulesBelow = 0
		}
		s.finishRow(b, n, i, rulesBelow, c)
		for _, x := range rules {
			b.add(s.rule(c.em(hairline), b.height+b.depth, c.color), x, -b.depth)
		}
		rows[i] = b
	}
	return rows
}

// columns returns where each column and each vertical rule starts, and the whole width.
func columns(n *formula.Table, widths []Pt, c context) (starts, rules []Pt, x Pt) {
	for i := range len(widths) + 1 {
		var edge formula.Edge
		if i < len(n.Edges) {
			edge = n.Edges[i]
		}
		gap, before := c.length(edge.Gap), Pt(0)
		if i == len(widths) {
			before = gap
		} else if i > 0 {
			before = gap / 2
		}
		x += before
		for rule := range edge.Rules {
			if rule > 0 {
				x += c.em(rulePitch)
			}
			rules, x = append(rules, x), x+c.em(hairline)
		}
		if x += gap - before; i < len(widths) {
			starts, x = append(starts, x), x+widths[i]
		}
	}
	return starts, rules, x
}

// finishRow gives a row its strut, the gap above it and its horizontal rules.
func (s *Setter) finishRow(b *box, n *formula.Table, index, rulesBelow int, c context) {
	row, strut, line := &n.Rows[index], Pt(n.Strut)*c.size, c.em(hairline)
	if index > 0 || row.Rules > 0 {
		b.height += c.em(clearance) / 2
	}
	if index+1 < len(n.Rows) || rulesBelow > 0 {
		b.depth += c.em(clearance) / 2
	}
	b.height, b.depth = max(b.height, strut*strutHeight), max(b.depth, strut*(1-strutHeight))
	for rule := range row.Rules {
		b.add(s.rule(b.width, line, c.color), 0, b.height+Pt(min(rule, 1))*c.em(rulePitch))
	}
	for rule := range rulesBelow {
		b.add(s.rule(b.width, line, c.color), 0, -b.depth-Pt(min(rule, 1))*c.em(rulePitch)-line)
	}
	if index > 0 {
		b.height = max(b.height+c.length(row.Gap), 0)
	}
}

// stack centres rows on the axis.
func (s *Setter) stack(rows []*box, c context) *box {
	b := s.newBox()
	var y Pt
	for _, row := range rows {
		b.add(row, 0, y-row.height)
		y -= row.height + row.depth
	}
	return s.onAxis(b, c)
}
