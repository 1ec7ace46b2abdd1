package assemble

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/markdown"
)

// links gives the ids of several files names that are unique among them, and makes references follow.
type links struct {
	files  []*file
	byPath map[string]*file
	taken  map[string]bool
	// tried is the last number that was put after an id.
	tried map[string]int
}

type file struct {
	top *xmlsrc.Node
	// ids maps each to its name in the book.
	ids map[string]string
	// looseIDs has the ids of Markdown by [markdown.LooseID], since each program spells those of headings its own way.
	looseIDs map[string]string
	// start is where a link to the whole file leads, and startID the id that it is given if it needs one.
	start   *xmlsrc.Node
	startID string
}

func newLinks(docs []*xmlsrc.Document) *links {
	l := &links{byPath: map[string]*file{}, taken: map[string]bool{}, tried: map[string]int{}}
	type claim struct {
		file *file
		id   string
	}
	var clashes []claim
	for _, doc := range docs {
		f := &file{top: doc.Element(), ids: map[string]string{}, start: startOf(doc.Element())}
		l.files = append(l.files, f)
		l.byPath[pathKey(doc.Name())] = f
		eachAttribute(doc, func(n *xmlsrc.Node, a xmlsrc.Attribute) {
			if isID(n, a) && f.ids[a.Value] == "" {
				if l.taken[a.Value] {
					clashes = append(clashes, claim{f, a.Value})
				}
				f.ids[a.Value] = a.Value
				l.taken[a.Value] = true
			}
		})
	}
	for _, f := range l.files {
		l.addOtherNames(f)
	}
	// New names are chosen last, so that none takes the id of a later file.
	for _, clash := range clashes {
		clash.file.ids[clash.id] = l.unused(clash.id)
	}
	// A file needs its startID before it is copied, which may be before the link to it is.
	for _, f := range l.files {
		eachAttribute(f.top.Document(), func(n *xmlsrc.Node, a xmlsrc.Attribute) { l.rewritten(n, a, f) })
	}
	return l
}

// addOtherNames lets links lead to a file of Markdown by the addresses that it has on a site.
func (l *links) addOtherNames(f *file) {
	if !IsMarkdown(f.top) {
		return
	}
	for _, path := range markdown.WebPaths(f.top.Document().Name()) {
		if key := pathKey(path); l.byPath[key] == nil {
			l.byPath[key] = f
		}
	}
	f.looseIDs = map[string]string{}
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(f.ids))) {
		f.looseIDs[markdown.LooseID(id)] = id
	}
	delete(f.looseIDs, "")
}

func eachAttribute(doc *xmlsrc.Document, visit func(*xmlsrc.Node, xmlsrc.Attribute)) {
	for n := range doc.Root().Descendants() {
		for _, a := range n.AttributeList() {
			visit(n, a)
		}
	}
}

// pathKey is the same for the spellings of one file's path. Some systems decompose the accents in names.
func pathKey(path string) string {
	absolute, _ := filepath.Abs(path)
	return norm.NFC.String(absolute)
}

// unused takes a name for an id: the id itself if that is free, or else the id with a number from 2 up.
func (l *links) unused(id string) string {
	name := id
	for l.taken[name] {
		l.tried[id]++
		name = id + "-" + strconv.Itoa(l.tried[id]+1)
	}
	l.taken[name] = true
	return name
}

func isID(n *xmlsrc.Node, a xmlsrc.Attribute) bool {
	return a.IsID || a.Name == "id" || a.Name == "xml:id" || a.Name == "name" && n.LocalName() == "a"
}

func idOf(n *xmlsrc.Node) string { return cmp.Or(attr(n, "id"), attr(n, "xml:id")) }

// startOf prefers an element with an id that nothing precedes, since a chapter may open a new page.
func startOf(top *xmlsrc.Node) *xmlsrc.Node {
	body := cmp.Or(top.FirstChild().SeekElement("body", false), top)
	for n := firstContent(body); n != nil && n.Kind() == xmlsrc.ElementNode; n = firstContent(n) {
		if idOf(n) != "" || n.LocalName() == "section" {
			return n
		}
	}
	return body
}

