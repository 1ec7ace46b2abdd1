package styled

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// paging is what a document's CSS says of its pages.
type paging struct {
	rules []pageRule
	// contexts has the styles of the pages that the same rules match, by the numbers of those.
	contexts map[string]*pageContext
	// root is what pages inherit from. It is nil until the elements are styled.
	root *cascade.Computed
	// These say that some rule fills a box in any margin, in the top one and in the bottom one.
	hasBoxes, hasHead, hasFoot bool
	// hasNames says that some element asks for pages by name.
	hasNames bool
	// asksSide says that some rule tells left-hand pages from right-hand ones.
	asksSide bool
	// resetsNotes says that some rule numbers the footnotes afresh on each page.
	resetsNotes bool
	// shownCounters has the names of the elements' counters that margin boxes print.
	shownCounters map[string]bool
}

// pageRule is an @page with one of its selectors.
type pageRule struct {
	*css.AtRule
	selector css.PageSelector
	in       *use
}

// The counters that layout keeps.
const pageCounter, pagesCounter = "page", "pages"

// ReplaceFurniture takes a layout's header or footer from a master, if margin boxes are to stand in its place.
func (p *Page) ReplaceFurniture(m *content.Master) {
	if p.paging.hasHead {
		m.Header = nil
	}
	if p.paging.hasFoot {
		m.Footer = nil
	}
}

func (p *Page) readPageRules() {
	p.paging = paging{contexts: map[string]*pageContext{}, shownCounters: map[string]bool{}}
	p.eachAtRule("page", func(rule *css.AtRule, in *use) {
		if in.isPublishers {
			return // A book keeps its own pages.
		}
		selectors, ok := css.ParsePageSelectors(rule.Prelude)
		if !ok {
			p.config.Log.AddOnce("css @page", diag.Warningf(rule.Pos, "@page %.40s is not applied", rule.Prelude))
		}
		for _, selector := range selectors {
			p.paging.rules = append(p.paging.rules, pageRule{rule, selector, in})
			p.paging.asksSide = p.paging.asksSide || selector.AsksSide
		}
		p.paging.resetsNotes = p.paging.resetsNotes || slices.ContainsFunc(rule.Declarations, resetsNotes)
		for i := range rule.Nested {
			p.surveyMarginRule(&rule.Nested[i])
		}
	})
}

func resetsNotes(d css.Declaration) bool {
	changes, _ := css.ParseCounters(d.Value)
	return d.Name == "counter-reset" && slices.ContainsFunc(changes, isOfFootnotes)
}

// surveyMarginRule notes what must be known of a rule within an @page before the elements are styled.
func (p *Page) surveyMarginRule(rule *css.AtRule) {
	places := content.MarginPlaces[:]
	index := slices.IndexFunc(places, func(place content.MarginPlace) bool { return place.Name == rule.Name })
	if index < 0 && !isNoteArea(rule.Name) {
		warning := diag.Warningf(rule.Pos, "a page has no margin box @%.40s", rule.Name)
		p.config.Log.AddOnce("css @"+rule.Name, warning)
	}
	for _, d := range rule.Declarations {
		if d.Name != "content" || index < 0 {
			continue
		}
		p.paging.hasBoxes = true
		p.paging.hasHead = p.paging.hasHead || places[index].Row < 0
		p.paging.hasFoot = p.paging.hasFoot || places[index].Row > 0
		pieces, _ := css.ParseContent(d.Value)
		for _, piece := range pieces {
			if piece.Kind == css.CounterPiece || piece.Kind == css.CountersPiece {
				p.paging.shownCounters[piece.Name] = true
			}
		}
	}
}

func isNoteArea(name string) bool { return name == "footnote" || name == "footnotes" }

// pageContext is the style of some pages and of their margin boxes.
type pageContext struct {
	*part
	page  *Page
	rules []pageRule
	// margin has nil for a box without content.
	margin [len(content.MarginPlaces)]*marginStyle
}

