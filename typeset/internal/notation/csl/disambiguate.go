package csl

import (
	"maps"
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

type disambiguationRules struct {
	addsNames, addsGivenNames, addsYearSuffix bool
	// expandsEverywhere tells namesakes apart even in cites that are not alike.
	expandsEverywhere bool
	// expandsFirstOnly leaves all names but the first as they are.
	expandsFirstOnly bool
	fullest          expansion
}

func (r *styleReader) disambiguationRules(n *xmlsrc.Node) disambiguationRules {
	rule := r.choice(n, "givenname-disambiguation-rule",
		"by-cite", "all-names", "all-names-with-initials", "primary-name", "primary-name-with-initials")
	rules := disambiguationRules{
		addsNames:         r.flag(n, "disambiguate-add-names"),
		addsGivenNames:    r.flag(n, "disambiguate-add-givenname"),
		addsYearSuffix:    r.flag(n, "disambiguate-add-year-suffix"),
		expandsEverywhere: rule != "by-cite",
		expandsFirstOnly:  rule == "primary-name" || rule == "primary-name-with-initials",
		fullest:           toGivenName,
	}
	if rule == "all-names-with-initials" || rule == "primary-name-with-initials" {
		rules.fullest = toInitials
	}
	return rules
}

// distinctions are what a work's cites show beyond the usual, so that they are like those of no other work.
type distinctions struct {
	namesShown int
	// expansions has those of single names, by their index in a list.
	expansions map[int]expansion
	// trueConditions is how many of the tests of disambiguate="true" pass.
	trueConditions int
	// yearSuffix is 1 for a, and 0 for none.
	yearSuffix int
}

// disambiguate tries each of the style's methods in turn on the works that are still cited alike.
func (p *processor) disambiguate() {
	rules := p.style.disambiguation
	if rules.addsGivenNames && rules.expandsEverywhere {
		p.findNamesakes()
	}
	sets := p.alike(p.works)
	if rules.addsNames || rules.addsGivenNames {
		sets = refine(sets, p.splitByNames)
	}
	sets = refine(sets, p.splitByConditions)
	if rules.addsYearSuffix {
		for _, set := range sets {
			for i, w := range set {
				w.yearSuffix = i + 1
			}
		}
	}
}

// refine returns what is left alike of each set after a method.
func refine(sets [][]*work, method func([]*work) [][]*work) [][]*work {
	var left [][]*work
	for _, set := range sets {
		left = append(left, method(set)...)
	}
	return left
}

// compared renders a later cite of a work, since that is the shortest.
func (p *processor) compared(w *work) (*scope, string) {
	s := p.citeScope(cite{work: w, position: subsequent})
	s.isComparing = true
	return s, s.body().String()
}

// alike returns the sets of two or more works that are cited by the same text, each in the order given.
func (p *processor) alike(works []*work) [][]*work {
	var sets [][]*work
	indexOf := map[string]int{}
	for _, w := range works {
		_, text := p.compared(w)
		index, isKnown := indexOf[text]
		if !isKnown {
			index = len(sets)
			indexOf[text] = index
			sets = append(sets, nil)
		}
		sets[index] = append(sets[index], w)
	}
	return slices.DeleteFunc(sets, func(set []*work) bool { return len(set) < 2 })
}

// attempt changes each work of a set, and undoes that unless it tells some of them apart.
func (p *processor) attempt(set []*work, change func(*distinctions)) (left [][]*work, helps bool) {
	before := make([]distinctions, len(set))
	for i, w := range set {
		before[i] = w.distinctions
		w.expansions = maps.Clone(w.expansions)
		change(&w.distinctions)
	}
	left = p.alike(set)
	if len(left) != 1 || len(left[0]) < len(set) {
		return left, true
	}
	for i, w := range set {
		w.distinctions = before[i]
	}
	return left, false
}

// splitByNames goes to each place in the lists where the names differ. It shows the name there, and then expands it.
func (p *processor) splitByNames(set []*work) [][]*work {
	rules := p.style.disambiguation
	lists := make([][]nameList, len(set))
	longest := 0
	for i, w := range set {
		s, _ := p.compared(w)
		lists[i] = s.nameLists
		for _, list := range s.nameLists {
			longest = max(longest, len(list.names))
		}
	}
	for index := range longest {
		// A list that ends here differs from one that goes on with "et al.".
		if !differAt(lists, index) && !differAt(lists, index+1) {
			continue
		}
		fullest := unexpanded
		if rules.addsGivenNames && (index == 0 || !rules.expandsFirstOnly) {
			fullest = rules.fullest
		}
		for level := unexpanded; level <= fullest; level++ {
			left, helps := p.attempt(set, func(d *distinctions) {
				if rules.addsNames {
					d.namesShown = max(d.namesShown, index+1)
				}
				if d.expansions == nil {
					d.expansions = map[int]expansion{}
				}
				d.expansions[index] = max(d.expansions[index], level)
			})
			if helps {
				return refine(left, p.splitByNames)
			}
		}
	}
	return [][]*work{set}
}

// differAt reports whether some works, each with its lists of names, have different names at an index.
func differAt(works [][]nameList, index int) bool {
	areSame := func(a, b nameList) bool {
		if index >= len(a.names) || index >= len(b.names) {
			return index >= len(a.names) && index >= len(b.names)
		}
		return a.names[index].equals(b.names[index])
	}
	return slices.ContainsFunc(works[1:], func(lists []nameList) bool {
		return !slices.EqualFunc(lists, works[0], areSame)
	})
}

// splitByConditions lets one more test of disambiguate="true" pass at a time.
func (p *processor) splitByConditions(set []*work) [][]*work {
	s, _ := p.compared(set[0])
	for count := set[0].trueConditions + 1; count <= s.conditions; count++ {
		left, helps := p.attempt(set, func(d *distinctions) { d.trueConditions = count })
		if helps {
			return refine(left, p.splitByConditions)
		}
	}
	// The tests that the shortest cite does not reach may still show something in the first cite, or in the entry.
	for _, w := range set {
		w.trueConditions = math.MaxInt32
	}
	return [][]*work{set}
}
