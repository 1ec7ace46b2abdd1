package pagebreak

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// NumberedLine is the insert of a line that gets a number in the margin. Its event lies on the baseline and, in
// columns, at the left edge of the line's column.
type NumberedLine struct {
	// ColumnWidth is 0 outside columns. ColumnGap is the space between them.
	ColumnWidth, ColumnGap Pt
	IsInLastColumn         bool
}

// Position returns no place, since nothing is reported of a line's number.
func (NumberedLine) Position() diag.Pos { return diag.Pos{} }

// assignColumn tells the numbered lines among some events which column they are in, unless an inner one has.
func assignColumn(events []frame.Event, left Pt, column NumberedLine) {
	for i := range events {
		event := &events[i]
		if line, isLine := event.Insert.(NumberedLine); isLine && line.ColumnWidth == 0 {
			event.X = left
			event.Insert = column
		}
	}
}
