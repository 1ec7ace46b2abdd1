package css

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Declaration gives a property a value.
type Declaration struct {
	Name, Value string
	Pos         diag.Pos
	IsImportant bool
}

// Sheet is the rules of some style sheets. The zero Sheet has none.
type Sheet struct {
	// rules are filed under the key of their selector, so that an element is tried against few of them.
	rules map[string][]rule
	count int
}

type rule struct {
	Selector
	// order counts the rules from the first that was read.
	order        int
	declarations []Declaration
}

// Parser reads declarations and style sheets on behalf of whatever knows the properties.
type Parser struct {
	// Expand appends a declaration to a list, or else the longhands that it stands for.
	Expand func(to []Declaration, d Declaration) []Declaration
	// Warn is told of each part of a sheet that is not applied.
	Warn func(at diag.Pos, format string, args ...any)
}

// Locator returns the position of a byte of the text that is being read.
type Locator func(offset int) diag.Pos

// Declarations reads a list such as a style attribute holds.
func (p Parser) Declarations(text string, locate Locator) (all []Declaration) {
	for offset, part := range Split(withoutComments(text), ";") {
		name, value, _ := strings.Cut(part, ":")
		d := Declaration{Name: strings.TrimSpace(name), Pos: locate(offset)}
		if !IsCustomProperty(d.Name) {
			d.Name = strings.ToLower(d.Name)
		}
		d.Value, d.IsImportant = cutImportant(value)
		if d.Value != "" {
			all = p.Expand(all, d)
		}
	}
	return all
}

func cutImportant(text string) (value string, isImportant bool) {
	mark := strings.LastIndexByte(text, '!')
	if mark >= 0 && strings.EqualFold(strings.TrimSpace(text[mark+1:]), "important") {
		return strings.TrimSpace(text[:mark]), true
	}
	return strings.TrimSpace(text), false
}

// ReadSheet adds the rules in a text to a sheet.
func (p Parser) ReadSheet(into *Sheet, text string, locate Locator) {
	p.readRules(into, withoutComments(text), locate, 0)
}

// deepestRule bounds the nesting of @media.
const deepestRule = 8

func (p Parser) readRules(into *Sheet, text string, locate Locator, depth int) {
	for rest := strings.TrimLeft(text, Spaces); rest != ""; rest = strings.TrimLeft(rest, Spaces) {
		start := len(text) - len(rest)
		headLength := indexOutside(rest, "{;")
		head := strings.TrimSpace(rest[:headLength])
		var body string
		if strings.HasPrefix(rest[headLength:], "{") {
			body, rest = Cut(rest[headLength+1:], "}")
		} else {
			rest = rest[min(headLength+1, len(rest)):]
		}
		inBody := func(offset int) diag.Pos { return locate(start + headLength + 1 + offset) }
		keyword, query := Cut(head, Spaces)
		switch {
		case !strings.HasPrefix(head, "@"):
			p.addRule(into, head, locate(start), p.Declarations(body, inBody))
		case keyword == "@media" && depth < deepestRule:
			if isForPrint(query) {
				p.readRules(into, body, inBody, depth+1)
			}
		case keyword == "@font-face" || keyword == "@keyframes" || keyword == "@charset" || keyword == "@namespace":
			// A family that is missing has its own warning, and paper does not move.
		default:
			p.Warn(locate(start), "the CSS rule %.40s is not applied", keyword)
		}
	}
}

func isForPrint(queries string) bool {
	for _, query := range Split(strings.ToLower(queries), ",") {
		query = strings.TrimPrefix(query, "only ")
		if query == "print" || query == "all" {
			return true
		}
	}
	return false
}

func (p Parser) addRule(into *Sheet, selectors string, at diag.Pos, declarations []Declaration) {
	if into.rules == nil {
		into.rules = map[string][]rule{}
	}
	for _, text := range Split(selectors, ",") {
		selector, ok := ParseSelector(text)
		if !ok {
			p.Warn(at, "the CSS selector %.60q is not applied", text)
			continue
		}
		into.count++
		into.rules[selector.key] = append(into.rules[selector.key], rule{selector, into.count, declarations})
	}
}

// For returns the declarations of the rules that match an element, by specificity and then in their order.
// Importance is left to the caller, who also has the element's own declarations.
func (s *Sheet) For(n *xmlsrc.Node, m *Matcher) (all []Declaration) {
	if s.count == 0 {
		return nil
	}
	const workPerDeclaration = 4
	var found []rule
	for _, key := range keysOf(n) {
		for _, r := range s.rules[key] {
			if m.Matches(r.Selector, n) && m.spend(workPerDeclaration*len(r.declarations), n) {
				found = append(found, r)
			}
		}
	}
	slices.SortFunc(found, func(a, b rule) int { return cmp.Or(a.Specificity-b.Specificity, a.order-b.order) })
	for _, r := range found {
		all = append(all, r.declarations...)
	}
	return all
}

// keysOf returns those under which a rule for an element may be filed.
func keysOf(n *xmlsrc.Node) []string {
	id, _ := n.Attr("id")
	classes, _ := n.Attr("class")
	keys := []string{"", n.LocalName(), "#" + id}
	for class := range strings.FieldsSeq(classes) {
		keys = append(keys, "."+class)
	}
	return keys
}
