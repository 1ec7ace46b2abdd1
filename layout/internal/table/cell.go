package table

import (
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
)

// cell is one in its place in the grid. A long table has some hundred thousand, so every field counts.
type cell struct {
	*cellStyle
	// declared is the cell's node or, in a plain row, its model. Ask pos and children for what a model lacks.
	declared *content.Cell
	// text is that of a phrase, or of any cell that has only a model.
	text *content.CellText
	// An empty cell has neither a phrase nor a flow. A phrase gets a flow when it has to wrap.
	flow *galley.Flow
	// element is the cell's in the structure, or its row's if that has plain cells. It may be nil.
	element *display.Element

	row, column, rows, columns int32
	widths                     frame.Widths
	// tail is the width from a number's decimal sign on, if isNumber is set.
	tail float32
	// isCarried says that the cell counts toward a total.
	isCarried bool
	isNumber  bool
	// isCopy marks a cell that an earlier panel has shown.
	isCopy bool
}

func (c *cell) lastRow() int   { return int(c.row + c.rows - 1) }
func (c *cell) endColumn() int { return int(c.column + c.columns) }

func (c *cell) hasOnlyModel() bool { return c.text != nil && len(c.declared.Children) == 0 }

// pos returns where the cell stands in the source.
func (c *cell) pos() diag.Pos {
	if c.hasOnlyModel() {
		return c.text.CellPos()
	}
	return c.declared.Pos
}

// children returns what the cell holds.
func (c *cell) children() []content.Node {
	if c.hasOnlyModel() {
		return c.text.Children()
	}
	return c.declared.Children
}

// shownText returns the cell's text as a number would be read from it.
func (c *cell) shownText() string {
	if c.text != nil {
		return strings.TrimSpace(c.text.Text)
	}
	return strings.TrimSpace(plainText(c.declared.Children))
}

func (c *cell) isPhrase() bool { return c.text != nil && c.text.Text != "" }

func (c *cell) phrase() inline.Phrase {
	tag := display.Tag{Element: c.element}
	if c.element != nil && c.element.PlainCells != nil {
		tag.Slot = c.slot
	}
	return inline.Phrase{Factory: c.factory, Style: c.style, Text: c.text, Tag: tag, Width: c.widths.Max}
}

// Draw paints the cell's phrase on one line.
func (c *cell) Draw(list *display.List, x, y Pt) {
	phrase := c.phrase()
	if list.Detail == display.PassagesOnly {
		phrase.AddPassage(list, x, y, c)
		return
	}
	phrase.Draw(list, x, y)
}

// Pos returns where the cell's phrase starts in the source.
func (c *cell) Pos() diag.Pos { return c.text.Node().Pos }

// flowOf returns nil if the cell is empty.
func (t *Table) flowOf(c *cell) *galley.Flow {
	if c.flow == nil && c.isPhrase() {
		phrase := c.phrase()
		var b galley.Builder
		b.Add(&galley.Paragraph{Text: phrase.Paragraph()})
		c.flow = b.Flow(t.job)
	}
	return c.flow
}

// dropPhrase leaves the cell only its flow, which it must have.
func (c *cell) dropPhrase() {
	if c.hasOnlyModel() {
		node := *c.declared
		node.Pos = c.pos()
		node.Children = c.children()
		c.declared = &node
	}
	c.text = nil
}
