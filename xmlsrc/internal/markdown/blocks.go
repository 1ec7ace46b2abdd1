package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

func (r *reader) children(parent ast.Node) {
	for n := parent.FirstChild(); n != nil && !r.out.Failed(); n = n.NextSibling() {
		if n.Type() == ast.TypeInline {
			r.inline(n)
		} else {
			r.block(n)
		}
	}
}

// wrap adds an element that holds what a node of Markdown does.
func (r *reader) wrap(outer *node, n ast.Node) *node {
	r.add(outer)
	return r.fill(outer, func() { r.children(n) })
}

func (r *reader) block(n ast.Node) {
	pos := r.at(n.Pos())
	if _, isHTML := n.(*ast.HTMLBlock); !isHTML {
		r.closeTags("p", "")
	}
	switch n := n.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		r.paragraph(n)
	case *ast.Heading:
		heading := element("h"+strconv.Itoa(n.Level), pos)
		r.add(heading)
		r.line(heading, func() { r.children(n) })
		r.labels.addHeading(heading)
	case *ast.ThematicBreak:
		r.add(element("hr", pos))
	case *ast.Blockquote:
		asAlert(r.wrap(element("blockquote", pos), n))
	case *ast.List:
		list := element("ul", pos)
		if n.IsOrdered() {
			if list.name = "ol"; n.Start != 1 {
				list.set("start", strconv.Itoa(n.Start))
			}
		}
		r.wrap(list, n)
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
	case *note:
		n.place = textNode("", pos)
		r.add(n.place)
		r.passedNotes = append(r.passedNotes, n)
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

func (r *reader) paragraph(n ast.Node) {
	lines := segments(n.Lines())
	if len(lines) == 0 {
		return
	}
	p := element("p", r.at(lines[0].Start))
	start := r.tableStart(lines)
	if r.takeTask(n, lines) || start < len(lines) {
		r.line(p, func() { r.fragment(lines[:start]...) })
	} else {
		r.line(p, func() { r.children(n) })
	}
	_, isTight := n.(*ast.TextBlock)
	switch content := p.content(); {
	case len(content) == 0:
	case isTight && len(p.attributes) == 0:
		r.top().add(p.children...)
	case len(content) == 1 && content[0].get("float") != "":
		// Two floats would leave no room for the text between them.
		r.top().add(element("div", p.pos, "clear", "yes"), content[0])
	case len(content) == 1 && content[0].name == "img" && content[0].tag == "":
		r.add(r.asFigure(content[0]))
	case len(content) == 1 && (content[0].name == "figure" || content[0].get("display") == "block"):
		r.add(content[0])
	default:
		r.add(p)
	}
	if start < len(lines) {
		r.table(lines[start:])
	}
}

// takeTask moves the [ ] or [x] that begins an item from its text to its element.
func (r *reader) takeTask(paragraph ast.Node, lines []text.Segment) bool {
	const length = len("[x] ")
	first := r.source.Text[lines[0].Start:lines[0].Stop]
	if _, isItem := paragraph.Parent().(*ast.ListItem); !isItem || paragraph.PreviousSibling() != nil || len(first) <= length {
		return false
	}
	switch first[:length] {
	case "[ ] ":
		r.top().set("data-task", "open")
	case "[x] ", "[X] ":
		r.top().set("data-task", "done")
	default:
		return false
	}
	lines[0].Start += length
	return true
}

// asAlert makes an <aside> of a quotation that begins with one of GitHub's marks, such as [!NOTE].
func asAlert(quote *node) {
	if len(quote.children) == 0 || quote.children[0].name != "p" {
		return
	}
	first, line := quote.children[0], ""
	for i, n := range first.children {
		if line += n.text; n.name != "" || len(line) > len("[!IMPORTANT]") {
			return
		}
		if isAmong(line, "[!NOTE] [!TIP] [!IMPORTANT] [!WARNING] [!CAUTION]") {
			title := element("title", first.pos).addText(line[2:3] + strings.ToLower(line[3:len(line)-1]))
			first.children = first.children[i+1:]
			quote.name, quote.children = "aside", slices.Insert(quote.children, 0, title)
			return
		}
	}
}
