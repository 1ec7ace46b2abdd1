package csvtext

import (
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
)

// scanner reads rows. It is not encoding/csv, which drops comments, and accepts a bare quote, as in
// 5" disk, only in a mode where a missing closing quote swallows the following rows in silence.
type scanner struct {
	source    *diag.Source
	offset    int
	separator byte
	comments  bool
}

// row is a comment if it has no cells.
type row struct {
	offset  int
	cells   []string
	comment string
	// blank is set if no cell has quotes or anything but spaces.
	blank bool
}

const maxCells = 1 << 16

func (s *scanner) done() bool { return s.offset >= len(s.source.Text) }

// line reads what is left of a line, and its end.
func (s *scanner) line() string {
	rest := s.source.Text[s.offset:]
	end := strings.IndexAny(rest, "\r\n")
	if end < 0 {
		s.offset += len(rest)
		return rest
	}
	if s.offset += end + 1; strings.HasPrefix(rest[end:], "\r\n") {
		s.offset++
	}
	return rest[:end]
}

// next reads a row into r, whose cells it reuses.
func (s *scanner) next(r *row) error {
	text := s.source.Text
	*r = row{offset: s.offset, cells: r.cells[:0], blank: true}
	if s.comments && text[s.offset] == '#' {
		r.comment, r.blank = s.line(), false
		return nil
	}
	for len(r.cells) < maxCells {
		if strings.HasPrefix(text[s.offset:], `"`) {
			cell, err := s.quoted()
			if err != nil {
				return err
			}
			r.cells, r.blank = append(r.cells, cell), r.blank && cell == "" && (len(r.cells) > 0 || s.atSeparator())
		} else {
			start := s.offset
			for !s.atCellEnd() {
				s.offset++
			}
			cell := text[start:s.offset]
			r.cells, r.blank = append(r.cells, cell), r.blank && strings.TrimSpace(cell) == ""
		}
		if !s.atSeparator() {
			s.line()
			return nil
		}
		s.offset++
	}
	return builtin.Malformed(s.source.At(r.offset), "a row cannot have more than %d cells", maxCells)
}

func (s *scanner) atSeparator() bool { return !s.done() && s.source.Text[s.offset] == s.separator }

func (s *scanner) atCellEnd() bool {
	if s.done() {
		return true
	}
	c := s.source.Text[s.offset]
	return c == s.separator || c == '\n' || c == '\r'
}

func (s *scanner) quoted() (string, error) {
	text, start := s.source.Text, s.offset
	for {
		length := strings.IndexByte(text[s.offset+1:], '"')
		if length < 0 {
			return "", builtin.Malformed(s.source.At(start), "the quote that begins this cell is never closed")
		}
		if s.offset += length + 2; !strings.HasPrefix(text[s.offset:], `"`) {
			break
		}
	}
	if !s.atCellEnd() {
		line, _ := s.source.At(start).LineColumn()
		return "", builtin.Malformed(s.source.At(s.offset),
			`expected %q or the end of the row after the cell that a quote begins on line %d; inside quotes, a quote is written ""`, s.separator, line)
	}
	cell := strings.ReplaceAll(text[start+1:s.offset-1], `""`, `"`)
	return strings.ReplaceAll(strings.ReplaceAll(cell, "\r\n", "\n"), "\r", "\n"), nil
}

// chooseSeparator takes, of those that spreadsheets save, the one that gives the most rows of one width.
// It is a comma unless another fits most rows, and an error if two fit equally well.
func (s *scanner) chooseSeparator() error {
	best, rival, bestFit := byte(','), byte(0), 0
	for _, separator := range []byte(",;\t") {
		trial := *s
		trial.separator = separator
		switch fit, rows := trial.fit(); {
		case fit == 0 || separator != ',' && 2*fit <= rows:
		case fit > bestFit:
			best, rival, bestFit = separator, 0, fit
		case fit == bestFit:
			rival = separator
		}
	}
	if s.separator = best; rival != 0 {
		return builtin.Malformed(s.source.At(s.offset), `either %q or %q could separate the cells; say which, as in { separator: %q }`, best, rival, string(rival))
	}
	return nil
}

// fit returns how many of the first rows have the commonest width of two cells or more.
func (s *scanner) fit() (fit, rows int) {
	const sample = 200
	widths := map[int]int{}
	for r := new(row); rows < sample && !s.done() && s.next(r) == nil; {
		if r.blank || len(r.cells) == 0 {
			continue
		}
		if rows++; len(r.cells) > 1 {
			widths[len(r.cells)]++
			fit = max(fit, widths[len(r.cells)])
		}
	}
	return fit, rows
}
