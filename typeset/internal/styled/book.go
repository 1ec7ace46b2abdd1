package styled

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
)

//go:embed book.css
var keptText string

// book is what is known of an EPUB, or of joined files of HTML, whose own CSS applies over kitty's design.
type book struct {
	// kept is the use of book.css.
	kept *use
	// chapters has the part of Page.uses that belongs to each file. Files with the same sheets share one.
	chapters map[*xmlsrc.Node]useRange
	// shared is the index of the first use that is for all files.
	shared int
	// families has those that the book brings with it, in lower case.
	families map[string]bool
	// fontFaults has why a face of a family cannot be read. It goes to the log when an element asks for the family.
	fontFaults map[string]*diag.Diagnostic
	log        *report.Log
	// linked has the elements that links lead to, and their ancestors.
	linked map[*xmlsrc.Node]bool
	// shrunk has the sheets that make the body's text small, so that their other sizes are not relative to ours.
	shrunk map[useRange]bool
}

type useRange struct{ start, end int }

// IsBook reports whether a document is made of several files of HTML.
func IsBook(doc *xmlsrc.Document) bool {
	top := doc.Element()
	return top.Name() == assemble.Joined && top.FirstChild().SeekElement("html", false) != nil
}

// AddFamily lets the publisher's CSS ask for a family, because a face of it has been declared.
func (p *Page) AddFamily(name string) {
	if p.book != nil {
		p.book.families[css.Lower(name)] = true
	}
}

// NoteFontFault records that one of the publisher's faces cannot be read.
func (p *Page) NoteFontFault(family string, at diag.Pos, fault error) {
	const format = "a face of the book's font %.60q is not used: %v"
	p.book.fontFaults[css.Lower(family)] = diag.Warningf(at, format, family, fault)
}

// gatherChapters adds the sheets of each file of a book.
func (l *loader) gatherChapters(top *layer) {
	doc := l.page.config.Top.Document()
	b := &book{
		chapters:   map[*xmlsrc.Node]useRange{},
		families:   map[string]bool{},
		fontFaults: map[string]*diag.Diagnostic{},
		log:        l.page.config.Log,
		linked:     linkedElements(doc),
		shrunk:     map[useRange]bool{},
	}
	l.page.book = b
	known := map[string]useRange{}
	for chapter := range doc.Element().Children() {
		sources := sourcesWithin(chapter)
		key := describe(sources)
		if _, isKnown := known[key]; !isKnown {
			start := len(l.uses)
			l.count = 0
			l.addSources(sources, top)
			known[key] = useRange{start, len(l.uses)}
		}
		b.chapters[chapter] = known[key]
	}
	for _, u := range l.uses {
		u.isPublishers = true
	}
	b.shared = len(l.uses)
	l.count = 0
	kept := l.compileFile(sheetFile{path: "book.css", bytes: keptText})
	l.add(kept, place{origin: cascade.AuthorOrigin, layer: new(layer)})
	if len(l.uses) > b.shared {
		b.kept = l.uses[b.shared]
	}
}

// describe returns a text that is the same for files that have the same sheets.
func describe(sources []source) string {
	var parts []string
	for _, s := range sources {
		file := s.node.Pos().File()
		folder := file[:strings.LastIndexAny(file, `/\`)+1]
		parts = append(parts, folder, s.address, s.media, s.charset, s.node.Text())
	}
	return strings.Join(parts, "\x00")
}

func linkedElements(doc *xmlsrc.Document) map[*xmlsrc.Node]bool {
	linked := map[*xmlsrc.Node]bool{}
	anchors, _ := doc.ElementsNamed("a")
	mark := func(target *xmlsrc.Node) {
		for n := target; n != nil && !linked[n]; n = n.Parent() {
			linked[n] = true
		}
	}
	for _, anchor := range anchors {
		address, _ := anchor.Attr("href")
		if id, isWithin := strings.CutPrefix(address, "#"); isWithin {
			mark(doc.ElementByID(id))
		}
		if anchor.Attribute("name") != nil {
			mark(anchor)
		}
	}
	return linked
}

// usesFor returns the parts of Page.uses that hold for an element.
func (p *Page) usesFor(n *xmlsrc.Node) [2]useRange {
	if p.book == nil {
		return [2]useRange{{0, len(p.uses)}}
	}
	top := n.Document().Element()
	for n != nil && n.Parent() != top {
		n = n.Parent()
	}
	return [2]useRange{p.book.chapters[n], {p.book.shared, len(p.uses)}}
}

// keptAspects returns those of an element that the publisher cannot change.
func (p *Page) keptAspects(n *xmlsrc.Node, found []match) (kept aspect) {
	sheets := p.usesFor(n)[0]
	isPage := n.LocalName() == "html" || n.LocalName() == "body"
	for _, r := range found {
		if isPage && p.uses[r.use].isPublishers && slices.ContainsFunc(r.Declarations, shrinksText) {
			p.book.shrunk[sheets] = true
		}
		if p.uses[r.use] != p.book.kept {
			continue
		}
		for _, d := range r.Declarations {
			for name := range strings.FieldsSeq(d.Value) {
				kept |= aspectNames[name]
			}
		}
	}
	if p.book.shrunk[sheets] {
		kept |= sizeAspect
	}
	// The sides of a box in kitty's vertical pages are not those that CSS means.
	if p.config.IsVertical {
		kept |= boxAspect
	}
	// What a link leads to may be hidden on a screen until it is asked for. On paper it must be there.
	if p.book.linked[n] {
		kept |= hidingAspect
	}
	return kept
}

// keptFrom returns the aspects that a selector cannot change. One for all paragraphs describes the running text,
// whose size, indents and spacing are the book's.
func keptFrom(selector *css.Selector) aspect {
	switch strings.TrimSpace(selector.Text) {
	case "p", "div", "body p", "*":
		return sizeAspect | alignAspect | indentAspect | boxAspect | colorAspect | spacingAspect
	default:
		return 0
	}
}

// impliedDisplay returns the display that a browser would give an element, where the publisher's CSS depends on it.
// Over a layout, anything that has a margin or a border is otherwise a block, and nothing is a list item.
func impliedDisplay(n *xmlsrc.Node, parent *cascade.Computed, matched []cascade.Matched) []cascade.Matched {
	switch {
	case n.LocalName() == "li" && parent.Declares("list-style-type"):
		return defaultDisplay("list-item")
	case inlineElements[n.LocalName()] && declaresBox(matched):
		return defaultDisplay("inline")
	default:
		return nil
	}
}

func defaultDisplay(display string) []cascade.Matched {
	return []cascade.Matched{{Declarations: []css.Declaration{{Name: "display", Value: display}}}}
}

var inlineElements = map[string]bool{
	"a": true, "abbr": true, "acronym": true, "b": true, "bdi": true, "bdo": true, "big": true, "cite": true,
	"code": true, "data": true, "del": true, "dfn": true, "em": true, "font": true, "i": true, "ins": true, "kbd": true,
	"label": true, "mark": true, "q": true, "s": true, "samp": true, "small": true, "span": true, "strike": true,
	"strong": true, "time": true, "tt": true, "u": true, "var": true,
}

func declaresBox(matched []cascade.Matched) bool {
	for _, m := range matched {
		for _, d := range m.Declarations {
			if aspectOf(d.Name) == boxAspect || d.Name == "vertical-align" {
				return true
			}
		}
	}
	return false
}
