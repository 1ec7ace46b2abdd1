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

func (r *reader) list(source *ast.List) {
	items := element("ul", r.at(source.Pos()))
	if source.IsOrdered() {
		items.name = "ol"
		if source.Start != 1 {
			items.set("start", strconv.Itoa(source.Start))
		}
	}
	r.wrap(items, source)
}

func (r *reader) paragraph(source ast.Node) {
	lines := segments(source.Lines())
	if len(lines) == 0 {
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
	isInTightList := source.Kind() == ast.KindTextBlock
	switch {
	case len(content) == 0:
	case isInTightList && len(p.attributes) == 0:
		r.top().add(p.children...)
	case len(content) == 1:
		r.paragraphOfOne(p, content[0])
	default:
		r.add(p)
	}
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
	case only.tag == "a" && only.isAnchor():
		// As a paragraph it would have the one after it indented.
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

// alertTitles are those of GitHub's alerts, whose marks are such as [!NOTE].
var alertTitles = []string{"Note", "Tip", "Important", "Warning", "Caution"}

// recognizeAlert makes an <aside> of a quotation that begins with the mark of an alert.
func recognizeAlert(quote *node) {
	if len(quote.children) == 0 || quote.children[0].name != "p" {
		return
	}
	first := quote.children[0]
	title, pieces := alertMark(first)
	if title == "" {
		return
	}
	first.children = first.children[pieces:]
	// The mark's line may end in two spaces.
	if len(first.children) > 0 && first.children[0].name == "br" {
		first.children = first.children[1:]
	}
	if len(first.content()) == 0 {
		quote.children = quote.children[1:]
	}
	quote.name = "aside"
	quote.children = slices.Insert(quote.children, 0, element("title", first.pos).addText(title))
}

// alertMark returns the title of the mark that begins a paragraph, and how many texts goldmark has cut the mark into.
func alertMark(paragraph *node) (title string, pieces int) {
	start := ""
	for i, n := range paragraph.children {
		start += n.text
		if !n.isText() || len(start) > len("[!IMPORTANT]") {
			break
		}
		for _, title := range alertTitles {
			if strings.EqualFold(start, "[!"+title+"]") {
				return title, i + 1
			}
		}
	}
	return "", 0
}
