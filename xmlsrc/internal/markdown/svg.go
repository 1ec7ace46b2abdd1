package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// An <svg> is taken whole, from its start tag to its end tag. Left to CommonMark, an empty line would end it, its
// indented lines would be code, and an asterisk in its style sheet would be emphasis.

// svgEndsIn returns, by the offset of each <svg> that has an end tag, the offset after that.
func svgEndsIn(source string) map[int]int {
	ends := map[int]int{}
	var open []int
	for offset := 0; ; offset++ {
		next := strings.IndexByte(source[offset:], '<')
		if next < 0 {
			return ends
		}
		offset += next
		if !hasPrefixFold(source[offset:], "<svg") && !hasPrefixFold(source[offset:], "</svg") {
			continue
		}
		t, length := scanTag(source[offset:])
		switch {
		case length == 0 || t.name != "svg" || t.isEmpty:
		case !t.isEnd:
			open = append(open, offset)
		case len(open) > 0:
			ends[open[len(open)-1]] = offset + length
			open = open[:len(open)-1]
		}
	}
}

// svgBlockParser is goldmark's parser of HTML blocks, except that no block ends within an <svg>.
type svgBlockParser struct {
	parser.BlockParser
	ends map[int]int
	// end is the offset up to which the open block must run.
	end int
	// isOnlySVG says that CommonMark would not have opened the block, so it ends with the picture.
	isOnlySVG bool
}

func (p *svgBlockParser) Open(parent ast.Node, in text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := in.PeekLine()
	block, state := p.BlockParser.Open(parent, in, pc)
	isOnlySVG := block == nil
	if isOnlySVG {
		start := segment.Start - segment.Padding + pc.BlockOffset()
		// A picture on one line may be a part of a paragraph.
		if p.ends[start] <= segment.Stop {
			return nil, state
		}
		block = openHTMLBlock(in)
	}
	p.isOnlySVG = isOnlySVG
	p.end = 0
	p.noteStarts(block, line, segment)
	return block, state
}

