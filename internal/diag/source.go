// Package diag describes what is wrong with a user's input, and where.
// Every stage reports through it, so it knows none of them.
package diag

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Source is the UTF-8 text of one input. It is safe to share between goroutines.
type Source struct {
	Name string
	// Text stays out of JSON, or a program that logs a diagnostic would log the whole document, passwords and all.
	Text string `json:"-"`

	// linesBefore and columnsBefore are what an excerpt leaves out.
	linesBefore, columnsBefore int

	indexOnce  sync.Once
	lineStarts []int
}

// NewSource names a text so that positions can point into it.
func NewSource(name, text string) *Source { return &Source{Name: name, Text: text} }

// NewExcerpt names a part of an input that is not held whole. The part starts at the given line and column.
func NewExcerpt(name, text string, line, column int) *Source {
	return &Source{Name: name, Text: text, linesBefore: line - 1, columnsBefore: column - 1}
}

// At returns the position of a byte offset in the text.
func (s *Source) At(offset int) Pos { return Pos{Source: s, Offset: offset} }

// lines is lazy because most sources never have a fault to report.
func (s *Source) lines() []int {
	s.indexOnce.Do(func() {
		s.lineStarts = []int{0}
		for i := range len(s.Text) {
			loneReturn := s.Text[i] == '\r' && !strings.HasPrefix(s.Text[i+1:], "\n")
			if s.Text[i] == '\n' || loneReturn {
				s.lineStarts = append(s.lineStarts, i+1)
			}
		}
	})
	return s.lineStarts
}

// RestOfLine returns the offsets of a column and of the end of its line. Column 0 is the first that is not blank.
func (s *Source) RestOfLine(line, column int) (start, end int, ok bool) {
	starts := s.lines()
	line -= s.linesBefore
	if line < 1 || line > len(starts) {
		return 0, 0, false
	}
	rest := s.At(starts[line-1]).Line()
	end = starts[line-1] + len(rest)
	if column == 0 {
		rest = strings.TrimLeft(rest, " \t")
	}
	for ; column > 1 && rest != ""; column-- {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	return end - len(rest), end, true
}

// HolderOf picks the source that a line belongs to, or nil. They must be of one file, which has several if parts of it
// are read apart, as Markdown within HTML is. The shortest that has text on the line is then the innermost.
func HolderOf(line int, sources []*Source) (holder *Source) {
	for _, s := range sources {
		start, end, hasLine := s.RestOfLine(line, 0)
		if hasLine && (holder == nil || start < end && len(s.Text) < len(holder.Text)) {
			holder = s
		}
	}
	return holder
}

// Pos is a place in a source. The zero Pos is nowhere.
type Pos struct {
	Source *Source
	Offset int
}

// IsValid reports whether the position is somewhere.
func (p Pos) IsValid() bool { return p.Source != nil }

// File returns the name of the source, or "" for the zero Pos.
func (p Pos) File() string {
	if !p.IsValid() {
		return ""
	}
	return p.Source.Name
}

// LineColumn counts from 1, and counts columns in characters. It is 0, 0 for the zero Pos.
func (p Pos) LineColumn() (line, column int) {
	if !p.IsValid() {
		return 0, 0
	}
	line, before, _ := p.splitLine()
	if line == p.Source.linesBefore+1 {
		column = p.Source.columnsBefore
	}
	return line, column + utf8.RuneCountInString(before) + 1
}

// String returns file:line:column.
func (p Pos) String() string {
	if !p.IsValid() {
		return ""
	}
	line, column := p.LineColumn()
	return fmt.Sprintf("%s:%d:%d", p.Source.Name, line, column)
}

// Line returns the text of the line that the position is on.
func (p Pos) Line() string {
	_, before, after := p.splitLine()
	return before + after
}

// splitLine returns the line's number, and its text on either side of the position.
func (p Pos) splitLine() (line int, before, after string) {
	text := p.Source.Text
	starts := p.Source.lines()
	offset := min(max(p.Offset, 0), len(text))
	line, _ = slices.BinarySearch(starts, offset+1)
	end := len(text)
	if line < len(starts) {
		end = starts[line]
	}
	return p.Source.linesBefore + line, text[starts[line-1]:offset], strings.TrimRight(text[offset:end], "\r\n")
}
