package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// children converts what a node of goldmark's holds into the innermost open element.
func (r *reader) children(parent ast.Node) {
	for n := parent.FirstChild(); n != nil && !r.out.Failed(); n = n.NextSibling() {
		if n.Type() == ast.TypeInline {
			r.inline(n)
		} else {
			r.block(n)
		}
	}
}

// wrap adds an element that holds what a node of goldmark's does.
func (r *reader) wrap(outer *node, n ast.Node) {
	r.add(outer)
	r.fill(outer, func() { r.children(n) })
}

func (r *reader) block(n ast.Node) {
	pos := r.at(n.Pos())
	// A block of Markdown ends a <p> that was left open, as it does in a browser.
	if n.Kind() != ast.KindHTMLBlock {
		r.closeParagraphTag()
	}
	switch n := n.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		r.paragraph(n)
	case *ast.Heading:
		heading := element("h"+strconv.Itoa(n.Level), pos)
		r.add(heading)
		r.fillRun(heading, func() { r.children(n) })
		r.labels.addHeading(heading)
	case *ast.ThematicBreak:
		r.add(element("hr", pos))
	case *ast.Blockquote:
		quote := element("blockquote", pos)
		r.wrap(quote, n)
		recognizeAlert(quote)
	case *ast.List:
		r.list(n)
	case *ast.ListItem:
		r.wrap(element("li", pos), n)
	case *ast.CodeBlock:
		r.add(r.withLines(element("pre", pos), n))
	case *ast.FencedCodeBlock:
		r.fenced(n)
	case *display:
		r.add(r.withLines(element("math", pos, "display", "block"), n))
	case *ast.HTMLBlock:
		lines := slices.Clone(segments(n.Lines()))
		if n.HasClosure() {
			lines = append(lines, n.ClosureLine)
		}
		r.html(lines)
	case *extast.Table:
		r.table(n)
	case *gridTable:
		r.gridTable(n)
	case *dashedTable:
		r.dashedTable(n)
	case *texDisplay:
		r.texDisplay(n)
	case *container:
		r.container(n)
	case *extast.DefinitionList:
		r.wrap(element("dl", pos), n)
	case *extast.DefinitionTerm:
		r.term(n)
	case *extast.DefinitionDescription:
		definition := element("dd", pos)
		r.wrap(definition, n)
		definition.unwrapSoleParagraph()
	case *extast.Footnote:
		r.passNote(n)
	}
}

func segments(lines *text.Segments) []text.Segment { return lines.Sliced(0, lines.Len()) }

// withLines gives an element the lines of a block as they stand.
func (r *reader) withLines(outer *node, n ast.Node) *node {
	for _, line := range segments(n.Lines()) {
		outer.add(textNode(string(line.Value(r.bytes)), r.at(line.Start)))
	}
	return outer
}

func (r *reader) paragraph(source ast.Node) {
	lines := segments(source.Lines())
	if len(lines) == 0 || !r.isKiTTy && r.specialParagraph(source, lines) {
		return
	}
	p := element("p", r.at(lines[0].Start))
	if state := r.taskState(source); state != "" {
		r.top().set("data-task", state)
		lines[0].Start += checkboxLength
		r.fillRun(p, func() { r.fragment(lines...) })
	} else {
		r.fillRun(p, func() { r.children(source) })
	}

	content := p.content()
	// goldmark takes only the first paragraph of a definition as tight.
	isInTightList := source.Kind() == ast.KindTextBlock && source.Parent().Kind() != extast.KindDefinitionDescription
	switch {
	case len(content) == 0:
	case isInTightList && len(p.attributes) == 0:
		r.top().add(p.children...)
	case !slices.ContainsFunc(content, func(n *node) bool { return !n.isAnchor() }):
		// As a paragraph they would have the one after them indented.
		r.top().add(content...)
	case len(content) == 1:
		r.paragraphOfOne(p, content[0])
	default:
		r.add(p)
	}
}

// specialParagraph converts what is a paragraph only to CommonMark, and reports whether this one is such.
func (r *reader) specialParagraph(source ast.Node, lines []text.Segment) bool {
	first := strings.TrimSpace(r.textOf(lines[0]))
	if len(lines) == 1 && (first == "[TOC]" || first == "[[_TOC_]]") {
		// A book has its contents at the front.
		if r.book == nil {
			r.add(element("toc", r.at(lines[0].Start)))
		}
		return true
	}
	if given, length := scanAttributes(first); length == len(first) && len(lines) == 1 && r.describesBlock(given) {
		return true
	}
	if r.isTableCaption(source) || r.rawTeX(source) || r.abbreviations(lines) {
		return true
	}
	return r.Series.isPandoc && (r.captionedPicture(source) || r.lineBlock(lines))
}

// describesBlock gives attributes that stand alone to the formula, table or list before them, if there is one.
func (r *reader) describesBlock(given attributes) bool {
	siblings := r.top().children
	if len(siblings) == 0 || given.id == "" && given.classes == nil {
		return false
	}
	previous := siblings[len(siblings)-1]
	if !slices.Contains([]string{"math", "table", "ul", "ol", "blockquote", "pre"}, previous.name) {
		return false
	}
	r.setAttributes(previous, given)
	return true
}

// paragraphOfOne adds what is alone in a paragraph as a block of its own, if it can be one.
func (r *reader) paragraphOfOne(p, only *node) {
	switch {
	case only.get("float") != "":
		// Two floats would leave no room for the text between them.
		r.add(element("div", p.pos, "clear", "yes"))
		r.add(only)
	case only.name == "img" && only.tag == "":
		r.add(r.asFigure(only))
	case only.name == "figure", only.name == "svg", only.get("display") == "block":
		r.add(only)
	default:
		r.add(p)
	}
}

const checkboxLength = len("[x] ")

// taskState returns "open" or "done" for a paragraph that begins an item with [ ] or [x], and "" for any other.
func (r *reader) taskState(paragraph ast.Node) string {
	beginsItem := paragraph.Parent().Kind() == ast.KindListItem && paragraph.PreviousSibling() == nil
	line := r.textOf(paragraph.Lines().At(0))
	if !beginsItem || len(line) <= checkboxLength {
		return ""
	}
	switch line[:checkboxLength] {
	case "[ ] ":
		return "open"
	case "[x] ", "[X] ":
		return "done"
	}
	return ""
}
