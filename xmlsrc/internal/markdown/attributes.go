package markdown

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// attributes are what pandoc, MkDocs and mdBook write as {#id .class key=value}.
// goldmark's reader of them takes neither width=20% nor {-}, nor MkDocs's colon after the brace.
type attributes struct {
	id      string
	classes []string
	pairs   []pair
	// format is that of raw content, as in {=latex}.
	format string
}

type pair struct{ key, value string }

func (a attributes) get(keys ...string) string {
	for _, p := range a.pairs {
		if slices.Contains(keys, p.key) {
			return p.value
		}
	}
	return ""
}

func (a attributes) hasClass(names ...string) bool {
	return slices.ContainsFunc(a.classes, func(class string) bool { return slices.Contains(names, class) })
}

// scanAttributes reads the braces at the start of a text, and returns their length, or 0 if they are only text.
func scanAttributes(source string) (a attributes, length int) {
	const longest = 2000
	source = source[:min(len(source), longest)]
	rest, hasBrace := strings.CutPrefix(source, "{")
	if !hasBrace {
		return a, 0
	}
	rest = strings.TrimLeft(strings.TrimPrefix(rest, ":"), htmlSpace)
	for {
		after, isAttribute := a.scanOne(rest)
		if !isAttribute {
			return attributes{}, 0
		}
		rest = strings.TrimLeft(after, htmlSpace+",")
		if strings.HasPrefix(rest, "}") {
			return a, len(source) - len(rest) + len("}")
		}
	}
}

// scanOne reads the attribute at the start of a text, and returns what follows it.
func (a *attributes) scanOne(source string) (rest string, ok bool) {
	if startsWithAny(source, "#.=") {
		name, rest := cutName(source[1:])
		switch {
		case name == "", source[0] == '.' && !isLetter(name[0]):
			return source, false
		case source[0] == '#':
			a.id = name
		case source[0] == '.':
			a.classes = append(a.classes, name)
		default:
			a.format = name
		}
		return rest, true
	}
	key, rest := cutName(source)
	if key == "-" {
		a.classes = append(a.classes, "unnumbered")
		return rest, true
	}
	rest, hasValue := strings.CutPrefix(rest, "=")
	if key == "" || !hasValue {
		return source, false
	}
	written, rest, ok := cutValue(rest)
	if ok {
		a.pairs = append(a.pairs, pair{key: key, value: unescape(written)})
	}
	return rest, ok
}

func cutName(source string) (name, rest string) {
	rest = strings.TrimLeftFunc(source, func(c rune) bool {
		return unicode.In(c, unicode.Letter, unicode.Number, unicode.Mark) || strings.ContainsRune("-_:.", c)
	})
	return source[:len(source)-len(rest)], rest
}

// cutValue reads a value with quotes or without.
func cutValue(source string) (written, rest string, ok bool) {
	if !startsWithAny(source, `"'`) {
		end := strings.IndexAny(source, htmlSpace+"}")
		if end < 0 {
			end = len(source)
		}
		return strings.TrimSuffix(source[:end], ","), source[end:], true
	}
	for i := 1; i < len(source); i++ {
		switch source[i] {
		case '\\':
			i++
		case source[0]:
			return source[1:i], source[i+1:], true
		}
	}
	return "", source, false
}

// claimIDs keeps the ids that the author has written from the headings that would get them by their text.
func (r *reader) claimIDs(tree ast.Node) {
	walk(tree, func(n ast.Node) {
		switch n := n.(type) {
		case *attributesMark:
			r.labels.claimed[n.id] = true
		case *bracketed:
			r.labels.claimed[n.id] = true
		case *container:
			r.labels.claimed[n.id] = true
		}
	})
}

// attributesMark stands after what it describes, or at the end of the heading or paragraph that it does.
type attributesMark struct {
	ast.CodeSpan
	attributes
	// written is the braces as they stand in the source.
	written   string
	isOfBlock bool
}

