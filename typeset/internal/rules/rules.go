// Package rules decides which of a layout's patterns apply to a node, and in what order.
// It knows nothing of what a rule does.
package rules

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// Pattern is a compiled match pattern, with its alternatives.
type Pattern struct {
	Text         string
	Alternatives []*xpath.Pattern
}

// Selector says when a rule or a style applies.
type Selector struct {
	Pattern *Pattern
	// Mode is "" for one that applies in every mode.
	Mode string
	// Precedence is higher for a file than for those that it imports.
	Precedence int
	// Pos is where it was declared.
	Pos diag.Pos
}

// candidate is one alternative of the selector with some index.
type candidate struct {
	alternative *xpath.Pattern
	index       int
}

// Table holds selectors by the names that they can match. It is immutable.
type Table struct {
	selectors []Selector
	// named includes the wildcards, and every list has the best candidate first.
	named     [xmlsrc.NamespaceNode + 1]map[string][]candidate
	wildcards [xmlsrc.NamespaceNode + 1][]candidate
}

// Cache keeps the last table, since a layout nearly always declares the same for each document.
type Cache struct{ last atomic.Pointer[Table] }

// Declarations are the selectors of one run. While they repeat those of the last table, they share its memory.
type Declarations struct {
	// Selectors is in the order of declaration.
	Selectors []Selector

	cache *Cache
	// repeats is nil once a selector has differed.
	repeats *Table
}

// Declare starts a run's declarations.
func (c *Cache) Declare() Declarations { return Declarations{cache: c, repeats: c.last.Load()} }

// Expected is how many selectors there are likely to be in the end.
func (d *Declarations) Expected() int {
	if d.repeats == nil {
		return 0
	}
	return len(d.repeats.selectors)
}

// Add declares a selector.
func (d *Declarations) Add(s Selector) {
	if n := len(d.Selectors); n < d.Expected() && d.repeats.selectors[n] == s {
		// The capacity is cut, so that a later append copies the list and leaves the shared table alone.
		d.Selectors = d.repeats.selectors[: n+1 : n+1]
	} else {
		d.Selectors = append(d.Selectors, s)
		d.repeats = nil
	}
}

// Table returns the table of all that has been declared.
func (d *Declarations) Table() *Table {
	if d.repeats == nil || len(d.Selectors) != d.Expected() {
		d.repeats = newTable(d.Selectors)
		d.cache.last.Store(d.repeats)
	}
	return d.repeats
}

func newTable(selectors []Selector) *Table {
	t := &Table{selectors: selectors}
	var all []candidate
	for i, s := range selectors {
		for _, alternative := range s.Pattern.Alternatives {
			all = append(all, candidate{alternative, i})
		}
	}
	slices.SortFunc(all, func(a, b candidate) int {
		first := selectors[a.index]
		second := selectors[b.index]
		return -cmp.Or(
			cmp.Compare(first.Mode, second.Mode),
			cmp.Compare(first.Precedence, second.Precedence),
			cmp.Compare(a.alternative.Specificity(), b.alternative.Specificity()),
			cmp.Compare(a.index, b.index))
	})
	for _, c := range all {
		for kind := range xmlsrc.Kind(len(t.named)) {
			if c.alternative.MatchesKind(kind) {
				t.add(kind, c)
			}
		}
	}
	return t
}

func (t *Table) add(kind xmlsrc.Kind, c candidate) {
	name := c.alternative.LocalName()
	if name == "" {
		t.wildcards[kind] = append(t.wildcards[kind], c)
		for name, list := range t.named[kind] {
			t.named[kind][name] = append(list, c)
		}
		return
	}
	if t.named[kind] == nil {
		t.named[kind] = map[string][]candidate{}
	}
	list, ok := t.named[kind][name]
	if !ok {
		list = slices.Clone(t.wildcards[kind])
	}
	t.named[kind][name] = append(list, c)
}

// ElementNames yields the names of the elements that some pattern ends in.
func (t *Table) ElementNames() iter.Seq[string] { return maps.Keys(t.named[xmlsrc.ElementNode]) }

// HasTextSelectors reports whether any could match a text.
func (t *Table) HasTextSelectors() bool { return len(t.wildcards[xmlsrc.TextNode]) > 0 }

// AsksOnlyNames reports whether [xpath.Pattern.AsksOnlyNames] holds of all that could match a node.
func (t *Table) AsksOnlyNames(n *xmlsrc.Node) bool {
	asksMore := func(c candidate) bool { return !c.alternative.AsksOnlyNames() }
	return !slices.ContainsFunc(t.Match(n, "").candidates, asksMore)
}

// Matches steps through the selectors that match a node: those of the mode before those of none, then a file's
// before its imports', then the more specific, then the later. A copy goes on from the same place.
type Matches struct {
	table      *Table
	node       *xmlsrc.Node
	mode       string
	candidates []candidate
	next       int
}

// Match starts on the selectors for a node in a mode.
func (t *Table) Match(n *xmlsrc.Node, mode string) Matches {
	candidates, ok := t.named[n.Kind()][n.LocalName()]
	if !ok {
		candidates = t.wildcards[n.Kind()]
	}
	return Matches{table: t, node: n, mode: mode, candidates: candidates}
}

// Next returns the index of the next selector that matches, or -1. With an error it is that of the selector at fault.
func (m *Matches) Next(env *xpath.Env) (int, error) {
	for m.next < len(m.candidates) {
		c := m.candidates[m.next]
		m.next++
		selector := &m.table.selectors[c.index]
		if selector.Mode != "" && selector.Mode != m.mode {
			continue
		}
		ok, err := c.alternative.Match(m.node, env)
		if err != nil {
			return c.index, err
		}
		// A selector counts once, however many of its alternatives match.
		if ok && (len(selector.Pattern.Alternatives) == 1 || !m.hasMatched(c.index, env)) {
			return c.index, nil
		}
	}
	return -1, nil
}

// hasMatched reports whether a better alternative of the same selector came before.
func (m *Matches) hasMatched(index int, env *xpath.Env) bool {
	return slices.ContainsFunc(m.candidates[:m.next-1], func(c candidate) bool {
		if c.index != index {
			return false
		}
		ok, _ := c.alternative.Match(m.node, env) // it was tried without error on the way here
		return ok
	})
}
