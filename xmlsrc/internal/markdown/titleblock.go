package markdown

import (
	"strings"

	"github.com/yuin/goldmark/text"
)

// titleParts are the elements that the lines of a title block give, in order.
var titleParts = [...]string{"title", "author", "date"}

// titleLines returns the lines from an offset on that begin with a percent sign, without it.
func (r *reader) titleLines(start int) (lines []text.Segment) {
	rest := withoutLeadingComments(r.source.Text[start:])
	// Obsidian begins a comment so.
	if strings.HasPrefix(rest, "%%") {
		return nil
	}
	for len(lines) < len(titleParts) && strings.HasPrefix(rest, "%") {
		offset := len(r.source.Text) - len(rest)
		line, after, _ := strings.Cut(rest, "\n")
		lines = append(lines, text.NewSegment(offset+len("%"), offset+len(line)))
		rest = after
	}
	return lines
}

// withoutLeadingComments also takes off empty lines.
func withoutLeadingComments(source string) string {
	for {
		source = strings.TrimLeft(source, "\n")
		if !strings.HasPrefix(source, "<!--") {
			return source
		}
		_, after, isClosed := strings.Cut(source, "-->")
		if !isClosed {
			return source
		}
		source = after
	}
}

func (r *reader) titleBlock(lines []text.Segment) {
	for i, line := range lines {
		content := strings.TrimSpace(r.textOf(line))
		if content == "" {
			continue
		}
		part := element(titleParts[i], r.at(line.Start))
		if content == "%TODAY%" {
			part.add(element("today", part.pos))
		} else {
			r.fillRun(part, func() { r.fragment(line) })
		}
		r.add(part)
	}
}
