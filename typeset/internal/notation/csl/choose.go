package csl

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

type chooseElement []branch

// branch is an if, an else-if, or an else, which has no tests.
type branch struct {
	tests []test
	// match is all, any or none.
	match    string
	children []element
}

// test is one of the words in an attribute such as type="book report".
type test struct{ condition, value string }

var conditions = []string{"type", "variable", "is-numeric", "is-uncertain-date", "locator", "position", "disambiguate"}

func (r *styleReader) choose(n *xmlsrc.Node) chooseElement {
	var branches chooseElement
	for _, child := range elementsIn(n) {
		if known := []string{"if", "else-if", "else"}; !slices.Contains(known, child.LocalName()) {
			r.failUnknown(child, known...)
		}
		b := branch{match: r.choice(child, "match", "all", "any", "none"), children: r.children(child)}
		for _, condition := range conditions {
			for value := range strings.FieldsSeq(attribute(child, condition)) {
				b.tests = append(b.tests, test{condition, value})
			}
		}
		if len(b.tests) == 0 && child.LocalName() != "else" {
			r.fail(diag.Errorf(child.Pos(), "<%s> has no condition that CSL 1.0.2 knows", child.Name()).
				WithHint("they are " + strings.Join(conditions, ", ")))
		}
		branches = append(branches, b)
	}
	return branches
}

func (c chooseElement) render(s *scope, to []rich.Text) []rich.Text {
	for i := range c {
		if c[i].holds(s) {
			return s.renderAll(c[i].children, to)
		}
	}
	return to
}

func (b *branch) holds(s *scope) bool {
	switch b.match {
	case "any":
		return slices.ContainsFunc(b.tests, s.passes)
	case "none":
		return !slices.ContainsFunc(b.tests, s.passes)
	}
	return !slices.ContainsFunc(b.tests, func(t test) bool { return !s.passes(t) })
}

func (s *scope) passes(t test) bool {
	switch t.condition {
	case "type":
		return s.work.Type == t.value
	case "variable":
		return s.has(t.value)
	case "is-numeric":
		return isNumeric(s.field(t.value).String())
	case "is-uncertain-date":
		return s.work.Dates[t.value].IsUncertain
	case "locator":
		return s.cite.Locator != "" && s.cite.label() == t.value
	case "position":
		isThere := !s.inBibliography && s.cite.isAt(t.value)
		s.hasIbid = s.hasIbid || isThere && t.value == "ibid"
		return isThere
	}
	s.conditions++
	return s.conditions <= s.work.trueConditions
}