type marginStyle struct {
	*part
	pos diag.Pos
	// text includes what the box inherits from its page.
	text *content.Style
	box  *content.Box
}

func traitsOf(name string, page content.Page) css.PageTraits {
	return css.PageTraits{
		Name:     name,
		Number:   page.Index + 1,
		InSeries: page.InSeries + 1,
		IsLeft:   page.IsLeft,
		IsRecto:  page.Recto,
		IsBlank:  page.Blank,
	}
}

// contextOf runs the cascade for a page.
func (p *Page) contextOf(traits css.PageTraits) *pageContext {
	c := &pageContext{page: p}
	var key []byte
	for i, rule := range p.paging.rules {
		if rule.selector.Matches(traits) {
			c.rules = append(c.rules, rule)
			key = binary.AppendUvarint(key, uint64(i))
		}
	}
	if known := p.paging.contexts[string(key)]; known != nil {
		return known
	}
	const contextSize, ruleSize = 8000, 100
	p.hold(contextSize + ruleSize*len(c.rules))
	p.paging.contexts[string(key)] = c
	if p.paging.root == nil {
		// The root's variables are not known yet, so what seems wrong now may still be right.
		trial := p.cascade
		trial.Unsupported = func(cascade.Candidate, bool) {}
		c.part = newPart(trial.Compute(cascade.Element{Matched: c.matched()}))
		return c
	}
	c.part = newPart(p.cascade.Compute(cascade.Element{Parent: p.paging.root.Level(), Matched: c.matched()}))
	for i, place := range content.MarginPlaces {
		c.margin[i] = c.marginStyle(place)
	}
	for _, change := range slices.Concat(c.resets, c.increments, c.sets) {
		resetsNotes := isOfFootnotes(change) && p.paging.resetsNotes
		if change.Name != pageCounter && !resetsNotes {
			p.config.Log.AddOnce("css page counter", diag.Warningf(c.rules[0].Pos,
				"@page can change only the counters page and footnote, and not %.40s", change.Name))
		}
	}
	return c
}

// styleRoot has pages inherit from the root from now on.
func (p *Page) styleRoot() {
	p.paging.root = p.element(p.config.Top.Document().Element()).Computed
	clear(p.paging.contexts)
}

func (r pageRule) matched(from *css.AtRule, order int) cascade.Matched {
	return cascade.Matched{
		Declarations: from.Declarations,
		Origin:       r.in.origin,
		Layer:        r.in.stateOf(r.Scope).layer.rank,
		Specificity:  r.selector.Specificity,
		Order:        order,
		Resolve:      r.in.resolve,
		Pos:          from.Pos,
	}
}

func (c *pageContext) matched() (all []cascade.Matched) {
	for i, rule := range c.rules {
		all = append(all, rule.matched(rule.AtRule, i))
	}
	return all
}

// matchedWithin returns the rules within the page's whose names pass a test.
func (c *pageContext) matchedWithin(isWanted func(name string) bool) (all []cascade.Matched) {
	for _, rule := range c.rules {
		for i := range rule.Nested {
			if isWanted(rule.Nested[i].Name) {
				all = append(all, rule.matched(&rule.Nested[i], len(all)))
			}
		}
	}
	return all
}

// declaration returns the strongest of a name, or an empty one.
func (c *pageContext) declaration(name string) cascade.Candidate {
	for _, d := range cascade.Ranked(c.matched()) {
		if d.Name == name {
			return d
		}
	}
	return cascade.Candidate{Declaration: &css.Declaration{Name: name}}
}

