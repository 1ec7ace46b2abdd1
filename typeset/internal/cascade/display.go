package cascade

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
)

// cssDisplay is one of CSS's values of display.
type cssDisplay struct {
	word   string
	outer  Display
	layout content.ContainerLayout
	// asBlock is the value that it becomes where only a block will do.
	asBlock string
}

var cssDisplays = [...]cssDisplay{
	{"inline", Inline, content.Stacked, "block"},
	// A line break stays in its text even among flex items.
	{"-kitty-line-break", Inline, content.Stacked, "-kitty-line-break"},
	{"block", Block, content.Stacked, "block"},
	{"none", Hidden, content.Stacked, "none"},
	{"contents", Contents, content.Stacked, "contents"},
	{"flow-root", Block, content.Stacked, "flow-root"},
	{"list-item", Block, content.Stacked, "list-item"},
	{"inline-block", InlineBox, content.Stacked, "block"},
	{"flex", Block, content.Flex, "flex"},
	{"inline-flex", InlineBox, content.Flex, "flex"},
	{"grid", Block, content.Grid, "grid"},
	{"inline-grid", InlineBox, content.Grid, "grid"},
	{"table", Table, content.Stacked, "table"},
	{"inline-table", InlineTable, content.Stacked, "table"},
	{"table-row-group", RowGroup, content.Stacked, "block"},
	{"table-header-group", HeaderGroup, content.Stacked, "block"},
	{"table-footer-group", FooterGroup, content.Stacked, "block"},
	{"table-row", Row, content.Stacked, "block"},
	{"table-cell", Cell, content.Stacked, "block"},
	{"table-caption", Caption, content.Stacked, "block"},
	{"table-column", Column, content.Stacked, "block"},
	{"table-column-group", ColumnGroup, content.Stacked, "block"},
}

// displaySynonyms has the values of two or three words, with those in alphabetical order, and some old values.
var displaySynonyms = [...][2]string{
	{"flow", "block"}, {"block flow", "block"}, {"block flow-root", "flow-root"}, {"block flex", "flex"},
	{"block grid", "grid"}, {"block table", "table"}, {"flow inline", "inline"}, {"flow-root inline", "inline-block"},
	{"flex inline", "inline-flex"}, {"grid inline", "inline-grid"}, {"inline table", "inline-table"},
	{"block list-item", "list-item"}, {"flow list-item", "list-item"}, {"block flow list-item", "list-item"},
	{"flow-root list-item", "list-item"}, {"inline list-item", "inline"},
	{"ruby", "inline"}, {"ruby-text", "inline"}, {"ruby-base", "inline"}, {"math", "inline"}, {"inline math", "inline"},
	{"block math", "block"}, {"-webkit-flex", "flex"}, {"-webkit-inline-flex", "inline-flex"},
	{"-webkit-box", "flex"}, {"-webkit-inline-box", "inline-flex"},
}

// wasInline follows the computed display of an absolute box that would otherwise stand in a line.
const wasInline = " -kitty-in-line"

func trimWasInline(text string) string { return strings.TrimSuffix(text, wasInline) }

// displayNamed returns nil for a text that is no value of display.
func displayNamed(text string) *cssDisplay {
	word := strings.Join(slices.Sorted(strings.FieldsSeq(strings.ToLower(text))), " ")
	for _, synonym := range displaySynonyms {
		if synonym[0] == word {
			word = synonym[1]
		}
	}
	for i := range cssDisplays {
		if cssDisplays[i].word == word {
			return &cssDisplays[i]
		}
	}
	return nil
}

func setCSSDisplay(l *Look, v *Value) {
	text, isInline := strings.CutSuffix(v.Text(), wasInline)
	chosen := displayNamed(text)
	if chosen == nil {
		v.Expected("a kind of box such as block, inline or flex", "")
		return
	}
	l.Display = chosen.outer
	l.setContainerLayout(chosen.layout)
	if chosen.word != "flow-root" && !isInline {
		return
	}
	if l.Box == nil {
		l.Box = new(content.Box)
	}
	l.Box.IsFlowRoot = l.Box.IsFlowRoot || chosen.word == "flow-root"
	if isInline {
		position := *l.Box.Positioning()
		position.IsInline = true
		l.Box.Position = &position
	}
}

// IsInlineLevel reports whether a box of this kind stands in a line.
func (d Display) IsInlineLevel() bool { return d == Inline || d == InlineBox || d == InlineTable }

// tablePart returns the node that a part of a table is, with some children. It is nil for other kinds of box.
func (d Display) tablePart(children []content.Node) content.Stylable {
	switch d {
	case Table, InlineTable:
		return &content.Table{Children: children}
	case RowGroup:
		return &content.RowGroup{Children: children}
	case HeaderGroup:
		return &content.RowGroup{Part: content.TableHeader, Children: children}
	case FooterGroup:
		return &content.RowGroup{Part: content.TableFooter, Children: children}
	case Row:
		return &content.Row{Children: children}
	case Cell:
		return &content.Cell{Children: children}
	case Caption:
		return &content.Caption{Children: children}
	case Column:
		return &content.ColumnBox{}
	case ColumnGroup:
		return &content.ColumnBox{IsGroup: true, Children: children}
	default:
		return nil
	}
}
