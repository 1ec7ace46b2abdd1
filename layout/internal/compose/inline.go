package compose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// paragraph is the inline content since the last block.
type paragraph struct {
	// start indexes Composer.spans.
	start   int
	inserts []frame.Insert
	cap     *galley.DropCap
	// shows is false while it holds only marks and collapsible space.
	shows bool
	// element is the paragraph that loose text gets, within another element.
	element, within *display.Element
}

// inline adds a node that may stand in a line, and reports whether it is one.
func (fm *flowMaker) inline(s *style.Computed, node content.Node) bool {
	switch n := node.(type) {
	case *content.Text:
		fm.anchor(&n.Meta)
		fm.text(s, n.Text, n)
	case *content.Group:
		fm.group(s, n)
	case *content.Link:
		fm.anchor(&n.Meta)
		fm.link(s, n)
	case *content.LineBreak, *content.Glue:
		fm.anchor(n.Info())
		fm.addSpan(inline.Span{Kind: inline.Control, Style: s, Node: n})
	case *content.Penalty:
		fm.anchor(&n.Meta)
		fm.spans = append(fm.spans, inline.Span{Kind: inline.Control, Style: s, Node: n})
	case *content.Image:
		fm.anchor(&n.Meta)
		defer fm.Leave(fm.enterLine(cmp.Or(roleInLine(n.Role), display.RoleFigure), &n.Meta, s))
		fm.describe(n.Alt)
		var object inline.Object = fm.image(fm.sheet.Turn(s, false), n)
		if s.Vertical {
			object = inline.Turned{Inner: object, Around: s, Pos: n.Pos}
		}
		fm.addSpan(inline.Span{Kind: inline.Embedded, Style: s, Node: n, Object: object})
	case *content.Ruby:
		fm.anchor(&n.Meta)
		fm.ruby(s, n)
	case *content.Formula:
		if n.Display {
			return false
		}
		pieces := fm.setter(n).Inline(n, s)
		if fm.isTooTallForLine(pieces) {
			return false
		}
		fm.formula(s, n, pieces)
	case *content.InlineBox:
		fm.anchor(&n.Meta)
		fm.inlineBox(s, n)
	case *content.Field:
		fm.fieldInLine(s, n)
	case *content.DropCap:
		fm.anchor(&n.Meta)
		fm.dropCap(s, n)
	case *content.Count:
		fm.anchor(&n.Meta)
		fm.text(s, n.Numerals.Format(fm.counters.value(n.Counter)), n)
	case *content.Ref:
		fm.anchor(&n.Meta)
		fm.quote(n, func(field content.Node) { fm.node(s, field) })
	case *content.PageRef, *content.PageList, *content.PageNumber:
		fm.anchor(n.Info())
		fm.pageNumbers(s, n)
	case *content.Contextual:
		fm.anchor(&n.Meta)
		fm.node(s, fm.build(s, n))
	default:
		return false
	}
	return true
}

func (fm *flowMaker) addSpan(span inline.Span) {
	span.Link = fm.in.link
	span.Tag = fm.tagFor(span.Node)
	fm.spans = append(fm.spans, span)
	fm.open.shows = true
}

func (fm *flowMaker) text(s *style.Computed, text string, from content.Node) {
	if text == "" {
		return
	}
	keepsLines := s.CSSModel && s.WhiteSpace == content.PreserveLines && strings.Contains(text, "\n")
	// White space alone is never an item, whatever the style.
	keepsSpace := (s.WhiteSpace == content.Preserve || keepsLines) && !fm.block.holdsItems
	if !fm.open.shows && !keepsSpace && strings.TrimLeft(text, " \t\r\n\f") == "" {
		return
	}
	if fm.in.purpose == printing && !fm.in.measuring {
		const emsPerByte = 0.5
		fm.textArea += Pt(len(text)) * emsPerByte * s.Size * s.Leading()
	}
	fm.addSpan(inline.Span{Kind: inline.Text, Style: s, Text: text, Node: from})
}

// mark attaches an insert to the current place in the line.
func (fm *flowMaker) mark(insert frame.Insert, from content.Node) {
	fm.markAs(inline.Mark, insert, from)
}

func (fm *flowMaker) markAs(kind inline.Kind, insert frame.Insert, from content.Node) {
	fm.spans = append(fm.spans, inline.Span{Kind: kind, Node: from})
	fm.open.inserts = append(fm.open.inserts, insert)
}

// group makes a styled group of blocks the block of any loose text between them.
func (fm *flowMaker) group(inherited *style.Computed, n *content.Group) {
	s := fm.Style(inherited, n.Style, n.Pos)
	role := roleInLine(n.Role)
	if s.Lang != inherited.Lang {
		role = cmp.Or(role, display.RoleSpan)
	}
	isBoxInLine := (inherited.CSSModel && s != inherited || n.Box != nil) && !fm.block.holdsItems
	if isBoxInLine && isBlock(n) {
		role = display.RoleNone // An element of a line cannot hold a block.
	}
	if !isBoxInLine && (s != inherited || n.Role != display.RoleNone) && isBlock(n) {
		fm.endParagraph()
		fm.anchor(&n.Meta)
		_, outer := fm.Enter(roleOfBlock(n.Role), &n.Meta, s)
		defer fm.Leave(outer)
		fm.within(blockRules{style: s, indented: fm.block.indented, holdsItems: fm.block.holdsItems}, n.Children)
		return
	}
	fm.anchor(&n.Meta)
	outer := fm.enterLine(role, &n.Meta, s)
	if isBoxInLine {
		fm.groupInLine(s, n)
	} else {
		fm.children(s, n.Children)
	}
	fm.Leave(outer)
}

