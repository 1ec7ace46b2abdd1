package css

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Selector is a compiled CSS selector.
type Selector struct {
	steps []step
	// Specificity is greater for a selector that wins over another.
	Specificity int
	// key is where a sheet files it: the last "#id", ".class" or name that it asks of the element itself, or "".
	key string
}

// step is tests of one element, and how it stands to the element of the step before: ' ', '>', '+' or '~'.
type step struct {
	combinator byte
	tests      []test
}

// What each part of a selector adds to its specificity.
const nameWeight, classWeight, idWeight = 1, 1 << 10, 1 << 20

// test is one condition on an element, such as a class.
type test func(*Matcher, *xmlsrc.Node) bool

// ParseSelector reads one selector of a list. It reports false for one that is wrong or is not supported.
func ParseSelector(text string) (Selector, bool) { return parseSelector(text, true) }

// parseSelector allows :not() only if mayNest is set, which bounds its recursion.
func parseSelector(text string, mayNest bool) (s Selector, ok bool) {
	const combinators, mostSteps = Spaces + ">+~", 64
	for combinator := byte(' '); text != ""; {
		end := indexOutside(text, combinators)
		s.steps = append(s.steps, step{combinator: combinator})
		s.key = ""
		if end == 0 || len(s.steps) > mostSteps || !s.addTests(text[:end], mayNest) {
			return s, false
		}
		rest := strings.TrimLeft(text[end:], combinators)
		combinator = ' '
		if written := strings.TrimSpace(text[end : len(text)-len(rest)]); written != "" {
			combinator = written[0]
		}
		text = rest
	}
	return s, len(s.steps) > 0
}

// addTests reads a step such as rect.a:first-child.
func (s *Selector) addTests(text string, mayNest bool) bool {
	last := &s.steps[len(s.steps)-1]
	for text != "" {
		end := 1 + indexOutside(text[1:], "#.[:")
		if text[0] == '[' {
			end = min(2+indexOutside(text[1:], "]"), len(text))
		}
		part := text[:end]
		name := strings.ReplaceAll(part[1:], `\`, "")
		var passes test
		weight := classWeight
		switch part[0] {
		case '*':
			passes = func(*Matcher, *xmlsrc.Node) bool { return true }
			weight = 0
		case '#':
			passes = attributeTest("id", "", name)
			weight = idWeight
			s.key = "#" + name
		case '.':
			passes = attributeTest("class", "~", name)
			s.key = "." + name
		case '[':
			passes = parseAttributeTest(strings.TrimSuffix(name, "]"))
		case ':':
			passes, weight = pseudoClass(part[1:], mayNest)
		default:
			passes = func(_ *Matcher, n *xmlsrc.Node) bool { return n.LocalName() == part }
			weight = nameWeight
			s.key = part
		}
		if passes == nil {
			return false
		}
		last.tests = append(last.tests, passes)
		s.Specificity += weight
		text = text[end:]
	}
	return true
}

func parseAttributeTest(text string) test {
	left, wanted, compares := strings.Cut(text, "=")
	if !compares {
		// Every value contains the empty text, so this asks only that the attribute be there.
		return attributeTest(strings.TrimSpace(left), "*", "")
	}
	name := strings.TrimRight(left, "~|^$*")
	return attributeTest(strings.TrimSpace(name), left[len(name):], Unquoted(wanted))
}

func attributeTest(name, operator, wanted string) test {
	return func(_ *Matcher, n *xmlsrc.Node) bool {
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

// pseudoClass returns a nil test for one that is not supported.
func pseudoClass(text string, mayNest bool) (passes test, weight int) {
	name, argument, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	switch name {
	case "root":
		passes = func(m *Matcher, n *xmlsrc.Node) bool { return m.isRoot(n) }
	case "first-child":
		passes = func(_ *Matcher, n *xmlsrc.Node) bool { return beside(n, (*xmlsrc.Node).PreviousSibling) == nil }
	case "last-child":
		passes = func(_ *Matcher, n *xmlsrc.Node) bool { return beside(n, (*xmlsrc.Node).NextSibling) == nil }
	case "nth-child":
		passes = nthChild(argument)
	case "link":
		passes = func(_ *Matcher, n *xmlsrc.Node) bool { return n.LocalName() == "a" }
	case "hover", "active", "focus", "focus-visible", "focus-within", "visited", "target":
		// Nobody points at paper.
		passes = func(*Matcher, *xmlsrc.Node) bool { return false }
	case "not":
		if !mayNest {
			break
		}
		inner, ok := parseSelector(strings.TrimSpace(argument), false)
		if ok && indexOutside(argument, ",") == len(argument) {
			return func(m *Matcher, n *xmlsrc.Node) bool { return !m.Matches(inner, n) }, inner.Specificity
		}
	}
	return passes, classWeight
}

// nthChild reads a formula such as 2n+1.
func nthChild(formula string) test {
	formula = strings.NewReplacer(" ", "", "odd", "2n+1", "even", "2n").Replace(formula)
	times, plus, repeats := strings.Cut(formula, "n")
	switch {
	case !repeats:
		plus = times
		times = "0"
	case times == "" || times == "+" || times == "-":
		times += "1"
	}
	period, err := strconv.Atoi(times)
	first, otherErr := strconv.Atoi(plus)
	if err != nil || otherErr != nil && plus != "" {
		return nil
	}
	return func(m *Matcher, n *xmlsrc.Node) bool {
		past := m.placeOf(n) - first
		return past == 0 || period != 0 && past%period == 0 && past/period > 0
	}
}
