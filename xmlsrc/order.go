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

// climb returns the node's farthest ancestor, and how many steps lead up to it.
func (n *Node) climb() (top *Node, depth int) {
	for top = n; top.parent != nil; top = top.parent {
		depth++
	}
	return top, depth
}

// Contains reports whether n is an ancestor of other.
func (n *Node) Contains(other *Node) bool {
	if n.doc != other.doc {
		// Of a streamed input, only a node that holds records contains nodes of another part.
		return n.IsPartial() && n.doc.root == other.doc.root && n.doc.part.tier < other.doc.part.tier
	}
	if n.hasValue() {
		return false
	}
	if n.doc.revision == 0 {
		return n != other && n.order <= other.order && other.order <= n.extent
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
	case a.doc != b.doc && a.doc.root == b.doc.root && a.doc.part.tier != b.doc.part.tier:
		return cmp.Compare(a.doc.part.tier, b.doc.part.tier)
	case a.doc != b.doc:
		// Documents of one name are told apart by their addresses. That is sound because the numbers are only compared,
		// and Go does not move what is on the heap, so the order stays the same.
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
	return cmp.Or(cmp.Compare(a.group(), b.group()), cmp.Compare(a.rank(), b.rank()),
		cmp.Compare(a.order, b.order), cmp.Compare(a.name.local, b.name.local))
}

// group puts an element's namespaces before its attributes, and those before its children.
func (n *Node) group() int {
	switch n.kind {
	case NamespaceNode:
		return 0
	case AttributeNode:
		return 1
	}
	return 2
}

// rankGap is left between the ranks of neighbours, for insertions.
const rankGap = 1 << 24

// rank rises along the siblings.
func (n *Node) rank() uint64 {
	if n.details != nil && n.details.rank != 0 {
		return n.details.rank
	}
	return uint64(n.order) * rankGap
}

// takeRank ranks a child that has just been linked in. It spreads out just enough of the siblings after it,
// by Dietz and Sleator's rule, so that inserting at one place again and again stays cheap.
func (n *Node) takeRank() {
	var floor uint64
	if !n.isFirst {
		floor = n.prev.rank()
	}
	// limit is the first sibling that keeps its rank. The ranks between floor and it are divided into shares.
	shares := uint64(2)
	limit := n.next
	for limit != nil && limit.rank()-floor < shares*shares {
		shares++
		limit = limit.next
	}
	gap := uint64(rankGap)
	if limit != nil {
		gap = (limit.rank() - floor) / shares
	}
	for ; n != limit; n = n.next {
		floor += gap
		n.ownDetails().rank = floor
	}
}
