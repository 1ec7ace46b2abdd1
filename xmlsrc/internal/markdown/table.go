package markdown

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/text"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// cellsOf parts a line at the bars that are not escaped.
func (r *reader) cellsOf(line text.Segment) (cells []text.Segment) {
	line.Padding = 0
	line = line.TrimLeftSpace(r.bytes)
	line = line.TrimRightSpace(r.bytes)
	start := line.Start
	for i := start; i < line.Stop; i++ {
		if r.bytes[i] == '|' && (i == line.Start || r.bytes[i-1] != '\\') {
			if i > line.Start {
				cells = append(cells, text.NewSegment(start, i))
			}
			start = i + 1
		}
	}
	if start < line.Stop {
		cells = append(cells, text.NewSegment(start, line.Stop))
	}
	return cells
}

// alignments reads the line below a table's header, and gives nil for any other.
func (r *reader) alignments(line text.Segment) (columns []string) {
	if source := r.source.Text[line.Start:line.Stop]; strings.Trim(source, "|:- \t\n") != "" || !strings.Contains(source, "|") {
		return nil
	}
	for _, cell := range r.cellsOf(line) {
		dashes, isLeft := strings.CutPrefix(strings.TrimSpace(r.source.Text[cell.Start:cell.Stop]), ":")
		dashes, isRight := strings.CutSuffix(dashes, ":")
		switch {
		case dashes == "" || strings.Trim(dashes, "-") != "":
			return nil
		case isLeft && isRight:
			columns = append(columns, "center")
		case isRight:
			columns = append(columns, "right")
		default:
			columns = append(columns, "left")
		}
	}
	return columns
}

// tableStart returns which of a paragraph's lines is the header of a table, or else their number.
func (r *reader) tableStart(lines []text.Segment) int {
	for i := 1; i < len(lines); i++ {
		if columns := r.alignments(lines[i]); columns != nil && len(columns) == len(r.cellsOf(lines[i-1])) {
			return i - 1
		}
	}
	return len(lines)
}

// takeContext returns a setting of the next table and forgets it, or else returns its default.
func (r *reader) takeContext(name string) xmlsrc.Attribute {
	setting, ok := r.context[name]
	if delete(r.context, name); ok || name == "label" || name == "caption" {
		return setting
	}
	return r.context[name+"-default"]
}

// setting converts the value of an attribute, which may lie in an earlier file, as Markdown.
func (r *reader) setting(value xmlsrc.Attribute) {
	if value.Pos.Source == r.source && strings.HasPrefix(r.source.Text[value.Pos.Offset:], value.Value) {
		r.fragment(text.NewSegment(value.Pos.Offset, value.Pos.Offset+len(value.Value)))
	} else {
		r.addText(value.Value, value.Pos)
	}
}

// tableLines are the settings that the layout draws.
const tableLines = "vline-left vline-right vline-inside hline-top hline-bottom hline-header hline-inside"

func (r *reader) table(lines []text.Segment) {
	columns := r.alignments(lines[1])
	table := element("table", r.at(lines[0].Start), "align", strings.Join(columns, " "))
	r.add(table)
	r.labels.add(r.takeContext("label").Value, table)
	if caption := r.takeContext("caption"); caption.Value != "" {
		table.add(r.line(element("caption", caption.Pos), func() { r.setting(caption) }))
	}
	for name := range strings.FieldsSeq(tableLines) {
		line := r.takeContext(name)
		table.setAt("data-"+name, line.Value, line.Pos)
	}
	// Columns find their own widths.
	for name := range strings.FieldsSeq("limit-column limit-width fixed-columns") {
		r.takeContext(name)
	}
	valign, fill := r.takeContext("cell-valign"), r.takeContext("background-color")
	group := func(name string) *node {
		n := element(name, table.pos)
		n.setAt("valign", valign.Value, valign.Pos)
		n.setAt("fill", color(fill.Value), fill.Pos)
		return n
	}
	if head := r.rows(group("thead"), lines[:1], len(columns)); strings.Trim(r.source.Text[lines[0].Start:lines[0].Stop], "| \t\n") != "" {
		table.add(head)
	}
	if len(lines) > 2 {
		table.add(r.rows(group("tbody"), lines[2:], len(columns)))
	}
}

// spanned is a cell that others may be merged into.
type spanned struct {
	*node
	row, column, rows, columns int
}

func (r *reader) rows(group *node, lines []text.Segment, width int) *node {
	var above []*spanned
	for i, line := range lines {
		row := element("tr", r.at(line.Start))
		group.add(row)
		var cells []*spanned
		for j, source := range r.cellsOf(line) {
			content := xmlsrc.Attribute{Value: r.source.Text[source.Start:source.Stop], Pos: r.at(source.Start)}
			cell := &spanned{node: element("th", content.Pos), row: i, column: j}
			if group.name == "tbody" {
				cell.name = "td"
				if len(r.context) > 0 {
					content = cmp.Or(r.takeContext(fmt.Sprintf("cell-%d-%d", i, j)), content)
					fill := r.takeContext(fmt.Sprintf("bgcolor-%d-%d", i, j))
					cell.setAt("fill", color(fill.Value), fill.Pos)
				}
			}
			switch commands := r.takeCellCommands(&content); {
			case strings.Contains(commands, "<") && j > 0:
				cell = cells[j-1].reach(i, j)
			case strings.Contains(commands, "^") && j < len(above):
				cell = above[j].reach(i, j)
			default:
				applyCellCommands(cell.node, commands)
				row.add(cell.node)
			}
			r.line(cell.node, func() { r.setting(content) })
			cells = append(cells, cell)
		}
		if missing := width - len(cells); missing > 0 {
			row.add(element("td", row.pos, "colspan", strconv.Itoa(missing)))
		}
		above = cells
	}
	return group
}

func (s *spanned) reach(row, column int) *spanned {
	if s.rows = max(s.rows, row-s.row+1); s.rows > 1 {
		s.set("rowspan", strconv.Itoa(s.rows))
	}
	if s.columns = max(s.columns, column-s.column+1); s.columns > 1 {
		s.set("colspan", strconv.Itoa(s.columns))
	}
	return s
}

// takeCellCommands removes those at the start of a cell, such as "r.t.", and returns their letters.
func (r *reader) takeCellCommands(content *xmlsrc.Attribute) (commands string) {
	if !r.isKiTTy {
		return ""
	}
	rest := strings.TrimLeft(content.Value, " \t")
	for {
		next := strings.TrimPrefix(rest, `\`)
		if len(next) < 2 || next[1] != '.' || !startsWithAny(next, "<^lcrtmbw") {
			break
		}
		commands, rest = commands+next[:1], next[2:]
	}
	// In "b.c.e." the letters are text.
	if commands == "" || len(rest) > 1 && isLetter(rest[0]) && rest[1] == '.' {
		return ""
	}
	content.Pos = diag.Pos{Source: content.Pos.Source, Offset: content.Pos.Offset + len(content.Value) - len(rest)}
	content.Value = rest
	return commands
}

func applyCellCommands(cell *node, commands string) {
	for _, command := range commands {
		if i := strings.IndexRune("lcr", command); i >= 0 {
			cell.set("align", []string{"left", "center", "right"}[i])
		} else if i := strings.IndexRune("tmb", command); i >= 0 {
			cell.set("valign", []string{"top", "middle", "bottom"}[i])
		} else if command == 'w' {
			cell.set("white-space", "nowrap")
		}
	}
}
