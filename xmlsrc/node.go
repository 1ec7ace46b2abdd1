package xmlsrc

import (
	"iter"
	"strings"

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

// Node is one node of a document, with its position, its place in document order and its resolved name.
// The same node is always the same pointer, and nil is no node.
//
// A long table has a million, so a node is kept to 64 bytes: what many share is in its origin, what few have is in
// its details, and its text stays in the source.
type Node struct {
	*origin
	// details is nil in most nodes.
	details *details

	parent, first, next *Node
	// prev is the sibling before or, if isFirst, the parent's last child.
	prev *Node

	offset int32
	// order counts nodes as they are made. Until the first edit that is document order.
	order int32
	// extent is, for the root or an element, the order of the last node inside. For any other node it is the length
	// of its value in the source, or notInSource.
	extent int32

	kind    Kind
	isFirst bool
	// These are described at the methods of the same names.
	isRow    bool
	isObject bool
}

// notInSource is the extent of a node whose value is in its details.
const notInSource = -1

// origin is shared by nodes, and so is never changed.
type origin struct {
	doc    *Document
	name   *name
	source *diag.Source
}

// details is what only some nodes have.
type details struct {
	value string
	// attributes is the first of an element's, and Node.next leads to the others.
	attributes *Node
	// declarations is the first of its namespace declarations.
	declarations *declaration
	// rank is 0 until an edit gives the node one that does not follow from its order.
	rank uint64
	// declaredID marks an attribute that the DTD has declared an ID.
	declaredID bool
	// These are described at Node's methods of the same names.
	isPartial bool
	isFalse   bool
	isCDATA   bool
}

// declaration is an attribute that binds a prefix to a namespace.
type declaration struct {
	prefix, uri string
	// place counts the element's other attributes that are written before it.
	place int
	next  *declaration
}

// ownDetails returns the node's details, for changing them.
func (n *Node) ownDetails() *details {
	if n.details == nil {
		n.details = new(details)
	}
	return n.details
}

// hasValue is false for the root and elements, which have children instead.
func (n *Node) hasValue() bool { return n.kind > ElementNode }

// value returns the data of a node that has some.
func (n *Node) value() string {
	if n.extent == notInSource {
		return n.details.value
	}
	return n.source.Text[n.startOfValue():][:n.extent]
}

// startOfValue is where the value stands in the source, if it is written in the usual way.
func (n *Node) startOfValue() int {
	if n.kind == AttributeNode {
		return int(n.offset) + len(n.name.qualified) + len(`="`)
	}
	return int(n.offset)
}

func (n *Node) setValue(value string) {
	n.ownDetails().value = value
	n.extent = notInSource
}

func (n *Node) firstAttribute() *Node {
	if n.details == nil {
		return nil
	}
	return n.details.attributes
}

func (n *Node) firstDeclaration() *declaration {
	if n.details == nil {
		return nil
	}
	return n.details.declarations
}

func (n *Node) isDeclaredID() bool { return n.details != nil && n.details.declaredID }

// name is shared by the nodes of a document that are spelt alike and mean the same.
type name struct {
	qualified, prefix, local, uri string
	// inherits marks a name made without a namespace: it takes the one in scope where it stands.
	inherits bool
	// isOfElement is set once a builder has given the name to one.
	isOfElement bool
	// latest is the origin that a builder last gave a node of this name.
	latest *origin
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
func (n *Node) LastChild() *Node {
	if n.first == nil {
		return nil
	}
	return n.first.prev
}

// NextSibling returns the parent's next child. Attributes have no siblings.
func (n *Node) NextSibling() *Node {
	if n.kind == AttributeNode {
		return nil
	}
	return n.next
}

// PreviousSibling returns the parent's previous child.
func (n *Node) PreviousSibling() *Node {
	if n.isFirst {
		return nil
	}
	return n.prev
}

// Children yields the children of every kind. The one just yielded may be removed or moved.
func (n *Node) Children() iter.Seq[*Node] { return chain(n.first) }

// Attributes yields the attributes as written, then the DTD's defaults. Namespace declarations are not among them.
func (n *Node) Attributes() iter.Seq[*Node] { return chain(n.firstAttribute()) }

// HasAttributes reports whether Attributes would yield any.
func (n *Node) HasAttributes() bool { return n.firstAttribute() != nil }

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
		return a.value(), true
	}
	return "", false
}

// Attribute returns the attribute written with exactly this name, such as "id" or "xml:lang".
func (n *Node) Attribute(name string) *Node {
	a := n.firstAttribute()
	for a != nil && a.name.qualified != name {
		a = a.next
	}
	return a
}

// AttributeNS returns the attribute with this namespace and local name, whatever its prefix.
func (n *Node) AttributeNS(uri, local string) *Node {
	a := n.firstAttribute()
	for a != nil && (a.name.local != local || a.name.uri != uri) {
		a = a.next
	}
	return a
}

// Text returns XPath's string value: all the text inside the root or an element, and the data of any other node.
func (n *Node) Text() string {
	if n.hasValue() {
		return n.value()
	}
	if only := n.first; only != nil && only.next == nil && only.kind == TextNode {
		return only.value()
	}
	var text strings.Builder
	for d := range n.Descendants() {
		if d.kind == TextNode {
			text.WriteString(d.value())
		}
	}
	return text.String()
}

// IsCDATA reports whether the node was made by NewCDATA. The reader merges CDATA sections into the text around them.
func (n *Node) IsCDATA() bool { return n.details != nil && n.details.isCDATA }
