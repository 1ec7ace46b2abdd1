package mathml

import (
	"cmp"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// soleTable returns the table that is all of an element, or nil.
func soleTable(n *xmlsrc.Node) *xmlsrc.Node {
	for n.LocalName() != "mtable" {
		parts := elementsOf(n)
		name := n.LocalName()
		isWrapper := name == "math" || name == "mrow" || name == "mstyle"
		showsOnlyFirst := name == "semantics" || isWrapper && len(parts) == 1
		if len(parts) == 0 || hasOwnText(n) || !showsOnlyFirst {
			return nil
		}
		n = parts[0]
	}
	return n
}

// list is an attribute with a value for each row or column, of which the last repeats.
type list []string

func listOf(n *xmlsrc.Node, name string) list { return strings.Fields(attribute(n, name)) }

func (l list) at(i int) string {
	if len(l) == 0 {
		return ""
	}
	return l[min(i, len(l)-1)]
}

func rulesOf(kind string) formula.Rules {
	if kind != "solid" && kind != "dashed" {
		return formula.Rules{}
	}
	return formula.Rules{Count: 1, IsDashed: kind == "dashed"}
}

func (r *reader) mtable(n *xmlsrc.Node) formula.Node {
	if hasOwnText(n) {
		r.warn(n, "<%s> must hold rows and nothing else; what it holds is printed in a row", n.Name())
		return r.row(n)
	}
	const strut, jot, columnGap = 1.2, 0.3, 0.9
	isAll := n == r.table
	outer := r.style
	// A table that is all of a display holds its lines, which few writers mark with displaystyle.
	r.style = max(outer, formula.TextStyle)
	if r.flag(n, "displaystyle", isAll) {
		r.style = formula.DisplayStyle
	}
	frame := rulesOf(attribute(n, "frame"))
	table := &formula.Table{Strut: strut, RulesBelow: frame, IsAlignment: isAll}
	aligns := listOf(n, "columnalign")
	rowLines := listOf(n, "rowlines")
	rowGaps := listOf(n, "rowspacing")
	var lines []formula.Line
	var covered []int
	for i, element := range elementsOf(n) {
		row := formula.TableRow{Rules: frame}
		if i > 0 {
			// The strut already holds the usual space between rows.
			if gap, ok := parseLength(rowGaps.at(i-1), formula.Length{Em: 1}); ok && gap.Em+gap.Pt/10 > 2*jot {
				row.Gap = formula.Length{Pt: gap.Pt, Em: gap.Em - jot}
			} else if r.style == formula.DisplayStyle {
				row.Gap.Em = jot
			}
			row.Rules = rulesOf(rowLines.at(i - 1))
		}
		cells, line := r.cellsOf(element, isAll)
		table.IsLines = table.IsLines || line.Tag != nil
		row.Cells = r.cells(cells, listOf(element, "columnalign"), aligns, &covered)
		table.Rows = append(table.Rows, row)
		lines = append(lines, line)
	}
	r.style = outer
	if table.IsLines {
		r.lines = lines
	} else if len(table.Rows) == 1 && len(table.Rows[0].Cells) == 1 && frame.Count == 0 {
		return table.Rows[0].Cells[0].Body
	}
	margin := formula.Edge{Rules: frame, Gap: formula.Length{Em: float32(frame.Count) * columnGap / 2}}
	table.Edges = []formula.Edge{margin}
	columnLines := listOf(n, "columnlines")
	columnGaps := listOf(n, "columnspacing")
	for i := range max(len(covered)-1, 0) {
		gap, isGiven := parseLength(columnGaps.at(i), formula.Length{Em: 1})
		if !isGiven && !continues(table, i+1) {
			gap.Em = columnGap
		}
		table.Edges = append(table.Edges, formula.Edge{Gap: gap, Rules: rulesOf(columnLines.at(i))})
	}
	table.Edges = append(table.Edges, margin)
	return table
}

// continues reports whether a column carries on the formulas of the one before, as in an alignment at a sign.
func continues(table *formula.Table, column int) bool {
	cells := table.Rows[0].Cells
	return table.IsAlignment && column < len(cells) &&
		cells[column-1].Align == formula.Right && cells[column].Align == formula.Left
}

// cellsOf returns the cells of a row. Its label is the line's tag if it can be, and otherwise the last cell.
func (r *reader) cellsOf(row *xmlsrc.Node, isLine bool) (cells []*xmlsrc.Node, line formula.Line) {
	name := row.LocalName()
	cells = elementsOf(row)
	switch {
	case name != "mtr" && name != "mlabeledtr", hasOwnText(row):
		return []*xmlsrc.Node{row}, line
	case name == "mtr", len(cells) == 0:
		return cells, line
	case !isLine:
		return append(cells[1:], cells[0]), line
	}
	label := cmp.Or(attribute(row, "id"), attribute(cells[0], "id"))
	return cells[1:], formula.Line{Label: label, Tag: formula.Row{r.node(cells[0])}, IsBare: true}
}

// cells reads a row. covered has, for each column so far, how many more rows a cell above takes.
func (r *reader) cells(elements []*xmlsrc.Node, rowAligns, tableAligns list, covered *[]int) (cells []formula.Cell) {
	column := 0
	for _, n := range elements {
		for ; column < len(*covered) && (*covered)[column] > 0; column++ {
			cells = append(cells, formula.Cell{})
		}
		if column >= formula.MostColumns {
			fault := diag.Errorf(n.Pos(), "the row has more than the limit of %d columns", formula.MostColumns)
			r.warnings = append(r.warnings, fault)
			break
		}
		cell := formula.Cell{Body: r.node(n), Extra: r.count(n, "columnspan") - 1}
		switch cmp.Or(attribute(n, "columnalign"), rowAligns.at(column), tableAligns.at(column)) {
		case "left":
			cell.Align = formula.Left
			// The empty atom stands for the left side, so that a sign at the start is spaced as between two.
			if len(cells) > 0 && cells[len(cells)-1].Align == formula.Right {
				cell.Body = formula.Row{&formula.Atom{}, cell.Body}
			}
		case "right":
			cell.Align = formula.Right
		}
		cell.Body = &formula.Styled{Style: r.style, Body: cell.Body}
		rows := r.count(n, "rowspan")
		for end := column + cell.Extra; column <= end; column++ {
			if column == len(*covered) {
				*covered = append(*covered, 0)
			}
			(*covered)[column] = rows
		}
		cells = append(cells, cell)
	}
	for i := range *covered {
		(*covered)[i]--
	}
	r.size += len(*covered)
	return cells
}
