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

// Element is what style sheets say of one. Like elements share one, unless they have generated content.
type Element struct {
	*part
	// Before and After are the content of those pseudo-elements, or nil.
	Before, After content.Node

	page *Page
	// The parts are nil unless they have a box.
	before, after, marker, firstLetter *part
	markerContent                      content.Node
	// footnote is nil unless the element is one.
	footnote *footnote
}

// part is the style of an element or of a pseudo-element, with what it does to counters.
type part struct {
	*cascade.Computed
	resets, increments, sets []css.CounterChange
	pieces                   []css.Piece
	placement                *placement
}

// partOf is newPart, but makes only one for a style that documents share. Nothing may change it.
func (p *Page) partOf(style *cascade.Computed) *part {
	size, isShared := style.SharedSize()
	if !isShared {
		return newPart(style)
	}
	parts := &p.config.Cache.parts
	if known, ok := parts.Load(style); ok {
		return known
	}
	return parts.StoreSized(style, newPart(style), size)
}

func newPart(style *cascade.Computed) *part {
	p := &part{Computed: style, placement: placementOf(style)}
	counters := func(property string) (changes []css.CounterChange) {
		if style.Declares(property) {
			changes, _ = css.ParseCounters(style.Value(property))
		}
		return changes
	}
	p.resets = counters("counter-reset")
	p.increments = counters("counter-increment")
	p.sets = counters("counter-set")
	if style.Declares("content") {
		p.pieces, _ = css.ParseContent(style.Value("content"))
	}
	return p
}

// Prepare styles all the elements that are displayed. It takes what gives the look of a layout's own styles.
func (p *Page) Prepare(styledBy func(*xmlsrc.Node) (*cascade.Look, error)) error {
	p.styledBy = styledBy
	top := p.config.Top
	if top.Kind() == xmlsrc.RootNode {
		top = top.Document().Element()
	}
	walk := generator{page: p}
	walk.visit(top, p.parentStyle(top), 0)
	walk.finish()
	p.styleRoot()
	return p.err
}

// Element returns the styles of one, or nil if it is not of this document.
func (p *Page) Element(n *xmlsrc.Node) (*Element, error) {
	if n.Kind() != xmlsrc.ElementNode || n.Document() != p.config.Top.Document() {
		return nil, nil
	}
	return p.element(n), p.err
}

// element also serves those that the walk has passed over, which a rule may still ask for.
func (p *Page) element(n *xmlsrc.Node) *Element {
	if p.elements[n] == nil {
		p.elements[n] = p.styleOf(n, p.parentStyle(n))
	}
	return p.elements[n]
}

func (p *Page) parentStyle(n *xmlsrc.Node) *cascade.Computed {
	if parent := n.Parent(); parent != nil && parent.Kind() == xmlsrc.ElementNode {
		return p.element(parent).Computed
	}
	return nil
}

// Finish adds what a look cannot to the node that it has just made for an element.
func (e *Element) Finish(n *xmlsrc.Node, node content.Node) {
	e.page.passToCanvas(n, node)
	if e.firstLetter != nil {
		e.page.styleFirstLetter(node, e.firstLetter)
	}
	switch node := node.(type) {
	case *content.Block:
		if e.markerContent != nil {
			node.Marker = e.markerContent
		} else if e.page.book != nil && n.LocalName() == "li" && e.Value("list-style-type") == "none" {
			node.Marker = nil
		}
	case *content.Group:
		if n.LocalName() == "br" {
			clearAfter(node)
		}
	case *content.Cell:
		if isHTML(n) && (n.LocalName() == "td" || n.LocalName() == "th") {
			const mostRows = 65534
			node.ColumnSpan = max(spanIn(n, "colspan", content.MaxTableColumns), 1)
			node.RowSpan = spanIn(n, "rowspan", mostRows)
			if node.RowSpan == 0 {
				node.RowSpan = content.SpanToEnd
			}
		}
	case *content.ColumnBox:
		node.Span = max(spanIn(n, "span", content.MaxTableColumns), 1)
	}
}

// clearAfter gives a line break's clearance to an empty block after it, since only blocks are cleared.
func clearAfter(lineBreak *content.Group) {
	if lineBreak.Box == nil || lineBreak.Box.Positioning().Clear == 0 {
		return
	}
	box := &content.Box{Position: &content.Position{Clear: lineBreak.Box.Position.Clear}}
	cleared := &content.Block{Meta: content.Meta{Pos: lineBreak.Pos}, Box: box}
	lineBreak.Children = append(slices.Clip(lineBreak.Children), cleared)
	lineBreak.Box = nil
}

// spanIn reads the digits that an attribute starts with, as browsers do. Without any it is 1.
func spanIn(n *xmlsrc.Node, attribute string, most int) int32 {
	text, _ := n.Attr(attribute)
	text = strings.TrimLeft(text, css.Spaces+"+")
	digits := text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
	if digits == "" {
		return 1
	}
	span, _ := strconv.Atoi(digits) // One that is too large comes back as the largest.
	return int32(min(span, most))
}

// PictureBox returns the box of an element whose whole content is a picture, given the group that holds that.
func PictureBox(look *cascade.Look, group *content.Group) content.Node {
	own := *look
	own.Box = new(content.Box)
	if look.Box != nil {
		*own.Box = *look.Box
	}
	sizing := *own.Box.Sizes()
	sizing.IsPicture = true
	own.Box.Sizing = &sizing
	own.Box.Container = nil
	if own.Display != cascade.Block && own.Display != cascade.Table {
		own.Display = cascade.InlineBox
	} else {
		own.Display = cascade.Block
	}
	return own.Apply(group)
}
