package markdown

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// gridTable is pandoc's table with drawn borders, whose cells hold blocks and may span rows and columns.
type gridTable struct{ ast.CodeBlock }

type gridParser struct{ interrupter }

func (gridParser) Trigger() []byte { return []byte{'+'} }

func (gridParser) Open(_ ast.Node, in text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, start := trimmedLine(in)
	_, segment := in.PeekLine()
	isBorder := len(line) >= len("+--+") && strings.Trim(line, "+-=:") == "" && strings.HasSuffix(line, "+")
	below := util.TrimLeft(in.Source()[segment.Stop:], []byte(" \t>"))
	if !isBorder || line[1] == '+' || len(below) == 0 || below[0] != '|' {
		return nil, parser.NoChildren
	}
	table := &gridTable{}
	table.Lines().Append(text.NewSegment(start, start+len(line)))
	in.AdvanceToEOL()
	return table, parser.NoChildren
}

func (gridParser) Continue(n ast.Node, in text.Reader, _ parser.Context) parser.State {
	line, start := trimmedLine(in)
	if !startsWithAny(line, "+|") {
		return parser.Close
	}
	n.Lines().Append(text.NewSegment(start, start+len(line)))
	in.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// columnOffsets returns the offset in the source of each column of a line, and that of its end.
// As in an editor, an accent takes no column, and a wide character takes wideColumns.
func (r *reader) columnOffsets(line text.Segment, wideColumns int) (offsets []int) {
	for i, c := range r.textOf(line) {
		columns := 1
		switch {
		case unicode.In(c, unicode.Mn, unicode.Me, unicode.Cf):
			columns = 0
		case isWide(c) || c >= firstEmoji || unicode.Is(wideSymbols, c):
			columns = wideColumns
		}
		for range columns {
			offsets = append(offsets, line.Start+i)
		}
	}
	return append(offsets, line.Stop)
}

const firstEmoji = 0x1F300

// wideSymbols are the ticks, crosses and stars of the older blocks that are shown as emoji.
var wideSymbols = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x26A1, Hi: 0x26A1, Stride: 1}, {Lo: 0x2705, Hi: 0x2705, Stride: 1}, {Lo: 0x2728, Hi: 0x2728, Stride: 1},
	{Lo: 0x274C, Hi: 0x274E, Stride: 2}, {Lo: 0x2753, Hi: 0x2757, Stride: 2}, {Lo: 0x2B50, Hi: 0x2B55, Stride: 5},
}}

// grid is the characters of a table, by line and column.
type grid struct {
	source string
	// offsets has the columnOffsets of each line. All are as long.
	offsets [][]int
}

// gridCell has the lines and columns of a cell's borders.
type gridCell struct{ top, left, bottom, right int }

// newGrid fails unless the lines are equally long, with wide characters counted as two columns or else as one.
func (r *reader) newGrid(lines []text.Segment) (g grid, ok bool) {
	for _, wideColumns := range []int{2, 1} {
		g = grid{source: r.source.Text}
		for _, line := range lines {
			g.offsets = append(g.offsets, r.columnOffsets(line, wideColumns))
		}
		if !slices.ContainsFunc(g.offsets, func(line []int) bool { return len(line) != len(g.offsets[0]) }) {
			return g, true
		}
	}
	return g, false
}

func (g grid) lastLine() int   { return len(g.offsets) - 1 }
func (g grid) lastColumn() int { return len(g.offsets[0]) - 2 }

func (g grid) has(line, column int, characters string) bool {
	return startsWithAny(g.source[g.offsets[line][column]:], characters)
}

// across returns the text of a line between two columns.
func (g grid) across(line, left, right int) text.Segment {
	return text.NewSegment(g.offsets[line][left+1], g.offsets[line][right])
}

func (g grid) border(line, left, right int) string {
	return g.source[g.offsets[line][left+1]:g.offsets[line][right]]
}

// cellAt follows the borders from a top left corner: right to a corner, and down to where a border leads back.
func (g grid) cellAt(top, left int) (cell gridCell, ok bool) {
	for right := left + 1; right <= g.lastColumn() && g.has(top, right, "+-=:"); right++ {
		if !g.has(top, right, "+") {
			continue
		}
		for bottom := top + 1; bottom <= g.lastLine(); bottom++ {
			if !g.has(bottom, right, "+|") || !g.has(bottom, left, "+|") {
				break
			}
			hasCorners := g.has(bottom, right, "+") && g.has(bottom, left, "+")
			if hasCorners && strings.Trim(g.border(bottom, left, right), "+-=:") == "" {
				return gridCell{top: top, left: left, bottom: bottom, right: right}, true
			}
		}
	}
	return cell, false
}

// cellsOf returns them in reading order. It fails unless they cover the whole grid.
func (r *reader) cellsOf(g grid) (cells []gridCell, ok bool) {
	// covered has the line down to which each column is within cells.
	covered := make([]int, g.lastColumn())
	for line := range g.lastLine() {
		for column := range g.lastColumn() {
			if covered[column] > line {
				continue
			}
			r.reserve(0, r.at(g.offsets[line][column]))
			cell, isClosed := g.cellAt(line, column)
			if !isClosed || slices.Max(covered[column:cell.right]) > line {
				return nil, false
			}
			for within := column; within < cell.right; within++ {
				covered[within] = cell.bottom
			}
			cells = append(cells, cell)
		}
	}
	return cells, len(cells) > 0
}

