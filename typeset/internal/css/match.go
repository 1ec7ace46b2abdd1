package css

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Matcher tries selectors on elements. It remembers what it learns of them, so the elements must not change.
type Matcher struct {
	// Alias, unless it is nil, returns a second name that an element answers to, or "".
	Alias func(*xmlsrc.Node) string

	isRoot    func(*xmlsrc.Node) bool
	allow     func(work int, at *xmlsrc.Node) bool
	isStopped bool
	// numbers and rows spare selectors a walk along the siblings of each element.
	numbers map[counting]number
	rows    map[row]rowSearch
	// lists has the results of those that are costly, and reached those of the steps of :has().
	lists   map[listOn]bool
	reached map[row]bool
	// filters has, for each parent, its keys and those of its ancestors.
	filters map[element]keyFilter
}

type listOn struct {
	list *selectorList
	node element
}

// NewMatcher takes the test for :root, and a function that is told of all work. Once that says no, nothing matches.
func NewMatcher(isRoot func(*xmlsrc.Node) bool, allow func(work int, at *xmlsrc.Node) bool) *Matcher {
	return &Matcher{
		isRoot:  isRoot,
		allow:   allow,
		numbers: map[counting]number{},
		rows:    map[row]rowSearch{},
		lists:   map[listOn]bool{},
		reached: map[row]bool{},
		filters: map[element]keyFilter{},
	}
}

// Remembered returns about how many bytes the matcher holds.
func (m *Matcher) Remembered() int {
	const entrySize = 64
	return entrySize * (len(m.numbers) + len(m.rows) + len(m.lists) + len(m.reached) + len(m.filters))
}

func (m *Matcher) spend(work int, at *xmlsrc.Node) bool {
	m.isStopped = m.isStopped || !m.allow(work, at)
	return !m.isStopped
}

func (m *Matcher) filterOf(n *xmlsrc.Node) keyFilter {
	if n == nil || n.Kind() != xmlsrc.ElementNode {
		return keyFilter{}
	}
	filter, isKnown := m.filters[n]
	if !isKnown {
		filter = m.filterOf(n.Parent())
		var room [8]key
		for _, k := range m.appendKeys(room[:0], n) {
			filter.add(k)
		}
		m.filters[n] = filter
	}
	return filter
}

// Matches reports whether a selector selects an element, or a pseudo-element of it.
func (m *Matcher) Matches(s *Selector, n *xmlsrc.Node) bool {
	found, _ := m.search(s.steps, n)
	return found
}