// marginStyle returns nil for a box that has no content.
func (c *pageContext) marginStyle(place content.MarginPlace) *marginStyle {
	matched := c.matchedWithin(func(name string) bool { return name == place.Name })
	if matched == nil {
		return nil
	}
	pos := matched[len(matched)-1].Pos
	matched = append(matched, cascade.Matched{Declarations: []css.Declaration{
		{Name: "text-align", Value: alignWord(place.Align)},
		{Name: "display", Value: "block", IsImportant: true},
	}})
	config := &c.page.config
	style := c.page.cascade.Compute(cascade.Element{Parent: c.Computed, Matched: matched, NeedsContent: true})
	if style == nil {
		return nil
	}
	m := &marginStyle{part: newPart(style), pos: pos, box: new(content.Box)}
	m.text, _ = config.Looks.Merge(c.Look, style.Look).Parts()
	if _, box := style.Look.Illustrated(config.Assets.Illustrate).Parts(); box != nil {
		*m.box = *box
	}
	if !style.Declares("vertical-align") {
		m.box.VAlign = place.VAlign
	}
	return m
}

func alignWord(align content.Align) string {
	switch align {
	case content.Left:
		return "left"
	case content.Right:
		return "right"
	default:
		return "center"
	}
}

// boxesOf makes those of a page.
func (p *Page) boxesOf(name string, page content.Page) *content.PageBoxes {
	if p.paging.asksSide {
		page.NoteSide()
	}
	c := p.contextOf(traitsOf(name, page))
	boxes := new(content.PageBoxes)
	_, boxes.Page = c.Look.Illustrated(p.config.Assets.Illustrate).Parts()
	g := generator{page: p, references: references{onPage: &page}}
	for i, m := range c.margin {
		if m == nil {
			continue
		}
		children := g.content(p.config.Top.Document().Element(), m.part, m.pieces, 0)
		g.finish()
		boxes.Margin[i] = &content.Block{Meta: content.Meta{Pos: m.pos}, Style: m.text, Box: m.box, Children: children}
	}
	return boxes
}

// number returns that of a page, given the one that comes next. A page that sets the counter does not also step it.
func (c *pageContext) number(next int) int {
	number := counter{value: next - 1}
	isChanged := false
	each := func(changes []css.CounterChange, apply func(css.CounterChange)) {
		for _, change := range changes {
			if change.Name == pageCounter {
				apply(change)
				isChanged = true
			}
		}
	}
	each(c.resets, func(change css.CounterChange) { number.value = change.Value })
	each(c.increments, func(change css.CounterChange) { number.add(valueOrOne(change)) })
	each(c.sets, func(change css.CounterChange) { number.value = change.Value })
	if !isChanged {
		return next
	}
	return number.value
}

func valueOrOne(change css.CounterChange) int {
	if change.HasValue {
		return change.Value
	}
	return 1
}

// numerals returns those that the margin boxes print the page's number in, so that a viewer shows the same.
func (c *pageContext) numerals() (numerals display.Numerals, ok bool) {
	for _, m := range c.margin {
		for i := 0; m != nil && i < len(m.pieces); i++ {
			piece := m.pieces[i]
			if piece.Kind != css.CounterPiece || piece.Name != pageCounter {
				continue
			}
			switch cmp.Or(css.Lower(piece.Style), "decimal") {
			case "decimal":
				return display.Arabic, true
			case "lower-roman":
				return display.LowerRoman, true
			case "upper-roman":
				return display.UpperRoman, true
			}
		}
	}
	return numerals, false
}

// noteSeparator returns what @footnote puts above the notes of a page: a margin, a border and padding. It may be nil.
func (p *Page) noteSeparator(c *pageContext) content.Node {
	matched := c.matchedWithin(isNoteArea)
	if matched == nil {
		return nil
	}
	pos := matched[0].Pos
	matched = append(matched, cascade.Matched{Declarations: []css.Declaration{{Name: "margin-top", Value: "1em"}}})
	style, area := p.cascade.Compute(cascade.Element{Parent: c.Computed, Matched: matched}).Look.Parts()
	box := &content.Box{Margin: area.Margin, Sizing: &content.Sizing{Width: area.Sizes().Width}}
	box.Margin.Bottom = area.Padding.Top
	box.Border.Top = area.Border.Top
	return &content.Block{Meta: content.Meta{Pos: pos}, Style: style, Box: box}
}
