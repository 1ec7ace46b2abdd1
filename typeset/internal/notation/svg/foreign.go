package svg

import (
	"cmp"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// label is the HTML of a foreignObject as lines of styled text, which is all that draw.io and Mermaid put there.
type label struct {
	nodes []content.Node
	// first is the style of the first words.
	first *style
	look  *content.Style
	// isLineOpen says that there are words since the last line break, and breaksLine that a block has ended after them.
	isLineOpen, breaksLine bool
}

func (p *painter) foreignObject(e *element, s *style) []content.Mark {
	var l label
	inner := *s
	inner.background, inner.staysWhole = display.Paint{}, false
	p.collectLabel(&l, e, &inner, content.Meta{Pos: e.Pos()})
	if l.first == nil || s.isClip {
		return nil
	}
	box := p.area(e, s, display.Rect{})
	inset := &content.Inset{Align: l.first.align, VAlign: content.Top}
	if outer := e.FirstChild().SeekElement("div", false); outer != nil {
		box = p.placeLabel(inset, p.element(outer), s, box)
	}
	return l.inBox(box, inset, e)
}

// flowRoot draws the wrapped text of Inkscape before version 1.
func (p *painter) flowRoot(e *element, s *style) []content.Mark {
	var l label
	p.collectLabel(&l, e, s, content.Meta{Pos: e.Pos()})
	if l.first == nil || s.isClip {
		return nil
	}
	var box display.Rect
	if region := e.FirstChild().SeekElement("flowRegion", false); region != nil {
		box, _ = p.bounds(p.children(p.element(region), s), region)
		if region.FirstChild().SeekElement("rect", false) == nil {
			p.warn(region.Pos(), "text fills the box around a <flowRegion>, and not its shape")
		}
	}
	return l.inBox(box, &content.Inset{Align: l.first.align, VAlign: content.Top}, e)
}

// inBox completes an inset that has its alignment.
func (l *label) inBox(box display.Rect, inset *content.Inset, e *element) []content.Mark {
	down := [...]display.Pt{content.Middle: 0.5, content.Bottom: 1}[inset.VAlign]
	inset.At = display.Point{X: box.X + box.Width*display.Pt(inset.Align)/2, Y: box.Y + box.Height*down}
	if !l.first.staysWhole && box.Width > l.first.fontSize {
		inset.Width = box.Width
	}
	look := *l.look
	look.Highlight.IsSet = false
	inset.Content = &content.Block{Meta: content.Meta{Pos: e.Pos()}, Style: &look, Children: l.nodes}
	return []content.Mark{inset, &content.Shape{Shape: display.Shape{Path: outlineOf(box)}}}
}

// placeLabel returns the box of the outermost div, and aligns the text as it does if it is a flex box.
func (p *painter) placeLabel(inset *content.Inset, div *element, s *style, box display.Rect) display.Rect {
	if div.get("display").Value == "flex" {
		side := func(name string) int {
			value := div.get(name).Value
			switch {
			case strings.HasSuffix(value, "center"):
				return 1
			case strings.HasSuffix(value, "end"):
				return 2
			}
			return 0
		}
		inset.Align = content.Left + content.Align(side("justify-content"))
		inset.VAlign = content.Top + content.VAlign(side("align-items"))
	}
	measure := func(name string, otherwise display.Pt) display.Pt {
		if l, ok := parseLength(div.get(name).Value, s.fontSize); ok {
			return l.of(extent(box, name))
		}
		return otherwise
	}
	return display.Rect{
		X:      box.X + measure("margin-left", 0) + measure("padding-left", 0),
		Y:      box.Y + measure("margin-top", 0) + measure("padding-top", 0),
		Width:  measure("width", box.Width),
		Height: measure("height", box.Height),
	}
}

func (p *painter) collectLabel(l *label, e *element, s *style, meta content.Meta) {
	for n := range e.Children() {
		switch {
		case !p.spend(elementWork, n):
			return
		case n.Kind() == xmlsrc.TextNode:
			p.addToLabel(l, n, s)
		case n.Kind() == xmlsrc.ElementNode:
			p.collectHTML(l, p.element(n), s, meta)
		}
	}
}

func (p *painter) collectHTML(l *label, e *element, parent *style, meta content.Meta) {
	if !p.enter(e) {
		return
	}
	defer p.leave(e)
	usual, isBlock := *parent, false
	switch name := e.LocalName(); name {
	case "br":
		l.nodes = append(l.nodes, &content.LineBreak{Meta: meta})
		l.isLineOpen, l.breaksLine = false, false
	case "b", "strong":
		usual.weight = 700
	case "i", "em":
		usual.isItalic = true
	case "u":
		usual.decorations[underline] = parent
	case "s", "strike", "del":
		usual.decorations[lineThrough] = parent
	case "code", "tt":
		usual.family = "monospace"
	case "sub", "sup":
		usual.baseline = name
	case "font":
		usual.family = cmp.Or(e.get("face").Value, usual.family)
	case "h1", "h2", "h3", "h4", "h5", "h6":
		usual.weight, isBlock = 700, true
		usual.fontSize *= [...]display.Pt{2, 1.5, 1.17, 1, 0.83, 0.67}[name[1]-'1']
	case "div", "p", "body", "html", "center", "flowDiv", "flowPara":
		isBlock = true
	case "span", "a", "label", "flowSpan":
	case "style", "script", "head", "flowRegion", "title", "desc":
		return
	default:
		isBlock = true
		p.warn(e.Pos(), "only the text of <%s> in a <foreignObject> is drawn", e.Name())
	}
	s := p.styleOf(e, &usual)
	if s.isAbsent {
		return
	}
	if strings.HasPrefix(e.name, "flow") {
		s.color = s.plain(s.fill).color
	}
	if s.background.Opacity == 0 {
		s.background = parent.background
	}
	l.breaksLine = l.breaksLine || isBlock && l.isLineOpen
	if e.name == "flowPara" && e.FirstChild() == nil && l.first != nil {
		l.nodes = append(l.nodes, &content.LineBreak{Meta: meta})
	}
	p.collectLabel(l, e, s, meta)
	l.breaksLine = l.breaksLine || isBlock && l.isLineOpen
}

var scriptsByBaseline = map[string]content.Script{"sub": content.Subscript, "sup": content.Superscript}

func (p *painter) addToLabel(l *label, n *xmlsrc.Node, s *style) {
	const smallest, largest = 0.01, 10000
	meta, isBlank := content.Meta{Pos: n.Pos()}, strings.Trim(n.Text(), spaces) == ""
	if s.isInvisible || s.fontSize < smallest || isBlank && (!l.isLineOpen || l.breaksLine) ||
		!p.spend(len(n.Text()), n) {
		return
	}
	font, size := p.font(s, n.Pos()), min(s.fontSize, largest)
	look := &content.Style{
		Font:          content.Set(font.Family),
		Weight:        content.Set(int(font.Weight)),
		Slant:         content.Set(content.Upright),
		Size:          content.Set(content.Length{Pt: size}),
		Leading:       content.Set(content.Length{Pt: max(s.lineHeight.of(size), size/2)}),
		Color:         content.Set(s.color.Color),
		Features:      content.Set(""),
		LetterSpacing: content.Set(content.Length{}),
		WhiteSpace:    content.Set(content.Collapse),
		Underline:     content.Set(s.decorations[underline] != nil),
		Strike:        content.Set(s.decorations[lineThrough] != nil),
		Highlight:     content.Opt[display.Color]{Value: s.background.Color, IsSet: s.background.Opacity > 0},
	}
	if font.Italic {
		look.Slant.Value = content.Italic
	}
	if l.first == nil {
		plain := *look
		l.first, l.look = s, &plain
	}
	look.Script = content.Set(scriptsByBaseline[s.baseline])
	if l.breaksLine {
		l.nodes = append(l.nodes, &content.LineBreak{Meta: meta})
	}
	l.isLineOpen, l.breaksLine = true, false
	text := &content.Text{Meta: meta, Text: n.Text()}
	l.nodes = append(l.nodes, &content.Group{Meta: meta, Style: look, Children: []content.Node{text}})
}
