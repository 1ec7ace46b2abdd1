package markdown

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// labels gives out ids, and leads references by label to them.
type labels struct {
	// taken counts the requests for each id.
	taken map[string]int
	// targets has the latest for each label, and forward the references that came before any.
	targets map[string]target
	forward []*node
	heading *node
}

// target has the element that gives a reference its number and title, and the one that gives its page.
type target struct{ numbered, place *node }

func newLabels() *labels { return &labels{taken: map[string]int{}, targets: map[string]target{}} }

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
		label = strings.NewReplacer(`\apos{}`, "’", `\`, "", "{}", "", "`", "", "*", "", "''", "", "“", "", "”", "").Replace(label)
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

func (l *labels) add(label string, n *node) {
	if label != "" {
		l.idOf(n, strings.Join(strings.Fields(label), "-"))
		l.targets[labelKey(label)] = target{n, n}
	}
}

func (l *labels) addHeading(heading *node) {
	title := heading.plain()
	l.idOf(heading, cmp.Or(slug(title), "section"))
	l.add(title, heading)
	l.heading = heading
}

// addPlace labels a place in the text, which has the number of its section.
func (l *labels) addPlace(label string, place *node) {
	if l.add(label, place); label != "" && l.heading != nil {
		l.targets[labelKey(label)] = target{l.heading, place}
	}
}

// reference leads to the last element before it that has a label, or else to the last of all, as in KiTTy.
func (l *labels) reference(c call, pos diag.Pos) *node {
	n := element("ref", pos, "to", cmp.Or(c.argument, "?"), "show", lookUp(c.name, "ref=number pageref=page textref=title"))
	if c.name == "nameref" {
		n.name = c.name
	}
	if !l.lead(n) {
		l.forward = append(l.forward, n)
	}
	return n
}

func (l *labels) lead(reference *node) bool {
	found, ok := l.targets[labelKey(reference.get("to"))]
	if ok && reference.get("show") == "page" {
		reference.set("to", found.place.get("id"))
	} else if ok {
		reference.set("to", found.numbered.get("id"))
	}
	return ok
}

// resolve leaves it to the layout to report the references that lead nowhere.
func (l *labels) resolve() {
	for _, reference := range l.forward {
		l.lead(reference)
	}
}
