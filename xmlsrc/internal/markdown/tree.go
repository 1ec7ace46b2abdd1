package markdown

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// node is an element or, without a name, a text. Unlike a DOM's, it can change until the end.
type node struct {
	name       string
	text       string
	pos        diag.Pos
	attributes []xmlsrc.Attribute
	children   []*node
	// tag is the name of the HTML tag that opened the element. Only such an element is closed by another tag.
	tag string
	// shortcode is how an emoji was written, such as :tada:. A heading's id is made of that.
	shortcode string
	// isProse says that a text may have its quotes curled, and replacements are what that has come to.
	isProse      bool
	replacements []replacement
	// holdsMarkdown marks an element of HTML with MkDocs's attribute markdown.
	holdsMarkdown bool
	// isFenced marks a fenced div, whose headings make sections.
	isFenced bool
	// ending, unless it is nil, is written after the children, whatever those come to be.
	ending *node
}

// element takes the names and values of attributes in turn, and leaves out those whose value is empty.
func element(name string, pos diag.Pos, attributes ...string) *node {
	n := &node{name: name, pos: pos}
	for pair := range slices.Chunk(attributes, 2) {
		n.set(pair[0], pair[1])
	}
	return n
}

func textNode(text string, pos diag.Pos) *node { return &node{text: text, pos: pos} }

// get returns the value of an attribute, or "".
func (n *node) get(name string) string {
	for _, a := range n.attributes {
		if a.Name == name {
			return a.Value
		}
	}
	return ""
}

// set gives an attribute a value, unless that is empty.
func (n *node) set(name, value string) { n.setAt(name, value, n.pos) }

// setAt is set for a value that has a place of its own.
func (n *node) setAt(name, value string, pos diag.Pos) {
	if value != "" {
		n.remove(name)
		n.attributes = append(n.attributes, xmlsrc.Attribute{Name: name, Value: value, Pos: pos})
	}
}

// remove takes an attribute away, and returns the value that it had.
func (n *node) remove(name string) string {
	value := n.get(name)
	n.attributes = slices.DeleteFunc(n.attributes, func(a xmlsrc.Attribute) bool { return a.Name == name })
	return value
}

func (n *node) add(children ...*node) *node {
	n.children = append(n.children, children...)
	return n
}

func (n *node) addText(text string) *node { return n.add(textNode(text, n.pos)) }

func (n *node) isText() bool { return n.name == "" }

func (n *node) isBlank() bool { return n.isText() && strings.TrimSpace(n.text) == "" }

// isAnchor reports whether a node only marks a place, as <a name="here"></a> does.
func (n *node) isAnchor() bool {
	isMore := func(child *node) bool { return !child.isAnchor() }
	return n.name == "span" && (n.tag == "a" || n.get("id") != "") && !slices.ContainsFunc(n.children, isMore)
}

// content returns the children that print something.
func (n *node) content() (content []*node) {
	for _, child := range n.children {
		if !child.isBlank() && !child.isForDarkScreens() {
			content = append(content, child)
		}
	}
	return content
}

// unwrapSoleParagraph lets a note or an abstract of one paragraph hold its text directly, as one written in XML does.
func (n *node) unwrapSoleParagraph() {
	if len(n.children) == 1 && n.children[0].name == "p" {
		n.children = n.children[0].children
	}
}

// plain returns the running text in a node, with single spaces.
func (n *node) plain() string {
	var text strings.Builder
	n.writePlain(&text)
	return strings.Join(strings.Fields(text.String()), " ")
}

func (n *node) writePlain(to *strings.Builder) {
	if n.shortcode != "" {
		to.WriteString(n.shortcode)
		return
	}
	to.WriteString(n.text)
	for _, child := range n.children {
		if child.name != "footnote" && child.name != "rt" && child.name != "svg" {
			child.writePlain(to)
		}
	}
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

func (n *node) write(out output) {
	if out.Failed() || n.isForDarkScreens() {
		return
	}
	if n.isText() {
		n.writeText(out)
		return
	}
	out.Open(n.name, n.pos, n.attributes...)
	for _, child := range n.children {
		child.write(out)
	}
	if n.ending != nil {
		n.ending.write(out)
	}
	out.Close()
}

// top returns the innermost open element.
func (r *reader) top() *node { return r.open[len(r.open)-1] }

func (r *reader) add(n *node) { r.top().add(n) }

func (r *reader) addText(text string, pos diag.Pos) { r.add(textNode(text, pos)) }

// push opens an element that is in the tree already, or is to stay out of it.
func (r *reader) push(n *node) {
	r.open = append(r.open, n)
	if len(r.open) > xmlsrc.MaxDepth {
		r.out.Fail(diag.Errorf(n.pos, "elements are nested deeper than the limit of %d", xmlsrc.MaxDepth))
	}
}

// fill makes an element's content, and closes whatever that leaves open.
func (r *reader) fill(n *node, content func()) {
	depth := len(r.open)
	r.push(n)
	content()
	r.open = r.open[:depth]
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
