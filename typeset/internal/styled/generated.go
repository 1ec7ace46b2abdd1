package styled

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// generator walks a document in its order, which counters and quotation marks depend on.
type generator struct {
	page     *Page
	counters counters
	// quoteDepth is how many quotations are open.
	quoteDepth int
	references
}

// visit styles an element and all within it. The depth counts its ancestors.
func (g *generator) visit(n *xmlsrc.Node, parent *cascade.Computed, depth int) {
	const entrySize = 48
	e := g.page.styleOf(n, parent)
	g.page.elements[n] = e
	// What is within a picture or a formula is not set by CSS.
	isOpaque := n.LocalName() == "svg" || n.LocalName() == "math"
	if !g.page.hold(entrySize) || e.Look.IsHidden() || isOpaque {
		return
	}
	if e.before != nil || e.after != nil || e.marker != nil || e.footnote != nil {
		own := *e
		e = &own
		g.page.elements[n] = e
	}
	g.count(n, e.part, depth)
	g.numberFootnote(n, e, depth)
	g.noteTarget(n)
	e.setMarker(g.marker(n, e.part, e.marker))
	if e.before != nil {
		e.Before = g.pseudoElement(n, e.before, depth+1)
	}
	g.quoteElement(n, e, depth)
	for child := range n.Children() {
		if child.Kind() == xmlsrc.ElementNode && g.page.mayGoOn() {
			g.visit(child, e.Computed, depth+1)
		}
	}
	if e.after != nil {
		e.After = g.pseudoElement(n, e.after, depth+1)
	}
	g.counters.leave(depth)
}

// setMarker leaves an element alone that has none, since it may be shared.
func (e *Element) setMarker(marker content.Node) {
	if marker != nil {
		e.markerContent = marker
	}
}

// listItem is the counter that list items keep by themselves.
const listItem = "list-item"

// count changes the counters as a part says.
func (g *generator) count(n *xmlsrc.Node, p *part, depth int) {
	isOfItems := func(change css.CounterChange) bool { return change.Name == listItem }
	isList := p == g.page.elements[n].part && isHTML(n) && slices.Contains([]string{"ol", "ul", "menu"}, n.LocalName())
	// A list numbers its own items, even if a sheet has given it other counters in the place of this one.
	if isList && !slices.ContainsFunc(p.resets, isOfItems) {
		g.counters.reset(listItem, counter{depth: depth + 1})
	}
	for _, change := range p.resets {
		made := counter{value: change.Value, depth: depth, isReversed: change.IsReversed}
		if change.IsReversed && !change.HasValue {
			made.value = countItems(n) + 1
		}
		if isList && isOfItems(change) {
			made.depth++ // The items after a list within a list are not its own.
		}
		g.counters.reset(change.Name, made)
	}
	if p.IsListItem && !slices.ContainsFunc(p.increments, isOfItems) {
		items := g.counters.innermost(listItem, depth)
		if items.isReversed {
			items.add(-1)
		} else {
			items.add(1)
		}
	}
	for _, change := range p.increments {
		if !change.HasValue {
			change.Value = 1
		}
		g.counters.innermost(change.Name, depth).add(change.Value)
	}
	for _, change := range p.sets {
		g.counters.innermost(change.Name, depth).value = change.Value
	}
	for _, change := range slices.Concat(p.resets, p.sets) {
		g.markCounter(n, change, false)
	}
	for _, change := range p.increments {
		g.markCounter(n, change, true)
	}
}

func countItems(list *xmlsrc.Node) (count int) {
	for child := range list.Children() {
		if child.Kind() == xmlsrc.ElementNode && child.LocalName() == "li" {
			count++
		}
	}
	return count
}

func (g *generator) pseudoElement(n *xmlsrc.Node, p *part, depth int) content.Node {
	g.count(n, p, depth)
	node := g.box(n, p, g.content(n, p, p.pieces, depth))
	if block, isBlock := node.(*content.Block); isBlock && p.IsListItem {
		block.Marker = g.marker(n, p, nil)
	}
	return node
}

func (g *generator) box(n *xmlsrc.Node, p *part, children []content.Node) content.Node {
	const boxSize = 400
	g.page.hold(boxSize)
	group := &content.Group{Meta: content.Meta{Pos: n.Pos()}, Children: children}
	return p.Look.Illustrated(g.page.config.Assets.Illustrate).Apply(group)
}

