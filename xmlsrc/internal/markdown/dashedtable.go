package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// dashedTable is pandoc's simple or multiline table, whose columns are marked by one line with runs of dashes.
type dashedTable struct {
	ast.CodeBlock
	// head and body are whole lines of the source. Empty lines part the rows if isMultiline is set.
	head, body  []text.Segment
	ruler       text.Segment
	isMultiline bool
	// end is the offset after the table's last line.
	end int
}

// dashedParser looks ahead in the source, so it finds no table within a quotation.
type dashedParser struct {
	source string
	// triggers is nil for the parser that tries the lines which no other one has taken.
	triggers []byte
}

func (p dashedParser) Trigger() []byte           { return p.triggers }
func (dashedParser) CanInterruptParagraph() bool { return false }

// CanAcceptIndentedLine allows for a first heading that is set to the right. The dashes tell the table from code.
func (dashedParser) CanAcceptIndentedLine() bool { return true }

// lineAt returns the line that begins at an offset, with its end. It is empty at the end of the source.
func (p dashedParser) lineAt(offset int) text.Segment {
	length := strings.IndexByte(p.source[offset:], '\n')
	if length < 0 {
		return text.NewSegment(offset, len(p.source))
	}
	return text.NewSegment(offset, offset+length+1)
}

func (p dashedParser) isBlank(line text.Segment) bool {
	return strings.TrimSpace(p.source[line.Start:line.Stop]) == ""
}

// dashRuns counts those of a line that has nothing else. The rule "- - -" has none that is long enough.
func (p dashedParser) dashRuns(line text.Segment) int {
	written := p.source[line.Start:line.Stop]
	if strings.Trim(written, "- \n") != "" || !strings.Contains(written, "---") {
		return 0
	}
	return len(strings.Fields(written))
}

// linesUntilDashes returns the lines from an offset on, up to one of dashes, which it returns too, or the end.
func (p dashedParser) linesUntilDashes(offset int, stopsAtBlank bool) (lines []text.Segment, last text.Segment) {
	for {
		last = p.lineAt(offset)
		if last.IsEmpty() || p.dashRuns(last) > 0 || stopsAtBlank && p.isBlank(last) {
			return lines, last
		}
		lines = append(lines, last)
		offset = last.Stop
	}
}

func (p dashedParser) Open(parent ast.Node, in text.Reader, _ parser.Context) (ast.Node, parser.State) {
	_, segment := in.PeekLine()
	before := strings.TrimRight(p.source[:segment.Start], " ")
	beginsLine := before == "" || strings.HasSuffix(before, "\n")
	// A list holds only items, and "- ---" may be one.
	if !beginsLine || parent.Kind() == ast.KindList {
		return nil, parser.NoChildren
	}
	first := p.lineAt(len(before))
	table := p.tableAt(first)
	if table == nil {
		return nil, parser.NoChildren
	}
	const codeIndent = 4
	margin := segment.Start - first.Start
	if strings.IndexByte(p.source[table.ruler.Start:], '-') >= margin+codeIndent {
		return nil, parser.NoChildren
	}
	in.AdvanceToEOL()
	return table, parser.NoChildren
}

// tableAt returns the table that begins with a line, or nil.
func (p dashedParser) tableAt(first text.Segment) *dashedTable {
	table := &dashedTable{ruler: first}
	isSimple := false
	switch p.dashRuns(first) {
	case 0:
		isSimple = true
		table.head = []text.Segment{first}
		table.ruler = p.lineAt(first.Stop)
	case 1:
		table.head, table.ruler = p.linesUntilDashes(first.Stop, true)
		table.isMultiline = true
	}
	if p.dashRuns(table.ruler) < 2 || p.isBlank(p.lineAt(table.ruler.Stop)) {
		return nil
	}
	var closing text.Segment
	table.body, closing = p.linesUntilDashes(table.ruler.Stop, isSimple)
	isClosed := p.dashRuns(closing) > 0
	if len(table.body) == 0 || !isSimple && (!isClosed || !p.isBlank(p.lineAt(closing.Stop))) {
		return nil
	}
	table.isMultiline = table.isMultiline || slices.ContainsFunc(table.body, p.isBlank)
	table.end = closing.Start
	if isClosed {
		table.end = closing.Stop
	}
	return table
}

