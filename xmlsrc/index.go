package xmlsrc

import (
	"iter"
	"sort"
	"sync"
)

// idIndex maps an ID to the first attribute that has it. Removals leave it as it is, since a stale hit can be told.
type idIndex struct {
	sync.Mutex
	attributes map[string]*Node
}

func (n *Node) isID() bool {
	return n.isDeclaredID() || n.name.qualified == "id" || n.name.qualified == "xml:id"
}

// ElementByID returns the first element whose id, xml:id or attribute of type ID has this value.
func (d *Document) ElementByID(id string) *Node {
	d.ids.Lock()
	defer d.ids.Unlock()
	found := d.ids.attributes[id]
	if d.ids.attributes == nil || found != nil && found.Top() != d.root {
		d.ids.attributes = map[string]*Node{}
		for element := range d.own() {
			for a := range element.Attributes() {
				if a.isID() && d.ids.attributes[a.value()] == nil {
					d.ids.attributes[a.value()] = a
				}
			}
		}
		found = d.ids.attributes[id]
	}
	if found != nil {
		return found.parent
	}
	if above := d.Above(); above != nil {
		return above.ElementByID(id)
	}
	return nil
}

// siblingIndex lists a parent's elements by local name. Without it, asking each of n siblings
// for a distant heading would take n² steps.
type siblingIndex map[string][]*Node

// nearSiblings is how many siblings are searched before the index is worth consulting.
const nearSiblings = 48

// SeekElement returns the nearest element with this local name among the node and the siblings after it,
// or before it if backward. The node may be nil. The time does not grow with the distance.
func (n *Node) SeekElement(local string, backward bool) *Node {
	for range nearSiblings {
		switch {
		case n == nil || n.name.local == local && n.kind == ElementNode:
			return n
		case backward:
			n = n.PreviousSibling()
		default:
			n = n.NextSibling()
		}
	}
	if n == nil {
		return nil
	}
	named := n.parent.childrenByName()[local]
	i := sort.Search(len(named), func(i int) bool { return named[i].rank() >= n.rank() })
	if backward && (i == len(named) || named[i] != n) {
		i--
	}
	if i < 0 || i == len(named) {
		return nil
	}
	return named[i]
}

func (n *Node) childrenByName() siblingIndex {
	if index, ok := n.doc.siblings.Load(n); ok {
		return index.(siblingIndex)
	}
	index := siblingIndex(groupByName(n.Children()))
	n.doc.siblings.Store(n, index)
	return index
}

// nameIndex lists a document's elements by local name, in document order.
type nameIndex struct {
	sync.Once
	elements map[string][]*Node
}

// MayHaveElement reports false if the document has no element with this local name. It needs no index.
func (d *Document) MayHaveElement(local string) bool { return d.revision != 0 || d.elementNames[local] }

// ElementsNamed returns the elements with this local name, in document order, in a list that must not be changed.
// It reports false once the document has been edited, when the caller must search the tree.
func (d *Document) ElementsNamed(local string) ([]*Node, bool) {
	if d.revision != 0 {
		return nil, false
	}
	if !d.MayHaveElement(local) {
		return nil, true
	}
	d.names.Do(func() { d.names.elements = groupByName(d.own()) })
	return d.names.elements[local], true
}

func groupByName(nodes iter.Seq[*Node]) map[string][]*Node {
	groups := map[string][]*Node{}
	for n := range nodes {
		if n.kind == ElementNode {
			groups[n.name.local] = append(groups[n.name.local], n)
		}
	}
	return groups
}