func (fm *flowMaker) link(s *style.Computed, n *content.Link) {
	outer := fm.in.link
	if fm.in.quote == nil && (n.URL != "" || fm.exists(n.To, n)) {
		fm.in.link = n
		if !slices.ContainsFunc(n.Children, isBlock) {
			defer fm.Leave(fm.enterLine(display.RoleLink, &n.Meta, s))
		}
	}
	fm.children(s, n.Children)
	fm.in.link = outer
}

func (fm *flowMaker) inlineBox(inherited *style.Computed, n *content.InlineBox) {
	s := fm.Style(inherited, n.Style, n.Pos)
	if s.CSSModel || n.Box != nil && n.Box.Sizing != nil {
		fm.sizedInlineBox(inherited, n)
		return
	}
	object := &galley.InlineBox{Em: s.Size, Align: n.VAlign}
	children := n.Children
	if n.Box != nil {
		// The line gives the box its width, with its margins, and the box fills that.
		object.Width = n.Box.Width
		if !object.Width.IsZero() {
			object.Width = object.Width.Plus(n.Box.Margin.Left).Plus(n.Box.Margin.Right)
		}
		children = []content.Node{fm.blockWithin(n)}
	}
	_, outer := fm.Enter(roleOfBlock(n.Role), &n.Meta, s)
	object.Flow = fm.Composer.Flow(s, children)
	fm.Leave(outer)
	fm.open.element = nil
	fm.addSpan(inline.Span{Kind: inline.Embedded, Style: inherited, Node: n, Object: object})
}

// innerBoxes is what an inline box's declared one becomes within it. Boxes are large, so those of a long form are shared.
type innerBoxes struct {
	declared *content.Box
	isField  bool
	// around is nil except for a field.
	own, around *content.Box
}

// blockWithin returns the block that fills an inline box.
func (c *Composer) blockWithin(n *content.InlineBox) *content.Block {
	isField := content.FieldAmong(n.Children) != nil
	if c.lastInner.declared != n.Box || c.lastInner.isField != isField {
		c.lastInner = innerBoxes{declared: n.Box, isField: isField, own: new(*n.Box)}
		c.lastInner.own.Width = content.Length{}
		c.lastInner.own.FitContent = false
		if isField {
			c.lastInner.around = takeMargins(c.lastInner.own)
		}
	}
	block := &content.Block{Meta: content.Meta{Pos: n.Pos}, Box: c.lastInner.own, Children: n.Children}
	if !isField {
		return block
	}
	return &content.Block{Meta: block.Meta, Box: c.lastInner.around, Children: []content.Node{block}}
}

func (fm *flowMaker) dropCap(inherited *style.Computed, n *content.DropCap) {
	if fm.open.shows || n.Lines < 2 || strings.TrimSpace(n.Text) == "" || fm.in.quote != nil {
		fm.text(inherited, n.Text, n)
		return
	}
	base, own := fm.block.style, fm.Style(inherited, n.Style, n.Pos)
	// The initial reaches from the baseline of its last line to the top of the capitals in the first.
	height := Pt(n.Lines-1)*base.Leading() + base.Scale(base.Font.Face.Metrics.CapHeight)
	large := fm.Style(own, &content.Style{
		Size:  content.Set(content.Length{Pt: height / Pt(own.Font.Face.Metrics.CapHeight)}),
		Align: content.Set(content.Left),
	}, n.Pos)
	in := func(s *style.Computed) *inline.Paragraph {
		return fm.factory.NewParagraph(s, []inline.Span{
			{Kind: inline.Text, Style: s, Text: n.Text, Node: n, Link: fm.in.link, Tag: fm.tagFor(n)},
		})
	}
	fm.open.cap = &galley.DropCap{Text: in(large), Small: in(own), Lines: n.Lines, Gap: n.Gap.Resolve(base.Size, 0)}
	fm.open.shows = true
}

// endParagraph adds the open paragraph to the flow, or only its marks if nothing in it shows.
func (fm *flowMaker) endParagraph() {
	open := fm.open
	spans := fm.spans[open.start:]
	fm.spans = fm.spans[:open.start]
	fm.open = paragraph{start: open.start}
	if !open.shows {
		for _, insert := range open.inserts {
			if box, ok := insert.(*galley.AbsoluteBox); ok {
				fm.addAlone(box)
			} else {
				fm.Add(galley.Mark{Insert: insert})
			}
		}
		return
	}
	if fm.usesNames() {
		fm.turnToPages(fm.in.pageName, diag.Pos{})
	}
	fm.guessIdeographs(spans)
	if fm.block.style.CSSModel || fm.hasBoxesInLines {
		spans = fm.completeBoxes(spans)
	}
	fm.Add(&galley.Paragraph{
		Text: fm.paragraphOf(fm.onPage(fm.block.style), spans), Inserts: open.inserts,
		Indented: fm.block.indented, Shape: fm.block.shape, Cap: open.cap,
		IsNumbered: fm.numbersLines(fm.block.style),
	})
	fm.block.indented, fm.afterParagraph = false, false
}

// paragraphOf returns the paragraph of the last walk, with its lines, if that is still the same.
func (c *Composer) paragraphOf(s *style.Computed, spans []inline.Span) *inline.Paragraph {
	if c.in.purpose == detached {
		return c.factory.NewParagraph(s, slices.Clone(spans))
	}
	p := c.paragraphs.find(s, spans)
	if p == nil {
		p = c.factory.NewParagraph(s, slices.Clone(spans))
	}
	c.paragraphs.add(p)
	return p
}
