package css

import (
	"slices"
	"strings"
)

// Selector is a compiled CSS selector.
type Selector struct {
	// Text is as it was written.
	Text string
	// Specificity is greater for a selector that wins over another.
	Specificity int
	// Pseudo is the part of the element that it selects.
	Pseudo Pseudo

	steps []step
	// ancestors has what it asks of them, as far as that is a key.
	ancestors keyFilter
}

// Pseudo is a pseudo-element.
type Pseudo uint8

// The pseudo-elements. Elsewhere stands for all that are not on paper, such as ::selection.
const (
	NoPseudo Pseudo = iota
	Before
	After
	Marker
	FirstLetter
	FirstLine
	FootnoteCall
	FootnoteMarker
	Elsewhere
)

// step is tests of one element, and how it stands to the element of the step before: ' ', '>', '+' or '~'.
type step struct {
	combinator byte
	tests      []test
}

// selectorList is selectors of which one must match.
type selectorList struct {
	members []*Selector
	// isCostly makes a matcher remember its results. Without that, lists within lists could take exponential time.
	isCostly bool
	// specificity is that of the most specific member.
	specificity int
}

// test is one condition on an element, such as a class.
type test struct {
	kind testKind
	name string
	// value and operator are for attributes. The operator is the character before the equals sign, or that sign.
	value                  string
	operator               byte
	ignoresCase, heedsCase bool
	// namespace counts only if hasNamespace is set.
	hasNamespace bool
	namespace    string
	list         *selectorList
	place        *place
	holds        func(*Matcher, element) bool
}

// testKind is in the order of how well each narrows the elements down.
type testKind uint8

const (
	// stateTest is a pseudo-class that has a function.
	stateTest testKind = iota
	anyTest
	isTest
	notTest
	hasTest
	placeTest
	attributeTest
	nameTest
	classTest
	idTest
)

// What each part of a selector adds to its specificity.
const nameWeight, classWeight, idWeight = 1, 1 << 10, 1 << 20

// mostSteps bounds the combinators of one selector.
const mostSteps = 64

// key returns the best that a step asks for.
func (s *step) key() (best key) {
	for _, t := range s.tests {
		if t.kind >= attributeTest && t.kind > best.kind {
			best = key{t.kind, Lower(t.name)}
		}
	}
	return best
}

// key returns that under which a sheet files the selector.
func (s *Selector) key() key { return s.steps[len(s.steps)-1].key() }

// namespaces has those of a sheet by their prefixes. The default one has the empty prefix.
type namespaces map[string]string

// selectorReader reads the selectors of one rule.
type selectorReader struct {
	namespaces namespaces
	// parent is what & stands for, or nil.
	parent  *selectorList
	isInHas bool
	meter   *meter
}

// listKind says what a list of selectors allows.
type listKind uint8

const (
	// ruleList allows pseudo-elements.
	ruleList listKind = iota
	strictList
	// forgivingList leaves out the selectors that are wrong.
	forgivingList
	// relativeList lets each start with a combinator.
	relativeList
)

// selectorsOfRule reads those of a rule that may be nested in another.
func (r *reading) selectorsOfRule(tokens []Token, parent *selectorList) (*selectorList, bool) {
	reader := selectorReader{namespaces: r.namespaces, parent: parent, meter: r.meter}
	list := new(selectorList)
	for _, part := range SplitAtCommas(tokens) {
		text := r.source(part)
		hasAmpersand := Contains(part, func(t Token) bool { return t.IsDelim("&") })
		if parent != nil && len(part) > 0 && (!hasAmpersand || isCombinator(part[0])) {
			part = slices.Concat([]Token{{Kind: Delim, Text: "&"}, {Kind: Space}}, part)
		}
		selector, ok := reader.selector(part, ruleList)
		if !ok {
			return nil, false
		}
		selector.Text = text
		list.add(selector)
	}
	return list, true
}

