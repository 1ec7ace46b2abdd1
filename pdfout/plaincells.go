package pdfout

import (
	"cmp"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// The plain cells of a row have no elements in memory, but have them in the file like any other cells. Their numbers
// follow the row's, and their kids are kept among the row's, with the index of the cell as their slot.

// ownerOf returns what holds some marked content directly.
func (t *tree) ownerOf(file *pdf.File, tag display.Tag) pdf.Ref {
	ref := t.number(file, tag.Element)
	if tag.Element.PlainCells != nil {
		return plainCellOf(ref, int(tag.Slot))
	}
	return ref
}

func plainCellOf(row pdf.Ref, index int) pdf.Ref { return row + 1 + pdf.Ref(index) }

// cellsOf returns a row's cells, or those that its plain cells are like.
func cellsOf(row *display.Element) []*display.Element {
	if row.PlainCells != nil {
		return row.PlainCells
	}
	return row.Children
}

// writePlainRow is writeElement for a row with plain cells.
func (w *writer) writePlainRow(t *tree, row *display.Element, parent pdf.Ref, language string) {
	ref := t.nodes[row.Index].ref
	kids, _ := t.kidsOf(row)
	for i, like := range row.PlainCells {
		var page pdf.Ref
		count := 0
		for ; count < len(kids) && int(kids[count].slot) == i; count++ {
			page = cmp.Or(page, kids[count].page)
		}
		b := w.beginElement(t, like, ref, page, row.Language)
		for j := range count {
			kids[j].appendTo(b, page)
		}
		w.file.Object(plainCellOf(ref, i), b.Raw("]>>"))
		kids = kids[count:]
	}
	b := w.beginElement(t, row, parent, 0, language)
	for i := range row.PlainCells {
		b.Ref(plainCellOf(ref, i))
	}
	// What is left makes up for the cells that a short row lacks.
	for i := range kids {
		kids[i].appendTo(b, 0)
	}
	w.file.Object(ref, b.Raw("]>>"))
}

// countPlainCells counts those below an element.
func countPlainCells(e *display.Element) int {
	count := len(e.PlainCells)
	for _, child := range e.Children {
		count += countPlainCells(child)
	}
	return count
}
