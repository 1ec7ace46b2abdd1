package css

import "github.com/kitty-typeset/kitty/xmlsrc"

// Matcher tries selectors on elements. It remembers what it learns of their siblings, so the elements must not change.
type Matcher struct {
	isRoot    func(*xmlsrc.Node) bool
	allow     func(work int, at *xmlsrc.Node) bool
	isStopped bool
	// places and rows spare selectors a walk along the siblings of each element.
	places map[*xmlsrc.Node]int
	rows   map[row]rowSearch
}

// NewMatcher takes the test for :root, and a function that is told of all work. Once that says no, nothing matches.
func NewMatcher(isRoot func(*xmlsrc.Node) bool, allow func(work int, at *xmlsrc.Node) bool) *Matcher {
	return &Matcher{isRoot: isRoot, allow: allow, places: map[*xmlsrc.Node]int{}, rows: map[row]rowSearch{}}
}

func (m *Matcher) spend(work int, at *xmlsrc.Node) bool {
	m.isStopped = m.isStopped || !m.allow(work, at)
	return !m.isStopped
}

// Matches reports whether a selector selects an element.
func (m *Matcher) Matches(s Selector, n *xmlsrc.Node) bool {
	found, _ := m.search(s.steps, n)
	return found
}

// search also reports that it has run out of ancestors, after which starting from a higher one is of no use.
func (m *Matcher) search(steps []step, n *xmlsrc.Node) (found, isExhausted bool) {
	last := steps[len(steps)-1]
	before := steps[:len(steps)-1]
	for _, passes := range last.tests {
		if !m.spend(1, n) || !passes(m, n) {
			return false, false
		}
	}
	if len(before) == 0 {
		return true, false
	}
	if last.combinator == '~' {
		return m.searchSiblings(before, n)
	}
	move := (*xmlsrc.Node).Parent
	if last.combinator == '+' {
		move = (*xmlsrc.Node).PreviousSibling
	}
	for n = beside(n, move); n != nil && !m.isStopped; n = beside(n, move) {
		found, isExhausted = m.search(before, n)
		if found || isExhausted || last.combinator == '>' || last.combinator == '+' {
			return found, isExhausted
		}
	}
	return false, last.combinator == ' '
}

// row is the children of an element, as searched for the steps that end with one.
type row struct {
	parent *xmlsrc.Node
	last   *step
}

// rowSearch is the result of a search, and the element at which it ended, which is nil if that was the row's end.
type rowSearch struct {
	at                 *xmlsrc.Node
	found, isExhausted bool
}

// searchSiblings searches those before an element. It finds the first in the row that decides, once for them all.
func (m *Matcher) searchSiblings(steps []step, n *xmlsrc.Node) (found, isExhausted bool) {
	key := row{n.Parent(), &steps[len(steps)-1]}
	first, isKnown := m.rows[key]
	if !isKnown {
		for sibling := firstOfRow(n); sibling != nil && !m.isStopped; sibling = nextInRow(sibling) {
			found, isExhausted = m.search(steps, sibling)
			if found || isExhausted {
				first = rowSearch{sibling, found, isExhausted}
				break
			}
		}
		m.rows[key] = first
	}
	if first.at == nil || xmlsrc.Compare(first.at, n) >= 0 {
		return false, false
	}
	return first.found, first.isExhausted
}

// placeOf counts from 1 among the elements beside one, which it numbers all at once.
func (m *Matcher) placeOf(n *xmlsrc.Node) int {
	if m.places[n] == 0 {
		place := 0
		for sibling := firstOfRow(n); sibling != nil; sibling = nextInRow(sibling) {
			place++
			m.places[sibling] = place
		}
	}
	return m.places[n]
}

func nextInRow(n *xmlsrc.Node) *xmlsrc.Node { return beside(n, (*xmlsrc.Node).NextSibling) }

func firstOfRow(n *xmlsrc.Node) *xmlsrc.Node {
	for before := n; before != nil; before = beside(before, (*xmlsrc.Node).PreviousSibling) {
		n = before
	}
	return n
}

// beside returns the nearest element in some direction, or nil.
func beside(n *xmlsrc.Node, move func(*xmlsrc.Node) *xmlsrc.Node) *xmlsrc.Node {
	for n = move(n); n != nil && n.Kind() != xmlsrc.ElementNode; {
		n = move(n)
	}
	return n
}
