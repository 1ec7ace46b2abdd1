package styled

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/assets"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/typeset/internal/htmlhints"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
)

// matching finds the rules for elements, and the elements that have the same.
type matching struct {
	matcher *css.Matcher
	// counted is how much of the matcher's memory the job knows of.
	counted int
	shared  map[likeness]*Element

	// The rest is used again for each element.
	subject css.Subject
	rules   []*css.Rule
	found   []match
	key     []byte
	matched []cascade.Matched
}

// match is a rule, with the index of the use that it is in.
type match struct {
	*css.Rule
	use int
}

// likeness is all that an element's style depends on.
type likeness struct {
	parent *cascade.Computed
	styled *cascade.Look
	// only is the element itself, if a rule reads its attributes.
	only *xmlsrc.Node
	// name and isLinked count only in a book.
	name     string
	isLinked bool
	// rules has the numbers of those that match.
	rules, hints, attribute string
}

func newMatching(p *Page) matching {
	const pollEvery, usualStyles = 4096, 48
	work := 0
	allow := func(more int, _ *xmlsrc.Node) bool {
		work += more
		if work < pollEvery {
			return true
		}
		work = 0
		m := &p.matching
		grown := m.matcher.Remembered() - m.counted
		m.counted += grown
		return p.hold(grown)
	}
	root := p.config.Top.Document().Element()
	isRoot := func(n *xmlsrc.Node) bool { return n == root || p.book != nil && n.Parent() == root }
	matcher := css.NewMatcher(isRoot, allow)
	// People write a sheet for Markdown as they would for the HTML that it usually becomes.
	if assemble.IsMarkdown(assemble.FirstFile(root.Document())) {
		matcher.Alias = assemble.HTMLName
	}
	return matching{matcher: matcher, shared: make(map[likeness]*Element, usualStyles)}
}

// match returns the rules for an element in their order. The result is good until the next call.
func (p *Page) match(n *xmlsrc.Node) []match {
	m := &p.matching
	m.matcher.Prepare(&m.subject, n)
	m.found = m.found[:0]
	for _, part := range p.usesFor(n) {
		p.matchWithin(n, part)
	}
	return m.found
}

// matchWithin adds the rules of some sheets to those that have been found.
func (p *Page) matchWithin(n *xmlsrc.Node, part useRange) {
	m := &p.matching
	for i := part.start; i < part.end && p.mayGoOn(); i++ {
		u := p.uses[i]
		isForeign := u.origin == cascade.DefaultOrigin && !takesDefaults(n)
		if isForeign && n != n.Document().Element() {
			continue
		}
		holds := func(r *css.Rule) bool { return r.Selector.Pseudo != css.Elsewhere && u.stateOf(r.Scope).holds }
		m.rules = u.sheet.AppendMatches(m.rules[:0], &m.subject, m.matcher, holds)
		if isForeign {
			// An outermost element is the root, but no menu or table of HTML's, whatever it is called.
			m.rules = slices.DeleteFunc(m.rules, func(r *css.Rule) bool { return r.Selector.Text != ":root" })
		}
		slices.SortFunc(m.rules, func(a, b *css.Rule) int { return a.Order - b.Order })
		for _, r := range m.rules {
			if r.Scope == nil || r.Scope.Unsupported == "" {
				m.found = append(m.found, match{r, i})
			} else if topic := "css @" + r.Scope.Unsupported; !p.config.Log.Repeat(topic, u.embedding.place(r.Pos)) {
				const format = "the rules in @%s are not applied"
				p.config.Log.AddOnce(topic, diag.Warningf(u.embedding.place(r.Pos), format, r.Scope.Unsupported))
			}
		}
	}
}

// takesDefaults reports whether a browser's sheets are for an element. In other XML, a p is no paragraph.
func takesDefaults(n *xmlsrc.Node) bool {
	return isHTML(n) || n.LocalName() == "svg" || n.LocalName() == "math"
}

// attributesOf returns the declarations that an element has by its old attributes, and by its style attribute.
func (p *Page) attributesOf(n *xmlsrc.Node) (hints, style string) {
	if p.book != nil && isHTML(n) {
		style, _ = n.Attr("style")
		return "", style
	}
	if p.IsOverLayout() || n.NamespaceURI() == "" && !isHTML(n) {
		return "", ""
	}
	if isHTML(n) || n.LocalName() == "svg" {
		hints = htmlhints.Of(n)
	}
	style, _ = n.Attr("style")
	return hints, style
}

// styleOf returns an element's styles, without any generated content.
func (p *Page) styleOf(n *xmlsrc.Node, parent *cascade.Computed) *Element {
	like := likeness{parent: parent}
	var err error
	like.styled, err = p.styledBy(n)
	p.err = cmp.Or(p.err, err)
	like.hints, like.attribute = p.attributesOf(n)
	if p.book != nil {
		like.name = n.LocalName()
		like.isLinked = p.book.linked[n]
	}
	m := &p.matching
	found := p.match(n)
	m.key = m.key[:0]
	for _, r := range found {
		m.key = binary.AppendUvarint(binary.AppendUvarint(m.key, uint64(r.use)), uint64(r.Order))
		if r.ReadsAttributes {
			like.only = n
		}
	}
	like.rules = string(m.key)
	if known := m.shared[like]; known != nil {
		return known
	}
	const styleSize, declarationSize = 1500, 50
	size := styleSize + len(like.rules) + len(like.hints) + len(like.attribute)
	for _, r := range found {
		for _, d := range r.Declarations {
			size += declarationSize + len(d.Value)
		}
	}
	if !p.hold(size) {
		found = nil
	}
	e := p.compute(n, like, found)
	m.shared[like] = e
	return e
}

