package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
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

// isCaptionAbove reports whether a line that could begin a list of definitions is rather a table's caption:
// it follows an empty line, and the block after its own looks like a table.
func isCaptionAbove(parent ast.Node, in text.Reader, pc parser.Context) bool {
	last := parent.LastChild()
	if last == nil || last.Kind() != ast.KindParagraph || last == pc.LastOpenedBlock().Node {
		return false
	}
	if earlier := last.PreviousSibling(); earlier != nil && earlier.Kind() == extast.KindDefinitionList {
		return false
	}
	const reach = 2000
	_, position := in.Position()
	ahead := in.Source()[position.Start:]
	_, next, _ := strings.Cut(string(ahead[:min(len(ahead), reach)]), "\n\n")
	first, rest, _ := strings.Cut(next, "\n")
	second, _, _ := strings.Cut(rest, "\n")
	isRule := func(line string) bool { return strings.Contains(line, "--") && strings.Trim(line, "-+|: ") == "" }
	isUnderlinedHeading := strings.Trim(second, "-") == ""
	if strings.HasPrefix(first, "    ") {
		// It goes on with the definition.
		return false
	}
	return isRule(first) && second != "" || isRule(second) && !isUnderlinedHeading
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
