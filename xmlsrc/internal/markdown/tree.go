package markdown

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// node is an element or, without a name, a text. Unlike a DOM's, it can change until the end.
type node struct {
	name, text string
	pos        diag.Pos
	attributes []xmlsrc.Attribute
	children   []*node
	// tag is the name of the HTML tag that opened the element. Only such an element is closed by another tag.
	tag string
}

// element takes names and values in turn, and leaves out those whose value is empty.
func element(name string, pos diag.Pos, attributes ...string) *node {
	n := &node{name: name, pos: pos}
	for pair := range slices.Chunk(attributes, 2) {
		n.set(pair[0], pair[1])
	}
	return n
}

func textNode(text string, pos diag.Pos) *node { return &node{text: text, pos: pos} }

func (n *node) get(name string) string {
	for _, a := range n.attributes {
		if a.Name == name {
			return a.Value
		}
	}
	return ""
}

func (n *node) set(name, value string) { n.setAt(name, value, n.pos) }

func (n *node) setAt(name, value string, pos diag.Pos) {
	if value != "" {
		n.attributes = slices.DeleteFunc(n.attributes, func(a xmlsrc.Attribute) bool { return a.Name == name })
		n.attributes = append(n.attributes, xmlsrc.Attribute{Name: name, Value: value, Pos: pos})
	}
}

func (n *node) add(children ...*node) *node {
	n.children = append(n.children, children...)
	return n
}

func (n *node) addText(text string) *node { return n.add(textNode(text, n.pos)) }

func (n *node) isBlank() bool { return n.name == "" && strings.TrimSpace(n.text) == "" }

// content returns the children that are not white space.
func (n *node) content() []*node {
	return slices.DeleteFunc(slices.Clone(n.children), (*node).isBlank)
}

// plain returns the text in a node, without its notes.
func (n *node) plain() string {
	var text strings.Builder
	var collect func(*node)
	collect = func(n *node) {
		text.WriteString(n.text)
		for _, child := range n.children {
			if child.name != "footnote" && child.name != "rt" {
				collect(child)
			}
		}
	}
	collect(n)
	return strings.Join(strings.Fields(text.String()), " ")
}

// size is about the bytes of a node's text and tags.
func (n *node) size() int {
	const perNode = 32
	size := perNode + len(n.text)
	for _, child := range n.children {
		size += child.size()
	}
	return size
}

func (n *node) write(out *xmlsrc.Builder) {
	switch {
	case out.Failed():
	case n.name == "":
		out.Text(n.text, n.pos)
	default:
		out.Open(n.name, n.pos, n.attributes...)
		for _, child := range n.children {
			child.write(out)
		}
		out.Close()
	}
}

func (r *reader) top() *node { return r.open[len(r.open)-1] }

func (r *reader) add(n *node) { r.top().add(n) }

func (r *reader) addText(text string, pos diag.Pos) { r.add(textNode(text, pos)) }

// push opens an element that is in the tree already, or is to stay out of it.
func (r *reader) push(n *node) {
	if r.open = append(r.open, n); len(r.open) > xmlsrc.MaxDepth {
		r.out.Fail(diag.Errorf(n.pos, "elements are nested deeper than the limit of %d", xmlsrc.MaxDepth))
	}
}

// fill makes an element's content, and closes whatever that leaves open.
func (r *reader) fill(n *node, content func()) *node {
	depth := len(r.open)
	r.push(n)
	content()
	r.open = r.open[:depth]
	return n
}

// nearest returns the innermost open element that has one of the names.
func (r *reader) nearest(names ...string) *node {
	for _, n := range slices.Backward(r.open) {
		if slices.Contains(names, n.name) {
			return n
		}
	}
	return nil
}

func isAmong(name, names string) bool {
	for word := range strings.FieldsSeq(names) {
		if word == name {
			return true
		}
	}
	return false
}
