package xmlsrc

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// The editing operations refuse whatever could not be written as XML and read back.

func (d *Document) newNode(kind Kind, name *name) *Node {
	n := &Node{origin: &origin{doc: d, name: name}, kind: kind, order: d.made}
	d.made++
	d.revision++
	// Once it is in the tree, it has a rank among its details.
	d.bytes += int64(bytesPerOrigin + bytesPerDetails + len(name.qualified))
	return n
}

const bytesPerOrigin = 24

// adopt makes one node of another document this one's own.
func (d *Document) adopt(n *Node) {
	if n.hasValue() {
		d.bytes += int64(len(n.value()))
	}
	if n.kind == TextNode {
		n.setValue(n.value())
		n.forgetSource()
	}
	n.ownDetails().rank = n.rank() // It must not change with the order.
	n.origin = &origin{doc: d, name: n.name, source: n.source}
	n.order = d.made
	d.made++
	d.revision++
	d.bytes += int64(bytesPerOrigin + bytesPerDetails + len(n.name.qualified))
}

// forgetSource is for a text whose seams no longer hold.
func (n *Node) forgetSource() {
	if n.source != nil {
		n.origin = &origin{doc: n.doc, name: n.name}
	}
}

func parseName(qualified string) (*name, error) {
	prefix, local, ok := splitName(qualified)
	if !ok || !scan.IsName(qualified) {
		return nil, fmt.Errorf("%.80q is not an XML name", qualified)
	}
	return &name{qualified: qualified, prefix: prefix, local: local}, nil
}

// NewElement makes an element outside the tree. It takes the namespace that its name has wherever it is put.
func (d *Document) NewElement(qualified string) (*Node, error) {
	name, err := parseName(qualified)
	if err != nil {
		return nil, err
	}
	name.inherits = true
	return d.newNode(ElementNode, name), nil
}

// NewElementNS makes an element that keeps the given namespace wherever it is put.
func (d *Document) NewElementNS(uri, qualified string) (*Node, error) {
	n, err := d.NewElement(qualified)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(checkBinding(n.name.prefix, uri), scan.CheckText(uri)); err != nil {
		return nil, err
	}
	n.name.uri = uri
	n.name.inherits = false
	return n, nil
}

// NewText makes a text node outside the tree.
func (d *Document) NewText(text string) (*Node, error) {
	return d.newLeaf(TextNode, &d.unnamed, text)
}

// NewCDATA makes a text node that is written as a CDATA section.
func (d *Document) NewCDATA(text string) (*Node, error) {
	n, err := d.NewText(text)
	if err != nil {
		return nil, err
	}
	n.details.isCDATA = true
	return n, nil
}

// NewEntityText makes a text node with what a reference to an entity stands for:
// one of HTML's or ISO's, or one that the document declares as plain text.
func (d *Document) NewEntityText(entity string) (*Node, error) {
	text, ok := d.doctype.EntityText(entity)
	if !ok {
		return nil, fmt.Errorf("&%.80s; is not an entity of plain text", entity)
	}
	return d.NewText(text)
}

// NewComment makes a comment outside the tree.
func (d *Document) NewComment(text string) (*Node, error) {
	return d.newLeaf(CommentNode, &d.unnamed, text)
}

// NewInstruction makes a processing instruction outside the tree.
func (d *Document) NewInstruction(target, data string) (*Node, error) {
	if !scan.IsName(target) || strings.EqualFold(target, "xml") {
		return nil, fmt.Errorf("%.80q cannot be the target of a processing instruction", target)
	}
	return d.newLeaf(InstructionNode, &name{qualified: target, local: target}, data)
}

func (d *Document) newLeaf(kind Kind, name *name, value string) (*Node, error) {
	if err := checkData(kind, value); err != nil {
		return nil, err
	}
	n := d.newNode(kind, name)
	n.replaceValue(value)
	return n, nil
}

func checkData(kind Kind, data string) error {
	switch {
	case kind == CommentNode && (strings.Contains(data, "--") || strings.HasSuffix(data, "-")):
		return errors.New(`a comment cannot hold "--" or end in "-"`)
	case kind == InstructionNode && strings.Contains(data, "?>"):
		return errors.New(`a processing instruction cannot hold "?>"`)
	}
	return scan.CheckText(data)
}

// SetText replaces a node's data, or all that is inside an element.
func (n *Node) SetText(text string) error {
	if n.kind == RootNode || n.kind == NamespaceNode {
		return fmt.Errorf("the text of a %s node cannot be set", n.kind)
	}
	if err := checkData(n.kind, text); err != nil {
		return err
	}
	if n.kind != ElementNode {
		n.replaceValue(text)
		return nil
	}
	for n.first != nil {
		n.first.Remove()
	}
	if text == "" {
		return nil
	}
	child := n.doc.newNode(TextNode, &n.doc.unnamed)
	child.replaceValue(text)
	return n.AppendChild(child)
}

