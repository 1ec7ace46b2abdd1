package styled

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// placement is what a style says of an element's place on the pages, and of what they may quote from it.
type placement struct {
	pageName string
	// runningName, unless it is empty, takes the element out of the text for margin boxes to show.
	runningName string
	isFootnote  bool
	// floatsTo is set for a float at the top or the bottom of a page.
	floatsTo     content.Opt[content.Side]
	spansColumns bool

	strings       []css.StringSetting
	bookmarkLevel int
	bookmarkLabel []css.Piece
}

// placementOf returns nil for the many styles that say nothing of it.
func placementOf(style *cascade.Computed) *placement {
	var p placement
	if style.Declares("page") {
		p.pageName, _ = css.ParseName(style.Value("page"))
	}
	if style.Declares("position") {
		p.runningName, _ = css.ParseRunning(style.Value("position"))
	}
	if style.Declares("string-set") {
		p.strings, _ = css.ParseStringSet(style.Value("string-set"))
	}
	if style.Declares("bookmark-level") {
		p.bookmarkLevel, _ = css.ParseLevel(style.Value("bookmark-level"))
		p.bookmarkLabel, _ = css.ParseContent(style.Value("bookmark-label"))
	}
	switch css.Lower(style.Value("float")) {
	case "footnote":
		p.isFootnote = true
	case "top", "block-start":
		p.floatsTo = content.Set(content.PageTop)
	case "bottom", "block-end":
		p.floatsTo = content.Set(content.PageBottom)
	case "snap", "snap-block":
		p.floatsTo = content.Set(content.TopOrBottom)
	}
	if p.pageName == "" && p.strings == nil && p.bookmarkLevel == 0 && !p.leavesText() {
		return nil
	}
	p.spansColumns = css.Lower(style.Value("float-reference")) == "page" ||
		css.Lower(style.Value("column-span")) == "all"
	return new(p)
}

// leavesText reports whether the element is set away from its place. The placement may be nil.
func (p *placement) leavesText() bool {
	return p != nil && (p.runningName != "" || p.isFootnote || p.floatsTo.IsSet)
}

// The kinds of label that margin boxes read start with these, and end with a name. No kind of a source has a space.
const (
	stringKind  = " string "
	runningKind = " running "
	counterKind = " counter "
)

// noteKind is that of the labels which count footnotes, and the start of their ids.
const noteKind = " footnote#"

// quotedField is the one field of those labels.
const quotedField = "content"

func quotable(n *xmlsrc.Node, kind string, nodes ...content.Node) *content.Label {
	meta := content.Meta{Pos: n.Pos()}
	field := &content.Group{Meta: meta, Children: nodes}
	return &content.Label{Meta: meta, Kind: kind, Fields: map[string]content.Node{quotedField: field}}
}

// footnoteCounter numbers them.
const footnoteCounter = "footnote"

func isOfFootnotes(change css.CounterChange) bool { return change.Name == footnoteCounter }

// These are the defaults of ::footnote-call and ::footnote-marker.
var (
	callDefaults = []css.Declaration{
		{Name: "content", Value: "counter(footnote)"},
		{Name: "vertical-align", Value: "super"},
		{Name: "font-size", Value: "smaller"},
		{Name: "line-height", Value: "0"},
	}
	noteMarkerDefaults = []css.Declaration{{Name: "content", Value: `counter(footnote) ". "`}}
)

// footnote is the styles of a footnote's call and marker, either of which may be nil, and then their content.
type footnote struct {
	callStyle, markerStyle *part
	call, marker           content.Node
	// label is nil unless notes are numbered by the page.
	label content.Node
}

// styleFootnote computes the styles of one. The call stands in the text, so it inherits from that.
func (p *Page) styleFootnote(n *xmlsrc.Node, found []match, parent, own *cascade.Computed) *footnote {
	compute := func(which css.Pseudo, defaults []css.Declaration, parent *cascade.Computed) *part {
		matched := append(p.matchedFor(n, found, which), cascade.Matched{Declarations: defaults})
		style := p.cascade.Compute(cascade.Element{Parent: parent, Matched: matched, NeedsContent: true})
		if style == nil || style.Look.IsHidden() {
			return nil
		}
		return newPart(style)
	}
	return &footnote{
		callStyle:   compute(css.FootnoteCall, callDefaults, parent),
		markerStyle: compute(css.FootnoteMarker, noteMarkerDefaults, own),
	}
}

