package markdown

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

var headingNames = []string{"h1", "h2", "h3", "h4", "h5", "h6"}

// IsFrontPart reports whether an element of some name belongs to the document itself, wherever it stands.
func IsFrontPart(name string) bool {
	switch name {
	case "title", "subtitle", "author", "date", "abstract", "keywords":
		return true
	}
	return false
}

// level returns that of a heading of Markdown's own, or 0.
func (n *node) level() int {
	if n.tag != "" {
		return 0
	}
	return slices.Index(headingNames, n.name) + 1
}

// outline turns the flat run of blocks into a title and nested sections.
func (r *reader) outline() {
	if r.root.get("lang") == "" && isJapanese(r.root.plain()) {
		r.root.set("lang", "ja")
	}
	if r.isKiTTy {
		r.findSubtitle()
		r.findAbstracts()
	} else {
		usual := "no"
		if r.root.get("style") == "thesis" {
			usual = "yes"
		}
		r.root.set("numbered", cmp.Or(r.root.get("numbered"), usual))
		r.findTitle()
	}
	s := &sectioning{root: r.root, outer: r.root, kind: "section", marksLevels: r.IsChapter}
	blocks := r.root.children
	r.root.children = nil
	for _, n := range blocks {
		s.add(n)
	}
}

// isJapanese looks for a good share of kana, which no other language has.
func isJapanese(text string) bool {
	const oneIn = 10
	kana := 0
	for _, c := range text {
		if c >= 'ぁ' && unicode.In(c, unicode.Hiragana, unicode.Katakana) {
			kana++
		}
	}
	return kana*oneIn > utf8.RuneCountInString(text)
}

// findTitle promotes a first heading that is the only one of its level.
func (r *reader) findTitle() {
	var tops []*node
	for _, n := range r.root.children {
		if n.name == "title" || n.level() > 1 && tops == nil {
			return
		}
		if n.level() == 1 {
			tops = append(tops, n)
		}
	}
	if len(tops) == 1 && !r.IsChapter {
		tops[0].name = "title"
	}
}

func (r *reader) firstHeading() int {
	return slices.IndexFunc(r.root.children, func(n *node) bool { return n.level() > 0 })
}

// findSubtitle takes a short paragraph that is the only one between the title block and the first heading.
func (r *reader) findSubtitle() {
	const longest = 200
	front := slices.Clone(r.root.children[:max(r.firstHeading(), 0)])
	front = slices.DeleteFunc(front, func(n *node) bool { return n.name != "p" })
	if r.hasTitleBlock && len(front) == 1 && utf8.RuneCountInString(front[0].plain()) <= longest {
		front[0].name = "subtitle"
		front[0].attributes = nil
	}
}

// findAbstracts takes a quotation before an article's first heading, or straight after a chapter's.
func (r *reader) findAbstracts() {
	isBook := r.root.get("data-style") == "BookA4"
	first := r.firstHeading()
	for i, n := range r.root.children {
		switch {
		case n.name != "blockquote" || n.tag != "":
		case isBook && i > 0 && r.root.children[i-1].level() == 1:
			n.name = "synopsis"
		case !isBook && r.hasTitleBlock && i < first:
			n.name = "abstract"
			return
		}
	}
}

// sectioning puts each block in the section of the heading before it.
type sectioning struct {
	// outer holds the top sections: the root, or <columns>.
	root, outer *node
	open        []openSection
	// kind is the name of a top section.
	kind string
	// marksLevels gives each section the LevelAttribute.
	marksLevels bool
	// isUnnumbered takes the number from each section.
	isUnnumbered bool
}

type openSection struct {
	*node
	level int
	// isCut is set if a change of columns has ended the element, but not the section.
	isCut bool
}

func (s *sectioning) add(n *node) {
	switch {
	case n.isBlank() && s.isAtStart():
	case n.name == "appendix":
		s.kind = "appendix"
		s.open = nil
	case n.name == "set-column":
		s.setColumns(n)
	case IsFrontPart(n.name) && n.tag == "":
		s.root.add(n)
	case n.level() > 0:
		s.openSection(n)
	case n.isFenced:
		s.addFenced(n)
	default:
		s.innermost().add(n)
	}
}

// isAtStart reports whether nothing has come since the start of the document or a change of columns.
func (s *sectioning) isAtStart() bool {
	if len(s.open) == 0 {
		return len(s.outer.children) == 0
	}
	return s.open[len(s.open)-1].isCut
}

// closeFrom ends the sections of a level and of those below it.
func (s *sectioning) closeFrom(level int) {
	for len(s.open) > 0 && s.open[len(s.open)-1].level >= level {
		s.open = s.open[:len(s.open)-1]
	}
}

// addFenced makes sections of the headings in a div, which ends those that its first heading would.
func (s *sectioning) addFenced(div *node) {
	blocks := div.children
	if first := slices.IndexFunc(blocks, func(n *node) bool { return n.level() > 0 }); first >= 0 {
		s.closeFrom(blocks[first].level())
	}
	s.innermost().add(div)
	div.children = nil
	inner := &sectioning{root: div, outer: div, kind: "section", isUnnumbered: s.isUnnumbered}
	for _, n := range blocks {
		inner.add(n)
	}
}

func (s *sectioning) openSection(heading *node) {
	level := heading.level()
	s.closeFrom(level)
	section := element("section", heading.pos)
	section.attributes = heading.attributes
	if s.isUnnumbered || slices.Contains(strings.Fields(heading.get("class")), "unnumbered") {
		section.set("numbered", "no")
	}
	if len(s.open) == 0 {
		section.name = s.kind
	}
	if s.marksLevels {
		section.set(LevelAttribute, strconv.Itoa(level))
	}
	section.add(element("title", heading.pos).add(heading.children...))
	s.innermost().add(section)
	s.open = append(s.open, openSection{node: section, level: level})
}

// innermost continues the sections that were cut, in elements whose titles print nothing.
func (s *sectioning) innermost() *node {
	parent := s.outer
	for i, section := range s.open {
		if section.isCut {
			continued := element(section.name, section.pos)
			continued.add(element("title", section.pos, "data-continued", "yes"))
			parent.add(continued)
			s.open[i] = openSection{node: continued, level: section.level}
		}
		parent = s.open[i].node
	}
	return parent
}

// setColumns works at the top of the tree, since columns may begin in one section and end in another.
func (s *sectioning) setColumns(change *node) {
	for i := range s.open {
		s.open[i].isCut = true
	}
	usual := cmp.Or(s.root.get("columns"), "1")
	count := cmp.Or(change.get("count"), usual)
	if count == usual {
		s.outer = s.root
		return
	}
	s.outer = element("columns", change.pos, "count", count)
	if usual != "1" {
		s.outer.set("span-columns", "yes")
	}
	s.root.add(s.outer)
}