func (l *selectorList) add(s *Selector) {
	const manyMembers = 32
	l.members = append(l.members, s)
	l.specificity = max(l.specificity, s.Specificity)
	hasList := slices.ContainsFunc(s.steps[0].tests, func(t test) bool { return t.list != nil })
	l.isCostly = l.isCostly || len(s.steps) > 1 || hasList || len(l.members) > manyMembers
}

func (r selectorReader) list(tokens []Token, kind listKind) (*selectorList, bool) {
	list := new(selectorList)
	for _, part := range SplitAtCommas(tokens) {
		if selector, ok := r.selector(part, kind); ok {
			list.add(selector)
		} else if kind != forgivingList {
			return list, false
		}
	}
	return list, true
}

func isCombinator(t Token) bool { return t.IsDelim(">") || t.IsDelim("+") || t.IsDelim("~") }

func (r selectorReader) selector(tokens []Token, kind listKind) (*Selector, bool) {
	s := new(Selector)
	for len(tokens) > 0 {
		next := step{combinator: ' '}
		if isCombinator(tokens[0]) && (len(s.steps) > 0 || kind == relativeList) {
			next.combinator = tokens[0].Text[0]
			tokens = Trim(tokens[1:])
		}
		end := slices.IndexFunc(tokens, func(t Token) bool { return t.Kind == Space || isCombinator(t) })
		if end < 0 {
			end = len(tokens)
		}
		if end == 0 || s.Pseudo != NoPseudo || len(s.steps) == mostSteps || !r.meter.spend(stepSize) {
			return nil, false
		}
		if len(s.steps) > 0 && (next.combinator == ' ' || next.combinator == '>') {
			if k := s.steps[len(s.steps)-1].key(); k != (key{}) {
				s.ancestors.add(k)
			}
		}
		s.steps = append(s.steps, next)
		if !r.compound(s, tokens[:end]) {
			return nil, false
		}
		tokens = Trim(tokens[end:])
	}
	return s, len(s.steps) > 0 && (s.Pseudo == NoPseudo || kind == ruleList)
}

// require adds a test to the last step.
func (s *Selector) require(t test, weight int) {
	// Each level of nested rules may multiply the specificity.
	const greatest = 1<<30 - 1
	last := &s.steps[len(s.steps)-1]
	last.tests = append(last.tests, t)
	s.Specificity = min(s.Specificity+weight, greatest)
}

// compound reads a step such as rect.a:first-child.
func (r selectorReader) compound(s *Selector, tokens []Token) bool {
	name, rest, hasName := r.qualifiedName(tokens)
	if uri, hasDefault := r.namespaces[""]; hasDefault && len(tokens)-len(rest) <= 1 {
		name.hasNamespace = true
		name.namespace = uri
	}
	if hasName && name.name != "" {
		name.kind = nameTest
		s.require(name, nameWeight)
	} else if name.hasNamespace {
		name.kind = anyTest
		s.require(name, 0)
	}
	for len(rest) > 0 {
		length := r.simple(s, rest)
		if length == 0 || !r.meter.spend(testSize) {
			return false
		}
		rest = rest[length:]
	}
	return true
}

// qualifiedName reads a name with the prefix that it may have. The name is empty for an asterisk.
func (r selectorReader) qualifiedName(tokens []Token) (t test, rest []Token, ok bool) {
	isName := func(i int) bool { return i < len(tokens) && (tokens[i].Kind == Ident || tokens[i].IsDelim("*")) }
	at := 0
	switch {
	case first(tokens).IsDelim("|") && isName(1):
		t.hasNamespace = true
		at = 1
	case isName(0) && isName(2) && tokens[1].IsDelim("|"):
		if tokens[0].Kind == Ident {
			if t.namespace, t.hasNamespace = r.namespaces[tokens[0].Text]; !t.hasNamespace {
				return t, tokens, false
			}
		}
		at = 2
	case !isName(0):
		return t, tokens, false
	}
	if tokens[at].Kind == Ident {
		t.name = tokens[at].Text
	}
	return t, tokens[at+1:], true
}

