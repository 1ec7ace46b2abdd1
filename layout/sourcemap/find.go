package sourcemap

import (
	"slices"
	"sort"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// farthestLook, in words, bounds each search among the neighbours of a place.
const farthestLook = 500

// Find returns what the pages show of a place in a source. That is the word there or else the next, unless only
// an earlier one is on the same line. It fails if they show nothing of the source.
func (m *Map) Find(pos diag.Pos) (spot Spot, isFound bool) {
	indexes := m.bySource[pos.Source]
	if len(indexes) == 0 {
		return spot, false
	}
	at := m.firstFrom(indexes, pos.Offset)
	if at == len(indexes) || at > 0 && isNearer(&m.words[indexes[at-1]], &m.words[indexes[at]], pos) {
		at--
	}
	return m.spotOf(m.original(indexes, at)), true
}

// FindBetween returns the first thing that the pages show of a stretch of a source, which ends before an offset.
func (m *Map) FindBetween(start diag.Pos, end int) (spot Spot, isFound bool) {
	indexes := m.bySource[start.Source]
	at := m.firstFrom(indexes, start.Offset)
	if at == len(indexes) || int(m.words[indexes[at]].offset) >= end {
		return spot, false
	}
	return m.spotOf(m.original(indexes, at)), true
}

// FindOn is Find within one page.
func (m *Map) FindOn(pageNumber int, pos diag.Pos) (spot Spot, isFound bool) {
	page, _ := m.Page(pageNumber)
	var nearest *word
	distance := func(w *word) int { return max(int(w.offset)-pos.Offset, pos.Offset-int(w.offset)) }
	for i := page.firstWord; i < page.endWord; i++ {
		if w := &m.words[i]; w.source == pos.Source && (nearest == nil || distance(w) < distance(nearest)) {
			nearest = w
		}
	}
	if nearest == nil {
		return spot, false
	}
	return m.spotOf(nearest), true
}

// Pos returns the place of a line and a column in one of the Files, if that has the line. Column 0 is the first that
// is not blank.
func (m *Map) Pos(file string, line, column int) (pos diag.Pos, exists bool) {
	source := diag.HolderOf(line, m.byFile[file])
	if source == nil {
		return pos, false
	}
	offset, _, _ := source.RestOfLine(line, column)
	return source.At(offset), true
}

// FirstChange returns the first place at which a file differs from what it was for an earlier map.
func (m *Map) FirstChange(earlier *Map) (spot Spot, isFound bool) {
	for _, file := range m.files {
		if earlier.byFile[file] == nil {
			continue
		}
		now, old := longest(m.byFile[file]), longest(earlier.byFile[file])
		if now.Text != old.Text {
			line, column := now.At(sharedStart(old.Text, now.Text)).LineColumn()
			pos, _ := m.Pos(file, line, column)
			return m.Find(pos)
		}
	}
	return spot, false
}

// longest returns the source that is a whole file, of which any others are parts.
func longest(sources []*diag.Source) *diag.Source {
	return slices.MaxFunc(sources, func(a, b *diag.Source) int { return len(a.Text) - len(b.Text) })
}

func sharedStart(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// firstFrom returns the place among a source's indexes of the first word that starts at an offset or later.
func (m *Map) firstFrom(indexes []int32, offset int) int {
	return sort.Search(len(indexes), func(i int) bool { return int(m.words[indexes[i]].offset) >= offset })
}

// isNearer reports whether the word before a place stands for it better than the word after.
func isNearer(before, after *word, pos diag.Pos) bool {
	text := pos.Source.Text
	isOneLine := func(start, end int) bool {
		return end <= len(text) && !strings.ContainsAny(text[start:end], "\r\n")
	}
	if pos.Offset < int(before.offset+before.length) {
		return true
	}
	return !isOneLine(pos.Offset, int(after.offset)) && isOneLine(int(before.offset), pos.Offset)
}

// original chooses among the words that have the offset of the one at a place in a source's indexes. A heading is also
// in the contents and in running heads, and the one that is wanted is that which the next text follows.
func (m *Map) original(indexes []int32, at int) *word {
	offset := int(m.words[indexes[at]].offset)
	start, end := m.firstFrom(indexes, offset), m.firstFrom(indexes, offset+1)
	copies := indexes[start:end]
	for i := end; len(copies) > 1 && i < min(end+farthestLook, len(indexes)); i++ {
		if m.isPrintedOnce(indexes, i) {
			before, _ := slices.BinarySearch(copies, indexes[i])
			return m.firstOnItsPage(copies, max(before-1, 0))
		}
	}
	return &m.words[copies[0]]
}

// firstOnItsPage passes back over the words that were not found in the source, since those of one text share an offset.
func (m *Map) firstOnItsPage(copies []int32, at int) *word {
	for at > 0 && copies[at-1] == copies[at]-1 && m.words[copies[at-1]].page == m.words[copies[at]].page {
		at--
	}
	return &m.words[copies[at]]
}

func (m *Map) isPrintedOnce(indexes []int32, at int) bool {
	w := &m.words[indexes[at]]
	isCopy := func(i int) bool { return i < len(indexes) && m.words[indexes[i]].offset == w.offset }
	return w.length > 0 && !isCopy(at-1) && !isCopy(at+1)
}
