package markdown

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/entities"
)

// run is the state of the text of one paragraph, heading or cell.
type run struct {
	// groups are the open braces. One that belongs to no command is nil.
	groups []*group
	// isQuoting is set after the first '' of a pair.
	isQuoting bool
}

// line fills an element with one run of text.
func (r *reader) line(n *node, content func()) *node {
	outer := r.run
	r.run = run{}
	r.fill(n, content)
	for _, g := range r.run.groups {
		if g != nil {
			r.warn(g.node.pos, `\%s has no closing brace, so it ends with the paragraph`, g.name)
		}
	}
	r.run = outer
	return n
}

// fragment converts stretches of the source as the lines of one paragraph.
func (r *reader) fragment(lines ...text.Segment) {
	trimmed := text.NewSegments()
	for _, line := range lines {
		if line.Padding = 0; !util.IsBlank(line.Value(r.bytes)) {
			trimmed.Append(line.TrimLeftSpace(r.bytes))
		}
	}
	if trimmed.Len() > 0 {
		tree := r.inlines.Parse(text.NewBlockReader(r.bytes, trimmed), parser.WithContext(r.links))
		for p := tree.FirstChild(); p != nil; p = p.NextSibling() {
			r.children(p)
		}
	}
}

func (r *reader) inline(n ast.Node) {
	pos := r.at(n.Pos())
	switch n := n.(type) {
	case *ast.Text:
		r.addText(r.quoted(unescape(r.source.Text[n.Segment.Start:n.Segment.Stop])), pos)
		if n.HardLineBreak() {
			r.add(element("br", pos))
		} else if n.SoftLineBreak() {
			r.addText("\n", r.at(n.Segment.Stop))
		}
	case *ast.CodeSpan:
		code := strings.ReplaceAll(r.plainText(n), "\n", " ")
		if r.nearest("td", "th") != nil {
			code = strings.ReplaceAll(code, `\|`, "|")
		}
		r.add(element("code", pos).addText(code))
	case *ast.Emphasis:
		r.wrap(element([]string{"em", "strong"}[n.Level-1], pos), n)
	case *ast.Link:
		r.wrap(element("a", pos, "href", linkTarget(unescape(string(n.Destination)))), n)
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
		r.mark(n)
	}
}

func (r *reader) mark(m *mark) {
	switch pos := r.at(m.Pos()); m.kind {
	case literalMark:
		r.addText(m.text, pos)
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
		r.add(element("math", pos).add(textNode(m.text, r.at(pos.Offset+len("$")))))
	case displayMark:
		r.add(element("math", pos, "display", "block").add(textNode(m.text, r.at(pos.Offset+len("$$")))))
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

// quoted turns KiTTy's pairs of apostrophes into quotation marks, which open and close in turn.
func (r *reader) quoted(text string) string {
	if !r.isKiTTy || !strings.Contains(text, "''") {
		return text
	}
	pieces := strings.Split(text, "''")
	for i := range len(pieces) - 1 {
		if r.run.isQuoting = !r.run.isQuoting; r.run.isQuoting {
			pieces[i] += "“"
		} else {
			pieces[i] += "”"
		}
	}
	return strings.Join(pieces, "")
}

// plainText returns the source of the text inside a node, without its markup.
func (r *reader) plainText(n ast.Node) string {
	var all strings.Builder
	_ = ast.Walk(n, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if t, ok := n.(*ast.Text); ok && entering {
			if all.Write(t.Segment.Value(r.bytes)); t.SoftLineBreak() {
				all.WriteByte(' ')
			}
		} else if m, ok := n.(*mark); ok && entering {
			all.WriteString(m.text)
			if m.kind == commandMark && isAmong(m.call.name, logos) {
				all.WriteString(m.call.name)
			}
		}
		return ast.WalkContinue, nil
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

// unescape resolves backslashes and references to characters.
func unescape(text string) string { return resolved(text, `\&`) }

func resolved(text, escapes string) string {
	at := strings.IndexAny(text, escapes)
	if at < 0 {
		return text
	}
	var all strings.Builder
	for ; at >= 0; at = strings.IndexAny(text, escapes) {
		all.WriteString(text[:at])
		character, length := text[at:at+1], 1
		if text = text[at:]; text[0] == '&' {
			character, length = reference(text)
		} else if len(text) > 1 && util.IsPunct(text[1]) {
			character, length = text[1:2], 2
		}
		all.WriteString(character)
		text = text[length:]
	}
	return all.String() + text
}

// reference reads &name; or &#number;. An ampersand that begins neither stands for itself.
func reference(text string) (character string, length int) {
	const longest = 34
	name, _, ok := strings.Cut(text[1:min(len(text), longest)], ";")
	if !ok {
		return "&", 1
	}
	if digits, isNumber := strings.CutPrefix(strings.ToLower(name), "#"); isNumber {
		base := 10
		if hex, isHex := strings.CutPrefix(digits, "x"); isHex {
			digits, base = hex, 16
		}
		code, err := strconv.ParseUint(digits, base, 24)
		if character, ok = string(rune(code)), err == nil; code == 0 {
			character = string(utf8.RuneError)
		}
	} else {
		character, ok = entities.Lookup(name)
	}
	if !ok {
		return "&", 1
	}
	return character, len(name) + len("&;")
}
