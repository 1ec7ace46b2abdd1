package css

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Declaration gives a property a value.
type Declaration struct {
	Name, Value string
	Pos         diag.Pos
	IsImportant bool
}

// Sheet is a compiled style sheet. It depends on no document, so many may share it. The zero Sheet is empty.
type Sheet struct {
	// Scopes are in the order in which they were written, so each comes after its parent.
	Scopes []*Scope
	// AtRules are those that hold descriptors: @page, @font-face, @counter-style and @property.
	AtRules []AtRule

	// rules are filed under the key of their selector, so that an element is tried against few of them.
	rules map[key][]*Rule
	count int
}

// Scope is an @media, an @layer or an @import. Rules that are in none have a nil scope.
type Scope struct {
	Parent *Scope
	// Index is its place in Sheet.Scopes.
	Index int
	Media MediaQueries
	// IsForUsualViewport says that Media holds for [UsualViewport], which every document would otherwise work out.
	IsForUsualViewport bool
	// Layer is the path of names from the parent's layer. A layer without a name has the empty one.
	Layer []string
	// Import, unless it is empty, is the address of a sheet whose rules are in this scope.
	Import string
	// Unsupported, unless it is empty, names a rule such as @container that the scope is or lies in. Whether its
	// rules hold is not known.
	Unsupported string
	Pos         diag.Pos
}

// Holds reports whether the media queries of a scope that may be nil, and of those around it, hold.
func (s *Scope) Holds(v Viewport) bool {
	return s == nil || s.Unsupported == "" && s.Media.Hold(v) && s.Parent.Holds(v)
}

// Rule is one selector of a style rule, with the declarations.
type Rule struct {
	Selector     *Selector
	Declarations []Declaration
	Scope        *Scope
	// Order counts the rules from the first that was read.
	Order int
	// ReadsAttributes says that some declaration has an attr() that [WithAttributes] must replace.
	ReadsAttributes bool
	Pos             diag.Pos
}

// AtRule is a rule that describes something, such as a font.
type AtRule struct {
	// Name is in lower case, without its at sign. Prelude is what follows it.
	Name, Prelude string
	Declarations  []Declaration
	// Nested are the rules within it, such as a page's @top-center.
	Nested []AtRule
	Scope  *Scope
	Pos    diag.Pos
}

func (s *Sheet) add(rule Rule) {
	if s.rules == nil {
		s.rules = map[key][]*Rule{}
	}
	s.count++
	rule.Order = s.count
	filedAs := rule.Selector.key()
	s.rules[filedAs] = append(s.rules[filedAs], &rule)
}

// Subject is an element that is about to be matched with sheets. It may be used again for the next.
type Subject struct {
	node      *xmlsrc.Node
	keys      []key
	ancestors keyFilter
}

// Prepare makes an element the subject.
func (m *Matcher) Prepare(subject *Subject, n *xmlsrc.Node) {
	subject.node = n
	subject.keys = m.appendKeys(append(subject.keys[:0], key{}), n)
	subject.ancestors = m.filterOf(n.Parent())
}

// AppendMatches appends the rules for an element and its pseudo-elements, in no order. Only those that pass
// a test are tried.
func (s *Sheet) AppendMatches(to []*Rule, subject *Subject, m *Matcher, holds func(*Rule) bool) []*Rule {
	if s.count == 0 {
		return to
	}
	for _, k := range subject.keys {
		for _, r := range s.rules[k] {
			if m.isStopped {
				return to
			}
			if subject.ancestors.has(r.Selector.ancestors) && holds(r) && m.Matches(r.Selector, subject.node) {
				to = append(to, r)
			}
		}
	}
	return to
}

// For returns the declarations that a picture's sheet has for an element, by specificity and then in their order.
// Importance is left to the caller, who also has the element's own declarations.
func (s *Sheet) For(n *xmlsrc.Node, m *Matcher) (all []Declaration) {
	if s.count == 0 {
		return nil
	}
	const workPerDeclaration = 4
	var subject Subject
	m.Prepare(&subject, n)
	holds := func(r *Rule) bool { return r.Selector.Pseudo == NoPseudo && r.Scope.Holds(UsualViewport) }
	found := s.AppendMatches(nil, &subject, m, holds)
	slices.SortFunc(found, func(a, b *Rule) int {
		return cmp.Or(a.Selector.Specificity-b.Selector.Specificity, a.Order-b.Order)
	})
	for _, r := range found {
		if m.spend(workPerDeclaration*len(r.Declarations), n) {
			all = append(all, r.Declarations...)
		}
	}
	return all
}

// key is something that an element must have for a selector to match. The zero key asks for nothing.
type key struct {
	kind testKind
	// name is in lower case, since some documents ignore case.
	name string
}

// appendKeys appends an element's, each once.
func (m *Matcher) appendKeys(keys []key, n *xmlsrc.Node) []key {
	keys = append(keys, key{nameTest, Lower(n.LocalName())})
	if m.Alias != nil {
		keys = append(keys, key{nameTest, m.Alias(n)})
	}
	start := len(keys)
	for attribute := range n.Attributes() {
		name := attribute.LocalName()
		keys = append(keys, key{attributeTest, Lower(name)})
		switch name {
		case "id":
			keys = append(keys, key{idTest, Lower(attribute.Text())})
		case "class":
			for class := range strings.FieldsFuncSeq(attribute.Text(), isSpaceRune) {
				keys = append(keys, key{classTest, Lower(class)})
			}
		}
	}
	slices.SortFunc(keys[start:], func(a, b key) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), strings.Compare(a.name, b.name))
	})
	return slices.Compact(keys)
}

func isSpaceRune(c rune) bool { return c <= ' ' && isSpace(byte(c)) }

// keyFilter has a bit for the hash of each of some keys. With those of an element's ancestors, most selectors that
// ask for an ancestor can be turned down without a walk.
type keyFilter [4]uint64

func (f *keyFilter) add(k key) {
	hash := uint(k.kind)
	for _, c := range []byte(k.name) {
		hash = hash*31 + uint(c)
	}
	f[hash/64%uint(len(f))] |= 1 << (hash % 64)
}

func (f *keyFilter) has(wanted keyFilter) bool {
	return wanted[0]&^f[0]|wanted[1]&^f[1]|wanted[2]&^f[2]|wanted[3]&^f[3] == 0
}
