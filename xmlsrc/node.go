package xmlsrc

import (
	"iter"
	"strings"

	"github.com/beevik/etree"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Kind is one of the seven kinds of node in XPath's data model.
type Kind uint8

// The kinds of node.
const (
	RootNode Kind = iota
	ElementNode
	AttributeNode
	TextNode
	CommentNode
	InstructionNode
	NamespaceNode
)

func (k Kind) String() string {
	return [...]string{"root", "element", "attribute", "text", "comment", "processing-instruction", "namespace"}[k]
}

// Node is an entry in the table beside the etree DOM, with what etree does not record:
// position, document order, resolved names, and an identity for attributes.
// The same node is always the same pointer, and nil is no node.
type Node struct {
	doc   *Document
	name  *name
	token etree.Token // nil for attributes and namespaces
	value *string     // the data in the etree DOM; nil for the root and elements

	parent, prev, next *Node
	first, last        *Node
	// attributes is the first of them, and next leads to the others.
	attributes *Node

	// rank rises along the siblings, with gaps for insertions.
	rank uint64

	source *diag.Source
	offset int32
	// order counts nodes as they are made, and end is the order of the last one inside.
	// Until the first edit that is document order.
	order, end int32
	kind       Kind
	// declaredID marks an attribute that the DTD has declared an ID.
	declaredID bool
	// These are described at the methods of the same names.
	isPartial bool
	isRow     bool
	isObject  bool
	isFalse   bool
}

// name is shared by the nodes of a document that are spelt alike and mean the same.
type name struct {
	qualified, prefix, local, uri string
	// inherits marks a name made without a namespace: it takes the one in scope where it stands.
	inherits bool
}

// Kind returns what sort of node this is.
func (n *Node) Kind() Kind { return n.kind }

// Document returns the document that owns the node, even if it has been removed from the tree.
func (n *Node) Document() *Document { return n.doc }

// Name returns the name as written, prefix and all. For an instruction that is its target,
// for a namespace node its prefix, and for text, comments and the root "".
func (n *Node) Name() string { return n.name.qualified }

// LocalName returns the name without its prefix.
func (n *Node) LocalName() string { return n.name.local }

// Prefix returns the prefix of the name, or "".
func (n *Node) Prefix() string { return n.name.prefix }

// NamespaceURI returns the namespace of the name, or "".
func (n *Node) NamespaceURI() string {
	if n.name.inherits {
		uri, _ := n.LookupNamespace(n.name.prefix)
		return uri
	}
	return n.name.uri
}

// Parent returns the parent, which for an attribute or a namespace node is its element.
func (n *Node) Parent() *Node { return n.parent }

// FirstChild returns the first child of any kind. Attributes are not children.
func (n *Node) FirstChild() *Node { return n.first }

// LastChild returns the last child of any kind.
func (n *Node) LastChild() *Node { return n.last }

// NextSibling returns the parent's next child. Attributes have no siblings.
func (n *Node) NextSibling() *Node {
	if n.kind == AttributeNode {
		return nil
	}
	return n.next
}

// PreviousSibling returns the parent's previous child.
func (n *Node) PreviousSibling() *Node { return n.prev }

// Children yields the children of every kind. The one just yielded may be removed or moved.
func (n *Node) Children() iter.Seq[*Node] { return chain(n.first) }

// Attributes yields the attributes as written, then the DTD's defaults. Namespace declarations are not among them.
func (n *Node) Attributes() iter.Seq[*Node] { return chain(n.attributes) }

// HasAttributes reports whether Attributes would yield any.
func (n *Node) HasAttributes() bool { return n.attributes != nil }

func chain(first *Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for n := first; n != nil; {
			next := n.next
			if !yield(n) {
				return
			}
			n = next
		}
	}
}

// Descendants yields the children, their children and so on, in document order.
func (n *Node) Descendants() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for d := n.first; d != nil && yield(d); {
			if d.first != nil {
				d = d.first
				continue
			}
			for d.next == nil {
				d = d.parent
				if d == n {
					return
				}
			}
			d = d.next
		}
	}
}

// Attr returns the value of the attribute written with exactly this name: "id" never finds p:id.
func (n *Node) Attr(name string) (value string, ok bool) {
	if a := n.Attribute(name); a != nil {
		return *a.value, true
	}
	return "", false
}

// Attribute returns the attribute written with exactly this name, such as "id" or "xml:lang".
func (n *Node) Attribute(name string) *Node {
	a := n.attributes
	for a != nil && a.name.qualified != name {
		a = a.next
	}
	return a
}

// AttributeNS returns the attribute with this namespace and local name, whatever its prefix.
func (n *Node) AttributeNS(uri, local string) *Node {
	a := n.attributes
	for a != nil && (a.name.local != local || a.name.uri != uri) {
		a = a.next
	}
	return a
}

// Text returns XPath's string value: all the text inside the root or an element, and the data of any other node.
func (n *Node) Text() string {
	if n.value != nil {
		return *n.value
	}
	if only := n.first; only != nil && only == n.last && only.kind == TextNode {
		return *only.value
	}
	var text strings.Builder
	for d := range n.Descendants() {
		if d.kind == TextNode {
			text.WriteString(*d.value)
		}
	}
	return text.String()
}

// IsCDATA reports whether the node was made by NewCDATA. The reader merges CDATA sections into the text around them.
func (n *Node) IsCDATA() bool {
	data, ok := n.token.(*etree.CharData)
	return ok && data.IsCData()
}

func (n *Node) element() *etree.Element { return n.token.(*etree.Element) }
