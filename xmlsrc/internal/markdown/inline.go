package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
)

// run is the state of the text of one paragraph, heading or cell.
type run struct {
	// element is that paragraph, heading or cell.
	element *node
	// groups are the open braces. One that belongs to no command is nil.
	groups []*group
	// isQuoting is set after the first '' of a pair.
	isQuoting bool
}

// fillRun fills an element with one run of text.
func (r *reader) fillRun(n *node, content func()) {
	outer := r.run
	r.run = run{element: n}
	r.fill(n, content)
	for _, g := range r.run.groups {
		if g != nil {
			r.warn(g.node.pos, `\%s has no closing brace, so it ends with the paragraph`, g.name)
		}
	}
	r.run = outer
}

// fragment converts stretches of the source as the lines of one paragraph.
func (r *reader) fragment(lines ...text.Segment) {
	trimmed := text.NewSegments()
	for _, line := range lines {
		line.Padding = 0
		if !util.IsBlank(line.Value(r.bytes)) {
			trimmed.Append(line.TrimLeftSpace(r.bytes))
		}
	}
	if trimmed.Len() == 0 {
		return
	}
	tree := r.inlines.Parse(text.NewBlockReader(r.bytes, trimmed), parser.WithContext(r.links))
	for p := tree.FirstChild(); p != nil; p = p.NextSibling() {
		r.children(p)
	}
}

// addWithFragment adds an element that holds stretches of the source.
func (r *reader) addWithFragment(n *node, lines ...text.Segment) {
	r.add(n)
	r.fill(n, func() { r.fragment(lines...) })
}

func (r *reader) areBlank(lines []text.Segment) bool {
	return !slices.ContainsFunc(lines, func(line text.Segment) bool { return !util.IsBlank(line.Value(r.bytes)) })
}

func (r *reader) inline(n ast.Node) {
	pos := r.at(n.Pos())
	switch n := n.(type) {
	case *ast.Text:
		if r.isKiTTy {
			r.addText(r.withQuotationMarks(unescape(r.textOf(n.Segment))), pos)
		} else {
			r.addProse(r.textOf(n.Segment), pos)
		}
		if n.HardLineBreak() {
			r.add(element("br", pos))
		} else if n.SoftLineBreak() {
			r.addText("\n", r.at(n.Segment.Stop))
		}
	case *ast.CodeSpan:
		code := strings.ReplaceAll(r.plainText(n), "\n", " ")
		// In a table a bar must be escaped even within code.
		if r.nearest("td", "th") != nil {
			code = strings.ReplaceAll(code, `\|`, "|")
		}
		r.add(element("code", pos).addText(code))
	case *ast.Emphasis:
		name := "em"
		if n.Level == 2 {
			name = "strong"
		}
		r.wrap(element(name, pos), n)
	case *ast.Link:
		link := element("a", pos, "href", linkTarget(unescape(string(n.Destination))))
		r.labels.addLink(link)
		r.wrap(link, n)
	case *ast.AutoLink:
		address := string(n.URL(r.bytes))
		if n.AutoLinkType == ast.AutoLinkEmail {
			r.add(element("a", pos, "href", "mailto:"+address).addText(address))
		} else {
			r.add(element("a", pos, "href", address))
		}
	case *ast.Image:
		r.image(n)
	case *ast.RawHTML:
		r.html(segments(n.Segments))
	case *mark:
		r.mark(n, pos)
	case *attributesMark:
		r.describe(n)
	case *bracketed:
		r.bracketed(n)
	case *enclosure:
		r.enclosure(n)
	case *citationMark:
		r.citation(n)
	}
}

func (r *reader) mark(m *mark, pos diag.Pos) {
	switch m.kind {
	case literalMark:
		r.addText(m.text, pos)
	case emojiMark:
		r.add(&node{text: m.text, shortcode: m.label, pos: pos})
	case iconMark:
		r.icon(m.label, pos)
	case breakMark:
		r.add(element("br", pos))
	case noteMark:
		r.footnote(m)
	case addressMark:
		if r.nearest("a") != nil {
			r.addText(m.text, pos)
		} else {
			r.add(element("a", pos, "href", m.text))
		}
	case mathMark:
		tex := textNode(m.text, r.at(pos.Offset+m.opening))
		r.add(element("math", pos).add(tex))
	case displayMark:
		tex := textNode(m.text, r.at(pos.Offset+m.opening))
		r.add(element("math", pos, "display", "block").add(tex))
	case strikeMark:
		r.wrap(element("s", pos), m)
	case commandMark:
		r.command(m.call, pos)
	case openBrace:
		r.run.groups = append(r.run.groups, nil)
		r.addText(m.text, pos)
	case closeBrace:
		if !r.closeGroup() {
			r.addText(m.text, pos)
		}
	}
}

// withQuotationMarks turns KiTTy's pairs of apostrophes into quotation marks, which open and close in turn.
func (r *reader) withQuotationMarks(text string) string {
	if !strings.Contains(text, "''") {
		return text
	}
	pieces := strings.Split(text, "''")
	for i := range len(pieces) - 1 {
		if r.run.isQuoting {
			pieces[i] += "”"
		} else {
			pieces[i] += "“"
		}
		r.run.isQuoting = !r.run.isQuoting
	}
	return strings.Join(pieces, "")
}

// plainText returns the source of the text inside a node, without its markup.
func (r *reader) plainText(parent ast.Node) string {
	var all strings.Builder
	walk(parent, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.Text:
			all.Write(n.Segment.Value(r.bytes))
			if n.SoftLineBreak() {
				all.WriteByte(' ')
			}
		case *citationMark:
			all.WriteString(n.written)
		case *enclosure:
			all.WriteString(r.textOf(n.inside))
		case *bracketed:
			for _, line := range n.inside {
				if !n.isNote {
					all.WriteString(r.textOf(line))
				}
			}
		case *mark:
			all.WriteString(n.text)
			if slices.Contains(logos, n.call.name) {
				all.WriteString(n.call.name)
			}
		}
	})
	return all.String()
}

// linkTarget spells a link within the document as its id is spelt.
func linkTarget(address string) string {
	if strings.HasPrefix(address, "#") {
		return confine.Unescape(address)
	}
	return address
}
