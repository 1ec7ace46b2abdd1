package markdown

import (
	"sort"
	"strings"

	"github.com/yuin/goldmark/text"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// markup reads tags and text from some lines of the source, which quotation marks or indentation may have parted.
type markup struct {
	source *diag.Source
	lines  []text.Segment
	// text is the lines joined, and starts has the offset of each in it.
	text   string
	starts []int
	// offset is how much of the text has been read.
	offset int
}

func newMarkup(source *diag.Source, lines []text.Segment) *markup {
	m := &markup{source: source, lines: lines}
	var joined strings.Builder
	for _, line := range lines {
		m.starts = append(m.starts, joined.Len())
		joined.WriteString(source.Text[line.Start:line.Stop])
	}
	m.text = joined.String()
	return m
}

func (m *markup) rest() string { return m.text[m.offset:] }

// pos returns the place of what is read next.
func (m *markup) pos() diag.Pos { return m.posAt(m.offset) }

func (m *markup) posAt(offset int) diag.Pos {
	line := sort.SearchInts(m.starts, offset+1) - 1
	return m.source.At(m.lines[line].Start + offset - m.starts[line])
}

// offsetOf returns the offset in the text of one in the source.
func (m *markup) offsetOf(sourceOffset int) int {
	line := sort.Search(len(m.lines), func(i int) bool { return m.lines[i].Start > sourceOffset }) - 1
	return m.starts[line] + sourceOffset - m.lines[line].Start
}

// between returns the stretches of the source that make up a part of the text.
func (m *markup) between(start, end int) (parts []text.Segment) {
	for line := sort.SearchInts(m.starts, start+1) - 1; line < len(m.lines) && m.starts[line] < end; line++ {
		whole := m.lines[line]
		shift := whole.Start - m.starts[line]
		parts = append(parts, text.NewSegment(max(whole.Start, start+shift), min(whole.Stop, end+shift)))
	}
	return parts
}

// readText reads at least one byte, and on to the next <.
func (m *markup) readText() *node {
	rest, pos := m.rest(), m.pos()
	length := len(rest)
	if next := strings.Index(rest[1:], "<"); next >= 0 {
		length = next + 1
	}
	m.offset += length
	return textNode(unescapeHTML(rest[:length]), pos)
}

// readTag reads nothing unless a tag comes next.
func (m *markup) readTag() (t tag, ok bool) {
	t, length := scanTag(m.rest())
	if length == 0 {
		return t, false
	}
	t.pos = m.pos()
	t.text = m.rest()[:length]
	for i, a := range t.attributes {
		t.attributes[i].Pos = m.posAt(m.offset + a.Pos.Offset)
	}
	m.offset += length
	return t, true
}

// readUntil reads past the next place that has some ending, or else all the rest, and returns what came before it.
func (m *markup) readUntil(ending string) (before string, found bool) {
	before, after, found := strings.Cut(m.rest(), ending)
	m.offset = len(m.text) - len(after)
	return before, found
}

// tag is a start or end tag. Its name is in lower case, and its text is all of it as it was written.
type tag struct {
	node
	// spelling is the name as it was written.
	spelling string
	isEnd    bool
	// isEmpty says that the tag ends with a slash.
	isEmpty bool
}

// tagNameLength returns the length of the name at the start of a text, or 0.
func tagNameLength(text string) int {
	if text == "" || !isLetter(text[0]) {
		return 0
	}
	length := 1
	for length < len(text) && (isLetter(text[length]) || isDigit(text[length]) || startsWithAny(text[length:], "-:")) {
		length++
	}
	return length
}

// scanTag reads the tag at the start of a text, and returns its length or 0.
// The position of each attribute is only the offset of its value in the text.
func scanTag(text string) (t tag, length int) {
	const mostAttributes = 100
	rest, isTag := strings.CutPrefix(text, "<")
	rest, t.isEnd = strings.CutPrefix(rest, "/")
	t.spelling = rest[:tagNameLength(rest)]
	t.name = strings.ToLower(t.spelling)
	rest = rest[len(t.spelling):]
	if !isTag || t.name == "" || !startsWithAny(rest, htmlSpace+"/>") {
		return t, 0
	}
	for range mostAttributes {
		rest, t.isEmpty = strings.CutPrefix(strings.TrimLeft(rest, htmlSpace), "/")
		if strings.HasPrefix(rest, ">") {
			return t, len(text) - len(rest) + len(">")
		}
		a, attributeLength := scanAttribute(rest)
		if attributeLength == 0 {
			break
		}
		a.Pos.Offset += len(text) - len(rest)
		t.setAt(a.Name, a.Value, a.Pos)
		rest = rest[attributeLength:]
	}
	return t, 0
}

// scanAttribute reads a name and its value, if it has one, with quotes or without. It returns their length or 0.
func scanAttribute(text string) (a xmlsrc.Attribute, length int) {
	nameLength := strings.IndexAny(text, htmlSpace+"=/<>")
	if nameLength <= 0 {
		return a, 0
	}
	a.Name = text[:nameLength]
	rest, hasValue := strings.CutPrefix(strings.TrimLeft(text[nameLength:], htmlSpace), "=")
	if !hasValue {
		return a, nameLength
	}
	rest = strings.TrimLeft(rest, htmlSpace)
	a.Pos.Offset = len(text) - len(rest)
	if startsWithAny(rest, `"'`) {
		quote := rest[:1]
		a.Pos.Offset += len(quote)
		a.Value, rest, _ = strings.Cut(rest[1:], quote)
	} else if end := strings.IndexAny(rest, htmlSpace+"<>"); end >= 0 {
		a.Value = rest[:end]
		rest = rest[end:]
	}
	a.Value = unescapeHTML(a.Value)
	return a, len(text) - len(rest)
}

func endTagsIn(source string) map[string]bool {
	names := map[string]bool{}
	for {
		_, rest, found := strings.Cut(source, "</")
		if !found {
			return names
		}
		names[strings.ToLower(rest[:tagNameLength(rest)])] = true
		source = rest
	}
}

// hasPrefixFold is strings.HasPrefix without regard to case.
func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