// marker returns that of a list item, or nil. The style of the marker may be nil.
func (g *generator) marker(n *xmlsrc.Node, item, style *part) content.Node {
	if !item.IsListItem || style != nil && css.Lower(style.Value("content")) == "none" {
		return nil
	}
	var children []content.Node
	address, _ := css.ParseImage(item.Value("list-style-image"))
	if style != nil && style.pieces != nil {
		children = g.content(n, style, style.pieces, 0)
	} else if address != "" {
		children = g.content(n, item, []css.Piece{{Kind: css.ImagePiece, Name: address}, {Text: " "}}, 0)
	}
	// Where the picture cannot be shown, only its space is left.
	if children == nil || address != "" && len(children) == 1 {
		kind, _ := css.ParseMarker(item.Value("list-style-type"))
		if kind.Kind == css.CounterPiece {
			kind.Text = g.page.counterStyles.marker(kind.Style, g.counters.innermost(listItem, 0).value)
		}
		children = g.content(n, item, []css.Piece{{Text: kind.Text}}, 0)
	}
	if children == nil {
		return nil
	}
	if style == nil {
		return &content.Group{Meta: content.Meta{Pos: n.Pos()}, Children: children}
	}
	return &content.Group{Meta: content.Meta{Pos: n.Pos()}, Style: style.Look.Style, Children: children}
}

// content returns the nodes that some pieces come to here.
func (g *generator) content(n *xmlsrc.Node, p *part, pieces []css.Piece, depth int) (nodes []content.Node) {
	var text strings.Builder
	flush := func() {
		if text.Len() > 0 {
			nodes = append(nodes, &content.Text{Meta: content.Meta{Pos: n.Pos()}, Text: text.String()})
			text.Reset()
		}
	}
	// Words such as "see page" would mean nothing beside a link that leads out of the document.
	leadsOut := func(piece css.Piece) bool { return piece.Target != nil && targetID(n, piece.Target) == "" }
	if slices.ContainsFunc(pieces, leadsOut) {
		return nil
	}
	for _, piece := range pieces {
		if quoted, isReference := g.reference(n, piece); isReference {
			if !g.page.hold(valueSize * len(quoted)) {
				return nil
			}
			flush()
			nodes = append(nodes, quoted...)
		} else if piece.Kind != css.ImagePiece {
			written := g.text(n, p, piece, depth)
			if !g.page.hold(len(written)) {
				return nil
			}
			text.WriteString(written)
		} else if image := g.page.config.Assets.CSSPicture(piece.Name, n.Pos()); image != nil {
			flush()
			image.Role = display.RoleArtifact
			nodes = append(nodes, image)
		}
	}
	flush()
	return nodes
}

func (g *generator) text(n *xmlsrc.Node, p *part, piece css.Piece, depth int) string {
	styles := &g.page.counterStyles
	switch piece.Kind {
	case css.AttributePiece:
		name := piece.Name
		if n.Document().Mode() != xmlsrc.NotHTML {
			name = css.Lower(name)
		}
		if value, ok := n.Attr(name); ok {
			return value
		}
		return piece.Text
	case css.CounterPiece:
		return styles.format(piece.Style, g.counters.innermost(piece.Name, depth).value)
	case css.CountersPiece:
		g.counters.innermost(piece.Name, depth)
		return g.page.formatCounter(piece, g.counters.values(piece.Name))
	case css.TextPiece:
		return piece.Text
	default:
		return g.quote(n, p, piece.Kind)
	}
}

func (g *generator) quote(n *xmlsrc.Node, p *part, kind css.PieceKind) string {
	marks, _ := css.ParseQuotes(p.Value("quotes"))
	if marks == nil {
		marks = usualQuotes(css.LanguageOf(n))
	}
	opening := func() int { return min(2*g.quoteDepth, len(marks)-2) }
	mark := ""
	if kind == css.OpenQuote || kind == css.NoOpenQuote {
		mark = marks[opening()]
		g.quoteDepth++
	} else if g.quoteDepth > 0 {
		g.quoteDepth--
		mark = marks[opening()+1]
	}
	if kind == css.NoOpenQuote || kind == css.NoCloseQuote {
		return ""
	}
	return mark
}

// usualQuotes returns a language's outer pair of marks, and then its inner pair.
func usualQuotes(tag string) []string {
	language, _, _ := strings.Cut(cmp.Or(css.Lower(tag), "en"), "-")
	switch language {
	case "de", "cs", "sk", "sl", "is", "et":
		return []string{"„", "“", "‚", "‘"}
	case "bg", "lt":
		return []string{"„", "“", "„", "“"}
	case "fr":
		return []string{"«", "»", "«", "»"}
	case "it", "el", "ca", "es":
		return []string{"«", "»", "“", "”"}
	case "ru", "uk", "be":
		return []string{"«", "»", "„", "“"}
	case "pl", "ro":
		return []string{"„", "”", "«", "»"}
	case "hu":
		return []string{"„", "”", "»", "«"}
	case "sv", "fi", "he":
		return []string{"”", "”", "’", "’"}
	case "no", "nb", "nn":
		return []string{"«", "»", "‘", "’"}
	case "nl":
		return []string{"‘", "’", "‘", "’"}
	case "ja":
		return []string{"「", "」", "『", "』"}
	default:
		return []string{"“", "”", "‘", "’"}
	}
}