func (dashedParser) Continue(n ast.Node, in text.Reader, _ parser.Context) parser.State {
	_, segment := in.PeekLine()
	if segment.Start >= n.(*dashedTable).end {
		return parser.Close
	}
	in.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// Close cuts the table short if the list that holds it has ended within it, since those lines are read anew.
func (dashedParser) Close(n ast.Node, in text.Reader, _ parser.Context) {
	table := n.(*dashedTable)
	_, position := in.Position()
	isUnread := func(line text.Segment) bool { return line.Stop > position.Start }
	table.head = slices.DeleteFunc(table.head, isUnread)
	table.body = slices.DeleteFunc(table.body, isUnread)
}

// dashRun has the columns at which a run of dashes begins and ends.
type dashRun struct{ start, end int }

func dashRunsIn(ruler string) (runs []dashRun) {
	for i := range len(ruler) {
		switch {
		case ruler[i] != '-':
		case i == 0 || ruler[i-1] != '-':
			runs = append(runs, dashRun{start: i, end: i + 1})
		default:
			runs[len(runs)-1].end++
		}
	}
	return runs
}

func (r *reader) dashedTable(source *dashedTable) {
	pos := r.at(source.Pos())
	runs := dashRunsIn(r.textOf(source.ruler))
	const bytesPerCell = 200
	r.reserve(bytesPerCell*int64(len(runs))*int64(len(source.head)+len(source.body)), pos)
	table := element("table", pos)
	r.add(table)
	r.captionTable(table, source)
	if len(source.head) > 0 {
		table.set("align", r.alignmentsOver(runs, source.head[0]))
		table.add(element("thead", pos).add(r.dashedRow("th", runs, source.head)))
	} else if len(source.body) > 0 {
		table.set("align", r.alignmentsOver(runs, source.body[0]))
	}
	body := element("tbody", pos)
	for lines := source.body; len(lines) > 0; {
		count := 1
		for source.isMultiline && count < len(lines) && !r.areBlank(lines[count-1:count]) {
			count++
		}
		if !r.areBlank(lines[:count]) {
			body.add(r.dashedRow("td", runs, lines[:count]))
		}
		lines = lines[count:]
	}
	table.add(body)
}

// cutAtRuns parts a line where each run of dashes begins, or else before the word that lies across that place.
func (r *reader) cutAtRuns(runs []dashRun, line text.Segment) (cells []text.Segment) {
	offsets := r.columnOffsets(line, 2)
	start := line.Start
	for _, next := range runs[1:] {
		end := offsets[min(next.start, len(offsets)-1)]
		if end < line.Stop && !startsWithAny(r.source.Text[end:], htmlSpace) {
			end = start + strings.LastIndexByte(r.source.Text[start:end], ' ') + 1
		}
		cells = append(cells, text.NewSegment(start, end))
		start = end
	}
	return append(cells, text.NewSegment(start, line.Stop))
}

// alignmentsOver judges each column by the sides on which its dashes reach beyond the text of a line.
func (r *reader) alignmentsOver(runs []dashRun, line text.Segment) string {
	offsets := r.columnOffsets(line, 2)
	var names []string
	for i, cell := range r.cutAtRuns(runs, line) {
		cell = cell.TrimLeftSpace(r.bytes)
		start, _ := slices.BinarySearch(offsets, cell.Start)
		end, _ := slices.BinarySearch(offsets, cell.TrimRightSpace(r.bytes).Stop)
		isIndented := !cell.IsEmpty() && start > runs[i].start
		names = append(names, alignmentOf(end < runs[i].end, isIndented))
	}
	return strings.Join(names, " ")
}

func (r *reader) dashedRow(cellName string, runs []dashRun, lines []text.Segment) *node {
	row := element("tr", r.at(lines[0].Start))
	columns := make([][]text.Segment, len(runs))
	for _, line := range lines {
		for i, piece := range r.cutAtRuns(runs, line) {
			if !r.areBlank([]text.Segment{piece}) {
				columns[i] = append(columns[i], piece.TrimLeftSpace(r.bytes))
			}
		}
	}
	for _, pieces := range columns {
		cell := element(cellName, row.pos)
		row.add(cell)
		if len(pieces) <= 1 {
			r.fillRun(cell, func() { r.fragment(pieces...) })
		} else {
			r.fillWithBlocks(cell, pieces)
		}
	}
	return row
}