func firstContent(parent *xmlsrc.Node) *xmlsrc.Node {
	for n := range parent.Children() {
		if n.Kind() == xmlsrc.ElementNode || n.Kind() == xmlsrc.TextNode && strings.TrimSpace(n.Text()) != "" {
			return n
		}
	}
	return nil
}

// attributes returns those that an element has in the book.
// Outside its files, where f is nil, an id that is taken is dropped.
func (l *links) attributes(n *xmlsrc.Node, f *file) (list []xmlsrc.Attribute) {
	for _, a := range n.AttributeList() {
		if f != nil {
			a.Value = l.rewritten(n, a, f)
		} else if isID(n, a) && l.taken[a.Value] {
			continue
		}
		list = append(list, a)
	}
	if f != nil && n == f.start && f.startID != "" {
		list = append(list, xmlsrc.Attribute{Name: "id", Value: f.startID, Pos: n.Pos()})
	}
	return list
}

func (f *file) renamed(id string) string { return cmp.Or(f.ids[id], id) }

// rewritten returns the value that an attribute has in the book, with the ids in it renamed.
func (l *links) rewritten(n *xmlsrc.Node, a xmlsrc.Attribute, f *file) string {
	if isID(n, a) {
		return f.renamed(a.Value)
	}
	// The key of a work in a bibliography's file is no id, though a heading may have the same.
	if a.Name == "to" && n.LocalName() == "cite" && IsMarkdown(f.top) {
		return a.Value
	}
	local := a.Name[strings.Index(a.Name, ":")+1:]
	switch local {
	case "href", "url":
		element := n.LocalName()
		if element == "image" || element == "img" || strings.HasSuffix(element, "graphic") {
			return a.Value
		}
		return l.link(n, a.Value, f)
	case "target", "corresp", "ref", "who", "next", "prev", "ana", "sameAs", "resp", "spanTo":
		return eachWord(a.Value, func(word string) string { return l.link(n, word, f) })
	case "to", "linkend", "linkends", "endterm", "startref", "arearefs", "otherterm", "zone", "rid", "idref",
		"headers", "for", "aria-labelledby", "aria-describedby":
		return eachWord(a.Value, f.renamed)
	}
	// SVG names its gradients and clipping paths so.
	pieces := strings.Split(a.Value, "url(#")
	for i := 1; i < len(pieces); i++ {
		if id, rest, ok := strings.Cut(pieces[i], ")"); ok {
			pieces[i] = f.renamed(id) + ")" + rest
		}
	}
	return strings.Join(pieces, "url(#")
}

func eachWord(text string, change func(string) string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		words[i] = change(word)
	}
	return strings.Join(words, " ")
}

// splitFragment parts a URI reference at its "#", and unescapes the fragment.
func splitFragment(reference string) (path, fragment string) {
	path, fragment, _ = strings.Cut(strings.TrimSpace(reference), "#")
	return path, confine.Unescape(fragment)
}

// link turns a reference to a file of the book into one to an id.
func (l *links) link(n *xmlsrc.Node, reference string, f *file) string {
	name, fragment := splitFragment(reference)
	if name != "" {
		path, err := resolve(n, name)
		f = l.byPath[pathKey(path)]
		if err != nil || f == nil {
			return reference
		}
		if f.ids[fragment] == "" {
			fragment = cmp.Or(f.looseIDs[markdown.LooseID(fragment)], fragment)
		}
	}
	switch {
	case name == "" && f.ids[fragment] == "":
		return reference
	case f.ids[fragment] != "":
		return "#" + f.ids[fragment]
	case fragment != "":
		// This is no id, so it is reported as unresolved and does not lead to the same id in another file.
		return "#" + name + "#" + fragment
	case idOf(f.start) != "":
		return "#" + f.renamed(idOf(f.start))
	case f.startID == "":
		base := filepath.Base(f.top.Document().Name())
		f.startID = l.unused(strings.Join(strings.Fields(strings.TrimSuffix(base, filepath.Ext(base))), "-"))
	}
	return "#" + f.startID
}
