package csl

import (
	"slices"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

type collapsingRules struct {
	// kind is the attribute collapse.
	kind          string
	groupsAuthors bool
	// The delimiters go between the cites of one author, between the letters of one year, and after either.
	inGroup, betweenSuffixes, afterGroup string
}

func (r *styleReader) collapsingRules(n *xmlsrc.Node, delimiter string) collapsingRules {
	rules := collapsingRules{
		kind:            r.choice(n, "collapse", "", "citation-number", "year", "year-suffix", "year-suffix-ranged"),
		inGroup:         ", ",
		betweenSuffixes: delimiter,
		afterGroup:      delimiter,
	}
	if attribute(n.Parent(), "class") == "note" {
		// The cites in a note have commas of their own.
		rules.inGroup = delimiter
	}
	rules.groupsAuthors = rules.kind != "" && rules.kind != "citation-number"
	if given, isGiven := n.Attr("cite-group-delimiter"); isGiven {
		rules.groupsAuthors = rules.kind != "citation-number"
		rules.inGroup = given
		rules.betweenSuffixes = given
	}
	if given, isGiven := n.Attr("year-suffix-delimiter"); isGiven {
		rules.betweenSuffixes = given
	}
	if given, isGiven := n.Attr("after-collapse-delimiter"); isGiven {
		rules.afterGroup = given
	}
	return rules
}

// collapse groups and shortens the cites of a citation, and gives each its delimiter.
func (p *processor) collapse(c citation, cites []printedCite) []printedCite {
	rules := p.style.collapsing
	if rules.kind == "citation-number" {
		return collapseRuns(cites, rules.afterGroup, func(a, b printedCite) bool {
			return a.isBare() && b.isBare() && b.work.number == a.work.number+1
		})
	}
	if !rules.groupsAuthors {
		return cites
	}
	var collapsed []printedCite
	followsGroup := false
	for _, group := range groupByAuthor(cites, !c.KeepsOrder) {
		if followsGroup {
			group[0].delimiter = rules.afterGroup
		}
		followsGroup = len(group) > 1
		collapsed = append(collapsed, p.collapseGroup(group)...)
	}
	return collapsed
}

func (c printedCite) isBare() bool { return c.Locator == "" && c.Prefix == nil && c.Suffix == nil }

// collapseRuns leaves the first and the last of each run of three or more, with a dash between.
func collapseRuns(cites []printedCite, afterRun string, follows func(a, b printedCite) bool) []printedCite {
	var collapsed []printedCite
	for start := 0; start < len(cites); {
		end := start + 1
		for end < len(cites) && follows(cites[end-1], cites[end]) {
			end++
		}
		if end-start < 3 {
			collapsed = append(collapsed, cites[start:end]...)
		} else {
			cites[end-1].delimiter = "–"
			collapsed = append(collapsed, cites[start], cites[end-1])
			if end < len(cites) && afterRun != "" {
				cites[end].delimiter = afterRun
			}
		}
		start = end
	}
	return collapsed
}

// groupByAuthor joins neighbours. If cites may move, each joins an earlier one unless a prefix lies between.
func groupByAuthor(cites []printedCite, mayMove bool) [][]printedCite {
	var groups [][]printedCite
	indexOf := map[string]int{}
	for _, c := range cites {
		if c.Prefix != nil {
			clear(indexOf)
		}
		index, isKnown := indexOf[c.author]
		if !isKnown || !mayMove && index != len(groups)-1 {
			index = len(groups)
			indexOf[c.author] = index
			groups = append(groups, nil)
		}
		groups[index] = append(groups[index], c)
	}
	return groups
}

// collapseGroup names the author once, and if the style says so each year too.
func (p *processor) collapseGroup(group []printedCite) []printedCite {
	rules := p.style.collapsing
	collapsesYears := rules.kind == "year-suffix" || rules.kind == "year-suffix-ranged"
	// isLetter says of each work that only its year's letter is printed.
	isLetter := map[*work]bool{}
	for i := 1; i < len(group); i++ {
		c, previous := &group[i], group[i-1]
		c.delimiter = rules.inGroup
		if rules.kind == "" {
			continue
		}
		if previous.Locator != "" || previous.Suffix != nil {
			c.delimiter = rules.afterGroup
		}
		s := p.citeScope(c.cite)
		s.hidesAuthor = true
		c.text = s.body()
		hasLetters := c.work.yearSuffix > 0 && previous.work.yearSuffix > 0
		areBare := c.isBare() && previous.isBare()
		if collapsesYears && hasLetters && areBare && p.yearOf(c.cite) == p.yearOf(previous.cite) {
			c.text = s.yearSuffix()
			c.delimiter = rules.betweenSuffixes
			isLetter[c.work] = true
		}
	}
	group = slices.DeleteFunc(group, func(c printedCite) bool { return len(c.text) == 0 && c.isBare() })
	if rules.kind != "year-suffix-ranged" {
		return group
	}
	return collapseRuns(group, "", func(a, b printedCite) bool {
		return isLetter[b.work] && b.work.yearSuffix == a.work.yearSuffix+1
	})
}

// yearOf returns a cite without its author and its year's letter.
func (p *processor) yearOf(c cite) string {
	s := p.citeScope(c)
	s.hidesAuthor = true
	s.hidesYearSuffix = true
	return s.body().String()
}
