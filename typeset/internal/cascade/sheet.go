package cascade

import (
	"iter"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/rules"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// Sheet is the styles that a layout has declared in one run: looks, each with the pattern that it is for.
type Sheet struct {
	merger   *Looks
	declared rules.Declarations
	// looks has one for each declared selector.
	looks []*Look
	// table is nil until the sheet is closed.
	table *rules.Table
}

// NewSheet returns an empty sheet. The cache spares it sorting the same selectors again for each document.
func NewSheet(looks *Looks, cache *rules.Cache) Sheet {
	declared := cache.Declare()
	return Sheet{merger: looks, declared: declared, looks: make([]*Look, 0, declared.Expected())}
}

// Add declares a style.
func (s *Sheet) Add(selector rules.Selector, look *Look) {
	s.declared.Add(selector)
	s.looks = append(s.looks, look)
}

// Only returns an open sheet with the styles that pass a test.
func (s *Sheet) Only(passes func(rules.Selector) bool, cache *rules.Cache) Sheet {
	kept := NewSheet(s.merger, cache)
	for i, selector := range s.declared.Selectors {
		if passes(selector) {
			kept.Add(selector, s.looks[i])
		}
	}
	return kept
}

// Close ends the declarations. It must come before any matching.
func (s *Sheet) Close() { s.table = s.declared.Table() }

// Selectors returns those of the styles, in the order of declaration.
func (s *Sheet) Selectors() []rules.Selector { return s.declared.Selectors }

// ElementNames yields the names of the elements that some pattern ends in.
func (s *Sheet) ElementNames() iter.Seq[string] { return s.table.ElementNames() }

// Table returns that of the selectors, once the sheet is closed.
func (s *Sheet) Table() *rules.Table { return s.table }

// Query asks for the styles of a node.
type Query struct {
	Node *xmlsrc.Node
	Mode string
	// OnlyOfMode leaves out the styles that name no mode.
	OnlyOfMode bool
}

// Each visits the styles that match, the strongest first. [rules.Matches] says what makes one stronger.
func (s *Sheet) Each(q Query, env *xpath.Env, visit func(*rules.Selector, *Look)) error {
	matches := s.table.Match(q.Node, q.Mode)
	for {
		index, err := matches.Next(env)
		if index < 0 {
			return nil
		}
		selector := &s.declared.Selectors[index]
		if err != nil {
			return diag.Errorf(selector.Pos, "%w", err)
		}
		if q.OnlyOfMode && selector.Mode == "" {
			return nil // Those of the mode came first.
		}
		visit(selector, s.looks[index])
	}
}

// LookOf merges the styles that match, and reports whether there were any.
func (s *Sheet) LookOf(q Query, env *xpath.Env) (merged *Look, hasMatched bool, err error) {
	err = s.Each(q, env, func(_ *rules.Selector, weaker *Look) {
		merged = s.merger.Merge(weaker, merged)
		hasMatched = true
	})
	return merged, hasMatched, err
}
