package table

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// Among plain rows, the first of each model is collected as any other row is. The rest are copies of that one with
// other texts, which need no nodes, and whose cells need no elements in the structure.

// sample is a row that has been collected, and that others of its model can copy.
type sample struct {
	model *content.Row
	row   int
	// details is what the elements of the copies have. It is nil if there is no structure.
	details *display.Details
}

func (k *collector) addPlainRows(n *content.PlainRows) {
	// Rows seldom have more looks than this by turns.
	const mostSamples = 4
	var samples []sample
	for r := range n.All() {
		i := slices.IndexFunc(samples, func(s sample) bool { return s.model == r.Model })
		if i >= 0 && k.canCopy(samples[i], r) {
			k.copyRow(samples[i], r, &n.Meta)
			continue
		}
		isUsual := k.isBeforeUsualRow()
		k.isSampling = true
		element := k.addRow(r.Row())
		k.isSampling = false
		if s, ok := k.sampleOfLastRow(r.Model, element); ok && isUsual && i < 0 && len(samples) < mostSamples {
			samples = append(samples, s)
		}
	}
}

// isBeforeUsualRow reports whether nothing from above has a say in the next row.
func (k *collector) isBeforeUsualRow() bool {
	return len(k.marks) == 0 && !k.isAtBreak && int(k.reach) <= len(k.rows)
}

// sampleOfLastRow reports false if that row has more than phrases in it, or cannot be copied for another reason.
func (k *collector) sampleOfLastRow(model *content.Row, element *display.Element) (sample, bool) {
	s := sample{model: model, row: len(k.rows) - 1}
	from, to := k.cellsOf(s.row)
	isAtBreak := k.rows[s.row].opensPage || k.isAtBreak
	if isAtBreak || slices.ContainsFunc(k.cells[from:to], func(c cell) bool { return c.flow != nil }) {
		return s, false
	}
	if element == nil {
		return s, true
	}
	s.details = &display.Details{Language: element.Language}
	for _, c := range k.cells[from:to] {
		s.details.PlainCells = append(s.details.PlainCells, c.element)
	}
	return s, element.Role == display.RoleTableRow
}

func (k *collector) canCopy(s sample, r content.PlainRow) bool {
	from, _ := k.cellsOf(s.row)
	for i := range r.Texts {
		if text := r.Texts[i].Text; text != "" && !k.composer.MayBePhrase(k.cells[from+i].style, text) {
			return false
		}
	}
	return k.isBeforeUsualRow()
}

// copyRow adds a row like a sample. Its element in the structure is said to come from source.
func (k *collector) copyRow(s sample, r content.PlainRow, source *content.Meta) {
	k.composer.CountNode(source)
	from, _ := k.cellsOf(s.row)
	k.startRow(row{rowStyle: k.rows[s.row].rowStyle, pos: r.Pos, firstCell: int32(len(k.cells))})
	element, outer := k.composer.Enter(display.RoleTableRow, source, k.style)
	k.composer.Leave(outer)
	if element != nil {
		element.Details = s.details
	}
	for i := range r.Texts {
		// A node of content is counted as much as this many of these cells take.
		const cellsPerNode = 3
		if len(k.cells)%cellsPerNode == 0 {
			k.composer.CountNode(source)
		}
		c := k.assignSlots(r.Model.Children[i].(*content.Cell))
		c.cellStyle = k.cells[from+i].cellStyle
		c.text = &r.Texts[i]
		c.element = element
		k.cells = append(k.cells, c)
	}
	k.endRow()
	k.noteHeading()
}
