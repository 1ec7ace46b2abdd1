package markdown

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// labels gives out ids, and leads references by label and links within the document to them.
type labels struct {
	// taken counts the requests for each id.
	taken map[string]int
	// claimed has the ids that attributes give, whether they have been met yet or not.
	claimed map[string]bool
	// targets has the latest for each label, and forward the references that came before any.
	targets map[string]target
	forward []*node
	// heading is the latest of Markdown's own.
	heading *node
	// byLooseID has the first such heading for each.
	byLooseID map[string]*node
	// links are those that begin with #, and htmlHeadings the headings that have no id unless one leads to them.
	links        []*node
	htmlHeadings []*node
}

// target has the element that gives a reference its number and title, and the one that gives its page.
type target struct{ numbered, place *node }

func newLabels() *labels {
	return &labels{
		taken:     map[string]int{},
		claimed:   map[string]bool{},
		targets:   map[string]target{},
		byLooseID: map[string]*node{},
	}
}

// unique numbers repeated ids as GitHub does.
func (l *labels) unique(id string) string {
	name := id
	for l.taken[name] > 0 {
		name = id + "-" + strconv.Itoa(l.taken[id])
		l.taken[id]++
	}
	l.taken[name]++
	return name
}

// idOf gives an element an id like the one wished for, unless it has one.
func (l *labels) idOf(n *node, wish string) string {
	if n.get("id") == "" {
		n.set("id", l.unique(wish))
	}
	return n.get("id")
}

// labelKey is the same for a heading's text and for its source, in which \LaTeX has a backslash.
func labelKey(label string) string {
	if strings.ContainsAny(label, "\\{`*'“”") {
		withoutMarkup := strings.NewReplacer(
			`\apos{}`, "’", `\`, "", "{}", "", "`", "", "*", "", "''", "", "“", "", "”", "",
		)
		label = withoutMarkup.Replace(label)
	}
	return norm.NFC.String(strings.Join(strings.Fields(label), " "))
}

// slug is the id that GitHub gives a heading.
func slug(title string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c == ' ':
			return '-'
		case c == '-' || c == '_' || unicode.In(c, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(c)
		}
		return -1
	}, norm.NFC.String(title))
}

// LooseID is the same for the ids that GitHub, pandoc, MkDocs and mdBook give one heading.
// They differ in the signs and accents that they keep, and pandoc drops what comes before the first letter.
func LooseID(id string) string {
	id = strings.TrimLeftFunc(norm.NFD.String(id), func(c rune) bool { return !unicode.IsLetter(c) })
	return strings.Map(func(c rune) rune {
		if unicode.In(c, unicode.Letter, unicode.Number) {
			return unicode.ToLower(c)
		}
		return -1
	}, id)
}

func (l *labels) add(label string, n *node) {
	if label != "" {
		l.idOf(n, strings.Join(strings.Fields(label), "-"))
		l.targets[labelKey(label)] = target{numbered: n, place: n}
	}
}

func (l *labels) addHeading(heading *node) {
	title := heading.plain()
	wish := cmp.Or(slug(title), "section")
	if l.claimed[wish] {
		wish += "-1"
	}
	l.idOf(heading, wish)
	l.add(title, heading)
	l.heading = heading
	if loose := LooseID(heading.get("id")); loose != "" && l.byLooseID[loose] == nil {
		l.byLooseID[loose] = heading
	}
}

// addPlace labels a place in the text, which has the number of its section.
func (l *labels) addPlace(label string, place *node) {
	l.add(label, place)
	if label != "" && l.heading != nil {
		l.targets[labelKey(label)] = target{numbered: l.heading, place: place}
	}
}

func (l *labels) addLink(link *node) {
	if strings.HasPrefix(link.get("href"), "#") {
		l.links = append(l.links, link)
	}
}

// reference leads to the last element before it that has a label, or else to the last of all, as in KiTTy.
func (l *labels) reference(c call, pos diag.Pos) *node {
	n := element("ref", pos, "to", cmp.Or(c.argument, "?"))
	switch c.name {
	case "ref":
		n.set("show", "number")
	case "pageref":
		n.set("show", "page")
	case "textref":
		n.set("show", "title")
	case "nameref":
		n.name = "nameref"
	}
	if !l.lead(n) {
		l.forward = append(l.forward, n)
	}
	return n
}

// lead points a reference at the id that its label has, and reports whether there is one yet.
func (l *labels) lead(reference *node) bool {
	found, ok := l.targets[labelKey(reference.get("to"))]
	if !ok {
		return false
	}
	to := found.numbered
	if reference.get("show") == "page" {
		to = found.place
	}
	reference.set("to", to.get("id"))
	return true
}

// resolve leaves it to the layout to report the references and links that lead nowhere.
func (l *labels) resolve(root *node) {
	for _, reference := range l.forward {
		l.lead(reference)
	}
	if len(l.links) == 0 {
		return
	}
	// These are the places that GitHub lets a link lead to, though they have no id in the source.
	unnamed := map[string]*node{"": root, "top": root, "readme": root}
	for _, heading := range slices.Backward(l.htmlHeadings) {
		unnamed[slug(heading.plain())] = heading
	}
	for _, link := range l.links {
		written := strings.TrimPrefix(link.get("href"), "#")
		if l.taken[written] > 0 {
			continue
		}
		// GitHub also finds an id with the prefix that it has there, and in capitals. Other sites keep punctuation.
		id := slug(strings.TrimPrefix(written, "user-content-"))
		if l.taken[id] > 0 {
			link.set("href", "#"+id)
		} else if place := unnamed[id]; place != nil {
			link.set("href", "#"+l.idOf(place, cmp.Or(id, "top")))
		} else if heading := l.byLooseID[LooseID(written)]; heading != nil {
			link.set("href", "#"+heading.get("id"))
		}
	}
}
