package css

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// element is a node that is known to be one.
type element = *xmlsrc.Node

// place asks that an element's number among its siblings be period × n + first, for some n that is not negative.
type place struct {
	period, first int
	isFromEnd     bool
	// isOfType counts only the siblings of the same name.
	isOfType bool
}

func (p *place) includes(number int) bool {
	past := number - p.first
	return past == 0 || p.period != 0 && past%p.period == 0 && past/p.period > 0
}

func (r selectorReader) pseudoClass(s *Selector, t Token) bool {
	if t.Kind == Function {
		return r.functionalClass(s, Lower(t.Text), Trim(t.Children))
	}
	name := t.Word()
	which, among, _ := strings.Cut(name, "-")
	if (which == "first" || which == "last" || which == "only") && (among == "child" || among == "of-type") {
		p := place{first: 1, isFromEnd: which == "last", isOfType: among == "of-type"}
		s.require(test{kind: placeTest, place: &p}, classWeight)
		if which == "only" {
			s.require(test{kind: placeTest, place: &place{first: 1, isFromEnd: true, isOfType: p.isOfType}}, 0)
		}
		return true
	}
	holds := stateNamed(name)
	s.require(test{holds: holds}, classWeight)
	return holds != nil
}

func (r selectorReader) functionalClass(s *Selector, name string, arguments []Token) bool {
	var list *selectorList
	ok := true
	switch name {
	case "is", "-webkit-any":
		list, _ = r.list(arguments, forgivingList)
		s.require(test{kind: isTest, list: list}, list.specificity)
	case "where":
		list, _ = r.list(arguments, forgivingList)
		s.require(test{kind: isTest, list: list}, 0)
	case "not":
		list, ok = r.list(arguments, strictList)
		s.require(test{kind: notTest, list: list}, list.specificity)
	case "has":
		if r.isInHas {
			return false
		}
		r.isInHas = true
		list, ok = r.list(arguments, relativeList)
		s.require(test{kind: hasTest, list: list}, list.specificity)
	case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		return r.nth(s, name, arguments)
	case "lang":
		return requireLanguage(s, arguments)
	case "dir":
		wanted := first(arguments).Word()
		s.require(test{holds: func(_ *Matcher, n element) bool { return directionOf(n) == wanted }}, classWeight)
		return len(arguments) == 1 && wanted != ""
	case "host", "host-context", "state":
		s.require(test{holds: never}, classWeight)
	default:
		return false
	}
	return ok
}

func (r selectorReader) nth(s *Selector, name string, arguments []Token) bool {
	p := place{isFromEnd: strings.Contains(name, "last"), isOfType: strings.HasSuffix(name, "type")}
	t := test{kind: placeTest, place: &p}
	weight := classWeight
	var ok bool
	if of := slices.IndexFunc(arguments, func(t Token) bool { return t.Is("of") }); of >= 0 && !p.isOfType {
		if t.list, ok = r.list(arguments[of+1:], strictList); !ok {
			return false
		}
		weight += t.list.specificity
		arguments = Trim(arguments[:of])
	}
	p.period, p.first, ok = readFormula(arguments)
	s.require(t, weight)
	return ok
}

// readFormula reads one such as 2n+1. Its tokens fall in odd places, as in "n-1", so they are joined again first.
func readFormula(tokens []Token) (period, first int, ok bool) {
	var text strings.Builder
	for _, t := range tokens {
		switch {
		case t.Kind == Space:
			text.WriteByte(' ')
		case t.Kind == Ident || t.Kind == Delim:
			text.WriteString(Lower(t.Text))
		case (t.Kind == Number || t.Kind == Dimension) && t.IsInteger:
			if t.IsSigned && t.Number >= 0 {
				text.WriteByte('+')
			}
			text.WriteString(strconv.Itoa(int(min(max(t.Number, -1e9), 1e9))) + Lower(t.Text))
		default:
			return 0, 0, false
		}
	}
	switch text.String() {
	case "odd":
		return 2, 1, true
	case "even":
		return 2, 0, true
	}
	times, plus, repeats := strings.Cut(text.String(), "n")
	if !repeats {
		first, err := strconv.Atoi(times)
		return 0, first, err == nil
	}
	if times == "" || times == "+" || times == "-" {
		times += "1"
	}
	period, err := strconv.Atoi(times)
	plus = strings.TrimSpace(plus)
	if err != nil || plus == "" {
		return period, 0, err == nil
	}
	first, err = strconv.Atoi(plus[:1] + strings.TrimSpace(plus[1:]))
	return period, first, err == nil && !isDigit(plus[0])
}

