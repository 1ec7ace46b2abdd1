package markdown

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// tableFinder hands goldmark's extension the paragraphs that may be tables.
type tableFinder struct{ *reader }

func (f tableFinder) Transform(paragraph *ast.Paragraph, in text.Reader, pc parser.Context) {
	lines := segments(paragraph.Lines())
	columns, bars := 0, 0
	for _, line := range lines {
		source := f.textOf(line)
		count := strings.Count(source, "|")
		bars += count
		if strings.Trim(source, "|:- \t\n") == "" {
			columns = max(columns, count)
		}
	}
	if columns == 0 {
		return
	}
	// goldmark fills up short rows, so a wide header above many of them would take quadratic memory.
	const mostMissingCells = 100_000
	if columns*len(lines)-2*bars > mostMissingCells {
		pos := f.at(lines[0].Start)
		f.out.Fail(diag.Errorf(pos, "the rows of this table lack more cells than the limit of %d", mostMissingCells))
		return
	}
	parent, next := paragraph.Parent(), paragraph.NextSibling()
	extension.NewTableParagraphTransformer().Transform(paragraph, in, pc)
	// A table that takes a paragraph's place must also take the empty line before it, which makes a list loose.
	if paragraph.Parent() == nil {
		table := parent.LastChild()
		if next != nil {
			table = next.PreviousSibling()
		}
		table.SetBlankPreviousLines(paragraph.HasBlankPreviousLines())
	}
}

// tableLines are the settings of <context> that the layout draws.
var tableLines = []string{
	"vline-left", "vline-right", "vline-inside", "hline-top", "hline-bottom", "hline-header", "hline-inside",
}

// widthSettings do nothing, since columns find their own widths.
var widthSettings = []string{"limit-column", "limit-width", "fixed-columns"}

func (r *reader) table(source *extast.Table) {
	table := element("table", r.at(source.Pos()), "align", alignmentsOf(source))
	r.add(table)
	r.captionTable(table, source)
	r.labels.add(r.takeTableSetting("label").Value, table)
	if given := r.takeTableSetting("caption"); given.Value != "" {
		caption := element("caption", given.Pos)
		r.fillRun(caption, func() { r.markdownIn(given) })
		table.add(caption)
	}
	for _, name := range tableLines {
		line := r.takeTableSetting(name)
		table.setAt("data-"+name, line.Value, line.Pos)
	}
	for _, name := range widthSettings {
		delete(r.tableSettings, name)
	}

	head, body := element("thead", table.pos), element("tbody", table.pos)
	valign, fill := r.takeTableSetting("cell-valign"), r.takeTableSetting("background-color")
	for _, group := range []*node{head, body} {
		group.setAt("valign", valign.Value, valign.Pos)
		group.setAt("fill", color(fill.Value), fill.Pos)
	}
	header := source.FirstChild()
	// Markdown has no table without a header, so an empty one is written for none.
	if strings.Trim(r.restOfLine(source.Pos()), "| \t") != "" {
		r.row(head, header, nil)
		table.add(head)
	}
	var above []*spanningCell
	for row := header.NextSibling(); row != nil; row = row.NextSibling() {
		above = r.row(body, row, above)
	}
	if len(body.children) > 0 {
		table.add(body)
	}
}

func alignmentsOf(table *extast.Table) string {
	var names []string
	for _, alignment := range table.Alignments {
		if alignment == extast.AlignNone {
			alignment = extast.AlignLeft
		}
		names = append(names, alignment.String())
	}
	return strings.Join(names, " ")
}

func (r *reader) restOfLine(offset int) string {
	line, _, _ := strings.Cut(r.source.Text[r.at(offset).Offset:], "\n")
	return line
}

// takeTableSetting returns a setting of the next table and forgets it, or else returns its default.
func (r *reader) takeTableSetting(name string) xmlsrc.Attribute {
	setting, isGiven := r.tableSettings[name]
	delete(r.tableSettings, name)
	if isGiven || name == "label" || name == "caption" {
		return setting
	}
	return r.tableSettings[name+"-default"]
}

// markdownIn converts a value as Markdown if it stands in the present file as it is, and else adds it as text.
func (r *reader) markdownIn(value xmlsrc.Attribute) {
	start := value.Pos.Offset
	if value.Pos.Source == r.source && strings.HasPrefix(r.source.Text[start:], value.Value) {
		r.fragment(text.NewSegment(start, start+len(value.Value)))
	} else {
		r.addText(value.Value, value.Pos)
	}
}

// spanningCell is a cell that others may be merged into.
type spanningCell struct {
	*node
	// row and column are where it begins, within its group of rows.
	row, column   int
	rows, columns int
}

