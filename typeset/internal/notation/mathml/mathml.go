// Package mathml reads Presentation MathML, with any namespace prefix. It knows nothing of scripts or fonts.
//
// Signs are spaced by TeX's classes rather than by MathML's operator dictionary, so that a formula looks
// the same in either notation.
package mathml

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

type reader struct {
	warnings diag.List
	size     int
	// inherited are the math and mstyle elements round the one being read, with attributes that it may inherit.
	inherited []*xmlsrc.Node
	// style is that of the element being read, unless a fraction or a script has made it smaller.
	style formula.Style
	// top may have any name.
	top *xmlsrc.Node
	// table is the one that is all of a display, whose rows may have labels.
	table *xmlsrc.Node
	lines []formula.Line
}

// Read reads an element. What it cannot understand is a warning, and its text is kept.
func Read(n *xmlsrc.Node, isDisplay bool) (formula.Reading, diag.List) {
	r := reader{style: formula.TextStyle}
	if isDisplay {
		r.style = formula.DisplayStyle
		r.table = soleTable(n)
	}
	r.top = n
	root := r.node(n)
	if isDisplay && r.lines == nil {
		r.lines = []formula.Line{{}}
	}
	return formula.Reading{Root: root, Lines: r.lines, Size: r.size}, r.warnings
}

// Source returns what an element offers in place of its markup: its alttext, or else TeX in an annotation.
func Source(n *xmlsrc.Node) string {
	if text, _ := attributeText(n, "alttext"); text != "" {
		return text
	}
	for semantics := range n.Children() {
		for annotation := range semantics.Children() {
			encoding, _ := attributeText(annotation, "encoding")
			if annotation.LocalName() == "annotation" && strings.HasSuffix(strings.ToLower(encoding), "tex") {
				return annotation.Text()
			}
		}
	}
	return ""
}

func elementsOf(n *xmlsrc.Node) (elements []*xmlsrc.Node) {
	for child := range n.Children() {
		if child.Kind() == xmlsrc.ElementNode {
			elements = append(elements, child)
		}
	}
	return elements
}

func (r *reader) warn(n *xmlsrc.Node, format string, args ...any) {
	r.warnings = append(r.warnings, diag.Warningf(n.Pos(), format, args...))
}

// node reads an element with the attributes that any may have.
func (r *reader) node(n *xmlsrc.Node) formula.Node {
	r.size++
	if !n.HasAttributes() {
		return r.element(n)
	}
	outerStyle := r.style
	outer := len(r.inherited)
	look := formula.Styled{Color: r.color(n, "mathcolor", "color"), Scale: r.scale(n)}
	if name := n.LocalName(); name == "mstyle" || name == "math" {
		look.Style = r.styleOf(n)
		if look.Style != formula.Inherited {
			r.style = look.Style
		}
		r.inherited = append(r.inherited, n)
	}
	node := r.element(n)
	r.style = outerStyle
	r.inherited = r.inherited[:outer]
	if look != (formula.Styled{}) {
		look.Body = node
		node = &look
	}
	if fill := r.color(n, "mathbackground", "background"); fill != nil {
		node = &formula.Enclosed{Body: node, Fill: fill}
	}
	return node
}

func (r *reader) element(n *xmlsrc.Node) formula.Node {
	switch n.LocalName() {
	case "math", "mrow", "mstyle", "mtd", "merror":
		return r.row(n)
	case "mi", "mn":
		return r.identifier(n)
	case "mo":
		return r.operator(n)
	case "mtext", "ms":
		return r.text(n)
	case "mspace":
		return r.space(n)
	case "mfrac":
		return r.fraction(n)
	case "msqrt":
		return &formula.Radical{Body: r.row(n)}
	case "mroot":
		return r.withParts(n, 2, func(parts []*xmlsrc.Node) formula.Node {
			return &formula.Radical{Body: r.node(parts[0]), Degree: r.script(parts[1])}
		})
	case "msub", "msup", "munder", "mover":
		return r.withParts(n, 2, func(parts []*xmlsrc.Node) formula.Node { return r.scripts(n, parts) })
	case "msubsup", "munderover":
		return r.withParts(n, 3, func(parts []*xmlsrc.Node) formula.Node { return r.scripts(n, parts) })
	case "mmultiscripts":
		return r.multiscripts(n)
	case "mfenced":
		return r.fenced(n)
	case "mphantom":
		body := r.row(n)
		return &formula.Atom{Class: formula.ClassOfNode(body), Body: &formula.Padded{Body: body, Hidden: true}}
	case "mpadded":
		return r.padded(n)
	case "menclose":
		return r.enclosed(n)
	case "mtable":
		return r.mtable(n)
	case "semantics", "maction":
		return r.chosen(n)
	case "none", "maligngroup", "malignmark", "annotation", "annotation-xml":
		return nil
	case "mglyph":
		r.warn(n, "<%s> is printed as its alt text", n.Name())
		return &formula.Text{Text: cmp.Or(attribute(n, "alt"), "?")}
	}
	if n != r.top {
		r.warn(n, "<%s> is not Presentation MathML that kitty sets; what it holds is printed in a row", n.Name())
	}
	return r.row(n)
}