// parseAttributes reads braces only where they have something to describe.
func (r *reader) parseAttributes(parent ast.Node, in text.Reader, _ parser.Context) ast.Node {
	block, offset := r.blockAt(parent, in)
	rest := block.text[offset:]
	given, length := scanAttributes(rest)
	if length == 0 {
		return nil
	}
	m := &attributesMark{attributes: given, written: rest[:length]}
	isLast := strings.TrimLeft(rest[length:], htmlSpace) == ""
	beginsLine := strings.HasSuffix(block.text[:offset], "\n")
	switch {
	case r.takesAttributes(parent.LastChild()):
	case isLast && given.format == "" && parent.Kind() == ast.KindHeading:
		m.isOfBlock = true
	case isLast && beginsLine && (given.id != "" || given.classes != nil || rest[1] == ':'):
		m.isOfBlock = true
	default:
		return nil
	}
	in.Advance(length)
	return m
}

func (r *reader) takesAttributes(previous ast.Node) bool {
	switch n := previous.(type) {
	case *ast.Link, *ast.AutoLink, *ast.Image, *ast.CodeSpan:
		return true
	case *parser.Delimiter:
		return n.CanClose
	case *mark:
		return n.kind == displayMark || n.kind == emojiMark || n.kind == iconMark
	case *ast.Text:
		// A formula's label stands a space after it.
		formula, _ := n.PreviousSibling().(*mark)
		return formula != nil && formula.kind == displayMark && util.IsBlank(n.Segment.Value(r.bytes))
	}
	return false
}

// describe gives attributes to what has just been converted.
func (r *reader) describe(m *attributesMark) {
	holder := r.top()
	if m.isOfBlock {
		trimEnd(holder)
		r.setAttributes(r.run.element, m.attributes)
		return
	}
	if previous, isMark := m.PreviousSibling().(*mark); isMark && previous.kind != displayMark {
		// These would only colour an icon on a web page.
		return
	}
	for _, n := range slices.Backward(holder.children) {
		switch {
		case n.isBlank():
			continue
		case n.isText():
			r.addText(m.written, r.at(m.Pos()))
		case m.format != "" && n.name == "code":
			r.replaceByRaw(n, m)
		default:
			r.setAttributes(n, m.attributes)
		}
		return
	}
}

// trimEnd takes off the space before a block's attributes, and the number signs that may close a heading there.
func trimEnd(block *node) {
	for _, n := range slices.Backward(block.children) {
		if !n.isText() {
			return
		}
		n.text = strings.TrimRight(n.text, htmlSpace)
		if open := strings.TrimRight(n.text, "#"); block.level() > 0 && strings.HasSuffix(open, " ") {
			n.text = strings.TrimRight(open, " ")
		}
		if n.text != "" {
			return
		}
	}
}

// setAttributes keeps those that mean nothing on paper as data-key, for the user's own layout or style sheet.
func (r *reader) setAttributes(n *node, given attributes) {
	if given.id != "" {
		n.set("id", r.labels.unique(given.id))
	}
	n.set("class", strings.TrimSpace(n.get("class")+" "+strings.Join(given.classes, " ")))
	if n.name == "code" && len(given.classes) > 0 {
		n.set("lang", given.classes[0])
	}
	for _, p := range given.pairs {
		switch {
		case p.key == "lang" && n.name != "pre", p.key == "dir":
			n.set(p.key, p.value)
		case n.name == "img" && (p.key == "width" || p.key == "height"):
			n.set(p.key, pictureLength(p.value))
		case n.name == "img" && (p.key == "alt" || p.key == "fig-alt"):
			n.set("alt", p.value)
		case isUnprefixedName(p.key) && !slices.Contains(reservedData, strings.TrimPrefix(p.key, "data-")):
			n.set("data-"+strings.TrimPrefix(p.key, "data-"), p.value)
		}
	}
}

// reservedData are the names after data- that the layout reads as the reader's own.
var reservedData = []string{"box", "padding", "offsetY", "scale", "float", "label", "level", "quote", "task"}

// pictureLength takes pandoc's units, and returns "" for what is no length.
func pictureLength(written string) string {
	number := strings.TrimRightFunc(written, func(c rune) bool { return c < utf8.RuneSelf && isLetter(byte(c)) })
	size, err := strconv.ParseFloat(number, 64)
	switch unit := written[len(number):]; unit {
	case "cm", "mm", "in", "inch", "pt", "em":
		if err == nil && size > 0 {
			return number + strings.TrimSuffix(unit, "ch")
		}
	}
	return htmlLength(written)
}
