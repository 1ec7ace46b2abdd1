package csvscan

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// A stray quote at the start of a cell makes that cell of all up to the next quote, however many rows away that is.
// Only the line that has it is given up, so that the rows after it are still read.

// strayQuote moves to the line after a quote, and marks its fault as one that reading can go on after.
func (c *cursor) strayQuote(opening int, fault *diag.Diagnostic) error {
	c.offset = opening
	if _, err := c.line(); err != nil {
		return err
	}
	fault.Cause = ErrQuote
	return fault
}

// checkSwallowed is given the cursor after a well-formed row. It finds a stray quote that another has happened
// to close, such as that of 5" at the end of a later cell.
func (r *Reader) checkSwallowed(c *cursor) error {
	width := len(r.columns)
	text := strings.TrimRight(c.text[:c.offset], "\r\n")
	if width < 2 || !strings.ContainsAny(text, "\r\n") {
		return nil
	}
	// An address of two lines may have just the right commas by chance, but it has a space after them.
	const fewestTellingColumns = 3
	separator := string(r.separator)
	couldBeMeant := width < fewestTellingColumns || strings.Contains(text, separator+" ")
	if len(r.row.Cells) == width && couldBeMeant {
		return nil
	}
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\r' || r == '\n' }) {
		if strings.Count(line, separator) != width-1 {
			return nil
		}
	}
	hasLineEnd := func(cell Cell) bool { return strings.Contains(cell.Text, "\n") }
	long := r.row.Cells[slices.IndexFunc(r.row.Cells, hasLineEnd)]
	fault := diag.Errorf(long.Pos, "the quote that begins this cell is not closed on its line, and whole rows follow")
	return c.strayQuote(long.Pos.Offset-c.start.Offset, fault.WithHint(`inside quotes, write a quote as ""`))
}