// withParts reads an element that must have some number of children.
func (r *reader) withParts(n *xmlsrc.Node, count int, read func([]*xmlsrc.Node) formula.Node) formula.Node {
	parts := elementsOf(n)
	if len(parts) != count || hasOwnText(n) {
		r.warn(n, "<%s> must hold %d elements and nothing else; what it holds is printed in a row", n.Name(), count)
		return r.row(n)
	}
	return read(parts)
}

func isText(n *xmlsrc.Node) bool {
	return n.Kind() == xmlsrc.TextNode && strings.TrimSpace(n.Text()) != ""
}

func hasOwnText(n *xmlsrc.Node) bool {
	for child := range n.Children() {
		if isText(child) {
			return true
		}
	}
	return false
}

// chosen reads the one child that is shown.
func (r *reader) chosen(n *xmlsrc.Node) formula.Node {
	parts := elementsOf(n)
	if len(parts) == 0 || hasOwnText(n) {
		return r.row(n)
	}
	for _, part := range parts {
		encoding := attribute(part, "encoding")
		if encoding == "MathML-Presentation" || encoding == "application/mathml-presentation+xml" {
			return r.row(part)
		}
	}
	return r.node(parts[min(r.count(n, "selection"), len(parts))-1])
}

func (r *reader) row(n *xmlsrc.Node) formula.Node {
	var row formula.Row
	for child := range n.Children() {
		if child.Kind() == xmlsrc.ElementNode {
			if node := r.node(child); node != nil {
				row = append(row, node)
			}
		} else if isText(child) {
			row = append(row, &formula.Text{Text: collapsed(child.Text())})
		}
	}
	if len(row) == 1 {
		return row[0]
	}
	return paired(row)
}

// paired makes each pair of delimiters cover what is between them. One without a partner covers the row.
func paired(row formula.Row) formula.Node {
	var out formula.Row
	// starts has the indexes in out of the delimiters that wait for a partner.
	var starts []int
	waiting := func(i int) *formula.Delimiter { return out[starts[i]].(*formula.Delimiter) }
	hasLoose := false
	for _, node := range row {
		out = append(out, node)
		delimiter, ok := node.(*formula.Delimiter)
		if !ok {
			continue
		}
		last := len(starts) - 1
		// The second of two like bars closes the first.
		if delimiter.Class == formula.Ordinary && last >= 0 && *waiting(last) == *delimiter {
			waiting(last).Class = formula.Opening
			delimiter.Class = formula.Closing
		}
		switch {
		case delimiter.Class == formula.Closing && last >= 0:
			// A bar that nothing has matched is in the middle, as in (a|b).
			for last > 0 && waiting(last).Class == formula.Ordinary {
				last--
			}
			start := starts[last]
			pair := &formula.Fenced{Row: slices.Clone(out[start:])}
			out = append(out[:start], pair)
			starts = starts[:last]
		case delimiter.Class == formula.Opening, delimiter.Class == formula.Ordinary:
			starts = append(starts, len(out)-1)
		default:
			hasLoose = true
		}
	}
	if hasLoose || len(starts) > 0 {
		return &formula.Fenced{Row: out}
	}
	return out
}

func (r *reader) fenced(n *xmlsrc.Node) formula.Node {
	fence := func(name, usual string, class formula.Class) formula.Node {
		text, isGiven := attributeText(n, name)
		text = collapsed(text)
		if !isGiven {
			text = usual
		}
		if symbol := symbolOf(text); symbol.Text != text || len([]rune(text)) == 1 {
			text = fenceOf(symbol.Text)
		} else if text != "" {
			return &formula.Symbol{Text: text, Class: class}
		}
		return &formula.Delimiter{Text: text, Class: class}
	}
	list, isGiven := attributeText(n, "separators")
	if !isGiven {
		list = ","
	}
	separators := []rune(strings.Join(strings.Fields(list), ""))
	row := formula.Row{fence("open", "(", formula.Opening)}
	if hasOwnText(n) {
		row = append(row, r.row(n))
	} else {
		for i, part := range elementsOf(n) {
			if i > 0 && len(separators) > 0 {
				row = append(row, new(formula.SymbolOf(separators[min(i, len(separators))-1])))
			}
			row = append(row, r.node(part))
		}
	}
	return &formula.Fenced{Row: append(row, fence("close", ")", formula.Closing))}
}