func (p *svgBlockParser) Continue(block ast.Node, in text.Reader, pc parser.Context) parser.State {
	line, segment := in.PeekLine()
	isWithinSVG := segment.Start < p.end
	if !isWithinSVG && p.isOnlySVG {
		return parser.Close
	}
	p.noteStarts(block, line, segment)
	if !isWithinSVG {
		return p.BlockParser.Continue(block, in, pc)
	}
	block.Lines().Append(segment)
	in.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// noteStarts makes the block run to the end of each <svg> that starts in a line.
func (p *svgBlockParser) noteStarts(block ast.Node, line []byte, segment text.Segment) {
	// The other types, such as comments, have ends of their own.
	endsAtEmptyLine := block.(*ast.HTMLBlock).HTMLBlockType >= ast.HTMLBlockType6
	if !endsAtEmptyLine || len(p.ends) == 0 {
		return
	}
	for i, c := range line {
		if c == '<' {
			p.end = max(p.end, p.ends[segment.Start-segment.Padding+i])
		}
	}
}

// parseSVG reads an <svg> that lies wholly within a paragraph as one piece of HTML.
func (r *reader) parseSVG(parent ast.Node, in text.Reader, _ parser.Context) ast.Node {
	_, segment := in.PeekLine()
	end, isSVG := r.svgEnds[segment.Start]
	lines := parent.Lines()
	if !isSVG || end > lines.At(lines.Len()-1).Stop {
		return nil
	}
	html := ast.NewRawHTML()
	for segment.Stop < end {
		html.Segments.Append(segment)
		in.AdvanceLine()
		_, segment = in.PeekLine()
	}
	html.Segments.Append(segment.WithStop(end))
	in.Advance(end - segment.Start + segment.Padding)
	return html
}

// svg reads a picture after its start tag. One that does not end within the markup is text.
func (r *reader) svg(start tag, in *markup) {
	end, isClosed := r.svgEnds[start.pos.Offset]
	isWhole := isClosed && end <= in.lines[len(in.lines)-1].Stop
	if !isWhole && !start.isEmpty {
		if isClosed && len(start.attributes) > 0 {
			fault := diag.Errorf(start.pos, "the paragraph ends before this <svg> does")
			r.out.Fail(fault.WithHint("begin the <svg> on a line of its own"))
		}
		r.addText(start.text, start.pos)
		return
	}
	picture := svgElement(start)
	picture.tag = "svg"
	// The ids within a picture are its own, but a link may lead to the whole, so no later heading may take that id.
	if id := picture.get("id"); id != "" {
		r.labels.unique(id)
	}
	declarePrefixes(picture, nil)
	r.add(picture)
	if start.isEmpty {
		return
	}
	r.fill(picture, func() {
		depth := len(r.open)
		for len(r.open) >= depth && in.rest() != "" && !r.out.Failed() {
			r.svgPiece(in, depth-1)
		}
	})
}

// svgPiece reads one tag or text of the picture that has some index among the open elements.
// It forgives what a browser does, such as a <br> in a label or a value without quotes.
func (r *reader) svgPiece(in *markup, picture int) {
	const cdata = "<![CDATA["
	switch rest := in.rest(); {
	case strings.HasPrefix(rest, cdata):
		in.offset += len(cdata)
		pos := in.pos()
		content, _ := in.readUntil("]]>")
		r.addText(content, pos)
		return
	case strings.HasPrefix(rest, "<!--"):
		in.readUntil("-->")
		return
	case strings.HasPrefix(rest, "<?"):
		in.readUntil("?>")
		return
	}
	t, isTag := in.readTag()
	switch {
	case !isTag:
		r.add(in.readText())
	case t.isEnd:
		for i := len(r.open) - 1; i >= picture; i-- {
			if strings.EqualFold(r.open[i].name, t.name) {
				r.open = r.open[:i]
				break
			}
		}
	default:
		n := svgElement(t)
		declarePrefixes(n, r.open[picture:])
		r.add(n)
		if !t.isEmpty && !slices.Contains(voidElements, t.name) {
			r.push(n)
		}
	}
}

func svgElement(t tag) *node {
	n := element(svgSpelling(t.spelling), t.pos)
	for _, a := range t.attributes {
		if scan.IsName(a.Name) {
			n.setAt(svgSpelling(a.Name), a.Value, a.Pos)
		}
	}
	return n
}

// mixedCaseNames are the elements and attributes of SVG that are drawn and have capitals. HTML has them in any case.
var mixedCaseNames = []string{
	"clipPath", "clipPathUnits", "foreignObject", "gradientTransform", "gradientUnits", "lengthAdjust",
	"linearGradient", "markerHeight", "markerUnits", "markerWidth", "maskContentUnits", "maskUnits", "pathLength",
	"patternContentUnits", "patternTransform", "patternUnits", "preserveAspectRatio", "radialGradient", "refX", "refY",
	"requiredExtensions", "requiredFeatures", "spreadMethod", "startOffset", "systemLanguage", "textLength",
	"textPath", "viewBox",
}

func svgSpelling(written string) string {
	for _, name := range mixedCaseNames {
		if strings.EqualFold(name, written) {
			return name
		}
	}
	if written == strings.ToUpper(written) {
		return strings.ToLower(written)
	}
	return written
}

// declarePrefixes adds the declarations that an element and those around it lack, since HTML needs none.
func declarePrefixes(n *node, around []*node) {
	names := []string{n.name}
	for _, a := range n.attributes {
		names = append(names, a.Name)
	}
	for _, name := range names {
		prefix, _, hasPrefix := strings.Cut(name, ":")
		if !hasPrefix || prefix == "" || prefix == "xml" || prefix == "xmlns" {
			continue
		}
		declares := func(n *node) bool { return n.get("xmlns:"+prefix) != "" }
		if !declares(n) && !slices.ContainsFunc(around, declares) {
			n.attributes = append(n.attributes, declarationOf(prefix, n.pos))
		}
	}
}

func declarationOf(prefix string, pos diag.Pos) xmlsrc.Attribute {
	namespace := scan.UsualNamespace(prefix)
	if namespace == "" {
		// Any namespace will do that is not SVG's: what is in it belongs to a drawing program, and is not drawn.
		namespace = "urn:kitty:undeclared:" + prefix
	}
	return xmlsrc.Attribute{Name: "xmlns:" + prefix, Value: namespace, Pos: pos}
}
