package content

import (
	"iter"
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// PlainRows stands for consecutive Rows whose cells hold only text, as most of a long table's do. It means just what
// they would, in an eighth of their memory.
type PlainRows struct {
	// Meta has the position of the first row.
	Meta
	rows []plainRow
	// texts has one for each cell, row after row.
	texts []CellText
}

type plainRow struct {
	model *Row
	// offset is the row's in the source of the first.
	offset int
}

// CellText is a cell's text, which may be empty, with the positions of the two.
type CellText struct {
	Text string

	source                 *diag.Source
	cellOffset, textOffset int32
}

// TextOf returns the text of a cell that has some children. It reports false if they are more than one plain text.
func TextOf(cell diag.Pos, children []Node) (CellText, bool) {
	plain := CellText{source: cell.Source, cellOffset: int32(cell.Offset)}
	if len(children) != 1 || cell.Offset > math.MaxInt32 {
		return plain, len(children) == 0
	}
	text, isText := children[0].(*Text)
	if !isText || text.Text == "" || text.Meta != (Meta{Pos: cell.Source.At(text.Pos.Offset)}) {
		return plain, false
	}
	plain.Text = text.Text
	plain.textOffset = int32(text.Pos.Offset)
	return plain, true
}

// CellPos returns where the cell stands in the source.
func (t *CellText) CellPos() diag.Pos { return t.source.At(int(t.cellOffset)) }

// Node returns the text as a node.
func (t *CellText) Node() Text {
	return Text{Meta: Meta{Pos: t.source.At(int(t.textOffset))}, Text: t.Text}
}

// Children returns what the cell holds, as new nodes.
func (t *CellText) Children() []Node {
	if t.Text == "" {
		return nil
	}
	return []Node{new(t.Node())}
}

// PlainRow is one of some PlainRows.
type PlainRow struct {
	// Model is the row without what differs from row to row. Its children are Cells with no position and no content.
	Model *Row
	Pos   diag.Pos
	// Texts has one for each of those cells.
	Texts []CellText
}

// Row returns the row as new nodes.
func (r PlainRow) Row() *Row {
	row := *r.Model
	row.Pos = r.Pos
	row.Children = make([]Node, len(r.Texts))
	for i := range r.Texts {
		cell := *r.Model.Children[i].(*Cell)
		cell.Pos = r.Texts[i].CellPos()
		cell.Children = r.Texts[i].Children()
		row.Children[i] = &cell
	}
	return &row
}

// Size returns how many rows and cells there are.
func (p *PlainRows) Size() (rows, cells int) { return len(p.rows), len(p.texts) }

// All yields the rows in order.
func (p *PlainRows) All() iter.Seq[PlainRow] {
	return func(yield func(PlainRow) bool) {
		texts := p.texts
		for _, r := range p.rows {
			count := len(r.model.Children)
			if !yield(PlainRow{Model: r.model, Pos: p.Pos.Source.At(r.offset), Texts: texts[:count]}) {
				return
			}
			texts = texts[count:]
		}
	}
}

// RowPacker makes PlainRows of rows as they come. Its zero value is ready.
type RowPacker struct {
	// models are those of the latest rows, which are often alike, or alike by turns.
	models [4]*Row
	// next indexes the one to be replaced.
	next int
	// These have the cells of the row in hand, and their texts.
	cells []*Cell
	texts []CellText
}

// cellsPerNode is how many one PlainRows takes, so that its lists are allocated once.
const cellsPerNode = 1024

// Pack adds a row to some PlainRows that nothing else holds yet, and returns them with the row's texts. If they are nil
// or full, it returns new ones. If the row is not plain, it returns nil.
func (k *RowPacker) Pack(to *PlainRows, row *Row) (*PlainRows, []CellText) {
	if !k.takeApart(row) {
		return nil, nil
	}
	if to == nil || len(to.texts)+len(k.texts) > cap(to.texts) || to.Pos.Source != row.Pos.Source {
		// A table may have few plain rows between the others, so the lists grow from one node to the next.
		rows := 4
		if to != nil {
			rows = max(min(2*len(to.rows), cellsPerNode/len(k.texts)), 1)
		}
		to = &PlainRows{
			Meta: Meta{Pos: row.Pos}, rows: make([]plainRow, 0, rows), texts: make([]CellText, 0, rows*len(k.texts)),
		}
	}
	to.rows = append(to.rows, plainRow{k.modelOf(row), row.Pos.Offset})
	to.texts = append(to.texts, k.texts...)
	return to, k.texts
}

// takeApart finds the cells of a row and their texts, and reports whether the row is plain.
func (k *RowPacker) takeApart(row *Row) bool {
	k.cells = k.cells[:0]
	k.texts = k.texts[:0]
	for _, child := range row.Children {
		if IsBlank(child) {
			continue
		}
		cell, isCell := child.(*Cell)
		if !isCell || cell.ID != "" || cell.Amount != "" || cell.ColumnSpan != 0 || cell.RowSpan != 0 {
			return false
		}
		text, isPlain := TextOf(cell.Pos, cell.Children)
		if !isPlain {
			return false
		}
		k.cells = append(k.cells, cell)
		k.texts = append(k.texts, text)
	}
	return row.ID == "" && len(k.cells) > 0
}

// modelOf returns the model of the row that has been taken apart.
func (k *RowPacker) modelOf(row *Row) *Row {
	isLike := func(model Node, cell *Cell) bool {
		m := model.(*Cell)
		return m.Role == cell.Role && m.Style == cell.Style && m.Box == cell.Box && m.Padded == cell.Padded
	}
	for _, m := range k.models {
		if m != nil && m.Role == row.Role && m.Style == row.Style && m.Box == row.Box &&
			slices.EqualFunc(m.Children, k.cells, isLike) {
			return m
		}
	}
	model := &Row{Meta: Meta{Role: row.Role}, Style: row.Style, Box: row.Box, Children: make([]Node, len(k.cells))}
	for i, cell := range k.cells {
		model.Children[i] = &Cell{Meta: Meta{Role: cell.Role}, Style: cell.Style, Box: cell.Box, Padded: cell.Padded}
	}
	k.models[k.next] = model
	k.next = (k.next + 1) % len(k.models)
	return model
}
