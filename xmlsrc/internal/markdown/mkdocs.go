package markdown

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// enclosure is some Markdown between two signs, which make it an element of some name.
type enclosure struct {
	ast.CodeSpan
	name   string
	inside text.Segment
}

// parseDoubledSign reads ==marked==, ^^underlined^^ and the keys ++ctrl+c++, but not a==b==c or C++/C++.
func parseDoubledSign(_ ast.Node, in text.Reader, _ parser.Context) ast.Node {
	const longest = 500
	before := in.PrecendingCharacter()
	line, segment := in.PeekLine()
	if len(line) < 2 || line[1] != line[0] || isInWord(before) || before == rune(line[0]) {
		return nil
	}
	signs := line[:2]
	inside, after, isClosed := bytes.Cut(line[len(signs):min(len(line), longest)], signs)
	if !isClosed || len(inside) == 0 || inside[0] == line[0] || isInWord(firstRune(string(after))) {
		return nil
	}
	if unicode.IsSpace(firstRune(string(inside))) || unicode.IsSpace(lastRune(string(inside))) {
		return nil
	}
	start := segment.Start + len(signs)
	m := &enclosure{inside: text.NewSegment(start, start+len(inside))}
	switch line[0] {
	case '=':
		m.name = "mark"
	case '^':
		m.name = "u"
	default:
		m.name = "kbd"
		if bytes.ContainsFunc(inside, func(c rune) bool { return !isAlphanumeric(c) && c != '+' && c != '-' }) {
			return nil
		}
	}
	in.Advance(len(inside) + 2*len(signs))
	return m
}

func (r *reader) enclosure(m *enclosure) {
	pos := r.at(m.Pos())
	if m.name != "kbd" {
		r.addWithFragment(element(m.name, pos), m.inside)
		return
	}
	for i, key := range strings.Split(r.textOf(m.inside), "+") {
		if i > 0 {
			r.addText("+", pos)
		}
		if key != "" {
			r.add(element("kbd", pos).addText(withCapital(strings.ReplaceAll(key, "-", " "))))
		}
	}
}

// iconSets begin the shortcodes of Material for MkDocs, whose pictures are files of that theme.
var iconSets = []string{"material-", "octicons-", "fontawesome-", "simple-"}

func isIcon(name string) bool {
	return slices.ContainsFunc(iconSets, func(set string) bool { return strings.HasPrefix(name, set) })
}

// icon prints the icons that say something, as a tick in a table does. The others are ornaments.
func (r *reader) icon(name string, pos diag.Pos) {
	words := strings.Split(name, "-")
	has := func(word string) bool { return slices.Contains(words, word) }
	switch {
	case has("check"):
		r.addText("✓", pos)
	case has("close"), has("xmark"), has("x") && words[0] == "octicons":
		r.addText("✗", pos)
	case has("arrow") && has("right"):
		r.addText("→", pos)
	case has("arrow") && has("left"):
		r.addText("←", pos)
	case !r.Series.hasWarnedOfIcon:
		r.Series.hasWarnedOfIcon = true
		r.warn(pos, "the icon :%s: is left out, as are any others of its theme", name)
	}
}

// abbreviations converts lines such as *[HTML]: Hypertext, and reports whether all were such.
// A web page shows them when it is pointed at, so on paper they are a list.
func (r *reader) abbreviations(lines []text.Segment) bool {
	isOther := func(line text.Segment) bool {
		return !strings.HasPrefix(r.textOf(line), "*[") || !strings.Contains(r.textOf(line), "]:")
	}
	if slices.ContainsFunc(lines, isOther) {
		return false
	}
	terms := element("dl", r.at(lines[0].Start))
	for _, line := range lines {
		pos := r.at(line.Start)
		short, long, _ := strings.Cut(r.textOf(line)[len("*["):], "]:")
		terms.add(element("dt", pos).addText(short), element("dd", pos).addText(strings.TrimSpace(long)))
	}
	r.add(terms)
	return true
}
