package dispatch

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/typeset/internal/rules"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// An element without a rule prints its text, so a layout whose patterns are misspelt, or that is given the wrong
// data, still makes a page. This file finds those cases.

// coverage is how far a layout's patterns have met the document.
type coverage struct {
	// hasMatched is set by any rule, and by any style but one for the whole document.
	hasMatched bool
	// unruled has the first element of each name that no rule has matched.
	unruled map[string]*xmlsrc.Node
}

func (c *coverage) note(n *xmlsrc.Node, hasRule bool) {
	switch {
	case hasRule:
		c.hasMatched = true
	case n.Kind() != xmlsrc.ElementNode:
	case c.unruled == nil:
		c.unruled = map[string]*xmlsrc.Node{n.LocalName(): n}
	case c.unruled[n.LocalName()] == nil:
		c.unruled[n.LocalName()] = n
	}
}

// check is called once the rules have made the document's content.
func (c *coverage) check(book *Rulebook, outermost *xmlsrc.Node, log *report.Log) {
	if c.checkPatternNames(book, outermost, log) || c.hasMatched {
		return
	}
	// A layout that only designs the pages is a way to print plain text, but never the fields of a record.
	selectsElements := len(book.makers) > 0 || slices.ContainsFunc(book.styles.Selectors(), selectsPart)
	if !selectsElements && !outermost.IsRow() && !outermost.IsObject() {
		return
	}
	hint := fmt.Sprintf("the layout needs a rule such as rule(%q) { &(n) => … }", outermost.LocalName())
	fault := diag.Errorf(outermost.Pos(), "no rule or style of the layout matches %s or anything in it",
		report.Describe(outermost))
	log.Add(fault.WithHint(hint))
}

func selectsPart(s rules.Selector) bool { return strings.TrimSpace(s.Pattern.Text) != "/" }

// checkPatternNames reports the rules that were meant for an element that got none, and says whether there were any.
func (c *coverage) checkPatternNames(book *Rulebook, outermost *xmlsrc.Node, log *report.Log) (hasReported bool) {
	unruled := c.unruled
	if len(unruled) == 0 {
		return false
	}
	for _, selector := range book.declared.Selectors {
		if report.IsBuiltin(selector.Pos) {
			continue
		}
		for _, alternative := range selector.Pattern.Alternatives {
			for name := range alternative.RequiredNames() {
				meant := outermost.Meant(name, xmlsrc.InDocument, book.layout.isKnownName)
				if meant == "" || !isAtOrAbove(meant, maps.Values(unruled)) {
					continue
				}
				hint := fmt.Sprintf("did you mean %q? If the element may be absent, write %q", meant, name+"?")
				fault := diag.Errorf(selector.Pos, "this rule is for <%s>, which is nowhere in the data", name)
				log.Add(fault.WithHint(hint))
				hasReported = true
			}
		}
	}
	return hasReported
}

// isAtOrAbove reports whether one of some elements, or its parent, has a name.
func isAtOrAbove(local string, elements iter.Seq[*xmlsrc.Node]) bool {
	for n := range elements {
		if n.LocalName() == local || n.Parent() != nil && n.Parent().LocalName() == local {
			return true
		}
	}
	return false
}
