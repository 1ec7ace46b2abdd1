package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

func isTable(n ast.Node) bool {
	switch n.(type) {
	case *extast.Table, *gridTable, *dashedTable:
		return true
	}
	return false
}

// captionIn returns the lines of a paragraph that begins with "Table:" or a colon, without that, or else nil.
func (r *reader) captionIn(n ast.Node) []text.Segment {
	if r.isKiTTy || n == nil || n.Kind() != ast.KindParagraph || n.Lines().Len() == 0 {
		return nil
	}
	lines := slices.Clone(segments(n.Lines()))
	for _, prefix := range []string{"Table:", "table:", ": "} {
		if strings.HasPrefix(r.textOf(lines[0]), prefix) {
			lines[0].Start += len(prefix)
			return lines
		}
	}
	return nil
}

// isTableCaption reports whether a paragraph has become the caption of the table before it, or will of the next.
func (r *reader) isTableCaption(paragraph ast.Node) bool {
	return paragraph == r.captionBelow || isTable(paragraph.NextSibling()) && r.captionIn(paragraph) != nil
}

// captionTable gives a table the caption that stands above it, or else the one below.
func (r *reader) captionTable(table *node, source ast.Node) {
	lines := r.captionIn(source.PreviousSibling())
	if lines == nil || source.PreviousSibling() == r.captionBelow {
		lines = r.captionIn(source.NextSibling())
		if lines == nil {
			return
		}
		r.captionBelow = source.NextSibling()
	}
	last := &lines[len(lines)-1]
	written := strings.TrimRight(r.textOf(*last), htmlSpace)
	if brace := strings.LastIndex(written, " {"); brace >= 0 {
		given, length := scanAttributes(written[brace+1:])
		if brace+1+length == len(written) {
			r.setAttributes(table, given)
			last.Stop = last.Start + brace
		}
	}
	caption := element("caption", r.at(lines[0].Start))
	r.fillRun(caption, func() { r.fragment(lines...) })
	table.add(caption)
}