func requireLanguage(s *Selector, arguments []Token) bool {
	var ranges []string
	for _, part := range SplitAtCommas(arguments) {
		if len(part) != 1 || part[0].Kind != Ident && part[0].Kind != String {
			return false
		}
		ranges = append(ranges, Lower(part[0].Text))
	}
	holds := func(_ *Matcher, n element) bool {
		tag := Lower(LanguageOf(n))
		return slices.ContainsFunc(ranges, func(wanted string) bool { return isInRange(tag, wanted) })
	}
	s.require(test{holds: holds}, classWeight)
	return true
}

// isInRange reports whether a language tag has the subtags of a range in their order, from the first on.
func isInRange(tag, wanted string) bool {
	have := strings.Split(tag, "-")
	want := strings.Split(wanted, "-")
	if have[0] != want[0] && (want[0] != "*" || tag == "") {
		return false
	}
	for _, subtag := range want[1:] {
		at := slices.Index(have[1:], subtag)
		if at < 0 && subtag != "*" {
			return false
		}
		have = have[at+1:]
	}
	return true
}

// LanguageOf returns the language that an element or the nearest of its ancestors declares, or "".
func LanguageOf(n *xmlsrc.Node) string {
	for ; n != nil; n = n.Parent() {
		for _, name := range [...]string{"xml:lang", "lang"} {
			if tag, ok := n.Attr(name); ok {
				return tag
			}
		}
	}
	return ""
}

func directionOf(n element) string {
	for ; n != nil; n = n.Parent() {
		if dir, _ := n.Attr("dir"); isSameWord(dir, "rtl") || isSameWord(dir, "ltr") {
			return Lower(dir)
		}
	}
	return "ltr"
}

// stateNamed returns the test of a pseudo-class without arguments, or nil if there is no such class.
func stateNamed(name string) func(*Matcher, element) bool {
	// having asks for an attribute, or for the lack of it, on an element with one of some names.
	having := func(attribute string, isWanted bool, names ...string) func(*Matcher, element) bool {
		return func(_ *Matcher, n element) bool {
			return slices.Contains(names, n.LocalName()) && (n.Attribute(attribute) != nil) == isWanted
		}
	}
	switch name {
	case "root", "scope":
		return isRoot
	case "empty":
		return isEmpty
	case "link", "any-link", "-webkit-any-link":
		return isLink
	case "checked", "default":
		return isChecked
	case "disabled", "enabled":
		return having("disabled", name == "disabled", "button", "input", "select", "textarea", "option", "fieldset")
	case "required", "optional":
		return having("required", name == "required", "input", "select", "textarea")
	case "open":
		return having("open", true, "details", "dialog")
	case "read-write", "read-only":
		isWritable := having("readonly", false, "input", "textarea")
		return func(m *Matcher, n element) bool { return isWritable(m, n) == (name == "read-write") }
	case "placeholder-shown":
		return showsPlaceholder
	case "defined":
		return func(*Matcher, element) bool { return true }
	case "hover", "active", "focus", "focus-visible", "focus-within", "visited", "target", "host", "indeterminate",
		"valid", "invalid", "user-valid", "user-invalid", "in-range", "out-of-range", "autofill", "-webkit-autofill",
		"fullscreen", "modal", "popover-open", "playing", "paused", "picture-in-picture":
		return never // Nobody points at paper, or types into it.
	default:
		return nil
	}
}

func never(*Matcher, element) bool { return false }

func isRoot(m *Matcher, n element) bool { return m.isRoot(n) }

func isEmpty(_ *Matcher, n element) bool {
	for child := range n.Children() {
		if child.Kind() == xmlsrc.ElementNode || child.Kind() == xmlsrc.TextNode && child.Text() != "" {
			return false
		}
	}
	return true
}

func isLink(_ *Matcher, n element) bool {
	hasAddress := n.Attribute("href") != nil || n.Attribute("xlink:href") != nil
	return hasAddress && (n.LocalName() == "a" || n.LocalName() == "area")
}

func isChecked(_ *Matcher, n element) bool {
	if n.LocalName() == "option" {
		return n.Attribute("selected") != nil
	}
	return n.LocalName() == "input" && n.Attribute("checked") != nil
}

func showsPlaceholder(_ *Matcher, n element) bool {
	value, _ := n.Attr("value")
	return n.Attribute("placeholder") != nil && value == "" && n.FirstChild() == nil
}