// replaceValue is setValue as an edit, which the document must account for.
func (n *Node) replaceValue(value string) {
	n.setValue(value)
	n.doc.revision++
	n.doc.bytes += int64(len(value))
	if n.kind == TextNode {
		n.forgetSource()
	}
	if n.isID() {
		n.doc.ids.attributes = nil
	}
}

// belongsToTag is true of attributes and namespaces, which have a parent but are not its children.
func (n *Node) belongsToTag() bool { return n.kind == AttributeNode || n.kind == NamespaceNode }

// AppendChild moves a node, from wherever it is in any document, to the end of n's children.
func (n *Node) AppendChild(child *Node) error { return n.insert(child, nil, nil) }

// InsertBefore moves a node to just before n.
func (n *Node) InsertBefore(sibling *Node) error { return n.insertBeside(sibling, n, nil) }

// InsertAfter moves a node to just after n.
func (n *Node) InsertAfter(sibling *Node) error { return n.insertBeside(sibling, n.next, nil) }

// ReplaceWith moves a node to n's place, and removes n.
func (n *Node) ReplaceWith(other *Node) error { return n.insertBeside(other, n, n) }

func (n *Node) insertBeside(sibling, before, replaced *Node) error {
	if n.parent == nil || n.belongsToTag() {
		return fmt.Errorf("this %s node is no node's child, so nothing can be put beside it", n.kind)
	}
	return n.parent.insert(sibling, before, replaced)
}

// insert moves a child to just before another, or last if that is nil. It then removes replaced, which may be nil.
func (n *Node) insert(child, before, replaced *Node) error {
	if err := n.checkChild(child, replaced); err != nil || child == before {
		return err
	}
	child.Remove()
	n.doc.receive(child)
	for d := range child.Descendants() {
		n.doc.receive(d)
	}
	child.parent = n
	n.link(child, before)
	child.takeRank()
	n.childrenChanged()
	if replaced != nil {
		replaced.Remove()
	}
	return nil
}

func (n *Node) checkChild(child, replaced *Node) error {
	_, depth := n.climb()
	switch {
	case n.hasValue():
		return fmt.Errorf("%s nodes have no children", n.kind)
	case child.belongsToTag() || child.kind == RootNode:
		return fmt.Errorf("%s nodes cannot be children", child.kind)
	case child == n || child.Contains(n):
		return errors.New("an element cannot be put inside itself")
	case child.kind == ElementNode && depth+child.height() > MaxDepth:
		return fmt.Errorf("elements cannot nest more than %d deep", MaxDepth)
	case n.kind == RootNode && child.kind == TextNode:
		return errors.New("text cannot stand outside the outermost element")
	case n.kind == RootNode && child.kind == ElementNode && n.doc.hasElementBesides(child, replaced):
		return errors.New("a document has only one outermost element")
	}
	return nil
}

// hasElementBesides reports whether the document has an outermost element that is neither of two nodes.
func (d *Document) hasElementBesides(a, b *Node) bool {
	element := d.Element()
	return element != nil && element != a && element != b
}

// height counts the levels of elements from n down.
func (n *Node) height() int {
	below := 0
	for child := range n.Children() {
		if child.kind == ElementNode {
			below = max(below, child.height())
		}
	}
	return below + 1
}

// receive accounts for one node of a subtree that is being put in, with its attributes.
func (d *Document) receive(n *Node) {
	foreign := n.doc != d
	if foreign {
		n.doc.siblings.Delete(n)
		d.adopt(n)
	}
	for a := range n.Attributes() {
		if foreign {
			d.adopt(a)
		}
		if a.isID() {
			d.ids.attributes = nil
		}
	}
}

// link threads a child in before another, or last.
func (n *Node) link(child, before *Node) {
	child.next = before
	child.isFirst = before == n.first
	switch {
	case n.first == nil:
		child.prev = child
	case before == nil:
		child.prev = n.first.prev
		n.first.prev = child
	default:
		child.prev = before.prev
		before.prev = child
		before.isFirst = false
	}
	if child.isFirst {
		n.first = child
	} else {
		child.prev.next = child
	}
}

func (n *Node) childrenChanged() {
	n.doc.revision++
	n.doc.siblings.Delete(n)
}

// Remove takes a child or an attribute out of its parent. A child can be put back, anywhere.
// It does nothing to nil, so that n.Attribute("x").Remove() needs no check.
func (n *Node) Remove() {
	switch {
	case n == nil || n.parent == nil || n.kind == NamespaceNode:
		return
	case n.kind == AttributeNode:
		n.parent.unlinkAttribute(n)
	default:
		n.parent.unlinkChild(n)
	}
	n.parent = nil
	n.prev = nil
	n.isFirst = false
	n.next = nil
}

func (n *Node) unlinkChild(child *Node) {
	if child.isFirst {
		n.first = child.next
	} else {
		child.prev.next = child.next
	}
	switch {
	case child.next != nil:
		child.next.prev = child.prev
		child.next.isFirst = child.isFirst
	case n.first != nil:
		n.first.prev = child.prev
	}
	n.childrenChanged()
}
