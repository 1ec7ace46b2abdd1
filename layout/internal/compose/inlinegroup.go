package compose

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// A group may be a box in the line, as all are under the CSS model. A block within it splits it:
// the paragraph before the block suspends the box, and the one after reopens it.

// groupInLine adds a group as a box in the line.
func (fm *flowMaker) groupInLine(s *style.Computed, n *content.Group) {
	edge := inline.Span{Kind: inline.Open, Style: s, Node: n}
	fm.hasBoxesInLines = true
	hasEdges := inline.HasEdges(n.Box)
	fm.spans = append(fm.spans, edge)
	fm.open.shows = fm.open.shows || hasEdges && takesRoomAt(n.Box, s.RightToLeft)
	fm.block.groups = append(fm.block.groups, edge)

	fm.childrenInLine(s, n.Children)

	fm.block.groups = fm.block.groups[:len(fm.block.groups)-1]
	edge.Kind = inline.Close
	fm.spans = append(fm.spans, edge)
	fm.open.shows = fm.open.shows || hasEdges && takesRoomAt(n.Box, !s.RightToLeft)
}

func takesRoomAt(box *content.Box, isRight bool) bool {
	if isRight {
		return !box.Margin.Right.IsZero() || !box.Border.Right.Width.IsZero() || !box.Padding.Right.IsZero()
	}
	return !box.Margin.Left.IsZero() || !box.Border.Left.Width.IsZero() || !box.Padding.Left.IsZero()
}

// completeBoxes returns the spans of a paragraph with the groups that began before it and go on after it, and with its
// block if that has a say in its lines.
func (fm *flowMaker) completeBoxes(spans []inline.Span) []inline.Span {
	var before []inline.Span
	// depth counts the groups that the spans have opened so far.
	depth := 0
	for _, span := range spans {
		switch {
		case span.Kind == inline.Open:
			depth++
		case span.Kind == inline.Close && depth > 0:
			depth--
		case span.Kind == inline.Close:
			span.Kind = inline.Reopen
			before = append(before, span)
		}
	}
	var after []inline.Span
	for i, span := range slices.Backward(fm.block.groups) {
		span.Kind = inline.Suspend
		after = append(after, span)
		if i < len(fm.block.groups)-depth {
			span.Kind = inline.Reopen
			before = append(before, span)
		}
	}
	if block := fm.block.node; block != nil && governsLines(block.Box) {
		enclosure := inline.Span{Kind: inline.Enclosure, Style: fm.block.style, Node: block, Tag: fm.tagFor(block)}
		before = append(before, enclosure)
	}
	if before == nil && after == nil {
		return spans
	}
	slices.Reverse(before)
	return slices.Concat(before, spans, after)
}

// governsLines reports whether the box of a block, which may be nil, does more to its lines than its style does.
func governsLines(box *content.Box) bool {
	return box != nil && (box.Bidi >= content.Overridden || box.ShowsEllipsis())
}

// childrenInLine adds those of a group, and sets the parts of a table among them as a table in the line.
func (fm *flowMaker) childrenInLine(s *style.Computed, children []content.Node) {
	for len(children) > 0 {
		table, count := strayTable(children)
		if table == nil {
			fm.node(s, children[0])
		} else {
			fm.node(s, &content.InlineBox{Meta: table.Meta, Children: []content.Node{table}})
		}
		children = children[count:]
	}
}
