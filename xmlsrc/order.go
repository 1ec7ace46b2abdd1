package xmlsrc

import (
	"cmp"
	"reflect"
)

// Top returns the root of the tree that holds the node. For a node outside the document's tree
// that is its farthest ancestor.
func (n *Node) Top() *Node {
	if n.doc.revision == 0 {
		return n.doc.root
	}
	top, _ := n.climb()
	return top
}

func (n *Node) climb() (top *Node, depth int) {
	for top = n; top.parent != nil; top = top.parent {
		depth++
	}
	return top, depth
}

// Contains reports whether n is an ancestor of other.
func (n *Node) Contains(other *Node) bool {
	if n.doc != other.doc || n.value != nil {
		return false
	}
	if n.doc.revision == 0 {
		return n != other && n.order <= other.order && other.order <= n.end
	}
	for other != nil && other.parent != n {
		other = other.parent
	}
	return other != nil
}

// Compare orders nodes as they stand in the document, and is 0 only for the same node.
// Separate trees have an order that is arbitrary but does not change.
func Compare(a, b *Node) int {
	switch {
	case a == b:
		return 0
	case a.doc != b.doc:
		return cmp.Or(cmp.Compare(a.doc.Name(), b.doc.Name()),
			cmp.Compare(reflect.ValueOf(a.doc).Pointer(), reflect.ValueOf(b.doc).Pointer()))
	case a.doc.revision != 0:
		return compareByAncestry(a, b)
	case a.order != b.order:
		return cmp.Compare(a.order, b.order)
	}
	// Namespace nodes share their element's number.
	return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.name.local, b.name.local))
}

// compareByAncestry needs no renumbering, so a script can mix edits and queries at no cost in the document's size.
func compareByAncestry(a, b *Node) int {
	_, depthA := a.climb()
	_, depthB := b.climb()
	for range depthA - depthB {
		a = a.parent
	}
	for range depthB - depthA {
		b = b.parent
	}
	if a == b {
		return cmp.Compare(depthA, depthB)
	}
	for a.parent != b.parent {
		a, b = a.parent, b.parent
	}
	if a.parent == nil {
		return cmp.Compare(a.order, b.order)
	}
	return cmp.Or(cmp.Compare(a.place(), b.place()), cmp.Compare(a.order, b.order), cmp.Compare(a.name.local, b.name.local))
}

// place puts an element's namespaces before its attributes, and those before its children.
func (n *Node) place() int {
	switch n.kind {
	case NamespaceNode:
		return -2
	case AttributeNode:
		return -1
	}
	return n.token.Index()
}
