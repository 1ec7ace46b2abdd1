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

// column is where one lies, with what is on its left. The last is empty, and has the table's right edge.
type column struct {
	start, width Pt
	// rules is where the first vertical line is, and between where the edge's own content is.
	rules, between Pt
}

// rows sets each row of a table as a box of the table's width, unless they are staggered. Stacked, they touch.
func (s *Setter) rows(n *formula.Table, c context) []*box {
	cells := make([][]*box, len(n.Rows))
	for i, row := range n.Rows {
		for _, cell := range row.Cells {
			cells[i] = append(cells[i], s.node(cell.Body, c))
		}
	}
	columns := s.columns(n, cells, c)
	last := len(columns) - 1
	rows := make([]*box, len(n.Rows))
	for i, row := range n.Rows {
		b, at := s.newBox(), 0
		// ruled are the edges that no cell covers.
		var ruled []int
		edge := func(at int) {
			if at < len(n.Edges) && n.Edges[at].Between != nil {
				b.add(s.node(n.Edges[at].Between, c), columns[at].between, 0)
			}
			if at < len(n.Edges) && n.Edges[at].Rules.Count > 0 {
				ruled = append(ruled, at)
			}
		}
		for j, cell := range row.Cells {
			edge(at)
			end := columns[at+cell.Extra]
			spare := end.start + end.width - columns[at].start - cells[i][j].width
			if n.Staggered {
				spare = 0
			}
			x := columns[at].start
			switch cell.Align {
			case formula.Center:
				x += spare / 2
			case formula.Right:
				x += spare
			default:
			}
			b.add(cells[i][j], x, 0)
			at += 1 + cell.Extra
		}
		for ; at <= min(last, len(n.Edges)); at++ {
			edge(at)
		}
		if !n.Staggered {
			b.width = columns[last].start
		}
		s.finishRow(b, n, i, c)
		for _, at := range ruled {
			for rule := range n.Edges[at].Rules.Count {
				s.addRule(b, n.Edges[at].Rules, columns[at].rules+Pt(rule)*c.em(rulePitch+hairline), -b.depth, 0,
					b.height+b.depth, c)
			}
		}
		rows[i] = b
	}
	return rows
}

// addRule draws a line that runs either across or up from a point.
func (s *Setter) addRule(b *box, rules formula.Rules, x, y, across, up Pt, c context) {
	line := c.em(hairline)
	rule := s.rule(max(across, line), max(up, line), c.color)
	if rules.IsDashed {
		rule.kind = noMark
		rule.add(s.stroke(dashMark, max(across-line, 0), max(up-line, 0), c), line/2, line/2)
	}
	b.add(rule, x, y)
}

// columns works out the widths from the left, so a cell that covers several widens the last of them.
func (s *Setter) columns(n *formula.Table, cells [][]*box, c context) []column {
	type need struct {
		from  int
		width Pt
	}
	var ending [][]need
	for i, row := range n.Rows {
		at := 0
		for j, cell := range row.Cells {
			for len(ending) <= at+cell.Extra {
				ending = append(ending, nil)
			}
			ending[at+cell.Extra] = append(ending[at+cell.Extra], need{at, cells[i][j].width})
			at += 1 + cell.Extra
		}
	}
	columns := make([]column, len(ending)+1)
	var x Pt
	for i := range columns {
		var edge formula.Edge
		if i < len(n.Edges) {
			edge = n.Edges[i]
		}
		column, gap := &columns[i], c.length(edge.Gap)
		column.rules = x
		if i == len(ending) {
			column.rules += gap
		} else if i > 0 {
			column.rules += gap / 2
		}
		column.between = x + gap + max(Pt(edge.Rules.Count)*c.em(rulePitch+hairline)-c.em(rulePitch), 0)
		column.start = column.between
		if edge.Between != nil {
			column.start += s.node(edge.Between, c).width
		}
		if i < len(ending) {
			for _, need := range ending[i] {
				column.width = max(column.width, columns[need.from].start+need.width-column.start)
			}
		}
		x = column.start + column.width
	}
	return columns
}

// finishRow gives a row its strut, the gap above it and its horizontal rules.
func (s *Setter) finishRow(b *box, n *formula.Table, index int, c context) {
	row := &n.Rows[index]
	strut := Pt(n.Strut) * c.size
	isLast := index == len(n.Rows)-1
	if index > 0 || row.Rules.Count > 0 {
		b.height += c.em(clearance) / 2
	}
	if !isLast || n.RulesBelow.Count > 0 {
		b.depth += c.em(clearance) / 2
	}
	b.height = max(b.height, strut*strutHeight)
	b.depth = max(b.depth, strut*(1-strutHeight))
	if !isLast {
		b.depth = max(b.depth+c.length(n.Rows[index+1].Gap), -b.height)
	}
	for rule := range row.Rules.Count {
		s.addRule(b, row.Rules, 0, b.height+Pt(min(rule, 1))*c.em(rulePitch), b.width, 0, c)
	}
	for rule := 0; isLast && rule < n.RulesBelow.Count; rule++ {
		s.addRule(b, n.RulesBelow, 0, -b.depth-Pt(min(rule, 1))*c.em(rulePitch)-c.em(hairline), b.width, 0, c)
	}
}

// stackRows centres rows on the axis.
func (s *Setter) stackRows(rows []*box, c context) *box {
	b := s.newBox()
	var y Pt
	for _, row := range rows {
		b.add(row, 0, y-row.height)
		y -= row.height + row.depth
	}
	return s.onAxis(b, c)
}