// search also reports that it has run out of ancestors, after which starting from a higher one is of no use.
func (m *Matcher) search(steps []step, n *xmlsrc.Node) (found, isExhausted bool) {
	last := &steps[len(steps)-1]
	before := steps[:len(steps)-1]
	if !m.passesAll(last, n) {
		return false, false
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

func (m *Matcher) passesAll(s *step, n element) bool {
	if !m.spend(1, n) {
		return false
	}
	for i := range s.tests {
		if i > 0 && !m.spend(1, n) || !m.passes(&s.tests[i], n) {
			return false
		}
	}
	return true
}

func (m *Matcher) passes(t *test, n element) bool {
	switch t.kind {
	case anyTest:
		return n.NamespaceURI() == t.namespace
	case nameTest:
		return isNamed(n, t) || m.Alias != nil && m.Alias(n) == t.name
	case idTest:
		id, _ := n.Attr("id")
		return id == t.name || isQuirky(n) && isSameWord(id, t.name)
	case classTest:
		classes, _ := n.Attr("class")
		return hasWord(classes, t.name) || isQuirky(n) && hasWord(Lower(classes), Lower(t.name))
	case attributeTest:
		return hasAttribute(n, t)
	case isTest:
		return m.matchesAny(t.list, n)
	case notTest:
		return !m.matchesAny(t.list, n)
	case hasTest:
		return slices.ContainsFunc(t.list.members, func(s *Selector) bool { return m.reaches(s.steps, n) })
	case placeTest:
		return m.isInPlace(t, n)
	default:
		return t.holds(m, n)
	}
}

func isQuirky(n element) bool { return n.Document().Mode() == xmlsrc.HTMLQuirks }

// isNamed is for elements and attributes. HTML ignores the case of their names.
func isNamed(n *xmlsrc.Node, t *test) bool {
	name := n.LocalName()
	isSame := name == t.name || isSameWord(name, t.name) && n.Document().Mode() != xmlsrc.NotHTML
	return isSame && (!t.hasNamespace || n.NamespaceURI() == t.namespace)
}

func hasWord(list, word string) bool {
	if !strings.Contains(list, word) {
		return false
	}
	for other := range strings.FieldsFuncSeq(list, isSpaceRune) {
		if other == word {
			return true
		}
	}
	return false
}

func hasAttribute(n element, t *test) bool {
	for attribute := range n.Attributes() {
		if isNamed(attribute, t) && hasValue(attribute, t) {
			return true
		}
	}
	return false
}

// caselessAttributes are those of HTML whose values selectors compare in any case.
var caselessAttributes = []string{
	"align", "bgcolor", "checked", "clear", "color", "dir", "disabled", "face", "frame", "hreflang", "lang", "media",
	"method", "noshade", "nowrap", "readonly", "rel", "rules", "scope", "selected", "shape", "target", "type", "valign",
}

func hasValue(attribute *xmlsrc.Node, t *test) bool {
	value := attribute.Text()
	wanted := t.value
	isHTML := attribute.Document().Mode() != xmlsrc.NotHTML
	if t.ignoresCase || isHTML && !t.heedsCase && slices.Contains(caselessAttributes, attribute.LocalName()) {
		value = Lower(value)
		wanted = Lower(wanted)
	}
	switch t.operator {
	case '=':
		return value == wanted
	case '~':
		return hasWord(value, wanted)
	case '|':
		return value == wanted || strings.HasPrefix(value, wanted+"-")
	case '^':
		return wanted != "" && strings.HasPrefix(value, wanted)
	case '$':
		return wanted != "" && strings.HasSuffix(value, wanted)
	case '*':
		return wanted != "" && strings.Contains(value, wanted)
	default:
		return true
	}
}

func (m *Matcher) matchesAny(list *selectorList, n element) bool {
	if list.isCostly {
		if found, isKnown := m.lists[listOn{list, n}]; isKnown {
			return found
		}
	}
	found := slices.ContainsFunc(list.members, func(s *Selector) bool {
		return s.Pseudo == NoPseudo && m.Matches(s, n)
	})
	if list.isCostly {
		m.lists[listOn{list, n}] = found
	}
	return found
}

// reaches reports whether the steps of a :has() can be taken, forwards, from an element.
func (m *Matcher) reaches(steps []step, from element) bool {
	if len(steps) == 0 || m.isStopped {
		return !m.isStopped
	}
	next := &steps[0]
	found, isKnown := m.reached[row{from, next}]
	if isKnown {
		return found
	}
	leadsOn := func(n element) bool { return m.passesAll(next, n) && m.reaches(steps[1:], n) }
	switch next.combinator {
	case '+':
		found = nextInRow(from) != nil && leadsOn(nextInRow(from))
	case '~':
		// From the last backwards, the result for the whole row is known in one pass.
		for n := lastOfRow(from); n != nil; n = beside(n, (*xmlsrc.Node).PreviousSibling) {
			m.reached[row{n, next}] = found
			found = found || leadsOn(n)
		}
		return m.reached[row{from, next}]
	default:
		for n := from.FirstChild(); n != nil && !found; n = n.NextSibling() {
			found = n.Kind() == xmlsrc.ElementNode && (leadsOn(n) || next.combinator == ' ' && m.reaches(steps, n))
		}
	}
	m.reached[row{from, next}] = found
	return found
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

// counting is an element among those of its siblings that a list matches, or that have its name, or else among all.
type counting struct {
	node     element
	list     *selectorList
	isOfType bool
}

// number counts from 1 at either end. It is zero for an element that is not counted.
type number struct{ fromStart, fromEnd int }

func (m *Matcher) isInPlace(t *test, n element) bool {
	if *t.place == (place{first: 1}) && t.list == nil {
		return beside(n, (*xmlsrc.Node).PreviousSibling) == nil
	}
	if *t.place == (place{first: 1, isFromEnd: true}) && t.list == nil {
		return nextInRow(n) == nil
	}
	wanted := counting{n, t.list, t.place.isOfType}
	if _, isKnown := m.numbers[wanted]; !isKnown {
		m.numberRow(wanted)
	}
	found := m.numbers[wanted]
	if t.place.isFromEnd {
		return found.fromEnd > 0 && t.place.includes(found.fromEnd)
	}
	return found.fromStart > 0 && t.place.includes(found.fromStart)
}

// numberRow numbers an element and all its siblings at once.
func (m *Matcher) numberRow(c counting) {
	groups := map[[2]string][]element{}
	for n := firstOfRow(c.node); n != nil; n = nextInRow(n) {
		switch {
		case c.list != nil && !m.matchesAny(c.list, n):
			m.numbers[counting{n, c.list, c.isOfType}] = number{}
		case c.isOfType:
			name := [2]string{n.NamespaceURI(), n.LocalName()}
			groups[name] = append(groups[name], n)
		default:
			groups[[2]string{}] = append(groups[[2]string{}], n)
		}
	}
	for _, group := range groups {
		for i, n := range group {
			m.numbers[counting{n, c.list, c.isOfType}] = number{i + 1, len(group) - i}
		}
	}
}

func lastOfRow(n *xmlsrc.Node) *xmlsrc.Node {
	for after := n; after != nil; after = nextInRow(after) {
		n = after
	}
	return n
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