// matchedFor returns what is declared for an element itself, or for one of its pseudo-elements.
func (p *Page) matchedFor(n *xmlsrc.Node, found []match, pseudo css.Pseudo) []cascade.Matched {
	return p.appendMatched(nil, n, found, pseudo)
}

func (p *Page) appendMatched(all []cascade.Matched, n *xmlsrc.Node, found []match, pseudo css.Pseudo) []cascade.Matched {
	var kept aspect
	if p.book != nil {
		kept = p.keptAspects(n, found)
	}
	for i, r := range found {
		u := p.uses[r.use]
		if r.Selector.Pseudo == pseudo && (p.book == nil || u != p.book.kept) {
			declarations := u.embedding.placeDeclarations(r.Declarations)
			if r.ReadsAttributes {
				declarations = css.WithAttributes(declarations, n)
			}
			if u.isPublishers {
				declarations = p.book.forPrint(declarations, kept|keptFrom(r.Selector))
			}
			all = append(slices.Grow(all, len(found)-i), cascade.Matched{
				Declarations: declarations,
				Origin:       u.origin,
				Layer:        u.stateOf(r.Scope).layer.rank,
				Specificity:  r.Selector.Specificity,
				Order:        i,
				Resolve:      u.resolve,
				Selector:     r.Selector.Text,
				Pos:          u.embedding.place(r.Pos),
			})
		}
	}
	if pseudo != css.NoPseudo {
		return all
	}
	hints, style := p.attributesOf(n)
	if hints == "" && style == "" {
		return all
	}
	resolve := p.resolver(cmp.Or(n.Pos().File(), n.Document().Name()), assets.ByInput)
	parser := css.Parser{Spend: p.hold}
	if hints != "" {
		declarations := parser.Declarations(hints, func(int) diag.Pos { return n.Pos() })
		hinted := cascade.Matched{Declarations: declarations, Origin: cascade.HintOrigin, Resolve: resolve, Pos: n.Pos()}
		all = append(all, hinted)
	}
	if style != "" {
		pos := n.Attribute("style").Pos()
		attached := cascade.Matched{Origin: cascade.AuthorOrigin, IsAttached: true, Resolve: resolve, Pos: pos}
		attached.Declarations = parser.Declarations(style, func(int) diag.Pos { return pos })
		if p.book != nil {
			attached.Declarations = p.book.forPrint(attached.Declarations, kept)
		}
		all = append(all, attached)
	}
	return all
}

func (p *Page) compute(n *xmlsrc.Node, like likeness, found []match) *Element {
	m := &p.matching
	m.matched = p.appendMatched(m.matched[:0], n, found, css.NoPseudo)
	own := cascade.Element{Parent: like.parent, Matched: m.matched, Styled: like.styled}
	if p.book != nil {
		own.Matched = append(own.Matched, impliedDisplay(n, like.parent, own.Matched)...)
	}
	e := &Element{page: p, part: p.partOf(p.cascade.Compute(own))}
	if e.Look.IsHidden() {
		return e
	}
	if p.measuresWithinBorder(e.Computed) {
		own.Matched = append(own.Matched, cascade.Matched{Declarations: contentBox, Origin: cascade.HintOrigin})
		e.part = p.partOf(p.cascade.Compute(own))
	}
	pseudo := func(which css.Pseudo, needsContent bool) *part {
		matched := p.matchedFor(n, found, which)
		if which == css.Marker {
			matched = append(matched, cascade.Matched{Declarations: markerDefaults})
		}
		if matched == nil {
			return nil
		}
		if p.book != nil {
			matched = append(matched, defaultDisplay("inline")...)
		}
		style := p.cascade.Compute(cascade.Element{Parent: e.Computed, Matched: matched, NeedsContent: needsContent})
		if style == nil || style.Look.IsHidden() {
			return nil
		}
		return p.partOf(style)
	}
	e.before = pseudo(css.Before, true)
	e.after = pseudo(css.After, true)
	e.firstLetter = pseudo(css.FirstLetter, false)
	if e.placement != nil && e.placement.isFootnote {
		e.footnote = p.styleFootnote(n, found, like.parent, e.Computed)
	}
	if e.IsListItem {
		e.marker = pseudo(css.Marker, false)
	}
	for _, r := range found {
		if u := p.uses[r.use]; r.Selector.Pseudo == css.FirstLine && !u.isPublishers {
			warning := diag.Warningf(u.embedding.place(r.Pos), "::first-line is not supported")
			p.config.Log.AddOnce("css ::first-line", warning)
		}
	}
	return e
}

// markerDefaults are a browser's for ::marker.
var markerDefaults = []css.Declaration{
	{Name: "white-space", Value: "pre"},
	{Name: "text-transform", Value: "none"},
	{Name: "unicode-bidi", Value: "isolate"},
	{Name: "display", Value: "inline", IsImportant: true},
	{Name: "float", Value: "none", IsImportant: true},
	{Name: "position", Value: "static", IsImportant: true},
}
