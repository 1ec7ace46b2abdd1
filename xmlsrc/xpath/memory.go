package xpath

import (
	"slices"
	"sort"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// A layout asks the same of each of many nodes: how many come before it, or which has some key. Walking anew for
// each would take quadratic time, so the second long walk over the same ground leaves a list for those that follow.

const (
	longWalk = 64
	// A memory keeps its document alive, so there are few, and one is emptied when it has so many nodes.
	mostMemories, mostRemembered = 4, 4 << 20
)

// memory is what evaluations have found in one revision of a document.
type memory struct {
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

// listKey names the children or descendants of base that pass a test, and the stable predicates of a step if it has any.
type listKey struct {
	base          *xmlsrc.Node
	axis, keyAxis axis
	test, keyTest nodeTest
	step          *step
}

// memoryOf returns nil if there is none for the node's document.
func (r *run) memoryOf(n *xmlsrc.Node) *memory {
	if r.env != nil {
		for _, m := range r.env.memories {
			if m.document == n.Document() && m.revision == m.document.Revision() {
				return m
			}
		}
	}
	return nil
}

// remember returns a memory with room for more, or nil for a streamed record, which cannot see all of its document.
func (r *run) remember(n *xmlsrc.Node) *memory {
	document := n.Document()
	if document.IsPart() {
		return nil
	}
	if m := r.memoryOf(n); m != nil && m.size < mostRemembered {
		return m
	}
	if r.env == nil {
		r.env = &Env{}
	}
	m := &memory{document: document, revision: document.Revision(), lists: map[listKey]*list{}, paths: map[selectionKey]*list{}}
	others := slices.DeleteFunc(r.env.memories, func(old *memory) bool { return old.document == document })
	r.env.memories = others[max(len(others)+1-mostMemories, 0):]
	r.env.memories = append(r.env.memories, m)
	return m
}

// entrySize is that of an entry in a map, counted in nodes.
const entrySize = 32

// lookup is a predicate such as [@id = $wanted], which compares a key of each node with what is the same for all.
type lookup struct {
	key    *step
	wanted expr
}

func lookupIn(e expr) *lookup {
	b, ok := e.(*binary)
	if !ok || b.op != opEqual {
		return nil
	}
	for _, sides := range [...][2]expr{{b.left, b.right}, {b.right, b.left}} {
		p, ok := sides[0].(*path)
		if ok && p.start == nil && !p.absolute && len(p.steps) == 1 && ignoresFocus(sides[1]) {
			if key := p.steps[0]; len(key.predicates) == 0 && (key.axis == attribute || key.axis == child || key.axis == self) {
				return &lookup{key, sides[1]}
			}
		}
	}
	return nil
}

func ignoresFocus(e expr) bool {
	switch e := e.(type) {
	case *literal:
		return e.value.typ == StringType
	case *variable:
		return true
	case *path:
		return e.start != nil && ignoresFocus(e.start.expr)
	case *call:
		return e.name == "current" || e.result == StringType && !slices.ContainsFunc(e.args, func(a operand) bool { return !ignoresFocus(a.expr) })
	}
	return false
}

// plan finds the leading predicates that a list can settle.
func (s *step) plan() {
	for _, p := range s.predicates {
		if s.lookup = lookupIn(p.expr); s.lookup != nil || p.positional || p.usesEnv {
			return
		}
		s.stable++
	}
}

// ground names the list that holds all that the step could select from a node.
func (s *step) ground(from *xmlsrc.Node) (key listKey, ok bool) {
	key = listKey{base: from, axis: s.axis, test: s.test}
	switch s.axis {
	case child, descendant:
	case followingSibling, precedingSibling:
		key.base, key.axis = from.Parent(), child
	case following, preceding:
		key.base, key.axis = from.Top(), descendant
	default:
		return key, false
	}
	if s.stable > 0 {
		key.step = s
	}
	if s.lookup != nil {
		key.keyAxis, key.keyTest = s.lookup.key.axis, s.lookup.key.test
	}
	return key, key.axis == s.axis || key.base != nil && key.base != from && isChildKind(from.Kind())
}

// noteLongWalk makes the step's list if its ground has been walked before.
func (s *step) noteLongWalk(r *run, from *xmlsrc.Node) {
	key, ok := s.ground(from)
	if !ok {
		return
	}
	m := r.remember(from)
	if m == nil {
		return
	}
	known, isWalked := m.lists[key]
	if !isWalked {
		m.lists[key], m.size = nil, m.size+entrySize
	}
	if !isWalked || known != nil {
		return
	}
	made := &list{}
	(&step{axis: key.axis, test: s.test}).along(r, key.base, func(n *xmlsrc.Node) bool {
		if s.passes(r, n, s.predicates[:s.stable]) {
			made.nodes = append(made.nodes, n)
		}
		return true
	})
	if s.lookup != nil {
		made.index(r, s.lookup.key)
	}
	m.lists[key], m.size = made, m.size+len(made.nodes)+entrySize*len(made.byKey)/4
}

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
	var all gathering
	for _, n := range wanted.nodes {
		all.nodes = append(all.nodes, l.byKey[r.textOf(n)]...)
		all.trim()
	}
	return inDocumentOrder(all.nodes)
}

// recall returns the nodes on the step's axis that pass its test and all but the rest of its predicates, in document
// order and not to be changed. On the preceding axis the node's ancestors are still among them.
func (s *step) recall(r *run, from *xmlsrc.Node) (nodes []*xmlsrc.Node, rest []predicate, ok bool) {
	if s.axis == attribute || s.axis == self || r.env == nil || len(r.env.memories) == 0 {
		return nil, nil, false
	}
	key, ok := s.ground(from)
	m := r.memoryOf(from)
	if !ok || m == nil || m.lists[key] == nil {
		return nil, nil, false
	}
	known := m.lists[key]
	nodes, rest = known.nodes, s.predicates[s.stable:]
	if s.lookup != nil {
		// A number or a boolean is not compared as text.
		if wanted := s.lookup.wanted.eval(r, focus{}); wanted.typ == StringType || wanted.typ == NodeSetType {
			nodes, rest = known.keyed(r, wanted), rest[1:]
		}
	}
	switch s.axis {
	case precedingSibling, preceding:
		end, _ := slices.BinarySearchFunc(nodes, from, xmlsrc.Compare)
		nodes = nodes[:end]
	case followingSibling, following:
		nodes = nodes[sort.Search(len(nodes), func(i int) bool { return xmlsrc.Compare(nodes[i], from) > 0 && !from.Contains(nodes[i]) }):]
	}
	return slices.Clip(nodes), rest, true
}

// visitRecalled visits what recall gave, nearest first.
func (s *step) visitRecalled(r *run, from *xmlsrc.Node, nodes []*xmlsrc.Node, visit visitor) {
	for i := range nodes {
		n := nodes[i]
		if s.axis.isReverse() {
			n = nodes[len(nodes)-1-i]
		}
		if r.spend(1); (s.axis != preceding || !n.Contains(from)) && !visit(n) {
			return
		}
	}
}

// listFrom returns what the step selects from one node, which may be a part of a remembered list.
func (s *step) listFrom(r *run, from *xmlsrc.Node) []*xmlsrc.Node {
	nodes, rest, ok := s.recall(r, from)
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

// remembered returns what a path from the root selects, which a predicate would otherwise find anew for each node.
func (p *path) remembered(r *run, f focus) *list {
	key := selectionKey{p.steps[len(p.steps)-1], f.node.Top()}
	var m *memory
	if !p.usesEnv {
		m = r.remember(f.node)
	}
	if m == nil && r.absolute == nil {
		r.absolute = map[selectionKey]*list{}
	}
	paths := r.absolute
	if m != nil {
		paths = m.paths
	}
	if paths[key] == nil {
		if paths[key] = (&list{nodes: p.follow(r, f, p.steps)}); m != nil {
			m.size += entrySize + len(paths[key].nodes)
		}
	}
	return paths[key]
}

// equals compares a remembered path with a text or a node-set.
func (p *path) equals(r *run, f focus, other Value) bool {
	known := p.remembered(r, f)
	if known.byKey == nil {
		indexed := list{nodes: known.nodes}
		indexed.index(r, &step{axis: self, test: nodeTest{anyKind: true}})
		*known = indexed
	}
	if other.typ == StringType {
		return known.byKey[other.text] != nil
	}
	return slices.ContainsFunc(other.nodes, func(n *xmlsrc.Node) bool { return known.byKey[r.textOf(n)] != nil })
}