// numberFootnote gives an element that is one its number, unless its style steps the counter by itself.
func (g *generator) numberFootnote(n *xmlsrc.Node, e *Element, depth int) {
	if e.footnote == nil {
		return
	}
	if !slices.ContainsFunc(e.increments, isOfFootnotes) {
		// Unless something resets it, the counter is the whole document's.
		g.counters.innermost(footnoteCounter, 0).add(1)
	}
	e.footnote = new(*e.footnote)
	if g.page.paging.resetsNotes {
		g.noteCount++
		g.noteID = noteKind + strconv.Itoa(g.noteCount)
		defer func() { g.noteID = "" }()
		e.footnote.label = &content.Label{Meta: content.Meta{Pos: n.Pos(), ID: g.noteID}, Kind: noteKind}
	}
	if style := e.footnote.callStyle; style != nil {
		e.footnote.call = g.pseudoElement(n, style, depth+1)
	}
	if style := e.footnote.markerStyle; style != nil {
		e.footnote.marker = g.pseudoElement(n, style, depth+1)
	}
}

// markCounter notes a change to a counter, if the pages need to know of it.
func (g *generator) markCounter(n *xmlsrc.Node, change css.CounterChange, isStep bool) {
	var mark *content.Label
	switch {
	case change.Name == pageCounter && isStep:
		// A page that counts its own sheets, as is done for browsers, is left to do so.
		g.countsOwnPages = true
		return
	case change.Name == pageCounter:
		mark = &content.Label{Meta: content.Meta{Pos: n.Pos()}, Kind: content.RestartKind, Level: valueOrOne(change)}
	case g.page.paging.shownCounters[change.Name]:
		values := g.counters.values(change.Name)
		mark = &content.Label{Meta: content.Meta{Pos: n.Pos()}, Kind: counterKind + change.Name}
		if g.page.counterMarks == nil {
			g.page.counterMarks = map[*content.Label][]int{}
		}
		g.page.counterMarks[mark] = values
		g.page.hold(valueSize * len(values))
	default:
		return
	}
	g.addMark(n, mark)
}

// addMark gives an element something that takes no room.
func (g *generator) addMark(n *xmlsrc.Node, mark content.Node) {
	const markSize = 600
	if !g.page.hold(markSize) {
		return
	}
	if g.page.marks == nil {
		g.page.marks = map[*xmlsrc.Node][]content.Node{}
	}
	g.page.marks[n] = append(g.page.marks[n], mark)
}

// quoteElement makes an element's named strings and its bookmark, once its own counters are changed.
func (g *generator) quoteElement(n *xmlsrc.Node, e *Element, depth int) {
	if level := headingLevel(n); level > 0 && !g.page.IsOverLayout() && !e.placement.hasBookmark() {
		// A heading that is left out of the outline still has its level among the tags.
		g.addMark(n, &content.Bookmark{Meta: content.Meta{Pos: n.Pos()}, Level: level})
	}
	if e.placement == nil {
		return
	}
	g.page.paging.hasNames = g.page.paging.hasNames || e.placement.pageName != ""
	for _, setting := range e.placement.strings {
		nodes := g.content(n, e.part, setting.Pieces, depth)
		g.addMark(n, quotable(n, stringKind+setting.Name, nodes...))
		if g.strings == nil {
			g.strings = map[string][]content.Node{}
		}
		g.strings[setting.Name] = nodes
	}
	if level := e.placement.bookmarkLevel; level > 0 {
		meta := content.Meta{Pos: n.Pos()}
		title := &content.Group{Meta: meta, Children: g.content(n, e.part, e.placement.bookmarkLabel, depth)}
		g.addMark(n, &content.Bookmark{Meta: meta, Level: level, Title: title})
	}
}

func (p *placement) hasBookmark() bool { return p != nil && p.bookmarkLevel > 0 }

// headingLevel returns 0 for an element that is not one of HTML's six.
func headingLevel(n *xmlsrc.Node) int {
	if name := n.LocalName(); len(name) == 2 && name[0] == 'h' && name[1] >= '1' && name[1] <= '6' && isHTML(n) {
		return int(name[1] - '0')
	}
	return 0
}

// HasPlacement reports whether Place has anything to do. The element may be nil.
func (e *Element) HasPlacement(n *xmlsrc.Node) bool {
	return e != nil && (e.placement != nil || e.page.marks[n] != nil)
}

