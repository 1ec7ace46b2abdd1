package xpath

import (
	"slices"
	"sort"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

type axis uint8

// The reverse axes come last.
const (
	child axis = iota
	attribute
	namespace
	self
	descendant
	descendantOrSelf
	followingSibling
	following
	parent
	ancestor
	ancestorOrSelf
	precedingSibling
	preceding
)

func axisNames() []string {
	return []string{
		"child", "attribute", "namespace", "self", "descendant", "descendant-or-self", "following-sibling", "following",
		"parent", "ancestor", "ancestor-or-self", "preceding-sibling", "preceding",
	}
}

func (a axis) isReverse() bool { return a >= parent }

// principal is the kind of node that a name selects on the axis.
func (a axis) principal() xmlsrc.Kind {
	switch a {
	case attribute:
		return xmlsrc.AttributeNode
	case namespace:
		return xmlsrc.NamespaceNode
	}
	return xmlsrc.ElementNode
}

// nodeTest selects nodes by kind and name.
type nodeTest struct {
	anyKind bool
	kind    xmlsrc.Kind
	local   string // "" for any
	// space is a namespace or a prefix, as by says.
	space string
	by    qualifier
}

type qualifier uint8

const (
	anySpace qualifier = iota
	byNamespace
	byPrefix
)

func (t *nodeTest) accepts(n *xmlsrc.Node) bool {
	switch {
	case t.anyKind:
		return true
	case n.Kind() != t.kind || t.local != "" && n.LocalName() != t.local:
		return false
	case t.by == byNamespace:
		return n.NamespaceURI() == t.space
	}
	return t.by == anySpace || n.Prefix() == t.space
}

func (t *nodeTest) namesElement() bool { return t.kind == xmlsrc.ElementNode && t.local != "" }

// visitor is given nodes one by one, and returns false to stop.
type visitor func(*xmlsrc.Node) bool

// along visits the nodes on the step's axis that pass its node test, nearest first.
// It returns how many it has tested.
func (s *step) along(r *run, from *xmlsrc.Node, visit visitor) (tested int) {
	offer := func(n *xmlsrc.Node) bool {
		tested++
		r.spend(1)
		return !s.test.accepts(n) || visit(n)
	}
	switch s.axis {
	case child:
		s.siblings(from.FirstChild(), false, offer)
	case followingSibling:
		s.siblings(from.NextSibling(), false, offer)
	case precedingSibling:
		s.siblings(from.PreviousSibling(), true, offer)
	case attribute:
		for a := range from.Attributes() {
			if !offer(a) {
				break
			}
		}
	case namespace:
		r.spend(unknownWork)
		visitAll(from.Namespaces(), offer)
	case self:
		offer(from)
	case parent:
		if from.Parent() != nil {
			offer(from.Parent())
		}
	case ancestor, ancestorOrSelf:
		if s.axis == ancestor {
			from = from.Parent()
		}
		for from != nil && offer(from) {
			from = from.Parent()
		}
	default:
		if s.axis != descendantOrSelf || offer(from) {
			s.acrossTree(from, offer)
		}
	}
	return tested
}

func visitAll(nodes []*xmlsrc.Node, visit visitor) {
	for _, n := range nodes {
		if !visit(n) {
			return
		}
	}
}

func (s *step) siblings(n *xmlsrc.Node, backward bool, offer visitor) {
	for {
		if s.test.namesElement() {
			n = n.SeekElement(s.test.local, backward)
		}
		switch {
		case n == nil || !offer(n):
			return
		case backward:
			n = n.PreviousSibling()
		default:
			n = n.NextSibling()
		}
	}
}

// acrossTree walks the descendant, following and preceding axes.
func (s *step) acrossTree(from *xmlsrc.Node, offer visitor) {
	if s.test.namesElement() {
		if named, ok := from.Document().ElementsNamed(s.test.local); ok {
			s.acrossIndex(named, from, offer)
			return
		}
	}
	switch s.axis {
	case following:
		walkFollowing(from, offer)
	case preceding:
		walkPreceding(from, offer)
	default:
		walkDescendants(from, offer)
	}
}

// acrossIndex finds the part of a list in document order that lies on the axis.
func (s *step) acrossIndex(named []*xmlsrc.Node, from *xmlsrc.Node, offer visitor) {
	at, found := slices.BinarySearchFunc(named, from, xmlsrc.Compare)
	if s.axis == preceding {
		for _, n := range slices.Backward(named[:at]) {
			if !n.Contains(from) && !offer(n) {
				return
			}
		}
		return
	}
	if found {
		at++
	}
	later := named[at:]
	inside := sort.Search(len(later), func(i int) bool { return !from.Contains(later[i]) })
	if s.axis == following {
		visitAll(later[inside:], offer)
	} else {
		visitAll(later[:inside], offer)
	}
}

func walkDescendants(n *xmlsrc.Node, visit visitor) bool {
	for d := range n.Descendants() {
		if !visit(d) {
			return false
		}
	}
	return true
}

func isChildKind(k xmlsrc.Kind) bool {
	return k != xmlsrc.RootNode && k != xmlsrc.AttributeNode && k != xmlsrc.NamespaceNode
}

func walkFollowing(from *xmlsrc.Node, visit visitor) {
	if !isChildKind(from.Kind()) && from.Parent() != nil && !walkDescendants(from.Parent(), visit) {
		return
	}
	for ; from != nil; from = from.Parent() {
		for n := from.NextSibling(); n != nil; n = n.NextSibling() {
			if !visit(n) || !walkDescendants(n, visit) {
				return
			}
		}
	}
}

// walkPreceding goes backward through the document, and leaves out the ancestors of the node that it starts from.
func walkPreceding(n *xmlsrc.Node, visit visitor) {
	nextAncestor := n.Parent()
	for {
		if n.PreviousSibling() != nil {
			n = n.PreviousSibling()
			for n.LastChild() != nil {
				n = n.LastChild()
			}
		} else {
			n = n.Parent()
			if n == nil {
				return
			}
			if n == nextAncestor {
				nextAncestor = n.Parent()
				continue
			}
		}
		if !visit(n) {
			return
		}
	}
}

// essential drops the context nodes whose axis lies wholly within another's. The nodes are in document order.
func (a axis) essential(contexts []*xmlsrc.Node) []*xmlsrc.Node {
	var kept []*xmlsrc.Node
	switch a {
	case descendant, descendantOrSelf:
		var cover *xmlsrc.Node
		for _, n := range contexts {
			if cover == nil || !cover.Contains(n) {
				kept = append(kept, n)
				cover = n
			} else if !isChildKind(n.Kind()) {
				kept = append(kept, n)
			}
		}
	case following, preceding:
		// In each tree, the node that ends first has all that follows, and the last all that precedes.
		for _, n := range contexts {
			if last := len(kept) - 1; last < 0 || kept[last].Top() != n.Top() {
				kept = append(kept, n)
			} else if a == preceding || kept[last].Contains(n) {
				kept[last] = n
			}
		}
	case followingSibling, precedingSibling:
		// Of each parent's children, the first has all that follow, and the last all that precede.
		indexByParent := map[*xmlsrc.Node]int{}
		for _, n := range contexts {
			index, known := indexByParent[n.Parent()]
			if !known && isChildKind(n.Kind()) {
				indexByParent[n.Parent()] = len(kept)
				kept = append(kept, n)
			} else if known && a == precedingSibling {
				kept[index] = n
			}
		}
	default:
		return contexts
	}
	return kept
}
