// Package csvscan reads CSV as spreadsheets save it, a row at a time, with the position of every cell.
// The rows of a workbook get their header here too. It knows nothing of what the rows become.
package csvscan

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/textstream"
)

// The causes of faults that an option may mend. Callers add the hint, since they name the options.
var (
	// ErrSeparator is for a file in which two separators fit equally well.
	ErrSeparator = errors.New("the separator is ambiguous")
	// ErrWidth is for a row that does not match the header, which a title above the header also causes.
	// Reading can go on after it.
	ErrWidth = errors.New("the row does not match the header")
	// ErrQuote is for a quote that begins a cell and does not end it. Reading can go on with the next line.
	ErrQuote = errors.New("a cell has a stray quote")
)

// Options are the choices for one file.
type Options struct {
	// Separator is one ASCII character. If it is empty, the first rows decide among , ; | and the tab.
	Separator string
	// Skip is how many lines to pass over first.
	Skip int
	// Header takes the first row as the names of the columns. Every row then has a cell for each.
	Header bool
	// Comments makes a line that starts with # a comment.
	Comments bool
	// EmptyRows keeps the rows that have no text.
	EmptyRows bool
}

// Reader reads one file.
type Reader struct {
	// Either in or grid is set.
	in        *textstream.Stream
	grid      Grid
	options   Options
	separator byte
	// padded is set if the header has a space after every separator, which is then no part of any cell.
	padded  bool
	columns []string
	row     Row
}

// NewReader reads up to the first record. A fault in the text is a *diag.Diagnostic.
func NewReader(in *textstream.Stream, options Options) (*Reader, error) {
	r := &Reader{in: in, options: options}
	if err := r.readPreamble(); err != nil {
		return nil, err
	}
	if options.Header {
		if err := r.readHeader(); err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
	}
	return r, nil
}

// Columns returns the header's names, without spaces around them. A column that is empty throughout may have none.
func (r *Reader) Columns() []string { return r.columns }

// Next returns a row that is valid until the next call, or io.EOF. Its strings stay valid,
// but each holds on to some 64 KB of the text.
func (r *Reader) Next() (*Row, error) {
	for {
		if err := r.readRow(); err != nil {
			return nil, err
		}
		switch {
		case r.row.blank && !r.options.EmptyRows:
		case r.options.Header && len(r.row.Cells) > 0:
			return &r.row, r.fitToHeader()
		default:
			return &r.row, nil
		}
	}
}

func (r *Reader) cursor() cursor {
	return cursor{
		text: r.in.Rest(), start: r.in.At(0), isLast: r.in.Ended(),
		separator: r.separator, comments: r.options.Comments, padded: r.padded,
	}
}

// readRow starts the row again whenever it runs past the text at hand and more has been read.
func (r *Reader) readRow() error {
	if r.grid != nil {
		return r.readGridRow()
	}
	for {
		c := r.cursor()
		if c.done() && c.isLast {
			return io.EOF
		}
		err := c.row(&r.row)
		if err == nil {
			err = r.checkSwallowed(&c)
		}
		if err == nil || errors.Is(err, ErrQuote) {
			r.in.Skip(c.offset)
		}
		if !errors.Is(err, errCutShort) {
			return err
		}
		if err := r.in.More(); err != nil {
			return err
		}
	}
}

// peekLine also returns the line's length with its end.
func (r *Reader) peekLine() (line string, length int, err error) {
	for err == nil {
		c := r.cursor()
		if line, err := c.line(); err == nil {
			return line, c.offset, nil
		}
		err = r.in.More()
	}
	return "", 0, err
}

// readPreamble passes the lines above the header, and settles the separator.
func (r *Reader) readPreamble() (err error) {
	separator := r.options.Separator
	line, length, err := r.peekLine()
	// Excel's own way to name the separator.
	if named, ok := strings.CutPrefix(line, "sep="); ok && len(named) == 1 {
		separator = named
		r.in.Skip(length)
	}
	for skip := r.options.Skip; skip > 0 && length > 0; skip-- {
		_, length, err = r.peekLine()
		r.in.Skip(length)
	}
	switch {
	case err != nil:
		return err
	case separator == "":
		r.separator, err = chooseSeparator(r.cursor())
		return err
	case len(separator) != 1 || separator[0] > '~' || strings.ContainsAny(separator, "\"\r\n"):
		return fmt.Errorf("the separator must be one ASCII character other than a quote or a line end, not %.20q",
			separator)
	}
	r.separator = separator[0]
	return nil
}

func (r *Reader) readHeader() error {
	for len(r.row.Cells) == 0 || r.row.blank {
		if err := r.readRow(); err != nil {
			return err
		}
	}
	r.padded = r.in != nil && len(r.row.Cells) > 1 && !slices.ContainsFunc(r.row.Cells[1:], func(cell Cell) bool {
		return !strings.HasPrefix(cell.Pos.Source.Text[cell.Pos.Offset:], " ")
	})
	seen := map[string]bool{}
	for _, cell := range r.row.Cells {
		name := strings.Clone(strings.TrimSpace(cell.Text))
		if seen[name] && name != "" {
			return diag.Errorf(cell.Pos, "the header has two columns named %.80q", name)
		}
		seen[name] = true
		r.columns = append(r.columns, name)
	}
	return nil
}

// fitToHeader lets no text go without a name, and no name without a cell.
func (r *Reader) fitToHeader() error {
	cells := r.row.Cells
	width := len(r.columns)
	for i, cell := range cells {
		if (i >= width || r.columns[i] == "") && strings.TrimSpace(cell.Text) != "" {
			return widthFault(cell.Pos, "the header has no name for cell %d, %.40q", i+1, cell.Text)
		}
	}
	isNamed := func(name string) bool { return name != "" }
	if len(cells) < width && !r.row.blank && slices.ContainsFunc(r.columns[len(cells):], isNamed) {
		return widthFault(r.row.Pos, "the row has only %d of the header's %d cells", len(cells), width)
	}
	for len(cells) < width {
		cells = append(cells, Cell{Pos: r.row.Pos})
	}
	r.row.Cells = cells[:width]
	return nil
}

func widthFault(pos diag.Pos, format string, args ...any) error {
	return &diag.Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...), Cause: ErrWidth}
}