// simple reads one test other than a name, and returns how many tokens it took, which is 0 if it is wrong.
func (r selectorReader) simple(s *Selector, tokens []Token) int {
	t := tokens[0]
	next := first(tokens[1:])
	taking := func(count int, ok bool) int {
		if !ok {
			return 0
		}
		return count
	}
	switch {
	case t.IsDelim(":") && next.IsDelim(":"):
		return taking(3, s.selectPseudo(first(tokens[2:])))
	case t.IsDelim(":") && slices.Contains([]string{"before", "after", "first-line", "first-letter"}, next.Word()):
		return taking(2, s.selectPseudo(next))
	case t.IsDelim(":") && s.Pseudo != NoPseudo:
		// Only states of the pointer and the like may follow, which paper does not have.
		isValid := s.Pseudo == Elsewhere
		return taking(2, isValid && r.pseudoClass(s, next))
	case t.IsDelim(":"):
		return taking(2, r.pseudoClass(s, next))
	case s.Pseudo != NoPseudo:
		return 0
	case t.Kind == Hash && t.IsID:
		s.require(test{kind: idTest, name: t.Text}, idWeight)
		return 1
	case t.IsDelim(".") && next.Kind == Ident:
		s.require(test{kind: classTest, name: next.Text}, classWeight)
		return 2
	case t.Kind == Brackets:
		attribute, ok := r.attribute(Trim(t.Children))
		s.require(attribute, classWeight)
		return taking(1, ok)
	case t.IsDelim("&") && r.parent == nil:
		s.require(test{holds: isRoot}, 0)
		return 1
	case t.IsDelim("&"):
		s.require(test{kind: isTest, list: r.parent}, r.parent.specificity)
		return 1
	default:
		return 0
	}
}

func (s *Selector) selectPseudo(t Token) bool {
	if t.Kind != Ident && t.Kind != Function {
		return false
	}
	pseudo := Elsewhere
	switch name := Lower(t.Text); name {
	case "before":
		pseudo = Before
	case "after":
		pseudo = After
	case "marker":
		pseudo = Marker
	case "first-letter":
		pseudo = FirstLetter
	case "first-line":
		pseudo = FirstLine
	case "footnote-call":
		pseudo = FootnoteCall
	case "footnote-marker":
		pseudo = FootnoteMarker
	case "selection", "placeholder", "backdrop", "file-selector-button", "cue", "part", "slotted", "highlight",
		"target-text", "spelling-error", "grammar-error", "details-content", "picker", "checkmark":
	default:
		if !strings.HasPrefix(name, "-webkit-") && !strings.HasPrefix(name, "view-transition") {
			return false
		}
	}
	isValid := pseudo == Elsewhere || t.Kind == Ident
	if s.Pseudo != NoPseudo {
		isValid = pseudo == Marker || s.Pseudo == Elsewhere
		pseudo = Elsewhere
	}
	s.Pseudo = pseudo
	s.Specificity += nameWeight
	return isValid
}

func (r selectorReader) attribute(tokens []Token) (test, bool) {
	t, rest, ok := r.qualifiedName(tokens)
	t.kind = attributeTest
	if len(tokens)-len(rest) == 1 {
		t.hasNamespace = true // Without a prefix, the attribute is in no namespace.
	}
	rest = Trim(rest)
	if !ok || t.name == "" || len(rest) == 0 {
		return t, ok && t.name != ""
	}
	if rest[0].Kind != Delim || !strings.ContainsAny(rest[0].Text, "=~|^$*") {
		return t, false
	}
	t.operator = rest[0].Text[0]
	if t.operator != '=' {
		rest = rest[1:]
	}
	if !first(rest).IsDelim("=") {
		return t, false
	}
	rest = Solid(rest[1:])
	if len(rest) == 2 && (rest[1].Is("i") || rest[1].Is("s")) {
		t.ignoresCase = rest[1].Is("i")
		t.heedsCase = !t.ignoresCase
		rest = rest[:1]
	}
	t.value = first(rest).Text
	return t, len(rest) == 1 && (rest[0].Kind == Ident || rest[0].Kind == String)
}