// Place returns what stands in the text for the node that has just been made for an element: the node with its marks,
// or else a note, a float or a label that holds it.
func (e *Element) Place(n *xmlsrc.Node, node content.Node) content.Node {
	marks, p := e.page.marks[n], e.placement
	if p == nil {
		return withFirst(node, marks)
	}
	meta := content.Meta{Pos: n.Pos()}
	switch {
	case p.runningName != "":
		return withFirst(quotable(n, runningKind+p.runningName, e.moved(n, node)), marks)
	case p.isFootnote:
		text := withMarker(node, append(slices.Clip(marks), e.footnote.label, e.footnote.marker))
		note := &content.Note{Meta: meta, Children: []content.Node{e.moved(n, text)}}
		return &content.Group{Meta: meta, Children: []content.Node{e.footnote.call, note}}
	case p.floatsTo.IsSet:
		float := &content.Float{Meta: meta, Side: p.floatsTo.Value, SpanColumns: p.spansColumns, Gap: content.Em(1)}
		float.Children = []content.Node{withFirst(node, marks)}
		return float
	case p.pageName != "" && !e.Display().IsInlineLevel():
		return withFirst(onPages(node, p.pageName), marks)
	default:
		return withFirst(node, marks)
	}
}

// moved wraps an element's node in the style of the elements that it is taken from.
func (e *Element) moved(n *xmlsrc.Node, node content.Node) content.Node {
	if e.page.IsOverLayout() {
		return node
	}
	style := e.page.parentStyle(n).InheritedStyle(e.page.config.Looks)
	return &content.Block{Meta: content.Meta{Pos: n.Pos()}, Style: style, Children: []content.Node{node}}
}

// onPages names the pages of a node.
func onPages(node content.Node, name string) content.Node {
	if group, isGroup := node.(*content.Group); isGroup {
		node = group.Restyled(content.Styling{Meta: group.Meta, Style: group.Style, AsBlock: true})
	}
	if field := boxField(node); field != nil {
		var box content.Box
		if *field != nil {
			box = **field
		}
		box.Position = new(*box.Positioning())
		box.Position.Page = name
		*field = &box
	}
	return node
}

// withFirst puts some nodes at the start of one that is new. They go inside it if they can, so that they follow it
// past a break.
func withFirst(node content.Node, first []content.Node) content.Node {
	if len(first) == 0 {
		return node
	}
	var children *[]content.Node
	switch node := node.(type) {
	case *content.Block:
		if !node.Box.Sizes().IsPicture {
			children = &node.Children
		}
	case *content.Group:
		children = &node.Children
	case *content.Cell:
		children = &node.Children
	case *content.Caption:
		children = &node.Children
	case *content.Table:
		return withFirstInPart(node, node.Children, first)
	case *content.RowGroup:
		return withFirstInPart(node, node.Children, first)
	case *content.Row:
		return withFirstInPart(node, node.Children, first)
	}
	if children == nil {
		meta := content.Meta{Pos: node.Info().Pos}
		return &content.Group{Meta: meta, Children: append([]content.Node{node}, first...)}
	}
	*children = slices.Concat(first, *children)
	return node
}

// withMarker is withFirst for nodes that show. They join the first paragraph of a note that has several.
func withMarker(note content.Node, marker []content.Node) content.Node {
	block, isBlock := note.(*content.Block)
	if !isBlock {
		return withFirst(note, marker)
	}
	for i, child := range block.Children {
		if text, isText := child.(*content.Text); isText && strings.Trim(text.Text, css.Spaces) == "" {
			continue
		}
		if inner, isBlock := child.(*content.Block); isBlock && !inner.Box.Sizes().IsPicture {
			block.Children = slices.Clone(block.Children)
			block.Children[i] = withMarker(new(*inner), marker)
			return block
		}
		break
	}
	return withFirst(note, marker)
}

// withFirstInPart puts nodes in the first cell or caption of a part of a table. A header would repeat them.
func withFirstInPart(whole content.Node, parts, first []content.Node) content.Node {
	for _, part := range parts {
		group, isGroup := part.(*content.RowGroup)
		_, isColumn := part.(*content.ColumnBox)
		repeats := isGroup && (group.Part == content.TableHeader || group.Part == content.TableFooter)
		if content.IsTablePart(part) && !isColumn && !repeats {
			withFirst(part, first)
			break
		}
	}
	return whole
}
