package xpath

import (
	"slices"
	"sort"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// A layout asks the same of each of many nodes: how many come before it, or which has some key. Walking anew for
// each would take quadratic time, so the second long walk over the same nodes leaves a list for those that follow.

const (
	// longWalk is the number of nodes above which a walk is worth noting.
	longWalk = 64
	// A cache keeps its document alive, so there are few, and one is emptied when it has so many nodes.
	mostCaches, mostCachedNodes = 4, 4 << 20
)

// cache is what evaluations have found in one revision of a document.
type cache struct {
	document *xmlsrc.Document
	revision uint64
	// lists has nil for what has been walked only once.
	lists map[listKey]*list
	paths map[selectionKey]*list
	size  int
}

// list has nodes in document order, or by the text of their keys.
type list struct {
	nodes []*xmlsrc.Node
	byKey map[string][]*xmlsrc.Node
}

// listKey names the children or descendants of base that pass a test,
// and the stable predicates of a step if it has any.
type listKey struct {
	base          *xmlsrc.Node
	axis, keyAxis axis
	test, keyTest nodeTest
	step          *step
}

// cacheOf returns nil if there is none for the node's document.
func (r *run) cacheOf(n *xmlsrc.Node) *cache {
	if r.env != nil {
		for _, c := range r.env.caches {
			if c.document == n.Document() && c.revision == c.document.Revision() {
				return c
			}
		}
	}
	return nil
}

// cacheWithRoom returns nil for a streamed record, which cannot see all of its document.
func (r *run) cacheWithRoom(n *xmlsrc.Node) *cache {
	document := n.Document()
	if document.IsPart() {
		return nil
	}
	if c := r.cacheOf(n); c != nil && c.size < mostCachedNodes {
		return c
	}
	if r.env == nil {
		r.env = &Env{}
	}
	c := &cache{
		document: document,
		revision: document.Revision(),
		lists:    map[listKey]*list{},
		paths:    map[selectionKey]*list{},
	}
	others := slices.DeleteFunc(r.env.caches, func(old *cache) bool { return old.document == document })
	// The oldest are dropped to make room.
	r.env.caches = others[max(len(others)+1-mostCaches, 0):]
	r.env.caches = append(r.env.caches, c)
	return c
}

// entrySize is that of an entry in a map, counted in nodes.
const entrySize = 32

// lookup is a predicate such as [@id = $wanted], which compares a key of each node with what is the same for all.
type lookup struct {
	key    *step
	wanted expr
}

// lookupIn returns nil if a predicate is not a lookup.
func lookupIn(e expr) *lookup {
	b, ok := e.(*binary)
	if !ok || b.op != opEqual {
		return nil
	}
	for _, sides := range [...][2]expr{{b.left, b.right}, {b.right, b.left}} {
		p, ok := sides[0].(*path)
		if ok && p.start == nil && !p.absolute && len(p.steps) == 1 && ignoresFocus(sides[1]) {
			key := p.steps[0]
			if len(key.predicates) == 0 && (key.axis == attribute || key.axis == child || key.axis == self) {
				return &lookup{key, sides[1]}
			}
		}
	}
	return nil
}

// ignoresFocus reports whether an expression is sure to give the same text or nodes at every context node.
func ignoresFocus(e expr) bool {
	switch e := e.(type) {
	case *literal:
		return e.value.typ == StringType
	case *variable:
		return true
	case *path:
		return e.start != nil && ignoresFocus(e.start.expr)
	case *call:
		usesFocus := func(a operand) bool { return !ignoresFocus(a.expr) }
		return e.name == "current" || e.result == StringType && !slices.ContainsFunc(e.args, usesFocus)
	}
	return false
}

// plan finds the leading predicates that a list can settle.
func (s *step) plan() {
	for _, p := range s.predicates {
		s.lookup = lookupIn(p.expr)
		if s.lookup != nil || p.positional || p.usesEnv {
			return
		}
		s.stable++
	}
}

// cacheKey names the list that holds all that the step could select from a node.
func (s *step) cacheKey(from *xmlsrc.Node) (key listKey, ok bool) {
	key = listKey{base: from, axis: s.axis, test: s.test}
	switch s.axis {
	case child, descendant:
	case followingSibling, precedingSibling:
		key.base = from.Parent()
		key.axis = child
	case following, preceding:
		key.base = from.Top()
		key.axis = descendant
	default:
		return key, false
	}
	if s.stable > 0 {
		key.step = s
	}
	if s.lookup != nil {
		key.keyAxis = s.lookup.key.axis
		key.keyTest = s.lookup.key.test
	}
	if key.axis == s.axis {
		return key, true
	}
	// The list is an ancestor's, and serves only a node that is among that ancestor's descendants.
	return key, key.base != nil && key.base != from && isChildKind(from.Kind())
}

// noteLongWalk makes the step's list if the same nodes have been walked before.
func (s *step) noteLongWalk(r *run, from *xmlsrc.Node) {
	key, ok := s.cacheKey(from)
	if !ok {
		return
	}
	c := r.cacheWithRoom(from)
	if c == nil {
		return
	}
	known, isWalked := c.lists[key]
	if !isWalked {
		c.lists[key] = nil
		c.size += entrySize
		return
	}
	if known != nil {
		return
	}
	made := &list{}
	whole := &step{axis: key.axis, test: s.test}
	whole.along(r, key.base, func(n *xmlsrc.Node) bool {
		if s.passes(r, n, s.predicates[:s.stable]) {
			made.nodes = append(made.nodes, n)
		}
		return true
	})
	if s.lookup != nil {
		made.index(r, s.lookup.key)
	}
	c.lists[key] = made
	c.size += len(made.nodes) + entrySize*len(made.byKey)/4
}

// index fills byKey. A node is listed once under the text of each node that the step selects from it.
func (l *list) index(r *run, key *step) {
	l.byKey = map[string][]*xmlsrc.Node{}
	for _, n := range l.nodes {
		key.walk(r, n, func(k *xmlsrc.Node) bool {
			text := r.textOf(k)
			if same := l.byKey[text]; len(same) == 0 || same[len(same)-1] != n {
				l.byKey[text] = append(same, n)
			}
			return true
		})
	}
}

// keyed returns the nodes of an index that equal a text or a node-set.
func (l *list) keyed(r *run, wanted Value) []*xmlsrc.Node {
	if wanted.typ == StringType {
		return l.byKey[wanted.text]
	}
	if len(wanted.nodes) == 1 {
		return l.byKey[r.textOf(wanted.nodes[0])]
	}
	var all collector
	for _, n := range wanted.nodes {
		all.nodes = append(all.nodes, l.byKey[r.textOf(n)]...)
		all.trim()
	}
	return inDocumentOrder(all.nodes)
}

// cached returns the nodes on the step's axis that pass its test and its first predicates, and the rest of the
// predicates. The nodes are in document order, and must not be changed.
// On the preceding axis the node's ancestors are still among them.
func (s *step) cached(r *run, from *xmlsrc.Node) (nodes []*xmlsrc.Node, rest []predicate, ok bool) {
	if s.axis == attribute || s.axis == self || r.env == nil || len(r.env.caches) == 0 {
		return nil, nil, false
	}
	key, ok := s.cacheKey(from)
	c := r.cacheOf(from)
	if !ok || c == nil || c.lists[key] == nil {
		return nil, nil, false
	}
	known := c.lists[key]
	nodes = known.nodes
	rest = s.predicates[s.stable:]
	if s.lookup != nil {
		// A number or a boolean is not compared as text.
		if wanted := s.lookup.wanted.eval(r, focus{}); wanted.typ == StringType || wanted.typ == NodeSetType {
			nodes = known.keyed(r, wanted)
			rest = rest[1:]
		}
	}
	switch s.axis {
	case precedingSibling, preceding:
		end, _ := slices.BinarySearchFunc(nodes, from, xmlsrc.Compare)
		nodes = nodes[:end]
	case followingSibling, following:
		follows := func(i int) bool { return xmlsrc.Compare(nodes[i], from) > 0 && !from.Contains(nodes[i]) }
		nodes = nodes[sort.Search(len(nodes), follows):]
	}
	return slices.Clip(nodes), rest, true
}

// visitCached visits what cached gave, nearest first.
func (s *step) visitCached(r *run, from *xmlsrc.Node, nodes []*xmlsrc.Node, visit visitor) {
	for i := range nodes {
		n := nodes[i]
		if s.axis.isReverse() {
			n = nodes[len(nodes)-1-i]
		}
		r.spend(1)
		if s.axis == preceding && n.Contains(from) {
			continue
		}
		if !visit(n) {
			return
		}
	}
}

// listFrom returns what the step selects from one node, which may be a part of a cached list.
func (s *step) listFrom(r *run, from *xmlsrc.Node) []*xmlsrc.Node {
	nodes, rest, ok := s.cached(r, from)
	if !ok || len(rest) > 0 || s.axis == child && s.isRespelt(from) {
		return s.appendFrom(r, nil, from)
	}
	for above := from.Parent(); s.axis == preceding && above != nil; above = above.Parent() {
		if at, found := slices.BinarySearchFunc(nodes, above, xmlsrc.Compare); found {
			nodes = slices.Concat(nodes[:at], nodes[at+1:])
		}
	}
	r.hasBorrowed = true
	return nodes
}

// cached returns what a path from the root selects, which a predicate would otherwise find anew for each node.
func (p *path) cached(r *run, f focus) *list {
	key := selectionKey{p.steps[len(p.steps)-1], f.node.Top()}
	var c *cache
	if !p.usesEnv {
		c = r.cacheWithRoom(f.node)
	}
	if c == nil && r.absolute == nil {
		r.absolute = map[selectionKey]*list{}
	}
	paths := r.absolute
	if c != nil {
		paths = c.paths
	}
	if paths[key] == nil {
		paths[key] = &list{nodes: p.follow(r, f, p.steps)}
		if c != nil {
			c.size += entrySize + len(paths[key].nodes)
		}
	}
	return paths[key]
}

// equals compares a cached path with a text or a node-set.
func (p *path) equals(r *run, f focus, other Value) bool {
	known := p.cached(r, f)
	if known.byKey == nil {
		// A copy is indexed, so that an evaluation that is stopped leaves no half of an index in the cache.
		indexed := list{nodes: known.nodes}
		indexed.index(r, &step{axis: self, test: nodeTest{anyKind: true}})
		*known = indexed
	}
	if other.typ == StringType {
		return known.byKey[other.text] != nil
	}
	return slices.ContainsFunc(other.nodes, func(n *xmlsrc.Node) bool { return known.byKey[r.textOf(n)] != nil })
}
