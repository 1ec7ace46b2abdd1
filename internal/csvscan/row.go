package csvscan

import (
	"errors"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// MaxCells is the most cells in a row.
const MaxCells = 1 << 16

// Cell is the text between two separators, without its quotes. Its line ends are LF.
type Cell struct {
	Text string
	// Value is the number or date behind the text of a cell in a [Grid], or "".
	Value string
	Pos   diag.Pos
}

// Row is a record, or a comment if it has no cells.
type Row struct {
	Pos   diag.Pos
	Cells []Cell
	// Comment is the whole line, with its #.
	Comment string
	// blank is set if no cell has anything but spaces, unless the row is a lone "".
	blank bool
}

// errCutShort means that the row may go on after the text at hand.
var errCutShort = errors.New("the row is not all there")

// cursor cuts rows from the text at hand. It is not encoding/csv, which drops comments, and accepts a bare quote,
// as in 5" disk, only in a mode where a missing closing quote swallows the following rows in silence.
type cursor struct {
	text   string
	start  diag.Pos
	offset int
	// isLast is set if nothing follows the text.
	isLast    bool
	separator byte
	comments  bool
	padded    bool
}

func (c *cursor) at(offset int) diag.Pos { return c.start.Source.At(c.start.Offset + offset) }

func (c *cursor) done() bool { return c.offset == len(c.text) }

// line reads what is left of a line, and its end.
func (c *cursor) line() (string, error) {
	rest := c.text[c.offset:]
	end := strings.IndexAny(rest, "\r\n")
	switch {
	case end >= 0:
		c.offset += end + 1
		if strings.HasPrefix(rest[end:], "\r\n") {
			c.offset++
		}
		return rest[:end], nil
	case !c.isLast:
		return "", errCutShort
	}
	c.offset = len(c.text)
	return rest, nil
}

// row reads into r, whose cells it reuses.
func (c *cursor) row(r *Row) (err error) {
	*r = Row{Pos: c.at(c.offset), Cells: r.Cells[:0]}
	if c.comments && strings.HasPrefix(c.text[c.offset:], "#") {
		r.Comment, err = c.line()
		return err
	}
	r.blank = true
	for len(r.Cells) < MaxCells {
		if c.padded {
			c.offset = c.afterSpaces(c.offset)
		}
		start := c.offset
		var text string
		if quote := c.openingQuote(); quote >= 0 {
			if text, err = c.quoted(quote); err != nil {
				return err
			}
			r.blank = r.blank && text == "" && (len(r.Cells) > 0 || c.atSeparator())
		} else {
			for !c.atCellEnd() {
				c.offset++
			}
			text = c.text[start:c.offset]
			r.blank = r.blank && strings.TrimSpace(text) == ""
		}
		r.Cells = append(r.Cells, Cell{Text: text, Pos: c.at(start)})
		if !c.atSeparator() {
			_, err = c.line()
			return err
		}
		c.offset++
	}
	return diag.Errorf(r.Pos, "a row cannot have more than %d cells", MaxCells)
}

func (c *cursor) atSeparator() bool { return !c.done() && c.text[c.offset] == c.separator }

func (c *cursor) atCellEnd() bool {
	return c.done() || c.atSeparator() || c.text[c.offset] == '\n' || c.text[c.offset] == '\r'
}

// afterSpaces passes the spaces that people type around a quoted cell.
func (c *cursor) afterSpaces(offset int) int {
	for offset < len(c.text) && c.text[offset] == ' ' && c.separator != ' ' {
		offset++
	}
	return offset
}

// openingQuote returns -1 if the cell has none.
func (c *cursor) openingQuote() int {
	if quote := c.afterSpaces(c.offset); strings.HasPrefix(c.text[quote:], `"`) {
		return quote
	}
	return -1
}

// quoted reads a cell from its opening quote.
func (c *cursor) quoted(opening int) (string, error) {
	// A doubled quote reads as the end of one quoted stretch and the start of the next.
	c.offset = opening
	for strings.HasPrefix(c.text[c.offset:], `"`) {
		length := strings.IndexByte(c.text[c.offset+1:], '"')
		switch {
		case length >= 0:
			c.offset += length + 2
		case c.isLast:
			fault := diag.Errorf(c.at(opening), "the quote that begins this cell is never closed")
			return "", c.strayQuote(opening, fault)
		default:
			return "", errCutShort
		}
	}
	text := c.text[opening+1 : c.offset-1]
	c.offset = c.afterSpaces(c.offset)
	if !c.atCellEnd() {
		line, _ := c.at(opening).LineColumn()
		fault := diag.Errorf(c.at(c.offset),
			"expected %q or the end of the row after the cell that a quote begins on line %d", c.separator, line)
		if strings.ContainsAny(text, "\r\n") {
			// The row that is lost is the one with the opening quote, so the report must point there.
			line, _ = c.at(c.offset).LineColumn()
			fault = diag.Errorf(c.at(opening),
				"the quote that begins this cell is not closed: the next, on line %d, does not end a cell", line)
		}
		return "", c.strayQuote(opening, fault.WithHint(`inside quotes, write a quote as ""`))
	}
	text = strings.ReplaceAll(text, `""`, `"`)
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}