func (r *reader) gridTable(source *gridTable) {
	pos := r.at(source.Pos())
	g, ok := r.newGrid(segments(source.Lines()))
	var cells []gridCell
	if ok {
		cells, ok = r.cellsOf(g)
	}
	if !ok {
		r.crookedTable(source)
		return
	}
	lines, columns := g.bordersOf(cells)
	headEnd, footStart := g.groupBorders(lines)
	table := element("table", pos, "align", g.alignments(headEnd, columns))
	r.add(table)
	r.captionTable(table, source)
	head := element("thead", pos)
	body := element("tbody", pos)
	foot := element("tfoot", pos)
	for _, top := range lines[:len(lines)-1] {
		group := body
		name := "td"
		if top < headEnd {
			group = head
			name = "th"
		} else if top >= footStart {
			group = foot
		}
		row := element("tr", r.at(g.offsets[top+1][0]))
		group.add(row)
		for len(cells) > 0 && cells[0].top == top {
			cell := element(name, r.at(g.offsets[top+1][cells[0].left+1]))
			cell.set("rowspan", spanBetween(lines, top, cells[0].bottom))
			cell.set("colspan", spanBetween(columns, cells[0].left, cells[0].right))
			row.add(cell)
			r.fillWithBlocks(cell, g.contentOf(cells[0]))
			cells = cells[1:]
		}
	}
	for _, group := range []*node{head, body, foot} {
		if len(group.children) > 0 {
			table.add(group)
		}
	}
}

// crookedTable prints a table whose cells cannot be told apart.
func (r *reader) crookedTable(source *gridTable) {
	pre := element("pre", r.at(source.Pos()))
	r.warn(pre.pos, "the borders of this table do not line up, so it is printed as it is written")
	r.captionTable(pre, source)
	for _, caption := range pre.children {
		caption.name = "p"
		r.add(caption)
	}
	pre.children = nil
	for _, line := range segments(source.Lines()) {
		pre.add(textNode(r.textOf(line)+"\n", r.at(line.Start)))
	}
	r.add(pre)
}

// bordersOf returns the lines and the columns at which any cell begins or ends, in order.
func (g grid) bordersOf(cells []gridCell) (lines, columns []int) {
	lines, columns = []int{g.lastLine()}, []int{g.lastColumn()}
	for _, cell := range cells {
		lines = append(lines, cell.top)
		columns = append(columns, cell.left)
	}
	slices.Sort(lines)
	slices.Sort(columns)
	return slices.Compact(lines), slices.Compact(columns)
}

// spanBetween returns "" for a span of one.
func spanBetween(borders []int, from, to int) string {
	first, _ := slices.BinarySearch(borders, from)
	last, _ := slices.BinarySearch(borders, to)
	if last-first == 1 {
		return ""
	}
	return strconv.Itoa(last - first)
}

// groupBorders finds the double lines: one ends the head, and two enclose the foot.
func (g grid) groupBorders(lines []int) (headEnd, footStart int) {
	doubles := slices.DeleteFunc(slices.Clone(lines[1:]), func(line int) bool {
		return strings.Trim(g.border(line, 0, g.lastColumn()), "+=:") != ""
	})
	footStart = g.lastLine()
	if len(doubles) >= 2 && doubles[len(doubles)-1] == g.lastLine() {
		footStart = doubles[len(doubles)-2]
		doubles = doubles[:len(doubles)-2]
	}
	if len(doubles) > 0 && doubles[0] < g.lastLine() {
		headEnd = doubles[0]
	}
	return headEnd, footStart
}

// alignments reads the colons in a border.
func (g grid) alignments(line int, columns []int) string {
	var names []string
	for i := range len(columns) - 1 {
		names = append(names, alignmentOf(g.has(line, columns[i]+1, ":"), g.has(line, columns[i+1]-1, ":")))
	}
	return strings.Join(names, " ")
}

// alignmentOf takes the sides that are marked.
func alignmentOf(left, right bool) string {
	switch {
	case left && right:
		return "center"
	case right:
		return "right"
	}
	return "left"
}

func (g grid) contentOf(cell gridCell) (lines []text.Segment) {
	for line := cell.top + 1; line < cell.bottom; line++ {
		lines = append(lines, g.across(line, cell.left, cell.right))
	}
	return lines
}

// fillWithBlocks reads the lines of a cell as a source of their own, less the indentation that they share.
func (r *reader) fillWithBlocks(cell *node, lines []text.Segment) {
	isBlank := func(line text.Segment) bool { return util.IsBlank(line.Value(r.bytes)) }
	indentOf := func(line text.Segment) int { return util.TrimLeftSpaceLength(line.Value(r.bytes)) }
	filled := slices.DeleteFunc(slices.Clone(lines), isBlank)
	if len(filled) == 0 {
		return
	}
	// Most cells are one line that begins no block, and need no parser of their own.
	marker, _, hasMore := strings.Cut(strings.TrimSpace(r.textOf(filled[0])), " ")
	if len(filled) == 1 && (!hasMore || !strings.ContainsAny(marker, "-+*#>.)")) {
		r.fillRun(cell, func() { r.fragment(filled...) })
		return
	}
	indent := indentOf(slices.MinFunc(filled, func(a, b text.Segment) int {
		return cmp.Compare(indentOf(a), indentOf(b))
	}))
	var content strings.Builder
	for _, line := range lines {
		if !isBlank(line) {
			content.WriteString(strings.TrimRight(r.textOf(line)[indent:], htmlSpace))
		}
		content.WriteString("\n")
	}
	r.fillWithExcerpt(cell, content.String(), r.at(lines[0].Start+min(indent, lines[0].Len())))
}