// row adds a row to a group. It gets the cell in each column of the row above, and returns those of this one.
func (r *reader) row(group *node, source ast.Node, above []*spanningCell) (cells []*spanningCell) {
	rowIndex := len(group.children)
	row := element("tr", r.at(source.Pos()))
	group.add(row)
	written := writtenCells(source)
	for column, cellSource := range written {
		segment := cellSource.Lines().At(0)
		parsed := xmlsrc.Attribute{Value: r.textOf(segment), Pos: r.at(segment.Start)}
		content := parsed
		if column == len(written)-1 {
			content.Value += r.surplusAfter(segment)
		}
		cell := &spanningCell{node: element("th", content.Pos), row: rowIndex, column: column}
		if group.name == "tbody" {
			cell.name = "td"
			content = r.applyCellSettings(cell, content)
		}
		commands, content := r.cutCellCommands(content)
		switch {
		case strings.Contains(commands, "<") && column > 0:
			cell = cells[column-1]
			cell.extendTo(rowIndex, column)
		case strings.Contains(commands, "^") && column < len(above):
			cell = above[column]
			cell.extendTo(rowIndex, column)
		default:
			applyCellCommands(cell.node, commands)
			row.add(cell.node)
		}
		r.fillRun(cell.node, func() {
			if content == parsed {
				r.children(cellSource)
			} else {
				r.markdownIn(content)
			}
		})
		cells = append(cells, cell)
	}
	if missing := source.ChildCount() - len(written); missing > 0 {
		row.add(element("td", row.pos, "colspan", strconv.Itoa(missing)))
	}
	return cells
}

// writtenCells leaves out those that goldmark has added to a short row.
func writtenCells(row ast.Node) (cells []ast.Node) {
	for cell := row.FirstChild(); cell != nil && cell.Lines().Len() > 0; cell = cell.NextSibling() {
		cells = append(cells, cell)
	}
	return cells
}

// surplusAfter returns the text of a row after its last cell. goldmark drops the cells that the header has no column
// for, which mostly come of a bar that was meant as text, as in `a|b`. They are kept as a part of the last cell.
func (r *reader) surplusAfter(lastCell text.Segment) string {
	rest := r.restOfLine(lastCell.Stop)
	surplus := strings.TrimRight(rest, "| \t")
	isLastBarEscaped := bytes.HasSuffix(r.bytes[:lastCell.Stop+len(surplus)], []byte(`\`))
	if surplus != "" {
		pos := r.at(lastCell.Stop)
		warning := diag.Warningf(pos, "this row has more cells than the header, so its last cell takes the rest")
		r.out.Warn(warning.WithHint(`write \| for a bar that is text`))
	}
	if isLastBarEscaped && strings.HasPrefix(rest[len(surplus):], "|") {
		surplus += "|"
	}
	return surplus
}

// applyCellSettings gives a cell the fill that <context> has for it, and returns the content that it is to have.
func (r *reader) applyCellSettings(cell *spanningCell, content xmlsrc.Attribute) xmlsrc.Attribute {
	if len(r.tableSettings) == 0 {
		return content
	}
	place := fmt.Sprintf("%d-%d", cell.row, cell.column)
	fill := r.takeTableSetting("bgcolor-" + place)
	cell.setAt("fill", color(fill.Value), fill.Pos)
	return cmp.Or(r.takeTableSetting("cell-"+place), content)
}

func (c *spanningCell) extendTo(row, column int) {
	c.rows = max(c.rows, row-c.row+1)
	c.columns = max(c.columns, column-c.column+1)
	if c.rows > 1 {
		c.set("rowspan", strconv.Itoa(c.rows))
	}
	if c.columns > 1 {
		c.set("colspan", strconv.Itoa(c.columns))
	}
}

// cellCommand is a letter that, with a full stop after it, sets an attribute of a cell in KiTTy's dialect.
type cellCommand struct {
	letter           byte
	attribute, value string
}

var cellCommands = []cellCommand{
	{'l', "align", "left"}, {'c', "align", "center"}, {'r', "align", "right"},
	{'t', "valign", "top"}, {'m', "valign", "middle"}, {'b', "valign", "bottom"},
	{'w', "white-space", "nowrap"},
	// These join a cell to the one to its left or above it.
	{letter: '<'}, {letter: '^'},
}

func findCellCommand(letter byte) int {
	return slices.IndexFunc(cellCommands, func(c cellCommand) bool { return c.letter == letter })
}

// cutCellCommands returns the letters of those at the start of a cell, such as "r.t.", and the content after them.
func (r *reader) cutCellCommands(content xmlsrc.Attribute) (letters string, after xmlsrc.Attribute) {
	if !r.isKiTTy {
		return "", content
	}
	rest := strings.TrimLeft(content.Value, " \t")
	for {
		next := strings.TrimPrefix(rest, `\`)
		if len(next) < 2 || next[1] != '.' || findCellCommand(next[0]) < 0 {
			break
		}
		letters += next[:1]
		rest = next[2:]
	}
	// In "b.c.e." the letters are text.
	isAbbreviation := len(rest) > 1 && isLetter(rest[0]) && rest[1] == '.'
	if letters == "" || isAbbreviation {
		return "", content
	}
	content.Pos.Offset += len(content.Value) - len(rest)
	content.Value = rest
	return letters, content
}

func applyCellCommands(cell *node, letters string) {
	for _, letter := range []byte(letters) {
		command := cellCommands[findCellCommand(letter)]
		cell.set(command.attribute, command.value)
	}
}
