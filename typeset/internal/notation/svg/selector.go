package svg

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// selector is a CSS selector.
type selector struct {
	steps       []step
	specificity int
	// key is where a sheet files it.
	key string
}

// step is tests of one element, and how it stands to the element of the step before: ' ', '>', '+' or '~'.
type step struct {
	combinator byte
	tests      []func(*painter, *xmlsrc.Node) bool
}

// What each part of a selector adds to its specificity.
const nameWeight, classWeight, idWeight = 1, 1 << 10, 1 << 20

func parseSelector(text string, mayNest bool) (s selector, ok bool) {
	const combinators, mostSteps = spaces + ">+~", 64
	for combinator := byte(' '); text != ""; {
		end := indexOutside(text, combinators)
		s.steps = append(s.steps, step{combinator: combinator})
		s.key = ""
		if end == 0 || len(s.steps) > mostSteps || !s.addTests(text[:end], mayNest) {
			return s, false
		}
		rest := strings.TrimLeft(text[end:], combinators)
		combinator = (strings.TrimSpace(text[end:len(text)-len(rest)]) + " ")[0]
		text = rest
	}
	return s, len(s.steps) > 0
}

// addTests reads a step such as rect.a:first-child.
func (s *selector) addTests(text string, mayNest bool) bool {
	last := &s.steps[len(s.steps)-1]
	for text != "" {
		end := 1 + indexOutside(text[1:], "#.[:")
		if text[0] == '[' {
			end = min(2+indexOutside(text[1:], "]"), len(text))
		}
		part := text[:end]
		name := strings.ReplaceAll(part[1:], `\`, "")
		var test func(*painter, *xmlsrc.Node) bool
		weight := classWeight
		switch part[0] {
		case '*':
			test, weight = func(*painter, *xmlsrc.Node) bool { return true }, 0
		case '#':
			test = attributeTest("id", "", name)
			weight = idWeight
			s.key = "#" + name
		case '.':
			test = attributeTest("class", "~", name)
			s.key = "." + name
		case '[':
			test = parseAttributeTest(strings.TrimSuffix(name, "]"))
		case ':':
			test, weight = pseudoClass(part[1:], mayNest)
		default:
			test = func(_ *painter, n *xmlsrc.Node) bool { return n.LocalName() == part }
			weight = nameWeight
			s.key = part
		}
		if test == nil {
			return false
		}
		last.tests = append(last.tests, test)
		s.specificity += weight
		text = text[end:]
	}
	return true
}

func parseAttributeTest(text string) func(*painter, *xmlsrc.Node) bool {
	left, wanted, compares := strings.Cut(text, "=")
	if !compares {
		return attributeTest(strings.TrimSpace(left), "*", "")
	}
	name := strings.TrimRight(left, "~|^$*")
	return attributeTest(strings.TrimSpace(name), left[len(name):], unquoted(wanted))
}

func attributeTest(name, operator, wanted string) func(*painter, *xmlsrc.Node) bool {
	return func(_ *painter, n *xmlsrc.Node) bool {
		value, has := n.Attr(name)
		switch {
		case !has:
			return false
		case operator == "~":
			return value == wanted || strings.Contains(value, wanted) && slices.Contains(strings.Fields(value), wanted)
		case operator == "|":
			return strings.HasPrefix(value+"-", wanted+"-")
		case operator == "^":
			return strings.HasPrefix(value, wanted)
		case operator == "$":
			return strings.HasSuffix(value, wanted)
		case operator == "*":
			return strings.Contains(value, wanted)
		}
		return value == wanted
	}
}

func pseudoClass(text string, mayNest bool) (test func(*painter, *xmlsrc.Node) bool, weight int) {
	name, argument, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	switch name {
	case "root":
		test = func(p *painter, n *xmlsrc.Node) bool { return n == p.sources[n.Document()].root }
	case "first-child":
		test = func(_ *painter, n *xmlsrc.Node) bool { return beside(n, (*xmlsrc.Node).PreviousSibling) == nil }
	case "last-child":
		test = func(_ *painter, n *xmlsrc.Node) bool { return beside(n, (*xmlsrc.Node).NextSibling) == nil }
	case "nth-child":
		test = nthChild(argument)
	case "link":
		test = func(_ *painter, n *xmlsrc.Node) bool { return isNamed(n, "a") }
	case "hover", "active", "focus", "focus-visible", "focus-within", "visited", "target":
		test = func(*painter, *xmlsrc.Node) bool { return false }
	case "not":
		if !mayNest {
			break
		}
		inner, ok := parseSelector(strings.TrimSpace(argument), false)
		if ok && indexOutside(argument, ",") == len(argument) {
			return func(p *painter, n *xmlsrc.Node) bool { return !p.selects(inner.steps, n) }, inner.specificity
		}
	}
	return test, classWeight
}

// nthChild reads a formula such as 2n+1.
func nthChild(formula string) func(*painter, *xmlsrc.Node) bool {
	formula = strings.NewReplacer(" ", "", "odd", "2n+1", "even", "2n").Replace(formula)
	times, plus, repeats := strings.Cut(formula, "n")
	switch {
	case !repeats:
		times, plus = "0", times
	case times == "" || times == "+" || times == "-":
		times += "1"
	}
	period, err := strconv.Atoi(times)
	first, otherErr := strconv.Atoi(plus)
	if err != nil || otherErr != nil && plus != "" {
		return nil
	}
	return func(p *painter, n *xmlsrc.Node) bool {
		past := p.placeOf(n) - first
		return past == 0 || period != 0 && past%period == 0 && past/period > 0
	}
}

// placeOf counts from 1 among the elements beside one, which it numbers all at once.
func (p *painter) placeOf(n *xmlsrc.Node) int {
	if p.places[n] == 0 {
		place := 0
		for sibling := firstOfRow(n); sibling != nil; sibling = nextInRow(sibling) {
			place++
			p.places[sibling] = place
		}
	}
	return p.places[n]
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

func (p *painter) selects(steps []step, n *xmlsrc.Node) bool {
	found, _ := p.search(steps, n)
	return found
}

// search also reports that it has run out of ancestors, after which starting from a higher one is of no use.
func (p *painter) search(steps []step, n *xmlsrc.Node) (found, isExhausted bool) {
	last, before := steps[len(steps)-1], steps[:len(steps)-1]
	for _, test := range last.tests {
		if !p.spend(1, n) || !test(p, n) {
			return false, false
		}
	}
	if len(before) == 0 {
		return true, false
	}
	if last.combinator == '~' {
		return p.searchSiblings(before, n)
	}
	move := (*xmlsrc.Node).Parent
	if last.combinator == '+' {
		move = (*xmlsrc.Node).PreviousSibling
	}
	for n = beside(n, move); n != nil && p.refusal == nil; n = beside(n, move) {
		found, isExhausted = p.search(before, n)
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
func (p *painter) searchSiblings(steps []step, n *xmlsrc.Node) (found, isExhausted bool) {
	key := row{n.Parent(), &steps[len(steps)-1]}
	first, isKnown := p.rows[key]
	if !isKnown {
		for sibling := firstOfRow(n); sibling != nil && p.refusal == nil; sibling = nextInRow(sibling) {
			found, isExhausted = p.search(steps, sibling)
			if found || isExhausted {
				first = rowSearch{sibling, found, isExhausted}
				break
			}
		}
		p.rows[key] = first
	}
	if first.at == nil || xmlsrc.Compare(first.at, n) >= 0 {
		return false, false
	}
	return first.found, first.isExhausted
}
