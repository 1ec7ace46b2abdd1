package compose

import (
	"cmp"
	"slices"
	"strings"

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
func (k *stack) inline(s *style.Computed, node content.Node) bool {
	switch n := node.(type) {
	case *content.Text:
		k.anchor(&n.Meta)
		k.text(s, n.Text, n)
	case *content.Group:
		k.group(s, n)
	case *content.Link:
		k.anchor(&n.Meta)
		k.link(s, n)
	case *content.LineBreak, *content.Glue:
		k.anchor(n.Info())
		k.addSpan(inline.Span{Kind: inline.Control, Style: s, Node: n})
	case *content.Penalty:
		k.anchor(&n.Meta)
		k.spans = append(k.spans, inline.Span{Kind: inline.Control, Style: s, Node: n})
	case *content.Image:
		k.anchor(&n.Meta)
		defer k.Leave(k.enterLine(cmp.Or(roleInLine(n.Role), display.RoleFigure), &n.Meta, s))
		k.describe(n.Alt)
		var object inline.Object = k.image(k.sheet.Turn(s, false), n)
		if s.Vertical {
			object = inline.Turned{Inner: object, Around: s, Pos: n.Pos}
		}
		k.addSpan(inline.Span{Kind: inline.Embedded, Style: s, Node: n, Object: object})
	case *content.Ruby:
		k.anchor(&n.Meta)
		k.ruby(s, n)
	case *content.Formula:
		if n.Display {
			return false
		}
		pieces := k.setter(n).Inline(n, s)
		if k.isTooTallForLine(pieces) {
			return false
		}
		k.formula(s, n, pieces)
	case *content.InlineBox:
		k.anchor(&n.Meta)
		k.inlineBox(s, n)
	case *content.DropCap:
		k.anchor(&n.Meta)
		k.dropCap(s, n)
	case *content.Count:
		k.anchor(&n.Meta)
		k.text(s, n.Numerals.Format(k.counters.value(n.Counter)), n)
	case *content.Ref:
		k.anchor(&n.Meta)
		k.quote(n, func(field content.Node) { k.node(s, field) })
	case *content.PageRef, *content.PageList, *content.PageNumber:
		k.anchor(n.Info())
		k.pageNumbers(s, n)
	case *content.Contextual:
		k.anchor(&n.Meta)
		k.node(s, k.build(s, n))
	default:
		return false
	}
	return true
}

func (k *stack) addSpan(span inline.Span) {
	span.Link, span.Tag = k.in.link, k.tagFor(span.Node)
	k.spans, k.open.shows = append(k.spans, span), true
}

func (k *stack) text(s *style.Computed, text string, from content.Node) {
	if text == "" {
		return
	}
	if !k.open.shows && s.WhiteSpace != content.Preserve && strings.TrimLeft(text, " \t\r\n\f") == "" {
		return
	}
	k.addSpan(inline.Span{Kind: inline.Text, Style: s, Text: text, Node: from})
}

// mark attaches an insert to the current place in the line.
func (k *stack) mark(insert frame.Insert, from content.Node) { k.markAs(inline.Mark, insert, from) }

func (k *stack) markAs(kind inline.Kind, insert frame.Insert, from content.Node) {
	k.spans = append(k.spans, inline.Span{Kind: kind, Node: from})
	k.open.inserts = append(k.open.inserts, insert)
}

// group makes a styled group of blocks the block of any loose text between them.
func (k *stack) group(inherited *style.Computed, n *content.Group) {
	s := k.Style(inherited, n.Style, n.Pos)
	role := roleInLine(n.Role)
	if s.Lang != inherited.Lang {
		role = cmp.Or(role, display.RoleSpan)
	}
	if (s != inherited || n.Role != display.RoleNone) && isBlock(n) {
		k.endParagraph()
		k.anchor(&n.Meta)
		_, outer := k.Enter(roleOfBlock(n.Role), &n.Meta, s)
		defer k.Leave(outer)
		k.within(blockRules{style: s, indented: k.block.indented}, n.Children)
		return
	}
	k.anchor(&n.Meta)
	outer := k.enterLine(role, &n.Meta, s)
	k.children(s, n.Children)
	k.Leave(outer)
}

func (k *stack) link(s *style.Computed, n *content.Link) {
	outer := k.in.link
	if k.in.quote == nil && (n.URL != "" || k.exists(n.To, n)) {
		k.in.link = n
		if !slices.ContainsFunc(n.Children, isBlock) {
			defer k.Leave(k.enterLine(display.RoleLink, &n.Meta, s))
		}
	}
	k.children(s, n.Children)
	k.in.link = outer
}

func (k *stack) inlineBox(inherited *style.Computed, n *content.InlineBox) {
	s := k.Style(inherited, n.Style, n.Pos)
	object := &galley.InlineBox{Em: s.Size, Align: n.VAlign}
	children := n.Children
	if n.Box != nil {
		// The line gives the box its width, with its margins, and the box fills that.
		box := *n.Box
		object.Width, box.Width, box.FitContent = box.Width, content.Length{}, false
		if !object.Width.IsZero() {
			object.Width = object.Width.Plus(box.Margin.Left).Plus(box.Margin.Right)
		}
		children = []content.Node{&content.Block{Meta: content.Meta{Pos: n.Pos}, Box: &box, Children: children}}
	}
	_, outer := k.Enter(roleOfBlock(n.Role), &n.Meta, s)
	object.Flow = k.Composer.Flow(s, children)
	k.Leave(outer)
	k.open.element = nil
	k.addSpan(inline.Span{Kind: inline.Embedded, Style: inherited, Node: n, Object: object})
}

func (k *stack) dropCap(inherited *style.Computed, n *content.DropCap) {
	if k.open.shows || n.Lines < 2 || strings.TrimSpace(n.Text) == "" || k.in.quote != nil {
		k.text(inherited, n.Text, n)
		return
	}
	base, own := k.block.style, k.Style(inherited, n.Style, n.Pos)
	height := Pt(n.Lines-1)*base.Leading() + base.Scale(base.Font.Face.Metrics.CapHeight)
	large := k.Style(own, &content.Style{
		Size:  content.Set(content.Length{Pt: height / Pt(own.Font.Face.Metrics.CapHeight)}),
		Align: content.Set(content.Left),
	}, n.Pos)
	in := func(s *style.Computed) *inline.Paragraph {
		return k.factory.NewParagraph(s, []inline.Span{{Kind: inline.Text, Style: s, Text: n.Text, Node: n, Link: k.in.link, Tag: k.tagFor(n)}})
	}
	k.open.cap = &galley.DropCap{Text: in(large), Small: in(own), Lines: n.Lines, Gap: n.Gap.Resolve(base.Size, 0)}
	k.open.shows = true
}

// endParagraph adds the open paragraph to the flow, or only its marks if nothing in it shows.
func (k *stack) endParagraph() {
	open := k.open
	spans := k.spans[open.start:]
	k.spans, k.open = k.spans[:open.start], paragraph{start: open.start}
	if !open.shows {
		for _, insert := range open.inserts {
			k.Add(galley.Mark{Insert: insert})
		}
		return
	}
	k.guessIdeographs(spans)
	k.Add(&galley.Paragraph{
		Text: k.paragraphOf(k.onPage(k.block.style), spans), Inserts: open.inserts,
		Indented: k.block.indented, Shape: k.block.shape, Cap: open.cap,
	})
	k.block.indented, k.afterParagraph = false, false
}

// paragraphOf returns the paragraph of the last walk, with its lines, if that is still the same.
func (c *Composer) paragraphOf(s *style.Computed, spans []inline.Span) *inline.Paragraph {
	if c.in.purpose == detached {
		return c.factory.NewParagraph(s, slices.Clone(spans))
	}
	i := c.paragraphCount
	c.paragraphCount++
	if i == len(c.paragraphs) {
		c.paragraphs = append(c.paragraphs, nil)
	}
	if old := c.paragraphs[i]; old == nil || !old.Is(s, spans) {
		c.paragraphs[i] = c.factory.NewParagraph(s, slices.Clone(spans))
	}
	return c.paragraphs[i]
}
