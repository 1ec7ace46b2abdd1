package pagebreak

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Most frames are counted with the lines or the nodes that they hold. But columns within columns multiply, and can cut
// one tall box into millions of frames with nothing in them. This file counts those.

const (
	// bytesPerFrame has its children, what is painted in it, and the scan and the candidates of a column that it ends.
	bytesPerFrame = 1000
	// framesPerLine is more than text needs, in whatever boxes.
	framesPerLine = 8
	// manyColumns is how many a row must have before they are worth counting.
	manyColumns = 4
)

// uncountedBytes returns what a frame takes beyond what its lines have been counted for.
func uncountedBytes(f *frame.Frame) int {
	return bytesPerFrame * max(f.CountFrames()-framesPerLine*f.Lines, 0)
}

// rowMemory counts a row of columns as it is filled. Most rows are only tried, so the memory is borrowed.
type rowMemory struct{ columns, bytes int }

func (m *rowMemory) add(column *frame.Frame, of *Galley, pos diag.Pos) {
	m.columns++
	if m.columns > manyColumns {
		m.bytes += uncountedBytes(column)
		of.Job.Borrow(m.bytes, pos)
	}
}

// spendOnColumns counts the columns on a page that the search is going to keep.
func (c *candidate) spendOnColumns() {
	items := c.items()
	for i := range items {
		if columns, ok := items[i].Block.(*Columns); ok {
			c.from.galley.Job.Spend(uncountedBytes(c.taken[i].fragment), columns.Node.Pos)
		}
	}
}
