package svg

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// declaration gives a property a value.
type declaration struct {
	name, value string
	pos         diag.Pos
	isImportant bool
}

// sheet is the rules of a picture's style elements, by the most particular thing that each asks of an element:
// "#id", ".class", a name or "".
type sheet struct {
	rules map[string][]rule
	count int
}

type rule struct {
	selector
	order        int
	declarations []declaration
}

// withoutComments puts spaces in their place, so that offsets still hold.
func withoutComments(text string) string {
	if !strings.Contains(text, "/*") {
		return text
	}
	var b strings.Builder
	for text != "" {
		before, rest, _ := strings.Cut(text, "/*")
		_, after, _ := strings.Cut(rest, "*/")
		b.WriteString(before + strings.Repeat(" ", len(text)-len(before)-len(after)))
		text = after
	}
	return b.String()
}

// indexOutside returns the offset of the first of some characters that is in no string or brackets, or else the
// text's length.
func indexOutside(text, wanted string) int {
	depth, quote := 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case depth == 0 && strings.IndexByte(wanted, c) >= 0:
			return i
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth = max(depth-1, 0)
		}
	}
	return len(text)
}

// cutOutside is strings.Cut at the place that indexOutside finds.
func cutOutside(text, wanted string) (before, after string) {
	i := indexOutside(text, wanted)
	return text[:i], text[min(i+1, len(text)):]
}

// split yields the parts between separators that are not empty, each without the space around it and with its offset.
func split(text, separators string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for rest := strings.TrimLeft(text, spaces); rest != ""; rest = strings.TrimLeft(rest, spaces) {
			var part string
			offset := len(text) - len(rest)
			part, rest = cutOutside(rest, separators)
			if part != "" && !yield(offset, strings.TrimRight(part, spaces)) {
				return
			}
		}
	}
}

func parseDeclarations(text string, posAt func(offset int) diag.Pos) (all []declaration) {
	for offset, part := range split(text, ";") {
		name, value, _ := strings.Cut(part, ":")
		d := declaration{name: strings.TrimSpace(name), pos: posAt(offset)}
		if !strings.HasPrefix(d.name, "--") {
			d.name = strings.ToLower(d.name)
		}
		if i := strings.LastIndexByte(value, '!'); i >= 0 &&
			strings.EqualFold(strings.TrimSpace(value[i+1:]), "important") {
			value, d.isImportant = value[:i], true
		}
		d.value = strings.TrimSpace(value)
		if d.name == "font" {
			all = append(all, expandFont(d)...)
		} else if d.value != "" {
			all = append(all, d)
		}
	}
	return all
}

// expandFont spells out the shorthand, as in "italic 700 10px/1.2 'DejaVu Sans', serif".
func expandFont(d declaration) []declaration {
	part := func(name, value string) declaration { return declaration{"font-" + name, value, d.pos, d.isImportant} }
	all := []declaration{part("style", "normal"), part("weight", "normal"), part("variant", "normal")}
	for offset, word := range split(d.value, spaces) {
		size, _, _ := strings.Cut(word, "/")
		_, isWeight := parseWeight(word, 0)
		_, isSize := parseFontSize(size, 1)
		switch {
		case isWeight:
			all = append(all, part("weight", word))
		case word == "italic" || word == "oblique":
			all = append(all, part("style", word))
		case word == "small-caps":
			all = append(all, part("variant", word))
		case isSize:
			return append(all, part("size", size), part("family", strings.TrimSpace(d.value[offset+len(word):])))
		}
	}
	return nil
}

func (p *painter) readSheet(into *sheet, style *xmlsrc.Node) {
	for n := range style.Children() {
		if n.Kind() == xmlsrc.TextNode {
			p.readRules(into, withoutComments(n.Text()), n.PosAt, 0)
		}
	}
}

func (p *painter) readRules(into *sheet, text string, posAt func(offset int) diag.Pos, depth int) {
	const deepestRule = 8
	for rest := strings.TrimLeft(text, spaces); rest != ""; rest = strings.TrimLeft(rest, spaces) {
		start, end := len(text)-len(rest), indexOutside(rest, "{;")
		head, body := strings.TrimSpace(rest[:end]), ""
		if strings.HasPrefix(rest[end:], "{") {
			body, rest = cutOutside(rest[end+1:], "}")
		} else {
			rest = rest[min(end+1, len(rest)):]
		}
		inBody := func(offset int) diag.Pos { return posAt(start + end + 1 + offset) }
		keyword, query := cutOutside(head, spaces)
		switch {
		case !strings.HasPrefix(head, "@"):
			p.addRule(into, head, posAt(start), parseDeclarations(body, inBody))
		case keyword == "@media" && depth < deepestRule:
			if isForPrint(query) {
				p.readRules(into, body, inBody, depth+1)
			}
		case keyword == "@font-face" || keyword == "@keyframes" || keyword == "@charset" || keyword == "@namespace":
			// A family that is missing has its own warning, and paper does not move.
		default:
			p.warn(posAt(start), "the CSS rule %.40s is not applied", keyword)
		}
	}
}

func isForPrint(queries string) bool {
	for _, query := range split(strings.ToLower(queries), ",") {
		query = strings.TrimPrefix(query, "only ")
		if query == "print" || query == "all" {
			return true
		}
	}
	return false
}

func (p *painter) addRule(into *sheet, selectors string, at diag.Pos, declarations []declaration) {
	if into.rules == nil {
		into.rules = map[string][]rule{}
	}
	for _, text := range split(selectors, ",") {
		s, ok := parseSelector(text, true)
		if !ok {
			p.warn(at, "the CSS selector %.60q is not applied", text)
			continue
		}
		into.count++
		into.rules[s.key] = append(into.rules[s.key], rule{s, into.count, declarations})
	}
}

// matches returns the declarations for an element, the strongest last.
func (p *painter) matches(s *sheet, n *xmlsrc.Node) (all []declaration) {
	if s.count == 0 {
		return nil
	}
	id, _ := n.Attr("id")
	classes, _ := n.Attr("class")
	keys := []string{"", n.LocalName(), "#" + id}
	for class := range strings.FieldsSeq(classes) {
		keys = append(keys, "."+class)
	}
	var found []rule
	for _, key := range keys {
		for _, r := range s.rules[key] {
			if p.selects(r.steps, n) && p.spend(4*len(r.declarations), n) {
				found = append(found, r)
			}
		}
	}
	slices.SortFunc(found, func(a, b rule) int { return cmp.Or(a.specificity-b.specificity, a.order-b.order) })
	for _, r := range found {
		all = append(all, r.declarations...)
	}
	return all
}

// variable is a custom property, in a list that an element shares with its ancestors.
type variable struct {
	name, value string
	next        *variable
}

// substitute replaces var() by its value, and light-dark() by the colour for paper.
func (p *painter) substitute(value string, variables *variable, at *xmlsrc.Node) string {
	const mostSteps, longest = 32, 1 << 12
	for range mostSteps {
		start := max(strings.LastIndex(value, "var("), strings.LastIndex(value, "light-dark("))
		if start < 0 || len(value) > longest {
			break
		}
		function, rest, _ := strings.Cut(value[start:], "(")
		arguments, rest := cutOutside(rest, ")")
		result, fallback := cutOutside(arguments, ",")
		result = strings.TrimSpace(result)
		if function == "var" {
			v := variables
			for v != nil && v.name != result && p.spend(1, at) {
				v = v.next
			}
			result = strings.TrimSpace(fallback)
			if v != nil {
				result = v.value
			}
		}
		value = value[:start] + result + rest
	}
	return value
}
